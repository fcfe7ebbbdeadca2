//! Compiling, explaining, and whole programs. `cargo bench -p hp67 --bench programs`

use std::path::Path;

use divan::Bencher;
use hp67_compiler::{Compiled, ReadOptions, Stroke, Style, compile, parse_keys, read};
use hp67_machine::{Calculator, Card, Model, Program};
use hp67_workbench::{Setup, Source};

const SUPER_BAGELS: &str = include_str!("../../../programs/super-bagels.hp67");

fn main() {
    divan::main();
}

fn compiled(source: &str) -> Compiled {
    compile(source).into_result().unwrap()
}

#[divan::bench]
fn compile_source() -> Compiled {
    compiled(SUPER_BAGELS)
}

#[divan::bench(args = [Style::Museum, Style::Keys(Model::Hp67)])]
fn read_listing(bencher: Bencher, style: Style) {
    let listing = compiled(SUPER_BAGELS).list(style);
    bencher.bench(|| read(listing.as_bytes(), &ReadOptions::default()).into_result().unwrap());
}

#[divan::bench]
fn read_bytecode(bencher: Bencher) {
    let bytecode = compiled(SUPER_BAGELS).to_bytecode();
    bencher.bench(|| read(&bytecode, &ReadOptions::default()).into_result().unwrap());
}

/// The built-in programs, and every file in the folders that `HP67_PROGRAMS` lists as `PATH` would.
fn programs() -> Vec<String> {
    let folders = std::env::var_os("HP67_PROGRAMS").unwrap_or_default();
    let files = std::env::split_paths(&folders).flat_map(std::fs::read_dir).flatten().flatten();
    let files = files.map(|file| file.path().display().to_string());
    Source::all_built_in()
        .map(|source| source.name().into())
        .chain(files)
        .filter(|name| program(name).is_some())
        .collect()
}

/// A card's other side is looked for beside it.
fn program(name: &str) -> Option<Compiled> {
    let beside = std::fs::read_dir(Path::new(name).parent()?).into_iter().flatten().flatten();
    let files = beside.filter_map(|file| Some(Source::new(file.path().to_str()?, std::fs::read(file.path()).ok()?)));
    Setup::default().with_program(name).wanted().open(&Vec::from_iter(files)[..]).ok()?.program
}

/// All of `hp67 explain` but reading: the analysis, the text and the picture.
#[divan::bench(args = programs(), sample_count = 10)]
fn explain(bencher: Bencher, name: &str) {
    let program = program(name).unwrap();
    bencher.bench(|| {
        let explanation = program.explain(None);
        (explanation.to_string(), explanation.picture())
    });
}

/// Memory full of these steps is as hard as any that was found.
#[divan::bench(args = ["ENTER *", "X=0? GSB A", "1", "X>Y? 1", "F0? X<>Y", "->P", "LBL 1 P<>S X=0? GTO 1", "LBL 1 GSB (i)"], sample_count = 3)]
fn explain_the_worst(bencher: Bencher, steps: &str) {
    let (label, round) = (compiled("LBL A").card.program, compiled(steps).card.program);
    let codes = label.codes().iter().chain(round.codes().iter().cycle()).copied().take(Program::CAPACITY);
    let program = Compiled::from(Program::from_codes(&Vec::from_iter(codes)).unwrap());
    bencher.bench(|| {
        let explanation = program.explain(None);
        (explanation.to_string(), explanation.picture())
    });
}

/// From power-on, so with the decoding of the program.
fn run(bencher: Bencher, source: &str, keys: &str) {
    let card = Card::Program(compiled(source).card);
    let keys: Vec<_> = parse_keys(keys).into_result().unwrap().iter().filter_map(Stroke::key).collect();
    bencher.bench(|| {
        let mut calculator = Calculator::new(Model::Hp97);
        calculator.insert_card(&card, &mut drop);
        calculator.press_and_wait(&keys, u64::MAX).unwrap()
    });
}

#[divan::bench]
fn super_bagels(bencher: Bencher) {
    run(bencher, SUPER_BAGELS, "1.23456987 EEX CHS 12 A 3214 E 3015 E 5234 E 5203 E 5223 E 5253 E");
}

#[divan::bench]
fn queenboard(bencher: Bencher) {
    run(bencher, include_str!("../../../programs/queenboard.hp67"), "55 A 97 A 148 A");
}

#[divan::bench]
fn largest_prime(bencher: Bencher) {
    run(bencher, include_str!("../../../programs/factors.hp67"), "9999999967 A");
}

#[divan::bench]
fn thirty_year_loan(bencher: Bencher) {
    run(bencher, include_str!("../../../programs/loan.hp67"), "50000 A 8.75 B 360 C D 360 E");
}
