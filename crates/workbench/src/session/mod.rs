//! A calculator with somebody at it: keys are pressed when it is ready for them, cards are at hand, and runs are bounded.

mod answer;
mod cards;
pub(crate) mod keys;
pub(crate) mod line;
mod notice;
mod profile;
mod script;
mod setup;

use std::sync::Arc;

use hp67_compiler::{Input, Stroke};
use hp67_machine::{
    Activity, Calculator, Code, DataCard, Event, Instruction, Key, Meaning, Mode, Model, PhysicalKey, RealTime, Step,
};

pub use self::answer::Answer;
pub(crate) use self::cards::AtHand;
pub use self::cards::BlankCard;
pub use self::keys::Keys;
pub use self::notice::{Interruption, Notice, Refusal};
pub use self::profile::Profile;
pub(crate) use self::script::Script;
pub use self::setup::{Assignment, Setup, model_named, model_number, print_mode_named};
use crate::{Error, Remarks, Source};

/// The most tape lines and shown values that are kept in memory for one answer or one comparison.
pub(crate) const MOST_LINES: usize = 100_000;

/// A calculator with somebody at it. All keys are pressed through one, and a clone is a snapshot.
///
/// [`open`](Self::open) starts one for a program, and a [`Setup`] one with other settings.
#[derive(Clone, Debug)]
pub struct Session {
    pub(crate) calculator: Calculator,
    /// The budget for each line of keys.
    pub(crate) max_steps: u64,
    written: Option<Box<DataCard>>,
    cards: Arc<[AtHand]>,
    inserted: usize,
}

/// One thing done at the faceplate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tap {
    /// A key goes down and up.
    Key(PhysicalKey),
    /// The PRGM-RUN switch moves.
    Switch(Mode),
}

/// Sees what happens in a [`Session`], as it happens.
pub trait Observer {
    /// The calculator has put something out.
    fn event(&mut self, event: Event);

    /// There is something to tell the user.
    fn notice(&mut self, _notice: Notice) {}

    /// An input is about to be given.
    fn input(&mut self, _input: Input, _calculator: &Calculator) {}

    /// Whether [`step`](Self::step) is to be called, which costs the full speed.
    fn follows_steps(&self) -> bool {
        false
    }

    /// A step has been executed. Its events follow.
    fn step(&mut self, _step: Executed, _calculator: &Calculator) {}

    /// Whether to give up the line of keys.
    fn has_seen_enough(&self) -> bool {
        false
    }
}

/// A step that has been executed.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Executed {
    /// Its number.
    pub step: Step,
    /// What it held.
    pub code: Code,
    /// How long a real HP-67 takes for it.
    pub time: RealTime,
}

/// What one call of [`Session::advance`] came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// A key was pressed, or a card went in or out.
    Handled,
    Ran(u64),
    /// A `PAUSE` has had all its keys, and waits for [`Session::end_pause`].
    Pausing,
    /// `WDATA` shows `Crd`, and waits for a blank card or a key.
    AwaitsCard,
    Done,
}

impl Session {
    /// An HP-97 just switched on, with the program of any file. [`Source::program`] also tells a listing's warnings.
    pub fn open(program: &Source) -> Result<Self, Error> {
        Ok(Setup::default().with_program(program.name()).start_among(std::slice::from_ref(program))?)
    }

    /// The calculator.
    pub fn calculator(&self) -> &Calculator {
        &self.calculator
    }

    /// The calculator, for changes that no key makes.
    pub fn calculator_mut(&mut self) -> &mut Calculator {
        &mut self.calculator
    }

    /// Sets the step budget for each line of keys.
    pub fn set_max_steps(&mut self, max_steps: u64) {
        self.max_steps = max_steps;
    }

    /// Presses a line of keys such as `3 ENTER 4 A [5]`, and waits for the calculator to stop. Pauses take no time.
    pub fn press(&mut self, keys: &str) -> Result<Answer, Error> {
        let keys = keys.parse().map_err(|error| Remarks::new("keys", [error]))?;
        let mut answer = Answer::default();
        self.press_observed(&keys, &mut answer)?;
        answer.display = self.calculator.display().trimmed().into();
        Ok(answer)
    }

    /// The same, with the output handed over as it comes. Returns how many steps were executed.
    ///
    /// After an interruption the program may still be running, until [`Calculator::stop`].
    pub fn press_observed(&mut self, keys: &Keys, observer: &mut dyn Observer) -> Result<u64, Interruption> {
        self.finish(Script::new(&keys.strokes, BlankCard::AtHand), observer)
    }

