//! The program in the form that runs at full speed.
//!
//! Every step is decoded as if the program had just arrived there with number entry closed, so a jump into the middle
//! of a number needs no special care. The digits of a number are folded into one literal, common pairs of steps are
//! joined, and labels and `GTO`s are followed in advance.

use alloc::sync::Arc;
use core::fmt;

use super::operate::is_operation;
use crate::entry::Entry;
use crate::{Counter, Digit, Instruction, Label, Number, Operand, Operator, Primary, Program, Step, Test};

/// No decoded step stands for more steps of the program than this.
pub(super) const MOST_STEPS: u8 = 32;
const LONGEST_LITERAL: u8 = 20;

/// What a decoded step does. The frequent operations have a name of their own, which costs one dispatch less.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Action {
    /// Left to the step-by-step machine.
    Undecoded,
    /// A label, a spare code or a `GTO`.
    Pass,
    Call,
    Return,
    Operate,

    Literal,
    Recall(Primary),
    RecallTwo(Primary, Primary),
    Store(Primary),
    StoreAdd(Digit),
    Enter,
    Exchange,
    Add,
    Subtract,
    Multiply,
    Divide,
    Square,
    Integer,
    Fraction,
    IfEqual,
    IfNotEqual,
    IfGreater,
    IfAtMost,
    IfZero,
    IfNotZero,
    Decrement,

    LiteralAdd,
    LiteralSubtract,
    LiteralMultiply,
    LiteralDivide,
    LiteralStoreAdd(Digit),
    LiteralIfEqual,
    RecallAdd(Primary),
    RecallSubtract(Primary),
    RecallMultiply(Primary),
    RecallDivide(Primary),
}

/// Where the program goes after a decoded step, and how many steps it has executed by then.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub to: Step,
    pub steps: u8,
}

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Decoded {
    pub action: Action,
    pub literal: Number,
    /// The last of the joined steps, and how many come before it. Only the last can fail.
    pub last: Instruction,
    pub leading: u8,
    pub next: Exit,
    /// The exit when a test is false.
    pub skip: Exit,
}

/// Indexed by step number. Covering every byte spares the run a bounds check.
pub(super) type DecodedProgram = [Decoded; 256];

/// Whether a run may have to stop before a step, by its number.
type Stops = [bool; 256];

/// The decoded program, made when it first runs. It is derived, so it takes no part in comparing calculators.
#[derive(Clone, Default)]
pub(super) struct DecodedCache {
    unbroken: Option<Arc<DecodedProgram>>,
    /// For runs that end at a step. It has every end that was asked for, so that two in turn do not decode it each time.
    with_stops: Option<Arc<(Stops, DecodedProgram)>>,
}

impl DecodedCache {
    /// The step `end` is left undecoded, and no decoded step passes it. So the run itself never has to look for it.
    pub fn of(&mut self, program: &Program, end: Option<Step>) -> &DecodedProgram {
        let Some(end) = end else {
            return self.unbroken.get_or_insert_with(|| Arc::new(decode_all(program, &[false; 256])));
        };
        let outdated = self.with_stops.take_if(|cached| !cached.0[end.number()]);
        let cached = self.with_stops.get_or_insert_with(|| {
            let mut stops = outdated.map_or([false; 256], |cached| cached.0);
            stops[end.number()] = true;
            Arc::new((stops, decode_all(program, &stops)))
        });
        &cached.1
    }
}

impl PartialEq for DecodedCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for DecodedCache {}

impl fmt::Debug for DecodedCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

const NOWHERE: Exit = Exit { to: Step::TOP, steps: 0 };
const UNDECODED: Decoded = Decoded {
    action: Action::Undecoded,
    literal: Number::ZERO,
    last: Instruction::RunStop,
    leading: 0,
    next: NOWHERE,
    skip: NOWHERE,
};

/// The program as the decoder sees it.
#[derive(Clone, Copy)]
struct WithStops<'p> {
    program: &'p Program,
    stops: &'p Stops,
}

impl WithStops<'_> {
    /// A stop looks like `PRTX`, which needs the whole machine, with number entry as the steps before have left it.
    fn effect(self, step: Step) -> Instruction {
        if self.stops[step.number()] { Instruction::PrintX } else { self.program.code(step).effect() }
    }

    fn find_label(self, label: Label, from: Step) -> Option<Step> {
        self.program.find_label(label, from)
    }
}

fn decode_all(program: &Program, stops: &Stops) -> DecodedProgram {
    let mut decoded = [UNDECODED; 256];
    for (step, _) in program.numbered_codes() {
        decoded[step.number()] = decode(WithStops { program, stops }, step).unwrap_or(UNDECODED);
    }
    decoded
}

