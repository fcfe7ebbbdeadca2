//! The words that can come next. A step of several words, such as `STO + 1`, is completed a word at a time.

use std::ops::Range;

use hp67_machine::{AngleMode, Code, Digit, Flag, Instruction, Notation, UserKey};

use super::hover::about_name;
use super::manuscript::Manuscript;
use super::meaning;
use crate::characters::LINE_ENDS;
use crate::lexer::{DIRECTIVES, Token, tokens};
use crate::{Lint, Meaning};

/// No step or directive has more words before its last.
const MOST_WORDS_BEFORE: usize = 2;

/// What could be written at a place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completions {
    /// What has been typed of the word, which each of them replaces.
    pub span: Range<usize>,
    /// The author's own names come first.
    pub words: Vec<Completion>,
}

/// A word that could be written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// As it is to be written.
    pub word: String,
    /// What it means, or what follows it.
    pub detail: String,
    /// It is a name that the source declares.
    pub is_name: bool,
}

/// A whole step or directive.
struct Wording {
    text: String,
    detail: String,
    has_name: bool,
}

impl Manuscript<'_> {
    /// The words that go on from what stands before this byte. A comment has none.
    pub fn completions(&self, at: usize) -> Completions {
        let at = self.plain.plain_place(at);
        let line = self.plain.text[..at].rsplit(LINE_ENDS).next().unwrap_or_default();
        let is_directive = line.trim_start().starts_with('@');
        if tokens(line.trim_start().trim_start_matches('@'), 0).any(|(token, _)| token == Token::Break) {
            return Completions::default();
        }
        let mut backwards = line.rsplit([' ', '\t', ',', '|', '[', ']']);
        let typed = backwards.next().unwrap_or_default();
        let mut before: Vec<&str> = backwards.filter(|word| !word.is_empty()).take(MOST_WORDS_BEFORE + 1).collect();
        before.reverse();

        let mut words = if is_directive {
            next_words(&directives(), &before)
        } else {
            // The longest run of words that some step starts with. That may be none.
            let steps = self.steps();
            (0..=before.len())
                .map(|from| next_words(&steps, &before[from..]))
                .find(|words| !words.is_empty())
                .unwrap_or_default()
        };
        words.retain(|offer| offer.word.to_lowercase().starts_with(&typed.to_lowercase()));
        // Case matters in `GSB a` and in names, so what is typed exactly goes first.
        words.sort_by_key(|offer| (offer.word != typed, !offer.is_name, offer.word.clone()));
        Completions { span: self.plain.written_span(&(at - typed.len()..at)), words }
    }

    fn steps(&self) -> Vec<Wording> {
        let codes = || Instruction::all().map(Code::from);
        let is_figure = |code: Code| matches!(code.instruction(), Some(Instruction::Digit(_) | Instruction::Point));
        let plain = |code: Code| Wording { text: code.name().into(), detail: meaning::of(code), has_name: false };
        let mut steps = Vec::from_iter(codes().filter(|&code| !is_figure(code)).map(plain));
        // The first step with a word is its example, and `STO 0` is a plainer one than `STO (i)` or `STO + 0`.
        steps.sort_by_key(|step| (step.text.len(), step.text.clone()));
        for declaration in &self.declarations {
            let named = |text| Wording { text, detail: about_name(declaration), has_name: true };
            if let Meaning::Constant(_) = declaration.meaning {
                steps.push(named(declaration.name.clone()));
            }
            let with_it = codes().filter(|&code| declaration.meaning.is_operand_of(code));
            let heads = with_it.filter_map(|code| code.name().rsplit_once(' '));
            steps.extend(heads.map(|(head, _)| named(format!("{head} {}", declaration.name))));
        }
        steps
    }
}

/// The word after these in each wording that starts with them, once each.
fn next_words(wordings: &[Wording], before: &[&str]) -> Vec<Completion> {
    let mut offers: Vec<Completion> = Vec::new();
    for wording in wordings {
        let mut words = wording.text.split(' ');
        let starts_so = before.iter().all(|typed| words.next().is_some_and(|word| word.eq_ignore_ascii_case(typed)));
        let Some(word) = words.next().filter(|_| starts_so) else { continue };
        if offers.iter().all(|offer| offer.word != word) {
            let is_whole = words.next().is_none();
            let detail =
                if is_whole { wording.detail.clone() } else { format!("Takes an operand, as in {}.", wording.text) };
            offers.push(Completion { word: word.into(), detail, is_name: is_whole && wording.has_name });
        }
    }
    offers
}

fn directives() -> Vec<Wording> {
    let mut wordings = Vec::from_iter(DIRECTIVES.iter().map(|(name, example)| Wording {
        text: name.to_lowercase(),
        detail: format!("As in {example}."),
        has_name: false,
    }));
    let mut add = |text: String| wordings.push(Wording { text, detail: String::new(), has_name: false });
    UserKey::ALL.iter().for_each(|key| add(format!("@key {key}")));
    for notation in Notation::ALL {
        Digit::ALL.iter().for_each(|digits| add(format!("@display {notation} {digits}")));
    }
    AngleMode::ALL.iter().for_each(|mode| add(format!("@angle {mode}")));
    Flag::ALL.iter().for_each(|flag| add(format!("@flags {flag}")));
    Lint::ALL.iter().for_each(|lint| add(format!("@allow {lint}")));
    wordings
}
