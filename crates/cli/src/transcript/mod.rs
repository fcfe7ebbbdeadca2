//! The `.transcript` format: what `run` prints and `test` reads. `docs/testing.md` describes it.

mod read;
mod update;

use std::fmt;
use std::path::Path;

use hp67_compiler::printable;
use hp67_machine::{Calculator, Event, Location, Number};

pub use self::read::{Transcript, is_transcript};
pub use self::update::updated;
use crate::session::{DEFAULT_MAX_STEPS, Setup, model_number};

const MAGIC: &str = "hp67 transcript";
const VERSION: u32 = 1;

/// Something that the calculator put out, or holds.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Line {
    Tape(String),
    Shown(String),
    Display(String),
    /// As text, since `MEAN` can leave what no number parses to.
    Register(Location, String),
}

impl Line {
    pub fn of(event: Event) -> Option<Self> {
        match event {
            Event::Printed(line) => Some(Self::Tape(line)),
            Event::Shown { readout, .. } => Some(Self::Shown(readout.trimmed().into())),
            _ => None,
        }
    }

    pub fn display(calculator: &Calculator) -> Self {
        Self::Display(calculator.display().trimmed().into())
    }

    pub fn register(calculator: &Calculator, location: Location) -> Self {
        Self::Register(location, calculator.get(location).to_string())
    }

    /// The stack, and the registers that are not zero.
    pub fn state(calculator: &Calculator) -> impl Iterator<Item = Self> {
        let is_told =
            |location: &Location| Location::STACK.contains(location) || calculator.get(*location) != Number::ZERO;
        Location::all().filter(is_told).map(|location| Self::register(calculator, location))
    }

    /// Equal but for the number of blanks, which editors trim and nobody should have to count.
    pub fn matches(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Tape(a), Self::Tape(b))
            | (Self::Shown(a), Self::Shown(b))
            | (Self::Display(a), Self::Display(b)) => a.split_whitespace().eq(b.split_whitespace()),
            _ => self == other,
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tape(line) => write!(f, "| {line}"),
            Self::Shown(readout) => write!(f, "~ {readout}"),
            Self::Display(readout) => write!(f, "= {readout}"),
            Self::Register(location, value) => write!(f, "{location:4} = {value}"),
        }
    }
}

pub fn keys_line(keys: &str) -> String {
    format!("> {}", printable(keys))
}

/// The lines before the first keys.
pub fn header(setup: &Setup) -> String {
    let path = |field, path: &Path| format!("{field}: {}", printable(&path.to_string_lossy()));
    let mut lines = vec![format!("{MAGIC} {VERSION}")];
    lines.extend(setup.program.iter().map(|program| path("program", program)));
    lines.extend(setup.listing.map(|listing| format!("listing: {listing}")));
    lines.push(format!("model: {}", model_number(setup.model())));
    lines.push(format!("printer: {}", setup.printer.name().to_lowercase()));
    lines.extend(setup.set.iter().map(|assignment| format!("set: {assignment}")));
    lines.extend(setup.cards.iter().map(|card| path("card", card)));
    lines.extend((setup.max_steps != DEFAULT_MAX_STEPS).then(|| format!("max-steps: {}", setup.max_steps)));
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Replays it, and returns it updated, with whether it had passed.
    fn replay(text: &str) -> Option<(String, bool)> {
        let Transcript { setup, exchanges, .. } = Transcript::read(text).ok()?;
        let mut session = setup.prepare(Path::to_owned).ok()?.session;
        let (mut found, mut passed) = (Vec::new(), true);
        for exchange in &exchanges {
            let replay = Some(exchange.replay(&mut session, None)).filter(|replay| replay.interruption.is_none())?;
            passed &= exchange.compare(&replay, &session.calculator).is_none();
            found.push((exchange, exchange.lines_found(&replay, &session.calculator)));
        }
        Some((updated(text, &found), passed))
    }

    fn line() -> impl Strategy<Value = String> {
        let sound = r"(> (1|2\.5 PRTX|PAUSE \[3\]|PRSTK|0 /|)|[|~=] ?[0-9.]{0,4}|(X|Y|R1) = [0-9]|)( # remark)?";
        prop_oneof![20 => sound, 1 => r"(model|set|printer|x): ?(67|X=1|norm|\PC{0,3})", 1 => r"[>|~=]?\PC{0,8}"]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3_000, rng_seed: RngSeed::Fixed(67), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_text_is_refused_or_passes_once_updated(lines in prop::collection::vec(line(), 0..12)) {
            let text = format!("{MAGIC} {VERSION}\n{}\n", lines.join("\n"));
            if let Some((new, _)) = replay(&text) {
                prop_assert_eq!(new.matches("# remark").count(), text.matches("# remark").count());
                prop_assert_eq!(replay(&new), Some((new.clone(), true)));
            }
        }
    }
}
