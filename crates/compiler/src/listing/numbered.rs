//! Strings step numbers into listings, and makes sure that no step of one is missing or repeated.

use hp67_machine::{Instruction, Program, UserKey};

use super::columns::{Columns, Row};
use super::fields::{Fields, Layout};
use super::marks::{self, Mark};
use super::{Draft, ReadOptions, page, strays, table, unnumbered};
use crate::Diagnostic;
use crate::lexer::{Document, Gap, Word, uncommented};

/// How many other runs, such as page numbers and quoted steps, may interrupt a listing.
const INTERRUPTIONS: usize = 8;

/// Step numbers that belong together. It is never empty.
pub(super) struct Run(pub Vec<Mark>);

/// The numbered listings of a text.
pub(super) fn find(document: &Document) -> Vec<Run> {
    let searches = [table::find, marks::find, marks::find_in_later_column];
    let mut found = searches.into_iter().map(|search| listings(document, search(document)));
    found.find(|listings| !listings.is_empty()).unwrap_or_default()
}

fn listings(document: &Document, marks: Vec<Mark>) -> Vec<Run> {
    let (mut listings, mut headless) = (Vec::<Run>::new(), Vec::new());
    for run in runs(document, marks) {
        let strays_from = listings.last().is_some_and(|listing| listing.claims(&run, document));
        match listings.last_mut() {
            Some(listing) if strays_from => listing.0.extend(run.0),
            _ if !run.looks_like_steps(document) => {}
            _ if run.first().value() <= 1 || run.first().value() <= 3 && run.0.len() > 3 => listings.push(run),
            _ if run.0.len() > 1 => headless.push(run),
            _ => {}
        }
    }
    // A post may quote the start of its listing again.
    let longest = listings.iter().map(Run::steps).max().unwrap_or(0);
    let full = listings.iter().find(|run| run.steps() == longest).map(|run| run.names(document)).unwrap_or_default();
    let is_quotation =
        |run: &Run| run.steps() == 1 || run.steps() * 2 < longest && full.starts_with(&run.names(document));
    listings.retain(|run| run.steps() == longest || !is_quotation(run));
    // Beside a listing with unmistakable numbers, a half-readable list is a table of registers or the like.
    if listings.iter().any(|run| run.first().number.is_unmistakable()) {
        listings.retain(|run| run.first().number.is_unmistakable() || run.0.iter().all(|mark| mark.is_readable));
    }
    let is_table = |run: &Run| {
        let heading = page::heading_above(document, run.first_line());
        !run.first().number.is_unmistakable()
            && heading.is_some_and(|heading| heading.to_lowercase().contains("register"))
    };
    if listings.len() > 1 && !is_table(&listings[0]) {
        listings.retain(|run| !is_table(run));
    }
    // With nothing better, a listing that lacks its start is reported as that.
    if listings.is_empty() { headless.into_iter().max_by_key(Run::steps).into_iter().collect() } else { listings }
}

fn runs(document: &Document, marks: Vec<Mark>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let mut marks = marks.into_iter().peekable();
    while let Some(mark) = marks.next() {
        let next = marks.peek();
        // A page number can happen to be the number that is due.
        if !mark.is_readable
            && next.is_some_and(|next| next.is_readable && next.value() == mark.value())
            && !mark.number.stands_out()
        {
            continue;
        }
        let goes_on = next.is_some_and(|next| next.value() == mark.value() + 1);
        let takers = (0..runs.len()).rev().take(INTERRUPTIONS).filter(|&at| runs[at].takes(&mark, goes_on, document));
        // A heading such as `2 real roots` must not draw away the step that a listing is waiting for.
        match takers.min_by_key(|&at| (runs[at].last().value() + 1 != mark.value(), runs[at].0.len() == 1)) {
            Some(at) => runs[at].0.push(mark),
            None => runs.push(Run(vec![mark])),
        }
    }
    runs
}

impl Run {
    pub fn first(&self) -> &Mark {
        self.0.iter().take(2).find(|mark| mark.value() > 0).unwrap_or(&self.0[0])
    }

    pub fn last(&self) -> &Mark {
        &self.0[self.0.len() - 1]
    }

    pub fn first_line(&self) -> usize {
        self.0[0].line
    }

    pub fn steps(&self) -> usize {
        self.0.len() - usize::from(self.0[0].value() == 0)
    }

