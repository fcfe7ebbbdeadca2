//! Laying source out, and renumbering it.

use hp67_compiler::authoring::Numbering::{self, Add, Keep, Remove};
use hp67_compiler::authoring::{TextEdit, format};
use hp67_compiler::{Diagnostic, ReadOptions, Remedy, Style, compile};
use hp67_machine::{Code, Digit, Instruction, Model};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::{compiled, seeded};

fn tried(source: &str, numbering: Numbering) -> Result<String, Diagnostic> {
    Ok(TextEdit::apply(&format(source, numbering, &ReadOptions::default()).into_result()?, source))
}

/// It also checks that nothing is left to do.
#[track_caller]
fn formatted(source: &str, numbering: Numbering) -> String {
    let once = tried(source, numbering).unwrap_or_else(|error| panic!("{error} in\n{source}"));
    for again in [numbering, Keep] {
        assert_eq!(format(&once, again, &ReadOptions::default()).into_result().unwrap(), [], "{once}");
    }
    once
}

fn codes(source: &str) -> Vec<Code> {
    compile(source).into_result().unwrap_or_else(|error| panic!("{error} in\n{source}")).card.program.codes().to_vec()
}

#[test]
fn new_lines_get_numbers_and_later_ones_move() {
    let edited = "001 LBL A\n  x² 12.5 *  # area\n2 /\n002   STO   1\n002 PRTX\n009 RTN";
    let error = compile("001 LBL A\nSIN\n002 RTN").into_result().unwrap_err();
    assert_eq!(error.remedy(), Some(Remedy::Renumber));
    assert_eq!(
        formatted(edited, Keep),
        "001 LBL A\n002 x²\n003 1\n004 2\n005 .\n006 5\n007 *         # area\n008 2\n009 /\n010 STO 1\n011 PRTX\n012 RTN\n"
    );
}

#[test]
fn a_number_that_could_be_keyed_in_is_never_dropped() {
    let listing = |steps: std::ops::Range<usize>| steps.map(|step| format!("{step:03} SIN\n")).collect::<String>();
    for (before, line) in [(50, "100 *"), (100, "100 *"), (101, "100 *"), (98, "100 *"), (130, "360 /")] {
        let source = format!("{}{line}\n{}", listing(1..before), listing(before..130));
        let errors = format(&source, Keep, &ReadOptions::default()).diagnostics;
        let error = errors.iter().find(|error| error.position() == Some((before, 1))).unwrap();
        assert!(error.message().ends_with("may be a step number, or a number to key in"), "{error}");
    }
    let moved =
        [listing(1..20), listing(110..113), listing(20..110), listing(113..118), listing(117..120), listing(122..130)];
    assert_eq!(formatted(&moved.concat(), Keep), listing(1..129));
}

#[test]
fn numbers_come_and_go() {
    let numbered = "001 LBL A\n002 6\n003 0\n004 0         ; height\n005 X=0?\n006 1\n007 2\n008 RTN\n";
    let plain = "LBL A\n600       ; height\nX=0?\n1\n2\nRTN\n";
    assert_eq!(formatted(numbered, Remove), plain);
    assert_eq!(formatted(plain, Add), numbered);
    assert_eq!(formatted("000\n001 * LBL A\n002 X > Y?\n003 D\n", Remove), "LBL A\nX>Y?\nGSB D\n");
    assert_eq!(formatted("LBL A: [f] [SIN], -2e3 3E", Add).lines().nth(1), Some("002 f SIN"));
}

#[test]
fn unnumbered_source_keeps_its_lines_and_its_groups() {
    let untidy = "\n\n  ; Area\n\n\n  @title Circle \n LBL A\n  X^2 PI *\t\tSTO   1;kept\n           ; for B\n  ; show\n RTN \n\n";
    let tidy = "; Area\n\n@title Circle\nLBL A\n    X^2 PI *   STO 1 ;kept\n                     ; for B\n    ; show\n    RTN\n";
    assert_eq!(formatted(untidy, Keep), tidy);
}

#[test]
fn marks_key_codes_and_allowances_stay() {
    let marked = "001 LBL A\nSIN\n002 ?? / or + ; read as: 002 + -24\n003 ??\n";
    assert_eq!(formatted(marked, Keep), "001 LBL A\n002 SIN\n003 ?? / or + ; read as: 002 + -24\n004 ??\n");
    assert_eq!(formatted(marked, Remove), "LBL A\nSIN\n?? / or + ; read as: 002 + -24\n??\n");
    let sheet = "001  f LBL A   31 25 11\nCHS\n002    STO 1      33 01\n";
    assert_eq!(formatted(sheet, Keep), "001  f LBL A   31 25 11\n002 CHS\n003    STO 1      33 01\n");
    assert_eq!(
        formatted("LBL 1 RTN ; by hand, allow(unused-label)", Add),
        "001 LBL 1     ; allow(unused-label)\n002 RTN       ; by hand, allow(unused-label)\n"
    );
}

