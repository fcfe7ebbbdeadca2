//! The calculator as the page shows it.

use hp67_machine::{Flag, Location, Mode};
use hp67_workbench::player::{self, Pace, Player, in_full};
use serde::Serialize;

use super::advice::{Advice, Doing};
use super::storage::StorageView;
use crate::request::PrinterPosition;

/// The lines of paper that the page shows.
const PAPER_SHOWN: usize = 300;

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
    pub printer: PrinterPosition,
    pub is_real_pace: bool,
    pub advice: Advice,
    pub storage: StorageView,
    /// The end of the tape, or of what the HP-67 showed in passing.
    pub paper: Vec<String>,
    pub figures: Vec<Figure>,
    /// The square of a board that X stands for.
    pub square: Option<u16>,
    pub registers: Vec<Register>,
    pub flags: Vec<bool>,
    pub modes: String,
    pub step: usize,
    pub returns: Vec<usize>,
    pub breakpoints: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Register {
    pub name: &'static str,
    /// What the program's source calls it, or nothing.
    pub alias: String,
    pub value: String,
    pub is_watched: bool,
}

/// The latest value under one of the source's labels, or nothing yet.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Figure {
    pub label: String,
    pub value: String,
    /// It is on the display now.
    pub is_current: bool,
}

impl View {
    pub fn of(player: &Player, is_on: bool, advice: Advice, storage: StorageView) -> Self {
        let paper = player.paper().lines();
        let hidden = paper.len().saturating_sub(PAPER_SHOWN);
        let (calculator, settings) = (player.calculator(), player.calculator().settings());
        let register = |location: Location| Register {
            name: location.name(),
            alias: match location {
                Location::Register(register) => player.loaded().origins.names_of(register).join(", "),
                _ => String::new(),
            },
            value: in_full(calculator.get(location)),
            is_watched: player.watches().contains(&location),
        };
        let figure = |player::Figure { label, value, is_current, .. }| Figure { label, value, is_current };
        Self {
            is_on,
            doing: Doing::of(player),
            display: if is_on { player.display().as_str().into() } else { String::new() },
            prefix: calculator.prefix().to_string(),
            is_program_mode: player.switch() == Mode::Program,
            printer: player.print_switch().into(),
            is_real_pace: player.pace() == Pace::Real,
            advice,
            storage,
            paper: paper.skip(hidden).map(String::from).collect(),
            figures: player.figures().into_iter().map(figure).collect(),
            square: player.square(),
            registers: Location::all().map(register).collect(),
            flags: Flag::ALL.map(|flag| settings.flags.is_set(flag)).into(),
            modes: format!("{} {}", settings.format, settings.angle),
            step: calculator.counter().number(),
            returns: calculator.pending_calls().map(|step| step.number()).collect(),
            breakpoints: player.breakpoints().iter().map(|step| step.number()).collect(),
        }
    }
}
