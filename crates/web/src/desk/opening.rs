//! Getting programs and cards in.

use hp67_compiler::CardFile;
use hp67_compiler::text::printable;
use hp67_workbench::player::Action;
use hp67_workbench::{Brought, Document, Source};

use super::arrival::{Arrival, is_same, lines_of};
use super::state::{Desk, Done, GONE};
use crate::program::open::{OpenProgram, PASTED};
use crate::request::{Choice, File, Request};
use crate::storage::item::Content;
use crate::storage::link;
use crate::update::{Attention, News};
use crate::view::program::Question;

/// Among more programs and cards than this, the user chooses under Programs, where they can be searched.
const MOST_ANSWERS: usize = 8;
/// A question has room for so many lines on the files that were refused.
const MOST_REFUSALS: usize = 3;

impl Desk {
    pub(super) fn open(&mut self, files: Vec<File>, unreadable: &[String]) -> Done {
        let mut arrival = Arrival::of(files, unreadable)?;
        arrival.meet(&mut self.lone_sides);
        if let ([side], []) = (&arrival.lone_sides[..], &arrival.brought[..]) {
            self.offer_partner_for(side);
        }
        self.receive(arrival)
    }

    /// Any two cards with the same settings have headers that fit, so only the user can join such sides.
    fn offer_partner_for(&mut self, side: &Source) {
        let Some(earlier) = self.lone_sides.iter().rfind(|earlier| earlier.completes(side)) else { return };
        let [first, second] = [earlier, side].map(|side| printable(side.name()));
        let question = Question {
            text: format!("Are “{first}” and “{second}” the sides of one card?"),
            note: "Neither their names nor their titles show it.".into(),
            answers: vec![Choice::plain("Yes, join them", Request::JoinSides)],
        };
        self.news.push(News::Ask { question });
        self.doubtful_pair = Some(earlier.clone().with_other_side(side.clone()));
    }

    pub(super) fn join_sides(&mut self) -> Done {
        let card = self.doubtful_pair.take().ok_or("No two sides are waiting.")?;
        self.lone_sides.retain(|lone| !card.sides().any(|side| is_same(side, lone)));
        let mut arrival = Arrival::default();
        arrival.open(&[card]);
        self.receive(arrival)
    }

    /// All that can be read goes to the shelf. One program is loaded and then one data card read; among more, the user
    /// chooses.
    fn receive(&mut self, mut arrival: Arrival) -> Done {
        let kept = arrival.brought.len() + arrival.restored.len();
        let is_collection = kept > MOST_ANSWERS || !arrival.restored.is_empty();
        arrival.restored.drain(..).for_each(|stored| self.shelf.restore(stored));
        let (mut programs, mut cards, mut transcript) = (Vec::new(), Vec::new(), None);
        for (name, brought) in arrival.brought.drain(..) {
            match brought {
                Brought::Program(document) => programs.push(self.keep(&name, &document)),
                Brought::Data(card) => cards.push(self.shelf.find_or_add(&name, Content::data(*card))),
                Brought::Transcript(text) => {
                    transcript = Some(self.shelf.find_or_add(&name, Content::Transcript(text)))
                }
            }
        }
        if is_collection {
            self.news.push(News::Attend { to: Attention::Library });
        } else {
            transcript.iter().try_for_each(|key| self.take(key))?;
            self.take_or_ask(programs, cards, &arrival)?;
        }
        self.report(&arrival, kept, is_collection);
        Ok(())
    }

    fn keep(&mut self, name: &str, document: &Document) -> String {
        self.shelf.find_or_add(name, Content::Program(document.into()))
    }

    fn take_or_ask(&mut self, programs: Vec<String>, cards: Vec<String>, arrival: &Arrival) -> Done {
        match (&programs[..], &cards[..]) {
            ([] | [_], [] | [_]) => programs.iter().chain(&cards).try_for_each(|key| self.take(key))?,
            ([program], _) => {
                self.take(program)?;
                self.ask_which(&cards, arrival);
            }
            _ => self.ask_which(&[programs, cards].concat(), arrival),
        }
        Ok(())
    }

    /// The line above the calculator has room for one note. More are summed up there, and open from it.
    fn report(&mut self, arrival: &Arrival, kept: usize, is_collection: bool) {
        self.notes = arrival.notes();
        let (text, details) = match &self.notes[..] {
            [] if kept > 0 && !is_collection => return,
            [only] if !is_collection => (only.clone(), None),
            notes => (arrival.summary(kept), notes.first().map(|_| Choice::plain("Details", Request::ShowNotes))),
        };
        if arrival.refused().next().is_some() {
            self.complain(text)
        } else {
            self.say(text)
        }
        self.answer.iter_mut().for_each(|answer| answer.choices.extend(details.clone()));
    }

