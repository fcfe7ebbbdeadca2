//! Carries out the structured form, and holds every output and stop against the calculator.
//!
//! It has only what the explanation says that a procedure takes or returns, so any other level is a panic to read.

use std::collections::BTreeMap;

use hp67_analysis::form::*;
use hp67_analysis::{Level, Targets};
use hp67_machine::{Activity, Calculator, Instruction, Key, Location, Number, Operand, Operator, Primary, Register};

use crate::twin::{Sign, Twin};

/// Why no further statement is carried out.
#[derive(Debug, PartialEq)]
pub enum Halt {
    /// Both have stopped, and agree.
    Agreed,
    /// At a stop, the user has started the program anew.
    Restarted,
    /// Something has happened that the structured form does not claim to show.
    Unrepresented,
}

const DEEPEST: usize = 12;

type Levels = BTreeMap<Level, Number>;

/// How a statement ends.
enum Control {
    Next,
    Break,
    Continue,
    GoTo(Anchor),
    GoOn(usize, Levels),
    Return(Levels),
}

/// What one procedure knows.
struct Scope {
    procedure: usize,
    variables: BTreeMap<Variable, Number>,
    input: Levels,
    returned: Levels,
}

pub struct Interpreter<'a, 'b> {
    procedures: &'a [Procedure],
    twin: &'a mut Twin<'b>,
    /// Holds the registers, flags and modes, and does the arithmetic. It runs no program.
    machine: Calculator,
    x_at_start: Number,
    waiting_calls: usize,
    depth: usize,
    statements_left: u64,
    /// How many outputs, stops and errors have agreed.
    pub agreements: usize,
}

fn stack_of(calculator: &Calculator) -> Levels {
    Level::ALL.into_iter().map(|level| (level, calculator.get(level.into()))).collect()
}

fn registers(calculator: &Calculator) -> [Number; 26] {
    Register::ALL.map(|register| calculator.get(Location::Register(register)))
}

impl<'a, 'b> Interpreter<'a, 'b> {
    /// For a calculator that has just been started.
    pub fn new(procedures: &'a [Procedure], twin: &'a mut Twin<'b>) -> Self {
        let (machine, x_at_start) = (Self::at_rest(&twin.calculator), twin.calculator.get(Location::X));
        let statements_left = 20 * twin.steps_left + 100;
        Self { procedures, twin, machine, x_at_start, waiting_calls: 0, depth: 0, statements_left, agreements: 0 }
    }

    fn at_rest(calculator: &Calculator) -> Calculator {
        let mut machine = calculator.clone();
        machine.stop();
        machine
    }

    pub fn run(&mut self, procedure: usize) -> Halt {
        self.procedure(procedure, stack_of(&self.twin.calculator)).unwrap_err()
    }

    fn procedure(&mut self, mut index: usize, mut stack: Levels) -> Result<Levels, Halt> {
        loop {
            let procedure = &self.procedures[index];
            let variables = procedure.takes.iter().map(|level| (Variable::Input(level), stack[&level])).collect();
            let mut scope = Scope { procedure: index, variables, input: Levels::new(), returned: Levels::new() };
            match self.statements(&procedure.body, &mut scope)? {
                Control::GoOn(next, handed) => (index, stack) = (next, handed),
                Control::Return(returned) if self.waiting_calls > 0 => {
                    self.waiting_calls -= 1;
                    return Ok(returned);
                }
                Control::Return(mut returned) => {
                    returned.entry(Level::X).or_insert(self.x_at_start);
                    self.expect(Sign::Stop, &returned)?;
                    return Err(Halt::Agreed);
                }
                _ => panic!("the procedure at {} has no way out", procedure.start),
            }
        }
    }

