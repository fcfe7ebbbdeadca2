//! The wrong key codes that are known to be printed beside a right name.

use hp67_machine::{Code, Model};

use crate::key_codes::Coded;

/// The names and HP-67 key codes of Teenix's exports. Wherever a card could settle it, the name was right.
const MISPRINTS: [(&str, &str); 7] = [
    ("1/X", "3552"),
    ("ENG", "3223"),
    ("GTO a", "2211"),
    ("GTO b", "2212"),
    ("GTO c", "2213"),
    ("GTO d", "2214"),
    ("GTO e", "2215"),
];

/// Whether the codes are those of the name, or a known misprint of them.
pub(crate) fn agree(name: Code, coded: &Coded) -> bool {
    coded.is_of(name) || matches!(&coded.keys, Some((keys, Model::Hp67)) if MISPRINTS.contains(&(name.name(), keys)))
}
