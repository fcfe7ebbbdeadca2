//! What a user can do to a player.

use std::collections::BTreeSet;
use std::path::PathBuf;

use hp67_compiler::{CardFile, Input, Stroke};
use hp67_machine::{Instruction, Key, Label, Location, Mode, PhysicalKey, PrintMode, Side, Step};

use super::faceplate::{Touch, Waiting};
use super::time::Clock;
use super::watcher::Goal;
use super::{Message, Pace, Player, State};
use crate::session::Keys;

/// An input to a [`Player`], whether it was typed or tapped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// A line of keys. While a program runs, it waits for the next pause or stop.
    Keys(Keys),
    /// A physical key goes down. It stops a running program, starts a pause again, and cuts the HP-67's review short.
    /// At full pace it also counts as a key after that review, if the program is about to stop or pause.
    KeyDown(PhysicalKey),
    /// A physical key comes up. A stopped calculator waits for that before it takes a line of keys.
    KeyUp(PhysicalKey),
    /// Moves the PRGM-RUN switch. Like a line of keys, it waits for the next pause or stop.
    Switch(Mode),
    /// Moves the HP-97's print switch, in the same way.
    PrintSwitch(PrintMode),
    /// Gives `WDATA` a card to write. After a physical key it shows `Crd` until then; a line of keys brings its own.
    BlankCard,
    /// Inserts one side of a card. After one of a pair, `Crd` asks for the other.
    Side(Box<Side>),
    /// Inserts a card, which a transcript will call by this name.
    Card(PathBuf, Box<CardFile>),
    /// Stops the program, and drops the keys that wait.
    Stop,
    /// Runs on.
    Continue,
    /// Executes one step.
    Step,
    /// Executes one step, or a whole `GSB`.
    Over,
    /// Takes back a step, or a line of keys that ran none.
    Back,
    /// Sets or removes a breakpoint. With no place, at the current step.
    Break(Option<Breakpoint>),
    /// Starts or stops watching a register.
    Watch(Location),
    /// Removes all breakpoints and watches.
    Clear,
    /// Sets the pace. With none, takes the other.
    Pace(Option<Pace>),
}

/// Where a breakpoint goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Breakpoint {
    /// On this step.
    Step(Step),
    /// On every step that is this label.
    Label(Label),
}

impl Player {
    /// Takes an action, and returns what is to be said of it. Keys and steps follow in [`tick`](Self::tick).
    pub fn act(&mut self, action: Action) -> Option<Message> {
        let is_editing = self.calculator().mode() == Mode::Program;
        match action {
            Action::Keys(keys) => self.take_keys(keys.strokes),
            Action::KeyDown(key) => self.waiting.push_back(Waiting::Touch(Touch::Down(key))),
            Action::KeyUp(key) => self.waiting.push_back(Waiting::Touch(Touch::Up(key))),
            Action::BlankCard => self.waiting.push_back(Waiting::Touch(Touch::BlankCard)),
            Action::Switch(position) => self.take_keys(only(Key::Switch(position))),
            Action::PrintSwitch(position) => self.take_keys(only(Key::PrintSwitch(position))),
            Action::Side(side) => self.take(Waiting::Side(side)),
            Action::Card(name, card) => self.take(Waiting::Card(name, card)),
            Action::Stop => return Some(self.stop()),
            Action::Step | Action::Over if is_editing => self.take_keys(only(Key::SingleStep)),
            Action::Continue if is_editing => return Some(Message::InProgramMode),
            Action::Continue => self.run_to(Goal::End),
            Action::Step => self.run_to(Goal::OneStep),
            Action::Over => self.run_to(Goal::OverStep),
            Action::Back => {
                self.drop_what_is_due();
                return (!self.debugger.back()).then_some(Message::AtStart);
            }
            Action::Break(place) => return Some(self.toggle_breakpoint(place)),
            Action::Watch(location) => {
                return Some(Message::Watch {
                    location,
                    is_set: toggle(&mut self.debugger.halts.watches, &[location]),
                });
            }
            Action::Clear => {
                self.debugger.halts.breakpoints.clear();
                self.debugger.halts.watches.clear();
            }
            Action::Pace(pace) => {
                self.pace = pace.unwrap_or(if self.pace == Pace::Full { Pace::Real } else { Pace::Full });
                self.clock = Clock::default();
                return Some(Message::Pace(self.pace));
            }
        }
        None
    }

    /// Reads a line that the user has typed, and takes its keys unless it has an error.
    pub fn type_line(&mut self, line: &str) -> Option<Message> {
        let (keys, diagnostics) = Keys::read(line);
        keys.into_iter().for_each(|keys| self.take_keys(keys.strokes));
        diagnostics.into_iter().min_by_key(|diagnostic| !diagnostic.is_error()).map(Message::Keys)
    }

    fn take_keys(&mut self, strokes: Vec<Stroke>) {
        let only_key = if let [stroke] = &strokes[..] { stroke.key().filter(|_| stroke.stop.is_none()) } else { None };
        match (self.state(), only_key) {
            _ if strokes.is_empty() => {}
            (State::Halted, Some(Key::SingleStep)) => self.run_to(Goal::OneStep),
            (State::Halted, Some(Key::Instruction(Instruction::RunStop))) => self.run_to(Goal::End),
            _ => self.take(Waiting::Line(strokes)),
        }
    }

    fn take(&mut self, input: Waiting) {
        if self.state() == State::Halted {
            self.debugger.stop();
            self.waiting.push_front(input);
            let strokes = self.next_line().unwrap_or_default();
            self.debugger.begin(strokes);
        } else {
            self.waiting.push_back(input);
        }
    }

    fn stop(&mut self) -> Message {
        self.drop_what_is_due();
        if self.state() == State::Idle {
            return Message::NotRunning;
        }
        self.debugger.stop();
        Message::Stopped(self.calculator().counter())
    }

    pub(super) fn drop_what_is_due(&mut self) {
        self.waiting.clear();
        self.debugger.session.reset_keyboard();
        self.clock = Clock::default();
    }

    /// `R/S` starts a stopped program, since `SST` would run a subroutine to its end.
    fn run_to(&mut self, goal: Goal) {
        if self.debugger.state() == State::Idle {
            self.debugger.begin(only(Instruction::RunStop.into()));
        }
        self.debugger.aim_at(goal);
    }

    fn toggle_breakpoint(&mut self, place: Option<Breakpoint>) -> Message {
        let calculator = self.debugger.calculator();
        let steps: Vec<Step> = match place.unwrap_or(Breakpoint::Step(calculator.counter().max(Step::FIRST))) {
            Breakpoint::Step(step) => vec![step],
            Breakpoint::Label(label) => {
                let labelled =
                    calculator.program().instructions().filter(|&(_, step)| step == Instruction::Label(label));
                labelled.map(|(step, _)| step).collect()
            }
        };
        if steps.is_empty() {
            return Message::NoSuchLabel;
        }
        Message::Breakpoints { are_set: toggle(&mut self.debugger.halts.breakpoints, &steps), steps }
    }
}

fn only(key: Key) -> Vec<Stroke> {
    vec![Input::Key(key).into()]
}

/// Removes the members if all are in the set, and otherwise adds them. Says whether they are in it now.
fn toggle<T: Copy + Ord>(set: &mut BTreeSet<T>, members: &[T]) -> bool {
    let were_in = members.iter().all(|member| set.contains(member));
    set.retain(|member| !members.contains(member));
    set.extend(members.iter().filter(|_| !were_in));
    !were_in
}
