//! Nests the blocks of a procedure along their dominators. Every jump that is left is written out, for `tidy` to remove.
//!
//! A block with one way in stands where that way is taken. One with several follows the code of its dominator. A loop's
//! exits stand within it too, except those that have several ways in, and its natural end.

use std::collections::BTreeSet;

use super::dominators::Dominators;
use crate::form::{Anchor, BasicBlock, LoopKind, Statement, StatementKind};
use crate::set::Set;

struct Nesting<'a> {
    blocks: &'a [BasicBlock],
    /// For each block, those of the loop that starts with it.
    loops: Vec<BTreeSet<usize>>,
    /// For each block, those that follow its code, and those that follow its loop.
    after_code: Vec<Vec<usize>>,
    after_loop: Vec<Vec<usize>>,
    /// The blocks that stand where their only way in is taken.
    in_place: BTreeSet<usize>,
}

/// The blocks are in the order in which `branches` leaves them.
pub(super) fn nest(blocks: &[BasicBlock]) -> Vec<Statement> {
    let tree = Dominators::of(&Vec::from_iter(blocks.iter().map(|block| block.successors.clone())));
    let loops: Vec<_> = (0..blocks.len()).map(|head| natural_loop(&tree, head)).collect();
    let none = vec![Vec::new(); blocks.len()];
    let mut nesting =
        Nesting { blocks, loops, after_code: none.clone(), after_loop: none.clone(), in_place: BTreeSet::new() };

    let mut exits = none;
    for block in 1..blocks.len() {
        let parent = tree.parent(block);
        let ways_in = tree.predecessors[block].iter().filter(|&&from| !tree.dominates(block, from)).count();
        let outermost_left = nesting.loops.iter().position(|body| body.contains(&parent) && !body.contains(&block));
        match (ways_in, outermost_left) {
            (1, _) => {
                nesting.in_place.insert(block);
                outermost_left.into_iter().for_each(|head| exits[head].push(block));
            }
            (_, Some(head)) => nesting.after_loop[head].push(block),
            (_, None) => nesting.after_code[parent].push(block),
        }
    }
    for (head, exits) in exits.iter().enumerate() {
        if let Some(end) = nesting.natural_end(&tree, head, exits) {
            nesting.in_place.remove(&end);
            nesting.after_loop[head].insert(0, end);
        }
    }
    nesting.place(0)
}

/// The blocks from which a jump back to `head` can be reached without passing it.
fn natural_loop(tree: &Dominators, head: usize) -> BTreeSet<usize> {
    let mut open: Vec<usize> =
        tree.predecessors[head].iter().copied().filter(|&from| tree.dominates(head, from)).collect();
    let mut body = BTreeSet::from_iter((!open.is_empty()).then_some(head));
    while let Some(block) = open.pop() {
        if body.insert(block) {
            open.extend(&tree.predecessors[block]);
        }
    }
    body
}

fn unattributed(kind: StatementKind) -> Statement {
    Statement { steps: Set::default(), kind }
}

impl Nesting<'_> {
    /// The exit that reads best after the loop: that of a test at its bottom, or else at its top, or else the last.
    fn natural_end(&self, tree: &Dominators, head: usize, exits: &[usize]) -> Option<usize> {
        let is_bottom = |block: usize| self.blocks[block].successors.contains(&head);
        let at_bottom = exits.iter().rfind(|&&exit| is_bottom(tree.parent(exit)));
        let leaves_at_bottom = |&block: &usize| {
            is_bottom(block) && self.blocks[block].successors.iter().any(|next| !self.loops[head].contains(next))
        };
        if at_bottom.is_some() || !self.after_loop[head].is_empty() || self.loops[head].iter().any(leaves_at_bottom) {
            return at_bottom.copied();
        }
        exits.iter().find(|&&exit| tree.parent(exit) == head).or(exits.last()).copied()
    }

    fn anchor(&self, block: usize) -> Anchor {
        Anchor { step: self.blocks[block].start, block }
    }

    /// A block with all that it dominates.
    fn place(&self, block: usize) -> Vec<Statement> {
        let mut code = self.blocks[block].statements.clone();
        match (&self.blocks[block].successors[..], code.last_mut().map(|last| &mut last.kind)) {
            (&[yes, no], Some(StatementKind::If(_, then, otherwise))) => {
                (*then, *otherwise) = (self.go(block, yes), self.go(block, no))
            }
            (&[next], _) => code.extend(self.go(block, next)),
            _ => {}
        }
        code.extend(self.after_code[block].iter().flat_map(|&next| self.place(next)));
        if !self.loops[block].is_empty() {
            code = vec![unattributed(StatementKind::Loop(LoopKind::Endless, code))];
            code.extend(self.after_loop[block].iter().flat_map(|&next| self.place(next)));
        }
        if !self.in_place.contains(&block) || !self.loops[block].is_empty() {
            code.insert(0, unattributed(StatementKind::Anchor(self.anchor(block))));
        }
        code
    }

    fn go(&self, from: usize, to: usize) -> Vec<Statement> {
        match self.in_place.contains(&to) && !self.loops[to].contains(&from) {
            true => self.place(to),
            false => vec![unattributed(StatementKind::GoTo(self.anchor(to)))],
        }
    }
}
