//! The line that is being typed, with history and completion.

use std::collections::BTreeSet;

use crossterm::event::{Event, KeyEvent};
use hp67_machine::{Code, Instruction};
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;

use super::command;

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

    /// Completes the last word as far as it is certain, and returns the choices if several are left.
    pub fn complete(&mut self) -> Vec<&'static str> {
        const OTHER_KEYS: [&str; 11] =
            ["SST", "BST", "DEL", "CLPRGM", "PRPRGM", "PRGM", "RUN", "MAN", "NORM", "TRACE", "CARD"];
        let (before, word) = self.text().split_at(self.text().rfind([' ', '[']).map_or(0, |at| at + 1));
        let heads = Instruction::all().filter_map(|instruction| Code::from(instruction).name().split(' ').next());
        let fits = |name: &&str| name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        let choices: BTreeSet<_> = heads.chain(OTHER_KEYS).chain(command::names()).filter(fits).collect();
        let (Some(first), Some(last), false) = (choices.first(), choices.last(), word.is_empty()) else {
            return Vec::new();
        };
        let common = first.bytes().zip(last.bytes()).take_while(|(a, b)| a == b).count();
        // A lone letter keeps its case, which tells `a` from `A`.
        let completed = if common > word.len() || first == last { &first[..common] } else { word };
        self.input = Input::new(format!("{before}{completed}{}", if first == last { " " } else { "" }));
        if first == last { Vec::new() } else { choices.into_iter().collect() }
    }
}
