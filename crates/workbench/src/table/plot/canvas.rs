//! What all plots have in common: the sheet, its lettering, and the axes.
//!
//! Nothing here may have plotters measure a text, as its captions and legends do. In a browser it would ask the
//! document, and a worker has none.

use std::ops::Range;

use hp67_compiler::text::printable;
use hp67_machine::Number;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use crate::digits::ShortNumber;
use crate::seal::Seal;
use crate::table::quantity::TableCell;

/// Plotters has whole coordinates only, so it draws in quarters of a pixel.
pub const PIXEL: i32 = 4;
const SIZE: (i32, i32) = (960, 560);
const LONGEST_TITLE: usize = 90;
const SEAL: Seal = Seal("A plot");

pub const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);
const FAINT: RGBColor = RGBColor(0x66, 0x66, 0x66);
const GRID: RGBColor = RGBColor(0xe4, 0xe4, 0xe4);
/// Okabe and Ito's, which the colour-blind can tell apart.
pub const COLOURS: [RGBColor; 6] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
];

pub type Sheet<'s> = DrawingArea<SVGBackend<'s>, Shift>;
pub type Chart<'a, 's> = ChartContext<'a, SVGBackend<'s>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
pub type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

pub fn approximately(number: Number) -> f64 {
    let magnitude = number.mantissa() as f64 / 1e9 * 10f64.powi(number.exponent());
    if number.is_negative() { -magnitude } else { magnitude }
}

/// Rounds to so many digits, which also takes away the dust of binary fractions.
pub fn to_digits(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// What is plotted for a cell. An overflow is left out, as it would flatten all the rest.
pub fn height_of(cell: &TableCell) -> Option<f64> {
    cell.number().filter(|number| number.abs() < Number::MAX).map(approximately)
}

/// The least and the greatest, or zeros.
pub fn bounds(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
}

/// The two lines above a plot.
pub struct Lettering {
    title: String,
    pub remark: String,
}

impl Lettering {
    pub fn new(title: &str, rows: u64, gaps: u64) -> Self {
        let mut remark = format!("{} {}", grouped(rows), if rows == 1 { "row" } else { "rows" });
        if gaps > 0 {
            remark += &format!(", {} left out for an error, an overflow or the step budget", grouped(gaps));
        }
        let cut = if title.chars().count() > LONGEST_TITLE { "…" } else { "" };
        Self { title: format!("{:.LONGEST_TITLE$}{cut}", printable(&title.replace('\n', " "))), remark }
    }
}

/// `1,000,000`.
pub fn grouped(count: u64) -> String {
    if count < 1_000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1_000), count % 1_000) }
}

/// An axis. Plotters finds no ticks for a very short one, so it is given numbers in a `unit` that makes it 1 to 10 long.
pub struct Axis<'a> {
    pub name: &'a str,
    range: Range<f64>,
    unit: f64,
    /// What stands at a tick, if not its number.
    labels: Option<&'a dyn Fn(f64) -> String>,
    pub most_ticks: usize,
}

impl<'a> Axis<'a> {
    /// It reaches beyond the bounds by `margin` times their distance.
    pub fn new(name: &'a str, (least, greatest): (f64, f64), margin: f64) -> Self {
        let beyond = match greatest - least {
            0.0 if least == 0.0 => 1.0,
            0.0 => least.abs() / 2.0,
            length => length * margin,
        };
        let (start, end) = (least - beyond, greatest + beyond);
        let unit = 10f64.powf((end - start).log10().floor());
        Self { name, range: start / unit..end / unit, unit, labels: None, most_ticks: 10 }
    }

    pub fn with_labels(self, labels: &'a dyn Fn(f64) -> String) -> Self {
        Self { labels: Some(labels), ..self }
    }

    /// The chart's coordinate for a value.
    pub fn place(&self, value: f64) -> f64 {
        value / self.unit
    }

