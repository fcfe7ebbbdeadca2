//! A player with what lies around it: the program's text, the shelf, the paper and a transcript to test with.
//!
//! The page in the browser sends `Request`s to a `Desk` and draws its `Report`s. These types are declared here once, and
//! the page's TypeScript is checked against them.

mod built_in;
mod editing;
mod examining;
mod faceplate;
mod link;
mod opening;
mod program_view;
mod record;
mod report;
mod request;
mod saving;
mod shelf;
#[cfg(test)]
mod tests;
mod trial;

use std::time::Duration;

use hp67_machine::{Location, Mode, Model, PhysicalKey, Step};

use self::editing::{Change, Program};
use self::faceplate::Faceplate;
use self::program_view::ProgramView;
use self::report::{News, Report, View};
use self::request::{File, Request};
use self::shelf::{Content, Shelf};
pub use self::trial::Trial;
use hp67_workbench::player::{Action, Breakpoint, Message, Pace, Player};
use hp67_workbench::{Document, Setup, print_mode_named};

/// The lines of paper that the page shows.
const PAPER_SHOWN: usize = 300;

pub struct Desk {
    player: Player,
    is_on: bool,
    /// The cards that the player has been given, which its transcript needs.
    cards: Vec<File>,
    program: Program,
    /// How the program has changed since the last report.
    change: Option<Change>,
    shelf: Shelf,
    /// The keys of the transcript to test with, and of the card that `WDATA` has written since the last request.
    transcript: Option<String>,
    written: Option<String>,
    news: Vec<News>,
}

/// What to tell the user of a request that failed.
type Done = Result<(), String>;

impl Default for Desk {
    fn default() -> Self {
        Self {
            player: Player::new(Setup::default().with_model(Model::Hp67), None, Vec::new()),
            is_on: true,
            cards: Vec::new(),
            program: Program::default(),
            change: Some(Change::Loaded),
            shelf: Shelf::default(),
            transcript: None,
            written: None,
            news: vec![News::Faceplate { faceplate: Faceplate::of(Model::Hp67) }, saving::formats()],
        }
    }
}

impl Desk {
    pub fn handle(&mut self, request: Request, date: u64) {
        self.shelf.date = date;
        self.keep_keyed_edits();
        if !matches!(request, Request::KeyUp { .. } | Request::HoldPause { .. } | Request::Stored { .. }) {
            self.written = None;
            self.say("");
        }
        if let Err(text) = self.serve(request) {
            self.complain(text);
        }
    }

    fn serve(&mut self, request: Request) -> Done {
        let model = self.player.calculator().model();
        let key = |code| PhysicalKey::from_code(model, code).ok_or("There is no such key.");
        match request {
            Request::Start { record, stored } => self.start_from(record, stored)?,
            Request::Stored { key, value } => self.shelf.note(key, value),

            Request::KeyDown { code } => self.act(Action::KeyDown(key(code)?))?,
            Request::KeyUp { code } => self.act(Action::KeyUp(key(code)?))?,
            Request::Keys { line } => self.play(|player| player.type_line(&line))?,
            Request::HoldPause { held } => self.player.hold_pause(held),
            Request::Power { on } => self.power(on),
            Request::Mode { program } => self.act(Action::Switch(if program { Mode::Program } else { Mode::Run }))?,
            Request::Printer { position } => self.act(Action::PrintSwitch(print_mode_named(&position)?))?,
            Request::Model { model } => {
                self.player.change_model(model.into());
                self.show_model();
            }
            Request::Pace { real } => self.set_pace(real),
            Request::BlankCard => self.act(Action::BlankCard)?,

            Request::Stop => self.act(Action::Stop)?,
            Request::Continue => self.act(Action::Continue)?,
            Request::Step => self.act(Action::Step)?,
            Request::Over => self.act(Action::Over)?,
            Request::Back => self.act(Action::Back)?,
            Request::Break { step } => self.act(Action::Break(Step::new(step).map(Breakpoint::Step)))?,
            Request::Watch { register } => {
                self.act(Action::Watch(Location::from_name(&register).ok_or("There is no such register.")?))?;
            }

            Request::Open { files } => self.open(files)?,
            Request::Paste { text } => self.paste(text)?,
            Request::OpenLink { fragment } => self.open_link(&fragment)?,
            Request::Take { id } => self.take(&id)?,
            Request::Insert { id } => self.insert(&id)?,
            Request::Delete { id } => self.delete(&id),

            Request::New => self.load(Program::default()),
            Request::Edit { text } => self.edit(self.program.document.with_text(&text), Change::Edited)?,
            Request::Rename { name } => self.rename(&name),
            Request::ChooseListing { listing } => self.choose(|document| document.listing = listing)?,
            Request::ChooseKeyCodes { model } => self.choose(|document| document.key_codes = Some(model.into()))?,

            Request::EditTranscript { text } => self.edit_transcript(text),
            Request::KeepKeys => self.keep_keys()?,
            Request::Examine { own, repair } => self.news.push(News::Examine { order: self.order(own, repair) }),

            Request::SaveProgram { format } => self.save_program(&format)?,
            Request::Publish { format } => self.publish(&format)?,
            Request::SaveItem { id, format } => self.save_item(&id, &format)?,
            Request::SaveTranscript => self.save_transcript()?,
            Request::SavePaper => self.download(vec![("paper.txt".into(), self.paper_text().into())]),
            Request::CopyPaper => self.news.push(News::Copy { text: self.paper_text() }),
            Request::TearPaper => self.player.tear_paper(),
            Request::Link => self.link()?,
        }
        Ok(())
    }

