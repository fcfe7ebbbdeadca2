//! What a user can do to a player.

use std::collections::BTreeSet;
use std::path::PathBuf;

use hp67_compiler::{CardFile, Input, Stroke, parse_keys};
use hp67_machine::{Instruction, Key, Label, Location, Mode, PhysicalKey, Side, Step};

use super::faceplate::{Touch, Waiting};
use super::time::Clock;
use super::watcher::Goal;
use super::{Message, Pace, Player, State};
use crate::session::AtHand;

/// An input to a [`Player`], whether it was typed or tapped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// A line of keys. While a program runs, it waits for the next pause or stop.
    Keys(String),
    /// A physical key goes down. It stops a running program, starts a pause again, and cuts the HP-67's review short.
    KeyDown(PhysicalKey),
    /// A physical key comes up. A stopped calculator waits for that before it takes a line of keys.
    KeyUp(PhysicalKey),
    /// Moves the PRGM-RUN switch. Like a line of keys, it waits for the next pause or stop.
    Switch(Mode),
    /// Gives `WDATA` a card to write. After a physical key it shows `Crd` until then; a line of keys brings its own.
    BlankCard,
    /// Inserts one side of a card. After one of a pair, `Crd` asks for the other. No transcript can name it.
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
    Break(Option<Place>),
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
pub enum Place {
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
            Action::Keys(line) => return self.take_keys(&line),
            Action::KeyDown(key) => self.waiting.push_back(Waiting::Touch(Touch::Down(key))),
            Action::KeyUp(key) => self.waiting.push_back(Waiting::Touch(Touch::Up(key))),
            Action::BlankCard => self.waiting.push_back(Waiting::Touch(Touch::BlankCard)),
            Action::Switch(position) => return self.take_keys(position.name()),
            Action::Side(side) => return self.take_card(AtHand::Sides(vec![*side])),
            Action::Card(name, card) => return self.take_card(AtHand::File(name, card)),
            Action::Stop => return Some(self.stop()),
            Action::Step | Action::Over if is_editing => return self.take_keys("SST"),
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
                return Some(Message::Watch { location, is_set: toggle(&mut self.debugger.watches, &[location]) });
            }
            Action::Clear => {
                self.debugger.breakpoints.clear();
                self.debugger.watches.clear();
            }
            Action::Pace(pace) => {
                self.pace = pace.unwrap_or(if self.pace == Pace::Full { Pace::Real } else { Pace::Full });
                self.clock = Clock::default();
                return Some(Message::Pace(self.pace));
            }
        }
        None
    }

    fn take_card(&mut self, card: AtHand) -> Option<Message> {
        self.debugger.session.put_on_top(card);
        self.take_keys("CARD")
    }

    fn take_keys(&mut self, line: &str) -> Option<Message> {
        let outcome = parse_keys(line);
        let strokes = outcome.value.unwrap_or_default();
        let only_key = if let [Stroke { input: Input::Key(key), .. }] = strokes[..] { Some(key) } else { None };
        match (self.state(), only_key) {
            _ if strokes.is_empty() => {}
            (State::Halted, Some(Key::SingleStep)) => self.run_to(Goal::OneStep),
            (State::Halted, Some(Key::Instruction(Instruction::RunStop))) => self.run_to(Goal::End),
            (State::Halted, _) => self.debugger.begin(strokes),
            _ => self.waiting.push_back(Waiting::Line(strokes)),
        }
        outcome.diagnostics.into_iter().min_by_key(|diagnostic| !diagnostic.is_error()).map(Message::Keys)
    }

    fn stop(&mut self) -> Message {
        self.drop_what_is_due();
        if self.state() == State::Idle {
            return Message::NotRunning;
        }
        self.debugger.stop();
        Message::Stopped(self.calculator().counter())
    }

    fn drop_what_is_due(&mut self) {
        self.waiting.clear();
        self.debugger.session.calculator.reset_keyboard();
        self.clock = Clock::default();
    }

    /// `R/S` starts a stopped program, since `SST` would run a subroutine to its end.
    fn run_to(&mut self, goal: Goal) {
        if self.debugger.state() == State::Idle {
            self.debugger.begin(parse_keys("R/S").value.unwrap_or_default());
        }
        self.debugger.aim_at(goal);
    }

    fn toggle_breakpoint(&mut self, place: Option<Place>) -> Message {
        let calculator = self.debugger.calculator();
        let steps: Vec<Step> = match place.unwrap_or(Place::Step(calculator.counter().max(Step::FIRST))) {
            Place::Step(step) => vec![step],
            Place::Label(label) => {
                let labelled =
                    calculator.program().instructions().filter(|&(_, step)| step == Instruction::Label(label));
                labelled.map(|(step, _)| step).collect()
            }
        };
        if steps.is_empty() {
            return Message::NoSuchLabel;
        }
        Message::Breakpoints { are_set: toggle(&mut self.debugger.breakpoints, &steps), steps }
    }
}

/// Removes the members if all are in the set, and otherwise adds them. Says whether they are in it now.
fn toggle<T: Copy + Ord>(set: &mut BTreeSet<T>, members: &[T]) -> bool {
    let were_in = members.iter().all(|member| set.contains(member));
    set.retain(|member| !members.contains(member));
    set.extend(members.iter().filter(|_| !were_in));
    !were_in
}
