//! Requests come in, time passes, and updates go out.

use std::time::Duration;

use hp67_machine::{AngleMode, DataCard, Location, Mode, PhysicalKey, Step, UserKey};
use hp67_workbench::player::{Action, Breakpoint, Pace};

use super::saving::formats;
use super::state::{Change, Desk, Done};
use crate::program::history::Direction;
use crate::program::open::OpenProgram;
use crate::request::Request;
use crate::storage::item::Content;
use crate::table::{TableMenus, TableOrder};
use crate::update::{Attention, News, Update};
use crate::view::advice::Advice;
use crate::view::calculator::View;
use crate::view::faceplate::Faceplate;
use crate::view::program::ProgramView;
use crate::view::shelf::{Browsing, ShelfView};
use crate::view::storage::{Persistence, StorageView};

/// The most cards that `WDATA` fills for one request. A loop that writes for ever then keeps to the last.
const MOST_WRITTEN: usize = 10;

impl Desk {
    /// Takes a request. `date` is in milliseconds since 1970.
    pub fn handle(&mut self, request: Request, date: u64) {
        self.shelf.date = date;
        self.follow_calculator();
        match request {
            Request::Written { .. }
            | Request::StorageEmpty
            | Request::Explain { .. }
            | Request::Assist { .. }
            | Request::Persistence { .. }
            | Request::HoldPause { .. } => {}
            Request::Stored { .. } | Request::Browse { .. } | Request::ShowNotes => {}
            Request::Start { .. } | Request::KeyUp { .. } => self.shelf.outbox.touch(),
            _ => self.begin_users_request(),
        }
        if let Err(text) = self.serve(request) {
            self.complain(text);
        }
    }

    fn begin_users_request(&mut self) {
        self.is_in_use = true;
        self.answer = None;
        self.written.clear();
        self.shelf.outbox.touch();
    }

    fn serve(&mut self, request: Request) -> Done {
        let model = self.player.calculator().model();
        let key = |code: i8| PhysicalKey::from_code(model, code).ok_or("There is no such key.");
        self.is_untouched &= !matches!(request, Request::KeyDown { .. } | Request::Keys { .. });
        match request {
            Request::Start { session, local } => self.start(session, local)?,
            Request::Stored { key, value } => self.note_other_tab(key, value),
            Request::StorageEmpty => self.notice_empty_storage(),
            Request::Written { faults } => self.shelf.outbox.written(&faults),
            Request::Persistence { granted: true } => self.persistence = Persistence::Granted,
            Request::Persistence { granted: false } => self.persistence = Persistence::Refused,

            Request::KeyDown { code } => self.act(Action::KeyDown(key(code)?))?,
            Request::KeyUp { code } => self.act(Action::KeyUp(key(code)?))?,
            Request::Keys { line } => self.play(|player| player.type_line(&line))?,
            Request::HoldPause { held } => self.player.hold_pause(held),
            Request::Power { on } => self.power(on),
            Request::Mode { program } => self.move_switch(if program { Mode::Program } else { Mode::Run })?,
            Request::Printer { position } => self.act(Action::PrintSwitch(position.into()))?,
            Request::Model { model } => self.player.change_model(model.into()),
            Request::Pace { real } => {
                _ = self.player.act(Action::Pace(Some(if real { Pace::Real } else { Pace::Full })))
            }
            Request::BlankCard => self.act(Action::BlankCard)?,

            Request::Stop => self.act(Action::Stop)?,
            Request::Continue => self.act(Action::Continue)?,
            Request::Step => self.act(Action::Step)?,
            Request::Over => self.act(Action::Over)?,
            Request::Back => self.act(Action::Back)?,
            Request::Break { step } => self.act(Action::Break(Step::new(step).map(Breakpoint::Step)))?,
            Request::Watch { register } => {
                self.act(Action::Watch(Location::all().nth(register).ok_or("There is no such register.")?))?;
            }

            Request::Open { files, unreadable } => self.open(files, &unreadable)?,
            Request::Paste { text } => self.paste(text)?,
            Request::OpenLink { fragment } => self.open_link(&fragment)?,
            Request::Take { id } => self.take(&id)?,
            Request::Insert { id } => self.insert(&id)?,
            Request::Delete { id } => self.delete(&id),
            Request::Undelete => self.shelf.undelete(),
            Request::RenameItem { id, name } => self.rename_item(&id, &name)?,
            Request::Browse { search, order } => {
                self.browsing = Browsing { search, order };
                self.shelf.is_shown = false;
            }
            Request::ShowNotes => self.show_notes(),
            Request::JoinSides => self.join_sides()?,

            Request::New => {
                self.load(OpenProgram::blank());
                self.news.push(News::Attend { to: Attention::Editor });
            }
            Request::Edit { text, opening, typed } => self.type_text(&text, opening, typed)?,
            Request::Undo => self.undo_or_redo(Direction::Undo),
            Request::Redo => self.undo_or_redo(Direction::Redo),
            Request::Format => self.format()?,
            Request::Assist { wish, text, at } => self.assist(wish, &text, at),
            Request::Rename { name } => self.rename(&name),
            Request::ChooseListing { listing } => self.choose(|document| document.listing = listing),
            Request::ChooseKeyCodes { model } => self.choose(|document| document.key_codes = Some(model.into())),
            Request::ChooseAngle { radians } => {
                let angle = if radians { AngleMode::Radians } else { AngleMode::Degrees };
                self.choose(|document| *document = document.with_angle(angle));
            }
            Request::Explain { key } => self.explain(UserKey::from_name(&key)),
            Request::Allow { doubt, allowed } => self.allow(doubt, allowed),
            Request::Import => self.import()?,
            Request::Settle { step, choice } => self.settle(step, &choice)?,

            Request::EditTranscript { text } => self.type_transcript(text),
            Request::KeepKeys => self.keep_keys()?,
            Request::Examine { own, repair } => self.examine(own, repair),
            Request::ApplyRepair { program, transcript, own } => {
                self.revise_both(program, transcript);
                self.examine(own, false);
            }

            Request::Tabulate { form } => {
                self.news.push(News::Tabulate { order: TableOrder::new(form, &self.program.name, &self.player) });
            }

            Request::SaveProgram { format } => self.save_program(format)?,
            Request::Publish { format } => self.publish(format)?,
            Request::SaveItem { id, format } => self.save_item(&id, format)?,
            Request::SaveAll => self.save_all()?,
            Request::SaveTranscript => self.save_transcript()?,
            Request::SavePaper => self.save_paper(),
            Request::CopyPaper => {
                self.answer = self.lost_paper().map(Advice::remark);
                self.news.push(News::Copy { text: self.paper_text() });
            }
            Request::Copied => self.say(format!("Copied. {}", self.lost_paper().unwrap_or_default()).trim_end()),
            Request::TearPaper => self.player.tear_paper(),
            Request::Link { address } => self.link(&address)?,
        }
        Ok(())
    }

