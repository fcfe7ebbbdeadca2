//! Storing the tab's state, and bringing it back.

use std::time::Duration;

use hp67_compiler::{Compiled, Remedy};
use hp67_workbench::{Bookmark, Document, Remarks};

use super::state::{Desk, Done};
use crate::program::open::OpenProgram;
use crate::storage::outbox::STATE_KEY;
use crate::storage::record::{Home, InEditor, TabState, VERSION};
use crate::update::News;
use crate::view::advice::Doing;
use crate::view::storage::Persistence;

/// How often the state of a running program is stored.
const RUN_STORED_EVERY: Duration = Duration::from_secs(1);

impl Desk {
    pub(super) fn start(&mut self, session: Vec<(String, String)>, local: Vec<(String, String)>) -> Done {
        let state_in = |entries: &[(String, String)]| {
            entries.iter().find(|(key, _)| key == STATE_KEY).map(|(_, state)| state.clone())
        };
        let (own, latest) = (state_in(&session), state_in(&local));
        let is_local_empty = local.is_empty();
        self.shelf.outbox.holds_state = latest.is_some();
        local.into_iter().for_each(|(key, value)| self.shelf.note(key, Some(value)));
        if let Some(text) = own.or(latest) {
            match TabState::read(&text) {
                Ok(state) => self.restore(state, is_local_empty),
                Err(why) => {
                    self.shelf.rescue(text);
                    return Err(format!(
                        "The stored state {why}, so the calculator starts afresh. It is kept under Programs."
                    ));
                }
            }
        }
        if self.shelf.items().count() < self.shelf.all().len() {
            return Err(
                "Something stored cannot be read. Under Programs you can save it as a file, or delete it.".into()
            );
        }
        Ok(())
    }

    fn restore(&mut self, state: TabState, is_local_empty: bool) {
        let InEditor { name, home, text, unstored, listed, faulty } = state.program;
        self.player = state.player.resume();
        self.is_on = state.on;
        self.is_untouched = self.player.recording().is_some_and(|recording| recording.is_empty());
        self.take_transcript(state.transcript);

        let at_home = match &home {
            Home::BuiltIn(id) | Home::Shelf(id) => self.find_program(id),
            Home::None => None,
        };
        let was_cleared = is_local_empty && state.shared;
        let is_to_be_stored = at_home.is_none() && home != Home::None && (unstored || was_cleared);
        // If another tab has replaced or deleted the text, this one has its own version, which is stored only if edited.
        let mut program = match (text, at_home) {
            (Some(text), _) => OpenProgram::new(&name, (&text).into(), home),
            (None, Some(program)) => program,
            (None, None) if self.player.loaded().card.program.codes().is_empty() => OpenProgram::blank(),
            (None, None) => OpenProgram::new(&name, Document::of(self.player.loaded().clone()), home),
        };
        program.is_listed = listed;
        if is_to_be_stored && !program.document().is_blank() {
            program.store_as_new(&mut self.shelf);
        }
        if was_cleared {
            self.is_in_use = true;
            self.complain("The browser has cleared this page’s storage. Only what is in this tab is left.");
        }
        // An older hp67 may have loaded a reading that is now in doubt.
        if !faulty && is_in_doubt(program.document()) {
            self.player.replace_program(Compiled::default());
        }
        self.open_in_editor(program);
    }

    /// That tab is now the one in use. This one's state must take in the text of its program, if that is gone.
    pub(super) fn note_other_tab(&mut self, key: String, value: Option<String>) {
        self.is_in_use = false;
        if self.program.key() == Some(&key) {
            self.shelf.outbox.touch();
        }
        self.shelf.outbox.holds_state |= key == STATE_KEY && value.is_some();
        self.shelf.note(key, value);
    }

    /// This tab still has all that was stored, unless it was never written.
    pub(super) fn notice_empty_storage(&mut self) {
        if std::mem::take(&mut self.shelf.outbox.holds_state) {
            self.shelf.store_again();
            self.shelf.outbox.touch();
            self.is_in_use = true;
            if !self.shelf.all().is_empty() {
                self.complain(
                    "The browser had cleared this page’s storage. All under Programs is stored again from this tab.",
                );
            }
        }
    }

    /// A run is stored when it starts, pauses, goes on and ends, and now and then in between. `wait` is how long until
    /// the calculator has more to do.
    pub(super) fn note_progress(&mut self, now: Duration, wait: Option<Duration>) {
        let doing = Doing::of(&self.player);
        let is_due = match (self.run_stored, wait) {
            (None, None) => false,
            (Some((then, did)), Some(_)) => did != doing || now.saturating_sub(then) >= RUN_STORED_EVERY,
            _ => true,
        };
        if is_due {
            self.run_stored = wait.map(|_| (now, doing));
            self.shelf.outbox.touch();
        }
    }

    /// What the page is to do with the browser's storage.
    pub(super) fn storage_news(&mut self) -> Vec<News> {
        let mut news = Vec::new();
        if self.shelf.outbox.is_ready() {
            let state = serde_json::to_string(&self.tab_state()).unwrap_or_default();
            news.push(News::Write { chains: self.shelf.outbox.batch(&state, self.is_in_use) });
        }
        // Some browsers put the question to the user, who should first have something to keep.
        if self.persistence == Persistence::NotAsked && !self.shelf.all().is_empty() {
            self.persistence = Persistence::Asked;
            news.push(News::Persist);
        }
        news
    }

    fn tab_state(&self) -> TabState {
        let (program, document) = (&self.program, self.program.document());
        let unstored = program.key().is_some_and(|key| self.shelf.outbox.has_failed(Some(key)));
        let is_at_home = match program.home() {
            Home::BuiltIn(_) => !document.is_blank(),
            Home::Shelf(key) => !document.is_blank() && !unstored && self.shelf.get(key).is_some(),
            Home::None => false,
        };
        let program = InEditor {
            name: program.name.clone(),
            home: program.home().clone(),
            text: (!is_at_home).then(|| document.into()),
            unstored,
            listed: program.is_listed,
            faulty: program.is_faulty(),
        };
        let outbox = &self.shelf.outbox;
        TabState {
            version: VERSION,
            on: self.is_on,
            player: Bookmark::of(&self.player),
            program,
            transcript: self.transcript.clone(),
            shared: outbox.holds_state || self.is_in_use && outbox.fault().is_none(),
        }
    }
}

fn is_in_doubt(document: &Document) -> bool {
    let errors = document.program().err().map(Remarks::from).unwrap_or_default().diagnostics;
    errors.iter().any(|error| matches!(error.remedy(), Some(Remedy::Allow(_))))
}
