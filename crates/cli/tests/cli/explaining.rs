//! `hp67 explain`, and what else the analysis gives: warnings, the refusal to guess an angle mode, and the trace.

use serde_json::{Value, json};

use crate::{Folder, hp67, snapshot};

/// The sine of a cycle of 28 days, which is -1 on day 21.
const CYCLE: &str = "LBL A\n28\n/\n2\n*\nPI\n*\nSIN\nRTN\n";
const UNSTATED: &str = "step 009: a multiple of π goes into `SIN`, and nothing states the angle mode";

#[test]
fn both_games_are_explained() {
    snapshot("explain-super-bagels", &hp67(&["explain", "super-bagels"]).ok());
    snapshot("explain-queenboard", &hp67(&["explain", "queenboard"]).ok());
}

#[test]
fn json_has_the_entries_and_every_branch() {
    let folder = Folder::with(&[("p.hp67", "LBL A RCL 1 + GSB 1 GTO 7 LBL 1 P<>S STO 4 P<>S RTN LBL B STO I GTO (i)")]);
    let reply: Value = folder.hp67(&["explain", "p.hp67", "--json"]).ok().parse().unwrap();
    let fields = |entry: &Value| json!(["label", "step", "takes", "reads", "writes"].map(|field| &entry[field]));
    let entries: Vec<_> = reply["entries"].as_array().unwrap().iter().map(fields).collect();
    let expected = [
        json!(["A", 1, ["X"], ["R1"], ["S4"]]),
        json!(["B", 11, ["X"], ["I", "(i)"], ["I", "(i)"]]),
        json!(["1", 6, ["X"], [], ["S4"]]),
    ];
    assert_eq!(entries, expected);
    assert_eq!(reply["branches"], json!([{"from": 4, "to": [6]}, {"from": 5, "to": []}, {"from": 13, "to": null}]));
}

#[test]
fn a_picture_replaces_only_a_picture_that_is_as_it_was_drawn() {
    let folder = Folder::new();
    assert_eq!(folder.hp67(&["explain", "super-bagels", "-o", "flow.svg"]).ok(), "");
    assert!(folder.read("flow.svg").contains("key_B(X)"));
    folder.hp67(&["explain", "super-bagels", "--key", "E", "-o", "flow.svg"]).ok();
    let narrowed = folder.read("flow.svg");
    assert!(narrowed.contains("sub_1(X)") && !narrowed.contains("key_B(X)"));

    folder.write("flow.svg", narrowed.replace("Guess", "Mine"));
    folder.hp67(&["explain", "queenboard", "-o", "flow.svg"]).ends(1, "--force");
    folder.hp67(&["explain", "queenboard", "-o", "flow.png"]).ends(2, "the extension must be .svg");
    folder.hp67(&["explain", "queenboard", "--key", "c"]).ends(1, "the program has no `LBL c`");
}

#[test]
fn an_explained_page_is_still_the_program_and_its_test() {
    let folder = Folder::new();
    for page in ["page.html", "page.md", "page.txt"] {
        folder.hp67(&["publish", "queenboard", "--explain", "-o", page]).ok();
        assert!(folder.read(page).contains("for I = 7 down to 1:"), "{page}");
        folder.hp67(&["test", page]).ok();
        folder.hp67(&["diff", "queenboard", page]).ok();
        folder.hp67(&["publish", "queenboard", "-o", page]).ok();
        assert!(!folder.read(page).contains("How it works"), "{page}");
    }
}

