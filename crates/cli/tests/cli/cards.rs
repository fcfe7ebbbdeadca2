//! Card files, and each thing that the calculator does with a card.

use hp67_workbench::{Delivery, Source};
use serde_json::{Value, json};

use crate::Folder;

/// `low.crd` has R0 = 10, R1 = 11, R2 = 12 and I = 9, on one side. `both.crd` has R0 = 10 and S0 = 20.
fn shoebox() -> Folder {
    let folder = Folder::with(&[("square.hp67", "@display SCI 3\n@angle RAD\n@flags 1\nLBL B X^2 RTN")]);
    folder.hp67(&["calc", "10 STO 0 11 STO 1 12 STO 2 9 STO I DSP 5 WDATA", "--write-card", "low.crd"]).ok();
    folder
        .hp67(&["calc", "20 STO 0 P<>S 10 STO 0 WDATA", "--write-card", "both.crd"])
        .ends(0, "both-1.crd and both-2.crd");
    folder
}

/// The named parts of the state after the keys, as short as they can be written.
fn after(card: &str, program: &str, keys: &str, names: &str) -> String {
    let set = json!({ "R1": "1", "R2": "2", "S0": "3", "I": "-1.5" });
    let reply =
        shoebox().batch(&[json!({ "cards": [card], "program": program, "set": set, "keys": [keys] })]).remove(0);
    let short = |name| match &reply["state"][name] {
        Value::String(text) if text.contains('e') => text.parse::<f64>().unwrap().to_string(),
        Value::String(text) => text.clone(),
        Value::Null => panic!("{reply}"),
        step => step.to_string(),
    };
    names.split(' ').map(short).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_program_card_replaces_the_steps_and_settings_but_no_number() {
    let state = after("square.hp67", "LBL A GSB 1 RTN LBL 1 R/S", "A 7 CARD", "X R1 step flags angle format");
    assert_eq!(state, "7 1 0 0100 RAD SCI 3");
    assert_eq!(after("square.hp67", "", "7 ENTER CARD 3 B", "X Y Z"), "9 7 7");
    // The pending return is forgotten, and the old steps are gone.
    assert_eq!(after("square.hp67", "LBL A GSB 1 9 RTN LBL 1 R/S", "A CARD 3 R/S", "X step"), "9 4");
    assert_eq!(after("square.hp67", &"SIN\n".repeat(200), "CARD 3 GTO .150 SST", "X"), "3");
}

#[test]
fn merge_puts_a_program_after_the_current_step() {
    assert_eq!(after("square.hp67", "LBL A 3 SIN SIN", "GTO .002 MERGE CARD", "step flags format"), "2 0000 FIX 2");
    assert_eq!(after("square.hp67", "LBL A 3 SIN SIN", "GTO .002 MERGE CARD A", "X"), "9");
    assert_eq!(after("square.hp67", "RTN", "GTO .222 MERGE CARD 3 B", "X step"), "9 2");
}

#[test]
fn another_key_cancels_merge() {
    assert_eq!(after("square.hp67", "LBL A 3", "GTO .002 MERGE ENTER CARD", "step format"), "0 SCI 3");
}

#[test]
fn a_data_card_replaces_every_register_and_sets_flag_3() {
    assert_eq!(after("low.crd", "", "CARD", "R0 R2 I S0 flags format"), "10 12 9 0 0001 FIX 2");
    assert_eq!(after("both.crd", "", "CARD", "R0 R1 S0"), "10 0 20");
}

#[test]
fn merge_takes_data_up_to_the_address_in_i() {
    assert_eq!(after("low.crd", "", "MERGE CARD", "R0 R1 R2 S0 I flags"), "10 11 2 3 -1.5 0001");
}

#[test]
fn a_program_goes_on_after_a_card_in_a_pause() {
    assert_eq!(after("low.crd", "LBL A PAUSE RCL 2 RTN", "A [CARD]", "X"), "12");
    assert_eq!(after("square.hp67", "LBL A 3 MERGE PAUSE SIN", "A [CARD]", "X step format"), "9 8 FIX 2");
    assert_eq!(after("square.hp67", "LBL A 3 PAUSE SIN", "A [CARD]", "X step format"), "9 4 SCI 3");
}

#[test]
fn wdata_writes_or_is_cancelled_and_the_program_goes_on() {
    let folder = Folder::with(&[("save.hp67", "LBL A STO 4 WDATA 2 * RTN")]);
    let cancelled = folder.hp67(&["run", "save.hp67", "21 A"]);
    cancelled.ends(0, "WDATA was cancelled");
    assert_eq!(folder.hp67(&["run", "save.hp67", "21 A", "--write-card", "out.hpp"]).ok(), cancelled.out);
    assert!(cancelled.out.ends_with("= 42.00\n"));
    assert_eq!(folder.hp67(&["calc", "CARD RCL 4", "--card", "out.hpp"]).ok(), "21.00\n");

    let replies =
        folder.batch(&[json!({ "keys": ["WDATA"] }), json!({ "keys": ["5 STO 4 WDATA"], "write_card": "b.crd" })]);
    assert!(replies[0]["notes"][0].as_str().unwrap().contains("cancelled"));
    folder.piping(r#"{"keys": ["CARD RCL 4"]}"#, &["batch", "--card", "b.crd"]).ends(0, r#"["5.00"]"#);
}

#[test]
fn a_wrong_checksum_is_refused_before_any_key() {
    let folder = shoebox();
    folder.write("both-2.crd", folder.read("both-2.crd").replace("0200000", "0300000"));
    let ran = folder.hp67(&["calc", "1 PRTX CARD", "--card", "both-1.crd"]);
    ran.ends(1, "both-2.crd: the checksum in word 34");
    assert_eq!(ran.out, "");
}

#[test]
fn either_side_finds_the_other_or_names_it() {
    for (name, first, second) in [("a b.crd", "a b-1.crd", "a b-2.crd"), ("out.hpp", "out_1.hpp", "out_2.hpp")] {
        let folder = Folder::new();
        folder.hp67(&["compile", "super-bagels", "-o", name]).ok();
        for side in [name, first, second] {
            folder.hp67(&["diff", side, "super-bagels"]).ends(0, "223 steps");
        }
        std::fs::remove_file(folder.path(first)).unwrap();
        folder.hp67(&["list", second]).ends(1, &format!("side 1 of the card is missing: there is no {first}"));
    }
}

#[test]
fn a_pair_takes_the_place_of_the_card_that_it_was_to_be_written_over() {
    let folder = shoebox();
    folder.hp67(&["calc", "7 STO 1 P<>S 2 STO 1 WDATA", "--write-card", "low.crd"]).ends(0, "in place of low.crd");
    assert_eq!(folder.hp67(&["calc", "CARD RCL 1", "--card", "low.crd"]).ok(), "2.00\n");
}

#[test]
fn sides_of_different_cards_are_refused() {
    let folder = shoebox();
    folder.hp67(&["compile", "super-bagels", "-o", "game.crd"]).ok();
    folder.write("game-2.crd", folder.read("both-2.crd"));
    folder.hp67(&["list", "game-1.crd"]).ends(1, "game-1.crd and game-2.crd: the two sides are of different cards");
}

#[test]
fn output_is_whole_or_absent_and_never_over_the_input() {
    let folder = shoebox();
    folder.hp67(&["compile", "super-bagels", "-o", "game.crd"]).ok();
    folder.hp67(&["compile", "game-2.crd", "-o", "./game.crd"]).ends(1, "never written over");
    folder.hp67(&["calc", "WDATA", "--card", "low.crd", "--write-card", "low.crd"]).ends(1, "never written over");
    std::fs::create_dir(folder.path("new-2.crd")).unwrap();
    folder.hp67(&["compile", "super-bagels", "-o", "new.crd"]).ends(1, "new-2.crd: cannot write it");
    assert!(!folder.path("new-1.crd").exists());
    folder.hp67(&["compile", "super-bagels", "-o", "game.txt"]).ends(2, "extension");
}

#[test]
fn a_card_must_be_there_and_a_program_must_be_one() {
    shoebox().hp67(&["calc", "CARD CARD", "--card", "low.crd"]).ends(1, "no card left");
    shoebox().hp67(&["run", "low.crd", "A"]).ends(1, "a data card, not a program");
}

#[test]
fn a_transcript_keeps_its_cards() {
    let folder = shoebox();
    folder.write("t.transcript", folder.hp67(&["run", "square.hp67", "CARD RCL 0 B", "--card", "both.crd"]).ok());
    folder.hp67(&["test", "t.transcript"]).ends(0, "1 passed");
}

/// Super Bagels as `a.hpp` and `b.hpp`.
fn unmarked_pair() -> Folder {
    let folder = Folder::new();
    folder.hp67(&["compile", "super-bagels", "-o", "x.hpp"]).ok();
    for (marked, name) in [("x_1.hpp", "a.hpp"), ("x_2.hpp", "b.hpp")] {
        std::fs::rename(folder.path(marked), folder.path(name)).unwrap();
    }
    folder
}

#[test]
fn the_neighbour_is_named_when_it_is_taken_and_counts_as_an_input() {
    let folder = unmarked_pair();
    folder.hp67(&["diff", "a.hpp", "super-bagels"]).ends(0, "side 2 is taken from b.hpp");
    folder.hp67(&["check", "b.hpp"]).ends(0, "side 1 is taken from a.hpp");
    folder.hp67(&["compile", "a.hpp", "-o", "b.hpp"]).ends(1, "never written over");
}

#[test]
fn both_sides_can_be_named() {
    let folder = unmarked_pair();
    std::fs::create_dir(folder.path("box")).unwrap();
    std::fs::rename(folder.path("b.hpp"), folder.path("box/b.hpp")).unwrap();
    folder.hp67(&["list", "a.hpp"]).ends(1, "name both sides with `--card`");
    for command in [&["list", "a.hpp"][..], &["check", "a.hpp"], &["compile", "a.hpp", "-o", "c.hp67"]] {
        folder.hp67(&[command, &["--card", "box/b.hpp"]].concat()).ends(0, "side 2 is taken from box/b.hpp");
    }
    folder.hp67(&["diff", "c.hp67", "a.hpp", "--card", "box/b.hpp"]).ends(0, "the same: 223 steps");
    let (keys, answer) = ("1.23456987 EEX CHS 12 A", |out: String| out.lines().last().unwrap().to_owned());
    let expected = answer(folder.hp67(&["run", "super-bagels", keys]).ok());
    let transcript = folder.hp67(&["run", "a.hpp", keys, "--card", "box/b.hpp"]).ok();
    folder.write("t.transcript", &transcript);
    folder.hp67(&["test", "t.transcript"]).ok();
    assert_eq!(answer(transcript), expected);
    let inserted = folder.hp67(&["calc", "CARD", keys, "--card", "box/b.hpp", "--card", "a.hpp"]).ok();
    assert_eq!(format!("= {}", answer(inserted)), expected);
}

#[test]
fn a_named_model_is_the_one_that_a_teenix_card_is_for() {
    let folder = Folder::with(&[("p.hp67", "@title A title of more than twenty letters\nRTN")]);
    let heading = |name| {
        let text: String =
            std::fs::read(folder.path(name)).unwrap().iter().map(|byte| char::from(byte ^ 0x55)).collect();
        text.split(['\r', '\n']).filter(|line| !line.is_empty()).skip(2).take(2).collect::<Vec<_>>().join(", ")
    };
    folder.hp67(&["compile", "p.hp67", "-o", "67.hpp"]).ok();
    assert_eq!(heading("67.hpp"), "67, A title of more than twenty letters");
    folder.hp67(&["compile", "p.hp67", "-o", "97.hpp", "--model", "97"]).ends(0, "the title is written as");
    assert_eq!(heading("97.hpp"), "97, A title of more than");
    folder.hp67(&["calc", "WDATA", "--write-card", "data.hpp", "--model", "97"]).ok();
    assert_eq!(heading("data.hpp"), "97, 0");
}

#[test]
fn listing_chooses_between_the_two_programs_of_a_card() {
    let folder = Folder::with(&[("1.hp67", "LBL A 1 RTN"), ("2.hp67", "LBL A 2 RTN")]);
    let [one, two] = ["1.hp67", "2.hp67"].map(|name| {
        folder.hp67(&["compile", name, "-o", "a.hp67card"]).ok();
        std::fs::read(folder.path("a.hp67card")).unwrap()
    });
    folder.write("both", [b"HP67CARD\x01\x01\x01\x00", &one[12..131], &two[12..131]].concat());
    folder.hp67(&["list", "both"]).ends(1, "choose one with `--listing N`");
    folder.hp67(&["run", "both", "A", "--listing", "1"]).ends(0, "= 1.00");
    assert_eq!(folder.hp67(&["calc", "CARD A", "--card", "both", "--listing", "2"]).ok(), "2.00\n");
}

#[test]
fn a_neighbour_that_nothing_shows_to_be_the_other_side_is_not_taken() {
    let folder = Folder::new();
    for (name, factor, side) in [("doubler", 2, 1), ("tripler", 3, 2)] {
        folder.write("p.hp67", format!("LBL A {}{factor} * RTN", "ABS ".repeat(120)));
        folder.hp67(&["compile", "p.hp67", "-o", "p.hpp"]).ok();
        std::fs::copy(folder.path(&format!("p_{side}.hpp")), folder.path(&format!("{name}.hpp"))).unwrap();
    }
    folder.hp67(&["run", "doubler.hpp", "5 A"]).ends(1, "name both sides with `--card`");
    folder.hp67(&["run", "doubler.hpp", "5 A", "--card", "tripler.hpp"]).ends(0, "= 15.00");
    // So it is when both are dropped on the page.
    let dropped =
        ["doubler.hpp", "tripler.hpp"].map(|name| Source::new(name, std::fs::read(folder.path(name)).unwrap()));
    assert!(Delivery::of(&dropped).brought.is_empty());
}

/// It has `a.dat`.
fn memory_image() -> Folder {
    let mut memory = ["00000000000000"; 64];
    // 25 in R1, `LBL A RCL 1 RTN`, and FIX 3.
    (memory[1], memory[0x2f], memory[0x3e]) = ("02500000000001", "000000000e71fa", "00000013220000");
    let line = |register: &str| register.chars().map(|digit| format!("0{digit},")).collect::<String>() + "\n";
    Folder::with(&[("a.dat", &memory.map(line).concat())])
}

#[test]
fn a_copy_of_a_memory_image_has_its_registers_on_a_data_card() {
    for (copy, data) in [("b.hp67", "b-data.crd"), ("b.hp67b", "b-data.crd"), ("b.hpp", "b-data.hpp")] {
        let folder = memory_image();
        folder.write(data, "My notes");
        folder.hp67(&["compile", "a.dat", "-o", copy]).ends(1, &format!("{data}: nothing is written"));
        assert!(!folder.path(copy).exists());
        folder.hp67(&["compile", "a.dat", "-o", copy, "--force"]).ends(0, &format!("on the data card {data}"));
        folder.hp67(&["run", copy, "CARD A", "--card", data]).ends(0, "= 25.000");
    }
}

#[test]
fn a_memory_image_states_its_flags_but_no_angle_mode() {
    let folder = memory_image();
    for (head, status) in [("@angle RAD", 0), ("@flags 2", 1)] {
        folder.write("b.hp67", format!("{head}\nLBL A RCL 1 RTN"));
        folder.hp67(&["diff", "a.dat", "b.hp67"]).ends(status, "the settings differ");
    }
}

#[test]
fn a_run_starts_with_the_registers_of_a_memory_image() {
    let folder = memory_image();
    let ran = folder.hp67(&["run", "a.dat", "A"]);
    ran.ends(0, "= 25.000");
    ran.ends(0, "neither the stack nor the angle mode");
    folder.hp67(&["run", "a.dat", "A", "--set", "R1=4"]).ends(0, "= 4.000");
}
