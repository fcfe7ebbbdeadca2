//! `hp67 repair`. `benches/repair.rs` measures how often it finds the original.

use serde_json::{Value, json};

use crate::{Folder, Ran, WORKSPACE, hp67};

/// Repairs a game after its list of steps has been altered.
fn repair(game: &str, alter: impl FnOnce(&mut Vec<&str>)) -> Ran {
    let listing = hp67(&["list", game]).ok();
    let (mut steps, settings): (Vec<&str>, Vec<&str>) =
        listing.lines().partition(|line| line.starts_with(char::is_numeric));
    steps.iter_mut().for_each(|step| *step = &step[4..]);
    alter(&mut steps);
    let folder = Folder::with(&[("typed.hp67", &[settings, steps].concat().join("\n"))]);
    folder.hp67(&["repair", "typed.hp67", &format!("{WORKSPACE}/programs/{game}.transcript")])
}

#[test]
fn a_label_s_case_comes_first() {
    let repairs = repair("queenboard", |steps| steps[2] = "GSB e").ok();
    assert_eq!(repairs.lines().next(), Some("step 003: GSB e should be GSB E  (a label's case)"));
}

#[test]
fn a_missing_step_is_found_though_the_program_never_stops() {
    repair("super-bagels", |steps| assert_eq!(steps.remove(210), "DSZ I")).ends(0, "step 211: insert DSZ I");
}

#[test]
fn an_extra_step_and_a_swap_are_found() {
    repair("queenboard", |steps| steps.insert(14, "SQRT")).ends(0, "step 015: remove SQRT");
    repair("queenboard", |steps| steps.swap(50, 51)).ends(0, "step 051: 5, 1 should be 1, 5");
}

#[test]
fn the_misprint_may_be_in_a_page_s_example() {
    let page = "Keystrokes  Outputs\n3 A  9.\n4 A  16.\n5 B  25.\n2 B  1.\n\n001 LBL A\n002 X^2\n003 RTN\n004 LBL B\n005 1\n006 RTN\n";
    let folder = Folder::with(&[("page.txt", page)]);
    assert!(folder.hp67(&["repair", "page.txt"]).ok().starts_with("line 4: 5 B should be 5 A"));
}

#[test]
fn a_sound_program_needs_none() {
    repair("queenboard", |_| {}).ends(0, "no repair is needed");
}

#[test]
fn three_slips_are_found_together() {
    let repairs = repair("queenboard", |steps| {
        (steps[2], steps[14]) = ("GSB e", "-");
        steps.insert(12, "1");
    });
    let first = repairs.ok().lines().next().unwrap().to_owned();
    for change in ["GSB e should be GSB E", "remove 1", "- should be +"] {
        assert!(first.contains(change), "{first}");
    }
}

const SQUARES: &str = "hp67 transcript 1\n> 3 A\n= 9.00\n> 5 A\n= 25.00\n";
const ROOTS: &str = "hp67 transcript 1\n> 16 B\n= 4.00\n> 2 B\n= 1.41\n";

fn two_slips() -> Folder {
    Folder::with(&[
        ("p.hp67", "LBL A SIN RTN LBL B COS RTN"),
        ("all/a.transcript", SQUARES),
        ("all/b.transcript", ROOTS),
    ])
}

#[test]
fn several_examples_or_their_folder_count_together() {
    let (folder, both) = (two_slips(), "step 002: SIN should be X^2; step 005: COS should be SQRT\n");
    assert!(folder.hp67(&["repair", "p.hp67", "all/a.transcript", "all/b.transcript"]).ok().starts_with(both));
    folder.write("all/c.transcript", "hp67 transcript 1\nprogram: factors\n> 7 A\n= 1\n");
    let ran = folder.hp67(&["repair", "p.hp67", "all"]);
    assert!(ran.err.contains("left out 1 file for other programs") && ran.out.starts_with(both), "{ran:#?}");
}

