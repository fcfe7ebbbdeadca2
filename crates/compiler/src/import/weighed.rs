//! A step with all that its own words say about it.

use std::ops::Range;

use hp67_machine::Code;

use super::excerpts::{rest_of_line, words_in};
use super::matcher::{MOST_FIELD_WORDS, Match, Matcher};
use super::spellings::Field;
use crate::cells::Page;
use crate::word::Word;
use crate::{Filling, Origin};

/// What a step that its words rule out costs.
const RULED_OUT: f32 = 100.0;

/// Where a text comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    /// It is a file of text. If the ordinary reader is certain of it, so is the import.
    Unknown,
    /// It was recognised from a picture, so even a well-spelled `+` may be a `÷`.
    Recognised,
}

#[derive(Clone)]
pub(super) struct Weighed {
    /// The cost of its words for each step, by its byte.
    pub costs: [f32; 256],
    pub trust: Trust,
    /// The choices that something other than its words has raised, likeliest first.
    pub raised: Vec<Filling>,
    /// The step that the words spell without a fault, if any.
    pub spelled: Option<Code>,
    /// The bytes of its number and its fields.
    pub spans: Vec<Range<usize>>,
    pub as_read: String,
    pub origin: Origin,
}

/// How far its costs are the whole story.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    Whole,
    /// It is to be checked, whatever the costs.
    Suspect,
    /// It may be no step at all.
    Optional,
    /// It is more likely no step.
    Unlikely,
    /// It is marked in the text, and has just the choices that are raised.
    Marked,
}

impl Weighed {
    /// A step that has no words.
    pub fn lost() -> Self {
        Self {
            costs: [0.0; 256],
            trust: Trust::Suspect,
            raised: Vec::new(),
            spelled: None,
            spans: Vec::new(),
            as_read: String::new(),
            origin: Origin::default(),
        }
    }

    /// Words that can only be this step.
    pub fn exactly(code: Code, span: Range<usize>, as_read: String) -> Self {
        let costs = only(code);
        let origin = Origin { span: span.clone(), ..Origin::default() };
        Self { costs, trust: Trust::Whole, raised: Vec::new(), spelled: Some(code), spans: vec![span], as_read, origin }
    }

    /// Words that are no step as they stand, and may be none at all.
    pub fn unknown(span: Range<usize>, as_read: String, words: &[Word], matcher: &mut Matcher) -> Self {
        let costs = matcher.matches(Field::Name, words).costs();
        Self { costs, trust: Trust::Optional, spelled: None, ..Self::exactly(Code::from(0), span, as_read) }
    }

    pub fn distrust(&mut self, trust: Trust) {
        self.trust = self.trust.max(trust);
    }

    /// Adds a choice, which makes it a doubt unless that is what its words say too.
    pub fn raise(&mut self, code: Code, as_read: &str) {
        if self.costs[usize::from(code.byte())] > self.least_cost() || self.spans.is_empty() {
            self.raised.push(Filling::Step(code));
            self.distrust(Trust::Suspect);
            if !as_read.is_empty() {
                self.as_read = format!("{}, but also {as_read}", self.as_read);
            }
        }
    }

    /// Weighs in what its name would be with the words after it. Says whether that fits better than its own.
    pub fn weigh_longer_names(&mut self, page: &Page, matcher: &mut Matcher) -> bool {
        let (own, words) = (words_in(page, &self.origin.span), rest_of_line(page, self.origin.span.start));
        let own_cost = matcher.matches(Field::Name, own).best.map_or(0.0, |best| best.cost);
        let (least, mut is_better) = (self.least_cost(), false);
        for length in own.len() + 1..=words.len().min(MOST_FIELD_WORDS) {
            let matches = matcher.matches(Field::Name, &words[..length]);
            // With a character too many, the words are rather a name and something else.
            let read: usize = words[..length].iter().map(|word| word.text.chars().count()).sum();
            let takes_all = |found: &&Match| found.spelling.is_none_or(|spelling| spelling.glyphs.len() >= read);
            for found in matches.all.iter().filter(|found| found.cost < 0.0).filter(takes_all) {
                let cost = &mut self.costs[usize::from(found.value)];
                *cost = cost.min(least + found.cost - own_cost);
                is_better |= found.cost < own_cost;
            }
        }
        is_better
    }

    pub fn least_cost(&self) -> f32 {
        self.costs.iter().copied().fold(RULED_OUT, f32::min)
    }

    pub fn overlaps(&self, span: &Range<usize>) -> bool {
        self.spans.iter().any(|own| own.start < span.end && span.start < own.end)
    }
}

/// The costs that rule out every other step.
pub(super) fn only(code: Code) -> [f32; 256] {
    std::array::from_fn(|byte| if byte == usize::from(code.byte()) { 0.0 } else { RULED_OUT })
}

/// The step that is written last before a byte of the text.
pub(super) fn step_before(steps: &[Weighed], start: usize) -> Option<usize> {
    let before = (0..steps.len()).filter(|&at| !steps[at].spans.is_empty() && steps[at].origin.span.start <= start);
    before.max_by_key(|&at| steps[at].origin.span.start)
}

/// Adds a step after the one that is written before it.
pub(super) fn insert_in_place(steps: &mut Vec<Weighed>, step: Weighed) {
    steps.insert(step_before(steps, step.origin.span.start).map_or(0, |at| at + 1), step);
}
