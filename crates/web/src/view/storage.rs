//! What the user should know about the browser's storage.

use serde::Serialize;

use crate::request::StorageFault;
use crate::storage::shelf::Shelf;

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct StorageView {
    /// What stays wrong until it is put right, or nothing.
    pub warning: &'static str,
    /// What may go wrong, or nothing.
    pub caution: &'static str,
    /// Leaving the page would lose something.
    pub has_unstored_work: bool,
}

/// Whether the browser has promised not to clear the storage by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Persistence {
    NotAsked,
    Asked,
    Granted,
    Refused,
}

impl StorageView {
    pub(crate) fn of(shelf: &Shelf, persistence: Persistence) -> Self {
        Self {
            warning: match shelf.outbox.fault() {
                Some(StorageFault::Full) => {
                    "The browser’s storage is full, so your latest work is not kept. Save it as a file, or delete \
                     something under Programs."
                }
                Some(StorageFault::Blocked) => {
                    "The browser blocks storage for this page, so nothing is kept when you leave. Save your work as a file."
                }
                None => "",
            },
            caution: match persistence {
                // The list under Programs hides the warning, and shows this.
                _ if shelf.outbox.has_failed(None) => {
                    "The browser has not stored all that is under Programs. Keep a copy with “Save all”."
                }
                Persistence::Refused => {
                    "The browser has not granted lasting storage, so it may clear your programs. Keep a copy with “Save \
                     all”, under Programs."
                }
                _ => "",
            },
            has_unstored_work: shelf.outbox.has_failed(None),
        }
    }
}
