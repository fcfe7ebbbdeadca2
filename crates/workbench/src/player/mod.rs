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
//! player.act(Action::Keys("21 A".into()));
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
mod bookmark;
mod debugger;
mod faceplate;
mod hint;
mod log;
mod message;
mod reload;
mod review;
#[cfg(test)]
mod tests;
mod time;
mod watcher;

use std::collections::{BTreeSet, VecDeque};

use hp67_compiler::{CardFile, Compiled, Legends, Origins};
use hp67_machine::{Calculator, Card, Location, Model, Number, Program, Step};

pub use self::action::{Action, Place};
pub use self::bookmark::Bookmark;
use self::debugger::Debugger;
pub use self::debugger::State;
use self::faceplate::Waiting;
pub use self::log::Record;
pub use self::message::Message;
use self::time::Clock;
pub use self::time::Tick;
use crate::Setup;
use crate::session::line::Line;

/// A calculator that somebody uses as time passes.
pub struct Player {
    debugger: Debugger,
    setup: Setup,
    /// The program that was loaded at the start.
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

/// How fast programs run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// As fast as possible.
    Full,
    /// As fast as on a real HP-67.
    Real,
}

impl Player {
    /// Switches the calculator on as [`Setup::start`] does, at full speed.
    pub fn new(setup: Setup, program: Option<Compiled>, cards: Vec<CardFile>) -> Self {
        let session = setup.start(program.as_ref(), cards);
        let loaded = program.unwrap_or_default();
        let debugger = Debugger::new(session, loaded.origins.clone());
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

    /// Keeps a `PAUSE` from ending, as while a line is being typed. On the calculator each key would start it again.
    pub fn hold_pause(&mut self, is_held: bool) {
        self.is_pause_held = is_held;
    }

    /// The calculator. For its display, see [`display`](Self::display).
    pub fn calculator(&self) -> &Calculator {
        self.debugger.calculator()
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
        self.waiting.iter().any(|waiting| matches!(waiting, Waiting::Line(_)))
    }

    /// The steps before which a program halts.
    pub fn breakpoints(&self) -> &BTreeSet<Step> {
        &self.debugger.breakpoints
    }

    /// The registers after whose change a program halts.
    pub fn watches(&self) -> &BTreeSet<Location> {
        &self.debugger.watches
    }

    /// The lines of keys so far, oldest first.
    pub fn records(&self) -> &[Record] {
        &self.debugger.log.records
    }

    /// The tape, newest line first. The HP-67 has none, and gives what it showed in passing.
    pub fn paper(&self) -> impl Iterator<Item = &str> {
        let has_printer = self.calculator().model() == Model::Hp97;
        self.debugger.log.output().filter_map(move |line| match line {
            Line::Tape(text) => Some(text.as_str()),
            Line::Shown(text) if !has_printer => Some(text),
            _ => None,
        })
    }

    /// All keys and output so far, unless the output has grown beyond 100,000 lines and its start is forgotten.
    /// A program that is in a `PAUSE` is written as if it were stopped there.
    pub fn transcript(&self) -> Option<String> {
        let max_steps = Some(self.setup.budget().max(self.debugger.most_steps));
        self.debugger.log_if_stopped().transcript(&Setup {
            max_steps,
            cards: self.debugger.session.card_paths(),
            ..self.setup.clone()
        })
    }

    /// The author's instructions for the program that was loaded at the start.
    pub fn instructions(&self) -> &str {
        &self.loaded.notes
    }

    /// Keys for a newcomer to try first.
    pub fn first_keys(&self) -> &str {
        &self.first_keys
    }

    /// The title and legends of the card that brought the program.
    pub fn lettering(&self) -> (&str, &Legends) {
        let inserted = self.debugger.session.last_program_card();
        inserted.map_or((&self.loaded.title, &self.loaded.legends), |file| (&file.title, &file.legends))
    }

    /// The comments of the steps in memory. They move with their steps when the program is edited.
    pub fn comments(&self) -> &Origins {
        &self.debugger.origins
    }

    /// The program in memory with its comments, under the title and legends of the card that brought it.
    pub fn program(&self) -> Compiled {
        let inserted = self.debugger.session.last_program_card().cloned().and_then(|file| file.into_program());
        let mut compiled = inserted.unwrap_or_else(|| self.loaded.clone());
        compiled.card.program = self.debugger.calculator().program().clone();
        compiled.origins = self.comments().clone();
        // The instructions stay with the first steps, also when a card has been merged after those.
        if self.comments().get(Step::FIRST).is_some() {
            compiled.notes.clone_from(&self.loaded.notes);
        }
        compiled
    }

    /// Whether the program has edits that no file or card holds.
    pub fn has_unsaved_changes(&self) -> bool {
        let program = self.debugger.calculator().program();
        let on_card = self.debugger.session.last_program_card().map(|file| &file.card);
        let is_on_card = matches!(on_card, Some(Card::Program(card)) if card.program == *program);
        *program != self.saved && *program != self.loaded.card.program && !is_on_card && *program != Default::default()
    }

    /// Notes that the [`program`](Self::program) has been saved.
    pub fn mark_saved(&mut self) {
        self.saved = self.calculator().program().clone();
    }
}

/// A register for a debugger to show: all the digits that are not zero, with an exponent only where ten digits need one.
pub fn in_full(number: Number) -> String {
    let (sign, exponent) = (if number.is_negative() { "-" } else { "" }, number.exponent());
    let digits = format!("{:010}", number.mantissa());
    let (whole, fraction, power) = match exponent {
        0..=9 => (&digits[..=exponent as usize], digits[exponent as usize + 1..].to_owned(), String::new()),
        -4..0 => ("0", "0".repeat((-exponent - 1) as usize) + &digits, String::new()),
        _ => (&digits[..1], digits[1..].to_owned(), format!("e{exponent}")),
    };
    format!("{sign}{}{power}", format!("{whole}.{}", fraction.trim_end_matches('0')).trim_end_matches('.'))
}
