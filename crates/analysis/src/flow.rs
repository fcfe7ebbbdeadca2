//! Where a program can go from each step.
//!
//! See `docs/calculator/machine.md`, section 8.

use std::collections::{BTreeMap, BTreeSet};

use hp67_machine::{Instruction, Label, Number, Operand, Program, Step, UserKey};

use crate::set::Set;

/// The calls that can wait for their `RTN`.
pub(crate) const RETURNS: usize = 3;

/// Where a `GTO` or `GSB` leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Targets {
    /// To one of these steps. There is none if the label is missing.
    Known(Set<Step>),
    /// It depends on a number in I that only a run can tell.
    Unknown,
}

/// The steps of a program, and what can follow each.
///
/// On its own it leaves every indirect branch [unknown](Targets::Unknown). That of an [`Analysis`](crate::Analysis) has
/// also followed the numbers into I.
#[derive(Clone, Debug)]
pub struct FlowGraph {
    program: Program,
    /// The targets of the indirect branches that are known, and the likely ones of the others.
    indirect: BTreeMap<Step, Set<Step>>,
    likely: BTreeMap<Step, Set<Step>>,
}

impl FlowGraph {
    /// That of a program.
    pub fn of(program: &Program) -> Self {
        let mut flow = Self { program: program.clone(), indirect: BTreeMap::new(), likely: BTreeMap::new() };
        let indirect = flow.steps().filter(|&step| flow.is_indirect(step));
        flow.likely = indirect.map(|step| (step, flow.unnamed_labels_in_sight(step))).collect();
        flow
    }

    pub(crate) fn resolve(&mut self, indirect: BTreeMap<Step, Set<Step>>) {
        self.indirect = indirect;
    }

    /// The program.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The `LBL` that the branch at a step reaches, if it names one and finds it. The search goes forward from there.
    pub fn target(&self, step: Step) -> Option<Step> {
        match self.operand(step)? {
            Operand::Direct(label) => self.program.find_label(label, step),
            Operand::Indirect => None,
        }
    }

    /// Where a step leads, if it is a `GTO` or `GSB`.
    pub fn targets(&self, step: Step) -> Option<Targets> {
        Some(match self.operand(step)? {
            Operand::Direct(_) => Targets::Known(self.target(step).into_iter().collect()),
            Operand::Indirect => self.indirect.get(&step).copied().map_or(Targets::Unknown, Targets::Known),
        })
    }

