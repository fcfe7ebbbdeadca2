//! The levels of the stack that each procedure takes, returns and merely hands on.
//!
//! A subroutine that lifts the stack moves its caller's numbers too. Those never show in its formulas: the caller keeps
//! them, and only what the subroutine makes and some caller uses is returned.

use std::collections::BTreeMap;

use hp67_machine::Step;

use super::partition::Partition;
use crate::form::{Callee, Purpose};
use crate::nodes::{Node, Onward};
use crate::set::Set;
use crate::stack::{Level, Supply};

/// Where each level comes from, in terms of the stack at a procedure's start.
type Supplies = [Supply; 5];

const ALL_MADE: Supplies = [Supply::Made; 5];

pub(super) struct Signatures<'a> {
    partition: &'a Partition<'a>,
    results: &'a BTreeMap<Step, Set<Level>>,
    /// For each part, at its returns. One that never returns has none.
    supplies: Vec<Option<Supplies>>,
    returns: Vec<Set<Level>>,
    /// For each stretch, the levels at its start that are used later.
    live: Vec<Set<Level>>,
}

impl<'a> Signatures<'a> {
    pub fn of(partition: &'a Partition<'a>, results: &'a BTreeMap<Step, Set<Level>>) -> Self {
        let (parts, stretches) = (partition.parts.len(), partition.stretches.len());
        let (returns, live) = (vec![Set::default(); parts], vec![Set::default(); stretches]);
        let mut signatures = Self { partition, results, supplies: vec![None; parts], returns, live };
        signatures.find_supplies();
        signatures.find_live_levels();
        signatures
    }

    pub fn takes(&self, part: usize) -> Set<Level> {
        self.live[self.partition.entry(part)]
    }

    /// What a call or a jump has to hand over.
    pub fn taken_by(&self, callee: Callee) -> Set<Level> {
        let takes = self.partition.candidates(callee).into_iter().map(|part| self.takes(part));
        let takes = takes.fold(Set::default(), |all, one| all | one);
        match callee {
            Callee::Indirect(_) if self.partition.flow.has_unknown_branch() => takes | Level::X.into(),
            _ => takes,
        }
    }

    /// Where each level comes from after a call.
    pub fn supplied_by(&self, callee: Callee) -> Supplies {
        self.supplies_of(callee).unwrap_or(ALL_MADE)
    }

    /// The levels that are named at a `RTN`.
    pub fn returned_at(&self, node: &Node, part: usize) -> Set<Level> {
        let results = self.results.get(&node.step).copied().unwrap_or_default();
        self.returns[part] | if results.is_empty() { results } else { results | Level::X.into() }
    }

    /// The levels that are named where the program stops or pauses, given those that it uses afterwards. The user may
    /// lift the stack with a number, or leave it as it is.
    pub fn shown_at(&self, node: &Node, live: Set<Level>) -> Set<Level> {
        let highest = (live - Level::LastX.into()).iter().last().unwrap_or(Level::X);
        let up_to_highest: Set<Level> = Level::ALL.into_iter().filter(|&level| level <= highest).collect();
        up_to_highest | live | self.results.get(&node.step).copied().unwrap_or_default()
    }

    /// For each node of a stretch, the levels after it that are used later.
    pub fn live_after_each(&self, stretch: usize) -> Vec<Set<Level>> {
        let stretch = &self.partition.stretches[stretch];
        let mut live = stretch.successors.iter().fold(Set::default(), |live, &next| live | self.live[next]);
        let mut each = vec![live; stretch.nodes.len()];
        for (node, after) in stretch.nodes.iter().zip(&mut each).rev() {
            *after = live;
            live = self.live_before(node, live, stretch.part);
        }
        each
    }

    fn supplies_of(&self, callee: Callee) -> Option<Supplies> {
        match callee {
            Callee::Procedure(part) => self.supplies[part],
            Callee::Indirect(_) => Some(ALL_MADE),
        }
    }

    fn after_call(&self, before: Supplies, callee: Callee) -> Option<Supplies> {
        let compose = |supply| if let Supply::Moved(level) = supply { before[level as usize] } else { supply };
        Some(self.supplies_of(callee)?.map(compose))
    }

