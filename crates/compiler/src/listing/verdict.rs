//! Reads a numbered listing into the draft, and reports whatever looks like a step, in or next to it, and is not taken.

use std::ops::Range;

use hp67_machine::{Model, UserKey};

use super::Draft;
use super::align::Listing;
use super::layout::{Fields, Layout, Strength};
use super::readings::{StepNumber, are_steps, is_label, is_title};
use super::shape::Row;
use super::steps::{is_keystroke, layout_of, read_step};
use crate::cells::Page;
use crate::vocabulary::OPEN_NAMES;
use crate::word::{Gap, Word, span_of, uncommented};
use crate::{Diagnostic, Lint};

/// A number that is no further than this from its neighbours was meant as a step of the listing.
const NEAR: usize = 3;

/// A row as the listing's layout reads it.
struct Step<'p> {
    row: &'p Row,
    words: &'p [Word<'p>],
    fields: Fields,
    /// The rest of its line, up to any other step.
    comment: &'p [Word<'p>],
    /// The line after its last word.
    next_line: usize,
}

struct Reader<'p> {
    page: &'p Page<'p>,
    listing: &'p Listing,
    steps: Vec<Step<'p>>,
    /// There is a step number after the first on some line.
    shares_lines: bool,
    /// Most comments follow their step after a single blank, as on a page that was copied from a browser.
    has_run_on_comments: bool,
    /// Where the names and the comments usually stand.
    columns: Option<[(u8, u16); 2]>,
}

/// `is_free` says that a line belongs to no other listing.
pub(super) fn read(
    page: &Page,
    listing: &Listing,
    is_free: impl Fn(usize) -> bool,
    model: Option<Model>,
    draft: &mut Draft,
) {
    let rows = listing.steps();
    let bodies: Vec<_> = rows.iter().map(|row| &page.words[row.body.clone()]).collect();
    let layout = layout_of(&bodies, model, draft);
    let mut numbers: Vec<_> = rows.iter().map(|row| row.at).collect();
    numbers.sort_unstable();
    let steps = rows.iter().zip(bodies).map(|(row, words)| {
        let fields = layout.read(page.text, words);
        let end = (row.body.start + fields.end).max(row.at + 1);
        let next = numbers.get(numbers.partition_point(|&at| at < end)).copied().unwrap_or(usize::MAX);
        let line = page.line_of(end - 1);
        Step {
            row,
            words,
            fields,
            comment: &page.words[end..next.min(page.lines[line].words.end)],
            next_line: line + 1,
        }
    });
    let steps: Vec<_> = steps.collect();

    let shares_lines = numbers.windows(2).any(|pair| page.line_of(pair[0]) == page.line_of(pair[1]));
    let comments = || steps.iter().filter_map(|step| step.comment.first());
    let run_on = comments().filter(|first| first.runs_on()).count();
    let names = steps.iter().filter(|step| step.fields.name.is_some()).map(|step| &step.words[step.fields.name_at]);
    let columns = median_column(names).zip(median_column(comments().filter(|first| first.gap == Gap::Wide)));
    let has_run_on_comments = run_on > 1 && 2 * run_on > comments().count();
    let columns = columns.filter(|(names, comments)| names < comments && !shares_lines).map(Into::into);
    let reader = Reader { page, listing, steps, shares_lines, has_run_on_comments, columns };
    reader.read_steps(draft);
    reader.check_between(draft);
    reader.check_ends(is_free, draft);
}

fn median_column<'w>(words: impl Iterator<Item = &'w Word<'w>>) -> Option<(u8, u16)> {
    let mut columns: Vec<_> = words.map(|word| word.column).collect();
    columns.sort_unstable();
    columns.get(columns.len() / 2).copied()
}

