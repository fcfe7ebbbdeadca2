//! What a card file holds, and the choice where that is more than one card.

use hp67_machine::Card;

use super::card::{CardFile, CardSide};
use crate::Diagnostic;

/// What a card file gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant)] // Cards are few, and boxes would only get in the user's way.
pub enum Holding {
    /// A whole card.
    Card(CardFile),
    /// One side, which [`CardFile::join`] puts together with the other.
    Side(CardSide),
}

/// All that a format's reader found. A side that is a whole card may still be a [`Holding::Side`] here.
#[derive(Default)]
pub(super) struct Contents {
    pub holdings: Vec<Holding>,
    pub notes: Vec<Diagnostic>,
    pub is_protected: bool,
}

impl From<CardSide> for Contents {
    fn from(side: CardSide) -> Self {
        Self { holdings: vec![Holding::Side(side)], ..Self::default() }
    }
}

impl From<CardFile> for Contents {
    fn from(card: CardFile) -> Self {
        Self { holdings: vec![Holding::Card(card)], ..Self::default() }
    }
}

pub(super) fn choose(mut holdings: Vec<Holding>, wanted: Option<usize>) -> Result<Holding, Diagnostic> {
    let count = holdings.len();
    let message = match wanted {
        None if count == 1 => return Ok(holdings.swap_remove(0)),
        Some(number) if (1..=count).contains(&number) => return Ok(holdings.swap_remove(number - 1)),
        Some(number) => format!("there is no listing {number}: the card has {count}"),
        None => format!("the card has {count} separate listings"),
    };
    Err(Diagnostic::error(message).with_listings(holdings.into_iter().map(Holding::description)))
}

impl Holding {
    pub(super) fn completed(self) -> Result<Self, Diagnostic> {
        match self {
            Self::Side(only) if !only.side.has_partner() => {
                CardFile::join(only, None).map(Self::Card).map_err(|error| Diagnostic::error(error.to_string()))
            }
            other => Ok(other),
        }
    }

    /// Enough to tell it from another when there is no title.
    fn description(self) -> String {
        const STEPS_SHOWN: usize = 4;
        match self.completed() {
            Ok(Self::Card(CardFile { card: Card::Program(card), .. })) => {
                let steps = card.program.codes();
                let first: Vec<_> = steps.iter().take(STEPS_SHOWN).map(|step| step.name()).collect();
                format!("a program of {} steps, from `{}`", steps.len(), first.join(", "))
            }
            Ok(Self::Card(_)) => "data".into(),
            Ok(Self::Side(half)) => format!("side {} of a card", half.side.number()),
            Err(error) => format!("unreadable, since {}", error.message()),
        }
    }
}
