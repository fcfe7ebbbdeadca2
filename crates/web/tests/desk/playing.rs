//! A reload and a change of model change nothing in the calculator.

use hp67_web::Request;
use hp67_web::request::ModelName;
use hp67_web::view::advice::Doing;

use crate::tab::Tab;

#[test]
fn a_reload_during_a_pause_lets_the_program_go_on() {
    let mut tab = Tab::pasted("LBL A GSB 1 100 + RTN LBL 1 PAUSE RTN");
    tab.send_briefly(Request::Keys { line: "5 A".into() });
    tab.wait_until(|view| view.doing == Doing::Pausing);
    tab.reload();
    assert_eq!(tab.view.doing, Doing::Pausing);
    tab.wait_until(|_| false);
    assert_eq!(tab.view.display.trim(), "105.00");
}

#[test]
fn a_pause_is_stored_once() {
    let mut tab = Tab::pasted("LBL A PAUSE RTN");
    tab.send_briefly(Request::Keys { line: "A".into() });
    tab.wait_until(|view| view.doing == Doing::Pausing);
    tab.session.clear();
    // The page's answer to a write wakes the calculator, though no time has passed.
    tab.wait_until(|_| true);
    assert!(tab.view.doing == Doing::Pausing && tab.session.is_empty());
}

#[test]
fn a_change_of_model_keeps_a_pending_return() {
    let mut tab = Tab::pasted("LBL A GSB 1 100 + RTN LBL 1 R/S RTN");
    tab.keys("A");
    tab.send(Request::Model { model: ModelName::Hp97 });
    assert_eq!(tab.keys("5 R/S"), "105.00");
}

#[test]
fn the_model_that_is_already_chosen_changes_nothing() {
    let mut tab = Tab::new();
    tab.keys("2 ENTER 9 CLX");
    let before = tab.session.clone();
    tab.send(Request::Model { model: ModelName::Hp67 });
    assert_eq!(tab.session, before);
    assert_eq!(tab.keys("3 +"), "5.00");
}

#[test]
fn on_leaves_a_calculator_that_is_on_as_it_is() {
    let mut tab = Tab::pasted("LBL A 1 + RTN");
    tab.keys("4 A");
    tab.send(Request::Power { on: true });
    assert_eq!(tab.keys("A"), "6.00");
}

#[test]
fn breakpoints_move_with_their_steps() {
    let mut tab = Tab::pasted("LBL A\nSIN\nRTN");
    tab.send(Request::Break { step: 3 });
    tab.type_text("LBL A\nABS\nSIN\nRTN");
    assert_eq!(tab.view.breakpoints, [4]);
    tab.keys("GTO .001 PRGM CHS RUN");
    assert_eq!(tab.view.breakpoints, [5]);
}

#[test]
fn a_loop_that_writes_data_fills_only_so_many_cards() {
    let mut tab = Tab::pasted("LBL A STO I LBL 1 WDATA DSZ I GTO 1 RTN");
    tab.keys("50 A");
    tab.assert_says("at most 10 cards");
    assert_eq!(tab.entries.iter().filter(|entry| entry.name.starts_with("Data card")).count(), 10);
}
