//! Following what happens in a session.

use hp67_compiler::Input;
use hp67_machine::{Calculator, Code, Event, RealTime, Step};
use serde::{Deserialize, Serialize};

use super::notice::Notice;

/// Sees what happens in a [`Session`](crate::Session), as it happens.
pub trait Observer {
    /// The calculator has put something out.
    fn event(&mut self, event: Event);

    /// There is something to tell the user.
    fn notice(&mut self, _notice: Notice) {}

    /// An input is about to be given, or the run to be stopped by hand.
    fn input(&mut self, _given: Given, _calculator: &Calculator) {}

    /// Whether [`input`](Self::input) must be called for every key. If not, the digits of a number go in at once.
    fn follows_inputs(&self) -> bool {
        true
    }

    /// Whether [`step`](Self::step) is to be called, which costs the full speed.
    fn follows_steps(&self) -> bool {
        false
    }

    /// A step has been executed. Its events follow.
    fn step(&mut self, _step: Executed, _calculator: &Calculator) {}

    /// Whether to give up the line of keys.
    fn has_seen_enough(&self) -> bool {
        false
    }
}

/// Something that the user does, with all that is needed to do it again at the same moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Given {
    /// An input to a calculator that has stopped.
    AtRest(Input),
    /// An input during a `PAUSE`, with its number. The first pause after an input at rest is 1.
    InPause(u32, Input),
    /// A stop by hand, so many steps after the last input at rest.
    Stop(u64),
}

impl Given {
    /// The key or card, unless it is a stop.
    pub fn input(self) -> Option<Input> {
        match self {
            Self::AtRest(input) | Self::InPause(_, input) => Some(input),
            Self::Stop(_) => None,
        }
    }
}

/// A step that has been executed.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Executed {
    /// Its number.
    pub step: Step,
    /// What it held.
    pub code: Code,
    /// How long a real HP-67 takes for it.
    pub time: RealTime,
}
