//! One step of a listing, taken apart: its name, and the codes before and after it.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use hp67_machine::{Instruction, Model};

use crate::grammar::{Shift, as_step, leading_instruction};
use crate::lexer::{Gap, Word};
use crate::vocabulary::{fold, name};

/// No step has more code words than a byte and both models' keys.
const MOST_CODES: usize = 7;

/// The columns between a step's number and its name, besides key codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    Plain,
    Byte,
    Side,
    SideAndByte,
    Comment,
    /// A dash or star before every step.
    Bullet,
}

impl Layout {
    pub const ALL: [Self; 6] = [Self::Plain, Self::Byte, Self::Side, Self::SideAndByte, Self::Comment, Self::Bullet];

    /// Whether a step has the first word that this layout puts before every step, if it puts one.
    pub fn fits(self, words: &[Word]) -> bool {
        let starts: &[&str] = match self {
            Self::Side | Self::SideAndByte => &["1", "2"],
            Self::Bullet => &["-", "*"],
            Self::Plain | Self::Byte | Self::Comment => return true,
        };
        words.len() > 1 && starts.contains(&&*words[0].folded)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Name {
    pub instruction: Instruction,
    /// Its words among the step's.
    pub words: Range<usize>,
}

#[derive(Debug)]
pub(super) struct Fields<'w> {
    /// Where the name stands, or should.
    pub name_at: usize,
    /// The ways to read the name, likeliest first.
    pub names: Vec<Name>,
    /// Every word that may be a byte code or a key code.
    pub codes: Vec<&'w Word<'w>>,
    /// How many of those stand before the name.
    pub leading_codes: usize,
    /// Where the comment starts.
    pub end: usize,
    has_comment: bool,
}

impl<'w> Fields<'w> {
    /// Takes apart the words after a step number.
    pub fn new(words: &'w [Word<'w>], layout: Layout) -> Self {
        let mut at = match layout {
            Layout::Side | Layout::SideAndByte | Layout::Bullet => usize::from(layout.fits(words)),
            Layout::Comment => words.iter().skip(1).position(|word| word.gap >= Gap::Wide).map_or(0, |n| n + 1),
            Layout::Plain | Layout::Byte => 0,
        };
        let mut codes: Vec<&Word> = Vec::new();
        while let Some(word) = words.get(at).filter(|_| codes.len() < MOST_CODES) {
            let byte_is_due = matches!(layout, Layout::Byte | Layout::SideAndByte)
                && codes.iter().all(|code| key_code(code).is_some());
            // Once a byte has gone by, `CF` and `F0` are names again.
            let is_name = || {
                let before = codes.first().and_then(|word| byte(word));
                before.is_some() && leading_instruction(&words[at..]).map(|(name, _)| name.code()) == before
            };
            if key_code(word).is_none() && !(byte_is_due && byte(word).is_some() && !is_name()) {
                break;
            }
            codes.push(word);
            at += 1;
        }
        let (names, leading_codes) = (names_at(words, at), codes.len());
        let mut end = names.first().map_or(at, |name| name.words.end);
        if !names.is_empty() {
            let is_jump_target =
                |word: &Word| word.gap == Gap::Cell && word.text.len() == 3 && word.text.parse::<u8>().is_ok();
            for word in words[end..].iter().take(MOST_CODES).take_while(|word| is_code(word) || is_jump_target(word)) {
                codes.extend(is_code(word).then_some(word));
                end += 1;
            }
        }
        if codes.is_empty() {
            // A column of codes may stand after the comment, or after a name that cannot be read.
            let last =
                words.len() - words[end..].iter().rev().take(3).take_while(|word| key_code(word).is_some()).count();
            codes.extend(words[last..].iter().skip_while(|word| word.gap == Gap::Blank && !names.is_empty()));
        }
        Self { name_at: at, names, codes, leading_codes, end, has_comment: end < words.len() }
    }

