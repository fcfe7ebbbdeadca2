//! Steps that are marked as still to be checked.

use hp67_compiler::{Filling, Lint, ReadOptions, read, read_with_holes};

const MARKED: [&str; 2] = [
    "001 LBL A\n002 ?? / or STO + (i)  ; read as: 002 + -24\n003 ?? nothing or 1\n004 RTN\n",
    "LBL A\n?? / or STO + (i)  ; read as: + -24\n?? nothing or 1\nRTN\n",
];

#[test]
fn a_marked_step_never_runs() {
    for (text, strict) in MARKED.into_iter().flat_map(|text| [(text, true), (text, false)]) {
        let options = ReadOptions::default().with_strict(strict).with_allowed(Lint::ALL.iter().copied());
        let error = read(text.as_bytes(), &options).into_result().unwrap_err();
        assert_eq!(error.message(), "step 002 is still to be checked");
    }
}

#[test]
fn a_marked_step_is_a_hole_with_its_choices() {
    for text in MARKED {
        let (compiled, holes) = read_with_holes(text.as_bytes(), &ReadOptions::default()).into_result().unwrap();
        let choices: Vec<Vec<String>> =
            holes.iter().map(|hole| hole.choices.iter().map(Filling::to_string).collect()).collect();
        assert_eq!(choices, [["/", "STO + (i)"], ["nothing", "1"]]);
        let names: Vec<&str> = compiled.card.program.codes().iter().map(|code| code.name()).collect();
        assert_eq!(names, ["LBL A", "/", "1", "RTN"]);
    }
}
