//! The state of `play`, and what typing does to it. It reads no clock and no keyboard, so tests can drive it.

mod commands;
mod time;

use std::cell::Cell;
use std::collections::VecDeque;
use std::path::PathBuf;

use hp67_compiler::{Compiled, Diagnostic, Input, Stroke, parse_keys};
use hp67_machine::{Instruction, Key, Program};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use self::time::Clock;
use super::command::Command;
use super::debugger::{Debugger, State};
use super::help;
use super::prompt::Prompt;
use crate::arguments::{MachineOptions, Pace};
use crate::files::Output;
use crate::session::{Prepared, Setup};

/// The lines that PgUp and PgDn move by.
const PAGE: isize = 10;

pub struct App {
    pub debugger: Debugger,
    pub prompt: Prompt,
    pub message: String,
    /// The program that was loaded at the start.
    pub loaded: Compiled,
    pub pace: Pace,
    pub shows_help: bool,
    pub shows_registers: bool,
    pub shows_program: bool,
    /// How far the help is scrolled down, and the paper back. Only the screen knows where they end.
    pub help_scroll: Cell<usize>,
    pub paper_scroll: Cell<usize>,
    pub has_quit: bool,
    clock: Clock,
    /// Lines that wait for the calculator to stop or pause.
    typed_ahead: VecDeque<Vec<Stroke>>,
    setup: Setup,
    inputs: Vec<PathBuf>,
    write_card: Option<Output>,
    /// Without `--max-steps`, a program runs until the user stops it.
    max_steps: u64,
    /// The program as some file has it.
    saved: Program,
    /// Quitting was refused once, for the sake of unsaved changes.
    is_warned: bool,
}

impl App {
    pub fn new(setup: Setup, prepared: Prepared, options: &MachineOptions, pace: Pace) -> Self {
        let loaded = prepared.program.unwrap_or_default();
        let mut warnings = prepared.warnings.iter().flat_map(|remarks| &remarks.diagnostics);
        let warning = warnings.next().map(|first| format!("While reading: {first}\n"));
        Self {
            debugger: Debugger::new(prepared.session),
            prompt: Prompt::default(),
            message: warning.unwrap_or_default() + &help::welcome(&loaded),
            saved: loaded.card.program.clone(),
            loaded,
            pace,
            shows_help: false,
            shows_registers: false,
            shows_program: false,
            help_scroll: Cell::new(0),
            paper_scroll: Cell::new(0),
            has_quit: false,
            clock: Clock::default(),
            typed_ahead: VecDeque::new(),
            setup,
            inputs: prepared.inputs,
            write_card: options.cards.write_card.clone(),
            max_steps: options.max_steps.unwrap_or(u64::MAX),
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
            (KeyCode::Char('c'), true) => self.interrupt(),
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

    fn interrupt(&mut self) {
        self.typed_ahead.clear();
        self.clock = Clock::default();
        self.prompt.accept();
        self.message = if self.debugger.state() == State::Idle {
            "Nothing is running. Ctrl-D quits.".into()
        } else {
            self.debugger.stop();
            format!("Stopped at step {}. R/S goes on.", self.debugger.calculator().counter())
        };
    }

    fn submit(&mut self) {
        let line = self.prompt.text().to_owned();
        self.prompt.accept();
        self.paper_scroll.set(0);
        match Command::read(&line) {
            Some(Ok(command)) => self.obey(command),
            Some(Err(message)) => self.message = message,
            None => self.type_keys(&line),
        }
    }

    fn type_keys(&mut self, line: &str) {
        let outcome = parse_keys(line);
        let first = outcome.diagnostics.iter().min_by_key(|diagnostic| !diagnostic.is_error());
        self.message = first.map(in_brief).unwrap_or_default();
        let Some(strokes) = outcome.value else {
            return self.message += "\nNo key was pressed. Up brings the line back.";
        };
        self.is_warned = false;
        let only_key = if let [Stroke { input: Input::Key(key), .. }] = strokes[..] { Some(key) } else { None };
        match (self.debugger.state(), only_key) {
            _ if strokes.is_empty() => {}
            (State::Halted, Some(Key::SingleStep)) => self.obey(Command::Step),
            (State::Halted, Some(Key::Instruction(Instruction::RunStop))) => self.obey(Command::Continue),
            (State::Halted, _) => self.debugger.begin(strokes),
            _ => self.typed_ahead.push_back(strokes),
        }
    }

    pub fn has_keys_waiting(&self) -> bool {
        !self.typed_ahead.is_empty()
    }
}

fn in_brief(diagnostic: &Diagnostic) -> String {
    diagnostic.help().map_or(diagnostic.message().into(), |help| format!("{}: {help}", diagnostic.message()))
}
