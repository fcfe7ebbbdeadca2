//! The cards that `WDATA` writes in one run. Each gets a file of its own, as each would get a blank card.

use std::path::PathBuf;

use hp67_machine::{DataCard, Model};
use hp67_workbench::Remarks;

use super::contents::{Force, NotWritten};
use super::output::Output;

/// A loop around `WDATA` must not fill the disk.
const MOST_CARDS: usize = 100;

pub struct WrittenCards {
    first: Output,
    force: Force,
    count: usize,
}

impl WrittenCards {
    pub fn new(first: Output, force: Force) -> Self {
        Self { first, force, count: 0 }
    }

    /// Makes the cards from here on for the emulators of this model.
    pub fn set_model(&mut self, model: Option<Model>) {
        self.first = self.first.clone().for_model(model);
    }

    /// Where the next card goes.
    pub fn next_output(&self) -> Output {
        if self.count == 0 { self.first.clone() } else { self.first.numbered(self.count + 1) }
    }

    /// Writes the next card. Returns what the user could not expect.
    pub fn write(&mut self, card: DataCard, inputs: &[PathBuf]) -> Result<Option<String>, NotWritten> {
        if self.count == MOST_CARDS {
            let message =
                format!("WDATA has written {MOST_CARDS} cards, the most for one name; the next is not written");
            return Err(Remarks::error(self.first.path().display(), message).into());
        }
        let output = self.next_output();
        let remark = output.data(card).write(inputs, self.force)?;
        self.count += 1;
        let place = (self.count > 1).then(|| format!("WDATA wrote card {} as {}", self.count, output.path().display()));
        Ok(place.into_iter().chain(remark).reduce(|place, remark| format!("{place}; {remark}")))
    }
}