#[test]
fn names_stay_and_a_constant_stays_whole() {
    let names = "@register radius\n@label area ; of a circle\n@const G 9.81\n@const two 2\n";
    let source = format!("{names}LBL A   STO radius   GSB area   G *   two /\nLBL area   RCL  radius");
    let numbered =
        "001 LBL A\n002 STO radius\n003 GSB area\n004 G\n008 *\n009 two\n010 /\n011 LBL area\n012 RCL radius\n";
    assert_eq!(formatted(&source, Add), format!("{names}{numbered}"));
    let plain: String = numbered.lines().map(|line| format!("{}\n", &line[4..])).collect();
    assert_eq!(formatted(&format!("{names}{numbered}"), Remove), format!("{names}{plain}"));
}

#[test]
fn too_many_steps_are_laid_out_but_a_slip_is_not() {
    assert!(formatted(&"SIN ".repeat(278), Add).ends_with("\n278 SIN\n"));
    assert!(tried(&"SIN ".repeat(1000), Add).unwrap_err().message().contains("1000 steps"));
    assert_eq!(tried("001 LBL A\n003 ST0 1", Keep).unwrap_err().position(), Some((2, 5)));
}

#[test]
fn odd_characters_and_line_ends_stay() {
    let source = "\u{feff}001\u{a0}LBL A ;\u{a0}a\u{ad}b\r\n1 +\r\n\u{c}\r\n002 X=\u{338}0?\u{1a}";
    let wanted = "\u{feff}001 LBL A     ;\u{a0}a\u{ad}b\r\n002 1\r\n003 +\r\n\u{c}\r\n004 X≠0?\r\n\u{1a}";
    assert_eq!(formatted(source, Keep), wanted);
}

/// A line of source, and its comment.
fn line() -> impl Strategy<Value = (String, Option<String>)> {
    let code = select(Instruction::all().map(Code::from).collect::<Vec<_>>());
    let word = prop_oneof![
        4 => code.clone().prop_map(|code| code.name().to_owned()),
        1 => code.prop_map(|code| code.mnemonic().trim().to_owned()),
        1 => select(&["STO total", "STO  + total", "GSB top", "ENTER G"]).prop_map(String::from),
        2 => select(&Digit::ALL).prop_map(|digit| digit.to_string()),
        1 => "[1-9][0-9]\\.[0-9]{0,2}[1-9]|ENTER -[1-9]e-?[1-9]",
    ];
    let steps = prop::collection::vec((word, select(&[" ", "  ", "\t", " , "])), 0..4);
    let comment = prop::option::weighted(0.4, "(;|#|//)[ a-zA-Z0-9;#/@²π𝑥\u{a0}]{0,12}[a-z]");
    ("[ \t]{0,6}", steps, comment).prop_map(|(indentation, steps, comment)| {
        let steps: String = steps.iter().flat_map(|(word, gap)| [word.as_str(), gap]).collect();
        (format!("{indentation}{steps}{}", comment.as_deref().unwrap_or_default()), comment)
    })
}

fn has_in_order(text: &str, comments: impl Iterator<Item = String>) -> bool {
    let mut lines = text.split(['\r', '\n']);
    comments.into_iter().all(|comment| lines.any(|line| line.ends_with(&comment)))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_source_keeps_its_steps_and_comments(
        lines in prop::collection::vec(line(), 1..25),
        line_end in select(&["\n", "\r\n", "\r"]),
        styles in prop::collection::vec(select(&[Keep, Add, Remove]), 3),
    ) {
        let names = ["@register total R3", "@label top 4", "@const G 9.81"];
        let all_lines = names.into_iter().chain(lines.iter().map(|(line, _)| line.as_str()));
        let mut source: String = all_lines.flat_map(|line| [line, line_end]).collect();
        prop_assume!(compile(&source).value.is_some());
        let steps = codes(&source);
        for numbering in styles {
            source = formatted(&source, numbering);
            prop_assert_eq!(&codes(&source), &steps, "{}", source);
            prop_assert!(has_in_order(&source, lines.iter().filter_map(|(_, comment)| comment.clone())), "{}", source);
            prop_assert!(!source.replace(line_end, "").contains(['\r', '\n']));
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_listing_is_renumbered_after_an_edit(
        program in compiled(),
        style in select(&[Style::Plain, Style::Museum, Style::Keys(Model::Hp67), Style::Keys(Model::Hp97)]),
        place in any::<Index>(),
    ) {
        prop_assert_eq!(formatted(&program.to_source(), Keep), program.to_source());
        let (listing, mut steps) = (program.list(style), program.card.program.codes().to_vec());
        prop_assert_eq!(&codes(&formatted(&listing, Remove)), &codes(&listing));
        prop_assume!((3..220).contains(&steps.len()));

        let at = place.index(steps.len());
        let edited = listing.replace(&format!("\n{:03} ", at + 1), &format!("\nCLX 7 * ; new\n{:03} ", at + 1));
        prop_assume!(edited != listing);
        steps.splice(at..at, codes("CLX 7 *"));
        prop_assert_eq!(codes(&formatted(&edited, Keep)), steps);
    }
}
