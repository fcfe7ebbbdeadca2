//! Follows a program from its starts until nothing new is learnt.

use std::collections::{BTreeMap, BTreeSet};

use hp67_machine::{Counter, Instruction, Register, Step};

use super::access::RegisterAccess;
use super::facts::Facts;
use crate::flow::{FlowGraph, Targets};
use crate::nodes::{Node, NodeId, Nodes, Onward};
use crate::set::Set;

/// A subroutine, and whether the banks were swapped when it was called. All such calls share their facts, which bounds
/// the work however the calls nest.
type Activation = (Step, bool);

/// Further subroutines all share their facts, under step 000. That is still right, but tells less.
const MOST_ACTIVATIONS: usize = 20;

/// A node, in one of the situations that are told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Visit {
    within: Option<Activation>,
    node: NodeId,
    is_swapped: bool,
}

/// A step that is reached, with what holds before it.
pub(super) struct Sighting<'a> {
    pub node: &'a Node,
    pub facts: &'a Facts,
    pub is_swapped: bool,
    /// No call is waiting, so that a `RTN` stops the program.
    pub is_outermost: bool,
}

impl Sighting<'_> {
    pub fn access(&self) -> RegisterAccess {
        RegisterAccess::of(self.node.instruction, self.facts.i, self.is_swapped)
    }

    /// Whether the program leaves its stack to the user here.
    pub fn stops(&self) -> bool {
        self.node.instruction == Instruction::RunStop || self.is_outermost && self.node.onward == Onward::Return
    }
}

#[derive(Default)]
struct Subroutine {
    callers: BTreeSet<Visit>,
    /// What holds when it returns, by whether the banks are then swapped.
    returns: BTreeMap<bool, Facts>,
}

pub(crate) struct Exploration<'a> {
    pub(super) flow: &'a FlowGraph,
    nodes: &'a Nodes,
    /// The registers in which other keys leave a multiple of π.
    with_pi: Set<Register>,
    facts: BTreeMap<Visit, Facts>,
    subroutines: BTreeMap<Activation, Subroutine>,
    open: BTreeSet<Visit>,
    reached: Set<Step>,
}

impl<'a> Exploration<'a> {
    pub fn new(flow: &'a FlowGraph, nodes: &'a Nodes, with_pi: Set<Register>) -> Self {
        let (facts, subroutines, open) = Default::default();
        Self { flow, nodes, with_pi, facts, subroutines, open, reached: Set::default() }
    }

    /// Adds all that can follow from a start at this node.
    pub fn start_at(&mut self, node: NodeId) {
        self.arrive(Visit { within: None, node, is_swapped: false }, Facts::at_start(self.with_pi));
        while let Some(visit) = self.open.pop_first() {
            self.leave(visit);
        }
    }

    pub fn reached(&self) -> Set<Step> {
        self.reached
    }

    /// Where each indirect branch that was reached leads, unless one of them is unknown. That one could land on any
    /// other, with any number in I.
    pub fn indirect_targets(&self) -> Option<BTreeMap<Step, Set<Step>>> {
        let mut all: BTreeMap<Step, Set<Step>> = BTreeMap::new();
        for Sighting { node, facts, .. } in self.sightings().filter(|at| self.flow.is_indirect(at.node.step)) {
            let Targets::Known(targets) = self.targets(node.step, facts) else { return None };
            *all.entry(node.step).or_default() |= targets;
        }
        Some(all)
    }

    /// Whether I can be negative at an indirect branch that was reached.
    pub fn may_count_steps(&self) -> bool {
        let mut branches = self.sightings().filter(|at| self.flow.is_indirect(at.node.step));
        branches.any(|at| at.facts.i.numbers().is_none_or(|all| all.iter().any(|i| i.is_negative())))
    }

    pub(super) fn sightings(&self) -> impl Iterator<Item = Sighting<'_>> {
        self.facts.iter().map(|(visit, facts)| Sighting {
            node: &self.nodes[visit.node],
            facts,
            is_swapped: visit.is_swapped,
            is_outermost: visit.within.is_none(),
        })
    }

    pub(super) fn targets(&self, step: Step, facts: &Facts) -> Targets {
        if !self.flow.is_indirect(step) {
            return Targets::Known(self.flow.known_targets(step));
        }
        let target = |i| self.flow.target_by_index(step, i);
        facts.i.numbers().map_or(Targets::Unknown, |all| Targets::Known(all.into_iter().filter_map(target).collect()))
    }

    fn arrive(&mut self, visit: Visit, facts: Facts) {
        self.reached.insert(self.nodes[visit.node].step);
        if merge(&mut self.facts, visit, facts) {
            self.open.insert(visit);
        }
    }

    fn leave(&mut self, visit: Visit) {
        let node = self.nodes[visit.node];
        let facts = self.facts[&visit].after(&node, visit.is_swapped);
        let is_swapped = visit.is_swapped != (node.instruction == Instruction::ExchangeBanks);
        let to = |node| Visit { node, is_swapped, ..visit };
        match node.onward {
            Onward::Next(next) => self.arrive(to(next), facts),
            Onward::Test { yes, no } => {
                let counts =
                    matches!(node.instruction, Instruction::Increment(Counter::I) | Instruction::Decrement(Counter::I));
                self.arrive(to(yes), if counts { facts.still_counting() } else { facts });
                self.arrive(to(no), facts);
            }
            Onward::Call(next) => {
                if self.targets(node.step, &facts) == Targets::Unknown {
                    self.arrive(to(next), Facts::unknown());
                }
                for target in self.followed_targets(node.step, &facts).iter() {
                    self.call(visit, target, next, facts);
                }
            }
            Onward::JumpIndirectly => {
                for target in self.followed_targets(node.step, &facts).iter() {
                    self.arrive(to(target.into()), facts);
                }
            }
            Onward::Return => {
                let Some(activation) = visit.within else { return };
                let subroutine = self.subroutines.entry(activation).or_default();
                if merge(&mut subroutine.returns, is_swapped, facts) {
                    self.open.extend(&subroutine.callers);
                }
            }
            Onward::End | Onward::Fail(_) => {}
        }
    }

    fn followed_targets(&self, step: Step, facts: &Facts) -> Set<Step> {
        match self.targets(step, facts) {
            Targets::Known(targets) => targets,
            Targets::Unknown => self.flow.likely_targets(step),
        }
    }

    fn call(&mut self, caller: Visit, target: Step, next: NodeId, facts: Facts) {
        let has_room =
            self.subroutines.len() < MOST_ACTIVATIONS || self.subroutines.contains_key(&(target, caller.is_swapped));
        let activation = (if has_room { target } else { Step::TOP }, caller.is_swapped);
        self.arrive(Visit { within: Some(activation), node: target.into(), ..caller }, facts);
        let subroutine = self.subroutines.entry(activation).or_default();
        subroutine.callers.insert(caller);
        for (is_swapped, returned) in subroutine.returns.clone() {
            self.arrive(Visit { node: next, is_swapped, ..caller }, returned.returned_to(&facts));
        }
    }
}

/// Lets one more path arrive, and says whether that has changed what is known.
fn merge<K: Ord>(all: &mut BTreeMap<K, Facts>, key: K, facts: Facts) -> bool {
    let before = all.get(&key).copied();
    let merged = before.map_or(facts, |before| before.or(&facts));
    all.insert(key, merged);
    before != Some(merged)
}
