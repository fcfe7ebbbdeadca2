//! Loading programs, and the user's edits of the program and the transcript.

use hp67_compiler::text::printable;
use hp67_compiler::{CardFile, Compiled};
use hp67_machine::Mode;
use hp67_workbench::player::Action;
use hp67_workbench::{Document, Source};

use super::state::{Change, Desk, Done};
use crate::program::history::{Direction, History, Revision};
use crate::program::open::OpenProgram;
use crate::request::Doubt;
use crate::storage::item::Content;

/// A typed name as one line, unless it is blank.
pub fn plain_name(typed: &str) -> Option<String> {
    Some(printable(&typed.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned()).filter(|it| !it.is_empty())
}

impl Desk {
    /// Loads a program as its card would: it sets the flags and modes, and leaves the stack and registers.
    /// The registers of a memory image follow it as a data card.
    pub(super) fn load(&mut self, program: OpenProgram) {
        self.player.act(Action::Clear);
        // Even the steps that are there already start afresh.
        self.player.replace_program(Compiled::default());
        self.is_on = true;
        self.is_untouched = true;
        self.open_in_editor(program);
        self.note_change(Change::Loaded);
        if self.player.switch() == Mode::Program && !self.program.document().is_blank() {
            self.player.act(Action::Switch(Mode::Run));
        }
        let name = format!("{} data", self.program.name);
        let card = self.program.compiled().cloned().map(CardFile::from);
        if let Some((registers, _)) = card.and_then(|card| card.registers_as_card(&name)) {
            self.player.act(Action::Card(name.into(), Box::new(registers)));
        }
    }

    /// Makes another program the one that is edited.
    pub(super) fn open_in_editor(&mut self, program: OpenProgram) {
        self.program = program;
        self.history = History::default();
        self.opening += 1;
        self.edition = self.player.session().edition();
        self.inserted = None;
        self.give_program();
    }

    /// The calculator gets what the text gives, and keeps what it has while the text has errors.
    fn give_program(&mut self) {
        if let Some(mut compiled) = self.program.compiled().cloned() {
            // A transcript must not count on them, since the source that is saved beside it has none.
            compiled.registers = None;
            self.is_on |= !compiled.card.program.codes().is_empty();
            self.player.replace_program(compiled);
        }
        self.note_change(Change::Edited);
    }

    /// Makes an edit that Undo takes back. `typed_at` is its time, if it is typing.
    pub(super) fn revise(&mut self, name: Option<&str>, document: Document, typed_at: Option<u64>) {
        let is_new_text = document != *self.program.document();
        if is_new_text {
            self.history.note(self.revision(None), typed_at);
        }
        if is_new_text || name.is_some_and(|name| name != self.program.name) {
            self.program.revise(name, document, &mut self.shelf);
        }
        self.give_program();
    }

    pub(super) fn type_text(&mut self, text: &str, opening: u32, typed: u32) -> Done {
        self.typed = typed;
        self.note_change(Change::Edited);
        if text.len() > Source::MOST_BYTES {
            return Err("The text is larger than the limit of 4 MiB, so it is neither read nor kept.".into());
        }
        if opening != self.opening {
            let late = Document::default().with_text(text);
            self.shelf.find_or_add("Typed while loading", Content::Program((&late).into()));
            self.say("What you typed while another program was loading is kept under Programs.");
            return Ok(());
        }
        // Emptying the editor is never part of other typing, so that Undo brings back all that was there.
        let typed_at = Some(self.shelf.date).filter(|_| !text.trim().is_empty());
        self.program.is_listed = false;
        self.revise(None, self.program.document().with_text(text), typed_at);
        Ok(())
    }

    pub(super) fn rename(&mut self, name: &str) {
        if let Some(name) = plain_name(name) {
            self.revise(Some(&name), self.program.document().retitled(&name), Some(self.shelf.date));
        }
    }

    /// Says how the text is to be read. That makes it another program for the calculator.
    pub(super) fn choose(&mut self, choose: impl FnOnce(&mut Document)) {
        let mut document = self.program.document().clone();
        choose(&mut document);
        self.player.replace_program(Compiled::default());
        self.is_untouched = true;
        self.revise(None, document, None);
        self.note_change(Change::Loaded);
    }

    pub(super) fn allow(&mut self, doubt: Doubt, is_allowed: bool) {
        self.choose(|document| {
            document.allowed.retain(|&lint| lint != doubt.lint());
            document.allowed.extend(is_allowed.then_some(doubt.lint()));
        });
    }

    /// Changes the program, the transcript or both, as one edit.
    pub(super) fn revise_both(&mut self, program: Option<String>, transcript: Option<String>) {
        let old_transcript = transcript.as_ref().map(|_| self.transcript_text().into());
        self.history.note(self.revision(old_transcript), None);
        let own = self.program.document();
        let document = program.map_or_else(|| own.clone(), |text| own.with_text(&text));
        self.go_to(Revision { name: String::new(), document, transcript });
    }

    pub(super) fn undo_or_redo(&mut self, direction: Direction) {
        let present = self.revision(Some(self.transcript_text().into()));
        if let Some(revision) = self.history.go(direction, present) {
            self.go_to(revision);
        }
    }

    fn revision(&self, transcript: Option<String>) -> Revision {
        Revision { name: self.program.name.clone(), document: self.program.document().clone(), transcript }
    }

    fn go_to(&mut self, Revision { name, document, transcript }: Revision) {
        if let Some(text) = transcript {
            self.store_transcript(text);
            self.show_transcript();
        }
        // A reading that is no longer allowed must not stay in the calculator.
        if document.allowed != self.program.document().allowed {
            self.player.replace_program(Compiled::default());
        }
        // A program that was emptied out of the editor is still stored, and is taken up again.
        let is_that_program = |program: &OpenProgram| program.name == name && *program.document() == document;
        let is_emptied = self.program.document().is_blank();
        if let Some(program) = is_emptied.then(|| self.all_programs().find(is_that_program)).flatten() {
            self.program = program;
        } else if document != *self.program.document() {
            self.program.revise(None, document, &mut self.shelf);
        }
        self.give_program();
    }

    pub(super) fn type_transcript(&mut self, text: String) {
        self.history.forget_transcripts();
        self.store_transcript(text);
    }

    pub(super) fn take_transcript(&mut self, key: Option<String>) {
        self.history.forget_transcripts();
        self.transcript = key;
        self.show_transcript();
    }

    /// A blank text replaces nothing.
    fn store_transcript(&mut self, text: String) {
        let old = self.transcript.take().and_then(|key| Some((self.shelf.get(&key)?.name.clone(), key)));
        self.transcript = match old {
            _ if text.trim().is_empty() => None,
            Some((name, key)) => Some(self.shelf.replace(&key, &name, Content::Transcript(text))),
            None => Some(self.shelf.add("Transcript", Content::Transcript(text))),
        };
    }
}
