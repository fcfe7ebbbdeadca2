//! What an entry says for its step, and whether that is enough to go by.

use hp67_machine::Code;

use super::entries::{Entry, Filled};
use super::matcher::Match;
use super::order::{Slot, Standing};
use super::spellings::{Field, GLYPHS, Glyph};
use super::weighed::{Trust, Weighed, only};
use crate::Origin;
use crate::compiled::one_line;
use crate::grammar::leading_step;
use crate::key_codes::Coded;
use crate::listing::agree;
use crate::slip::as_digit;
use crate::word::{Word, span_of};

/// A field with faults that cost more is not believed by itself.
const SLIGHT_FAULTS: f32 = 10.0;

pub(super) fn weighed(text: &str, entries: &[Entry], slot: &Slot, is_recognised: bool) -> Weighed {
    let mut step = slot.entry.map_or_else(Weighed::lost, |at| of_entry(text, &entries[at], slot.number, is_recognised));
    step.distrust(match slot.standing {
        Standing::Firm => Trust::Whole,
        Standing::Shifted => Trust::Suspect,
        Standing::Likely => Trust::Optional,
        Standing::Unlikely => Trust::Unlikely,
    });
    for rival in slot.rivals.iter().map(|&at| &entries[at]) {
        let is_own_number = rival.plain_number() == slot.number && slot.entry.is_some();
        step.raise(rival.step, &if is_own_number { as_read(text, rival) } else { String::new() });
    }
    step
}

fn of_entry(text: &str, entry: &Entry, number: Option<usize>, is_recognised: bool) -> Weighed {
    // What is spelled right means what it says, unless a recogniser may have made it of something else.
    let certain = spelled(entry).filter(|_| !is_recognised || entry.fields.len() > 1);
    let certain = certain.or_else(|| mistyped(entry).filter(|_| !is_recognised));
    let has_own_number = entry.number.words.is_empty() || entry.plain_number() == number;
    // With nothing to confirm the step, two digits in place of its number may be its first key code.
    let may_be_code = !has_own_number && entry.fields.len() == 1 && entry.number.words[0].text.len() < 3;
    let is_believed = !may_be_code && (certain.is_some() || is_believed(entry, is_recognised));
    let spans: Vec<_> = entry.row.words[entry.words.clone()].iter().map(Word::span).collect();
    let first_field = entry.fields.iter().find(|filled| !filled.words.is_empty());
    let span = first_field.map_or(spans[0].clone(), |filled| span_of(filled.words));
    let comment = if entry.comment.is_empty() { String::new() } else { written(text, entry.comment) };
    Weighed {
        costs: certain.map_or_else(|| entry.costs(), only),
        trust: if is_believed { Trust::Whole } else { Trust::Suspect },
        raised: Vec::new(),
        spelled: spelled(entry).filter(|_| has_own_number),
        as_read: as_read(text, entry),
        origin: Origin { span, comment, ..Origin::default() },
        spans,
    }
}

/// Whether its fields are good enough for their costs to decide.
fn is_believed(entry: &Entry, is_recognised: bool) -> bool {
    let fit = |filled: &Filled| filled.matches.get(entry.step.byte()).copied().filter(|found| found.cost < 0.0);
    let fitting: Vec<Match> = entry.fields.iter().filter_map(fit).collect();
    let is_figure = |word: &Word| word.runs_on() && word.text.len() <= 2 && word.text.contains(char::is_numeric);
    let goes_on = entry.comment.first().is_some_and(is_figure);
    match (&entry.fields[..], &fitting[..]) {
        (_, []) => false,
        // Figures after key codes that have a fault may be the rest of them.
        (_, [.., last]) if goes_on && last.faults > SLIGHT_FAULTS / 2.0 => false,
        ([only], [found]) if !is_recognised => has_letters_for_digits(only, found),
        // Several illegible words may hold a part of the other field.
        (fields, [found]) => {
            found.faults < SLIGHT_FAULTS && fields.iter().all(|filled| fit(filled).is_some() || filled.words.len() < 2)
        }
        _ => true,
    }
}

/// The one step that an entry of one field spells, but for letters in place of digits.
fn mistyped(entry: &Entry) -> Option<Code> {
    let [only] = &entry.fields[..] else { return None };
    let mut steps = only.matches.all.iter().filter(|found| has_letters_for_digits(only, found));
    steps.next().filter(|_| steps.next().is_none()).map(|found| found.value.into())
}

/// Whether its only faults are such as `ST0` and `GTO O`, which cannot be anything else.
fn has_letters_for_digits(filled: &Filled, found: &Match) -> bool {
    let read: Vec<char> = filled.words.iter().flat_map(|word| word.text.chars()).collect();
    // An operand that is a digit is that digit.
    let fits = |(&glyph, &read): (&usize, &char)| match GLYPHS[glyph] {
        Glyph { character, is_operand: true } if read.is_ascii_digit() => character == read,
        Glyph { character, .. } => as_digit(character) == as_digit(read),
    };
    found.spelling.is_some_and(|own| own.glyphs.len() == read.len() && own.glyphs.iter().zip(&read).all(fits))
}

/// The step that the ordinary reader would take all its fields for.
pub(super) fn spelled(entry: &Entry) -> Option<Code> {
    let whole_keys = |filled: &Filled| match filled.field {
        Field::Keys(model) => Coded::keys(filled.words, model).filter(|coded| coded.length == filled.words.len()),
        _ => None,
    };
    let (names, keys): (Vec<&Filled>, Vec<&Filled>) =
        entry.fields.iter().partition(|filled| filled.field == Field::Name);
    let code = match names.first() {
        Some(name) => leading_step(name.words).filter(|&(_, length)| length == name.words.len())?.0,
        None => whole_keys(keys.first()?)?.code?,
    };
    keys.into_iter().all(|filled| whole_keys(filled).is_some_and(|coded| agree(code, &coded))).then_some(code)
}

/// With the start of the comment, where a field has gone missing and may be there.
fn as_read(text: &str, entry: &Entry) -> String {
    let is_whole =
        entry.fields.last().and_then(|last| last.matches.best).is_some_and(|best| best.faults < SLIGHT_FAULTS / 2.0);
    let more = if is_whole { 0 } else { entry.comment.len().min(3) };
    written(text, &entry.row.words[entry.words.start..entry.words.end + more])
}

/// With the signs between them, unless they come from several lines. There must be one.
fn written(text: &str, words: &[Word]) -> String {
    match text.get(span_of(words)).filter(|written| !written.contains(['\n', '\r'])) {
        Some(written) => one_line(written),
        None => one_line(&words.iter().map(|word| word.text).collect::<Vec<_>>().join(" ")),
    }
}
