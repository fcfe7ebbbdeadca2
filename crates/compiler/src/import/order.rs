//! Puts the entries in the order of their steps: by their numbers, and then by where they stand beside those.

use std::ops::Range;

use hp67_machine::Instruction;

use super::entries::{DISTINCT, Entry, UNREADABLE};
use super::excerpts::is_prose;
use super::listings::{self, Numbered};
use crate::Diagnostic;

/// No more lines running are taken for unreadable steps where no numbers say so.
const MOST_UNREADABLE: usize = 2;

/// How sure it is that an entry is a step, and the step of this place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Firm,
    /// A line near it is lost, or its number is that of another step.
    Shifted,
    /// No number vouches for it, but it goes on from the listing.
    Likely,
    /// The numbers leave no room for it.
    Unlikely,
}

/// One step of the listing.
pub(super) struct Slot {
    /// There is none if its line is lost.
    pub entry: Option<usize>,
    /// The other entries that may be this step, such as a correction further down.
    pub rivals: Vec<usize>,
    pub standing: Standing,
    /// Its number on the paper, if the chains give it one.
    pub number: Option<usize>,
}

/// The steps of the only listing, or of the one that is wanted. The entries are in the order of their columns.
pub(super) fn slots(entries: &[Entry], wanted: Option<usize>) -> Result<Vec<Slot>, Diagnostic> {
    let mut listings = listings::of(entries);
    let first_line = |listing: &Numbered| listing.values().map(|&at| entries[at].row.line).min().unwrap_or(0);
    let chosen = match (listings.len(), wanted) {
        (1, None) => 0,
        (count, Some(number)) if (1..=count).contains(&number) => number - 1,
        (count, _) => {
            let names = listings.iter().map(|listing| format!("{} steps", listing.keys().last().unwrap_or(&0)));
            let message = wanted.map_or(format!("the file has {count} listings"), |number| {
                format!("there is no listing {number}: the file has {count}")
            });
            return Err(Diagnostic::error(message).with_listings(names));
        }
    };
    let start = if chosen == 0 { 0 } else { first_line(&listings[chosen]) };
    let lines = start..listings.get(chosen + 1).map_or(usize::MAX, first_line);
    let mut is_free: Vec<bool> = entries.iter().map(|entry| lines.contains(&entry.row.line)).collect();
    listings.iter().flat_map(Numbered::values).for_each(|&at| is_free[at] = false);
    Ok(Arrangement { entries, is_free, slots: Vec::new() }.finish(listings.swap_remove(chosen)))
}

struct Arrangement<'e> {
    entries: &'e [Entry<'e>],
    /// Whether each entry may still become a step of this listing.
    is_free: Vec<bool>,
    slots: Vec<Slot>,
}

