//! What a press means after those before it.
//!
//! See `docs/calculator/keyboard.md`, sections 3 to 5.

mod stray;

use alloc::vec::Vec;
use core::fmt;

use super::sequence::{Spelt, look_up};
use super::{PhysicalKey, Shift};
use crate::{Key, Model, Step};

/// The presses that have begun a whole key. The default is none. It prints by their legends: `f`, `STO +`, `GTO . 1`.
// The longest is the HP-97's `GTO . 1 2 f f`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Prefix([Option<PhysicalKey>; 6]);

/// What a press does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Meaning {
    /// It completes a whole key.
    Key(Key),
    /// It leaves this prefix pending, and changes nothing else.
    Prefix(Prefix),
    /// It only stops a running program, clears `Error`, or ends `Crd`.
    Interruption,
}

impl Prefix {
    /// The keys pressed, in order.
    pub fn keys(self) -> impl Iterator<Item = PhysicalKey> + Clone {
        self.0.into_iter().flatten()
    }

    /// The prefix that these presses leave pending, if it is made of them all.
    pub(crate) fn of(keys: &[PhysicalKey]) -> Option<Self> {
        let press = |prefix: Self, &key| match prefix.then(key) {
            Meaning::Prefix(longer) => Some(longer),
            _ => None,
        };
        let is_one_model = keys.iter().all(|key| key.model() == keys[0].model());
        let prefix = is_one_model.then(|| keys.iter().try_fold(Self::default(), press))??;
        prefix.keys().eq(keys.iter().copied()).then_some(prefix)
    }

    /// The prefix of the keys with the same faces on a model, or none.
    pub(crate) fn on_model(self, model: Model) -> Self {
        let twin = |key: PhysicalKey| PhysicalKey::all(model).find(|twin| twin.face() == key.face());
        let twins: Option<Vec<_>> = self.keys().map(twin).collect();
        twins.and_then(|keys| Self::of(&keys)).unwrap_or_default()
    }

    /// Whether no prefix is pending.
    pub fn is_empty(self) -> bool {
        self.0[0].is_none()
    }

    /// What the key means after this prefix, on a calculator that is ready for it.
    pub fn then(self, key: PhysicalKey) -> Meaning {
        if let Some(meaning) = self.exception(key).or_else(|| self.continued(key)) {
            return meaning;
        }
        // The prefix is forgotten, apart from an f at its end. Every key has a meaning of its own, so this ends.
        match self.keys().skip(1).last().filter(|last| last.shift() == Some(Shift::F)) {
            Some(f) => Self::default().with(f).then(key),
            None => Self::default().then(key),
        }
    }

    /// The meaning that the key codes give it.
    fn continued(self, key: PhysicalKey) -> Option<Meaning> {
        Some(match look_up(key.model(), self.keys().chain([key]))? {
            Spelt::Whole(key) => Meaning::Key(key),
            Spelt::Begun => Meaning::Prefix(self.with(key)),
        })
    }

    /// The meanings that the key codes do not tell.
    fn exception(self, key: PhysicalKey) -> Option<Meaning> {
        let restart = |kept| Some(Meaning::Prefix(self.first(kept).with(key)));
        match (key.model(), &self.faces()[..], key.face()) {
            (_, ["GTO", "", ..] | ["GTO", ".", ..], ".") if !self.ends_shifted() => restart(1),
            (_, ["GTO", ".", ..], _) if key.digit().is_some() && !self.ends_shifted() => Some(self.step_digit(key)),
            (Model::Hp67, ["GTO", ".", ..], "f") => restart(1),
            (Model::Hp67, ["STO", "+" | "−" | "×" | "÷", ..], "÷") => restart(1),
            (Model::Hp67, ..) => None,
            (Model::Hp97, ..) => stray::meaning(self, key),
        }
    }

    /// One more digit after `GTO .`
    fn step_digit(self, key: PhysicalKey) -> Meaning {
        let longer = self.with(key);
        let digits = longer.keys().filter_map(PhysicalKey::digit);
        match digits.clone().count() {
            3 => Meaning::Key(Key::GoToStep(Step::wrapping(digits.fold(0, |n, digit| 10 * n + digit as usize)))),
            _ => Meaning::Prefix(longer),
        }
    }

    /// The faces of the keys, and then empty ones.
    fn faces(self) -> [&'static str; 6] {
        self.0.map(|key| key.map_or("", PhysicalKey::face))
    }

    fn ends_shifted(self) -> bool {
        self.keys().last().is_some_and(|last| last.shift().is_some())
    }

    fn first(mut self, count: usize) -> Self {
        self.0[count..].fill(None);
        self
    }

    fn with(mut self, key: PhysicalKey) -> Self {
        self.0[self.keys().count()] = Some(key);
        self
    }
}

impl fmt::Display for Prefix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shifted = self.0[0].and_then(PhysicalKey::shift).zip(self.0[1]);
        match shifted.map(|(shift, key)| (key.legend(Shift::F), key.legend(shift))) {
            // The HP-67's blue f goes with the gold legend beside it.
            Some((Some(gold), Some("f"))) => write!(f, "{gold} f"),
            Some((_, Some(legend))) => f.write_str(legend),
            _ => self
                .keys()
                .enumerate()
                .try_for_each(|(at, key)| write!(f, "{}{}", if at > 0 { " " } else { "" }, key.face())),
        }
    }
}
