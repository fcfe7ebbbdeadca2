//! Writes a statement for each operation of a procedure, and gives each result a name of its own.
//!
//! Where paths meet with different numbers in a level, the level gets a new name that each path assigns. `P<>S` only
//! changes what the registers are called, until the procedure is left or paths meet that disagree about it.

use std::collections::BTreeMap;

use hp67_machine::{Counter, Instruction, Number, Operand, Operator, Register, Step, Test};

use super::partition::Partition;
use super::signatures::Signatures;
use crate::data::{Known, in_bank};
use crate::form::{
    Address, BasicBlock, Call, Callee, Condition, Formula, Handover, Relation, Statement, StatementKind, Variable,
};
use crate::nodes::{Node, Onward};
use crate::set::Set;
use crate::stack::{Level, Supply};

/// The stack and the banks, at some point of a procedure.
#[derive(Clone)]
struct Situation {
    /// Each level is a constant or a variable.
    stack: [Formula; 5],
    is_swapped: bool,
}

/// The start of a stretch at which paths meet.
struct Junction {
    names: [Variable; 5],
    /// The block that ends each path, and its stack.
    paths: Vec<(usize, [Formula; 5])>,
}

struct Translator<'a> {
    partition: &'a Partition<'a>,
    signatures: &'a Signatures<'a>,
    part: usize,
    blocks: Vec<BasicBlock>,
    /// The block of each stretch that has been arrived at, and the situation at its start.
    arrivals: BTreeMap<usize, (usize, Situation)>,
    junctions: BTreeMap<usize, Junction>,
    names: usize,

    block: usize,
    now: Situation,
    /// What this block has stored in I.
    i: Known,
    /// The steps that no statement stands for yet.
    steps: Set<Step>,
}

pub(super) fn blocks(partition: &Partition, signatures: &Signatures, part: usize) -> Vec<BasicBlock> {
    let now = Situation { stack: Level::ALL.map(|level| Formula::Variable(Variable::Input(level))), is_swapped: false };
    let (blocks, arrivals, junctions, steps) = Default::default();
    let mut translator = Translator {
        partition,
        signatures,
        part,
        blocks,
        arrivals,
        junctions,
        names: 0,
        block: 0,
        now,
        i: Known::Nothing,
        steps,
    };
    translator.new_block(partition.start(part));
    translator.go_to(partition.entry(part));
    for &stretch in &partition.parts[part].stretches {
        translator.stretch(stretch);
    }
    translator.assign_at_junctions();
    translator.blocks
}