    fn statements(&mut self, statements: &[Statement], scope: &mut Scope) -> Result<Control, Halt> {
        let mut at = 0;
        loop {
            // The calculator has far fewer steps, so it must have used them up too.
            if self.statements_left == 0 {
                self.expect(Sign::GaveUp, &Levels::new())?;
            }
            self.statements_left -= 1;
            let Some(statement) = statements.get(at) else { return Ok(Control::Next) };
            at = match self.statement(&statement.kind, scope)? {
                Control::Next => at + 1,
                Control::GoTo(anchor) => {
                    match statements.iter().position(|other| other.kind == StatementKind::Anchor(anchor)) {
                        Some(place) => place,
                        None => return Ok(Control::GoTo(anchor)),
                    }
                }
                control => return Ok(control),
            };
        }
    }

    fn statement(&mut self, kind: &StatementKind, scope: &mut Scope) -> Result<Control, Halt> {
        match kind {
            StatementKind::Assign(variable, formula) => {
                let value = self.value(formula, scope)?;
                scope.variables.insert(*variable, value);
            }
            StatementKind::Store(address, formula) => {
                let (register, value) = (self.location(*address)?, self.value(formula, scope)?);
                self.machine.set(register, value);
            }
            StatementKind::Update(address, operator, formula) => {
                let register = self.location(*address)?;
                let operands = [self.machine.get(register), self.value(formula, scope)?];
                let value = self.apply(Instruction::Arithmetic(*operator), Level::X, &operands)?;
                self.machine.set(register, value);
            }
            StatementKind::Compute(formula) => _ = self.value(formula, scope)?,
            StatementKind::Perform { instruction, operands, is_swapped } => {
                let operands = self.values(operands, scope)?;
                self.swapped(*is_swapped, |this| this.perform(*instruction, operands))?;
            }
            StatementKind::Wait { instruction, stack, is_swapped } => {
                let stack = self.levels(stack, scope)?;
                scope.input = self.swapped(*is_swapped, |this| this.wait(*instruction, &stack))?;
            }
            StatementKind::Call(call) => scope.returned = self.call(call, scope)?,
            StatementKind::GoOn(call) => {
                let stack = self.levels(&call.stack, scope)?;
                return Ok(Control::GoOn(self.callee(call.callee, scope)?, stack));
            }
            StatementKind::Return(stack) => return Ok(Control::Return(self.levels(stack, scope)?)),
            StatementKind::End(stack) => {
                let stack = self.levels(stack, scope)?;
                self.expect(Sign::Stop, &stack)?;
                return Err(Halt::Agreed);
            }
            StatementKind::Fail(_) => return Err(self.fail()),
            StatementKind::If(condition, then, otherwise) => {
                let branch = if self.holds(condition, scope)? { then } else { otherwise };
                return self.statements(branch, scope);
            }
            StatementKind::Loop(kind, body) => return self.repeat(kind, body, scope),
            StatementKind::Break => return Ok(Control::Break),
            StatementKind::Continue => return Ok(Control::Continue),
            StatementKind::Anchor(_) => {}
            StatementKind::GoTo(anchor) => return Ok(Control::GoTo(*anchor)),
        }
        Ok(Control::Next)
    }

    fn repeat(&mut self, kind: &LoopKind, body: &[Statement], scope: &mut Scope) -> Result<Control, Halt> {
        let i = Location::Register(Register::I);
        let mut count = Number::ZERO;
        if let LoopKind::CountDown(first) = kind {
            count = *first;
            self.machine.set(i, count);
        }
        loop {
            if matches!(kind, LoopKind::While(condition) if !self.holds(condition, scope)?) {
                return Ok(Control::Next);
            }
            match self.statements(body, scope)? {
                Control::Next | Control::Continue => {}
                Control::Break => return Ok(Control::Next),
                control => return Ok(control),
            }
            let is_last = match kind {
                LoopKind::Until(condition, _) => self.holds(condition, scope)?,
                LoopKind::CountDown(_) => {
                    count = count.minus(Number::ONE).unwrap();
                    self.machine.set(i, count);
                    count.is_zero()
                }
                _ => false,
            };
            if is_last {
                return Ok(Control::Next);
            }
        }
    }

    fn press(&mut self, instruction: Instruction) -> Result<(), Halt> {
        self.machine.press(instruction.into(), &mut drop);
        if self.machine.error().is_some() { Err(self.fail()) } else { Ok(()) }
    }

