//! Who does the work. This crate starts no threads, so a front end brings its own.

/// A part of the work, for a front end that shows its progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Finding the other sides of cards.
    Pairing,
    /// Reading programs and cards.
    Reading,
    /// Replaying examples.
    Testing,
    /// Looking for near copies.
    Comparing,
    /// Making the pages of a site.
    Publishing,
}

/// Does the same work on many items, on as many threads as it likes.
pub trait Workers {
    /// The results, in the order of the items.
    fn map<T: Sync, R: Send>(&self, stage: Stage, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R>;
}

/// Does it on the caller's thread.
#[derive(Clone, Copy, Debug)]
pub struct InTurn;

impl Workers for InTurn {
    fn map<T: Sync, R: Send>(&self, _: Stage, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        items.iter().map(work).collect()
    }
}
