//! The examples of several files, as one run of exchanges.

use std::borrow::Cow;
use std::collections::BTreeSet;

use hp67_compiler::Stroke;
use hp67_machine::{Code, Program};

use super::edit::{Edit, inputs, instruction_of};
use super::place::SlipPlace;
use crate::testing::example::Exchange;
use crate::{Mismatch, Remarks, Session, Suite};

/// All the examples that one program is to pass.
#[derive(Clone, Debug, Default)]
pub struct Examples {
    files: Vec<File>,
    /// Each with the number of its file.
    pub(super) exchanges: Vec<(usize, Exchange)>,
}

#[derive(Clone, Debug)]
struct File {
    name: String,
    start: Session,
    first_exchange: usize,
    /// Its setup has more than registers, and may name steps by their numbers.
    has_state: bool,
}

/// Where a program first fails its examples.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failing {
    /// The name of the example's file.
    pub file: String,
    /// What is wrong.
    pub mismatch: Mismatch,
    /// The lines of keys that passed before.
    pub passed: usize,
    /// The lines of keys in all.
    pub lines: usize,
    /// The most steps that one of those which passed took.
    pub(super) longest_passed: u64,
    /// The steps of this one, if it came to its end.
    pub(super) steps: Option<u64>,
}

impl Examples {
    /// Adds those of a file, with a session that was started from their [`setup`](Suite::setup) and has the program.
    ///
    /// An example that can never pass is an error.
    pub fn add(&mut self, suite: &Suite, start: Session) -> Result<(), Remarks> {
        suite.check_fitness()?;
        for series in suite.series(start) {
            let file = self.files.len();
            self.files.push(File {
                name: suite.name().into(),
                start: series.start,
                first_exchange: self.exchanges.len(),
                has_state: !series.setup.state.is_empty(),
            });
            let exchanges = series.examples.iter().flat_map(|example| &example.exchanges);
            self.exchanges.extend(exchanges.map(|exchange| (file, exchange.clone())));
        }
        Ok(())
    }

    /// Adds other examples, if those are of the same program. Says whether they are.
    pub fn merge(&mut self, other: &Self) -> bool {
        let is_same = self.program() == other.program();
        if is_same {
            let files = self.files.len();
            let exchanges = self.exchanges.len();
            self.exchanges.extend(other.exchanges.iter().map(|(file, exchange)| (files + file, exchange.clone())));
            let moved = |file: &File| File { first_exchange: exchanges + file.first_exchange, ..file.clone() };
            self.files.extend(other.files.iter().map(moved));
        }
        is_same
    }

    /// The program that they were started with.
    pub fn program(&self) -> Program {
        self.files.first().map(|file| file.start.calculator().program().clone()).unwrap_or_default()
    }

    /// The instructions that their keys execute, each once. A letter's key is a call.
    pub(super) fn keyed(&self) -> BTreeSet<Code> {
        let inputs = self.exchanges.iter().flat_map(|(_, exchange)| inputs(&exchange.keys.strokes));
        inputs.filter_map(instruction_of).map(Code::from).collect()
    }

    pub(super) fn place_of(&self, exchange: usize) -> SlipPlace {
        SlipPlace::Line((self.files.len() > 1).then(|| self.file_of(exchange).into()), self.exchanges[exchange].1.line)
    }

    /// The keys of an exchange after these edits.
    pub(super) fn strokes(&self, exchange: usize, edits: &[Edit]) -> Cow<'_, [Stroke]> {
        let written: &[Stroke] = &self.exchanges[exchange].1.keys.strokes;
        edits.iter().find_map(|edit| edit.strokes(exchange, written)).map_or(Cow::Borrowed(written), Cow::Owned)
    }

    fn file_of(&self, exchange: usize) -> &str {
        &self.files[self.exchanges[exchange].0].name
    }

    /// Whether this exchange is the first of a file whose setup may name steps by their numbers.
    pub(super) fn starts_with_state(&self, exchange: usize) -> bool {
        let file = &self.files[self.exchanges[exchange].0];
        file.has_state && file.first_exchange == exchange
    }

    /// The fresh calculator that this exchange begins with, if it is the first of its file.
    pub(super) fn start_at(&self, exchange: usize, program: &Program) -> Option<Session> {
        let file = &self.files[self.exchanges.get(exchange)?.0];
        let mut session = (file.first_exchange == exchange).then(|| file.start.clone())?;
        session.amend(program.clone(), |step| step);
        Some(session)
    }

    /// Replays them as [`Suite::test`] does, up to the first failure, with a budget other than their own if given.
    /// Returns the most steps that a line of keys took.
    pub(super) fn test(&self, program: &Program, edits: &[Edit], budget: Option<u64>) -> Result<u64, Box<Failing>> {
        let mut session: Option<Session> = None;
        let mut longest = 0;
        for (index, (_, exchange)) in self.exchanges.iter().enumerate() {
            session = self.start_at(index, program).or(session);
            let Some(session) = &mut session else { continue };
            if let Some(budget) = budget {
                session.set_max_steps(budget);
            }
            let mut exchange = exchange.clone();
            if let Cow::Owned(edited) = self.strokes(index, edits) {
                exchange.keys = edited.into();
            }
            let replay = exchange.replay(session, None);
            if let Some(mismatch) = replay.mismatch {
                return Err(Box::new(Failing {
                    file: self.file_of(index).into(),
                    mismatch,
                    passed: index,
                    lines: self.exchanges.len(),
                    longest_passed: longest,
                    steps: replay.steps,
                }));
            }
            longest = longest.max(replay.steps.unwrap_or(0));
        }
        Ok(longest)
    }

    /// The largest of their budgets for a line of keys.
    pub(super) fn max_steps(&self) -> u64 {
        self.files.iter().map(|file| file.start.max_steps).max().unwrap_or(0)
    }
}
