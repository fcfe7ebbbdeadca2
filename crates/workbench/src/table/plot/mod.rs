//! Tables as SVG pictures: curves for one input, a map for two, and a histogram of frequencies.
//!
//! Rows are gathered into a fixed number of strips or tiles as they come, so neither the memory nor the picture grows
//! with them. Binary floating point only places the marks.

mod canvas;
mod curves;
mod histogram;
mod map;

pub use self::canvas::is_plot;
use self::canvas::{Lettering, height_of};
use self::curves::Curves;
pub use self::histogram::histogram;
use self::map::Map;
use super::plan::Table;
use super::rows::Rows;
use crate::Remarks;

/// The picture of a table's rows, which it is given as they come.
pub struct Plot {
    title: String,
    shape: PlotShape,
    rows: u64,
    /// The rows that have no number to plot.
    gaps: u64,
}

enum PlotShape {
    Curves(Curves),
    Map(Map),
}

impl Plot {
    /// Refuses a table that makes no picture. An input with only one value does not count as one.
    pub fn new(table: &Table) -> Result<Self, Remarks> {
        let refuse = |why: String| Err(Remarks::error("the plot", why));
        if let Some(lines) = table.quantities.iter().find(|quantity| !quantity.is_number()) {
            return refuse(format!("`{lines}` is no number: plot a register or the display, or count the results"));
        }
        let all: Vec<_> = table.inputs.variables().map(|variable| variable.ascending()).enumerate().collect();
        let changing: Vec<_> = all.iter().filter(|(_, variable)| variable.count() > 1).collect();
        let shape = match (&changing[..], &table.quantities[..]) {
            ([], quantities) => PlotShape::Curves(Curves::new(&all[0], quantities)),
            ([input], quantities) => PlotShape::Curves(Curves::new(input, quantities)),
            ([across, up], &[quantity]) => PlotShape::Map(Map::new([across, up], quantity)),
            ([_, _], several) => return refuse(format!("a map of two inputs shows one result, not {}", several.len())),
            (many, _) => {
                return refuse(format!("it takes one input or two, not {}, unless they are counted", many.len()));
            }
        };
        Ok(Self { title: table.title.clone(), shape, rows: 0, gaps: 0 })
    }

    /// Takes these rows in.
    pub fn add(&mut self, rows: &Rows) {
        for ((values, cells), &had_error) in rows.iter().zip(&rows.had_error) {
            // What the keys make of the stack after an `Error` is no point of the function.
            let mut heights = cells.iter().map(|cell| height_of(cell).filter(|_| !had_error));
            let is_whole = match &mut self.shape {
                PlotShape::Curves(curves) => curves.add(values, heights),
                PlotShape::Map(map) => map.add(values, heights.next().flatten()),
            };
            self.gaps += u64::from(!is_whole);
        }
        self.rows += rows.count();
    }

    /// The picture.
    pub fn svg(&self) -> String {
        let lettering = Lettering::new(&self.title, self.rows, self.gaps);
        match &self.shape {
            PlotShape::Curves(curves) => curves.svg(&lettering),
            PlotShape::Map(map) => map.svg(&lettering),
        }
    }
}
