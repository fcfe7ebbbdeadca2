//! Getting programs and cards in.

use hp67_compiler::CardFile;
use hp67_compiler::text::printable;
use hp67_workbench::player::Action;
use hp67_workbench::{Brought, Delivery, Remarks, Source};

use super::state::{Desk, Done, GONE};
use crate::program::open::{OpenProgram, PASTED};
use crate::request::{Choice, File, Request};
use crate::storage::item::Content;
use crate::storage::link;
use crate::update::News;
use crate::view::program::Question;

impl Desk {
    /// All that can be read goes to the shelf. One program is loaded and then one data card read; among more, the user
    /// chooses.
    pub(super) fn open(&mut self, files: Vec<File>, unreadable: &[String]) -> Done {
        let files: Vec<Source> = files.into_iter().map(|file| Source::new(file.name, file.bytes)).collect();
        let Delivery { brought, mut remarks, .. } = Delivery::of(&files);
        let why = "the browser cannot read it. If it is a folder, open the files in it";
        remarks.extend(unreadable.iter().map(|name| Remarks::error(name, why)));

        let (mut programs, mut cards) = (Vec::new(), Vec::new());
        for (name, brought) in brought {
            match brought {
                Brought::Program(document) => {
                    programs.push(self.shelf.find_or_add(&name, Content::Program((&document).into())));
                }
                Brought::Data(card) => cards.push(self.shelf.find_or_add(&name, Content::data(*card))),
                Brought::Transcript(text) => {
                    let key = self.shelf.find_or_add(&name, Content::Transcript(text));
                    self.take(&key)?;
                }
            }
        }
        let refused: Vec<&Remarks> = remarks.iter().filter(|remarks| has_error(remarks)).collect();
        match (&programs[..], &cards[..]) {
            ([] | [_], [] | [_]) => programs.iter().chain(&cards).try_for_each(|key| self.take(key))?,
            ([program], _) => {
                self.take(program)?;
                self.ask_which(&cards, &refused);
            }
            _ => self.ask_which(&[programs, cards].concat(), &refused),
        }
        match (refused.is_empty(), in_words(&remarks)) {
            (false, words) => self.complain(words),
            (true, words) if !words.is_empty() => self.say(words),
            _ => {}
        }
        Ok(())
    }

    /// A name that was typed into the empty editor is that of what is pasted there.
    pub(super) fn paste(&mut self, text: String) -> Done {
        if let Some(fragment) = hp67_workbench::link::fragments_in(&text).first() {
            return self.open_link(fragment);
        }
        let typed_name = Some(self.program.name.clone()).filter(|_| self.program.document().is_blank());
        let opening = self.opening;
        self.open(vec![File { name: PASTED.into(), bytes: text.into() }], &[])?;
        if let Some(name) = typed_name.filter(|_| self.opening != opening && self.program.name.starts_with(PASTED)) {
            self.rename(&name);
        }
        Ok(())
    }

    fn ask_which(&mut self, keys: &[String], refused: &[&Remarks]) {
        let answer = |key: &String| Some(Choice::plain(&self.shelf.get(key)?.name, Request::Take { id: key.clone() }));
        let note = match refused {
            [] => "All of them are kept under Programs.".into(),
            _ => format!(
                "Those that you can choose are kept under Programs. These were refused, and are not kept:\n{}",
                in_words(refused.iter().copied())
            ),
        };
        let question =
            Question { text: "Which one goes in?".into(), note, answers: keys.iter().filter_map(answer).collect() };
        self.news.push(News::Ask { question });
    }

    /// A link's program is never inserted as a card, which during a pause would run it.
    pub(super) fn open_link(&mut self, fragment: &str) -> Done {
        let (name, document) = link::read(fragment)?;
        let key = self.shelf.find_or_add(&name, Content::Program((&document).into()));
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

    /// A program stays in the editor, and is stored again only if it is edited.
    pub(super) fn delete(&mut self, id: &str) {
        self.shelf.delete(id);
        if self.transcript.as_deref() == Some(id) {
            self.take_transcript(None);
        }
    }
}

fn card_of(program: &OpenProgram) -> Result<CardFile, String> {
    let compiled = program.compiled().cloned();
    compiled.map(CardFile::from).ok_or_else(|| format!("“{}” has errors. Load it to see them.", program.name))
}

fn has_error(remarks: &Remarks) -> bool {
    remarks.diagnostics.iter().any(|diagnostic| diagnostic.is_error())
}

/// A line for each diagnostic.
fn in_words<'r>(remarks: impl IntoIterator<Item = &'r Remarks>) -> String {
    let lines = remarks.into_iter().flat_map(|Remarks { name, diagnostics, .. }| {
        diagnostics.iter().map(move |diagnostic| {
            let advice = diagnostic.advice().join("; ");
            let advice = if advice.is_empty() { advice } else { format!(" ({advice})") };
            format!("{}: {}{advice}", printable(name), diagnostic.message())
        })
    });
    lines.collect::<Vec<_>>().join("\n")
}
