//! The flow of a program together with its data.

use std::collections::BTreeMap;

use hp67_machine::{Instruction, Program, Step};

use crate::data::{self, Exploration, LostValue, PiAsAngle, Usage};
use crate::decompile;
use crate::flow::FlowGraph;
use crate::form::{Procedure, Purpose};
use crate::nodes::Nodes;
use crate::set::Set;
use crate::stack::Level;

/// What can be known about a program without running it.
#[derive(Clone, Debug)]
pub struct Analysis {
    flow: FlowGraph,
    nodes: Nodes,
    /// Where the user starts the program, and where the steps begin that no such start leads to.
    starts: BTreeMap<Step, Purpose>,
    usages: BTreeMap<Step, Usage>,
    usage: Usage,
    lost_values: Vec<LostValue>,
    pi_as_angle: Vec<PiAsAngle>,
    unused_results: BTreeMap<Step, Set<Level>>,
}

impl Analysis {
    /// That of a program. It ends in bounded time, whatever the steps are.
    pub fn of(program: &Program) -> Self {
        let mut flow = FlowGraph::of(program);
        let nodes = Nodes::of(&flow);
        if flow.has_unknown_branch() {
            flow.resolve(every_run(&flow, &nodes).indirect_targets().unwrap_or_default());
        }

        let explore = |step: Step, with_pi| {
            let mut exploration = Exploration::new(&flow, &nodes, with_pi);
            exploration.start_at(step.into());
            exploration
        };
        let mut starts = user_starts(&flow);
        let mut explorations: Vec<_> = starts.keys().map(|&step| explore(step, Set::default())).collect();
        let with_pi = data::pi_registers(&explorations);
        if !with_pi.is_empty() {
            explorations = starts.keys().map(|&step| explore(step, with_pi)).collect();
        }
        let mut usages: BTreeMap<_, _> = starts.keys().copied().zip(explorations.iter().map(Usage::of)).collect();
        let mut usage = Usage::default();
        usages.values().for_each(|of_start| usage.absorb(of_start));

        for step in flow.steps().filter(|&step| does_something(program, step)) {
            if !usage.steps.contains(step) {
                let exploration = explore(step, with_pi);
                let of_start = Usage::of(&exploration);
                usage.absorb(&of_start);
                starts.insert(step, Purpose::Unreached);
                usages.insert(step, of_start);
                explorations.push(exploration);
            }
        }
        let (lost_values, pi_as_angle) = (data::lost_values(&explorations), data::pi_as_angle(&explorations));
        let unused_results = data::unused_results(&explorations);
        Self { flow, nodes, starts, usages, usage, lost_values, pi_as_angle, unused_results }
    }

    /// Its flow, with the targets of indirect branches where the numbers in I are known.
    pub fn flow(&self) -> &FlowGraph {
        &self.flow
    }

    /// What the whole program uses, and at which steps.
    pub fn usage(&self) -> &Usage {
        &self.usage
    }

    /// What it uses if it is started at a step.
    pub fn usage_from(&self, step: Step) -> Usage {
        self.usages.get(&step).cloned().unwrap_or_else(|| {
            let mut exploration = Exploration::new(&self.flow, &self.nodes, Set::default());
            exploration.start_at(step.into());
            Usage::of(&exploration)
        })
    }

    /// The numbers that are pushed off the stack and then used.
    pub fn lost_values(&self) -> &[LostValue] {
        &self.lost_values
    }

    /// The steps that take a multiple of π as an angle, unless the program has chosen radians or grads.
    pub fn pi_as_angle(&self) -> &[PiAsAngle] {
        &self.pi_as_angle
    }

    /// The program as formulas with structure, in the order of their first steps.
    pub fn procedures(&self) -> Vec<Procedure> {
        decompile::procedures(&self.flow, &self.nodes, &self.starts, &self.unused_results)
    }
}

fn user_starts(flow: &FlowGraph) -> BTreeMap<Step, Purpose> {
    let mut starts: BTreeMap<_, _> =
        flow.key_starts().into_iter().map(|(step, key)| (step, Purpose::Key(key))).collect();
    // A subroutine that stands first is there to be found quickly.
    let is_subroutine = !starts.is_empty() && !flow.branches_to(Step::FIRST).is_empty();
    if !flow.program().trimmed().codes().is_empty() && !is_subroutine {
        starts.entry(Step::FIRST).or_insert(Purpose::Top);
    }
    starts
}

fn does_something(program: &Program, step: Step) -> bool {
    program.code(step) != Instruction::RunStop && program.code(step) != Instruction::Return
}

/// Whether an indirect branch may find a negative number in I, and go back by so many steps.
pub(crate) fn may_count_steps(program: &Program) -> bool {
    let flow = FlowGraph::of(program);
    every_run(&flow, &Nodes::of(&flow)).may_count_steps()
}

/// Allows for `R/S` after any `RTN` too, since what is called known of I must hold in every run.
fn every_run<'a>(flow: &'a FlowGraph, nodes: &'a Nodes) -> Exploration<'a> {
    let after_returns = flow.steps().filter(|&step| flow.program().code(step) == Instruction::Return).map(Step::next);
    let keys = flow.key_starts().into_iter().map(|(step, _)| step);
    let mut exploration = Exploration::new(flow, nodes, Set::default());
    keys.chain(after_returns).chain([Step::FIRST]).for_each(|step| exploration.start_at(step.into()));
    for step in flow.steps() {
        if !exploration.reached().contains(step) {
            exploration.start_at(step.into());
        }
    }
    exploration
}