#[test]
fn a_program_that_has_lost_its_mode_is_listed_but_does_not_run() {
    let transcript = "hp67 transcript 1\nprogram: cycle.hp67\n> 21 A\n= 0.08\n";
    let folder = Folder::with(&[("cycle.hp67", CYCLE), ("cycle.transcript", transcript)]);
    for command in ["list", "explain", "check"] {
        folder.hp67(&[command, "cycle.hp67"]).ok();
    }
    folder.hp67(&["compile", "cycle.hp67", "-o", "copy.hp67"]).ok();
    let doors: [&[&str]; 10] = [
        &["run", "cycle.hp67", "21 A"],
        &["run", "copy.hp67", "21 A"],
        &["play", "cycle.hp67"],
        &["calc", "--card", "cycle.hp67", "CARD 21 A"],
        &["test", "cycle.transcript"],
        &["test", "cycle.transcript", "--program", "copy.hp67"],
        &["publish", "cycle.hp67", "cycle.transcript", "-o", "page.md"],
        &["compile", "cycle.hp67", "-o", "cycle.hp67b"],
        &["compile", "cycle.hp67", "-o", "cycle.crd"],
        &["table", "cycle.hp67", "--for", "x=1..2", "--keys", "{x} A"],
    ];
    for door in doors {
        let ran = folder.hp67(door);
        ran.ends(1, UNSTATED);
        ran.ends(1, "--angle rad");
    }
}

#[test]
fn a_request_is_refused_such_a_listing_but_may_key_the_steps_in() {
    let listing = "001 *LBLA 21 11\n002 Pi 16-24\n003 SIN 41\n";
    let reply = &Folder::new().batch(&[json!({"program": listing, "keys": ["A"]})])[0];
    assert!(reply["error"].as_str().is_some_and(|why| why.contains("nothing states the angle mode")), "{reply}");

    let reply = &Folder::new().batch(&[json!({"program": CYCLE, "keys": ["21 A"]})])[0];
    assert_eq!(reply["displays"][0].as_str().map(str::trim), Some("0.08"), "{reply}");
    let note = reply["notes"][0].as_str().unwrap();
    assert!(note.contains(UNSTATED) && note.contains(r#""angle": "rad""#), "{reply}");
}

#[test]
fn a_stated_mode_goes_with_the_program() {
    let folder = Folder::with(&[("cycle.hp67", CYCLE)]);
    let transcript = folder.hp67(&["run", "cycle.hp67", "--angle", "rad", "21 A"]).ok();
    assert!(transcript.contains("angle: rad\n") && transcript.ends_with("= -1.00\n"), "{transcript}");
    folder.write("cycle.transcript", &transcript);
    folder.hp67(&["publish", "cycle.hp67", "cycle.transcript", "-o", "page.md"]).ok();
    folder.write("bare.transcript", transcript.replace("angle: rad\n", ""));
    folder.hp67(&["test", "cycle.transcript", "page.md"]).ok();
    folder.hp67(&["test", "bare.transcript", "--angle", "rad"]).ok();
    assert_eq!(folder.hp67(&["calc", "--card", "cycle.hp67", "--angle", "RAD", "CARD 21 A"]).ok(), "-1.00\n");
    let reply = &folder.batch(&[json!({"program": CYCLE, "angle": "rad", "keys": ["21 A"]})])[0];
    assert!(reply["displays"][0].as_str().is_some_and(|display| display.trim() == "-1.00"), "{reply}");

    // Degrees that are stated are not lost on the way from a card to text.
    folder.hp67(&["compile", "cycle.hp67", "--angle", "deg", "-o", "cycle.crd"]).ok();
    folder.hp67(&["check", "cycle.crd"]).ends(0, "while the mode is degrees");
    folder.hp67(&["compile", "cycle.crd", "-o", "back.hp67"]).ok();
    folder.hp67(&["run", "back.hp67", "21 A"]).ends(0, "= 0.08");
}

#[test]
fn the_trace_shows_each_write_and_comment() {
    let folder = Folder::with(&[("p.hp67", "LBL A\nSTO (i) ; I itself\nSTO 1\nSTO 1\nRCL 1\nP<>S\nRTN\n")]);
    let trace = folder.hp67(&["run", "p.hp67", "--trace", "25 STO I 3 A"]).ok();
    let tails: Vec<_> =
        trace.lines().filter_map(|line| line.split_once("  T ")).map(|(_, rest)| rest[16..].trim()).collect();
    let (i, r1) = ("I = 3.000000000e+00  ; I itself", "R1 = 3.000000000e+00");
    assert_eq!(tails, ["", i, r1, r1, "", "R0-R9 <> S0-S9", ""]);
}
