//! The part that each step plays in a program, and how common it is.

use std::sync::LazyLock;

use hp67_machine::{Code, Counter, Instruction, Operator};

pub const ROLES: usize = Role::Setting as usize + 1;
pub const CODES: usize = 256;

/// The part that a step plays.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Numeral,
    Store,
    Recall,
    Operator,
    Function,
    Stack,
    Test,
    Label,
    /// `GTO` and `RTN`, where no test can skip them.
    Exit,
    Call,
    Output,
    Setting,
}

/// What is known of a step before any program is looked at.
#[derive(Clone, Copy)]
pub struct Usage {
    pub role: Role,
    /// The first code that differs from it only in its operand.
    pub family: usize,
    /// Its family's share of the steps with its role.
    pub family_share: f32,
    /// Its own share of its family.
    pub own_share: f32,
}

impl Usage {
    pub fn all() -> &'static [Self] {
        static BY_CODE: LazyLock<Vec<Usage>> = LazyLock::new(|| {
            let head = |code: Code| code.name().rsplit_once(' ').map_or(code.name(), |(head, _)| head);
            let codes: Vec<_> = Code::all().map(|code| (role(code), head(code), frequency(code))).collect();
            let usage = |&(role, head, frequency): &(Role, &str, f32)| {
                let with_role = codes.iter().enumerate().filter(|(_, other)| other.0 == role);
                let members = with_role.clone().filter(|(_, other)| other.1 == head);
                let of_role: f32 = with_role.map(|(_, other)| other.2).sum();
                let of_family: f32 = members.clone().map(|(_, other)| other.2).sum();
                let family = members.map(|(index, _)| index).min().unwrap_or_default();
                Usage { role, family, family_share: of_family / of_role, own_share: frequency / of_family }
            };
            codes.iter().map(usage).collect()
        });
        &BY_CODE
    }

    pub fn of(code: Code) -> Self {
        Self::all()[usize::from(code.byte())]
    }
}

fn role(code: Code) -> Role {
    use Instruction::*;
    match code.instruction() {
        Some(Digit(_) | Point | EnterExponent) => Role::Numeral,
        Some(Store(_) | StoreArithmetic(..)) => Role::Store,
        Some(Recall(_) | RecallSigma | LastX | Pi) => Role::Recall,
        Some(Arithmetic(_) | Power | HmsPlus | Percent | PercentChange) => Role::Operator,
        Some(Enter | ClearX | ExchangeXY | RollDown | RollUp | ExchangeXI) => Role::Stack,
        Some(Compare(_) | TestFlag(_) | Increment(_) | Decrement(_)) => Role::Test,
        Some(Label(_)) | None => Role::Label,
        Some(GoTo(_) | Return) => Role::Exit,
        Some(GoSub(_)) => Role::Call,
        Some(RunStop | Pause | PrintX | PrintStack | PrintRegisters | Space | WriteData | Merge) => Role::Output,
        Some(ExchangeBanks | ClearRegisters | Angle(_) | Notation(_) | Digits(_) | SetFlag(_) | ClearFlag(_)) => {
            Role::Setting
        }
        Some(_) => Role::Function,
    }
}

/// About how many of a thousand steps are this one. These are estimates, and not counts.
fn frequency(code: Code) -> f32 {
    use Instruction::*;
    let Some(instruction) = code.instruction() else { return 0.01 };
    match instruction {
        Arithmetic(_) | Return | ExchangeXY => 32.0,
        Digit(digit) if digit as u8 <= 2 => 16.0,
        Enter | RollDown | ChangeSign | PrintX => 16.0,
        Recall(_) | LastX | RunStop => 8.0,
        Digit(_) | Point | EnterExponent | Store(_) | ClearX | RollUp | ExchangeBanks | Space | Pause => 6.0,
        Square | SquareRoot | Integer | Fraction | Reciprocal | Power => 6.0,
        Label(_) | Increment(Counter::I) | Decrement(Counter::I) => 4.0,
        GoTo(_) | GoSub(_) | Compare(_) | TestFlag(_) | SetFlag(_) | ClearFlag(_) | ClearRegisters | ExchangeXI => 2.0,
        Absolute | Sin | Cos | Ln | Exp | ToPolar | ToRectangular | Pi => 2.0,
        StoreArithmetic(Operator::Add, _) | Percent => 1.0,
        StoreArithmetic(..) => 0.25,
        _ => 0.5,
    }
}
