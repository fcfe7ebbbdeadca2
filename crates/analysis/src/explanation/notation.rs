//! How formulas, conditions and single statements are written.
//!
//! Brackets show the calculator's order wherever the usual rules would give another, so `a * (b * c)` keeps its pair.

use hp67_machine::{Flag, Instruction, Number, Operand, Operator, Register, Step};

use super::annotations::Annotations;
use super::words::{listed, one_line};
use crate::flow::{FlowGraph, Targets};
use crate::form::{
    Address, Call, Callee, Condition, Formula, Handover, Procedure, Purpose, Relation, StatementKind, Variable,
};
use crate::stack::Level;

/// How tightly a written formula holds together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

/// Writes the parts of one program.
pub(super) struct Spelling<'a> {
    pub flow: &'a FlowGraph,
    pub procedures: &'a [Procedure],
    pub annotations: &'a Annotations,
}

impl<'a> Spelling<'a> {
    pub fn new(flow: &'a FlowGraph, procedures: &'a [Procedure], annotations: &'a Annotations) -> Self {
        Self { flow, procedures, annotations }
    }

    /// `key_A`, `sub_1`, or `sub_1_at_097` where several have that label.
    pub fn procedure(&self, index: usize) -> String {
        let Procedure { start, label, purpose, .. } = self.procedures[index];
        let is_unique = self.procedures.iter().filter(|other| other.label == label).count() == 1;
        let kind = if matches!(purpose, Purpose::Key(_)) { "key" } else { "sub" };
        match (self.annotations.label_names.get(&start), label) {
            (Some(name), _) => one_line(name),
            (None, Some(label)) if is_unique => format!("{kind}_{label}"),
            (None, Some(label)) => format!("{kind}_{label}_at_{start}"),
            (None, None) => format!("step_{start}"),
        }
    }

    /// `LBL 3`, or the name of that label, if the step is one.
    pub fn label(&self, step: Step) -> Option<String> {
        let label = self.flow.label(step)?;
        Some(self.annotations.label_names.get(&step).map_or_else(|| format!("LBL {label}"), |name| one_line(name)))
    }

    /// A name that formulas use for something else, such as `T` or `v1`, gets its register too.
    pub fn register(&self, register: Register) -> String {
        match self.annotations.register_names.get(&register) {
            Some(name) if is_reserved(name) => format!("{name}_{register}"),
            Some(name) => one_line(name),
            None => register.to_string(),
        }
    }

    /// Any statement that has no others in it, and is not about a place.
    pub fn statement(&self, kind: &StatementKind) -> String {
        let assignment = |target: String, sign: &str, formula| format!("{target} {sign} {}", self.formula(formula));
        match kind {
            StatementKind::Assign(name, formula) => assignment(variable(*name), "=", formula),
            StatementKind::Store(address, formula) => assignment(self.address(*address), "=", formula),
            StatementKind::Update(address, operator, formula) => {
                assignment(self.address(*address), &format!("{operator}="), formula)
            }
            StatementKind::Compute(formula) => format!("compute {} and drop it", self.formula(formula)),
            StatementKind::Perform { instruction, operands, is_swapped } => {
                self.performance(*instruction, operands) + swapped(*is_swapped)
            }
            StatementKind::Wait { instruction, stack, is_swapped } => {
                let verb = if *instruction == Instruction::Pause { "pause" } else { "stop" };
                format!("{verb} and show {}{}", self.handover(stack), swapped(*is_swapped))
            }
            StatementKind::Call(call) => format!("call {}", self.call(call)),
            StatementKind::GoOn(call) => format!("go on with {}", self.call(call)),
            StatementKind::Return(stack) => format!("return {}", self.handover(stack)).trim_end().into(),
            StatementKind::End(stack) => format!("end and show {}", self.handover(stack)),
            StatementKind::Fail(fault) => format!("show Error ({fault})"),
            StatementKind::Break => "leave the loop".into(),
            StatementKind::Continue => "start the loop again".into(),
            StatementKind::If(condition, ..) => format!("{}?", self.condition(condition)),
            StatementKind::Loop(..) | StatementKind::Anchor(_) | StatementKind::GoTo(_) => String::new(),
        }
    }