#[test]
fn json_has_the_whole_program() {
    let reply: Value = two_slips().hp67(&["repair", "p.hp67", "all", "--json"]).ok().parse().unwrap();
    assert_eq!(reply["repairs"][0]["codes"], "fa020efb030e");
    assert_eq!(
        reply["repairs"][0]["changes"][1],
        json!({"step": 5, "is": "COS", "should_be": "SQRT", "slip": "another step"})
    );
}

#[test]
fn without_a_repair_it_names_the_best_so_far() {
    let transcript = format!("{SQUARES}> 7 A\n= 49.00\n> 1 ENTER 1 +\n= 123456.78\n");
    let folder = Folder::with(&[("p.hp67", "LBL A SIN RTN"), ("a.transcript", &transcript)]);
    let ran = folder.hp67(&["repair", "p.hp67", "a.transcript", "-o", "q.hp67"]);
    ran.ends(1, "step 002: SIN should be X^2\nwhich passes 3 of 4 lines of keys");
    assert!(!folder.path("q.hp67").exists());
}

#[test]
fn the_program_is_doubted_before_the_example() {
    let folder = Folder::with(&[("p.hp67", "LBL A 8 + RTN"), ("a.transcript", "hp67 transcript 1\n> 8 A\n= 11.00\n")]);
    let lines = |more: &[&str]| folder.hp67(&[&["repair", "p.hp67", "a.transcript"], more].concat()).ok();
    assert!(lines(&[]).starts_with("step 002: 8 should be 3") && lines(&[]).contains("line 2"));
    assert!(!lines(&["--only", "program"]).contains("line 2"));
    assert_eq!(lines(&["--only", "example"]), "line 2: 8 A should be 3 A  (look-alike names)\n");
}

#[test]
fn a_digit_of_an_example_stays_a_digit() {
    let folder =
        Folder::with(&[("p.hp67", "LBL D RTN"), ("a.transcript", "hp67 transcript 1\n> 30.2 ENTER\n= 0.20\n")]);
    let repairs = folder.hp67(&["repair", "p.hp67", "a.transcript"]).ok();
    assert!(repairs.contains("should be 00.2 ENTER") && !repairs.contains("3 D"), "{repairs}");
}

#[test]
fn rivals_are_told_apart() {
    let folder = Folder::with(&[("p.hp67", "LBL A 2 - RTN"), ("a.transcript", "hp67 transcript 1\n> 2 A\n= 4.00\n")]);
    let ran = folder.hp67(&["repair", "p.hp67", "a.transcript", "--only", "program"]);
    for said in ["look up step 003", "> 3 A\n", "5.00 with repair 1", "6.00 with repair"] {
        ran.ends(0, said);
    }
}

#[test]
fn the_chosen_repair_is_written_and_no_input_is() {
    let typed = "; Squares.\n001 LBL A\n002 ENTER\n003 -    ; by itself\n004 RTN\n";
    let folder = Folder::with(&[("p.hp67", typed), ("a.transcript", "hp67 transcript 1\n> 2 A\n= 4.00\n")]);
    let repair = |more: &[&str]| folder.hp67(&[&["repair", "p.hp67", "a.transcript"], more].concat());
    repair(&["-o", "q.hp67"]).ends(0, "wrote repair 1 to q.hp67");
    assert_eq!(folder.read("q.hp67"), typed.replace('-', "+"));
    let second: Value = repair(&["--json", "--take", "2", "-o", "q.hp67b"]).ok().parse().unwrap();
    let codes = folder.hp67(&["list", "q.hp67b", "--style", "codes"]).ok().replace([' ', '\n'], "");
    assert_eq!(second["repairs"][1]["codes"], codes);
    repair(&["--take", "9999", "-o", "r.hp67"]).ends(1, "there is no repair 9999");
    repair(&["-o", "p.hp67"]).ends(1, "this is an input");
    repair(&["-o", "a.transcript"]).ends(1, "the extension must be");
    assert_eq!(folder.read("p.hp67"), typed);
}
