//! Nothing but the user's own edit of a program changes what is stored under it.

use hp67_web::Request;
use hp67_web::examples::Finding;
use hp67_web::view::advice::Doing;
use hp67_web::view::instructions::Passage;

use crate::tab::{Tab, passes};

const SQUARE: &str = "; Title\n\nLBL A\n  x²  ; square\n  RTN\n; the end\n";

#[test]
fn a_card_never_replaces_the_program_that_was_keyed_in() {
    let mut tab = Tab::pasted("LBL B 2 RTN");
    tab.send(Request::New);
    tab.keys("PRGM LBL A SIN RTN RUN");
    tab.insert("Pasted listing");
    assert_eq!(tab.keys("B"), "2.00");
    tab.assert_stored(&[("My program", "LBL A\nSIN\nRTN\n"), ("Pasted listing", "LBL B 2 RTN")]);

    tab.keys("GTO .002 PRGM CHS RUN");
    tab.assert_stored(&[("My program", "LBL A\nSIN\nRTN\n"), ("Pasted listing", "LBL B 2 CHS RTN")]);
}

#[test]
fn merging_and_clearing_make_other_programs() {
    let mut tab = Tab::pasted("LBL B 3 * RTN");
    tab.paste("LBL A 2 + RTN");
    let before = tab.stored();
    tab.keys("GTO .004 MERGE");
    tab.take("Pasted listing");
    assert_eq!(tab.keys("1 A B"), "9.00");
    tab.keys("PRGM CLPRGM LBL C RTN RUN");
    assert_eq!(tab.stored()[2..], before);
}

#[test]
fn stepping_back_over_a_card_returns_to_the_earlier_program() {
    let mut tab = Tab::pasted("LBL B 3 * RTN");
    tab.paste(SQUARE);
    let before = tab.stored();
    tab.insert("Pasted listing");
    tab.send(Request::Back);
    assert_eq!((&*tab.program.text, tab.stored()), (SQUARE, before));
}

#[test]
fn a_keyed_edit_is_a_small_edit_of_the_text() {
    let mut tab = Tab::pasted(SQUARE);
    tab.keys("GTO .002 PRGM CHS");
    tab.assert_stored(&[("Pasted listing", &SQUARE.replace("  RTN", "  CHS\n  RTN"))]);
    assert_eq!((tab.view.step, tab.view.is_program_mode), (3, true));
    assert_eq!(tab.program.passages, [Passage::Paragraph { text: "Title".into() }]);
    tab.keys("DEL RUN");
    tab.assert_stored(&[("Pasted listing", SQUARE)]);
}

#[test]
fn taking_turns_between_keys_and_editor_stays_one_program() {
    let mut tab = Tab::new();
    tab.keys("PRGM LBL A RUN");
    for turn in 0..5 {
        tab.type_text(&format!("{}; turn {turn}\n", tab.program.text));
        tab.keys("GTO .001 PRGM SIN RUN");
    }
    let text = format!("LBL A\n{}; turn 0\n; turn 1\n; turn 2\n; turn 3\n; turn 4\n", "SIN\n".repeat(5));
    tab.assert_stored(&[("My program", &text)]);
}

#[test]
fn keyed_edits_are_refused_while_the_text_has_errors() {
    let faulty = "001 LBL A\n002 xyzzy\n003 RTN\n; keep me";
    let mut tab = Tab::pasted("001 LBL A\n002 x²\n003 RTN");
    tab.type_text(faulty);
    tab.keys("GTO .002 PRGM");
    tab.keys("CHS");
    tab.assert_says("while its text has errors");
    tab.assert_stored(&[("Pasted listing", faulty)]);
    assert_eq!((tab.view.step, tab.view.is_program_mode), (2, true));
    assert_eq!(tab.keys("RUN 3 A"), "9.00");
}

#[test]
fn a_layout_without_room_for_a_keyed_edit_is_left_whole() {
    let page = "<html><body><pre>001 LBL A\n002 SIN\n003 RTN</pre></body></html>";
    let mut tab = Tab::new();
    tab.type_text(page);
    tab.keys("GTO .002 PRGM CHS RUN");
    tab.assert_says("has no room");
    let stored = tab.stored();
    assert_eq!((&*stored[0].1, &*stored[1].0, tab.program.steps.len()), (page, "My program (edited)", 4));
}

#[test]
fn a_comment_changes_nothing_in_the_calculator_and_a_step_leaves_the_switch() {
    let mut tab = Tab::pasted("LBL A\nSIN\nCHS\nRTN");
    tab.send(Request::Break { step: 3 });
    tab.keys("RAD DSP 4 SF 1 1 A");
    tab.type_text("LBL A ; sine\nSIN\nCHS\nRTN");
    assert_eq!((tab.view.doing, &*tab.view.modes, tab.view.flags[1]), (Doing::Halted, "FIX 4 RAD", true));
    tab.keys("PRGM");
    tab.type_text("LBL A ; sine\nABS\nSIN\nCHS\nRTN");
    assert_eq!((tab.view.is_program_mode, &tab.view.breakpoints[..]), (true, &[4][..]));
}

