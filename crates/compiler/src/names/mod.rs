//! The names that source gives to registers, labels and constants.
//!
//! They are no part of the program. Each step remembers the name that it was written with, and keeps it for as long as
//! the name still fits, whatever is keyed in around it.

mod declaration;
mod misfit;
mod step;

pub use self::declaration::{Declaration, Meaning};
pub(crate) use self::misfit::{Misfit, misfit};
pub use self::step::NamedStep;
