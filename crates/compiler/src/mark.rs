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
