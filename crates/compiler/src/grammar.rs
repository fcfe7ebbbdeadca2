//! From words to keys: names, operands, shift keys and numbers.
//!
//! A blank ends a key, except inside a name that is spelled with one and before an operand.

use std::ops::Range;

use chumsky::prelude::*;
use hp67_machine::{Code, Instruction, Key, Operand, Shift, Step, UserKey};

use crate::numeral::Numeral;
use crate::shift;
use crate::vocabulary::{Head, fold, name, split_head, split_operator, whole_word};
use crate::word::{Gap, Word};

type Words<'w> = &'w [Word<'w>];

/// What some words of a line turned out to be.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Phrase<'t> {
    Key(Key),
    /// `SPARE 1F`, which only a program can hold.
    Spare(Code),
    /// `3214E` is a number with a user key straight after it.
    Number(Numeral<'t>, Option<UserKey>),
    Named(Naming<'t>),
    Unknown,
}

/// `STO radius`, `GSB area` or `G`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Naming<'t> {
    pub head: Option<Head>,
    pub name: Word<'t>,
}

impl Phrase<'_> {
    /// The step that it makes in a listing, where a bare `A` is `GSB A`. A number may make several, and gives none.
    pub fn step(self) -> Option<Code> {
        match self {
            Self::Key(Key::Instruction(instruction)) => Some(instruction.into()),
            Self::Key(Key::User(key)) => Some(Instruction::GoSub(Operand::Direct(key.label())).into()),
            Self::Spare(code) => Some(code),
            _ => None,
        }
    }

    /// How its step or key is written.
    pub fn spelling(self) -> Option<String> {
        let key = if let Self::Key(key) = self { Some(key.to_string()) } else { None };
        self.step().map(|step| step.to_string()).or(key)
    }

    /// Whether it is one step or several.
    pub fn is_steps(self) -> bool {
        self.step().is_some() || matches!(self, Self::Number(..))
    }
}

/// No phrase has more words: `f STO + 1`.
const LONGEST: usize = 4;

/// The phrases of a line, with the words that each takes. They are read as they are asked for.
pub(crate) fn phrases<'w>(words: Words<'w>) -> impl Iterator<Item = (Phrase<'w>, Range<usize>)> {
    let number = word(|word| Numeral::parse(word.text).map(|numeral| Phrase::Number(numeral, None)));
    let number_and_key = word(|word| {
        let (digits, key) = word.text.split_at_checked(word.text.len() - 1)?;
        Some(Phrase::Number(Numeral::parse(digits)?, Some(UserKey::from_name(key)?)))
    });
    // A faulty key takes along what was meant to be its operand, so that one fault is one error.
    let operand = word(|word| (word.text.chars().count() <= 3 && !"[]".contains(word.text)).then_some(()));
    let faulty =
        choice((head().then(operator().or_not()).then(operand.or_not()).ignored(), key().ignored(), any().ignored()));
    let unknown = shift().or_not().then(faulty).ignored().or(any().ignored()).to(Phrase::Unknown);

    let phrase = choice((number, named(), stray(), number_and_key, unknown));
    let mut start = 0;
    std::iter::from_fn(move || {
        let (phrase, length) = leading(&phrase, &words[start..])?;
        start += length;
        Some((phrase, start - length..start))
    })
}

/// The same in source that has declared names. Such a name is never taken for anything else, as `G` is for a shift key.
pub(crate) fn phrases_with_names<'w>(
    words: Words<'w>,
    is_name: &impl Fn(&str) -> bool,
) -> Vec<(Phrase<'w>, Range<usize>)> {
    let mut all = Vec::new();
    let mut start = 0;
    while start < words.len() {
        let naming = (start..words.len()).find_map(|at| {
            let is_near = words[at..].iter().take(LONGEST).any(|word| is_name(word.text));
            Some((at, is_near.then(|| leading_naming(&words[at..], is_name))??))
        });
        let end = naming.map_or(words.len(), |(at, _)| at);
        all.extend(phrases(&words[start..end]).map(|(phrase, at)| (phrase, start + at.start..start + at.end)));
        start = end + naming.map_or(0, |(_, (_, length))| length);
        all.extend(naming.map(|(_, (naming, _))| (Phrase::Named(naming), end..start)));
    }
    all
}

/// The step with a name that the words start with, and how many of them it takes.
pub(crate) fn leading_naming<'w>(words: Words<'w>, is_name: &impl Fn(&str) -> bool) -> Option<(Naming<'w>, usize)> {
    let name = word(|word| is_name(word.text).then_some(*word));
    // The HP-67 has `LBL` and `GSB` behind `f`. Its `g` would choose another label.
    let shifted = word(|word| (word.text == "f").then_some(()))
        .ignore_then(head().filter(|head| matches!(head, Head::Label | Head::GoSub)));
    let arithmetic = head().filter(|&head| head == Head::Store).ignore_then(operator());
    // `ISZ` and `DSZ` are whole without an operand.
    let plain = head().filter(|head| !matches!(head, Head::Increment | Head::Decrement));
    let naming = choice((shifted, arithmetic, plain)).or_not().then(name).map(|(head, name)| Naming { head, name });
    leading(&naming, words)
}

/// Whether a word is a letter and then letters, digits or `_`.
pub(crate) fn is_spelled_like_name(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && word.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// The name and any value in the words of `@register radius R1` or `@const G = 9.81`.
pub(crate) fn declaration<'w>(words: Words<'w>) -> Option<(&'w Word<'w>, Option<&'w Word<'w>>)> {
    let value = word(|word| (word.text == "=").then_some(())).or_not().ignore_then(any_ref());
    any().ignore_then(any_ref()).then(value.or_not()).parse(words).into_output()
}

