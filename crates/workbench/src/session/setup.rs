//! How the calculator stands before the first key. A command line, a batch request and a transcript each state one.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use hp67_compiler::text::printable;
use hp67_compiler::{CardFile, Compiled, Lint, ReadOptions};
use hp67_machine::{AngleMode, Calculator, Card, Instruction, Location, Model, Number, PrintMode, Register, Side};
use serde::{Deserialize, Serialize};

use super::Session;
use super::cards::Cards;
use super::state_patch::StatePatch;
use crate::error::Error;
use crate::files::{Found, Remarks, Source, Wanted};

/// How the calculator stands before the first key: the header of a transcript. The default is an empty HP-97 in MAN.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Setup {
    /// The name of the program's file, or of a built-in program.
    pub program: Option<PathBuf>,
    /// Which listing to take from a file that has several, counted from 1.
    pub listing: Option<usize>,
    /// The doubts about a listing that are accepted, and the warnings that are not wanted.
    pub allow: Vec<Lint>,
    /// The calculator. If it is given, it also says whose key codes a listing has.
    pub model: Option<Model>,
    /// The angle mode to start in, whatever the program's file says.
    pub angle: Option<AngleMode>,
    /// The HP-97's print switch.
    pub printer: PrintMode,
    /// Numbers to put in registers.
    pub set: Vec<Assignment>,
    /// The names of the cards that `CARD` inserts in turn.
    pub cards: Vec<PathBuf>,
    /// The single sides of cards that `SIDE` inserts in turn.
    pub sides: Vec<Side>,
    /// The rest of the state, for keys that were not pressed on a fresh calculator.
    pub state: StatePatch,
    /// The step budget for each line of keys. Without one, a [`Session`] has [`DEFAULT_MAX_STEPS`](Self::DEFAULT_MAX_STEPS),
    /// and a [`Player`](crate::player::Player) runs until it is stopped.
    pub max_steps: Option<u64>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            program: None,
            listing: None,
            allow: Vec::new(),
            model: None,
            angle: None,
            printer: PrintMode::Manual,
            set: Vec::new(),
            cards: Vec::new(),
            sides: Vec::new(),
            state: StatePatch::default(),
            max_steps: None,
        }
    }
}

impl Setup {
    /// About a week on the real machine.
    pub const DEFAULT_MAX_STEPS: u64 = 10_000_000;

    /// With the program of this name.
    pub fn with_program(self, name: impl Into<PathBuf>) -> Self {
        Self { program: Some(name.into()), ..self }
    }

    /// On this calculator.
    pub fn with_model(self, model: Model) -> Self {
        Self { model: Some(model), ..self }
    }

    /// With the print switch in this position.
    pub fn with_printer(self, printer: PrintMode) -> Self {
        Self { printer, ..self }
    }

    /// With these doubts about its listings accepted.
    pub fn with_allowed(mut self, lints: impl IntoIterator<Item = Lint>) -> Self {
        self.allow.extend(lints);
        self
    }

    /// Its program and cards by name, and how they are to be read.
    pub fn wanted(&self) -> Wanted {
        let options = ReadOptions::default().with_model(self.model).with_listing(self.listing);
        let options = options.with_allowed(self.allow.iter().copied());
        Wanted {
            program: self.program.clone(),
            cards: self.cards.clone(),
            options,
            angle: self.angle,
            transcript: None,
        }
    }

    /// Refuses a program of this name that must not run before its angle mode is stated, unless the setup states one.
    /// The files that are opened through [`wanted`](Self::wanted) are checked already.
    pub fn check_angle(&self, name: &str, program: &Compiled) -> Result<(), Remarks> {
        program.clone().with_angle(self.angle).check_angle().map_err(|why| Remarks::new(name, [why]))
    }

    /// Switches the calculator on, with the program and the cards that the caller has opened for the names.
    pub fn start(&self, program: Option<&Compiled>, cards: Vec<CardFile>) -> Session {
        let mut calculator = Calculator::new(self.model());
        self.angle.into_iter().for_each(|angle| calculator.press(Instruction::Angle(angle).into(), &mut drop));
        calculator.set_print_mode(self.printer);
        let stated = program.filter(|_| self.angle.is_some()).map(|program| program.clone().with_angle(self.angle));
        let program = stated.as_ref().or(program);
        if let Some(program) = program {
            calculator.insert_card(&Card::Program(program.card.clone()), &mut drop);
            if let Some(registers) = &program.registers {
                Register::ALL.into_iter().for_each(|at| calculator.set(Location::Register(at), registers[at]));
            }
        }
        self.set.iter().for_each(|assignment| calculator.set(assignment.location, assignment.value));
        self.state.apply(&mut calculator);
        let cards = Cards::new(self.cards.iter().cloned().zip(cards).map(Into::into), &self.sides);
        Session::new(calculator, self.budget(), program, cards)
    }

    /// The same, with each name looked for among these files, then without its folder, then among the built-in programs.
    pub fn start_among(&self, files: &[Source]) -> Result<Session, Remarks> {
        let Found { program, cards, warnings, .. } = self.wanted().open(files)?;
        Ok(self.start(program.as_ref(), cards).with_warnings(warnings))
    }

    pub(crate) fn model(&self) -> Model {
        self.model.unwrap_or(Model::Hp97)
    }

    pub(crate) fn budget(&self) -> u64 {
        self.max_steps.unwrap_or(Self::DEFAULT_MAX_STEPS)
    }
}

impl Session {
    /// An HP-97 just switched on, with the program of any file. The session keeps the file's [`warnings`](Self::warnings).
    pub fn open(program: &Source) -> Result<Self, Error> {
        Ok(Setup::default().with_program(program.name()).start_among(std::slice::from_ref(program))?)
    }
}

/// A number for a register, written `R1=2.5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Assignment {
    /// The register.
    pub location: Location,
    /// The number.
    pub value: Number,
}

impl Assignment {
    /// Reads the name of a register and a number, or says what is wrong with them.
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

/// `67` or `97`.
pub fn model_number(model: Model) -> &'static str {
    if model == Model::Hp67 { "67" } else { "97" }
}

/// Reads `67` or `97`.
pub fn model_named(name: &str) -> Result<Model, &'static str> {
    [Model::Hp67, Model::Hp97].into_iter().find(|&model| model_number(model) == name).ok_or("the model is 67 or 97")
}

/// Reads `deg`, `rad` or `grad`, in either case.
pub fn angle_named(name: &str) -> Result<AngleMode, &'static str> {
    AngleMode::from_name(&name.to_ascii_uppercase()).ok_or("the angle mode is deg, rad or grad")
}

/// Reads `man`, `norm` or `trace`, in either case.
pub fn print_mode_named(name: &str) -> Result<PrintMode, &'static str> {
    let is_named = |mode: &PrintMode| mode.name().eq_ignore_ascii_case(name);
    PrintMode::ALL.into_iter().find(is_named).ok_or("the printer is man, norm or trace")
}
