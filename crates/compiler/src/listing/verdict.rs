//! Reads a numbered listing into the draft, and reports whatever looks like a step, in or next to it, and is not taken.

use std::ops::Range;

use hp67_machine::Model;

use super::Draft;
use super::align::Listing;
use super::layout::{Fields, Layout, Strength};
use super::readings::{StepNumber, are_steps, is_keystroke, is_title};
use super::shape::Row;
use super::steps::{layout_of, read_step};
use crate::Lint::{DoubtfulStep, SkippedLine};
use crate::cells::Page;
use crate::vocabulary::{OPEN_NAMES, split_head};
use crate::word::{Gap, Word, span_of, uncommented};

/// A number that is no further than this from its neighbour was meant as a step of the listing.
const NEAR: usize = 3;
/// A lost step is looked for among so many words of a comment or line, which bounds the time.
const REACH: usize = 100;
const MARK_COMMENTS: &str = "a numbered step is one instruction; number it, or start a comment with `;`";

/// A row as the listing's layout reads it.
struct Step<'p> {
    row: &'p Row,
    fields: Fields,
    /// The words of its name, unless a code confirms it.
    name: &'p [Word<'p>],
    /// The words after it, up to the next step on the page.
    rest: Range<usize>,
    /// Those of them that are on its line.
    comment: &'p [Word<'p>],
}

struct Verdict<'p> {
    page: &'p Page<'p>,
    steps: Vec<Step<'p>>,
    last: StepNumber,
    /// Some line has a second step.
    shares_lines: bool,
    /// Most comments follow their step after a single blank, as on a page that was copied from a browser.
    has_run_on_comments: bool,
    /// Where the comments usually stand, if that is beyond the names.
    comment_column: Option<(u8, u16)>,
}

pub(super) fn read(page: &Page, listings: &[Listing], chosen: usize, model: Option<Model>, draft: &mut Draft) {
    let listing = &listings[chosen];
    let bodies: Vec<_> = listing.steps().iter().map(|row| &page.words[row.body.clone()]).collect();
    let layout = layout_of(&bodies, model, draft);
    let mut starts: Vec<_> = listing.steps().iter().map(|row| row.at.min(row.body.start)).collect();
    starts.sort_unstable();
    let is_free = |line: &usize| (0..listings.len()).all(|at| at == chosen || !listings[at].lines.contains(line));
    let below = (listing.lines.end..page.lines.len()).find(|&line| !page.code_on(line).is_empty()).filter(is_free);
    let end = page.lines[below.unwrap_or(listing.lines.end - 1)].words.end;
    let steps = listing.steps().iter().zip(bodies).map(|(row, words)| {
        let fields = layout.read(page.text, words);
        let name = fields.name.filter(|_| fields.confirmed().is_none());
        let name = &words[fields.name_at..][..name.map_or(0, |name| name.length)];
        let after = (row.body.start + fields.end).max(row.at + 1);
        let next = starts.get(starts.partition_point(|&at| at < after)).copied().unwrap_or(end.max(after));
        let comment = page.words[after..next].split(|word| word.gap == Gap::Line).next().unwrap_or_default();
        Step { row, fields, name, rest: after..next, comment }
    });
    let (steps, last): (Vec<_>, _) = (steps.collect(), listing.rows[listing.rows.len() - 1].number);

    let shares_lines = starts.windows(2).any(|pair| page.line_of(pair[0]) == page.line_of(pair[1]));
    let comments = || steps.iter().filter_map(|step| step.comment.first());
    let run_on = comments().filter(|first| first.runs_on()).count();
    let has_run_on_comments = run_on > 1 && 2 * run_on > comments().count();
    let names = median_column(steps.iter().filter_map(|step| step.name.first()));
    let comment_column = median_column(comments().filter(|first| first.gap == Gap::Wide && !shares_lines));
    let comment_column = comment_column.filter(|_| comment_column > names);
    let verdict = Verdict { page, steps, last, shares_lines, has_run_on_comments, comment_column };

    let top = page.line_of(starts[0]);
    if let Some(above) = top.checked_sub(1).filter(|above| page.lines[top].blanks_above == 0 && is_free(above)) {
        verdict.check_left_out(page.lines[above].words.clone(), &verdict.steps[0], draft);
    }
    verdict.steps.iter().take(Draft::MOST_STEPS).for_each(|step| verdict.read_step(step, draft));
}

fn median_column<'w>(words: impl Iterator<Item = &'w Word<'w>>) -> Option<(u8, u16)> {
    let mut columns: Vec<_> = words.map(|word| word.column).collect();
    columns.sort_unstable();
    columns.get(columns.len() / 2).copied()
}

