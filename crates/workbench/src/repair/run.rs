//! A run of a program through all its examples, which can be copied and go on from any step.

use std::borrow::Cow;
use std::sync::LazyLock;

use hp67_compiler::Stroke;
use hp67_machine::{Activity, Calculator, Code, Event, Instruction, Program};

use super::Examples;
use super::edit::Edit;
use crate::session::{BlankCard, Progress, Script};
use crate::testing::example::{Exchange, Marks};
use crate::{Observer, Session};

/// Effort, counted so that it is the same on every computer. A simple step is 1.
pub type Work = u64;

/// The work of copying a run, of giving it a program, of a key, and of a line that is put out or compared.
pub const COPY: Work = 8;
const AMEND: Work = 30;
const KEY: Work = 3;
const LINE: Work = 20;

/// Most lines of keys end within so many steps, and are spared the watch for an endless loop.
const FIRST_LOOK: u64 = 64;

static WORK_BY_CODE: LazyLock<Vec<Work>> = LazyLock::new(|| {
    use Instruction::*;
    let work = |code: Code| match code.instruction() {
        Some(Sin | Cos | Tan | ArcSin | ArcCos | ArcTan | ToPolar | ToRectangular | Power | Factorial) => 20,
        Some(Ln | Log | Exp | Exp10 | Deviation) => 10,
        Some(SquareRoot | SigmaPlus | SigmaMinus | Mean | ToHms | FromHms | HmsPlus | GoTo(_) | GoSub(_)) => 4,
        _ => 1,
    };
    Code::all().map(work).collect()
});

/// How far a run is to go.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    /// The steps for each line of keys.
    pub budget: u64,
    /// It is given up at its first fault, unless so many things have come right by then.
    pub least_right: u32,
    /// It is given up when the work comes to this.
    pub most_work: Work,
}

/// What a run came to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Showing {
    /// As in [`Marks`].
    pub right: u32,
    pub score: u32,
    pub digest: u64,
    pub passes: bool,
    /// Its first fault is that it used up its budget, so that it might pass with a larger one.
    pub is_unfinished: bool,
    /// The most steps of any line of keys that came to its end.
    pub longest: u64,
}

/// The moments at which a run lets itself be watched.
#[derive(Clone, Copy)]
pub enum Before<'k> {
    Keys(&'k [Stroke]),
    Step,
}

#[derive(Clone)]
pub struct Run<'e> {
    examples: &'e Examples,
    session: Session,
    pub exchange: usize,
    /// None between two exchanges.
    script: Option<Script<Cow<'e, [Stroke]>>>,
    steps: u64,
    pub marks: Marks,
    longest: u64,
    /// How many lines of keys have not come to their end.
    interruptions: u8,
    is_unfinished: bool,
}

struct Marker<'a> {
    marks: &'a mut Marks,
    exchange: &'a Exchange,
    work: &'a mut Work,
}

impl Observer for Marker<'_> {
    fn event(&mut self, event: Event) {
        *self.work += LINE;
        self.marks.see(self.exchange, event);
    }
}

/// How a line of keys has ended.
#[derive(PartialEq)]
enum End {
    Done,
    OutOfSteps,
    /// A key was refused, or the calculator is in a state that it has been in before.
    Never,
    GivenUp,
}

impl<'e> Run<'e> {
    /// None if there are no examples.
    pub fn new(examples: &'e Examples, program: &Program) -> Option<Self> {
        let (session, marks) = (examples.start_at(0, program)?, Marks::default());
        let (exchange, script, steps, longest, interruptions) = (0, None, 0, 0, 0);
        Some(Self { examples, session, exchange, script, steps, marks, longest, interruptions, is_unfinished: false })
    }

    pub fn calculator(&self) -> &Calculator {
        &self.session.calculator
    }

    /// The same run with the program that an edit has made, which must not have mattered so far.
    pub fn amended(&self, program: &Program, edit: Edit, work: &mut Work) -> Self {
        *work += COPY + AMEND;
        let mut run = self.clone();
        run.session.amend(program.clone(), |step| edit.moved(step));
        run
    }

