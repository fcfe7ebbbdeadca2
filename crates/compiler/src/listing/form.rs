//! HP's program form, whose columns of steps stand side by side with a number on only a few steps.
//!
//! The columns are put below each other, and read as any other block. Its numbers then show whether that was right.

use std::ops::Range;

use super::layout::Layout;
use super::readings::{Name, StepNumber};
use crate::cells::{Page, TextLine};
use crate::key_codes::key_code;
use crate::word::{Column, Gap, Word, span_of};

/// No line of a form has more, nor any form more columns. Both bound the time.
const MOST_WORDS: usize = 100;
const MOST_COLUMNS: usize = 8;

/// The page with the columns of its forms below each other, if it has any.
pub(super) fn unfolded<'t>(page: &Page<'t>) -> Option<Page<'t>> {
    let sheets = sheets(page);
    let mut columns: Vec<Vec<Column>> = Vec::new();
    let mut is_after_form = false;
    for lines in &sheets {
        let starts = later_columns(page, lines.clone(), is_after_form);
        is_after_form |= !starts.is_empty();
        columns.push(starts);
    }
    is_after_form.then_some(())?;

    let mut unfolded = Page { text: page.text, words: Vec::new(), lines: Vec::new() };
    for (lines, starts) in sheets.into_iter().zip(columns) {
        for column in 0..=starts.len() {
            for line in lines.clone() {
                let words = page.words_on(line);
                let before = |start: &Column| words.partition_point(|word| word.column < *start);
                let from = column.checked_sub(1).map_or(0, |left| before(&starts[left]));
                let part = &words[from..starts.get(column).map_or(words.len(), before)];
                push_line(&mut unfolded, &page.lines[line], part, !starts.is_empty());
            }
        }
    }
    Some(unfolded)
}

fn push_line<'t>(page: &mut Page<'t>, whole: &TextLine, words: &[Word<'t>], is_part: bool) {
    let Some((&first, rest)) = words.split_first() else { return };
    let mut line = TextLine { words: page.words.len()..page.words.len() + words.len(), ..whole.clone() };
    if is_part {
        line.span = span_of(words);
        line.blanks_above = 0;
        line.is_after_fence = false;
    }
    page.words.push(Word { gap: Gap::Line, ..first });
    page.words.extend(rest);
    page.lines.push(line);
}

/// All the lines, cut where a sheet of a form may start or end: at a blank line, and around a line without a step.
fn sheets(page: &Page) -> Vec<Range<usize>> {
    let has_step = |line: usize| {
        let words = page.code_on(line);
        words.first().is_some_and(|first| key_code(first).is_some() || is_step_number(page.text, first))
            || Name::of(page.text, words).is_some()
    };
    let mut sheets: Vec<Range<usize>> = Vec::new();
    let mut above: Option<u8> = None;
    for line in 0..page.lines.len() {
        let blanks = page.lines[line].blanks_above;
        let this = has_step(line).then_some(blanks);
        match sheets.last_mut() {
            // A sheet may be double-spaced.
            Some(sheet) if this.is_some() && above.is_some_and(|usual| blanks <= usual.min(1)) => sheet.end += 1,
            Some(sheet) if this.is_some() && above.is_some() && sheet.len() == 1 => sheet.end += 1,
            _ => sheets.push(line..line + 1),
        }
        above = this;
    }
    sheets
}

fn is_step_number(text: &str, word: &Word) -> bool {
    StepNumber::of(text, word).is_some_and(|number| number.digits == 3 && !number.is_garbled)
}

/// Where a step number and a name start a cell in the midst of a line. On a form, few lines start with a number.
fn later_columns(page: &Page, lines: Range<usize>, is_after_form: bool) -> Vec<Column> {
    let numbered = lines.clone().filter(|&line| is_step_number(page.text, &page.words_on(line)[0])).count();
    if numbered == 0 && !is_after_form || 2 * numbered > lines.len() {
        return Vec::new();
    }
    let mut columns = Vec::new();
    for words in lines.clone().map(|line| page.code_on(line)) {
        let has_step = |at: usize| {
            Name::of(page.text, &words[at + 1..]).is_some() || words.get(at + 1).and_then(key_code).is_some()
        };
        let starts_column =
            |&at: &usize| words[at].gap == Gap::Wide && is_step_number(page.text, &words[at]) && has_step(at);
        columns.extend((1..words.len().min(MOST_WORDS)).filter(starts_column).map(|at| words[at].column));
    }
    if columns.is_empty() {
        columns.extend(lines.filter_map(|line| second_coded_step(page.text, page.code_on(line))).min());
    }
    columns.sort_unstable();
    columns.dedup();
    columns.truncate(MOST_COLUMNS);
    columns
}

/// Where a line has its second name with key codes. A short last column may reach no step that has a number.
fn second_coded_step(text: &str, words: &[Word]) -> Option<Column> {
    let is_coded = |&at: &usize| !words[at].runs_on() && Layout::name_before_codes(text, &words[at..]).is_some();
    let first = (0..words.len().min(2)).find(is_coded)?;
    let after_name = first + Name::of(text, &words[first..])?.length;
    (after_name + 1..words.len().min(MOST_WORDS)).find(is_coded).map(|at| words[at].column)
}
