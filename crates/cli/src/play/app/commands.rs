//! What each command does.

use std::path::Path;

use hp67_compiler::text::count;
use hp67_machine::DataCard;
use hp67_workbench::player::Action;
use hp67_workbench::{Found, Setup};

use super::App;
use crate::failure::Show;
use crate::files::{self, Contents, Force, NotWritten, Output, is_standard_input};
use crate::play::command::Command;
use crate::play::help;
use crate::words::WDATA_CANCELLED;

impl App {
    pub(super) fn obey(&mut self, command: Command) {
        let was_warned = std::mem::take(&mut self.is_warned);
        let mut said = Ok(String::new());
        if !matches!(command, Command::Help | Command::Load { .. }) {
            self.programs = None;
        }
        match command {
            Command::Help => return self.shows_help = true,
            Command::Registers => self.shows_registers ^= true,
            Command::Program => self.shows_program ^= true,
            Command::Keys(line) => {
                said = Ok(self.player.type_line(&line).as_ref().map(super::in_words).unwrap_or_default())
            }
            Command::Act(action) => said = Ok(self.act(action)),
            Command::Programs => {
                self.programs = Some(help::programs());
                said = Ok(help::HOW_TO_LOAD.into());
            }
            Command::Load { program, discard } => match self.load(&program, discard) {
                Ok(()) => return,
                Err(why) => said = Err(why),
            },
            Command::Card(file) => said = self.insert_card(&file),
            Command::Save { file, overwrite } => said = self.save(&file, overwrite),
            Command::Data { file, overwrite } => said = self.save_card(&file, overwrite),
            Command::Transcript { file, overwrite } => said = self.save_transcript(&file, overwrite),
            Command::Reload { discard } => said = self.reload(discard),
            Command::Quit if self.player.has_unsaved_changes() && !was_warned => {
                said = Err("The program has changed. `:save FILE` keeps it; Ctrl-D again quits without it.".into());
                self.is_warned = true;
            }
            Command::Quit => self.has_quit = true,
        }
        self.message = said.unwrap_or_else(|why| why);
    }

    fn act(&mut self, action: Action) -> String {
        self.player.act(action).as_ref().map(super::in_words).unwrap_or_default()
    }

    /// Starts as `hp67 play` does for this program. The options that were meant for another one do not apply.
    fn load(&mut self, program: &Path, discard: bool) -> Result<(), String> {
        if is_standard_input(program) {
            return Err("A program must be a file, or be built in.".into());
        }
        if self.player.has_unsaved_changes() && !discard {
            return Err("The program has changed here. `:save FILE` keeps that, and `:load! NAME` drops it.".into());
        }
        let mut setup = Setup::default().with_program(program).with_printer(self.player.print_switch());
        setup.model = self.setup.model;
        setup.max_steps = self.setup.max_steps;
        let found = files::open(&setup).map_err(|why| format!("Not loaded: {}", why.brief()))?;
        let fresh = Self::new(setup, found, self.written_cards.take(), self.player.pace());
        let old = std::mem::replace(self, fresh);
        self.prompt = old.prompt;
        self.inputs.extend(old.inputs);
        self.last_card = old.last_card;
        self.shows_registers = old.shows_registers;
        self.shows_program = old.shows_program;
        Ok(())
    }

    fn insert_card(&mut self, file: &Path) -> Result<String, String> {
        if is_standard_input(file) {
            return Err("A card must be a file.".into());
        }
        let mut setup = self.setup.clone();
        setup.program = None;
        setup.cards = vec![file.into()];
        let Found { mut cards, paths: inputs, warnings, .. } = files::open(&setup).map_err(|why| why.brief())?;
        self.inputs.extend(inputs);
        Ok(super::first_warning(&warnings) + &self.act(Action::Card(file.into(), cards.remove(0).into())))
    }

    /// Takes a card that `WDATA` has written, and says what became of it.
    pub(super) fn write_card(&mut self, card: DataCard) -> String {
        self.last_card = Some(card.clone());
        match self.written_cards.as_mut().map(|cards| cards.write(card, &self.inputs)) {
            Some(Ok(remark)) => remark.unwrap_or("WDATA wrote the card.".into()),
            Some(Err(why @ NotWritten::NeedsForce { .. })) => why.offering("`:data! FILE`").brief(),
            Some(Err(NotWritten::Refused(why))) => why.brief() + "\n`:data FILE` writes the card elsewhere.",
            None => format!("{WDATA_CANCELLED}, or type `:data FILE` now"),
        }
    }

    fn save_card(&self, file: &str, overwrite: bool) -> Result<String, String> {
        let card = self.last_card.clone().ok_or("WDATA has written no card.")?;
        let output = Output::for_data(file).map_err(|why| format!("{file}: {why}"))?;
        self.write(&output.for_model(self.setup.model).data(card), ":data!", overwrite)
    }

    fn reload(&mut self, discard: bool) -> Result<String, String> {
        let file = self.setup.program.as_deref().filter(|file| !is_standard_input(file));
        let name = file.ok_or("No program was read from a file.")?.display().to_string();
        if self.player.has_unsaved_changes() && !discard {
            return Err("The program has changed here. `:save FILE` keeps that, and `:reload!` drops it.".into());
        }
        let found = files::open(&self.setup).map_err(|why| format!("Not reloaded: {}", why.brief()))?;
        let program = found.program.unwrap_or_default();
        let steps = count(program.card.program.codes().len(), "step");
        self.player.replace_program(program);
        Ok(format!("{}Reloaded {name}: {steps}.", super::first_warning(&found.warnings)))
    }

    fn save(&mut self, file: &str, overwrite: bool) -> Result<String, String> {
        let output = Output::for_program(file).map_err(|why| format!("{file}: {why}"))?;
        let said =
            self.write(&output.for_model(self.setup.model).program(self.player.program()), ":save!", overwrite)?;
        self.player.mark_saved();
        Ok(said)
    }

    fn save_transcript(&self, file: &Path, overwrite: bool) -> Result<String, String> {
        let text = self
            .player
            .recording()
            .ok_or("the transcript has grown beyond 100,000 lines, and its start is forgotten")?;
        self.write(&Contents::one(file, text.to_string().into_bytes()), ":transcript!", overwrite)
    }

    fn write(&self, contents: &Contents, insisting: &str, overwrite: bool) -> Result<String, String> {
        let written = contents.write(&self.inputs, if overwrite { Force::Given } else { Force::Withheld });
        let remark = written.map_err(|why| why.offering(&format!("`{insisting} FILE`")).brief())?;
        Ok(remark.unwrap_or_else(|| contents.paths().map(|path| format!("Wrote {}.", path.display())).collect()))
    }
}