/// The step that the words start with, and how many of them it takes.
pub(crate) fn leading_step(words: Words) -> Option<(Code, usize)> {
    leading(&named(), words).and_then(|(phrase, length)| Some((phrase.step()?, length)))
}

/// The key that the words start with, and how many of them it takes.
pub fn leading_key(words: Words) -> Option<(Key, usize)> {
    match leading(&named().or(stray()), words)? {
        (Phrase::Key(key), length) => Some((key, length)),
        _ => None,
    }
}

fn leading<'w, T>(phrase: &impl Parser<'w, Words<'w>, T>, words: Words<'w>) -> Option<(T, usize)> {
    let measured = phrase.map_with(|phrase, extra| (phrase, extra.span().end));
    measured.lazy().parse(&words[..words.len().min(LONGEST)]).into_output()
}

fn named<'w>() -> impl Parser<'w, Words<'w>, Phrase<'w>> + Clone {
    let byte = word(|word| u8::from_str_radix(word.text, 16).ok().map(Code::from).filter(|code| code.is_spare()));
    let spare = word(|word| word.text.eq_ignore_ascii_case("SPARE").then_some(())).ignore_then(byte);
    key().map(Phrase::Key).or(spare.map(Phrase::Spare))
}

/// What a fault of the HP-97's keyboard makes: `STRAY SIN`, `STRAY SPARE 6E` or `STRAY PRPRGM`.
fn stray<'w>() -> impl Parser<'w, Words<'w>, Phrase<'w>> + Clone {
    let key = named().try_map(|phrase, _| match phrase {
        Phrase::Key(Key::PrintProgram) => Ok(Key::StrayPrintProgram),
        _ => phrase.step().map(Key::Stray).ok_or_else(EmptyErr::default),
    });
    word(|word| word.text.eq_ignore_ascii_case("STRAY").then_some(())).ignore_then(key).map(Phrase::Key)
}

fn word<'w, T>(read: impl Fn(&Word<'w>) -> Option<T> + Clone) -> impl Parser<'w, Words<'w>, T> + Clone {
    any_ref().try_map(move |word, _| read(word).ok_or_else(EmptyErr::default))
}

fn head<'w>() -> impl Parser<'w, Words<'w>, Head> + Clone {
    word(|word| split_head(word.text).filter(|(_, rest)| rest.is_empty()).map(|(head, _)| head))
}

/// The head of storage arithmetic, from the operator after `STO`.
fn operator<'w>() -> impl Parser<'w, Words<'w>, Head> + Clone {
    word(|word| {
        split_operator(word.text).filter(|(_, rest)| rest.is_empty()).map(|(sign, _)| Head::StoreArithmetic(sign))
    })
}

fn shift<'w>() -> impl Parser<'w, Words<'w>, Shift> + Clone {
    word(|word| shift::named(word.text))
}

fn key<'w>() -> impl Parser<'w, Words<'w>, Key> + Clone {
    // A key never runs on into a comment.
    let next = || any_ref().filter(|word: &&Word| word.gap != Gap::Comment);
    let store = || head().filter(|&head| head == Head::Store);
    let some = |key: Option<Key>, _| key.ok_or_else(EmptyErr::default);

    let two_word_name = any_ref()
        .then(next())
        .map(|(first, second): (&Word, &Word)| name(&[first.folded(), second.folded()].join(" ")));
    let with_operand = choice((
        store().ignore_then(operator()).then(next()).map(|(head, operand)| head.with_operand(operand.text)),
        head()
            .then_ignore(shift().filter(|&shift| shift == Shift::F))
            .then(next())
            .map(|(head, operand)| head.with_shifted_operand(operand.text)),
        word(|word| split_head(word.text).filter(|&(_, rest)| rest == "f").map(|(head, _)| head))
            .then(next())
            .map(|(head, operand)| head.with_shifted_operand(operand.text)),
        head().then(next()).map(|(head, operand)| match split_operator(operand.text) {
            Some((sign, operand)) if head == Head::Store => Head::StoreArithmetic(sign).with_operand(operand),
            _ => head.with_operand(operand.text).or_else(|| head.with_shifted_operand(operand.text.strip_prefix('f')?)),
        }),
    ));
    let go_to_step = choice((
        head().filter(|&head| head == Head::GoTo).ignore_then(word(|word| step_operand(word.text))),
        word(|word| {
            split_head(word.text).filter(|&(head, _)| head == Head::GoTo).and_then(|(_, rest)| step_operand(rest))
        }),
    ));
    let unshifted = choice((
        two_word_name.try_map(some),
        with_operand.map(|instruction| instruction.map(Key::from)).try_map(some),
        go_to_step,
        word(|word| whole_word(word.text, &word.folded())),
    ));

    let last_word =
        unshifted.clone().map_with(|key, extra| (key, extra.slice().last().map_or("", |word: &Word| word.text)));
    let shifted = shift().then(last_word).map(|(shift, (key, last_word))| shift::apply(shift, key, last_word));
    let glued_shift = word(|word| {
        let (shift, rest) = word.text.split_at_checked(1).filter(|(shift, _)| "fgh".contains(shift))?;
        shift::apply(shift::named(shift)?, whole_word(rest, &fold(rest))?, rest)
    });
    choice((shifted.try_map(some), unshifted, glued_shift))
}

/// `.012`, after `GTO`.
fn step_operand(text: &str) -> Option<Key> {
    let digits = text
        .strip_prefix('.')
        .filter(|digits| digits.len() == 3 && digits.bytes().all(|byte| byte.is_ascii_digit()))?;
    Some(Key::GoToStep(Step::wrapping(digits.parse().ok()?)))
}
