//! How long a program would take on a real HP-67. Nothing that the calculator computes depends on it.
//!
//! See `docs/calculator/timing.md`.

use core::ops::{Add, AddAssign};
use core::time::Duration;

use crate::{Counter, Instruction, Operand, Operator, Program, Step, Test};

/// An estimate of time on a real HP-67, whose clock gives about 3,300 machine cycles a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RealTime {
    tenths_of_cycles: u64,
}

impl RealTime {
    /// What it costs a program to stop.
    pub const STOPPING: Self = Self::cycles(200);

    const fn cycles(cycles: u64) -> Self {
        Self { tenths_of_cycles: 10 * cycles }
    }

    /// The mean time of an instruction, without any search for a label.
    pub fn of(instruction: Instruction) -> Self {
        use Instruction::*;
        use Operand::{Direct, Indirect};
        use Operator::{Add, Divide, Multiply, Subtract};
        Self::cycles(match instruction {
            Label(_) | Space => 85,
            Enter | ClearX | ExchangeXY | RollDown | RollUp | LastX | Absolute | ExchangeXI | Angle(_) => 105,
            // WDATA has not been measured.
            Notation(_) | Return | RunStop | Merge | WriteData | Store(Direct(_)) => 105,
            Arithmetic(Add | Subtract) | Compare(Test::Greater | Test::AtMost) => 160,
            StoreArithmetic(Add | Subtract, Direct(_)) => 160,
            Recall(Direct(_)) | RecallSigma | Point | EnterExponent | ChangeSign | Pi | Integer | Fraction => 120,
            Compare(_) | TestFlag(_) | SetFlag(_) | ClearFlag(_) | Digits(Direct(_)) => 120,
            Store(Indirect) | Recall(Indirect) | Digits(Indirect) | ToHms | ClearRegisters => 190,
            Increment(Counter::I) | Decrement(Counter::I) => 190,
            Digit(_) | Round | FromHms | Increment(_) | Decrement(_) | StoreArithmetic(Add | Subtract, Indirect) => 245,
            Arithmetic(Multiply) | Square | Percent | PercentChange | Factorial | ExchangeBanks => 300,
            StoreArithmetic(Multiply, Direct(_)) => 300,
            Arithmetic(Divide) | Reciprocal | SquareRoot => 410,
            StoreArithmetic(Divide, Direct(_)) | StoreArithmetic(Multiply, Indirect) => 410,
            HmsPlus | ToDegrees | StoreArithmetic(Divide, Indirect) => 550,
            ToRadians | Mean => 780,
            SigmaPlus | SigmaMinus | Exp | Exp10 | ToPolar => 1_100,
            Ln => 1_550,
            Log | Tan | ArcTan => 2_050,
            Power | ArcSin | ArcCos | Deviation => 2_750,
            Sin | Cos | ToRectangular => 3_100,
            Pause => 4_200,
            PrintX => 16_130,
            PrintStack => 42_220,
            PrintRegisters => 90_870,
            GoTo(Direct(_)) => 240,
            GoSub(Direct(_)) => 252,
            GoTo(Indirect) => 240 + 68,
            GoSub(Indirect) => 252 + 68,
        })
    }

    /// An indirect branch with a negative I, which does not search.
    pub(crate) const BRANCH_BACK: Self = Self::cycles(400);

    /// The search from a branch to its label, or through all of memory if there is none.
    pub(crate) fn of_search(program: &Program, branch: Step, label: Option<Step>) -> Self {
        let last_used = program.last_used();
        let passed = branch.onwards().skip(1).take_while(|&step| Some(step) != label);
        let tenths = passed.map(|step| match program.code(step).instruction() {
            _ if step > last_used => 18,
            Some(Instruction::Label(_)) => 200,
            _ => 45,
        });
        Self { tenths_of_cycles: tenths.sum() }
    }
}

impl From<RealTime> for Duration {
    fn from(time: RealTime) -> Self {
        const PER_SECOND: u64 = 33_000;
        let (seconds, rest) = (time.tenths_of_cycles / PER_SECOND, time.tenths_of_cycles % PER_SECOND);
        Self::from_secs(seconds) + Self::from_nanos(rest * 1_000_000_000 / PER_SECOND)
    }
}

impl Add for RealTime {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { tenths_of_cycles: self.tenths_of_cycles.saturating_add(other.tenths_of_cycles) }
    }
}

impl AddAssign for RealTime {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Label;

    #[test]
    fn a_search_pays_for_each_step_that_it_passes() {
        let mut steps = [Instruction::Enter; 50];
        (steps[20], steps[39]) = (Instruction::Label(Label::L1), Instruction::Label(Label::L2));
        let program = Program::new(&steps).unwrap();
        let cost = |from| {
            let search = RealTime::of_search(&program, Step::wrapping(from), Step::new(40));
            (RealTime::of(Instruction::GoTo(Operand::Direct(Label::L2))) + search).tenths_of_cycles
        };
        assert_eq!([cost(10), cost(45)], [3_860, 7_667]);
    }
}
