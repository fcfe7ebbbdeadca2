//! Keys with what they should put out, from a transcript or from a page, and their replay.

mod comparison;
mod exchange;
mod figure;
mod mismatch;
pub mod page;
pub mod published;
mod replay;

pub use self::comparison::Comparison;
pub use self::exchange::{Example, Exchange, Expected};
pub use self::mismatch::Mismatch;
pub use self::replay::Replay;
