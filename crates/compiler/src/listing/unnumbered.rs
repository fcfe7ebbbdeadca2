//! Listings without step numbers, which may have whole numbers and several instructions on a line.
//!
//! Nothing here can prove that a line is lost, so the reader says which lines it took.

use std::ops::Range;

use hp67_machine::{Instruction, Key, Label, Model, Number, Program};

use super::columns::{Columns, Row};
use super::fields::{Fields, Layout};
use super::marks::StepNumber;
use super::{Draft, ReadOptions};
use crate::grammar::{Phrase, as_step, leading_instruction, phrases};
use crate::lexer::{Document, Gap, Word, span_of, uncommented};
use crate::numeral::EntryWatch;
use crate::suggest::{nearest, suggest};
use crate::vocabulary::split_head;
use crate::{Diagnostic, Lint};

/// The search ends after so many lines of steps, which no page of real listings has.
const MOST_LINES: usize = 20 * Program::CAPACITY;

/// The lines of one listing. It is never empty.
pub(super) struct Block {
    /// Those that hold steps, or were meant to.
    taken: Vec<usize>,
}

/// Whether a line is nothing but instructions and numbers, or one instruction with its codes.
pub(super) fn holds_steps(words: &[Word]) -> bool {
    let fields = Fields::new(words, Layout::Plain);
    let is_coded = !fields.codes.is_empty() && fields.end == words.len() && Fields::is_readable(words);
    let is_step = |(phrase, _): &(Phrase, _)| match phrase {
        Phrase::Key(key) => as_step(*key).is_some(),
        Phrase::Number(..) => true,
        Phrase::Unknown => false,
    };
    // The first words are enough to tell most prose.
    let could_be = || phrases(&words[..words.len().min(4)]).first().is_some_and(is_step);
    is_coded || could_be() && phrases(words).iter().all(is_step)
}

/// Whether a line starts as only a step would. `Enter the rate` and `A new game` do not.
pub(super) fn starts_like_step(words: &[Word]) -> bool {
    let Some((_, length)) = leading_instruction(words) else {
        return words.len() <= 3 && words.first().is_some_and(|word| matches!(split_head(word.text), Some((_, ""))));
    };
    let first = words[0].text;
    let is_capitals = first.len() > 1 && !first.contains(char::is_lowercase) && first.contains(char::is_uppercase);
    length == words.len() || length > 1 || is_capitals && words.get(length).is_some_and(|next| next.gap > Gap::Blank)
}

fn is_faulty_step(words: &[Word]) -> bool {
    let mostly_keys = || {
        let known: usize = phrases(words)
            .iter()
            .filter(|(phrase, _)| matches!(phrase, Phrase::Key(_)))
            .map(|(_, words)| words.len())
            .sum();
        words.len() > 2 && 2 * known > words.len()
    };
    let is_near = || words.len() <= 3 && nearest(words).is_some_and(|(_, length)| length == words.len());
    !words.is_empty() && (starts_like_step(words) || mostly_keys() || is_near())
}

fn is_blank_or_rule(words: &[Word]) -> bool {
    words.iter().all(|word| word.text.chars().count() > 2 && word.text.chars().all(|c| "-=_*~.+—–─".contains(c)))
}

pub(super) fn find(document: &Document) -> Vec<Block> {
    let words = |line: usize| uncommented(document.words_on(line));
    let lines: Vec<usize> = (0..document.lines.len()).filter(|&line| !is_blank_or_rule(words(line))).collect();

    // Stretches of steps with no prose among them, as ranges of `lines`.
    let mut stretches: Vec<Range<usize>> = Vec::new();
    let mut budget = MOST_LINES;
    let mut at = 0;
    while at < lines.len() && budget > 0 {
        if holds_steps(words(lines[at])) {
            let belongs = |&&line: &&usize| holds_steps(words(line)) || is_faulty_step(words(line));
            let free = &lines[stretches.last().map_or(0, |last| last.end)..at];
            let start = at - free.iter().rev().take(budget).take_while(belongs).count();
            at += lines[at..].iter().take(budget).take_while(belongs).count();
            budget = budget.saturating_sub(at - start);
            stretches.push(start..at);
        } else {
            at += 1;
        }
    }

    let mut blocks: Vec<(Block, Vec<Label>)> = Vec::new();
    for (index, stretch) in stretches.iter().enumerate() {
        let taken = &lines[stretch.clone()];
        let keys: Vec<Key> = taken.iter().flat_map(|&line| keys_on(words(line))).collect();
        let heading = stretch.start.checked_sub(1).map(|above| document.line_text(lines[above]).to_lowercase());
        let seems_keyed = keys.iter().any(|key| matches!(key, Key::User(_)))
            || heading.is_some_and(|heading| heading.contains("example"));
        let is_example = seems_keyed && !keys.iter().any(is_program_key);
        let is_in_middle = !blocks.is_empty() && index + 1 < stretches.len();
        let is_coded = || taken.len() > 1 && key_codes_alone(&rows(document, taken));
        let is_tail = blocks.last().is_some_and(|(block, _)| block.lines().end + 4 > taken[0]);
        if is_example || keys.is_empty() && !is_in_middle && !is_tail && !is_coded() {
            continue;
        }
        let labels = keys
            .iter()
            .filter_map(|key| if let Key::Instruction(Instruction::Label(label)) = key { Some(*label) } else { None });
        let labels: Vec<Label> = labels.filter(|&label| label >= Label::A).collect();
        match blocks.last_mut() {
            // The same user key a second time, after prose, starts another program.
            Some((block, known)) if labels.first().is_none_or(|label| !known.contains(label)) => {
                block.taken.extend(taken);
                known.extend(labels);
            }
            _ => blocks.push((Block { taken: taken.to_vec() }, labels)),
        }
    }
    // In prose, a lone `Enter` or `x` on a line is not a program.
    let is_all = |block: &Block| block.taken.len() == lines.len();
    let is_program = |block: &Block| {
        block.taken.len() > 2
            || block.taken.iter().flat_map(|&line| keys_on(words(line))).any(|key| is_program_key(&key))
    };
    blocks.into_iter().map(|(block, _)| block).filter(|block| is_all(block) || is_program(block)).collect()
}

