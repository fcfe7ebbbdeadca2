//! Finds the numbers that may be step numbers, in the order in which a listing is read: down the page, down one
//! column after another, or along a line.

use std::collections::BTreeMap;
use std::ops::Range;

use super::fields::{Fields, Layout};
use crate::lexer::{Document, Gap, Word};

/// The most words from one step to the next, comment included, where steps follow each other on a line.
const REACH: usize = 60;
/// The most numbers among those words that are looked at.
const MOST_CANDIDATES: usize = 12;

/// `001`, `001:`, `1.` or `01`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StepNumber {
    pub value: usize,
    digits: usize,
    punctuation: Option<char>,
}

impl StepNumber {
    pub fn of(document: &Document, word: &Word) -> Option<Self> {
        let number = word.text.strip_suffix(['.', ')', '-']).unwrap_or(word.text);
        let most_digits = if number.starts_with('0') { 4 } else { 3 };
        if !(1..=most_digits).contains(&number.len()) || !number.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let punctuation = document.text[word.start + number.len()..].chars().next().filter(|c| ".)-:".contains(*c));
        Some(Self { value: number.parse().ok()?, digits: number.len(), punctuation })
    }

    fn is_padded(self) -> bool {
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

    /// Whether a listing that starts with this number would write the other so.
    pub fn is_styled_like(self, other: Self) -> bool {
        let width = if self.is_padded() { self.digits } else { 1 };
        let natural = other.value.max(1).ilog10() as usize + 1;
        let same_width = other.digits == natural.max(width) || !self.is_padded() && self.digits == other.digits;
        self.punctuation == other.punctuation && same_width
    }
}

#[derive(Clone, Debug)]
pub(super) struct Mark {
    pub number: StepNumber,
    pub line: usize,
    /// Which of the document's words is the number.
    pub at: usize,
    /// Which of them are the step.
    pub body: Range<usize>,
    pub is_readable: bool,
}

impl Mark {
    fn new(document: &Document, at: usize, end: usize) -> Option<Self> {
        let number = StepNumber::of(document, &document.words[at])?;
        let mut body = at + 1..end.min(at + REACH);
        // After `001 //` comes a comment, but `1;LBL A` is a line of CSV.
        let is_csv = document.text[document.words[at].span().end..].starts_with(';');
        if document.words[body.clone()].first().is_some_and(|word| word.gap == Gap::Comment && !is_csv) {
            body.end = body.start;
        }
        let is_readable = Fields::is_readable(&document.words[body.clone()]);
        Some(Self { number, line: document.line_of(at), at, body, is_readable })
    }

    pub fn value(&self) -> usize {
        self.number.value
    }

    /// Whether the number is a page's, or starts a wrapped comment, in a listing whose `last` step came before it.
    fn interrupts(&self, last: &Self, document: &Document) -> bool {
        let is_foreign =
            !self.is_readable && (self.body.is_empty() || last.number.stands_out() && !self.number.stands_out());
        let is_indented = document.column(self.at) > document.column(last.at) + 6;
        self.value() != last.value() + 1
            && last.is_readable
            && !self.number.is_unmistakable()
            && (is_foreign || is_indented && self.value() > 1)
    }

