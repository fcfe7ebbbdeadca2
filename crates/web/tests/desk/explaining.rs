//! The Explain tab, and the question for a program that has lost its angle mode.

use hp67_web::Request;

use crate::tab::Tab;

const CYCLE: &str = "LBL A\n14\n/\nPI\n*\nSIN\nRTN\n";

fn lines(tab: &mut Tab, key: &str) -> Vec<(String, Vec<usize>)> {
    tab.send(Request::Explain { key: key.into() });
    let chapters = tab.explanation.take().unwrap().chapters;
    chapters.into_iter().flat_map(|chapter| chapter.lines).map(|line| (line.text, line.steps)).collect()
}

#[test]
fn the_explanation_follows_the_text_and_the_key() {
    let mut tab = Tab::pasted("LBL A\nX^2\nRTN\nLBL B\n1\nRTN\n");
    assert_eq!(lines(&mut tab, "B"), [("return 1".into(), vec![4, 5, 6])]);
    tab.type_text("LBL A\nSQRT\nRTN\n");
    assert_eq!(lines(&mut tab, "B"), [("return sqrt(X)".into(), vec![1, 2, 3])]);
}

#[test]
fn a_program_without_its_mode_is_explained_and_runs_once_that_is_chosen() {
    let page = format!("<html><body><pre>{CYCLE}</pre></body></html>");
    for (text, answer, display) in [(CYCLE, 0, "-1.00"), (CYCLE, 1, "0.08"), (&page, 0, "-1.00")] {
        let mut tab = Tab::pasted(text);
        assert!(tab.program.steps.is_empty() && tab.program.remarks[0].severity == "error");
        assert_eq!(lines(&mut tab, "")[0].0, "return sin(X / 14 * pi)");
        let choice = tab.question.take().unwrap().answers.remove(answer);
        tab.send(choice.request);
        assert_eq!(tab.keys("21 A"), display);
        assert_eq!(tab.follow_link().keys("21 A"), display);
    }
}

#[test]
fn steps_that_are_keyed_in_have_the_mode_of_the_calculator() {
    let mut tab = Tab::new();
    assert_eq!(tab.keys("PRGM LBL A PI * SIN RTN RUN 1 A"), "0.05");
    assert_eq!(tab.follow_link().keys("1 A"), "0.05");
}