/// The keys of a line, other than numbers.
fn keys_on(words: &[Word]) -> Vec<Key> {
    let keys = phrases(words).into_iter().filter_map(|(phrase, _)| match phrase {
        Phrase::Key(key) => Some(key),
        Phrase::Number(_, key) => key.map(Key::User),
        Phrase::Unknown => None,
    });
    keys.collect()
}

/// A key that a worked example would not press.
fn is_program_key(key: &Key) -> bool {
    matches!(key, Key::Instruction(step) if step.can_skip() || matches!(step, Instruction::Label(_) | Instruction::Return | Instruction::GoTo(_)))
}

fn rows<'w>(document: &'w Document, lines: &[usize]) -> Vec<Row<'w>> {
    lines.iter().map(|&line| Row { words: document.words_on(line), place: document.lines[line].span.clone() }).collect()
}

fn key_codes_alone(rows: &[Row]) -> bool {
    let is_codes = |row: &&Row| {
        let fields = Fields::new(uncommented(row.words), Layout::Plain);
        fields.names.is_empty()
            && [Model::Hp67, Model::Hp97].into_iter().any(|model| fields.by_key_codes(model).is_some())
    };
    2 * rows.iter().filter(is_codes).count() > rows.len() && rows.iter().filter(is_codes).any(|row| row.words.len() > 1)
}

/// The first of numbers such as `1.0`, `2.0`, `3.0` at either end of the lines, which must not be keyed in as digits.
fn counting_column(rows: &[Row]) -> Option<Range<usize>> {
    [false, true].into_iter().find_map(|at_end| {
        let number = |row: &Row, count: i32| {
            let [first, .., last] = uncommented(row.words) else { return None };
            let word = if at_end { last } else { first };
            (word.text.parse() == Ok(Number::from(count))).then(|| word.span())
        };
        let numbers: Vec<_> =
            rows.get(..4)?.iter().zip(1..).map(|(row, count)| number(row, count)).collect::<Option<_>>()?;
        numbers.into_iter().next()
    })
}

impl Block {
    pub fn lines(&self) -> Range<usize> {
        self.taken[0]..self.taken[self.taken.len() - 1] + 1
    }

    /// A whole number between blank lines, in a listing that is not spaced so.
    fn is_page_number(&self, document: &Document, line: usize) -> bool {
        let is_blank = |line: usize| document.lines.get(line).is_some_and(|line| line.words.is_empty());
        let is_number = matches!(document.words_on(line), [word] if word.text.parse::<u8>().is_ok());
        let is_spaced = || self.taken.windows(2).all(|pair| pair[1] > pair[0] + 1);
        is_number && line > 0 && is_blank(line - 1) && is_blank(line + 1) && !is_spaced()
    }

