//! The keys that a newcomer is told to try first. They are the author's own, since a guess would mislead.

use hp67_compiler::{Compiled, Stroke, parse_keys};
use hp67_machine::{Key, Step};

use crate::session::keys::{spell_strokes, starts_program};
use crate::testing::example::{Example, page};
use crate::{Source, Suite};

/// More would not fit a line, and are better read in the instructions.
const LONGEST: usize = 48;

/// The first keys in the instructions that start the program: between backticks, or else in a worked example.
pub fn first_keys(program: &Compiled) -> String {
    if program.card.program.codes().is_empty() {
        return "3 ENTER 4 +".into();
    }
    quoted_keys(program).or_else(|| opening(page::examples(&program.notes).first()?, program)).unwrap_or_default()
}

/// The keys that start the first example of the page that a program came from, which may stand below its listing.
pub fn first_keys_on_page(page: &Source, program: &Compiled) -> Option<String> {
    opening(Suite::read(page).ok()?.first_example()?, program)
}

fn quoted_keys(program: &Compiled) -> Option<String> {
    // What stands between Markdown's fences is no quotation.
    let prose: String = program.notes.split("```").step_by(2).collect();
    let starts = |keys: &String| parse_keys(keys).value.iter().flatten().any(|stroke| starts(stroke, program));
    let quotations = prose.split('`').skip(1).step_by(2);
    quotations.map(|keys| keys.split_whitespace().collect::<Vec<_>>().join(" ")).find(starts)
}

/// An example's keys up to the first that starts the program, without those for its pauses.
fn opening(example: &Example, program: &Compiled) -> Option<String> {
    let strokes = example.exchanges.iter().flat_map(|exchange| &exchange.keys.strokes);
    let mut strokes: Vec<Stroke> = strokes.map(|stroke| stroke.input.into()).collect();
    let start = strokes.iter().position(|stroke| stroke.key().is_some_and(starts_program))?;
    strokes.truncate(start + 1);
    let keys = spell_strokes(&strokes);
    (example.fault.is_none() && starts(&strokes[start], program) && keys.len() <= LONGEST).then_some(keys)
}

/// A key whose label the program lacks is meant for another one.
fn starts(stroke: &Stroke, program: &Compiled) -> bool {
    match stroke.key() {
        Some(Key::User(key)) => program.card.program.find_label(key.label(), Step::FIRST).is_some(),
        key => key.is_some_and(starts_program),
    }
}

#[cfg(test)]
mod tests {
    use hp67_compiler::ReadOptions;

    use super::*;

    const LISTING: &str = "001 LBL B\n002 X^2\n003 +\n004 RTN\n";
    const EXAMPLE: &str = "Keystrokes   Outputs\n7 ENTER   7.00\n2 CHS B   11.00\n3 B   20.00\n";

    fn read(text: &str) -> Compiled {
        hp67_compiler::read(text.as_bytes(), &ReadOptions::default()).into_result().unwrap()
    }

    #[test]
    fn the_keys_are_those_of_the_program_s_own_example() {
        for (above, keys) in [
            ("; `1` is a seed, as in `.5 B`.", ".5 B"),
            (EXAMPLE, "7 ENTER 2 CHS B"),
            (&EXAMPLE.replace('B', "C"), ""),
            ("Adds a square.", ""),
        ] {
            assert_eq!(first_keys(&read(&format!("{above}\n\n{LISTING}"))), keys, "{above}");
        }
        assert_eq!(first_keys(&Compiled::default()), "3 ENTER 4 +");
    }

    #[test]
    fn an_example_below_the_listing_is_found_on_the_page() {
        let text = format!("{LISTING}\n{EXAMPLE}");
        let keys = first_keys_on_page(&Source::new("page.txt", &*text), &read(&text));
        assert_eq!(keys.as_deref(), Some("7 ENTER 2 CHS B"));
        assert_eq!(first_keys_on_page(&Source::new("page.txt", LISTING), &read(LISTING)), None);
    }
}
