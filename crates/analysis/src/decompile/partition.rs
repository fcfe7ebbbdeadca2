//! Cuts a program into stretches without branches, and gives each to one procedure.

use std::collections::{BTreeMap, BTreeSet};

use hp67_machine::{Instruction, Operand, Step};

use super::dominators::Dominators;
use crate::flow::{FlowGraph, Targets};
use crate::form::{Callee, Purpose};
use crate::nodes::{Node, NodeId, Nodes, Onward};
use crate::set::Set;

/// An ending of up to so many steps is clearer where a `GTO` leads to it than a jump would be.
const SHORT_ENDING: usize = 5;

pub(super) struct Stretch {
    pub nodes: Vec<Node>,
    /// One may be the entry of another part.
    pub successors: Vec<usize>,
    pub part: usize,
}

/// What becomes a procedure.
pub(super) struct Part {
    pub purpose: Purpose,
    /// Its entry, and then each of the others after at least one of its predecessors.
    pub stretches: Vec<usize>,
}

pub(super) struct Partition<'a> {
    pub flow: &'a FlowGraph,
    pub stretches: Vec<Stretch>,
    pub parts: Vec<Part>,
    part_at: BTreeMap<NodeId, usize>,
}

impl<'a> Partition<'a> {
    pub fn of(flow: &'a FlowGraph, nodes: &Nodes, starts: &BTreeMap<Step, Purpose>) -> Self {
        let entries = all_entries(flow, nodes, starts);
        let (firsts, mut stretches) = stretches(nodes, &entries);

        // Under a root that leads to all entries, a stretch that several of them reach hangs from the root too.
        let from_root = (0..firsts.len()).filter(|&stretch| entries.contains_key(&firsts[stretch])).collect();
        let lists = [&from_root].into_iter().chain(stretches.iter().map(|stretch| &stretch.successors));
        let graph: Vec<Vec<usize>> = lists.map(|list| list.iter().map(|stretch| stretch + 1).collect()).collect();
        let tree = Dominators::of(&graph);
        let heads = (0..firsts.len()).filter(|&stretch| tree.parent(stretch + 1) == 0);
        let (mut parts, mut part_at) = (Vec::new(), BTreeMap::new());
        for head in heads {
            let purpose = entries.get(&firsts[head]).copied().unwrap_or(Purpose::Shared);
            let own = tree.order[1..].iter().filter(|&&node| tree.dominates(head + 1, node));
            let own: Vec<usize> = own.map(|node| node - 1).collect();
            own.iter().for_each(|&stretch| stretches[stretch].part = parts.len());
            part_at.insert(firsts[head], parts.len());
            parts.push(Part { purpose, stretches: own });
        }
        Self { flow, stretches, parts, part_at }
    }

    pub fn entry(&self, part: usize) -> usize {
        self.parts[part].stretches[0]
    }

    pub fn start(&self, part: usize) -> Step {
        self.stretches[self.entry(part)].nodes[0].step
    }

    pub fn nodes_of(&self, part: usize) -> impl Iterator<Item = &Node> {
        self.parts[part].stretches.iter().flat_map(|&stretch| &self.stretches[stretch].nodes)
    }

    /// Where the call or the indirect jump at a step leads.
    pub fn callee(&self, step: Step) -> Callee {
        self.flow.target(step).map_or(Callee::Indirect(step), |target| Callee::Procedure(self.part_at[&target.into()]))
    }

    /// The parts that are known, or likely, to be meant.
    pub fn candidates(&self, callee: Callee) -> Vec<usize> {
        match callee {
            Callee::Procedure(part) => vec![part],
            Callee::Indirect(step) => {
                meant_targets(self.flow, step).iter().map(|target| self.part_at[&target.into()]).collect()
            }
        }
    }

    /// All the parts that one can call or go on with.
    pub fn leads_to(&self, part: usize) -> Vec<usize> {
        let next = self.parts[part].stretches.iter().flat_map(|&stretch| &self.stretches[stretch].successors);
        let mut parts: BTreeSet<usize> =
            next.map(|&next| self.stretches[next].part).filter(|&other| other != part).collect();
        for node in self.nodes_of(part).filter(|node| leaves_for_entry(node)) {
            parts.extend(self.candidates(self.callee(node.step)));
        }
        parts.into_iter().collect()
    }
}

