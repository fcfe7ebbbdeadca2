//! The calculator that runs beside the structured form, with a user at its keys.

use std::collections::VecDeque;

use hp67_analysis::{FlowGraph, Targets};
use hp67_machine::{Activity, Calculator, Event, Instruction, Key, Location, Number, Step};

/// What the user does next.
pub enum Turn {
    AtRest(Key),
    InPause(Vec<Key>),
}

/// The next thing that can be seen of a running program.
#[derive(Debug, PartialEq)]
pub enum Sign {
    Output(Instruction, Vec<Number>),
    Stop,
    Pause,
    Error,
    /// It has overflowed or used up its steps, which the structured form does not represent.
    GaveUp,
}

pub struct Twin<'a> {
    pub calculator: Calculator,
    pub turns: VecDeque<Turn>,
    pub flow: &'a FlowGraph,
    pub steps_left: u64,
    /// How many branches and tests were taken and found in the graph.
    pub branches: usize,
}

impl Twin<'_> {
    /// Presses keys until one starts the program, and gives that.
    pub fn start(&mut self) -> Option<Key> {
        loop {
            let Turn::AtRest(key) = self.turns.pop_front()? else { continue };
            self.calculator.press(key, &mut drop);
            if self.calculator.activity() == Activity::Running {
                return Some(key);
            }
        }
    }

    pub fn spend_pause(&mut self) {
        if let Some(Turn::InPause(keys)) = self.turns.front() {
            keys.iter().for_each(|&key| self.calculator.press(key, &mut drop));
            self.turns.pop_front();
        }
        self.calculator.end_pause(&mut drop);
    }

    pub fn run_to_rest(&mut self) {
        while self.calculator.activity() != Activity::Idle {
            match self.calculator.activity() {
                Activity::Pausing => self.spend_pause(),
                _ if self.next_sign() == Sign::GaveUp => self.calculator.stop(),
                _ => {}
            }
        }
    }

    pub fn next_sign(&mut self) -> Sign {
        use Instruction::*;
        while self.steps_left > 0 {
            self.steps_left -= 1;
            let (step, instruction) = (self.calculator.counter(), self.calculator.next_code().instruction());
            let mut shown = Vec::new();
            self.calculator.step(&mut |event| {
                if let Event::Shown { value, .. } = event {
                    shown.push(value);
                }
            });
            if self.calculator.error().is_some() {
                return Sign::Error;
            }
            match (instruction, self.calculator.activity()) {
                (_, Activity::Pausing) => return Sign::Pause,
                (Some(Return | RunStop), Activity::Idle) => return Sign::Stop,
                (_, Activity::Idle) => return Sign::GaveUp,
                (_, Activity::WritingData) => drop(self.calculator.write_data()),
                _ => self.check_edge(step, instruction),
            }
            if !self.calculator.get(Location::Y).is_normal() {
                return Sign::GaveUp;
            }
            if let Some(output @ (PrintX | PrintStack | PrintRegisters | Space | WriteData | Merge)) = instruction {
                return Sign::Output(output, shown);
            }
        }
        Sign::GaveUp
    }

    fn check_edge(&mut self, from: Step, instruction: Option<Instruction>) {
        let to = self.calculator.counter();
        let is_in_graph = match self.flow.targets(from) {
            Some(Targets::Known(targets)) => targets.contains(to),
            Some(Targets::Unknown) => return,
            None if instruction == Some(Instruction::Return) => return,
            None => self.flow.successors(from).contains(to) || to.number() > self.flow.program().codes().len(),
        };
        assert!(is_in_graph, "the graph lacks the way from {from} to {to}");
        self.branches += usize::from(to != from.next());
    }
}