    /// Whether a line comes straight after the last step, allowing for the listing's own spacing.
    pub fn is_followed_by(&self, line: usize, document: &Document) -> bool {
        let recent = self.0.windows(2).rev().take(2).map(|pair| pair[1].line.saturating_sub(pair[0].line));
        let (after, spacing) = (self.last().line + 1, recent.min().unwrap_or(1).clamp(1, 3));
        line < after + spacing && (after..line).all(|between| uncommented(document.words_on(between)).is_empty())
    }

    /// Whether a mark is this listing's next, rightly numbered or not.
    fn takes(&self, mark: &Mark, goes_on: bool, document: &Document) -> bool {
        let is_adjacent = self.is_followed_by(mark.line, document);
        let is_alike = self.first().number.is_styled_like(mark.number);
        let is_unmistakable = is_alike && mark.number.is_unmistakable();
        if mark.value() == self.last().value() + 1 {
            let is_step = mark.is_readable && !is_keystroke(&document.words[mark.body.clone()]);
            return is_adjacent && (is_alike || mark.is_readable)
                || is_unmistakable
                || is_alike && (is_step || goes_on);
        }
        let starts_anew = mark.value() <= 1 && self.steps() > 1 && (goes_on || mark.value() == 0);
        let is_close = mark.value().abs_diff(self.last().value()) <= 3;
        is_adjacent && is_alike && !starts_anew && (is_unmistakable || mark.is_readable && (is_close || goes_on))
    }

    /// Whether other numbers are steps of this listing after a gap, or repeats in its middle.
    fn claims(&self, other: &Self, document: &Document) -> bool {
        let first = other.first();
        let is_alike = other.0.iter().take(2).any(|mark| self.first().number.is_styled_like(mark.number));
        let is_inside = first.line < self.last().line && first.is_readable && first.number.stands_out();
        let is_beyond = first.value() > 3 && other.last().value() > self.last().value();
        let is_near =
            |mark: &Mark| mark.is_readable && (1..=3).contains(&mark.value().saturating_sub(self.last().value()));
        let is_sure = match other.0.len() {
            1 if !first.number.is_unmistakable() => {
                first.is_readable
                    && first.value() <= self.last().value() + 3
                    && !is_keystroke(&document.words[first.body.clone()])
            }
            _ => {
                other.looks_like_steps(document)
                    || self.is_followed_by(first.line, document) && other.0.get(1).is_some_and(is_near)
            }
        };
        // A step that has lost its number may start with another, from which the rest then seem to go on.
        let goes_on = self.is_followed_by(first.line, document)
            && other.0.get(1).is_some_and(|second| second.is_readable && second.value() > self.last().value() + 1)
            && first.value() <= self.last().value()
            && self.steps() > 1;
        goes_on || is_alike && (is_inside && other.0.len() < 4 || is_beyond && is_sure)
    }

    /// Numbered prose has steps too, and `1. Enter the rate` even starts with an instruction.
    fn looks_like_steps(&self, document: &Document) -> bool {
        let (count, number) = (self.steps(), self.first().number);
        let readable = self.0.iter().filter(|mark| mark.is_readable).count();
        if number.is_unmistakable() && number.stands_out() && number.value > 0 {
            return readable > 0
                || count > 1 && self.first().body.len() < 12 && document.words[self.first().at].text.len() > 2;
        }
        let ends_cleanly = |mark: &&Mark| {
            let words = &document.words[mark.body.clone()];
            let end = [Layout::Plain, Layout::Byte].map(|layout| Fields::new(words, layout).end).into_iter().max();
            mark.is_readable && end.and_then(|end| words.get(end)).is_none_or(|next| next.gap > Gap::Blank)
        };
        let clean = self.0.iter().filter(ends_cleanly).count();
        let is_prose = 2 * readable < count || 3 * clean < count && (count < 6 || 4 * readable < 3 * count);
        // `3 A` and `4 A` are a worked example.
        let keystrokes = self.0.iter().filter(|mark| is_keystroke(&document.words[mark.body.clone()])).count();
        count > 1
            && !is_prose
            && (number.is_unmistakable() || keystrokes < readable && !self.is_among_unnumbered(document))
    }

