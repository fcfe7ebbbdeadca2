//! Cuts each line into entries: a step's number, name and key codes, and its comment. Columns side by side give several.

use std::ops::Range;
use std::rc::Rc;

use hp67_machine::{Code, Model};

use super::excerpts::is_prose;
use super::matcher::{ILLEGIBLE, MOST_FIELD_WORDS, Matcher, Matches};
use super::rows::PaperLine;
use super::sense::usual_cost;
use super::spellings::Field;
use crate::key_codes::key_code;
use crate::word::{Gap, Word};

/// The fields after a step's number.
pub(super) type Columns = &'static [Field];

const ON_67: Field = Field::Keys(Model::Hp67);
const ON_97: Field = Field::Keys(Model::Hp97);
pub(super) const ALL_COLUMNS: [Columns; 7] = [
    &[Field::Name],
    &[Field::Name, ON_67],
    &[Field::Name, ON_97],
    &[ON_67, Field::Name],
    &[ON_97, Field::Name],
    &[ON_67],
    &[ON_97],
];

/// A word of an illegible field or number is no longer.
const LONGEST_SCRAP: usize = 9;
const LONGEST_NUMBER: usize = 5;
const MOST_SCRAPS: usize = 3;

/// What speaks for an entry at the start of a line, and against one further on, unless its name and code agree.
const AT_START: f32 = -9.0;
const FURTHER_ON: f32 = 2.5;
const CONFIRMED_FURTHER_ON: f32 = -2.5;
/// The costs of a number being the very one that it is, of its being illegible, and of there being none.
const WHICH_NUMBER: f32 = 4.0;
const ILLEGIBLE_NUMBER: f32 = 5.0;
const NO_NUMBER: f32 = 3.0;
/// The most that one look-alike costs on a page that is new.
const ONE_LOOK_ALIKE: f32 = 8.0;
/// Each word of a number after its first.
const MORE_WORDS: f32 = 4.0;
/// A name seldom goes on across a wide gap or a key code, and no field after the marker of a comment.
const ACROSS_GAP: f32 = 7.0;
/// With fields that cost this much, an entry is known by its number alone.
pub(super) const UNREADABLE: f32 = 8.0;

/// Fields that cost less are no word of prose and no figure.
pub(super) const DISTINCT: f32 = -5.0;

/// Some words, as one field.
#[derive(Clone)]
pub(super) struct Filled<'r> {
    pub field: Field,
    pub words: &'r [Word<'r>],
    pub matches: Rc<Matches>,
}

/// One way to part some words into the fields.
#[derive(Clone)]
pub(super) struct Cut<'r> {
    pub fields: Vec<Filled<'r>>,
    /// The cost of its ending each field where it does.
    oddness: f32,
    /// The step that it fits best, and its cost as that.
    pub step: Code,
    cost: f32,
}

impl Cut<'_> {
    fn length(&self) -> usize {
        self.fields.iter().map(|filled| filled.words.len()).sum()
    }

    fn is_confirmed(&self) -> bool {
        let fits =
            |filled: &Filled| filled.matches.get(self.step.byte()).is_some_and(|found| found.faults < ONE_LOOK_ALIKE);
        self.fields.len() > 1 && self.fields.iter().all(fits)
    }

    fn cost_as(&self, code: Code) -> f32 {
        self.oddness + self.fields.iter().map(|filled| filled.matches.cost(code.byte())).sum::<f32>()
    }
}

/// What may be one step of the listing.
pub(super) struct Entry<'r> {
    pub row: &'r PaperLine<'r>,
    /// Its column, counted from the left.
    pub side: usize,
    /// Which of the row's words are its number and fields.
    pub words: Range<usize>,
    pub number: Filled<'r>,
    pub fields: Vec<Filled<'r>>,
    /// Every way to cut the words after its number, of which its fields are the best.
    cuts: Rc<[Cut<'r>]>,
    pub comment: &'r [Word<'r>],
    /// The step that its fields fit best, and their cost as that.
    pub step: Code,
    pub cost: f32,
}

