//! Keystrokes, as HP's manuals write them: `1.23 EEX CHS 12 A`, `3 STO + 1`, `A [] [5 CHS]`, `A []*9 [R/S]`, `A [AFTER 500]`.

use std::ops::Range;

use hp67_machine::{Key, Step};
use serde::{Deserialize, Serialize};

use crate::diagnostic::Findings;
use crate::grammar::{Phrase, phrases};
use crate::lexer::{Token, is_digit_comma, tokens};
use crate::numeral::{EntryWatch, Numeral, refuse_comma};
use crate::suggest::suggest;
use crate::word::{Word, span_of};
use crate::{Diagnostic, Outcome};

const TIMES: [char; 2] = ['*', '×'];

/// Something that a user does to the calculator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Input {
    /// Presses a key.
    Key(Key),
    /// `CARD`: inserts the next card.
    Card,
    /// `SIDE`: inserts the next single side of a card.
    Side,
}

/// One input, with what is to be done during the run that it starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stroke {
    /// The key or card.
    pub input: Input,
    /// The groups in square brackets after it.
    pub pauses: Vec<Group>,
    /// When the run is stopped by hand, if it is.
    pub stop: Option<Stop>,
    /// Where it is written, brackets included. All the keys of a number share its place.
    #[serde(skip)]
    pub span: Range<usize>,
    /// It starts a number such as `-5`, which would be garbled if another were still being keyed in.
    pub needs_new_number: bool,
}

/// What is done during a `PAUSE`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    /// The keys in the brackets.
    pub inputs: Vec<Input>,
    /// How many pauses in a row get them: 9 for `[]*9`, and otherwise 1.
    pub count: u32,
}

/// When a run is stopped by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    /// `[AFTER 500]`: when so many steps have been executed since the key.
    After(u64),
    /// `[AT 075]`: before this step is executed, once the groups have had their pauses.
    At(Step),
}

impl From<Input> for Stroke {
    fn from(input: Input) -> Self {
        Self { input, pauses: Vec::new(), stop: None, span: 0..0, needs_new_number: false }
    }
}

impl Stroke {
    /// What [`parse_keys`] gives for one number such as `-1.5e3`, but far quicker. Any other text has no keys.
    pub fn of_number(text: &str) -> impl Iterator<Item = Self> {
        let numeral = Numeral::parse(text);
        let is_complete = numeral.is_some_and(Numeral::is_complete);
        let keys = numeral.map(Numeral::keys).unwrap_or_default().into_iter().enumerate();
        keys.map(move |(at, key)| Self { needs_new_number: at == 0 && is_complete, ..Input::Key(key.into()).into() })
    }

    /// The key, unless it is a card. It leaves out the keys in brackets: `hp67-workbench` presses whole lines.
    pub fn key(&self) -> Option<Key> {
        if let Input::Key(key) = self.input { Some(key) } else { None }
    }
}

/// Reads keystrokes. `;`, `#` and `//` start a comment.
pub fn parse_keys(text: &str) -> Outcome<Vec<Stroke>> {
    // Blanks of other kinds become ordinary ones byte for byte, so that spans stay those of the caller's text.
    let is_odd_blank = |c: char| c.is_whitespace() && !" \t\n".contains(c) || c == '\u{feff}';
    let evened: Option<String> = text
        .contains(is_odd_blank)
        .then(|| text.chars().map(|c| if is_odd_blank(c) { " ".repeat(c.len_utf8()) } else { c.into() }).collect());
    let text = evened.as_deref().unwrap_or(text);
    let mut reader =
        Reader { strokes: Vec::new(), bracket: None, entry: EntryWatch::default(), findings: Findings::new(text) };
    let mut line = Vec::new();
    for (token, word) in tokens(text, 0) {
        if token == Token::Break {
            reader.read_line(&line);
            line.clear();
        } else {
            line.push(word);
        }
    }
    reader.read_line(&line);
    if let Some(bracket) = reader.bracket {
        reader.findings.add(bracket, Diagnostic::error("this `[` is never closed"));
    }
    Outcome::new(reader.strokes, reader.findings.list)
}