    /// `1 +` and `2 *` between other instructions are no step numbers.
    fn is_among_unnumbered(&self, document: &Document) -> bool {
        if document.words.get(self.first().at + 1).is_some_and(|next| next.gap == Gap::Cell) {
            return false;
        }
        if self.steps() > 3 {
            // So many seldom count up by chance, and a title can be named like an instruction. Only a label is a sign.
            let above = self.first_line().checked_sub(1).map_or(&[][..], |line| document.words_on(line));
            let starts_with_label = is_label(&document.words[self.first().body.clone()]);
            return is_label(above)
                && !starts_with_label
                && self.first().value() == 1
                && !self.first().number.stands_out();
        }
        let around = self.first_line().saturating_sub(1)..(self.last().line + 2).min(document.lines.len());
        let mut others = around.filter(|&line| self.0.iter().all(|mark| mark.line != line));
        others.any(|line| unnumbered::holds_steps(uncommented(document.words_on(line))))
    }

    /// Whether only every fifth or tenth step has its number, as on HP's forms.
    pub fn is_sparse(&self) -> bool {
        let is_round = |mark: &Mark| mark.value() == 1 || mark.value().is_multiple_of(5);
        let is_apart = |pair: &[Mark]| pair[1].line > pair[0].line + 1;
        self.steps() > 1 && self.0.iter().all(is_round) && self.0.windows(2).all(is_apart)
    }

    fn names(&self, document: &Document) -> Vec<Option<Instruction>> {
        self.0.iter().take(Program::CAPACITY).map(|mark| name_of(&document.words[mark.body.clone()])).collect()
    }

    pub fn read(mut self, document: &Document, options: &ReadOptions, draft: &mut Draft) {
        strays::check_between(&self, document, draft);
        strays::check_end(&self, document, draft);
        let place = |mark: &Mark| document.words[mark.at].span();
        for pair in self.0.windows(2).filter(|pair| pair[1].value() < pair[0].value()) {
            if self.0.iter().take(2 * Program::CAPACITY).filter(|mark| mark.value() == pair[1].value()).count() == 1 {
                let message =
                    format!("step {:03} is out of order: it follows step {:03}", pair[1].value(), pair[0].value());
                draft.findings.add(place(&pair[1]), Diagnostic::error(message));
            }
        }
        self.0.sort_by_key(Mark::value);
        let (zeros, marks) = self.0.split_at(self.0.partition_point(|mark| mark.value() == 0));
        for mark in zeros.iter().filter(|mark| name_of(&document.words[mark.body.clone()]).is_some()) {
            let error = Diagnostic::error("step 000 cannot hold an instruction").with_help("the first step is 001");
            draft.findings.add(place(mark), error);
        }

        let rows: Vec<_> =
            marks.iter().map(|mark| Row { words: &document.words[mark.body.clone()], place: place(mark) }).collect();
        let columns = Columns::of(&rows, options, draft);
        let shares_lines = marks.iter().skip(1).any(|mark| mark.line == marks[0].line);
        for (mark, row) in marks.iter().zip(&rows) {
            let (number, due) = (mark.value(), draft.next_number());
            if draft.findings.is_full() {
                break;
            }
            if number < due {
                let error = Diagnostic::error(format!("step {number:03} is repeated"))
                    .with_help("remove one, or correct its number");
                draft.findings.add(place(mark), error);
                continue;
            }
            if number > due {
                let missing = if number == due + 1 {
                    format!("step {due:03} is")
                } else {
                    format!("steps {due:03} to {:03} are", number - 1)
                };
                let error = Diagnostic::error(format!("{missing} missing before step {number:03}"));
                draft.findings.add(
                    place(mark),
                    error.with_help("compare with the original: a line is lost, or its number is mistyped"),
                );
                (due..number).for_each(|_| draft.push(None, place(mark)));
            }
            let comment = columns.read(row, number, draft);
            strays::check_comment(row.words, comment, number, shares_lines, draft);
        }
    }
}

pub(super) fn name_of(words: &[Word]) -> Option<Instruction> {
    Fields::new(words, Layout::Plain).names.first().map(|name| name.instruction)
}

pub(super) fn is_label(words: &[Word]) -> bool {
    matches!(name_of(words), Some(Instruction::Label(_)))
}

/// Whether the words after a number are those of a worked example, as in `8 A` and `325 ENTER`.
pub(super) fn is_keystroke(words: &[Word]) -> bool {
    words.first().is_some_and(|word| UserKey::from_name(word.text).is_some())
        || name_of(words) == Some(Instruction::Enter)
}
