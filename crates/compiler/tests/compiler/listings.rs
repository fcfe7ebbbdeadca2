//! A listing gives the same steps however it is written and saved, or else an error.

use hp67_compiler::{Diagnostic, Lint, ReadOptions, Style, compile};
use hp67_machine::{Model, UserKey};
use proptest::prelude::*;

use crate::{compiled, names, read};

const STYLES: [Style; 4] = [Style::Plain, Style::Museum, Style::Keys(Model::Hp67), Style::Keys(Model::Hp97)];
const STEPS: &str = "LBL A, STO 1, 2, *, X!=Y?, GTO b, RCL (i), RTN";
const MUSEUM: &str = "\
001  *LBL A     Start here.
002   STO 1     10K + R1→R2
003   2
004   ×
005   X≠Y?      158 = R2?
006   GTO b
007   RCL (i)
008   RTN
";

fn assert_reads(text: impl AsRef<[u8]>, what: &str) {
    let outcome = read(text);
    assert_eq!(outcome.value.as_ref().map(names).as_deref(), Some(STEPS), "{what}: {:?}", outcome.diagnostics);
}

fn first_error(text: &str) -> String {
    read(text).into_result().map(|compiled| names(&compiled)).expect_err(text).message().into()
}

fn lints(text: &str) -> Vec<Lint> {
    read(text).diagnostics.iter().filter_map(Diagnostic::lint).collect()
}

/// The same listing in each layout, with step numbers.
fn layouts() -> Vec<(&'static str, String)> {
    let program = compile(&STEPS.replace(',', "\n")).into_result().unwrap().card.program;
    let rows = |row: &dyn Fn(usize, hp67_machine::Instruction) -> String| -> String {
        program.steps().map(|(step, instruction)| row(step.number(), instruction) + "\n").collect()
    };
    vec![
        ("museum", MUSEUM.into()),
        ("tape", rows(&|n, step| format!("{n:03}  {} {:>9}", step.mnemonic(), step.key_codes(Model::Hp97)))),
        ("codes first", rows(&|n, step| format!("{n:03}: {} {step}", step.key_codes(Model::Hp67)))),
        ("codes alone", rows(&|n, step| format!("{n:03} {:>10}", step.key_codes(Model::Hp97)))),
        ("bytes", rows(&|n, step| format!("{n:03}  {:02X}  {step:8} [{}]", step.code(), step.key_codes(Model::Hp97)))),
        ("export", rows(&|n, step| format!("{n}. {step:10} // {}", step.key_codes(Model::Hp67)))),
        ("markdown", "| Step | Key |\n|---|---|\n".to_owned() + &rows(&|n, step| format!("| {n:03} | {step} |"))),
        ("csv", "Step,Key,Comment\n".to_owned() + &rows(&|n, step| format!("{n},{step},\"Yes, go on.\""))),
        ("dashes", rows(&|n, step| format!("{n:03} - {step}"))),
        ("announced", rows(&|n, step| format!("Step {n}: {step}"))),
        ("csv, numbers last", "Key,Step\n".to_owned() + &rows(&|n, step| format!("{step},{n}"))),
    ]
}

#[test]
fn every_layout_gives_the_steps() {
    for (layout, text) in layouts() {
        assert_reads(&text, layout);
        assert_eq!(lints(&text), [], "{layout}");
    }
    assert_reads(format!("LINE KEYS {}", MUSEUM.split_whitespace().collect::<Vec<_>>().join(" ")), "one line");
    assert_reads(
        "001 LBL A   005 X≠Y?\n002 STO 1   006 GTO b\n003 2       007 RCL (i)\n004 x       008 RTN",
        "columns",
    );
    assert_reads("f LBL A\nSTO 1\n2 x\ng x!=y? GTO f b ; why\n(i)\nh RTN", "unnumbered, with shift keys");
    assert_reads(format!("<html><h1>Page</h1><pre>{}</pre></html>", MUSEUM.replace('≠', "&ne;")), "html");
    assert_reads(format!("Post #3\n1. Key in 5\n2. Press A\n\n{MUSEUM}\nThe bug was here:\n004 ×\n"), "forum");
}

#[test]
fn saving_changes_nothing() {
    for (layout, text) in layouts() {
        let lines = |prefix: &str| text.lines().map(|line| format!("{prefix}{line}\n")).collect::<String>();
        let middle = text.match_indices('\n').nth(4).unwrap().0;
        let saved = [
            ("Windows", text.replace('\n', "\r\n")),
            ("old Mac", text.replace('\n', "\r")),
            ("byte-order mark", format!("\u{feff}{text}")),
            ("tabs", text.replace("  ", "\t")),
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
            assert_reads(text, &format!("{layout}, {how}"));
        }
        let utf16 = || format!("\u{feff}{text}").encode_utf16().collect::<Vec<_>>().into_iter();
        assert_reads(utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), "UTF-16");
        assert_reads(utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>(), "UTF-16, big end first");
    }
    assert_reads(b"001 LBL A\n002 STO 1\n003 2\n004 \xd7\n005 X!=Y?\n006 GTO b\n007 RCL (i)\n008 RTN", "Windows-1252");
}

