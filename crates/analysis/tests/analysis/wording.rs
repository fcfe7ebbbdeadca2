//! What a reader sees. The proof holds the structure against the calculator, and these hold the text against that.

use hp67_analysis::{Analysis, Annotations, Explanation, Targets};
use hp67_machine::{Program, Register, Step, UserKey};

use crate::compiled;

/// The lines of all chapters, with a bar between lines, two between chapters, and a dot for each level of nesting.
fn lines(source: &str) -> String {
    let explanation = compiled(source).explain(None);
    let chapters = explanation.chapters.iter().map(|chapter| {
        Vec::from_iter(chapter.lines.iter().map(|line| ". ".repeat(line.depth) + &line.text)).join(" | ")
    });
    Vec::from_iter(chapters).join(" || ")
}

#[track_caller]
fn assert_all(cases: &[(&str, &str)]) {
    let written: Vec<_> = cases.iter().map(|(steps, _)| lines(&format!("LBL A {steps}"))).collect();
    assert_eq!(written, Vec::from_iter(cases.iter().map(|(_, text)| *text)));
}

#[test]
fn brackets_keep_the_order_of_the_calculator() {
    assert_all(&[
        ("+ + RTN", "return Z + (Y + X)"),
        ("RCL 1 + RCL 2 + RTN", "return X + R1 + R2"),
        ("- * RTN", "return Z * (Y - X)"),
        ("/ / RTN", "return Z / (Y / X)"),
        ("1/X * RTN", "return Y * (1 / X)"),
        ("CHS X^2 CHS RTN", "return -((-X)^2)"),
        ("+ 10^X X^2 RTN", "return (10^(Y + X))^2"),
        ("2 CHS Y^X RTN", "return pow(X, -2)"),
        ("->P RTN", "return Y: angle(X, Y), X: radius(X, Y)"),
        ("X>Y? PRTX RTN", "if Y < X: print X | return"),
        ("5 X<=Y? PRTX RTN", "if X >= 5: print 5 | return 5"),
        ("5 X<>Y X>Y? PRTX RTN", "if X > 5: print X | return"),
    ]);
}

#[test]
fn stack_lift_and_number_entry_are_followed_on_each_path() {
    assert_all(&[
        ("ENTER FIX 2.5 + RTN", "display in FIX | return X + 2.5"),
        ("CLX RCL 1 * RTN", "return Y * R1"),
        ("1 EEX CHS 12 CHS RTN", "return 1e12"),
        ("X=0? 1 0 STO 1 RTN", "if X = 0: v1 = 10 | else: v1 = 0 | R1 = v1 | return R1"),
    ]);
}

#[test]
fn a_number_keeps_a_name_when_its_register_changes_or_it_can_fail() {
    assert_all(&[
        ("RCL 1 X<>Y STO 1 + RTN", "v1 = R1 | R1 = X | return v1 + R1"),
        ("LN 5 PRTX * RTN", "v1 = ln(X) | print 5 | return v1 * 5"),
        ("SQRT CLX RTN", "compute sqrt(X) and drop it | return 0"),
        ("0 / RTN", "show Error (division by zero)"),
    ]);
}

#[test]
fn loops_and_calls_have_their_shapes() {
    assert_all(&[
        ("3 STO I LBL 1 RCL (i) PRTX DSZ I GTO 1 CLX RTN", "for I = 3 down to 1: | . print R(I) | return 0"),
        ("LBL 1 2 / X>0? GTO 1 RTN", "repeat: | . X = X / 2 | until X <= 0 | return X"),
        ("LBL 1 X<0? RTN 1 - GTO 1", "while X >= 0: | . X = X - 1 | return X"),
        ("GSB 1 + RTN LBL 1 RCL 1 RTN", "return X + sub_1() || return R1"),
        ("R/S STO 1 RTN", "stop and show X | R1 = input | return R1"),
    ]);
}

