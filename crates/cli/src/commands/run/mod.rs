//! `hp67 run` and `hp67 calc`

mod printout;
mod trace;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use hp67_machine::Model;
use hp67_workbench::{Interruption, Keys, Remarks, Session};

pub use self::printout::Form;
use self::printout::Printout;
use crate::arguments::RunOptions;
use crate::failure::{Failure, Show, note};
use crate::files::{self, InputLines, STANDARD_INPUT, WrittenCards};
use crate::words::{self, WDATA_CANCELLED};

/// A session whose output is printed, and whose cards are written, as it goes.
struct Operator {
    session: Session,
    printout: Printout,
    written_cards: Option<WrittenCards>,
    inputs: Vec<PathBuf>,
}

/// `form` is what to print unless an option asks for something else.
pub fn run(program: Option<PathBuf>, options: &RunOptions, form: Form) -> Result<(), Failure> {
    let setup = options.machine.setup(program);
    let found = files::open(&setup)?;
    found.warnings.iter().for_each(Remarks::show);
    let (lines, warnings) = Keys::from_arguments(&options.keys)?;
    warnings.show();

    if options.tape && setup.model == Some(Model::Hp67) {
        note("the HP-67 has no printer, so there is no tape; without --tape you see what it shows");
    }

    let mut printout = Printout::new(&setup, options, form);
    found.warnings.iter().chain([&warnings]).for_each(|warnings| printout.keep_warnings(warnings));
    let (session, inputs) = (found.start(&setup), found.paths);
    let mut operator = Operator { session, printout, written_cards: options.machine.written_cards(), inputs };
    let pressed = match lines.is_empty() {
        true => operator.press_standard_input(),
        false => lines.iter().try_for_each(|keys| operator.press(keys)),
    };
    let finished = operator.printout.finish(operator.session.calculator(), pressed.as_ref().err());
    pressed.and(finished.map_err(Failure::from))
}

impl Operator {
    fn press_standard_input(&mut self) -> Result<(), Failure> {
        let is_typed = io::stdin().is_terminal();
        if is_typed {
            note("type keys and Return; Ctrl-D ends");
        }
        let mut lines = InputLines::new();
        for number in 1.. {
            // Whoever holds a dialogue waits for the answer before sending more.
            self.printout.flush()?;
            let Some(line) = lines.next()? else { break };
            let line = line.map_err(|why| Remarks::error(STANDARD_INPUT, format!("line {number}: {why}")))?;
            let (keys, diagnostics) = Keys::on_line(line, number);
            let remarks = Remarks::new(STANDARD_INPUT, diagnostics);
            // A slip of the finger should not end a game.
            if keys.is_none() && !is_typed {
                return Err(remarks.into());
            }
            remarks.show();
            self.printout.keep_warnings(&remarks);
            match keys {
                Some(keys) if keys.is_empty() => self.printout.remark(keys.text()),
                Some(keys) => {
                    self.press(&keys)?;
                    if is_typed {
                        self.printout.answer_now(self.session.calculator());
                    }
                }
                None => {}
            }
        }
        Ok(())
    }

    fn press(&mut self, keys: &Keys) -> Result<(), Failure> {
        self.printout.begin(keys, &self.session);
        let outcome = self.session.press_observed(keys, &mut self.printout);
        for card in self.session.take_written() {
            let remark = match &mut self.written_cards {
                Some(cards) => cards.write(card, &self.inputs)?,
                None => Some(WDATA_CANCELLED.into()),
            };
            remark.into_iter().for_each(|remark| self.printout.note_card(remark));
        }
        match outcome {
            Ok(_) => {}
            Err(why @ Interruption::OutOfSteps { .. }) => {
                return Err(Failure::OutOfSteps(format!("{why}; --max-steps sets the budget")));
            }
            Err(why) => {
                self.printout.flush()?;
                return Err(Remarks::error(format!("`{:.60}`", keys.text()), words::interruption(why)).into());
            }
        }
        self.printout.end(self.session.calculator());
        Ok(())
    }
}
