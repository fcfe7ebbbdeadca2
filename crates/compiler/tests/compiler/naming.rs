//! Names for registers, labels and constants.

use hp67_compiler::{Meaning, Style, compile};
use hp67_machine::{Code, Primary, Program, Step};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::{names, read, seeded};

const CIRCLE: &str = "@register radius R1  ; in metres\n@label area 2\n@const G 9.81\n\
                      LBL A   STO radius   GSB area   G *   RTN\nLBL area   RCL radius   X^2   RTN\n";

fn steps(source: &str) -> String {
    names(&compile(source).into_result().unwrap())
}

/// Each error, as the text that it points at and its message.
fn errors(source: &str) -> Vec<String> {
    let errors = compile(source).diagnostics.into_iter().filter(|diagnostic| diagnostic.is_error());
    errors.map(|error| format!("{} | {}", &source[error.span().unwrap()], error.message())).collect()
}

#[test]
fn names_give_the_plain_steps() {
    let plain = compile("LBL A STO 1 GSB 2 9.81 * RTN LBL 2 RCL 1 X^2 RTN").into_result().unwrap();
    for named in [compile(CIRCLE), read(CIRCLE), read(CIRCLE.replace('\n', "\r\n"))] {
        let named = named.into_result().unwrap();
        assert_eq!(named.to_bytecode(), plain.to_bytecode());
        assert_eq!(named.list(Style::Plain), plain.list(Style::Plain));
    }
}

#[test]
fn a_name_goes_with_every_spelling_of_its_step() {
    let source = "ST+ n  sto * n  STO x n  rc n  *LBL größe:  f GSB größe  goto größe  k\n\
                  @REGISTER n = 3\n@label größe e\n@const k -6.6e-11";
    assert_eq!(steps(source), "STO + 3, STO * 3, STO * 3, RCL 3, LBL e, GSB e, GTO e, 6, ., 6, CHS, EEX, CHS, 1, 1");
}

#[test]
fn a_numbered_constant_takes_a_number_for_each_key() {
    assert_eq!(steps("@const G 9.81\n001 LBL A\n002 G\n006 *"), "LBL A, 9, ., 8, 1, *");
    assert_eq!(errors("@const G 9.81\n001 LBL A\n002 9 G"), ["G | step 002: `G` follows the instruction"]);
}

#[test]
fn what_is_chosen_is_free() {
    let source = "@register p\n@register q R2\n@register r\n@label u\n@label t 1\n\
                  STO p STO q STO r RCL 0 LBL u LBL t GTO 0 LBL 2";
    assert_eq!(steps(source), "STO 1, STO 2, STO 3, RCL 0, LBL 3, LBL 1, GTO 0, LBL 2");
}

#[test]
fn storage_arithmetic_gets_the_registers_that_it_needs() {
    let declared: String = (0..15).map(|number| format!("@register v{number}\n")).collect();
    assert_eq!(steps(&format!("{declared}STO v8 STO v9 STO + v14")), "STO 8, STO A, STO + 9");
}

#[test]
fn registers_and_labels_run_out() {
    let declared = |kind: &str, count| (0..count).map(|number| format!("@{kind} v{number}\n")).collect::<String>();
    assert_eq!(errors(&declared("register", 16)), ["v15 | no register is left for `v15`"]);
    assert_eq!(errors(&declared("label", 16)), ["v15 | no label is left for `v15`"]);
    let sums: String = (0..11).map(|number| format!("STO + v{number}\n")).collect();
    assert_eq!(errors(&(declared("register", 11) + &sums)), ["v10 | no register is left for `v10`"]);
}

