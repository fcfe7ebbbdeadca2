//! Removes the jumps that nesting makes needless, flattens `if`, and gives loops their usual forms.

use hp67_machine::{Instruction, Number, Operator, Register, Step};

use super::effects::CallEffects;
use crate::form::{Address, Anchor, Condition, Formula, LoopKind, Relation, Statement, StatementKind};
use crate::set::Set;
use crate::stack::Level;

const I: Address = Address::Direct(Register::I);

/// The anchors that can be reached from some place without a `goto`.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    /// By doing nothing.
    next: Option<Anchor>,
    loop_start: Option<Anchor>,
    loop_end: Option<Anchor>,
}

pub(super) fn tidy(body: Vec<Statement>, calls: &CallEffects) -> Vec<Statement> {
    let body = remove_jumps(body, Surroundings::default());
    let mut used = Vec::new();
    for statement in &body {
        statement.walk(&mut |statement| {
            if let StatementKind::GoTo(anchor) = statement.kind {
                used.push(anchor);
            }
        });
    }
    shape(body, &used, calls)
}

fn as_anchor(statement: &Statement) -> Option<Anchor> {
    if let StatementKind::Anchor(anchor) = statement.kind { Some(anchor) } else { None }
}

fn remove_jumps(mut statements: Vec<Statement>, mut around: Surroundings) -> Vec<Statement> {
    let mut reversed = Vec::new();
    while let Some(Statement { steps, kind }) = statements.pop() {
        let kind = match kind {
            StatementKind::GoTo(anchor) if Some(anchor) == around.next => continue,
            StatementKind::GoTo(anchor) if Some(anchor) == around.loop_start => StatementKind::Continue,
            StatementKind::GoTo(anchor) if Some(anchor) == around.loop_end => StatementKind::Break,
            StatementKind::If(condition, then, otherwise) => {
                StatementKind::If(condition, remove_jumps(then, around), remove_jumps(otherwise, around))
            }
            StatementKind::Loop(kind, body) => {
                let start = statements.last().and_then(as_anchor);
                StatementKind::Loop(
                    kind,
                    remove_jumps(body, Surroundings { next: start, loop_start: start, loop_end: around.next }),
                )
            }
            kind => kind,
        };
        reversed.push(Statement { steps, kind });
        around.next = reversed.last().and_then(as_anchor);
    }
    reversed.reverse();
    reversed
}

fn shape(statements: Vec<Statement>, used: &[Anchor], calls: &CallEffects) -> Vec<Statement> {
    let mut shaped = Vec::new();
    for Statement { steps, kind } in statements {
        match kind {
            StatementKind::Anchor(anchor) if !used.contains(&anchor) => {}
            StatementKind::If(condition, then, otherwise) => {
                shaped.extend(flattened(steps, condition, shape(then, used, calls), shape(otherwise, used, calls)));
            }
            StatementKind::Loop(_, body) => {
                shaped.push(with_test(shape(body, used, calls)));
                count_down(&mut shaped, calls);
            }
            kind => shaped.push(Statement { steps, kind }),
        }
    }
    shaped
}

/// A branch that never comes back needs no `else` after it.
fn flattened(
    steps: Set<Step>,
    condition: Condition,
    then: Vec<Statement>,
    otherwise: Vec<Statement>,
) -> Vec<Statement> {
    let is_else_first = match (leaves(&then), leaves(&otherwise)) {
        _ if then.is_empty() || otherwise.is_empty() => !otherwise.is_empty(),
        (true, true) => length(&otherwise) < length(&then),
        (false, false) => first_step(&otherwise) < first_step(&then) && first_step(&otherwise).is_some(),
        (_, else_leaves) => else_leaves,
    };
    let (condition, then, otherwise) =
        if is_else_first { (!condition, otherwise, then) } else { (condition, then, otherwise) };
    let (otherwise, after) = if leaves(&then) { (Vec::new(), otherwise) } else { (otherwise, Vec::new()) };
    [Statement { steps, kind: StatementKind::If(condition, then, otherwise) }].into_iter().chain(after).collect()
}

/// Whether the end of these statements is never reached.
fn leaves(statements: &[Statement]) -> bool {
    use StatementKind::*;
    statements
        .last()
        .is_some_and(|last| matches!(last.kind, GoOn(_) | Return(_) | End(_) | Fail(_) | Break | Continue | GoTo(_)))
}

fn length(statements: &[Statement]) -> usize {
    let mut length = 0;
    statements.iter().for_each(|statement| statement.walk(&mut |_| length += 1));
    length
}

fn first_step(statements: &[Statement]) -> Option<Step> {
    statements.first()?.steps.first()
}

fn as_exit(statement: &Statement) -> Option<Condition> {
    match &statement.kind {
        StatementKind::If(condition, then, otherwise) if otherwise.is_empty() => {
            matches!(then[..], [Statement { kind: StatementKind::Break, .. }]).then(|| condition.clone())
        }
        _ => None,
    }
}

fn has_continue(statement: &Statement) -> bool {
    match statement.kind {
        StatementKind::Continue => true,
        StatementKind::Loop(..) => false,
        _ => statement.nested().any(has_continue),
    }
}

/// A loop, with the test at its bottom or top taken into its form.
fn with_test(mut body: Vec<Statement>) -> Statement {
    // A `continue` passes by the test at the bottom.
    let at_bottom = body.last().and_then(as_exit).filter(|_| !body.iter().any(has_continue));
    let (steps, kind) = match (at_bottom, body.first().and_then(as_exit)) {
        (Some(condition), _) => (Set::default(), LoopKind::Until(condition, body.remove(body.len() - 1).steps)),
        (None, Some(condition)) => (body.remove(0).steps, LoopKind::While(!condition)),
        (None, None) => (Set::default(), LoopKind::Endless),
    };
    Statement { steps, kind: StatementKind::Loop(kind, body) }
}

/// Makes one statement of the last two, if they put a whole number in I and loop until `DSZ I` has used it up.
fn count_down(statements: &mut Vec<Statement>, calls: &CallEffects) -> Option<()> {
    let [.., start, Statement { kind: StatementKind::Loop(LoopKind::Until(condition, test_steps), body), .. }] =
        &statements[..]
    else {
        return None;
    };
    let (StatementKind::Store(I, Formula::Number(first)), (count, rest)) = (&start.kind, body.split_last()?) else {
        return None;
    };
    let whole_i = Formula::Apply(Instruction::Integer, Level::X, vec![Formula::Register(I)]);
    let is_dsz = count.kind == StatementKind::Update(I, Operator::Subtract, Formula::Number(Number::ONE))
        && *condition == Condition::Compare(whole_i, Relation::Equal, Formula::Number(Number::ZERO));
    let is_countable = *first >= Number::ONE && first.frac().is_zero() && first.exponent() < 10;
    if !is_dsz
        || !is_countable
        || rest.iter().any(|statement| calls.of_statement(statement).writes.contains(Register::I))
    {
        return None;
    }
    let (steps, kind) =
        (start.steps | count.steps | *test_steps, StatementKind::Loop(LoopKind::CountDown(*first), rest.to_vec()));
    statements.splice(statements.len() - 2.., [Statement { steps, kind }]);
    Some(())
}
