//! An HP-67 or HP-97 in use. A [`Source`] opens any program from its bytes.

mod other_side;
mod remarks;
mod save;
mod source;

pub use other_side::Beside;
pub use remarks::Remarks;
pub use save::{SaveFormat, Saved};
pub use source::{OpenError, Opened, Source};
