//! The editor's help with writing.

use hp67_web::request::Wish;
use hp67_web::{Desk, News, Request};

use crate::tab::Tab;

#[test]
fn a_numbering_error_offers_to_renumber_and_undo_takes_that_back() {
    let mut tab = Tab::new();
    let edited = "001 LBL A\n2 * ; double\n002 RTN\n";
    tab.drop_files(&[("double.hp67", edited)]);
    tab.send(tab.program.remarks[0].choices[0].request.clone());
    assert_eq!(tab.program.text, "001 LBL A\n002 2\n003 *         ; double\n004 RTN\n");
    assert_eq!(tab.keys("4 A"), "8.00");
    tab.send(Request::Undo);
    assert_eq!(tab.program.text, edited);
}

#[test]
fn format_leaves_a_post_or_a_slip_as_it_is_and_says_why() {
    for (text, why) in [("Mine:\n\n001 LBL A  Start\n002 RTN\n", "only source"), ("LBL A\nST0 1  RTN\n", "line 2")] {
        let mut tab = Tab::pasted(text);
        tab.send(Request::Format);
        assert_eq!(tab.program.text, text);
        assert!(tab.view.advice.text.contains(why), "{}", tab.view.advice.text);
    }
}

#[test]
fn errors_come_first_and_one_line_is_enough() {
    let tab = Tab::pasted("LBL A 1 23 * ST0 1 RTN");
    assert_eq!(Vec::from_iter(tab.program.remarks.iter().map(|remark| remark.severity)), ["error", "warning"]);
    let first = &tab.program.remarks[0];
    assert_eq!((first.range, first.replacement.as_deref()), (Some((13, 18)), Some("STO 1")));
}

#[test]
fn completion_and_hover_count_as_the_editor_does() {
    let ask = |wish, at| {
        let mut desk = Desk::default();
        desk.handle(Request::Assist { wish, text: "@register radius R1 ; 𝑟\nx² STO radius RCL ra".into(), at }, 0);
        let Some(News::Assistance { assistance }) = desk.update().news.pop() else { panic!("there is no answer") };
        assistance
    };
    let (offers, hover) = (ask(Wish::Completions, 45), ask(Wish::Hover, 30));
    assert_eq!((offers.range, offers.completions[0].0.as_str()), ((43, 45), "radius"));
    assert_eq!((hover.range, hover.hover.lines().next()), ((28, 38), Some("Step 002: STO 1")));
}
