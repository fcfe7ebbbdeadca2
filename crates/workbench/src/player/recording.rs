//! The transcript of what has been played.

use std::fmt;
use std::sync::Arc;

use hp67_compiler::{CardFile, Compiled};
use hp67_machine::{Calculator, Location};
use serde::{Deserialize, Serialize};

use super::log::{Log, Record};
use crate::session::keys::spell_strokes;
use crate::session::{Assignment, AtHand, Session, Setup, StatePatch, as_snapshot};
use crate::testing::transcript;

/// Keys with all that they put out. It prints as a transcript that passes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recording {
    /// Its header. A front end that saves the program beside it puts the file's name here.
    pub setup: Setup,
    /// The cards that the setup names.
    pub cards: Vec<CardFile>,
    exchanges: String,
}

/// How things stood when a line of keys began.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Start {
    pub record: usize,
    #[serde(with = "as_snapshot")]
    calculator: Calculator,
    edits: u64,
    is_edited: bool,
    cards_taken: usize,
    sides_taken: usize,
}

/// Where a transcript can begin. `None` stands for the next line of keys.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Starts {
    /// Since the program was given to the player, and the model chosen.
    pub loaded: Option<Arc<Start>>,
    /// Since keys or a card last changed the program.
    edited: Option<Arc<Start>>,
}

impl Start {
    pub fn of(session: &Session, log: &Log) -> Self {
        Self {
            record: log.records.len(),
            calculator: session.calculator().clone(),
            edits: session.edits(),
            is_edited: session.is_edited(),
            cards_taken: session.cards().whole.taken(),
            sides_taken: session.cards().sides.taken(),
        }
    }

    /// The setup that leads here, with the program's name and the way to read it as in `given`.
    fn setup(&self, given: &Setup, program: &Compiled) -> Setup {
        let has_program = given.program.is_some() || program.card != Default::default();
        let fresh = |setup: &Setup| setup.start(has_program.then_some(program), Vec::new()).calculator().clone();
        let wanted = &self.calculator;
        if fresh(given) == *wanted && !self.is_edited {
            return given.clone();
        }
        let mut setup = given.clone().with_model(wanted.model()).with_printer(wanted.print_mode());
        setup.set.clear();
        setup.state = StatePatch::default();
        let bare = fresh(&setup);
        let changed = Location::all().filter(|&at| wanted.get(at) != bare.get(at) && wanted.get(at).is_normal());
        setup.set = changed.map(|location| Assignment { location, value: wanted.get(location) }).collect();
        // An edited program is saved with whatever flags and modes there are by then.
        setup.state = StatePatch::between(&fresh(&setup), wanted, self.is_edited);
        setup
    }
}

impl Starts {
    /// Whether the program has changed since the last start was noted.
    pub fn is_behind(&self, session: &Session) -> bool {
        self.edited.as_ref().is_none_or(|start| start.edits != session.edits())
    }

    /// A line of keys is about to begin.
    pub fn note(&mut self, session: &Session, log: &Log) {
        if self.is_behind(session) {
            self.edited = Some(Start::of(session, log).into());
        }
        self.loaded = self.loaded.take().or_else(|| self.edited.clone());
    }

    /// The steps in memory now count as the program that was given, so no edit of them may be replayed.
    pub fn accept_edits(&mut self, session: &Session) {
        self.loaded = self.edited.clone().filter(|_| !self.is_behind(session));
    }

    /// The first so many records of the log are gone.
    pub fn without_records(&self, count: usize) -> Self {
        let moved = |start: &Option<Arc<Start>>| {
            let start = start.as_deref()?;
            Some(Arc::new(Start { record: start.record.checked_sub(count)?, ..start.clone() }))
        };
        Self { loaded: moved(&self.loaded), edited: moved(&self.loaded).and(moved(&self.edited)) }
    }
}

impl Recording {
    pub(super) fn new(start: &Start, records: &[Record], session: &Session, setup: &Setup, program: &Compiled) -> Self {
        let mut setup = start.setup(setup, program);
        let named = session.cards().whole.after(start.cards_taken).iter().map_while(|card| match card {
            AtHand::File(path, card) => Some((path.clone(), CardFile::clone(card))),
            AtHand::Sides(_) => None,
        });
        let (paths, cards) = named.unzip();
        setup.cards = paths;
        setup.sides = session.cards().sides.after(start.sides_taken).into();

        let mut exchanges = String::new();
        for line in records.chunk_by(Record::runs_into).filter(|line| line.iter().any(Record::has_keys)) {
            let strokes: Vec<_> = line.iter().flat_map(Record::strokes).collect();
            exchanges += &(transcript::keys_line(&spell_strokes(&strokes)) + "\n");
            exchanges.extend(line.last().into_iter().flat_map(|last| &last.lines).map(|line| format!("{line}\n")));
        }
        Self { setup, cards, exchanges }
    }

    /// Whether it has no keys.
    pub fn is_empty(&self) -> bool {
        self.exchanges.is_empty()
    }
}

impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", transcript::header(&self.setup), self.exchanges)
    }
}