fn decode(program: WithStops, at: Step) -> Option<Decoded> {
    let instruction = program.effect(at);
    let after = |steps: u8| Step::wrapping(at.number() + usize::from(steps));
    // The steps from `at`, of which `leading` come before the last.
    let group = |action, leading: u8| {
        let (last, steps) = (program.effect(after(leading)), leading + 1);
        let (next, skip) = (Exit { to: after(steps), steps }, Exit { to: after(steps + 1), steps });
        // A label or GTO enables stack lift, so it can be passed only where that changes nothing.
        let next = if leaves_lift_enabled(last) { follow(program, next) } else { next };
        let skip = if last.can_skip() { follow(program, skip) } else { NOWHERE };
        Decoded { action, last, leading, next, skip, ..UNDECODED }
    };

    if Entry::press(None, instruction).is_some() {
        let (literal, keys) = fold_literal(program, at)?;
        let joined = after_literal(program.effect(after(keys))).map(|action| group(action, keys));
        return Some(Decoded { literal, ..joined.unwrap_or_else(|| group(Action::Literal, keys - 1)) });
    }
    Some(match instruction {
        Instruction::Recall(Operand::Direct(register)) => match after_recall(register, program.effect(at.next())) {
            Some(action) => group(action, 1),
            None => group(Action::Recall(register), 0),
        },
        Instruction::Label(_) => group(Action::Pass, 0),
        Instruction::GoTo(Operand::Direct(label)) | Instruction::GoSub(Operand::Direct(label)) => {
            let action = if matches!(instruction, Instruction::GoTo(_)) { Action::Pass } else { Action::Call };
            let next = follow(program, Exit { to: program.find_label(label, at)?, steps: 1 });
            Decoded { action, next, ..UNDECODED }
        }
        Instruction::Return => Decoded { action: Action::Return, ..UNDECODED },
        _ if is_operation(instruction) => group(alone(instruction), 0),
        _ => return None,
    })
}

fn leaves_lift_enabled(instruction: Instruction) -> bool {
    use Instruction::*;
    !matches!(instruction, Enter | ClearX | SigmaPlus | SigmaMinus | Notation(_) | Digits(_))
}

/// Goes on through labels and `GTO`s to the next step that does something.
fn follow(program: WithStops, mut exit: Exit) -> Exit {
    while exit.steps < MOST_STEPS {
        let to = match program.effect(exit.to) {
            Instruction::Label(_) => Some(exit.to.next()),
            Instruction::GoTo(Operand::Direct(label)) => program.find_label(label, exit.to),
            _ => None,
        };
        let Some(to) = to else { break };
        exit = Exit { to, steps: exit.steps + 1 };
    }
    exit
}

/// The value and length of the number that starts at a step, unless anything could tell that it was not keyed.
fn fold_literal(program: WithStops, start: Step) -> Option<(Number, u8)> {
    use Instruction::*;
    let mut entry: Option<Entry> = None;
    for (keys, step) in (0..=LONGEST_LITERAL).zip(start.onwards()) {
        match Entry::press(entry, program.effect(step)) {
            Some(keyed) if keyed.began == (keys == 0) && keyed.entry.value().is_normal() => entry = Some(keyed.entry),
            Some(_) => return None,
            None if matches!(program.effect(step), PrintX | PrintStack | PrintRegisters | Space | Merge | ClearX) => {
                return None;
            }
            None => return Some((entry?.value(), keys)),
        }
    }
    None
}

fn alone(instruction: Instruction) -> Action {
    match instruction {
        Instruction::Store(Operand::Direct(register)) => Action::Store(register),
        Instruction::StoreArithmetic(Operator::Add, Operand::Direct(register)) => Action::StoreAdd(register),
        Instruction::Enter => Action::Enter,
        Instruction::ExchangeXY => Action::Exchange,
        Instruction::Arithmetic(Operator::Add) => Action::Add,
        Instruction::Arithmetic(Operator::Subtract) => Action::Subtract,
        Instruction::Arithmetic(Operator::Multiply) => Action::Multiply,
        Instruction::Arithmetic(Operator::Divide) => Action::Divide,
        Instruction::Square => Action::Square,
        Instruction::Integer => Action::Integer,
        Instruction::Fraction => Action::Fraction,
        Instruction::Compare(Test::Equal) => Action::IfEqual,
        Instruction::Compare(Test::NotEqual) => Action::IfNotEqual,
        Instruction::Compare(Test::Greater) => Action::IfGreater,
        Instruction::Compare(Test::AtMost) => Action::IfAtMost,
        Instruction::Compare(Test::Zero) => Action::IfZero,
        Instruction::Compare(Test::NotZero) => Action::IfNotZero,
        Instruction::Decrement(Counter::I) => Action::Decrement,
        _ => Action::Operate,
    }
}

fn after_literal(instruction: Instruction) -> Option<Action> {
    Some(match alone(instruction) {
        Action::Add => Action::LiteralAdd,
        Action::Subtract => Action::LiteralSubtract,
        Action::Multiply => Action::LiteralMultiply,
        Action::Divide => Action::LiteralDivide,
        Action::StoreAdd(register) => Action::LiteralStoreAdd(register),
        Action::IfEqual => Action::LiteralIfEqual,
        _ => return None,
    })
}

fn after_recall(register: Primary, instruction: Instruction) -> Option<Action> {
    if let Instruction::Recall(Operand::Direct(second)) = instruction {
        return Some(Action::RecallTwo(register, second));
    }
    Some(match alone(instruction) {
        Action::Add => Action::RecallAdd(register),
        Action::Subtract => Action::RecallSubtract(register),
        Action::Multiply => Action::RecallMultiply(register),
        Action::Divide => Action::RecallDivide(register),
        _ => return None,
    })
}
