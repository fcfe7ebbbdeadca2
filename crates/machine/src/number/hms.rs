//! Hours, minutes and seconds. Neither conversion is correctly rounded.
//!
//! See `docs/calculator/arithmetic.md`, section 5.

use super::digits::last_digits;
use super::wide::Wide;
use super::{Answer, MAX_EXPONENT, Number};

impl Number {
    /// `->HMS`: decimal hours as H.MMSS.
    pub fn hours_to_hms(self) -> Self {
        if self.is_zero() || self.exponent() >= 9 {
            return self;
        }
        let minute_places = (9 - self.exponent()).min(12) as u32;
        let minutes = scale_tail_by_six_tenths(self.mantissa(), minute_places);
        let seconds = scale_tail_by_six_tenths(minutes, minute_places.saturating_sub(2));
        Wide::new(1_000 * seconds, self.exponent()).round(self.is_negative()).clamped()
    }

    /// `HMS->`: H.MMSS as decimal hours.
    pub fn hms_to_hours(self) -> Self {
        self.hours().clamped()
    }

    /// `HMS+`.
    pub fn hms_plus(self, other: Self) -> Answer {
        self.hours().plus(other.hours()).map(Self::hours_to_hms)
    }

    fn hours(self) -> Self {
        let Wide { digits, exponent } = Wide::of(self);
        let second_places = match exponent {
            _ if self.is_zero() => return self,
            9..=MAX_EXPONENT => return self,
            ..9 => (10 - exponent).min(13) as u32,
            // The firmware takes the oversized exponent that MEAN can leave for a negative one.
            _ => 13,
        };
        let seconds = last_digits(digits, second_places);
        let minutes = last_digits(digits, second_places + 2) - seconds;
        let fraction = times_five_thirds(minutes / 10 + times_five_thirds(seconds / 10));
        Wide::new(digits - minutes - seconds + 10 * fraction, exponent).round(self.is_negative())
    }
}

fn scale_tail_by_six_tenths(mantissa: u64, places: u32) -> u64 {
    (10 * mantissa - 4 * last_digits(mantissa, places) + 5) / 10
}

/// g + 0.666… × g, summed digit by digit with each term truncated.
fn times_five_thirds(g: u64) -> u64 {
    let (mut sum, mut term) = (g, g - 4 * (g / 10));
    while term > 0 {
        sum += term;
        term /= 10;
    }
    sum
}
