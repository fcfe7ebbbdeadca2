//! The flow graph with stack lift and number entry worked in.
//!
//! The step after one that a test can skip may begin a number on one path and continue it on the other. Such a step
//! gets a node for each way of arriving, so that every node does one definite thing to the stack.
//!
//! See `docs/calculator/machine.md`, sections 3 and 4.

use std::collections::HashMap;
use std::ops::Index;

use hp67_machine::{Entry, Fault, Instruction, Label, Number, Operand, Operator, Program, Step};

use crate::flow::FlowGraph;
use crate::stack::Shuffle;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NodeId(usize);

impl From<Step> for NodeId {
    /// The node at which a branch arrives.
    fn from(step: Step) -> Self {
        Self(step.number())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub step: Step,
    pub instruction: Instruction,
    /// What a key of number entry or `CLX` leaves in X.
    pub number: Option<Number>,
    pub shuffle: Shuffle,
    pub onward: Onward,
}

impl Node {
    /// Whether it gives the user a turn at the keys, and then goes on.
    pub fn waits(&self) -> bool {
        matches!(self.instruction, Instruction::RunStop | Instruction::Pause) && self.onward != Onward::End
    }
}

/// What comes after a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Onward {
    Next(NodeId),
    Test {
        yes: NodeId,
        no: NodeId,
    },
    /// The node's branch is called, and returns to this.
    Call(NodeId),
    JumpIndirectly,
    Return,
    /// The `R/S` that fills memory after the program.
    End,
    /// The step always shows `Error`.
    Fail(Fault),
}

impl Onward {
    /// The nodes that follow at the same depth of calls, apart from those of an indirect branch.
    pub fn successors(self) -> Vec<NodeId> {
        match self {
            Self::Next(next) | Self::Call(next) => vec![next],
            Self::Test { yes, no } => vec![yes, no],
            Self::JumpIndirectly | Self::Return | Self::End | Self::Fail(_) => Vec::new(),
        }
    }
}

/// What a step can tell about the one before it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Arrival {
    lifts: bool,
    entry: Option<Entry>,
    /// Programs show `Error` on purpose by dividing by a 0 that they have just put in X.
    brings_zero: bool,
}

impl Arrival {
    const PLAIN: Self = Self { lifts: true, entry: None, brings_zero: false };

    /// Only as much of it as matters to an instruction.
    fn as_seen_by(self, instruction: Instruction) -> Self {
        use Instruction::*;
        match instruction {
            Digit(_) | Point | EnterExponent | Space | Merge => Self { brings_zero: false, ..self },
            ChangeSign => Self { entry: self.entry, ..Self::PLAIN },
            Recall(_) | Pi | LastX => Self { lifts: self.lifts, ..Self::PLAIN },
            _ if keeps_lift(instruction) => Self { lifts: self.lifts, ..Self::PLAIN },
            _ if fault_of_zero(instruction).is_some() => Self { brings_zero: self.brings_zero, ..Self::PLAIN },
            _ => Self::PLAIN,
        }
    }

    /// That of the next step, after any instruction but the keys of number entry.
    fn after(self, instruction: Instruction) -> Self {
        use Instruction::*;
        match instruction {
            Space | Merge => self,
            Enter | SigmaPlus | SigmaMinus => Self { lifts: false, ..Self::PLAIN },
            ClearX => Self { lifts: false, entry: None, brings_zero: true },
            _ if keeps_lift(instruction) => Self { lifts: self.lifts, ..Self::PLAIN },
            _ => Self::PLAIN,
        }
    }
}

pub(crate) fn keeps_lift(instruction: Instruction) -> bool {
    use Instruction::*;
    matches!(instruction, Notation(_) | Digits(_) | PrintX | PrintStack | PrintRegisters)
}

fn fault_of_zero(instruction: Instruction) -> Option<Fault> {
    match instruction {
        Instruction::Arithmetic(Operator::Divide) | Instruction::Reciprocal => Some(Fault::DivisionByZero),
        Instruction::Ln | Instruction::Log => Some(Fault::LogarithmOutOfDomain),
        _ => None,
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Nodes(Vec<Node>);

impl Nodes {
    pub fn of(flow: &FlowGraph) -> Self {
        let plain = (0..=Program::CAPACITY).map(|number| (Step::wrapping(number), Arrival::PLAIN));
        let mut builder = Builder {
            flow,
            last: flow.program().trimmed().codes().len(),
            wanted: plain.collect(),
            ids: HashMap::new(),
        };
        let mut nodes = Vec::new();
        while let Some(&(step, arrival)) = builder.wanted.get(nodes.len()) {
            nodes.push(builder.node(step, arrival));
        }
        Self(nodes)
    }
}

impl Index<NodeId> for Nodes {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.0[id.0]
    }
}

struct Builder<'a> {
    flow: &'a FlowGraph,
    /// The number of the last step that is not `R/S`.
    last: usize,
    /// Indexed by node.
    wanted: Vec<(Step, Arrival)>,
    ids: HashMap<(Step, Arrival), NodeId>,
}

impl Builder<'_> {
    fn instruction(&self, step: Step) -> Instruction {
        // A spare code does what a label does.
        self.flow.program().code(step).instruction().unwrap_or(Instruction::Label(Label::L0))
    }

    fn id(&mut self, step: Step, arrival: Arrival) -> NodeId {
        let arrival = arrival.as_seen_by(self.instruction(step));
        if arrival == Arrival::PLAIN {
            return step.into();
        }
        *self.ids.entry((step, arrival)).or_insert_with(|| {
            self.wanted.push((step, arrival));
            NodeId(self.wanted.len() - 1)
        })
    }

    fn node(&mut self, step: Step, arrival: Arrival) -> Node {
        use Instruction::*;
        let instruction = self.instruction(step);
        if let Some(keyed) = Entry::press(arrival.entry, instruction) {
            let next = Arrival { lifts: true, entry: keyed.still_open(), brings_zero: keyed.number().is_zero() };
            let shuffle = Shuffle::bringing(keyed.began && arrival.lifts);
            let onward = Onward::Next(self.id(step.next(), next));
            return Node { step, instruction, number: Some(keyed.number()), shuffle, onward };
        }
        let next = self.id(step.next(), arrival.after(instruction));
        let onward = match instruction {
            _ if step.number() > self.last => Onward::End,
            Return => Onward::Return,
            GoTo(Operand::Indirect) => Onward::JumpIndirectly,
            GoSub(Operand::Indirect) => Onward::Call(next),
            GoTo(Operand::Direct(label)) | GoSub(Operand::Direct(label)) => match self.flow.target(step) {
                None => Onward::Fail(Fault::MissingLabel(label)),
                Some(_) if matches!(instruction, GoSub(_)) => Onward::Call(next),
                Some(target) => Onward::Next(target.into()),
            },
            _ if instruction.can_skip() => Onward::Test { yes: next, no: step.next().next().into() },
            _ => fault_of_zero(instruction).filter(|_| arrival.brings_zero).map_or(Onward::Next(next), Onward::Fail),
        };
        let number = (instruction == ClearX).then_some(Number::ZERO);
        Node { step, instruction, number, shuffle: Shuffle::of(instruction, arrival.lifts), onward }
    }
}
