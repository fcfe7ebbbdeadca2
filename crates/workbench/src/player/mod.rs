//! A calculator in real time, with a debugger: all that a front end needs but drawing.
//!
//! A [`Player`] takes [`Action`]s and the time, and owns pace, pauses, history and breakpoints.
//!
//! ```
//! use std::time::Duration;
//!
//! use hp67_workbench::Setup;
//! use hp67_workbench::player::{Action, Player};
//!
//! let program = hp67_compiler::compile("LBL A PAUSE 2 * RTN").into_result()?;
//! let mut player = Player::new(Setup::default(), Some(program), Vec::new());
//! player.act(Action::Keys("21 A".parse()?));
//!
//! let mut now = Duration::ZERO;
//! while let Some(wait) = player.tick(now).wait {
//!     now += wait; // A front end draws, and waits this long for the user.
//! }
//! assert_eq!(player.display().trimmed(), "42.00");
//! assert!(now > Duration::from_secs(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod board;
mod bookmark;
mod debugger;
mod faceplate;
mod figures;
mod hint;
mod instructions;
mod log;
mod message;
mod pace;
mod paper;
mod recording;
mod review;
#[cfg(test)]
mod tests;
mod time;
mod watcher;

use std::collections::{BTreeSet, VecDeque};

use hp67_compiler::{CardFile, Compiled};
use hp67_machine::{Activity, Calculator, Location, Model, Number, Program, Step};

pub use self::action::{Action, Breakpoint};
pub use self::board::Board;
pub use self::bookmark::Bookmark;
use self::debugger::Debugger;
pub use self::debugger::State;
use self::faceplate::Waiting;
pub use self::figures::Figure;
pub use self::hint::first_keys_on_page;
pub use self::instructions::Block;
pub use self::log::Record;
pub use self::message::Message;
pub use self::pace::Pace;
pub use self::paper::Paper;
pub use self::recording::Recording;
use self::time::Clock;
pub use self::time::Tick;
use crate::digits::ShortNumber;
use crate::session::{Session, Setup};

/// A calculator that somebody uses as time passes.
pub struct Player {
    debugger: Debugger,
    setup: Setup,
    /// The program as it was last given.
    loaded: Compiled,
    /// The program as some file has it.
    saved: Program,
    first_keys: String,
    pace: Pace,
    clock: Clock,
    /// Lines that wait for the calculator to stop or pause, and presses that wait for a tick.
    waiting: VecDeque<Waiting>,
    is_pause_held: bool,
}

impl Player {
    /// Switches the calculator on as [`Setup::start`] does, at full speed.
    pub fn new(setup: Setup, program: Option<Compiled>, cards: Vec<CardFile>) -> Self {
        let debugger = Debugger::new(setup.start(program.as_ref(), cards));
        Self::of(debugger, setup, program.unwrap_or_default())
    }

    fn of(debugger: Debugger, setup: Setup, loaded: Compiled) -> Self {
        Self {
            debugger,
            setup,
            saved: loaded.card.program.clone(),
            first_keys: hint::first_keys(&loaded),
            loaded,
            pace: Pace::Full,
            clock: Clock::default(),
            waiting: VecDeque::new(),
            is_pause_held: false,
        }
    }

    /// Takes a new version of the program, as [`Session::replace_program`] does. Breakpoints move with their steps.
    ///
    /// If the steps and settings are the same, nothing changes in the calculator. In any case the
    /// [`recording`](Self::recording) is from now on one of this program, and begins after its last change.
    pub fn replace_program(&mut self, program: Compiled) {
        self.first_keys = hint::first_keys(&program);
        self.saved = program.card.program.clone();
        self.loaded = program.clone();
        if self.debugger.replace_program(program) {
            self.drop_what_is_due();
        }
    }

    /// Goes on with the other calculator from the very same state, even in a run or a pause. The
    /// [`recording`](Self::recording) begins anew with the next line of keys.
    pub fn change_model(&mut self, model: Model) {
        if model != self.calculator().model() {
            self.clock.review = None;
            self.debugger.change_model(model);
            self.let_go();
        }
    }

