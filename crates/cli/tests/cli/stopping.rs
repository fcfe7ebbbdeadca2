//! Stopping a run by hand from a line of keys, and the same keys through every front end.

use std::time::Duration;

use hp67_machine::Model;
use hp67_web::{Desk, Request};
use hp67_workbench::Setup;
use hp67_workbench::player::{Action, Player};
use serde_json::{Value, json};

use crate::{Folder, reply};

/// Counts in R0 for ever, and with B pauses each time round.
const COUNTER: &str = "LBL A\n1\nSTO + 0\nGTO A\nLBL B\nPAUSE\n1\nSTO + 0\nGTO B";

/// The count and the step after each line of keys.
fn after(keys: &[&str]) -> (f64, u64) {
    let state = &reply(json!({ "program": COUNTER, "keys": keys }))["state"];
    (state["R0"].as_str().unwrap().parse().unwrap(), state["step"].as_u64().unwrap())
}

#[test]
fn after_counts_executed_steps_from_its_key() {
    assert_eq!(after(&["A [AFTER 0]"]), (0.0, 1));
    assert_eq!(after(&["A [AFTER 502]"]), (125.0, 3));
    assert_eq!(after(&["A [after 502] R/S [AFTER 1]"]), (126.0, 4));
    assert_eq!(after(&["B [5] [AFTER 9]"]), (2.0, 9));
}

#[test]
fn at_stops_before_its_step_and_run_stop_goes_on_to_the_next_time() {
    assert_eq!(after(&["A [AT 001]"]), (0.0, 1));
    assert_eq!(after(&["A [AT 003]"]), (0.0, 3));
    assert_eq!(after(&["A [AT 3]", "R/S [AT 003]"]), (1.0, 3));
    assert_eq!(after(&["B []*3 [AT 008]"]), (2.0, 8));
}

#[test]
fn a_stop_uses_no_more_than_its_budget_and_one_that_never_comes_is_noted() {
    let folder = Folder::with(&[("count.hp67", COUNTER)]);
    folder.hp67(&["run", "count.hp67", "A [AFTER 500]", "--max-steps", "500"]).ok();
    folder.hp67(&["run", "count.hp67", "A [AT 100]", "--max-steps", "500"]).ends(3, "budget");
    folder.hp67(&["run", "factors", "6 A [AT 200]"]).ends(0, "ended before the stop");
}

#[test]
fn a_transcript_with_stops_is_a_test_and_can_be_published() {
    let folder = Folder::with(&[("count.hp67", COUNTER), ("other.hp67", &COUNTER.replace('1', "2"))]);
    folder.write("t.transcript", folder.hp67(&["run", "count.hp67", "A [AFTER 502] RCL 0", "B [] [AT 009]"]).ok());
    folder.hp67(&["test", "t.transcript"]).ends(0, "1 passed");
    folder.hp67(&["test", "t.transcript", "--program", "other.hp67"]).ends(1, "1 failed");
    folder.hp67(&["publish", "count.hp67", "t.transcript", "-o", "count.html"]).ok();
    folder.hp67(&["test", "count.html"]).ends(0, "1 passed");
}

#[test]
fn a_damaged_state_or_side_in_a_transcript_is_named() {
    for (field, cause) in [
        (r#"state: {"counter":300}"#, "a step is 0 to 224"),
        (r#"state: {"model":"Hp67"}"#, "cannot set `model`"),
        ("state: {", "the state is damaged"),
        ("side: 1 2 3", "34 words"),
    ] {
        let folder = Folder::with(&[("t.transcript", &format!("hp67 transcript 1\n{field}\n> 1\n= 1.\n"))]);
        folder.hp67(&["test", "t.transcript"]).ends(1, cause);
    }
}

const PROGRAM: &str = "LBL A\n1\nSTO + 0\nGTO A\nLBL B\nGSB 1\nPAUSE\n+\nPRTX\nRTN\nLBL 1\nR/S\nRTN";
const SCRIPT: [&str; 8] = [
    "NORM A [AFTER 1002]",
    "RCL 0 B",
    "R/S [4 CHS]",
    "0 /",
    "CLX",
    "GTO .008 PRGM X^2 RUN",
    "B [AT 013] 2",
    "R/S R/S [3]",
];

/// The display after each line of the script, and the tape.
type Played = (Vec<String>, Vec<String>);

fn through_run() -> Played {
    let folder = Folder::with(&[("program.hp67", PROGRAM)]);
    let transcript = folder.hp67(&[&["run", "program.hp67"][..], &SCRIPT].concat()).ok();
    let lines = |mark| transcript.lines().filter_map(|line| line.strip_prefix(mark)).map(String::from).collect();
    (lines("= "), lines("| "))
}

fn through_batch() -> Played {
    let reply = reply(json!({ "program": PROGRAM, "keys": SCRIPT }));
    let lines = |field: &Value| serde_json::from_value(field.clone()).unwrap();
    (lines(&reply["displays"]), lines(&reply["tape"]))
}

fn through_the_player() -> Played {
    let program = hp67_compiler::compile(PROGRAM).into_result().unwrap();
    let (mut player, mut now) = (Player::new(Setup::default(), Some(program), Vec::new()), Duration::ZERO);
    let displays = SCRIPT.map(|line| {
        player.act(Action::Keys(line.parse().unwrap()));
        while let Some(wait) = player.tick(now).wait {
            now += wait;
        }
        player.display().trimmed().to_owned()
    });
    (displays.into(), player.paper().lines().map(String::from).collect())
}

fn through_the_page() -> Played {
    let (mut desk, mut now) = (Desk::default(), Duration::ZERO);
    let mut send = |request: Request| {
        desk.handle(request, 0);
        while let Some(wait) = desk.tick(now) {
            now += wait;
        }
        desk.update().view
    };
    send(Request::Start { session: Vec::new(), local: Vec::new() });
    send(Request::Model { model: Model::Hp97.into() });
    send(Request::Paste { text: PROGRAM.into() });
    let views = SCRIPT.map(|line| send(Request::Keys { line: line.into() }));
    (views.iter().map(|view| view.display.trim().into()).collect(), views[SCRIPT.len() - 1].paper.clone())
}

#[test]
fn every_front_end_plays_a_script_alike() {
    let played = through_run();
    assert_eq!(played.0, ["1.00", "250.00", "246.00", "Error", "0.00", "0.00", "2.", "25.00"]);
    assert_eq!(through_batch(), played);
    assert_eq!(through_the_player(), played);
    assert_eq!(through_the_page(), played);
}