#[test]
fn the_banks_are_told_apart() {
    assert_all(&[
        ("P<>S RCL 4 P<>S RCL 4 + RTN", "return S4 + R4"),
        ("P<>S STO 1 RTN", "S1 = X | swap banks | return"),
        ("P<>S GSB 1 P<>S RTN LBL 1 STO 2 RTN", "call sub_1(X) [banks swapped] | return || R2 = X | return"),
    ]);
    let usage = Analysis::of(&compiled("LBL A P<>S GSB 1 P<>S RCL 1 RTN LBL 1 STO 2 RTN").card.program).usage().clone();
    assert_eq!((usage.writes(), usage.needed_registers), (Register::S2.into(), Register::R1.into()));
}

#[test]
fn branches_lead_where_the_search_does() {
    let targets = |source: &str| {
        let analysis = Analysis::of(&compiled(source).card.program);
        let numbers = |(_, targets)| match targets {
            Targets::Known(steps) => Some(Vec::from_iter(steps.iter().map(Step::number))),
            Targets::Unknown => None,
        };
        Vec::from_iter(analysis.flow().branches().map(numbers))
    };
    assert_eq!(targets("LBL 1 GTO 1 LBL 1 GSB 1 GTO 2"), [Some(vec![3]), Some(vec![1]), Some(vec![])]);
    assert_eq!(targets("LBL A 1 X<>Y X=0? CLX X<>Y STO I GTO (i) LBL 1"), [Some(vec![9])]);
    assert_eq!(targets("LBL A 3 CHS STO I GTO (i)"), [Some(vec![2])]);
    assert_eq!(targets("LBL A STO I GTO (i) LBL 1"), [None]);
}

#[test]
fn a_key_is_explained_with_what_it_reaches() {
    let explanation = compiled("LBL A GSB 1 RTN LBL B GSB 2 RTN LBL 1 RTN LBL 2 STO 3 RTN").explain(Some(UserKey::A));
    assert_eq!(Vec::from_iter(explanation.chapters.iter().map(|chapter| &chapter.name)), ["key_A", "sub_1"]);
    assert!(!explanation.to_string().contains("R3"));
}

#[test]
fn names_stand_for_registers_and_labels_and_stay_text_in_the_picture() {
    let mut annotations = Annotations::default();
    annotations.register_names.insert(Register::R1, "rate".into());
    annotations.label_names.insert(Step::wrapping(5), "twice".into());
    annotations.comments.insert(Step::wrapping(3), "<b> & \u{1b}".into());
    let program = compiled("LBL A GSB 1 STO 1 RTN LBL 1 2 * RTN").card.program;
    let explanation = Explanation::new(&Analysis::of(&program), &annotations, None);
    assert!(explanation.to_string().contains("rate = twice(X)  ; <b> &\n"), "{explanation}");
    assert!(explanation.picture().contains(">; &lt;b&gt; &amp;</text>"));
}

#[test]
fn the_worst_programs_give_short_lines_and_few() {
    let hard = [
        "ENTER *",
        "LSTX + X<>Y",
        "GSB A",
        "X=0? GSB A",
        "1",
        "X>Y? 1",
        "F0? X<>Y",
        "->P",
        "LBL 1 P<>S X=0? GTO 1",
        "LBL 1 GSB (i)",
    ];
    for steps in hard {
        let round = compiled(steps).card.program;
        let codes = compiled("LBL A")
            .card
            .program
            .codes()
            .iter()
            .chain(round.codes().iter().cycle())
            .copied()
            .take(224)
            .collect::<Vec<_>>();
        let text = hp67_compiler::Compiled::from(Program::from_codes(&codes).unwrap()).explain(None);
        let lines = Vec::from_iter(text.chapters.iter().flat_map(|chapter| &chapter.lines));
        assert!(lines.len() < 1200 && lines.iter().all(|line| line.text.len() < 200), "{steps}: {text}");
    }
}

#[test]
fn a_long_row_of_tests_is_drawn() {
    let picture = compiled(&format!("LBL A {}RTN", "F0? PRTX ".repeat(50))).explain(None).picture();
    assert_eq!(picture.matches("data-steps").count(), 101);
}
