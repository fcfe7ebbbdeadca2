//! Time and memory of the whole process, at one size of input and at ten times that. Memory is known on Linux only.
//! `cargo bench -p hp67 --bench process`. `BESIDE=PATH` runs another hp67 in turn, and prints the ratios.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

const HP67: &str = env!("CARGO_BIN_EXE_hp67");
const ROUNDS: usize = 7;

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    megabytes: f64,
}

/// The best of some rounds. Standard input stays open until `lines` have come, so that the process can be looked at.
fn measure(arguments: &[&str], input: &str, lines: usize) -> Cost {
    let round = |binary: &str| {
        let start = Instant::now();
        let mut child =
            Command::new(binary).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        std::thread::scope(|scope| {
            scope.spawn(|| stdin.write_all(input.as_bytes()).unwrap());
            (0..lines).for_each(|_| assert!(stdout.skip_until(b'\n').unwrap() > 0));
        });
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        drop(stdin);
        assert!(child.wait().unwrap().success());
        Cost { seconds: start.elapsed().as_secs_f64(), megabytes: peak.unwrap_or(f64::NAN) / 1_000.0 }
    };
    let other = std::env::var("BESIDE").ok();
    let (own, others): (Vec<_>, Vec<_>) = (0..ROUNDS).map(|_| (round(HP67), other.as_deref().map(round))).unzip();
    let by_time = |a: &Cost, b: &Cost| a.seconds.total_cmp(&b.seconds);
    let own = own.into_iter().min_by(by_time).unwrap();
    if let Some(other) = others.into_iter().flatten().min_by(by_time) {
        let (time, memory) = (own.seconds / other.seconds, own.megabytes / other.megabytes);
        println!("  {time:.2} times the other binary's time and {memory:.2} times its memory, in:");
    }
    own
}

fn compare(name: &str, size: usize, measure: impl Fn(usize) -> Cost) {
    let (small, large) = (measure(size), measure(10 * size));
    println!(
        "{size} {name}: {:.1} ms, {:.1} MB; ten times as many take {:.1} times the time and {:.1} times the memory",
        1_000.0 * small.seconds,
        small.megabytes,
        large.seconds / small.seconds,
        large.megabytes / small.megabytes,
    );
}

fn main() {
    let keys = "1.23456987 EEX CHS 12 A\n3214 E\n3015 E\n5234 E\n5203 E\n5223 E\n5253 E\n";
    let game = measure(&["run", "super-bagels", "--tape"], keys, 8);
    println!("a game of Super Bagels: {:.1} ms, {:.1} MB", 1_000.0 * game.seconds, game.megabytes);

    let request = "{\"set\": {\"X\": \"1.234567891e+01\"}, \"keys\": [\"SIN\"]}\n";
    compare("batch requests", 100_000, |count| measure(&["batch"], &request.repeat(count), count));

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("program.txt");
    let listing = Command::new(HP67).args(["list", "super-bagels", "--style", "museum"]).output().unwrap().stdout;
    let prose = "Key in 3 numbers, such as 12 or 250, and press A. The answer (see step 2) is printed.\n";
    for kilobytes in [10, 400] {
        compare("kB of page", kilobytes, |kilobytes| {
            let filler = prose.repeat((1_000 * kilobytes - listing.len()) / prose.len());
            std::fs::write(&file, [filler.as_bytes(), &listing].concat()).unwrap();
            measure(&["run", file.to_str().unwrap(), "--tape"], "PRTX\n", 1)
        });
    }

    std::fs::write(&file, "001 LBL A\n002 PRTX\n003 DSZ I\n004 GTO A").unwrap();
    compare("lines of tape", 100_000, |count| {
        measure(&["run", file.to_str().unwrap(), "--tape"], &format!("{count} STO I A\n"), count)
    });
}
