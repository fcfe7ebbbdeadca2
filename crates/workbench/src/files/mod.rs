//! From the bytes of files to programs and cards, and back.

mod delivery;
mod document;
pub(crate) mod editing;
mod finding;
mod other_side;
mod remarks;
mod save;
mod source;
mod store;
pub(crate) mod text_file;

pub use self::delivery::{Brought, Delivery};
pub use self::document::Document;
pub use self::finding::{Found, Wanted};
pub use self::remarks::Remarks;
pub use self::save::{SaveFormat, Saved};
pub use self::source::{OpenError, Opened, Source, with_slashes};
pub use self::store::Files;
