//! Takes what the ordinary reader made of a text that it refuses, and turns each of its objections into a doubt.

use std::ops::Range;

use hp67_machine::Code;

use super::confusions::Lessons;
use super::excerpts::{is_prose, line_at, rest_of_line, words_in};
use super::left_out;
use super::matcher::{MOST_FIELD_WORDS, Matcher};
use super::spellings::Field;
use super::weighed::{Provenance, Trust, Weighed};
use crate::cells::Page;
use crate::diagnostic::Findings;
use crate::key_codes::Coded;
use crate::listing::{Draft, DraftStep, StepNumber};
use crate::mark::without_reading;
use crate::word::{Gap, Word};
use crate::{Diagnostic, Lint};

/// The reader's own guess goes before spellings that are about as near.
const GUESSED: f32 = 3.0;

/// The reader's steps. If a recogniser made the text, even those that it is sure of are weighed.
pub(super) fn steps_of(page: &Page, draft: &Draft, provenance: Provenance) -> Vec<Weighed> {
    let mut matcher = Matcher::new(page.text, Lessons::default());
    // A step without bytes only stands for a number that is out of order.
    let written: Vec<&DraftStep> = draft.steps.iter().filter(|step| !step.span.is_empty()).collect();
    let mut steps = Vec::new();
    // The digits of a whole number share their words, which are no one name.
    for sharing in written.chunk_by(|one, next| one.span == next.span) {
        let may_be_misread = provenance == Provenance::Recognised && sharing.len() == 1;
        steps.extend(sharing.iter().map(|step| weighed(page, step, may_be_misread, &mut matcher)));
    }
    doubt_remarks(page, &mut steps);
    steps
}

fn weighed(page: &Page, step: &DraftStep, may_be_misread: bool, matcher: &mut Matcher) -> Weighed {
    let words = words_in(page, &step.span);
    let name = matcher.matches(Field::Name, words);
    let mut weighed =
        Weighed::exactly(step.code.unwrap_or(Code::from(0)), step.span.clone(), line_at(page, &step.span));
    weighed.origin.comment = step.comment.clone();
    let is_by_name_alone = !step.is_coded && step.code.is_some_and(|code| name.get(code.byte()).is_some());
    if let Some(choices) = step.choices.as_ref().filter(|choices| !choices.is_empty()) {
        (weighed.trust, weighed.raised) = (Trust::Marked, choices.clone());
        (weighed.origin.comment, weighed.as_read) = without_reading(&step.comment);
    } else if step.code.is_none() && !step.is_unknown && is_step_number(page, words) {
        weighed = Weighed { origin: weighed.origin, ..Weighed::lost() };
    } else if step.code.is_none() || step.is_unknown {
        weighed = Weighed { costs: name.costs(), spelled: None, trust: Trust::Suspect, ..weighed };
        if let Some(guess) = step.code {
            weighed.costs[usize::from(guess.byte())] = weighed.least_cost() - GUESSED;
        }
    } else if may_be_misread && is_by_name_alone {
        weighed.costs = name.costs();
    }
    weighed
}

fn is_step_number(page: &Page, words: &[Word]) -> bool {
    matches!(words, [word] if StepNumber::of(page.text, word).is_some())
}

fn is_garbled_number(page: &Page, span: &Range<usize>) -> bool {
    matches!(words_in(page, span), [word] if StepNumber::of(page.text, word).is_some_and(|number| number.is_garbled))
}

/// Where no step numbers say that a faulty line is a step, it may be a remark, with all that was read on it.
fn doubt_remarks(page: &Page, steps: &mut [Weighed]) {
    let line =
        |step: &Weighed| page.line_of(page.words.partition_point(|word| word.span().end <= step.origin.span.start));
    for on_line in steps.chunk_by_mut(|one, next| line(one) == line(next)) {
        let Some(words) = page.lines.get(line(&on_line[0])).map(|_| page.code_on(line(&on_line[0]))) else { continue };
        let is_unnumbered = words.first().is_some_and(|first| on_line[0].overlaps(&first.span()));
        if is_unnumbered && on_line.iter().any(|step| step.spelled.is_none() && step.trust == Trust::Suspect) {
            let is_remark = words.len() > 2 && words.iter().any(is_prose);
            // A short line may be one name that has fallen apart.
            let doubted = on_line
                .iter_mut()
                .filter(|step| is_remark || words.len() <= MOST_FIELD_WORDS || step.spelled.is_none());
            doubted.for_each(|step| step.distrust(if is_remark { Trust::Unlikely } else { Trust::Optional }));
        }
    }
}

