//! What some words could be: a step number, a step's name, or a row of steps.

use hp67_machine::{Code, Instruction, Key, Program};

use crate::grammar::{Phrase, leading_key, leading_step, phrases};
use crate::key_codes::{Coded, key_code};
use crate::shift;
use crate::slip::as_digit;
use crate::suggest::suggest;
use crate::vocabulary::{fold, whole_word};
use crate::word::{Gap, Word};

/// The most words that a name is spread over: `f DSZ ( i )`.
pub(super) const MOST_NAME_WORDS: usize = 5;
/// Reading ends here, far beyond any program that is merely too long.
pub(super) const MOST_PHRASES: usize = 20 * Program::CAPACITY;

/// `001`, `001:`, `1.`, `(1)`, `01`, a spreadsheet's `1.0`, or a misread `OO1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StepNumber {
    pub value: usize,
    pub digits: usize,
    pub punctuation: Option<char>,
    pub is_garbled: bool,
}

impl StepNumber {
    pub fn of(text: &str, word: &Word) -> Option<Self> {
        let written = word.text.strip_prefix('(').filter(|rest| rest.ends_with(')')).unwrap_or(word.text);
        let number = written.strip_suffix(".0").or(written.strip_suffix(['.', ')', '-'])).unwrap_or(written);
        if number.len() > 3 + usize::from(number.starts_with('0')) || !number.contains(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let value = number.chars().try_fold(0, |value, c| Some(10 * value + as_digit(c).to_digit(10)? as usize))?;
        let end = word.span().end - written.len() + number.len();
        let punctuation = text[end..].chars().next().filter(|c| ".)-:".contains(*c));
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
        if let Some(label) = Self::starred_label(words) {
            return Some(label);
        }
        // A comma alone is the decimal mark of many countries.
        let plain = if first.text == "," { Some((Instruction::Point.into(), 1)) } else { plain_name(words) };
        let plain_length = plain.map_or(1, |(_, length)| length);
        let (code, length) = spread_name(text, words, plain_length).or(plain)?;

        let rest = &words[plain_length..length];
        let fills_cell = words.get(length).is_none_or(|next| !next.runs_on() || key_code(next).is_some());
        let rest_is_step = are_steps(rest) && phrases(rest).count() == 1;
        let could_be_shorter = !fills_cell || rest_is_step || rest.iter().any(|word| word.in_comment);
        let shorter = plain.map(|(code, _)| code).filter(|&other| other != code && could_be_shorter);

        let is_word = first.text.chars().all(char::is_alphabetic) && first.text.contains(char::is_lowercase);
        let is_distinct = length > 1 || !is_word && first.text.chars().count() > 1 && code != Instruction::Enter;
        Some(Self { code, length, shorter, is_distinct })
    }

    /// `* LBL A`, where the star that marks a label stands apart.
    fn starred_label(words: &[Word]) -> Option<Self> {
        let is_star = matches!(words, [star, next, ..] if star.text == "*" && next.gap < Gap::Comment);
        let (code, length) = is_star.then(|| leading_step(&words[1..]))?.filter(|&(code, _)| is_label(code))?;
        Some(Self { code, length: length + 1, shorter: None, is_distinct: true })
    }
}

/// A name as the grammar reads it, and how many words it takes.
fn plain_name(words: &[Word]) -> Option<(Code, usize)> {
    let (code, length) = leading_step(words)?;
    // In `ISZ    i counts the rows`, the `i` starts the comment.
    let goes_on = words.get(length).is_some_and(|next| next.runs_on() && key_code(next).is_none());
    let ends_in_comment = length > 1 && words[length - 1].gap >= Gap::Wide && goes_on;
    ends_in_comment.then(|| leading_step(&words[..length - 1])).flatten().or(Some((code, length)))
}

/// The longest name of more than so many words that has stray blanks in it, as `X > Y?` has.
fn spread_name(text: &str, words: &[Word], more_than: usize) -> Option<(Code, usize)> {
    let is_close = |pair: &&[Word]| matches!(text.get(pair[0].span().end..pair[1].start), Some(" " | " # "));
    let close = 1 + words.windows(2).take(MOST_NAME_WORDS - 1).take_while(is_close).count();
    let has_shift = shift::named(words[0].text).is_some();
    (more_than + 1..=close).rev().find_map(|length| {
        let after_shift = || (has_shift && length > 2).then(|| joined_name(&words[1..length]))?;
        Some((joined_name(&words[..length]).or_else(after_shift)?, length))
    })
}

/// Steps or keys in a row, as far as it takes to tell a program from keys to press by hand.
#[derive(Clone, Debug, Default)]
pub(super) struct Sequence {
    /// A number is only its point here.
    pub steps: Vec<Instruction>,
    /// One is a key from A to e, written without `GSB`.
    pub has_user_key: bool,
}

impl Sequence {
    /// The words are taken to be all steps.
    pub fn of(words: &[Word]) -> Self {
        let mut sequence = Self::default();
        for (phrase, _) in phrases(words).take(MOST_PHRASES) {
            sequence.has_user_key |= matches!(phrase, Phrase::Key(Key::User(_)) | Phrase::Number(_, Some(_)));
            sequence.steps.push(phrase.step().and_then(Code::instruction).unwrap_or(Instruction::Point));
        }
        sequence
    }

