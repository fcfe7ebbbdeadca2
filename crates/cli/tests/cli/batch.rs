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
fn a_reply_has_only_the_fields_that_are_asked_for() {
    let asking = |fields: Value| reply(json!({ "id": 7, "keys": ["0 1/X CLX 2 PRTX"], "fields": fields }));
    assert_eq!(asking(json!([])), json!({ "id": 7 }));
    assert_eq!(asking(json!(["displays", "shown"])), json!({ "id": 7, "displays": ["2.00"], "shown": [] }));
    assert_eq!(asking(json!(["step", "X"])), json!({ "id": 7, "state": { "X": "2.000000000e+00", "step": 0 } }));
    assert_eq!(asking(json!(["displays", "tape", "shown", "state", "notes"])), asking(Value::Null));
}

#[test]
fn a_built_in_program_is_taken_by_its_name() {
    for source in hp67_workbench::Source::all_built_in() {
        let run = crate::hp67(&["run", source.name(), "--json", "55 A"]).ok();
        assert_eq!(reply(json!({ "program": source.name(), "keys": ["55 A"] })), run.parse::<Value>().unwrap());
    }
}

#[test]
fn blank_lines_get_no_reply() {
    let replies = Folder::new().piping("\n{\"fields\": []}\r\n \t\r\n\n{\"fields\": []}\n\n", &["batch"]).ok();
    assert_eq!(replies, "{}\n{}\n");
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
        (r#"{"fields": ["display"]}"#, "fields: `display` is none of displays"),
        ("[]", "JSON object"),
        ("{", "EOF"),
        (r#"{"key": []}"#, "unknown field `key`"),
        (r#"{"model": 41}"#, "67 or 97"),
        (r#"{"model": "97"}"#, "the model is a number"),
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

#[test]
fn any_id_comes_back_as_it_was_written_also_with_an_error() {
    for id in ["null", "1.10", "123456789012345678901234567890", r#"{"a": ["b"]}"#] {
        let requests = ["", r#""keys": ["SINE"], "#, r#""unknown": 1, "#, r#""keys": 1, "#];
        let input = requests.map(|fields| format!("{{{fields}\"id\": {id}}}\n")).concat();
        let replies = Folder::new().piping(&input, &["batch"]).ok();
        assert_eq!(
            replies.lines().filter(|reply| reply.starts_with(&format!("{{\"id\":{id},"))).count(),
            4,
            "{replies}"
        );
    }
    assert_eq!(reply(json!({})).get("id"), None);
}

#[test]
fn continue_goes_on_from_the_last_request_that_was_served() {
    let replies = Folder::new().batch(&[
        json!({ "continue": true }),
        json!({ "model": 67, "program": "LBL A STO + 1 RCL 1 RTN", "keys": ["2 A"], "max_steps": 4 }),
        json!({ "continue": true, "keys": ["3 A", "SINE"] }),
        json!({ "continue": true, "model": 97 }),
        json!({ "continue": true, "model": 67, "keys": ["5 A PRTX"] }),
        json!({ "continue": true, "program": "LBL A RCL 1 RCL 2 * X^2 RTN", "set": { "R2": 2 }, "keys": ["A"] }),
        json!({ "continue": false, "keys": ["RCL 1"] }),
    ]);
    for (index, why) in [(0, "no request has been served"), (2, "keys[1]"), (3, "is an HP-67")] {
        assert!(replies[index]["error"].as_str().unwrap().contains(why), "{}", replies[index]);
    }
    assert_eq!([1, 4, 5, 6].map(|index| &replies[index]["displays"][0]), ["2.00", "7.00", "196.00", "0.00"]);
    assert_eq!([&replies[4]["shown"], &replies[5]["shown"]], [&json!(["7.00"]), &json!([])]);
}

#[test]
fn continue_keeps_the_print_switch_and_the_cards_that_are_left() {
    let replies = Folder::with(&[("1.hp67", "LBL A 1"), ("2.hp67", "LBL A 2")]).batch(&[
        json!({ "printer": "norm", "cards": ["1.hp67", "2.hp67"], "keys": ["CARD"] }),
        json!({ "continue": true, "keys": ["CARD A"] }),
        json!({ "continue": true, "printer": "man", "cards": ["1.hp67"], "keys": ["CARD A"] }),
    ]);
    assert_eq!([1, 2].map(|index| &replies[index]["displays"][0]), ["2.00", "1.00"]);
    assert_eq!([1, 2].map(|index| replies[index]["tape"].as_array().unwrap().len()), [1, 0]);
}

#[test]
fn notes_give_the_reason_for_an_error_and_tell_of_keys_that_got_no_pause() {
    let notes = |keys| reply(json!({ "program": "LBL A 1/X RTN", "keys": [keys] }))["notes"].to_string();
    assert!(notes("0 A").contains("Error at step 002, 1/X: "));
    assert!(notes("1 A [5]").contains("no PAUSE came"));
    assert_eq!(notes("1 A"), "null");
    let printed: Value = crate::hp67(&["calc", "0 1/X", "--json"]).ok().parse().unwrap();
    assert_eq!(printed, reply(json!({ "keys": ["0 1/X"] })));
}

/// The sides of a card with 1 in R0 and 2 in S0, as `WDATA` writes them.
fn data_sides() -> Vec<Value> {
    let reply = reply(json!({ "set": { "R0": 1, "S0": 2 }, "keys": ["WDATA"], "card_words": [] }));
    assert_eq!(reply.get("notes"), None);
    reply["written"].as_array().unwrap().clone()
}

#[test]
fn a_prefix_and_crd_last_into_the_next_request() {
    let replies = Folder::new().batch(&[
        json!({ "model": 67, "presses": ["35"] }),
        json!({ "continue": true, "presses": ["02", "31", "41"] }),
        json!({ "continue": true, "presses": ["07", "prgm"] }),
    ]);
    let displays: Vec<_> = replies.iter().map(|reply| &reply["displays"]).collect();
    assert_eq!(json!(displays), json!([["0.00"], ["3.14", "3.14", "Crd"], ["3.14", "000"]]));
}

#[test]
fn written_sides_read_back_together_or_one_by_one() {
    let sides = data_sides();
    let together = reply(json!({ "keys": ["CARD"], "card_words": [sides] }));
    let apart = reply(json!({ "keys": ["CARD", "CARD"], "card_words": [[sides[1]], [sides[0]]] }));
    assert_eq!([&together["state"]["S0"], &together["written"]], [&json!("2.000000000e+00"), &json!([])]);
    assert_eq!([&apart["displays"], &apart["state"]], [&json!(["Crd", "0.00"]), &together["state"]]);
    let pressed = reply(json!({ "set": { "R0": 1, "S0": 2 }, "presses": ["16", "00"], "card_words": [] }));
    assert_eq!([&pressed["displays"], &pressed["written"]], [&json!(["0.00", "0.00"]), &json!(sides)]);
}

#[test]
fn a_card_waits_for_the_key_that_clears_error() {
    let reply = reply(json!({ "keys": ["1/X", "CARD", "CLX", "RCL 0"], "card_words": [data_sides()] }));
    assert_eq!(reply["displays"], json!(["Error", "Error", "0.00", "1.00"]));
    assert!(reply["notes"].to_string().contains("the card waits"));
}

#[test]
fn bad_presses_and_card_words_are_refused_by_place() {
    let side = data_sides()[0].as_str().unwrap().to_owned();
    let cases = [
        (json!({ "model": 67, "presses": ["11", "16"] }), "presses[1]: `16` is no key of the HP-67"),
        (json!({ "presses": ["SIN"] }), "presses[0]: `SIN` is no key of the HP-97"),
        (json!({ "program": "LBL A GTO A", "presses": ["11"], "max_steps": 9 }), "presses[0]: the step budget"),
        (json!({ "presses": [], "keys": [] }), "keys or presses, not both"),
        (json!({ "cards": [], "card_words": [] }), "cards or card_words, not both"),
        (json!({ "card_words": [[]] }), "card_words[0]: a card has one side or two"),
        (json!({ "card_words": [[side, side.replacen("0000000", "0000001", 1)]] }), "card_words[0][1]: the checksum"),
        (json!({ "card_words": [[side[..80]]] }), "card_words[0][0]: "),
    ];
    for (request, why) in cases {
        let reply = reply(request);
        assert!(reply["error"].as_str().is_some_and(|error| error.contains(why)), "{reply}");
    }
}
