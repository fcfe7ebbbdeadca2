//! An HP-67 or HP-97 in use. A [`Source`] opens any program from its bytes.

mod remarks;
mod source;

pub use remarks::Remarks;
pub use source::{OpenError, Opened, Source};
