//! A reading in doubt does not run until the user allows it.

use hp67_web::Request;
use hp67_workbench::replay;

use crate::tab::{Tab, passes};

const DOUBTFUL: &str = "001 LBL A  31 25 11\n002 SIN    31 63\n003 RTN    35 22";

fn allow(tab: &mut Tab) {
    tab.send(tab.program.remarks[0].allowance.clone().unwrap().request);
}

#[test]
fn a_doubtful_text_is_refused_with_its_place_and_readings() {
    let mut tab = Tab::pasted(DOUBTFUL);
    let remark = &tab.program.remarks[0];
    let words = format!("{} {:?}", remark.message, remark.help);
    assert_eq!((remark.severity, remark.line), ("error", Some(2)));
    assert!(words.contains("SIN") && words.contains("COS"), "{words}");
    assert_eq!((&*tab.program.text, tab.program.steps.len()), (DOUBTFUL, 0));
    tab.assert_says("not loaded");
    tab.insert("Pasted listing");
    tab.assert_says("has errors");
    assert!(tab.save(Request::SaveProgram { format: 1 }).is_empty());

    allow(&mut tab);
    assert_eq!(tab.keys("30 A"), "0.50");
    tab.send(tab.program.choices[0].request.clone());
    assert_eq!(tab.program.steps.len(), 0);
    allow(&mut tab);
    tab.send(Request::Undo);
    assert_eq!(tab.program.steps.len(), 0);
}

#[test]
fn an_allowed_page_gets_its_title() {
    let mut tab = Tab::pasted(&format!("Sine for the HP-67\n\n{DOUBTFUL}"));
    allow(&mut tab);
    assert_eq!(tab.program.name, "Sine");
}

#[test]
fn the_allowance_goes_wherever_the_program_does() {
    for text in [DOUBTFUL.into(), format!("My sine, for the club.\n\n{DOUBTFUL}")] {
        let mut tab = Tab::pasted(&text);
        allow(&mut tab);
        let mut later = tab.another();
        later.send(Request::New);
        later.take("Pasted listing");
        assert_eq!(later.keys("30 A"), "0.50");
        assert_eq!(tab.follow_link().keys("30 A"), "0.50");

        tab.keys("30 A");
        let files = tab.save(Request::SaveTranscript);
        replay(&files[0], &files[1..]).unwrap();
        tab.send(Request::KeepKeys);
        assert!(passes(&tab.examine(Request::Examine { own: false, repair: false })));
        for saved in tab.saved_programs() {
            assert_eq!(saved.card.program.codes()[1].name(), "SIN");
        }
    }
}

#[test]
fn what_an_older_page_loaded_in_doubt_opens_whole_but_does_not_run() {
    let text = serde_json::json!({"text": DOUBTFUL, "strict": false, "listing": null, "keyCodes": null});
    let item = serde_json::json!({"version": 1, "name": "Sine", "saved": 1, "content": {"program": text}});
    let state = serde_json::json!({
        "version": 1, "on": true, "realPace": false, "program": "LBL A SIN RTN",
        "state": "hp67 transcript 1\nmodel: 67\n\n> DEG\n", "history": null, "name": "Sine",
        "home": {"shelf": "hp67.item.1"}, "listed": false, "transcript": null, "paper": [], "breakpoints": [], "watches": [],
    });
    let mut tab = Tab::new();
    tab.browser.borrow_mut().local.insert("hp67.item.1".into(), item.to_string());
    tab.session.insert("hp67.state".into(), state.to_string());
    tab.reload();
    assert_eq!((&*tab.program.text, tab.program.steps.len()), (DOUBTFUL, 0));
    allow(&mut tab);
    assert_eq!(tab.keys("30 A"), "0.50");
}
