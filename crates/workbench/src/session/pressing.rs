//! How a session presses keys, inserts cards, runs the program and stops it.

use hp67_compiler::{Input, Stop, Stroke};
use hp67_machine::{
    Activity, Calculator, Card, Event, Instruction, Key, Meaning, Mode, Model, PhysicalKey, Side, Step,
};

use super::Session;
use super::answer::Answer;
use super::cards::{AtHand, BlankCard};
use super::keys::Keys;
use super::notice::{Interruption, Notice, Refusal};
use super::observer::{Executed, Given, Observer};
use super::script::{Script, SinceKey};
use crate::error::Error;
use crate::files::Remarks;

/// One thing done at the faceplate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tap {
    /// A key goes down and up.
    Key(PhysicalKey),
    /// The PRGM-RUN switch moves.
    Switch(Mode),
}

/// What one call of [`Session::advance`] came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// A key was pressed, a card went in or out, or the run was stopped.
    Handled,
    Ran(u64),
    /// A `PAUSE` has had all its keys, and waits for [`Session::end_pause`].
    Pausing,
    /// `WDATA` shows `Crd`, and waits for a blank card or a key.
    AwaitsCard,
    Done,
}

impl Session {
    /// Presses a line of keys such as `3 ENTER 4 A [5]`, and waits for the calculator to stop. Pauses take no time.
    pub fn press(&mut self, keys: &str) -> Result<Answer, Error> {
        let (keys, diagnostics) = Keys::read(keys);
        let remarks = Remarks::new("keys", diagnostics);
        let Some(keys) = keys else { return Err(remarks.into()) };
        let mut answer = Answer { warnings: remarks.diagnostics, ..Answer::default() };
        self.press_observed(&keys, &mut answer)?;
        answer.display = self.calculator.display().trimmed().into();
        Ok(answer)
    }

    /// The same, with the output handed over as it comes. Returns how many steps were executed.
    ///
    /// After an interruption the program may still be running, until [`stop`](Self::stop).
    pub fn press_observed(&mut self, keys: &Keys, observer: &mut dyn Observer) -> Result<u64, Interruption> {
        self.press_strokes(&keys.strokes, observer)
    }

    pub(crate) fn press_strokes(
        &mut self,
        strokes: &[Stroke],
        observer: &mut dyn Observer,
    ) -> Result<u64, Interruption> {
        self.finish(Script::new(strokes, BlankCard::AtHand), observer)
    }

    /// Presses and releases one physical key, or moves the switch, and goes on as
    /// [`press_observed`](Self::press_observed) does.
    pub fn tap(&mut self, tap: Tap, blank: BlankCard, observer: &mut dyn Observer) -> Result<u64, Interruption> {
        match tap {
            Tap::Key(key) => {
                self.key_down(key, observer);
                self.key_up(key);
            }
            Tap::Switch(position) => self.press_key(Key::Switch(position), observer),
        }
        self.finish(Script::new([], blank), observer)
    }

    /// Stops the program by hand, if one is under way. The observer is told of inputs that would do the same.
    pub fn stop(&mut self, observer: &mut dyn Observer) {
        self.calculator.reset_keyboard();
        if self.calculator.activity() == Activity::WritingData {
            self.calculator.write_data();
        }
        match self.calculator.activity() {
            Activity::Running => {
                observer.input(Given::Stop(self.since_key.steps), &self.calculator);
                self.calculator.stop();
            }
            Activity::Pausing if self.runs_after_pause() => self.press_key(Instruction::RunStop.into(), observer),
            // A `PAUSE` that was keyed or stepped only has to run out, and `R/S` would start the program.
            Activity::Pausing => self.end_pause(observer),
            Activity::Idle | Activity::WritingData => {}
        }
    }

    fn runs_after_pause(&self) -> bool {
        let mut waited = self.calculator.clone();
        waited.end_pause(&mut drop);
        waited.activity() != Activity::Idle
    }

