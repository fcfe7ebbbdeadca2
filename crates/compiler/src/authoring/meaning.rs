//! What each step does, in a sentence. `docs/calculator/machine.md` has it in full.

use hp67_machine::{AngleMode, Code, Counter, Flag, Instruction, Notation, Operand, Operator, Register, Test};

const INDIRECT_REGISTER: &str = "the register that I addresses";
const INDIRECT_LABEL: &str = "the label that I addresses, or so many steps back if I is negative";

pub(super) fn of(code: Code) -> String {
    use Instruction::*;
    let Some(instruction) = code.instruction() else { return "A spare code, which no key makes.".into() };
    let sentence = match instruction {
        Digit(digit) => return format!("Keys in the digit {digit}."),
        Point => "Keys in the decimal point.",
        EnterExponent => "Starts the power of ten of the number that is being keyed in.",
        ChangeSign => "Changes the sign of X, or of the exponent that is being keyed in.",

        Enter => "Pushes a copy of X into Y. The next number replaces X.",
        ClearX => "Sets X to 0. The next number replaces it.",
        ExchangeXY => "Exchanges X and Y.",
        RollDown => "Rolls the stack down: Y comes into X, and X goes to T.",
        RollUp => "Rolls the stack up: T comes into X, and X goes to Y.",
        LastX => "Recalls what X was before the last calculation.",
        Pi => "Recalls π, which is 3.141592654.",

        Arithmetic(operator) => return format!("{}, and drops the stack.", operation(operator, "Y")),
        Reciprocal => "Gives 1 divided by X.",
        Square => "Gives the square of X.",
        SquareRoot => "Gives the square root of X.",
        Percent => "Gives X percent of Y, and keeps Y.",
        PercentChange => "Gives the change from Y to X in percent, and keeps Y.",
        Factorial => "Gives the factorial of X, which must be a whole number and not negative.",
        Absolute => "Gives X without its sign.",
        Integer => "Gives the whole part of X.",
        Fraction => "Gives the part of X after the decimal point.",
        Round => "Rounds X to the digits that the display shows.",
        Ln => "Gives the natural logarithm of X.",
        Log => "Gives the logarithm of X to base 10.",
        Exp => "Gives e to the power of X.",
        Exp10 => "Gives 10 to the power of X.",
        Power => "Gives Y to the power of X, and drops the stack.",

        Sin => "Gives the sine of the angle in X.",
        Cos => "Gives the cosine of the angle in X.",
        Tan => "Gives the tangent of the angle in X.",
        ArcSin => "Gives the angle whose sine is X.",
        ArcCos => "Gives the angle whose cosine is X.",
        ArcTan => "Gives the angle whose tangent is X.",
        ToPolar => "Turns the point with the coordinates X and Y into a radius in X and an angle in Y.",
        ToRectangular => "Turns a radius in X and an angle in Y into the coordinates X and Y.",
        ToRadians => "Turns degrees into radians.",
        ToDegrees => "Turns radians into degrees.",
        ToHms => "Turns decimal hours or degrees into hours, minutes and seconds, written H.MMSS.",
        FromHms => "Turns hours, minutes and seconds, written H.MMSS, into decimal hours or degrees.",
        HmsPlus => "Adds X to Y as hours, minutes and seconds, and drops the stack.",

        SigmaPlus => "Adds the pair X and Y to the sums in S4 to S9, and gives the count of pairs.",
        SigmaMinus => "Takes the pair X and Y out of the sums in S4 to S9, and gives the count of pairs.",
        RecallSigma => "Recalls the sum of x into X and the sum of y into Y.",
        Mean => "Gives the mean of x in X and that of y in Y, from the sums in S4 to S9.",
        Deviation => "Gives the sample standard deviation of x in X and that of y in Y, from the sums in S4 to S9.",

        Store(target) => return format!("Stores X in {}.", register(target, Register::from)),
        Recall(source) => return format!("Recalls {} into X.", register(source, Register::from)),
        StoreArithmetic(operator, target) => {
            return format!("{}. X stays as it is.", operation(operator, &register(target, Register::from)));
        }
        ExchangeXI => "Exchanges X and I.",
        ExchangeBanks => "Exchanges the primary registers R0 to R9 with the secondary ones, S0 to S9.",
        ClearRegisters => "Clears R0 to R9, RA to RE and I.",

        Angle(AngleMode::Degrees) => "Takes and gives angles in degrees.",
        Angle(AngleMode::Radians) => "Takes and gives angles in radians.",
        Angle(AngleMode::Grads) => "Takes and gives angles in grads, of which 100 make a right angle.",
        Notation(self::Notation::Fixed) => "Shows numbers with a fixed decimal point. DSP sets the digits.",
        Notation(self::Notation::Scientific) => "Shows numbers with a power of ten. DSP sets the digits.",
        Notation(self::Notation::Engineering) => "Shows numbers with a power of a thousand. DSP sets the digits.",
        Digits(Operand::Direct(digits)) => return format!("Sets the number of decimal places shown to {digits}."),
        Digits(Operand::Indirect) => "Sets the number of decimal places shown to the number in I.",
        SetFlag(flag) => return format!("Sets flag {flag}."),
        ClearFlag(flag) => return format!("Clears flag {flag}."),

        TestFlag(flag) => {
            let more = match flag {
                Flag::F0 | Flag::F1 => "",
                Flag::F2 => " The test clears the flag.",
                Flag::F3 => " The test clears the flag, and keying in a number sets it.",
            };
            return format!("Does the next step if flag {flag} is set, and skips it if not.{more}");
        }
        Compare(test) => return format!("Does the next step if {}, and skips it if not.", condition(test)),
        Increment(counter) => return format!("Adds 1 to {}", counting(counter)),
        Decrement(counter) => return format!("Subtracts 1 from {}", counting(counter)),
        Label(label) if label >= hp67_machine::Label::A => {
            return format!("Marks where the key {label} starts the program, and a place for GTO and GSB.");
        }
        Label(_) => "Marks a place for GTO and GSB.",
        GoTo(Operand::Direct(label)) => return format!("Goes to the next LBL {label}."),
        GoTo(Operand::Indirect) => return format!("Goes to {INDIRECT_LABEL}."),
        GoSub(Operand::Direct(label)) => return format!("Calls the subroutine at the next LBL {label}."),
        GoSub(Operand::Indirect) => return format!("Calls the subroutine at {INDIRECT_LABEL}."),
        Return => "Returns from a subroutine, or stops if there is none to return from.",
        RunStop => "Stops the program. The key R/S goes on from here.",
        Pause => "Shows X for a moment, in which a number can be keyed in or a card read.",

        PrintX => "Prints X. The HP-67 shows it for a while.",
        PrintStack => "Prints T, Z, Y and X. The HP-67 shows them in turn.",
        PrintRegisters => "Prints R0 to R9, RA to RE and I. The HP-67 shows them in turn.",
        Space => "Feeds a blank line of paper on the HP-97.",
        WriteData => "Asks for a card, and writes the registers on it.",
        Merge => "Merges the next card with what the calculator holds.",
    };
    sentence.into()
}

fn operation(operator: Operator, target: &str) -> String {
    match operator {
        Operator::Add => format!("Adds X to {target}"),
        Operator::Subtract => format!("Subtracts X from {target}"),
        Operator::Multiply => format!("Multiplies {target} by X"),
        Operator::Divide => format!("Divides {target} by X"),
    }
}

fn register<T>(operand: Operand<T>, register_of: impl Fn(T) -> Register) -> String {
    match operand {
        Operand::Direct(named) => register_of(named).to_string(),
        Operand::Indirect => INDIRECT_REGISTER.into(),
    }
}

fn condition(test: Test) -> &'static str {
    match test {
        Test::NotEqual => "X differs from Y",
        Test::Equal => "X equals Y",
        Test::Greater => "X is greater than Y",
        Test::AtMost => "X is less than or equal to Y",
        Test::NotZero => "X is not 0",
        Test::Zero => "X is 0",
        Test::Positive => "X is greater than 0",
        Test::Negative => "X is less than 0",
    }
}

fn counting(counter: Counter) -> String {
    let counted = if counter == Counter::I { "I" } else { INDIRECT_REGISTER };
    format!("{counted}, and skips the next step if its whole part is then 0.")
}
