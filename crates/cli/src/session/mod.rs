//! A calculator with somebody at it: keys are pressed when it is ready for them, cards are at hand, and runs are bounded.
//!
//! Every command that presses keys does so through a [`Session`], and sees what happens through an [`Observer`].

mod script;
mod setup;
mod spelling;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use hp67_compiler::{CardFile, Input, Stroke};
use hp67_machine::{Activity, Calculator, Card, DataCard, Event, Instruction, Key, Mode, Model, RealTime, Step};

pub use self::script::Script;
pub use self::setup::{Assignment, DEFAULT_MAX_STEPS, Prepared, Setup, model_named, model_number, print_mode_named};
pub use self::spelling::{Keys, spell, spell_strokes};

/// The most tape lines and shown values that are kept in memory for one reply or one comparison.
pub const MOST_LINES: usize = 100_000;

#[derive(Clone, Debug)]
pub struct Session {
    pub calculator: Calculator,
    /// The budget for each line of keys.
    pub max_steps: u64,
    /// The card that `WDATA` wrote last, until somebody takes it.
    pub written: Option<Box<DataCard>>,
    /// Each with the path by which it was given.
    cards: Arc<[(PathBuf, CardFile)]>,
    inserted: usize,
}

pub trait Observer {
    fn event(&mut self, event: Event);

    /// An input is about to be given.
    fn input(&mut self, _input: Input, _calculator: &Calculator) {}

    /// Whether [`step`](Self::step) is to be called, which costs the full speed.
    fn follows_steps(&self) -> bool {
        false
    }

    /// A step has been executed. Its events follow.
    fn step(&mut self, _step: Executed, _calculator: &Calculator) {}

    fn has_seen_enough(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy)]
pub struct Executed {
    pub step: Step,
    pub instruction: Instruction,
    pub time: RealTime,
}

/// What one call of [`Session::advance`] came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// A key was pressed, or a card went in or out.
    Handled,
    Ran(u64),
    /// A `PAUSE` has had all its keys, and waits for [`Session::end_pause`].
    Pausing,
    Done,
}

/// Why a line of keys did not come to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Interruption {
    OutOfSteps {
        step: Step,
        budget: u64,
    },
    Refused(&'static str),
    /// The observer has seen enough, and knows why.
    Abandoned,
}

/// A line of keys that came to its end.
pub struct Finished {
    pub steps: u64,
    /// Keys in brackets were left over, for want of pauses.
    pub dropped_keys: bool,
}

impl Session {
    pub fn new(calculator: Calculator, cards: Arc<[(PathBuf, CardFile)]>, max_steps: u64) -> Self {
        Self { calculator, max_steps, written: None, cards, inserted: 0 }
    }

    /// The program card that went in last.
    pub fn last_program_card(&self) -> Option<&CardFile> {
        self.cards[..self.inserted].iter().map(|(_, file)| file).rfind(|file| matches!(file.card, Card::Program(_)))
    }

    /// Makes this the card that `CARD` inserts next.
    pub fn put_on_top(&mut self, path: PathBuf, card: CardFile) {
        let mut cards = self.cards.to_vec();
        cards.insert(self.inserted, (path, card));
        self.cards = cards.into();
    }

    pub fn card_paths(&self) -> Vec<PathBuf> {
        self.cards.iter().map(|(path, _)| path.clone()).collect()
    }

    /// Presses a line of keys, and waits for the calculator to stop. Pauses take no time.
    pub fn press(&mut self, strokes: &[Stroke], observer: &mut dyn Observer) -> Result<Finished, Interruption> {
        let (mut script, mut steps) = (Script::new(strokes), 0);
        while !observer.has_seen_enough() {
            match self.advance(&mut script, self.max_steps - steps, observer)? {
                Progress::Handled => {}
                Progress::Ran(0) => {
                    return Err(Interruption::OutOfSteps { step: self.calculator.counter(), budget: self.max_steps });
                }
                Progress::Ran(more) => steps += more,
                Progress::Pausing => self.end_pause(observer),
                Progress::Done => return Ok(Finished { steps, dropped_keys: script.dropped_keys() }),
            }
        }
        Err(Interruption::Abandoned)
    }