    /// The observer sees the whole key that would have done the same, if there is one.
    pub(crate) fn key_down(&mut self, key: PhysicalKey, observer: &mut dyn Observer) {
        match self.calculator.meaning(key) {
            Meaning::Key(whole) => self.announce(Input::Key(whole), observer),
            // Any key clears `Error`. Cancelling `WDATA` takes none in a line, where the program goes on by itself.
            Meaning::Interruption if self.calculator.activity() == Activity::Idle => {
                self.announce(Input::Key(Instruction::ClearX.into()), observer);
            }
            _ => {}
        }
        self.operate(observer, |calculator, output| calculator.key_down(key, output));
    }

    pub(crate) fn key_up(&mut self, key: PhysicalKey) {
        self.calculator.key_up(key);
    }

    /// Lets up the key that is down, and forgets any prefix.
    pub(crate) fn reset_keyboard(&mut self) {
        self.calculator.reset_keyboard();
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
        match self.calculator.activity() {
            Activity::Running => return Ok(self.run_or_stop(script, max_steps, observer)),
            Activity::WritingData if script.blank_card == BlankCard::AtHand => self.write_data()?,
            Activity::WritingData => return Ok(Progress::AwaitsCard),
            Activity::Pausing => match script.next_in_pause(self.since_key.pause()) {
                Some(input) => self.give(input, observer)?,
                None => return Ok(Progress::Pausing),
            },
            Activity::Idle if !observer.follows_inputs() && script.key_in(&mut self.calculator) => {
                self.since_key = SinceKey::default();
            }
            Activity::Idle => match script.next_at_rest(&self.calculator)? {
                Some(input) => self.give(input, observer)?,
                None => {
                    script.left_over().for_each(|notice| observer.notice(notice));
                    return Ok(Progress::Done);
                }
            },
        }
        Ok(Progress::Handled)
    }

    pub(crate) fn end_pause(&mut self, observer: &mut dyn Observer) {
        self.since_key.pause();
        self.operate(observer, |calculator, output| calculator.end_pause(output));
    }

    /// Gives `WDATA` its blank card.
    pub(crate) fn write_data(&mut self) -> Result<(), Refusal> {
        let card = self.calculator.clone().write_data();
        self.cards.keep_written(card)?;
        self.calculator.write_data();
        Ok(())
    }

    fn run_or_stop(
        &mut self,
        script: &mut Script<impl AsRef<[Stroke]>>,
        max_steps: u64,
        observer: &mut dyn Observer,
    ) -> Progress {
        if script.take_stop(self.calculator.counter(), self.since_key.steps) {
            self.stop(observer);
            return Progress::Handled;
        }
        Progress::Ran(match script.stop() {
            Some(Stop::After(steps)) => self.run(max_steps.min(steps - self.since_key.steps), None, observer),
            Some(Stop::At(step)) => self.run(max_steps, Some(step), observer),
            None => self.run(max_steps, None, observer),
        })
    }

    /// Executes at most so many steps, until one puts something out or the counter comes to `end`. Returns how many.
    pub(crate) fn run(&mut self, max_steps: u64, end: Option<Step>, observer: &mut dyn Observer) -> u64 {
        let steps = if observer.follows_steps() {
            self.run_step_by_step(max_steps, end, observer)
        } else {
            self.operate(observer, |calculator, output| calculator.run_until(end, max_steps, output))
        };
        self.since_key.steps = self.since_key.steps.saturating_add(steps);
        steps
    }

    fn run_step_by_step(&mut self, max_steps: u64, end: Option<Step>, observer: &mut dyn Observer) -> u64 {
        let calculator = &mut self.calculator;
        let (mut steps, mut events) = (0, Vec::new());
        while steps < max_steps && calculator.activity() == Activity::Running && events.is_empty() {
            let executed = Executed {
                step: calculator.counter(),
                code: calculator.next_code(),
                time: calculator.next_step_time(),
            };
            calculator.step(&mut |event| events.push(event));
            observer.step(executed, calculator);
            steps += 1;
            if end == Some(calculator.counter()) || observer.has_seen_enough() {
                break;
            }
        }
        self.operate(observer, |_, output| events.into_iter().for_each(output));
        steps
    }

