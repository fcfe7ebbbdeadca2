//! The cards that a session has at hand, and those that `WDATA` writes.

use std::path::PathBuf;
use std::sync::Arc;

use hp67_compiler::CardFile;
use hp67_machine::{DataCard, Side};
use serde::{Deserialize, Serialize};

use super::notice::Refusal;

/// The most cards that `WDATA` may write before the caller takes them.
const MOST_WRITTEN: usize = 1_000;

/// What one `CARD` or `SIDE` inserts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum AtHand {
    /// A whole card, with the path by which it was given.
    File(PathBuf, Box<CardFile>),
    /// Sides that go in one by one.
    Sides(Vec<Side>),
}

impl From<(PathBuf, CardFile)> for AtHand {
    fn from((path, file): (PathBuf, CardFile)) -> Self {
        Self::File(path, file.into())
    }
}

/// Whether `WDATA` gets a card by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BlankCard {
    /// It writes one, for [`Session::take_written`](crate::Session::take_written), and the program goes on.
    AtHand,
    /// It stops with `Crd` on the display, until a key cancels it.
    Missing,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Cards {
    /// For `CARD`.
    pub whole: Pile<AtHand>,
    /// For `SIDE`.
    pub sides: Pile<Side>,
    written: Vec<DataCard>,
}

/// Things that are taken in turn, and remembered.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pile<T> {
    all: Arc<[T]>,
    taken: usize,
}

impl<T> Default for Pile<T> {
    fn default() -> Self {
        Self { all: Arc::default(), taken: 0 }
    }
}

impl<T> FromIterator<T> for Pile<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self { all: items.into_iter().collect(), taken: 0 }
    }
}

impl<T: Clone> Pile<T> {
    pub fn taken(&self) -> usize {
        self.taken
    }

    /// All but the first so many.
    pub fn after(&self, count: usize) -> &[T] {
        self.all.get(count..).unwrap_or_default()
    }

    pub fn left(&self) -> &[T] {
        self.after(self.taken)
    }

    /// Makes this the one that is taken next.
    pub fn put_on_top(&mut self, item: T) {
        let taken = self.all.iter().take(self.taken).cloned();
        self.all = taken.chain([item]).chain(self.left().iter().cloned()).collect();
    }

    fn take(&mut self) -> Option<T> {
        let next = self.left().first()?.clone();
        self.taken += 1;
        Some(next)
    }
}

impl Cards {
    pub fn new(whole: impl IntoIterator<Item = AtHand>, sides: &[Side]) -> Self {
        Self { whole: whole.into_iter().collect(), sides: sides.iter().copied().collect(), written: Vec::new() }
    }

    pub fn set(&mut self, whole: impl IntoIterator<Item = AtHand>) {
        self.whole = whole.into_iter().collect();
    }

    /// Whether a card has been inserted or written since these were a clone of `earlier`.
    pub fn are_used_since(&self, earlier: &Self) -> bool {
        let used = |cards: &Self| (cards.whole.taken, cards.sides.taken, cards.written.len());
        used(self) != used(earlier)
    }

    pub fn next_card(&mut self) -> Result<AtHand, Refusal> {
        self.whole.take().ok_or(if self.whole.taken == 0 { Refusal::NoCard } else { Refusal::NoCardLeft })
    }

    pub fn next_side(&mut self) -> Result<AtHand, Refusal> {
        self.sides.take().map(|side| AtHand::Sides(vec![side])).ok_or(Refusal::NoSide)
    }

    pub fn keep_written(&mut self, card: DataCard) -> Result<(), Refusal> {
        if self.written.last() == Some(&card) {
            return Ok(());
        }
        if self.written.len() >= MOST_WRITTEN {
            return Err(Refusal::NoBlankCardLeft);
        }
        self.written.push(card);
        Ok(())
    }

    pub fn take_written(&mut self) -> Vec<DataCard> {
        std::mem::take(&mut self.written)
    }
}
