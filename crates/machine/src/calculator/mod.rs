//! The calculator as a state machine.
//!
//! A physical key goes through `press`, and a whole key through `whole_key`. An instruction, keyed or stored, goes
//! through `execute`, which leaves the numbers to `operate` and the printing to `output`. At full speed, `run` takes the
//! program in the form that `decode` gives it, and calls the same `operate`.
//!
//! See `docs/calculator/machine.md`.

mod amend;
mod branch;
mod card_reader;
mod decode;
mod execute;
mod operate;
mod output;
mod press;
mod run;
mod snapshot;
mod whole_key;

use alloc::string::String;
use alloc::vec::Vec;

use self::card_reader::Slot;
use self::decode::DecodedCache;
use self::operate::Memory;
use self::press::Held;
pub use self::snapshot::Snapshot;
use crate::entry::Entry;
use crate::returns::Returns;
use crate::stack::Stack;
use crate::{
    Fault, Instruction, Key, Location, Mode, Model, Number, Prefix, PrintMode, Program, Readout, Settings, Step,
};

/// Something that the calculator puts out in passing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A line of the HP-97's tape, all 20 columns.
    Printed(String),
    /// A value held on the display by `PAUSE`, or on the HP-67 by `PRTX`, `PRSTK` or `PREG`.
    #[non_exhaustive]
    Shown {
        /// The instruction that shows it.
        by: Instruction,
        /// All its digits.
        value: Number,
        /// The display meanwhile.
        readout: Readout,
    },
    /// `Error` came on the display.
    #[non_exhaustive]
    Failed {
        /// The reason.
        fault: Fault,
        /// The instruction that failed.
        instruction: Instruction,
        /// Its step, unless it was keyed.
        step: Option<Step>,
    },
    /// A key or a card has changed program memory.
    Edited(Edit),
}

/// How program memory has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// This step was keyed in, and the later ones have moved down.
    Inserted(Step),
    /// This step was deleted, and the later ones have moved up.
    Deleted(Step),
    /// `CLPRGM` has emptied it.
    Cleared,
    /// A card has replaced it.
    Loaded,
    /// A card has replaced all that came after this step.
    MergedAfter(Step),
}

/// What the calculator is doing, and so what it needs from its caller next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// Waiting for a key, for a key to come up, or for a card's other side.
    Idle,
    /// Steps are due: call [`Calculator::run`] or [`Calculator::step`].
    Running,
    /// In a `PAUSE`: press any keys, then call [`Calculator::end_pause`].
    Pausing,
    /// `WDATA` shows `Crd`: call [`Calculator::write_data`], and drop the card to cancel.
    WritingData,
}

/// A program was still running when its step budget ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the program was still running at step {step} when its step budget ran out")]
#[non_exhaustive]
pub struct OutOfSteps {
    /// The step that would have been executed next.
    pub step: Step,
}

/// An HP-67 or HP-97.
///
/// [`press_and_wait`](Self::press_and_wait) does everything at once. A front end that streams, paces or debugs calls
/// [`press`](Self::press) and then does what [`activity`](Self::activity) asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Calculator {
    model: Model,
    /// Only the HP-97 heeds it.
    print_switch: PrintMode,
    stack: Stack,
    memory: Memory,
    entry: Option<Entry>,
    program: Program,
    decoded: DecodedCache,
    counter: Step,
    returns: Returns,
    mode: Mode,
    switch: Mode,
    running: bool,
    /// Execution was started by `SST`.
    stepping: bool,
    pausing: bool,
    /// A key asked for the step at the counter to be executed.
    step_due: bool,
    writing_data: bool,
    merging: bool,
    error: Option<Fault>,
    /// No step has been keyed in or read, so that A to E of the HP-67 have their default functions.
    has_no_program: bool,
    /// X has changed and the tape does not show it.
    unprinted: bool,
    prefix: Prefix,
    held: Option<Held>,
    slot: Slot,
}

impl Calculator {
    /// A calculator just switched on, with the printer in MAN.
    pub fn new(model: Model) -> Self {
        Self {
            model,
            print_switch: PrintMode::Manual,
            stack: Stack::CLEAR,
            memory: Memory::default(),
            entry: None,
            program: Program::default(),
            decoded: DecodedCache::default(),
            counter: Step::TOP,
            returns: Returns::default(),
            mode: Mode::Run,
            switch: Mode::Run,
            running: false,
            stepping: false,
            pausing: false,
            step_due: false,
            writing_data: false,
            merging: false,
            error: None,
            has_no_program: true,
            unprinted: false,
            prefix: Prefix::default(),
            held: None,
            slot: Slot::default(),
        }
    }

    /// Presses each key and waits for the calculator to stop, and returns all that it printed, showed or failed at.
    ///
    /// Pauses pass at once, and `WDATA` is cancelled. At most `max_steps` steps are executed.
    pub fn press_and_wait(&mut self, keys: &[Key], mut max_steps: u64) -> Result<Vec<Event>, OutOfSteps> {
        let mut events = Vec::new();
        let output = &mut |event| events.push(event);
        for &key in keys {
            self.press(key, output);
            loop {
                match self.activity() {
                    Activity::Idle => break,
                    Activity::Running if max_steps == 0 => return Err(OutOfSteps { step: self.counter }),
                    Activity::Running => max_steps -= self.run(max_steps, output),
                    Activity::Pausing => self.end_pause(output),
                    Activity::WritingData => drop(self.write_data()),
                }
            }
        }
        events.retain(|event| !matches!(event, Event::Edited(_)));
        Ok(events)
    }

