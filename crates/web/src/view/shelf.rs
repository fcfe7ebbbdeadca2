//! The list under Programs.

use serde::Serialize;

use crate::program::built_in;
use crate::program::open::OpenProgram;
use crate::request::{Choice, Request, SortOrder};
use crate::storage::item::Content;
use crate::storage::shelf::{Shelf, Stored};

/// The last moment that a browser can show, in milliseconds since 1970. A backup could state any.
const LAST_DATE: u64 = 8_640_000_000_000_000;
const UNREADABLE: &str = "A stored record";

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ShelfView {
    /// The built-in programs, and then the user's things, as far as the search finds them.
    pub entries: Vec<Entry>,
    /// How many that is, if there is a search.
    pub found: String,
    pub undo: Option<Choice>,
    /// Nothing of the user's is stored.
    pub is_empty: bool,
}

/// How the user looks through the list.
#[derive(Default)]
pub(crate) struct Browsing {
    pub search: String,
    pub order: SortOrder,
}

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

impl ShelfView {
    pub(crate) fn of(shelf: &Shelf, Browsing { search, order }: &Browsing) -> Self {
        let search = search.to_lowercase();
        let is_searched = !search.trim().is_empty();
        let is_found = |(entry, text): &(Entry, &str)| {
            let words = if is_searched { words_of(entry, text) } else { String::new() };
            search.split_whitespace().all(|word| words.contains(word))
        };
        let own = shelf.all().iter().map(|(key, stored)| (own_entry(key.clone(), stored), program_text(stored)));
        let mut own: Vec<Entry> = own.filter(is_found).map(|(entry, _)| entry).collect();
        own.sort_by_cached_key(|entry| {
            let saved = entry.saved.unwrap_or(0);
            let rank = match order {
                SortOrder::Newest => LAST_DATE - saved,
                SortOrder::Oldest => saved,
                SortOrder::Name => 0,
            };
            (rank, for_sorting(&entry.name))
        });
        let built_in = built_in::all().iter().map(|(id, program)| (built_in_entry(id, program), ""));
        let entries: Vec<Entry> = built_in.filter(is_found).map(|(entry, _)| entry).chain(own).collect();

        let all = shelf.all().len() + built_in::all().len();
        let undo = |stored: &Stored| {
            let name = stored.item.as_ref().map_or(UNREADABLE, |item| &item.name);
            Choice::plain(format!("Undo: bring back “{name}”"), Request::Undelete)
        };
        Self {
            found: if is_searched { format!("{} of {all} found", entries.len()) } else { String::new() },
            entries,
            undo: shelf.last_deleted().map(undo),
            is_empty: shelf.all().is_empty(),
        }
    }
}

fn program_text(stored: &Stored) -> &str {
    match stored.item.as_ref().map(|item| &item.content) {
        Ok(Content::Program(text)) => &text.text,
        _ => "",
    }
}

/// What a search looks in: the name, and a program's legends and comments. Its steps would have any number.
fn words_of(entry: &Entry, text: &str) -> String {
    let prose = text.lines().filter_map(|line| line.strip_prefix("@key").or_else(|| Some(line.split_once(';')?.1)));
    [&*entry.name, &entry.about].into_iter().chain(prose).collect::<Vec<_>>().join(" ").to_lowercase()
}

/// With zeros before its numbers, so that 9 comes before 10.
fn for_sorting(name: &str) -> String {
    let characters: Vec<char> = name.to_lowercase().chars().collect();
    let padded =
        |run: &[char]| format!("{:0>1$}", String::from_iter(run), if run[0].is_ascii_digit() { 12 } else { 0 });
    characters.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()).map(padded).collect()
}

fn built_in_entry(id: &str, program: &OpenProgram) -> Entry {
    let first_line = program.compiled().and_then(|compiled| compiled.notes.lines().next()).unwrap_or_default();
    let about = first_line.split_once(": ").map_or(first_line, |(_, about)| about).into();
    Entry { id: id.into(), kind: EntryKind::BuiltIn, name: program.name.clone(), about, saved: None }
}

fn own_entry(id: String, stored: &Stored) -> Entry {
    match &stored.item {
        Ok(item) => {
            let kind = match item.content {
                Content::Program(_) => EntryKind::Program,
                Content::Data(_) => EntryKind::Data,
                Content::Transcript(_) => EntryKind::Transcript,
            };
            Entry { id, kind, name: item.name.clone(), about: String::new(), saved: Some(item.saved.min(LAST_DATE)) }
        }
        Err(why) => {
            let (name, about) = (UNREADABLE.into(), format!("It {why}."));
            Entry { id, kind: EntryKind::Unreadable, name, about, saved: None }
        }
    }
}
