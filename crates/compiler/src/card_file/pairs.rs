//! What shows that two sides are of one card. Nothing in a file names its partner, and any two cards with the same
//! settings have headers that fit, so it takes the habits by which people name and title their pairs.

use hp67_machine::{Card, CardError};

use super::card::CardSide;
use crate::{Diagnostic, Lint};

/// What tells side 1 from side 2 in a name or title. A second card of one program goes on with `c` and `d`.
const SIDE_MARKS: [(char, char); 5] = [('1', '2'), ('a', 'b'), ('c', 'd'), ('e', 'f'), ('g', 'h')];

impl CardSide {
    /// Whether their headers make the two the sides of one card, in either order.
    pub fn completes(&self, other: &Self) -> bool {
        !matches!(Card::from_sides(self.side, Some(other.side)), Err(CardError::DifferentCards { .. }))
    }

    /// Whether nothing in their titles speaks against their being of one card.
    pub fn is_titled_like(&self, other: &Self) -> bool {
        let sideless = |title: &str| title.replace('2', "1");
        let lacks_title = self.title.is_empty() || other.title.is_empty();
        lacks_title || sideless(&self.title) == sideless(&other.title) || self.is_titled_with(other)
    }

    /// Whether their titles show a pair: they are the same, or differ only in the mark of the side.
    pub fn is_titled_with(&self, other: &Self) -> bool {
        let [first, second] = self.in_order(&self.title, &other.title);
        !first.is_empty() && (first == second || differ_in_side_mark(first, second))
    }

    /// Whether the names of their files, without folder and extension, show a pair that the titles do not deny.
    pub fn is_named_with(&self, name: &str, other: &Self, other_name: &str) -> bool {
        let [first, second] = self.in_order(name, other_name);
        // Each slot has a title of its own.
        are_next_slots(first, second) || differ_in_side_mark(first, second) && self.is_titled_like(other)
    }

    /// Two sides have one of these in common if [their names show a pair](Self::is_named_with).
    pub fn name_keys(&self, name: &str) -> Vec<String> {
        let second_slot = slot(name).map(|(block, number)| format!("{block}/{}", number + 2 - self.side.number()));
        [as_first_side(name)].into_iter().chain(second_slot).collect()
    }

    /// Two sides have the same if [their titles show a pair](Self::is_titled_with).
    pub fn title_key(&self) -> Option<String> {
        (!self.title.is_empty()).then(|| as_first_side(&self.title))
    }

    /// Says that the other side was taken from the file of this name, with a warning if the titles speak against it.
    pub fn taking(&self, other: &Self, name: &str) -> Diagnostic {
        let taken = format!("side {} is taken from {name}", other.side.number());
        if self.is_titled_like(other) {
            return Diagnostic::note(Lint::OtherSide, taken);
        }
        Diagnostic::warning(
            Lint::OtherSide,
            format!("{taken}, though its title is `{}`, not `{}`", other.title, self.title),
        )
    }

    /// That of side 1, and that of side 2.
    fn in_order<'t>(&self, own: &'t str, others: &'t str) -> [&'t str; 2] {
        if self.side.number() == 1 { [own, others] } else { [others, own] }
    }
}

/// As `SD1-01A_1 Moving Average` and `SD1-01A_2 Moving Average` do, or `HP67diagA` and `HP67diagB`.
fn differ_in_side_mark(first: &str, second: &str) -> bool {
    let [first, second]: [Vec<char>; 2] = [first, second].map(|text| text.to_lowercase().chars().collect());
    let Some(at) = first.iter().zip(&second).position(|(one, other)| one != other) else { return false };
    let (before, mark, after) = (&first[..at], first[at], &first[at + 1..]);
    let is_part_of_more = match mark.is_ascii_digit() {
        true => before.last().into_iter().chain(after.first()).any(char::is_ascii_digit),
        false => after.first().is_some_and(|next| next.is_alphabetic()),
    };
    let has_common_part = first.len() > 1;
    SIDE_MARKS.contains(&(mark, second[at])) && after == &second[at + 1..] && has_common_part && !is_part_of_more
}

/// With whatever could be the mark of side 2 as that of side 1.
fn as_first_side(text: &str) -> String {
    let first_mark = |c: char| SIDE_MARKS.iter().find(|(_, second)| *second == c).map_or(c, |&(first, _)| first);
    text.to_lowercase().chars().map(first_mark).collect()
}

/// A replacement board stores side 2 in the slot after side 1, as `A17-Factors of N` and `A18-Factors of N`.
fn are_next_slots(first: &str, second: &str) -> bool {
    slot(first).is_some_and(|(block, number)| slot(second) == Some((block, number + 1)))
}

fn slot(name: &str) -> Option<(u8, u8)> {
    match *name.as_bytes() {
        [block @ b'A'..=b'Z', tens @ b'0'..=b'9', units @ b'0'..=b'9', b'-', ..] => {
            Some((block, 10 * (tens - b'0') + (units - b'0')))
        }
        _ => None,
    }
}
