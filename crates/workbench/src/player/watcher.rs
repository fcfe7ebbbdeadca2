//! Where a running program is to halt: at its goal, at a breakpoint, or after a change to a watched register.

use std::collections::BTreeSet;

use hp67_compiler::Input;
use hp67_machine::{Activity, Calculator, Event, Instruction, Key, Location, Model, Number, Readout, RealTime, Step};
use serde::{Deserialize, Serialize};

use super::log::Log;
use super::message::Message;
use crate::session::{Executed, Given, Notice, Observer, Renumbering};

/// All that makes a program halt.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Halts {
    pub goal: Goal,
    pub breakpoints: BTreeSet<Step>,
    pub watches: BTreeSet<Location>,
}

impl Halts {
    /// Moves the breakpoints with their steps.
    pub fn renumber(&mut self, renumbering: &Renumbering) {
        self.breakpoints = self.breakpoints.iter().map(|&step| renumbering.of(step)).collect();
    }
}

/// How far to run before halting.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    #[default]
    End,
    OneStep,
    /// One step, or a whole call.
    OverStep,
    Return {
        to: Step,
        depth: usize,
    },
    Reached,
}

/// What an action has to tell.
#[derive(Default)]
pub struct News {
    pub message: Option<Message>,
    /// The real machine's time for it, if it was asked for.
    pub time: RealTime,
    /// What the HP-67 showed in place of printing, and by which instruction.
    pub review: Option<(Instruction, Vec<Readout>)>,
    /// Something was printed or shown.
    pub has_output: bool,
    /// A `PAUSE` has begun.
    pub has_paused: bool,
    /// A `PAUSE` waits for its end.
    pub is_pausing: bool,
    /// `WDATA` waits for a blank card, or for a key.
    pub awaits_card: bool,
}

/// Looks on during one action.
pub struct Watcher<'a> {
    log: &'a mut Log,
    model: Model,
    breakpoints: &'a BTreeSet<Step>,
    watched: Vec<(Location, Number)>,
    goal: &'a mut Goal,
    wants_time: bool,
    /// A step that was asked for is executed even if it has a breakpoint.
    is_stepping: bool,
    pub news: News,
}

impl<'a> Watcher<'a> {
    pub fn new(log: &'a mut Log, halts: &'a mut Halts, calculator: &Calculator, wants_time: bool) -> Self {
        let Halts { goal, breakpoints, watches } = halts;
        let watched = watches.iter().map(|&location| (location, calculator.get(location))).collect();
        let model = calculator.model();
        Self { log, model, breakpoints, watched, goal, wants_time, is_stepping: false, news: News::default() }
    }

    pub fn after_input(&mut self, calculator: &Calculator) {
        if !self.is_stepping {
            self.check_breakpoints(calculator);
        }
    }

    fn check_breakpoints(&mut self, calculator: &Calculator) {
        let step = calculator.counter();
        if calculator.activity() == Activity::Running && self.breakpoints.contains(&step) {
            *self.goal = Goal::Reached;
            self.news.message.get_or_insert(Message::Breakpoint { step, code: calculator.next_code() });
        }
    }
}

impl Observer for Watcher<'_> {
    fn event(&mut self, event: Event) {
        if let Event::Shown { by, readout, .. } = event
            && by != Instruction::Pause
        {
            self.news.review.get_or_insert((by, Vec::new())).1.push(readout);
        }
        self.news.has_output |= matches!(event, Event::Shown { .. } | Event::Printed(_));
        self.news.has_paused |= matches!(event, Event::Shown { by: Instruction::Pause, .. });
        self.log.put_out(event, self.model);
    }

    fn notice(&mut self, notice: Notice) {
        self.news.message = Some(Message::Notice(notice));
    }

    fn input(&mut self, given: Given, calculator: &Calculator) {
        self.is_stepping =
            given.input() == Some(Input::Key(Key::SingleStep)) || matches!(self.goal, Goal::OneStep | Goal::OverStep);
        self.log.give(given, calculator);
    }

    fn follows_steps(&self) -> bool {
        self.wants_time || *self.goal != Goal::End || !self.breakpoints.is_empty() || !self.watched.is_empty()
    }

    fn step(&mut self, Executed { step, code, time }: Executed, calculator: &Calculator) {
        // A pause takes its time while it waits for keys.
        if code != Instruction::Pause {
            self.news.time += time;
        }
        let depth = calculator.pending_calls().count();
        *self.goal = match *self.goal {
            Goal::OverStep if matches!(code.instruction(), Some(Instruction::GoSub(_))) => {
                Goal::Return { to: step.next(), depth }
            }
            Goal::OneStep | Goal::OverStep => Goal::Reached,
            Goal::Return { to, depth: inside } if calculator.counter() == to && depth < inside => Goal::Reached,
            goal => goal,
        };
        if let Some(&(location, old)) = self.watched.iter().find(|&&(location, old)| calculator.get(location) != old) {
            let new = calculator.get(location);
            self.news.message = Some(Message::Changed { step, code, location, old, new });
            *self.goal = Goal::Reached;
        }
        self.check_breakpoints(calculator);
    }

    fn has_seen_enough(&self) -> bool {
        *self.goal == Goal::Reached
    }
}