    /// Does the next thing that is due.
    pub fn advance(
        &mut self,
        script: &mut Script<impl AsRef<[Stroke]>>,
        max_steps: u64,
        observer: &mut dyn Observer,
    ) -> Result<Progress, Interruption> {
        let activity = self.calculator.activity();
        match activity {
            Activity::Running => return Ok(Progress::Ran(self.run(script, max_steps, observer))),
            Activity::WritingData => self.written = Some(Box::new(self.calculator.write_data())),
            Activity::Idle | Activity::Pausing => match script.next(&self.calculator)? {
                Some(input) => self.give(input, script, observer)?,
                None if activity == Activity::Idle => return Ok(Progress::Done),
                None => return Ok(Progress::Pausing),
            },
        }
        Ok(Progress::Handled)
    }

    pub fn end_pause(&mut self, observer: &mut dyn Observer) {
        self.calculator.end_pause(&mut |event| observer.event(event));
    }

    fn run<S>(&mut self, script: &mut Script<S>, max_steps: u64, observer: &mut dyn Observer) -> u64 {
        let calculator = &mut self.calculator;
        if !observer.follows_steps() {
            return calculator.run(max_steps, &mut |event| observer.event(script.see(event)));
        }
        let (mut steps, mut events) = (0, Vec::new());
        while steps < max_steps && calculator.activity() == Activity::Running && events.is_empty() {
            let (step, instruction) = (calculator.counter(), calculator.next_instruction());
            let time = calculator.next_step_time();
            calculator.step(&mut |event| events.push(event));
            observer.step(Executed { step, instruction, time }, calculator);
            steps += 1;
            if observer.has_seen_enough() {
                break;
            }
        }
        events.into_iter().for_each(|event| observer.event(script.see(event)));
        steps
    }

    fn give<S>(
        &mut self,
        input: Input,
        script: &mut Script<S>,
        observer: &mut dyn Observer,
    ) -> Result<(), Interruption> {
        let refuse = |reason| Err(Interruption::Refused(reason));
        match (input, self.cards.get(self.inserted)) {
            (Input::Key(Key::PrintProgram), _) if self.calculator.model() == Model::Hp67 => {
                return refuse("the HP-67 has no PRPRGM key");
            }
            (Input::Key(key), _) => {
                observer.input(input, &self.calculator);
                self.calculator.press(key, &mut |event| observer.event(script.see(event)));
            }
            _ if self.calculator.mode() == Mode::Program => {
                return refuse("CARD reads a card, which the calculator does in RUN mode only");
            }
            (_, None) if self.inserted == 0 => return refuse("CARD has no card to insert: give one with --card"),
            (_, None) => return refuse("CARD has no card left to insert: give one with --card for each CARD"),
            (_, Some((_, file))) => {
                observer.input(input, &self.calculator);
                self.calculator.read_card(&file.card);
                self.inserted += 1;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Interruption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfSteps { step, budget } => {
                write!(f, "the step budget of {budget} steps ran out with the program still running, at step {step}")
            }
            Self::Refused(reason) => f.write_str(reason),
            Self::Abandoned => write!(f, "the output is beyond the limit of 100,000 tape lines and shown values"),
        }
    }
}

/// Why `Error` came on the display, if that is the event.
pub fn reason(event: &Event) -> Option<String> {
    let Event::Failed { fault, instruction, step, .. } = event else { return None };
    Some(match step {
        Some(step) => format!("Error at step {step}, {instruction}: {fault}"),
        None => format!("Error from the key {instruction}: {fault}"),
    })
}

/// A note for a key that is about to do nothing but clear an `Error`.
pub fn swallowed(input: Input, calculator: &Calculator) -> Option<String> {
    let Input::Key(key) = input else { return None };
    let is_swallowed = calculator.error().is_some() && !matches!(key, Key::Switch(_));
    is_swallowed.then(|| format!("the key `{key}` only cleared the Error, as on the calculator"))
}

pub const WDATA_CANCELLED: &str = "WDATA was cancelled, with nowhere to write: name a file with --write-card";
