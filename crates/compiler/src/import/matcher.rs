//! Weighs a few words against every spelling of a field, by their edit distance under the page's confusions.
//!
//! A cost here is counted against that of the same words in a comment, so a good match is negative.

use std::collections::HashMap;
use std::rc::Rc;

use super::confusions::{ANY_CHARACTER, Confusions, Costs, Lessons, Pair};
use super::spellings::{Field, Spelling};
use crate::grammar::leading_step;
use crate::word::{Gap, Word};

/// The cost of a field that is like no spelling, or is gone.
pub(super) const ILLEGIBLE: f32 = 7.0;
/// The cost of a field that is well read, and that its author or a copyist got wrong.
const MISWRITTEN: f32 = 14.0;
/// A spelling that takes worse faults than this says nothing.
const WORST_FAULTS: f32 = 28.0;
/// Any spelling that the ordinary reader knows costs no more, but for its small letters, which are like prose.
const KNOWN_SPELLING: f32 = 3.0;
const SMALL_LETTER: f32 = 3.0;
pub(super) const MOST_FIELD_WORDS: usize = 4;
/// A longer field that is like no spelling is dirt, and teaches nothing.
const SHORT: usize = 2;
const MOST_CHARACTERS: usize = 12;

/// The best spelling of one step or step number for some words.
#[derive(Clone, Copy)]
pub(super) struct Match {
    pub value: u8,
    pub cost: f32,
    /// The part of the cost that is for misread characters.
    pub faults: f32,
    pub spelling: Option<&'static Spelling>,
}

/// All that some words could be.
#[derive(Default)]
pub(super) struct Matches {
    /// By their values.
    pub all: Vec<Match>,
    pub best: Option<Match>,
}

impl Matches {
    pub fn get(&self, value: u8) -> Option<&Match> {
        self.all.binary_search_by_key(&value, |found| found.value).ok().map(|at| &self.all[at])
    }

    /// What any value costs at most.
    pub fn ceiling(&self) -> f32 {
        self.best.map_or(ILLEGIBLE, |best| (best.cost + MISWRITTEN).min(ILLEGIBLE))
    }

    /// That of every value.
    pub fn costs(&self) -> [f32; 256] {
        std::array::from_fn(|value| self.cost(value as u8))
    }

    pub fn cost(&self, value: u8) -> f32 {
        self.get(value).map_or(f32::INFINITY, |found| found.cost).min(self.ceiling())
    }
}

pub(super) struct Matcher<'t> {
    text: &'t str,
    confusions: Confusions,
    characters: HashMap<char, Rc<Costs>>,
    known: HashMap<(Field, String), Rc<Matches>>,
}

impl<'t> Matcher<'t> {
    pub fn new(text: &'t str, lessons: Lessons) -> Self {
        Self { text, confusions: Confusions::new(text, lessons), characters: HashMap::new(), known: HashMap::new() }
    }

    pub fn matches(&mut self, field: Field, words: &[Word]) -> Rc<Matches> {
        let key = (field, self.written(field, words));
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        let mut all = if could_be(field, &key.1) { self.search(field, &key.1) } else { Vec::new() };
        let name = (field == Field::Name && !all.is_empty()).then(|| leading_step(words)).flatten();
        if let Some((code, _)) = name.filter(|&(_, length)| length == words.len()) {
            let small = key.1.chars().filter(char::is_ascii_lowercase).count().saturating_sub(1);
            let cost = KNOWN_SPELLING + SMALL_LETTER * small as f32 - ANY_CHARACTER * characters(&key.1).count() as f32;
            all.push(Match { value: code.byte(), cost, faults: 0.0, spelling: None });
        }
        all.sort_by(|one, other| one.value.cmp(&other.value).then(one.cost.total_cmp(&other.cost)));
        all.dedup_by_key(|found| found.value);
        let best = all.iter().copied().min_by(|one, other| one.cost.total_cmp(&other.cost));
        let matches = Rc::new(Matches { all, best });
        self.known.insert(key, matches.clone());
        matches
    }

    /// Notes how the words differ from the way in which this value is printed.
    pub fn learn(&mut self, field: Field, words: &[Word], value: u8, lessons: &mut Lessons) {
        let written = self.written(field, words);
        let length = characters(&written).count();
        let spelling = match self.matches(field, words).get(value) {
            Some(found) => found.spelling,
            None if length == 0 => None,
            // The rest of its line shows what was printed, so even a confusion that the shapes rule out is learned.
            None => {
                lessons.illegible += 1.0;
                let as_long = field.spellings().iter().filter(|own| own.value == value && own.glyphs.len() == length);
                let cost = |spelling: &&Spelling| self.confusions.of_style(field, spelling);
                as_long
                    .filter(|own| own.styles != 0 && length <= SHORT)
                    .min_by(|one, other| cost(one).total_cmp(&cost(other)))
            }
        };
        if let Some(spelling) = spelling {
            lessons.add(self.aligned(spelling, &written));
            if field == Field::Name {
                lessons.add_style(spelling);
            }
        }
    }

