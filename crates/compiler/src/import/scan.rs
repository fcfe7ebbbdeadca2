//! Reads a listing of one step to an entry, however damaged, without the ordinary reader's help.

use hp67_machine::Code;

use super::confusions::Lessons;
use super::entries::{self, ALL_COLUMNS, Columns, DISTINCT, Entry};
use super::evidence::{spelled, weighed};
use super::matcher::Matcher;
use super::order::{self, Slot, Standing};
use super::rows::{self, PaperLine};
use super::sense::usual_cost;
use super::spellings::Field;
use super::weighed::{Provenance, Trust, Weighed};
use crate::cells::Page;
use crate::listing::check_codes;
use crate::{Diagnostic, ReadOptions};

/// A line teaches the page's confusions if its next best step costs so many bits more.
const TEACHES: f32 = 4.0;
/// Each round learns from the lines that the one before it has made sure.
const ROUNDS: usize = 2;
/// A text with so many faulty entries is taken to come from a recogniser.
const MANY_FAULTY: usize = 3;

pub(super) struct Scan {
    pub steps: Vec<Weighed>,
    /// The page's line on which the listing starts.
    pub first_line: usize,
    pub columns: Columns,
    /// It comes from a recogniser, or has as many faults as if it did.
    pub is_recognised: bool,
}

impl Scan {
    /// Whether it is a scan with key codes, in which nine steps in ten are believed, and too many for chance.
    pub fn has_our_codes(&self) -> bool {
        const ENOUGH: usize = 20;
        let fitting = self.steps.iter().filter(|step| step.trust == Trust::Whole).count();
        self.columns.len() > 1 && self.is_recognised && fitting >= ENOUGH && 10 * fitting >= 9 * self.steps.len()
    }
}

/// There is none if nothing in the text says its steps at least twice: as number, name or key codes.
pub(super) fn read(page: &Page, provenance: Provenance, options: &ReadOptions) -> Result<Option<Scan>, Diagnostic> {
    let rows = rows::of(page);
    let mut matcher = Matcher::new(page.text, Lessons::default());
    let is_allowed = |columns: &Columns| {
        columns
            .iter()
            .all(|field| !matches!(field, Field::Keys(model) if options.model.is_some_and(|told| told != *model)))
    };
    let tried = ALL_COLUMNS.into_iter().filter(is_allowed).map(|columns| (columns, cut(&rows, columns, &mut matcher)));
    let Some((columns, (mut entries, _))) = tried.min_by(|(_, one), (_, other)| one.1.total_cmp(&other.1)) else {
        return Ok(None);
    };
    for _ in 0..ROUNDS {
        // Which listing is wanted is only asked of the last reading.
        let slots = order::slots(&entries, options.listing.or(Some(1))).unwrap_or_default();
        matcher = Matcher::new(page.text, lessons(&entries, &slots, &mut matcher));
        entries = cut(&rows, columns, &mut matcher).0;
    }
    let slots = order::slots(&entries, options.listing)?;
    let found: Vec<&Entry> = slots.iter().filter_map(|slot| Some(&entries[slot.entry?])).collect();
    if !is_listing(&entries, &slots) {
        return Ok(None);
    }
    if columns.len() == 1 && options.model.is_none() {
        let after_numbers = found.iter().map(|entry| &entry.row.words[entry.words.start + entry.number.words.len()..]);
        check_codes(page.text, &after_numbers.collect::<Vec<_>>())?;
    }
    let first_line = found.iter().map(|entry| entry.row.line).min().unwrap_or(0);
    let faulty = found.iter().filter(|entry| spelled(entry).is_none()).count();
    let is_recognised = provenance == Provenance::Recognised || faulty >= MANY_FAULTY;
    let steps = slots.iter().map(|slot| weighed(page.text, &entries, slot, is_recognised)).collect();
    Ok(Some(Scan { steps, first_line, columns, is_recognised }))
}

/// The entries in the order of their columns, and their cost.
fn cut<'r>(rows: &'r [PaperLine<'r>], columns: Columns, matcher: &mut Matcher) -> (Vec<Entry<'r>>, f32) {
    let (mut entries, cost) = entries::of(rows, columns, matcher);
    entries.sort_by_key(|entry| (entry.row.sheet, entry.side));
    (entries, cost)
}

fn is_listing(entries: &[Entry], slots: &[Slot]) -> bool {
    let is_said_twice = |slot: &&Slot| {
        let Some(entry) = slot.entry.map(|at| &entries[at]) else { return false };
        let has_number = slot.number.is_some_and(|number| entry.number.matches.cost(number as u8) < 0.0);
        let fitting = entry.fields.iter().filter(|filled| filled.matches.cost(entry.step.byte()) < 0.0).count();
        fitting + usize::from(has_number) > 1
    };
    let present = || slots.iter().filter(|slot| slot.entry.is_some() && slot.standing != Standing::Unlikely);
    let said_twice = present().filter(is_said_twice).count();
    let has_distinct_step = present().filter_map(|slot| slot.entry).any(|at| entries[at].cost < DISTINCT);
    said_twice > 1 && 2 * said_twice > present().count() && has_distinct_step
}

fn lessons(entries: &[Entry], slots: &[Slot], matcher: &mut Matcher) -> Lessons {
    let mut lessons = Lessons::default();
    for slot in slots.iter().filter(|slot| slot.standing == Standing::Firm) {
        let Some(entry) = slot.entry.map(|at| &entries[at]) else { continue };
        if let Some(number) = slot.number {
            matcher.learn(
                Field::Number,
                &entry.number.words[..entry.number.words.len().min(1)],
                number as u8,
                &mut lessons,
            );
        }
        let costs = entry.costs();
        let cost = |code: Code| costs[usize::from(code.byte())] + usual_cost(code);
        if Code::all().all(|code| code == entry.step || cost(code) > cost(entry.step) + TEACHES) {
            for filled in &entry.fields {
                matcher.learn(filled.field, filled.words, entry.step.byte(), &mut lessons);
            }
        }
    }
    lessons
}
