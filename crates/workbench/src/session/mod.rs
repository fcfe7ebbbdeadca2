//! A calculator with somebody at it: keys are pressed when it is ready for them, cards are at hand, and runs are bounded.

mod answer;
mod notice;
mod script;
mod setup;

use std::path::PathBuf;
use std::sync::Arc;

use hp67_compiler::{CardFile, Input, Stroke};
use hp67_machine::{Activity, Calculator, Card, DataCard, Event, Instruction, Key, Mode, Model, RealTime, Step};

pub use self::answer::Answer;
pub use self::notice::{Interruption, Notice, Refusal};
pub(crate) use self::script::Script;
pub use self::setup::{Assignment, Setup, model_named, model_number, print_mode_named};
use crate::{Error, Keys, Remarks, Source};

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
    /// Each with the path by which it was given.
    cards: Arc<[(PathBuf, CardFile)]>,
    inserted: usize,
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
    pub instruction: Instruction,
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

    /// Replaces the cards that `CARD` inserts in turn. Each has the name that a transcript would call it by.
    pub fn set_cards(&mut self, cards: impl IntoIterator<Item = (PathBuf, CardFile)>) {
        (self.cards, self.inserted) = (cards.into_iter().collect(), 0);
    }

    /// The card that `WDATA` wrote last, once.
    pub fn take_written(&mut self) -> Option<DataCard> {
        self.written.take().map(|card| *card)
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
        let (mut script, mut steps) = (Script::new(&keys.strokes), 0);
        while !observer.has_seen_enough() {
            match self.advance(&mut script, self.max_steps - steps, observer)? {
                Progress::Handled => {}
                Progress::Ran(0) => {
                    return Err(Interruption::OutOfSteps { step: self.calculator.counter(), budget: self.max_steps });
                }
                Progress::Ran(more) => steps += more,
                Progress::Pausing => self.end_pause(observer),
                Progress::Done => return Ok(steps),
            }
        }
        Err(Interruption::Abandoned)
    }

    /// The program card that went in last.
    pub(crate) fn last_program_card(&self) -> Option<&CardFile> {
        self.cards[..self.inserted].iter().map(|(_, file)| file).rfind(|file| matches!(file.card, Card::Program(_)))
    }

    /// Makes this the card that `CARD` inserts next.
    pub(crate) fn put_on_top(&mut self, path: PathBuf, card: CardFile) {
        let mut cards = self.cards.to_vec();
        cards.insert(self.inserted, (path, card));
        self.cards = cards.into();
    }

    pub(crate) fn card_paths(&self) -> Vec<PathBuf> {
        self.cards.iter().map(|(path, _)| path.clone()).collect()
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
            Activity::WritingData => self.written = Some(Box::new(self.calculator.write_data())),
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
            let (step, instruction) = (calculator.counter(), calculator.next_instruction());
            let time = calculator.next_step_time();
            calculator.step(&mut |event| events.push(event));
            observer.step(Executed { step, instruction, time }, calculator);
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
        let refuse = |reason| Err(Interruption::Refused(reason));
        match (input, self.cards.get(self.inserted)) {
            (Input::Key(Key::PrintProgram), _) if self.calculator.model() == Model::Hp67 => {
                return refuse(Refusal::NoPrintProgramKey);
            }
            (Input::Key(key), _) => {
                if self.calculator.error().is_some() && !matches!(key, Key::Switch(_)) {
                    observer.notice(Notice::OnlyClearedError(key));
                }
                observer.input(input, &self.calculator);
                self.calculator.press(key, &mut |event| tell(observer, script.see(event)));
            }
            _ if self.calculator.mode() == Mode::Program => {
                return refuse(Refusal::CardInProgramMode);
            }
            (_, None) if self.inserted == 0 => return refuse(Refusal::NoCard),
            (_, None) => return refuse(Refusal::NoCardLeft),
            (_, Some((_, file))) => {
                observer.input(input, &self.calculator);
                self.calculator.insert_card(&file.card, &mut |event| tell(observer, script.see(event)));
                self.inserted += 1;
            }
        }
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
