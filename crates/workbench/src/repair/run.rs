//! A run of a program through all its examples, a step at a time, so that it can be copied and go on from any step.

use std::borrow::Cow;
use std::sync::LazyLock;

use hp67_compiler::Stroke;
use hp67_machine::{Activity, Calculator, Code, Event, Instruction, Program};

use super::edit::Edit;
use super::examples::Examples;
use super::marks::Marks;
use crate::session::{BlankCard, Progress, Script};
use crate::testing::example::Exchange;
use crate::{Answer, Notice, Observer, Session};

/// Effort, counted so that it is the same on every computer. A simple step is 1.
pub type Work = u64;

/// The work of copying a run, of giving it a program, of a key, and of a line that is put out or compared.
pub const COPY: Work = 8;
const AMEND: Work = 30;
const KEY: Work = 3;
const LINE: Work = 20;

/// What comes after a second endless loop is not worth the wait.
const MOST_INTERRUPTIONS: u8 = 2;
/// Most lines of keys end within so many steps, and are spared the watch for an endless loop.
const FIRST_LOOK: u64 = 64;

/// What a step asks of a run.
#[derive(Clone, Copy)]
struct Effort {
    work: Work,
    is_branch: bool,
}

/// By code.
static EFFORTS: LazyLock<Vec<Effort>> = LazyLock::new(|| {
    use Instruction::*;
    let work = |code: Code| match code.instruction() {
        Some(Sin | Cos | Tan | ArcSin | ArcCos | ArcTan | ToPolar | ToRectangular | Power | Factorial) => 20,
        Some(Ln | Log | Exp | Exp10 | Deviation) => 10,
        Some(SquareRoot | SigmaPlus | SigmaMinus | Mean | ToHms | FromHms | HmsPlus | GoTo(_) | GoSub(_)) => 4,
        _ => 1,
    };
    let is_branch = |code: Code| matches!(code.instruction(), Some(GoTo(_) | GoSub(_)));
    Code::all().map(|code| Effort { work: work(code), is_branch: is_branch(code) }).collect()
});

/// How far a run is to go.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The steps for each line of keys.
    pub budget: u64,
    /// It is given up at its first fault, unless so many things have come right by then.
    pub least_right: u32,
    /// It is given up when the work comes to this.
    pub most_work: Work,
}

/// What a run came to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Grade {
    /// This and the next two are as in [`Marks`].
    pub right: u32,
    pub score: u32,
    pub first_digest: Option<u64>,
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

/// Whoever is to see a run at those moments. It is faster without.
pub type Watch<'w, 'e> = Option<&'w mut dyn FnMut(&Attempt<'e>, Before)>;

