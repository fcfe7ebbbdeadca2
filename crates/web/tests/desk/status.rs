//! The line above the calculator keeps its button, whatever it has to say.

use hp67_web::Request;
use hp67_web::view::advice::Doing;

use crate::tab::Tab;

fn buttons(tab: &Tab) -> Vec<&str> {
    tab.view.advice.choices.iter().map(|choice| choice.label.as_str()).collect()
}

#[test]
fn a_typo_in_a_line_of_keys_leaves_the_button() {
    let mut tab = Tab::pasted("LBL A GTO A LBL B PAUSE GTO B LBL C WDATA RTN LBL D SIN RTN");
    tab.send(Request::Break { step: 10 });
    for (key, doing, button) in [
        ("A", Doing::Running, "Stop"),
        ("B", Doing::Pausing, "Stop"),
        ("D", Doing::Halted, "Continue"),
        ("C", Doing::AwaitingCard, "Insert a blank card"),
    ] {
        tab.send_briefly(Request::Keys { line: key.into() });
        tab.wait_until(|view| view.doing == doing);
        tab.send_briefly(Request::Keys { line: "SQRY".into() });
        assert!(tab.view.advice.is_error, "{key}");
        assert_eq!(buttons(&tab), [button]);
        tab.send(Request::Stop);
    }
}

#[test]
fn a_prefix_in_a_pause_leaves_stop() {
    let mut tab = Tab::pasted("LBL A PAUSE GTO A");
    tab.send_briefly(Request::Keys { line: "A".into() });
    tab.wait_until(|view| view.doing == Doing::Pausing);
    for request in [Request::KeyDown { code: 31 }, Request::KeyUp { code: 31 }] {
        tab.send_briefly(request);
        tab.wait_until(|_| true);
    }
    assert_eq!((tab.view.advice.text.as_str(), buttons(&tab)), ("f …", vec!["Stop"]));
}
