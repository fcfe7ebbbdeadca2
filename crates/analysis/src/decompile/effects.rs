//! What formulas and statements depend on and change, which decides how far a formula can move.

use std::ops::BitOr;

use hp67_machine::{Instruction, Operator, Register};

use super::partition::Partition;
use crate::data::{Known, RegisterAccess, in_bank};
use crate::form::{Address, Call, Callee, Formula, LoopKind, Statement, StatementKind};
use crate::set::Set;
use crate::stack::Level;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Effects {
    pub reads: Set<Register>,
    pub writes: Set<Register>,
    /// It depends on the angle mode, the display format, or what the last call or stop has left.
    reads_context: bool,
    writes_context: bool,
    /// It changes something that the user could see after an `Error`.
    is_visible: bool,
    can_fail: bool,
}

impl BitOr for Effects {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            reads: self.reads | other.reads,
            writes: self.writes | other.writes,
            reads_context: self.reads_context || other.reads_context,
            writes_context: self.writes_context || other.writes_context,
            is_visible: self.is_visible || other.is_visible,
            can_fail: self.can_fail || other.can_fail,
        }
    }
}

impl Effects {
    /// Whether it matters which of the two comes first.
    pub fn conflict_with(self, other: Self) -> bool {
        let disturbs = |a: Self, b: Self| {
            !(a.writes & b.reads).is_empty() || a.writes_context && b.reads_context || a.is_visible && b.must_happen()
        };
        disturbs(self, other) || disturbs(other, self)
    }

    /// Whether it cannot be left out, even if its result is of no use.
    pub fn must_happen(self) -> bool {
        self.is_visible || self.can_fail
    }

    fn of_anything() -> Self {
        let all = Set::from_iter(Register::ALL);
        Self { reads: all, writes: all, reads_context: true, writes_context: true, is_visible: true, can_fail: true }
    }

    fn of_reading(address: Address) -> Self {
        match address {
            Address::Direct(register) => Self { reads: register.into(), ..Self::default() },
            Address::Indirect { .. } => {
                Self { reads: Set::from_iter(Register::ALL), can_fail: true, ..Self::default() }
            }
        }
    }

    fn of_writing(address: Address) -> Self {
        Self { writes: Self::of_reading(address).reads, is_visible: true, ..Self::default() }
    }

    /// Those of a step, whichever bank is in front.
    fn of_instruction(instruction: Instruction) -> Self {
        use Instruction::*;
        if matches!(instruction, RunStop | Pause) {
            return Self::of_anything();
        }
        let either_bank = |registers: Set<Register>, is_unknown: bool| match is_unknown {
            true => Set::from_iter(Register::ALL),
            false => registers | registers.iter().map(|register| in_bank(register, true)).collect(),
        };
        let access = RegisterAccess::of(instruction, Known::Nothing, false);
        let writes = match instruction {
            ExchangeBanks => {
                Register::ALL.into_iter().filter(|&register| in_bank(register, true) != register).collect()
            }
            _ => either_bank(access.writes, access.writes_unknown),
        };
        let writes_context = matches!(instruction, Angle(_) | Notation(_) | Digits(_));
        let puts_out = matches!(instruction, PrintX | PrintStack | PrintRegisters | Space | WriteData | Merge);
        let uses_flag = matches!(instruction, SetFlag(_) | ClearFlag(_) | TestFlag(_));
        Self {
            reads: either_bank(access.reads, access.reads_unknown),
            writes,
            writes_context,
            is_visible: !writes.is_empty() || writes_context || puts_out || uses_flag,
            ..Self::default()
        }
    }

    fn of_function(instruction: Instruction, result: Level, operands: &[Formula]) -> Self {
        use Instruction::*;
        let can_fail = match (instruction, operands) {
            (Arithmetic(Operator::Divide), [_, Formula::Pi]) => false,
            (Arithmetic(Operator::Divide), [_, Formula::Number(divisor)]) => divisor.is_zero(),
            // Both results fail together, and the first is never left out.
            (Mean | Deviation, _) => result == Level::X,
            (Arithmetic(Operator::Divide) | Reciprocal | PercentChange | SquareRoot | Factorial | Power, _) => true,
            (Ln | Log | ArcSin | ArcCos, _) => true,
            _ => false,
        };
        let reads_context =
            matches!(instruction, Round | Sin | Cos | Tan | ArcSin | ArcCos | ArcTan | ToPolar | ToRectangular);
        Self { reads_context, can_fail, ..Self::default() }
    }
}

/// The effects of each procedure, with all that it calls.
pub(super) struct CallEffects(Vec<Effects>);

impl CallEffects {
    pub fn of(partition: &Partition) -> Self {
        // After a lost return, a call may never come back.
        let is_visible = !partition.flow.deep_calls().is_empty();
        let of_call = Effects { reads_context: true, can_fail: true, is_visible, ..Effects::default() };
        let own = |part| {
            let each = partition.nodes_of(part).map(|node| match partition.flow.is_indirect(node.step) {
                true => Effects::of_anything(),
                false => Effects::of_instruction(node.instruction),
            });
            each.fold(of_call, Effects::bitor)
        };
        let mut all: Vec<Effects> = (0..partition.parts.len()).map(own).collect();
        let leads_to: Vec<_> = (0..all.len()).map(|part| partition.leads_to(part)).collect();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (part, others) in leads_to.iter().enumerate() {
                let effects = others.iter().fold(all[part], |effects, &other| effects | all[other]);
                has_changed |= std::mem::replace(&mut all[part], effects) != effects;
            }
        }
        Self(all)
    }

    pub fn of_formula(&self, formula: &Formula) -> Effects {
        let own = match formula {
            Formula::Number(_) | Formula::Pi | Formula::Variable(_) => Effects::default(),
            Formula::Register(address) => Effects::of_reading(*address),
            Formula::Input(_) | Formula::Returned(_) => Effects { reads_context: true, ..Effects::default() },
            Formula::Apply(instruction, result, operands) => Effects::of_function(*instruction, *result, operands),
            Formula::Call(call) => self.of_call(call),
        };
        formula.operands().into_iter().fold(own, |effects, operand| effects | self.of_formula(operand))
    }

    /// With those of all that is nested in it.
    pub fn of_statement(&self, statement: &Statement) -> Effects {
        let own = match &statement.kind {
            StatementKind::Store(address, _) | StatementKind::Update(address, ..) => Effects::of_writing(*address),
            StatementKind::Perform { instruction, .. } | StatementKind::Wait { instruction, .. } => {
                Effects::of_instruction(*instruction)
            }
            StatementKind::Call(call) => Effects { writes_context: true, ..self.of_call(call) },
            StatementKind::Loop(LoopKind::CountDown(_), _) => Effects::of_writing(Address::Direct(Register::I)),
            _ => Effects::default(),
        };
        let formulas = statement.formulas().into_iter().map(|formula| self.of_formula(formula));
        let nested = statement.nested().map(|statement| self.of_statement(statement));
        formulas.chain(nested).fold(own | Self::of_destination(statement), Effects::bitor)
    }

    /// What a statement reads in order to find and change its register.
    pub fn of_destination(statement: &Statement) -> Effects {
        match statement.kind {
            StatementKind::Update(address, ..) | StatementKind::Store(address @ Address::Indirect { .. }, _) => {
                Effects::of_reading(address)
            }
            _ => Effects::default(),
        }
    }

    fn of_call(&self, call: &Call) -> Effects {
        match call.callee {
            Callee::Procedure(part) => self.0[part],
            Callee::Indirect(_) => Effects::of_anything(),
        }
    }
}