    fn performance(&self, instruction: Instruction, operands: &[Formula]) -> String {
        use Instruction::*;
        let operands = listed(operands.iter().map(|operand| self.formula(operand)), ", ");
        match instruction {
            PrintX => format!("print {operands}"),
            PrintStack => format!("print the stack: {operands}"),
            PrintRegisters => "print R0-R9, RA-RE and I".into(),
            Space => "print a blank line".into(),
            SetFlag(flag) => format!("set F{flag}"),
            ClearFlag(flag) => format!("clear F{flag}"),
            ClearRegisters => "clear R0-R9, RA-RE and I".into(),
            ExchangeBanks => "swap banks".into(),
            SigmaPlus => format!("add the point ({operands}) to the sums in S4-S9"),
            SigmaMinus => format!("take the point ({operands}) from the sums in S4-S9"),
            Angle(mode) => format!("angles in {mode}"),
            Notation(notation) => format!("display in {notation}"),
            Digits(Operand::Direct(digits)) => format!("display with DSP {digits}"),
            Digits(Operand::Indirect) => format!("display with DSP {operands}"),
            WriteData => "write the registers to a card".into(),
            Merge => "merge the next card".into(),
            _ => instruction.to_string(),
        }
    }

    /// X alone needs no name. With other levels, each is written as `Y: formula`.
    fn handover(&self, stack: &Handover) -> String {
        match &stack[..] {
            [(Level::X, formula)] => self.formula(formula),
            _ => listed(stack.iter().map(|(level, formula)| format!("{level}: {}", self.formula(formula))), ", "),
        }
    }

    fn call(&self, call: &Call) -> String {
        let text = match call.callee {
            Callee::Procedure(index) => {
                format!(
                    "{}({})",
                    self.procedure(index),
                    listed(call.stack.iter().map(|(_, formula)| self.formula(formula)), ", ")
                )
            }
            Callee::Indirect(step) => {
                let name = |target| {
                    self.procedures.iter().position(|procedure| procedure.start == target).map(|at| self.procedure(at))
                };
                let targets = match self.flow.targets(step) {
                    Some(Targets::Known(targets)) if targets.is_empty() => "missing".into(),
                    Some(Targets::Known(targets)) => listed(targets.iter().filter_map(name), " or "),
                    _ => "unknown".into(),
                };
                format!("[label I: {targets}]({})", self.handover(&call.stack))
            }
        };
        text + swapped(call.is_swapped)
    }

    pub fn condition(&self, condition: &Condition) -> String {
        let part = |inner: &Condition| match (condition, inner) {
            (Condition::And(..), Condition::Or(..)) | (Condition::Or(..), Condition::And(..)) => {
                format!("({})", self.condition(inner))
            }
            _ => self.condition(inner),
        };
        match condition {
            // A constant reads better on the right.
            Condition::Compare(left @ Formula::Number(_), relation, right) if !matches!(right, Formula::Number(_)) => {
                format!("{} {} {}", self.formula(right), signs(*relation)[1], self.formula(left))
            }
            Condition::Compare(left, relation, right) => {
                format!("{} {} {}", self.formula(left), signs(*relation)[0], self.formula(right))
            }
            Condition::Flag(flag, is_set) => {
                let state = if *is_set { "set" } else { "clear" };
                if *flag < Flag::F2 {
                    format!("F{flag} is {state}")
                } else {
                    format!("F{flag} was {state} (testing clears it)")
                }
            }
            Condition::And(first, second) => format!("{} and {}", part(first), part(second)),
            Condition::Or(first, second) => format!("{} or {}", part(first), part(second)),
        }
    }

    fn address(&self, address: Address) -> String {
        match address {
            Address::Direct(register) => self.register(register),
            Address::Indirect { is_swapped } => if is_swapped { "S(I)" } else { "R(I)" }.into(),
        }
    }

    fn formula(&self, formula: &Formula) -> String {
        self.bound(formula).0
    }

    /// In brackets, unless it holds together at least so tightly.
    fn operand(&self, formula: &Formula, least: Binding) -> String {
        let (text, binding) = self.bound(formula);
        if binding < least { format!("({text})") } else { text }
    }

    fn bound(&self, formula: &Formula) -> (String, Binding) {
        let level_of =
            |word: &str, level: Level| if level == Level::X { word.into() } else { format!("{word}.{level}") };
        let atom = match formula {
            Formula::Number(value) if value.is_negative() => return (number(*value), Binding::Sign),
            Formula::Number(value) => number(*value),
            Formula::Pi => "pi".into(),
            Formula::Variable(name) => variable(*name),
            Formula::Register(address) => self.address(*address),
            Formula::Input(level) => level_of("input", *level),
            Formula::Returned(level) => level_of("result", *level),
            Formula::Call(call) => self.call(call),
            Formula::Apply(instruction, result, operands) => return self.application(*instruction, *result, operands),
        };
        (atom, Binding::Atom)
    }

