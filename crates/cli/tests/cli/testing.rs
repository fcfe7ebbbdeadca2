//! `hp67 test`

use crate::{Folder, hp67, snapshot};

const DOUBLE: &str = "LBL A 2 * PRTX RTN LBL B PAUSE RTN";
const BY_HAND: &str = "\
# Written by hand.
hp67 transcript 1
program: double.hp67

> 4 A
| 8.00 ***   # printed
= 8.00
; then a pause
> B
~ 8.00
= 8.00
Y = 0
";

fn page(examples: &str) -> String {
    format!(
        "Doubler for the HP-67\n\nKeystrokes      Outputs\n{examples}\n\nLINE  KEYS\n001 *LBL A\n002  2\n003  x\n004  PRTX\n005  RTN\n"
    )
}

fn test_page(examples: &str) -> crate::Ran {
    Folder::with(&[("page.txt", &page(examples))]).hp67(&["test", "."])
}

#[test]
fn what_run_prints_passes_with_any_switches() {
    let folder = Folder::with(&[("double.hp67", DOUBLE)]);
    let options: [&[&str]; 4] =
        [&["--model", "67"], &["--printer", "trace"], &["--set", "X=3", "--state"], &["--max-steps", "99"]];
    for (number, options) in options.into_iter().enumerate() {
        let transcript =
            folder.hp67(&[&["run", "double.hp67", "A", "B [EEX 50]", "", "X!=Y? PREG\n0 /"], options].concat()).ok();
        folder.write(&format!("deep/{number}.transcript"), transcript);
    }
    folder.hp67(&["test", "deep"]).ends(0, "4 passed, 0 failed");
}

#[test]
fn the_first_wrong_line_stands_under_its_keys() {
    let folder = Folder::with(&[("double.hp67", &DOUBLE.replace('2', "3")), ("a.transcript", BY_HAND)]);
    let ran = folder.hp67(&["test", "a.transcript"]);
    assert_eq!(ran.status, 1);
    snapshot("test-failure", &ran.out);
}

#[test]
fn a_missing_extra_or_changed_line_fails() {
    let folder = Folder::with(&[("double.hp67", DOUBLE), ("a.transcript", BY_HAND)]);
    folder.hp67(&["test", "."]).ends(0, "1 passed");
    for (old, new) in [
        ("~ 8.00\n", ""),
        ("= 8.00\n;", ";"),
        ("~ 8.00\n", "~ 8.00\n~ 8.00\n"),
        ("~ 8.00", "~ 8.0"),
        ("Y = 0", "Y = 1"),
    ] {
        folder.write("a.transcript", BY_HAND.replace(old, new));
        folder.hp67(&["test", "."]).ends(1, "0 passed, 1 failed");
    }
}

#[test]
fn update_keeps_comments_and_line_ends() {
    let windows = |text: &str| text.replace('\n', "\r\n");
    let folder = Folder::with(&[
        ("double.hp67", &DOUBLE.replace("2 *", "3 * SPACE")),
        ("a.transcript", &windows(&format!("{BY_HAND}> 1 +\n"))),
    ]);
    folder.hp67(&["test", "--update", "."]).ends(0, "1 updated");
    let tape = format!("| {:20}   # printed\n|           12.00  ***", "");
    let expected = BY_HAND.replace("| 8.00 ***   # printed", &tape).replace("8.00", "12.00") + "> 1 +\n= 13.00\n";
    assert_eq!(folder.read("a.transcript"), windows(&expected));
    folder.hp67(&["test", "--update", "."]).ends(0, "1 passed, 0 failed, 0 updated");
}

#[test]
fn update_leaves_a_transcript_whose_program_never_stops() {
    let folder = Folder::with(&[("double.hp67", "LBL A RTN LBL B GTO B"), ("a.transcript", BY_HAND)]);
    folder.hp67(&["test", "--update", "."]).ends(1, "step budget");
    assert_eq!(folder.read("a.transcript"), BY_HAND);
}

