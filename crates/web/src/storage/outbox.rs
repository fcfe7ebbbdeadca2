//! What is yet to be written to the browser's storage, and in which order.
//!
//! An item is written before the one that it replaces is removed, and the tab's state, which names items, after both.
//! So a write that fails loses nothing. The page answers one batch before it gets the next.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::request::StorageFault;

/// The key of a tab's state in its session storage. Local storage has that of the tab last used, for a new one.
pub const STATE_KEY: &str = "hp67.state";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Area {
    Local,
    Session,
}

/// Without a value, it removes the key.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Write {
    pub area: Area,
    pub key: String,
    pub value: Option<String>,
}

#[derive(Default)]
pub(crate) struct Outbox {
    unstored: BTreeMap<String, Unstored>,
    deleted: BTreeSet<String>,
    /// The item that holds a state which could not be read. No state may take its place until that is stored.
    rescue: Option<String>,
    /// The chains that the page is working on, without their values.
    sent: Option<Vec<Vec<Write>>>,
    is_due: bool,
    fault: Option<StorageFault>,
    /// Local storage is known to hold a state, so it can only be empty if it has been cleared.
    pub holds_state: bool,
}

struct Unstored {
    value: String,
    /// The keys of its earlier versions.
    replaces: Vec<String>,
}

impl Write {
    fn set(area: Area, key: &str, value: &str) -> Self {
        Self { area, key: key.into(), value: Some(value.into()) }
    }

    fn remove(key: &str) -> Self {
        Self { area: Area::Local, key: key.into(), value: None }
    }
}

impl Outbox {
    pub fn put(&mut self, key: &str, value: String, replaces: Option<&str>) {
        let mut replaces = replaces.map(|old| self.forget(old)).unwrap_or_default();
        replaces.extend(self.forget(key));
        replaces.retain(|old| old != key);
        self.deleted.remove(key);
        self.unstored.insert(key.into(), Unstored { value, replaces });
        self.is_due = true;
    }

    pub fn delete(&mut self, key: &str) {
        let keys = self.forget(key);
        self.deleted.extend(keys);
        self.is_due = true;
    }

    /// Drops a write that waits. Returns every key under which a version of the item may be stored.
    fn forget(&mut self, key: &str) -> Vec<String> {
        let earlier = self.unstored.remove(key).into_iter().flat_map(|unstored| unstored.replaces);
        earlier.chain([key.into()]).collect()
    }

    pub fn hold_state_for(&mut self, key: String) {
        self.rescue = Some(key);
    }

    /// The tab's state has changed. Whatever has failed is then tried again too.
    pub fn touch(&mut self) {
        self.is_due = true;
    }

    pub fn is_ready(&self) -> bool {
        self.is_due && self.sent.is_none()
    }

    pub fn fault(&self) -> Option<StorageFault> {
        self.fault
    }

    /// Whether an item, or else any, could not be stored.
    pub fn has_failed(&self, key: Option<&str>) -> bool {
        self.fault.is_some() && key.map_or(!self.unstored.is_empty(), |key| self.unstored.contains_key(key))
    }

    /// The next chains of writes. Each is given up at its first that fails.
    ///
    /// All are one chain while storage works. After a fault each item has its own, so that what fits is stored.
    pub fn batch(&mut self, state: &str, is_for_new_tabs: bool) -> Vec<Vec<Write>> {
        let mut chains: Vec<Vec<Write>> = self.deleted.iter().map(|key| vec![Write::remove(key)]).collect();
        for (key, Unstored { value, replaces }) in &self.unstored {
            let removals = replaces.iter().map(|old| Write::remove(old));
            chains.push([Write::set(Area::Local, key, value)].into_iter().chain(removals).collect());
        }
        if !self.rescue.as_deref().is_some_and(|key| self.has_failed(Some(key))) {
            chains.push(vec![Write::set(Area::Session, STATE_KEY, state)]);
        }
        if is_for_new_tabs && !self.has_failed(None) {
            chains.push(vec![Write::set(Area::Local, STATE_KEY, state)]);
        }
        if self.fault.is_none() {
            chains = vec![chains.concat()];
        }
        let outline = |Write { area, key, value }: &Write| Write {
            area: *area,
            key: key.clone(),
            value: value.as_ref().map(|_| String::new()),
        };
        self.sent = Some(chains.iter().map(|chain| chain.iter().map(outline).collect()).collect());
        self.is_due = false;
        chains
    }

    /// Takes the page's answer to the last batch.
    pub fn written(&mut self, faults: &[Option<StorageFault>]) {
        let chains = self.sent.take().unwrap_or_default();
        let done = chains.iter().zip(faults).filter(|(_, fault)| fault.is_none()).flat_map(|(chain, _)| chain);
        for Write { key, value, .. } in done.filter(|write| write.area == Area::Local) {
            match value {
                None => _ = self.deleted.remove(key),
                Some(_) if key == STATE_KEY => self.holds_state = true,
                Some(_) => _ = self.unstored.remove(key),
            }
        }
        let fault = faults.iter().copied().flatten().next();
        // The one long chain does not say which of its writes failed.
        self.is_due |= fault.is_some() && self.fault.is_none();
        self.fault = fault;
    }
}