/// Whether every word of a line is a key or a number. For prose it is much quicker than [`parse_keys`], which looks for
/// what each word may have meant.
pub fn is_keys(line: &str) -> bool {
    let words: Vec<_> = tokens(line, 0).filter(|(token, _)| *token != Token::Break).map(|(_, word)| word).collect();
    split_at_stops(&words).all(|(keys, _)| are_keys(keys))
}

fn are_keys(words: &[Word]) -> bool {
    phrases(words).all(|(phrase, range)| match phrase {
        Phrase::Key(_) | Phrase::Number(..) => true,
        Phrase::Spare(_) | Phrase::Named(_) | Phrase::Unknown => {
            ["CARD", "[", "]"].contains(&&*words[range.start].folded()) || is_repeat(&words[..=range.start])
        }
    })
}

/// Cuts a line into stretches of keys, each with the words of the stop after it, such as `[`, `AT`, `075` and `]`.
fn split_at_stops<'w>(mut words: &'w [Word<'w>]) -> impl Iterator<Item = (&'w [Word<'w>], &'w [Word<'w>])> {
    let opens_stop = |pair: &[Word]| pair[0].text == "[" && ["AFTER", "AT"].contains(&&*pair[1].folded());
    std::iter::from_fn(move || {
        let (keys, rest) = words.split_at(words.windows(2).position(opens_stop).unwrap_or(words.len()));
        let stop;
        (stop, words) = rest.split_at(rest.iter().position(|word| word.text == "]").map_or(rest.len(), |end| end + 1));
        (keys.len() + stop.len() > 0).then_some((keys, stop))
    })
}

/// Whether the last word is the `*9` of `[]*9`. With a blank after it, `*` is the key.
fn is_repeat(words: &[Word]) -> bool {
    matches!(words, [.., close, count] if close.text == "]" && count.text.starts_with(TIMES))
}

struct Reader<'t> {
    strokes: Vec<Stroke>,
    /// The `[` that is open.
    bracket: Option<Range<usize>>,
    entry: EntryWatch,
    findings: Findings<'t>,
}

impl Reader<'_> {
    fn read_line(&mut self, words: &[Word]) {
        for (keys, stop) in split_at_stops(words) {
            self.read_keys(keys);
            if !stop.is_empty() && !self.findings.is_full() {
                self.read_stop(stop).unwrap_or_else(|error| self.findings.add(span_of(stop), error));
            }
        }
    }

    fn read_stop(&mut self, words: &[Word]) -> Result<(), Diagnostic> {
        self.entry.see(None);
        let stop = match words {
            [_, when, count, end] if end.text == "]" && when.folded() == "AFTER" => {
                count.text.parse().ok().map(Stop::After)
            }
            [_, _, step, end] if end.text == "]" => {
                step.text.parse().ok().and_then(Step::new).filter(|&step| step != Step::TOP).map(Stop::At)
            }
            _ => None,
        };
        let forms = "`A [AFTER 500]` stops the run after 500 steps, and `A [AT 075]` before a step from 001 to 224";
        let complaint = match (stop, self.strokes.last_mut()) {
            _ if self.bracket.is_some() => "brackets cannot be nested",
            (None, _) => "this is no moment to stop at",
            (_, None) => "a stop needs a key before it that starts the program",
            (_, Some(Stroke { stop: Some(_), .. })) => "the run has been stopped already, and `R/S` goes on",
            (stop, Some(stroke)) => {
                stroke.stop = stop;
                stroke.span.end = span_of(words).end;
                return Ok(());
            }
        };
        Err(Diagnostic::error(complaint).with_help(forms))
    }

    fn read_keys(&mut self, words: &[Word]) {
        let mut explained = 0;
        for (phrase, range) in phrases(words) {
            if self.findings.is_full() {
                break;
            } else if range.start < explained {
                continue;
            }
            let span = span_of(&words[range.clone()]);
            match (phrase, &*words[range.start].folded()) {
                (Phrase::Key(key), _) => self.push(Input::Key(key), &span),
                (Phrase::Number(numeral, user_key), _) => {
                    let first = self.strokes.len();
                    for key in self.entry.number(numeral, span.clone(), false, &mut self.findings) {
                        self.push_unwatched(Input::Key(key.into()), &span);
                    }
                    if let Some(first) = self.strokes.get_mut(first) {
                        first.needs_new_number = numeral.is_complete();
                    }
                    user_key.into_iter().for_each(|key| self.push(Input::Key(Key::User(key)), &span));
                }
                (Phrase::Unknown, _) if is_repeat(&words[..=range.start]) => self.repeat(&words[range.start]),
                (Phrase::Unknown, "CARD") => self.push(Input::Card, &span),
                (Phrase::Unknown, "SIDE") => self.push(Input::Side, &span),
                (Phrase::Unknown, "[") => self.open(span),
                (Phrase::Unknown, "]") => self.close(span),
                (Phrase::Unknown, ",") if is_digit_comma(self.findings.text, span.start) => {
                    refuse_comma(span_of(&words[range.start - 1..=range.end]), &mut self.findings);
                    self.entry.see(None);
                }
                (Phrase::Unknown | Phrase::Spare(_) | Phrase::Named(_), _) => {
                    let suggestion = suggest(&words[range.start..]);
                    explained = range.end.max(range.start + suggestion.words);
                    let span = span_of(&words[range.start..explained]);
                    let error = Diagnostic::error(format!("unknown key `{}`", self.findings.quote(&span)));
                    let punctuation = || (words[range.start].text == ",").then(|| "blanks separate keys".into());
                    self.findings.add(span, error.with_any_help(suggestion.help.or_else(punctuation)));
                    self.entry.see(None);
                }
            }
        }
    }

    fn push(&mut self, input: Input, span: &Range<usize>) {
        self.entry.see(if let Input::Key(Key::Instruction(instruction)) = input { Some(instruction) } else { None });
        self.push_unwatched(input, span);
    }

    fn push_unwatched(&mut self, input: Input, span: &Range<usize>) {
        match self.strokes.last_mut().and_then(|stroke| stroke.pauses.last_mut()).filter(|_| self.bracket.is_some()) {
            Some(group) => group.inputs.push(input),
            None => self.strokes.push(Stroke { span: span.clone(), ..input.into() }),
        }
    }

    fn open(&mut self, span: Range<usize>) {
        self.entry.see(None);
        match (self.bracket.replace(span.clone()), self.strokes.last_mut()) {
            (None, Some(Stroke { stop: Some(_), .. })) => {
                let error = Diagnostic::error("no PAUSE can come after the run has been stopped");
                self.findings.add(span, error.with_help("the stop comes last, as in `A [5] [AFTER 500]`"));
            }
            (None, Some(stroke)) => stroke.pauses.push(Group { inputs: Vec::new(), count: 1 }),
            (Some(_), _) => self.findings.add(span, Diagnostic::error("brackets cannot be nested")),
            (None, None) => {
                let error = Diagnostic::error("keys in brackets need a key before them that starts the program");
                self.findings
                    .add(span, error.with_help("as in `A [5]`, which presses 5 during the first PAUSE after A"));
            }
        }
    }

    fn repeat(&mut self, word: &Word) {
        match (word.text.trim_start_matches(TIMES).parse(), self.strokes.last_mut()) {
            (Ok(count @ 1..), Some(stroke)) => {
                stroke.pauses.last_mut().into_iter().for_each(|group| group.count = count);
                stroke.span.end = word.span().end;
            }
            _ => {
                let error =
                    Diagnostic::error(format!("`{}` is no number of pauses", self.findings.quote(&word.span())));
                self.findings.add(word.span(), error.with_help("`[]*9` lets nine pauses pass"));
            }
        }
    }

    fn close(&mut self, span: Range<usize>) {
        self.entry.see(None);
        match (self.bracket.take(), self.strokes.last_mut()) {
            (Some(_), Some(stroke)) => stroke.span.end = span.end,
            (Some(_), None) => {}
            (None, _) => self.findings.add(span, Diagnostic::error("this `]` closes nothing")),
        }
    }
}
