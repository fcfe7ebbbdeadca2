//! What the page keeps in the browser, and in a link.

pub mod item;
pub(crate) mod link;
pub mod outbox;
pub(crate) mod record;
pub(crate) mod shelf;
mod version;
