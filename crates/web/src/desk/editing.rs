//! The program's text and the calculator's steps follow each other, and every edit goes to the shelf at once.

use hp67_compiler::Compiled;
use hp67_compiler::text::printable;
use serde::{Deserialize, Serialize};

use super::shelf::Content;
use super::{Desk, Done};
use hp67_workbench::player::Action;
use hp67_workbench::{Document, Source};

#[derive(Clone, Default)]
pub struct Program {
    pub name: String,
    pub document: Document,
    pub home: Home,
    /// What the text gave when it last had no errors.
    pub loaded: Compiled,
    /// The text was written from the calculator's steps, so nothing is lost if it is written again.
    pub is_listed: bool,
}

/// Where the text is kept.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Home {
    #[default]
    None,
    BuiltIn(String),
    Shelf(String),
}

/// How the program has changed. Each takes in those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Edited,
    Rewritten,
    Loaded,
}

impl Program {
    pub fn new(name: &str, document: Document, home: Home) -> Self {
        Self { name: name.into(), loaded: document.program().unwrap_or_default(), document, home, is_listed: false }
    }
}

impl Desk {
    pub(super) fn load(&mut self, program: Program) {
        (self.program, self.change) = (program, Some(Change::Loaded));
        self.player.act(Action::Clear);
        self.give_program();
    }

    pub(super) fn edit(&mut self, document: Document, change: Change) -> Done {
        self.change = self.change.max(Some(change));
        if document.text.len() > Source::MOST_BYTES {
            return Err("The text is larger than the limit of 4 MiB, so it is neither read nor kept.".into());
        }
        if document == self.program.document {
            return Ok(());
        }
        let compiled = document.program();
        (self.program.document, self.program.is_listed) = (document, false);
        self.shelve(true);
        if let Ok(compiled) = compiled {
            self.program.loaded = compiled;
            self.give_program();
        }
        Ok(())
    }

    /// Says how the text is to be read.
    pub(super) fn choose(&mut self, choose: impl FnOnce(&mut Document)) -> Done {
        let mut document = self.program.document.clone();
        choose(&mut document);
        self.edit(document, Change::Loaded)
    }

    pub(super) fn rename(&mut self, name: &str) {
        if !name.trim().is_empty() {
            self.program.name = printable(name.trim()).into();
            if let Home::BuiltIn(_) = self.program.home {
                self.program.home = Home::None;
            }
            self.shelve(true);
        }
        self.change = self.change.max(Some(Change::Edited));
    }

    /// Writes the text again after PRGM mode or a card has changed the steps. A text of the user's stays on the shelf.
    pub(super) fn keep_keyed_edits(&mut self) {
        if *self.player.calculator().program() == self.program.loaded.card.program {
            return;
        }
        let loaded = self.player.program();
        self.change = self.change.max(Some(Change::Rewritten));
        if loaded.card.program == Default::default() {
            self.program = Program::default();
            return;
        }
        let is_same_program = loaded.title == self.program.loaded.title;
        if !is_same_program {
            (self.program.name, self.program.home) = (loaded.title.clone(), Home::None);
        }
        let document = Document::of(loaded.clone());
        (self.program.loaded, self.program.document) = (document.program().unwrap_or(loaded), document);
        self.shelve(self.program.is_listed);
        self.program.is_listed = true;
        self.give_program();
    }

    /// Puts the text on the shelf, in place of its last version or beside it. A blank text replaces nothing.
    pub(super) fn shelve(&mut self, replaces: bool) {
        let Program { name, document, home, .. } = &mut self.program;
        if document.is_blank() {
            (*name, *home) = (String::new(), Home::None);
            return;
        }
        let content = Content::Program((&*document).into());
        let key = match std::mem::take(home) {
            Home::Shelf(old) if replaces => self.shelf.put(Some(old), name, content),
            _ if name.is_empty() => self.shelf.add("My program", content),
            Home::None => self.shelf.add(name, content),
            _ => self.shelf.add(&format!("{} (edited)", name.trim_end_matches(" (edited)")), content),
        };
        *name = self.shelf.get(&key).map(|item| item.name.clone()).unwrap_or_default();
        *home = Home::Shelf(key);
    }
}
