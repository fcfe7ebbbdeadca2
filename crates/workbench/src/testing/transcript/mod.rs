//! The `.transcript` format: keys with all that they put out. The manual's page on testing describes it.

mod read;
mod update;

use std::path::Path;

use hp67_compiler::text::printable;
use hp67_machine::Event;

pub(crate) use self::read::{Transcript, is_transcript};
pub(crate) use self::update::updated;
use crate::session::MOST_LINES;
pub use crate::session::line::{Line, keys_line};
use crate::{Error, Keys, Observer, Remarks, Setup, Source, model_number};

const MAGIC: &str = "hp67 transcript";
const VERSION: u32 = 1;

/// The lines before the first keys.
pub fn header(setup: &Setup) -> String {
    format!("{MAGIC} {VERSION}\n{}\n", fields(setup).join("\n"))
}

pub(crate) fn fields(setup: &Setup) -> Vec<String> {
    let path = |field, path: &Path| format!("{field}: {}", printable(&path.to_string_lossy()));
    let mut lines = Vec::new();
    lines.extend(setup.program.iter().map(|program| path("program", program)));
    lines.extend(setup.listing.map(|listing| format!("listing: {listing}")));
    lines.extend(setup.allow.iter().map(|lint| format!("allow: {lint}")));
    lines.push(format!("model: {}", model_number(setup.model())));
    lines.extend(setup.angle.map(|angle| format!("angle: {}", angle.name().to_lowercase())));
    lines.push(format!("printer: {}", setup.printer.name().to_lowercase()));
    lines.extend(setup.set.iter().map(|assignment| format!("set: {assignment}")));
    lines.extend(setup.cards.iter().map(|card| path("card", card)));
    lines.extend(
        setup.sides.iter().map(|side| format!("side: {}", side.words().map(|word| format!("{word:07x}")).join(" "))),
    );
    lines.extend((!setup.state.is_empty()).then(|| format!("state: {}", setup.state)));
    lines.extend((setup.budget() != Setup::DEFAULT_MAX_STEPS).then(|| format!("max-steps: {}", setup.budget())));
    lines
}

/// Presses lines of keys with a program loaded, and returns the transcript, as `hp67 run` prints it.
pub fn record(program: &Source, setup: &Setup, lines: impl IntoIterator<Item: AsRef<str>>) -> Result<String, Error> {
    record_with_warnings(program, setup, lines).map(|(transcript, _)| transcript)
}

/// The same, with the warnings about the program and the keys that `hp67 run` prints beside it.
pub fn record_with_warnings(
    program: &Source,
    setup: &Setup,
    lines: impl IntoIterator<Item: AsRef<str>>,
) -> Result<(String, Vec<Remarks>), Error> {
    let setup = setup.clone().with_program(program.name());
    let mut session = setup.start_among(std::slice::from_ref(program))?;
    let mut text = header(&setup) + "\n";
    let mut warnings = session.warnings().to_vec();
    for (line, number) in lines.into_iter().zip(1..) {
        let (keys, diagnostics) = Keys::read(line.as_ref());
        let remarks = Remarks::new("keys", diagnostics.into_iter().map(|diagnostic| diagnostic.on_line(number)));
        let Some(keys) = keys else { return Err(remarks.into()) };
        warnings.extend(Some(remarks).filter(|remarks| !remarks.diagnostics.is_empty()));
        let mut output = Output(Vec::new());
        session.press_observed(&keys, &mut output)?;
        output.0.push(Line::display(session.calculator()));
        text += &(keys_line(keys.text()) + "\n");
        text.extend(output.0.iter().map(|line| format!("{line}\n")));
    }
    Ok((text, warnings))
}

struct Output(Vec<Line>);

impl Observer for Output {
    fn event(&mut self, event: Event) {
        self.0.extend(Line::of(event));
    }

    fn has_seen_enough(&self) -> bool {
        self.0.len() > MOST_LINES
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Replays it, and returns it updated, with whether it had passed.
    fn replay(text: &str) -> Option<(String, bool)> {
        let Transcript { setup, exchanges, .. } = Transcript::read(text).ok()?;
        let mut session = setup.start_among(&[]).ok()?;
        let (mut found, mut passed) = (Vec::new(), true);
        for exchange in &exchanges {
            let replay = Some(exchange.replay(&mut session, None)).filter(|replay| !replay.is_interrupted())?;
            passed &= replay.mismatch.is_none();
            found.push((exchange, replay.lines));
        }
        Some((String::from_utf8(updated(text.as_bytes(), &found).unwrap()).unwrap(), passed))
    }

    const SOUND_LINE: &str =
        r"(> (1|2\.5 PRTX|PAUSE \[3\]|PRSTK|0 /|)|[|~=] ?[0-9.]{0,4}|(X|Y|R1) = [0-9]|)( # remark)?";

    fn any_line() -> impl Strategy<Value = String> {
        prop_oneof![20 => SOUND_LINE, 1 => r"(model|set|printer|x): ?(67|X=1|norm|\PC{0,3})", 1 => r"[>|~=]?\PC{0,8}"]
    }

    /// It has the comments of the old text, passes, and is not changed by another update.
    fn assert_updated(old: &str, new: &str) {
        assert_eq!(new.matches("# remark").count(), old.matches("# remark").count());
        assert_eq!(replay(new), Some((new.into(), true)));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1_500, rng_seed: RngSeed::Fixed(67), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn wrong_expectations_fail_and_pass_once_updated(lines in prop::collection::vec(SOUND_LINE, 0..12)) {
            let text = format!("{MAGIC} {VERSION}\n> 6 ENTER 7 *\n= 41.00\n{}\n", lines.join("\n"));
            let (new, passed) = replay(&text).expect("every line is sound");
            prop_assert!(!passed && new.contains("\n= 42.00\n"), "{new}");
            assert_updated(&text, &new);
        }

        #[test]
        fn any_other_text_is_refused_or_passes_once_updated(lines in prop::collection::vec(any_line(), 0..12)) {
            let text = format!("{MAGIC} {VERSION}\n{}\n", lines.join("\n"));
            if let Some((new, _)) = replay(&text) {
                assert_updated(&text, &new);
            }
        }
    }
}
