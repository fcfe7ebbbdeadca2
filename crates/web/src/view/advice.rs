//! The line above the calculator: what the calculator itself does not show, and what to do next.

use hp67_machine::{Activity, Mode};
use hp67_workbench::player::{Pace, Player, State, first_keys_on_page};
use serde::Serialize;

use crate::program::built_in;
use crate::program::open::OpenProgram;
use crate::request::{Choice, Request};

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Advice {
    pub text: String,
    pub is_error: bool,
    /// It answers the last request, and is not about the calculator's state.
    pub is_answer: bool,
    pub choices: Vec<Choice>,
    /// There are instructions to scroll to, where they are not in view.
    pub offers_instructions: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Doing {
    Nothing,
    Running,
    /// The HP-67 holds a value on the display in place of printing it.
    Showing,
    Pausing,
    AwaitingCard,
    Halted,
}

impl Doing {
    pub fn of(player: &Player) -> Self {
        match (player.state(), player.calculator().activity()) {
            _ if player.is_reviewing() => Self::Showing,
            (State::Halted, _) => Self::Halted,
            (_, Activity::Running) => Self::Running,
            (_, Activity::Pausing) => Self::Pausing,
            (_, Activity::WritingData) => Self::AwaitingCard,
            (_, Activity::Idle) => Self::Nothing,
        }
    }

    /// The button that ends it.
    fn way_out(self) -> Option<Choice> {
        match self {
            Self::Running | Self::Showing | Self::Pausing => Some(Choice::plain("Stop", Request::Stop)),
            Self::AwaitingCard => Some(Choice::primary("Insert a blank card", Request::BlankCard)),
            Self::Halted => Some(Choice::plain("Continue", Request::Continue)),
            Self::Nothing => None,
        }
    }
}

pub(crate) const OFF: &str = "The calculator is off. Slide its switch to ON.";

impl Advice {
    pub(crate) fn remark(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub(crate) fn error(text: impl Into<String>) -> Self {
        Self { is_error: true, ..Self::remark(text) }
    }

    fn with(self, choices: impl IntoIterator<Item = Choice>) -> Self {
        Self { choices: choices.into_iter().collect(), ..self }
    }

    /// `answer` is what there was to say to the last request, and `is_untouched` that no key has been pressed since
    /// the program was loaded.
    pub(crate) fn of(
        answer: Option<&Self>,
        player: &Player,
        is_on: bool,
        program: &OpenProgram,
        is_untouched: bool,
    ) -> Self {
        let (doing, prefix) = (Doing::of(player), player.calculator().prefix().to_string());
        let mut advice = match (doing, answer) {
            (_, Some(answer)) if answer.is_error => answer.clone(),
            _ if !prefix.is_empty() => Self::remark(format!("{prefix} …")),
            (Doing::AwaitingCard, _) => Self::remark("W/DATA asks for a card. Any key cancels."),
            (Doing::Running, _) if player.has_keys_waiting() => {
                Self::remark("Running. Your keys wait for a pause or a stop.")
            }
            (Doing::Running, _) => Self::remark("Running…"),
            (Doing::Showing, _) if player.has_keys_waiting() => {
                Self::remark("Still showing a result. Your keys wait for a pause or a stop.")
            }
            (Doing::Showing, _) if player.can_skip_review() => Self::remark("Showing a result. You need not wait."),
            (Doing::Showing, _) if player.pace() == Pace::Full => Self::remark("Showing a result, and running on."),
            (Doing::Showing, _) => Self::remark("Still showing a result. Wait before you press a key."),
            (Doing::Pausing, _) => Self::remark("Pause: the keys work now."),
            (Doing::Halted | Doing::Nothing, Some(answer)) => answer.clone(),
            (Doing::Halted, None) => Self::remark("Halted."),
            (Doing::Nothing, None) if !is_on => Self::remark(OFF),
            (Doing::Nothing, None) => Self::at_rest(player, program, is_untouched),
        };
        advice.choices.extend(doing.way_out());
        advice
    }

    fn at_rest(player: &Player, program: &OpenProgram, is_untouched: bool) -> Self {
        let is_memory_empty = player.calculator().program().codes().is_empty();
        if player.calculator().is_merging() {
            Self::remark("MERGE waits for a card. Choose one under Programs.")
        } else if program.is_faulty() && is_memory_empty {
            Self::remark("The program is not loaded, since it has errors. The workbench shows them.")
        } else if program.is_faulty() {
            Self::remark("The text has errors, so the calculator still holds the program as it was before.")
        } else if player.switch() == Mode::Program {
            Self::remark("Keys now go into the program. RUN ends that.")
        } else if is_memory_empty {
            let games = built_in::all().iter().filter(|(id, _)| built_in::is_game(id));
            Self::remark("Play:")
                .with(games.map(|(id, game)| Choice::primary(&game.name, Request::Take { id: id.clone() })))
        } else {
            let keys = is_untouched.then(|| first_keys(player, program)).flatten();
            let text = keys.map_or(program.name.clone(), |keys| format!("To start, press {keys}"));
            Self { offers_instructions: !player.loaded().notes.is_empty(), ..Self::remark(text) }
        }
    }
}

fn first_keys(player: &Player, program: &OpenProgram) -> Option<String> {
    match player.first_keys() {
        "" => first_keys_on_page(&program.document().source(), player.loaded()),
        keys => Some(keys.into()),
    }
}
