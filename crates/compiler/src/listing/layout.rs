//! The columns of a step, as data. A listing has one layout, so one damaged cell cannot change what a column means.

use std::cmp::Reverse;

use hp67_machine::{Code, Instruction, Model};

use self::Content::*;
use super::{misprints, readings};
use crate::key_codes::{Coded, MODELS, key_code};
use crate::word::{Gap, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Content {
    Name,
    Keys,
    Byte,
    /// One character before every step: a bullet, or the side of the card.
    Mark,
    /// A comment to the left of the step.
    Remark,
}

/// What may stand after a step's number, plainest first. Whatever follows these columns is a comment.
#[rustfmt::skip]
const LAYOUTS: &[&[Content]] = &[
    &[Name], &[Name, Keys], &[Keys, Name], &[Keys],
    &[Name, Byte], &[Name, Byte, Keys], &[Byte, Name], &[Byte, Name, Keys], &[Byte, Keys, Name], &[Keys, Byte, Name], &[Byte],
    &[Mark, Name], &[Mark, Name, Keys], &[Mark, Keys, Name], &[Mark, Keys], &[Mark, Byte, Name], &[Mark, Byte, Name, Keys],
    &[Remark, Name], &[Remark, Name, Keys],
];

/// So many steps, from all over a listing, are enough to tell its layout.
const SAMPLE: usize = 16;
/// The most words from a name to its codes, where a comment stands between.
const REACH: usize = 24;

/// How much some words look like a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    None,
    /// It starts with a name, as `times the radius` does, or its name and code disagree.
    Faint,
    /// It fills its cell, but could be a word or a number: `x`, `Mean`, `71`.
    Weak,
    Strong,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    columns: &'static [Content],
    pub model: Model,
}

/// The words of one step, taken apart.
#[derive(Debug, Default)]
pub(super) struct Fields {
    /// The word after any remark to the left of the step.
    pub start: usize,
    pub name: Option<readings::Name>,
    /// The word where the name stands, or should.
    pub name_at: usize,
    /// The codes, each with the word where it starts.
    pub codes: Vec<(usize, Coded)>,
    /// The word where the comment starts.
    pub end: usize,
    pub runs_on: bool,
    pub has_names: bool,
}

impl Layout {
    pub const PLAIN: Self = Self { columns: &[Name], model: Model::Hp67 };

    fn all() -> impl Iterator<Item = Self> {
        let models = |columns: &[Content]| &MODELS[..1 + usize::from(columns.contains(&Keys))];
        LAYOUTS.iter().flat_map(move |&columns| models(columns).iter().map(move |&model| Self { columns, model }))
    }

    /// The layout that explains most of the steps.
    pub fn of(text: &str, steps: &[&[Word]]) -> Self {
        let sample = || steps.iter().step_by(steps.len().div_ceil(SAMPLE).max(1));
        let has_keys = sample().any(|words| words.iter().take(REACH).any(|word| key_code(word).is_some()));
        let scored = Self::all().filter(|layout| has_keys || !layout.columns.contains(&Keys)).map(|layout| {
            // A mark is a step too, but not where another follows it.
            let is_mark = |words: &[Word]| {
                has_mark(words)
                    && readings::Name::of(text, &words[1..])
                        .is_some_and(|name| name.is_distinct || !is_sentence(&words[1 + name.length..]))
                    && readings::Name::of(text, words).is_none_or(|name| name.length == 1)
            };
            let steps = sample().filter(|words| layout.columns[0] != Name || !is_mark(words));
            // A faulty step with a comment can fit these by chance, so they must be better by more than a step.
            let handicap = usize::from(matches!(layout.columns[0], Mark | Remark)) * Strength::Strong as usize;
            (steps.map(|words| layout.read(text, words).points()).sum::<usize>().saturating_sub(handicap), layout)
        });
        scored.min_by_key(|&(points, _)| Reverse(points)).map_or(Self::PLAIN, |(_, best)| best)
    }

    /// The likeliest reading of some words, before their layout is known.
    pub fn glance(text: &str, words: &[Word]) -> Fields {
        let plain = Self::PLAIN.read(text, words);
        let may_lead = |word: &Word| word.text.chars().count() <= 2 || word.text.ends_with(char::is_numeric);
        let is_open = plain.strength() < Strength::Strong && words.first().is_some_and(may_lead);
        // Codes after a name only confirm it, and any word can follow a remark.
        let others = Self::all()
            .take_while(|_| is_open)
            .filter(|layout| matches!(layout.columns, [Keys | Byte | Mark, .., Name] | [Keys | Byte]));
        others
            .map(|layout| layout.read(text, words))
            .fold(plain, |best, other| if other.strength() > best.strength() { other } else { best })
    }

    /// The step whose name the words start with, if key codes straight after it confirm it.
    pub fn name_before_codes(text: &str, words: &[Word]) -> Option<Code> {
        let name = readings::Name::of(text, words)?;
        let codes = &words[name.length..];
        let is_code = codes.first().is_some_and(|first| first.text.len() > 1);
        (is_code && Coded::on_either_model(codes).any(|coded| misprints::agree(name.code, &coded))).then_some(name.code)
    }

    pub fn has_names(self) -> bool {
        self.columns.contains(&Name)
    }

    pub fn read(self, text: &str, words: &[Word]) -> Fields {
        let mut fields = Fields { has_names: self.has_names(), ..Fields::default() };
        for (at, &column) in self.columns.iter().enumerate() {
            match column {
                Mark if has_mark(words) => fields.end = 1,
                Mark => return fields,
                Remark => fields.skip_remark(words),
                Name => fields.read_name(text, words),
                Keys | Byte if self.columns[..at].contains(&Name) => {
                    self.read_codes_after_name(column, words, &mut fields)
                }
                Keys | Byte => self.read_leading_codes(at, words, &mut fields),
            }
        }
        fields.runs_on = words.get(fields.end).is_some_and(Word::runs_on);
        fields
    }

