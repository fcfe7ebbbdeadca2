//! `run`, `calc`, `check` and `diff`.

use std::io::{BufRead, BufReader};

use crate::{Folder, hp67, snapshot};

fn endless() -> Folder {
    Folder::with(&[("loop.hp67", "LBL A\nSIN\nGTO A"), ("print.hp67", "LBL A\nPRTX\nGTO A")])
}

#[test]
fn keys_may_look_like_options_and_span_arguments() {
    assert_eq!(hp67(&["calc", "-3", "ENTER", "--model", "67", "4", "->P", "-"]).ok(), "-41.87\n");
    assert!(
        hp67(&["run", "queenboard", "3", "STO", "+", "1", "RCL 1 ; so far", "2 *"])
            .ok()
            .ends_with("> 3\n= 3.\n> STO + 1\n= 3.\n> RCL 1 ; so far\n= 3.\n> 2 *\n= 6.\n")
    );
    hp67(&["calc", "1", "--tapes"]).ends(2, "--tape");
}

#[test]
fn keys_come_from_standard_input_and_so_does_play() {
    for command in ["run", "play"] {
        let out = Folder::new().piping("55 A\r\n\n# mine\n97 A", &[command, "queenboard"]).ok();
        assert!(out.ends_with("> 55 A\n= 75.\n\n# mine\n> 97 A\n= 127.\n"), "{out}");
    }
    Folder::new().piping("55 A\nSINE\n", &["run", "queenboard"]).ends(1, "standard input:2:1");
    Folder::new().piping("LBL A X^2", &["run", "-", "3 A"]).ends(0, "= 9.00");
}

#[test]
fn no_key_is_pressed_unless_all_are_known() {
    let ran = hp67(&["run", "queenboard", "55 A", "97 AA"]);
    ran.ends(1, "unknown key `AA`");
    assert_eq!(ran.out, "");
}

#[test]
fn a_signed_number_cannot_join_one_from_the_line_before() {
    Folder::new().piping("3\n-5\n", &["calc"]).ends(1, "put ENTER between them");
}

#[test]
fn state_has_the_stack_and_what_is_not_zero() {
    let out = hp67(&["calc", "--set", "S3=-2.5", "--state", "PI"]).ok();
    assert_eq!(
        out.lines().filter(|line| !line.ends_with("0.000000000e+00")).collect::<Vec<_>>(),
        ["3.14", "X    = 3.141592654e+00", "S3   = -2.500000000e+00"]
    );
    hp67(&["calc", "--set", "R1=1.2345678901", "1"]).ends(2, "more than ten");
}

#[test]
fn the_budget_counts_steps_for_each_argument() {
    endless()
        .hp67(&["run", "loop.hp67", "A"])
        .ends(3, "10000000 steps ran out with the program still running, at step 002");
    let folder = Folder::with(&[("short.hp67", "LBL A X!=0? SIN 12 RTN")]);
    folder.hp67(&["run", "short.hp67", "0 A", "0 A", "--max-steps", "5"]).ends(0, "= 12.00");
    folder.hp67(&["run", "short.hp67", "0 A", "--max-steps", "4"]).ends(3, "at step 006");
}

#[test]
fn an_error_is_a_result_with_its_reason() {
    let ran = hp67(&["run", "super-bagels", "9 B", "12"]);
    ran.ends(0, "Error at step 008, GTO b: the program has no LBL b");
    ran.ends(0, "the key `1` only cleared the Error");
    assert!(ran.out.ends_with("= 2.\n"));
}

#[test]
fn a_closed_pipe_ends_an_endless_printout_quietly() {
    let folder = endless();
    let mut child = folder.command(&["run", "print.hp67", "A", "--max-steps", &u64::MAX.to_string()]).spawn().unwrap();
    assert_eq!(
        BufReader::new(child.stdout.take().unwrap()).lines().nth(100).unwrap().unwrap(),
        "|            0.00  ***"
    );
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_trace_and_a_profile_leave_a_transcript_that_passes() {
    let folder = Folder::with(&[("count.hp67", "LBL A STO I LBL 1 RCL I PRTX DSZ I GTO 1 RTN")]);
    let transcript = folder.hp67(&["run", "count.hp67", "2 A", "--trace", "--profile"]).ok();
    snapshot("trace-and-profile", &transcript);
    folder.write("count.transcript", transcript);
    folder.hp67(&["test", "."]).ends(0, "1 passed");
}

#[test]
fn only_check_warns_of_suspicious_steps() {
    let folder = Folder::with(&[("odd.hp67", "LBL A\nGTO 1"), ("bad.hp67", "LBL A\nSINE")]);
    assert_eq!(folder.hp67(&["run", "odd.hp67", "1"]).err, "");
    folder.hp67(&["check", "odd.hp67"]).ends(0, "warning[missing-label]");
    folder.hp67(&["check", "bad.hp67", "odd.hp67"]).ends(1, "odd.hp67: 1 warning");
}

#[test]
fn diff_compares_steps_and_not_styles() {
    let folder = Folder::with(&[
        ("a.txt", "001 *LBLA\n002 X²\n003 RTN"),
        ("b.hp67", "LBL A x^2 RTN"),
        ("c.hp67", "LBL A 2 * RTN"),
    ]);
    folder.hp67(&["diff", "a.txt", "b.hp67"]).ends(0, "the same");
    folder.hp67(&["diff", "a.txt", "c.hp67"]).ends(1, "- 002      X^2\n+     002  2\n+     003  *\n  003 004  RTN\n");
}
