//! Frequencies as bars.

use plotters::prelude::*;

use super::canvas::{
    Axis, COLOURS, Drawn, Lettering, Sheet, bounds, chart, grouped, height_of, number_label, picture, to_digits,
};
use crate::table::frequencies::Frequencies;
use crate::table::plan::Table;
use crate::table::quantity::TableCell;

/// The most bars over an axis of numbers, and over one that has the results side by side.
const MOST_BINS: f64 = 120.0;
const MOST_BARS: usize = 1_600;
/// So few numbers stand side by side if they would otherwise have to share bars.
const FEW: usize = 12;
/// With more bars than this, there is no room between them.
const MOST_APART: usize = 120;
/// The characters that fit along the axis, and the most in one label.
const AXIS_LENGTH: usize = 100;
const LONGEST_LABEL: usize = 24;

type Counted<'f> = (&'f [TableCell], u64);

/// Bars of one width, each next to the one before it.
struct Bars {
    start: f64,
    width: f64,
    heights: Vec<u64>,
    /// What a height means.
    name: String,
}

/// The picture of a table's frequencies. Single numbers stand along an axis, and other results side by side in order.
pub fn histogram(table: &Table, frequencies: &Frequencies) -> String {
    let is_one_number = matches!(table.quantities[..], [quantity] if quantity.is_number());
    let is_plotted = |(cells, _): &Counted| match is_one_number {
        true => height_of(&cells[0]).is_some(),
        false => !cells.iter().any(TableCell::is_failure),
    };
    let (results, gaps): (Vec<_>, Vec<_>) = frequencies.sorted().into_iter().partition(is_plotted);
    let total = |counted: &[Counted]| counted.iter().map(|(_, count)| count).sum::<u64>();
    let mut lettering = Lettering::new(&table.title, total(&results) + total(&gaps), total(&gaps));
    if results.len() > 1 {
        let (rarest, commonest) = bounds(results.iter().map(|&(_, count)| count as f64));
        let [distinct, rarest, commonest] = [results.len() as u64, rarest as u64, commonest as u64].map(grouped);
        let rows = if rarest == commonest { rarest } else { format!("{rarest} to {commonest}") };
        lettering.remark += &format!("; {distinct} distinct results, each in {rows} of them");
    }

    let name = table.quantities.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    if let Some(bars) = is_one_number.then(|| binned(&results)).flatten() {
        return picture(&lettering, |sheet| bars.draw(sheet, &bars.axis(&name)));
    }
    let bars = side_by_side(&results);
    let label = |place: f64| {
        let result = results.get(place as usize).filter(|_| place >= 0.0 && place.fract() == 0.0);
        let cells = result.iter().flat_map(|(cells, _)| cells.iter().map(TableCell::brief));
        format!("{:.LONGEST_LABEL$}", cells.collect::<Vec<_>>().join(" "))
    };
    let longest = (0..results.len().min(MOST_BARS)).map(|at| label(at as f64).len()).max().unwrap_or(0);
    let mut axis = bars.axis(&name).with_labels(&label);
    axis.most_ticks = (AXIS_LENGTH / (longest + 2)).min(results.len() + 1);
    picture(&lettering, |sheet| bars.draw(sheet, &axis))
}

fn binned(results: &[Counted]) -> Option<Bars> {
    let places: Vec<f64> = results.iter().filter_map(|(cells, _)| height_of(&cells[0])).collect();
    let distances = places.windows(2).map(|pair| pair[1] - pair[0]);
    let spacing = distances.filter(|&distance| distance > 0.0).min_by(f64::total_cmp)?;
    let (least, greatest) = bounds(places.iter().copied());
    // Each bar covers the same number of evenly spaced results, or some would stand out for that alone.
    let in_each = ((((greatest - least) / spacing).round() + 1.0) / MOST_BINS).ceil();
    if in_each > 1.0 && results.len() <= FEW {
        return None;
    }
    let (start, width) = (least - spacing / 2.0, spacing * in_each);
    let bin = |place: f64| ((place - start) / width) as usize;
    let mut heights = vec![0; bin(greatest) + 1];
    places.iter().zip(results).for_each(|(&place, (_, count))| heights[bin(place)] += count);
    let rounded = to_digits(width, 3);
    let name = if in_each > 1.0 { format!("rows, in bars {} wide", number_label(rounded)) } else { "rows".into() };
    Some(Bars { start, width, heights, name })
}

fn side_by_side(results: &[Counted]) -> Bars {
    let in_each = results.len().div_ceil(MOST_BARS).max(1);
    let highest = |neighbours: &[Counted]| neighbours.iter().map(|&(_, count)| count).max().unwrap_or(0);
    let name = if in_each > 1 { format!("rows, of the commonest among {in_each} neighbours") } else { "rows".into() };
    Bars { start: -0.5, width: in_each as f64, heights: results.chunks(in_each).map(highest).collect(), name }
}

impl Bars {
    fn edge(&self, bar: f64) -> f64 {
        self.start + bar * self.width
    }

    fn axis<'a>(&self, name: &'a str) -> Axis<'a> {
        Axis::new(name, (self.start, self.edge(self.heights.len() as f64)), 0.01)
    }

    fn draw(&self, sheet: &Sheet, across: &Axis) -> Drawn {
        let highest = self.heights.iter().copied().max().unwrap_or(1) as f64;
        let whole = |rows: f64| if rows.fract() == 0.0 { grouped(rows as u64) } else { String::new() };
        let up = Axis::new(&self.name, (0.0, 1.05 * highest), 0.0).with_labels(&whole);
        let mut chart = chart(sheet, across, &up, 0)?;

        // One outline around them all is far shorter than a rectangle for each.
        let corner = |bar: f64, height: u64| (across.place(self.edge(bar)), up.place(height as f64));
        let mut outline = vec![corner(0.0, 0)];
        for (bar, &height) in self.heights.iter().enumerate().map(|(bar, height)| (bar as f64, height)) {
            if self.heights.len() <= MOST_APART {
                let (left, right) = (bar + 0.08, bar + 0.92);
                outline.extend([corner(left, 0), corner(left, height), corner(right, height), corner(right, 0)]);
            } else {
                outline.extend([corner(bar, height), corner(bar + 1.0, height)]);
            }
        }
        outline.push(corner(self.heights.len() as f64, 0));
        chart.draw_series([Polygon::new(outline, COLOURS[0].filled())]).map(drop)
    }
}
