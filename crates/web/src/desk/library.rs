//! Looking after what is under Programs, without loading it.

use hp67_workbench::{Document, FileNames, SaveFormat};

use super::editing::plain_name;
use super::state::{Desk, Done, GONE};
use crate::program::export::{CARD_FORMAT, Export, NamedFiles, card_file};
use crate::program::open::OpenProgram;
use crate::storage::backup;
use crate::storage::item::Content;
use crate::storage::shelf::Stored;

const BACKUP_NAME: &str = "hp67-programs.zip";

impl Desk {
    /// A program's `@title` follows its name, as it does in the editor.
    pub(super) fn rename_item(&mut self, id: &str, name: &str) -> Done {
        let (item, name) = (self.shelf.get(id).ok_or(GONE)?, plain_name(name).ok_or("A name cannot be empty.")?);
        if self.program.key() == Some(id) && !self.program.document().is_blank() {
            self.rename(&name);
            return Ok(());
        }
        let mut renamed = item.clone();
        if let Content::Program(text) = &mut renamed.content {
            *text = (&Document::from(&*text).retitled(&name)).into();
        }
        renamed.name = name;
        let key = self.shelf.store(renamed, Some(id));
        if self.transcript.as_deref() == Some(id) {
            self.transcript = Some(key);
        }
        Ok(())
    }

    /// A program stays in the editor, and is stored again only if it is edited.
    pub(super) fn delete(&mut self, id: &str) {
        self.shelf.delete(id);
        if self.transcript.as_deref() == Some(id) {
            self.take_transcript(None);
        }
    }

    pub(super) fn save_all(&mut self) -> Done {
        if self.shelf.all().is_empty() {
            return Err("Nothing of yours is stored yet.".into());
        }
        // The oldest of a name gets the plain file name, which any transcript has for it.
        let mut all: Vec<&Stored> = self.shelf.all().values().collect();
        all.sort_by_key(|stored| stored.item.as_ref().map(|item| item.saved).ok());
        let (mut names, mut files, mut records) = (FileNames::default(), Vec::new(), Vec::new());
        for stored in all {
            let title = stored.item.as_ref().map_or("Unreadable record", |item| &item.name);
            // The stem depends on which files there are, so they are made with a stand-in for it.
            let endings = files_of(stored, "_");
            let named = |stem: &str| endings.iter().map(|(name, _)| name.replacen('_', stem, 1)).collect::<Vec<_>>();
            let stem = names.claim(title, named);
            let own: NamedFiles = named(&stem).into_iter().zip(endings.into_iter().map(|(_, bytes)| bytes)).collect();
            records.push(backup::record_for(&stored.text, &own));
            files.extend(own);
        }
        let advice = "Open it in another browser to have the same there.".into();
        self.download_zip(BACKUP_NAME.into(), &[files, records].concat(), [advice]);
        Ok(())
    }
}

/// An item as the command and other programs read it.
fn files_of(stored: &Stored, stem: &str) -> NamedFiles {
    let one = |extension: &str, bytes: &[u8]| vec![(format!("{stem}.{extension}"), bytes.into())];
    let Ok(item) = &stored.item else { return one("txt", stored.text.as_bytes()) };
    match &item.content {
        Content::Program(text) => {
            let program = OpenProgram::new(&item.name, text.into(), Default::default());
            let saved = Export { program: &program, keyed_settings: None }.saved(stem, SaveFormat::Source, None);
            // A listing with errors cannot be made source.
            saved.map_or_else(|_| one("txt", text.text.as_bytes()), |saved| saved.files)
        }
        Content::Data(_) => {
            one(CARD_FORMAT.extension(), &item.content.card().as_ref().map(card_file).unwrap_or_default())
        }
        Content::Transcript(text) => one("transcript", text.as_bytes()),
    }
}
