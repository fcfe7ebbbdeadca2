//! What is to be tabulated, and all that can be refused before anything runs.

use hp67_compiler::Diagnostic;
use hp67_machine::{Location, Number};

use super::inputs::Inputs;
use super::quantity::Quantity;
use super::sheet::read_sheet;
use super::template::{Template, names_in};
use super::value::Rounding;
use super::variable::Variable;
use crate::{Answer, Interruption, Keys, Remarks, Session, Source};

/// What the user asks for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Plan {
    /// The inputs, which make a grid. The last changes fastest.
    pub variables: Vec<Variable>,
    /// A CSV file with a column for each other name in the keys. Its rows change slowest.
    pub sheet: Option<Source>,
    /// For the sheet's values.
    pub rounding: Rounding,
    /// The lines of keys for each row, in which `{NAME}` stands for a value.
    pub keys: Vec<String>,
    /// What is shown of each row. With none, it is X.
    pub quantities: Vec<Quantity>,
}

/// A plan that has been checked, with the calculator from which every row starts.
#[derive(Clone, Debug)]
pub struct Table {
    pub(super) start: Session,
    pub(super) inputs: Inputs,
    pub(super) lines: Vec<Template>,
    pub(super) quantities: Vec<Quantity>,
    /// The program's title and the keys.
    pub(super) title: String,
    unused: Vec<String>,
}

impl Table {
    /// Reads the sheet and the keys. It presses none.
    pub fn new(plan: &Plan, start: Session) -> Result<Self, Remarks> {
        let in_keys = |error| Remarks::new("keys", [error]);
        let mut used = Vec::new();
        for line in &plan.keys {
            used.extend(names_in(line).map_err(in_keys)?.into_iter().map(|(_, name)| name));
        }
        let inputs = inputs_of(plan, &used)?;
        let names: Vec<&str> = inputs.variables().map(|variable| variable.name.as_str()).collect();
        let lines = plan.keys.iter().map(|line| Template::new(line, &names).map_err(in_keys));
        let lines = lines.collect::<Result<_, _>>()?;
        let unused = names.iter().filter(|name| !used.contains(name)).map(|&name| name.into()).collect();

        let mut quantities = without_repeats(plan.quantities.iter().copied());
        if quantities.is_empty() {
            quantities.push(Quantity::Register(Location::X));
        }
        let title = match (start.lettering().title.as_str(), plan.keys.join("  ")) {
            ("", keys) => keys,
            (title, keys) => format!("{title}: {keys}"),
        };
        let table = Self { start, inputs, lines, quantities, title, unused };
        table.check_keys()?;
        Ok(table)
    }

    /// Reads the keys with the least and the greatest value of each input, where a value is likeliest not to fit.
    fn check_keys(&self) -> Result<(), Remarks> {
        let extremes: Vec<Vec<Number>> = self.inputs.variables().map(Variable::extremes).collect();
        let least = extremes.iter().filter_map(|values| values.iter().copied().min()).collect();
        let greatest = extremes.iter().filter_map(|values| values.iter().copied().max()).collect();
        for values in [self.inputs.values_in(0).collect::<Vec<_>>(), least, greatest] {
            for line in &self.lines {
                if let (None, diagnostics) = Keys::read(&line.text_for(&values)) {
                    return Err(Remarks::new("keys", diagnostics));
                }
            }
        }
        Ok(())
    }

    /// Presses keys on the calculator from which the rows start.
    pub fn set_up(&mut self, keys: &Keys) -> Result<Answer, Interruption> {
        let mut answer = Answer::default();
        self.start.press_observed(keys, &mut answer)?;
        answer.display = self.start.calculator().display().trimmed().into();
        Ok(answer)
    }

    /// How many rows it has: from 1 to 100,000,000.
    pub fn row_count(&self) -> u64 {
        self.inputs.row_count
    }

    /// The lines of keys that give a row.
    pub fn keys_of(&self, row: u64) -> Vec<String> {
        let values: Vec<Number> = self.inputs.values_in(row).collect();
        self.lines.iter().map(|line| line.text_for(&values)).collect()
    }

    /// A sentence for each input that the keys do not use.
    pub fn notes(&self) -> Vec<String> {
        self.unused.iter().map(|name| format!("the keys do not use `{name}`: {{{name}}} would enter it")).collect()
    }
}

/// `used` are the names in the keys.
fn inputs_of(plan: &Plan, used: &[&str]) -> Result<Inputs, Remarks> {
    let given: Vec<&str> = plan.variables.iter().map(|variable| variable.name.as_str()).collect();
    if let Some(at) = (0..given.len()).find(|&at| given[..at].contains(&given[at])) {
        return Err(Remarks::error(given[at], "two inputs have this name"));
    }
    let mut dimensions = Vec::new();
    if let Some(sheet) = &plan.sheet {
        let columns = match &without_repeats(used.iter().copied().filter(|name| !given.contains(name)))[..] {
            [] => Err(Diagnostic::error("the keys use none of its columns")
                .with_help("`{NAME}` in the keys stands for the column with that heading")),
            names => read_sheet(sheet.bytes(), names, plan.rounding),
        };
        dimensions.push(columns.map_err(|error| Remarks::new(sheet.name(), [error]))?);
    }
    dimensions.extend(plan.variables.iter().map(|variable| vec![variable.clone()]));
    if dimensions.is_empty() {
        return Err(Remarks::error("the table", "it has no input"));
    }
    Inputs::new(dimensions).map_err(|error| Remarks::new("the inputs", [error]))
}

fn without_repeats<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut distinct = Vec::new();
    for item in items {
        if !distinct.contains(&item) {
            distinct.push(item);
        }
    }
    distinct
}