#[test]
fn nothing_is_chosen_where_the_choice_could_matter() {
    for step in ["P<>S", "RCL (i)", "STO (i)", "STO + (i)", "DSZ (i)", "ISZ (i)", "MERGE"] {
        let error = format!("n | no register is chosen for `n`: with `{step}` at step 002, it matters which");
        assert_eq!(errors(&format!("@register n\nSTO n {step}")), [error]);
        assert_eq!(steps(&format!("@register n R4\nSTO n {step}")), format!("STO 4, {step}"));
    }
    for step in ["GTO (i)", "GSB (i)", "MERGE"] {
        let error = format!("n | no label is chosen for `n`: with `{step}` at step 002, it matters which");
        assert_eq!(errors(&format!("@label n\nLBL n {step}")), [error]);
    }
    assert_eq!(steps("@label n\nLBL n P<>S RCL (i)"), "LBL 0, P<>S, RCL (i)");
}

#[test]
fn a_faulty_declaration_is_one_error_with_its_place() {
    for (source, error) in [
        ("@register n\n@const n 1", "n | `n` is declared twice"),
        ("@const sin 1", "sin | `sin` is spelled like an instruction: it is read in `SIN`"),
        ("@register x", "x | `x` is spelled like an instruction: it is read in `*`"),
        ("@label c", "c | `c` is spelled like an instruction: it is read in `GSB c`"),
        ("@register i", "i | `i` is spelled like an instruction: it is read in `RCL (i)`"),
        ("@register sum", "sum | `sum` is spelled like an instruction: it is read in `RCL SIGMA`"),
        ("@label goto", "goto | `goto` is spelled like the start of an instruction"),
        ("@const g 9.81", "g | `g` is spelled like a shift key"),
        ("@register R1", "R1 | `R1` is spelled like a register"),
        ("@register 2nd", "2nd | `2nd` is no name"),
        ("@register n S1\nSTO n", "S1 | `S1` is no register that a step can name"),
        ("@label n 12\nLBL n", "12 | `12` is no label"),
        ("@const n\nn", "n | the constant `n` needs a number"),
        ("@const n 1e100", "1e100 | `1e100` cannot be keyed in: an exponent has two digits"),
        ("@const n 9,81", "const n 9,81 | cannot read the directive `@const n 9,81`"),
        ("@label", "label | cannot read the directive `@label`"),
    ] {
        assert_eq!(errors(source), [error]);
    }
}

#[test]
fn a_name_never_silently_means_something_else() {
    let declared = "@register far RA\n@label area 2\n@label other 2\n@label open\n@const G 9.81\n@const tiny 1e-9\n";
    for (source, error) in [
        ("STO radius", "radius | step 001: unknown name `radius`"),
        ("001 GSB Area", "Area | step 001: unknown name `Area`"),
        ("tinny", "tinny | step 001: unknown name `tinny`"),
        ("far", "far | step 001: the register `far` cannot stand here"),
        ("GTO far", "far | step 001: the register `far` cannot stand here"),
        ("DSP G", "G | step 001: the constant `G` cannot stand here"),
        ("STO + far", "far | step 001: `far` is RA"),
        ("2 G", "G | step 002: `G` would run into the number before it"),
        ("2 CHS SPACE\nG", "G | step 004: `G` would run into the number before it"),
        ("EEX G", "G | step 002: `G` would run into the number before it"),
        ("G G", "G | step 005: `G` would run into the number before it"),
        ("G\n2", "G | step 001: `G` would run into the `2` after it"),
        ("G CHS EEX 3", "G | step 001: `G` would run into the `EEX` after it"),
        ("X=0? G", "G | step 002: `X=0?` skips one step, but `G` is 4"),
        ("DSZ G", "G | step 002: `DSZ I` skips one step, but `G` is 4"),
        ("tiny CHS", "tiny | step 001: the CHS after `tiny` would change the sign of its exponent"),
        ("g X^2", "g | `g` reads as a shift key, but may be the constant `G`"),
        ("LBL area LBL area", "LBL area | step 002: `LBL area` is at step 001 already"),
        (
            "GTO area LBL 2 LBL area",
            "GTO area | step 001: this branch would not reach `area`, but the `LBL 2` at step 002",
        ),
        ("GTO area LBL other", "GTO area | step 001: this branch would not reach `area`, but the `LBL 2` at step 002"),
        ("GSB open", "GSB open | step 001: there is no `LBL open`"),
        ("001 STO 1  33 01  far", "STO 1 | step 001: this is not `far`, which is RA"),
    ] {
        assert_eq!(errors(&format!("{declared}{source}")), [error], "{source}");
    }
    assert_eq!(steps(&format!("{declared}@const two 2\nG CHS ENTER X=0? two")), "9, ., 8, 1, CHS, ENTER, X=0?, 2");
    assert_eq!(steps(&format!("{declared}GTO area LBL area GTO other LBL other")), "GTO 2, LBL 2, GTO 2, LBL 2");
}