#[test]
fn the_program_is_looked_for_in_three_places_in_order() {
    let transcript = "hp67 transcript 1\nprogram: src/p.hp67\n> A\n= 1.00\n";
    let folder = Folder::with(&[("t/a.transcript", transcript)]);
    folder.hp67(&["test", "t"]).ends(1, "src/p.hp67: no such file");
    for (place, answer, status) in [("t/p.hp67", 1, 0), ("src/p.hp67", 2, 1), ("t/src/p.hp67", 1, 0)] {
        folder.write(place, format!("LBL A {answer} RTN"));
        assert_eq!(folder.hp67(&["test", "t"]).status, status, "{place}");
    }
}

#[test]
fn nothing_to_test_is_a_failure() {
    hp67(&["test", "."]).ends(1, "nothing to test");
    let folder = Folder::with(&[
        ("a.transcript", "hp67 transcript 1\n> 1\n"),
        ("b.transcript", "hp67 transcript 2\n"),
        ("c.txt", "001 RTN"),
    ]);
    folder.hp67(&["test", "a.transcript"]).ends(1, "tests nothing");
    folder.hp67(&["test", "b.transcript"]).ends(1, "format version 2");
    folder.hp67(&["test", "c.txt"]).ends(1, "no examples");
}

#[test]
fn coverage_lists_what_no_example_ran() {
    let folder = Folder::with(&[("double.hp67", DOUBLE), ("a.transcript", BY_HAND.split("; then").next().unwrap())]);
    folder
        .hp67(&["test", ".", "--coverage"])
        .ends(0, "5 of 8 steps ran; these did not:\n  006 LBL B\n  007 PAUSE\n  008 RTN\n");
    folder.write("b.transcript", "hp67 transcript 1\nprogram: double.hp67\n> B\n~ 0.00\n= 0.00");
    folder.hp67(&["test", ".", "--coverage"]).ends(0, "8 of 8 steps ran\n");
}

#[test]
fn a_page_s_figures_match_at_their_own_digits() {
    for examples in [
        "4 A             8.\n(You key in 4, and\n get 8).\nNow a fraction:\n1.23456 A       2.4691 ***",
        "5 A             10.00\nExample 2: a half of 5.\n2. Now a second case:\n2.5\nA               5.00\n2.5 ENTER 1.5\nA A             6.00",
        "3 A A           6.00 ***\n                12.00",
        "EEX 12 A        2.0 12   very large\n0 /             Error\nCLX\n600 A           1,200",
        "| 4 A | 8.00 |",
    ] {
        test_page(examples).ends(0, "1 passed");
    }
    test_page("1.23456 A       2.4692 ***").ends(1, "- 2.4692 ***");
}

#[test]
fn a_page_may_have_single_blanks_for_columns() {
    let test = |examples| {
        let text = page(examples).replace("Keystrokes      ", "Keystrokes ");
        Folder::with(&[("page.txt", &text)]).hp67(&["test", "."])
    };
    test("1.5 ENTER 2 + A 7.00 *** (twice 3.5, and\n2 more lines)\nA A 14.0 ***\n28.0 ***").ends(0, "1 passed");
    test("6 A 12\n7 A 14.00 %\n1 A 2.5 STO 1\nRCL 1 2.50").ends(0, "1 passed");
    for wrong in ["5 A 10.\n6 A 99", "5 A 10.\n6 A 99.00 deg", "5 A 10.\n6 A 13 (wrong)"] {
        test(wrong).ends(1, "+ 12.00");
    }
}

#[test]
fn an_example_that_is_not_understood_never_passes() {
    for line in ["5 Q             10.00", "5 Q 10.00", "Press Q 16.00 ***", "5 Q", "5 A 1O.00", "5 A             ten"] {
        test_page(&format!("4 A             8.00\n{line}")).ends(1, "0 passed, 1 failed");
    }
    test_page("See the manual.").ends(1, "tests nothing");
}

