//! Times hp67 in turn with `yardstick.c`, which runs the same byte codes on binary floating point, and prints the ratios.
//! `cargo bench -p hp67 --bench speed`. It needs a C compiler: `cc`, or the one that `CC` names.

use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;

const HP67: &str = env!("CARGO_BIN_EXE_hp67");
const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed");
const ROUNDS: usize = 21;

/// A program that starts at `LBL B`, the X that it is given, and the X that it must leave.
const WORKLOADS: [(&str, &str, &str); 4] = [
    ("primes", "1000000", "7.849600000e+04"),
    ("queenboard", "400000", "3.000000000e+07"),
    ("random", "20000000", "9.999999990e+06"),
    ("savage", "1000", "2.499976567e+03"),
];

fn timed(program: &str, arguments: &[&str]) -> (Duration, String) {
    let start = Instant::now();
    let output = Command::new(program).args(arguments).output().unwrap_or_else(|error| panic!("{program}: {error}"));
    let time = start.elapsed();
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    (time, String::from_utf8(output.stdout).unwrap())
}

fn main() {
    let yardstick = concat!(env!("CARGO_TARGET_TMPDIR"), "/yardstick");
    let compiler = std::env::var("CC").unwrap_or("cc".into());
    timed(&compiler, &["-O2", "-o", yardstick, &format!("{FOLDER}/yardstick.c"), "-lm"]);

    println!("workload       hp67  yardstick  ratio");
    for (name, x, result) in WORKLOADS {
        let source = format!("{FOLDER}/{name}.hp67");
        let codes: String = timed(HP67, &["list", &source, "--style", "codes"]).1.split_whitespace().collect();
        let (mut ours, mut theirs) = (Duration::MAX, Duration::MAX);
        for _ in 0..ROUNDS {
            let (time, reply) = timed(HP67, &["run", &source, x, "B", "--json", "--max-steps", "10000000000"]);
            assert_eq!(reply.parse::<Value>().unwrap()["state"]["X"], result, "{name}");
            ours = ours.min(time);
            theirs = theirs.min(timed(yardstick, &[&codes, x]).0);
        }
        let (ours, theirs) = (ours.as_secs_f64(), theirs.as_secs_f64());
        println!("{name:10} {ours:6.2} s {theirs:8.2} s {:6.2}", ours / theirs);
    }
}