#[test]
fn a_faulty_step_is_an_error_and_never_a_shorter_program() {
    for (layout, text) in layouts().into_iter().take(8) {
        let lines: Vec<&str> = text.lines().collect();
        for (step, at) in (1..).zip(lines.len() - 8..lines.len()) {
            let with = |new: &[&str]| [&lines[..at], new, &lines[at + 1..]].concat().join("\n");
            let number_end = lines[at].find(&step.to_string()).unwrap() + 2;
            let mut faulty = vec![with(&[lines[at]; 2]), with(&[&format!("{} smudged", &lines[at][..number_end])])];
            // Nothing can show that the last line of all is lost.
            faulty.extend((step < 8).then(|| with(&[])));
            for text in faulty {
                assert!(first_error(&text).contains(&format!("{step:03}")), "{layout}: {text}");
            }
        }
    }
}

#[test]
fn a_last_step_cannot_lose_its_number_unseen() {
    for (layout, text) in layouts().into_iter().take(5) {
        for number in ["", "O08"] {
            assert!(first_error(&text.replace("008", number)).contains("008"), "{layout}");
        }
    }
    assert!(first_error("KEYS 001 LBL A 002 SIN 003 COS O04 RTN").contains("004"));
    assert_eq!(lints("KEYS 001 LBL A 002 SIN 003 COS RTN"), [Lint::DoubtfulStep]);
}

#[test]
fn what_could_be_misread_is_read_right() {
    for (text, steps) in [
        ("LBL A\n5\n−\n±\n-----\n√\nRTN", "LBL A, 5, -, CHS, SQRT, RTN"),
        ("001 LBL A\n002 2   Divide by two\n003 ÷\n004 1   Add\n005 +", "LBL A, 2, /, 1, +"),
        ("001 Start here   LBL A\n002 Take the sine   SIN\n003 RTN", "LBL A, SIN, RTN"),
        ("001 LBLA 21 11\n002 2 03\n003 x -35\n004 RTN 24", "LBL A, 2, *, RTN"),
        ("LBL A\n1 ENTER\n2 +\n3 x\n4 /", "LBL A, 1, ENTER, 2, +, 3, *, 4, /"),
        ("001 ISZ    i counts the rows\n002 ISZ    i", "ISZ I, ISZ (i)"),
        ("Step,Comment,Key\n1,,LBL A\n2,a,STO 1\n3,\"x, y\",RTN", "LBL A, STO 1, RTN"),
        ("001 LBL A   004 LN\n002 X^2     005 CHS\n\n37\n\n003 PI      006 RTN", "LBL A, X^2, PI, LN, CHS, RTN"),
        ("001 LBL A 31 25 11\nX^2 32 54\nPI 35 73\n* 71\n005 RTN 35 22", "LBL A, X^2, PI, *, RTN"),
        ("LINE KEYS 001 *LBL A 002\n1 003 SIN 004\nGTO 2 Yes.", "LBL A, 1, SIN, GTO 2"),
        ("001 31 25 11\n002    22 00    30 days\n003    35 22", "LBL A, GTO 0, RTN"),
        ("Step,Key\n1,LBL A\n2,X^2\n3,RTN\n\nRegisters\n0 count\n1 x\n2 y", "LBL A, X^2, RTN"),
        ("LBL A\nX^2\n\nhttps://example.org/x.htm   2/5\n\nRTN", "LBL A, X^2, RTN"),
        ("- LBL A\n- 2\n- \\*\n- g GSBf A", "LBL A, 2, *, GSB a"),
        ("001 LBL A\nSIN\nCOS\nTAN\n005 LN\nRTN", "LBL A, SIN, COS, TAN, LN, RTN"),
        ("001 LBL A\n002 RTN\n\nRegisters\n0 Count\n1 Total\n2 x\n3 y\n4 Mean\n5 s", "LBL A, RTN"),
    ] {
        assert_eq!(read(text).into_result().map(|compiled| names(&compiled)), Ok(steps.into()), "{text}");
    }
}

#[test]
fn a_line_that_starts_with_a_number_can_stand_between_any_two_steps() {
    let lines: Vec<String> = (1..=120).map(|step| format!("{step:03} SIN\n")).collect();
    for stray in ["2 real roots\n", "              1 if true\n", "              158 = R2?\n", "37\n"] {
        for at in [1, 9, 36, 99, 100, 118, 119] {
            let text = [&lines[..at].concat(), stray, &lines[at..].concat()].concat();
            let steps = read(text).into_result().map(|compiled| compiled.card.program.instructions().len());
            assert_eq!(steps, Ok(120), "{stray} after {at}");
        }
    }
}

