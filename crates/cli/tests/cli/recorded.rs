//! The results recorded from the calculators' firmware. `docs/reference/exactness.md` says how they were made.
//!
//! They are plain assertions, so that accepting snapshots cannot rewrite them.

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;

use flate2::read::GzDecoder;
use hp67_compiler::compile;
use hp67_machine::{Calculator, Key, Location, Model, UserKey};
use rayon::prelude::*;
use serde_json::{Map, Value, json};

use crate::{Folder, hp67};

/// What a register holds if a recording does not name it.
const ZERO: &str = "0.000000000e+00";

/// Gives `check` the text of each file in a folder of recordings, and adds up the cases that it has checked.
fn cases_in(folder: &str, check: impl Fn(&str) -> usize + Sync) -> usize {
    let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recorded").join(folder).read_dir().unwrap();
    let text = |path: &Path| std::io::read_to_string(GzDecoder::new(File::open(path).unwrap())).unwrap();
    files.par_bridge().map(|file| check(&text(&file.unwrap().path()))).sum()
}

/// Reads `X=1.000000000e+00 Y=…`.
fn assignments(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split_whitespace().map(|pair| pair.split_once('=').unwrap())
}

/// Two calculators, each with the keys that make it do these instructions: directly, and as a program.
fn both_ways(instructions: &str) -> [(Calculator, Vec<Key>); 2] {
    let source = format!("LBL A\n{}\nRTN", instructions.replace(", ", "\n"));
    let program = compile(&source).into_result().unwrap().card.program;
    let [_label, steps @ .., _return] = program.codes() else { unreachable!() };
    let keyed = (Calculator::new(Model::Hp97), steps.iter().map(|step| step.instruction().unwrap().into()).collect());
    let mut programmed = Calculator::new(Model::Hp97);
    programmed.load(program);
    [keyed, (programmed, vec![Key::User(UserKey::A)])]
}

/// A row has the keys, the registers before them, those that changed, and whether `Error` shows.
/// These go to the machine directly, since an unoptimised `batch` would take minutes over so many.
fn check_functions(table: &str) -> usize {
    let mut starts = HashMap::new();
    for row in table.lines().skip(1) {
        let [instructions, set, changed, error] = row.split('\t').collect::<Vec<_>>().try_into().unwrap();
        let (set, changed): (Vec<_>, Vec<_>) = (assignments(set).collect(), assignments(changed).collect());
        for (mut calculator, keys) in starts.entry(instructions).or_insert_with(|| both_ways(instructions)).clone() {
            for (name, value) in &set {
                calculator.set(Location::from_name(name).unwrap(), value.parse().unwrap());
            }
            calculator.press_and_wait(&keys, 10).unwrap();
            for location in Location::all() {
                let name = location.name();
                let expected = changed.iter().chain(&set).find(|named| named.0 == name).map_or(ZERO, |named| named.1);
                assert_eq!(calculator.get(location).to_string(), expected, "{name} after {keys:?} in {row}");
            }
            assert_eq!(calculator.display().trimmed() == "Error", error == "yes", "after {keys:?} in {row}");
        }
    }
    table.lines().count() - 1
}

fn assert_state(reply: &Value, named: &Map<String, Value>, case: &str) {
    let state = &reply["state"];
    for (name, value) in named {
        assert_eq!(&state[name], value, "{name} in {case}\n{reply}");
    }
    for name in Location::all().map(Location::name).filter(|name| !named.contains_key(*name)) {
        assert_eq!(state[name], ZERO, "{name} in {case}\n{reply}");
    }
}

/// Words 2 to 13 of the secondary registers' side, and so its checksum, are the firmware's own working state.
fn without_internal_state(sides: &Value) -> Vec<Vec<&str>> {
    let sides = sides.as_array().unwrap().iter().map(|side| side.as_str().unwrap().split(',').collect::<Vec<_>>());
    sides.map(|words| if words[0].starts_with('2') { [&words[..1], &words[13..33]].concat() } else { words }).collect()
}

/// A line has a batch `request` and what to `expect` of its reply. `program_from` names one of the `games`.
fn check_runs(lines: &str, games: &HashMap<String, String>) -> usize {
    let cases: Vec<Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
    let requests = cases.iter().map(|case| {
        let mut request = case["request"].clone();
        if let Some(page) = case["program_from"].as_str() {
            request["program"] = json!(games[page]);
        }
        request
    });
    let replies = Folder::new().batch(&requests.collect::<Vec<_>>());
    for ((line, case), reply) in lines.lines().zip(&cases).zip(replies) {
        for (field, expected) in case["expect"].as_object().unwrap() {
            match field.as_str() {
                "state" => assert_state(&reply, expected.as_object().unwrap(), line),
                "written" => {
                    assert_eq!(without_internal_state(&reply[field]), without_internal_state(expected), "{line}");
                }
                _ => assert_eq!(&reply[field], expected, "{field} in {line}"),
            }
        }
    }
    cases.len()
}

#[test]
fn every_function_keyed_and_in_a_program() {
    assert_eq!(cases_in("functions", check_functions), 103_000);
}

#[test]
fn runs_of_keys_presses_and_cards() {
    let games = HashMap::from(["super-bagels", "queenboard"].map(|game| {
        // The recordings start from power-on, so without the card's settings.
        let listing = hp67(&["list", game]).ok();
        let steps: Vec<_> = listing.lines().filter(|line| !line.starts_with('@')).collect();
        (format!("pages/{game}.txt"), steps.join("\n"))
    }));
    assert_eq!(cases_in("runs", |lines| check_runs(lines, &games)), 13_034);
}