    /// Switches the calculator off and on, which empties it. The model, the print switch, the pace and the paper stay.
    pub fn switch_off_and_on(&mut self) {
        let setup = Setup::default().with_model(self.calculator().model()).with_printer(self.print_switch());
        self.setup = Setup { max_steps: self.setup.max_steps, ..setup };
        self.debugger.restart(self.setup.start(None, Vec::new()));
        self.drop_what_is_due();
        self.replace_program(Compiled::default());
    }

    /// Keeps a `PAUSE` from ending, as while a line is being typed. On the calculator each key would start it again.
    pub fn hold_pause(&mut self, is_held: bool) {
        self.is_pause_held = is_held;
    }

    /// The calculator. For its display, see [`display`](Self::display).
    pub fn calculator(&self) -> &Calculator {
        self.debugger.calculator()
    }

    /// The calculator with its program's lettering and comments.
    pub fn session(&self) -> &Session {
        &self.debugger.session
    }

    /// What it is doing.
    pub fn state(&self) -> State {
        self.debugger.state()
    }

    /// How fast programs run.
    pub fn pace(&self) -> Pace {
        self.pace
    }

    /// Whether a line of keys waits for a stop or a pause.
    pub fn has_keys_waiting(&self) -> bool {
        self.waiting.iter().any(|waiting| !matches!(waiting, Waiting::Touch(_)))
    }

    /// The steps before which a program halts.
    pub fn breakpoints(&self) -> &BTreeSet<Step> {
        &self.debugger.halts.breakpoints
    }

    /// The registers after whose change a program halts.
    pub fn watches(&self) -> &BTreeSet<Location> {
        &self.debugger.halts.watches
    }

    /// The lines of keys so far, oldest first.
    pub fn records(&self) -> &[Record] {
        &self.debugger.log.records
    }

    /// The tape. The HP-67 has none, and gives what it showed in passing.
    pub fn paper(&self) -> &Paper {
        &self.debugger.log.paper
    }

    /// Tears the paper off.
    pub fn tear_paper(&mut self) {
        self.debugger.log.paper.tear_off();
    }

    /// All keys and output for the [`loaded`](Self::loaded) program, with a run that is going on as if it were stopped
    /// now. There is none once the output has grown so long that its start is forgotten.
    pub fn recording(&self) -> Option<Recording> {
        self.debugger.recording(&self.setup, &self.loaded)
    }

    /// The program as it was last given, without what keys and cards have done to it since.
    pub fn loaded(&self) -> &Compiled {
        &self.loaded
    }

    /// The latest value under each of the source's labels, since a key from A to e last started the program.
    pub fn figures(&self) -> Vec<Figure> {
        let is_held = self.is_reviewing() || self.calculator().activity() == Activity::Pausing;
        self.debugger.log.figures.all(self.session(), is_held)
    }

    /// The square of a [`Board`] that X would stand for.
    pub fn square(&self) -> Option<u16> {
        in_full(self.calculator().get(Location::X)).parse().ok()
    }

    /// Keys for a newcomer to try first, from the program's instructions. It is empty if those have no example.
    pub fn first_keys(&self) -> &str {
        &self.first_keys
    }

    /// The program in memory, as [`Session::program`] gives it.
    pub fn program(&self) -> Compiled {
        self.session().program()
    }

    /// Whether the program has edits that no file or card holds.
    pub fn has_unsaved_changes(&self) -> bool {
        let kept = [&self.saved, &self.loaded.card.program, &Program::default()];
        self.session().is_edited() && !kept.contains(&self.calculator().program())
    }

    /// Notes that the [`program`](Self::program) has been saved.
    pub fn mark_saved(&mut self) {
        self.saved = self.calculator().program().clone();
    }
}

/// A register for a debugger to show: all the digits that are not zero, with an exponent only where ten digits need one.
pub fn in_full(number: Number) -> String {
    ShortNumber::in_full(number).to_string()
}
