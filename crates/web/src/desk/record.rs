//! The stored state of one tab.

use hp67_machine::{Location, Step};
use serde::{Deserialize, Serialize};

use super::editing::{Change, Home, Program};
use super::paper::Paper;
use super::shelf::{self, VERSION};
use super::{Desk, Done};
use hp67_workbench::player::{Action, Pace, Place};
use hp67_workbench::{Bookmark, Document};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Record {
    version: u32,
    on: bool,
    real_pace: bool,
    /// The three parts of a [`Bookmark`].
    program: String,
    state: String,
    history: Option<(String, String)>,
    name: String,
    home: Home,
    listed: bool,
    transcript: Option<String>,
    paper: Vec<String>,
    breakpoints: Vec<usize>,
    watches: Vec<String>,
}

impl Desk {
    pub fn record(&self) -> String {
        let Bookmark { program, state, history, .. } = Bookmark::of(&self.player, &self.start);
        let record = Record {
            version: VERSION,
            on: self.is_on,
            real_pace: self.player.pace() == Pace::Real,
            program,
            state,
            history,
            name: self.program.name.clone(),
            home: self.program.home.clone(),
            listed: self.program.is_listed,
            transcript: self.transcript.clone(),
            paper: self.paper.last(Paper::MOST_KEPT, &self.player),
            breakpoints: self.player.breakpoints().iter().map(|step| step.number()).collect(),
            watches: self.player.watches().iter().map(Location::to_string).collect(),
        };
        serde_json::to_string(&record).unwrap_or_default()
    }

    /// A record that cannot be read goes to the shelf, since the next one will take its place.
    pub(super) fn start_from(&mut self, record: Option<String>, stored: Vec<(String, String)>) -> Done {
        stored.into_iter().for_each(|(key, value)| self.shelf.note(key, Some(value)));
        if let Some(text) = record
            && let Err(why) = shelf::read(&text).and_then(|record| self.restore(record).map_err(|_| "is damaged"))
        {
            self.shelf.store(text, None);
            return Err(format!("The stored state {why}, so the calculator starts afresh. It is kept under Programs."));
        }
        if self.shelf.has_unreadable() {
            return Err(
                "Something stored cannot be read. Under Programs you can save it as a file, or delete it.".into()
            );
        }
        Ok(())
    }

    fn restore(&mut self, record: Record) -> Done {
        let mut bookmark = Bookmark::default();
        (bookmark.program, bookmark.state, bookmark.history) = (record.program, record.state, record.history);
        self.resume(&bookmark)?;
        self.set_pace(record.real_pace);
        let steps =
            record.breakpoints.into_iter().filter_map(Step::new).map(|step| Action::Break(Some(Place::Step(step))));
        for action in steps.chain(record.watches.iter().filter_map(|name| Location::from_name(name)).map(Action::Watch))
        {
            self.player.act(action);
        }
        (self.is_on, self.paper) = (record.on, Paper::new(record.paper, &self.player));
        self.take_transcript(record.transcript);

        // Another tab may have replaced the text, or storage may have had no room for it.
        let in_memory = self.player.program();
        let text = match &record.home {
            Home::BuiltIn(id) | Home::Shelf(id) => self.find_program(id),
            Home::None => None,
        };
        self.program = match text {
            Some(program) if program.loaded.card.program == in_memory.card.program => program,
            Some(program) if program.document.program().is_err() => Program { loaded: in_memory, ..program },
            _ if in_memory.card.program == Default::default() => Program::default(),
            _ => {
                self.program = Program::new(&record.name, Document::of(in_memory), Home::None);
                if record.home != Home::None {
                    self.shelve(false);
                }
                self.program.clone()
            }
        };
        (self.program.is_listed, self.change) = (record.listed, Some(Change::Rewritten));
        Ok(())
    }
}