impl Translator<'_> {
    fn new_block(&mut self, start: Step) -> usize {
        self.blocks.push(BasicBlock { start, statements: Vec::new(), successors: Vec::new() });
        self.blocks.len() - 1
    }

    fn new_name(&mut self) -> Variable {
        self.names += 1;
        Variable::Local(self.names)
    }

    fn emit(&mut self, kind: StatementKind) {
        self.blocks[self.block].statements.push(Statement { steps: std::mem::take(&mut self.steps), kind });
    }

    fn named(&mut self, formula: Formula) -> Formula {
        let name = self.new_name();
        self.emit(StatementKind::Assign(name, formula));
        Formula::Variable(name)
    }

    fn stretch(&mut self, index: usize) {
        let stretch = &self.partition.stretches[index];
        (self.block, self.now) = self.arrivals[&index].clone();
        (self.i, self.steps) = (Known::Nothing, Set::default());
        for (node, live) in stretch.nodes.iter().zip(self.signatures.live_after_each(index)) {
            self.steps.insert(node.step);
            self.node(node, live);
        }
        if let [next] = stretch.successors[..] {
            return self.go_to(next);
        }
        // What has to happen on the way gets a block of its own on each path.
        let (test, situation) = (self.block, self.now.clone());
        for &next in &stretch.successors {
            let way = self.new_block(self.partition.stretches[next].nodes[0].step);
            self.blocks[test].successors.push(way);
            (self.block, self.now) = (way, situation.clone());
            self.go_to(next);
        }
    }

    fn go_to(&mut self, next: usize) {
        let part = self.partition.stretches[next].part;
        if part != self.part {
            return self.go_on(Callee::Procedure(part));
        }
        if !self.arrivals.contains_key(&next) {
            let mut situation = self.now.clone();
            let own = self.partition.parts[part].stretches.iter();
            let paths =
                own.flat_map(|&stretch| &self.partition.stretches[stretch].successors).filter(|&&to| to == next);
            if paths.count() + usize::from(next == self.partition.entry(part)) > 1 {
                let names = Level::ALL.map(|_| self.new_name());
                situation.stack = names.map(Formula::Variable);
                self.junctions.insert(next, Junction { names, paths: Vec::new() });
            }
            let block = self.new_block(self.partition.stretches[next].nodes[0].step);
            self.arrivals.insert(next, (block, situation));
        }
        let (block, Situation { is_swapped, .. }) = self.arrivals[&next];
        self.settle_banks(is_swapped);
        self.blocks[self.block].successors.push(block);
        if let Some(junction) = self.junctions.get_mut(&next) {
            junction.paths.push((self.block, self.now.stack.clone()));
        }
    }

    fn go_on(&mut self, callee: Callee) {
        self.settle_banks(false);
        self.emit(StatementKind::GoOn(self.call_of(callee)));
    }

    fn settle_banks(&mut self, wanted: bool) {
        if std::mem::replace(&mut self.now.is_swapped, wanted) != wanted {
            let instruction = Instruction::ExchangeBanks;
            self.emit(StatementKind::Perform { instruction, operands: Vec::new(), is_swapped: false });
        }
    }

    fn call_of(&self, callee: Callee) -> Call {
        Call { callee, stack: self.handover(self.signatures.taken_by(callee)), is_swapped: self.now.is_swapped }
    }

    fn handover(&self, levels: Set<Level>) -> Handover {
        let levels = Level::AS_KEYED.into_iter().filter(|&level| levels.contains(level));
        levels.map(|level| (level, self.now.stack[level as usize].clone())).collect()
    }

    /// `live` has the levels after the node that are used later.
    fn node(&mut self, node: &Node, live: Set<Level>) {
        match node.onward {
            Onward::Fail(fault) => self.emit(StatementKind::Fail(fault)),
            Onward::JumpIndirectly => self.go_on(Callee::Indirect(node.step)),
            Onward::Return => {
                self.settle_banks(false);
                self.emit(StatementKind::Return(self.handover(self.signatures.returned_at(node, self.part))));
            }
            Onward::End => {
                self.settle_banks(false);
                self.emit(StatementKind::End(self.handover(self.signatures.shown_at(node, live))));
            }
            Onward::Call(_) => {
                let callee = self.partition.callee(node.step);
                self.emit(StatementKind::Call(self.call_of(callee)));
                self.take_over(self.signatures.supplied_by(callee), Formula::Returned);
            }
            Onward::Next(_) if node.waits() => {
                let stack = self.handover(self.signatures.shown_at(node, live));
                self.emit(StatementKind::Wait {
                    instruction: node.instruction,
                    stack,
                    is_swapped: self.now.is_swapped,
                });
                self.take_over([Supply::Made; 5], Formula::Input);
            }
            Onward::Test { .. } => {
                let condition = self.condition(node.instruction);
                self.steps.insert(node.step);
                self.emit(StatementKind::If(condition, Vec::new(), Vec::new()));
            }
            Onward::Next(_) => {
                let results = self.operate(node);
                self.now.stack = node.shuffle.apply(&self.now.stack, |level| results[level as usize].clone());
            }
        }
    }

    /// Takes the stack from a subroutine or from the user.
    fn take_over(&mut self, supplies: [Supply; 5], made: fn(Level) -> Formula) {
        let before = self.now.stack.clone();
        self.i = Known::Nothing;
        for level in Level::AS_KEYED {
            self.now.stack[level as usize] = match supplies[level as usize] {
                Supply::Moved(from) => before[from as usize].clone(),
                Supply::Made => self.named(made(level)),
            };
        }
    }

    /// Gives what the node makes for X, and for Y.
    fn operate(&mut self, node: &Node) -> Vec<Formula> {
        use Instruction::*;
        use Register::{I, S4, S5, S6, S7, S9};
        if let Some(number) = node.number {
            return vec![Formula::Number(number)];
        }
        let instruction = node.instruction;
        let operands: Vec<_> =
            node.shuffle.operands.iter().map(|&level| self.now.stack[level as usize].clone()).collect();
        let x = self.now.stack[0].clone();
        let is_swapped = self.now.is_swapped;
        let sum = |register| Formula::Register(Address::Direct(in_bank(register, is_swapped)));
        let both = |of_x: &[Register], of_y: &[Register]| {
            [(Level::X, of_x), (Level::Y, of_y)]
                .map(|(level, sums)| Formula::Apply(instruction, level, sums.iter().copied().map(sum).collect()))
        };
        let made: Vec<Formula> = match instruction {
            Pi => return vec![Formula::Pi],
            Recall(operand) => vec![Formula::Register(self.address(operand))],
            RecallSigma => vec![sum(S4), sum(S6)],
            Mean => both(&[S4, S9], &[S6, S9]).into(),
            Deviation => both(&[S4, S5, S9], &[S6, S7, S9]).into(),
            ExchangeXI => {
                let old = self.named(Formula::Register(Address::Direct(I)));
                self.store(Address::Direct(I), x);
                return vec![old];
            }
            SigmaPlus | SigmaMinus => {
                self.emit(StatementKind::Perform { instruction, operands, is_swapped });
                vec![sum(S9)]
            }
            _ if node.shuffle.after.contains(&Supply::Made) => {
                if let Some(number) = constant_result(instruction, &operands) {
                    return vec![Formula::Number(number)];
                }
                let levels = Level::ALL.into_iter().filter(|&level| node.shuffle.after[level as usize] == Supply::Made);
                levels.map(|level| Formula::Apply(instruction, level, operands.clone())).collect()
            }
            _ => {
                self.perform(instruction, operands, x);
                Vec::new()
            }
        };
        made.into_iter().map(|formula| self.named(formula)).collect()
    }

    /// An instruction that makes no number for the stack.
    fn perform(&mut self, instruction: Instruction, mut operands: Vec<Formula>, x: Formula) {
        use Instruction::*;
        match instruction {
            Store(operand) => self.store(self.address(operand), x),
            StoreArithmetic(operator, operand) => self.update(self.address(operand), operator, x),
            ExchangeBanks => self.now.is_swapped ^= true,
            Enter | ExchangeXY | RollDown | RollUp | LastX | Label(_) | GoTo(_) => {}
            _ => {
                if instruction == Digits(Operand::Indirect) {
                    operands.push(Formula::Register(Address::Direct(Register::I)));
                }
                if instruction == ClearRegisters {
                    self.i = Known::Exactly(Number::ZERO);
                }
                let is_swapped =
                    self.now.is_swapped && matches!(instruction, ClearRegisters | PrintRegisters | WriteData);
                self.emit(StatementKind::Perform { instruction, operands, is_swapped });
            }
        }
    }

    fn address(&self, operand: Operand<impl Into<Register>>) -> Address {
        let is_swapped = self.now.is_swapped;
        let register = match operand {
            Operand::Direct(register) => Some(register.into()),
            Operand::Indirect => self.i.addressed(&Register::ALL).and_then(|registers| registers.first().copied()),
        };
        register.map_or(Address::Indirect { is_swapped }, |register| Address::Direct(in_bank(register, is_swapped)))
    }

    fn store(&mut self, address: Address, value: Formula) {
        match (address, &value) {
            (Address::Direct(Register::I), Formula::Number(number)) => self.i = Known::Exactly(*number),
            _ => self.forget_i_if_in(address),
        }
        self.emit(StatementKind::Store(address, value));
    }

    fn update(&mut self, address: Address, operator: Operator, value: Formula) {
        self.forget_i_if_in(address);
        self.emit(StatementKind::Update(address, operator, value));
    }

    fn forget_i_if_in(&mut self, address: Address) {
        if matches!(address, Address::Direct(Register::I) | Address::Indirect { .. }) {
            self.i = Known::Nothing;
        }
    }

    fn condition(&mut self, test: Instruction) -> Condition {
        let [x, y, ..] = self.now.stack.clone();
        let zero = Formula::Number(Number::ZERO);
        match test {
            Instruction::TestFlag(flag) => Condition::Flag(flag, true),
            Instruction::Compare(Test::Equal) => Condition::Compare(y, Relation::Equal, x),
            Instruction::Compare(Test::NotEqual) => Condition::Compare(y, Relation::NotEqual, x),
            Instruction::Compare(Test::Greater) => Condition::Compare(y, Relation::Less, x),
            Instruction::Compare(Test::AtMost) => Condition::Compare(y, Relation::AtLeast, x),
            Instruction::Compare(Test::Zero) => Condition::Compare(x, Relation::Equal, zero),
            Instruction::Compare(Test::NotZero) => Condition::Compare(x, Relation::NotEqual, zero),
            Instruction::Compare(Test::Positive) => Condition::Compare(x, Relation::Greater, zero),
            Instruction::Compare(Test::Negative) => Condition::Compare(x, Relation::Less, zero),
            _ => {
                let whole = Formula::Apply(Instruction::Integer, Level::X, vec![self.count(test)]);
                Condition::Compare(whole, Relation::NotEqual, zero)
            }
        }
    }

    /// Counts for `ISZ` or `DSZ`, and gives the new count.
    fn count(&mut self, instruction: Instruction) -> Formula {
        let operator =
            if matches!(instruction, Instruction::Increment(_)) { Operator::Add } else { Operator::Subtract };
        let address = match instruction {
            Instruction::Increment(Counter::I) | Instruction::Decrement(Counter::I) => Address::Direct(Register::I),
            _ => self.address(Operand::<Register>::Indirect),
        };
        let (count, one) = (Formula::Register(address), Formula::Number(Number::ONE));
        if let Address::Direct(_) = address {
            self.update(address, operator, one);
            return count;
        }
        // I can address itself, and then means another register afterwards.
        let count = self.named(Formula::Apply(Instruction::Arithmetic(operator), Level::X, vec![count, one]));
        self.store(address, count.clone());
        count
    }

    fn assign_at_junctions(&mut self) {
        let same = self.needless_names();
        let replacement = |name| same.get(&name).cloned();
        self.blocks
            .iter_mut()
            .flat_map(|block| &mut block.statements)
            .for_each(|statement| statement.replace(&replacement));
        self.steps = Set::default();
        for Junction { names, paths } in std::mem::take(&mut self.junctions).into_values() {
            for (block, mut stack) in paths {
                self.block = block;
                stack.iter_mut().for_each(|formula| formula.replace(&replacement));
                let levels = Level::AS_KEYED.map(|level| (names[level as usize], stack[level as usize].clone()));
                let changed = levels
                    .into_iter()
                    .filter(|(name, value)| !same.contains_key(name) && *value != Formula::Variable(*name));
                // All are read before any is written, since one may be the old value of another.
                let copies: Vec<_> = changed.map(|(name, value)| (name, self.named(value))).collect();
                copies.into_iter().for_each(|(name, copy)| self.emit(StatementKind::Assign(name, copy)));
            }
        }
    }

    /// The names at junctions that get the same number on every path, with that number.
    fn needless_names(&self) -> BTreeMap<Variable, Formula> {
        let mut same: BTreeMap<Variable, Formula> = BTreeMap::new();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (junction, level) in
                self.junctions.values().flat_map(|junction| (0..5).map(move |level| (junction, level)))
            {
                let name = junction.names[level];
                let values = junction.paths.iter().map(|(_, stack)| match &stack[level] {
                    value @ Formula::Variable(other) => same.get(other).unwrap_or(value),
                    value => value,
                });
                let mut others = values.filter(|&value| *value != Formula::Variable(name));
                let only = others.next().filter(|&first| others.all(|value| value == first)).cloned();
                if let Some(value) = only.filter(|_| !same.contains_key(&name)) {
                    same.values_mut()
                        .for_each(|formula| formula.replace(&|other| (other == name).then(|| value.clone())));
                    same.insert(name, value);
                    has_changed = true;
                }
            }
        }
        same
    }
}

/// Programs save steps by getting one constant from another. Only whole numbers are added up here, so that a formula
/// such as `1 / 3` is still to be seen.
fn constant_result(instruction: Instruction, operands: &[Formula]) -> Option<Number> {
    let are_whole = |a: &Number, b: &Number| a.frac().is_zero() && b.frac().is_zero();
    match (instruction, operands) {
        (Instruction::ChangeSign, [Formula::Number(x)]) => Some(-*x),
        (Instruction::Arithmetic(Operator::Add), [Formula::Number(y), Formula::Number(x)]) if are_whole(y, x) => {
            y.plus(*x).ok()
        }
        (Instruction::Arithmetic(Operator::Subtract), [Formula::Number(y), Formula::Number(x)]) if are_whole(y, x) => {
            y.minus(*x).ok()
        }
        _ => None,
    }
}
