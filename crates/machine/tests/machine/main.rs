//! Properties of the machine. The results recorded from the firmware are tested in the `hp67` crate, as they are text.

mod arithmetic;
mod cards;
mod conversions;
mod running;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(67), failure_persistence: None, ..Config::default() }
}
