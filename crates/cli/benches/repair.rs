//! Alters one step of a game at random until its transcript fails, a hundred times, and asks `repair` for the way back.
//! `cargo bench -p hp67 --bench repair`

use std::process::Command;
use std::time::Instant;

use hp67_compiler::{Style, compile};
use hp67_machine::{Instruction, Program};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../programs");
const ALTERATIONS: usize = 100;

/// Returns the line that names the true repair.
fn alter(steps: &mut Vec<Instruction>, random: &mut TestRng) -> String {
    let at = random.random_range(0..steps.len() - 1);
    let other = Instruction::all().nth(random.random_range(0..Instruction::all().count())).unwrap();
    let (is, should_be) = match random.random_range(0..4) {
        0 => (other.to_string(), std::mem::replace(&mut steps[at], other).to_string()),
        1 => ("nothing".into(), steps.remove(at).to_string()),
        2 => {
            steps.insert(at, other);
            (other.to_string(), "nothing".into())
        }
        _ => {
            steps.swap(at, at + 1);
            (format!("{}, {}", steps[at], steps[at + 1]), format!("{}, {}", steps[at + 1], steps[at]))
        }
    };
    format!("step {:03}: {is} should be {should_be}", at + 1)
}

fn main() {
    let (mut random, folder) = (TestRng::deterministic_rng(RngAlgorithm::ChaCha), tempfile::tempdir().unwrap());
    let (mut seconds, mut ranks, mut endless) = (Vec::new(), Vec::new(), 0);
    while seconds.len() < ALTERATIONS {
        let game = ["super-bagels", "queenboard"][seconds.len() % 2];
        let mut compiled = compile(&std::fs::read_to_string(format!("{PROGRAMS}/{game}.hp67")).unwrap()).value.unwrap();
        let mut steps = compiled.card.program.instructions().to_vec();
        let truth = alter(&mut steps, &mut random);
        compiled.card.program = Program::new(&steps).unwrap();
        let (program, transcript) = (format!("{game}.hp67"), format!("{game}.transcript"));
        std::fs::write(folder.path().join(&program), compiled.list(Style::Plain)).unwrap();
        std::fs::copy(format!("{PROGRAMS}/{transcript}"), folder.path().join(&transcript)).unwrap();

        let hp67 = |arguments: &[&str]| {
            let output = Command::new(env!("CARGO_BIN_EXE_hp67")).args(arguments).current_dir(&folder).output();
            String::from_utf8(output.unwrap().stdout).unwrap()
        };
        let verdict = hp67(&["test", &transcript]);
        if verdict.contains("0 failed") {
            continue;
        }
        endless += usize::from(verdict.contains("step budget") || verdict.contains("beyond the limit"));
        let start = Instant::now();
        let repairs = hp67(&["repair", &program, &transcript]);
        seconds.push(start.elapsed().as_secs_f64());
        match repairs.lines().position(|line| line.split("  (").next() == Some(&truth)) {
            Some(rank) => ranks.push(rank),
            None => println!("not listed for {game}: {truth}"),
        }
    }
    seconds.sort_by(f64::total_cmp);
    let within = |places| ranks.iter().filter(|&&rank| rank < places).count();
    println!("{ALTERATIONS} alterations, of which {endless} never stop");
    println!(
        "the true repair is listed for {}, first for {}, and among the first five for {}",
        ranks.len(),
        within(1),
        within(5)
    );
    println!(
        "a search takes {:.2} s in the median and {:.2} s at most",
        seconds[ALTERATIONS / 2],
        seconds[ALTERATIONS - 1]
    );
}
