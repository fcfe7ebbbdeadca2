//! From steps to formulas with structure.
//!
//! | Stage | Job |
//! |---|---|
//! | `partition` | Cuts the program into stretches without branches, and gives each to one procedure. |
//! | `signatures` | Finds the levels of the stack that each procedure takes, returns and merely hands on. |
//! | `translate` | Writes a statement for each operation, and names its result. The stack is gone after this. |
//! | `holders` | Calls a number by the register that holds it. |
//! | `folding` | Drops what is never used, and folds what is used once into the formula that uses it. |
//! | `variables` | Lets numbers share a name where that saves a copy. |
//! | `branches` | Removes empty blocks, and joins tests with `and` and `or`. |
//! | `structure`, `tidy` | Nest the blocks, and turn jumps into `if` and loops. |

mod branches;
mod dominators;
mod effects;
mod folding;
mod holders;
mod partition;
mod signatures;
mod structure;
mod tidy;
mod translate;
mod variables;

use std::collections::BTreeMap;

use hp67_machine::Step;

use self::effects::CallEffects;
use self::partition::Partition;
use self::signatures::Signatures;
use crate::flow::FlowGraph;
use crate::form::{Procedure, Purpose};
use crate::nodes::Nodes;
use crate::set::Set;
use crate::stack::Level;

/// `results` has the levels besides X that are shown where the program stops.
pub(crate) fn procedures(
    flow: &FlowGraph,
    nodes: &Nodes,
    starts: &BTreeMap<Step, Purpose>,
    results: &BTreeMap<Step, Set<Level>>,
) -> Vec<Procedure> {
    let partition = Partition::of(flow, nodes, starts);
    let signatures = Signatures::of(&partition, results);
    let calls = CallEffects::of(&partition);
    let procedure = |(index, part): (usize, &partition::Part)| {
        let mut blocks = translate::blocks(&partition, &signatures, index);
        holders::name_by_registers(&mut blocks, &calls);
        folding::drop_unused(&mut blocks, &calls);
        folding::fold(&mut blocks, &calls);
        variables::share_names(&mut blocks, signatures.takes(index));
        let mut blocks = branches::simplify(blocks, &calls);
        let body = |blocks: &[_]| tidy::tidy(structure::nest(blocks), &calls);
        let draft = body(&blocks);
        variables::renumber(&mut blocks, &draft);
        let start = partition.start(index);
        Procedure {
            start,
            label: flow.label(start),
            purpose: part.purpose,
            steps: partition.nodes_of(index).map(|node| node.step).collect(),
            takes: signatures.takes(index),
            leads_to: partition.leads_to(index),
            body: body(&blocks),
            blocks,
        }
    };
    partition.parts.iter().enumerate().map(procedure).collect()
}
