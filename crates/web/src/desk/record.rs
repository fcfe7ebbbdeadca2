//! The stored state of one tab.

use hp67_machine::{Location, Step};
use hp67_workbench::player::{Action, Breakpoint, Pace};
use hp67_workbench::{Bookmark, Document};
use serde::{Deserialize, Serialize};

use super::editing::{Change, Home, Program};
use super::{Desk, Done};

const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    on: bool,
    player: Bookmark,
    name: String,
    home: Home,
    listed: bool,
    transcript: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Version1 {
    on: bool,
    real_pace: bool,
    program: String,
    state: String,
    history: Option<(String, String)>,
    name: String,
    home: Home,
    listed: bool,
    transcript: Option<String>,
    paper: Vec<String>,
    breakpoints: Vec<Step>,
    watches: Vec<String>,
}

impl Record {
    /// Reads a record of any version, or says why it cannot be.
    fn read(text: &str) -> Result<Self, &'static str> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let record = match serde_json::from_str(text) {
            Ok(Versioned { version: 1 }) => serde_json::from_str(text).ok().and_then(Version1::migrated),
            Ok(Versioned { version }) if version > VERSION => return Err("comes from a newer hp67"),
            _ => serde_json::from_str(text).ok(),
        };
        record.ok_or("is damaged")
    }
}

impl Version1 {
    fn migrated(self) -> Option<Record> {
        let history = self.history.as_ref().map(|(program, keys)| (program.as_str(), keys.as_str()));
        let mut player = Bookmark::of_version_1((&self.program, &self.state), history, self.paper).ok()?.resume();
        player.act(Action::Pace(Some(if self.real_pace { Pace::Real } else { Pace::Full })));
        let breaks = self.breakpoints.into_iter().map(|step| Action::Break(Some(Breakpoint::Step(step))));
        for action in breaks.chain(self.watches.iter().filter_map(|name| Location::from_name(name)).map(Action::Watch))
        {
            player.act(action);
        }
        let Self { on, name, home, listed, transcript, .. } = self;
        Some(Record { version: VERSION, on, player: Bookmark::of(&player), name, home, listed, transcript })
    }
}

impl Desk {
    pub fn record(&self) -> String {
        let record = Record {
            version: VERSION,
            on: self.is_on,
            player: Bookmark::of(&self.player),
            name: self.program.name.clone(),
            home: self.program.home.clone(),
            listed: self.program.is_listed,
            transcript: self.transcript.clone(),
        };
        serde_json::to_string(&record).unwrap_or_default()
    }

    /// A record that cannot be read goes to the shelf, since the next one will take its place.
    pub(super) fn start_from(&mut self, record: Option<String>, stored: Vec<(String, String)>) -> Done {
        stored.into_iter().for_each(|(key, value)| self.shelf.note(key, Some(value)));
        if let Some(text) = record
            && let Err(why) = Record::read(&text).map(|record| self.restore(record))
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

    fn restore(&mut self, record: Record) {
        self.player = record.player.resume();
        self.is_on = record.on;
        self.show_model();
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
    }
}
