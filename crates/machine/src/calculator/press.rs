//! Physical keys going down and coming up.
//!
//! See `docs/calculator/keyboard.md`, sections 6 and 7.

use serde::{Deserialize, Serialize};

use super::{Calculator, Event};
use crate::{Key, Meaning, Mode, Model, PhysicalKey, Prefix};

/// A key that is down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Held {
    key: PhysicalKey,
    /// It is `SST`, `BST` or a starting `R/S`, in RUN mode.
    pub shows_step: bool,
}

impl Calculator {
    /// The presses that wait for the rest of a whole key.
    pub fn prefix(&self) -> Prefix {
        self.prefix
    }

    /// The key that is down.
    pub fn held_key(&self) -> Option<PhysicalKey> {
        self.held.map(|held| held.key)
    }

    /// What a key of this model would do if it went down now. A user key with a default function means that function.
    pub fn meaning(&self, key: PhysicalKey) -> Meaning {
        match self.prefix.then(key) {
            _ if self.is_occupied() => Meaning::Interruption,
            Meaning::Key(Key::User(user)) => {
                Meaning::Key(self.default_function(user).map_or(Key::User(user), Key::from))
            }
            meaning => meaning,
        }
    }

    /// A key of this model goes down, and acts. This returns what it did. See [`activity`](Self::activity) for what is
    /// due afterwards.
    ///
    /// In RUN mode `SST`, `BST` and a starting `R/S` show their step until [`key_up`](Self::key_up), and nothing is due
    /// meanwhile. No press is lost: a key that is still down comes up first, and a step that it asked for is executed.
    pub fn key_down(&mut self, key: PhysicalKey, output: &mut dyn FnMut(Event)) -> Meaning {
        self.release();
        if self.step_due {
            self.step(output);
        }
        let meaning = self.meaning(key);
        match meaning {
            Meaning::Key(whole) => self.press(whole, output),
            Meaning::Prefix(prefix) => self.prefix = prefix,
            Meaning::Interruption => self.interrupt(output),
        }
        let shows_step = self.step_due || meaning == Meaning::Key(Key::BackStep) && self.mode == Mode::Run;
        self.held = Some(Held { key, shows_step });
        meaning
    }

    /// A key comes up. Nothing happens unless it is the one that went down last.
    pub fn key_up(&mut self, key: PhysicalKey) {
        if self.held_key() == Some(key) {
            self.release();
        }
    }

    /// Lets up the key that is down, and forgets any prefix.
    pub fn reset_keyboard(&mut self) {
        self.prefix = Prefix::default();
        self.release();
    }

    pub(super) fn release(&mut self) {
        self.held = None;
        self.settle();
    }

    /// Whether a key that is down keeps a pause from running out, and the switch from being noticed.
    pub(super) fn awaits_release(&self) -> bool {
        self.held.is_some_and(|held| held.shows_step || self.model == Model::Hp67)
    }
}