    pub fn read(self, document: &Document, options: &ReadOptions, draft: &mut Draft) {
        let mut rows = rows(document, &self.taken);
        if let Some(number) = counting_column(&rows) {
            let error = Diagnostic::error("these numbers count the lines, but are not written as step numbers are");
            return draft.findings.add(number, error.with_help("write them as `001`, at the start of each line"));
        }
        let numbers = take_step_numbers(document, &mut rows);
        if rows.len() > 1 && rows.iter().all(|row| Layout::Bullet.fits(uncommented(row.words))) {
            rows.iter_mut().for_each(|row| row.words = &row.words[1..]);
        }
        let columns =
            (key_codes_alone(&rows) || Columns::confirm_each_other(&rows)).then(|| Columns::of(&rows, options, draft));
        let mut taken = self.taken.iter().zip(rows.iter().zip(numbers)).peekable();
        for line in self.lines() {
            let words = uncommented(document.words_on(line));
            let (row, number) = taken.next_if(|(taken, _)| **taken == line).map(|(_, taken)| taken).unzip();
            if let Some(number) = number.flatten().filter(|&number| number != draft.next_number()) {
                let message = format!("this step is numbered {number:03}, but {:03} comes next", draft.next_number());
                draft.findings.add(words[0].span(), Diagnostic::error(message));
            }
            if row.is_some() && self.is_page_number(document, line) {
                let warning =
                    Diagnostic::warning(Lint::DoubtfulStep, "this is taken as digit keys, but may be a page number");
                draft.findings.add(span_of(words), warning);
            }
            match (row, &columns) {
                _ if draft.findings.is_full() => break,
                (Some(row), Some(columns)) => drop(columns.read(row, draft.next_number(), draft)),
                (Some(row), None) => read_line(uncommented(row.words), draft),
                (None, _) if is_blank_or_rule(words) => {}
                (None, _) if is_heading(document.line_text(line), words) => {
                    let warning = Diagnostic::warning(Lint::SkippedLine, "this line is not steps, and is left out");
                    draft.findings.add(span_of(words), warning.with_help("start it with `;` if it is a comment"));
                }
                (None, _) => read_line(words, draft),
            }
        }
        let (first, last) = (document.line_number(self.lines().start), document.line_number(self.lines().end - 1));
        let lines = if first == last { format!("line {first}") } else { format!("lines {first} to {last}") };
        let steps = if draft.steps.len() == 1 { "1 step".into() } else { format!("{} steps", draft.steps.len()) };
        let message = format!("took {lines} as an unnumbered listing of {steps}");
        draft.findings.list.push(Diagnostic::note(Lint::Unnumbered, message));
    }
}

/// HP's forms number only every fifth or tenth step. Takes those numbers off their rows.
fn take_step_numbers(document: &Document, rows: &mut [Row]) -> Vec<Option<usize>> {
    let number = |row: &Row| {
        StepNumber::of(document, &row.words[0]).filter(|number| number.stands_out() && uncommented(row.words).len() > 1)
    };
    let is_form = rows.iter().filter_map(number).any(StepNumber::is_unmistakable);
    let take = |row: &mut Row| {
        let number = number(row).filter(|number| number.is_unmistakable() || is_form && number.value >= 100)?;
        row.words = &row.words[1..];
        Some(number.value)
    };
    rows.iter_mut().map(take).collect()
}

/// Whether a line among steps is plainly prose. One or two odd words are more likely a mistyped step.
fn is_heading(text: &str, words: &[Word]) -> bool {
    words.len() > 2
        || text.contains("://")
        || text.trim_end().ends_with(':')
        || words.iter().any(|word| word.folded.contains("PAGE") || word.folded.contains("CONT"))
}

/// Adds every step of a line to the draft.
pub(super) fn read_line(words: &[Word], draft: &mut Draft) {
    let (mut entry, mut last_was_one_key, mut number_end) = (EntryWatch::default(), true, None);
    // A number goes on from the line before, but `FIX` and a digit on two lines are plainly two steps.
    let before = draft.steps.last().and_then(|step| step.instruction);
    entry.see(before.filter(|step| !matches!(step, Instruction::Notation(_))));
    let mut explained = 0;
    for (phrase, range) in phrases(words) {
        if range.start < explained || draft.findings.is_full() {
            continue;
        }
        let span = span_of(&words[range.clone()]);
        match phrase {
            Phrase::Number(numeral, key) => {
                if number_end.is_some_and(|end| &draft.findings.text[end..span.start] == ",") {
                    let error =
                        Diagnostic::error(format!("step {:03}: a number cannot have a comma", draft.next_number()));
                    draft.findings.add(span.clone(), error.with_help("the decimal mark is `.`"));
                }
                let expected_to_join = numeral.is_one_key() && last_was_one_key;
                let keys = entry.number(numeral, span.clone(), expected_to_join, &mut draft.findings);
                keys.into_iter()
                    .chain(key.and_then(|key| as_step(Key::User(key))))
                    .for_each(|key| draft.push(Some(key), span.clone()));
                (last_was_one_key, number_end) = (numeral.is_one_key(), Some(span.end));
            }
            Phrase::Key(key) if as_step(key).is_some() => {
                entry.see(as_step(key));
                draft.push(as_step(key), span);
            }
            Phrase::Key(key) => {
                let message =
                    format!("step {:03}: `{key}` is a key, but cannot be a program step", draft.next_number());
                draft.findings.add(span.clone(), Diagnostic::error(message));
                draft.push(None, span);
            }
            Phrase::Unknown => {
                let suggestion = suggest(&words[range.start..]);
                explained = range.end.max(range.start + suggestion.words);
                let span = span_of(&words[range.start..explained]);
                let is_prose = suggestion.help.is_none();
                let comment = || (words.len() > 1).then(|| "a comment starts with `;`".to_owned());
                draft.unknown(draft.next_number(), span.clone(), suggestion.help.or_else(comment));
                draft.push(suggestion.key.and_then(as_step), span);
                entry.see(None);
                // The rest of the line is probably an unmarked comment, and needs no errors of its own.
                if is_prose {
                    return;
                }
            }
        }
    }
}
