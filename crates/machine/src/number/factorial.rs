//! `N!`, which the firmware gets correctly rounded.
//!
//! See `docs/calculator/arithmetic.md`, section 4.

use super::wide::Wide;
use super::{Answer, MathError, Number};
use crate::Fault;

/// The first 13 digits of each factorial below 10^100, by exact long multiplication.
const FACTORIALS: [Wide; 70] = {
    let mut factorials = [Wide::ONE; 70];
    // Units first, above twelve zeros that pad the small factorials to 13 digits.
    let mut product = [0; 112];
    product[12] = 1;
    let (mut n, mut length) = (1, 13);
    while n < factorials.len() {
        let (mut place, mut carry) = (0, 0);
        while place < length || carry > 0 {
            carry += product[place] * n as u64;
            product[place] = carry % 10;
            carry /= 10;
            place += 1;
        }
        length = place;
        let mut digits = 0;
        while place > length - 13 {
            place -= 1;
            digits = 10 * digits + product[place];
        }
        factorials[n] = Wide::new(digits, length as i32 - 13);
        n += 1;
    }
    factorials
};

impl Number {
    /// `N!`.
    pub fn factorial(self) -> Answer {
        if self.is_negative() || !self.is_integer() {
            return Err(Fault::FactorialOutOfDomain.into());
        }
        let factorial = usize::try_from(self.index()).ok().and_then(|n| FACTORIALS.get(n));
        factorial.map(|digits| digits.round(false)).ok_or(MathError::Overflow(Self::MAX))
    }
}