    fn swapped<T>(&mut self, is_swapped: bool, work: impl FnOnce(&mut Self) -> Result<T, Halt>) -> Result<T, Halt> {
        let swap = |this: &mut Self| if is_swapped { this.press(Instruction::ExchangeBanks) } else { Ok(()) };
        swap(self)?;
        let result = work(self)?;
        swap(self).map(|()| result)
    }

    fn perform(&mut self, instruction: Instruction, operands: Vec<Number>) -> Result<(), Halt> {
        use Instruction::*;
        let shown = match instruction {
            PrintX | PrintStack | Space | WriteData | Merge => operands,
            PrintRegisters => Primary::ALL.map(|register| self.machine.get(Location::Register(register.into()))).into(),
            Digits(Operand::Indirect) => {
                assert_eq!(operands, [self.machine.get(Location::Register(Register::I))]);
                return self.press(instruction);
            }
            _ => {
                Location::STACK.into_iter().zip(operands).for_each(|(level, value)| self.machine.set(level, value));
                return self.press(instruction);
            }
        };
        self.expect(Sign::Output(instruction, shown), &Levels::new())
    }

    fn wait(&mut self, instruction: Instruction, stack: &Levels) -> Result<Levels, Halt> {
        if instruction == Instruction::Pause {
            self.expect(Sign::Pause, stack)?;
            self.twin.spend_pause();
        } else {
            self.expect(Sign::Stop, stack)?;
        }
        if self.twin.calculator.activity() == Activity::Idle {
            match self.twin.start() {
                Some(Key::Instruction(Instruction::RunStop)) => {}
                Some(_) => return Err(Halt::Restarted),
                None => return Err(Halt::Agreed),
            }
        }
        self.machine = Self::at_rest(&self.twin.calculator);
        Ok(stack_of(&self.machine))
    }

    /// Lets the calculator catch up, and compares.
    fn expect(&mut self, sign: Sign, stack: &Levels) -> Result<(), Halt> {
        let seen = self.twin.next_sign();
        if seen == Sign::GaveUp {
            return Err(Halt::Unrepresented);
        }
        let calculator = &self.twin.calculator;
        assert_eq!(sign, seen, "before step {}", calculator.counter());
        stack.iter().for_each(|(&level, &value)| assert_eq!(value, calculator.get(level.into()), "{level}"));
        assert_eq!(self.machine.settings(), calculator.settings());

        // Formulas go on calling the registers by their names until a P<>S is undone, or a stop makes it matter.
        let (own, mut real) = (registers(&self.machine), registers(calculator));
        if own != real && matches!(seen, Sign::Output(..) | Sign::Error) {
            real[..20].rotate_left(10);
        }
        assert_eq!(own, real, "before step {}", calculator.counter());
        self.agreements += 1;
        Ok(())
    }

    fn fail(&mut self) -> Halt {
        self.expect(Sign::Error, &Levels::new()).err().unwrap_or(Halt::Agreed)
    }

    fn call(&mut self, call: &Call, scope: &Scope) -> Result<Levels, Halt> {
        let (stack, callee) = (self.levels(&call.stack, scope)?, self.callee(call.callee, scope)?);
        // A GSB that is used as a GTO can nest for ever, which the calculator can and this cannot.
        if self.depth == DEEPEST {
            return Err(Halt::Unrepresented);
        }
        self.waiting_calls = 3.min(self.waiting_calls + 1);
        self.depth += 1;
        self.swapped(call.is_swapped, |this| this.procedure(callee, stack)).inspect(|_| self.depth -= 1)
    }

    fn callee(&mut self, callee: Callee, scope: &Scope) -> Result<usize, Halt> {
        let step = match callee {
            Callee::Procedure(index) => return Ok(index),
            Callee::Indirect(step) => step,
        };
        let (flow, i) = (self.twin.flow, self.machine.get(Location::Register(Register::I)));
        let Some(target) = flow.target_by_index(step, i) else { return Err(self.fail()) };
        let is_meant = |&index: &usize| {
            let procedure = &self.procedures[index];
            procedure.start == target && procedure.purpose != Purpose::Shared
        };
        let meant = self.procedures[scope.procedure].leads_to.iter().copied().find(is_meant);
        match flow.targets(step) {
            Some(Targets::Unknown) => meant
                .filter(|&index| self.procedures[index].purpose == Purpose::IndirectTarget && !i.is_negative())
                .ok_or(Halt::Unrepresented),
            _ => Ok(meant.unwrap()),
        }
    }

