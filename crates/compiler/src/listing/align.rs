//! Finds the numbered listings of a page: the best paths through the rows of each shape.
//!
//! A path goes from row to row with rising numbers. Each row that it takes earns points, and each move that a clean
//! listing would not need costs some. All the points are here, and only their order of size matters.

use std::collections::HashMap;
use std::ops::Range;

use super::layout::Strength;
use super::readings::{is_keystroke, is_label};
use super::shape::{Row, Shape};
use crate::Diagnostic;
use crate::cells::Page;
use crate::word::Gap;

type Points = i32;

/// For a row, by its strength.
const STEP: [Points; 4] = [0, 1, 2, 4];
/// More for a number such as `007`, which is a step whatever follows it.
const UNMISTAKABLE: Points = 3;
/// For the next number after a step, which is then a step too, readable or not, if it is close or has three digits.
const NEXT: Points = 1;
/// To start a listing, or to go on after prose.
const PAUSE: Points = -1;
/// For a number in another style. A strong step is worth that, and a wrapped comment is not.
const OTHER_STYLE: Points = -2;
/// For missing steps. After prose or at the start it counts twice, which only a strong step with an unmistakable number
/// is worth.
const MISSING: Points = -3;
/// For a step that a table's heading finds in another place than after a number that starts the line.
const BY_HEADING: Points = 2;
/// An unusual shape must be better by more than a strong step, which a comment could hold by chance.
const UNUSUAL_SHAPE: Points = -5;

/// How many rows back a path can come from, besides the one with the number before.
const LOOK_BACK: usize = 12;

/// Rows with rising numbers. There is at least one.
pub(super) struct Listing {
    pub rows: Vec<Row>,
    pub lines: Range<usize>,
    /// It is no numbered prose, and no table of registers.
    pub is_sure: bool,
    points: Points,
    shape: Shape,
}

/// The listings in the order of the page.
pub(super) fn listings(page: &Page) -> Result<Vec<Listing>, Diagnostic> {
    let mut found = Vec::new();
    let searched = Shape::propose(page).into_iter().try_for_each(|shape| {
        let paths = paths(page, &shape.rows(page)?, shape);
        found.extend(paths.into_iter().filter_map(|path| path.judged(page)));
        Ok(())
    });
    // Long prose can have too many numbers for an unusual shape, and still a listing in a plainer one.
    if found.iter().any(|listing| listing.is_sure) {
        found.retain(|listing| listing.is_sure);
    } else {
        searched?;
    }
    found.sort_by_key(|listing| -listing.points);
    // The best reading of some lines rules out those in other shapes.
    let (mut listings, mut shapes) = (Vec::new(), vec![None; page.lines.len()]);
    for listing in found {
        if shapes[listing.lines.clone()].iter().flatten().all(|&shape| shape == listing.shape) {
            shapes[listing.lines.clone()].fill(Some(listing.shape));
            listings.push(listing);
        }
    }
    // A post may quote a few steps again. The audit holds those against the listing.
    if let Some(longest) = listings.iter().max_by_key(|listing| listing.rows.len()) {
        let steps: HashMap<_, _> = longest.rows.iter().map(|row| (row.number.value, row.step)).collect();
        listings.retain(|other| {
            let is_again =
                |row: &Row| steps.get(&row.number.value).is_some_and(|&step| step == row.step || !other.has_start());
            2 * other.rows.len() >= steps.len() || !other.rows.iter().all(is_again)
        });
    }
    listings.sort_by_key(|listing| listing.rows[0].at);
    Ok(listings)
}

fn earns(row: &Row) -> Points {
    let points = STEP[row.strength as usize] + if row.number.is_unmistakable() { UNMISTAKABLE } else { 0 };
    if row.number.value == 0 { 0 } else { points }
}

/// The move from one row to a later one, if a listing can make it.
fn moves(from: &Row, to: &Row) -> Option<Points> {
    let is_next = to.number.value.checked_sub(from.number.value + 1)? == 0;
    let is_close = to.lines.start <= from.lines.end;
    let numbering = match (is_next, is_close) {
        (true, _) if from.step.is_some() && (is_close || to.number.digits >= 3) => NEXT,
        (true, true) => 0,
        (true, false) => PAUSE,
        (false, true) => MISSING,
        (false, false) => 2 * MISSING,
    };
    from.number.is_styled_like(to.number).then_some(numbering).or(is_close.then_some(numbering.min(0) + OTHER_STYLE))
}

