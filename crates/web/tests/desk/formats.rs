//! What each release stored opens whole.

use hp67_web::request::PrinterPosition;
use hp67_web::view::advice::Doing;

use crate::tab::Tab;

/// Each sample holds the same state.
fn opens_whole(sample: &str) {
    let mut tab = Tab::new();
    tab.browser.borrow_mut().local = serde_json::from_str(sample).unwrap();
    tab = tab.another();
    let view = &tab.view;
    assert_eq!((view.display.trim(), view.printer, &*view.modes), ("1.", PrinterPosition::Norm, "FIX 3 RAD"));
    assert_eq!((&view.flags[..], &view.returns[..]), (&[false, true, false, true][..], &[2][..]));
    assert_eq!((&view.breakpoints[..], view.is_real_pace), (&[4][..], true));
    assert_eq!(view.paper, ["         30.000  ***"]);
    assert!(view.registers.iter().any(|register| register.is_watched && register.name == "R5"));
    assert!(
        tab.program.name == "Sum" && tab.program.text.contains("LBL A  ; π") && tab.transcript.contains("> NORM 1")
    );

    assert_eq!(tab.keys("2 R/S"), "42.000");
    assert_eq!(tab.view.doing, Doing::Halted);
    tab.keys("CLREG");
    tab.take("Data card");
    assert_eq!(tab.keys("RCL 3"), "7.000");
}

#[test]
fn storage_of_version_1_opens_whole() {
    opens_whole(include_str!("../../../cli/tests/formats/v1-storage.json"));
}

#[test]
fn storage_of_version_2_opens_whole() {
    opens_whole(include_str!("../../../cli/tests/formats/v2-storage.json"));
}

#[test]
fn a_link_of_version_1_opens_whole() {
    let mut tab = Tab::pasted(&format!(
        "https://example.org/hp67.html#{}",
        include_str!("../../../cli/tests/formats/v1-link.txt")
    ));
    assert_eq!((&*tab.program.name, &*tab.program.legends[0]), ("Sum", "Add"));
    assert_eq!(tab.keys("30 A 12 R/S"), "42.00");
}