    fn holds(&mut self, condition: &Condition, scope: &Scope) -> Result<bool, Halt> {
        Ok(match condition {
            Condition::Compare(left, relation, right) => {
                let order = self.value(left, scope)?.cmp(&self.value(right, scope)?);
                match relation {
                    Relation::Equal => order.is_eq(),
                    Relation::NotEqual => order.is_ne(),
                    Relation::Less => order.is_lt(),
                    Relation::AtMost => order.is_le(),
                    Relation::Greater => order.is_gt(),
                    Relation::AtLeast => order.is_ge(),
                }
            }
            Condition::Flag(flag, state) => {
                let was_set = self.machine.settings().flags.is_set(*flag);
                self.press(Instruction::TestFlag(*flag))?;
                was_set == *state
            }
            Condition::And(first, second) => self.holds(first, scope)? && self.holds(second, scope)?,
            Condition::Or(first, second) => self.holds(first, scope)? || self.holds(second, scope)?,
        })
    }

    fn location(&mut self, address: Address) -> Result<Location, Halt> {
        let position = match (address, self.machine.get(Location::Register(Register::I)).index() as usize) {
            (Address::Direct(register), _) => register as usize,
            (Address::Indirect { is_swapped: true }, index @ ..20) => (index + 10) % 20,
            (Address::Indirect { .. }, index) => index,
        };
        Register::ALL.get(position).map(|&register| Location::Register(register)).ok_or_else(|| self.fail())
    }

    fn levels(&mut self, stack: &Handover, scope: &Scope) -> Result<Levels, Halt> {
        stack.iter().map(|(level, formula)| Ok((*level, self.value(formula, scope)?))).collect()
    }

    fn values(&mut self, formulas: &[Formula], scope: &Scope) -> Result<Vec<Number>, Halt> {
        formulas.iter().map(|formula| self.value(formula, scope)).collect()
    }

    fn value(&mut self, formula: &Formula, scope: &Scope) -> Result<Number, Halt> {
        Ok(match formula {
            Formula::Number(number) => *number,
            Formula::Pi => Number::PI,
            Formula::Variable(variable) => scope.variables[variable],
            Formula::Register(address) => self.location(*address).map(|register| self.machine.get(register))?,
            Formula::Input(level) => scope.input[level],
            Formula::Returned(level) => scope.returned[level],
            Formula::Call(call) => self.call(call, scope)?[&Level::X],
            Formula::Apply(instruction, result, operands) => {
                let operands = self.values(operands, scope)?;
                self.apply(*instruction, *result, &operands)?
            }
        })
    }

    fn apply(&mut self, instruction: Instruction, result: Level, operands: &[Number]) -> Result<Number, Halt> {
        use Location::{X, Y};
        let (instruction, places, result): (_, &[Location], _) = match (instruction, operands.len()) {
            (Instruction::Mean, _) => (Instruction::Arithmetic(Operator::Divide), &[Y, X], X),
            (Instruction::Deviation, _) => {
                (instruction, &[Register::S4, Register::S5, Register::S9].map(Location::Register), X)
            }
            (Instruction::ToPolar | Instruction::ToRectangular, _) | (_, 1) => (instruction, &[X, Y], result.into()),
            _ => (instruction, &[Y, X], X),
        };
        let mut scratch = self.machine.clone();
        places.iter().zip(operands).for_each(|(&place, &value)| scratch.set(place, value));
        scratch.press(instruction.into(), &mut drop);
        match scratch.get(result) {
            _ if scratch.error().is_some() => Err(self.fail()),
            value if value.abs() == Number::MAX => Err(Halt::Unrepresented),
            value => Ok(value),
        }
    }
}
