//! Lines that were left out, and read as steps.

use hp67_machine::Instruction;

use super::account::{Account, Dropped, Objection, Side, Topic, unglued};
use super::margins::Margins;
use super::numbers::is_quotation;
use crate::grammar::phrases;
use crate::key_codes::Coded;
use crate::listing::blocks::MOST_LINES_BY_HAND;
use crate::listing::layout::{Layout, Strength};
use crate::listing::readings::{Name, Sequence, StepNumber, are_steps, cells, first_cell, is_keystroke, is_title};
use crate::vocabulary::split_head;
use crate::word::Word;

/// What is no further than so many lines from an open end of the listing may go on from it.
const NEAR: usize = 6;
/// A step is looked for in so many cells of a line.
const MOST_CELLS: usize = 6;

/// How much of a line reads as steps.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    /// All of its first cell.
    Whole,
    /// All that follows a scrap which may be what is left of a step number.
    AfterScrap,
    /// A later cell, or only the start of the first.
    Part,
}

/// A line that was left out and holds steps.
struct Suspect<'p> {
    dropped: &'p Dropped<'p>,
    extent: Extent,
    sequence: Sequence,
    /// Prose is not spelled so.
    is_distinct: bool,
}

pub(super) fn objections(account: &Account, margins: &Margins) -> Vec<Objection> {
    let suspects = account.dropped.iter().filter(|dropped| !is_quotation(account, dropped));
    let suspects: Vec<Suspect> = suspects.filter_map(|dropped| Suspect::of(account, dropped)).collect();
    let is_running = |above: &Suspect, below: &Suspect| above.dropped.line + 1 == below.dropped.line;
    let mut objections = Vec::new();
    for run in suspects.chunk_by(is_running) {
        let touching =
            run.iter().find(|line| account.touches(line.dropped.line) && line.is_doubtful_nearby(account, margins));
        let is_outside = account.side(run[0].dropped.line) != Side::Inside;
        let doubtful = touching.or_else(|| (is_outside && is_doubtful_outside(account, run)).then(|| &run[0]));
        objections.extend(doubtful.map(|first| objection(account, first, run.len())));
    }
    objections.extend(sentence_at_open_end(account));
    objections.extend(account.dropped.iter().filter_map(|dropped| half_a_name(account, dropped)));
    objections
}

fn objection(account: &Account, suspect: &Suspect, lines: usize) -> Objection {
    let words = suspect.dropped.words;
    let what = match lines {
        1 => format!("`{}` reads as a step", account.quote(words)),
        _ => format!("{lines} lines from `{}` on read as steps", account.quote(words)),
    };
    let place = match account.side(suspect.dropped.line) {
        Side::Before => "before step 001".to_owned(),
        Side::Inside => "of the listing".to_owned(),
        Side::After => format!("where step {:03} would be", account.next_number()),
    };
    let help = match account.is_numbered() {
        true => "number each step as the others are, and start a comment with `;`",
        false => "start each line that is no step with `;`, also between the parts of the program",
    };
    Objection::skipped(words, format!("{what}, and would be left out {place}"), help)
}

impl<'p> Suspect<'p> {
    fn of(account: &Account, dropped: &'p Dropped<'p>) -> Option<Self> {
        let words = dropped.words;
        let suspect = |extent, (sequence, is_distinct)| Self { dropped, extent, sequence, is_distinct };
        let has_padded_number =
            StepNumber::of(account.page.text, &words[0]).is_some_and(|number| number.is_padded() && number.digits > 2);
        if has_padded_number && let Some(steps) = steps_after_scrap(account, words) {
            return Some(suspect(Extent::AfterScrap, steps));
        }
        if let Some(steps) = steps_filling(account, words) {
            // Some exports add a heading such as `*LBL A:`.
            let is_heading =
                account.page.line_text(dropped.line).trim_end().ends_with(':') && steps.0.starts_with_label();
            return (!is_heading).then(|| suspect(Extent::Whole, steps));
        }
        if let Some(steps) = steps_after_scrap(account, words) {
            return Some(suspect(Extent::AfterScrap, steps));
        }
        let mut starts =
            cells(words).take(MOST_CELLS).scan(0, |at, cell| Some(&words[std::mem::replace(at, *at + cell.len())..]));
        starts.find_map(|rest| {
            let is_among_steps = account.touches(dropped.line) && account.step_columns.contains(&rest[0].column);
            let whole = is_among_steps.then(|| steps_filling(account, rest)).flatten();
            whole.map(|steps| suspect(Extent::Whole, steps)).or_else(|| {
                let name = Name::of(account.page.text, rest).filter(|name| name.is_distinct)?;
                Some(suspect(Extent::Part, (Sequence::one(Some(name.code)), true)))
            })
        })
    }

