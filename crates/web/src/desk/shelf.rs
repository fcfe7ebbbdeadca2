//! The user's programs, data cards and transcripts, and the format in which a browser stores them.
//!
//! A stored item never changes. An edit is stored under a new key and then removes the old one, so two tabs that edit
//! one program end with a version each, and a write that fails loses nothing.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use hp67_compiler::CardFile;
use hp67_machine::{Card, DataCard, Side};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::report::{Entry, EntryKind, News};
use super::request::ModelName;
use hp67_workbench::Document;

/// That of every stored record.
pub const VERSION: u32 = 1;
const PREFIX: &str = "hp67.item.";

#[derive(Default)]
pub struct Shelf {
    /// With the text as it is stored, for those that cannot be read.
    items: BTreeMap<String, Result<Item, String>>,
    /// What the page is yet to store or remove.
    changes: Vec<News>,
    is_shown: bool,
    /// The time of the last request, in milliseconds since 1970.
    pub date: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    version: u32,
    pub name: String,
    saved: u64,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Content {
    Program(Text),
    /// The 34 words of each side.
    Data(Vec<Vec<u32>>),
    Transcript(String),
}

/// A [`Document`], as it is stored and linked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Text {
    text: String,
    strict: bool,
    listing: Option<usize>,
    key_codes: Option<ModelName>,
}

impl From<&Document> for Text {
    fn from(document: &Document) -> Self {
        let Document { text, is_strict, listing, key_codes, .. } = document.clone();
        Self { text, strict: is_strict, listing, key_codes: key_codes.map(Into::into) }
    }
}

impl From<&Text> for Document {
    fn from(text: &Text) -> Self {
        let mut document = Self::default().with_text(&text.text);
        (document.is_strict, document.listing) = (text.strict, text.listing);
        document.key_codes = text.key_codes.map(Into::into);
        document
    }
}

impl Content {
    pub fn data(card: DataCard) -> Self {
        Self::Data(Card::Data(card).sides().iter().map(|side| side.words().into()).collect())
    }

    /// It as a card, unless it is a transcript or has errors.
    pub fn card(&self) -> Option<CardFile> {
        let sides = match self {
            Self::Program(text) => return Document::from(text).program().ok().map(Into::into),
            Self::Data(sides) => sides,
            Self::Transcript(_) => return None,
        };
        let side = |words: &Vec<u32>| Side::from_words(words[..].try_into().ok()?).ok();
        let sides = sides.iter().map(side).collect::<Option<Vec<_>>>()?;
        Card::from_sides(*sides.first()?, sides.get(1).copied()).ok().map(Into::into)
    }
}

/// Reads a stored record, or says why it cannot be.
pub fn read<T: DeserializeOwned>(text: &str) -> Result<T, &'static str> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    match serde_json::from_str(text) {
        Ok(Versioned { version }) if version > VERSION => Err("comes from a newer hp67"),
        _ => serde_json::from_str(text).map_err(|_| "is damaged"),
    }
}

fn read_item(text: &str) -> Result<Item, &'static str> {
    let item: Item = read(text)?;
    let is_unsound = matches!(item.content, Content::Data(_)) && item.content.card().is_none();
    if is_unsound { Err("is damaged") } else { Ok(item) }
}

impl Shelf {
    /// Notes what the browser's storage holds under a key.
    pub fn note(&mut self, key: String, value: Option<String>) {
        self.is_shown = false;
        match value.filter(|_| key.starts_with(PREFIX)) {
            Some(value) => self.items.insert(key, read_item(&value).map_err(|_| value)),
            None => self.items.remove(&key),
        };
    }

    pub fn get(&self, key: &str) -> Option<&Item> {
        self.items.get(key)?.as_ref().ok()
    }

    pub fn unreadable(&self, key: &str) -> Option<&str> {
        self.items.get(key)?.as_ref().err().map(String::as_str)
    }

    pub fn has_unreadable(&self) -> bool {
        self.items.values().any(Result::is_err)
    }

    pub fn items(&self) -> impl Iterator<Item = (&String, &Item)> {
        self.items.iter().filter_map(|(key, item)| Some((key, item.as_ref().ok()?)))
    }

    /// Adds an item under a name that no other has, unless it is there already. Returns its key.
    pub fn add(&mut self, name: &str, content: Content) -> String {
        let is_copy = |item: &Item| item.content == content && item.name.starts_with(name);
        if let Some((key, _)) = self.items().find(|(_, item)| is_copy(item)) {
            return key.clone();
        }
        let names = [name.into()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
        let free = { names }.find(|name: &String| self.items().all(|(_, item)| item.name != *name));
        self.put(None, &free.unwrap_or_default(), content)
    }

    /// Stores an item in place of another, and returns its key.
    pub fn put(&mut self, replaces: Option<String>, name: &str, content: Content) -> String {
        let item = Item { version: VERSION, name: name.into(), saved: self.date, content };
        self.store(serde_json::to_string(&item).unwrap_or_default(), replaces)
    }

    /// Stores a text, which may be a record that cannot be read and must not be lost.
    pub fn store(&mut self, value: String, replaces: Option<String>) -> String {
        let mut hasher = DefaultHasher::new();
        value.hash(&mut hasher);
        let key = format!("{PREFIX}{:016x}", hasher.finish());
        let replaces = replaces.filter(|old| *old != key);
        replaces.iter().for_each(|old| self.note(old.clone(), None));
        self.note(key.clone(), Some(value.clone()));
        self.changes.push(News::Store { key: key.clone(), value, replaces });
        key
    }

    pub fn remove(&mut self, key: &str) {
        self.note(key.into(), None);
        self.changes.push(News::Remove { key: key.into() });
    }

    /// What the page is to store, and the entries if they have changed. The user's come after these, newest first.
    pub fn news(&mut self, built_in: impl FnOnce() -> Vec<Entry>) -> Vec<News> {
        let mut news = std::mem::take(&mut self.changes);
        if !std::mem::replace(&mut self.is_shown, true) {
            let mut own: Vec<_> = self.items.iter().map(|(key, item)| entry(key, item)).collect();
            own.sort_by_key(|entry| std::cmp::Reverse(entry.saved));
            news.push(News::Shelf { entries: built_in().into_iter().chain(own).collect() });
        }
        news
    }
}

fn entry(key: &str, item: &Result<Item, String>) -> Entry {
    let (kind, name, about, saved) = match item {
        Ok(Item { name, saved, content, .. }) => {
            let kind = match content {
                Content::Program(_) => EntryKind::Program,
                Content::Data(_) => EntryKind::Data,
                Content::Transcript(_) => EntryKind::Transcript,
            };
            (kind, name.clone(), String::new(), Some(*saved))
        }
        Err(text) => {
            let about = format!("It {}.", read_item(text).err().unwrap_or_default());
            (EntryKind::Unreadable, "A stored record".into(), about, None)
        }
    };
    Entry { id: key.into(), kind, name, about, saved }
}