    /// How far along the axis one of the chart's coordinates is, from 0 to 1.
    pub fn share(&self, place: f64) -> f64 {
        (place - self.range.start) / (self.range.end - self.range.start)
    }

    /// The text at one of the chart's coordinates.
    pub fn label(&self, place: f64) -> String {
        let value = if place.abs() < 1e-6 { 0.0 } else { to_digits(place * self.unit, 12) };
        self.labels.map_or_else(|| number_label(value), |labels| labels(value))
    }

    pub fn ticks(&self) -> Vec<f64> {
        RangedCoordf64::from(self.range.clone()).key_points(self.most_ticks)
    }
}

pub fn number_label(value: f64) -> String {
    format!("{value:.9e}").parse().map(|number| ShortNumber::in_full(number).to_string()).unwrap_or_default()
}

pub fn font(pixels: i32, colour: &RGBColor) -> TextStyle<'static> {
    // The SVG backend divides a font's size by this.
    const EM: f64 = 1.24;
    ("sans-serif", f64::from(pixels * PIXEL) * EM).into_font().color(colour)
}

/// Draws the grid and the labelled axes, and leaves so many pixels free at their right.
pub fn chart<'a, 's>(sheet: &'a Sheet<'s>, across: &Axis, up: &Axis, free: i32) -> Drawn<Chart<'a, 's>> {
    let widest = up.ticks().into_iter().map(|tick| up.label(tick).len()).max().unwrap_or(0) as i32;
    let mut chart = ChartBuilder::on(sheet)
        .margin(14 * PIXEL)
        .margin_top(66 * PIXEL)
        .margin_right((40 + free) * PIXEL)
        .x_label_area_size(48 * PIXEL)
        .y_label_area_size((36 + 8 * widest) * PIXEL)
        .build_cartesian_2d(across.range.clone(), up.range.clone())?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(GRID.stroke_width(PIXEL as u32))
        .axis_style(FAINT.stroke_width(PIXEL as u32))
        .set_all_tick_mark_size(5 * PIXEL)
        .label_style(font(13, &INK))
        .axis_desc_style(font(15, &INK))
        .x_labels(across.most_ticks)
        .y_labels(up.most_ticks)
        .x_label_formatter(&|&place| across.label(place))
        .y_label_formatter(&|&place| up.label(place))
        .x_desc(across.name)
        .y_desc(up.name)
        .draw()?;
    Ok(chart)
}

/// A whole picture, with a white ground and its lettering.
pub fn picture(lettering: &Lettering, draw: impl FnOnce(&Sheet) -> Drawn) -> String {
    let (mut svg, (width, height)) = (String::new(), SIZE);
    let sheet =
        SVGBackend::with_string(&mut svg, ((width * PIXEL) as u32, (height * PIXEL) as u32)).into_drawing_area();
    let whole = || {
        sheet.fill(&WHITE)?;
        sheet.draw_text(&lettering.title, &font(18, &INK), (14 * PIXEL, 14 * PIXEL))?;
        sheet.draw_text(&lettering.remark, &font(13, &FAINT), (14 * PIXEL, 40 * PIXEL))?;
        draw(&sheet)?;
        sheet.present()
    };
    whole().expect("a string takes any drawing");
    drop(sheet);

    let size = |scale: i32| format!("width=\"{}\" height=\"{}\"", width * scale, height * scale);
    // Round joins keep a sharp peak from overshooting, and crisp edges leave no seams between the tiles of a map.
    let style = "<style>polyline{stroke-linejoin:round}rect{shape-rendering:crispEdges}</style>";
    let svg = svg.replacen(&size(PIXEL), &size(1), 1).replacen('>', &format!(">\n{style}"), 1);
    SEAL.put_on(svg)
}

/// Whether a file is a plot, just as it was drawn.
pub fn is_plot(file: &[u8]) -> bool {
    SEAL.is_on(file)
}
