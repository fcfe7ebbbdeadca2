//! What each command does.

use std::collections::BTreeSet;
use std::path::Path;

use hp67_compiler::{Compiled, Legends, parse_keys};
use hp67_machine::{Card, Instruction, Mode, Step};

use super::{App, Clock};
use crate::arguments::Pace;
use crate::failure::Show;
use crate::files::{Contents, InputFile, Output, is_standard_input};
use crate::play::command::{Command, Place};
use crate::play::debugger::{Goal, State};
use crate::session::Setup;

impl App {
    pub(super) fn obey(&mut self, command: Command) {
        let was_warned = std::mem::take(&mut self.is_warned);
        let is_editing = self.debugger.calculator().mode() == Mode::Program;
        let mut said = String::new();
        match command {
            Command::Help => return self.shows_help = true,
            Command::Registers => self.shows_registers ^= true,
            Command::Program => self.shows_program ^= true,
            Command::Pace(pace) => {
                self.pace = pace.unwrap_or(if self.pace == Pace::Full { Pace::Real } else { Pace::Full });
                self.clock = Clock::default();
                said = format!(
                    "Programs run {}.",
                    if self.pace == Pace::Full { "at full speed" } else { "as fast as on a real HP-67" }
                );
            }
            Command::Step | Command::Over if is_editing => self.type_keys("SST"),
            Command::Continue if is_editing => said = "Type RUN first, to leave PRGM mode.".into(),
            Command::Continue => self.run_to(Goal::End),
            Command::Step => self.run_to(Goal::OneStep),
            Command::Over => self.run_to(Goal::OverStep),
            Command::Back => {
                self.typed_ahead.clear();
                self.clock = Clock::default();
                if !self.debugger.back() {
                    said = "There is nothing more to take back.".into();
                }
            }
            Command::Break(place) => said = self.toggle_breakpoint(place),
            Command::Watch(location) => {
                let is_set = toggle(&mut self.debugger.watches, &[location]);
                said = format!("{location} is {}watched.", if is_set { "" } else { "no longer " });
            }
            Command::Clear => {
                self.debugger.breakpoints.clear();
                self.debugger.watches.clear();
            }
            Command::Card(file) => said = self.insert_card(&file).err().unwrap_or_default(),
            Command::Save { file, overwrite } => said = self.save(&file, overwrite).unwrap_or_else(|why| why),
            Command::Transcript { file, overwrite } => {
                said = self.save_transcript(&file, overwrite).unwrap_or_else(|why| why)
            }
            Command::Quit if self.has_unsaved_changes() && !was_warned => {
                said = "The program has changed. `:save FILE` keeps it; Ctrl-D again quits without it.".into();
                self.is_warned = true;
            }
            Command::Quit => self.has_quit = true,
        }
        self.message = said;
    }

    /// `R/S` starts a stopped program, since `SST` would run a subroutine to its end.
    fn run_to(&mut self, goal: Goal) {
        if self.debugger.state() == State::Idle {
            self.debugger.begin(parse_keys("R/S").value.unwrap_or_default());
        }
        self.debugger.aim_at(goal);
    }

    fn toggle_breakpoint(&mut self, place: Option<Place>) -> String {
        let calculator = self.debugger.calculator();
        let steps: Vec<Step> = match place.unwrap_or(Place::Step(calculator.counter().max(Step::FIRST))) {
            Place::Step(step) => vec![step],
            Place::Label(label) => {
                let labelled = calculator.program().steps().filter(|&(_, step)| step == Instruction::Label(label));
                labelled.map(|(step, _)| step).collect()
            }
        };
        let names = steps.iter().map(Step::to_string).collect::<Vec<_>>().join(", ");
        match toggle(&mut self.debugger.breakpoints, &steps) {
            _ if steps.is_empty() => "The program has no such label.".into(),
            true => format!("Breakpoint set at {names}."),
            false => format!("Breakpoint removed from {names}."),
        }
    }

    fn insert_card(&mut self, file: &Path) -> Result<(), String> {
        if is_standard_input(file) {
            return Err("A card must be a file.".into());
        }
        let loaded =
            InputFile::open(file).and_then(|source| source.card(&Default::default())).map_err(|why| why.brief())?;
        self.inputs.extend(loaded.files);
        self.debugger.session.put_on_top(file.into(), loaded.value);
        self.type_keys("CARD");
        Ok(())
    }

    /// The title and legends of the card that brought the program.
    pub fn lettering(&self) -> (&str, &Legends) {
        let inserted = self.debugger.session.last_program_card();
        inserted.map_or((&self.loaded.title, &self.loaded.legends), |file| (&file.title, &file.legends))
    }

    /// The program in memory, under the title and legends of the card that brought it.
    fn card(&self) -> Compiled {
        let inserted = self.debugger.session.last_program_card().cloned().and_then(|file| file.into_program());
        let mut compiled = inserted.unwrap_or_else(|| self.loaded.clone());
        compiled.card.program = self.debugger.calculator().program().clone();
        compiled
    }

    fn has_unsaved_changes(&self) -> bool {
        let program = self.debugger.calculator().program();
        let on_card = self.debugger.session.last_program_card().map(|file| &file.card);
        let is_on_card = matches!(on_card, Some(Card::Program(card)) if card.program == *program);
        *program != self.saved && *program != self.loaded.card.program && !is_on_card && *program != Default::default()
    }

    fn save(&mut self, file: &str, overwrite: bool) -> Result<String, String> {
        let output = Output::for_program(file).map_err(|why| format!("{file}: {why}"))?;
        let said = self.write(&output.program(self.card()), ":save!", overwrite)?;
        self.saved = self.debugger.calculator().program().clone();
        Ok(said)
    }

    fn save_transcript(&self, file: &Path, overwrite: bool) -> Result<String, String> {
        let max_steps = self.setup.max_steps.max(self.debugger.most_steps);
        let setup = Setup { max_steps, cards: self.debugger.session.card_paths(), ..self.setup.clone() };
        self.write(&Contents::one(file, self.debugger.log.transcript(&setup)?.into_bytes()), ":transcript!", overwrite)
    }

    fn write(&self, contents: &Contents, insisting: &str, overwrite: bool) -> Result<String, String> {
        contents.spare(&self.inputs).map_err(|why| why.brief())?;
        if let Some(path) = contents.affected().find(|path| path.exists() && !overwrite) {
            return Err(format!("{} exists. `{insisting} FILE` writes over it.", path.display()));
        }
        let remark = contents.write(&self.inputs).map_err(|why| why.brief())?;
        Ok(remark.unwrap_or_else(|| contents.paths().map(|path| format!("Wrote {}.", path.display())).collect()))
    }
}

/// Removes the members if all are in the set, and otherwise adds them. Says whether they are in it now.
fn toggle<T: Copy + Ord>(set: &mut BTreeSet<T>, members: &[T]) -> bool {
    let were_in = members.iter().all(|member| set.contains(member));
    set.retain(|member| !members.contains(member));
    set.extend(members.iter().filter(|_| !were_in));
    !were_in
}
