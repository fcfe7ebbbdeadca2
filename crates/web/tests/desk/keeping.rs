//! Several tabs, and storage that fails.

use hp67_web::Request;

use crate::tab::Tab;

#[test]
fn reloading_an_idle_tab_stores_no_stale_copy_and_brings_back_nothing() {
    let mut tab = Tab::pasted("LBL A 1 RTN");
    let mut idle = tab.another();
    tab.type_text("LBL A 2 RTN");
    let before = tab.browser.borrow().local.clone();
    idle.reload();
    assert_eq!(tab.browser.borrow().local, before);

    let mut idle = tab.another();
    let key = tab.id_of("Pasted listing");
    tab.send(Request::Delete { id: key.clone() });
    idle.send(Request::Stored { key, value: None });
    for tab in [&mut idle, &mut tab] {
        tab.reload();
        assert_eq!(tab.program.text, "LBL A 2 RTN");
        assert_eq!(tab.keys("A"), "2.00");
        tab.assert_stored(&[]);
    }
}

#[test]
fn a_tab_does_not_answer_the_writes_of_another_with_its_own() {
    let mut tab = Tab::pasted("LBL A 1 RTN");
    let mut other = tab.another();
    let key = tab.id_of("Pasted listing");
    other.send(Request::Delete { id: key.clone() });
    other.keys("42");
    let before = tab.browser.borrow().local.clone();
    tab.send(Request::Stored { key, value: None });
    tab.send(Request::Stored { key: "hp67.state".into(), value: Some(before["hp67.state"].clone()) });
    assert_eq!(tab.browser.borrow().local, before);
}

#[test]
fn two_tabs_that_edit_one_program_keep_a_version_each() {
    let mut tab = Tab::pasted("LBL A 1 RTN");
    let mut other = tab.another();
    tab.type_text("LBL A 2 RTN");
    other.type_text("LBL A 3 RTN");
    tab.assert_stored(&[("Pasted listing", "LBL A 2 RTN"), ("Pasted listing", "LBL A 3 RTN")]);
}

#[test]
fn a_write_that_fails_loses_neither_version() {
    let long = format!("LBL A 2 RTN ; {}", "long ".repeat(10_000));
    let mut tab = Tab::pasted("LBL A 1 RTN");
    tab.browser.borrow_mut().room = Some(40_000);
    tab.type_text(&long);
    tab.assert_stored(&[("Pasted listing", "LBL A 1 RTN")]);
    assert!(tab.view.storage.warning.contains("full") && tab.view.storage.has_unstored_work);

    tab.reload();
    assert_eq!(tab.program.text, long);
    tab.paste("LBL B RTN");
    assert_eq!(tab.stored().len(), 2);
    tab.browser.borrow_mut().room = None;
    tab.keys("B");
    assert!(tab.view.storage.warning.is_empty() && tab.stored().iter().any(|(_, text)| *text == long));
}

#[test]
fn cleared_storage_is_noticed() {
    let mut tab = Tab::pasted("LBL A 1 RTN");
    tab.paste("LBL B 2 RTN");
    let before = tab.stored();
    tab.browser.borrow_mut().local.clear();
    tab.keys("B");
    tab.assert_says("had cleared");
    assert_eq!(tab.stored(), before);

    tab.browser.borrow_mut().local.clear();
    tab.reload();
    tab.assert_says("has cleared");
    assert_eq!(tab.stored().len(), 1);
}

#[test]
fn lasting_storage_is_asked_for_once_there_is_something_to_keep() {
    let mut tab = Tab::new();
    assert_eq!(tab.view.storage.caution, "");
    tab.paste("LBL A RTN");
    assert!(tab.view.storage.caution.contains("not granted"));
}

#[test]
fn a_state_from_a_newer_version_is_put_aside_before_it_is_replaced() {
    let state = r#"{"version":3,"more":[]}"#;
    let mut tab = Tab::new();
    tab.session.insert("hp67.state".into(), state.into());
    tab.browser.borrow_mut().room = Some(0);
    tab.reload();
    tab.assert_says("newer hp67");
    assert_eq!(tab.session["hp67.state"], state);

    tab.browser.borrow_mut().room = None;
    tab.keys("1");
    assert!(tab.browser.borrow().local.values().any(|value| value == state));
    assert_ne!(tab.session["hp67.state"], state);
}
