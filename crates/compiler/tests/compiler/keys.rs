//! Keys as HP's manuals write them.

use hp67_compiler::{Diagnostic, Group, Input, Lint, Stop, parse_keys};
use hp67_machine::Step;

fn pressed(text: &str) -> String {
    let name = |input: &Input| if let Input::Key(key) = input { key.to_string() } else { "CARD".into() };
    let group = |group: &Group| format!(" [{}]", group.inputs.iter().map(name).collect::<Vec<_>>().join(", "));
    let strokes = parse_keys(text).into_result().unwrap();
    let names = strokes.iter().map(|stroke| name(&stroke.input) + &stroke.pauses.iter().map(group).collect::<String>());
    names.collect::<Vec<_>>().join(", ")
}

#[test]
fn blanks_separate_keys_except_in_a_name_or_before_an_operand() {
    assert_eq!(pressed("3 STO + 1 CL REG f A"), "3, STO + 1, CLREG, a");
    assert_eq!(pressed("10 x SIN -1"), "1, 0, *, SIN, 1, CHS");
    assert_eq!(pressed("DSP 0 55 A"), "DSP 0, 5, 5, A");
    assert_eq!(pressed("PRGM GTO .012 DEL RUN CARD"), "PRGM, GTO .012, DEL, RUN, CARD");
}

#[test]
fn a_number_is_its_keys() {
    assert_eq!(pressed("-1.5e-3"), "1, ., 5, CHS, EEX, CHS, 3");
    assert_eq!(pressed("32E"), "3, 2, E");
}

#[test]
fn brackets_belong_to_the_key_before_them() {
    assert_eq!(pressed("A [] [5 CHS] B"), "A [] [5, CHS], B");
    assert_eq!(pressed("A [B] [b]"), "A [B] [b]");
}

#[test]
fn a_stop_belongs_to_the_key_before_it_and_comes_after_its_groups() {
    let stops = |text| parse_keys(text).into_result().unwrap().iter().map(|stroke| stroke.stop).collect::<Vec<_>>();
    assert_eq!(
        stops("A [5] [AFTER 500] R/S [at 075] B"),
        [Some(Stop::After(500)), Some(Stop::At(Step::wrapping(75))), None]
    );
    for text in [
        "[AT 5]",
        "A [AT 0]",
        "A [AT 225]",
        "A [AT]",
        "A [AFTER -1]",
        "A [AFTER 5",
        "A [AT 5] [3]",
        "A [AT 5] [AT 6]",
        "A [[AT 5]]",
        "A [AT 5]*2",
    ] {
        assert!(parse_keys(text).into_result().is_err(), "{text}");
    }
}

#[test]
fn likely_slips_are_pressed_with_a_warning() {
    let lints = |text| parse_keys(text).diagnostics.iter().filter_map(Diagnostic::lint).collect::<Vec<_>>();
    assert_eq!((pressed("2 3 +"), lints("2 3 +")), ("2, 3, +".into(), vec![Lint::JoinedNumbers]));
    assert_eq!((pressed("FIX 4"), lints("FIX 4")), ("FIX, 4".into(), vec![Lint::NotationDigits]));
    assert_eq!(lints("12345678901"), [Lint::LongNumber]);
}

#[test]
fn a_fault_is_pointed_at() {
    for (text, column) in [("1 STO 12", 3), ("3 -5", 3), ("[5] A", 1), ("A [5", 3), ("A 5]", 4), ("1,5", 2)] {
        assert_eq!(parse_keys(text).into_result().unwrap_err().position(), Some((1, column)), "{text}");
    }
    assert_eq!(parse_keys("30 SINE").into_result().unwrap_err().help(), Some("did you mean `SIN`?"));
}