impl Entry<'_> {
    /// The cost of its words as each step, however they are cut.
    pub fn costs(&self) -> [f32; 256] {
        let room = self.words.len() - self.number.words.len() + self.comment.len();
        let mut costs = [ILLEGIBLE * self.fields.len() as f32; 256];
        for cut in self.cuts.iter().filter(|cut| cut.length() <= room) {
            Code::all().zip(&mut costs).for_each(|(code, cost)| *cost = cost.min(cut.cost_as(code)));
        }
        costs
    }

    /// Its number, if that is read without a fault.
    pub fn plain_number(&self) -> Option<usize> {
        self.number.words.first()?.text.trim_matches(['(', ')', '.']).parse().ok()
    }

    /// Whether it would pass for a step by its fields alone.
    pub fn is_credible(&self) -> bool {
        let worst = if self.fields.len() > 1 { ILLEGIBLE } else { 0.0 };
        let fits = |filled: &Filled| filled.matches.get(self.step.byte()).is_some_and(|found| found.cost < worst);
        let runs_on = self.comment.first().is_some_and(Word::runs_on);
        let is_plain = !runs_on && !self.fields[0].words.iter().any(is_prose);
        self.fields.iter().all(fits) && if self.fields.len() > 1 { self.cost < 0.0 } else { is_plain }
    }
}

/// The entries of all rows, from left to right, and what they cost together.
pub(super) fn of<'r>(rows: &'r [PaperLine<'r>], columns: Columns, matcher: &mut Matcher) -> (Vec<Entry<'r>>, f32) {
    let (mut entries, mut total) = (Vec::new(), 0.0);
    for row in rows {
        let (mut on_row, cost) = cheapest_cut(row, columns, matcher);
        // Words that are nothing by themselves may stand where the numbers around them want a step.
        let first_start = on_row.first().map_or(row.words.len(), |first| first.words.start);
        if first_start > 1 || on_row.is_empty() {
            on_row.insert(0, unreadable(row, first_start, columns));
        }
        let mut end = row.words.len();
        for entry in on_row.iter_mut().rev() {
            entry.comment = &row.words[entry.words.end..end];
            end = entry.words.start;
        }
        let mut side = 0;
        for entry in &mut on_row {
            entry.side = side;
            // A number in a comment is no column.
            side += usize::from(side == 0 || entry.cost < UNREADABLE);
        }
        entries.extend(on_row);
        total += cost;
    }
    (entries, total)
}

fn unreadable<'r>(row: &'r PaperLine<'r>, end: usize, columns: Columns) -> Entry<'r> {
    let empty = |field| Filled { field, words: &[], matches: Rc::default() };
    let fields = columns.iter().copied().map(empty).collect();
    let (step, cost) = (Code::from(0), 2.0 * UNREADABLE);
    Entry {
        row,
        side: 0,
        words: 0..end,
        number: empty(Field::Number),
        fields,
        cuts: Rc::new([]),
        comment: &[],
        step,
        cost,
    }
}

/// Words outside the entries are comments, which cost nothing.
fn cheapest_cut<'r>(row: &'r PaperLine<'r>, columns: Columns, matcher: &mut Matcher) -> (Vec<Entry<'r>>, f32) {
    let words = &row.words[..];
    let cuts: Vec<_> = (0..=words.len()).map(|start| cuts(&words[start..], columns, matcher)).collect();
    // From each word on: the least cost, and the entry that starts there for it.
    let mut best: Vec<(f32, Option<Entry>)> = (0..=words.len()).map(|_| (0.0, None)).collect();
    for start in (0..words.len()).rev() {
        best[start].0 = best[start + 1].0;
        for from in start..=words.len().min(start + MOST_SCRAPS) {
            let Some(number) = as_number(words, start..from, columns, matcher) else { continue };
            let Some(number_cost) = cost_as_number(&number, &words[start]) else { continue };
            // Further on, a short number is as likely the key code of an entry that is hard to read.
            let may_be_code = start > 0 && columns.len() > 1 && number.words.iter().any(|word| word.text.len() < 3);
            let number_cost = if may_be_code { number_cost.max(NO_NUMBER - 1.0) } else { number_cost };
            for cut @ Cut { step, cost, .. } in cuts[from].iter() {
                let end = from + cut.length();
                // Among unreadable fields, the better still go first.
                let counted = if number_cost < -UNREADABLE { cost.min(UNREADABLE + cost / 100.0) } else { *cost };
                let place = if start == 0 {
                    AT_START
                } else if cut.is_confirmed() {
                    CONFIRMED_FURTHER_ON
                } else {
                    FURTHER_ON
                };
                let total = number_cost + counted + place + best[end].0;
                if end > start && total < best[start].0 {
                    let (number, fields, cuts) = (number.clone(), cut.fields.clone(), cuts[from].clone());
                    let entry = Entry {
                        row,
                        side: 0,
                        words: start..end,
                        number,
                        fields,
                        cuts,
                        comment: &[],
                        step: *step,
                        cost: *cost,
                    };
                    best[start] = (total, Some(entry));
                }
            }
        }
    }
    let (mut entries, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let entry = best[at].1.take();
        at = entry.as_ref().map_or(at + 1, |entry| entry.words.end);
        entries.extend(entry);
    }
    (entries, best[0].0)
}

