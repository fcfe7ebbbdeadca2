//! From the bytes of files to programs and cards, and back.

mod collection;
mod delivery;
mod document;
pub(crate) mod editing;
mod finding;
mod formatting;
mod importing;
pub mod link;
mod naming;
mod other_side;
mod remarks;
mod save;
mod source;
mod store;
pub(crate) mod text_file;
pub mod zip;

pub(crate) use self::collection::{Collection, once_each};
pub use self::delivery::{Brought, Delivery};
pub use self::document::Document;
pub use self::finding::{Found, Wanted};
pub use self::naming::{FileNames, file_stem};
pub use self::remarks::Remarks;
pub use self::save::{SaveFormat, Saved};
pub use self::source::{OpenError, Opened, Source, with_slashes};
pub use self::store::Files;
