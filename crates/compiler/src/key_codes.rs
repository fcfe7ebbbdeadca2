//! Reading a step from its key codes or its byte.

use std::collections::HashMap;
use std::sync::LazyLock;

use hp67_machine::{Code, Instruction, Model};

use crate::vocabulary::fold;
use crate::word::{Gap, Word};

pub(crate) const MODELS: [Model; 2] = [Model::Hp67, Model::Hp97];
/// A step has three key codes at most, each of two digits.
const MOST_DIGITS: usize = 6;

/// Each instruction by its key codes without blanks, for each of the [`MODELS`].
static BY_KEYS: LazyLock<[HashMap<String, Code>; 2]> = LazyLock::new(|| {
    MODELS.map(|model| Instruction::all().map(Code::from).map(|step| (unspaced(step, model), step)).collect())
});

fn unspaced(step: Code, model: Model) -> String {
    step.key_codes(model).replace(' ', "")
}

/// Some words that are key codes or a byte.
#[derive(Clone, Debug)]
pub(crate) struct Coded {
    /// The instruction that has this code.
    pub code: Option<Code>,
    /// How many words it takes.
    pub length: usize,
    /// The key codes without blanks, and their model. A byte has none.
    pub keys: Option<(String, Model)>,
}

impl Coded {
    /// The key codes that the words start with, however their blanks fall.
    pub fn keys(words: &[Word], model: Model) -> Option<Self> {
        let grouped = Self::gathered(words, model, group)?;
        if grouped.code.is_some() {
            return Some(grouped);
        }
        Self::gathered(words, model, fragment).filter(|coded| coded.code.is_some()).or(Some(grouped))
    }

    /// No instruction's key codes are the start of another's, so the first that are complete are the step's.
    fn gathered(words: &[Word], model: Model, read: fn(&Word, bool) -> Option<String>) -> Option<Self> {
        let instructions = &BY_KEYS[usize::from(model == Model::Hp97)];
        let mut keys = String::new();
        let mut length = 0;
        for word in words.iter().take(MOST_DIGITS) {
            let Some(part) = read(word, length == 0).filter(|_| !instructions.contains_key(&keys)) else { break };
            keys += &part;
            length += 1;
        }
        let code = instructions.get(&keys).copied();
        (length > 0).then_some(Self { code, length, keys: Some((keys, model)) })
    }

    /// `FA` or `0xfa`.
    pub fn byte(words: &[Word]) -> Option<Self> {
        let text = words.first()?.text;
        let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text);
        let byte = u8::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 2 && !digits.starts_with('+'))?;
        Some(Self { code: Some(byte.into()), length: 1, keys: None })
    }

    /// The readings of the words' start as the whole key codes of an instruction, one for each model that has them.
    pub fn on_either_model(words: &[Word]) -> impl Iterator<Item = Self> {
        MODELS.into_iter().filter_map(|model| Self::keys(words, model)).filter(|coded| coded.code.is_some())
    }

    /// Whose key codes they are.
    pub fn model(&self) -> Option<Model> {
        self.keys.as_ref().map(|&(_, model)| model)
    }

    /// Whether they are the codes of more keys than one, which a number seldom is by chance.
    pub fn has_several_keys(&self) -> bool {
        self.keys.as_ref().is_some_and(|(keys, _)| keys.trim_start_matches('-').len() > 2)
    }

    /// A spare code can have an instruction's key codes, so these are compared as they are written.
    pub fn is_of(&self, code: Code) -> bool {
        let is_written = |(keys, model): &(String, Model)| unspaced(code, *model) == *keys;
        self.code == Some(code) || code.is_spare() && self.keys.as_ref().is_some_and(is_written)
    }
}

/// Whole key codes. Some print a digit key's code without its zero.
fn group(word: &Word, is_first: bool) -> Option<String> {
    let is_digit = matches!(word.text.as_bytes(), [b'0'..=b'9']) && (is_first || word.gap == Gap::Blank);
    if is_digit { Some(format!("0{}", word.text)) } else { key_code(word) }
}

/// Any piece of key codes between single blanks, as in `16- 34` or `3 125 11`.
fn fragment(word: &Word, is_first: bool) -> Option<String> {
    let is_near = (is_first || word.gap == Gap::Blank) && word.text.len() <= MOST_DIGITS;
    let folded = is_near.then(|| word.folded())?;
    folded.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-').then(|| folded.into_owned())
}

/// `31`, `-24`, `35-55` or `2511`, without the parentheses that some put around a step's codes.
pub(crate) fn key_code(word: &Word) -> Option<String> {
    let text = word.text.trim_start_matches('(').trim_end_matches(')');
    let folded = text.ends_with(|c: char| c.is_ascii_digit()).then(|| fold(text))?;
    let is_pairs = |digits: &str| matches!(digits.len(), 2 | 4 | 6) && digits.bytes().all(|byte| byte.is_ascii_digit());
    folded.strip_prefix('-').unwrap_or(&folded).split('-').all(is_pairs).then(|| folded.into_owned())
}
