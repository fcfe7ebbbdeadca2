//! `SIN`, `COS`, `TAN`, `->R` and the angle conversions.
//!
//! The angle is reduced to an octant, split into angles whose tangents are powers of ten, and a vector is turned by
//! each of those. That gives the tangent, and the sine follows from it.
//!
//! See `docs/calculator/trigonometry.md`, sections 4 and 5.

use super::digits::{power_of_ten, repeat, shift_right_short, unrolled};
use super::wide::{ONE, Wide};
use super::{Answer, MathError, Number};
use crate::AngleMode;

/// 45 degrees, at exponent 0.
const EIGHTH_TURN: u64 = 4_500_000_000_000;
/// π/4. The firmware's last digit is one too large.
pub(super) const QUARTER_PI: Wide = Wide::new(7_853_981_633_975, -1);
pub(super) const HALF_PI: Wide = Wide::new(QUARTER_PI.digits / 5, 0);

/// atan(10^-j) × 10^(13+j) as the firmware has it, from j = 1.
const ARCTANGENTS: [u64; FINEST_ROTATION as usize] =
    [9_966_865_249_116, 9_999_666_686_667, 9_999_996_666_669, 9_999_999_966_667, 9_999_999_999_667, 9_999_999_999_997];
pub(super) const FINEST_ROTATION: u32 = 6;

#[inline(always)]
pub(super) const fn rotation_angle(j: u32) -> u64 {
    ARCTANGENTS[j as usize - 1]
}

impl Number {
    /// `D->R`.
    pub fn to_radians(self) -> Self {
        let eighths = Wide::of(self).over(Wide::new(EIGHTH_TURN, 2));
        eighths.times(Wide::new(QUARTER_PI.digits, 0)).round(self.is_negative()).clamped()
    }

    /// `R->D`.
    pub fn to_degrees(self) -> Answer {
        let eighths = Wide::of(self).over(Wide::new(QUARTER_PI.digits, -2));
        eighths.times(Wide::new(EIGHTH_TURN, 0)).round(self.is_negative()).limit()
    }

    /// `SIN`.
    pub fn sin(self, mode: AngleMode) -> Self {
        let angle = Reduced::new(self, mode);
        angle.sine(false).round(self.is_negative() != angle.is_below_axis()).clamped()
    }

    /// `COS`.
    pub fn cos(self, mode: AngleMode) -> Self {
        let angle = Reduced::new(self, mode);
        angle.sine(true).round(angle.is_left_of_axis()).clamped()
    }

    /// `TAN`. At an odd right angle it overflows, always upwards.
    pub fn tan(self, mode: AngleMode) -> Answer {
        let angle = Reduced::new(self, mode);
        let tangent = match (angle.is_tiny, angle.takes_cofunction) {
            (false, cofunction) => tangent(angle.radians, cofunction),
            (true, false) => angle.radians,
            (true, true) if angle.radians.is_zero() => return Err(MathError::Overflow(Self::MAX)),
            (true, true) => angle.radians.reciprocal(),
        };
        tangent.round(self.is_negative() != (angle.quadrant % 2 == 1)).limit()
    }

    /// `->R`: the x and the y of the point at this radius and the `angle`.
    pub fn to_rectangular(self, angle: Self, mode: AngleMode) -> (Answer, Answer) {
        let (radius, reduced) = (Wide::of(self), Reduced::new(angle, mode));
        let (x, y) = match (reduced.is_tiny, reduced.takes_cofunction) {
            (true, false) => (radius, reduced.radians.times(radius)),
            (true, true) => (reduced.radians.times(radius), radius),
            (false, cofunction) => {
                let (cotangent, hypotenuse) = triangle(tangent(reduced.radians, !cofunction));
                let y = radius.over(hypotenuse);
                (y.times(cotangent), y)
            }
        };
        let x_is_negative = self.is_negative() != reduced.is_left_of_axis();
        let y_is_negative = self.is_negative() ^ angle.is_negative() ^ reduced.is_below_axis();
        (x.round(x_is_negative).limit(), y.round(y_is_negative).limit())
    }
}

/// The magnitude of an angle, brought to at most π/4.
struct Reduced {
    radians: Wide,
    quadrant: u64,
    /// The angle was measured from the y axis, so sine and cosine change places.
    takes_cofunction: bool,
    /// The angle serves as its own sine and tangent.
    is_tiny: bool,
}

impl Reduced {
    #[inline(always)]
    fn new(angle: Number, mode: AngleMode) -> Self {
        let angle = Wide::of(angle);
        // The firmware takes the oversized exponent that MEAN can leave for a very small one.
        let oversized = angle.exponent >= if mode == AngleMode::Radians { 100 } else { 101 };
        let (radians, quadrant, mirrored) = match mode {
            AngleMode::Radians if oversized || angle.exponent <= -2 => (angle, 0, false),
            AngleMode::Radians => reduce_radians(angle),
            AngleMode::Degrees => reduce_degrees(angle, oversized),
            AngleMode::Grads => reduce_degrees(Wide::new(angle.digits / 10 * 9, angle.exponent), oversized),
        };
        let is_tiny = oversized || radians.is_zero() || radians.exponent <= -8;
        Self { radians, quadrant, takes_cofunction: (quadrant % 2 == 1) != mirrored, is_tiny }
    }

