//! The notes on how to save steps.

use std::ops::Range;

use hp67_analysis::{Obstacle, Rewrite, RewriteKind, shorten};
use hp67_machine::{Code, Program};

use crate::listing::Draft;
use crate::text::count;
use crate::{Diagnostic, Lint};

/// A note, with the steps that it is about, counted from 0. The last sums the others up, and has none.
pub(super) type Shortening = (Option<Range<usize>>, Diagnostic);

/// Adds the notes to a text, each at its first place. `codes` are its steps.
pub(super) fn add_notes(codes: &[Code], draft: &mut Draft) {
    for (place, note) in notes(codes) {
        match place.map(|place| (&draft.steps[place.start].span, &draft.steps[place.end - 1].span)) {
            Some((first, last)) => draft.findings.add(first.start..first.end.max(last.end), note),
            None => draft.findings.list.push(note),
        }
    }
}

pub(super) fn notes(codes: &[Code]) -> Vec<Shortening> {
    let note = |message: String| Diagnostic::note(Lint::Shorten, message);
    match shorten(codes) {
        Ok(rewrites) => {
            let placed = rewrites.iter().map(|rewrite| {
                let (what, help) = words(rewrite, codes);
                let message =
                    format!("{}: {what}, which saves {}", numbers(&rewrite.places), count(rewrite.saved(), "step"));
                (Some(rewrite.places[0].clone()), note(message).with_help(help))
            });
            placed.chain([(None, note(total(&rewrites, codes.len())))]).collect()
        }
        Err(Obstacle::CountedBranch(at)) => {
            let message = format!("step {:03}: no rewrite is safe, as `{}` may count steps", at + 1, codes[at]);
            let help = "with a negative I it goes back so many steps, and it is not certain that I is never negative";
            vec![(Some(at..at + 1), note(message).with_help(help))]
        }
        Err(_) => vec![(None, note("no rewrite is safe, as the program runs on from step 224 to step 001".into()))],
    }
}

/// What can be done, and how.
fn words(rewrite: &Rewrite, codes: &[Code]) -> (String, String) {
    let (place, new) = (&rewrite.places[0], spelled(&rewrite.replacement));
    let old = spelled(&codes[place.clone()]);
    match rewrite.kind {
        RewriteKind::Number => (format!("`{old}` can be `{new}`"), "that keys in the same number".into()),
        RewriteKind::Enter => {
            ("this `ENTER` is needless".into(), format!("`{}` lifts the stack by itself", codes[place.end]))
        }
        RewriteKind::TailCall => {
            (format!("`{old}` can be `{new}`"), "the subroutine's own RTN then returns or stops".into())
        }
        _ => (
            format!("these {} can be a subroutine", count(place.len(), "step")),
            format!("write `{new}` in each place, and after the last step `{}`", spelled(&rewrite.appended)),
        ),
    }
}

fn total(rewrites: &[Rewrite], steps: usize) -> String {
    let saved: usize = rewrites.iter().map(Rewrite::saved).sum();
    let verdict = match steps - saved {
        _ if saved == 0 => return "no rewrite was found that saves steps".into(),
        left if left > Program::CAPACITY => format!(", still {} too many", left - Program::CAPACITY),
        left if steps > Program::SIDE && left <= Program::SIDE => ", which fit on one side of a card".into(),
        _ if steps > Program::CAPACITY => ", which fit".into(),
        _ => String::new(),
    };
    format!("the rewrites save {} in all, and leave {}{verdict}", count(saved, "step"), steps - saved)
}

/// As source has them, with the figures of a number together.
fn spelled(codes: &[Code]) -> String {
    let is_figure = |code: &Code| code.name().bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let words = codes.chunk_by(|code, next| is_figure(code) && is_figure(next));
    words.map(|word| word.iter().map(|code| code.name()).collect::<String>()).collect::<Vec<_>>().join(" ")
}

/// `step 004`, or `steps 004-007, 020-023`.
fn numbers(places: &[Range<usize>]) -> String {
    match places {
        [place] if place.len() == 1 => format!("step {:03}", place.end),
        _ => {
            let ranges: Vec<_> =
                places.iter().map(|place| format!("{:03}-{:03}", place.start + 1, place.end)).collect();
            format!("steps {}", ranges.join(", "))
        }
    }
}