impl Reader<'_> {
    fn place(&self, row: &Row) -> Range<usize> {
        self.page.words[row.at].span()
    }

    fn last(&self) -> &Row {
        self.steps[self.steps.len() - 1].row
    }

    fn read_steps(&self, draft: &mut Draft) {
        let zero = &self.listing.rows[0];
        if zero.number.value == 0 && zero.strength >= Strength::Weak && !are_digits(&self.page.words[zero.body.clone()])
        {
            let error = Diagnostic::error("step 000 cannot hold an instruction").with_help("the first step is 001");
            draft.findings.add(self.place(zero), error);
        }
        for step in &self.steps {
            let (number, due, place) = (step.row.number.value, draft.next_number(), self.place(step.row));
            if draft.is_full() {
                break;
            }
            // A step that is out of order is reported as that.
            let is_elsewhere = self.listing.passed_over.iter().any(|row| row.number.value == due && self.is_meant(row));
            if number > due && !(is_elsewhere && number == due + 1) {
                let missing = if number == due + 1 {
                    format!("step {due:03} is")
                } else {
                    format!("steps {due:03} to {:03} are", number - 1)
                };
                let error = Diagnostic::error(format!("{missing} missing before step {number:03}"));
                let help = "compare with the original: a line is lost, or its number is mistyped";
                draft.findings.add(place.clone(), error.with_help(help));
            }
            (due..number).for_each(|_| _ = draft.push(None, place.clone()));
            if step.row.number.is_garbled {
                draft.findings.add(place.clone(), misnumbered(number));
            }
            self.read_step(step, draft);
        }
    }

    fn read_step(&self, step: &Step, draft: &mut Draft) {
        let Step { row, words, fields, comment, .. } = step;
        let name = fields.name.filter(|_| fields.confirmed().is_none()).map(|name| (name, &words[fields.name_at..]));
        if name.is_some_and(|(_, words)| self.columns.is_some_and(|[_, comments]| words[0].column >= comments)) {
            return draft.empty(self.place(row));
        }
        // A scrap after a name such as `SIN` or `X` is the rest of a name that cannot be read.
        let is_scrap =
            |word: &Word| word.gap == Gap::Blank && word.text.chars().filter(|c| c.is_alphanumeric()).count() <= 1;
        let is_broken = name.is_some_and(|(name, words)| {
            OPEN_NAMES.contains(&&*words[name.length - 1].folded())
                && comment.first().is_some_and(|first| is_scrap(first) && first.text != "-")
        });
        if is_broken && !self.has_run_on_comments {
            let scraps = comment.iter().take_while(|word| word.runs_on()).take(2).count();
            let words = &words[fields.name_at..(fields.end + scraps).min(words.len())];
            let help = crate::suggest::nearest(words).filter(|&(_, length)| length == words.len());
            return draft.unknown(span_of(words), None, help.map(|(key, _)| format!("did you mean `{key}`?")));
        }
        read_step(words, fields, self.place(row), draft);
        let left = &self.page.words[self.page.lines[row.lines.start].words.start..row.at.min(row.body.start)];
        let remark = [comment, &words[..fields.name_at * usize::from(fields.codes.is_empty())], left];
        let remark = remark.into_iter().take(if self.shares_lines { 1 } else { 3 }).find(|words| is_remark(words));
        remark.into_iter().for_each(|words| draft.comment(&self.page.text[span_of(words)]));

        let unmarked = uncommented(comment);
        let is_open = name.is_some_and(|(name, words)| {
            let is_call = name.length == 1 && UserKey::from_name(words[0].text).is_some();
            let is_split = words[1..name.length].iter().any(|word| word.gap >= Gap::Wide);
            is_broken || is_call || is_split || !name.is_distinct && !self.has_run_on_comments
        });
        let is_last = row.at == self.last().at;
        let could_be_step = |at: usize| match unmarked[at].gap {
            Gap::Blank => {
                at == 0
                    && (is_open
                        || are_steps(unmarked)
                        || is_last && self.shares_lines && self.strength(unmarked) == Strength::Strong)
            }
            Gap::Wide => {
                self.shares_lines && (are_steps(&unmarked[at..]) || self.strength(&unmarked[at..]) == Strength::Strong)
            }
            _ => false,
        };
        let lost =
            (0..comment.len()).find(|&at| (is_last || !comment[at].runs_on()) && self.is_lost_step(&comment[at..]));
        if let Some(at) = lost.filter(|&at| !comment[at].in_comment) {
            draft.findings.add(comment[at].span(), misnumbered(self.last().number.value + 1));
        } else if let Some(at) =
            lost.or((0..unmarked.len()).find(|&at| could_be_step(at))).filter(|_| fields.step().is_some())
        {
            let (number, span) = (row.number.value, span_of(&comment[at..]));
            let message = format!(
                "step {number:03}: `{}` is taken as a comment, but may not be one",
                draft.findings.quote(&span)
            );
            let help = "a numbered step is one instruction; start a comment with `;`";
            draft.findings.add(span, Diagnostic::warning(Lint::DoubtfulStep, message).with_help(help));
        }
    }

    fn strength(&self, words: &[Word]) -> Strength {
        Layout::glance(self.page.text, words).strength()
    }

    /// Whether the words in a comment are a step that should follow the last one.
    fn is_lost_step(&self, words: &[Word]) -> bool {
        let last = self.last().number;
        let is_due = |number: StepNumber| {
            let (is_near, strength) =
                ((last.value + 1..=last.value + NEAR).contains(&number.value), self.strength(&words[1..]));
            last.is_styled_like(number)
                && (is_near && strength >= Strength::Weak || self.shares_lines && strength == Strength::Strong)
        };
        StepNumber::of(self.page.text, &words[0]).is_some_and(is_due) || self.is_glued(&words[0])
    }

    /// `005RTN`
    fn is_glued(&self, word: &Word) -> bool {
        let due = self.last().number.value + 1;
        word.text.get(..3).is_some_and(|start| start.parse() == Ok(due))
            && word.text[3..].contains(|c: char| !c.is_ascii_digit() && !".)-".contains(c))
    }

    /// Whether a row that is not taken was meant as a step of this listing.
    fn is_meant(&self, row: &Row) -> bool {
        let after =
            self.steps.partition_point(|step| step.row.number.value < row.number.value).min(self.steps.len() - 1);
        let taken = self.steps[after].row;
        let is_near = taken.lines.start.abs_diff(row.lines.start) <= NEAR
            && taken.number.value.abs_diff(row.number.value) <= NEAR;
        taken.number.is_styled_like(row.number)
            && row.strength >= if is_near { Strength::Weak } else { Strength::Strong }
    }

    fn check_between(&self, draft: &mut Draft) {
        for row in self.listing.passed_over.iter().filter(|row| self.is_meant(row)) {
            let number = row.number.value;
            let error = match self.steps.iter().any(|step| step.row.number.value == number) {
                true => Diagnostic::error(format!("step {number:03} is repeated"))
                    .with_help("remove one, or correct its number"),
                false => Diagnostic::error(format!("step {number:03} is out of order")),
            };
            draft.findings.add(self.place(row), error);
        }
        let is_unbroken = |pair: &&[Step]| pair[1].row.number.value == pair[0].row.number.value + 1;
        let between = |pair: &[Step]| pair[0].next_line..pair[1].row.lines.start;
        for line in self.steps.windows(2).filter(is_unbroken).flat_map(between) {
            let words = self.page.code_on(line);
            if are_steps(words)
                && !self.is_heading(line)
                && self.listing.passed_over.iter().all(|row| row.lines.start != line || !self.is_meant(row))
            {
                let warning = Diagnostic::warning(Lint::SkippedLine, "this line has no step number, and is left out");
                draft
                    .findings
                    .add(span_of(words), warning.with_help("number it, or start it with `;` if it is a comment"));
            }
            if draft.is_full() {
                break;
            }
        }
    }

    /// A line such as `*LBL A:`, which some exports add.
    fn is_heading(&self, line: usize) -> bool {
        self.page.line_text(line).trim_end().ends_with(':')
    }

    /// No later number can show that the last step is lost, so the lines around the listing get a closer look.
    fn check_ends(&self, is_free: impl Fn(usize) -> bool, draft: &mut Draft) {
        let (page, last, lines) = (self.page, self.last(), &self.listing.lines);
        let number_on = |line: usize| StepNumber::of(page.text, page.code_on(line).first()?);
        if let Some(above) =
            lines.start.checked_sub(1).filter(|&line| is_free(line) && page.lines[lines.start].blanks_above == 0)
            && number_on(above)
                .is_some_and(|number| number.is_unmistakable() && number.is_styled_like(self.steps[0].row.number))
            && self.strength(&page.words_on(above)[1..]) >= Strength::Weak
        {
            let message =
                format!("step {:03} is repeated or out of order", number_on(above).map_or(0, |number| number.value));
            draft.findings.add(page.words_on(above)[0].span(), Diagnostic::error(message));
        }
        let is_prose = |line| {
            let words = page.code_on(line);
            words.first().is_some_and(|first| {
                first.column <= page.words[last.body.start.min(last.at + 1).min(page.words.len() - 1)].column
            }) && !Layout::glance(page.text, words).step().is_some_and(is_label)
                && !number_on(line).is_some_and(|number| number.is_styled_like(last.number))
        };
        if let [.., before, _] = &self.steps[..]
            && !self.shares_lines
            && (before.next_line..last.lines.start).any(is_prose)
        {
            let message =
                format!("step {:03} stands apart from the listing, and is taken as its last", last.number.value);
            draft.findings.add(self.place(last), Diagnostic::warning(Lint::DoubtfulStep, message));
        }

        let below = self.steps.iter().map(|step| step.next_line).max().unwrap_or(lines.end);
        let Some(line) = (below..page.lines.len()).find(|&line| !page.code_on(line).is_empty()) else { return };
        let (words, due) = (page.code_on(line), last.number.value + 1);
        let is_close = page.lines[line].blanks_above <= page.lines[last.lines.start].blanks_above
            && !page.lines[line].is_after_fence;
        // The step may stand after what is left of its number, or in a later cell.
        let is_remnant = |word: &Word| {
            StepNumber::of(page.text, word).is_some() || word.text.len() <= last.number.digits + 1 || is_title(word)
        };
        let remnants = words.iter().take(2).take_while(|word| is_remnant(word)).count();
        let has_columns = self.steps.iter().any(|step| page.words[step.row.at].gap != Gap::Line) && !self.shares_lines;
        let starts = (0..words.len()).filter(|&at| at <= remnants || has_columns && !words[at].runs_on());
        let is_example = remnants == 1 && !words[0].text.starts_with('0') && is_keystroke(&words[1..]);
        let strength =
            starts.map(|at| self.strength(&words[at..])).max().filter(|_| !is_example && !self.is_heading(line));
        let is_due = number_on(line).is_some_and(|number| number.value == due && number.is_styled_like(last.number));
        if line >= lines.end && !is_free(line) {
        } else if is_close
            && (strength == Some(Strength::Strong)
                || remnants > 0 && strength == Some(Strength::Weak)
                || self.is_glued(&words[0]))
        {
            draft.findings.add(span_of(words), misnumbered(due));
        } else if is_close && strength == Some(Strength::Weak)
            || is_due
            || remnants == 0 && strength == Some(Strength::Strong) && are_steps(words)
        {
            let message = format!("this line could be step {due:03}, but is not taken as that");
            let help = "number it, or start it with `;` if it is a comment";
            draft.findings.add(span_of(words), Diagnostic::warning(Lint::DoubtfulStep, message).with_help(help));
        }
    }
}

fn are_digits(words: &[Word]) -> bool {
    words.iter().all(|word| word.text.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Whether words beside a step say something, unlike a bullet, a row's number or the word `Step`.
fn is_remark(words: &[Word]) -> bool {
    words.iter().any(|word| word.text.contains(char::is_alphabetic) && !is_title(word))
}

fn misnumbered(due: usize) -> Diagnostic {
    Diagnostic::error(format!("this looks like step {due:03}, but does not start with that number and a blank"))
        .with_help("number it, or set it apart from the listing")
}
