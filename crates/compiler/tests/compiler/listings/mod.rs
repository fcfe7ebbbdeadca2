//! A listing gives the same steps however it is written and saved, or else says what is wrong.

mod cases;
mod damage;
mod importing;
mod layouts;

use hp67_compiler::{ReadOptions, Style, compile};
use hp67_machine::{Model, Step, UserKey};
use proptest::prelude::*;

use self::layouts::LAYOUTS;
use crate::{compiled, names, read};

const STYLES: [Style; 4] = [Style::Plain, Style::Museum, Style::Keys(Model::Hp67), Style::Keys(Model::Hp97)];
const STEPS: &str = "LBL A, STO 1, 2, *, X!=Y?, GTO b, RCL (i), RTN";

fn assert_reads(text: impl AsRef<[u8]>, what: &str) {
    let outcome = read(text);
    assert_eq!(outcome.value.as_ref().map(names).as_deref(), Some(STEPS), "{what}: {:?}", outcome.diagnostics);
}

#[test]
fn saving_changes_nothing() {
    let program = compile(STEPS).into_result().unwrap().card.program;
    for layout in LAYOUTS {
        let text = layout.heading.to_owned() + &layout.lines(program.codes()).join("\n") + "\n";
        let lines = |prefix: &str| text.lines().map(|line| format!("{prefix}{line}\n")).collect::<String>();
        let middle = text.match_indices('\n').nth(text.lines().count() / 2).map_or(0, |(at, _)| at);
        let saved = [
            ("Windows", text.replace('\n', "\r\n")),
            ("old Mac", text.replace('\n', "\r")),
            ("byte-order mark", format!("\u{feff}{text}")),
            ("tabs", text.split("  ").filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\t")),
            ("no-break spaces", text.replace(' ', "\u{a0}")),
            ("blank lines", text.replace('\n', "\n\n")),
            ("title", format!("Tide Tables, 2 of 3\n\n{text}")),
            ("lower case", text.to_lowercase().replace("lbl a", "lbl A").replace("lbla", "lblA")),
            ("page heading", format!("{}\n\nTide Tables - page 2\n{}", &text[..middle], &text[middle..])),
            ("mail", lines("> ")),
            ("fence", format!("```text\n{text}```\n")),
            ("colours", lines("\u{1b}[1;32m")),
            ("decomposed", text.replace('≠', "=\u{338}")),
        ];
        for (how, text) in saved {
            assert_reads(text, &format!("{}, {how}", layout.name));
        }
        for mark in ["", "\u{feff}"] {
            let utf16 = || format!("{mark}{text}").encode_utf16().collect::<Vec<_>>().into_iter();
            assert_reads(utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), "UTF-16");
            assert_reads(utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>(), "UTF-16, big end first");
        }
    }
}

#[test]
fn each_sign_of_windows_1252_is_read_alone_and_with_others() {
    let signs: [(&[u8], &str); 9] = [
        (b"\xd7", "*"),
        (b"\xf7", "/"),
        (b"\x96", "-"),
        (b"\xb1", "CHS"),
        (b"x\xb2", "X^2"),
        (b"X\xabY", "X<>Y"),
        (b"D\xaeR", "D->R"),
        (b"ST\xd71", "STO * 1"),
        (b"STO \xf7 2", "STO / 2"),
    ];
    for (first, second) in signs.iter().flat_map(|first| signs.iter().map(move |second| (first, second))) {
        let text = [b"001 LBL A\r\n002 ", first.0, b"\r\n003 ", second.0, b"\r\n"].concat();
        assert_eq!(read(text).value.as_ref().map(names), Some(format!("LBL A, {}, {}", first.1, second.1)));
    }
    assert_eq!(read(b"@title Gr\xf6\xdfe f\xfcr Caf\xe9s\nLBL A \xd7").value.unwrap().title, "Größe für Cafés");
}

#[test]
fn a_line_that_starts_with_a_number_can_stand_between_any_two_steps() {
    let lines: Vec<String> = (1..=120).map(|step| format!("{step:03} SIN\n")).collect();
    for stray in ["2 real roots\n", "              1 if true\n", "              158 = R2?\n", "37\n"] {
        for at in [1, 9, 36, 99, 100, 118, 119] {
            let text = [&lines[..at].concat(), stray, &lines[at..].concat()].concat();
            let steps = read(text).into_result().map(|compiled| compiled.card.program.codes().len());
            assert_eq!(steps, Ok(120), "{stray} after {at}");
        }
    }
}

#[test]
fn prose_with_many_numbers_hides_no_listing() {
    let page = "Key in 12 or 250, and press A.\n".repeat(30_000) + "001 LBL A\n002 SIN\n003 RTN";
    assert_eq!(read(page).value.as_ref().map(names).as_deref(), Some("LBL A, SIN, RTN"));
}

#[test]
fn what_cannot_be_told_can_be_chosen() {
    let read = |text: &str, options| names(&hp67_compiler::read(text.as_bytes(), &options).value.unwrap());
    assert_eq!(read("001 51\n002 01", ReadOptions::default().with_model(Model::Hp97)), "R/S, 1");
    for two in ["001 LBL A\n002 SIN\n001 LBL B\n002 COS", "LBL A\nSIN\n\nOr else this:\nLBL B\nCOS"] {
        assert_eq!(read(two, ReadOptions::default().with_listing(1)), "LBL A, SIN");
        assert_eq!(read(two, ReadOptions::default().with_listing(2)), "LBL B, COS");
    }
}

#[test]
fn a_page_gives_its_title_and_legends() {
    let page = "Tides for the HP-67\n\nShift\t\tBack\nLabel\tDay\tHour\nKey\tA\tB\tC\tD\tE\n\n001 LBL A\n002 RTN";
    let compiled = read(page).value.unwrap();
    assert_eq!(compiled.title, "Tides");
    assert_eq!([UserKey::A, UserKey::B, UserKey::SmallB].map(|key| compiled.legends.get(key)), ["Day", "Hour", "Back"]);
}

#[test]
fn a_step_knows_its_place_and_its_comment() {
    for text in [
        "001 LBL A\n002 STO 1   the radius\n003 RTN",
        "Start 001 LBL A 002 STO 1 the radius 003 RTN",
        "001 LBL A  31 25 11\n002 STO 1  33 01  the radius\n003 RTN  35 22",
        "Comment,Step,Key\n,1,LBL A\nthe radius,2,STO 1\n,3,RTN",
        "LBL A\nSTO 1   the radius\nRTN",
        "@title Source\nLBL A STO 1 ; the radius\nRTN",
    ] {
        let origins = read(text).value.unwrap().origins;
        let [first, second] = [1, 2].map(|number| origins.get(Step::new(number).unwrap()).unwrap());
        assert_eq!(
            (&text[second.span.clone()], &*second.comment, &*first.comment),
            ("STO 1", "the radius", ""),
            "{text}"
        );
    }
}

#[test]
fn source_is_read_on_after_a_faulty_line() {
    let text = "LBL A ]\nSINE\n[B\n5 2 :\nRTN";
    let places: Vec<_> = compile(text).diagnostics.iter().map(|error| &text[error.span().unwrap()]).collect();
    assert_eq!(places, ["]", "SINE", "[", ":"]);
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn each_style_compiles_back(original in compiled()) {
        for style in STYLES {
            let text = original.list(style);
            for outcome in [compile(&text), read(&text)] {
                prop_assert_eq!(outcome.diagnostics, []);
                let read = outcome.value.unwrap();
                prop_assert_eq!((&read.card, &read.title, &read.legends), (&original.card, &original.title, &original.legends));
            }
        }
    }
}
