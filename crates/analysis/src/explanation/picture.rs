//! The flow as an SVG picture: a framed panel for each chapter, and in it a box for each stretch.
//!
//! It has attributes in place of a style sheet, so that it can stand in any page, and it needs no colour to be read.

use std::cmp::Ordering;

use html_escape::encode_text;

use super::chapter::{Chapter, FlowBox};
use super::layout::{self, Point};
use super::words::{listed, wrapped};
use crate::form::Purpose;

const FONTS: &str = "Menlo, Consolas, 'DejaVu Sans Mono', 'Liberation Mono', monospace";
const FONT_SIZE: f64 = 12.0;
/// That of a character in the widest of the fonts.
const CHARACTER_WIDTH: f64 = 7.25;
const LINE_HEIGHT: f64 = 15.0;
const PADDING: f64 = 8.0;
const GAP: f64 = 16.0;
/// Panels stand side by side up to this width, at which the letters are still legible across a sheet of paper.
const PAGE_WIDTH: f64 = 1000.0;
/// In characters.
const WIDEST_LINE: usize = 46;

const INK: &str = "#1c1b19";
const FAINT: &str = "#5f5c55";
const BOLD: &str = r#" font-weight="bold""#;
const ASIDE: &str = r##" fill="#5f5c55""##;
const COMMENT: &str = r##" fill="#5f5c55" font-style="italic""##;

/// Lines of text, each with its attributes.
struct Paragraph(Vec<(String, &'static str)>);

impl Paragraph {
    fn add(&mut self, text: &str, width: usize, attributes: &'static str) {
        let indent = |at| if at == 0 { "" } else { "\u{a0}\u{a0}" };
        self.0.extend(
            wrapped(text, width).iter().enumerate().map(|(at, line)| (format!("{}{line}", indent(at)), attributes)),
        );
    }

    /// With padding all round.
    fn size(&self) -> Point {
        let characters = self.0.iter().map(|(text, _)| text.chars().count()).max().unwrap_or(0);
        Point::new(characters as f64 * CHARACTER_WIDTH + 2.0 * PADDING, self.0.len() as f64 * LINE_HEIGHT + PADDING)
    }

    fn svg(&self) -> String {
        let line = |(at, (text, attributes)): (usize, &(String, &str))| {
            let y = (at + 1) as f64 * LINE_HEIGHT;
            format!(r#"<text x="{PADDING}" y="{y}"{attributes}>{}</text>"#, encode_text(text).replace("  ", " \u{a0}"))
        };
        listed(self.0.iter().enumerate().map(line), "\n")
    }
}

struct Panel {
    size: Point,
    svg: String,
}

pub(super) fn svg(title: &str, chapters: &[Chapter]) -> String {
    let panels: Vec<_> = chapters.iter().map(panel).collect();
    let mut head = Paragraph(Vec::new());
    head.add(if title.is_empty() { "The flow of a program" } else { title }, 2 * WIDEST_LINE, BOLD);
    let top = head.size().y + PADDING;
    let corners = arrange(&panels);
    let far = |extent: fn(Point) -> f64| {
        corners.iter().zip(&panels).map(|(corner, panel)| extent(corner.add(panel.size))).fold(0.0, f64::max)
    };
    let (width, height) =
        (far(|point| point.x).max(head.size().x) + 2.0 * PADDING, top + far(|point| point.y) + PADDING);
    let placed =
        corners.iter().zip(&panels).map(|(corner, panel)| group(corner.add(Point::new(PADDING, top)), "", &panel.svg));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="{FONTS}" font-size="{FONT_SIZE}" fill="{INK}">
<defs><marker id="flow-head" viewBox="0 0 9 8" refX="9" refY="4" markerWidth="9" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L9 4L0 8z"/></marker></defs>
<rect width="100%" height="100%" fill="#fff"/>
{}
{}
</svg>
"##,
        head.svg(),
        listed(placed, "\n"),
    )
}

/// Puts each panel as high as it can go without passing the one before it, and then as far left.
fn arrange(panels: &[Panel]) -> Vec<Point> {
    let page_width = panels.iter().map(|panel| panel.size.x).fold(PAGE_WIDTH, f64::max);
    let mut taken: Vec<(Point, Point)> = Vec::new();
    for panel in panels {
        let top = taken.last().map_or(0.0, |(corner, _)| corner.y);
        let lefts = [0.0]
            .into_iter()
            .chain(taken.iter().map(|(_, far)| far.x))
            .filter(|left| left + panel.size.x <= page_width);
        let lowest = |left: f64| {
            let above = taken.iter().filter(|(corner, far)| corner.x < left + panel.size.x + GAP && left < far.x);
            Point::new(left, above.map(|(_, far)| far.y).fold(top, f64::max))
        };
        let corner =
            lefts.map(lowest).min_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x))).unwrap_or(Point::zero());
        taken.push((corner, corner.add(panel.size).add(Point::splat(GAP))));
    }
    taken.into_iter().map(|(corner, _)| corner).collect()
}

fn group(corner: Point, attributes: &str, content: &str) -> String {
    format!("<g transform=\"translate({:.0} {:.0})\"{attributes}>\n{content}\n</g>", corner.x, corner.y)
}

