//! The Table tab.

use std::time::Duration;

use hp67_web::request::TableForm;
use hp67_web::table::{TableAnswer, tabulate};
use hp67_web::{Desk, News, Request};

const PROGRAM: &str = "@key B Times R1\nLBL B RCL 1 * RTN LBL c GTO c";

fn form(to: &str) -> TableForm {
    TableForm {
        keys: "{x} B".into(),
        from: "1".into(),
        to: to.into(),
        step: "1".into(),
        result: "X".into(),
        count: false,
    }
}

/// The table after these keys have had a moment.
fn table_after(keys: &str, form: TableForm) -> TableAnswer {
    let mut desk = Desk::default();
    for request in [Request::Paste { text: PROGRAM.into() }, Request::Keys { line: keys.into() }] {
        desk.handle(request, 0);
        (0..50).for_each(|_| _ = desk.tick(Duration::ZERO));
    }
    let display = desk.update().view.display;
    desk.handle(Request::Tabulate { form }, 0);
    let update = desk.update();
    assert_eq!(update.view.display, display);
    let order =
        update.news.into_iter().find_map(|news| if let News::Tabulate { order } = news { Some(order) } else { None });
    tabulate(&order.unwrap(), &mut drop)
}

#[test]
fn the_programs_own_keys_are_offered_first() {
    let mut desk = Desk::default();
    desk.handle(Request::Paste { text: PROGRAM.into() }, 0);
    let menus = desk
        .update()
        .news
        .into_iter()
        .find_map(|news| if let News::TableMenus { menus } = news { Some(menus) } else { None });
    let keys: Vec<String> = menus.unwrap().keys.iter().map(|(label, keys)| format!("{label}: {keys}")).collect();
    assert_eq!(keys[..3], ["B Times R1: {x} B", "c: {x} c", "SIN: {x} SIN"]);
}

#[test]
fn rows_start_from_the_calculator_whatever_it_is_in_the_middle_of() {
    for unfinished in ["", "45", "0 1/X", "PRGM", "c", "WDATA"] {
        let TableAnswer::Done { csv, notes, .. } = table_after(&format!("7 STO 1 {unfinished}"), form("2")) else {
            panic!()
        };
        assert_eq!(
            String::from_utf8(csv.bytes).unwrap(),
            "x,X\n1,7.000000000e+00\n2,1.400000000e+01\n",
            "{unfinished}"
        );
        assert!(notes.is_empty(), "{notes:?}");
    }
}

#[test]
fn a_long_table_is_shown_in_part_and_saved_whole() {
    let TableAnswer::Done { numbers, notes, csv, .. } = table_after("7 STO 1", form("1001")) else { panic!() };
    assert_eq!([numbers.lines().count(), String::from_utf8(csv.bytes).unwrap().lines().count()], [1_001, 1_002]);
    assert!(notes[0].contains("first 1,000"));
    let TableAnswer::Done { numbers, .. } = table_after("0", TableForm { count: true, ..form("1001") }) else {
        panic!()
    };
    assert_eq!(numbers, "X  count\n0   1001\n");
}

#[test]
fn a_mistake_in_the_form_is_named() {
    for (form, why) in [
        (form("ten"), "In the range: `ten` is no value"),
        (form("2e6"), "limit is 1,000,000"),
        (TableForm { keys: "{y} B".into(), ..form("2") }, "no input is called `y`"),
    ] {
        let TableAnswer::Refused { text } = table_after("0", form) else { panic!() };
        assert!(text.contains(why), "{text}");
    }
}
