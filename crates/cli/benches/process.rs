//! Time and memory of the whole process, at one size of input and at ten times that. Memory is known on Linux only.
//! `cargo bench -p hp67 --bench process`. `BESIDE=PATH` runs another hp67 in turn, and prints the ratios.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const HP67: &str = env!("CARGO_BIN_EXE_hp67");
/// Each measurement has at least so many rounds, and a short one goes on for so long.
const ROUNDS: usize = 5;
const PATIENCE: Duration = Duration::from_secs(5);

struct Cost {
    seconds: f64,
    /// The peak of resident memory.
    megabytes: f64,
    /// The same without the pages of the executable and its libraries, whose number depends on the system's file cache.
    own_megabytes: f64,
}

/// Input comes from a file and output goes nowhere, since the time through a pipe is mostly the scheduler's.
fn seconds(binary: &str, arguments: &[&str], input: &Path) -> f64 {
    let (mut command, start) = (Command::new(binary), Instant::now());
    command.args(arguments).stdin(File::open(input).unwrap()).stdout(Stdio::null());
    assert!(command.status().unwrap().success());
    start.elapsed().as_secs_f64()
}

/// The peak and its own part. Standard input stays open until `lines` have come, so that the process can be looked at.
fn megabytes(binary: &str, arguments: &[&str], input: &str, lines: usize) -> (f64, f64) {
    let mut child = Command::new(binary).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    std::thread::scope(|scope| {
        scope.spawn(|| stdin.write_all(input.as_bytes()).unwrap());
        (0..lines).for_each(|_| assert!(stdout.skip_until(b'\n').unwrap() > 0));
    });
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    let [peak, files] = ["VmHWM:", "RssFile:"].map(|field| {
        let value = status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().next()?.parse().ok());
        value.unwrap_or(f64::NAN) / 1_000.0
    });
    drop(stdin);
    assert!(child.wait().unwrap().success());
    (peak, peak - files)
}

/// With the best time of some rounds, in which the binaries take turns.
fn measure(arguments: &[&str], input: &str, lines: usize) -> Cost {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    let (other, start) = (std::env::var("BESIDE").ok(), Instant::now());
    let binaries = Vec::from_iter([HP67].into_iter().chain(other.as_deref()));
    let mut best = vec![f64::MAX; binaries.len()];
    for round in (0..).take_while(|&done| done < ROUNDS || start.elapsed() < PATIENCE) {
        // In a fixed order, each would tend to keep one core, and two cores are seldom equally fast.
        for at in (0..binaries.len()).map(|turn| (turn + round) % binaries.len()) {
            best[at] = best[at].min(seconds(binaries[at], arguments, file.path()));
        }
    }
    let (peak, own) = megabytes(HP67, arguments, input, lines);
    if let Some((other_peak, other_own)) = other.map(|other| megabytes(&other, arguments, input, lines)) {
        let (time, memory, own_memory) = (best[0] / best[1], peak / other_peak, own / other_own);
        println!("  beside the other binary: time {time:.2}, memory {memory:.2}, own memory {own_memory:.2}, in:");
    }
    Cost { seconds: best[0], megabytes: peak, own_megabytes: own }
}

fn compare(name: &str, size: usize, measure: impl Fn(usize) -> Cost) {
    let (small, large) = (measure(size), measure(10 * size));
    println!(
        "{size} {name}: {:.1} ms, {:.1} MB, {:.1} its own; ten times as many take {:.1} times the time and {:.1} times the memory",
        1_000.0 * small.seconds,
        small.megabytes,
        small.own_megabytes,
        large.seconds / small.seconds,
        large.megabytes / small.megabytes,
    );
}

fn main() {
    let keys = "1.23456987 EEX CHS 12 A\n3214 E\n3015 E\n5234 E\n5203 E\n5223 E\n5253 E\n";
    let game = measure(&["run", "super-bagels", "--tape"], keys, 8);
    let Cost { seconds, megabytes, own_megabytes } = game;
    println!("a game of Super Bagels: {:.1} ms, {megabytes:.1} MB, {own_megabytes:.1} its own", 1_000.0 * seconds);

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
