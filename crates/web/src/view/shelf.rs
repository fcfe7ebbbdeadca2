//! The list under Programs.

use std::cmp::Reverse;

use serde::Serialize;

use crate::program::built_in;
use crate::storage::item::Content;
use crate::storage::shelf::{Shelf, Stored};

/// A built-in program, or something of the user's.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub id: String,
    pub kind: EntryKind,
    pub name: String,
    pub about: String,
    pub saved: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum EntryKind {
    BuiltIn,
    Program,
    Data,
    Transcript,
    Unreadable,
}

/// The built-in programs, and then all that is the user's, newest first.
pub(crate) fn entries(shelf: &Shelf) -> Vec<Entry> {
    let built_in = built_in::all().iter().map(|(id, program)| {
        let first_line = program.compiled().and_then(|compiled| compiled.notes.lines().next()).unwrap_or_default();
        let about = first_line.split_once(": ").map_or(first_line, |(_, about)| about).into();
        Entry { id: id.clone(), kind: EntryKind::BuiltIn, name: program.name.clone(), about, saved: None }
    });
    let mut own: Vec<Entry> = shelf.all().iter().map(|(key, stored)| own_entry(key.clone(), stored)).collect();
    own.sort_by_key(|entry| Reverse(entry.saved));
    built_in.chain(own).collect()
}

fn own_entry(id: String, stored: &Stored) -> Entry {
    match &stored.item {
        Ok(item) => {
            let kind = match item.content {
                Content::Program(_) => EntryKind::Program,
                Content::Data(_) => EntryKind::Data,
                Content::Transcript(_) => EntryKind::Transcript,
            };
            Entry { id, kind, name: item.name.clone(), about: String::new(), saved: Some(item.saved) }
        }
        Err(why) => {
            let (name, about) = ("A stored record".into(), format!("It {why}."));
            Entry { id, kind: EntryKind::Unreadable, name, about, saved: None }
        }
    }
}