    fn find_supplies(&mut self) {
        let partition = self.partition;
        let mut at_start = vec![None; partition.stretches.len()];
        for part in 0..partition.parts.len() {
            at_start[partition.entry(part)] = Some(Level::ALL.map(Supply::Moved));
        }
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (index, stretch) in partition.stretches.iter().enumerate() {
                let step = |before: Supplies, node: &Node| match node.onward {
                    Onward::Call(_) | Onward::JumpIndirectly => self.after_call(before, partition.callee(node.step)),
                    _ if node.waits() => Some(ALL_MADE),
                    _ => Some(node.shuffle.apply(&before, |_| Supply::Made)),
                };
                let Some(at_end) = at_start[index].and_then(|start| stretch.nodes.iter().try_fold(start, step)) else {
                    continue;
                };
                if matches!(stretch.nodes[stretch.nodes.len() - 1].onward, Onward::Return | Onward::JumpIndirectly) {
                    has_changed |= merge(&mut self.supplies[stretch.part], at_end);
                }
                for &next in &stretch.successors {
                    let part = partition.stretches[next].part;
                    if part == stretch.part {
                        has_changed |= merge(&mut at_start[next], at_end);
                    } else if let Some(returned) = self.after_call(at_end, Callee::Procedure(part)) {
                        has_changed |= merge(&mut self.supplies[stretch.part], returned);
                    }
                }
            }
        }
    }

    fn find_live_levels(&mut self) {
        let partition = self.partition;
        let can_lose_returns = !partition.flow.deep_calls().is_empty();
        for (index, part) in partition.parts.iter().enumerate() {
            let shows_x = !matches!(part.purpose, Purpose::Subroutine | Purpose::Shared);
            let keeps_x = self.supplied_by(Callee::Procedure(index))[0] == Supply::Moved(Level::X);
            // Once a return is lost, any RTN can stop the program.
            if can_lose_returns || shows_x && !keeps_x {
                self.returns[index] = Level::X.into();
            }
        }
        loop {
            let before = (self.live.clone(), self.returns.clone());
            for (index, stretch) in partition.stretches.iter().enumerate().rev() {
                let each = self.live_after_each(index);
                self.live[index] = self.live_before(&stretch.nodes[0], each[0], stretch.part);
                let own = self.returns[stretch.part];
                for (node, live) in stretch.nodes.iter().zip(each) {
                    match node.onward {
                        Onward::Call(_) => {
                            let callee = partition.callee(node.step);
                            let is_made = |&level: &Level| self.supplied_by(callee)[level as usize] == Supply::Made;
                            self.ask(callee, live.iter().filter(is_made).collect());
                        }
                        Onward::JumpIndirectly => self.ask(partition.callee(node.step), own),
                        _ => {}
                    }
                }
                for &next in &stretch.successors {
                    self.ask(Callee::Procedure(partition.stretches[next].part), own);
                }
            }
            if (&self.live, &self.returns) == (&before.0, &before.1) {
                return;
            }
        }
    }

    fn ask(&mut self, callee: Callee, levels: Set<Level>) {
        for part in self.partition.candidates(callee) {
            self.returns[part] |= levels;
        }
    }

    fn live_before(&self, node: &Node, live: Set<Level>, part: usize) -> Set<Level> {
        let sources = |supplies: Supplies| -> Set<Level> {
            let source =
                |level: Level| if let Supply::Moved(from) = supplies[level as usize] { Some(from) } else { None };
            live.iter().filter_map(source).collect()
        };
        match node.onward {
            Onward::Return => self.returned_at(node, part),
            Onward::Fail(_) => Set::default(),
            Onward::Call(_) | Onward::JumpIndirectly => {
                let callee = self.partition.callee(node.step);
                self.taken_by(callee) | sources(self.supplied_by(callee))
            }
            _ if node.waits() || node.onward == Onward::End => self.shown_at(node, live),
            _ => sources(node.shuffle.after) | node.shuffle.operands.iter().copied().collect(),
        }
    }
}

/// Lets one more path arrive, and says whether that has changed anything.
fn merge(known: &mut Option<Supplies>, arriving: Supplies) -> bool {
    let agreed =
        |known: Supplies| std::array::from_fn(|at| if known[at] == arriving[at] { known[at] } else { Supply::Made });
    let merged = Some(known.map_or(arriving, agreed));
    std::mem::replace(known, merged) != merged
}