fn leaves_for_entry(node: &Node) -> bool {
    matches!(node.onward, Onward::Call(_) | Onward::JumpIndirectly)
}

fn meant_targets(flow: &FlowGraph, step: Step) -> Set<Step> {
    match flow.targets(step) {
        Some(Targets::Known(targets)) => targets,
        _ => flow.likely_targets(step),
    }
}

/// The starts, and all that is called or reached indirectly from them.
fn all_entries(flow: &FlowGraph, nodes: &Nodes, starts: &BTreeMap<Step, Purpose>) -> BTreeMap<NodeId, Purpose> {
    let mut entries: BTreeMap<NodeId, _> = starts.iter().map(|(&step, &purpose)| (step.into(), purpose)).collect();
    let (mut seen, mut open) = (BTreeSet::new(), Vec::from_iter(entries.keys().copied()));
    while let Some(id) = open.pop() {
        let node = &nodes[id];
        if !seen.insert(id) {
            continue;
        }
        open.extend(node.onward.successors());
        if leaves_for_entry(node) {
            let purpose = if flow.is_indirect(node.step) { Purpose::IndirectTarget } else { Purpose::Subroutine };
            for target in meant_targets(flow, node.step).iter().map(NodeId::from) {
                entries.entry(target).and_modify(|known| *known = purpose.min(*known)).or_insert(purpose);
                open.push(target);
            }
        }
    }
    entries
}

/// The stretches in the order of their steps, and the first node of each.
fn stretches(nodes: &Nodes, entries: &BTreeMap<NodeId, Purpose>) -> (Vec<NodeId>, Vec<Stretch>) {
    let repeated_ending = |node: &Node| match (node.instruction, node.onward) {
        (Instruction::GoTo(Operand::Direct(_)), Onward::Next(target)) if !entries.contains_key(&target) => {
            short_ending(nodes, target)
        }
        _ => None,
    };
    let mut firsts: BTreeSet<NodeId> = entries.keys().copied().collect();
    let (mut seen, mut open) = (firsts.clone(), Vec::from_iter(firsts.iter().copied()));
    while let Some(id) = open.pop() {
        let node = &nodes[id];
        for next in node.onward.successors().into_iter().filter(|_| repeated_ending(node).is_none()) {
            let is_new = seen.insert(next);
            open.extend(is_new.then_some(next));
            if !is_new || matches!(node.onward, Onward::Test { .. }) {
                firsts.insert(next);
            }
        }
    }
    let mut ordered = Vec::from_iter(firsts);
    ordered.sort_by_key(|&first| nodes[first].step);
    let places: BTreeMap<NodeId, usize> = ordered.iter().copied().zip(0..).collect();

    let stretch = |&first: &NodeId| {
        let mut own = vec![nodes[first]];
        loop {
            let last = own[own.len() - 1];
            match (repeated_ending(&last), &last.onward.successors()[..]) {
                (Some(ending), _) => own.extend(ending),
                (None, [next]) if !places.contains_key(next) => own.push(nodes[*next]),
                (None, next) => {
                    return Stretch { nodes: own, successors: next.iter().map(|next| places[next]).collect(), part: 0 };
                }
            }
        }
    };
    let stretches = ordered.iter().map(stretch).collect();
    (ordered, stretches)
}

fn short_ending(nodes: &Nodes, first: NodeId) -> Option<Vec<Node>> {
    let (mut ending, mut next) = (Vec::new(), first);
    while ending.len() < SHORT_ENDING {
        let node = nodes[next];
        ending.push(node);
        match node.onward {
            Onward::Return | Onward::End | Onward::Fail(_) => return Some(ending),
            Onward::Next(id) if !node.waits() && !matches!(node.instruction, Instruction::GoTo(_)) => next = id,
            _ => return None,
        }
    }
    None
}