    /// Every `GTO` and `GSB`, with where it leads.
    pub fn branches(&self) -> impl Iterator<Item = (Step, Targets)> + '_ {
        self.steps().filter_map(|step| Some((step, self.targets(step)?)))
    }

    /// The branches that are known to lead to a step.
    pub fn branches_to(&self, target: Step) -> Set<Step> {
        let leads_there = |targets| matches!(targets, Targets::Known(steps) if steps.contains(target));
        self.branches().filter(|&(_, targets)| leads_there(targets)).map(|(step, _)| step).collect()
    }

    /// Whether the search of some branch can end at this label. An unknown one can find the next label of any name.
    pub fn can_find(&self, label: Step) -> bool {
        self.branches().any(|(step, targets)| match targets {
            Targets::Known(steps) => steps.contains(label),
            Targets::Unknown => self.labels_in_sight(step).contains(label),
        })
    }

    /// Whether some branch can go anywhere at all: with a negative I, even to a step that is no label.
    pub fn has_unknown_branch(&self) -> bool {
        self.branches().any(|(_, targets)| targets == Targets::Unknown)
    }

    /// Where the indirect branch at a step leads with this number in I, unless it shows `Error`.
    pub fn target_by_index(&self, step: Step, i: Number) -> Option<Step> {
        match usize::try_from(i.index()).ok()? {
            steps @ 1..=999 if i.is_negative() => Some(step.back(steps)),
            index => self.program.find_label(*Label::ALL.get(index)?, step),
        }
    }

    /// The labels that a search from a step can find: the next of each name.
    fn labels_in_sight(&self, step: Step) -> Set<Step> {
        Label::ALL.into_iter().filter_map(|label| self.program.find_label(label, step)).collect()
    }

    /// The labels that an unknown branch at a step is probably meant for, as neither a key nor a branch names them.
    pub(crate) fn likely_targets(&self, step: Step) -> Set<Step> {
        self.likely.get(&step).copied().unwrap_or_default()
    }

    fn unnamed_labels_in_sight(&self, step: Step) -> Set<Step> {
        let named: Set<Step> = self.steps().filter_map(|step| self.target(step)).collect();
        let is_numeric = |&step: &Step| self.label(step).is_some_and(|label| label < Label::A);
        (self.labels_in_sight(step) - named).iter().filter(is_numeric).collect()
    }

    /// The label that a step is, if it is one.
    pub fn label(&self, step: Step) -> Option<Label> {
        match self.program.code(step).instruction()? {
            Instruction::Label(label) => Some(label),
            _ => None,
        }
    }

    /// The labels at which a key can start the program. A key searches from where the program has stopped, so it can
    /// find a second label of its name too.
    pub fn key_starts(&self) -> Vec<(Step, UserKey)> {
        let rests = self.steps().filter_map(|step| match self.program.code(step).instruction()? {
            Instruction::Return | Instruction::RunStop => Some(step.next()),
            Instruction::Pause => Some(step),
            _ => (self.targets(step)? == Targets::Known(Set::default())).then_some(step),
        });
        let mut starts = BTreeSet::new();
        for rest in rests.chain([Step::FIRST]) {
            let found = |key: UserKey| Some((self.program.find_label(key.label(), rest)?, key));
            starts.extend(UserKey::ALL.into_iter().filter_map(found));
        }
        starts.into_iter().collect()
    }

    /// The written steps that can come next at the same depth of calls, as far as they are known. A user goes on after
    /// `R/S`, but not after `RTN`.
    pub fn successors(&self, step: Step) -> Set<Step> {
        let next = match self.program.code(step).instruction() {
            Some(Instruction::Return) => Set::default(),
            Some(Instruction::GoTo(_)) => self.known_targets(step),
            Some(test) if test.can_skip() => Set::from_iter([step.next(), step.next().next()]),
            _ => step.next().into(),
        };
        next.iter().filter(|step| step.number() <= self.program.codes().len()).collect()
    }

    /// The steps that can be reached from these, through calls too, by the branches that are known.
    pub fn reach(&self, starts: Set<Step>) -> Set<Step> {
        let (mut reached, mut open) = (Set::default(), Vec::from_iter(starts.iter()));
        while let Some(step) = open.pop() {
            if reached.insert(step) {
                open.extend((self.successors(step) | self.known_targets(step)).iter());
            }
        }
        reached
    }

    /// Where a user can start, by a key or by a keyed `GSB`: step 001 and every label.
    pub fn entry_points(&self) -> Set<Step> {
        self.steps().filter(|&step| step == Step::FIRST || self.label(step).is_some()).collect()
    }

    /// The calls that can be the fourth in a row without a return, so that the oldest return is lost.
    pub fn deep_calls(&self) -> Set<Step> {
        let (mut seen, mut too_deep) = ([Set::default(); RETURNS + 1], Set::default());
        let mut open: Vec<_> = self.entry_points().iter().map(|step| (step, 0)).collect();
        while let Some((step, depth)) = open.pop() {
            if !seen[depth].insert(step) {
                continue;
            }
            open.extend(self.successors(step).iter().map(|next| (next, depth)));
            if matches!(self.program.code(step).instruction(), Some(Instruction::GoSub(_))) {
                match depth {
                    RETURNS => too_deep |= step.into(),
                    _ => open.extend(self.known_targets(step).iter().map(|target| (target, depth + 1))),
                }
            }
        }
        too_deep
    }

    pub(crate) fn known_targets(&self, step: Step) -> Set<Step> {
        match self.targets(step) {
            Some(Targets::Known(steps)) => steps,
            _ => Set::default(),
        }
    }

    pub(crate) fn steps(&self) -> impl Iterator<Item = Step> + '_ {
        self.program.numbered_codes().map(|(step, _)| step)
    }

    pub(crate) fn is_indirect(&self, step: Step) -> bool {
        self.operand(step) == Some(Operand::Indirect)
    }

    fn operand(&self, step: Step) -> Option<Operand<Label>> {
        match self.program.code(step).instruction()? {
            Instruction::GoTo(operand) | Instruction::GoSub(operand) => Some(operand),
            _ => None,
        }
    }
}