fn rectangle(size: Point, attributes: &str) -> String {
    format!(r#"<rect width="{:.0}" height="{:.0}" {attributes}/>"#, size.x, size.y)
}

fn panel(chapter: &Chapter) -> Panel {
    let texts: Vec<_> = chapter.boxes.iter().map(box_text).collect();
    let (sizes, arrows) = (Vec::from_iter(texts.iter().map(Paragraph::size)), arrows(&chapter.boxes));
    let placement = layout::place(&sizes, &Vec::from_iter(arrows.iter().map(|&(ends, _)| ends)));

    let characters = WIDEST_LINE.max((placement.size.x / CHARACTER_WIDTH) as usize);
    let mut head = Paragraph(Vec::new());
    head.add(&chapter.title, characters, BOLD);
    chapter.summary.iter().take(1).for_each(|line| head.add(line, characters, ASIDE));
    let head_size = Point::new(head.size().x.max(placement.size.x + PADDING), head.size().y);
    let size = head_size.add(Point::new(0.0, placement.size.y + 2.0 * GAP));

    let drawn = arrows.iter().zip(&placement.routes).map(|(&(ends, label), route)| arrow(route, ends, label).into());
    let (curves, labels): (Vec<String>, Vec<String>) = drawn.unzip();
    let boxes = chapter.boxes.iter().zip(&texts).zip(&placement.corners).map(|((flow_box, text), &corner)| {
        let steps = format!(r#" data-steps="{}""#, listed(flow_box.steps.iter().map(|step| step.number()), " "));
        group(corner, &steps, &format!("{}\n{}", rectangle(text.size(), &box_look(flow_box)), text.svg()))
    });
    let graph = listed(curves.into_iter().chain(boxes).chain(labels).filter(|part| !part.is_empty()), "\n");

    let is_key = matches!(chapter.purpose, Purpose::Key(_) | Purpose::Top);
    let (band, outline) = if is_key { ("#f6dfae", "") } else { ("#e4e9f0", r#" stroke-dasharray="6 3""#) };
    let parts = [
        rectangle(head_size, &format!(r#"fill="{band}""#)),
        rectangle(size, &format!(r#"fill="none" stroke="{FAINT}"{outline}"#)),
        head.svg(),
        group(Point::new((size.x - placement.size.x) / 2.0, head_size.y + GAP), "", &graph),
    ];
    Panel { size, svg: parts.join("\n") }
}

fn box_text(flow_box: &FlowBox) -> Paragraph {
    let mut text = Paragraph(Vec::new());
    text.add(&flow_box.caption, WIDEST_LINE, ASIDE);
    for (at, line) in flow_box.lines.iter().enumerate() {
        let is_test = flow_box.successors.len() == 2 && at + 1 == flow_box.lines.len();
        text.add(&line.text, WIDEST_LINE, if is_test { BOLD } else { "" });
        if !line.comment.is_empty() {
            text.add(&format!("; {}", line.comment), WIDEST_LINE, COMMENT);
        }
    }
    text
}

/// A box that ends its chapter has round corners.
fn box_look(flow_box: &FlowBox) -> String {
    let (fill, radius) = if flow_box.successors.is_empty() { ("#f1f0ec", 9) } else { ("#fff", 0) };
    format!(r#"rx="{radius}" fill="{fill}" stroke="{INK}""#)
}

fn arrows(boxes: &[FlowBox]) -> Vec<((usize, usize), &'static str)> {
    let mut arrows = Vec::new();
    for (from, flow_box) in boxes.iter().enumerate() {
        match flow_box.successors[..] {
            [yes, no] if yes == no => arrows.push(((from, yes), "always")),
            [yes, no] => arrows.extend([((from, yes), "yes"), ((from, no), "no")]),
            [next] => arrows.push(((from, next), if next <= from { "again" } else { "" })),
            _ => {}
        }
    }
    arrows
}

/// One that leads back is dashed. The label stands at the tail.
fn arrow(route: &[Point], (from, to): (usize, usize), label: &str) -> [String; 2] {
    let at = |point: Point| format!("{:.0},{:.0}", point.x, point.y);
    let piece = |ends: &[Point]| {
        let bend = if from == to { Point::new(36.0, 0.0) } else { Point::new(0.0, 0.6 * (ends[1].y - ends[0].y)) };
        let second = if from == to { ends[1].add(bend) } else { ends[1].sub(bend) };
        format!("C{} {} {}", at(ends[0].add(bend)), at(second), at(ends[1]))
    };
    let mut route = route.to_vec();
    route.dedup_by_key(|point| at(*point));
    let path = format!("M{}{}", at(route[0]), listed(route.windows(2).map(piece), ""));
    let dashes = if to <= from { r#" stroke-dasharray="5 3""# } else { "" };
    let place = route[0].add(match to.cmp(&from) {
        Ordering::Greater => Point::new(0.0, 13.0),
        Ordering::Equal => Point::new(26.0, 10.0),
        Ordering::Less => Point::new(0.0, -6.0),
    });
    let halo = r##"stroke="#fff" stroke-width="4" paint-order="stroke" stroke-linejoin="round""##;
    let text = format!(r#"<text x="{:.0}" y="{:.0}" text-anchor="middle" {halo}>{label}</text>"#, place.x, place.y);
    [
        format!(r#"<path d="{path}" fill="none" stroke="{INK}"{dashes} marker-end="url(#flow-head)"/>"#),
        if label.is_empty() { String::new() } else { text },
    ]
}
