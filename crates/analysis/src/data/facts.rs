//! What holds at a step on every path to it, and how a step changes that.

use hp67_machine::{AngleMode, Counter, Flag, Instruction, Number, Operand, Operator, Primary, Register, Step};

use super::access::RegisterAccess;
use super::known::Known;
use crate::nodes::Node;
use crate::set::Set;
use crate::stack::{Level, Motion};

/// What π has to do with a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PiShare {
    None,
    /// It is π itself, which is also a favourite seed for random numbers.
    Bare,
    /// It is a multiple of π, or has one as a term.
    Multiple,
}

/// Tells copies of a number from other numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Identity {
    /// X, as the user has left it.
    Input,
    Computed(Step, Level),
    Recalled(Operand<Primary>),
    Constant(Number),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Value {
    pub known: Known,
    pub pi: PiShare,
    identity: Option<Identity>,
    /// The program has made it or was given it in X, and has not stored, shown, tested or computed with it.
    pub is_unused: bool,
    /// It is a copy of T, in the place of an unused number that this step pushed off the stack.
    pub stands_in_since: Option<Step>,
}

impl Value {
    const ANY: Self =
        Self { known: Known::Nothing, pi: PiShare::None, identity: None, is_unused: false, stands_in_since: None };

    /// Whether it can only be meant for the user.
    pub fn is_unused_result(self) -> bool {
        self.is_unused && self.identity != Some(Identity::Input)
    }

    fn or(self, other: Self) -> Self {
        Self {
            known: self.known.or(other.known),
            pi: self.pi.min(other.pi),
            identity: agreed(self.identity, other.identity),
            is_unused: self.is_unused && other.is_unused,
            stands_in_since: agreed(self.stands_in_since, other.stands_in_since),
        }
    }
}

fn agreed<T: PartialEq>(one: Option<T>, other: Option<T>) -> Option<T> {
    if one == other { one } else { None }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum KnownAngle {
    /// The mode is what it was when the key was pressed.
    AsFound,
    Set(AngleMode),
    Unknown,
}

/// Registers go by the names that they had at the start, wherever `P<>S` has put them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Facts {
    /// Indexed by level.
    pub stack: [Value; 5],
    /// Where unused numbers were pushed off the stack, as if it went on above T.
    overflow: [Option<Step>; 4],
    pub i: Known,
    pub angle: KnownAngle,
    /// The registers that have been written since the start. An indirect write counts for all that it can mean.
    pub written: Set<Register>,
    /// The flags that have been set or cleared since the start.
    pub decided: Set<Flag>,
    /// The registers that hold a multiple of π.
    with_pi: Set<Register>,
}

impl Facts {
    pub fn at_start(with_pi: Set<Register>) -> Self {
        let input = Value { identity: Some(Identity::Input), is_unused: true, ..Value::ANY };
        Self {
            stack: [input, Value::ANY, Value::ANY, Value::ANY, Value::ANY],
            overflow: [None; 4],
            i: Known::Nothing,
            angle: KnownAngle::AsFound,
            written: Set::default(),
            decided: Set::default(),
            with_pi,
        }
    }

    /// After a call of nobody knows what.
    pub fn unknown() -> Self {
        let (written, decided) = (Set::from_iter(Register::ALL), Set::from_iter(Flag::ALL));
        Self { angle: KnownAngle::Unknown, written, decided, stack: [Value::ANY; 5], ..Self::at_start(Set::default()) }
    }

    /// Where two paths meet.
    pub fn or(&self, other: &Self) -> Self {
        Self {
            stack: std::array::from_fn(|level| self.stack[level].or(other.stack[level])),
            overflow: std::array::from_fn(|level| agreed(self.overflow[level], other.overflow[level])),
            i: self.i.or(other.i),
            angle: if self.angle == other.angle { self.angle } else { KnownAngle::Unknown },
            written: self.written & other.written,
            decided: self.decided & other.decided,
            with_pi: self.with_pi & other.with_pi,
        }
    }

    /// Back from a subroutine, whose facts are only those that all its callers share.
    pub fn returned_to(&self, caller: &Self) -> Self {
        Self { written: self.written | caller.written, decided: self.decided | caller.decided, ..*self }
    }

    /// On the path on which `ISZ I` or `DSZ I` does not skip.
    pub fn still_counting(&self) -> Self {
        Self { i: self.i.map(|i| (i.index() > 0).then_some(i)), ..*self }
    }

    pub fn value(&self, level: Level) -> Value {
        self.stack[level as usize]
    }

    pub fn after(&self, node: &Node, is_swapped: bool) -> Self {
        let access = RegisterAccess::of(node.instruction, self.i, is_swapped);
        let mut next = *self;
        next.move_stack(node, |level| self.result(node, level, &access));
        next.i = self.i_after(node.instruction, &access);
        let written = if access.writes_unknown { Set::from_iter(Register::ALL) } else { access.writes };
        next.written |= written;
        next.with_pi = self.with_pi - written;
        if self.writes_pi(node.instruction, &access) {
            next.with_pi |= access.writes;
        }
        match node.instruction {
            Instruction::Angle(mode) => next.angle = KnownAngle::Set(mode),
            Instruction::SetFlag(flag) | Instruction::ClearFlag(flag) => next.decided |= flag.into(),
            Instruction::TestFlag(flag) if flag >= Flag::F2 => next.decided |= flag.into(),
            // The user may press any keys.
            Instruction::RunStop | Instruction::Pause => {
                (next.stack, next.overflow, next.i) = ([Value::ANY; 5], [None; 4], Known::Nothing);
            }
            _ => {}
        }
        next
    }

