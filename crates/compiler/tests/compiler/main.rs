//! The compiler through its public functions.

mod authoring;
mod bad_input;
mod bytecode;
mod card_files;
mod diagnostics;
mod formatting;
mod keys;
mod listings;
mod marks;
mod naming;
mod reference_page;

use hp67_compiler::{Compiled, Outcome, ReadOptions};
use hp67_machine::{AngleMode, Digit, DisplayFormat, Flag, Instruction, Notation, Program, UserKey};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(67), failure_persistence: None, ..Config::default() }
}

fn read(text: impl AsRef<[u8]>) -> Outcome<Compiled> {
    hp67_compiler::read(text.as_ref(), &ReadOptions::default())
}

/// The names of the steps, between commas.
fn names(compiled: &Compiled) -> String {
    compiled.card.program.codes().iter().map(|step| step.name()).collect::<Vec<_>>().join(", ")
}

/// Any steps, settings, title and legends.
fn compiled() -> impl Strategy<Value = Compiled> {
    let step = || prop_oneof![3 => select(Instruction::all().collect::<Vec<_>>()), 1 => select(&Digit::ALL).prop_map(Instruction::Digit)];
    let steps = prop_oneof![prop::collection::vec(step(), 1..8), prop::collection::vec(step(), 1..=224)];
    let settings = (any::<[bool; 4]>(), select(&AngleMode::ALL), select(&Notation::ALL), select(&Digit::ALL));
    let label = || "([A-Za-z0-9#;/,→π]{1,6}( [a-z0-9]{1,3})?)?";
    (steps, settings, label(), prop::collection::vec(label(), 10)).prop_map(
        |(steps, (flags, angle, notation, digits), title, legends)| {
            let mut compiled = Compiled::from(Program::new(&steps).unwrap());
            let settings = &mut compiled.card.settings;
            Flag::ALL.into_iter().zip(flags).for_each(|(flag, is_set)| settings.flags.set(flag, is_set));
            (settings.angle, settings.format) = (angle, DisplayFormat { notation, digits });
            compiled.title = title;
            UserKey::ALL.into_iter().zip(legends).for_each(|(key, legend)| compiled.legends.set(key, &legend));
            compiled
        },
    )
}