/// Makes a doubt of each error. `are_own` says that the steps are the reader's, of which none has been corrected.
pub(super) fn apply(page: &Page, findings: &Findings, steps: &mut Vec<Weighed>, are_own: bool) {
    let mut matcher = Matcher::new(page.text, Lessons::default());
    let mut left_out = Vec::new();
    for error in findings.list.iter().filter(|finding| finding.is_error()) {
        let Some(span) = error.span() else { continue };
        let touched: Vec<usize> = (0..steps.len()).filter(|&at| steps[at].overlaps(&span)).collect();
        for &at in &touched {
            // A step that has been corrected, or the one before it, explains the error.
            let is_plain = steps[at.saturating_sub(1)..=at].iter().all(|step| step.spelled.is_some());
            let may_be_prose =
                !steps[at].origin.comment.is_empty() || words_in(page, &steps[at].origin.span).iter().any(is_prose);
            if are_own || is_plain && error.lint().map_or(may_be_prose, |lint| lint != Lint::SkippedLine) {
                doubt_step(page, error, &mut steps[at], &mut matcher);
            }
        }
        if are_own && error.lint() == Some(Lint::DoubtfulStep) {
            touched.first().into_iter().for_each(|&at| move_column_down(page, at, steps));
        }
        if touched.is_empty() && error.lint().is_some() && !is_garbled_number(page, &span) {
            left_out.push(span);
        } else if touched.is_empty() && are_own {
            // It is about a step's number, or a sign beside it.
            let next = steps.iter().position(|step| step.origin.span.start >= span.start);
            next.or(steps.len().checked_sub(1)).into_iter().for_each(|at| steps[at].distrust(Trust::Suspect));
        }
    }
    left_out::offer(page, &left_out, steps, &mut matcher);
}

/// If a step heads a second column, which the reader has read across, that column goes below the first.
fn move_column_down(page: &Page, head: usize, steps: &mut [Weighed]) {
    let column = |step: &Weighed| {
        words_in(page, &step.origin.span).first().filter(|word| word.gap == Gap::Wide).map(|word| word.column)
    };
    let Some(own) = column(&steps[head]).filter(|&own| column(&steps[0]) != Some(own)) else { return };
    let ends_line =
        |step: &Weighed| rest_of_line(page, step.origin.span.end).first().is_none_or(|next| next.gap >= Gap::Comment);
    let in_column = || steps.iter().filter(|step| column(step) == Some(own));
    if in_column().count() > 1 && in_column().all(ends_line) {
        steps.sort_by_key(|step| column(step) == Some(own));
        steps.iter_mut().filter(|step| column(step) == Some(own)).for_each(|step| step.distrust(Trust::Optional));
    }
}

fn doubt_step(page: &Page, error: &Diagnostic, step: &mut Weighed, matcher: &mut Matcher) {
    if error.lint() == Some(Lint::CodeMismatch) {
        let on_line = rest_of_line(page, step.origin.span.start);
        let mut starts = (1..on_line.len()).map(|at| Vec::from_iter(Coded::on_either_model(&on_line[at..])));
        let coded = starts.find(|coded| !coded.is_empty()).unwrap_or_default();
        coded.into_iter().filter_map(|coded| coded.code).for_each(|code| step.raise(code, ""));
    }
    step.weigh_longer_names(page, matcher);
    // A year, a page number or a rule reads as keys too.
    let written = &page.text[step.origin.span.clone()];
    let has_name = written.len() > 1 && written.contains(char::is_alphabetic);
    step.distrust(match error.lint() {
        Some(Lint::DoubtfulStep) if step.spans.len() > 1 => Trust::Suspect,
        Some(Lint::DoubtfulStep) if has_name => Trust::Optional,
        Some(Lint::DoubtfulStep) => Trust::Unlikely,
        _ => Trust::Suspect,
    });
}
