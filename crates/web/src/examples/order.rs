//! What a run of examples is given, and how it finds its cards.

use std::path::Path;

use hp67_compiler::CardFile;
use hp67_workbench::{Document, Remarks, Source, Suite, file_stem};
use serde::{Deserialize, Serialize};

use crate::program::export::card_file;
use crate::request::File;
use crate::storage::item::{Content, Text};

/// All that a trial needs, since it has a worker to itself.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Order {
    pub program: Text,
    /// Without one, the program's own page has the examples.
    pub transcript: Option<String>,
    /// The examples are the program's own, and not the user's transcript.
    pub own: bool,
    /// The cards that a transcript may name: those that were inserted, and those on the shelf.
    pub cards: Vec<File>,
    pub shelf: Vec<(String, Content)>,
    pub repair: bool,
}

impl Order {
    pub fn document(&self) -> Document {
        Document::from(&self.program)
    }

    /// The examples with their cards. They run on the program in the editor, whichever one a transcript names.
    pub fn suite(&self) -> Result<(Suite, Vec<CardFile>), Remarks> {
        let transcript = self.transcript.as_deref().map(|text| Source::new("the transcript", text));
        let suite = Suite::read(&transcript.unwrap_or_else(|| self.document().source()))?;
        let mut wanted = suite.setup().wanted();
        wanted.program = None;
        let files: Vec<Source> = wanted.cards.iter().filter_map(|path| self.file_at(path)).collect();
        let cards = wanted.open(&files[..])?.cards;
        Ok((suite, cards))
    }

    /// The card that was inserted under this name, or else the stored item that is called so.
    fn file_at(&self, path: &Path) -> Option<Source> {
        let name = path.to_string_lossy();
        if let Some(inserted) = self.cards.iter().find(|file| file.name == name) {
            return Some(Source::new(name, &*inserted.bytes));
        }
        let stem = file_stem(&path.file_stem()?.to_string_lossy());
        let stored = self.shelf.iter().filter(|(name, _)| file_stem(name) == stem).find_map(|(_, item)| item.card())?;
        Some(Source::new(name, card_file(&stored)))
    }
}
