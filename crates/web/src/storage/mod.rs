//! What the page keeps in the browser, and in a link.

pub(crate) mod backup;
pub mod item;
pub(crate) mod link;
pub mod outbox;
pub(crate) mod record;
pub(crate) mod shelf;
mod version;