    /// Goes on to the end, or as far as there is patience. `program` is the one that it has, and `edits` are for keys.
    pub fn finish(
        mut self,
        (program, edits): (&Program, &[Edit]),
        patience: Patience,
        work: &mut Work,
        mut watch: impl FnMut(&Self, Before),
    ) -> Showing {
        // What comes after a second endless loop is not worth the wait.
        while let Some((_, exchange)) = self.examples.exchanges.get(self.exchange).filter(|_| self.interruptions < 2) {
            if self.script.is_none() {
                let strokes = &exchange.keys.strokes[..];
                let changed = edits.iter().find_map(|edit| edit.strokes(self.exchange, strokes));
                let strokes = changed.map_or(Cow::Borrowed(strokes), Cow::Owned);
                watch(&self, Before::Keys(&strokes));
                self.script = Some(Script::new(strokes, BlankCard::AtHand));
            }
            let end = self.press(exchange, patience, work, &mut watch);
            self.close(exchange, &end);
            *work += LINE;
            if end == End::GivenUp || self.is_hopeless(patience) {
                break;
            }
            (self.exchange, self.script, self.steps) = (self.exchange + 1, None, 0);
            if let Some(fresh) = self.examples.start_at(self.exchange, program) {
                self.session = fresh;
            }
        }
        let Self { marks: Marks { right, has_fault, score, digest, .. }, longest, is_unfinished, .. } = self;
        Showing { right, score, digest, passes: !has_fault, is_unfinished, longest }
    }

    fn is_hopeless(&self, patience: Patience) -> bool {
        self.marks.has_fault && self.marks.right < patience.least_right
    }

    fn press(
        &mut self,
        exchange: &Exchange,
        patience: Patience,
        work: &mut Work,
        watch: &mut impl FnMut(&Self, Before),
    ) -> End {
        let (work_by_code, mut earlier, mut next_look) = (&**WORK_BY_CODE, None, self.steps + FIRST_LOOK);
        while !self.is_hopeless(patience) && *work < patience.most_work {
            let is_running = self.calculator().activity() == Activity::Running;
            if is_running {
                if self.steps >= patience.budget {
                    return End::OutOfSteps;
                }
                // Brent's method: a loop of any length comes back to a state that is kept for long enough.
                let is_now = |earlier: &Calculator| {
                    earlier.counter() == self.calculator().counter() && earlier == self.calculator()
                };
                if earlier.as_deref().is_some_and(is_now) && !self.script.as_ref().is_some_and(Script::will_stop) {
                    return End::Never;
                }
                if self.steps >= next_look {
                    (earlier, next_look) = (Some(Box::new(self.calculator().clone())), 2 * self.steps);
                }
                watch(self, Before::Step);
            }
            let Self { session, script: Some(script), marks, .. } = self else { break };
            if is_running {
                *work += work_by_code[usize::from(session.calculator.next_code().byte())];
                let progress = session.advance(script, 1, &mut Marker { marks, exchange, work });
                self.steps += u64::from(progress == Ok(Progress::Ran(1)));
                continue;
            }
            // The keys that are still to come may get it out of a loop.
            (earlier, *work) = (None, *work + KEY);
            let marker = &mut Marker { marks, exchange, work };
            match session.advance(script, 0, marker) {
                Ok(Progress::Done) => return End::Done,
                Ok(Progress::Pausing) => session.end_pause(marker),
                Ok(_) => {}
                Err(_) => return End::Never,
            }
        }
        End::GivenUp
    }

    fn close(&mut self, exchange: &Exchange, end: &End) {
        let calculator = &mut self.session.calculator;
        if *end != End::Done {
            self.is_unfinished |= *end == End::OutOfSteps && !self.marks.has_fault;
            self.interruptions += 1;
            self.marks.break_off();
            return calculator.stop();
        }
        let digest = self.marks.digest;
        self.marks.close(exchange, calculator);
        self.longest = self.longest.max(self.steps);
        // An `Error` that nobody expects would swallow the next key, and spoil the lines that could still come right.
        if self.marks.digest != digest && calculator.error().is_some() {
            calculator.press(Instruction::ClearX.into(), &mut drop);
        }
    }
}
