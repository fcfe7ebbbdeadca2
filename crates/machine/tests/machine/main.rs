//! Properties of the machine. The runs recorded from the firmware are tested in the `hp67` crate, as they are text.

mod arithmetic;
mod bench;
mod card_reader;
mod cards;
mod conversions;
mod keyboard;
mod pressing;
mod running;
mod snapshots;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(67), failure_persistence: None, ..Config::default() }
}
