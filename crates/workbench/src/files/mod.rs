//! From the bytes of files to programs and cards, and back.

mod document;
pub(crate) mod editing;
mod other_side;
mod remarks;
mod save;
mod source;
pub(crate) mod text_file;

pub use self::document::{Brought, Delivery, Document};
pub use self::other_side::Beside;
pub use self::remarks::Remarks;
pub use self::save::{SaveFormat, Saved};
pub use self::source::{OpenError, Opened, Source, with_slashes};