#[test]
fn what_cannot_be_read_right_is_reported() {
    for step in ["x < y?", "X >= Y?", "x # 0", "x ex y", "STO : 3", "ST0 1"] {
        assert!(first_error(&format!("001 LBL A\n002 {step}\n003 RTN")).contains(step));
    }
    for last in ["005RTN", "OO5 RTN", "006 RTN"] {
        assert!(first_error(&format!("001 LBL A\n002 2\n003 3\n004 x\n{last}")).contains("005"));
        assert!(first_error(&format!("001 LBL A   004 x\n002 2       {last}\n003 ENTER")).contains("005"));
    }
    for (text, step) in [
        ("001 LBL A\n002 X^2\n    RTN Done?", "003"),
        ("1,LN\n2,LN\n3,LN\n4,LN\n5,LN\n6,LN\n7,LN\n8,LN\n9,LN\n1O,RTN", "010"),
        ("001 LBL A   004 *\n002 X^2     005 PRTX\n003 PI  Done?   005 RTN", "006"),
        ("001 LBL A   003 PI\n002 X^2         RTN   Done?", "004"),
        ("1. LBL A\n2. SIN\n3. COS\n4. TAN\n5", "005"),
        ("1. LBL A\n2. SIN\n3. COS\n4. TAN\n . RTN", "005"),
        ("001 31 25 11\n002    31 62\n       35 22   Done?", "003"),
        ("KEYS 001 LBL A 002 SIN Print it 703 RTN Done?", "003"),
        ("1. LBL A\n2. SIN\n3. COS\n4. TAN\n5\n6. RTN", "005"),
        ("Step,Key\n,LBL A\n2,STO 1\n3,SIN\n4,COS\n5,RTN", "001"),
    ] {
        assert!(first_error(text).contains(step), "{text}");
    }
    assert!(first_error("LBL A\n5\n·\nRTN").contains("unknown"));
    assert!(first_error("LBL A\nSIN\nCOS\n005 LN\nRTN").contains("004 comes next"));
    assert!(compile("001 LBL A\n002 2 x\n003 RTN").value.is_none());
    assert_eq!(lints("LBL A\nSIN\n\n37\n\nRTN"), [Lint::DoubtfulStep, Lint::Unnumbered]);
    assert_eq!(lints("001 LBL A\n002 D to R\n003 RTN"), [Lint::DoubtfulStep]);
    assert_eq!(lints("001 LBL A\nRCL 2\n002 +\n003 RTN"), [Lint::SkippedLine]);
    assert_eq!(lints("001 21 11 LBL A\n002 03 2\n003 24 RTN"), [Lint::CodeMismatch]);
}

#[test]
fn numbers_that_count_the_lines_are_not_keyed_in() {
    assert!(first_error("1.0 LBL A\n2.0 SIN\n3.0 COS\n4.0 RTN").contains("count the lines"));
}

#[test]
fn the_name_wins_over_its_key_code() {
    let text = "001 LBL A  31 25 11\n002 1/x    35 52\n003 RTN    35 22";
    assert_eq!(names(&read(text).value.unwrap()), "LBL A, 1/X, RTN");
    assert_eq!(lints(text), [Lint::CodeMismatch]);
}

#[test]
fn what_cannot_be_told_must_be_chosen() {
    let (codes, two) = ("001 51\n002 01", "001 LBL A\n002 SIN\n\nOr:\n001 LBL B\n002 COS");
    assert!(first_error(codes).contains("both models"));
    assert!(first_error(two).contains("2 listings"));
    let mut options = ReadOptions::default();
    options.model = Some(Model::Hp97);
    assert_eq!(names(&hp67_compiler::read(codes.as_bytes(), &options).value.unwrap()), "R/S, 1");
    options.listing = Some(2);
    assert_eq!(names(&hp67_compiler::read(two.as_bytes(), &options).value.unwrap()), "LBL B, COS");
}

#[test]
fn prose_is_no_listing() {
    assert_eq!(first_error("1. Enter the rate\n2. Store it\n3. Press A\n\nA new game starts."), "no listing found");
}

#[test]
fn a_page_gives_its_title_and_legends() {
    let page = format!("Tides for the HP-67\n\nShift\t\tBack\nLabel\tDay\tHour\nKey\tA\tB\tC\tD\tE\n\n{MUSEUM}");
    let compiled = read(page).value.unwrap();
    assert_eq!(compiled.title, "Tides");
    assert_eq!([UserKey::A, UserKey::B, UserKey::SmallB].map(|key| compiled.legends.get(key)), ["Day", "Hour", "Back"]);
}

#[test]
fn source_has_no_prose() {
    assert!(compile("My program\nLBL A\nRTN").value.is_none());
    assert!(compile("001 LBL A Start here\n002 RTN").value.is_none());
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
