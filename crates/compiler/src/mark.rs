//! How source marks a step that is still to be checked: `018 ?? / or +   ; read as: 018 + -24`.

use std::fmt;
use std::str::FromStr;

use hp67_machine::Code;

use crate::Diagnostic;
use crate::diagnostic::quoted;
use crate::grammar::leading_step;
use crate::lexer::tokens;
use crate::word::Word;

pub(crate) const MARK: &str = "??";
const OR: &str = "or";
const NOTHING: &str = "nothing";
const READ_AS: &str = "read as: ";
const LOST: &str = "its line is lost";

/// A step that is still to be checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MarkedStep {
    /// Its number, which is beyond 224 only while some steps before it may be nothing.
    pub step: usize,
    /// Its line as it was read. That is empty if the line is lost.
    pub as_read: String,
    /// What it may be, likeliest first.
    pub choices: Vec<Filling>,
}

impl MarkedStep {
    /// What is known of its line, in the words of the comment beside its mark.
    pub fn reading(&self) -> String {
        with_reading("", &self.as_read)
    }
}

/// What may stand in the place of a marked step. It prints and parses as the step's name, or as `nothing`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filling {
    /// This step.
    Step(Code),
    /// No step at all: what was read there is a page number, a comment or a speck.
    Nothing,
}

impl Filling {
    /// Its step, if it is one.
    pub fn code(self) -> Option<Code> {
        if let Self::Step(code) = self { Some(code) } else { None }
    }

    fn of(words: &[Word]) -> Option<Self> {
        match words {
            [word] if word.text.eq_ignore_ascii_case(NOTHING) => Some(Self::Nothing),
            _ => leading_step(words).filter(|&(_, length)| length == words.len()).map(|(code, _)| Self::Step(code)),
        }
    }
}

impl fmt::Display for Filling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code().map_or(NOTHING, Code::name))
    }
}

impl FromStr for Filling {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let words: Vec<Word> = tokens(text.trim(), 0).map(|(_, word)| word).collect();
        Self::of(&words).ok_or_else(|| Diagnostic::error(format!("`{}` is not one step", quoted(text))))
    }
}

/// The choices of a marked step, if that is all that the words are. There may be none.
pub(crate) fn choices(words: &[Word]) -> Option<Vec<Filling>> {
    match words {
        [mark] if mark.text == MARK => Some(Vec::new()),
        [mark, choices @ ..] if mark.text == MARK => choices.split(|word| word.text == OR).map(Filling::of).collect(),
        _ => None,
    }
}

/// The mark with these choices.
pub(crate) fn written(choices: &[Filling]) -> String {
    let names: Vec<String> = choices.iter().map(Filling::to_string).collect();
    format!("{MARK} {}", names.join(&format!(" {OR} ")))
}

/// The comment of a marked step: its own, and then its line as it was read.
pub(crate) fn with_reading(comment: &str, as_read: &str) -> String {
    let reading = if as_read.is_empty() { LOST.into() } else { format!("{READ_AS}{as_read}") };
    if comment.is_empty() { reading } else { format!("{comment} ; {reading}") }
}

/// The two parts of such a comment.
pub(crate) fn without_reading(comment: &str) -> (String, String) {
    let (own, as_read) = comment.split_once(READ_AS).unwrap_or((comment.trim_end_matches(LOST), ""));
    (own.trim_end_matches([' ', ';']).into(), as_read.into())
}
