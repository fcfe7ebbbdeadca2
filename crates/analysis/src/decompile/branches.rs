//! Removes empty blocks, joins those that always follow one another, and joins tests with `and` and `or`.

use hp67_machine::Flag;

use super::dominators::Dominators;
use super::effects::CallEffects;
use crate::form::{BasicBlock, Condition, Formula, Statement, StatementKind};

/// The numbers and operations that fit one line of joined tests. A flag counts as much as a short comparison.
const LONGEST: usize = 12;

/// The blocks that are left come each before its successors, loops apart, and otherwise in the order of their steps.
pub(super) fn simplify(mut blocks: Vec<BasicBlock>, calls: &CallEffects) -> Vec<BasicBlock> {
    loop {
        skip_empty(&mut blocks);
        blocks = in_order(blocks);
        let mut paths = vec![0; blocks.len()];
        blocks.iter().flat_map(|block| &block.successors).for_each(|&next| paths[next] += 1);
        let mut has_changed = false;
        for at in 0..blocks.len() {
            has_changed |= drop_idle_test(&mut blocks[at], calls)
                || append_next(&mut blocks, at, &paths)
                || join_tests(&mut blocks, at, &paths);
        }
        if !has_changed {
            return blocks;
        }
    }
}

fn skip_empty(blocks: &mut [BasicBlock]) {
    for at in 1..blocks.len() {
        if let ([], &[next]) = (&blocks[at].statements[..], &blocks[at].successors[..]) {
            blocks.iter_mut().flat_map(|block| &mut block.successors).filter(|to| **to == at).for_each(|to| *to = next);
        }
    }
}

fn in_order(blocks: Vec<BasicBlock>) -> Vec<BasicBlock> {
    let by_step = |block: &BasicBlock| {
        let mut successors = block.successors.clone();
        successors.sort_by_key(|&next| blocks[next].start);
        successors
    };
    let order = Dominators::of(&Vec::from_iter(blocks.iter().map(by_step))).order;
    let mut places = vec![None; blocks.len()];
    order.iter().zip(0..).for_each(|(&block, place)| places[block] = Some(place));
    let mut placed: Vec<_> =
        blocks.into_iter().zip(&places).filter_map(|(block, &place)| Some((place?, block))).collect();
    placed.sort_by_key(|&(place, _)| place);
    let renumbered = |(_, block): (usize, BasicBlock)| BasicBlock {
        successors: block.successors.iter().filter_map(|&next| places[next]).collect(),
        ..block
    };
    placed.into_iter().map(renumbered).collect()
}

/// Such as an `ISZ` that is only there to count, and skips a label.
fn drop_idle_test(block: &mut BasicBlock, calls: &CallEffects) -> bool {
    let (&[yes, no], Some(test)) = (&block.successors[..], block.statements.last()) else { return false };
    let is_idle = match test.kind {
        StatementKind::If(Condition::Compare(..), ..) => !calls.of_statement(test).must_happen(),
        StatementKind::If(Condition::Flag(flag, _), ..) => flag < Flag::F2,
        _ => false,
    };
    if yes == no && is_idle {
        block.statements.pop();
        block.successors.pop();
    }
    yes == no && is_idle
}

/// Leaves an empty block that nothing leads to.
fn take(block: &mut BasicBlock) -> (Vec<Statement>, Vec<usize>) {
    (std::mem::take(&mut block.statements), std::mem::take(&mut block.successors))
}

fn append_next(blocks: &mut [BasicBlock], at: usize, paths: &[usize]) -> bool {
    let [next] = blocks[at].successors[..] else { return false };
    if paths[next] > 1 {
        return false;
    }
    let (statements, successors) = take(&mut blocks[next]);
    blocks[at].statements.extend(statements);
    blocks[at].successors = successors;
    true
}

fn join_tests(blocks: &mut [BasicBlock], at: usize, paths: &[usize]) -> bool {
    let [yes, no] = blocks[at].successors[..] else { return false };
    for (next, other) in [(yes, no), (no, yes)] {
        let (Some(first), [second], &[second_yes, second_no]) =
            (blocks[at].statements.last(), &blocks[next].statements[..], &blocks[next].successors[..])
        else {
            continue;
        };
        let (StatementKind::If(one, ..), StatementKind::If(two, ..)) = (&first.kind, &second.kind) else { continue };
        if paths[next] > 1 || other != second_yes && other != second_no || size(one) + size(two) > LONGEST {
            continue;
        }
        // Both are put as the condition for going to `other`.
        let towards_other =
            |condition: &Condition, yes| Box::new(if yes == other { condition.clone() } else { !condition.clone() });
        let either = Condition::Or(towards_other(one, yes), towards_other(two, second_yes));
        let joined =
            Statement { steps: first.steps | second.steps, kind: StatementKind::If(either, Vec::new(), Vec::new()) };
        take(&mut blocks[next]);
        blocks[at].statements.pop();
        blocks[at].statements.push(joined);
        blocks[at].successors = vec![other, if second_yes == other { second_no } else { second_yes }];
        return true;
    }
    false
}

fn size(condition: &Condition) -> usize {
    match condition {
        Condition::Compare(left, _, right) => 1 + Formula::size(left) + Formula::size(right),
        Condition::Flag(..) => 3,
        Condition::And(first, second) | Condition::Or(first, second) => size(first) + size(second),
    }
}
