//! What a page's printed characters are read as, and how often. All costs are in bits: one more is half as likely.
//!
//! It starts from the characters' shapes, and is then learned from the lines that are sure.

use std::collections::{HashMap, HashSet};

use super::spellings::{Field, GLYPHS, Glyph, STYLES, Spelling};
use crate::slip::as_digit;

/// What a recogniser makes of a character, besides the letters for digits that any copyist does. Most know no arrows
/// and few signs.
const SHAPES: [(char, &str); 36] = [
    ('0', "Q@©°689"),
    ('1', "i!L|t7"),
    ('3', "85S"),
    ('4', "A"),
    ('5', "s$§63"),
    ('6', "G8b5"),
    ('7', "T1"),
    ('8', "sS36"),
    ('9', "gOoS0"),
    ('I', "l!|i"),
    ('i', "1lIL"),
    ('T', "Ir"),
    ('G', "C6"),
    ('c', "Ce"),
    ('C', "c"),
    ('f', "£#t{¢"),
    ('g', "9"),
    ('-', "=~“—–_+7"),
    ('+', "t*"),
    ('*', "x+“"),
    ('.', ",:'‘·•-"),
    ('^', "*“"),
    ('÷', "+=:-/"),
    ('×', "xX*%"),
    ('↑', "tTrf1^"),
    ('↓', "uivlL4"),
    ('⇄', "e2=#ao"),
    ('⇔', "e2=#ao"),
    ('→', "->=a+o"),
    ('≤', "s<S="),
    ('≠', "#=z4"),
    ('²', "2?*"),
    ('ˣ', "*xX"),
    ('√', "vVJy/"),
    ('Σ', "EZ2="),
    ('π', "nTm7"),
];
/// What is too small to be seen, or is seen where there is only dirt.
const SPECKS: &str = ".,-'‘’“”°*~_=·«»—";

/// The share of characters that is taken to be wrong before any line is sure.
const FIRST_NOISE: f32 = 0.08;
/// The same for arrows and signs, on a page that shows none.
const SIGN_NOISE: f32 = 0.9;
/// The shares of those faults that go to each look-alike, to each other character, and to a loss.
const LOOK_ALIKE: f32 = 0.1;
const UNLIKE: f32 = 0.003;
const LOST: f32 = 0.08;
/// A sign nearly always becomes one of its look-alikes, and most often the first.
const USUAL_FOR_SIGN: f32 = 0.4;
const UNLIKE_SIGN: f32 = 0.0015;
const LOST_SIGN: f32 = 0.01;
/// The share for each character that creeps in.
const ADDED: f32 = 0.008;
/// Names are written in either case.
const OTHER_CASE: f32 = 0.15;
/// The shapes count for as much as so many characters of the page. For signs they are little more than a guess.
const SHAPES_WEIGHT: f32 = 25.0;
const SIGNS_WEIGHT: f32 = 3.0;

/// What a character costs in a comment, where it could be any.
pub(super) const ANY_CHARACTER: f32 = 5.0;
/// A character too many always costs more, or a field would grow over its neighbours.
const LEAST_ADDED: f32 = ANY_CHARACTER + 2.5;
/// A style costs so much for each sure name that it lacks and the best style has, up to the cost of a rare spelling.
const AGAINST_STYLE: f32 = 3.0;
const RARE_SPELLING: f32 = 7.0;
/// Before any line is sure, a rare spelling may be the page's usual one.
const UNKNOWN_SPELLING: f32 = 2.0;

/// A printed glyph and what was read for it. Either may be missing.
pub(super) type Pair = (Option<usize>, Option<char>);

/// What the sure lines of a page have shown.
#[derive(Default)]
pub(super) struct Lessons {
    pairs: HashMap<Pair, f32>,
    styles: [f32; STYLES],
    names: f32,
    /// The names that the page has, whatever its style, by their glyphs.
    spellings: HashSet<&'static [usize]>,
    /// The fields that were like no spelling.
    pub illegible: f32,
}

impl Lessons {
    pub fn add(&mut self, pairs: Vec<Pair>) {
        pairs.into_iter().for_each(|pair| *self.pairs.entry(pair).or_default() += 1.0);
    }

    pub fn add_style(&mut self, name: &'static Spelling) {
        self.spellings.insert(&name.glyphs);
        self.names += 1.0;
        (0..STYLES).filter(|style| name.styles >> style & 1 == 1).for_each(|style| self.styles[style] += 1.0);
    }

    fn count(&self, is_counted: impl Fn(Pair) -> bool) -> f32 {
        self.pairs.iter().filter(|(pair, _)| is_counted(**pair)).map(|(_, count)| count).sum()
    }

