//! The files of other emulators. A format is a module here, and a row of the table in `format.rs`.

mod card;
mod contents;
mod format;
mod hp67emu;
mod mockingbirdnest;
mod pairs;
mod panamatik;
mod rich_text;
mod teenix;
mod x11_card;
mod x11_items;
mod x11_memory;

pub use self::card::{CardFile, CardSide, Written};
pub use self::contents::Holding;
pub use self::format::CardFormat;