    /// Executes the step that is due, and then more for as long as `goes_on` says so and none puts anything out.
    /// Returns how many. It heeds no stop by hand.
    pub(crate) fn run_while(
        &mut self,
        observer: &mut dyn Observer,
        mut goes_on: impl FnMut(&Calculator) -> bool,
    ) -> u64 {
        let steps = self.operate(observer, |calculator, output| {
            let mut steps = 0;
            let mut put_out = false;
            while steps == 0 || !put_out && calculator.activity() == Activity::Running && goes_on(calculator) {
                calculator.step(&mut |event| {
                    put_out = true;
                    output(event);
                });
                steps += 1;
            }
            steps
        });
        self.since_key.steps = self.since_key.steps.saturating_add(steps);
        steps
    }

    fn give(&mut self, input: Input, observer: &mut dyn Observer) -> Result<(), Refusal> {
        let Input::Key(key) = input else { return self.insert_next(input, observer) };
        if matches!(key, Key::PrintProgram | Key::StrayPrintProgram) && self.calculator.model() == Model::Hp67 {
            return Err(Refusal::NoPrintProgramKey);
        }
        if self.calculator.error().is_some() && !matches!(key, Key::Switch(_) | Key::PrintSwitch(_)) {
            observer.notice(Notice::OnlyClearedError(key));
        }
        self.press_key(key, observer);
        Ok(())
    }

    pub(crate) fn press_key(&mut self, key: Key, observer: &mut dyn Observer) {
        self.announce(Input::Key(key), observer);
        self.operate(observer, |calculator, output| calculator.press(key, output));
    }

    /// What `CARD` and `SIDE` do.
    fn insert_next(&mut self, input: Input, observer: &mut dyn Observer) -> Result<(), Refusal> {
        if self.calculator.mode() == Mode::Program {
            return Err(Refusal::CardInProgramMode);
        }
        let card = if input == Input::Side { self.cards.next_side()? } else { self.cards.next_card()? };
        self.announce(input, observer);
        if self.calculator.error().is_some() {
            observer.notice(Notice::CardWaits);
        }
        match card {
            AtHand::File(_, file) => {
                let card = file.card.clone();
                if let Card::Program(_) = card {
                    self.program.expect(file.into_program());
                }
                self.operate(observer, |calculator, output| calculator.insert_card(&card, output));
            }
            AtHand::Sides(sides) => sides.into_iter().try_for_each(|side| self.insert_side(side, observer))?,
        }
        if let Some(side) = self.calculator.awaited_side() {
            observer.notice(Notice::SideAwaited(side));
        }
        Ok(())
    }

    fn insert_side(&mut self, side: Side, observer: &mut dyn Observer) -> Result<(), Refusal> {
        if side.holds_program() {
            self.program.expect(None);
        }
        self.operate(observer, |calculator, output| calculator.insert_side(side, output)).or(Err(Refusal::NotNormal))
    }

    /// Tells of an input that is about to be given. One at rest starts the count of pauses and steps anew.
    fn announce(&mut self, input: Input, observer: &mut dyn Observer) {
        let given = if self.calculator.activity() == Activity::Pausing {
            Given::InPause(self.since_key.pause(), input)
        } else {
            self.since_key = SinceKey::default();
            Given::AtRest(input)
        };
        observer.input(given, &self.calculator);
    }

    /// Whatever can make the calculator put something out goes through here, so that the session misses no event.
    pub(super) fn operate<T>(
        &mut self,
        observer: &mut dyn Observer,
        action: impl FnOnce(&mut Calculator, &mut dyn FnMut(Event)) -> T,
    ) -> T {
        let Self { calculator, program, since_key, .. } = self;
        action(calculator, &mut |event| {
            match event {
                Event::Edited(edit) => return program.follow(edit),
                Event::Shown { by: Instruction::Pause, .. } => since_key.pauses = since_key.pauses.saturating_add(1),
                Event::Failed { fault, instruction, step, .. } => {
                    observer.notice(Notice::Error { fault, instruction, step });
                }
                _ => {}
            }
            observer.event(event);
        })
    }
}
