//! The state of `play`, and what typing does to it. It reads no clock and no keyboard, so tests can drive it.

mod commands;

use std::cell::Cell;
use std::path::PathBuf;
use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use hp67_machine::DataCard;
use hp67_workbench::player::{Action, Message, Pace, Player};
use hp67_workbench::{Found, Notice, Remarks, Setup};

use super::command::Command;
use super::help;
use super::prompt::Prompt;
use crate::files::WrittenCards;
use crate::remedies;
use crate::words;

/// The lines that PgUp and PgDn move by.
const PAGE: isize = 10;

pub struct App {
    pub player: Player,
    pub prompt: Prompt,
    pub message: String,
    pub shows_help: bool,
    /// The built-in programs, each with what it is for, while they are on view.
    pub programs: Option<Vec<(String, String)>>,
    pub shows_registers: bool,
    pub shows_program: bool,
    /// How far the help is scrolled down, and the paper back. Only the screen knows where they end.
    pub help_scroll: Cell<usize>,
    pub paper_scroll: Cell<usize>,
    pub has_quit: bool,
    inputs: Vec<PathBuf>,
    /// What `:reload` reads, and the model that the user has named, whose emulators a saved card is for.
    setup: Setup,
    written_cards: Option<WrittenCards>,
    /// The card that `WDATA` wrote last, which `:data` writes to any file.
    last_card: Option<DataCard>,
    /// Quitting was refused once, for the sake of unsaved changes.
    is_warned: bool,
}

impl App {
    pub fn new(setup: Setup, found: Found, written_cards: Option<WrittenCards>, pace: Pace) -> Self {
        let mut player = Player::new(setup.clone(), found.program, found.cards);
        player.act(Action::Pace(Some(pace)));
        Self {
            message: first_warning(&found.warnings) + &help::welcome(&player, setup.program.as_deref()),
            programs: setup.program.is_none().then(help::programs),
            player,
            prompt: Prompt::default(),
            shows_help: false,
            shows_registers: false,
            shows_program: false,
            help_scroll: Cell::new(0),
            paper_scroll: Cell::new(0),
            has_quit: false,
            inputs: found.paths,
            written_cards,
            setup,
            last_card: None,
            is_warned: false,
        }
    }

    pub fn press(&mut self, key: KeyEvent) {
        let scroll = |cell: &Cell<usize>, by: isize| cell.set(cell.get().saturating_add_signed(by));
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Char('d'), true) => self.obey(Command::Quit),
            (KeyCode::Up, _) if self.shows_help => scroll(&self.help_scroll, -1),
            (KeyCode::Down, _) if self.shows_help => scroll(&self.help_scroll, 1),
            (KeyCode::PageUp, _) if self.shows_help => scroll(&self.help_scroll, -PAGE),
            (KeyCode::PageDown | KeyCode::Char(' '), _) if self.shows_help => scroll(&self.help_scroll, PAGE),
            (KeyCode::Esc | KeyCode::Enter | KeyCode::F(1) | KeyCode::Char('q' | '?'), _) if self.shows_help => {
                self.shows_help = false;
            }
            // Any other key closes the help and has its effect, so that one can type what one has just read.
            _ if std::mem::take(&mut self.shows_help) => self.press(key),
            (KeyCode::Char('c'), true) => {
                self.prompt.accept();
                self.obey(Command::Act(Action::Stop));
            }
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => self.submit(),
            (KeyCode::Char('?'), _) if self.prompt.text().is_empty() => self.obey(Command::Help),
            (KeyCode::F(number), _) => {
                Command::of_function_key(number).into_iter().for_each(|command| self.obey(command))
            }
            (KeyCode::Esc, _) => self.prompt.accept(),
            (KeyCode::Up, _) => self.prompt.recall(1),
            (KeyCode::Down, _) => self.prompt.recall(-1),
            (KeyCode::PageUp, _) => scroll(&self.paper_scroll, PAGE),
            (KeyCode::PageDown, _) => scroll(&self.paper_scroll, -PAGE),
            (KeyCode::Tab, _) => self.message = self.prompt.complete().join("  "),
            _ => self.prompt.edit(key),
        }
    }

    fn submit(&mut self) {
        let line = self.prompt.text().to_owned();
        self.prompt.accept();
        self.paper_scroll.set(0);
        match Command::read(&line) {
            Some(Ok(command)) => self.obey(command),
            Some(Err(message)) => self.message = message,
            None => self.obey(Command::Keys(line)),
        }
    }

    /// Lets the player do a little of what is due, and says how long nothing more will be.
    pub fn tick(&mut self, now: Duration) -> Option<Duration> {
        self.player.hold_pause(!self.prompt.text().is_empty() || self.shows_help);
        let tick = self.player.tick(now);
        if let Some(message) = &tick.message {
            self.message = in_words(message);
        }
        for card in tick.written {
            self.message = self.write_card(card);
        }
        tick.wait
    }
}

fn first_warning(warnings: &[Remarks]) -> String {
    let first = warnings.iter().flat_map(|remarks| &remarks.diagnostics).next();
    first.map(|first| format!("While reading: {}\n", remedies::on_command_line(first))).unwrap_or_default()
}

/// Adds which of the terminal's keys help.
fn in_words(message: &Message) -> String {
    match message {
        Message::Keys(diagnostic) if diagnostic.is_error() => {
            format!("{message}\nNo key was pressed. Up brings the line back.")
        }
        Message::Notice(Notice::Error { .. }) => {
            format!("{message}\nThe next key only clears it, so press CLX. F6 goes back to before it.")
        }
        Message::NumbersJoined => format!("{message}\nF6 takes the line back."),
        Message::Interrupted(why) => words::interruption(*why),
        Message::NotRunning => format!("{message} Ctrl-D quits."),
        Message::InProgramMode => "Type RUN first, to leave PRGM mode.".into(),
        _ => message.to_string(),
    }
}