#[test]
fn prose_that_looks_like_a_declaration_leaves_a_listing_as_it_was() {
    let post = "@label thanks for asking\nHere it is:\n\n001 LBL A\n002 X^2\n003 RTN\n";
    assert_eq!(names(&read(post).into_result().unwrap()), "LBL A, X^2, RTN");
}

#[test]
fn a_name_knows_its_uses() {
    let origins = compile(CIRCLE).into_result().unwrap().origins;
    let radius = origins.declaration("radius").unwrap();
    assert_eq!((&radius.meaning, &*radius.comment), (&Meaning::Register(Primary::R1), "in metres"));
    let places = radius.uses.iter().chain([&radius.span]);
    assert_eq!(Vec::from_iter(places.map(|span| &CIRCLE[span.clone()])), ["radius"; 3]);
}

#[test]
fn saved_source_keeps_the_names() {
    let saved = compile(&CIRCLE.replace(" R1", "")).into_result().unwrap().to_source();
    let expected = "@register radius R0  ; in metres\n@label area 2\n@const G 9.81\n\n001 LBL A\n002 STO radius\n\
                    003 GSB area\n004 G\n008 *\n009 RTN\n010 LBL area\n011 RCL radius\n012 X^2\n013 RTN\n";
    assert_eq!(saved, expected);
    assert_eq!(read(&saved).into_result().unwrap().to_source(), expected);
}

#[test]
fn a_test_that_the_calculator_lacks_is_answered_with_its_idiom() {
    for (test, idiom) in [
        ("X<Y?", "`X<>Y` `X>Y?`"),
        ("x < y ?", "`X<>Y` `X>Y?`"),
        ("X>=Y?", "`X!=Y?` `X>Y?`"),
        ("x≥y", "`X!=Y?` `X>Y?`"),
        ("X>=0?", "`X!=0?` `X>0?`"),
        ("X≤0?", "`X!=0?` `X<0?`"),
    ] {
        let diagnostics = compile(&format!("LBL A {test} RTN")).diagnostics;
        assert_eq!(diagnostics.len(), 1, "{test}");
        assert!(diagnostics[0].help().unwrap().contains(idiom), "{test}");
        assert_eq!(diagnostics[0].replacement(), None);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn source_reads_back_whatever_is_keyed_in_among_its_names(
        edits in prop::collection::vec((any::<Index>(), prop::option::of(select(keys()))), 1..6),
    ) {
        let mut compiled = compile(&format!("{CIRCLE}@const tiny 1e-9\ntiny GTO area")).into_result().unwrap();
        let mut codes = compiled.card.program.codes().to_vec();
        for (at, key) in edits {
            let at = at.index(codes.len());
            if let Some(code) = key {
                codes.insert(at, code);
                compiled.origins.insert(Step::wrapping(at + 1));
            } else {
                codes.remove(at);
                compiled.origins.delete(Step::wrapping(at + 1));
            }
        }
        compiled.card.program = Program::from_codes(&codes).unwrap();
        let saved = compiled.to_source();
        let read_back = compile(&saved).into_result().unwrap();
        prop_assert_eq!(&read_back.card, &compiled.card);
        prop_assert_eq!(read_back.to_source(), saved);
    }
}

/// The steps that can change what a name beside them means.
fn keys() -> Vec<Code> {
    compile("5 . EEX CHS SPACE X=0? LBL 2 GTO 2 STO 1").into_result().unwrap().card.program.codes().to_vec()
}
