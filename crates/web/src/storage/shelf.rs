//! The user's programs, data cards and transcripts.
//!
//! A stored item never changes. An edit is stored under a new key and then removes the old one, so two tabs that edit
//! one program end with a version each.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::item::{Content, Item};
use super::outbox::Outbox;
use super::version::Unreadable;

const PREFIX: &str = "hp67.item.";

#[derive(Default)]
pub struct Shelf {
    items: BTreeMap<String, Stored>,
    /// What was deleted in this tab, with its key, the latest last.
    deleted: Vec<(String, Stored)>,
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
        let taken: HashSet<&String> =
            self.items().map(|(_, item)| &item.name).filter(|it| it.starts_with(name)).collect();
        let free = names.find(|name: &String| !taken.contains(name));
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
        self.deleted.extend(self.items.remove_entry(key));
        self.is_shown = false;
        self.outbox.delete(key);
    }

    pub fn last_deleted(&self) -> Option<&Stored> {
        self.deleted.last().map(|(_, stored)| stored)
    }

    /// Takes back the last deletion. The item has its old key, by which a tab may still know it.
    pub fn undelete(&mut self) {
        if let Some((key, Stored { text, .. })) = self.deleted.pop() {
            self.outbox.put(&key, text.clone(), None);
            self.note(key, Some(text));
        }
    }

    /// Adds an item of a backup with its own name and date, unless it is there already. It replaces nothing.
    pub fn restore(&mut self, text: String) {
        let restored = Item::read(&text).ok();
        let is_the_same = |stored: &Stored| match stored.item.as_ref().ok().zip(restored.as_ref()) {
            Some((own, restored)) => own.name == restored.name && own.content == restored.content,
            None => stored.text == text,
        };
        if !self.items.values().any(is_the_same) {
            self.store_text(text, None);
        }
    }

    /// Writes every item again, after the browser's storage has been cleared.
    pub fn store_again(&mut self) {
        for (key, stored) in &self.items {
            self.outbox.put(key, stored.text.clone(), None);
        }
    }

    /// Stores an item with the date that it has, and returns its key.
    pub fn store(&mut self, item: Item, replaces: Option<&str>) -> String {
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
