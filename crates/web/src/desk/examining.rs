//! The examples that a program is tested and published with.

use super::report::News;
use super::saving::file_name;
use super::shelf::Content;
use super::trial::Order;
use super::{Desk, Done, built_in};
use hp67_workbench::{PageFormat, Publication, Suite};

impl Desk {
    pub(super) fn transcript_text(&self) -> &str {
        match self.transcript.as_ref().and_then(|key| self.shelf.get(key)).map(|item| &item.content) {
            Some(Content::Transcript(text)) => text,
            _ => "",
        }
    }

    pub(super) fn take_transcript(&mut self, key: Option<String>) {
        self.transcript = key;
        self.news.push(News::Transcript { text: self.transcript_text().into() });
    }

    pub(super) fn edit_transcript(&mut self, text: String) {
        let old = self.transcript.take();
        let name = old.as_ref().and_then(|key| self.shelf.get(key)).map(|item| item.name.clone());
        self.transcript = match name {
            _ if text.trim().is_empty() => None,
            Some(name) => Some(self.shelf.put(old, &name, Content::Transcript(text))),
            None => Some(self.shelf.add("Transcript", Content::Transcript(text))),
        };
    }

    pub(super) fn keep_keys(&mut self) -> Done {
        let key = self.shelf.add("Keys", Content::Transcript(self.keys_so_far()?));
        self.take_transcript(Some(key));
        Ok(())
    }

    /// Whether the program is a page with examples, or is built in.
    pub(super) fn has_own_examples(&self) -> bool {
        self.is_page() || built_in::examples(&self.program.loaded.title).is_some()
    }

    fn is_page(&self) -> bool {
        Suite::is_page(self.program.document.text.as_bytes())
    }

    /// For a run of the program's own examples or of the transcript, or a search for their repair.
    pub(super) fn order(&self, own: bool, repair: bool) -> Order {
        Order {
            program: (&self.program.document).into(),
            transcript: match own {
                true => built_in::examples(&self.program.loaded.title).filter(|_| !self.is_page()),
                false => Some(self.transcript_text().into()),
            },
            cards: self.cards.clone(),
            shelf: self.shelf.items().map(|(_, item)| (item.name.clone(), item.content.clone())).collect(),
            repair,
        }
    }

    /// The page has the program's own examples and the transcript, as far as they pass.
    pub(super) fn publish(&mut self, extension: &str) -> Done {
        let name = file_name(&self.program.name, extension);
        let format = PageFormat::of_name(&name).ok_or("There is no such format.")?;
        let mut publication = Publication::new(self.finished_program()?, Some(self.player.calculator().model()));
        let mut notes = String::new();
        for (own, is_there, what) in
            [(true, self.has_own_examples(), "its own examples"), (false, self.transcript.is_some(), "the transcript")]
        {
            let mut add =
                || self.order(own, false).suite().ok().and_then(|(suite, cards)| publication.add(&suite, cards).ok());
            if is_there && add().is_none() {
                notes += &format!("\nThe program does not pass {what}, which the page leaves out.");
            }
        }
        let page = publication.write(format).map_err(|why| why.to_string())?;
        self.download_with(vec![(name, page.into())], notes);
        Ok(())
    }
}