    /// The words between blanks, with the `#` that was taken for the start of a comment.
    fn written(&self, field: Field, words: &[Word]) -> String {
        let mut written = String::new();
        for word in words {
            if word.gap == Gap::Comment && self.text[..word.start].trim_end_matches(' ').ends_with('#') {
                written.push('#');
            }
            written += if field == Field::Number { word.text.trim_matches(['(', ')', '.']) } else { word.text };
            written.push(' ');
        }
        written
    }

    fn costs(&mut self, written: &str) -> Vec<Rc<Costs>> {
        let of = |read| self.characters.entry(read).or_insert_with(|| self.confusions.of(read).into()).clone();
        characters(written).map(of).collect()
    }

    /// The spellings are in order, so each keeps the rows of the distance table for the glyphs that it shares.
    fn search(&mut self, field: Field, written: &str) -> Vec<Match> {
        let read = self.costs(written);
        let gain = ANY_CHARACTER * read.len() as f32;
        let limit = WORST_FAULTS.min(gain + ILLEGIBLE);
        let (mut rows, mut found) = (vec![first_row(&read)], Vec::new());
        // All spellings that share so many glyphs with the last are too far off.
        let mut hopeless = usize::MAX;
        for spelling in field.spellings() {
            if spelling.shared >= hopeless {
                continue;
            }
            rows.truncate(spelling.shared + 1);
            hopeless = usize::MAX;
            for &glyph in &spelling.glyphs[spelling.shared..] {
                let row = self.next_row(&rows[rows.len() - 1], glyph, &read);
                if row[..=read.len()].iter().all(|&faults| faults > limit) {
                    hopeless = rows.len();
                    break;
                }
                rows.push(row);
            }
            if let Some(faults) = rows.get(spelling.glyphs.len()).map(|row| row[read.len()]).filter(|&sum| sum < limit)
            {
                let cost = faults + self.confusions.of_style(field, spelling) - gain;
                found.push(Match { value: spelling.value, cost, faults, spelling: Some(spelling) });
            }
        }
        found
    }

    fn next_row(&self, above: &Distances, glyph: usize, read: &[Rc<Costs>]) -> Distances {
        let lost = self.confusions.lost[glyph];
        let mut row = [above[0] + lost; MOST_CHARACTERS + 1];
        for (at, costs) in read.iter().enumerate() {
            row[at + 1] = (above[at] + costs.for_glyph[glyph]).min(above[at + 1] + lost).min(row[at] + costs.added);
        }
        row
    }

    /// The cheapest way from a spelling to what was read, from its end.
    fn aligned(&mut self, spelling: &Spelling, written: &str) -> Vec<Pair> {
        let (read, costs): (Vec<char>, _) = (characters(written).collect(), self.costs(written));
        let mut rows = vec![first_row(&costs)];
        spelling.glyphs.iter().for_each(|&glyph| rows.push(self.next_row(&rows[rows.len() - 1], glyph, &costs)));
        let (mut row, mut column, mut pairs) = (spelling.glyphs.len(), read.len(), Vec::new());
        while row + column > 0 {
            let glyph = row.checked_sub(1).map(|above| spelling.glyphs[above]);
            let here = rows[row][column];
            let pair = match glyph {
                Some(glyph) if column > 0 && here == rows[row - 1][column - 1] + costs[column - 1].for_glyph[glyph] => {
                    (Some(glyph), Some(read[column - 1]))
                }
                Some(glyph) if here == rows[row - 1][column] + self.confusions.lost[glyph] => (Some(glyph), None),
                _ => (None, Some(read[column - 1])),
            };
            row -= usize::from(pair.0.is_some());
            column -= usize::from(pair.1.is_some());
            pairs.push(pair);
        }
        pairs
    }
}

/// From the start of a spelling to each start of what was read.
type Distances = [f32; MOST_CHARACTERS + 1];

fn first_row(read: &[Rc<Costs>]) -> Distances {
    let mut row = [0.0; MOST_CHARACTERS + 1];
    read.iter().enumerate().for_each(|(at, costs)| row[at + 1] = row[at] + costs.added);
    row
}

fn characters(written: &str) -> impl Iterator<Item = char> {
    written.chars().filter(|&c| c != ' ')
}

/// Spares most of a page's prose the search.
fn could_be(field: Field, written: &str) -> bool {
    let (length, letters) = (characters(written).count(), characters(written).filter(|c| c.is_alphabetic()).count());
    length > 0
        && match field {
            Field::Number => length <= 5,
            Field::Name => length <= MOST_CHARACTERS,
            Field::Keys(_) => length <= 9 && letters <= 4,
        }
}
