//! A curve for each result, over one input.

use hp67_machine::Number;
use plotters::prelude::*;

use super::canvas::{Axis, COLOURS, Drawn, INK, Lettering, PIXEL, Sheet};
use super::canvas::{approximately, bounds, chart, font, picture};
use crate::table::quantity::Quantity;
use crate::table::variable::Variable;

/// Each is about two pixels wide.
const STRIPS: usize = 400;
/// With no more values than this, each gets a dot.
const MOST_DOTTED: u64 = 40;
const LEGEND_WIDTH: i32 = 70;

type Point = (f64, f64);

/// All the rows in one vertical strip of the picture. Its lowest and highest point keep every spike.
#[derive(Clone, Copy, Default)]
struct Strip {
    extremes: Option<[Point; 2]>,
    /// The input of a row that has no number.
    gap: Option<f64>,
}

pub struct Curves {
    /// Which of a row's values is the input.
    input: usize,
    name: String,
    bounds: (f64, f64),
    is_dotted: bool,
    curves: Vec<(Quantity, Vec<Strip>)>,
}

impl Curves {
    /// The variable is in ascending order.
    pub fn new((input, variable): &(usize, Variable), quantities: &[Quantity]) -> Self {
        Self {
            input: *input,
            name: variable.name.clone(),
            bounds: bounds(variable.extremes().into_iter().map(approximately)),
            is_dotted: variable.count() <= MOST_DOTTED,
            curves: quantities.iter().map(|&quantity| (quantity, vec![Strip::default(); STRIPS])).collect(),
        }
    }

    /// Returns whether every curve has a point.
    pub fn add(&mut self, values: &[Number], heights: impl Iterator<Item = Option<f64>>) -> bool {
        let (x, (least, greatest)) = (approximately(values[self.input]), self.bounds);
        let at = (((x - least) / (greatest - least) * STRIPS as f64) as usize).min(STRIPS - 1);
        let mut is_whole = true;
        for ((_, strips), height) in self.curves.iter_mut().zip(heights) {
            let Some(y) = height else {
                strips[at].gap = Some(x);
                is_whole = false;
                continue;
            };
            let [lowest, highest] = strips[at].extremes.get_or_insert([(x, y); 2]);
            if y < lowest.1 {
                *lowest = (x, y);
            } else if y >= highest.1 {
                *highest = (x, y);
            }
        }
        is_whole
    }

    pub fn svg(&self, lettering: &Lettering) -> String {
        picture(lettering, |sheet| self.draw(sheet))
    }

    fn draw(&self, sheet: &Sheet) -> Drawn {
        let stretches: Vec<Vec<Vec<Point>>> = self.curves.iter().map(|(_, strips)| stretches(strips)).collect();
        let names: Vec<String> = self.curves.iter().map(|(quantity, _)| quantity.to_string()).collect();
        let (all_names, has_legend) = (names.join(", "), names.len() > 1);
        let across = Axis::new(&self.name, self.bounds, 0.01);
        let up = Axis::new(&all_names, bounds(stretches.iter().flatten().flatten().map(|point| point.1)), 0.04);
        let mut chart = chart(sheet, &across, &up, if has_legend { LEGEND_WIDTH } else { 0 })?;
        let (right, top) = (chart.plotting_area().get_pixel_range().0.end, chart.plotting_area().get_base_pixel().1);

        for (number, (stretches, name)) in stretches.iter().zip(&names).enumerate() {
            let colour = COLOURS[number % COLOURS.len()];
            let pen = colour.stroke_width(2 * PIXEL as u32 - 1);
            for stretch in stretches {
                let points: Vec<Point> = stretch.iter().map(|&(x, y)| (across.place(x), up.place(y))).collect();
                if self.is_dotted || points.len() == 1 {
                    chart.draw_series(points.iter().map(|&point| Circle::new(point, 3 * PIXEL, colour.filled())))?;
                }
                chart.draw_series([PathElement::new(points, pen)])?;
            }
            if has_legend {
                let y = top + (10 + 20 * number as i32) * PIXEL;
                sheet.draw(&PathElement::new([(right + 12 * PIXEL, y), (right + 32 * PIXEL, y)], pen))?;
                sheet.draw_text(name, &font(13, &INK), (right + 38 * PIXEL, y - 5 * PIXEL))?;
            }
        }
        Ok(())
    }
}

/// The pieces of a curve between its gaps.
fn stretches(strips: &[Strip]) -> Vec<Vec<Point>> {
    let mut marks: Vec<(f64, Option<f64>)> = Vec::new();
    for strip in strips {
        let start = marks.len();
        marks.extend(strip.extremes.into_iter().flatten().map(|(x, y)| (x, Some(y))));
        marks.extend(strip.gap.map(|x| (x, None)));
        marks[start..].sort_by(|one, other| one.0.total_cmp(&other.0));
    }
    marks.dedup();
    let pieces = marks.split(|(_, y)| y.is_none()).filter(|piece| !piece.is_empty());
    pieces.map(|piece| piece.iter().filter_map(|&(x, y)| Some((x, y?))).collect()).collect()
}
