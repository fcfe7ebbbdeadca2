//! The 15-position LED display: FIX, SCI and ENG, and `RND`, which keeps what the display shows.
//!
//! See `docs/calculator/display-and-printer.md`, sections 1 to 3.

use alloc::format;
use alloc::string::String;
use core::fmt;

use crate::number::power_of_ten;
use crate::{Code, DisplayFormat, Model, Notation, Number, Step};

/// The 15 positions of the display. The point takes one of its own. It prints with all its blanks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Readout([u8; 15]);

impl Readout {
    /// All 15 positions.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("the display shows only ASCII")
    }

    /// Without the outer blanks.
    pub fn trimmed(&self) -> &str {
        self.as_str().trim()
    }

    /// The number that a person reads off it, unless it shows a message or a step.
    pub fn number(&self) -> Option<Number> {
        let (mantissa, exponent) = self.as_str().split_at(12);
        let (sign, digits) = mantissa.split_at(1);
        let (exponent_sign, exponent) = exponent.split_at(1);
        let text = alloc::format!("{sign}0{digits}e{exponent_sign}0{exponent}").replace(' ', "");
        text.parse().ok().filter(|_| digits.contains('.'))
    }

    /// `Error` or `Crd`, which start at the second position.
    pub(crate) fn message(text: &str) -> Self {
        let mut positions = [b' '; 15];
        positions[1..=text.len()].copy_from_slice(text.as_bytes());
        Self(positions)
    }

    /// A step as PRGM mode shows it.
    pub(crate) fn step(step: Step, code: Code, model: Model) -> Self {
        let codes = if step == Step::TOP { "" } else { code.key_codes(model) };
        Self::message(&format!("{step}{codes:>11}"))
    }
}

impl fmt::Display for Readout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Readout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

/// The figures that stand for a number, which the display and the printer each lay out in their own way.
#[derive(Clone, Copy)]
pub(crate) struct Figures {
    pub negative: bool,
    /// The mantissa's digits as an integer, to be padded with leading zeros.
    pub digits: u64,
    /// How many digits there are: at most ten.
    pub count: u32,
    /// How many of them precede the point.
    pub whole: u32,
    pub exponent: Option<ShownExponent>,
}

/// An exponent as the firmware hands it to the display and the printer.
#[derive(Clone, Copy)]
pub(crate) struct ShownExponent {
    /// 1 for plus and 9 for minus. The other digits come of an exponent beyond ±99, which only `MEAN` leaves.
    sign: u8,
    digits: u8,
}

impl ShownExponent {
    const PLUS: u8 = 1;

    pub fn keyed(negative: bool, digits: u8) -> Self {
        Self { sign: if negative { 9 } else { Self::PLUS }, digits }
    }

    fn of(exponent: i32) -> Self {
        // A register has three digits for it, in ten's complement.
        let shown = match exponent.rem_euclid(1_000) {
            field @ ..900 => field + 100,
            field => (1_900 - field) % 1_000,
        };
        Self { sign: (shown / 100) as u8, digits: (shown % 100) as u8 }
    }

    fn after(self, sign: u8) -> [u8; 3] {
        [sign, b'0' + self.digits / 10, b'0' + self.digits % 10]
    }
}

impl Figures {
    /// The digits and the point.
    fn mantissa(self) -> impl Iterator<Item = u8> {
        let digit = move |place| b'0' + (self.digits / power_of_ten(self.count - 1 - place) % 10) as u8;
        (0..self.whole).map(digit).chain([b'.']).chain((self.whole..self.count).map(digit))
    }

    pub fn on_display(self) -> Readout {
        let sign = |negative| if negative { b'-' } else { b' ' };
        let mut positions = [b' '; 15];
        // One digit drives both minus signs.
        let signs =
            self.exponent.map_or(ShownExponent::PLUS, |exponent| exponent.sign).wrapping_sub(self.negative.into());
        positions[0] = sign(matches!(signs, 0 | 2 | 6 | 8));
        positions[1..].iter_mut().zip(self.mantissa()).for_each(|(position, figure)| *position = figure);
        if let Some(exponent) = self.exponent {
            positions[12..].copy_from_slice(&exponent.after(sign(matches!(signs, 2..=6 | 8 | 9))));
        }
        Readout(positions)
    }

