//! Drops the numbers that are never used, and folds those that are used once into the formula that uses them.

use std::collections::{BTreeMap, BTreeSet};

use super::effects::{CallEffects, Effects};
use crate::form::{BasicBlock, Formula, Statement, StatementKind, Variable};
use crate::set::Set;
use crate::stack::Level;

/// The numbers and operations that fit one line. A formula that would grow beyond this keeps its name.
const LONGEST: usize = 21;

pub(super) fn drop_unused(blocks: &mut [BasicBlock], calls: &CallEffects) {
    let needed = needed_variables(blocks, calls);
    for block in blocks {
        let mut steps = Set::default();
        for mut statement in std::mem::take(&mut block.statements) {
            steps |= statement.steps;
            if let StatementKind::Assign(variable, formula) = &statement.kind
                && !needed.contains(variable)
            {
                if !calls.of_formula(formula).must_happen() {
                    continue;
                }
                statement.kind = StatementKind::Compute(formula.clone());
            }
            block.statements.push(Statement { steps: std::mem::take(&mut steps), ..statement });
        }
        make_calls_formulas(&mut block.statements);
    }
}

fn needed_variables(blocks: &[BasicBlock], calls: &CallEffects) -> BTreeSet<Variable> {
    let (mut sources, mut open) = (BTreeMap::<Variable, Vec<Variable>>::new(), Vec::new());
    for statement in blocks.iter().flat_map(|block| &block.statements) {
        match statement.assigned().filter(|_| !calls.of_statement(statement).must_happen()) {
            Some(variable) => sources.entry(variable).or_default().extend(statement.variables()),
            None => open.extend(statement.variables()),
        }
    }
    let mut needed = BTreeSet::new();
    while let Some(variable) = open.pop() {
        needed.insert(variable);
        open.extend(sources.remove(&variable).unwrap_or_default());
    }
    needed
}

/// A call of which only X is used is a function. X is read last, so that then it follows the call at once.
fn make_calls_formulas(statements: &mut Vec<Statement>) {
    for at in (1..statements.len()).rev() {
        if let (StatementKind::Call(call), StatementKind::Assign(variable, Formula::Returned(Level::X))) =
            (&statements[at - 1].kind, &statements[at].kind)
        {
            statements[at - 1].kind = StatementKind::Assign(*variable, Formula::Call(call.clone()));
            statements.remove(at);
        }
    }
}

pub(super) fn fold(blocks: &mut [BasicBlock], calls: &CallEffects) {
    // A variable that is assigned once and used once is mentioned twice.
    let mut mentions: BTreeMap<Variable, usize> = BTreeMap::new();
    for statement in blocks.iter().flat_map(|block| &block.statements) {
        statement
            .variables()
            .into_iter()
            .chain(statement.assigned())
            .for_each(|variable| *mentions.entry(variable).or_default() += 1);
    }
    for BasicBlock { statements, .. } in blocks {
        // One fold can clear the way for another, as when a quotient no longer stands between a call and its use.
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            let mut at = 0;
            while at < statements.len() {
                let is_used_once = statements[at].assigned().is_some_and(|variable| mentions[&variable] == 2);
                if is_used_once && fold_first(&mut statements[at..], calls).is_some() {
                    statements.remove(at);
                    has_changed = true;
                } else {
                    at += 1;
                }
            }
        }
    }
}

/// Puts the formula that the first statement assigns into the one that uses it, if nothing is in the way.
fn fold_first(statements: &mut [Statement], calls: &CallEffects) -> Option<()> {
    let (Statement { steps, kind: StatementKind::Assign(variable, formula) }, later) = statements.split_first_mut()?
    else {
        return None;
    };
    let distance = later.iter().position(|statement| statement.variables().contains(variable))?;
    let (between, user) = (&later[..distance], &later[distance]);

    let (effects, sources) = (calls.of_formula(formula), formula.variables());
    let is_in_the_way = |statement: &Statement| {
        statement.assigned().is_some_and(|assigned| sources.contains(&assigned))
            || effects.conflict_with(calls.of_statement(statement))
    };
    let beside = effects_beside(*variable, user.formulas(), calls) | CallEffects::of_destination(user);
    let size: usize = user.formulas().into_iter().map(Formula::size).sum();
    let fits = size == 1 || formula.size() == 1 || size + formula.size() <= LONGEST;
    if !fits || effects.conflict_with(beside) || between.iter().any(is_in_the_way) {
        return None;
    }
    later[distance].replace(&|used| (used == *variable).then(|| formula.clone()));
    later[distance].steps |= *steps;
    Some(())
}

/// Those of the parts of these formulas that could be computed before or after the variable is needed.
fn effects_beside(variable: Variable, formulas: Vec<&Formula>, calls: &CallEffects) -> Effects {
    let each = formulas.into_iter().map(|formula| match formula.variables().contains(&variable) {
        true => effects_beside(variable, formula.operands(), calls),
        false => calls.of_formula(formula),
    });
    each.fold(Effects::default(), |all, one| all | one)
}
