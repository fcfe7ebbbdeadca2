//! Some rows of a table, one after another.

use hp67_machine::Number;

use super::incidents::Incidents;
use super::quantity::TableCell;

/// What a [`Tabulator`](super::Tabulator) has worked out.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    /// For each row, whether an `Error` came up, even if a later key cleared it.
    pub(super) had_error: Vec<bool>,
    /// Those of all the rows, each with the same number of them.
    pub(super) values: Vec<Number>,
    pub(super) cells: Vec<TableCell>,
    pub(super) incidents: Incidents,
}

impl Rows {
    /// How many there are.
    pub fn count(&self) -> u64 {
        self.had_error.len() as u64
    }

    /// Each row's inputs and results.
    pub fn iter(&self) -> impl Iterator<Item = (&[Number], &[TableCell])> {
        let each = |all: usize| all.checked_div(self.had_error.len()).unwrap_or(1);
        self.values.chunks(each(self.values.len())).zip(self.cells.chunks(each(self.cells.len())))
    }

    /// What there is to say about them.
    pub fn incidents(&self) -> &Incidents {
        &self.incidents
    }
}