#[derive(Clone)]
pub struct Attempt<'e> {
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

    fn notice(&mut self, notice: Notice) {
        self.marks.see_notice(self.exchange, notice);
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

/// Finds an endless loop by Brent's method: one of any length comes back to a state that is kept for long enough.
struct LoopWatch {
    kept: Option<Box<Calculator>>,
    /// The count of steps at which a newer state is kept.
    next_look: u64,
}

impl LoopWatch {
    fn has_seen(&self, now: &Calculator) -> bool {
        // The counter differs most of the time, and is quick to compare.
        self.kept.as_deref().is_some_and(|kept| kept.counter() == now.counter() && kept == now)
    }

    fn look(&mut self, now: &Calculator, steps: u64) {
        if steps >= self.next_look {
            self.kept = Some(Box::new(now.clone()));
            self.next_look = 2 * steps;
        }
    }
}

impl<'e> Attempt<'e> {
    /// None if there are no examples.
    pub fn new(examples: &'e Examples, program: &Program) -> Option<Self> {
        Some(Self {
            examples,
            session: examples.start_at(0, program)?,
            exchange: 0,
            script: None,
            steps: 0,
            marks: Marks::default(),
            longest: 0,
            interruptions: 0,
            is_unfinished: false,
        })
    }

    pub fn calculator(&self) -> &Calculator {
        self.session.calculator()
    }

    /// Whether the calculator stands as a setup's `state:` has put it.
    pub fn is_at_stated_start(&self) -> bool {
        self.script.is_none() && self.examples.starts_with_state(self.exchange)
    }

    /// The same run with the program that an edit has made, which must not have mattered so far.
    pub fn amended(&self, program: &Program, edit: Edit, work: &mut Work) -> Self {
        *work += COPY + AMEND;
        let mut run = self.clone();
        // The step numbers of a setup are those of the sound program already.
        let is_as_set_up = self.is_at_stated_start();
        run.session.amend(program.clone(), |step| if is_as_set_up { step } else { edit.moved(step) });
        run
    }

    /// Goes on to the end, or as far as the limits allow. `program` is the one that it has, and `edits` are for keys.
    pub fn finish(
        mut self,
        program: &Program,
        edits: &[Edit],
        limits: Limits,
        work: &mut Work,
        mut watch: Watch<'_, 'e>,
    ) -> Grade {
        while let Some((_, exchange)) = self.examples.exchanges.get(self.exchange) {
            if self.script.is_none() {
                let strokes = self.examples.strokes(self.exchange, edits);
                if let Some(watch) = &mut watch {
                    watch(&self, Before::Keys(&strokes));
                }
                self.script = Some(Script::new(strokes, BlankCard::AtHand));
            }
            let end = self.press(exchange, limits, work, &mut watch);
            self.close(exchange, &end);
            *work += LINE;
            if end == End::GivenUp || self.is_hopeless(limits) || self.interruptions >= MOST_INTERRUPTIONS {
                break;
            }
            self.start_next_exchange(program);
        }
        let Marks { right, has_fault, score, first_digest, .. } = self.marks;
        Grade {
            right,
            score,
            first_digest,
            passes: !has_fault,
            is_unfinished: self.is_unfinished,
            longest: self.longest,
        }
    }

    fn start_next_exchange(&mut self, program: &Program) {
        self.exchange += 1;
        self.script = None;
        self.steps = 0;
        if let Some(fresh) = self.examples.start_at(self.exchange, program) {
            self.session = fresh;
        }
    }

    fn is_hopeless(&self, limits: Limits) -> bool {
        self.marks.has_fault && self.marks.right < limits.least_right
    }

    fn press(&mut self, exchange: &Exchange, limits: Limits, work: &mut Work, watch: &mut Watch<'_, 'e>) -> End {
        let mut loop_watch = LoopWatch { kept: None, next_look: self.steps + FIRST_LOOK };
        while !self.is_hopeless(limits) && *work < limits.most_work {
            if self.calculator().activity() == Activity::Running {
                if self.steps >= limits.budget {
                    return End::OutOfSteps;
                }
                if loop_watch.has_seen(self.calculator()) && !self.will_be_stopped() {
                    return End::Never;
                }
                loop_watch.look(self.calculator(), self.steps);
                *work += EFFORTS[usize::from(self.calculator().next_code().byte())].work;
                if let Some(watch) = watch {
                    watch(self, Before::Step);
                } else if !self.will_be_stopped() {
                    self.run_to_branch(exchange, limits.budget, work);
                    continue;
                }
            } else {
                // The keys that are still to come may get it out of a loop.
                loop_watch.kept = None;
                *work += KEY;
            }
            let Some(script) = &mut self.script else { break };
            let marker = &mut Marker { marks: &mut self.marks, exchange, work };
            match self.session.advance(script, 1, marker) {
                Ok(Progress::Ran(steps)) => self.steps += steps,
                Ok(Progress::Done) => return End::Done,
                Ok(Progress::Pausing) => self.session.end_pause(marker),
                Ok(_) => {}
                Err(_) => return End::Never,
            }
        }
        End::GivenUp
    }

    /// Executes the step that is due, and those up to the next `GTO` or `GSB`, which is where a loop would close.
    fn run_to_branch(&mut self, exchange: &Exchange, budget: u64, work: &mut Work) {
        let efforts: &[Effort] = &EFFORTS;
        // A program without a branch or a stop goes round and round.
        let mut steps_left = (budget - self.steps).min(Program::CAPACITY as u64);
        let mut work_of_steps = 0;
        let goes_on = |calculator: &Calculator| {
            let next = efforts[usize::from(calculator.next_code().byte())];
            steps_left -= 1;
            let goes_on = steps_left > 0 && !next.is_branch;
            work_of_steps += if goes_on { next.work } else { 0 };
            goes_on
        };
        self.steps += self.session.run_while(&mut Marker { marks: &mut self.marks, exchange, work }, goes_on);
        *work += work_of_steps;
    }

    fn will_be_stopped(&self) -> bool {
        self.script.as_ref().is_some_and(Script::will_stop)
    }

    fn close(&mut self, exchange: &Exchange, end: &End) {
        if *end != End::Done {
            self.is_unfinished |= *end == End::OutOfSteps && !self.marks.has_fault;
            self.interruptions += 1;
            self.marks.break_off();
            self.session.stop(&mut Answer::default());
            return;
        }
        let digest_before = self.marks.digest;
        self.marks.close(exchange, self.session.calculator());
        self.longest = self.longest.max(self.steps);
        // An `Error` that nobody expects would swallow the next key, and spoil the lines that could still come right.
        let went_wrong = self.marks.digest != digest_before;
        if went_wrong && self.calculator().error().is_some() {
            self.session.press_key(Instruction::ClearX.into(), &mut Answer::default());
        }
    }
}
