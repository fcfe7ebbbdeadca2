//! What each instruction does to the numbers, flags and modes. It is written here once, for every way of executing.
//!
//! See `docs/calculator/machine.md`, sections 5 to 7.

use serde::{Deserialize, Serialize};

use crate::stack::{Flow, Stack};
use crate::{
    Answer, Counter, Digit, Fault, Instruction, MathError, Number, Operand, Operator, Register, Registers, Settings,
    Test, statistics,
};

/// Everything besides the stack that an operation can change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Memory {
    pub registers: Registers,
    pub settings: Settings,
}

/// Whether [`operate`] is all there is to the instruction, once number entry is closed.
pub(super) fn is_operation(instruction: Instruction) -> bool {
    use Instruction::*;
    !matches!(
        instruction,
        Digit(_) | Point | EnterExponent | GoTo(_) | GoSub(_) | Return | RunStop | Pause | WriteData | Merge
    ) && !matches!(instruction, PrintX | PrintStack | PrintRegisters | Space)
}

/// Performs an operation. One that fails changes nothing.
// Inlined so that a caller who names the instruction gets its arm alone, with the stack in processor registers.
#[inline(always)]
pub(super) fn operate(instruction: Instruction, stack: &mut Stack, memory: &mut Memory) -> Result<Flow, Fault> {
    use Instruction::*;
    let Stack { x, y, z, t, last_x, .. } = *stack;
    let Memory { registers, settings } = memory;
    match instruction {
        Enter => {
            stack.push();
            Ok(stack.disable_lift())
        }
        ClearX => {
            stack.x = Number::ZERO;
            Ok(stack.disable_lift())
        }
        ChangeSign => stack.rearrange([-x, y, z, t]),
        ExchangeXY => stack.rearrange([y, x, z, t]),
        RollDown => stack.rearrange([y, z, t, x]),
        RollUp => stack.rearrange([t, x, y, z]),
        LastX => Ok(stack.recall(last_x)),
        Pi => Ok(stack.recall(Number::PI)),

        Arithmetic(operator) => stack.combine(arithmetic(operator, y, x)),
        Power => stack.combine(y.pow(x)),
        HmsPlus => stack.combine(y.hms_plus(x)),
        Percent => stack.replace_x(y.percent(x)),
        PercentChange => stack.replace_x(y.percent_change(x)),
        Reciprocal => stack.replace_x(x.reciprocal()),
        Square => stack.replace_x(x.squared()),
        SquareRoot => stack.replace_x(x.sqrt()),
        Factorial => stack.replace_x(x.factorial()),
        Absolute => stack.replace_x(Ok(x.abs())),
        Integer => stack.replace_x(Ok(x.int())),
        Fraction => stack.replace_x(Ok(x.frac())),
        Round => stack.replace_x(Ok(x.round(settings.format))),
        Ln => stack.replace_x(x.ln()),
        Log => stack.replace_x(x.log()),
        Exp => stack.replace_x(x.exp()),
        Exp10 => stack.replace_x(x.exp10()),
        Sin => stack.replace_x(Ok(x.sin(settings.angle))),
        Cos => stack.replace_x(Ok(x.cos(settings.angle))),
        Tan => stack.replace_x(x.tan(settings.angle)),
        ArcSin => stack.replace_x(x.asin(settings.angle)),
        ArcCos => stack.replace_x(x.acos(settings.angle)),
        ArcTan => stack.replace_x(Ok(x.atan(settings.angle))),
        ToRadians => stack.replace_x(Ok(x.to_radians())),
        ToDegrees => stack.replace_x(x.to_degrees()),
        ToHms => stack.replace_x(Ok(x.hours_to_hms())),
        FromHms => stack.replace_x(Ok(x.hms_to_hours())),
        ToRectangular => stack.replace_both(x.to_rectangular(y, settings.angle)),
        ToPolar => {
            let (radius, angle) = x.to_polar(y, settings.angle);
            stack.replace_both((radius, Ok(angle)))
        }

        SigmaPlus | SigmaMinus => {
            stack.replace_x(Ok(statistics::accumulate(registers, x, y, instruction == SigmaMinus)))?;
            Ok(stack.disable_lift())
        }
        RecallSigma => stack.replace_both((Ok(registers[statistics::SUM_X]), Ok(registers[statistics::SUM_Y]))),
        Mean => stack.replace_both(statistics::means(registers)?),
        Deviation => stack.replace_both(statistics::deviations(registers)?),

        Recall(operand) => Ok(stack.recall(registers[registers.resolve(operand)?])),
        Store(operand) => {
            let register = registers.resolve(operand)?;
            registers[register] = x;
            Ok(stack.enable_lift())
        }
        StoreArithmetic(operator, operand) => {
            let register = registers.resolve(operand)?;
            registers[register] = arithmetic(operator, registers[register], x).map_err(storage_fault)?;
            Ok(stack.enable_lift())
        }
        ExchangeXI => {
            stack.x = core::mem::replace(&mut registers[Register::I], x);
            Ok(stack.enable_lift())
        }
        ExchangeBanks => {
            registers.exchange_banks();
            Ok(stack.enable_lift())
        }
        ClearRegisters => {
            registers.clear_primaries();
            Ok(stack.enable_lift())
        }

        Angle(mode) => {
            settings.angle = mode;
            Ok(stack.enable_lift())
        }
        // The display keys leave stack lift as it is.
        Notation(notation) => {
            settings.format.notation = notation;
            Ok(Flow::Next)
        }
        Digits(operand) => {
            settings.format.digits = displayed_digits(operand, registers)?;
            Ok(Flow::Next)
        }
        SetFlag(flag) | ClearFlag(flag) => {
            settings.flags.set(flag, matches!(instruction, SetFlag(_)));
            Ok(stack.enable_lift())
        }

        Compare(test) => Ok(decide(stack, holds(test, x, y))),
        TestFlag(flag) => Ok(decide(stack, settings.flags.test(flag))),
        Increment(counter) => Ok(decide(stack, count(counter, Number::ONE, registers)?)),
        Decrement(counter) => Ok(decide(stack, count(counter, -Number::ONE, registers)?)),

        Label(_) => Ok(stack.enable_lift()),

        // These are not operations: `execute` has them.
        Digit(_) | Point | EnterExponent | GoTo(_) | GoSub(_) | Return | RunStop | Pause => Ok(Flow::Next),
        PrintX | PrintStack | PrintRegisters | Space | WriteData | Merge => Ok(Flow::Next),
    }
}

