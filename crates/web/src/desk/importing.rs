//! Importing a text that is refused, and going through its marked steps.

use hp67_compiler::import::MarkedSource;
use hp67_workbench::Document;

use super::state::{Desk, Done, GONE};
use crate::storage::item::Content;

impl Desk {
    /// The result is another program, so the text stays under Programs as it came.
    pub(super) fn import(&mut self) -> Done {
        let document = self.program.document();
        let imported = document.source().import(&document.options()).map_err(|error| error.to_string())?;
        let mut source = Document::default().with_text(&imported.to_source());
        source.is_strict = true;
        let name = format!("{} (imported)", self.program.name);
        let key = self.shelf.find_or_add(&name, Content::Program((&source).into()));
        self.load(self.find_program(&key).ok_or(GONE)?);
        self.say(format!("{}.", imported.tally()));
        Ok(())
    }

    /// Writes a choice in the place of a mark, as an edit that Undo takes back.
    pub(super) fn settle(&mut self, step: usize, choice: &str) -> Done {
        let document = self.program.document();
        let source = MarkedSource::of(&document.text);
        let index = source.marks().iter().position(|(marked, _)| marked.step == step);
        let text = index.zip(choice.parse().ok()).and_then(|(index, filling)| source.settled(index, filling));
        let settled = document.with_text(&text.ok_or("That step is no longer marked.")?);
        self.revise(None, settled, None);
        Ok(())
    }
}
