//! Every stored record names the version of its format.

use std::fmt;

use serde::Deserialize;

/// Why a stored record cannot be read. It prints as the end of a sentence about the record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Damaged,
    Newer,
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Damaged => "is damaged",
            Self::Newer => "comes from a newer hp67",
        })
    }
}

/// The version of a record, if it is no newer than `known`.
pub fn version_of(text: &str, known: u32) -> Result<u32, Unreadable> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let Versioned { version } = serde_json::from_str(text).map_err(|_| Unreadable::Damaged)?;
    if version > known { Err(Unreadable::Newer) } else { Ok(version) }
}
