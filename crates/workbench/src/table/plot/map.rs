//! One result over two inputs, as colours.

use hp67_machine::Number;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::canvas::{Axis, Chart, Drawn, INK, Lettering, PIXEL, Sheet};
use super::canvas::{approximately, bounds, chart, font, picture, to_digits};
use crate::table::quantity::Quantity;
use crate::table::variable::Variable;

/// Across and up.
const MOST_TILES: [u64; 2] = [80, 50];
const SHADES: usize = 64;
const KEY_WIDTH: i32 = 100;

/// How one input is cut into tiles.
struct Tiling {
    /// Which of a row's values it is.
    input: usize,
    name: String,
    /// One more than there are tiles. Each lies halfway between two values.
    edges: Vec<f64>,
}

impl Tiling {
    /// The variable is in ascending order, and has at least two values.
    fn new((input, variable): &(usize, Variable), most: u64) -> Self {
        let (count, value) = (variable.count(), |index| approximately(variable.value(index)));
        let edge_before = |index: u64| match index {
            0 => 1.5 * value(0) - 0.5 * value(1),
            _ if index == count => 1.5 * value(count - 1) - 0.5 * value(count - 2),
            _ => (value(index - 1) + value(index)) / 2.0,
        };
        let tiles = count.min(most);
        let edges = (0..=tiles).map(|tile| edge_before(tile * count / tiles)).collect();
        Self { input: *input, name: variable.name.clone(), edges }
    }

    fn count(&self) -> usize {
        self.edges.len() - 1
    }

    fn tile_of(&self, values: &[Number]) -> usize {
        let value = approximately(values[self.input]);
        self.edges[1..self.count()].partition_point(|&edge| edge < value)
    }

    fn axis(&self) -> Axis<'_> {
        Axis::new(&self.name, bounds(self.edges.iter().copied()), 0.0)
    }
}

pub struct Map {
    across: Tiling,
    up: Tiling,
    quantity: Quantity,
    /// The sum and the number of the results in each tile, line by line.
    tiles: Vec<(f64, u32)>,
}

impl Map {
    pub fn new([across, up]: [&(usize, Variable); 2], quantity: Quantity) -> Self {
        let (across, up) = (Tiling::new(across, MOST_TILES[0]), Tiling::new(up, MOST_TILES[1]));
        Self { tiles: vec![(0.0, 0); across.count() * up.count()], across, up, quantity }
    }

    /// Returns whether there is a result.
    pub fn add(&mut self, values: &[Number], height: Option<f64>) -> bool {
        let Some(height) = height else { return false };
        let (sum, count) = &mut self.tiles[self.up.tile_of(values) * self.across.count() + self.across.tile_of(values)];
        (*sum, *count) = (*sum + height, *count + 1);
        true
    }

    pub fn svg(&self, lettering: &Lettering) -> String {
        picture(lettering, |sheet| self.draw(sheet))
    }

    fn draw(&self, sheet: &Sheet) -> Drawn {
        let mean = |&(sum, count): &(f64, u32)| (count > 0).then(|| to_digits(sum / f64::from(count), 10));
        let means: Vec<Option<f64>> = self.tiles.iter().map(mean).collect();
        let is_averaged = self.tiles.iter().any(|&(_, count)| count > 1);
        let name = format!("{}{}", if is_averaged { "mean " } else { "" }, self.quantity);
        let scale = Axis::new(&name, bounds(means.iter().flatten().copied()), 0.0);
        let shade_of = |mean: f64| ((scale.share(scale.place(mean)) * SHADES as f64) as usize).min(SHADES - 1);
        let shades: Vec<Option<usize>> = means.iter().map(|mean| mean.map(shade_of)).collect();

        let (across, up) = (self.across.axis(), self.up.axis());
        let mut chart = chart(sheet, &across, &up, KEY_WIDTH)?;
        for (line, edges) in shades.chunks(self.across.count()).zip(self.up.edges.windows(2)) {
            let mut start = 0;
            for alike in line.chunk_by(|one, next| one == next) {
                let corner = |tile: usize, y: f64| (across.place(self.across.edges[tile]), up.place(y));
                let corners = [corner(start, edges[0]), corner(start + alike.len(), edges[1])];
                chart.draw_series(alike[0].map(|shade| Rectangle::new(corners, colour_of(shade).filled())))?;
                start += alike.len();
            }
        }
        draw_key(sheet, &chart, &scale)
    }
}

fn colour_of(shade: usize) -> RGBColor {
    ViridisRGB::get_color(shade as f64 / (SHADES - 1) as f64)
}

/// The bar that says which colour is which result.
fn draw_key(sheet: &Sheet, chart: &Chart, scale: &Axis) -> Drawn {
    let (across, down) = chart.plotting_area().get_pixel_range();
    let (left, right) = (across.end + 16 * PIXEL, across.end + 34 * PIXEL);
    let y = |share: f64| down.end - (share * f64::from(down.end - down.start)) as i32;
    for shade in 0..SHADES {
        let [bottom, top] = [shade, shade + 1].map(|edge| y(edge as f64 / SHADES as f64));
        sheet.draw(&Rectangle::new([(left, top), (right, bottom)], colour_of(shade).filled()))?;
    }
    let beside = font(13, &INK).pos(Pos::new(HPos::Left, VPos::Center));
    for tick in scale.ticks() {
        sheet.draw_text(&scale.label(tick), &beside, (right + 6 * PIXEL, y(scale.share(tick))))?;
    }
    sheet.draw_text(scale.name, &font(15, &INK), (left, down.start - 26 * PIXEL))
}