    /// Presses and releases one physical key, or moves the switch, and goes on as
    /// [`press_observed`](Self::press_observed) does.
    pub fn tap(&mut self, tap: Tap, blank: BlankCard, observer: &mut dyn Observer) -> Result<u64, Interruption> {
        match tap {
            Tap::Key(key) => {
                self.key_down(key, observer);
                self.calculator.key_up(key);
            }
            Tap::Switch(position) => self.calculator.press(Key::Switch(position), &mut drop),
        }
        self.finish(Script::new([], blank), observer)
    }

    /// The observer sees the whole key that would have done the same, if there is one.
    pub(crate) fn key_down(&mut self, key: PhysicalKey, observer: &mut dyn Observer) {
        match self.calculator.meaning(key) {
            Meaning::Key(whole) => observer.input(Input::Key(whole), &self.calculator),
            // Any key clears `Error`. Cancelling `WDATA` takes none in a line, where the program goes on by itself.
            Meaning::Interruption if self.calculator.activity() == Activity::Idle => {
                observer.input(Input::Key(Instruction::ClearX.into()), &self.calculator);
            }
            _ => {}
        }
        self.calculator.key_down(key, &mut |event| tell(observer, event));
    }

    fn finish(
        &mut self,
        mut script: Script<impl AsRef<[Stroke]>>,
        observer: &mut dyn Observer,
    ) -> Result<u64, Interruption> {
        let mut steps = 0;
        while !observer.has_seen_enough() {
            match self.advance(&mut script, self.max_steps - steps, observer)? {
                Progress::Handled => {}
                Progress::Ran(0) => {
                    return Err(Interruption::OutOfSteps { step: self.calculator.counter(), budget: self.max_steps });
                }
                Progress::Ran(more) => steps += more,
                Progress::Pausing => self.end_pause(observer),
                Progress::AwaitsCard | Progress::Done => return Ok(steps),
            }
        }
        Err(Interruption::Abandoned)
    }

    /// Does the next thing that is due.
    pub(crate) fn advance(
        &mut self,
        script: &mut Script<impl AsRef<[Stroke]>>,
        max_steps: u64,
        observer: &mut dyn Observer,
    ) -> Result<Progress, Interruption> {
        let activity = self.calculator.activity();
        match activity {
            Activity::Running => return Ok(Progress::Ran(self.run(script, max_steps, observer))),
            Activity::WritingData if script.blank_card == BlankCard::AtHand => self.write_data(),
            Activity::WritingData => return Ok(Progress::AwaitsCard),
            Activity::Idle | Activity::Pausing => match script.next(&self.calculator)? {
                Some(input) => self.give(input, script, observer)?,
                None if activity == Activity::Idle => {
                    if script.dropped_keys() {
                        observer.notice(Notice::KeysLeftOver);
                    }
                    return Ok(Progress::Done);
                }
                None => return Ok(Progress::Pausing),
            },
        }
        Ok(Progress::Handled)
    }

    pub(crate) fn end_pause(&mut self, observer: &mut dyn Observer) {
        self.calculator.end_pause(&mut |event| tell(observer, event));
    }

    fn run<S>(&mut self, script: &mut Script<S>, max_steps: u64, observer: &mut dyn Observer) -> u64 {
        let calculator = &mut self.calculator;
        if !observer.follows_steps() {
            return calculator.run(max_steps, &mut |event| tell(observer, script.see(event)));
        }
        let (mut steps, mut events) = (0, Vec::new());
        while steps < max_steps && calculator.activity() == Activity::Running && events.is_empty() {
            let (step, code) = (calculator.counter(), calculator.next_code());
            let time = calculator.next_step_time();
            calculator.step(&mut |event| events.push(event));
            observer.step(Executed { step, code, time }, calculator);
            steps += 1;
            if observer.has_seen_enough() {
                break;
            }
        }
        events.into_iter().for_each(|event| tell(observer, script.see(event)));
        steps
    }

    fn give<S>(
        &mut self,
        input: Input,
        script: &mut Script<S>,
        observer: &mut dyn Observer,
    ) -> Result<(), Interruption> {
        let Input::Key(key) = input else {
            return self.insert_next_card(script, observer).map_err(Interruption::Refused);
        };
        if matches!(key, Key::PrintProgram | Key::StrayPrintProgram) && self.calculator.model() == Model::Hp67 {
            return Err(Interruption::Refused(Refusal::NoPrintProgramKey));
        }
        if self.calculator.error().is_some() && !matches!(key, Key::Switch(_) | Key::PrintSwitch(_)) {
            observer.notice(Notice::OnlyClearedError(key));
        }
        observer.input(input, &self.calculator);
        self.calculator.press(key, &mut |event| tell(observer, script.see(event)));
        Ok(())
    }
}

/// Hands over an event, with the reason if it is an `Error`.
fn tell(observer: &mut dyn Observer, event: Event) {
    if let Event::Failed { fault, instruction, step, .. } = event {
        observer.notice(Notice::Error { fault, instruction, step });
    }
    observer.event(event);
}
