//! The slips that people make in copying a listing, and how likely each is. Suggestions and repairs both go by this.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use hp67_machine::{Code, Instruction, Key, Model, Operand, UserKey};

/// A way to copy a step wrongly. It prints in a few words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Slip {
    /// `GSB e` for `GSB E`.
    Case,
    /// `STO 8` for `STO B`.
    LookAlike,
    /// `RCL 1` for `STO 1`.
    Counterpart,
    /// `LOG` for `LN`: alike, but less so.
    Similar,
    /// The key beside the right one, or one digit of a key code.
    KeyCode,
    /// Any other step in its place.
    Other,
    /// The step is left out.
    Missing,
    /// It is written twice.
    Doubled,
    /// It has changed places with the next.
    Swapped,
    /// A step has crept in.
    Extra,
    /// `-` for `X=0?`, or `X=Y?` for it: the shift key is lost, or is another.
    ShiftKey,
    /// `STO 3` for `STO + 3`: a key other than a shift key is lost.
    LostKey,
    /// `ENTER` for `SIN`: the key code is that of the other calculator.
    OtherModel,
    /// Two steps in a row are left out.
    MissingPair,
    /// Two steps in a row are written twice.
    DoubledPair,
}

/// Letters that are written or scanned for a digit, each with that digit.
const LETTERS_FOR_DIGITS: [(char, char); 8] =
    [('O', '0'), ('D', '0'), ('o', '0'), ('l', '1'), ('I', '1'), ('Z', '2'), ('S', '5'), ('B', '8')];

/// Words of a name, in groups between commas, of which any may be taken for any other.
const CONFUSIONS: [(Slip, &str); 3] = [
    (
        Slip::Similar,
        "0 6 8 9, 6 B b d, 3 5, 2 7, 4 9, 7 I, 1 (i), B D, B E, - ., * /, LN LOG, RDN RUP RND RTN, RTN R/S, LBL GTO, \
         LBL GSB, LBL RCL, X=Y? X!=Y? X>Y? X<=Y? X<>Y, X=0? X!=0? X>0? X<0?, X=Y? X=0?, X!=Y? X!=0?, X>Y? X>0?, \
         X<=Y? X<0?, X<>Y X<>I, F0? F1? F2? F3?, SIN ASIN, COS ACOS, TAN ATAN, SIN COS, INT FRAC, X^2 SQRT, \
         X^2 Y^X E^X 10^X, % %CH, PRTX PRSTK, PRTX PAUSE, CLX LSTX",
    ),
    (
        Slip::Counterpart,
        "STO RCL, GTO GSB, SF CF, ISZ DSZ, RDN RUP, D->R R->D, ->HMS HMS->, ->P ->R, SIGMA+ SIGMA-, I (i)",
    ),
    (
        Slip::LookAlike,
        "0 D, 0 8, 8 B, 3 8, 5 6, 1 7, 1 I, 4 A, c e, + - /, + *, STO GTO, CHS CLX, E^X EEX, X=Y? X!=Y?, X=0? X!=0?, \
         X>0? X<0?, X>Y? X<=Y?, X<>Y X<=Y?, X<>Y X=Y?",
    ),
];

/// Each pair of words with the last, and so the likeliest, of its kinds.
static PAIRS: LazyLock<HashMap<[&str; 2], Slip>> = LazyLock::new(|| {
    let mut pairs = HashMap::new();
    for (slip, groups) in CONFUSIONS {
        for group in groups.split(',').map(str::split_whitespace) {
            pairs.extend(group.clone().flat_map(|one| group.clone().map(move |other| ([one, other], slip))));
        }
    }
    pairs
});

impl Slip {
    /// The likeliest way in which one of two different keys is taken for the other.
    pub fn between(one: Key, other: Key) -> Self {
        let by_name = names(one).flat_map(|one| names(other).filter_map(move |other| Self::between_names(one, other)));
        let is_one_code_off = |model| match (one, other) {
            (Key::Instruction(one), Key::Instruction(other)) => {
                strsim::hamming(Code::from(one).key_codes(model), Code::from(other).key_codes(model)) == Ok(1)
            }
            (Key::User(one), Key::User(other)) => (one < UserKey::SmallA) == (other < UserKey::SmallA),
            _ => false,
        };
        let by_code = || [Model::Hp67, Model::Hp97].into_iter().any(is_one_code_off).then_some(Self::KeyCode);
        by_name.min_by_key(|slip| slip.rarity()).or_else(by_code).unwrap_or(Self::Other)
    }

