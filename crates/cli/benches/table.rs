//! `hp67 table` beside `batch`, on one core and on two, and at two sizes. It needs Linux, for `taskset` and `/proc`.
//! `cargo bench -p hp67 --bench table`

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use hp67_workbench::{Answer, Keys, Session, Source};

const HP67: &str = env!("CARGO_BIN_EXE_hp67");
const ROUNDS: usize = 5;
const ROWS: u64 = 1_000_000;
const BAGELS_KEYS: [&str; 2] = ["{seed} A", "1234 E [AT 075]"];

/// On these processors. Output goes nowhere, since the time through a pipe is mostly the scheduler's.
fn seconds(cores: &str, arguments: &[&str], input: &Path) -> f64 {
    let (mut command, start) = (Command::new("taskset"), Instant::now());
    command.args(["-c", cores, HP67]).args(arguments).stdin(File::open(input).unwrap()).stdout(Stdio::null());
    assert!(command.status().unwrap().success());
    start.elapsed().as_secs_f64()
}

/// The peak of resident memory while a table of sines is read through a pipe.
fn megabytes(rows: u64) -> f64 {
    /// More than a pipe holds, so that the process is still there to be looked at.
    const UNREAD: u64 = 5_000;
    let mut command = Command::new(HP67);
    command.args(["table", "--for", &format!("x=1..{rows}"), "--keys", "{x} SIN"]).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut out = BufReader::new(child.stdout.take().unwrap());
    (0..rows - UNREAD).for_each(|_| assert!(out.skip_until(b'\n').unwrap() > 0));
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    drop(out);
    assert!(child.wait().unwrap().success());
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()).unwrap();
    peak.parse::<f64>().unwrap() / 1_000.0
}

/// The program steps of the whole sweep.
fn bagels_steps() -> u64 {
    let start = Session::open(&Source::built_in("super-bagels").unwrap()).unwrap();
    let steps_of = |seed: u64| {
        let keys: Keys = BAGELS_KEYS.join(" ").replace("{seed}", &seed.to_string()).parse().unwrap();
        start.clone().press_observed(&keys, &mut Answer::default()).unwrap()
    };
    // Every seed takes the same path.
    assert!((1..ROWS).step_by(997).all(|seed| steps_of(seed) == steps_of(ROWS)));
    ROWS * steps_of(ROWS)
}

fn main() {
    let requests = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&requests, (1..=ROWS).map(|x| format!("{{\"keys\": [\"{x} SIN\"]}}\n")).collect::<String>())
        .unwrap();
    let [xs, seeds] = ["x", "seed"].map(|name| format!("{name}=1..{ROWS}"));
    let sines = ["table", "--for", &xs, "--keys", "{x} SIN"];
    let [first, second] = BAGELS_KEYS;
    let sweep =
        ["table", "super-bagels", "--for", &seeds, "--keys", first, "--keys", second, "--show=R4,R3,R2,R1", "--count"];

    let runs: [(&str, &[&str]); 5] =
        [("0,1", &["batch"]), ("0,1", &sines), ("0", &sines), ("0,1", &sweep), ("0", &sweep)];
    let mut best = [f64::MAX; 5];
    for _ in 0..ROUNDS {
        for (best, (cores, arguments)) in best.iter_mut().zip(runs) {
            *best = best.min(seconds(cores, arguments, requests.path()));
        }
    }
    let [batch, sines, sines_on_one, sweep, sweep_on_one] = best;
    println!("a million sines: {sines:.3} s, and {batch:.2} s by batch; ratio {:.3}", sines / batch);
    println!("  on one core: {sines_on_one:.3} s; ratio {:.3}", sines_on_one / batch);
    println!("the sweep: {sweep:.3} s on two cores, {sweep_on_one:.3} s on one; ratio {:.2}", sweep_on_one / sweep);
    let millions = bagels_steps() as f64 / 1e6;
    println!(
        "  {millions} million steps: {:.0} million a second on two, {:.0} on one",
        millions / sweep,
        millions / sweep_on_one
    );
    let [few, many] = [100_000, 10_000_000].map(megabytes);
    println!("memory: {few:.1} MB for 100,000 rows, {many:.1} MB for ten million; ratio {:.2}", many / few);
}