    /// The share of the plain characters that is wrong.
    fn noise(&self) -> f32 {
        let is_plain = |(glyph, _): Pair| glyph.is_none_or(|glyph| GLYPHS[glyph].character.is_ascii());
        let is_right = |pair: Pair| matches!(pair, (Some(glyph), Some(read)) if GLYPHS[glyph].character.eq_ignore_ascii_case(&read));
        let wrong = self.count(|pair| is_plain(pair) && !is_right(pair)) + self.illegible;
        ((wrong + 5.0 * FIRST_NOISE) / (self.count(is_plain) + self.illegible + 5.0)).min(0.4)
    }
}

/// The costs of reading one character.
pub(super) struct Costs {
    /// Where each glyph was printed.
    pub for_glyph: Vec<f32>,
    /// Where nothing was.
    pub added: f32,
}

pub(super) struct Confusions {
    lessons: Lessons,
    noise: f32,
    /// The text has arrows or signs of the calculator's, so whatever made it knew them.
    keeps_signs: bool,
    /// How often each glyph was printed on the sure lines.
    printed: Vec<f32>,
    /// The cost of reading nothing for each glyph.
    pub lost: Vec<f32>,
}

impl Confusions {
    pub fn new(text: &str, lessons: Lessons) -> Self {
        let is_sign = |character| GLYPHS.binary_search(&Glyph { character, is_operand: false }).is_ok();
        let keeps_signs = text.chars().any(|c| !c.is_ascii() && is_sign(c));
        let printed = (0..GLYPHS.len()).map(|glyph| lessons.count(|pair| pair.0 == Some(glyph))).collect();
        let mut confusions = Self { noise: lessons.noise(), lessons, keeps_signs, printed, lost: Vec::new() };
        confusions.lost = (0..GLYPHS.len()).map(|glyph| confusions.cost(glyph, None)).collect();
        confusions
    }

    pub fn of(&self, read: char) -> Costs {
        let by_shape = self.noise * ADDED * if SPECKS.contains(read) { 4.0 } else { 1.0 };
        let seen = self.lessons.pairs.get(&(None, Some(read))).unwrap_or(&0.0);
        let share = (seen + 4.0 * SHAPES_WEIGHT * by_shape) / (self.printed.iter().sum::<f32>() + 4.0 * SHAPES_WEIGHT);
        Costs {
            for_glyph: (0..GLYPHS.len()).map(|glyph| self.cost(glyph, Some(read))).collect(),
            added: (-share.max(by_shape / 2.0).log2()).max(LEAST_ADDED),
        }
    }

    /// The cost of the page's having this spelling for its step or number.
    pub fn of_style(&self, field: Field, spelling: &Spelling) -> f32 {
        let Lessons { styles, names, spellings, .. } = &self.lessons;
        if field != Field::Name {
            return if spelling.styles == 0 { UNKNOWN_SPELLING } else { 0.0 };
        } else if spellings.contains(&spelling.glyphs[..]) {
            return 0.0;
        }
        let most = styles.iter().copied().fold(0.0, f32::max);
        let own = (0..STYLES).filter(|style| spelling.styles >> style & 1 == 1).map(|style| styles[style]);
        // A page that keeps to no style may have any spelling.
        let rare = if most > 0.9 * names { RARE_SPELLING } else { UNKNOWN_SPELLING };
        own.map(|count| AGAINST_STYLE * (most - count)).fold(rare, f32::min)
    }

    fn cost(&self, index: usize, read: Option<char>) -> f32 {
        let glyph = GLYPHS[index];
        let is_unknown_sign = !glyph.character.is_ascii() && !self.keeps_signs;
        let (noise, weight) = if is_unknown_sign { (SIGN_NOISE, SIGNS_WEIGHT) } else { (self.noise, SHAPES_WEIGHT) };
        // A point that stands alone is as easily misread.
        let noise = if glyph.character == '.' { noise.sqrt() } else { noise };
        let by_shape = match read {
            Some(read) if read == glyph.character => 1.0 - noise,
            Some(read) if read.eq_ignore_ascii_case(&glyph.character) && !glyph.is_operand => OTHER_CASE,
            Some(read) if is_unknown_sign && look_alikes(glyph.character).starts_with(read) => USUAL_FOR_SIGN,
            Some(read) if is_alike(glyph.character, read) => noise * LOOK_ALIKE,
            Some(_) => noise * if is_unknown_sign { UNLIKE_SIGN } else { UNLIKE },
            None if is_unknown_sign => noise * LOST_SIGN,
            None => noise * LOST * if SPECKS.contains(glyph.character) { 3.0 } else { 1.0 },
        };
        let seen = self.lessons.pairs.get(&(Some(index), read)).unwrap_or(&0.0);
        let learned = (seen + weight * by_shape) / (self.printed[index] + weight);
        // The sure lines are the better ones, so what they do not show may still happen on the others.
        -learned.max(by_shape / 2.0).log2()
    }
}

fn is_alike(printed: char, read: char) -> bool {
    as_digit(read) == as_digit(printed) || look_alikes(printed).contains(read)
}

fn look_alikes(printed: char) -> &'static str {
    SHAPES.iter().find(|(own, _)| *own == printed).map_or("", |(_, others)| others)
}
