//! The line that is being typed, with history and completion.

use crossterm::event::{Event, KeyEvent};
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;

use super::completion::Completion;

#[derive(Default)]
pub struct Prompt {
    pub input: Input,
    history: Vec<String>,
    /// How many lines back in the history the input is.
    recalled: usize,
    /// What was being typed before that.
    draft: String,
}

impl Prompt {
    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn edit(&mut self, key: KeyEvent) {
        self.input.handle_event(&Event::Key(key));
    }

    /// Empties the line into the history.
    pub fn accept(&mut self) {
        let line = self.input.value_and_reset();
        if !line.trim().is_empty() && self.history.last() != Some(&line) {
            self.history.push(line);
        }
        self.recalled = 0;
    }

    /// Goes so many lines further back in the history.
    pub fn recall(&mut self, by: isize) {
        if self.recalled == 0 {
            self.draft = self.text().into();
        }
        self.recalled = self.recalled.saturating_add_signed(by).min(self.history.len());
        self.input = Input::new(self.history.get(self.history.len() - self.recalled).unwrap_or(&self.draft).clone());
    }

    /// Completes the line as far as it is certain, and returns the choices if several are left.
    pub fn complete(&mut self) -> Vec<String> {
        let Completion { line, choices } = Completion::of(self.text());
        self.input = Input::new(line);
        choices
    }
}
