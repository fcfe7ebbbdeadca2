//! Help with writing a program: its layout, completion and hover.

use hp67_workbench::Source;

use super::state::{Desk, Done};
use crate::request::Wish;
use crate::update::News;
use crate::view::assistance::Assistance;

impl Desk {
    pub(super) fn format(&mut self) -> Done {
        let formatted = self.program.document().formatted().map_err(|why| format!("Nothing is changed: {why}"))?;
        if formatted.text == self.program.document().text {
            self.say("The program is laid out already.");
        } else {
            self.program.is_listed = false;
            self.revise(None, formatted, None);
        }
        Ok(())
    }

    /// The editor sends its text along, since it may be ahead of ours.
    pub(super) fn assist(&mut self, wish: Wish, text: &str, at: usize) {
        let options = self.program.document().options();
        let assistance = match wish {
            _ if text.len() > Source::MOST_BYTES => Assistance::default(),
            Wish::Completions => Assistance::completions(text, at, &options),
            Wish::Hover => Assistance::hover(text, at, &options),
        };
        self.news.push(News::Assistance { assistance });
    }
}