    fn application(&self, instruction: Instruction, result: Level, operands: &[Formula]) -> (String, Binding) {
        use Binding::{Atom, Product, Sign, Sum};
        let infix = |left, operator, right| {
            let (own, tighter) =
                if matches!(operator, Operator::Add | Operator::Subtract) { (Sum, Product) } else { (Product, Sign) };
            (format!("{} {operator} {}", self.operand(left, own), self.operand(right, tighter)), own)
        };
        match (instruction, operands) {
            (Instruction::Arithmetic(operator), [left, right]) => infix(left, operator, right),
            (Instruction::Mean, [sum, count]) => infix(sum, Operator::Divide, count),
            (Instruction::Reciprocal, [x]) => (format!("1 / {}", self.operand(x, Sign)), Product),
            (Instruction::ChangeSign, [x]) => (format!("-{}", self.operand(x, Atom)), Sign),
            (Instruction::Square, [x]) => (format!("{}^2", self.operand(x, Atom)), Binding::Power),
            (Instruction::Exp10, [x]) => (format!("10^{}", self.operand(x, Atom)), Binding::Power),
            _ => {
                let operands = listed(operands.iter().map(|operand| self.formula(operand)), ", ");
                (format!("{}({operands})", function(instruction, result)), Atom)
            }
        }
    }
}

fn function(instruction: Instruction, result: Level) -> String {
    use Instruction::*;
    let name = match (instruction, result) {
        (ToPolar, Level::X) => "radius",
        (ToPolar, _) => "angle",
        (ToRectangular, Level::X) => "r_cos",
        (ToRectangular, _) => "r_sin",
        (Power, _) => "pow",
        (Exp, _) => "exp",
        (Percent, _) => "percent",
        (PercentChange, _) => "percent_change",
        (Factorial, _) => "factorial",
        (Round, _) => "round",
        (ToRadians, _) => "deg_to_rad",
        (ToDegrees, _) => "rad_to_deg",
        (ToHms, _) => "to_hms",
        (FromHms, _) => "from_hms",
        (HmsPlus, _) => "hms_plus",
        _ => return instruction.to_string().to_lowercase(),
    };
    name.into()
}

/// The sign, and the one that says the same with the sides exchanged.
fn signs(relation: Relation) -> [&'static str; 2] {
    match relation {
        Relation::Equal => ["=", "="],
        Relation::NotEqual => ["!=", "!="],
        Relation::Less => ["<", ">"],
        Relation::AtMost => ["<=", ">="],
        Relation::Greater => [">", "<"],
        Relation::AtLeast => [">=", "<="],
    }
}

fn swapped(is_swapped: bool) -> &'static str {
    if is_swapped { " [banks swapped]" } else { "" }
}

fn is_reserved(name: &str) -> bool {
    let is_numbered = |letter| name.strip_prefix(letter).is_some_and(|number| number.parse::<usize>().is_ok());
    ["Y", "Z", "T", "input", "result"].contains(&name) || is_numbered('v') || is_numbered('F')
}

fn variable(variable: Variable) -> String {
    match variable {
        Variable::Input(level) => level.to_string(),
        Variable::Local(number) => format!("v{number}"),
    }
}

/// With all its digits, and with an exponent only in place of many zeros.
pub(super) fn number(value: Number) -> String {
    const MOST_ZEROS: i32 = 4;
    let all = value.mantissa().to_string();
    let digits = if value.is_zero() { "0" } else { all.trim_end_matches('0') };
    let (sign, whole, count) = (if value.is_negative() { "-" } else { "" }, value.exponent() + 1, digits.len() as i32);
    let zeros = |count: i32| "0".repeat(count as usize);
    let with_point_after =
        |whole: usize| format!("{}.{}", &digits[..whole], &digits[whole..]).trim_end_matches('.').to_owned();
    match whole {
        _ if whole - count > MOST_ZEROS || -whole >= MOST_ZEROS => {
            format!("{sign}{}e{}", with_point_after(1), value.exponent())
        }
        ..=0 => format!("{sign}0.{}{digits}", zeros(-whole)),
        _ if whole >= count => format!("{sign}{digits}{}", zeros(whole - count)),
        _ => format!("{sign}{}", with_point_after(whole as usize)),
    }
}

#[test]
fn numbers_are_written_as_they_read_back() {
    for text in
        ["0", "7", "-12.5", "10000", "1e5", "0.0001", "1e-5", "1.5e-12", "1720982", "9.999999999e99", "0.5284163"]
    {
        assert_eq!(number(text.parse().unwrap()), text);
    }
}
