//! A text that is refused can be imported, and its marked steps are settled with buttons.

use hp67_web::Request;

use crate::tab::Tab;

const DAMAGED: &str = "001 *LBLA 21 11\n0O2 ST01 35 O1\n003 SIN 42  The cosine\n004 RIN 24\n";

fn imported(text: &str) -> Tab {
    let mut tab = Tab::pasted(text);
    let offer = tab.program.choices[0].request.clone();
    assert!(matches!(offer, Request::Import));
    tab.send(offer);
    tab
}

fn choose(tab: &mut Tab, label: &str) {
    let choices = &tab.program.remarks[0].choices;
    tab.send(choices.iter().find(|choice| choice.label == label).unwrap().request.clone());
}

#[test]
fn a_marked_step_runs_once_it_is_settled_and_the_text_is_kept() {
    let mut tab = imported(DAMAGED);
    tab.assert_says("4 steps read, 2 corrected, 1 left to check");
    assert_eq!(tab.program.remarks[0].help.as_deref(), Some("read as: 003 SIN 42"));
    assert!(tab.program.steps.is_empty() && tab.program.choices.is_empty());

    choose(&mut tab, "COS");
    assert_eq!(tab.keys("60 A"), "0.50");
    let source = "001 LBL A\n002 STO 1\n003 COS       ; The cosine\n004 RTN\n";
    tab.assert_stored(&[("Pasted listing", DAMAGED), ("Pasted listing (imported)", source)]);
    tab.send(Request::Undo);
    assert_eq!(tab.program.remarks.len(), 1);
}

#[test]
fn a_step_that_is_nothing_goes_with_its_line() {
    let mut tab = imported("LBL A\nSIN\n\n7\n\nRTN\n");
    choose(&mut tab, "nothing");
    assert_eq!(tab.program.text, "LBL A\nSIN\nRTN\n");
}

#[test]
fn a_text_in_which_the_reader_sees_no_listing_is_offered_too() {
    let mut tab = imported("oo1 £LBLA 3125°11\noo2 £S1N 31°62\noo3 hRIN 35°22\n");
    assert_eq!(tab.keys("30 A"), "0.50");
}

#[test]
fn for_a_pdf_the_page_says_how_to_get_its_text() {
    let mut tab = Tab::new();
    tab.drop_files(&[("scan.pdf", "%PDF-1.4\n")]);
    tab.assert_says("copy its text");
}
