//! `hp67 catalog` on a thousand cards, beside `hp67 list` on each in turn, and on ten thousand.
//! `cargo bench -p hp67 --bench catalog`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use hp67_compiler::{CardFormat, Compiled, ReadOptions};
use hp67_machine::{Code, Program};
use hp67_workbench::{SaveFormat, Saved, Source};

const HP67: &str = env!("CARGO_BIN_EXE_hp67");
const CARDS: usize = 1_000;
const ROUNDS: usize = 3;

/// How the cards of a folder are alike.
#[derive(Clone, Copy, Debug)]
enum Mix {
    /// Stretches of the built-in programs, put together at random. Every tenth is a near copy of the one before.
    Unrelated,
    /// Each is Super Bagels with two steps changed, so all are near copies of each other.
    OneFamily,
}

/// A congruential generator, so that every run has the same cards.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }
}

fn steps_of(source: Source) -> Vec<Code> {
    source.program(&ReadOptions::default()).unwrap().value.card.program.codes().into()
}

/// Writes the cards in each format in turn, and returns a file of each. Half of the pairs are named with `a` and `b`,
/// which takes a search of the folder.
fn write_cards(folder: &Path, count: usize, mix: Mix) -> Vec<PathBuf> {
    let stock: Vec<Code> = Source::all_built_in().flat_map(steps_of).collect();
    let (mut dice, mut steps) = (Dice(67), Vec::new());
    let bagels = steps_of(Source::built_in("super-bagels").unwrap());
    let card = |(number, format): (usize, CardFormat)| {
        match mix {
            Mix::OneFamily => steps.clone_from(&bagels),
            Mix::Unrelated if number % 10 == 9 => {}
            Mix::Unrelated => {
                let stretches = 0..3 + dice.below(20);
                steps = stretches.flat_map(|_| stock[dice.below(stock.len() - 10)..][..10].to_vec()).collect();
            }
        }
        for _ in 0..2 {
            let at = dice.below(steps.len());
            steps[at] = stock[dice.below(stock.len())];
        }
        let mut program = Compiled::from(Program::from_codes(&steps).unwrap());
        program.title = format!("Card {number}");
        let name = format!("card{number}.{}", format.extension());
        let mut path = PathBuf::new();
        for (name, bytes) in Saved::program(&name, program, SaveFormat::Card(format), None).files {
            let lettered = name.replace(&format.side_marker(1), "a").replace(&format.side_marker(2), "b");
            path = folder.join(if number % 2 == 0 { name } else { lettered });
            std::fs::write(&path, bytes).unwrap();
        }
        path
    };
    let formats: Vec<CardFormat> = CardFormat::written().collect();
    (0..count).zip(formats.into_iter().cycle()).map(card).collect()
}

fn seconds(command: &str, path: &Path) -> f64 {
    let start = Instant::now();
    let status = Command::new(HP67).arg(command).arg(path).stdout(Stdio::null()).stderr(Stdio::null()).status();
    assert!(status.unwrap().success());
    start.elapsed().as_secs_f64()
}

fn main() {
    for mix in [Mix::Unrelated, Mix::OneFamily] {
        let [small, large] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let cards = write_cards(small.path(), CARDS, mix);
        write_cards(large.path(), 10 * CARDS, mix);
        let best = |folder: &Path| (0..ROUNDS).map(|_| seconds("catalog", folder)).fold(f64::MAX, f64::min);
        let one_by_one: f64 = cards.iter().map(|card| seconds("list", card)).sum();
        let (thousand, ten_thousand) = (best(small.path()), best(large.path()));
        println!(
            "{mix:?}: {CARDS} cards take {:.0} ms, {:.3} times as long as `list` on each; ten times as many take {:.1} times that",
            1_000.0 * thousand,
            thousand / one_by_one,
            ten_thousand / thousand,
        );
    }
}
