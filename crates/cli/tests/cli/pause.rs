//! What keys do during a `PAUSE`, rule by rule.

use serde_json::{Value, json};

use crate::reply;

/// Step 002 is the pause. The rest prints 1, or 2 from `LBL B`.
const PROGRAM: &str = "LBL A\nPAUSE\n1\nPRTX\nRTN\nLBL B\n2\nPRTX\nRTN\nLBL C\nGSB A\n3\nPRTX\nRTN";

fn press(keys: &str) -> Value {
    reply(json!({ "program": PROGRAM, "keys": [keys] }))
}

/// What was shown, what was printed, the display, and the step.
fn story(reply: &Value) -> String {
    let words = |field: &str| {
        let lines = reply[field].as_array().unwrap().iter();
        lines.filter_map(|line| line.as_str()?.split_whitespace().next()).collect::<Vec<_>>().join(" ")
    };
    format!("{} | {} | {} | {}", words("shown"), words("tape"), words("displays"), reply["state"]["step"])
}

#[test]
fn with_no_key_it_only_shows_x() {
    assert_eq!(story(&press("7 A")), "7.00 | 1.00 | 1.00 | 6");
}

#[test]
fn it_works_keyed_and_stepped() {
    assert_eq!(story(&press("7 PAUSE [2 +]")), "7.00 |  | 9.00 | 0");
    assert_eq!(story(&press("7 GTO .002 SST")), "7.00 |  | 7.00 | 3");
}

#[test]
fn a_number_sets_flag_3_and_is_closed_when_the_pause_ends() {
    let reply = press("A [5 CHS]");
    assert_eq!(
        [&reply["state"]["X"], &reply["state"]["Y"], &reply["state"]["flags"]],
        ["1.000000000e+00", "-5.000000000e+00", "0001"]
    );
    assert_eq!(press("A []")["state"]["flags"], "0000");
}

#[test]
fn each_group_has_its_own_pause() {
    let reply = reply(json!({ "program": "LBL A PAUSE PAUSE PAUSE RTN", "keys": ["A [] [4] [SQRT]"] }));
    assert_eq!(story(&reply), "0.00 0.00 4.00 |  | 2.00 | 6");
}

#[test]
fn a_group_can_stand_for_many_pauses() {
    let count = |keys| reply(json!({ "program": "LBL A\n0\nLBL 1\n1\n+\nPAUSE\nGTO 1", "keys": [keys] }));
    assert_eq!(story(&count("A []*3 [R/S]")), "1.00 2.00 3.00 4.00 |  | 4.00 | 7");
    assert_eq!(count("A [2 *]×2 []*2 [R/S] R/S []*1 [R/S]"), count("A [2 *] [2 *] [] [] [R/S] R/S [] [R/S]"));
    assert_eq!(story(&count("3 ENTER A [R/S] * 4")), "1.00 |  | 4. | 7");
    for keys in ["A []*0", "A []*99999999999", "A []*2*2", "A *3"] {
        assert!(count(keys)["error"].is_string(), "{keys}");
    }
}

#[test]
fn a_false_test_skips_the_step_after_it() {
    assert_eq!(story(&press("7 A [X=0?]")), "7.00 | 7.00 | 7.00 | 6");
}

#[test]
fn run_stop_halts_on_the_step_after_it() {
    assert_eq!(story(&press("A [R/S]")), "0.00 |  | 0.00 | 3");
}

#[test]
fn a_jump_ends_it_and_the_program_goes_on_there() {
    for keys in ["A [GTO B]", "A [GTO .007]"] {
        assert_eq!(story(&press(keys)), "0.00 | 2.00 | 2.00 | 10");
    }
}

#[test]
fn a_call_returns_to_the_step_after_it() {
    for keys in ["A [B]", "A [GSB B]"] {
        assert_eq!(story(&press(keys)), "0.00 | 2.00 1.00 | 1.00 | 6");
    }
}

#[test]
fn return_halts_or_returns_while_the_pause_goes_on() {
    assert_eq!(story(&press("A [RTN]")), "0.00 |  | 0.00 | 3");
    assert_eq!(story(&press("C [RTN 8 PRTX]")), "0.00 | 8.00 3.00 | 3.00 | 15");
}

#[test]
fn an_error_stops_the_program_on_it() {
    assert_eq!(story(&press("A [1/X]")), "0.00 |  | Error | 2");
}

#[test]
fn an_overflow_stops_the_program_one_step_on() {
    assert_eq!(story(&press("A [EEX 99 X^2 CHS]")), "0.00 |  | -9.999999999 | 3");
}

#[test]
fn sst_executes_the_pause_again() {
    assert!(story(&press("A [SST]")).starts_with("0.00 0.00 | 1.00"));
}

#[test]
fn bst_executes_the_step_before_it() {
    let reply = reply(json!({ "program": "LBL A X^2 PAUSE RTN", "keys": ["3 A [BST]"] }));
    assert_eq!(reply["state"]["X"], "8.100000000e+01");
}

#[test]
fn step_000_executes_what_r0_chooses() {
    let through_000 =
        |r0| reply(json!({ "program": "RTN LBL A PAUSE", "set": { "R0": r0 }, "keys": ["9 A [GTO .000]"] }));
    assert_eq!(through_000("3.5")["state"]["X"], "3.000000000e+00");
    assert_eq!(through_000("-4")["state"]["R4"], "9.000000000e+00");
}

#[test]
fn output_changes_no_number_and_stops_no_program() {
    let run =
        |model| reply(json!({ "model": model, "program": "LBL A PRTX PRSTK PREG SPACE RTN", "keys": ["1 ENTER 2 A"] }));
    let (hp67, hp97) = (run(67), run(97));
    assert_eq!(hp67["shown"].as_array().unwrap()[..5], ["2.00", "0.00", "0.00", "1.00", "2.00"]);
    assert_eq!([hp67["shown"].as_array().unwrap().len(), hp97["tape"].as_array().unwrap().len()], [21, 26]);
    assert_eq!(hp67["state"], hp97["state"]);
    assert_eq!([&hp67["state"]["X"], &hp67["state"]["step"]], [&json!("2.000000000e+00"), &json!(7)]);
}

#[test]
fn prtx_comes_before_entry_closes() {
    assert_eq!(reply(json!({ "model": 67, "keys": ["1.5 PRTX"] }))["shown"], json!(["1.5"]));
}
