//! What some words could be: a step number, a step's name, its key codes or its byte.

use std::collections::HashMap;
use std::sync::LazyLock;

use hp67_machine::{Code, Instruction, Key, Model};

use crate::grammar::{Phrase, leading_key, leading_step, phrases};
use crate::shift;
use crate::slip::as_digit;
use crate::suggest::suggest;
use crate::vocabulary::{fold, whole_word};
use crate::word::{Gap, Word};

pub(super) const MODELS: [Model; 2] = [Model::Hp67, Model::Hp97];
/// The wrong HP-67 key codes that Teenix's exports print beside these names.
const MISPRINTS: [(&str, &str); 7] = [
    ("1/X", "3552"),
    ("ENG", "3223"),
    ("GTO a", "2211"),
    ("GTO b", "2212"),
    ("GTO c", "2213"),
    ("GTO d", "2214"),
    ("GTO e", "2215"),
];
/// The most words that a name is spread over: `f DSZ ( i )`.
const MOST_NAME_WORDS: usize = 5;

/// `001`, `001:`, `1.`, `01`, a spreadsheet's `1.0`, or a misread `OO1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StepNumber {
    pub value: usize,
    pub digits: usize,
    pub punctuation: Option<char>,
    pub is_garbled: bool,
}

impl StepNumber {
    pub fn of(text: &str, word: &Word) -> Option<Self> {
        let number = word.text.strip_suffix(".0").or(word.text.strip_suffix(['.', ')', '-'])).unwrap_or(word.text);
        if number.len() > 3 + usize::from(number.starts_with('0')) || !number.contains(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let value = number.chars().try_fold(0, |value, c| Some(10 * value + as_digit(c).to_digit(10)? as usize))?;
        let punctuation = text[word.start + number.len()..].chars().next().filter(|c| ".)-:".contains(*c));
        Some(Self { value, digits: number.len(), punctuation, is_garbled: number.contains(char::is_alphabetic) })
    }

    pub fn is_padded(self) -> bool {
        self.digits > 1 && self.value < 10usize.pow(self.digits as u32 - 1)
    }

    /// Nobody writes a number to be keyed in like this.
    pub fn is_unmistakable(self) -> bool {
        self.is_padded() || self.punctuation == Some(':')
    }

    /// It cannot be taken for a key code or a digit key.
    pub fn stands_out(self) -> bool {
        self.digits >= 3 || self.punctuation.is_some()
    }

    /// Whether one listing could have both numbers.
    pub fn is_styled_like(self, other: Self) -> bool {
        let (narrow, wide) = if self.digits < other.digits { (self, other) } else { (other, self) };
        let is_overflow = !wide.is_padded() && narrow.value < wide.value;
        self.punctuation == other.punctuation && (narrow.digits == wide.digits || is_overflow)
    }
}

/// A step by its name.
#[derive(Clone, Copy, Debug)]
pub(super) struct Name {
    pub code: Code,
    pub length: usize,
    /// A name that is spread out, as in `X = 0?`, could also be this step and a comment.
    pub shorter: Option<Code>,
    /// Prose does not start so. It may with `Enter`, `mean`, `A`, `2` or `-`.
    pub is_distinct: bool,
}

impl Name {
    /// The longest name that the words start with.
    pub fn of(text: &str, words: &[Word]) -> Option<Self> {
        let first = words.first().filter(|first| first.gap != Gap::Comment)?;
        let plain = leading_step(words).map(|(code, length)| {
            // In `ISZ    i counts the rows`, the `i` starts the comment.
            let goes_on = words.get(length).is_some_and(|next| next.runs_on() && key_code(next).is_none());
            let ends_in_comment = length > 1 && words[length - 1].gap >= Gap::Wide && goes_on;
            ends_in_comment.then(|| leading_step(&words[..length - 1])).flatten().unwrap_or((code, length))
        });
        let is_close = |pair: &&[Word]| matches!(&text[pair[0].span().end..pair[1].start], " " | " # ");
        let close = 1 + words.windows(2).take(MOST_NAME_WORDS - 1).take_while(is_close).count();
        let shift = usize::from(shift::named(first.text).is_some());
        let spread = (plain.map_or(1, |(_, length)| length) + 1..=close).rev().find_map(|length| {
            let joined = |from: usize| {
                let joined = text[words[from].start..words[length - 1].span().end].replace(' ', "");
                Phrase::Key(whole_word(&joined, &fold(&joined))?).step()
            };
            Some((joined(0).or_else(|| (shift > 0 && length > 2).then(|| joined(shift))?)?, length))
        });
        let (code, length) = spread.or(plain)?;
        let is_word = first.text.chars().all(char::is_alphabetic) && first.text.contains(char::is_lowercase);
        let is_distinct = length > 1 || !is_word && first.text.chars().count() > 1 && code != Instruction::Enter;
        Some(Self { code, length, shorter: plain.map(|(code, _)| code).filter(|&other| other != code), is_distinct })
    }
}

/// A step by its key codes or its byte.
#[derive(Clone, Debug)]
pub(super) struct Coded {
    /// The instruction that has this code.
    pub code: Option<Code>,
    pub length: usize,
    /// The key codes without blanks, and their model. A byte has none.
    keys: Option<(String, Model)>,
}

impl Coded {
    /// No instruction's key codes are the start of another's, so the first that are complete are the step's.
    pub fn keys(words: &[Word], model: Model) -> Option<Self> {
        static BY_KEYS: LazyLock<[HashMap<String, Code>; 2]> = LazyLock::new(|| {
            MODELS.map(|model| {
                Instruction::all().map(Code::from).map(|step| (step.key_codes(model).replace(' ', ""), step)).collect()
            })
        });
        let (mut keys, mut code, mut length) = (String::new(), None, 0);
        for word in words.iter().take(MOST_NAME_WORDS) {
            // Some print a digit key's code without its zero.
            let is_short = word.text.len() == 1 && word.text != "." && (length == 0 || word.gap == Gap::Blank);
            match key_code(word) {
                _ if code.is_some() => break,
                Some(group) => keys += &group,
                None if is_short && word.text.as_bytes()[0].is_ascii_digit() => keys.extend(["0", word.text]),
                None => break,
            }
            (code, length) = (BY_KEYS[usize::from(model == Model::Hp97)].get(&keys).copied(), length + 1);
        }
        (length > 0).then_some(Self { code, length, keys: Some((keys, model)) })
    }