    /// What it is doing.
    pub fn activity(&self) -> Activity {
        match self {
            Self { held: Some(Held { shows_step: true, .. }), .. } => Activity::Idle,
            Self { slot: Slot { half: Some(_), .. }, .. } => Activity::Idle,
            Self { step_due: true, .. } => Activity::Running,
            Self { writing_data: true, .. } => Activity::WritingData,
            Self { pausing: true, .. } if self.awaits_release() => Activity::Idle,
            Self { pausing: true, .. } => Activity::Pausing,
            Self { running: true, .. } => Activity::Running,
            _ => Activity::Idle,
        }
    }

    /// What the display shows.
    pub fn display(&self) -> Readout {
        match self {
            Self { error: Some(_), .. } => Readout::message("Error"),
            Self { writing_data: true, .. } | Self { slot: Slot { half: Some(_), .. }, .. } => Readout::message("Crd"),
            Self { mode: Mode::Program, .. } | Self { held: Some(Held { shows_step: true, .. }), .. } => {
                Readout::step(self.counter, self.program.code(self.counter), self.model)
            }
            Self { entry: Some(entry), .. } => entry.figures().on_display(),
            _ => self.stack.x.display(self.memory.settings.format),
        }
    }

    /// The reason for `Error`, while that is on the display.
    pub fn error(&self) -> Option<Fault> {
        self.error
    }

    /// The number in a stack or storage register.
    pub fn get(&self, location: Location) -> Number {
        match location {
            Location::X => self.stack.x,
            Location::Y => self.stack.y,
            Location::Z => self.stack.z,
            Location::T => self.stack.t,
            Location::LastX => self.stack.last_x,
            Location::Register(register) => self.memory.registers[register],
        }
    }

    /// Puts a number in a register, and changes nothing else. One that is not normal is brought into range.
    pub fn set(&mut self, location: Location, value: Number) {
        *match location {
            Location::X => &mut self.stack.x,
            Location::Y => &mut self.stack.y,
            Location::Z => &mut self.stack.z,
            Location::T => &mut self.stack.t,
            Location::LastX => &mut self.stack.last_x,
            Location::Register(register) => &mut self.memory.registers[register],
        } = value.clamped();
    }

    /// Which model it is.
    pub fn model(&self) -> Model {
        self.model
    }

    /// The position of the print switch.
    pub fn print_mode(&self) -> PrintMode {
        if self.model == Model::Hp97 { self.print_switch } else { PrintMode::Manual }
    }

    /// Moves the print switch. The HP-67 has none, and stays in MAN.
    pub fn set_print_mode(&mut self, mode: PrintMode) {
        if self.model == Model::Hp97 {
            self.print_switch = mode;
        }
    }

    /// RUN or PRGM.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Where the PRGM-RUN switch is. The [`mode`](Self::mode) follows once the calculator has come to rest.
    pub fn switch(&self) -> Mode {
        self.switch
    }

    /// The flags, angle mode and display format.
    pub fn settings(&self) -> Settings {
        self.memory.settings
    }

    /// Program memory.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The program counter: in RUN mode the step that executes next.
    pub fn counter(&self) -> Step {
        self.counter
    }

    /// The steps of the calls that wait for a `RTN`, newest first.
    pub fn pending_calls(&self) -> impl Iterator<Item = Step> + use<> {
        self.returns.iter()
    }

    /// Whether a number is being keyed in, so that a digit would join it.
    pub fn is_entering(&self) -> bool {
        self.entry.is_some()
    }

    /// Every change to the program goes through here, so that its decoded form is never stale.
    fn edit_program(&mut self) -> &mut Program {
        self.decoded = DecodedCache::default();
        &mut self.program
    }

    /// Whether a program, a step, a pause or `WDATA` has begun and is not over, even if a key or a card holds it up.
    fn is_under_way(&self) -> bool {
        self.running || self.step_due || self.pausing || self.writing_data
    }

    /// What happens when the calculator has nothing left to do.
    fn settle(&mut self) {
        if !self.is_under_way() {
            self.stepping = false;
            if self.mode != self.switch {
                self.follow_switch();
            }
        }
    }

    fn follow_switch(&mut self) {
        // An `Error` that came with the switch already at PRGM goes only for a key.
        let error_stays = self.error.is_some() && self.mode == Mode::Program;
        if error_stays || self.awaits_release() || self.slot.half.is_some() {
            return;
        }
        (self.mode, self.entry, self.error, self.merging) = (self.switch, None, None, false);
        // PRGM mode reads no card.
        self.slot.waiting.clear();
        if self.mode == Mode::Run {
            self.prefix = Prefix::default();
        }
    }
}