    pub fn on_tape(self) -> String {
        let sign = self.negative.then_some(b'-');
        let exponent = self
            .exponent
            .map(|exponent| exponent.after(if exponent.sign == ShownExponent::PLUS { b'+' } else { b'-' }));
        sign.into_iter().chain(self.mantissa()).chain(exponent.into_iter().flatten()).map(char::from).collect()
    }

    /// The printer fills a keyed number with zeros to the places of FIX.
    pub fn filled(self, format: DisplayFormat) -> Self {
        if format.notation != Notation::Fixed || self.exponent.is_some() {
            return self;
        }
        let count = (self.whole + format.digits as u32).clamp(self.count, 10);
        Self { digits: self.digits * power_of_ten(count - self.count), count, ..self }
    }
}

impl Number {
    /// The number as the display shows it in this format.
    pub fn display(self, format: DisplayFormat) -> Readout {
        self.figures(format).on_display()
    }

    /// `RND`: the value that the display shows, or zero if that is too small for `FIX`.
    pub fn round(self, format: DisplayFormat) -> Self {
        if self.is_too_small(format) { Self::ZERO } else { self.significant(self.shown_digits(format)) }
    }

    /// Whether `FIX` would round it to zero.
    pub(crate) fn is_too_small(self, format: DisplayFormat) -> bool {
        let digits = self.exponent() + 1 + format.digits as i32;
        // The firmware takes any exponent of three digits for a negative one.
        format.notation == Notation::Fixed
            && (self.exponent() > 99 || digits < 0 || digits == 0 && self.mantissa() < 5_000_000_000)
    }

    /// How many significant digits the display rounds to.
    fn shown_digits(self, format: DisplayFormat) -> u32 {
        if format.notation == Notation::Fixed {
            return (self.exponent() + 1 + format.digits as i32).clamp(0, 10) as u32;
        }
        // Rather than round up to an exponent of 100, the display shows more digits.
        let fits = |&digits: &u32| self.exponent() != 99 || self.significant(digits).exponent() == 99;
        (format.digits as u32 + 1..10).find(fits).unwrap_or(10)
    }

    /// Rounds half up to 0 to 10 significant digits.
    fn significant(self, digits: u32) -> Self {
        let unit = power_of_ten(10 - digits);
        match (self.mantissa() + unit / 2) / unit {
            0 => self,
            kept => Self::scaled(self.is_negative(), kept, self.exponent() + 1 - digits as i32),
        }
    }

    pub(crate) fn figures(self, format: DisplayFormat) -> Figures {
        let fixed = format.notation == Notation::Fixed;
        if fixed && (self.exponent() > 9 || self.is_too_small(format)) {
            return self.figures(DisplayFormat { notation: Notation::Scientific, digits: crate::Digit::D9 });
        }
        let shown = self.shown_digits(format);
        let rounded = self.significant(shown);
        let exponent = rounded.exponent();
        let (whole, leading_zeros) = match format.notation {
            Notation::Fixed => (exponent.max(0) as u32 + 1, exponent.min(0).unsigned_abs()),
            Notation::Scientific => (1, 0),
            // The exponent modulo 3, except below -100.
            Notation::Engineering => (1 + ((exponent + 100).rem_euclid(1_000) - 1).rem_euclid(3) as u32, 0),
        };
        let count = if fixed { (whole + format.digits as u32).min(10) } else { shown.max(whole) };
        Figures {
            negative: self.is_negative(),
            digits: rounded.mantissa() / power_of_ten(10 + leading_zeros - count),
            count,
            whole,
            exponent: (!fixed).then(|| ShownExponent::of(exponent - (whole as i32 - 1))),
        }
    }
}