#[test]
fn loading_the_same_program_again_sets_its_modes() {
    let mut tab = Tab::pasted(SQUARE);
    tab.keys("RAD PRGM");
    tab.take("Pasted listing");
    assert_eq!((&*tab.view.modes, tab.view.is_program_mode), ("FIX 2 DEG", false));
}

#[test]
fn an_edit_of_a_built_in_program_is_a_copy() {
    let mut tab = Tab::new();
    tab.take("QueenBoard");
    tab.keys("PRGM LBL B");
    tab.keys("RTN RUN");
    assert_eq!(Vec::from_iter(tab.stored().into_iter().map(|(name, _)| name)), ["QueenBoard (edited)"]);
}

#[test]
fn what_was_typed_into_the_last_program_never_lands_in_the_next() {
    let mut tab = Tab::pasted("LBL A 1 RTN");
    let opening = tab.program.opening;
    tab.paste("LBL B 2 RTN");
    tab.send(Request::Edit { text: "LBL A 15 RTN".into(), opening, typed: 1 });
    let late = ("Typed while loading", "LBL A 15 RTN");
    tab.assert_stored(&[("Pasted listing", "LBL A 1 RTN"), ("Pasted listing 2", "LBL B 2 RTN"), late]);
}

#[test]
fn undo_takes_back_typing_keys_and_emptying_but_never_a_reload() {
    let mut tab = Tab::pasted("LBL A\nRTN");
    tab.type_text("LBL A\nSIN\nRTN");
    tab.keys("GTO .002 PRGM CHS RUN");
    tab.type_text("");
    for text in ["LBL A\nSIN\nCHS\nRTN", "LBL A\nSIN\nRTN", "LBL A\nRTN"] {
        tab.send(Request::Undo);
        tab.assert_stored(&[("Pasted listing", text)]);
        assert_eq!(tab.program.text, text);
    }
    tab.send(Request::Redo);
    assert_eq!(tab.keys("30 A"), "0.50");
    tab.reload();
    tab.send(Request::Undo);
    assert_eq!((&*tab.program.text, tab.program.can_undo), ("LBL A\nSIN\nRTN", false));
}

fn first_repair(tab: &mut Tab, own: bool) -> Request {
    let Finding::Repaired { repairs, .. } = tab.examine(Request::Examine { own, repair: true }) else { panic!() };
    repairs[0].apply.clone().unwrap().request
}

#[test]
fn a_repair_changes_one_step_of_a_page_and_can_be_undone() {
    let page = "Cube\n\nKey in a number.\n\nKeystrokes      Outputs\n3 [A]           27.00\n5 [A]           125.00\n\n\
                001 LBL a   Start     004 *     Cube\n002 ENTER             005 RTN\n003 X^2\n";
    let mut tab = Tab::pasted(page);
    let apply = first_repair(&mut tab, true);
    assert!(passes(&tab.examine(apply)));
    tab.assert_stored(&[("Pasted listing", &page.replace("LBL a", "LBL A"))]);
    tab.send(Request::Undo);
    tab.assert_stored(&[("Pasted listing", page)]);
}

#[test]
fn a_repair_can_be_applied_before_its_search_ends() {
    let mut tab = Tab::pasted("LBL A\nX^2\nRTN");
    tab.paste("hp67 transcript 1\n> 3 A\n= -9.00\n> 5 A\n= -25.00\n");
    let first = tab.findings(Request::Examine { own: false, repair: true }).next();
    let Some(Finding::SoFar { repairs, .. }) = first else { panic!("{first:?}") };
    assert_eq!(repairs[0].words, "step 003: insert CHS  (a missing step)");
    assert!(passes(&tab.examine(repairs[0].apply.clone().unwrap().request)));
}

#[test]
fn a_repair_of_the_transcript_can_be_undone() {
    let transcript = "hp67 transcript 1\n> 3 A\n= 9.00\n> 6 A\n= 25.00\n> 4 A\n= 16.00\n";
    let mut tab = Tab::pasted(SQUARE);
    tab.paste(transcript);
    let apply = first_repair(&mut tab, false);
    assert!(passes(&tab.examine(apply)));
    assert_eq!(tab.transcript, transcript.replace("> 6", "> 5"));
    tab.send(Request::Undo);
    assert_eq!(tab.transcript, transcript);
}

#[test]
fn a_letter_and_a_picture_are_refused_and_the_dialog_says_so() {
    let letter = "Dear Ann,\n\nThank you for the 2 books.\n\nYours,\nBob\n";
    let picture = r#"<svg xmlns="http://www.w3.org/2000/svg"><path d="M 1 2 3 4"/><text>1 2 +</text></svg>"#;
    let mut tab = Tab::pasted(SQUARE);
    for file in [("letter.txt", letter), ("picture.svg", picture)] {
        tab.drop_files(&[file]);
        tab.assert_says(file.0);
        assert_eq!((&*tab.program.text, tab.stored().len()), (SQUARE, 1));
    }
    tab.drop_files(&[("one.hp67", "LBL A"), ("letter.txt", letter), ("two.hp67", "LBL B")]);
    let question = tab.question.unwrap();
    assert!(question.note.contains("not kept:\nletter.txt") && question.answers.len() == 2, "{}", question.note);
}