/// Several words are a number and some dirt after it, or at the start of a line the scraps of one.
fn as_number<'r>(
    line: &'r [Word<'r>],
    part: Range<usize>,
    columns: Columns,
    matcher: &mut Matcher,
) -> Option<Filled<'r>> {
    let words = &line[part.clone()];
    let matches = match words {
        [] | [_] => matcher.matches(Field::Number, words),
        // Only a name and a code that agree show that the step does not start earlier.
        _ if columns.len() == 1 || words.iter().any(|word| key_code(word).is_some()) => return None,
        [first, ..] if first.text.len() >= 3 && first.text.contains(char::is_numeric) => {
            matcher.matches(Field::Number, &words[..1])
        }
        _ if part.start == 0 => Rc::default(),
        _ => return None,
    };
    Some(Filled { field: Field::Number, words, matches })
}

/// There is none if no entry can start so.
fn cost_as_number(number: &Filled, first: &Word) -> Option<f32> {
    let legible = number.matches.best.map(|best| best.cost + WHICH_NUMBER).filter(|&cost| cost < ILLEGIBLE_NUMBER);
    let is_scraps = number
        .words
        .iter()
        .all(|word| word.text.chars().count() <= LONGEST_NUMBER && (word.text.len() <= 3 || !is_prose(word)));
    let more_words = MORE_WORDS * number.words.len().saturating_sub(1) as f32;
    match legible {
        _ if first.in_comment => legible.filter(|&cost| cost < 0.0),
        _ if number.words.is_empty() => Some(NO_NUMBER),
        None => is_scraps.then_some(ILLEGIBLE_NUMBER),
        _ => legible.filter(|_| is_scraps),
    }
    .map(|cost| cost + more_words)
}

/// Each way in which the words start with these fields.
fn cuts<'r>(words: &'r [Word<'r>], columns: Columns, matcher: &mut Matcher) -> Rc<[Cut<'r>]> {
    let mut cuts = vec![Cut { fields: Vec::new(), oddness: 0.0, step: Code::from(0), cost: 0.0 }];
    for (index, &field) in columns.iter().enumerate() {
        let mut longer = Vec::new();
        for cut in cuts {
            let rest = &words[cut.length()..];
            for length in 0..=rest.len().min(MOST_FIELD_WORDS) {
                let filled = Filled { field, words: &rest[..length], matches: matcher.matches(field, &rest[..length]) };
                if let Some(oddness) = oddness(&filled, index + 1 == columns.len()) {
                    longer.push(Cut {
                        fields: [&cut.fields[..], &[filled]].concat(),
                        oddness: cut.oddness + oddness,
                        ..cut
                    });
                }
            }
        }
        cuts = longer;
    }
    cuts.into_iter().map(with_likeliest).collect()
}

/// What it costs that these words, and no others, are a field. There is none if they cannot be.
fn oddness(Filled { field, words, matches }: &Filled, is_last: bool) -> Option<f32> {
    let is_legible = matches.best.is_some_and(|best| best.cost < ILLEGIBLE);
    let is_scrap = |word: &Word| word.text.chars().count() <= LONGEST_SCRAP && !(is_last && is_prose(word));
    if !is_legible && (words.len() > MOST_SCRAPS || !words.iter().all(is_scrap)) {
        return None;
    }
    let is_across = |(at, word): &(usize, &Word)| {
        let parts_name = *at > 0 && word.gap == Gap::Wide || is_legible && words.len() > 1 && key_code(word).is_some();
        word.gap == Gap::Comment || *field == Field::Name && parts_name
    };
    // An illegible field has most often left one word.
    let odd_length = if is_legible { 0.0 } else { words.len().abs_diff(1) as f32 };
    Some(odd_length + ACROSS_GAP * words.iter().enumerate().filter(is_across).count() as f32)
}

fn with_likeliest(cut: Cut) -> Cut {
    let matched = cut.fields.iter().flat_map(|Filled { matches, .. }| {
        matches.all.iter().filter(|found| found.cost < matches.ceiling()).map(|found| Code::from(found.value))
    });
    let weighed = matched.chain([cut.step]).map(|code| (code, usual_cost(code) + cut.cost_as(code)));
    let (step, cost) = weighed.min_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or((cut.step, cut.cost));
    Cut { step, cost, ..cut }
}
