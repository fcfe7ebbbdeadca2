//! One line of keys, and its answer.

use hp67_workbench::{Error, Interruption, Notice, Refusal, Session, Source};

fn session(program: &str) -> Session {
    Session::open(&Source::new("program.hp67", program)).unwrap()
}

#[test]
fn keys_in_brackets_are_pressed_in_a_pause_or_noticed() {
    let answer = session("LBL A 1 PAUSE 2 * RTN").press("A [5]").unwrap();
    assert_eq!((&*answer.display, &answer.notices[..]), ("10.00", &[][..]));
    assert_eq!(session("LBL A RTN").press("A [5]").unwrap().notices, [Notice::KeysLeftOver]);
}

#[test]
fn error_is_an_answer_with_a_reason() {
    let mut session = session("LBL A 0 / RTN");
    let answer = session.press("A").unwrap();
    assert_eq!(answer.display, "Error");
    assert!(answer.notices[0].to_string().starts_with("Error at step 003, /: "));
    assert!(matches!(session.press("7").unwrap().notices[..], [Notice::OnlyClearedError(_)]));
}

#[test]
fn what_cannot_be_pressed_is_an_error() {
    let mut session = session("LBL A GTO A");
    session.set_max_steps(10);
    assert!(session.press("1 SINE").unwrap_err().to_string().contains("column 3: unknown key `SINE`"));
    assert!(matches!(session.press("CARD"), Err(Error::Interrupted(Interruption::Refused(Refusal::NoCard)))));
    assert!(matches!(session.press("A"), Err(Error::Interrupted(Interruption::OutOfSteps { budget: 10, .. }))));
}
