//! `hp67 repair`. `benches/repair.rs` tries a hundred alterations.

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
    repair("super-bagels", |steps| assert_eq!(steps.remove(210), "DSZ I")).ends(0, "step 211: nothing should be DSZ I");
}

#[test]
fn an_extra_step_and_a_swap_are_found() {
    repair("queenboard", |steps| steps.insert(14, "SQRT")).ends(0, "step 015: SQRT should be nothing");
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
fn with_two_slips_it_says_how_far_the_best_got() {
    let transcript = "hp67 transcript 1\n> 3 A\n= 9.00\n> 5 A\n= 25.00\n> 16 B\n= 4.00\n";
    let folder = Folder::with(&[("p.hp67", "LBL A SIN RTN LBL B COS RTN"), ("a.transcript", transcript)]);
    let ran = folder.hp67(&["repair", "p.hp67", "a.transcript"]);
    ran.ends(1, "step 002: SIN should be X^2\nwhich passes 2 of 3 lines of keys");
}
