//! The examples on pages that other people wrote. A wrong figure never passes, however it is written.

use hp67_workbench::{Notice, Setup, Source, Suite, replay};

/// `A` doubles and prints, `B` pauses, `C` doubles, and `R/S` after `C` adds 1.
const DOUBLER: &str = "LINE KEYS\n001 LBL A\n002 2\n003 *\n004 PRTX\n005 RTN\n006 LBL B\n007 PAUSE\n008 RTN\n\
                       009 LBL C\n010 2\n011 *\n012 R/S\n013 1\n014 +\n015 RTN\n";

/// The cases of one file, which has a line of `====` between them.
fn cases(file: &str) -> Vec<&str> {
    file.split("====\n").skip(1).map(|case| case.trim_end_matches('\n')).collect()
}

fn outcome(page: String) -> Result<(), String> {
    replay(&Source::new("page.txt", page), &[]).map_err(|error| error.to_string())
}

/// The pages that a case is tried on. One that starts with `!` stands alone, and any other follows a sound line, with
/// columns and with single blanks.
fn pages(case: &str) -> Vec<String> {
    let above_listing = |examples: &str| format!("Doubler\n\n{examples}\n\n{DOUBLER}");
    match case.strip_prefix('!') {
        Some(alone) if alone.contains("LISTING") => vec![alone.replace("LISTING", DOUBLER)],
        Some(alone) => vec![above_listing(alone)],
        None => ["Keystrokes      Outputs\n5 A             10.00", "Keystrokes Outputs\n5 A 10.00", "5 A: 10.00"]
            .map(|start| above_listing(&format!("{start}\n{case}")))
            .into(),
    }
}

/// Each page with a figure for its `?` whose verdict is not the one wanted, with the reason.
fn surprises(file: &str, figure: &str, should_pass: bool) -> Vec<String> {
    let pages = cases(file).into_iter().flat_map(|case| pages(&case.replace('?', figure)));
    let tested = pages.map(|page| (outcome(page.clone()), page.replace(DOUBLER, "")));
    let surprising = tested.filter(|(outcome, _)| outcome.is_ok() != should_pass);
    surprising.map(|(outcome, page)| format!("{}\n  => {outcome:?}\n", page.trim())).collect()
}

fn assert_none(surprises: Vec<String>) {
    assert!(surprises.is_empty(), "{} of them:\n{}", surprises.len(), surprises.join("\n"));
}

const UNDERSTOOD: &str = include_str!("page_examples/understood.txt");
const DOUBTFUL: &str = include_str!("page_examples/doubtful.txt");
const OTHER_VALUES: &str = include_str!("page_examples/other-values.txt");

#[test]
fn a_right_figure_passes_and_so_do_remarks() {
    assert_none(surprises(UNDERSTOOD, "12", true));
    assert_none(surprises(include_str!("page_examples/remarks.txt"), "12", true));
}

#[test]
fn a_wrong_figure_never_passes() {
    // 6 is the number that was keyed in, and 10 the result before.
    for figure in ["99", "6", "10", "13"] {
        assert_none(surprises(UNDERSTOOD, figure, false));
        assert_none(surprises(DOUBTFUL, figure, false));
    }
}

#[test]
fn the_right_digits_do_not_pass_as_part_of_another_value() {
    assert_none(surprises(OTHER_VALUES, "12", false));
}

#[test]
fn a_figure_in_a_sentence_after_a_checked_output_gets_a_notice() {
    let page = "Keystrokes  Outputs\n5 ENTER     5.00\nThe display should now read 99.00 or so.\nNow go on to part 2.";
    let suite = Suite::read(&Source::new("page.txt", page)).unwrap();
    let tested = suite.test(Setup::default().start(None, Vec::new()), None);
    assert_eq!(tested[0].notices, [(3, Notice::FigureInSentence)]);
}

#[test]
fn what_is_not_understood_is_named_with_its_line() {
    for (line, cause) in [
        ("3 A 6.00 A", "could be an output or be keyed in"),
        ("6 A 12.00m", "not understood as a figure"),
        ("6 A not 12", "something other than the display"),
        ("If you press B you get 10", "named in a sentence"),
        ("6 A dunno", "not keys and their output"),
    ] {
        let error = outcome(format!("Keystrokes Outputs\n5 A 10.00\n{line}\n\n{DOUBLER}")).unwrap_err();
        assert!(error.contains("line 3") && error.contains(cause), "{line}: {error}");
    }
}

#[test]
fn a_listing_with_prose_and_tables_has_no_examples() {
    for text in [
        "Key in a number and press A. With 4 digits it takes 2.5 seconds.",
        "Step  Instructions  Keys  Output\n1  Load side 1\n2  Key in a seed  A  4.5\nA  4.5",
        "Registers\nA: 3.5\nB  12.00",
        "; For example:\n; 6 A: 12.00",
    ] {
        assert!(!Suite::is_page(format!("{text}\n\n{DOUBLER}").as_bytes()), "{text}");
    }
    assert!(Suite::is_page(format!("{DOUBLER}\n6 A -> 12").as_bytes()));
}

#[test]
fn no_text_makes_the_reader_panic() {
    let all: Vec<char> = [UNDERSTOOD, DOUBTFUL, OTHER_VALUES].concat().replace('?', "12").chars().collect();
    for (start, stride) in (0..all.len()).step_by(23).zip([1, 1, 2, 3, 7].into_iter().cycle()) {
        let line: String = all[start..].iter().step_by(stride).take(40).collect();
        let suite = Suite::read(&Source::new("page.txt", format!("Keystrokes  Outputs\n6 A {line}\n{line}"))).unwrap();
        assert!(!suite.test(Setup::default().start(None, Vec::new()), None).is_empty());
    }
}

#[test]
fn whole_pages_get_their_verdicts() {
    for page in cases(include_str!("page_examples/right-pages.txt")) {
        assert_eq!(outcome(page.into()), Ok(()), "{page}");
    }
    for page in cases(include_str!("page_examples/wrong-pages.txt")) {
        assert!(outcome(page.into()).unwrap_err().contains("- expected, + found"), "{page}");
    }
}
