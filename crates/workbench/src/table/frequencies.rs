//! How often each result comes up.

use std::collections::HashMap;

use super::quantity::TableCell;
use super::rows::Rows;
use crate::Remarks;

/// They are all kept in memory.
const MOST_DISTINCT: usize = 1_000_000;

/// Each distinct result of some rows, with the number of rows that have it.
#[derive(Clone, Debug, Default)]
pub struct Frequencies(HashMap<Box<[TableCell]>, u64, foldhash::fast::FixedState>);

impl Frequencies {
    /// Counts these rows too. It fails at more than a million distinct results.
    pub fn add(&mut self, rows: &Rows) -> Result<(), Remarks> {
        for (_, cells) in rows.iter() {
            match self.0.get_mut(cells) {
                Some(count) => *count += 1,
                None => _ = self.0.insert(cells.into(), 1),
            }
        }
        if self.0.len() > MOST_DISTINCT {
            let why = "there are more distinct results than the limit of 1,000,000: round them, or count the display";
            return Err(Remarks::error("the count", why));
        }
        Ok(())
    }

    /// From the least result to the greatest, by the first column and then the next. Failures come last.
    pub fn sorted(&self) -> Vec<(&[TableCell], u64)> {
        let rank = |cell: &TableCell| {
            // The same number can be displayed in several ways.
            let text = if matches!(cell, TableCell::Number(_)) { String::new() } else { format!("{cell:?}") };
            (cell.is_failure(), cell.number(), text)
        };
        let mut all: Vec<_> = self.0.iter().map(|(cells, &count)| (&**cells, count)).collect();
        all.sort_by_cached_key(|(cells, _)| cells.iter().map(rank).collect::<Vec<_>>());
        all
    }
}
