//! The short cuts of a trial must never change its verdict.

use super::edit::{Edit, edited, program_of};
use super::examples::Examples;
use super::run::Limits;
use super::suspects::Suspects;
use super::trace::Trace;
use crate::{Source, Suite};

const BUDGET: u64 = 300;

/// Holds every edit, resumed in mid-run, against a plain replay from the start. Returns how many pass.
fn passing_edits(listing: &str, example: &str) -> usize {
    let compiled = hp67_compiler::compile(listing).into_result().unwrap();
    let (suite, mut examples) = (Suite::read(&Source::new("example", example)).unwrap(), Examples::default());
    examples.add(&suite, suite.setup().start(Some(&compiled), Vec::new())).unwrap();
    let (codes, suspects) = (compiled.card.program.codes(), Suspects::new(&examples, &[], None, 0));
    let limits = Limits { budget: BUDGET, least_right: u32::MAX, most_work: u64::MAX };
    let trace = Trace::new(&examples, codes, Vec::new(), suspects.doubted.clone(), limits, &mut 0).unwrap();
    let passes = |edit| {
        let replayed = examples.test(&program_of(&edited(codes, &[edit])).unwrap(), &[edit], Some(BUDGET)).is_ok();
        let resumed = trace.try_edit(edit, limits, &mut 0).unwrap_or(trace.grade).passes;
        assert_eq!(resumed, replayed, "{edit:?} in {listing}");
        replayed
    };
    // Of the many missing pairs, a sample.
    let is_tried = |&(index, edit): &(usize, Edit)| index % 16 == 0 || !matches!(edit, Edit::InsertPair(..));
    suspects
        .all
        .iter()
        .map(|suspect| suspect.edit)
        .enumerate()
        .filter(is_tried)
        .filter(|&(_, edit)| passes(edit))
        .count()
}

#[test]
fn a_resumed_trial_agrees_with_a_replay() {
    for (listing, keys) in [
        (
            "LBL 1 2 * RTN LBL A GSB 1 X>0? GSB 2 PRTX RTN LBL 2 GSB 1 1 + RTN",
            "> 3 A\n| 13.00 ***\n= 13.00\n> 0 A\n| 0.00 ***\n= 0.00",
        ),
        ("LBL A STO 1 R/S RCL 1 + RTN 5 PAUSE * RTN", "> 3 A\n> 4 R/S\nX = 7\n> R/S [2]\n~ 5.00\n= 10.00"),
        ("LBL A 4 CHS STO I CLX 1 + X<=Y? ENTER GTO (i)", "> GTO .007 SST\n= 0.00\n> 3 A\n= 5.00"),
        ("LBL A STO I GTO (i) LBL 1 7 RTN LBL 2 X=0? 8 RTN", "> 2 A\n= 8.00\n> GTO 1 R/S\n= 7.00"),
        ("1 LBL A 1 + GTO A", "> 0 A [AFTER 9]\n= 2.00\n> R/S [AT 004]\n> R/S [AT 005]\n= 3.00"),
        ("1 2 3 + RTN", "state: {\"counter\":3}\n> 1 ENTER R/S\n= 4.00"),
        ("LBL A GSB 1 GSB 2 PRTX RTN LBL 1 1 + 1 + RTN LBL 2 2 * RTN", "> 3 A\n| 8.00 ***\n= 8.00"),
        ("LBL A 1 + LBL 0 GTO 0", "> 2 A\n= 3.00"),
    ] {
        assert!(passing_edits(listing, &format!("hp67 transcript 1\n{keys}")) > 0, "{listing}");
    }
    assert!(
        passing_edits("LBL A PAUSE 2 * PRTX 1 - RTN", "Keystrokes  Outputs\n3 A         6. ***\n            7.\n") > 0
    );
}
