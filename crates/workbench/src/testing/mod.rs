//! Examples, from transcripts and pages, and what becomes of them when they are replayed.

mod coverage;
pub(crate) mod example;
mod fields;
pub(crate) mod suite;
pub mod transcript;

pub use self::coverage::Coverage;
pub use self::example::Mismatch;
pub use self::suite::{Suite, Tested, Verdict, replay, replay_with_warnings};
