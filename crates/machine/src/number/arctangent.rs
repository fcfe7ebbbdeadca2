//! `ASIN`, `ACOS`, `ATAN` and `->P`.
//!
//! Each finds a tangent. A vector with that slope is turned down to the axis by angles whose tangents are powers of
//! ten, and those angles are added up.
//!
//! See `docs/calculator/trigonometry.md`, section 6.

use super::digits::{shift_right_short, unrolled};
use super::trigonometry::{FINEST_ROTATION, HALF_PI, QUARTER_PI, rotation_angle};
use super::wide::{ONE, Wide, quotient};
use super::{Answer, MAX_EXPONENT, Number};
use crate::{AngleMode, Fault};

const NO_ANGLE: Wide = Wide::new(0, -1);

impl Number {
    /// `ATAN`.
    pub fn atan(self, mode: AngleMode) -> Self {
        Arc::of_tangent(Wide::of(self)).in_units(mode).round(self.is_negative()).clamped()
    }

    /// `ASIN`.
    pub fn asin(self, mode: AngleMode) -> Answer {
        Arc::of_sine(self)?.in_units(mode).round(self.is_negative()).limit()
    }

    /// `ACOS`.
    pub fn acos(self, mode: AngleMode) -> Answer {
        let arc = Arc::of_sine(self)?;
        let arc = if self.is_negative() { arc.plus_right_angle() } else { arc.complement() };
        arc.in_units(mode).round(false).limit()
    }

    /// `->P`: the radius and the angle of the point at this x and the `y`.
    pub fn to_polar(self, y: Self, mode: AngleMode) -> (Answer, Self) {
        if y.is_zero() && y.is_negative() {
            return (Ok(self.abs()), self.angle_with_negative_zero(mode));
        }
        if y.is_zero() && self.is_zero() {
            return (Ok(Self::ZERO), Self::ZERO);
        }
        let (across, up) = (Wide::of(self), Wide::of(y));
        let slope = (!across.is_zero()).then(|| up.over(across)).filter(|slope| slope.exponent <= MAX_EXPONENT);
        let (radius, tangent, negative) = match slope {
            None => (up, Wide::of(Self::MAX), y.is_negative()),
            Some(slope) if slope.exponent < -MAX_EXPONENT => (across, Wide::ZERO, false),
            Some(slope) => (slope.hypotenuse().times(across), slope, y.is_negative()),
        };
        let arc = Arc::of_tangent(tangent);
        let arc = if self.is_negative() { arc.complement().plus_right_angle() } else { arc };
        (radius.round(false).limit(), arc.in_units(mode).round(negative).clamped())
    }

    /// The firmware's test for zero misses the negative zero of `MEAN`, and these meaningless angles come out.
    fn angle_with_negative_zero(self, mode: AngleMode) -> Self {
        match (self.rank().signum(), mode) {
            (0, _) | (1, AngleMode::Radians) => Self::ZERO.sign_reversed(),
            (1, AngleMode::Degrees) => Self::new(true, 6_566_201_562, 1),
            (1, AngleMode::Grads) => Self::new(true, 7_295_779_513, 1),
            (_, AngleMode::Degrees) => Self::new(true, 2_372_957_795, 2),
            (_, AngleMode::Radians) => Self::new(true, 4_141_592_654, 0),
            (_, AngleMode::Grads) => Self::new(true, 2_636_619_772, 2),
        }
    }
}

/// An angle of at most π/4, and what is still to be done to it. Two complements cancel without costing digits.
struct Arc {
    radians: Wide,
    complement: bool,
    plus_right_angle: bool,
}

impl Arc {
    fn new(radians: Wide) -> Self {
        Self { radians, complement: false, plus_right_angle: false }
    }

    fn complement(self) -> Self {
        Self { complement: !self.complement, ..self }
    }

    fn plus_right_angle(self) -> Self {
        Self { plus_right_angle: true, ..self }
    }

    fn of_sine(sine: Number) -> Result<Self, Fault> {
        if sine.abs() > Number::ONE {
            return Err(Fault::ArcOutOfDomain);
        }
        if sine.abs() == Number::ONE {
            return Ok(Self::new(NO_ANGLE).complement());
        }
        if sine.is_zero() {
            return Ok(Self::new(NO_ANGLE));
        }
        let sine = Wide::of(sine);
        // The cosine is √((1 + x)(1 - x)), which keeps its digits near 1.
        let cosine = match Wide::new(sine.digits, sine.exponent + 1).fixed() {
            0 => Wide::ONE,
            tenfold => Wide::new(ONE + tenfold / 10, 0).times(Wide::new(10 * ONE - tenfold, -1).normalised()).root(),
        };
        Ok(Self::of_tangent(sine.over(cosine)))
    }

    #[inline(always)]
    fn of_tangent(tangent: Wide) -> Self {
        match tangent {
            Wide { digits: 0, .. } => Self::new(NO_ANGLE),
            Wide::ONE => Self::new(QUARTER_PI),
            Wide { exponent: 0.., .. } => Self::new(arctangent(tangent.reciprocal())).complement(),
            _ => Self::new(arctangent(tangent)),
        }
    }

    #[inline(always)]
    fn in_units(self, mode: AngleMode) -> Wide {
        let mut radians = self.radians;
        if self.complement {
            radians = Wide::new(HALF_PI.digits - radians.fixed(), 0).normalised();
        }
        if self.plus_right_angle {
            radians = Wide::new(radians.fixed() + HALF_PI.digits, 0);
        }
        if mode == AngleMode::Radians {
            return radians;
        }
        let grads = radians.over(Wide::new(HALF_PI.digits, -2));
        if mode == AngleMode::Grads { grads } else { Wide::new(grads.digits - grads.digits / 10, grads.exponent) }
    }
}

/// The angle of a tangent below 1.
fn arctangent(tangent: Wide) -> Wide {
    let coarsest = tangent.exponent.unsigned_abs();
    if coarsest > FINEST_ROTATION {
        return tangent;
    }
    let mut counts = [0; FINEST_ROTATION as usize + 1];
    // `up` is kept shifted left j places.
    let (mut across, mut up) = (ONE, tangent.digits);
    unrolled!(j in [1, 2, 3, 4, 5, 6] {
        if j >= coarsest {
            while up >= across {
                (across, up) = (across + shift_right_short(up, 2 * j), up - across);
                counts[j as usize] += 1;
            }
            up *= 10;
        }
    });
    // The subtraction that failed last is still in the register that the division takes its tag from.
    let tag = (up / 10 % 1_000) as i32 - (across % 1_000) as i32;
    let mut angle = quotient(up, across, tag);
    for j in (coarsest..FINEST_ROTATION + 1).rev() {
        angle = (angle + counts[j as usize] * rotation_angle(j)) / 10;
    }
    Wide::new(angle, tangent.exponent)
}