    /// For a line in the listing, or next to it.
    fn is_doubtful_nearby(&self, account: &Account, margins: &Margins) -> bool {
        let (words, side) = (self.dropped.words, account.side(self.dropped.line));
        let is_counted = account.is_numbered() && side != Side::After;
        let is_wrapped_comment = margins.is_comment_column(words[0].column)
            && (is_counted || !self.is_distinct || self.extent == Extent::Part);
        let is_example = side != Side::Inside && words.len() > 1 && self.sequence.has_user_key
            || side == Side::After
                && self.extent == Extent::Whole
                && self.sequence.steps.len() > 1
                && is_keystroke(&words[1..])
                && account.is_numbered();
        if is_wrapped_comment || is_example || self.repeats_step_above(account) {
            return false;
        }
        if self.extent == Extent::Part {
            return !is_counted;
        }
        if !account.is_numbered() {
            return true;
        }
        // A numbered step is one key, so `12` and `- 2 -` are page numbers.
        let is_one_key =
            self.sequence.steps.len() == 1 && (!self.sequence.is_numbers() || first_cell(words)[0].text.len() == 1);
        let is_page_number = !self.is_distinct && !words.iter().any(|word| word.text.contains(char::is_alphabetic));
        let is_heading = is_counted && matches!(self.sequence.steps[..], [step] if account.has_label(step));
        !is_heading
            && (is_one_key || self.extent == Extent::AfterScrap || !is_page_number || is_signs_after_last(self, side))
    }

    /// Whether it is the key codes of the step above it.
    fn repeats_step_above(&self, account: &Account) -> bool {
        let above = account
            .taken
            .partition_point(|taken| taken.line < self.dropped.line)
            .checked_sub(1)
            .map(|at| &account.taken[at]);
        let Some(above) = above.filter(|above| !above.is_coded && above.line + 1 == self.dropped.line) else {
            return false;
        };
        let words = first_cell(self.dropped.words);
        Coded::on_either_model(words).any(|coded| coded.length == words.len() && coded.is_of(above.code))
    }
}

/// `2 *` straight below the last step may be two more.
fn is_signs_after_last(suspect: &Suspect, side: Side) -> bool {
    side == Side::After && suspect.sequence.steps.len() == 2 && !suspect.sequence.is_numbers()
}

/// The steps that are all of the first cell, and whether one of them is distinct.
fn steps_filling(account: &Account, words: &[Word]) -> Option<(Sequence, bool)> {
    let (text, cell) = (account.page.text, first_cell(words));
    let confirmed = account.glance(words).confirmed().or_else(|| Layout::name_before_codes(text, words));
    let by_name = || Name::of(text, cell).filter(|name| name.length == cell.len() && name.is_distinct);
    if let Some(step) = confirmed.or_else(|| by_name().map(|name| name.code)) {
        return Some((Sequence::one(Some(step)), true));
    }
    if let Some(coded) = Coded::on_either_model(cell).find(|coded| coded.length == cell.len()) {
        let is_distinct = coded.length > 1 && cell.iter().all(|word| word.text.len() > 1);
        if is_distinct || account.has_only_codes && cell[0].text.len() > 1 {
            return Some((Sequence::one(coded.code), is_distinct));
        }
    }
    let parts: Vec<_> = phrases(cell).take_while(|(phrase, _)| phrase.is_steps()).map(|(_, range)| range).collect();
    let is_distinct =
        parts.iter().any(|range| Name::of(text, &cell[range.clone()]).is_some_and(|name| name.is_distinct));
    (parts.last()?.end == cell.len()).then(|| (Sequence::of(cell), is_distinct))
}

