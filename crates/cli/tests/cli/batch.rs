//! The batch protocol.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::{Folder, reply};

#[test]
fn a_reply_has_displays_tape_and_state() {
    let reply = reply(
        json!({ "program": "LBL A\n2\n*\nPRTX\nRTN", "set": { "R1": "2.5", "R2": 0.1 }, "keys": ["3 ENTER", "4 A"] }),
    );
    assert_eq!(
        [&reply["displays"], &reply["tape"], &reply["shown"]],
        [&json!(["3.00", "8.00"]), &json!(["           8.00  ***"]), &json!([])]
    );
    let state = ["R1", "R2", "flags", "angle", "format"].map(|name| reply["state"][name].as_str().unwrap());
    assert_eq!(state, ["2.500000000e+00", "1.000000000e-01", "0001", "DEG", "FIX 2"]);
}

#[test]
fn any_program_ends_the_default_functions() {
    assert_eq!(reply(json!({ "model": 67, "keys": ["4 A"] }))["displays"][0], "0.25");
    assert_eq!(reply(json!({ "model": 67, "keys": ["4 A"], "program": "" }))["displays"][0], "Error");
}

#[test]
fn a_refused_request_says_why_and_the_next_is_served() {
    let too_long = format!("{{\"program\": \"{}\"}}", " ".repeat(4 << 20));
    let refused = [
        ("", "JSON object"),
        ("[]", "JSON object"),
        ("{", "EOF"),
        (r#"{"key": []}"#, "unknown field `key`"),
        (r#"{"model": 41}"#, "67 or 97"),
        (r#"{"printer": "on"}"#, "man, norm or trace"),
        (r#"{"max_steps": -1}"#, "max_steps"),
        (r#"{"set": {"Q": "1"}}"#, "`Q` is no register"),
        (r#"{"set": {"X": "1.2345678901"}}"#, "more than ten"),
        (r#"{"program": "LBL A\nSINE"}"#, "line 2"),
        (r#"{"keys": ["1", "STO", "1"]}"#, "keys[1]"),
        (r#"{"model": 67, "keys": ["PRPRGM"]}"#, "no PRPRGM"),
        (r#"{"program": "LBL A GTO A", "keys": ["A"], "max_steps": 7}"#, "at step 002"),
        (r#"{"program": "LBL A PAUSE GTO A", "keys": ["A"]}"#, "100,000"),
        (&too_long, "4 MiB"),
    ];
    let input: String = refused.iter().map(|(request, _)| format!("{request}\n{{}}\n")).collect();
    let replies: Vec<Value> =
        Folder::new().piping(&input, &["batch"]).ok().lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(replies.len(), 2 * refused.len());
    for ((_, why), pair) in refused.iter().zip(replies.chunks(2)) {
        assert!(pair[0]["error"].as_str().unwrap().contains(why), "{}", pair[0]);
        assert_eq!(pair[1]["state"]["step"], 0);
    }
}

#[test]
fn a_reply_may_have_exactly_100_000_lines() {
    let print =
        |lines: &str| reply(json!({ "program": "LBL A SPACE DSZ I GTO A RTN", "set": { "I": lines }, "keys": ["A"] }));
    assert_eq!(print("100000")["tape"].as_array().unwrap().len(), 100_000);
    assert!(print("100001")["error"].is_string());
}

#[test]
fn each_reply_comes_before_the_next_request() {
    let folder = Folder::new();
    let mut child = folder.command(&["batch"]).spawn().unwrap();
    let (mut requests, mut replies) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (keys, display) in [("2 SQRT", "1.41"), ("PI", "3.14")] {
        writeln!(requests, "{}", json!({ "keys": [keys] })).unwrap();
        assert!(replies.next().unwrap().unwrap().contains(display));
    }
    drop(requests);
    assert!(child.wait().unwrap().success());
}