impl Verdict<'_> {
    fn read_step(&self, step: &Step, draft: &mut Draft) {
        let (page, &Step { row, ref fields, name, comment, .. }) = (self.page, step);
        let (number, place) = (row.number.value, page.words[row.at].span());
        if row.number.is_garbled && number == draft.next_number() {
            misnumbered(place.clone(), number, draft);
        } else if number > 0 {
            draft.check_number(number, place.clone());
        }

        let run_on = &comment[..comment.iter().take_while(|word| word.gap == Gap::Blank).count()];
        // A scrap after a name such as `SIN` or `X` is the rest of a name that cannot be read.
        let is_scrap = |word: &Word| word.text != "-" && word.text.matches(char::is_alphanumeric).count() <= 1;
        let is_open = name.last().is_some_and(|word| OPEN_NAMES.contains(&&*word.folded()));
        let is_broken = is_open && run_on.first().is_some_and(is_scrap);
        if name.first().zip(self.comment_column).is_some_and(|(name, comments)| name.column >= comments) {
            return draft.empty(place);
        } else if is_broken && !self.has_run_on_comments {
            return draft.unknown(name[0].start..span_of(run_on).end, None, None);
        }
        read_step(&page.words[row.body.clone()], fields, place, draft);
        let left = &page.words[..row.body.start + fields.name_at][page.lines[row.lines.start].words.start..];
        let is_remark = |word: &Word| word.text.len() > 2 && word.text.contains(char::is_alphabetic) && !is_title(word);
        let left =
            left.chunk_by(|_, next| next.runs_on()).find(|cell| !self.shares_lines && cell.iter().any(is_remark));
        let remark = if comment.is_empty() { left } else { Some(comment) };
        remark.inspect(|words| draft.comment(&page.text[span_of(words)]));

        // Such a name may be only the start of what the cell says: `x squared`, `D to R`, `RCL    A is the area`.
        let is_sentence =
            number == self.last.value && run_on.iter().all(|word| !word.text.contains(char::is_uppercase));
        let is_plain = fields.name.is_some_and(|name| !name.is_distinct && (!self.has_run_on_comments || is_sentence));
        let is_bare_call = draft.steps.last().is_some_and(|step| step.is_bare_call);
        let is_split = name.iter().skip(1).any(|word| word.gap >= Gap::Wide);
        if !name.is_empty() && !run_on.is_empty() && (is_broken || is_plain || is_bare_call || is_split) {
            doubt_comment(comment, number, draft);
        }
        self.check_left_out(step.rest.clone(), step, draft);
    }

    fn strength(&self, words: &[Word]) -> Strength {
        Layout::glance(self.page.text, words).strength()
    }

    /// Looks for a step in each line of some words beside a step.
    fn check_left_out(&self, words: Range<usize>, step: &Step, draft: &mut Draft) {
        let (page, number) = (self.page, step.row.number.value);
        let is_end = words.start > step.row.at && self.steps.iter().all(|other| other.row.at <= step.row.at);
        for part in page.words[words].chunk_by(|_, next| next.gap != Gap::Line) {
            let line = page.lines.partition_point(|line| line.span.end <= part[0].start);
            let (is_line, part) = (part.len() == page.lines[line].words.len(), &part[..part.len().min(REACH)]);
            let code = uncommented(part);
            // Some exports add a heading such as `*LBL A:`.
            let is_heading = || page.line_text(line).trim_end().ends_with(':') && are_steps(code);
            if is_line && (code.is_empty() || is_heading()) || draft.is_full() {
                continue;
            }
            let is_close = page.lines[line].blanks_above <= page.lines[step.row.lines.start].blanks_above;
            let numbered = (0..part.len()).find_map(|at| Some((at, self.stray_number(&part[at..], number)?)));
            match numbered.filter(|&(_, stray)| is_close || !is_end || stray > self.last.value) {
                Some((at, stray)) => self.refuse_number(part[at].span(), stray, draft),
                None if !is_line => self.check_comment(code, number, is_end, draft),
                None if is_end && is_close && !page.lines[line].is_after_fence => self.check_line_below(code, draft),
                None if number + 1 == self.last.value && self.is_prose(code, step) => {
                    let message =
                        format!("step {:03} stands apart from the listing, and is taken as its last", number + 1);
                    draft.warn(DoubtfulStep, page.words[self.steps[self.steps.len() - 1].row.at].span(), message, "");
                }
                None if draft.next_number() <= number + 1 => self.check_unnumbered_line(code, is_end, draft),
                None => {}
            }
        }
    }

    /// Beyond the listing's end, a line must be plainly a step to be worth a warning.
    fn check_unnumbered_line(&self, words: &[Word], is_end: bool, draft: &mut Draft) {
        let cell = words.chunk_by(|_, next| next.gap < Gap::Wide).next().unwrap_or(words);
        let is_head = cell.len() <= 2 && cell.iter().any(|word| matches!(split_head(word.text), Some((_, ""))));
        if is_head || are_steps(cell) && (!is_end || self.strength(cell) == Strength::Strong) {
            draft.warn(SkippedLine, span_of(cell), "this line has no step number, and is left out", MARK_COMMENTS);
        }
    }

    /// Whether a line below a step is no step, and not the rest of its comment.
    fn is_prose(&self, line: &[Word], above: &Step) -> bool {
        let is_below = line[0].start > self.page.words[above.row.at].start && !self.shares_lines;
        is_below && line[0].column <= self.page.words[above.row.at].column && self.strength(line) < Strength::Weak
    }

    /// The number that the words start with, if they are a step of this listing. `beside` is that of the nearest step.
    fn stray_number(&self, words: &[Word], beside: usize) -> Option<usize> {
        let due = self.last.value + 1;
        let is_glued = words[0].text.get(..3).is_some_and(|start| start.parse() == Ok(due));
        let Some(number) = StepNumber::of(self.page.text, &words[0]) else {
            return (is_glued && words[0].text.contains(char::is_uppercase)).then_some(due);
        };
        let is_in_place = words[0].gap == Gap::Line || self.shares_lines;
        let least = match number.value {
            0 => Strength::Strong,
            value if (due..due + NEAR).contains(&value) || is_in_place && value.abs_diff(beside) <= NEAR => {
                Strength::Weak
            }
            _ if is_in_place => Strength::Strong,
            _ => return None,
        };
        let is_example = !number.is_unmistakable() && number.value >= due && is_keystroke(&words[1..]);
        (self.last.is_styled_like(number) && self.strength(&words[1..]) >= least && !is_example).then_some(number.value)
    }

    fn refuse_number(&self, place: Range<usize>, number: usize, draft: &mut Draft) {
        match self.steps.iter().any(|step| step.row.number.value == number) {
            true => draft.error(place, format!("step {number:03} is repeated"), "remove one, or correct its number"),
            false if number == 0 => draft.error(place, "step 000 cannot hold an instruction", "the first step is 001"),
            false if number < self.last.value => draft.error(place, format!("step {number:03} is out of order"), ""),
            false => misnumbered(place, self.last.value + 1, draft),
        }
    }

    /// Where steps share lines, even a cell of its own does not show that something is a comment.
    fn check_comment(&self, comment: &[Word], step: usize, is_end: bool, draft: &mut Draft) {
        let is_step = |words: &&[Word]| {
            let is_run_on = words.len() == comment.len() && words[0].gap == Gap::Blank;
            let is_cell = self.shares_lines && words[0].gap == Gap::Wide;
            (is_run_on || is_cell) && are_steps(words)
                || (is_cell || is_run_on && is_end && self.shares_lines) && self.strength(words) == Strength::Strong
        };
        (0..comment.len()).map(|at| &comment[at..]).find(is_step).inspect(|words| doubt_comment(words, step, draft));
    }

    /// No later number can show that the last step is lost. It may follow what is left of its number, or a comment.
    fn check_line_below(&self, words: &[Word], draft: &mut Draft) {
        let is_short = |text: &str| text.len() <= self.last.digits + 1 && text.matches(char::is_lowercase).count() < 2;
        let is_remnant = |word: &&Word| is_short(word.text) || is_title(word);
        let (remnants, due) = (words.iter().take(2).take_while(is_remnant).count(), self.last.value + 1);
        let is_number_first = self.steps.iter().all(|step| self.page.words[step.row.at].gap == Gap::Line);
        let starts = (0..words.len()).filter(|&at| at <= remnants || !is_number_first && !words[at].runs_on());
        match starts.map(|at| self.strength(&words[at..])).max() {
            Some(Strength::Strong) => misnumbered(span_of(words), due, draft),
            _ if words[0].text.parse().is_ok_and(|number: usize| number != due) && is_keystroke(&words[1..]) => {}
            _ if matches!(words, [word] if word.text.parse() == Ok(due)) => misnumbered(span_of(words), due, draft),
            Some(Strength::Weak) => {
                draft.warn(DoubtfulStep, span_of(words), format!("this may be step {due:03}"), MARK_COMMENTS)
            }
            _ => {}
        }
    }
}

fn doubt_comment(words: &[Word], step: usize, draft: &mut Draft) {
    let quoted = draft.findings.quote(&span_of(words));
    let message = format!("step {step:03}: `{quoted}` is taken as a comment, but may not be one");
    draft.warn(DoubtfulStep, span_of(words), message, MARK_COMMENTS);
}

fn misnumbered(place: Range<usize>, due: usize, draft: &mut Draft) {
    let message = format!("this looks like step {due:03}, but does not start with that number and a blank");
    draft.error(place, message, "number it, or set it apart from the listing");
}
