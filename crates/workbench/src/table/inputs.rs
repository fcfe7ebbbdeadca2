//! The grid of a table's inputs, and their values in each row.

use hp67_compiler::Diagnostic;
use hp67_machine::Number;

use super::variable::{MOST_ROWS, Variable, too_many_rows};
use crate::digits::ShortNumber;

#[derive(Clone, Debug)]
pub(super) struct Inputs {
    /// Each with the number of rows for which it keeps one value. The last changes fastest.
    variables: Vec<(Variable, u64)>,
    pub row_count: u64,
}

impl Inputs {
    /// The variables of one dimension change together, as the columns of a sheet do.
    pub fn new(dimensions: Vec<Vec<Variable>>) -> Result<Self, Diagnostic> {
        let count = |dimension: &[Variable]| dimension.first().map_or(1, Variable::count);
        let all = dimensions.iter().try_fold(1, |all: u64, dimension| all.checked_mul(count(dimension)));
        let row_count = match all {
            Some(all @ ..=MOST_ROWS) => all,
            Some(all) => return Err(too_many_rows(all)),
            None => return Err(too_many_rows("more than 1e19")),
        };
        let (mut variables, mut period) = (Vec::new(), row_count);
        for dimension in dimensions {
            period /= count(&dimension);
            variables.extend(dimension.into_iter().map(|variable| (variable, period)));
        }
        Ok(Self { variables, row_count })
    }

    pub fn variables(&self) -> impl ExactSizeIterator<Item = &Variable> {
        self.variables.iter().map(|(variable, _)| variable)
    }

    pub fn values_in(&self, row: u64) -> impl Iterator<Item = Number> {
        self.variables.iter().map(move |(variable, period)| variable.value(row / period % variable.count()))
    }

    /// What to call a row: `x=1.5, y=2`.
    pub fn describe(&self, row: u64) -> String {
        let named = |(variable, value): (&Variable, _)| format!("{}={}", variable.name, ShortNumber::as_keyed(value));
        self.variables().zip(self.values_in(row)).map(named).collect::<Vec<_>>().join(", ")
    }
}
