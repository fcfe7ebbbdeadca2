//! Copies the built-in programs with one, two and three slips, and asks `repair` for the way back.
//! `cargo bench -p hp67 --bench repair`. With `BESIDE=PATH`, another build repairs the single slips in turn.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use hp67_compiler::{Compiled, Slip, Style, compile};
use hp67_machine::{Instruction, Program};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::Value;

const HP67: &str = env!("CARGO_BIN_EXE_hp67");
const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../programs");
const NAMES: [&str; 7] = ["super-bagels", "queenboard", "factors", "line-fit", "loan", "sort", "triangle"];
const COPIES: usize = 3;

/// So many steps from a place give way to these.
type Alteration = (usize, usize, Vec<Instruction>);

fn instructions(program: &Compiled) -> Vec<Instruction> {
    program.card.program.instructions().map(|(_, instruction)| instruction).collect()
}

/// Half are misreadings, and one in eight is any instruction at all.
fn alteration(steps: &[Instruction], random: &mut TestRng) -> Alteration {
    let at = random.random_range(0..steps.len() - 1);
    let is_alike =
        |other: &Instruction| *other != steps[at] && Slip::between(steps[at].into(), (*other).into()).is_likely();
    let (kind, mut others): (_, Vec<_>) = (random.random_range(0..8), Instruction::all().collect());
    others.retain(|other| kind == 3 || is_alike(other));
    match kind {
        0 => (at, 1, Vec::new()),
        1 => (at, 0, vec![steps[at]]),
        2 => (at, 2, vec![steps[at + 1], steps[at]]),
        _ if others.is_empty() => alteration(steps, random),
        _ => (at, 1, vec![others[random.random_range(0..others.len())]]),
    }
}

/// Writes the copy, and says whether it fails its transcript.
fn fails(original: &Compiled, alterations: &[Alteration], folder: &Path, transcript: &str) -> bool {
    let (mut copy, mut steps) = (original.clone(), instructions(original));
    let mut alterations = alterations.to_vec();
    alterations.sort_by_key(|(at, ..)| *at);
    alterations.into_iter().rev().for_each(|(at, count, new)| drop(steps.splice(at..at + count, new)));
    let Ok(program) = Program::new(&steps) else { return false };
    copy.card.program = program;
    std::fs::write(folder.join("copy.hp67"), copy.list(Style::Plain)).unwrap();
    run(HP67, &["test", transcript, "--program", "copy.hp67"], folder).0.contains("1 failed")
}

fn run(binary: &str, arguments: &[&str], folder: &Path) -> (String, f64) {
    let start = Instant::now();
    let output = Command::new(binary).args(arguments).current_dir(folder).output().unwrap();
    (String::from_utf8(output.stdout).unwrap(), start.elapsed().as_secs_f64())
}

fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

fn main() {
    let (mut random, folder) = (TestRng::deterministic_rng(RngAlgorithm::ChaCha), tempfile::tempdir().unwrap());
    println!("slips  cases  first  in five  listed  median s  most s");
    for slips in 1..=3 {
        let (mut ranks, mut seconds, mut beside) = (Vec::new(), Vec::new(), Vec::new());
        for name in NAMES.repeat(COPIES) {
            let original = compile(&std::fs::read_to_string(format!("{PROGRAMS}/{name}.hp67")).unwrap()).value.unwrap();
            let (transcript, mut made) = (format!("{PROGRAMS}/{name}.transcript"), Vec::<Alteration>::new());
            while made.len() < slips {
                let new = [alteration(&instructions(&original), &mut random)];
                let (is_apart, all) =
                    (made.iter().all(|(at, ..)| at.abs_diff(new[0].0) > 1), [&made[..], &new].concat());
                if is_apart && [&new[..], &all].iter().all(|some| fails(&original, some, folder.path(), &transcript)) {
                    made = all;
                }
            }
            let (reply, taken) = run(HP67, &["repair", "copy.hp67", &transcript, "--json"], folder.path());
            let (reply, codes) =
                (reply.parse::<Value>().unwrap(), original.list(Style::Codes).replace([' ', '\n'], ""));
            ranks.extend(reply["repairs"].as_array().unwrap().iter().position(|repair| repair["codes"] == codes));
            seconds.push(taken);
            let other = std::env::var("BESIDE").ok().filter(|_| slips == 1);
            beside.extend(other.map(|other| run(&other, &["repair", "copy.hp67", &transcript], folder.path()).1));
        }
        let [first, five, listed] =
            [1, 5, usize::MAX].map(|places| ranks.iter().filter(|&&rank| rank < places).count());
        let (cases, most, usual) = (seconds.len(), seconds.iter().copied().fold(0.0, f64::max), median(seconds));
        println!("{slips:5}  {cases:5}  {first:5}  {five:7}  {listed:6}  {usual:8.2}  {most:6.1}");
        if !beside.is_empty() {
            println!("       the median is {:.2} of the other build's", usual / median(beside));
        }
    }
}
