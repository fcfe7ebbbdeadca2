//! Reading a listing although some of its steps cannot be read, for a search that fills them in.

use hp67_machine::{Code, Step};

use crate::listing::{Draft, with_draft};
use crate::{Compiled, Filling, Outcome, ReadOptions, bytecode};

/// With more steps than this of which nothing at all is known, it is not worth guessing.
const MOST_UNKNOWN: usize = 6;

/// A step that cannot be read, or is not there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hole {
    /// Its number.
    pub step: Step,
    /// What stands in its place.
    pub remains: Remains,
    /// What was probably meant.
    pub guess: Option<Code>,
    /// The choices of a marked step, such as `?? / or +`, likeliest first. The guess is the first that is a step. Other
    /// holes have none.
    pub choices: Vec<Filling>,
}

/// What stands in the place of a [`Hole`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remains {
    /// Words that are no step, such as `GTO O` or a mark with its choices.
    Words(String),
    /// Its step number alone, which is then its [`Origin`](crate::Origin).
    Number,
    /// The step numbers pass over it.
    Nothing,
}

/// [`read`](crate::read), but a step that cannot be read is a hole and no error. The program has the guess in its place,
/// or else a spare code.
pub fn read_with_holes(file: &[u8], options: &ReadOptions) -> Outcome<(Compiled, Vec<Hole>)> {
    if bytecode::is_bytecode(file) {
        return bytecode::decode(file).map(|compiled| (compiled, Vec::new())).into();
    }
    let read = with_draft(file, options, |mut draft| {
        let holes = take_holes(&mut draft);
        let Outcome { value, diagnostics } = draft.finish();
        Outcome { value: value.map(|compiled| (compiled, holes)), diagnostics }
    });
    read.unwrap_or_else(|error| Err(error).into())
}

fn take_holes(draft: &mut Draft) -> Vec<Hole> {
    let (mut holes, text) = (Vec::new(), draft.findings.text);
    if draft.steps.iter().filter(|step| step.code.is_none()).count() > MOST_UNKNOWN {
        return holes;
    }
    for (at, step) in (0..draft.steps.len()).map_while(|at| Some((at, Step::new(at + 1)?))) {
        let (span, guess, is_unknown) =
            (draft.steps[at].span.clone(), draft.steps[at].code, draft.steps[at].is_unknown);
        if guess.is_some() && !is_unknown {
            continue;
        }
        // A step without words is known by a step number: its own, or that of the next step that is there.
        let number =
            text[span.clone()].trim_matches(|c: char| !c.is_ascii_digit()).parse().ok().filter(|_| !is_unknown);
        let next = step.number() + draft.steps[at..].iter().take_while(|later| later.span == span).count();
        let remains = match number {
            _ if number == Some(step.number()) => Remains::Number,
            _ if number == Some(next) => Remains::Nothing,
            _ => Remains::Words(draft.findings.quote(&span)),
        };
        draft.findings.list.retain(|finding| finding.lint().is_some() || finding.span() != Some(span.clone()));
        draft.steps[at].code = guess.or(Code::spares().next());
        let choices = draft.steps[at].choices.clone().unwrap_or_default();
        holes.push(Hole { step, remains, guess, choices });
    }
    holes
}