    pub(super) fn show_notes(&mut self) {
        let question = Question { text: "Notes on the files".into(), note: self.notes.join("\n"), answers: Vec::new() };
        self.news.push(News::Ask { question });
    }

    /// A text may have a listing, links or both. A name that was typed into the empty editor is that of the listing.
    pub(super) fn paste(&mut self, text: String) -> Done {
        let links: Vec<_> = hp67_workbench::link::fragments_in(&text).iter().map(|it| link::read(it)).collect();
        let mut arrival = Arrival::default();
        arrival.open(&[Source::new(PASTED, text)]);
        arrival.meet(&mut self.lone_sides);
        if let ([Err(why), ..], []) = (&links[..], &arrival.brought[..])
            && links.iter().all(Result::is_err)
        {
            return Err((*why).into());
        }
        let links: Vec<(String, Document)> = links.into_iter().flatten().collect();
        let is_faulty =
            |(_, brought): &(String, Brought)| matches!(brought, Brought::Program(it) if it.program().is_err());
        if !links.is_empty() && arrival.brought.iter().all(is_faulty) {
            // The words around a link are no listing to mend.
            arrival = Arrival::default();
            if let [(name, document)] = &links[..] {
                return self.load_linked(name, document);
            }
        }
        arrival.brought.extend(links.into_iter().map(|(name, document)| (name, Brought::Program(document))));

        let typed_name = Some(self.program.name.clone()).filter(|_| self.program.document().is_blank());
        let opening = self.opening;
        self.receive(arrival)?;
        if let Some(name) = typed_name.filter(|_| self.opening != opening && self.program.name.starts_with(PASTED)) {
            self.rename(&name);
        }
        Ok(())
    }

    fn ask_which(&mut self, keys: &[String], arrival: &Arrival) {
        let answer = |key: &String| Some(Choice::plain(&self.shelf.get(key)?.name, Request::Take { id: key.clone() }));
        let mut refusals: Vec<String> = arrival.refused().flat_map(lines_of).collect();
        if refusals.len() > MOST_REFUSALS {
            refusals.splice(MOST_REFUSALS.., ["…and more, which are under Details.".into()]);
        }
        let note = match refusals.is_empty() {
            true => "All of them are kept under Programs.".into(),
            false => format!(
                "Those that you can choose are kept under Programs. These were refused, and are not kept:\n{}",
                refusals.join("\n")
            ),
        };
        let question =
            Question { text: "Which one goes in?".into(), note, answers: keys.iter().filter_map(answer).collect() };
        self.news.push(News::Ask { question });
    }

    pub(super) fn open_link(&mut self, fragment: &str) -> Done {
        let (name, document) = link::read(fragment)?;
        self.load_linked(&name, &document)
    }

    /// A link's program is never inserted as a card, which during a pause would run it.
    fn load_linked(&mut self, name: &str, document: &Document) -> Done {
        let key = self.keep(name, document);
        self.load(self.find_program(&key).ok_or(GONE)?);
        Ok(())
    }

    pub(super) fn take(&mut self, id: &str) -> Done {
        match (self.find_program(id), self.shelf.get(id).map(|item| &item.content)) {
            (Some(program), _) if !self.player.calculator().is_merging() => self.load(program),
            (_, Some(Content::Transcript(_))) => {
                self.take_transcript(Some(id.into()));
                self.say("The transcript is ready to run, under Examples in the workbench.");
            }
            _ => self.insert(id)?,
        }
        Ok(())
    }

    pub(super) fn insert(&mut self, id: &str) -> Done {
        let program = self.find_program(id);
        let (name, card) = match &program {
            Some(program) => (program.name.clone(), card_of(program)?),
            None => {
                let item = self.shelf.get(id).ok_or(GONE)?;
                (item.name.clone(), item.content.card().ok_or(GONE)?)
            }
        };
        self.say(format!("“{name}” has gone through the card reader."));
        self.act(Action::Card(name.into(), Box::new(card)))?;
        self.inserted = program.or(self.inserted.take());
        Ok(())
    }
}

fn card_of(program: &OpenProgram) -> Result<CardFile, String> {
    let compiled = program.compiled().cloned();
    compiled.map(CardFile::from).ok_or_else(|| format!("“{}” has errors. Load it to see them.", program.name))
}
