//! Finds the numbered listings of a page: the best paths through the rows of each shape.
//!
//! A path goes from row to row with rising numbers. Each row that it takes earns points, and each move that a clean
//! listing would not need costs some. All the points are here, and only their order of size matters.

use std::collections::HashMap;
use std::ops::Range;

use super::layout::{Layout, Strength};
use super::readings::is_label;
use super::shape::{Row, Shape};
use crate::cells::Page;
use crate::word::Gap;

type Points = i32;

/// For a row, by its strength.
const STEP: [Points; 4] = [0, 1, 2, 4];
/// More for a number such as `007`, which is a step whatever follows it.
const UNMISTAKABLE: Points = 3;
/// For the next number straight after a step, which is then a step too, readable or not.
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
    /// The rows between those that it does not take.
    pub passed_over: Vec<Row>,
    pub lines: Range<usize>,
    /// It is no numbered prose, and no table of registers.
    pub is_sure: bool,
    points: Points,
    shape: Shape,
}

/// How much a path looks like a program, and not like numbered prose or a table of registers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Possible,
    Sure,
}

/// The listings in the order of the page, and whether every shape could be searched.
pub(super) fn listings(page: &Page) -> (Vec<Listing>, bool) {
    let (mut found, mut is_complete) = (Vec::new(), true);
    for shape in Shape::propose(page) {
        let rows = shape.rows(page);
        is_complete &= rows.is_some();
        found.extend(
            paths(page, &rows.unwrap_or_default(), shape)
                .into_iter()
                .filter_map(|path| Some((path.standing(page)?, path))),
        );
    }
    let best = found.iter().map(|(standing, _)| *standing).max();
    found.sort_by_key(|(_, listing)| -listing.points);
    // The best reading of some lines rules out the others.
    let (mut listings, mut is_taken) = (Vec::<Listing>::new(), vec![false; page.lines.len()]);
    let mut on_one_line: HashMap<usize, Shape> = HashMap::new();
    for (_, listing) in found.into_iter().filter(|(standing, _)| Some(*standing) == best) {
        if listing.lines.clone().all(|line| !is_taken[line] || on_one_line.get(&line) == Some(&listing.shape)) {
            is_taken[listing.lines.clone()].fill(true);
            on_one_line.extend([listing.lines.start, listing.lines.end - 1].map(|line| (line, listing.shape)));
            listings.push(Listing { is_sure: best == Some(Standing::Sure), ..listing });
        }
    }
    // A post may quote a few steps again.
    if let Some(longest) = listings.iter().max_by_key(|listing| listing.rows.len()) {
        let steps: HashMap<_, _> = longest.rows.iter().map(|row| (row.number.value, step(page, row))).collect();
        let is_again = |row: &Row, is_whole: bool| {
            steps.get(&row.number.value).is_some_and(|&same| !is_whole || same == step(page, row))
        };
        listings.retain(|other| {
            2 * other.rows.len() >= steps.len() || !other.rows.iter().all(|row| is_again(row, other.has_start()))
        });
    }
    listings.sort_by_key(|listing| listing.rows[0].at);
    (listings, is_complete)
}

fn step(page: &Page, row: &Row) -> Option<hp67_machine::Code> {
    Layout::glance(page.text, &page.words[row.body.clone()]).step()
}

fn earns(row: &Row) -> Points {
    match row.number.value {
        0 => 0,
        _ => STEP[row.strength as usize] + if row.number.is_unmistakable() { UNMISTAKABLE } else { 0 },
    }
}

/// The move from one row to a later one, if a listing can make it.
fn moves(from: &Row, to: &Row) -> Option<Points> {
    let is_next = to.number.value.checked_sub(from.number.value + 1)? == 0;
    let is_close = to.lines.start <= from.lines.end;
    let numbering = match (is_next, is_close) {
        (true, true) if from.strength > Strength::None || from.number.value == 0 => NEXT,
        (true, true) => 0,
        (true, false) => PAUSE,
        (false, true) => MISSING,
        (false, false) => 2 * MISSING,
    };
    if from.number.is_styled_like(to.number) {
        Some(numbering)
    } else {
        is_close.then_some(numbering.min(0) + OTHER_STYLE)
    }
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
        if row.strength > Strength::None {
            by_number.insert(row.number.value, at);
        }
    }

    let (mut listings, mut taken) = (Vec::new(), Vec::new());
    for at in std::iter::successors(best_end, |&at| reached[at].from) {
        taken.push(at);
        if reached[at].begins {
            let is_moved = |row: &&Row| page.words[row.at].gap != Gap::Line || row.body.start != row.at + 1;
            let moved = taken.iter().map(|&at| &rows[at]).filter(is_moved).filter(|row| row.strength >= Strength::Weak);
            let handicap = match shape {
                Shape::Headed => BY_HEADING * moved.count() as Points,
                Shape::Down => 0,
                _ => UNUSUAL_SHAPE,
            };
            let points = reached[taken[0]].points - points_at(&reached, reached[at].from) + handicap;
            taken.reverse();
            let passed_over = taken.windows(2).flat_map(|pair| &rows[pair[0] + 1..pair[1]]).cloned().collect();
            let rows: Vec<_> = taken.drain(..).map(|at| rows[at].clone()).collect();
            let lines = rows[0].lines.start..rows.iter().map(|row| row.lines.end).max().unwrap_or(0);
            listings.push(Listing { rows, passed_over, lines, is_sure: false, points, shape });
        }
    }
    listings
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

    pub fn starts_with_label(&self, page: &Page) -> bool {
        step(page, &self.steps()[0]).is_some_and(is_label)
    }

    /// Whether its numbers could be numbers to key in, as in `1 +` and `2 *`.
    pub fn has_plain_numbers(&self, page: &Page) -> bool {
        let first = &self.steps()[0];
        let is_set_off = page.words.get(first.body.start).is_some_and(|next| next.gap > Gap::Blank);
        !first.number.stands_out() && !first.number.is_padded() && !is_set_off
    }

    fn standing(&self, page: &Page) -> Option<Standing> {
        let (steps, is_unmistakable) = (self.steps(), self.steps()[0].number.is_unmistakable());
        let at_least = |strength| steps.iter().filter(|row| row.strength >= strength).count();
        let is_label_first = self.starts_with_label(page);
        let is_readable = 2 * at_least(if is_unmistakable { Strength::Faint } else { Strength::Weak }) > steps.len();
        // `1 A` and `2 ENTER` are a worked example.
        let is_example = steps.iter().all(|row| super::steps::is_keystroke(&page.words[row.body.clone()]));
        match self.shape {
            Shape::Along(style) if !style.stands_out() && !style.is_padded() && !is_label_first => None,
            _ if steps.len() == 1 => (is_unmistakable && is_readable).then_some(Standing::Possible),
            _ if is_readable && (is_unmistakable || is_label_first || at_least(Strength::Strong) > 1) => {
                Some(Standing::Sure)
            }
            Shape::Behind => None,
            _ if is_label_first || is_unmistakable && steps[0].number.stands_out() => Some(Standing::Possible),
            _ => (is_readable && !is_example).then_some(Standing::Possible),
        }
    }
}
