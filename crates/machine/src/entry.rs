//! A number while it is being keyed in.
//!
//! See `docs/calculator/machine.md`, section 4.

use serde::{Deserialize, Serialize};

use crate::display::{Figures, ShownExponent};
use crate::{Instruction, Number};

/// A number while it is being keyed in, by hand or by the steps of a program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Entry {
    /// The mantissa digits keyed so far, as an integer.
    digits: u64,
    /// How many there are. Leading zeros count.
    count: u8,
    /// How many of them precede the point.
    point: Option<u8>,
    negative: bool,
    exponent: Option<Exponent>,
    /// The mantissa is the 1 that `EEX` supplied.
    implied: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Exponent {
    negative: bool,
    digits: u8,
}

/// An entry after one more key.
#[derive(Clone, Copy, Debug)]
pub struct Keyed {
    /// The number so far.
    pub entry: Entry,
    /// The key began a new number.
    pub began: bool,
}

impl Keyed {
    /// What is now in X.
    pub fn number(&self) -> Number {
        self.entry.value().clamped()
    }

    /// The entry that the next key meets. A number that leaves the range closes it at once.
    pub fn still_open(&self) -> Option<Entry> {
        self.entry.value().is_normal().then_some(self.entry)
    }
}

impl Entry {
    /// Gives a key to the `open` entry, if any. `None` means that it is not an entry key just now.
    #[inline]
    pub fn press(open: Option<Self>, key: Instruction) -> Option<Keyed> {
        let mut entry = open.unwrap_or_default();
        let mut began = open.is_none();
        match (key, &mut entry.exponent) {
            (Instruction::Digit(digit), Some(exponent)) => exponent.digits = exponent.digits % 10 * 10 + digit as u8,
            (Instruction::Digit(digit), None) if entry.count < 10 => {
                entry.digits = 10 * entry.digits + digit as u64;
                entry.count += 1;
            }
            (Instruction::Point, None) => entry.point = entry.point.or(Some(entry.count)),
            (Instruction::Digit(_) | Instruction::Point, _) => {}
            (Instruction::ChangeSign, _) if began => return None,
            (Instruction::ChangeSign, Some(exponent)) => exponent.negative ^= true,
            (Instruction::ChangeSign, None) => entry.negative ^= entry.digits != 0,
            (Instruction::EnterExponent, _) => {
                if entry.digits == 0 || entry.implied {
                    (entry, began) = (Self { digits: 1, count: 1, implied: true, ..Self::default() }, true);
                }
                entry.exponent.get_or_insert_default();
            }
            _ => return None,
        }
        Some(Keyed { entry, began })
    }

    /// Whether `EEX` has been pressed.
    pub fn has_exponent(&self) -> bool {
        self.exponent.is_some()
    }

    /// Whether it is within what [`press`](Self::press) can leave open.
    pub(crate) fn can_be_keyed(&self) -> bool {
        let mantissa_fits = self.count <= 10 && self.digits < 10u64.pow(self.count.into());
        let point_fits = self.point.is_none_or(|point| point <= self.count);
        let exponent_fits = self.exponent.is_none_or(|exponent| exponent.digits < 100);
        mantissa_fits && point_fits && exponent_fits && self.value().is_normal()
    }

    /// The number so far, before the range check.
    pub(crate) fn value(&self) -> Number {
        let keyed =
            self.exponent.map_or(0, |exponent| i32::from(exponent.digits) * if exponent.negative { -1 } else { 1 });
        Number::scaled(self.negative, self.digits, keyed - i32::from(self.count - self.point.unwrap_or(self.count)))
    }

    /// The number as the display shows it: as keyed, whatever the notation.
    pub(crate) fn figures(&self) -> Figures {
        Figures {
            negative: self.negative,
            digits: self.digits,
            count: self.count.into(),
            whole: self.point.unwrap_or(self.count).into(),
            exponent: self.exponent.map(|exponent| ShownExponent::keyed(exponent.negative, exponent.digits)),
        }
    }
}
