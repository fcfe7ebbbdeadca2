//! What the page is given to draw and to do.

use hp67_machine::{Activity, Flag, Location, Mode};
use serde::Serialize;

use super::faceplate::Faceplate;
use super::program_view::ProgramView;
use super::request::{File, Request};
use super::trial::Order;
use hp67_workbench::player::{Pace, Player, State, in_full};

/// The state of the calculator, and whatever else has changed.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Report {
    pub(crate) view: View,
    pub(crate) news: Vec<News>,
}

/// Something that has changed, or that the page is to do once.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum News {
    Faceplate {
        faceplate: Faceplate,
    },
    /// `edited` says that the text came from the editor, and `loaded` that it is another program altogether.
    Program {
        program: ProgramView,
        edited: bool,
        loaded: bool,
    },
    Transcript {
        text: String,
    },
    Shelf {
        entries: Vec<Entry>,
    },
    Formats {
        program: Vec<Format>,
        pages: Vec<Format>,
        data: Vec<Format>,
    },
    /// An empty text takes the last message away.
    Say {
        text: String,
        is_error: bool,
    },
    Ask {
        question: Question,
    },
    /// The item that it replaces is to be removed only once this one is safe.
    Store {
        key: String,
        value: String,
        replaces: Option<String>,
    },
    Remove {
        key: String,
    },
    Download {
        files: Vec<File>,
    },
    Copy {
        text: String,
    },
    Link {
        fragment: String,
    },
    Examine {
        order: Order,
    },
}

/// A choice that only the user can make.
#[derive(Clone, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Question {
    pub text: String,
    pub answers: Vec<(String, Request)>,
}

/// A built-in program, or something of the user's.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub id: String,
    pub kind: EntryKind,
    pub name: String,
    pub about: String,
    pub saved: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum EntryKind {
    Game,
    BuiltIn,
    Program,
    Data,
    Transcript,
    Unreadable,
}

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Format {
    pub name: String,
    pub extension: String,
}

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub is_on: bool,
    pub doing: Doing,
    /// All 15 positions.
    pub display: String,
    pub prefix: String,
    pub is_program_mode: bool,
    pub printer: &'static str,
    pub is_real_pace: bool,
    pub has_keys_waiting: bool,
    pub is_merging: bool,
    /// No key has been pressed since the program was loaded.
    pub is_untouched: bool,
    /// The end of the tape, or of what the HP-67 showed in passing.
    pub paper: Vec<String>,
    pub registers: Vec<Register>,
    pub flags: Vec<bool>,
    pub modes: String,
    pub step: usize,
    pub returns: Vec<usize>,
    pub breakpoints: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Doing {
    Nothing,
    Running,
    /// The HP-67 holds a value on the display in place of printing it.
    Showing,
    Pausing,
    AwaitingCard,
    Halted,
}

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Register {
    pub name: &'static str,
    pub value: String,
    pub is_watched: bool,
}

impl View {
    pub fn of(player: &Player, is_on: bool, paper: Vec<String>) -> Self {
        let (calculator, settings) = (player.calculator(), player.calculator().settings());
        let register = |location: Location| Register {
            name: location.name(),
            value: in_full(calculator.get(location)),
            is_watched: player.watches().contains(&location),
        };
        Self {
            is_on,
            doing: match (player.state(), calculator.activity()) {
                _ if player.is_reviewing() => Doing::Showing,
                (State::Halted, _) => Doing::Halted,
                (_, Activity::Running) => Doing::Running,
                (_, Activity::Pausing) => Doing::Pausing,
                (_, Activity::WritingData) => Doing::AwaitingCard,
                (_, Activity::Idle) => Doing::Nothing,
            },
            display: if is_on { player.display().as_str().into() } else { String::new() },
            prefix: calculator.prefix().to_string(),
            is_program_mode: player.switch() == Mode::Program,
            printer: player.print_switch().name(),
            is_real_pace: player.pace() == Pace::Real,
            has_keys_waiting: player.has_keys_waiting(),
            is_merging: calculator.is_merging(),
            is_untouched: player.records().is_empty(),
            paper,
            registers: Location::all().map(register).collect(),
            flags: Flag::ALL.map(|flag| settings.flags.is_set(flag)).into(),
            modes: format!("{} {}", settings.format, settings.angle),
            step: calculator.counter().number(),
            returns: calculator.pending_calls().map(|step| step.number()).collect(),
            breakpoints: player.breakpoints().iter().map(|step| step.number()).collect(),
        }
    }
}
