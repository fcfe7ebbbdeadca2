//! The user's programs, data cards and transcripts.
//!
//! A stored item never changes. An edit is stored under a new key and then removes the old one, so two tabs that edit
//! one program end with a version each.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::item::{Content, Item};
use super::outbox::Outbox;
use super::version::Unreadable;

const PREFIX: &str = "hp67.item.";

#[derive(Default)]
pub struct Shelf {
    items: BTreeMap<String, Stored>,
    pub outbox: Outbox,
    /// The page has been given its items as they are now.
    pub is_shown: bool,
    /// The time of the last request, in milliseconds since 1970.
    pub date: u64,
}

/// An item with its text as it is stored, which is all there is of one that cannot be read.
pub struct Stored {
    pub text: String,
    pub item: Result<Item, Unreadable>,
}

impl Shelf {
    /// Notes what the browser's storage holds under a key.
    pub fn note(&mut self, key: String, value: Option<String>) {
        if !key.starts_with(PREFIX) {
            return;
        }
        self.is_shown = false;
        match value {
            Some(text) => self.items.insert(key, Stored { item: Item::read(&text), text }),
            None => self.items.remove(&key),
        };
    }

    pub fn get(&self, key: &str) -> Option<&Item> {
        self.items.get(key)?.item.as_ref().ok()
    }

    pub fn all(&self) -> &BTreeMap<String, Stored> {
        &self.items
    }

    /// Those that can be read.
    pub fn items(&self) -> impl Iterator<Item = (&String, &Item)> {
        self.items.iter().filter_map(|(key, stored)| Some((key, stored.item.as_ref().ok()?)))
    }

    /// The key of such an item, which is added unless it is there already.
    pub fn find_or_add(&mut self, name: &str, content: Content) -> String {
        let found = self.items().find(|(_, item)| item.content == content && item.name.starts_with(name));
        found.map(|(key, _)| key.clone()).unwrap_or_else(|| self.add(name, content))
    }

    /// Adds an item under a name that no other has, and returns its key.
    pub fn add(&mut self, name: &str, content: Content) -> String {
        let mut names = [name.into()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
        let free = names.find(|name: &String| self.items().all(|(_, item)| item.name != *name));
        self.store(Item::new(&free.unwrap_or_default(), self.date, content), None)
    }

    /// Stores an item in place of another, and returns its key.
    pub fn replace(&mut self, old: &str, name: &str, content: Content) -> String {
        self.store(Item::new(name, self.date, content), Some(old))
    }

    /// Keeps a tab's state that cannot be read, since the next one will take its place.
    pub fn rescue(&mut self, state: String) {
        let key = self.store_text(state, None);
        self.outbox.hold_state_for(key);
    }

    pub fn delete(&mut self, key: &str) {
        self.note(key.into(), None);
        self.outbox.delete(key);
    }

    /// Writes every item again, after the browser's storage has been cleared.
    pub fn store_again(&mut self) {
        for (key, stored) in &self.items {
            self.outbox.put(key, stored.text.clone(), None);
        }
    }

    fn store(&mut self, item: Item, replaces: Option<&str>) -> String {
        self.store_text(serde_json::to_string(&item).unwrap_or_default(), replaces)
    }

    fn store_text(&mut self, text: String, replaces: Option<&str>) -> String {
        let mut hasher = DefaultHasher::new();
        text.hash(&mut hasher);
        let key = format!("{PREFIX}{:016x}", hasher.finish());
        if let Some(old) = replaces {
            self.note(old.into(), None);
        }
        self.note(key.clone(), Some(text.clone()));
        self.outbox.put(&key, text, replaces);
        key
    }
}
