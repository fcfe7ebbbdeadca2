//! The text follows what keys and cards do to the program in the calculator.

use hp67_compiler::Compiled;
use hp67_machine::Step;
use hp67_workbench::Document;
use hp67_workbench::player::Action;

use super::state::Desk;
use crate::program::open::{OpenProgram, edited};
use crate::storage::record::Home;

impl Desk {
    pub(super) fn follow_calculator(&mut self) {
        if self.player.session().edition() != self.edition {
            self.follow_another_program();
        } else if self.has_keyed_edit() && self.program.is_faulty() {
            self.refuse_keyed_edit();
        } else if self.has_keyed_edit() {
            self.write_keyed_edit();
        }
    }

    fn has_keyed_edit(&self) -> bool {
        self.player.calculator().program().codes() != self.player.loaded().card.program.codes()
    }

    /// A card, `MERGE` or `CLPRGM` has been, or has been taken back. The program that was there stays as it is stored.
    fn follow_another_program(&mut self) {
        let in_memory = self.player.program();
        let has_its_steps = |program: &OpenProgram| {
            program
                .compiled()
                .is_some_and(|own| own.card.program == in_memory.card.program && own.title == in_memory.title)
        };
        let is_taken_back = self.player.session().edition() < self.edition;
        let known = match self.inserted.take() {
            _ if is_taken_back => self.all_programs().find(has_its_steps),
            inserted => inserted.filter(has_its_steps),
        };
        let program = match known {
            Some(program) => program,
            None if in_memory.card.program.codes().is_empty() => OpenProgram::blank(),
            None => self.stored_as_new(&in_memory.title.clone(), in_memory),
        };
        self.open_in_editor(program);
    }

    fn stored_as_new(&mut self, name: &str, program: Compiled) -> OpenProgram {
        let is_only_steps = program.title.is_empty() && program.origins.get(Step::FIRST).is_none();
        let keyed = Document::default().with_steps(&program.card.program).filter(|_| is_only_steps);
        let document = keyed.map(|document| with_needed_angle(document.with_settings(program.card.settings), &program));
        let mut new = OpenProgram::new(name, document.unwrap_or_else(|| Document::of(program)), Home::None);
        new.is_listed = true;
        new.store_as_new(&mut self.shelf);
        new
    }

    /// The steps in the calculator are not those of the text, so the edit has no place there.
    fn refuse_keyed_edit(&mut self) {
        while self.has_keyed_edit() && self.player.act(Action::Back).is_none() {}
        if self.has_keyed_edit() {
            self.player.replace_program(self.player.loaded().clone());
        }
        self.edition = self.player.session().edition();
        self.complain("Keys cannot edit the program while its text has errors. Mend those in the workbench first.");
    }

    fn write_keyed_edit(&mut self) {
        let in_memory = self.player.program();
        self.program.is_listed |= self.program.document().is_blank();
        match self.program.document().with_steps(&in_memory.card.program) {
            Some(document) if self.program.is_listed => {
                self.revise(None, with_needed_angle(document.with_settings(in_memory.card.settings), &in_memory), None);
            }
            Some(document) => self.revise(None, with_needed_angle(document, &in_memory), None),
            None => {
                let copy = self.stored_as_new(&edited(&self.program.name), in_memory);
                let (old, new) = (&self.program.name, &copy.name);
                self.say(format!(
                    "The layout of “{old}” has no room for this edit, so it stays as it is. You now edit “{new}”."
                ));
                self.open_in_editor(copy);
            }
        }
    }
}

/// Steps that are keyed in are meant for the mode that the calculator is in.
fn with_needed_angle(document: Document, in_memory: &Compiled) -> Document {
    let is_needed = document.program().is_ok_and(|program| program.check_angle().is_err());
    if is_needed { document.with_angle(in_memory.card.settings.angle) } else { document }
}