    /// Whether the words could be a step in some listing.
    pub fn is_readable(words: &'w [Word<'w>]) -> bool {
        [Layout::Plain, Layout::Byte].into_iter().any(|layout| {
            let fields = Self::new(words, layout);
            let by_code = || [Model::Hp67, Model::Hp97].into_iter().any(|model| fields.by_key_codes(model).is_some());
            !fields.names.is_empty()
                || fields.leading_codes > 0 && (by_code() || words.len() == 1 && fields.by_byte().is_some())
        })
    }

    /// Whether the words have codes that name an instruction, and no name that says otherwise.
    pub fn is_confirmed(words: &'w [Word<'w>]) -> bool {
        [Layout::Plain, Layout::Byte].into_iter().any(|layout| {
            let fields = Self::new(words, layout);
            let by_code = [fields.by_key_codes(Model::Hp67), fields.by_key_codes(Model::Hp97), fields.by_byte()];
            match fields.names.first() {
                Some(name) => by_code.contains(&Some(name.instruction)),
                None => {
                    words.get(fields.leading_codes).is_none_or(|next| next.gap >= Gap::Wide)
                        && by_code[..2].iter().any(Option::is_some)
                }
            }
        })
    }

    /// The key codes as one string without blanks, leaving out the byte code if the listing has those.
    fn key_codes(&self, byte_of: Option<Instruction>) -> String {
        let byte_at =
            byte_of.and_then(|instruction| self.codes.iter().position(|word| byte(word) == Some(instruction.code())));
        let others = self.codes.iter().enumerate().filter(|&(at, _)| Some(at) != byte_at);
        others.filter_map(|(_, word)| key_code(word)).collect()
    }

    /// Whether the key codes are this instruction's. `None` if there are none.
    pub fn keys_agree(&self, instruction: Instruction, model: Model, has_bytes: bool) -> Option<bool> {
        let codes = self.key_codes(has_bytes.then_some(instruction));
        (!codes.is_empty()).then(|| codes.starts_with(&instruction.key_codes(model).replace(' ', "")))
    }

    pub fn byte_agrees(&self, instruction: Instruction) -> bool {
        self.codes.iter().any(|word| byte(word) == Some(instruction.code()))
    }

    /// The instruction that the key codes alone give.
    pub fn by_key_codes(&self, model: Model) -> Option<Instruction> {
        static BY_CODES: LazyLock<HashMap<(Model, String), Instruction>> = LazyLock::new(|| {
            let both =
                Instruction::all().flat_map(|instruction| [(Model::Hp67, instruction), (Model::Hp97, instruction)]);
            both.map(|(model, instruction)| ((model, instruction.key_codes(model).replace(' ', "")), instruction))
                .collect()
        });
        // A comment in a column of its own may start with a number.
        let first_column = || {
            let count = 1 + self.codes.iter().skip(1).take_while(|word| word.gap == Gap::Blank).count();
            self.codes.iter().take(count).filter_map(|word| key_code(word)).collect()
        };
        let whole = BY_CODES.get(&(model, self.key_codes(None)));
        whole.or_else(|| self.has_comment.then(|| BY_CODES.get(&(model, first_column()))).flatten()).copied()
    }

    pub fn by_byte(&self) -> Option<Instruction> {
        Instruction::from_code(byte(self.codes.first()?)?)
    }
}

/// The readings of the name at a word. Here a name may be spread out, as in `X = 0?`, since a step has only one.
fn names_at(words: &[Word], at: usize) -> Vec<Name> {
    let close = 1 + words[at..].iter().skip(1).take(3).take_while(|word| word.gap == Gap::Blank).count();
    let shift = usize::from(words.get(at).is_some_and(|word| Shift::named(&word.folded).is_some()));
    let plain = leading_instruction(&words[at..]).map(|(instruction, length)| {
        // In `ISZ    i counts the rows`, the `i` starts the comment.
        let goes_on = words.get(at + length).is_some_and(|next| next.gap == Gap::Blank && !is_code(next));
        let ends_in_comment = length > 1 && words[at + length - 1].gap >= Gap::Wide && goes_on;
        let shorter = ends_in_comment.then(|| leading_instruction(&words[at..at + length - 1])).flatten();
        shorter.unwrap_or((instruction, length))
    });
    let spread = (plain.map_or(1, |(_, length)| length).max(shift + 1) + 1..=close).rev().filter_map(|length| {
        let joined: String = words[at + shift..at + length].iter().map(|word| word.text).collect();
        Some((as_step(name(&fold(&joined))?)?, length))
    });
    let mut names: Vec<_> =
        spread.chain(plain).map(|(instruction, length)| Name { instruction, words: at..at + length }).collect();
    // The HP-67's key for degrees to radians is marked `→R` too. Only a key code can say that it is meant.
    if words.get(at + shift).is_some_and(|word| word.folded == "->R") {
        names.push(Name { instruction: Instruction::ToRadians, words: at..at + shift + 1 });
    }
    names
}

fn is_code(word: &Word) -> bool {
    key_code(word).is_some() || byte(word).is_some()
}

/// `31`, `-24` or `35-55`.
fn key_code<'w>(word: &'w Word) -> Option<&'w str> {
    let mut groups = word.folded.strip_prefix('-').unwrap_or(&word.folded).split('-');
    groups.all(|group| group.len() == 2 && group.bytes().all(|byte| byte.is_ascii_digit())).then_some(&word.folded)
}

/// `FA` or `0xfa`.
fn byte(word: &Word) -> Option<u8> {
    let digits = word.folded.strip_prefix("0X").unwrap_or(&word.folded);
    (digits.len() == 2 && !digits.starts_with('+')).then(|| u8::from_str_radix(digits, 16).ok())?
}