    /// `FA` or `0xfa`.
    pub fn byte(words: &[Word]) -> Option<Self> {
        let text = words.first()?.text;
        let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text);
        let byte = u8::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 2 && !digits.starts_with('+'))?;
        Some(Self { code: Some(byte.into()), length: 1, keys: None })
    }

    /// Whose key codes they are.
    pub fn model(&self) -> Option<Model> {
        self.keys.as_ref().map(|&(_, model)| model)
    }

    /// A spare code can have an instruction's key codes, so these are compared as they are written.
    pub fn is_of(&self, code: Code) -> bool {
        let is_written = |(keys, model): &(String, _)| code.key_codes(*model).replace(' ', "") == *keys;
        let is_misprint =
            |(keys, model): &(String, _)| *model == Model::Hp67 && MISPRINTS.contains(&(code.name(), keys));
        self.code == Some(code)
            || self.keys.as_ref().is_some_and(is_misprint)
            || code.is_spare() && self.keys.as_ref().is_some_and(is_written)
    }
}

/// `31`, `-24` or `35-55`, without the parentheses that some put around a step's codes.
pub(super) fn key_code(word: &Word) -> Option<String> {
    let text = word.text.trim_start_matches('(').trim_end_matches(')');
    let folded = text.ends_with(|c: char| c.is_ascii_digit()).then(|| fold(text))?;
    let mut groups = folded.strip_prefix('-').unwrap_or(&folded).split('-');
    groups.all(|group| group.len() == 2 && group.bytes().all(|byte| byte.is_ascii_digit())).then(|| folded.to_string())
}

/// Whether the words are nothing but instructions and numbers, and not numbers alone.
pub(super) fn are_steps(words: &[Word]) -> bool {
    phrases(words).all(|(phrase, _)| phrase.is_steps())
        && (phrases(words).any(|(phrase, _)| phrase.step().is_some()) || words.len() == 1 && words[0].text.len() == 1)
}

/// Whether a word heads a column of a listing.
pub(super) fn is_title(word: &Word) -> bool {
    ["STEP", "LINE", "KEY", "KEYS", "CODE"].iter().any(|title| title.eq_ignore_ascii_case(word.text))
}

/// Whether the words after a number are those of a worked example, as in `8 A` and `325 ENTER`.
pub(super) fn is_keystroke(words: &[Word]) -> bool {
    matches!(leading_key(words), Some((Key::User(_) | Key::Instruction(Instruction::Enter | Instruction::RunStop), _)))
}

/// Whether a line that is not steps was meant as that. Its name may also stand after key codes that cannot be read.
pub(super) fn is_faulty_step(text: &str, words: &[Word]) -> bool {
    let cell = words.chunk_by(|_, next| next.gap < Gap::Wide).next().unwrap_or_default();
    let (cell, later) = words.split_at(cell.len().min(2 * MOST_NAME_WORDS));
    let known: usize = phrases(cell).filter(|(phrase, _)| phrase.is_steps()).map(|(_, range)| range.len()).sum();
    let is_named = |words| Name::of(text, words).is_some_and(|name| name.is_distinct);
    let is_scrap =
        matches!(cell, [word] if word.text.chars().count() <= 2 && !text[word.span().end..].starts_with([',', ':']));
    let is_near = || Some(suggest(cell)).is_some_and(|near| near.help.is_some() && near.words == cell.len());
    let is_after_codes = cell.iter().all(|word| word.text.contains(char::is_numeric)) && is_named(later);
    !cell.is_empty()
        && !is_title(&cell[0])
        && (is_scrap || is_named(cell) || is_after_codes || 2 * known > cell.len() || is_near())
}

pub(super) fn is_label(code: Code) -> bool {
    matches!(code.instruction(), Some(Instruction::Label(_)))
}
