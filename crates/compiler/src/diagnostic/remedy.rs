//! The ways past an error.

use std::fmt;

use super::Lint;

/// A choice by which the user can get past an error. Each front end offers it in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Say which of a file's programs is meant, in [`ReadOptions::listing`](crate::ReadOptions::listing).
    ChooseListing,
    /// Say whose key codes they are, in [`ReadOptions::model`](crate::ReadOptions::model).
    NameModel,
    /// Give both sides of a card.
    NameOtherSide,
    /// State the angle mode, as [`Compiled::with_angle`](crate::Compiled::with_angle) does.
    NameAngle,
    /// Let a value be rounded to ten digits.
    Round,
    /// Accept the reading that is in doubt, in [`ReadOptions::allowed`](crate::ReadOptions::allowed).
    Allow(Lint),
    /// Give the steps of source new numbers, with [`format`](crate::authoring::format).
    Renumber,
    /// Get the text of a picture or a PDF document, for [`import`](crate::import::import).
    GetText,
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ChooseListing => f.write_str("choose one of them"),
            Self::NameModel => f.write_str("say which model they are for"),
            Self::NameOtherSide => f.write_str("give both sides of the card"),
            Self::Round => f.write_str("round it to ten digits"),
            Self::Renumber => f.write_str("if you have added or removed steps, format the source to renumber it"),
            Self::NameAngle => f.write_str("state the mode with the line `@angle RAD` or `@angle DEG`"),
            Self::Allow(lint) => write!(f, "to accept this reading, add the line `@allow {lint}`"),
            Self::GetText => f.write_str(
                "copy its text from a viewer that recognises text, and paste that, or give it to the command `hp67 import`",
            ),
        }
    }
}
