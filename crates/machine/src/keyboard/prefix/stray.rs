//! The faults of the HP-97's keyboard: after `GTO .` or a second f, some keys give an unrelated instruction.
//!
//! The firmware builds a code in two halves. These presses supply the low half while something else is in the high one.
//!
//! See `docs/calculator/keyboard.md`, section 5.1.

use super::{Meaning, Prefix};
use crate::{Key, Model, PhysicalKey};

/// The keys that give the low halves 0 to 14 after a second f.
const AFTER_SECOND_F: [i8; 15] = [51, 52, 53, 54, 55, 56, 31, 32, 33, 34, 41, 42, 43, 44, 24];
const LABEL_KEY: i8 = 21;
const PRINT_PROGRAM_KEY: i8 = -12;

/// What a key means by a fault, if it is one.
pub(super) fn meaning(prefix: Prefix, key: PhysicalKey) -> Option<Meaning> {
    let faces = prefix.faces();
    let digit = prefix.keys().filter_map(PhysicalKey::digit).last().map(|digit| digit as u8);
    let high = match faces[..2] {
        ["GTO", "."] => digit.unwrap_or(0xf),
        ["LBL", "f"] => 0xf,
        ["GTO", "f"] => 0xd,
        ["GSB", "f"] => 0xb,
        _ => return None,
    };
    let stray = |high: u8, low: u8| Some(Meaning::Key(Key::Stray((high << 4 | low).into())));
    let shifts = faces.into_iter().filter(|&face| face == "f").count();
    match (shifts, key.code()) {
        (0, code @ 11..=15) => stray(high, code as u8 - 1),
        (1, code @ 11..=15) if digit.is_some() => stray(high.wrapping_sub(1), code as u8 - 1),
        (1, PRINT_PROGRAM_KEY) => Some(Meaning::Key(Key::StrayPrintProgram)),
        _ if key.shift().is_some() => after_f(prefix, key, digit, shifts).map(Meaning::Prefix),
        (2, code) => stray(high, AFTER_SECOND_F.iter().position(|&listed| listed == code)? as u8),
        _ => None,
    }
}

fn after_f(prefix: Prefix, f: PhysicalKey, digit: Option<u8>, shifts: usize) -> Option<Prefix> {
    match (digit, shifts) {
        (None, 0) => Some(Prefix::default().with(PhysicalKey::from_code(Model::Hp97, LABEL_KEY)?).with(f)),
        // The high half 2 is that of the plain f, whose functions have the codes 20 to 2e.
        (Some(2), 1) => None,
        (_, 2) => Some(prefix),
        _ => Some(prefix.with(f)),
    }
}
