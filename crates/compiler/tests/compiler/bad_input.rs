//! Damaged files of every kind get a result or an error that is safe to show, and never a panic.

use hp67_compiler::{CardFile, CardFormat, CardSide, Diagnostic, ReadOptions, Style, check, compile, parse_keys};
use hp67_machine::Model;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::{compiled, read};

fn damaged_file() -> impl Strategy<Value = Vec<u8>> {
    let file = (compiled(), 0..6usize).prop_map(|(compiled, kind)| match kind {
        0 => compiled.to_bytecode(),
        1 => CardFile::from(compiled).write_for(CardFormat::Teenix, None).files.remove(0),
        2 => CardFile::from(compiled).write_for(CardFormat::X11Calc, None).files.remove(0),
        3 => compiled.list(Style::Keys(Model::Hp97)).into_bytes(),
        4 => compiled.list(Style::Museum).replace('\n', " ").into_bytes(),
        _ => compiled.card.program.codes().iter().flat_map(|step| format!("{step} ").into_bytes()).collect(),
    });
    let tokens = ["", "\n", "\u{1b}]0;", "\u{9b}", "[", "]", "001", "@key ", "<pre>", "&#27;", "|", "é", "-1e", "f "];
    let insertion = prop_oneof![select(tokens.to_vec()).prop_map(Vec::from), prop::collection::vec(any::<u8>(), 1..4)];
    (file, prop::collection::vec((any::<Index>(), 0..12usize, insertion), 1..6)).prop_map(|(mut file, edits)| {
        for (place, removed, inserted) in edits {
            let start = place.index(file.len() + 1);
            file.splice(start..file.len().min(start + removed), inserted);
        }
        file
    })
}

fn is_safe(text: &str) -> bool {
    !text.contains(|c: char| c.is_control() && c != '\n' && c != '\t')
}

fn are_safe(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().all(|diagnostic| is_safe(&diagnostic.render("file", false)))
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn listings_and_bytecode(file in damaged_file(), strict: bool) {
        prop_assert!(are_safe(&check(&file, &ReadOptions::default().with_strict(strict)).diagnostics));
        let outcome = read(&file);
        prop_assert!(are_safe(&outcome.diagnostics));
        if let Some(compiled) = outcome.value {
            let listing = compiled.list(Style::Plain);
            prop_assert!(is_safe(&listing) && is_safe(&compiled.notes));
            // Whatever was made of the damage is a program that can be saved.
            prop_assert_eq!(compile(&listing).value.map(|saved| saved.card), Some(compiled.card));
        }
    }

    #[test]
    fn keys(file in damaged_file()) {
        prop_assert!(are_safe(&parse_keys(&String::from_utf8_lossy(&file)).diagnostics));
    }

    #[test]
    fn cards(file in damaged_file()) {
        for &format in CardFormat::ALL {
            match CardSide::read(&file, format) {
                Ok(side) => prop_assert!(is_safe(&side.title)),
                Err(error) => prop_assert!(are_safe(&[error])),
            }
        }
    }
}

/// A browser gives the page little stack.
#[test]
#[allow(clippy::disallowed_types, reason = "only a thread can have a small stack")]
fn many_lines_of_comment_need_no_stack() {
    let source = "; a note\n\n".repeat(20_000) + &format!("; {}\nLBL A RTN", "long ".repeat(20_000));
    let reader = std::thread::Builder::new().stack_size(256 << 10).spawn(move || compile(&source).into_result());
    assert_eq!(crate::names(&reader.unwrap().join().unwrap().unwrap()), "LBL A, RTN");
}

#[test]
fn a_file_without_a_program_is_called_what_it_is() {
    for (file, called) in [
        ("{\\rtf1\\ansi 001 LBL A\\par\n002 RTN\\par}", "an RTF document"),
        ("%PDF-1.4\n1 0 obj", "a PDF document"),
        ("<?xml version=\"1.0\"?>\n<!-- Drawn -->\n<svg><text>LBL A</text></svg>", "an SVG picture"),
        ("Dear Ann,\n\nThe 2 cards came.\n\nJoe", "no listing found"),
    ] {
        let error = read(file).into_result().unwrap_err();
        assert!(error.is_not_a_program() && error.message().contains(called), "{error}");
    }
    assert!(!read("001 LBL A\n002 SINE").into_result().unwrap_err().is_not_a_program());
}
