//! Steps that stand in several places, as a subroutine after the last step.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use hp67_machine::{Code, Instruction, Label, Operand};

use super::rewrite::{Rewrite, RewriteKind};
use super::seam::{Seam, runs_off_the_end};
use crate::flow::RETURNS;

/// Longer runs are not looked for, which bounds the search.
const LONGEST: usize = 56;

/// Takes the run that saves most, again and again, while a label is free. It leaves the places of `others` alone.
pub(super) fn rewrites(
    codes: &[Code],
    steps: &[Instruction],
    seams: &[Seam],
    waiting: &[usize],
    others: &[Rewrite],
) -> Vec<Rewrite> {
    use Instruction::{GoSub, GoTo, Return, RunStop};
    // The `R/S` of empty memory has stopped the program so far. A test at the end would skip it.
    let stops = match steps.last() {
        Some(last) if last.can_skip() => 2,
        _ => usize::from(runs_off_the_end(steps)),
    };
    let mut is_free: Vec<bool> =
        steps.iter().zip(waiting).map(|(&step, &calls)| can_move(step) && calls < RETURNS).collect();
    others.iter().flat_map(|other| &other.places).for_each(|place| is_free[place.clone()].fill(false));
    let is_unused = |&label: &Label| {
        let uses = [Instruction::Label(label), GoTo(Operand::Direct(label)), GoSub(Operand::Direct(label))];
        !(Label::A..=Label::E).contains(&label) && !uses.iter().any(|step| steps.contains(step))
    };

    let mut rewrites = Vec::new();
    for label in Label::ALL.into_iter().filter(is_unused) {
        let as_subroutine = |places: Vec<Range<usize>>| {
            let mut appended = vec![Code::from(RunStop); stops];
            appended.push(Instruction::Label(label).into());
            appended.extend(&codes[places[0].clone()]);
            appended.push(Return.into());
            let replacement = vec![GoSub(Operand::Direct(label)).into()];
            Rewrite { kind: RewriteKind::Subroutine, places, replacement, appended }
        };
        let candidates = repeated_runs(codes, steps, seams, &is_free).map(as_subroutine);
        let best = candidates.min_by_key(|rewrite| (Reverse(rewrite.saved()), rewrite.places[0].start));
        let Some(best) = best.filter(|best| best.saved() > 0) else { break };
        best.places.iter().for_each(|place| is_free[place.clone()].fill(false));
        rewrites.push(best);
    }
    rewrites
}

/// Whether a step does the same within a subroutine. Where the program waits, the user's keys may end or add calls.
fn can_move(step: Instruction) -> bool {
    use Instruction::*;
    !matches!(step, Label(_) | GoTo(_) | GoSub(_) | Return | RunStop | Pause | WriteData)
}

/// The places of each run that stands more than once, and that neither begins nor ends in the middle of anything.
fn repeated_runs<'a>(
    codes: &'a [Code],
    steps: &[Instruction],
    seams: &[Seam],
    is_free: &[bool],
) -> impl Iterator<Item = Vec<Range<usize>>> + use<'a> {
    let is_edge = |at: usize| seams[at].is_plain(steps.get(at));
    let mut runs: BTreeMap<&[Code], Vec<Range<usize>>> = BTreeMap::new();
    for start in (0..steps.len()).filter(|&start| is_edge(start)) {
        let longest = is_free[start..].iter().take(LONGEST).take_while(|&&is_free| is_free).count();
        for end in (start + 2..=start + longest).filter(|&end| is_edge(end)) {
            let places = runs.entry(&codes[start..end]).or_default();
            if places.last().is_none_or(|last| last.end <= start) {
                places.push(start..end);
            }
        }
    }
    runs.into_values().filter(|places| places.len() > 1)
}
