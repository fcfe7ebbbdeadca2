//! Putting a player aside and taking it up again.

use std::collections::VecDeque;
use std::time::Duration;

use hp67_compiler::{Compiled, compile};
use hp67_machine::{Calculator, Location, Program};
use serde::{Deserialize, Serialize};

use super::debugger::Debugger;
use super::faceplate::Waiting;
use super::paper::Paper;
use super::{Action, Pace, Player};
use crate::error::Error;
use crate::files::Remarks;
use crate::session::{Answer, Keys, Setup};
use crate::testing::transcript::Transcript;

/// The lines of paper, and of output for the transcript, that a bookmark keeps.
const MOST_LINES: usize = 2_000;
/// The most steps that the keys of a bookmark of version 1 may take.
const MOST_STEPS: u64 = 2_000_000;

/// A [`Player`] as a value that is stored with serde. One that is damaged fails to deserialise.
///
/// It has the calculator's snapshot, so a run, a pause or a halt goes on where it was. It does not have the steps that
/// could be taken back, nor more than the newest 2,000 lines of output.
#[derive(Serialize, Deserialize)]
pub struct Bookmark {
    debugger: Debugger,
    setup: Setup,
    loaded: Compiled,
    saved: Program,
    pace: Pace,
    waiting: VecDeque<Waiting>,
}

impl Bookmark {
    /// That of a player.
    pub fn of(player: &Player) -> Self {
        Self {
            debugger: player.debugger.abridged(MOST_LINES),
            setup: player.setup.clone(),
            loaded: player.loaded.clone(),
            saved: player.saved.clone(),
            pace: player.pace,
            waiting: player.waiting.clone(),
        }
    }

    /// The player again.
    pub fn resume(self) -> Player {
        let Self { mut debugger, setup, loaded, saved, pace, waiting } = self;
        debugger.log.count_lines();
        let mut player = Player { saved, pace, waiting, ..Player::of(debugger, setup, loaded) };
        player.let_go();
        player
    }

    /// Migrates what the page stored as version 1: the program as source, a transcript that sets the state, the program
    /// and the transcript since the start, and the paper.
    ///
    /// The history also gives pending returns and a half-keyed number. It is taken if it is quick and leads to that state.
    pub fn of_version_1(
        (program, state): (&str, &str),
        history: Option<(&str, &str)>,
        paper: Vec<String>,
    ) -> Result<Self, Error> {
        let set = replay(program, state)?;
        let replayed = history.and_then(|(program, keys)| replay(program, keys).ok());
        let mut player = replayed.filter(|player| look_alike(player.calculator(), set.calculator())).unwrap_or(set);
        player.debugger.log.paper = Paper::default();
        paper.into_iter().for_each(|line| player.debugger.log.paper.print(line));
        Ok(Self::of(&player))
    }
}

/// Whether they agree in all that the state of version 1 could say.
fn look_alike(replayed: &Calculator, set: &Calculator) -> bool {
    let modes = |it: &Calculator| (it.model(), it.print_mode(), it.switch(), it.settings(), it.counter());
    let has_number = |at: Location| replayed.get(at) == set.get(at) || !replayed.get(at).is_normal();
    replayed.program() == set.program() && modes(replayed) == modes(set) && Location::all().all(has_number)
}

fn replay(source: &str, transcript: &str) -> Result<Player, Error> {
    let mut program = compile(source).into_result().map_err(|error| Remarks::new("the program", [error]))?;
    program.card.program = program.card.program.trimmed();
    let program = Some(program).filter(|program| program.card != Default::default());
    let read = Transcript::read(transcript).map_err(|errors| Remarks::new("the keys", errors))?;
    let setup = Setup { program: None, max_steps: None, cards: Vec::new(), ..read.setup };
    let lines: Vec<Keys> = read.exchanges.into_iter().map(|exchange| exchange.keys).collect();

    // A player has no budget, so a session tries the keys first.
    let (mut session, mut steps) = (setup.start(program.as_ref(), Vec::new()), 0);
    for keys in &lines {
        session.set_max_steps(MOST_STEPS - steps);
        steps += session.press_observed(keys, &mut Answer::default())?;
    }
    let (mut player, mut now) = (Player::new(setup, program, Vec::new()), Duration::ZERO);
    for keys in lines {
        player.act(Action::Keys(keys));
        while let Some(wait) = player.tick(now).wait {
            now += wait;
        }
    }
    Ok(player)
}