/// The paths, one after another, that earn the most together.
fn paths(page: &Page, rows: &[Row], shape: Shape) -> Vec<Listing> {
    #[derive(Clone, Copy)]
    struct Reached {
        /// Of all the paths so far.
        points: Points,
        /// The row before, or the end of the path before.
        from: Option<usize>,
        begins: bool,
    }
    let (mut reached, mut by_number) = (Vec::<Reached>::new(), HashMap::new());
    let points_at = |reached: &[Reached], end: Option<usize>| end.map_or(0, |end| reached[end].points);
    let mut best_end = None;
    for (at, row) in rows.iter().enumerate() {
        // Straight after a listing, a number other than the first is one of its own, repeated.
        let is_close = best_end.is_some_and(|end: usize| row.lines.start <= rows[end].lines.end);
        let begin = PAUSE + if row.number.value > 1 { (2 + Points::from(is_close)) * MISSING } else { 0 };
        let mut best = Reached { points: points_at(&reached, best_end) + begin, from: best_end, begins: true };
        let number_before = by_number.get(&row.number.value.wrapping_sub(1)).copied();
        for from in (at.saturating_sub(LOOK_BACK)..at).chain(number_before) {
            if let Some(points) = moves(&rows[from], row).map(|points| reached[from].points + points)
                && points > best.points
            {
                best = Reached { points, from: Some(from), begins: false };
            }
        }
        best.points += earns(row);
        best_end = if best.points > points_at(&reached, best_end) { Some(at) } else { best_end };
        reached.push(best);
        by_number.extend(row.step.map(|_| (row.number.value, at)));
    }

    let backwards: Vec<_> = std::iter::successors(best_end, |&at| reached[at].from).collect();
    let listings = backwards.split_inclusive(|&at| reached[at].begins).map(|path| {
        let points = reached[path[0]].points - points_at(&reached, reached[path[path.len() - 1]].from);
        let rows: Vec<_> = path.iter().rev().map(|&at| rows[at].clone()).collect();
        let is_moved = |row: &&Row| page.words[row.at].gap != Gap::Line || row.body.start != row.at + 1;
        let handicap = match shape {
            Shape::Headed => BY_HEADING * rows.iter().filter(is_moved).filter_map(|row| row.step).count() as Points,
            Shape::Down => 0,
            _ => UNUSUAL_SHAPE,
        };
        let lines = rows[0].lines.start..rows.iter().map(|row| row.lines.end).max().unwrap_or(0);
        Listing { rows, lines, is_sure: false, points: points + handicap, shape }
    });
    listings.collect()
}

impl Listing {
    /// Its rows without an empty step 000.
    pub fn steps(&self) -> &[Row] {
        &self.rows[usize::from(self.rows.len() > 1 && self.rows[0].number.value == 0)..]
    }

    pub fn has_start(&self) -> bool {
        self.rows[0].number.value <= 1
    }

    /// Whether most numbers from its first to its last are there.
    pub fn is_dense(&self) -> bool {
        self.rows[self.rows.len() - 1].number.value - self.rows[0].number.value < 2 * self.rows.len()
    }

    pub fn starts_with_label(&self) -> bool {
        self.has_start() && self.steps()[0].step.is_some_and(is_label)
    }

    /// Itself, unless it is numbered prose, a table of registers, or a worked example such as `1 A` and `2 ENTER`.
    fn judged(self, page: &Page) -> Option<Self> {
        let (steps, first) = (self.steps(), self.steps()[0].number);
        let at_least = |strength| steps.iter().filter(|row| row.strength >= strength).count();
        let is_readable =
            2 * at_least(if first.is_unmistakable() { Strength::Faint } else { Strength::Weak }) > steps.len();
        let is_marked = first.is_unmistakable() && (is_readable || first.stands_out()) || self.starts_with_label();
        let is_sure = steps.len() > 1 && is_readable && (is_marked || at_least(Strength::Strong) > 1);
        let is_possible = match steps.len() {
            1 => first.is_unmistakable() && is_readable,
            _ => is_marked || is_readable && !steps.iter().all(|row| is_keystroke(&page.words[row.body.clone()])),
        };
        (is_sure || is_possible && self.shape != Shape::Behind).then_some(Self { is_sure, ..self })
    }
}