    /// Switching off loses everything in the calculator. The program's text is on the shelf by then.
    fn power(&mut self, is_on: bool) {
        if self.is_on && !is_on {
            self.player.switch_off_and_on();
            self.load(OpenProgram::blank());
        }
        self.is_on = is_on;
    }

    fn move_switch(&mut self, position: Mode) -> Done {
        if position == self.player.switch() { Ok(()) } else { self.act(Action::Switch(position)) }
    }

    /// Does a little of what is due, and says how long until more will be, if ever.
    pub fn tick(&mut self, now: Duration) -> Option<Duration> {
        let tick = self.player.tick(now);
        self.tell(tick.message);
        tick.written.into_iter().for_each(|card| self.keep_written(card));
        self.note_progress(now, tick.wait);
        tick.wait
    }

    fn keep_written(&mut self, card: DataCard) {
        let last = if self.written.len() == MOST_WRITTEN { self.written.pop() } else { None };
        let key = match last.and_then(|key| Some((self.shelf.get(&key)?.name.clone(), key))) {
            Some((name, key)) => self.shelf.replace(&key, &name, Content::data(card)),
            None => self.shelf.add("Data card", Content::data(card)),
        };
        let name = self.shelf.get(&key).map_or("", |item| &item.name);
        self.say(match self.written.len() + 1 {
            1 => format!("The registers are on “{name}”, which is kept under Programs."),
            MOST_WRITTEN => {
                format!("One run fills at most {MOST_WRITTEN} cards, so “{name}” has only what was written last.")
            }
            count => format!("{count} data cards are kept under Programs. The last is “{name}”."),
        });
        self.written.push(key);
    }

    /// How things stand, and what has happened since the last update.
    pub fn update(&mut self) -> Update {
        self.follow_calculator();
        let mut news = self.storage_news();
        let model = self.player.calculator().model();
        if self.shown_model.is_none() {
            news.push(formats());
        }
        if self.shown_model.replace(model) != Some(model) {
            news.push(News::Faceplate { faceplate: Faceplate::of(model) });
            self.note_change(Change::Edited);
        }
        if !std::mem::replace(&mut self.shelf.is_shown, true) {
            news.push(News::Shelf { shelf: ShelfView::of(&self.shelf, &self.browsing) });
        }
        if let Some(change) = self.change.take() {
            news.extend(self.program_news(change));
            news.push(News::TableMenus { menus: TableMenus::of(&self.player) });
        }
        news.append(&mut self.news);
        let advice = Advice::of(self.answer.as_ref(), &self.player, self.is_on, &self.program, self.is_untouched);
        Update {
            view: View::of(&self.player, self.is_on, advice, StorageView::of(&self.shelf, self.persistence)),
            news,
        }
    }

    /// The program, and for one that has just been loaded what the user needs next.
    fn program_news(&self, change: Change) -> Vec<News> {
        let program = ProgramView {
            opening: self.opening,
            typed: self.typed,
            has_examples: self.has_own_examples(),
            ..ProgramView::of(&self.program, &self.history, &self.player)
        };
        let is_loaded = change == Change::Loaded;
        let next = match program.question.clone() {
            _ if !is_loaded || self.program.document().is_blank() => None,
            Some(question) => Some(News::Ask { question }),
            None if self.program.is_faulty() => Some(News::Attend { to: Attention::Errors }),
            None => Some(News::Attend { to: Attention::Calculator }),
        };
        [News::Program { program: Box::new(program), is_loaded }].into_iter().chain(next).collect()
    }
}
