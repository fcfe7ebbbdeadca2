//! What a user reads about a faulty listing. Each snapshot has the input above the report.

use hp67_compiler::{ReadOptions, Report, check};

fn report(text: &str) -> Report {
    check(text.as_bytes(), &ReadOptions::default())
}

fn snapshot(name: &str, text: &str) {
    let Report { diagnostics, summary, .. } = report(text);
    let rendered = diagnostics.iter().map(|diagnostic| diagnostic.render("typed.txt", false));
    let report = rendered.chain(summary.map(|summary| summary.to_string())).collect::<Vec<_>>().join("\n");
    insta::with_settings!({ snapshot_path => "../../../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(format!("diagnostics-{name}"), format!("{text}\n----\n{report}"));
    });
}

#[test]
fn six_faults_are_six_errors() {
    let text = "001 LBL A\n002 ST0 1\n003 GT0 A\n004 SINE\n005 STO 12\n007 COS\n007 COS\n008 RTN";
    assert_eq!(report(text).diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count(), 6);
    snapshot("six-faults", text);
}

#[test]
fn suspicious_steps() {
    let calls = "LBL B GSB 1 RTN\nLBL 1 GSB 2 RTN\nLBL 2 GSB 3 RTN\nLBL 3 GSB 4 RTN\nLBL 4 RTN";
    snapshot("suspicious", &format!("LBL A SF 1 GTO a\nSIN\nLBL 7 STO 3 RTN\n{calls}"));
}

#[test]
fn doubts_about_the_reading() {
    snapshot("doubts", "001 LBL A  31 25 11\n002 SIN    31 63\n003 RTN    35 22");
}

#[test]
fn a_place_in_a_long_line() {
    let steps: String = (1..=30).map(|n| format!("{n:03} {} ", if n == 20 { "L0G" } else { "SIN" })).collect();
    assert_eq!(report(&steps).diagnostics[0].position(), Some((1, 157)));
    snapshot("long-line", steps.trim());
}

#[test]
fn several_listings() {
    snapshot("several", "Short form\n001 LBL A\n002 RTN\n\nLong form\n001 LBL B\n002 SIN\n003 RTN");
}

#[test]
fn step_225_is_pointed_at() {
    let error = hp67_compiler::compile(&"SIN\n".repeat(230)).into_result().unwrap_err();
    assert_eq!(
        (error.position(), error.message()),
        (Some((225, 1)), "the program has 230 steps, 6 more than the 224 that the calculator holds")
    );
}

#[test]
fn a_merged_card_may_bring_what_is_missing() {
    assert_eq!(report("001 SF 0\n002 MERGE\n003 PAUSE\n004 GTO 5").diagnostics, []);
}

#[test]
fn warnings_can_be_allowed() {
    let count = |text| report(text).diagnostics.len();
    assert_eq!(count("001 GTO 1\n002 LBL 2"), 2);
    assert_eq!(count("001 GTO 1 ; allow(missing-label)\n002 LBL 2"), 1);
    assert_eq!(count("@allow missing-label unused-label\n001 GTO 1\n002 LBL 2"), 0);
}

#[test]
fn a_slip_in_a_text_of_one_line_has_its_place_but_prose_is_no_program() {
    let error = |text: &str| crate::read(text).into_result().unwrap_err();
    for (text, column) in [("LBL A 2 * ST0 1 RTN", 11), ("2 * ST0 1", 5), ("lbl a st0 1", 7)] {
        assert_eq!((error(text).position(), error(text).replacement()), (Some((1, column)), Some("STO 1")), "{text}");
    }
    for prose in ["Enter 2 numbers", "See you at 5", "PS thanks for the card"] {
        assert!(error(prose).is_not_a_program(), "{prose}");
    }
}