    fn is_below_axis(&self) -> bool {
        self.quadrant >= 2
    }

    fn is_left_of_axis(&self) -> bool {
        matches!(self.quadrant, 1 | 2)
    }

    /// The magnitude of the original angle's sine, or of its `cosine`.
    fn sine(&self, cosine: bool) -> Wide {
        match (self.is_tiny, self.takes_cofunction != cosine) {
            (true, false) => self.radians,
            (true, true) => Wide::ONE,
            (false, cofunction) => {
                let (opposite, hypotenuse) = triangle(tangent(self.radians, cofunction));
                opposite.over(hypotenuse)
            }
        }
    }
}

#[inline(always)]
fn reduce_radians(angle: Wide) -> (Wide, u64, bool) {
    let (quadrant, within) = match u32::try_from(angle.exponent) {
        Ok(places) => {
            let turn = shifted_modulo::<{ 4 * HALF_PI.digits }>(angle.digits, places);
            (turn / HALF_PI.digits, 10 * (turn % HALF_PI.digits))
        }
        Err(_) => (0, angle.digits),
    };
    let (within, mirrored) = mirror(within, QUARTER_PI.digits);
    (Wide::new(within, -1).normalised(), quadrant, mirrored)
}

fn reduce_degrees(angle: Wide, oversized: bool) -> (Wide, u64, bool) {
    let (tens, quadrant, mirrored) = if oversized || angle.exponent <= 0 {
        (Wide::new(angle.digits, angle.exponent - 1), 0, false)
    } else {
        let turn = shifted_modulo::<{ 8 * EIGHTH_TURN }>(angle.digits, angle.exponent as u32 - 1);
        let (within, mirrored) = mirror(turn % (2 * EIGHTH_TURN), EIGHTH_TURN);
        (Wide::new(within, 0).normalised(), turn / (2 * EIGHTH_TURN), mirrored)
    };
    (tens.over(Wide::new(EIGHTH_TURN, 0)).times(QUARTER_PI), quadrant, mirrored)
}

/// (`digits` × 10^`places`) mod `TURN`, exactly, however large the angle.
#[inline(always)]
fn shifted_modulo<const TURN: u64>(digits: u64, mut places: u32) -> u64 {
    let mut rest = digits % TURN;
    while places > 0 {
        let shift = places.min(5);
        rest = rest * power_of_ten(shift) % TURN;
        places -= shift;
    }
    rest
}

#[inline(always)]
fn mirror(within_quadrant: u64, octant: u64) -> (u64, bool) {
    if within_quadrant >= octant { (2 * octant - within_quadrant, true) } else { (within_quadrant, false) }
}

/// The tangent of a reduced angle that is not tiny, or its `cotangent`.
fn tangent(angle: Wide, cotangent: bool) -> Wide {
    let (mut rest, first) = match angle.exponent {
        -1 => (10 * angle.digits, 1),
        exponent => (angle.digits, exponent.unsigned_abs() - 1),
    };
    let mut counts = [0; FINEST_ROTATION as usize + 1];
    for j in (1..FINEST_ROTATION + 1).filter(|&j| j >= first) {
        (counts[j as usize], rest) = (rest / rotation_angle(j), 10 * (rest % rotation_angle(j)));
    }
    let coarsest = (1..FINEST_ROTATION).find(|&j| counts[j as usize] > 0).unwrap_or(FINEST_ROTATION);

    // `up` is kept shifted left j places.
    let (mut across, mut up) = (ONE, rest / 100);
    unrolled!(j in [6, 5, 4, 3, 2, 1] {
        repeat(counts[j as usize], || (across, up) = (across - shift_right_short(up, 2 * j), up + across));
        if j > coarsest {
            up = shift_right_short(up, 1);
        }
    });
    let (across, up) = (Wide::new(across - 1, 0), Wide::new(up, -(coarsest as i32)));
    if cotangent { across.over(up) } else { up.over(across) }
}

/// The opposite side, rounded to eleven digits, and the hypotenuse, of the triangle whose adjacent side is 1.
fn triangle(tangent: Wide) -> (Wide, Wide) {
    let Wide { digits, exponent } = tangent;
    let rounded = (digits + 50) / 100 * 100;
    if rounded < 10 * ONE {
        return (Wide::new(rounded, exponent), tangent.hypotenuse());
    }
    // When the rounding carries, the firmware leaves the doubled tens digit behind in its copy of the tangent.
    let garbled = ONE + 20 * (digits / 10 % 10 - 5) + digits % 10;
    (Wide::new(ONE, exponent + 1), Wide::new(garbled, exponent + 1).hypotenuse())
}