impl Arrangement<'_> {
    fn finish(mut self, numbered: Numbered) -> Vec<Slot> {
        let mut above = None;
        for (&number, &at) in &numbered {
            self.fill(self.slots.len() + 1..number, above, at);
            self.push(Some(at), Standing::Firm, Some(number));
            above = Some(at);
        }
        self.doubt_misnumbered();
        let has_number = |at: &&usize| !self.entries[**at].number.words.is_empty();
        let is_dense = 2 * numbered.values().filter(has_number).count() > self.slots.len() && self.slots.len() > 1;
        self.take_rivals();
        // A name alone beside a numbered step is most often a comment. The reader's audit is the judge of those.
        for (entry, is_free) in self.entries.iter().zip(&mut self.is_free) {
            *is_free &= !(is_dense && entry.side > 0 && entry.fields.len() == 1 && entry.plain_number().is_none());
        }
        self.append(above.map_or(0, |at| at + 1), is_dense);
        self.doubt_end();
        self.insert_rest();
        self.slots
    }

    fn push(&mut self, entry: Option<usize>, standing: Standing, number: Option<usize>) {
        entry.into_iter().for_each(|at| self.is_free[at] = false);
        self.slots.push(Slot { entry, rivals: Vec::new(), standing, number });
    }

    /// Gives the numbers between two entries to those that stand below the first and above the second.
    fn fill(&mut self, numbers: Range<usize>, above: Option<usize>, below: usize) {
        let is_free = |at: &usize| self.is_free[*at];
        let down: Vec<usize> = above.map_or(0..0, |at| at + 1..self.entries.len()).take_while(is_free).collect();
        let up: Vec<usize> = (0..below).rev().take_while(|at| is_free(at) && !down.contains(at)).collect();
        // The nearer to either, the likelier it belongs here. Unreadable lines come last.
        let near = |entries: &[usize]| Vec::from_iter(entries.iter().copied().zip(0..));
        let mut ranked = [near(&down), near(&up)].concat();
        ranked.sort_by_key(|&(at, distance): &(usize, usize)| (self.entries[at].cost >= UNREADABLE, distance));
        let is_crowded = ranked.get(numbers.len()).is_some_and(|&(at, _)| self.entries[at].is_credible());
        ranked.truncate(numbers.len());
        let is_taken = |at: &&usize| ranked.iter().any(|(taken, _)| taken == *at);
        let taken: Vec<usize> = down.iter().chain(up.iter().rev()).filter(is_taken).copied().collect();

        let lost = numbers.len() - taken.len();
        let number_of = |index: usize, split: usize| numbers.start + index + if index < split { 0 } else { lost };
        let cost = |split: usize| -> f32 {
            let of_entry =
                |(index, &at): (usize, &usize)| self.entries[at].number.matches.cost(number_of(index, split) as u8);
            taken.iter().enumerate().map(of_entry).sum()
        };
        // The lost lines go where the remains of the numbers fit best.
        let split = (0..=taken.len()).rev().min_by(|&one, &other| cost(one).total_cmp(&cost(other))).unwrap_or(0);
        let has_filler =
            taken.iter().any(|&at| self.entries[at].cost > UNREADABLE && self.entries[at].number.words.is_empty());
        let is_shifted = lost > 0 || has_filler || is_crowded && numbers.len() > 1;
        let standing = if is_shifted { Standing::Shifted } else { Standing::Firm };
        for number in numbers.clone() {
            let index = (0..taken.len()).find(|&index| number_of(index, split) == number);
            self.push(index.map(|index| taken[index]), standing, Some(number));
        }
        // Wherever the lost lines were, each entry is one of two steps.
        if lost > 0 {
            let first = numbers.start - 1;
            for (index, &at) in taken.iter().enumerate() {
                [first + index, first + index + lost].into_iter().for_each(|slot| self.slots[slot].rivals.push(at));
            }
        }
    }

    /// A well-read number of another step may be right, if that step is lost or has this one's number.
    fn doubt_misnumbered(&mut self) {
        let plain_number = |slot: &Slot| self.entries[slot.entry?].plain_number();
        for index in 0..self.slots.len() {
            let Some(other) = plain_number(&self.slots[index]).and_then(|number| number.checked_sub(1)) else {
                continue;
            };
            let is_open = |slot: &Slot| slot.entry.is_none() || plain_number(slot) == Some(index + 1);
            if other != index && self.slots.get(other).is_some_and(is_open) {
                self.slots[index].standing = Standing::Shifted;
                let entry = self.slots[index].entry;
                self.slots[other].rivals.extend(entry);
            }
        }
    }

    fn take_rivals(&mut self) {
        for (at, entry) in self.entries.iter().enumerate() {
            let is_rival =
                self.is_free[at] && entry.is_credible() && entry.number.words.iter().any(|word| word.text.len() > 2);
            let index = entry.plain_number().filter(|_| is_rival).and_then(|number| number.checked_sub(1));
            if let Some(slot) = index.and_then(|index| self.slots.get_mut(index)) {
                slot.rivals.push(at);
                self.is_free[at] = false;
            }
        }
    }

    /// Adds the entries that go on from the last that has a number.
    fn append(&mut self, from: usize, is_dense: bool) {
        let mut passed: Vec<usize> = Vec::new();
        for (at, entry) in self.entries.iter().enumerate().skip(from) {
            let has_number = entry.number.words.iter().any(|word| word.text.contains(char::is_alphanumeric));
            let is_next = passed.is_empty() && !self.slots.is_empty();
            let is_below = is_next && self.entries[at - 1].side == entry.side;
            let is_faint = is_below && entry.cost < UNREADABLE && (has_number && is_dense || entry.comment.is_empty());
            let is_step = entry.is_credible() && (is_below || entry.fields.len() > 1 || entry.cost < DISTINCT);
            if !self.is_free[at] || !is_step && !is_faint {
                passed.push(at);
                continue;
            }
            let is_apart = passed.len() > MOST_UNREADABLE;
            passed.retain(|&at| self.is_free[at] && !is_apart && !is_dense && !self.slots.is_empty());
            for at in std::mem::take(&mut passed) {
                let is_readable = self.entries[at].cost < 2.0 * UNREADABLE;
                self.push(Some(at), if is_readable { Standing::Likely } else { Standing::Unlikely }, None);
            }
            let is_misnumbered = entry.plain_number().is_some_and(|number| number != self.slots.len() + 1);
            let is_firm = is_step
                && !is_misnumbered
                && (!is_dense || has_number && is_next)
                && (!is_apart || self.slots.is_empty());
            let is_likely = !is_dense || has_number || entry.cost < DISTINCT;
            let standing = if is_likely { Standing::Likely } else { Standing::Unlikely };
            self.push(Some(at), if is_firm { Standing::Firm } else { standing }, None);
        }
    }

    /// Where a program runs on past its last step into an unreadable line, that line may be its next.
    fn doubt_end(&mut self) {
        use Instruction::{GoTo, Return, RunStop};
        let Some(last) = self.slots.last().and_then(|slot| slot.entry) else { return };
        let is_closed = matches!(self.entries[last].step.instruction(), Some(Return | RunStop | GoTo(_)));
        let is_scraps = |next: &Entry| {
            next.side == self.entries[last].side && next.row.words.iter().filter(|word| is_prose(word)).count() < 2
        };
        if !is_closed && self.entries.get(last + 1).is_some_and(is_scraps) && self.is_free[last + 1] {
            self.push(Some(last + 1), Standing::Unlikely, None);
        }
    }

    /// What is left and reads as a step is offered after the step that stands before it.
    fn insert_rest(&mut self) {
        for (at, entry) in self.entries.iter().enumerate() {
            let has_number = entry.number.words.iter().any(|word| word.text.len() > 2);
            if self.is_free[at] && entry.is_credible() && (has_number || entry.cost < DISTINCT) {
                let earlier =
                    (0..self.slots.len()).filter(|&index| self.slots[index].entry.is_some_and(|other| other < at));
                let index = earlier.max_by_key(|&index| self.slots[index].entry).map_or(0, |index| index + 1);
                let slot = Slot { entry: Some(at), rivals: Vec::new(), standing: Standing::Unlikely, number: None };
                self.slots.insert(index, slot);
            }
        }
    }
}
