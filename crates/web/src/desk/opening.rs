//! Getting programs and cards in.

use hp67_compiler::CardFile;
use hp67_machine::DataCard;

use super::editing::{Home, Program};
use super::link;
use super::report::{News, Question};
use super::request::{File, Request};
use super::shelf::Content;
use super::{Desk, Done, saving};
use hp67_workbench::player::Action;
use hp67_workbench::{Brought, Delivery, Remarks, Source};

const GONE: &str = "That is no longer stored.";

impl Desk {
    /// Everything goes to the shelf. One program is loaded and then one data card read; among more, the user chooses.
    pub(super) fn open(&mut self, files: Vec<File>) -> Done {
        let files: Vec<_> = files.into_iter().map(|file| Source::new(file.name, file.bytes)).collect();
        let Delivery { brought, remarks, .. } = Delivery::of(&files);
        let (mut programs, mut cards) = (Vec::new(), Vec::new());
        for (name, brought) in brought {
            match brought {
                Brought::Program(document, registers) => {
                    programs.push(self.shelf.add(&name, Content::Program((&document).into())));
                    let card = registers.map(|registers| DataCard { registers: *registers, ..DataCard::default() });
                    cards.extend(card.map(|card| self.shelf.add(&format!("{name} (data)"), Content::data(card))));
                }
                Brought::Data(card) => cards.push(self.shelf.add(&name, Content::data(*card))),
                Brought::Transcript(text) => {
                    let key = self.shelf.add(&name, Content::Transcript(text));
                    self.take(&key)?;
                }
            }
        }
        if programs.len() > 1 || cards.len() > 1 && programs.is_empty() {
            self.ask_which(programs.iter().chain(&cards));
        } else {
            programs.iter().chain(cards.iter().filter(|_| cards.len() == 1)).try_for_each(|key| self.take(key))?;
            if cards.len() > 1 {
                self.ask_which(cards.iter());
            }
        }
        if !remarks.is_empty() {
            let is_error = remarks.iter().flat_map(|remarks| &remarks.diagnostics).any(|remark| remark.is_error());
            self.set_message(remarks.iter().map(in_words).collect::<Vec<_>>().join("\n"), is_error);
        }
        Ok(())
    }

    /// A pasted link works too, whichever copy of the page it was made with.
    pub(super) fn paste(&mut self, text: String) -> Done {
        match text
            .trim()
            .split_once("#v")
            .filter(|(page, _)| page.contains("://") && !page.contains(char::is_whitespace))
        {
            Some((_, rest)) => self.open_link(&format!("v{rest}")),
            None => self.open(vec![File { name: "Pasted listing".into(), bytes: text.into() }]),
        }
    }

    fn ask_which<'k>(&mut self, keys: impl Iterator<Item = &'k String>) {
        let answer = |key: &String| Some((self.shelf.get(key)?.name.clone(), Request::Take { id: key.clone() }));
        let text = "Which one goes in? All of them are kept under Programs.".into();
        self.news.push(News::Ask { question: Question { text, answers: keys.filter_map(answer).collect() } });
    }

    /// A link's program is never inserted as a card, which during a pause would run it.
    pub(super) fn open_link(&mut self, fragment: &str) -> Done {
        let (name, document) = link::read(fragment)?;
        let key = self.shelf.add(&name, Content::Program((&document).into()));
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
        let (name, card): (String, CardFile) = match self.find_program(id) {
            Some(Program { name, document, .. }) => (name, document.program().map_err(|why| why.to_string())?.into()),
            None => {
                let item = self.shelf.get(id).ok_or(GONE)?;
                (item.name.clone(), item.content.card().ok_or(GONE)?)
            }
        };
        let files = saving::card_files(&format!("{name} card {}", self.cards.len() + 1), &card);
        let path = files.first().map(|file| file.name.clone()).unwrap_or_default();
        self.say(format!("“{name}” has gone through the card reader."));
        self.act(Action::Card(path.into(), Box::new(card)))?;
        self.cards.extend(files);
        Ok(())
    }

    /// The program stays in the calculator, and its next edit shelves it again.
    pub(super) fn delete(&mut self, id: &str) {
        self.shelf.remove(id);
        if self.program.home == Home::Shelf(id.into()) {
            self.program.home = Home::None;
        }
        if self.transcript.as_deref() == Some(id) {
            self.take_transcript(None);
        }
    }
}

fn in_words(remarks: &Remarks) -> String {
    let lines = remarks.diagnostics.iter().map(|diagnostic| {
        let advice = diagnostic.advice();
        let help = if advice.is_empty() { String::new() } else { format!(" ({})", advice.join("; ")) };
        format!("{}: {}{help}", hp67_compiler::text::printable(&remarks.name), diagnostic.message())
    });
    lines.collect::<Vec<_>>().join("\n")
}
