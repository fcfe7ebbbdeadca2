//! A number written as shortly as it can be with none of its digits lost.

use std::fmt;

use hp67_machine::Number;

/// The text of a number, such as `0.25` or `6.02e23`. It needs no allocation, since a table makes millions.
#[derive(Clone, Copy, Default)]
pub(crate) struct ShortNumber {
    bytes: [u8; 17],
    length: usize,
}

impl ShortNumber {
    /// For reading: with an exponent only where ten digits need one, or more than four zeros would lead.
    pub fn in_full(number: Number) -> Self {
        Self::new(number, (-4..=9).contains(&number.exponent()))
    }

    /// For keying in: with an exponent wherever there would be more than ten digits, as leading zeros count then.
    pub fn as_keyed(number: Number) -> Self {
        let leading_zeros = number.exponent().min(0).unsigned_abs();
        let is_plain = (-9..=9).contains(&number.exponent());
        Self::new(number, is_plain && number.mantissa().is_multiple_of(10u64.pow(leading_zeros)))
    }

    fn new(number: Number, is_plain: bool) -> Self {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(number.mantissa()).as_bytes();
        let significant = digits.iter().rposition(|&digit| digit != b'0').map_or(0, |last| last + 1);
        let exponent = number.exponent();
        let (whole, zeros) = match exponent {
            _ if !is_plain => (1, 0),
            0.. => (exponent as usize + 1, 0),
            _ => (0, exponent.unsigned_abs() as usize - 1),
        };

        let mut text = Self::default();
        if number.is_negative() {
            text.push(b"-");
        }
        text.push(if whole == 0 { b"0" } else { &digits[..whole] });
        if significant > whole {
            text.push(&b".00000000"[..=zeros]);
            text.push(&digits[whole..significant]);
        }
        if !is_plain {
            text.push(format!("e{exponent}").as_bytes());
        }
        text
    }

    fn push(&mut self, bytes: &[u8]) {
        self.bytes[self.length..][..bytes.len()].copy_from_slice(bytes);
        self.length += bytes.len();
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).expect("a number is ASCII")
    }
}

impl fmt::Display for ShortNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