    pub fn one(step: Option<Code>) -> Self {
        Self { steps: Vec::from_iter(step.and_then(Code::instruction)), has_user_key: false }
    }

    pub fn append(&mut self, more: &Self) {
        self.steps.extend(&more.steps);
        self.has_user_key |= more.has_user_key;
    }

    /// Whether it has a step that is seldom or never pressed by hand.
    pub fn has_control_step(&self) -> bool {
        use Instruction::{GoTo, Label, Return};
        self.steps.iter().any(|step| step.can_skip() || matches!(step, Label(_) | Return | GoTo(_)))
    }

    pub fn is_numbers(&self) -> bool {
        self.steps.iter().all(|step| matches!(step, Instruction::Point | Instruction::Digit(_)))
    }

    pub fn starts_with_label(&self) -> bool {
        matches!(self.steps.first(), Some(Instruction::Label(_)))
    }

    /// Whether its last key would start a program.
    pub fn ends_in_call(&self) -> bool {
        matches!(self.steps.last(), Some(Instruction::RunStop | Instruction::GoSub(_)))
    }

    /// Whether a program cannot run on past its end.
    pub fn is_closed(&self) -> bool {
        let mut last = self.steps.iter().rev();
        matches!(last.next(), Some(Instruction::Return | Instruction::GoTo(_)))
            && !last.next().is_some_and(|step| step.can_skip())
    }
}

/// The words up to the first wide gap.
pub(super) fn first_cell<'w, 't>(words: &'w [Word<'t>]) -> &'w [Word<'t>] {
    cells(words).next().unwrap_or_default()
}

pub(super) fn cells<'w, 't>(words: &'w [Word<'t>]) -> impl Iterator<Item = &'w [Word<'t>]> {
    words.chunk_by(|_, next| next.gap < Gap::Wide)
}

/// The step whose name the words would be without the gaps between them.
pub(super) fn joined_name(words: &[Word]) -> Option<Code> {
    let mut joined = String::new();
    for word in words {
        // A `#` for "not equal" has been taken for the marker of a comment.
        joined += if word.gap == Gap::Comment { "#" } else { "" };
        joined += word.text;
    }
    Phrase::Key(whole_word(&joined, &fold(&joined))?).step()
}

/// Whether the words are nothing but instructions and numbers, and not numbers alone.
pub(super) fn are_steps(words: &[Word]) -> bool {
    phrases(words).all(|(phrase, _)| phrase.is_steps())
        && (phrases(words).any(|(phrase, _)| phrase.step().is_some()) || words.len() == 1 && words[0].text.len() == 1)
}

/// Whether a word heads a column of a listing.
pub(crate) fn is_title(word: &Word) -> bool {
    ["STEP", "LINE", "KEY", "KEYS", "CODE"].iter().any(|title| title.eq_ignore_ascii_case(word.text))
}

/// Whether the words after a number are those of a worked example, as in `8 A` and `325 ENTER`.
pub(super) fn is_keystroke(words: &[Word]) -> bool {
    matches!(leading_key(words), Some((Key::User(_) | Key::Instruction(Instruction::Enter | Instruction::RunStop), _)))
}

/// Whether a line that is not steps was meant as that. Its name may also stand after key codes that cannot be read.
pub(super) fn is_faulty_step(text: &str, words: &[Word]) -> bool {
    let (cell, later) = words.split_at(first_cell(words).len().min(2 * MOST_NAME_WORDS));
    let known: usize = phrases(cell).filter(|(phrase, _)| phrase.is_steps()).map(|(_, range)| range.len()).sum();
    let is_named = |words| Name::of(text, words).is_some_and(|name| name.is_distinct);
    let is_scrap =
        matches!(cell, [word] if word.text.chars().count() <= 2 && !text[word.span().end..].starts_with([',', ':']));
    let is_near = || Some(suggest(cell)).is_some_and(|near| near.help.is_some() && near.words == cell.len());
    let is_before_codes = words.len() > 1
        && Coded::on_either_model(&words[1..])
            .any(|coded| coded.has_several_keys() && (coded.length > 1 || words[1].text.contains('-')));
    let is_after_codes = cell.iter().all(|word| word.text.contains(char::is_numeric)) && is_named(later);
    !cell.is_empty()
        && !is_title(&cell[0])
        && (is_scrap || is_named(cell) || is_before_codes || is_after_codes || 2 * known > cell.len() || is_near())
}

pub(super) fn is_label(code: Code) -> bool {
    matches!(code.instruction(), Some(Instruction::Label(_)))
}
