//! Playing a game. A reload and a change of model change nothing in the calculator.

use hp67_machine::{Model, PhysicalKey};
use hp67_web::Request;
use hp67_web::request::ModelName;
use hp67_web::view::advice::Doing;
use hp67_web::view::instructions::Passage;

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

/// Presses keys of the HP-67, and lets time pass only until it stops or shows a result.
fn tap(tab: &mut Tab, faces: &str) {
    for face in faces.split(' ') {
        let code = PhysicalKey::all(Model::Hp67).find(|key| key.face() == face).unwrap().code();
        for request in [Request::KeyDown { code }, Request::KeyUp { code }] {
            tab.send_briefly(request);
            tab.wait_until(|view| view.doing == Doing::Showing);
        }
    }
}

#[test]
fn a_guess_that_is_keyed_while_the_last_answer_is_shown_counts() {
    let mut tab = Tab::new();
    tab.take("Super Bagels");
    tab.keys("1.23456987 A");
    tap(&mut tab, "3 2 1 4 E");
    tab.assert_says("You need not wait");
    tap(&mut tab, "4 4 3 2 E");
    assert_eq!(Vec::from_iter(tab.view.paper.iter().map(|line| line.trim())), ["2.3214", "11.4432"]);
}

#[test]
fn at_the_real_pace_the_status_says_that_a_result_is_still_shown() {
    let mut tab = Tab::pasted("LBL A PRTX RTN");
    tab.send(Request::Pace { real: true });
    tap(&mut tab, "A");
    tab.assert_says("Still showing a result");
}

#[test]
fn two_lines_of_numbers_join_with_a_warning() {
    let mut tab = Tab::new();
    tab.keys("3");
    assert_eq!(tab.keys("4"), "34.");
    tab.assert_says("have joined");
}

#[test]
fn the_games_have_their_board_and_their_figures() {
    let mut tab = Tab::new();
    tab.take("QueenBoard");
    tab.keys("55 A");
    assert_eq!((tab.program.board.len(), tab.program.board[4][5], tab.view.square), (8, 75, Some(75)));
    tab.take("Lunar Lander");
    tab.send_briefly(Request::Keys { line: "A".into() });
    tab.wait_until(|view| view.figures[1].is_current);
    let figures = Vec::from_iter(tab.view.figures.iter().map(|figure| (&*figure.label, &*figure.value)));
    assert_eq!(figures[..3], [("height in m", "600."), ("speed in m/s", "-40.0"), ("fuel in kg", "")]);
    assert!(tab.program.board.is_empty());
}

#[test]
fn a_pasted_page_keeps_its_rows_and_gives_its_own_hint() {
    let listing = "001 LBL A\n002 X^2\n003 RTN\n";
    let prose = "This line is long enough to have been ended by its margin, and\nso it goes on.\nThis is another.";
    let example = "Keystrokes   Outputs\n12 A   144.00";
    let tab = Tab::pasted(&format!("{prose}\n1. An item.\n1\t2\t3\n4\t5\t6\n7\t8\t9\n\n{example}\n\n{listing}"));
    let rows = [["1", "2", "3"], ["4", "5", "6"], ["7", "8", "9"]].map(|row| row.map(String::from).into()).into();
    let passages = [
        Passage::Paragraph { text: prose.replacen('\n', " ", 1) },
        Passage::Item { text: "1. An item.".into() },
        Passage::Table { rows },
        Passage::Columns { text: example.into() },
    ];
    assert_eq!((&tab.program.passages[..], tab.program.board.len()), (&passages[..], 3));
    tab.assert_says("To start, press 12 A");
    Tab::pasted(&format!("{listing}\n{example}")).assert_says("To start, press 12 A");
    assert!(!Tab::pasted(listing).view.advice.text.contains("To start"));
}
