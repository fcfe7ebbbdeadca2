//! The flags and modes, which a card carries along with its program.
//!
//! See `docs/calculator/machine.md`, section 1.

use core::fmt;

use serde::{Deserialize, Serialize};

use crate::instruction::numbered;
use crate::{Digit, Flag};

numbered! {
    /// The unit of angles.
    AngleMode { Degrees "DEG", Radians "RAD", Grads "GRAD" }
}

numbered! {
    /// How the display writes a number.
    Notation { Fixed "FIX", Scientific "SCI", Engineering "ENG" }
}

/// A notation and the digits chosen with `DSP`. It prints as `FIX 2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DisplayFormat {
    /// `FIX`, `SCI` or `ENG`.
    pub notation: Notation,
    /// The digits after the point in `FIX`, and after the first digit otherwise.
    pub digits: Digit,
}

impl fmt::Display for DisplayFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.notation, self.digits)
    }
}

/// The four flags. They print as four digits, F0 first: `0001`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Flags([bool; 4]);

impl Flags {
    /// Whether the flag is set.
    #[inline(always)]
    pub fn is_set(&self, flag: Flag) -> bool {
        self.0[flag as usize]
    }

    /// Sets or clears the flag.
    #[inline(always)]
    pub fn set(&mut self, flag: Flag, value: bool) {
        self.0[flag as usize] = value;
    }

    /// What `F?` does: flags 2 and 3 are cleared by being tested.
    #[inline(always)]
    pub(crate) fn test(&mut self, flag: Flag) -> bool {
        let was_set = self.is_set(flag);
        self.set(flag, was_set && flag < Flag::F2);
        was_set
    }
}

impl fmt::Display for Flags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&set| f.write_str(if set { "1" } else { "0" }))
    }
}

/// Flags, angle mode and display format. The default is the state at power-on: clear, `DEG`, `FIX 2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Settings {
    /// Flags 0 to 3.
    pub flags: Flags,
    /// The unit of angles.
    pub angle: AngleMode,
    /// How numbers are shown.
    pub format: DisplayFormat,
}

/// As `FIX 2, DEG, flags 0100`.
impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}, flags {}", self.format, self.angle, self.flags)
    }
}

impl Default for Settings {
    fn default() -> Self {
        let format = DisplayFormat { notation: Notation::Fixed, digits: Digit::D2 };
        Self { flags: Flags::default(), angle: AngleMode::Degrees, format }
    }
}