    /// How rare it is in reading, in bits: of 2ⁿ slips at a step that can have this one, one is this one.
    ///
    /// For [`Other`](Self::Other) and [`Extra`](Self::Extra), that leaves open which step was written.
    pub fn rarity(self) -> u8 {
        match self {
            Self::Case | Self::LookAlike | Self::Counterpart => 2,
            Self::Missing | Self::Other => 3,
            Self::Doubled | Self::Swapped => 4,
            Self::Similar => 5,
            Self::MissingPair | Self::DoubledPair => 6,
            Self::Extra => 7,
            Self::KeyCode | Self::ShiftKey | Self::LostKey | Self::OtherModel => 8,
        }
    }

    /// Whether it is one of the few that a given step invites in reading, and not one of dozens.
    pub fn is_likely(self) -> bool {
        matches!(self, Self::Case | Self::LookAlike | Self::Counterpart | Self::Missing | Self::Doubled | Self::Swapped)
    }

    fn between_names(one: &str, other: &str) -> Option<Self> {
        let (mut words, mut others) = (one.split(' '), other.split(' '));
        let (word, other) = words.by_ref().zip(others.by_ref()).find(|(word, other)| word != other)?;
        if !words.eq(others) {
            return None;
        }
        if word.eq_ignore_ascii_case(other) { Some(Self::Case) } else { PAIRS.get(&[word, other]).copied() }
    }
}

/// A listing may write `GSB B` as `B` alone.
fn names(key: Key) -> impl Iterator<Item = &'static str> {
    let (name, alone) = match key {
        Key::Instruction(call @ Instruction::GoSub(Operand::Direct(label))) => {
            (Some(Code::from(call).name()), UserKey::from_name(label.name()))
        }
        Key::Instruction(instruction) => (Some(Code::from(instruction).name()), None),
        Key::User(key) => (None, Some(key)),
        _ => (None, None),
    };
    name.into_iter().chain(alone.map(UserKey::name))
}

/// The digit that a character looks like, or else the character.
pub(crate) fn as_digit(c: char) -> char {
    LETTERS_FOR_DIGITS.iter().find(|(letter, _)| *letter == c).map_or(c, |(_, digit)| *digit)
}

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Case => "a label's case",
            Self::LookAlike => "look-alike names",
            Self::Counterpart => "its counterpart",
            Self::Similar => "similar names",
            Self::KeyCode => "a key code one digit off",
            Self::Other => "another step",
            Self::Missing => "a missing step",
            Self::Doubled => "a doubled step",
            Self::Swapped => "swapped with the next",
            Self::Extra => "an extra step",
            Self::ShiftKey => "a lost or wrong shift key",
            Self::LostKey => "a lost key",
            Self::OtherModel => "the other model's key code",
            Self::MissingPair => "two missing steps",
            Self::DoubledPair => "two doubled steps",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_keys_are_confused_in_the_likeliest_way() {
        let key = |name| crate::parse_keys(name).into_result().unwrap()[0].key().unwrap();
        for (one, other, slip) in [
            ("GSB e", "GSB E", Slip::Case),
            ("STO + 3", "STO + 8", Slip::LookAlike),
            ("8", "GSB B", Slip::LookAlike),
            ("RDN", "RUP", Slip::Counterpart),
            ("LN", "LOG", Slip::Similar),
            ("A", "E", Slip::KeyCode),
            ("STO 3", "RCL 8", Slip::Other),
        ] {
            assert_eq!([Slip::between(key(one), key(other)), Slip::between(key(other), key(one))], [slip; 2], "{one}");
        }
    }

    #[test]
    fn every_confused_word_is_part_of_a_name() {
        for [word, _] in PAIRS.keys() {
            assert!(Code::all().any(|step| step.name().split(' ').any(|part| part == *word)), "{word}");
        }
    }
}
