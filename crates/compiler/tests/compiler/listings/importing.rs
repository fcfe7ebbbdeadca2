//! An import gets damaged text right, or marks where it may not have.

use hp67_compiler::import::{Imported, Provenance, import};
use hp67_compiler::{Filling, ReadOptions, compile, read_with_holes};
use hp67_machine::{Code, Model};

use super::layouts::LAYOUTS;
use crate::{names, read};

const STEPS: &str = "LBL A, STO 1, 2, *, RCL 0, /, X!=Y?, GTO 0, RDN, 1, 0, +, LBL 0, X<>Y, /, STO + 5, PRTX, RTN";

fn codes() -> Vec<Code> {
    compile(&STEPS.replace(',', "\n")).into_result().unwrap().card.program.codes().to_vec()
}

fn imported(text: &str) -> Imported {
    import(text.as_bytes(), Provenance::Unknown, &ReadOptions::default()).unwrap()
}

/// The likeliest steps, with the choices of each doubt in its place.
fn outline(imported: &Imported) -> String {
    let source = imported.to_source();
    let steps = source.lines().filter_map(|line| line.split(';').next()).map(str::trim).filter(|step| !step.is_empty());
    let has_number = |step: &str| step.len() > 4 && step.starts_with('0');
    steps.map(|step| if has_number(step) { &step[4..] } else { step }).collect::<Vec<_>>().join(", ")
}

/// HP-97 tape as a recogniser reads it, which knows no signs and takes digits for letters.
fn tape(numbered: impl Fn(usize) -> bool) -> Vec<String> {
    let line = |(code, step): (Code, usize)| {
        let name = code.mnemonic().trim().replace('÷', "+").replace('×', "x").replace('↓', "u").replace('⇄', "e");
        let name = name.replace('≠', "#").replace("L0", "LO").replace("O0", "OO").replace("RTN", "RIN");
        let number = if numbered(step) { format!("{step:03}") } else { String::new() };
        format!("{number} {name} {}", code.key_codes(Model::Hp97))
    };
    codes().into_iter().zip(1..).map(line).collect()
}

fn side_by_side(lines: &[String], height: usize) -> String {
    let row = |row| lines.iter().skip(row).step_by(height).cloned().collect::<Vec<_>>().join(" Next term. ") + "\n";
    (0..height).map(row).collect()
}

#[test]
fn the_layout_is_found() {
    let (dense, sparse) = (tape(|_| true), tape(|step| step == 1 || step % 5 == 0));
    let column = |index: usize| -> String {
        dense.iter().map(|line| line.splitn(3, ' ').nth(index).unwrap().to_owned() + "\n").collect()
    };
    for (layout, text) in [
        ("tape", dense.join("\n")),
        ("two columns", side_by_side(&dense, 10)),
        ("three columns", side_by_side(&dense, 6)),
        ("a form", format!("STEP KEY ENTRY KEY CODE\n{}", side_by_side(&sparse, 9))),
        ("no numbers", tape(|_| false).join("\n")),
        ("pages", format!("{}\nProgram Listing II\n- 7 -\n{}", side_by_side(&dense[..12], 6), dense[12..].join("\n"))),
        ("one column after the other", [0, 1, 2].map(column).join("\n")),
        ("garbled numbers", side_by_side(&dense, 10).replace("005", "oos").replace("010", "ai").replace("013", "073")),
    ] {
        assert_eq!(outline(&imported(&text)), STEPS, "{layout}");
    }
}

#[test]
fn a_lost_line_is_marked_and_offered_the_label_that_is_needed() {
    let mut lines = tape(|_| true);
    lines.remove(12);
    let imported = imported(&lines.join("\n"));
    assert_eq!(imported.codes(), codes());
    assert_eq!(Vec::from_iter(imported.doubts().iter().map(|doubt| (doubt.step, &*doubt.as_read))), [(13, "")]);
}

#[test]
fn a_confusion_is_learned_from_the_sure_lines() {
    let first_choice = |names: &str| {
        let lines = format!("001 *LBLA 21 11\n002 {names} -45\n003 {names} -45\n004 {names} -45\n005 ¬\n006 RTN 24");
        imported(&lines).codes()[4].name()
    };
    assert_eq!(first_choice("¬"), "-");
    assert_ne!(first_choice("-"), "-");
}

#[test]
fn a_well_spelled_plus_is_in_doubt_only_if_it_was_recognised() {
    let text = "001 *LBL A\n002 PRTX\n003 +\n004 RTN";
    let recognised = import(text.as_bytes(), Provenance::Recognised, &ReadOptions::default()).unwrap();
    assert_eq!(outline(&recognised), "LBL A, PRTX, ?? + or /, RTN");
    assert_eq!(outline(&imported(text)), "LBL A, PRTX, +, RTN");
}

