//! A new version of the program takes the place of the old.

use hp67_compiler::Compiled;
use hp67_machine::{Location, Program, Step};
use similar::{Algorithm, DiffTag};

use super::Player;
use crate::{Assignment, Setup};

impl Player {
    /// Stops any run, and reads this program as a card. The stack, the registers and the watches stay, and breakpoints
    /// move with their steps.
    ///
    /// Earlier keys cannot be replayed on it, so the history and the [`transcript`](Self::transcript) start anew, from
    /// these registers.
    pub fn reload(&mut self, program: Compiled) {
        self.debugger.stop();
        let old = &mut self.debugger;
        let fresh = Setup::default().start(Some(&program), Vec::new());
        let changed = Location::all().filter(|&at| old.calculator().get(at) != fresh.calculator().get(at));
        let set = changed.map(|location| Assignment { location, value: old.calculator().get(location) }).collect();
        let moved = |&step: &Step| moved(step, old.calculator().program(), &program.card.program);
        let breakpoints = old.breakpoints.iter().map(moved).collect();

        let mut new =
            Self { pace: self.pace, ..Self::new(Setup { set, ..self.setup.clone() }, Some(program), Vec::new()) };
        new.debugger.session = new.debugger.session.with_cards_left_in(&old.session, 0);
        (new.debugger.breakpoints, new.debugger.watches) = (breakpoints, std::mem::take(&mut old.watches));
        new.debugger.log = std::mem::take(&mut old.log);
        new.debugger.log.outdate();
        *self = new;
    }
}

/// Where a step of the old program is in the new. One that was deleted leads to the step after it.
fn moved(step: Step, old: &Program, new: &Program) -> Step {
    let index = step.number().saturating_sub(1);
    let operations = similar::capture_diff_slices(Algorithm::Myers, old.codes(), new.codes());
    match operations.iter().map(|operation| operation.as_tag_tuple()).find(|(_, was, _)| was.contains(&index)) {
        Some((DiffTag::Delete, _, is)) => Step::wrapping(is.start + 1),
        Some((_, was, is)) => Step::wrapping(is.end.min(is.start + index - was.start + 1)),
        None => step,
    }
}
