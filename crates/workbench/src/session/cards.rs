//! The cards that a session has at hand, and the one that `WDATA` writes.

use std::path::PathBuf;

use hp67_compiler::{CardFile, Input};
use hp67_machine::{Card, DataCard, Mode, Side};

use super::{Notice, Observer, Refusal, Script, Session, tell};

/// What one `CARD` inserts.
#[derive(Clone, Debug)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlankCard {
    /// It writes one, for [`Session::take_written`], and the program goes on.
    AtHand,
    /// It stops with `Crd` on the display, until a key cancels it.
    Missing,
}

impl Session {
    /// Replaces the cards that `CARD` inserts in turn. Each has the name that a transcript would call it by.
    pub fn set_cards(&mut self, cards: impl IntoIterator<Item = (PathBuf, CardFile)>) {
        (self.cards, self.inserted) = (cards.into_iter().map(AtHand::from).collect(), 0);
    }

    /// The same for cards that are lists of sides. After one side of a pair alone, the calculator shows `Crd`.
    pub fn set_card_sides(&mut self, cards: impl IntoIterator<Item = Vec<Side>>) {
        (self.cards, self.inserted) = (cards.into_iter().map(AtHand::Sides).collect(), 0);
    }

    /// The card that `WDATA` wrote last, once.
    pub fn take_written(&mut self) -> Option<DataCard> {
        self.written.take().map(|card| *card)
    }

    /// Gives `WDATA` its blank card.
    pub(crate) fn write_data(&mut self) {
        self.written = Some(Box::new(self.calculator.write_data()));
    }

    /// The program card that went in last.
    pub(crate) fn last_program_card(&self) -> Option<&CardFile> {
        self.cards[..self.inserted].iter().rev().find_map(|card| match card {
            AtHand::File(_, file) if matches!(file.card, Card::Program(_)) => Some(&**file),
            _ => None,
        })
    }

    /// Takes over the cards that another session has not inserted, but for the first so many.
    pub(crate) fn with_cards_left_in(self, other: &Self, skipped: usize) -> Self {
        Self { cards: other.cards.iter().skip(other.inserted + skipped).cloned().collect(), inserted: 0, ..self }
    }

    /// Makes this the card that `CARD` inserts next.
    pub(crate) fn put_on_top(&mut self, card: AtHand) {
        let mut cards = self.cards.to_vec();
        cards.insert(self.inserted, card);
        self.cards = cards.into();
    }

    /// The cards as far as a transcript can name them.
    pub(crate) fn card_paths(&self) -> Vec<PathBuf> {
        let path = |card: &AtHand| if let AtHand::File(path, _) = card { Some(path.clone()) } else { None };
        self.cards.iter().map_while(path).collect()
    }

    /// What `CARD` does.
    pub(super) fn insert_next_card<S>(
        &mut self,
        script: &mut Script<S>,
        observer: &mut dyn Observer,
    ) -> Result<(), Refusal> {
        if self.calculator.mode() == Mode::Program {
            return Err(Refusal::CardInProgramMode);
        }
        let card = self.cards.get(self.inserted).ok_or(if self.inserted == 0 {
            Refusal::NoCard
        } else {
            Refusal::NoCardLeft
        })?;
        observer.input(Input::Card, &self.calculator);
        if self.calculator.error().is_some() {
            observer.notice(Notice::CardWaits);
        }
        let output = &mut |event| tell(observer, script.see(event));
        match card {
            AtHand::File(_, file) => self.calculator.insert_card(&file.card, output),
            AtHand::Sides(sides) => {
                sides
                    .iter()
                    .try_for_each(|&side| self.calculator.insert_side(side, output))
                    .map_err(|_| Refusal::NotNormal)?;
            }
        }
        if let Some(side) = self.calculator.awaited_side() {
            observer.notice(Notice::SideAwaited(side));
        }
        self.inserted += 1;
        Ok(())
    }
}
