//! Lets numbers share a name where that saves a copy, and numbers the names that are left.

use std::collections::{BTreeMap, BTreeSet};

use crate::form::{BasicBlock, Formula, Statement, StatementKind, Variable};
use crate::set::Set;
use crate::stack::Level;

/// For each variable, those whose numbers are needed at the same time and may differ from its own.
type Clashes = BTreeMap<Variable, BTreeSet<Variable>>;

pub(super) fn share_names(blocks: &mut [BasicBlock], takes: Set<Level>) {
    let mut clashes = clashes(blocks);
    for level in takes.iter() {
        clashes.entry(Variable::Input(level)).or_default().extend(takes.iter().map(Variable::Input));
    }
    let mut shared: BTreeMap<Variable, Variable> = BTreeMap::new();
    for (copy, original) in blocks.iter().flat_map(|block| &block.statements).filter_map(as_copy) {
        let [copy, original] = [copy, original].map(|variable| shared.get(&variable).copied().unwrap_or(variable));
        // An input keeps its name.
        let (kept, dropped) = (copy.min(original), copy.max(original));
        if kept == dropped || clashes.get(&kept).is_some_and(|others| others.contains(&dropped)) {
            continue;
        }
        for other in clashes.remove(&dropped).unwrap_or_default() {
            add_clash(&mut clashes, kept, other);
        }
        shared.values_mut().filter(|name| **name == dropped).for_each(|name| *name = kept);
        shared.insert(dropped, kept);
    }
    rename(blocks, &shared);
    for block in blocks {
        block.statements.retain(|statement| as_copy(statement).is_none_or(|(copy, original)| copy != original));
    }
}

/// In the order in which a reader of the `body` meets them.
pub(super) fn renumber(blocks: &mut [BasicBlock], body: &[Statement]) {
    let mut names = BTreeMap::new();
    for statement in body {
        statement.walk(&mut |statement| {
            if let Some(variable @ Variable::Local(_)) = statement.assigned() {
                let next = Variable::Local(names.len() + 1);
                names.entry(variable).or_insert(next);
            }
        });
    }
    rename(blocks, &names);
}

fn as_copy(statement: &Statement) -> Option<(Variable, Variable)> {
    match statement.kind {
        StatementKind::Assign(copy, Formula::Variable(original)) => Some((copy, original)),
        _ => None,
    }
}

fn rename(blocks: &mut [BasicBlock], names: &BTreeMap<Variable, Variable>) {
    for statement in blocks.iter_mut().flat_map(|block| &mut block.statements) {
        statement.replace(&|variable| names.get(&variable).copied().map(Formula::Variable));
        if let StatementKind::Assign(variable, _) = &mut statement.kind {
            *variable = names.get(variable).copied().unwrap_or(*variable);
        }
    }
}

fn add_clash(clashes: &mut Clashes, one: Variable, other: Variable) {
    clashes.entry(one).or_default().insert(other);
    clashes.entry(other).or_default().insert(one);
}

fn clashes(blocks: &[BasicBlock]) -> Clashes {
    let (mut clashes, mut at_start) = (Clashes::new(), vec![BTreeSet::new(); blocks.len()]);
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (index, block) in blocks.iter().enumerate().rev() {
            let mut live: BTreeSet<Variable> =
                block.successors.iter().flat_map(|&next| &at_start[next]).copied().collect();
            for statement in block.statements.iter().rev() {
                if let Some(assigned) = statement.assigned() {
                    live.remove(&assigned);
                    let others = live.iter().filter(|&&other| as_copy(statement) != Some((assigned, other)));
                    others.for_each(|&other| add_clash(&mut clashes, assigned, other));
                }
                live.extend(statement.variables());
            }
            has_changed |= at_start[index] != live;
            at_start[index] = live;
        }
    }
    clashes
}
