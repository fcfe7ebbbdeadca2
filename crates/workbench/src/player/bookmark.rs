//! Putting a player aside and taking it up again, and moving what it holds to another.

use std::time::Duration;

use hp67_compiler::{Compiled, compile};
use hp67_machine::{Calculator, Flag, Location, Mode, Model, Number, PrintMode, Step};

use crate::player::{Action, Player};
use crate::transcript::{self, Transcript};
use crate::{Answer, Assignment, Document, Error, Remarks, Setup};

/// The longest history that is kept, and the most steps that it may take to replay.
const MOST_BYTES: usize = 100_000;
const MOST_STEPS: u64 = 2_000_000;

/// A player as text in the released formats, so that any later version can take it up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bookmark {
    /// The program in memory, as source.
    pub program: String,
    /// A transcript that sets the registers, flags, modes, switches and program counter.
    pub state: String,
    /// The program at the start and the transcript since. They also give pending returns and a half-keyed number.
    pub history: Option<(String, String)>,
}

impl Bookmark {
    /// That of a player which was started with this program.
    pub fn of(player: &Player, start: &Compiled) -> Self {
        let transcript = player.transcript().filter(|text| text.len() <= MOST_BYTES);
        Self {
            program: Document::of(player.program()).text,
            state: state(player.calculator(), player.calculator().model()),
            history: transcript.map(|text| (Document::of(start.clone()).text, text)),
        }
    }

    /// The same on the other calculator, where the history cannot follow.
    pub fn moved(player: &Player, model: Model) -> Self {
        Self { program: Document::of(player.program()).text, state: state(player.calculator(), model), history: None }
    }

    /// A stopped player, and the program that it was started with, which its transcript calls as `name` says.
    ///
    /// The history is replayed if that is quick and leads to the same state.
    pub fn resume(&self, name: impl Fn(&Compiled) -> Option<String>) -> Result<(Player, Compiled), Error> {
        let set = replay(&self.program, &self.state, &name)?;
        let replayed = self.history.as_ref().and_then(|(program, keys)| replay(program, keys, &name).ok());
        let is_same = |(player, _): &(Player, Compiled)| {
            let (one, other) = (player.calculator(), set.0.calculator());
            one.program() == other.program() && state(one, one.model()) == state(other, other.model())
        };
        Ok(replayed.filter(is_same).unwrap_or(set))
    }
}

impl Setup {
    /// What a calculator keeps when it reads a program card: its model, print switch, stack and registers.
    pub fn kept_by(calculator: &Calculator) -> Self {
        let assignments = Location::all().map(|location| Assignment { location, value: calculator.get(location) });
        // `set` brings a number that is not normal into range, and only then can a transcript spell it.
        let mut normal = Calculator::new(calculator.model());
        let set =
            assignments.filter(|assignment| assignment.value != Number::ZERO).map(|Assignment { location, value }| {
                normal.set(location, value);
                Assignment { location, value: normal.get(location) }
            });
        let setup = Self::default().with_model(calculator.model()).with_printer(calculator.print_mode());
        Self { set: set.collect(), ..setup }
    }
}

/// The print switch moves last, so that nothing is printed.
fn state(calculator: &Calculator, model: Model) -> String {
    let settings = calculator.settings();
    let mut keys = vec![format!("{} DSP {} {}", settings.format.notation, settings.format.digits, settings.angle)];
    keys.extend(Flag::ALL.map(|flag| format!("{} {flag}", if settings.flags.is_set(flag) { "SF" } else { "CF" })));
    keys.extend((calculator.counter() != Step::TOP).then(|| format!("GTO .{}", calculator.counter())));
    keys.extend((calculator.switch() == Mode::Program).then(|| Mode::Program.to_string()));
    let printer = Some(calculator.print_mode()).filter(|&mode| mode != PrintMode::Manual && model == Model::Hp97);
    keys.extend(printer.map(|mode| mode.to_string()));
    let setup = Setup::kept_by(calculator).with_model(model).with_printer(PrintMode::Manual);
    format!("{}\n{}\n", transcript::header(&setup), transcript::keys_line(&keys.join(" ")))
}

fn replay(source: &str, keys: &str, name: impl Fn(&Compiled) -> Option<String>) -> Result<(Player, Compiled), Error> {
    let mut program = compile(source).into_result().map_err(|error| Remarks::new("the program", [error]))?;
    program.card.program = program.card.program.trimmed();
    let Transcript { setup, exchanges, .. } =
        Transcript::read(keys).map_err(|errors| Remarks::new("the keys", errors))?;
    let setup = Setup { program: name(&program).map(Into::into), max_steps: None, cards: Vec::new(), ..setup };
    let loaded = setup.program.is_some().then(|| program.clone());

    // A player has no budget, so a session tries the keys first.
    let (mut session, mut steps) = (setup.start(loaded.as_ref(), Vec::new()), 0);
    for exchange in &exchanges {
        session.set_max_steps(MOST_STEPS - steps);
        steps += session.press_observed(&exchange.keys, &mut Answer::default())?;
    }
    let (mut player, mut now) = (Player::new(setup, loaded, Vec::new()), Duration::ZERO);
    for exchange in &exchanges {
        player.act(Action::Keys(exchange.keys.text().into()));
        while let Some(wait) = player.tick(now).wait {
            now += wait;
        }
    }
    Ok((player, program))
}
