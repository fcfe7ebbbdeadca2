//! Results recorded from the calculators' firmware: a sample of those that `docs/exactness.md` describes, unchanged.
//!
//! They are plain assertions, so that accepting snapshots cannot rewrite them.

use hp67_machine::Location;
use serde_json::{Map, Value, json};

use crate::{Folder, hp67};

/// A register that is not named is zero.
fn assert_state(reply: &Value, named: &Map<String, Value>, case: &str) {
    let zeros = Location::all().map(|location| (location.name().to_owned(), json!("0.000000000e+00")));
    for (name, value) in zeros.chain(named.clone()).collect::<Map<_, _>>() {
        assert_eq!(reply["state"][&name], value, "{name} in {case}\n{reply}");
    }
}

/// Words 2 to 13 of the secondary registers' side, and so its checksum, are the firmware's own working state.
fn without_internal_state(sides: &Value) -> Vec<Vec<&str>> {
    let sides = sides.as_array().unwrap().iter().map(|side| side.as_str().unwrap().split(',').collect::<Vec<_>>());
    sides.map(|words| if words[0].starts_with('2') { [&words[..1], &words[13..33]].concat() } else { words }).collect()
}

fn assert_runs(cases: &str) {
    let games = ["super-bagels", "queenboard"].map(|game| {
        // The recordings start from power-on, so without the card's settings.
        let listing = hp67(&["list", game]).ok();
        (
            format!("pages/{game}.txt"),
            listing.lines().filter(|line| !line.starts_with('@')).collect::<Vec<_>>().join("\n"),
        )
    });
    let cases: Vec<Value> = cases.lines().map(|line| line.parse().unwrap()).collect();
    let request = |case: &Value| {
        let mut request = case["request"].clone();
        if let Some((_, program)) = games.iter().find(|(page, _)| case["program_from"] == *page) {
            request["program"] = json!(program);
        }
        request
    };
    for (case, reply) in cases.iter().zip(Folder::new().batch(&cases.iter().map(request).collect::<Vec<_>>())) {
        for field in ["displays", "tape", "shown"].into_iter().filter(|field| case["expect"].get(field).is_some()) {
            assert_eq!(reply[field], case["expect"][field], "{field} in {case}");
        }
        if let Some(written) = case["expect"].get("written") {
            assert_eq!(without_internal_state(&reply["written"]), without_internal_state(written), "written in {case}");
        }
        assert_state(&reply, case["expect"]["state"].as_object().unwrap(), &case.to_string());
    }
}

#[test]
fn every_function_keyed_and_in_a_program() {
    let rows: Vec<Vec<&str>> =
        include_str!("../recorded/functions.tsv").lines().skip(1).map(|row| row.split('\t').collect()).collect();
    let assignments = |text: &str| -> Map<String, Value> {
        text.split_whitespace()
            .filter_map(|pair| pair.split_once('='))
            .map(|(name, value)| (name.into(), json!(value)))
            .collect()
    };
    let requests = rows.iter().flat_map(|row| {
        let (keys, set): (Vec<_>, _) = (row[0].split(", ").collect(), assignments(row[1]));
        let program = format!("LBL A\n{}\nRTN", keys.join("\n"));
        [json!({ "set": set, "keys": keys }), json!({ "set": set, "program": program, "keys": ["A"] })]
    });
    for (row, replies) in rows.iter().zip(Folder::new().batch(&requests.collect::<Vec<_>>()).chunks(2)) {
        for reply in replies {
            assert_state(reply, &assignments(&format!("{} {}", row[1], row[2])), &row.join("\t"));
            assert_eq!(reply["displays"].as_array().unwrap().last().unwrap() == "Error", row[3] == "yes", "{row:?}");
        }
    }
}

#[test]
fn named_quirks() {
    assert_runs(include_str!("../recorded/quirks.jsonl"));
}

#[test]
fn results_that_owners_have_published() {
    assert_runs(include_str!("../recorded/published.jsonl"));
}

#[test]
fn physical_presses() {
    assert_runs(include_str!("../recorded/presses.jsonl"));
}

#[test]
fn cards_and_the_y_that_mean_leaves() {
    assert_runs(include_str!("../recorded/cards.jsonl"));
}

#[test]
fn spare_codes() {
    assert_runs(include_str!("../recorded/spare-codes.jsonl"));
}

#[test]
fn runs_of_keys_and_games() {
    assert_runs(include_str!("../recorded/runs.jsonl"));
}
