//! One key of the faceplate.
//!
//! See `docs/calculator/keyboard.md`, section 1.

use core::fmt;

use super::layout::{Cap, Colour, HP67, HP97, Place};
use crate::instruction::numbered;
use crate::{Digit, Model};

numbered! {
    /// A shift key. The HP-97 has only f.
    Shift { F "f", G "g", H "h" }
}

/// One key of a model's faceplate. It prints as its key code: `31`, `07`, `-55`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PhysicalKey {
    model: Model,
    index: u8,
}

fn caps(model: Model) -> &'static [Cap] {
    match model {
        Model::Hp67 => HP67,
        Model::Hp97 => HP97,
    }
}

impl PhysicalKey {
    /// The model's keys, row by row. The HP-97's left-hand block comes first.
    pub fn all(model: Model) -> impl Iterator<Item = Self> + Clone {
        (0..caps(model).len() as u8).map(move |index| Self { model, index })
    }

    /// The key with this [`code`](Self::code).
    pub fn from_code(model: Model, code: i8) -> Option<Self> {
        Self::all(model).find(|key| key.code() == code)
    }

    /// The model that it belongs to.
    pub fn model(self) -> Model {
        self.model
    }

    /// Its row and column, as in 31, or a digit key's digit. The HP-97's right-hand block has negative codes.
    pub fn code(self) -> i8 {
        self.digit().map_or(self.cap().position, |digit| digit as i8)
    }

    /// Where it lies.
    pub fn place(self) -> Place {
        self.cap().place
    }

    /// Its colour.
    pub fn colour(self) -> Colour {
        self.cap().colour
    }

    /// What is written on its top: `ENTER↑`, `√x`.
    pub fn face(self) -> &'static str {
        self.cap().legends[0]
    }

    /// What is written for it after a shift key, if anything.
    pub fn legend(self, shift: Shift) -> Option<&'static str> {
        self.cap().legends.get(1 + shift as usize).copied().filter(|legend| !legend.is_empty())
    }

    /// Which shift key it is, if it is one.
    pub fn shift(self) -> Option<Shift> {
        Shift::from_name(self.face())
    }

    pub(super) fn digit(self) -> Option<Digit> {
        Digit::from_name(self.face())
    }

    /// Whether a step's key code means this key. After a shift key, a digit key goes by its row and column.
    pub(super) fn answers_to(self, code: i8) -> bool {
        code == self.cap().position || (0..10).contains(&code) && code == self.code()
    }

    fn cap(self) -> &'static Cap {
        &caps(self.model)[usize::from(self.index)]
    }
}

impl fmt::Display for PhysicalKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}", self.code())
    }
}

impl fmt::Debug for PhysicalKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({})", self.face())
    }
}
