//! Where a listing's step numbers stand, and in which order its steps are read. Each shape turns a page into rows.

use std::ops::Range;

use hp67_machine::Code;

use super::layout::{Layout, Strength};
use super::misprints;
use super::readings::{Name, StepNumber, is_label};
use crate::Diagnostic;
use crate::cells::Page;
use crate::key_codes::Coded;
use crate::vocabulary::split_head;
use crate::word::{Gap, Word};

/// The search ends at a shape with more rows than a hundred programs have, which bounds the time.
const MOST_ROWS: usize = 25_000;
/// Lines of one block of columns start with numbers no further apart than this, even with a line lost.
const COLUMN_GAP: usize = 3;
/// A step, with its codes, has at most so many words before its number.
const MOST_STEP_WORDS: usize = 8;

/// So many numbers in a row without a step are the rest of a form, and not steps that have been lost.
pub(super) const BLANK_FORM_ROWS: usize = 3;

// What the heading of a table calls its columns, without a plural's `s`.
const NUMBER_TITLES: [&str; 2] = ["step", "line"];
const NAME_TITLES: [&str; 5] = ["key", "key entry", "keystroke", "instruction", "command"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// A table whose heading names the columns.
    Headed,
    /// A step on each line, after its number.
    Down,
    /// A step on each line, before its number.
    Behind,
    /// Steps one after another wherever the lines end, with numbers like this one.
    Along(StepNumber),
    /// Columns of steps beside each other, with numbers like this one.
    SideBySide(StepNumber),
}

/// A number, and the words that would be its step.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub number: StepNumber,
    /// Which of the page's words is the number.
    pub at: usize,
    pub body: Range<usize>,
    pub lines: Range<usize>,
    pub step: Option<Code>,
    pub strength: Strength,
}

impl Row {
    fn new(page: &Page, at: usize, body: Range<usize>) -> Option<Self> {
        let number = StepNumber::of(page.text, &page.words[at])?;
        let fields = Layout::glance(page.text, &page.words[body.clone()]);
        let length = fields.step().map_or(0, |_| fields.end);
        let lines = page.line_of(at)..page.line_of(at.max((body.start + length).saturating_sub(1))) + 1;
        Some(Self { number, at, body, lines, step: fields.step(), strength: fields.strength() })
    }
}

impl Shape {
    /// The shapes that are worth trying on a page, the plainest first.
    pub fn propose(page: &Page) -> Vec<Self> {
        let mut shapes = vec![Self::Headed, Self::Down, Self::Behind];
        for (at, word) in page.words.iter().enumerate() {
            let shows_style = |number: &StepNumber| number.value == 1 || number.is_padded() && number.digits > 2;
            let Some(number) = StepNumber::of(page.text, word).filter(shows_style) else { continue };
            let is_operand = word.gap == Gap::Blank && matches!(split_head(page.words[at - 1].text), Some((_, "")));
            if is_operand && !number.is_padded() {
                continue;
            }
            let style = StepNumber { value: 1, is_garbled: false, ..number };
            // Plain small numbers count up by chance along a line, as in `1 + 2 *`.
            let is_start = |name: Name| is_label(name.code) || name.is_distinct && style.stands_out();
            let may_run_along =
                || style.is_padded() || Name::of(page.text, &page.words[at + 1..]).is_some_and(is_start);
            shapes.extend(Some(Self::Along(style)).filter(|shape| !shapes.contains(shape) && may_run_along()));
            shapes
                .extend(Some(Self::SideBySide(style)).filter(|shape| !shapes.contains(shape) && word.gap == Gap::Line));
        }
        shapes
    }

    /// The rows in the order of reading.
    pub fn rows(self, page: &Page) -> Result<Vec<Row>, Diagnostic> {
        let lines = (0..page.lines.len()).filter(|&line| !page.words_on(line)[0].in_comment);
        let mut rows: Box<dyn Iterator<Item = Row>> = match self {
            Self::Headed => {
                let mut heading = None;
                Box::new(lines.filter_map(move |line| {
                    heading = Heading::of(page.words_on(line)).or(heading.take());
                    heading.as_ref()?.row(page, line)
                }))
            }
            Self::Down => Box::new(lines.filter_map(|line| {
                let Range { start, end } = page.lines[line].words;
                let is_announced = NUMBER_TITLES.iter().any(|title| page.words[start].text.eq_ignore_ascii_case(title));
                let at = start + usize::from(is_announced && start + 1 < end);
                Row::new(page, at, at + 1..end)
            })),
            Self::Behind => Box::new(lines.filter_map(|line| behind(page, line))),
            Self::Along(style) => {
                Box::new(cut(page, style, lines.flat_map(|line| page.lines[line].words.clone()), page.words.len()))
            }
            Self::SideBySide(style) => Box::new(
                lines.filter(move |&line| is_mark(page, style, page.lines[line].words.start)).flat_map(move |line| {
                    let words = page.lines[line].words.clone();
                    let starts = words.clone().filter(move |&at| style.stands_out() || !page.words[at].runs_on());
                    cut(page, style, starts, words.end)
                }),
            ),
        };
        let mut found: Vec<Row> = rows.by_ref().take(MOST_ROWS).collect();
        if let Self::SideBySide(_) = self {
            sort_into_columns(page, &mut found);
        }
        let found = without_blank_rows(found);
        rows.next().map_or(Ok(found), |row| Err(page.too_long(page.words[row.at].start)))
    }
}