    pub fn tick(&mut self, now: Duration) -> Option<Duration> {
        let tick = self.player.tick(now);
        self.tell(tick.message);
        for card in tick.written {
            // A loop that writes for ever keeps to one card.
            let name = self.written.as_ref().and_then(|key| self.shelf.get(key)).map(|item| item.name.clone());
            let key = match name {
                Some(name) => self.shelf.put(self.written.take(), &name, Content::data(card)),
                None => self.shelf.add("Data card", Content::data(card)),
            };
            let name = self.shelf.get(&key).map_or("", |item| &item.name);
            self.say(format!("The registers are on “{name}”, which is kept under Programs."));
            self.written = Some(key);
        }
        tick.wait
    }

    pub fn report(&mut self) -> Report {
        self.keep_keyed_edits();
        let mut news = self.shelf.news(built_in::entries);
        news.append(&mut self.news);
        news.extend(self.change.take().map(|change| {
            let Program { name, document, loaded, .. } = &self.program;
            let model = self.player.calculator().model();
            let program =
                ProgramView::new(name, document, loaded, self.player.first_keys(), self.has_own_examples(), model);
            News::Program { program, edited: change == Change::Edited, loaded: change == Change::Loaded }
        }));
        let lines = self.player.paper().lines();
        let hidden = lines.len().saturating_sub(PAPER_SHOWN);
        Report { view: View::of(&self.player, self.is_on, lines.skip(hidden).map(String::from).collect()), news }
    }

    fn paper_text(&self) -> String {
        self.player.paper().lines().map(|line| format!("{line}\n")).collect()
    }

    fn act(&mut self, action: Action) -> Done {
        self.play(|player| player.act(action))
    }

    fn play(&mut self, action: impl FnOnce(&mut Player) -> Option<Message>) -> Done {
        if !self.is_on {
            return Err("The calculator is off. Slide its switch to ON.".into());
        }
        let message = action(&mut self.player);
        self.tell(message);
        Ok(())
    }

    fn set_pace(&mut self, is_real: bool) {
        self.player.act(Action::Pace(Some(if is_real { Pace::Real } else { Pace::Full })));
    }

    /// Switching off loses everything in the calculator. The program's text is on the shelf by then.
    fn power(&mut self, is_on: bool) {
        if !is_on {
            self.player.switch_off_and_on();
            self.load(Program::default());
        }
        self.is_on = is_on;
    }

    /// Gives the calculator the program's steps: the stack, the registers and the switches stay.
    fn give_program(&mut self) {
        self.is_on = true;
        self.player.replace_program(self.program.loaded.clone());
    }

    fn show_model(&mut self) {
        self.news.push(News::Faceplate { faceplate: Faceplate::of(self.player.calculator().model()) });
        self.change = self.change.max(Some(Change::Rewritten));
    }

    fn tell(&mut self, message: Option<Message>) {
        if let Some(message) = message {
            self.set_message(message.to_string(), matches!(&message, Message::Keys(fault) if fault.is_error()));
        }
    }

    fn say(&mut self, text: impl Into<String>) {
        self.set_message(text.into(), false);
    }

    fn complain(&mut self, text: String) {
        self.set_message(text, true);
    }

    fn set_message(&mut self, text: String, is_error: bool) {
        self.news.retain(|news| !matches!(news, News::Say { .. }));
        self.news.push(News::Say { text, is_error });
    }

    /// The document of a built-in or shelved program.
    fn find_program(&self, id: &str) -> Option<Program> {
        built_in::program(id).or_else(|| {
            let item = self.shelf.get(id)?;
            let Content::Program(text) = &item.content else { return None };
            Some(Program::new(&item.name, Document::from(text), editing::Home::Shelf(id.into())))
        })
    }
}
