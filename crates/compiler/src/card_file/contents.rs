//! What a card file holds, and the choice where that is more than one card.

use hp67_machine::Card;

use super::{CardFile, CardFormat, CardSide};
use crate::{Diagnostic, Lint, Outcome};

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

impl CardFormat {
    /// Reads a file of this format. Where it holds several cards, `listing` chooses one, counted from 1.
    pub fn read(self, file: &[u8], listing: Option<usize>) -> Outcome<Holding> {
        // A file of one side never offers a choice, so whatever was chosen is for another file.
        let listing = listing.filter(|_| !self.has_pairs());
        let chosen = (self.row().read)(file)
            .and_then(|Contents { holdings, notes, .. }| Ok((choose(holdings, listing)?.completed()?, notes)));
        let (holding, mut notes) = match chosen {
            Ok(chosen) => chosen,
            Err(error) => return Err(error).into(),
        };
        if matches!(holding, Holding::Card(CardFile { registers: Some(_), .. })) {
            let message =
                "it also holds registers, which a run starts with, but which no listing or program card carries";
            notes.push(Diagnostic::note(Lint::LeftOut, message));
        }
        Outcome::new(holding, notes)
    }

    /// Whether the file says that its card must not be written over, as a clipped corner does.
    pub fn is_protected(self, file: &[u8]) -> bool {
        (self.row().read)(file).is_ok_and(|contents| contents.is_protected)
    }
}

fn choose(mut holdings: Vec<Holding>, wanted: Option<usize>) -> Result<Holding, Diagnostic> {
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
    fn completed(self) -> Result<Self, Diagnostic> {
        match self {
            Self::Side(only) if !only.side.has_partner() => {
                CardFile::join(only, None).map(Self::Card).map_err(|(_, error)| error)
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