/// The step after `Step`, `007a`, `(9)` or a bullet, or glued to its number as in `009RTN`.
fn steps_after_scrap(account: &Account, words: &[Word]) -> Option<(Sequence, bool)> {
    let is_scrap = |word: &&Word| {
        let has_digit = word.text.contains(|c: char| c.is_ascii_digit()) && word.text.len() <= 6;
        has_digit || is_title(word) || word.text.chars().count() <= 3 && !word.text.contains(char::is_lowercase)
    };
    let step_in = |words: &[Word]| {
        let steps = steps_filling(account, words).filter(|(sequence, _)| sequence.steps.len() == 1);
        let is_key = |(sequence, _): &(Sequence, bool)| !sequence.is_numbers() || words[0].text.len() == 1;
        let starts_with_name = || Name::of(account.page.text, words).filter(|name| name.is_distinct);
        steps.filter(is_key).or_else(|| starts_with_name().map(|name| (Sequence::one(Some(name.code)), true)))
    };
    let glued = unglued(first_cell(words))
        .and_then(|(words, digits)| step_in(&words).filter(|&(_, is_distinct)| is_distinct || digits == 3));
    let scraps = words.iter().take(2).take_while(is_scrap).count();
    glued.or_else(|| (1..=scraps).filter(|&at| at < words.len()).find_map(|at| step_in(&words[at..])))
}

/// For lines running that stand apart from the listing.
fn is_doubtful_outside(account: &Account, run: &[Suspect]) -> bool {
    let (first, last) = (run[0].dropped, run[run.len() - 1].dropped);
    let mut keys = Sequence::default();
    run.iter().for_each(|line| keys.append(&line.sequence));
    let is_after = account.side(first.line) == Side::After;
    let (is_open, distance) = match is_after {
        true => (!account.program.is_closed(), first.line - account.lines.end),
        false => (!account.is_numbered() && !account.program.starts_with_label(), account.lines.start - last.line - 1),
    };
    // A program that ends without even an `R/S` may go on anywhere below.
    let breaks_off = is_after && is_open && !account.program.ends_in_call();
    let is_near = distance <= NEAR || breaks_off && run.iter().any(|line| line.is_distinct);
    let is_whole = run.iter().any(|line| line.extent != Extent::Part);

    // A table of the labels says what each does.
    if keys.steps.iter().all(|&step| account.has_label(step)) {
        return false;
    }
    if keys.has_control_step() {
        let is_never_by_hand = keys.steps.iter().any(|step| step.can_skip() || matches!(step, Instruction::Label(_)));
        let is_example =
            first.topic == Topic::Example && !is_open || keys.has_user_key && keys.steps.len() > 1 && !breaks_off;
        let could_belong = is_after || !account.is_numbered();
        let is_enough = keys.steps.len() > 1 && (could_belong || is_never_by_hand)
            || could_belong && (is_whole || is_open && is_near);
        return is_enough && (is_never_by_hand || !is_example);
    }
    if !is_after && account.is_numbered()
        || !is_whole && !(is_open && distance <= NEAR && (run.len() > 1 || breaks_off))
    {
        return false;
    }
    let is_next_to_open_end = is_open && is_near;
    if counts_up(account, run) && run.iter().any(|line| line.is_distinct) {
        return true;
    }
    if keys.is_numbers() {
        let is_digits = run.iter().all(|line| matches!(line.dropped.words, [word] if word.text.len() == 1));
        return is_next_to_open_end && (is_digits || !account.is_numbered() && distance <= 2 && first.words.len() == 1);
    }
    if is_by_hand(account, run, &keys, is_open) {
        return false;
    }
    let is_distinct = run.iter().any(|line| line.is_distinct && line.extent != Extent::Part);
    let is_before_unnumbered = !is_after && distance <= 2;
    is_next_to_open_end || is_before_unnumbered || (run.len() > 1 || keys.steps.len() > 3) && (is_open || is_distinct)
}