    /// Whether the register that an instruction names holds a multiple of π afterwards.
    pub fn writes_pi(&self, instruction: Instruction, access: &RegisterAccess) -> bool {
        let x = self.value(Level::X).pi;
        let share = match instruction {
            Instruction::Store(Operand::Direct(_)) => x,
            Instruction::StoreArithmetic(operator, Operand::Direct(_)) => pi_share(operator, self.pi_in(access), x),
            _ => PiShare::None,
        };
        share != PiShare::None
    }

    fn pi_in(&self, access: &RegisterAccess) -> PiShare {
        if (access.reads & self.with_pi).is_empty() { PiShare::None } else { PiShare::Multiple }
    }

    fn move_stack(&mut self, node: &Node, result: impl Fn(Level) -> Value) {
        for &level in node.shuffle.operands {
            let operand = self.value(level);
            self.stack[level as usize].is_unused = false;
            for copy in self.stack.iter_mut().filter(|value| value.identity == operand.identity) {
                copy.is_unused &= !matches!(operand.identity, Some(Identity::Computed(..) | Identity::Input));
            }
        }
        let top = self.value(Level::T);
        self.stack = node.shuffle.apply(&self.stack, result);
        let [x, _, z, t, last_x] = &mut self.stack;
        last_x.is_unused = false;
        match node.shuffle.motion {
            Motion::Lift => {
                // A program that fills the top of the stack with one number means to use its copies.
                let is_filled = t.identity.is_some() && (t.identity == z.identity || t.identity == top.identity);
                self.overflow.rotate_right(1);
                self.overflow[0] =
                    if is_filled { None } else { top.stands_in_since.or(top.is_unused.then_some(node.step)) };
                x.is_unused &= node.instruction != Instruction::Enter;
            }
            Motion::Drop => {
                (t.is_unused, t.stands_in_since) = (false, self.overflow[0].take());
                self.overflow.rotate_left(1);
            }
            Motion::Other => {}
        }
    }

    fn result(&self, node: &Node, level: Level, access: &RegisterAccess) -> Value {
        use Instruction::*;
        let (x, y) = (self.value(Level::X), self.value(Level::Y));
        let computed = Value { identity: Some(Identity::Computed(node.step, level)), is_unused: true, ..Value::ANY };
        if let Some(number) = node.number {
            // The zero of `CLX` only makes room.
            let is_unused = node.instruction != ClearX;
            return Value {
                known: Known::Exactly(number),
                identity: Some(Identity::Constant(number)),
                is_unused,
                ..computed
            };
        }
        match node.instruction {
            Pi => Value { pi: PiShare::Bare, identity: Some(Identity::Constant(Number::PI)), ..computed },
            Recall(operand @ Operand::Direct(register)) => {
                let known = if Register::from(register) == Register::I { self.i } else { Known::Nothing };
                Value { known, pi: self.pi_in(access), identity: Some(Identity::Recalled(operand)), ..computed }
            }
            ExchangeXI => Value { known: self.i, is_unused: false, ..computed },
            ChangeSign => Value { known: x.known.map(|x| Some(-x)), pi: x.pi, ..computed },
            Absolute => Value { pi: x.pi, ..computed },
            Arithmetic(operator) => {
                let known = match (operator, x.known) {
                    (Operator::Add, Known::Exactly(x)) => y.known.map(|y| y.plus(x).ok()),
                    (Operator::Subtract, Known::Exactly(x)) => y.known.map(|y| y.minus(x).ok()),
                    _ => Known::Nothing,
                };
                Value { known, pi: pi_share(operator, y.pi, x.pi), ..computed }
            }
            _ => computed,
        }
    }

    fn i_after(&self, instruction: Instruction, access: &RegisterAccess) -> Known {
        use Instruction::*;
        match instruction {
            _ if !access.writes.contains(Register::I) && !access.writes_unknown => self.i,
            Store(Operand::Direct(_)) | ExchangeXI => self.value(Level::X).known,
            Increment(Counter::I) => self.i.map(|i| i.plus(Number::ONE).ok()),
            Decrement(Counter::I) => self.i.map(|i| i.minus(Number::ONE).ok()),
            ClearRegisters => Known::Exactly(Number::ZERO),
            _ => Known::Nothing,
        }
    }
}

fn pi_share(operator: Operator, left: PiShare, right: PiShare) -> PiShare {
    let is_multiple = match operator {
        Operator::Multiply => (left == PiShare::None) != (right == PiShare::None),
        Operator::Divide => left != PiShare::None && right == PiShare::None,
        Operator::Add | Operator::Subtract => left.max(right) == PiShare::Multiple || left.min(right) == PiShare::Bare,
    };
    if is_multiple { PiShare::Multiple } else { PiShare::None }
}