#[test]
fn what_the_reader_objects_to_is_a_doubt() {
    for (text, wanted) in [
        ("001 LBL A 31 25 11\n002 SIN 31 63\n003 RTN 35 22", "LBL A, ?? SIN or COS, RTN"),
        ("001 LBL A\n002 2 *\n003 RTN", "LBL A, 2, ?? * or nothing, RTN"),
        ("001 LBL A\n002 ST0 1\n003 RTN", "LBL A, STO 1, RTN"),
        ("001 LBL A\n002 SIN\n003 RTN\n\nCorrection:\n\n002 COS", "LBL A, ?? SIN or COS, RTN"),
        ("LBL A\nSIN\n\n37\n\nRTN", "LBL A, SIN, ?? nothing or 3, ?? nothing or 7, RTN"),
    ] {
        assert_eq!(outline(&imported(text)), wanted, "{text}");
    }
}

#[test]
fn a_certain_text_imports_as_it_is_read() {
    for layout in LAYOUTS {
        let text = format!("Tides for the HP-67\n\n{}{}\n", layout.heading, layout.lines(&codes()).join("\n"));
        let imported = imported(&text);
        assert_eq!(imported.to_source(), read(&text).value.unwrap().to_source(), "{}", layout.name);
        assert_eq!(imported.tally().to_string(), "18 steps read, 0 corrected, 0 left to check");
    }
}

#[test]
fn the_title_and_comments_stay_and_marked_source_imports_as_itself() {
    let text = "Sines for the HP-67\n\n001 *LBLA 21 11  Start here\n002 SIN 42  The ratio\n004 CHS -22\n005 RIN 24\n";
    let source = imported(text).to_source();
    for part in ["@title Sines", "001 LBL A     ; Start here", "; The ratio ; read as: 002 SIN 42", "line is lost"] {
        assert!(source.contains(part), "{source}");
    }
    assert_eq!(imported(&source).to_source(), source);
}

/// No step is wrong before the first doubt, and settling the doubts leaves source that runs.
#[test]
fn pasted_files_are_right_or_marked() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/pasted");
    let mut refused = Vec::new();
    for row in include_str!("../../cases/pasted/expected.tsv").lines().skip(1) {
        let [file, steps, _] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        #[allow(clippy::disallowed_methods, reason = "the cases are files, some in older encodings")]
        let bytes = std::fs::read(folder.join(file)).unwrap();
        let Ok(mut imported) = import(&bytes, Provenance::Unknown, &ReadOptions::default()) else {
            refused.push(file);
            continue;
        };
        let doubts = imported.doubts();
        let (_, holes) =
            read_with_holes(imported.to_source().as_bytes(), &ReadOptions::default().with_strict(true)).value.unwrap();
        assert!(holes.iter().map(|hole| &hole.choices).eq(doubts.iter().map(|doubt| &doubt.choices)), "{file}");
        doubts.iter().for_each(|doubt| imported.settle(0, doubt.choices[0]));
        let got = names(&compile(&imported.to_source()).into_result().unwrap());
        let Some(first) = doubts.first() else {
            assert_eq!(got, steps, "{file}");
            continue;
        };
        let before = |steps: &str| steps.split(", ").take(first.step - 1).collect::<Vec<_>>().join(", ");
        assert!(steps.is_empty() || before(&got) == before(steps), "{file}: {got}");
        assert!(
            doubts
                .iter()
                .all(|doubt| doubt.choices.len() > 1 && doubt.choices.iter().any(|choice| *choice != Filling::Nothing)),
            "{file}"
        );
    }
    let others = ["hp65-one-key-a-step.txt", "other-model-codes.txt", "other-model-named.txt"];
    assert_eq!(refused, [&others[..], &["restart-card2.txt", "rtf.rtf"]].concat());
}

#[test]
fn dirt_that_spells_another_calculator_refuses_no_scan() {
    let lines = [tape(|_| false), tape(|_| false)].concat();
    assert_eq!(imported(&format!("{}\nAnd so on, Ti 55", lines.join("\n"))).codes(), [codes(), codes()].concat());
}

#[test]
fn text_without_a_listing_or_past_the_limit_is_refused() {
    let refusal = |text: &str| import(text.as_bytes(), Provenance::Recognised, &ReadOptions::default()).unwrap_err();
    assert!(refusal("Dear Sir,\n1. Thank you for the 2 cards.\n2. I enclose $15.\n3. Yours, S.").is_not_a_program());
    assert!(refusal(&"word ".repeat(40_001)).message().contains("40,000 words"));
}