    /// The first word after the name, so that an operand is never taken for the next number.
    fn name_end(&self, document: &Document) -> usize {
        let fields = Fields::new(&document.words[self.body.clone()], Layout::Plain);
        self.body.start + fields.names.first().map_or(0, |name| name.words.end)
    }
}

pub(super) fn find(document: &Document) -> Vec<Mark> {
    let (mut marks, mut block) = (Vec::new(), Vec::<Mark>::new());
    let mut line = 0;
    while let Some(words) = document.lines.get(line).map(|line| line.words.clone()) {
        line += 1;
        if words.is_empty() || document.words[words.start].in_comment {
            continue;
        }
        let mut from = words.start;
        while let Some(flow) = (from..document.lines[line - 1].words.end).find_map(|at| flow_from(document, at)) {
            marks.extend(in_columns(document, std::mem::take(&mut block)));
            (from, line) = flow.last().map_or((from, line), |last| (last.at + 1, last.line + 1));
            marks.extend(flow);
        }
        if let Some(mark) = Mark::new(document, words.start, words.end).filter(|_| from == words.start) {
            if block.last().is_some_and(|last| mark.interrupts(last, document)) {
                continue;
            }
            if block.last().is_some_and(|last| !(last.value()..last.value() + 4).contains(&mark.value())) {
                marks.extend(in_columns(document, std::mem::take(&mut block)));
            }
            block.push(mark);
        }
    }
    marks.extend(in_columns(document, block));
    marks
}

/// The marks of a listing whose numbers are not in its first column. The step is then on either side of its number.
pub(super) fn find_in_later_column(document: &Document) -> Vec<Mark> {
    let on_line = |words: Range<usize>| {
        let is_number = |&at: &usize| {
            let is_announced =
                at == words.start + 1 && ["STEP", "LINE"].contains(&&*document.words[words.start].folded);
            StepNumber::of(document, &document.words[at]).is_some_and(|number| number.digits == 3 || is_announced)
        };
        let at = words.clone().take(REACH).find(is_number)?;
        let mark = Mark::new(document, at, words.end)?;
        let before = words.start..at;
        let is_before = Fields::is_readable(&document.words[before.clone()]);
        let has_name =
            |body: &Range<usize>| !Fields::new(&document.words[body.clone()], Layout::Plain).names.is_empty();
        let take_before = is_before && (has_name(&before) || !has_name(&mark.body)) || mark.body.is_empty();
        Some(if take_before { Mark { body: before, is_readable: is_before, ..mark } } else { mark })
    };
    document.lines.iter().filter_map(|line| on_line(line.words.clone())).collect()
}

/// Adds the columns that stand beside a block of rows, each after the one on its left.
fn in_columns(document: &Document, mut rows: Vec<Mark>) -> Vec<Mark> {
    let Some(style) = rows.iter().map(|row| row.number).find(|number| number.value > 0) else { return rows };
    let height = rows[rows.len() - 1].value() + 1 - style.value;
    // A column's numbers all exceed the first column's by the same amount.
    let mut by_offset: BTreeMap<usize, Vec<Mark>> = BTreeMap::new();
    for row in &rows {
        let end = document.lines[row.line].words.end.min(row.at + 3 * REACH);
        for at in row.body.start..end {
            let word = &document.words[at];
            let Some(number) = StepNumber::of(document, word) else { continue };
            let is_apart = (style.stands_out() || word.gap >= Gap::Wide) && at > row.body.start;
            if is_apart && style.is_styled_like(number) && number.value >= row.value() + height {
                by_offset.entry(number.value - row.value()).or_default().extend(Mark::new(document, at, end));
            }
        }
    }
    let top = rows.iter().find(|row| row.value() > 0).map_or(0, |row| row.line);
    let mut columns: Vec<Mark> = Vec::new();
    for (offset, column) in by_offset {
        let has_name =
            |mark: &&Mark| mark.is_readable && (style.stands_out() || mark.name_end(document) > mark.body.start);
        let readable = column.iter().filter(has_name).count();
        let follows_on = column[0].line == top
            && style.value + offset == columns.last().unwrap_or(&rows[rows.len() - 1]).value() + 1;
        let is_lone_step =
            follows_on && style.stands_out() && (column[0].number.is_padded() && readable > 0 || !columns.is_empty());
        if readable >= 2 && 2 * readable > column.len() && (style.stands_out() || follows_on) || is_lone_step {
            columns.extend(column);
        }
    }
    rows.extend(columns);
    // A step ends where the one beside it starts.
    let mut starts: Vec<usize> = rows.iter().map(|mark| mark.at).collect();
    starts.sort_unstable();
    for mark in &mut rows {
        let next = starts.get(starts.partition_point(|&start| start <= mark.at));
        mark.body.end = mark.body.end.min(next.copied().unwrap_or(usize::MAX));
    }
    rows
}

/// The steps that follow one another along the line from a word, and on through the next lines, if they do.
fn flow_from(document: &Document, at: usize) -> Option<Vec<Mark>> {
    let word = &document.words[at];
    let number = StepNumber::of(document, word).filter(|number| number.value > 0 && !word.in_comment)?;
    let starts_line = word.gap == Gap::Line;
    if !(number.value <= 3 && (starts_line || number.stands_out()) || starts_line && number.stands_out()) {
        return None;
    }
    let first = Mark::new(document, at, document.words.len())?;
    // A number further along a line that starts with a lower one heads a column.
    let line_start = StepNumber::of(document, &document.words_on(first.line)[0]);
    let heads_column =
        line_start.is_some_and(|start| start.is_styled_like(number) && (1..number.value).contains(&start.value));
    let second = next_in_flow(document, number, &first).filter(|_| !heads_column)?;
    if second.value() == number.value && (second.line > first.line || !number.is_padded()) {
        return None;
    }
    let line_end = document.lines[first.line].words.end;
    // In a listing with a step on each line, a comment can name the next step.
    let next_line = document.words.get(line_end).and_then(|word| StepNumber::of(document, word));
    let next_line_goes_on = next_line
        .is_some_and(|next| number.is_styled_like(next) && (number.value..=second.value()).contains(&next.value));
    let is_plausible = match starts_line {
        true => second.line == first.line && !next_line_goes_on && second.value() <= (number.value + 1).max(3),
        false => {
            number.is_padded() && second.value() <= number.value + 1 && (first.is_readable || second.line == first.line)
        }
    };
    let mut flow = vec![first, second];
    if !is_plausible || !starts_line && next_line_goes_on && flow[1].line == flow[0].line {
        return None;
    }
    while let Some(next) = next_in_flow(document, number, &flow[flow.len() - 1]) {
        flow.push(next);
    }
    for at in 0..flow.len() {
        let line_end = document.lines[flow[at].line].words.end.max(flow[at].name_end(document));
        let end = flow.get(at + 1).map_or(line_end, |next| next.at);
        flow[at].body.end = flow[at].body.end.min(end);
    }
    // Plain small numbers count up by chance in `1 + 2 *`.
    let readable = flow.iter().filter(|mark| mark.is_readable).count();
    (number.is_padded() && number.stands_out() || readable >= 5 && 4 * readable >= 3 * flow.len()).then_some(flow)
}

/// Only the next step number ends a comment, so other numbers count only when that one is not there.
fn next_in_flow(document: &Document, style: StepNumber, last: &Mark) -> Option<Mark> {
    let within_reach = last.name_end(document)..document.words.len().min(last.at + REACH);
    let alike =
        |&at: &usize| StepNumber::of(document, &document.words[at]).is_some_and(|number| style.is_styled_like(number));
    let mark = |at| Mark::new(document, at, document.words.len());
    let due = last.value() + 1;
    // What stands after a fresh 001 belongs to another listing.
    let restarts = |mark: &Mark| mark.value() == 1 && mark.is_readable && due > 2 && style.stands_out();
    let mut candidates = Vec::new();
    for candidate in
        within_reach.filter(alike).take(MOST_CANDIDATES).filter_map(mark).take_while(|mark| !restarts(mark))
    {
        let is_it = candidate.is_readable
            && (candidate.value() == due || candidate.value() == last.value() && style.stands_out());
        if is_it && (candidate.value() == due || candidate.line <= last.line + 1) {
            return Some(candidate);
        }
        candidates.push(candidate);
    }
    let is_near = |mark: &&Mark| style.stands_out() && mark.line <= last.line + 1;
    let unreadable = candidates.iter().filter(is_near).find(|mark| mark.value() == due);
    let goes_on = |mark: &Mark| {
        mark.number.is_padded()
            || mark.value() < due + 3
            || candidates.iter().any(|next| next.value() == mark.value() + 1)
    };
    let after_gap =
        || candidates.iter().filter(is_near).find(|mark| mark.is_readable && mark.value() > due && goes_on(mark));
    unreadable.or_else(after_gap).cloned()
}
