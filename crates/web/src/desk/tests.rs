use std::collections::BTreeMap;

use super::report::{Doing, EntryKind};
use super::*;

/// Takes a request, and lets time pass until nothing more is due.
fn send(desk: &mut Desk, request: Request) -> Report {
    desk.handle(request, 0);
    let mut now = Duration::ZERO;
    while let Some(wait) = desk.tick(now) {
        now += wait;
    }
    desk.report()
}

fn keys(desk: &mut Desk, line: &str) -> View {
    send(desk, Request::Keys { line: line.into() }).view
}

fn pasted(text: &str) -> Desk {
    let mut desk = Desk::default();
    send(&mut desk, Request::Paste { text: text.into() });
    desk
}

fn names(desk: &Desk) -> Vec<&str> {
    let mut names: Vec<_> = desk.shelf.items().map(|(_, item)| item.name.as_str()).collect();
    names.sort();
    names
}

#[test]
fn storage_of_version_1_opens_whole() {
    let mut stored: BTreeMap<String, String> =
        serde_json::from_str(include_str!("../../../cli/tests/formats/v1-storage.json")).unwrap();
    let (mut desk, record) = (Desk::default(), stored.remove("hp67.state"));
    let Report { view, .. } = send(&mut desk, Request::Start { record, stored: stored.into_iter().collect() });
    assert_eq!((view.display.trim(), view.printer, &*view.modes, view.is_real_pace), ("1.", "NORM", "FIX 3 RAD", true));
    assert_eq!((view.flags, view.returns, view.breakpoints), (vec![false, true, false, true], vec![2], vec![4]));
    assert_eq!(view.paper, ["         30.000  ***"]);
    assert!(view.registers.iter().any(|register| register.is_watched && register.name == "R5"));
    assert_eq!(names(&desk), ["Data card", "Keys", "Sum"]);
    assert!(desk.program.document.text.contains("LBL A  ; π") && desk.transcript_text().contains("> NORM 1"));

    let view = keys(&mut desk, "2 R/S");
    assert_eq!((view.display.trim(), view.doing), ("42.000", Doing::Halted));
    let id = desk.shelf.items().find(|(_, item)| item.name == "Data card").unwrap().0.clone();
    keys(&mut desk, "CLREG");
    send(&mut desk, Request::Take { id });
    assert_eq!(keys(&mut desk, "RCL 3").display.trim(), "7.000");
}

#[test]
fn a_link_of_version_1_opens_whole() {
    let mut desk =
        pasted(&format!("https://example.org/hp67.html#{}", include_str!("../../../cli/tests/formats/v1-link.txt")));
    assert_eq!((&*desk.program.name, desk.program.loaded.legends.get(hp67_machine::UserKey::A)), ("Sum", "Add"));
    assert_eq!(keys(&mut desk, "30 A 12 R/S").display.trim(), "42.00");
}

#[test]
fn a_record_from_a_newer_version_is_put_aside_whole() {
    let (mut desk, record) = (Desk::default(), r#"{"version":3,"more":[]}"#);
    let Report { news, .. } = send(&mut desk, Request::Start { record: Some(record.into()), stored: Vec::new() });
    assert!(news.iter().any(|news| matches!(news, News::Say { text, is_error: true } if text.contains("newer hp67"))));
    assert!(news.iter().any(|news| matches!(news, News::Store { value, .. } if value == record)));
    let has_it = |entries: &[super::report::Entry]| entries.iter().any(|entry| entry.kind == EntryKind::Unreadable);
    assert!(news.iter().any(|news| matches!(news, News::Shelf { entries } if has_it(entries))));
}

#[test]
fn a_run_goes_on_after_a_reload() {
    let mut desk = pasted("LBL A 1 STO + 0 GTO A");
    desk.handle(Request::Keys { line: "SCI SF 0 A".into() }, 0);
    for _ in 0..5 {
        desk.tick(Duration::ZERO);
    }
    let mut again = Desk::default();
    again.handle(Request::Start { record: Some(desk.record()), stored: Vec::new() }, 0);
    for desk in [&mut desk, &mut again] {
        desk.tick(Duration::ZERO);
        assert_eq!(desk.report().view.doing, Doing::Running);
    }
    assert_eq!(again.player.calculator(), desk.player.calculator());
}

#[test]
fn keyed_edits_never_replace_a_text_of_the_users() {
    let mut desk = pasted("My notes\n\n001 LBL A\n002 x²\n003 RTN");
    let name = desk.program.name.clone();
    keys(&mut desk, "GTO .002 PRGM CHS");
    keys(&mut desk, "ABS RUN");
    assert_eq!(names(&desk), [name.clone(), format!("{name} (edited)")]);
    assert!(desk.program.document.text.contains("004 ABS"));
    keys(&mut desk, "PRGM CLPRGM RUN");
    assert_eq!((names(&desk).len(), desk.program.document.is_blank()), (2, true));
}

#[test]
fn the_calculator_keeps_the_last_program_that_had_no_errors() {
    let mut desk = pasted("001 LBL A\n002 x²\n003 RTN");
    send(&mut desk, Request::Edit { text: "001 LBL A\n002 xyzzy\n003 RTN".into() });
    assert_eq!(keys(&mut desk, "3 A").display.trim(), "9.00");
    send(&mut desk, Request::Edit { text: "001 LBL A\n002 CHS\n003 RTN".into() });
    assert_eq!((keys(&mut desk, "A").display.trim(), names(&desk).len()), ("-9.00", 1));
}

#[test]
fn a_loop_that_writes_data_keeps_to_one_card() {
    let mut desk = pasted("LBL A STO I LBL 1 WDATA DSZ I GTO 1 RTN");
    keys(&mut desk, "50 A");
    assert_eq!(names(&desk), ["Data card", "Pasted listing"]);
}
