//! The keyboard: physical keys, and how presses make whole keys.
//!
//! `sequence` has the presses for each whole key, from the key codes of the instruction table. `prefix` follows them one
//! press at a time, and its `stray` has the HP-97's faults.
//!
//! See `docs/calculator/keyboard.md`.

mod layout;
mod physical;
mod prefix;
mod sequence;

pub use layout::{Colour, Place};
pub use physical::{PhysicalKey, Shift};
pub use prefix::{Meaning, Prefix};
