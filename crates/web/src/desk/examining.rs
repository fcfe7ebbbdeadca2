//! The examples that a program is tested and published with, and its explanation.

use hp67_machine::UserKey;
use hp67_workbench::{PageFormat, Publication, Suite};

use super::saving::{NO_FORMAT, cards_of};
use super::state::{Desk, Done};
use crate::examples::Order;
use crate::program::built_in;
use crate::program::export::file_name;
use crate::request::File;
use crate::storage::item::Content;
use crate::update::News;
use crate::view::explanation::ExplanationView;

impl Desk {
    pub(super) fn keep_keys(&mut self) -> Done {
        let key = self.shelf.find_or_add("Keys", Content::Transcript(self.recording()?.to_string()));
        self.take_transcript(Some(key));
        Ok(())
    }

    /// While the text has errors, it is that of the steps which the calculator has kept.
    pub(super) fn explain(&mut self, key: Option<UserKey>) {
        let program = self.program.document().program().unwrap_or_else(|_| self.player.program());
        self.news.push(News::Explanation { explanation: ExplanationView::of(&program, key) });
    }

    /// Whether the program is a page with examples, or is built in.
    pub(super) fn has_own_examples(&self) -> bool {
        self.is_page() || self.built_in_examples().is_some()
    }

    fn is_page(&self) -> bool {
        Suite::is_page(self.program.document().text.as_bytes())
    }

    fn built_in_examples(&self) -> Option<String> {
        built_in::examples(&self.player.loaded().title)
    }

    /// Orders a run of the program's own examples or of the transcript, or a search for their repair.
    pub(super) fn examine(&mut self, own: bool, repair: bool) {
        self.news.push(News::Examine { order: self.order(own, repair) });
    }

    fn order(&self, own: bool, repair: bool) -> Order {
        let cards = self.recording().map(|recording| cards_of(&recording)).unwrap_or_default();
        Order {
            program: self.program.document().into(),
            transcript: match own {
                true => self.built_in_examples().filter(|_| !self.is_page()),
                false => Some(self.transcript_text().into()),
            },
            own,
            cards: cards.into_iter().map(|(name, bytes)| File { name, bytes }).collect(),
            shelf: self.shelf.items().map(|(_, item)| (item.name.clone(), item.content.clone())).collect(),
            repair,
        }
    }

    /// The page has the program's own examples and the transcript, as far as they pass.
    pub(super) fn publish(&mut self, format: usize) -> Done {
        let format = *PageFormat::ALL.get(format).ok_or(NO_FORMAT)?;
        let mut publication = Publication::new(self.export().compiled()?, Some(self.player.calculator().model()));
        let mut notes = Vec::new();
        let own = self.has_own_examples().then_some((true, "its own examples"));
        for (own, what) in own.into_iter().chain(self.transcript.is_some().then_some((false, "the transcript"))) {
            let suite = self.order(own, false).suite().ok();
            if suite.is_none_or(|(suite, cards)| !publication.add_passing(&suite, cards).is_empty()) {
                notes.push(format!("The program does not pass all of {what}. The page leaves out what fails."));
            }
        }
        let page = publication.write(format).map_err(|why| why.to_string())?;
        self.download(vec![(file_name(&self.program.name, format.extension()), page.into())], notes);
        Ok(())
    }
}