    fn coded(self, column: Content, words: &[Word]) -> Option<Coded> {
        if column == Keys { Coded::keys(words, self.model) } else { Coded::byte(words) }
    }

    /// They stand straight after the name, or start a later cell.
    fn read_codes_after_name(self, column: Content, words: &[Word], fields: &mut Fields) {
        let next = fields.end;
        let starts = (next..words.len().min(REACH)).filter(|&start| start == next || !words[start].runs_on());
        let found: Vec<_> = starts.filter_map(|start| Some((start, self.coded(column, &words[start..])?))).collect();
        let agrees = |(_, coded): &&(usize, Coded)| fields.name.is_some_and(|name| misprints::agree(name.code, coded));
        let is_whole = |(start, _): &&(usize, Coded)| words[*start].text.len() > 1;
        let Some((start, coded)) = found.iter().find(agrees).or(found.iter().find(is_whole)).cloned() else { return };
        // Codes that end the line may be those of both models.
        if column == Keys && words[next..].iter().take(REACH).all(|word| key_code(word).is_some()) {
            fields.end = words.len();
        } else if start == next {
            fields.end += coded.length;
        }
        fields.codes.push((start, coded));
    }

    /// Reads the column of this index, which stands before any name.
    fn read_leading_codes(self, column: usize, words: &[Word], fields: &mut Fields) {
        let start = fields.end;
        let Some(mut coded) = self.coded(self.columns[column], &words[start..]) else { return };
        let is_last_of_codes = matches!(self.columns[column..], [_] | [Keys, Name]);
        if is_last_of_codes {
            // More key codes are the other model's or, with no name to judge by, make these unreadable.
            let is_more = |word: &&Word| key_code(word).is_some() && (self.has_names() || word.runs_on());
            let more = words[start + coded.length..].iter().take(REACH).take_while(is_more).count();
            coded.length += more;
            coded.code = coded.code.filter(|_| more == 0 || self.has_names());
        }
        fields.end += coded.length;
        fields.codes.push((start, coded));
    }
}

fn is_sentence(words: &[Word]) -> bool {
    words.first().is_some_and(|first| first.runs_on() && key_code(first).is_none())
}

fn has_mark(words: &[Word]) -> bool {
    matches!(words, [mark, next, ..] if matches!(&*mark.folded(), "1" | "2" | "-" | "*" | "=") && next.gap < Gap::Comment)
}

impl Fields {
    fn skip_remark(&mut self, words: &[Word]) {
        let next_cell = (1..words.len().min(REACH)).find(|&at| words[at].gap >= Gap::Wide);
        self.start = next_cell.filter(|&end| !readings::are_steps(&words[..end])).unwrap_or(0);
        self.end = self.start;
    }

    fn read_name(&mut self, text: &str, words: &[Word]) {
        self.name_at = self.end;
        self.name = readings::Name::of(text, &words[self.end..]);
        self.end += self.name.map_or(0, |name| name.length);
        // Some exports add where a branch leads: `GSB B [007]`.
        let is_target =
            |word: &Word| word.text.len() == 3 && word.text.parse::<u8>().is_ok() && text[..word.start].ends_with('[');
        if words.get(self.end).is_some_and(is_target) {
            self.end += 1;
        }
    }

    /// The step that the codes name.
    pub fn by_code(&self) -> Option<Code> {
        self.codes.iter().find_map(|(_, coded)| coded.code)
    }

    /// The reading of the name that all the codes agree with.
    pub fn confirmed(&self) -> Option<Code> {
        let name = self.name.filter(|_| !self.codes.is_empty())?;
        // The HP-67's key for degrees to radians is marked `→R` too. Only a code can say that it is meant.
        let radians = (name.code == Instruction::ToRectangular).then_some(Instruction::ToRadians.into());
        let readings = [Some(name.code), name.shorter, radians].into_iter().flatten();
        readings.into_iter().find(|&code| self.codes.iter().all(|(_, coded)| misprints::agree(code, coded)))
    }

    pub fn is_known_by_code(&self) -> bool {
        self.confirmed().is_some() || !self.has_names && self.by_code().is_some()
    }

    pub fn step(&self) -> Option<Code> {
        if self.has_names { self.confirmed().or(self.name.map(|name| name.code)) } else { self.by_code() }
    }

    pub fn strength(&self) -> Strength {
        let is_distinct = match self.name {
            Some(name) => name.is_distinct && self.codes.is_empty() || self.confirmed().is_some(),
            None => self.end > 1 && !self.runs_on,
        };
        match self.step() {
            None => Strength::None,
            Some(_) if is_distinct => Strength::Strong,
            Some(_) if self.runs_on || self.name.is_some() && !self.codes.is_empty() => Strength::Faint,
            Some(_) => Strength::Weak,
        }
    }

    /// How much the step speaks for its layout. Nearly any two digits are a byte, so a byte alone says little. A code
    /// that agrees with its name is hardly chance, so it gains more than one that disagrees loses.
    fn points(&self) -> usize {
        let is_byte_alone = !self.has_names && self.codes.iter().all(|(_, coded)| coded.model().is_none());
        let most = if is_byte_alone { Strength::Faint } else { Strength::Strong };
        self.strength().min(most) as usize + self.confirmed().map_or(0, |_| 3 * self.codes.len())
    }
}
