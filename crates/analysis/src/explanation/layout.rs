//! Places boxes and the arrows between them.
//!
//! layout-rs puts the boxes in rows, and keeps a lane free for each arrow that passes a row. Its own curves cut corners
//! behind boxes, so here an arrow goes straight through a row, and bends only between rows.

use layout::core::base::Orientation;
use layout::core::format::{ClipHandle, RenderBackend};
pub(super) use layout::core::geometry::Point;
use layout::core::geometry::Position;
use layout::core::style::StyleAttr;
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;

/// The room around each box.
const HALO: Point = Point { x: 30.0, y: 44.0 };
/// The room on each side of a box for an arrow to itself.
const ROOM_FOR_LOOP: f64 = 34.0;
/// Where the arrows pass more boxes than this in all, the slow search for fewer crossings is left out.
const MOST_PASSED: usize = 1000;

/// A graph whose top left corner is at the origin.
pub(super) struct Placement {
    pub size: Point,
    /// The top left corner of each box.
    pub corners: Vec<Point>,
    /// For each arrow, the points through which it goes upright, from its tail to its head. One that leads back to its
    /// own box has only those two, on the right side.
    pub routes: Vec<Vec<Point>>,
}

/// Boxes of these sizes, with arrows from one to another. An arrow to an earlier box leads up.
pub(super) fn place(sizes: &[Point], arrows: &[(usize, usize)]) -> Placement {
    let mut graph = VisualGraph::new(Orientation::TopToBottom);
    // The library's check for cycles tries every path, and so takes twice as long with each test in a row.
    graph.dag.set_validate(false);
    let mut handles = Vec::new();
    for (index, &size) in sizes.iter().enumerate() {
        let room = if arrows.contains(&(index, index)) { 2.0 * ROOM_FOR_LOOP } else { 0.0 };
        let mut element = Element::create(ShapeKind::new_box(""), StyleAttr::simple(), Orientation::TopToBottom, size);
        element.pos = Position::new(Point::zero(), size, Point::zero(), HALO.add(Point::new(room, 0.0)));
        handles.push(graph.add_node(element));
    }
    let downward: Vec<_> =
        arrows.iter().filter(|(from, to)| from != to).map(|&(from, to)| (from.min(to), from.max(to))).collect();
    downward.iter().for_each(|&(upper, lower)| graph.add_edge(Arrow::simple(""), handles[upper], handles[lower]));
    let mut lanes = Lanes::default();
    let is_too_tangled = downward.iter().map(|(upper, lower)| lower - upper).sum::<usize>() > MOST_PASSED;
    graph.do_it(false, is_too_tangled, false, &mut lanes);

    let frames: Vec<_> = handles.iter().map(|&handle| graph.pos(handle).bbox(false)).collect();
    let rows: Vec<(f64, f64)> = (0..graph.dag.num_levels())
        .map(|row| {
            extent(
                graph.dag.row(row).iter().flat_map(|&node| [graph.pos(node).top(false), graph.pos(node).bottom(false)]),
            )
        })
        .collect();
    let middle = |index: usize| graph.pos(handles[index]).center().x;
    let from_upper =
        downward.iter().zip(&lanes.0).map(|(&(upper, lower), lanes)| (upper, *lanes.first().unwrap_or(&middle(lower))));
    let from_lower =
        downward.iter().zip(&lanes.0).map(|(&(upper, lower), lanes)| (lower, *lanes.last().unwrap_or(&middle(upper))));
    let (starts, ends) = (ports(&frames, from_upper.collect()), ports(&frames, from_lower.collect()));

    let mut routes = downward.iter().enumerate().map(|(at, &(upper, lower))| {
        let xs = [starts[at]].into_iter().chain(lanes.0[at].iter().copied()).chain([ends[at]]);
        let passed = xs.zip(&rows[graph.dag.level(handles[upper])..]);
        let mut route: Vec<_> =
            passed.flat_map(|(x, &(top, bottom))| [Point::new(x, top), Point::new(x, bottom)]).collect();
        let last = route.len() - 1;
        (route[0].y, route[last].y) = (frames[upper].1.y, frames[lower].0.y);
        route
    });
    let route = |&(from, to): &(usize, usize)| match frames[from] {
        (top, bottom) if from == to => vec![Point::new(bottom.x, bottom.y - 10.0), Point::new(bottom.x, top.y + 10.0)],
        _ if from < to => routes.next().unwrap_or_default(),
        _ => routes.next().into_iter().flatten().rev().collect(),
    };
    let routes: Vec<Vec<Point>> = arrows.iter().map(route).collect();

    let (left, right) =
        extent(graph.iter_nodes().flat_map(|node| [graph.pos(node).left(true), graph.pos(node).right(true)]));
    let (top, bottom) = extent(rows.iter().flat_map(|&(top, bottom)| [top, bottom]));
    let moved = |point: &Point| point.sub(Point::new(left, top));
    Placement {
        size: Point::new(right - left, bottom - top),
        corners: frames.iter().map(|(corner, _)| moved(corner)).collect(),
        routes: routes.iter().map(|route| route.iter().map(moved).collect()).collect(),
    }
}

fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(least, most), value| (least.min(value), most.max(value)))
}

/// Spreads the arrows that meet one side of their boxes, each given with the place that it heads for, so that they do
/// not cross there.
fn ports(frames: &[(Point, Point)], arrows: Vec<(usize, f64)>) -> Vec<f64> {
    let port = |(at, &(index, towards)): (usize, &(usize, f64))| {
        let neighbours = || arrows.iter().enumerate().filter(|(_, (other, _))| *other == index);
        let before = neighbours().filter(|&(other_at, &(_, other))| (other, other_at) < (towards, at)).count();
        let (left, right) = (frames[index].0.x, frames[index].1.x);
        left + (right - left) * (before as f64 + 0.5) / neighbours().count() as f64
    };
    arrows.iter().enumerate().map(port).collect()
}

/// For each arrow, where it passes the rows between its ends. The library tells that by drawing.
#[derive(Default)]
struct Lanes(Vec<Vec<f64>>);

impl RenderBackend for Lanes {
    fn draw_arrow(
        &mut self,
        path: &[(Point, Point)],
        _: bool,
        _: (bool, bool),
        _: &StyleAttr,
        _: Option<String>,
        _: &str,
    ) {
        self.0.push(path[1..path.len() - 1].iter().map(|(_, point)| point.x).collect());
    }

    fn draw_rect(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>, _: Option<ClipHandle>) {}

    fn draw_text(&mut self, _: Point, _: &str, _: &StyleAttr) {}

    fn draw_line(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {}

    fn draw_circle(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {}

    fn create_clip(&mut self, _: Point, _: Point, _: usize) -> ClipHandle {
        0
    }
}