/// Leaves out the rows of a form that were not filled in.
fn without_blank_rows(rows: Vec<Row>) -> Vec<Row> {
    let are_blank = |above: &Row, below: &Row| {
        above.body.is_empty() && below.body.is_empty() && above.number.value + 1 == below.number.value
    };
    rows.chunk_by(are_blank).filter(|run| run.len() < BLANK_FORM_ROWS).flatten().cloned().collect()
}

fn is_mark(page: &Page, style: StepNumber, at: usize) -> bool {
    StepNumber::of(page.text, &page.words[at]).is_some_and(|number| number.is_styled_like(style))
}

/// Cuts at every number of a style. Where such a number could be an operand or a key code, a step is never cut.
fn cut(page: &Page, style: StepNumber, words: impl Iterator<Item = usize>, end: usize) -> impl Iterator<Item = Row> {
    let mut marks = words.filter(move |&at| is_mark(page, style, at)).peekable();
    std::iter::from_fn(move || {
        let at = marks.next()?;
        if !style.stands_out() {
            let rest = &page.words[at + 1..end];
            let with_codes = |name: Name| {
                let codes =
                    Coded::on_either_model(&rest[name.length..]).find(|coded| misprints::agree(name.code, coded));

                name.length + codes.filter(Coded::has_several_keys).map_or(0, |coded| coded.length)
            };
            let by_codes = || Some(Layout::glance(page.text, rest)).filter(|step| step.strength() == Strength::Strong);
            let length = Name::of(page.text, rest).map_or_else(|| by_codes().map_or(0, |step| step.end), with_codes);
            while marks.next_if(|&next| next <= at + length).is_some() {}
        }
        Row::new(page, at, at + 1..marks.peek().copied().unwrap_or(end))
    })
}

/// In each block of lines, the first column keeps its order and the others follow by their numbers.
fn sort_into_columns(page: &Page, rows: &mut [Row]) {
    let (mut block, mut above) = (0, 0);
    rows.sort_by_cached_key(|row| {
        let is_first = page.words[row.at].gap == Gap::Line;
        if is_first && row.strength > Strength::None {
            block += usize::from(row.number.value.abs_diff(above) > COLUMN_GAP || row.number.value == 1);
            above = row.number.value;
        }
        (block, (!is_first).then_some(row.number.value))
    });
}

fn behind(page: &Page, line: usize) -> Option<Row> {
    let Range { start, end } = page.lines[line].words;
    let fills_cell = |at: usize| page.words[at].gap > Gap::Blank && (at + 1 == end || !page.words[at + 1].runs_on());
    let at = (start + 1..end.min(start + MOST_STEP_WORDS)).find(|&at| {
        let number = StepNumber::of(page.text, &page.words[at]).filter(|_| !page.words[at].in_comment);
        number.is_some_and(|number| number.digits == 3 || fills_cell(at))
    })?;
    Row::new(page, at, start..at).filter(|row| row.strength != Strength::Faint)
}

/// The cells of a table that hold the number, and the step with any codes beside it.
struct Heading {
    number: u8,
    step: Range<u8>,
}

impl Heading {
    fn of(words: &[Word]) -> Option<Self> {
        words.last().filter(|last| last.column.0 > 0)?;
        let title = |cell: &[Word]| cell.iter().map(|word| word.text.to_lowercase()).collect::<Vec<_>>().join(" ");
        let cells = words.chunk_by(|left, right| left.column.0 == right.column.0).filter(|cell| cell.len() <= 2);
        let titles: Vec<_> = cells.map(|cell| (cell[0].column.0, title(cell))).collect();
        let find = |names: &[&str]| titles.iter().position(|(_, title)| names.contains(&title.trim_end_matches('s')));
        let (number, name) = (find(&NUMBER_TITLES)?, find(&NAME_TITLES)?);
        // With the number's title twice, the columns stand side by side.
        titles[number + 1..].iter().all(|(_, title)| *title != titles[number].1).then_some(())?;
        let is_code = |(_, title): &&(u8, String)| title.contains("code");
        let first = titles[..name].iter().rev().take_while(is_code).last().unwrap_or(&titles[name]);
        let last = titles[name + 1..].iter().take_while(is_code).last().unwrap_or(&titles[name]);
        Some(Self { number: titles[number].0, step: first.0..last.0.saturating_add(1) })
    }

    fn row(&self, page: &Page, line: usize) -> Option<Row> {
        let from =
            |cell| page.lines[line].words.start + page.words_on(line).partition_point(|word| word.column.0 < cell);
        let at = Some(from(self.number)).filter(|&at| at + 1 == from(self.number.saturating_add(1)))?;
        Row::new(page, at, from(self.step.start)..from(self.step.end))
    }
}
