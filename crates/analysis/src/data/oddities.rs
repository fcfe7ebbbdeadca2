//! What the facts show to be out of the ordinary. Each is reported only if it holds on every path from some start.

use std::collections::{BTreeMap, BTreeSet};

use hp67_machine::{AngleMode, Instruction, Register, Step};

use super::explore::{Exploration, Sighting};
use super::facts::{KnownAngle, PiShare};
use crate::set::Set;
use crate::stack::Level;

/// A number that is pushed off the top of the stack before its use, so that a copy of T is used in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct LostValue {
    /// The step that pushes it off.
    pub pushed_off: Step,
    /// The first step that uses the copy.
    pub used: Step,
}

/// A multiple of π that goes into a sine, cosine or tangent, where the program has not chosen radians.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct PiAsAngle {
    /// The step of the function.
    pub step: Step,
    /// Whether the program has chosen degrees itself. Otherwise the mode is that of its card.
    pub is_in_own_degrees: bool,
}

fn all_sightings<'a>(explorations: &'a [Exploration]) -> impl Iterator<Item = Sighting<'a>> {
    explorations.iter().flat_map(Exploration::sightings)
}

pub(crate) fn lost_values(explorations: &[Exploration]) -> Vec<LostValue> {
    let mut lost = BTreeSet::new();
    // Printing the stack uses none of it in particular.
    for Sighting { node, facts, .. } in
        all_sightings(explorations).filter(|at| at.node.instruction != Instruction::PrintStack)
    {
        let pushes = node.shuffle.operands.iter().filter_map(|&level| facts.value(level).stands_in_since);
        lost.extend(pushes.map(|pushed_off| LostValue { pushed_off, used: node.step }));
    }
    let mut lost = Vec::from_iter(lost);
    lost.dedup_by_key(|value| value.pushed_off);
    lost
}

pub(crate) fn pi_as_angle(explorations: &[Exploration]) -> Vec<PiAsAngle> {
    // One key may choose the mode for the others.
    let keeps_to_degrees = |angle| matches!(angle, KnownAngle::AsFound | KnownAngle::Set(AngleMode::Degrees));
    let chooses_mode =
        |at: Sighting| matches!(at.node.instruction, Instruction::Angle(mode) if mode != AngleMode::Degrees);
    let has_other_mode = all_sightings(explorations).any(chooses_mode);
    let is_mode_left_changed =
        has_other_mode && all_sightings(explorations).any(|at| at.stops() && !keeps_to_degrees(at.facts.angle));

    let found = all_sightings(explorations).filter_map(|Sighting { node, facts, .. }| {
        let angle = match node.instruction {
            Instruction::Sin | Instruction::Cos | Instruction::Tan => facts.value(Level::X),
            Instruction::ToRectangular => facts.value(Level::Y),
            _ => return None,
        };
        let is_in_own_degrees = facts.angle == KnownAngle::Set(AngleMode::Degrees);
        let is_in_mode_of_card = !has_other_mode || facts.angle == KnownAngle::AsFound && !is_mode_left_changed;
        let is_odd = angle.pi != PiShare::None && (is_in_own_degrees || is_in_mode_of_card);
        is_odd.then_some(PiAsAngle { step: node.step, is_in_own_degrees })
    });
    found.collect::<BTreeSet<_>>().into_iter().collect()
}

/// The registers that get nothing but multiples of π, unless they are cleared.
pub(crate) fn pi_registers(explorations: &[Exploration]) -> Set<Register> {
    let (mut with_pi, mut without) = (Set::default(), Set::default());
    for sighting in all_sightings(explorations) {
        let access = sighting.access();
        match sighting.facts.writes_pi(sighting.node.instruction, &access) {
            true => with_pi |= access.writes,
            false if access.is_wholesale => {}
            false => without |= access.writes,
        }
    }
    with_pi - without
}

/// For each step that stops the program, the levels with a number that can only be meant for the user.
pub(crate) fn unused_results(explorations: &[Exploration]) -> BTreeMap<Step, Set<Level>> {
    let mut results: BTreeMap<Step, Set<Level>> = BTreeMap::new();
    for Sighting { node, facts, .. } in all_sightings(explorations).filter(Sighting::stops) {
        let levels = [Level::Y, Level::Z, Level::T].into_iter();
        let unused: Set<Level> = levels.take_while(|&level| facts.value(level).is_unused_result()).collect();
        results.entry(node.step).and_modify(|levels| *levels = *levels & unused).or_insert(unused);
    }
    results
}
