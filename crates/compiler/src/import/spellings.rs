//! How each step, its key codes and each step number look in print, without their blanks.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use hp67_machine::{Code, Instruction, Key, Model, Program};

use crate::key_codes::MODELS;
use crate::list::{key_entry, museum_name};
use crate::vocabulary::{NAMES, split_head};

/// One of the three ways in which a line says its step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Field {
    Number,
    Name,
    Keys(Model),
}

/// A printed character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Glyph {
    pub character: char,
    /// It ends a name such as `GSB e`. Its case matters there, and a recogniser expects a letter, so it errs otherwise.
    pub is_operand: bool,
}

/// The styles of names: ours, the tape's and the Museum's, each bare and with either model's shift keys.
pub(super) const STYLES: usize = 9;

pub(super) struct Spelling {
    /// Indices of [`GLYPHS`].
    pub glyphs: Vec<usize>,
    /// The step's byte, or the step number.
    pub value: u8,
    /// A bit for each of the [`STYLES`] that has it. A spelling that is in none is a rare one.
    pub styles: u16,
    /// How many glyphs it starts with that the spelling before it does too.
    pub shared: usize,
}

const EVERY_STYLE: u16 = (1 << STYLES) - 1;

type Printed = BTreeMap<(Vec<Glyph>, u8), u16>;

/// Every glyph of every spelling, in order.
pub(super) static GLYPHS: LazyLock<Vec<Glyph>> = LazyLock::new(|| {
    let mut glyphs: Vec<Glyph> =
        PRINTED.iter().flat_map(Printed::keys).flat_map(|(glyphs, _)| glyphs).copied().collect();
    glyphs.sort_unstable();
    glyphs.dedup();
    glyphs
});

static PRINTED: LazyLock<[Printed; 4]> = LazyLock::new(|| [numbers(), names(), keys(MODELS[0]), keys(MODELS[1])]);
static SPELLINGS: LazyLock<[Vec<Spelling>; 4]> = LazyLock::new(|| PRINTED.each_ref().map(indexed));

impl Field {
    /// In the order of their glyphs.
    pub fn spellings(self) -> &'static [Spelling] {
        &SPELLINGS[match self {
            Self::Number => 0,
            Self::Name => 1,
            Self::Keys(model) => 2 + usize::from(model == MODELS[1]),
        }]
    }
}

fn indexed(printed: &Printed) -> Vec<Spelling> {
    let mut spellings: Vec<Spelling> = Vec::new();
    for ((glyphs, value), &styles) in printed {
        let glyphs: Vec<usize> = glyphs.iter().map(|glyph| GLYPHS.partition_point(|other| other < glyph)).collect();
        let before = spellings.last().map_or(&[][..], |last| &last.glyphs);
        let shared = before.iter().zip(&glyphs).take_while(|(one, other)| one == other).count();
        spellings.push(Spelling { glyphs, value: *value, styles, shared });
    }
    spellings
}

fn glyphs(text: &str) -> Vec<Glyph> {
    text.chars().filter(|c| *c != ' ').map(|character| Glyph { character, is_operand: false }).collect()
}

fn numbers() -> Printed {
    let mut printed = Printed::new();
    for number in 1..=Program::CAPACITY as u8 {
        printed.extend([format!("{number}"), format!("{number:02}")].map(|short| ((glyphs(&short), number), 0)));
        printed.insert((glyphs(&format!("{number:03}")), number), EVERY_STYLE);
    }
    printed
}

fn keys(model: Model) -> Printed {
    Code::all().map(|code| ((glyphs(code.key_codes(model)), code.byte()), EVERY_STYLE)).collect()
}

fn names() -> Printed {
    let mut printed = Printed::new();
    for code in Code::all() {
        let has_operand =
            matches!(split_head(code.name()), Some((_, rest)) if !rest.is_empty()) && code != Instruction::RecallSigma;
        let shifts = MODELS.map(|model| key_entry(code, model).chars().next().unwrap_or(' '));
        let names = [code.name().to_owned(), code.mnemonic().to_owned(), museum_name(code)];
        let styled = names.iter().flat_map(|name| {
            [name.clone()].into_iter().chain(shifts.map(|shift| format!("{shift}{}", unstarred(name))))
        });
        for (style, name) in styled.enumerate() {
            let mut glyphs = glyphs(&name);
            if let Some(last) = glyphs.iter_mut().rfind(|glyph| glyph.character != ')') {
                last.is_operand = has_operand;
            }
            *printed.entry((glyphs, code.byte())).or_default() |= 1 << style;
        }
    }
    for (name, key) in NAMES.iter() {
        if let Key::Instruction(instruction) = *key {
            printed.entry((glyphs(name), Code::from(instruction).byte())).or_default();
        }
    }
    printed
}

/// A label has either its star or its shift key.
fn unstarred(name: &str) -> &str {
    name.strip_prefix('*').filter(|rest| rest.starts_with("LBL")).unwrap_or(name)
}
