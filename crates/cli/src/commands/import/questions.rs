//! One question for each marked step, on a terminal.

use hp67_compiler::Filling;
use hp67_compiler::import::{Imported, MarkedStep};
use hp67_compiler::text::{count, printable};
use hp67_workbench::Remarks;

use crate::failure::to_standard_error;
use crate::files::InputLines;

/// A digit is a step, and so are the letters A to E in either case.
const LETTERS: [&str; 8] = ["j", "k", "l", "m", "n", "o", "p", "r"];
const QUIT: &str = "q";

enum Reply {
    Settle(Filling),
    Skip,
    Quit,
}

/// `keep` is called after each answer, so that an interrupt loses none.
pub fn ask(imported: &mut Imported, mut keep: impl FnMut(&Imported) -> Result<(), Remarks>) -> Result<(), Remarks> {
    let total = imported.doubts().len();
    to_standard_error(&format!(
        "{} to look up in the original. Type the letter of a choice, or any step.\n\
         Enter alone leaves a step marked, and {QUIT} leaves all the rest.\n",
        count(total, "step")
    ));
    let (mut lines, mut skipped) = (InputLines::new(), 0);
    while let Some(doubt) = imported.doubts().get(skipped) {
        match reply(doubt, &mut lines)? {
            Reply::Settle(filling) => {
                to_standard_error(&format!("Step {:03} is now: {filling}\n", doubt.step));
                imported.settle(skipped, filling);
                keep(imported)?;
            }
            Reply::Skip => skipped += 1,
            Reply::Quit => break,
        }
    }
    Ok(())
}

fn reply(doubt: &MarkedStep, lines: &mut InputLines) -> Result<Reply, Remarks> {
    let lettered = || LETTERS.into_iter().zip(doubt.choices.iter().copied());
    let choices: String = lettered().map(|(letter, choice)| format!("  [{letter}] {choice:8}")).collect();
    to_standard_error(&format!("\nStep {:03}, {}\n{}\n", doubt.step, printable(&doubt.reading()), choices.trim_end()));
    loop {
        to_standard_error("> ");
        let typed = match lines.next()?.map(|line| line.unwrap_or_default().trim()) {
            None | Some(QUIT) => return Ok(Reply::Quit),
            Some("") => return Ok(Reply::Skip),
            Some(typed) => typed,
        };
        match lettered().find(|(letter, _)| *letter == typed).map_or_else(|| typed.parse(), |(_, choice)| Ok(choice)) {
            Ok(filling) => return Ok(Reply::Settle(filling)),
            Err(error) => to_standard_error(&format!("{error}\n")),
        }
    }
}
