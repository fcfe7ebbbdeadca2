//! From the bytes of files to programs and cards, and back.

mod delivery;
mod document;
pub(crate) mod editing;
mod other_side;
mod remarks;
mod save;
mod source;
pub(crate) mod text_file;

pub use self::delivery::{Brought, Delivery};
pub use self::document::Document;
pub use self::other_side::Beside;
pub use self::remarks::Remarks;
pub use self::save::{SaveFormat, Saved};
pub use self::source::{OpenError, Opened, Source, with_slashes};
