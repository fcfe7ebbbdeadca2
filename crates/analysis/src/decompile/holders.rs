//! Calls a number by the register that holds it, wherever one does on every path.

use hp67_machine::Register;

use super::effects::CallEffects;
use crate::form::{Address, BasicBlock, Formula, Statement, StatementKind, Variable};

/// Variables with registers that are equal to them, oldest first.
type Holders = Vec<(Variable, Register)>;

pub(super) fn name_by_registers(blocks: &mut [BasicBlock], calls: &CallEffects) {
    let mut at_start: Vec<Option<Holders>> = vec![None; blocks.len()];
    at_start[0] = Some(Vec::new());
    let mut open = vec![0];
    while let Some(block) = open.pop() {
        let mut holders = at_start[block].clone().unwrap_or_default();
        blocks[block].statements.iter().for_each(|statement| follow(&mut holders, statement, calls));
        for &next in &blocks[block].successors {
            let mut agreed = at_start[next].clone().unwrap_or_else(|| holders.clone());
            agreed.retain(|pair| holders.contains(pair));
            if at_start[next].as_ref() != Some(&agreed) {
                at_start[next] = Some(agreed);
                open.push(next);
            }
        }
    }
    for (block, holders) in blocks.iter_mut().zip(at_start) {
        let mut holders = holders.unwrap_or_default();
        for statement in &mut block.statements {
            let before = holders.clone();
            follow(&mut holders, statement, calls);
            statement.replace(&|variable| {
                let (_, register) = before.iter().find(|&&(held, _)| held == variable)?;
                Some(Formula::Register(Address::Direct(*register)))
            });
        }
    }
}

fn follow(holders: &mut Holders, statement: &Statement, calls: &CallEffects) {
    let new = match statement.kind {
        StatementKind::Assign(variable, Formula::Register(Address::Direct(register)))
        | StatementKind::Store(Address::Direct(register), Formula::Variable(variable)) => vec![(variable, register)],
        StatementKind::Assign(copy, Formula::Variable(original)) => {
            holders.iter().filter(|&&(held, _)| held == original).map(|&(_, register)| (copy, register)).collect()
        }
        _ => Vec::new(),
    };
    let writes = calls.of_statement(statement).writes;
    holders.retain(|&(variable, register)| !writes.contains(register) && Some(variable) != statement.assigned());
    holders.extend(new);
}