/// Whether the lines start with numbers that count up by one, as step numbers do and figures to key in do not.
fn counts_up(account: &Account, run: &[Suspect]) -> bool {
    let number = |line: &Suspect| StepNumber::of(account.page.text, &line.dropped.words[0]).map(|number| number.value);
    let numbers: Option<Vec<usize>> = run.iter().map(number).collect();
    run.iter().all(|line| line.dropped.topic != Topic::Example && !line.sequence.has_user_key)
        && numbers.is_some_and(|all| all.len() > 2 && all.windows(2).all(|pair| pair[0] + 1 == pair[1]))
}

/// Whether the lines are keys to press. Less shows that where the program cannot go on into them.
fn is_by_hand(account: &Account, run: &[Suspect], keys: &Sequence, is_open: bool) -> bool {
    let first = run[0].dropped;
    let ends_in_user_key = run.iter().any(|line| {
        line.sequence.has_user_key
            && (line.sequence.steps.len() > 1 || !is_open || run.len() > 1 && first.topic == Topic::Example)
    });
    let has_figure = |line: &Suspect| line.sequence.steps.len() > 1 && line.sequence.steps[0] == Instruction::Point;
    let are_settings =
        run.iter().all(|line| has_figure(line) && matches!(line.sequence.steps.last(), Some(Instruction::Store(_))));
    let between = match account.side(first.line) {
        Side::After => account.lines.end..=first.line,
        _ => first.line + run.len()..=account.lines.start,
    };
    let is_apart = between.take(NEAR + 1).any(|line| account.is_set_off(line));
    let is_call = keys.ends_in_call() && run.len() <= MOST_LINES_BY_HAND;
    // The lines of a numbered listing have one key each.
    let is_unlike_listing = account.is_numbered() && run.iter().any(has_figure);
    let is_announced =
        first.topic == Topic::Example && (!is_open || account.program.ends_in_call() || is_call || are_settings);
    ends_in_user_key
        || is_announced && is_apart
        || (is_call || are_settings) && (is_apart && !is_open || is_unlike_listing)
}

/// A sentence such as `multiply them` straight below an unnumbered listing that could go on.
fn sentence_at_open_end(account: &Account) -> Option<Objection> {
    let below = account.dropped.iter().find(|dropped| dropped.line == account.lines.end)?;
    let could_go_on = !account.is_numbered() && !account.program.is_closed() && account.touches(below.line);
    let step = account.glance(below.words);
    let code = step.step().filter(|_| could_go_on && step.strength() == Strength::Faint)?;
    let message = format!("`{}` is left out, but may be the step `{code}` and a comment", account.quote(below.words));
    Some(Objection::skipped(below.words, message, "start the comment, or the whole line, with `;`"))
}

/// A line such as `LBL` in or next to the listing, whose operand has gone to another line.
fn half_a_name(account: &Account, dropped: &Dropped) -> Option<Objection> {
    let cell = first_cell(dropped.words);
    let is_head =
        |word: &Word| !word.text.contains(char::is_lowercase) && matches!(split_head(word.text), Some((_, "")));
    let is_half = account.touches(dropped.line) && cell.len() <= 2 && cell.iter().any(is_head) && !are_steps(cell);
    let message = || format!("`{}` is left out, but may be the start of a step", account.quote(cell));
    is_half.then(|| Objection::skipped(cell, message(), "write the whole step on one line, or start this one with `;`"))
}
