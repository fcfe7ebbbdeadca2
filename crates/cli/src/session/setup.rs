//! How the calculator stands before the first key. A command line, a batch request and a transcript each state one.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use hp67_compiler::{Compiled, printable};
use hp67_machine::{Calculator, Card, Location, Model, Number, PrintMode};
use hp67_workbench::Remarks;

use super::Session;
use crate::arguments::{MachineOptions, Reading};
use crate::files::{InputFile, Loaded};

/// About a week on the real machine.
pub const DEFAULT_MAX_STEPS: u64 = 10_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// As it was typed, like the cards.
    pub program: Option<PathBuf>,
    pub listing: Option<usize>,
    pub model: Option<Model>,
    pub printer: PrintMode,
    pub set: Vec<Assignment>,
    pub cards: Vec<PathBuf>,
    pub max_steps: u64,
}

/// A session, with what its files held besides.
pub struct Prepared {
    pub session: Session,
    pub program: Option<Compiled>,
    pub warnings: Vec<Remarks>,
    /// The files that were read.
    pub inputs: Vec<PathBuf>,
}

impl Default for Setup {
    fn default() -> Self {
        Self::new(None, &MachineOptions::default())
    }
}

impl Setup {
    pub fn new(program: Option<PathBuf>, options: &MachineOptions) -> Self {
        Self {
            program,
            listing: options.listing,
            model: options.model,
            printer: options.printer.unwrap_or(PrintMode::Manual),
            set: options.set.clone(),
            cards: options.cards.card.clone(),
            max_steps: options.max_steps.unwrap_or(DEFAULT_MAX_STEPS),
        }
    }

    pub fn model(&self) -> Model {
        self.model.unwrap_or(Model::Hp97)
    }

    /// Reads the program and every card, each from where `find` says that it is.
    pub fn prepare(&self, find: impl Fn(&Path) -> PathBuf) -> Result<Prepared, Remarks> {
        let reading = Reading { listing: self.listing, model: self.model };
        let program =
            self.program.as_ref().map(|path| InputFile::open(&find(path))?.program(&reading.options())).transpose()?;
        self.prepare_with(program, find)
    }

    /// The same, for a program that is already at hand.
    pub fn prepare_with(
        &self,
        program: Option<Loaded<Compiled>>,
        find: impl Fn(&Path) -> PathBuf,
    ) -> Result<Prepared, Remarks> {
        let (mut warnings, mut inputs, mut cards) = (Vec::new(), Vec::new(), Vec::new());
        let program = program.map(|loaded| {
            warnings.push(loaded.warnings);
            inputs.extend(loaded.files);
            loaded.value
        });
        for path in &self.cards {
            let loaded = InputFile::open(&find(path))?.card(&Reading { listing: None, model: self.model }.options())?;
            warnings.push(loaded.warnings);
            inputs.extend(loaded.files);
            cards.push((path.clone(), loaded.value));
        }
        let mut calculator = Calculator::new(self.model());
        calculator.set_print_mode(self.printer);
        if let Some(program) = &program {
            calculator.read_card(&Card::Program(program.card.clone()));
        }
        self.set.iter().for_each(|assignment| calculator.set(assignment.location, assignment.value));
        Ok(Prepared { session: Session::new(calculator, cards.into(), self.max_steps), program, warnings, inputs })
    }
}

/// `R1=2.5`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assignment {
    pub location: Location,
    pub value: Number,
}

impl Assignment {
    pub fn new(name: &str, value: &str) -> Result<Self, String> {
        let location = Location::from_name(name).ok_or_else(|| {
            format!("`{}` is no register: those are X, Y, Z, T, LSTX, R0-R9, RA-RE, I and S0-S9", printable(name))
        })?;
        let value = value.parse().map_err(|error| format!("{location} cannot hold `{}`: {error}", printable(value)))?;
        Ok(Self { location, value })
    }
}

impl FromStr for Assignment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) = text.split_once('=').ok_or("it is written like R1=2.5")?;
        Self::new(name.trim(), value.trim())
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.location, self.value)
    }
}

pub fn model_number(model: Model) -> &'static str {
    if model == Model::Hp67 { "67" } else { "97" }
}

pub fn model_named(name: &str) -> Result<Model, &'static str> {
    [Model::Hp67, Model::Hp97].into_iter().find(|&model| model_number(model) == name).ok_or("the model is 67 or 97")
}

pub fn print_mode_named(name: &str) -> Result<PrintMode, &'static str> {
    let is_named = |mode: &PrintMode| mode.name().eq_ignore_ascii_case(name);
    PrintMode::ALL.into_iter().find(is_named).ok_or("the printer is man, norm or trace")
}