/// The one copy of [`operate`] that takes any instruction.
#[inline(never)]
pub(super) fn operate_any(instruction: Instruction, stack: &mut Stack, memory: &mut Memory) -> Result<Flow, Fault> {
    operate(instruction, stack, memory)
}

#[inline(always)]
fn arithmetic(operator: Operator, left: Number, right: Number) -> Answer {
    match operator {
        Operator::Add => left.plus(right),
        Operator::Subtract => left.minus(right),
        Operator::Multiply => left.times(right),
        Operator::Divide => left.divided_by(right),
    }
}

fn storage_fault(error: MathError) -> Fault {
    match error {
        MathError::Overflow(_) => Fault::StorageOverflow,
        MathError::Undefined(fault) => fault,
    }
}

fn displayed_digits(operand: Operand<Digit>, registers: &Registers) -> Result<Digit, Fault> {
    match operand {
        Operand::Direct(digits) => Ok(digits),
        Operand::Indirect => registers.addressed(&Digit::ALL).ok_or(Fault::NoSuchDigits),
    }
}

#[inline(always)]
fn holds(test: Test, x: Number, y: Number) -> bool {
    match test {
        Test::Equal => x == y,
        Test::NotEqual => x != y,
        Test::Greater => x.rank() > y.rank(),
        Test::AtMost => x.rank() <= y.rank(),
        Test::Zero => x == Number::ZERO,
        Test::NotZero => x != Number::ZERO,
        Test::Positive => x.rank() > 0,
        Test::Negative => x.is_negative(),
    }
}

#[inline(always)]
fn decide(stack: &mut Stack, holds: bool) -> Flow {
    stack.enable_lift();
    if holds { Flow::Next } else { Flow::Skip }
}

/// `ISZ` and `DSZ` go on unless the new value is strictly between -1 and 1.
#[inline(always)]
fn count(counter: Counter, change: Number, registers: &mut Registers) -> Result<bool, Fault> {
    let register = match counter {
        Counter::I => Register::I,
        Counter::Indirect => registers.resolve(Operand::<Register>::Indirect)?,
    };
    registers[register] = registers[register].sum(change).clamped();
    Ok(registers[register].abs().rank() >= Number::ONE.rank())
}
