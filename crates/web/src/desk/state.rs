//! All that the desk holds, and how it answers.

use std::time::Duration;

use hp67_machine::Model;
use hp67_workbench::player::{Action, Message, Player};
use hp67_workbench::{Setup, Source};

use crate::program::built_in;
use crate::program::history::History;
use crate::program::open::OpenProgram;
use crate::storage::item::Content;
use crate::storage::shelf::Shelf;
use crate::update::News;
use crate::view::advice::{Advice, Doing, OFF};
use crate::view::shelf::Browsing;
use crate::view::storage::Persistence;

pub struct Desk {
    pub(super) player: Player,
    pub(super) is_on: bool,
    /// No key has been pressed since the program was loaded.
    pub(super) is_untouched: bool,
    pub(super) program: OpenProgram,
    pub(super) history: History,
    /// How many programs the editor has had, and the number of its last text.
    pub(super) opening: u32,
    pub(super) typed: u32,
    /// The edition of the calculator's program that the text belongs to.
    pub(super) edition: u64,
    /// The program whose card has gone in, and has not been read yet.
    pub(super) inserted: Option<OpenProgram>,
    pub(super) shelf: Shelf,
    pub(super) browsing: Browsing,
    /// The sides of cards that wait for their other side, and two of them that the user has been asked about.
    pub(super) lone_sides: Vec<Source>,
    pub(super) doubtful_pair: Option<Source>,
    /// The notes on the files that were last opened.
    pub(super) notes: Vec<String>,
    pub(super) persistence: Persistence,
    /// The keys of the transcript to test with, and of the cards that `WDATA` has written since the last request.
    pub(super) transcript: Option<String>,
    pub(super) written: Vec<String>,
    /// This is the tab that the user last did something in, so its state is the one for new tabs.
    pub(super) is_in_use: bool,
    /// When a run that is going on was last stored, and what it was doing.
    pub(super) run_stored: Option<(Duration, Doing)>,

    /// What there is to say to the last request.
    pub(super) answer: Option<Advice>,
    /// How the program has changed since the last update.
    pub(super) change: Option<Change>,
    pub(super) shown_model: Option<Model>,
    pub(super) news: Vec<News>,
}

/// Each takes in the one before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Edited,
    Loaded,
}

/// What to tell the user of a request that failed.
pub type Done = Result<(), String>;

pub const GONE: &str = "That is no longer stored.";

impl Default for Desk {
    fn default() -> Self {
        Self {
            player: Player::new(Setup::default().with_model(Model::Hp67), None, Vec::new()),
            is_on: true,
            is_untouched: true,
            program: OpenProgram::blank(),
            history: History::default(),
            opening: 0,
            typed: 0,
            edition: 0,
            inserted: None,
            shelf: Shelf::default(),
            browsing: Browsing::default(),
            lone_sides: Vec::new(),
            doubtful_pair: None,
            notes: Vec::new(),
            persistence: Persistence::NotAsked,
            transcript: None,
            written: Vec::new(),
            is_in_use: false,
            run_stored: None,
            answer: None,
            change: Some(Change::Edited),
            shown_model: None,
            news: Vec::new(),
        }
    }
}

impl Desk {
    pub(super) fn act(&mut self, action: Action) -> Done {
        self.play(|player| player.act(action))
    }

    pub(super) fn play(&mut self, action: impl FnOnce(&mut Player) -> Option<Message>) -> Done {
        if !self.is_on {
            return Err(OFF.into());
        }
        let message = action(&mut self.player);
        self.tell(message);
        Ok(())
    }

    pub(super) fn tell(&mut self, message: Option<Message>) {
        match message {
            Some(Message::Keys(fault)) if fault.is_error() => self.complain(Message::Keys(fault).to_string()),
            Some(message) => self.say(message.to_string()),
            None => {}
        }
    }

    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.answer = Some(Advice { is_answer: true, ..Advice::remark(text) });
    }

    pub(super) fn complain(&mut self, text: impl Into<String>) {
        self.answer = Some(Advice { is_answer: true, ..Advice::error(text) });
    }

    pub(super) fn note_change(&mut self, change: Change) {
        self.change = self.change.max(Some(change));
    }

    /// A built-in or stored program.
    pub(super) fn find_program(&self, id: &str) -> Option<OpenProgram> {
        built_in::program(id).or_else(|| OpenProgram::stored(id, &self.shelf))
    }

    /// Every stored and built-in program. Each is read on the way.
    pub(super) fn all_programs(&self) -> impl Iterator<Item = OpenProgram> {
        let stored = self.shelf.items().filter_map(|(key, _)| OpenProgram::stored(key, &self.shelf));
        stored.chain(built_in::all().iter().map(|(_, program)| program.clone()))
    }

    pub(super) fn transcript_text(&self) -> &str {
        match self.transcript.as_ref().and_then(|key| self.shelf.get(key)).map(|item| &item.content) {
            Some(Content::Transcript(text)) => text,
            _ => "",
        }
    }

    pub(super) fn show_transcript(&mut self) {
        self.news.push(News::Transcript { text: self.transcript_text().into() });
    }
}
