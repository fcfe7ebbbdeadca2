//! `SIGMA+`, `SIGMA-`, `MEAN` and `SDEV`, over the sums in S4 to S9.
//!
//! See `docs/calculator/arithmetic.md`, section 6.

use crate::{Answer, Fault, Number, Register, Registers};

pub(crate) const SUM_X: Register = Register::S4;
const SUM_XX: Register = Register::S5;
pub(crate) const SUM_Y: Register = Register::S6;
const SUM_YY: Register = Register::S7;
const SUM_XY: Register = Register::S8;
const COUNT: Register = Register::S9;

/// Adds a data point to the sums, or takes it out, and returns the new count. A sum that overflows is clamped.
pub(crate) fn accumulate(sums: &mut Registers, x: Number, y: Number, remove: bool) -> Number {
    let terms = [
        (SUM_X, x),
        (SUM_XX, x.product(x)),
        (SUM_Y, y),
        (SUM_YY, y.product(y)),
        (SUM_XY, x.product(y)),
        (COUNT, Number::ONE),
    ];
    for (register, term) in terms {
        sums[register] = add(sums[register], if remove { term.sign_reversed() } else { term }).clamped();
    }
    sums[COUNT]
}

/// The means of x and y. The firmware forgets the range check on the second: the one source of numbers that are not
/// normal.
pub(crate) fn means(sums: &Registers) -> Result<(Answer, Answer), Fault> {
    if sums[COUNT].is_zero() {
        return Err(Fault::NoData);
    }
    Ok((sums[SUM_X].quotient(sums[COUNT]).limit(), Ok(sums[SUM_Y].quotient(sums[COUNT]))))
}

/// The standard deviations of x and y. A negative variance is no error, because the root is of its magnitude.
pub(crate) fn deviations(sums: &Registers) -> Result<(Answer, Answer), Fault> {
    let count = sums[COUNT];
    if count <= Number::ONE {
        return Err(Fault::TooFewData);
    }
    let deviation = |sum: Number, squares: Number| {
        let spread = add(sum.product(sum).quotient(count), squares.sign_reversed());
        spread.quotient(add(count, -Number::ONE)).root().limit()
    };
    Ok((deviation(sums[SUM_X], sums[SUM_XX]), deviation(sums[SUM_Y], sums[SUM_YY])))
}

/// Addition of operands that have had no range check. The firmware takes an exponent below -200 for a huge one, so
/// that operand swallows the other.
fn add(a: Number, b: Number) -> Number {
    match (a, b) {
        _ if a.is_zero() => b,
        _ if b.is_zero() || a.exponent() < -200 => a,
        _ if b.exponent() < -200 => b,
        _ => a.sum(b),
    }
}
