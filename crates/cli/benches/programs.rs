//! Compiling, and whole programs. `cargo bench -p hp67 --bench programs`

use divan::Bencher;
use hp67_compiler::{Compiled, ReadOptions, Stroke, Style, compile, parse_keys, read};
use hp67_machine::{Calculator, Card, Model};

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