#[test]
fn keys_in_brackets_that_get_no_pause_are_noted() {
    let folder = Folder::with(&[("t.transcript", "hp67 transcript 1\n> 4 SQRT [5]\n= 2.00\n")]);
    folder.hp67(&["test", "t.transcript"]).ends(0, "t.transcript, line 2: some keys in brackets were not pressed");
}

#[test]
fn the_command_adds_its_flags_to_the_libraries_messages() {
    let two = "One\n\n001 LBL A\n002 SIN\n003 RTN\n\nTwo\n\n001 LBL B\n002 COS\n003 RTN\n";
    let folder = Folder::with(&[("two.txt", two)]);
    folder.hp67(&["list", "two.txt"]).ends(1, "choose one with `--listing N`");
    folder.hp67(&["calc", "CARD"]).ends(1, "give one with --card");
}

const DOUBLES: &str = "LBL A 2 * RTN";
const TRIPLES: &str = "LBL A 3 * RTN";

fn doubling(program: &str) -> String {
    format!("hp67 transcript 1\nprogram: {program}\n> 4 A\n= 8.00\n")
}

#[test]
fn a_path_as_written_wins_over_a_file_beside_the_transcript() {
    for path in ["new/p.hp67", "new\\p.hp67"] {
        let folder = Folder::with(&[("new/p.hp67", DOUBLES), ("p.hp67", TRIPLES), ("a.transcript", &doubling(path))]);
        let ran = folder.hp67(&["test", "a.transcript"]);
        assert_eq!((ran.status, &ran.err[..]), (0, ""));
        std::fs::remove_file(folder.path("new/p.hp67")).unwrap();
        folder.hp67(&["test", "a.transcript"]).ends(1, "so p.hp67 beside the transcript is taken");
    }
}

#[test]
fn another_program_can_take_the_place_of_the_one_named() {
    let folder = Folder::with(&[
        ("right.hp67", DOUBLES),
        ("wrong.hp67", TRIPLES),
        ("a.transcript", &doubling("wrong.hp67")),
        ("page.txt", "Keystrokes  Outputs\n4 A         8.00\n"),
    ]);
    folder.hp67(&["test", ".", "--program", "right.hp67"]).ends(0, "2 passed");
    folder.hp67(&["test", "page.txt"]).ends(1, "--program can name the program");
}

#[test]
fn a_transcript_must_check_something_after_a_key() {
    for text in ["", "> 4 A\n", ">\n= 0.00\n", ">\n= 0.00\n> 4 A\n", "> # no key\nX = 0\n> 4 A\n"] {
        let folder = Folder::with(&[("a.transcript", &format!("hp67 transcript 1\n{text}"))]);
        folder.hp67(&["test", "a.transcript"]).ends(1, "tests nothing");
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed_or_reported() {
    let folder =
        Folder::with(&[("real/p.hp67", DOUBLES), ("real/a.transcript", &doubling("p.hp67")), ("tests/.keep", "")]);
    let link = |target, name| std::os::unix::fs::symlink(target, folder.path(name)).unwrap();
    link("../real", "tests/linked");
    link(".", "tests/itself");
    link("nowhere", "tests/.#lock");
    folder.hp67(&["test", "tests"]).ends(0, "1 passed, 0 failed");
    link("gone.transcript", "tests/b.transcript");
    folder.hp67(&["test", "tests"]).ends(1, "cannot follow the link to gone.transcript");
}

#[test]
fn slips_that_no_example_would_notice_are_listed() {
    let weak = "hp67 transcript 1\nprogram: p.hp67\n> 2 A\n= 4.00\n";
    let folder = Folder::with(&[("p.hp67", DOUBLES), ("a.transcript", weak)]);
    let report = folder.hp67(&["test", ".", "--slips"]).ok();
    assert!(report.contains("  003 *         as +") && report.ends_with("%)\n"), "{report}");
    folder.write("b.transcript", doubling("p.hp67"));
    assert!(!folder.hp67(&["test", ".", "--slips"]).ok().contains("as +"));
    folder.write("p.hp67", TRIPLES);
    folder.hp67(&["test", ".", "--slips"]).ends(1, "no slips are tried on it, as it fails");
}
