//! The presses that make each whole key.
//!
//! See `docs/calculator/keyboard.md`, sections 4 and 5.

use alloc::format;
use alloc::vec::Vec;

use super::PhysicalKey;
use crate::{Code, Instruction, Key, Model, Operand, Primary, UserKey};

/// The keys that have no row in the instruction table, with their key codes on the HP-67 and the HP-97.
const OTHER_KEYS: [(Key, Option<&str>, &str); 17] = [
    (Key::User(UserKey::A), Some("11"), "11"),
    (Key::User(UserKey::B), Some("12"), "12"),
    (Key::User(UserKey::C), Some("13"), "13"),
    (Key::User(UserKey::D), Some("14"), "14"),
    (Key::User(UserKey::E), Some("15"), "15"),
    (Key::User(UserKey::SmallA), Some("31 11"), "16 11"),
    (Key::User(UserKey::SmallB), Some("31 12"), "16 12"),
    (Key::User(UserKey::SmallC), Some("31 13"), "16 13"),
    (Key::User(UserKey::SmallD), Some("31 14"), "16 14"),
    (Key::User(UserKey::SmallE), Some("31 15"), "16 15"),
    (Key::SingleStep, Some("25"), "26"),
    (Key::BackStep, Some("35 25"), "25"),
    (Key::Delete, Some("35 44"), "16 01"),
    (Key::ClearProgram, Some("31 44"), "16 03"),
    (Key::PrintProgram, None, "16-12"),
    // Short cuts: `(i)` and `I` alone.
    (Key::Instruction(Instruction::Recall(Operand::Indirect)), Some("24"), "45"),
    (Key::Instruction(Instruction::Recall(Operand::Direct(Primary::I))), None, "46"),
];

/// Every whole key but `GTO .nnn`, with the key codes that make it. A key's usual way comes before a short cut.
fn sequences(model: Model) -> impl Iterator<Item = (Key, &'static str)> {
    let instructions =
        Instruction::all().map(move |instruction| (instruction.into(), Code::from(instruction).key_codes(model)));
    let others = OTHER_KEYS.into_iter().filter_map(move |(key, hp67, hp97)| match model {
        Model::Hp67 => Some((key, hp67?)),
        Model::Hp97 => Some((key, hp97)),
    });
    instructions.chain(others)
}

/// Reads key codes as the display has them, where a minus sign takes the place of a blank.
fn split(codes: &str) -> impl Iterator<Item = i8> {
    codes.as_bytes().rchunks(3).rev().filter_map(|code| str::from_utf8(code).ok()?.trim_start().parse().ok())
}

/// How far some presses go towards a whole key.
pub(super) enum Spelt {
    Whole(Key),
    Begun,
}

/// `None` means that no whole key begins with these presses.
pub(super) fn look_up(model: Model, presses: impl Iterator<Item = PhysicalKey> + Clone) -> Option<Spelt> {
    sequences(model).find_map(|(key, codes)| {
        let mut codes = split(codes);
        let agrees = presses.clone().all(|press| codes.next().is_some_and(|code| press.answers_to(code)));
        agrees.then(|| if codes.next().is_none() { Spelt::Whole(key) } else { Spelt::Begun })
    })
}

impl Key {
    /// The presses that make it when no prefix is pending; for an instruction, those that PRGM mode shows.
    ///
    /// There are none for the switch, for a stray, or for a key that the model lacks.
    pub fn presses(self, model: Model) -> Option<Vec<PhysicalKey>> {
        let presses =
            |codes: &str| split(codes).map(|code| PhysicalKey::all(model).find(|key| key.answers_to(code))).collect();
        match self {
            Self::GoToStep(step) => {
                let (point, n) = (Code::from(Instruction::Point).key_codes(model), step.number());
                presses(&format!("22{point:>3} 0{} 0{} 0{}", n / 100, n / 10 % 10, n % 10))
            }
            _ => sequences(model).find(|&(key, _)| key == self).and_then(|(_, codes)| presses(codes)),
        }
    }
}
