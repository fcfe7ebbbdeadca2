//! What an editor is told about a text. In these tests, `‸` marks the cursor.

use std::ops::Range;

use hp67_compiler::ReadOptions;
use hp67_compiler::authoring::{Manuscript, TextEdit};
use proptest::prelude::*;
use proptest::sample::select;

use crate::seeded;

const NAMES: &str = "@register radius R1\n@register area_sum\n@label area 2\n@const G 9.81\n";

fn source(text: &str) -> Manuscript<'_> {
    Manuscript::read(text, &ReadOptions::default().with_strict(true))
}

fn at_cursor<T>(marked: &str, ask: impl Fn(&Manuscript, usize) -> T) -> T {
    ask(&source(&marked.replace('‸', "")), marked.find('‸').unwrap())
}

fn completions(marked: &str) -> Vec<String> {
    at_cursor(marked, |text, at| text.completions(at).words.into_iter().map(|offer| offer.word).collect())
}

fn hover(marked: &str) -> String {
    at_cursor(marked, |text, at| text.hover(at).map(|hover| hover.text).unwrap_or_default())
}

/// The text with brackets around what is found.
fn found(marked: &str, find: impl Fn(&Manuscript, usize) -> Vec<Range<usize>>) -> String {
    let mut text = marked.replace('‸', "");
    for span in at_cursor(marked, find).into_iter().rev() {
        text.insert(span.end, ']');
        text.insert(span.start, '[');
    }
    text
}

fn definitions(marked: &str) -> String {
    found(marked, |text, at| text.definitions(at))
}

fn mentions(marked: &str) -> String {
    found(marked, |text, at| text.mentions(at).into_iter().map(|mention| mention.span).collect())
}

#[test]
fn the_next_word_is_completed() {
    assert_eq!(completions("001 LBL A\n002 sq‸"), ["SQRT"]);
    assert_eq!(completions("2 st‸"), ["STO"]);
    assert_eq!(completions("SF ‸"), ["0", "1", "2", "3"]);
    assert_eq!(completions("GSB a‸"), ["a", "A"]);
    assert_eq!(completions(&format!("{NAMES}LBL A STO + ‸"))[..2], ["area_sum", "radius"]);
    assert_eq!(completions(&format!("{NAMES}LBL A GTO ar‸")), ["area"]);
    assert_eq!(completions(&format!("{NAMES}RCL radius G‸")), ["G", "GRAD", "GSB", "GTO"]);
    assert_eq!(completions("@re‸"), ["@register"]);
    assert_eq!(completions("@allow unt‸"), ["untested-flag"]);
    for nothing in ["SIN ; s‸", "// s‸", "@title S‸", "@register s‸", "12‸"] {
        assert_eq!(completions(nothing), [""; 0], "{nothing}");
    }
}

#[test]
fn a_hover_has_the_meaning_and_both_models_keys() {
    let call = "Step 002: GSB a\nCalls the subroutine at the next LBL a.\nIt leads to step 003.\n";
    assert_eq!(
        hover("007 SIN\n009 G‸SB a\nLBL a"),
        format!("{call}HP-67: 32 22 11 (g GSB a)\nHP-97: 23 16 11 (GSB f a)")
    );
    let constant = hover(&format!("{NAMES}oops\nCLX G‸"));
    assert!(
        constant.starts_with("Steps 003 to 006: 9 . 8 1\nKeys in a number.\nG is the constant 9.81.\nHP-67: 09, 83,")
    );
    assert_eq!(hover("@const G‸ 9.81 ; gravity"), "G is the constant 9.81. gravity");
    assert_eq!([hover("ST‸0 1"), hover("SIN ; S‸IN")], ["", ""]);
}

#[test]
fn a_branch_leads_to_the_next_label_of_its_name() {
    assert_eq!(definitions("LBL 1 GTO‸ 1 LBL 1 LBL 1"), "LBL 1 GTO 1 [LBL 1] LBL 1");
    assert_eq!(definitions("LBL A 2 STO I GTO‸ (i) LBL 1 LBL 2"), "LBL A 2 STO I GTO (i) LBL 1 [LBL 2]");
    assert_eq!(definitions("@const G 9.81\nG‸"), "@const [G] 9.81\nG");
    assert_eq!(mentions("GTO 1 LBL‸ 1 GTO 1 LBL 1"), "[GTO 1] [LBL 1] GTO 1 LBL 1");
    assert_eq!(mentions("@label t‸op\nLBL top GTO top"), "@label [top]\n[LBL top] [GTO top]");
}

#[test]
fn the_uses_of_a_register_follow_its_bank_and_the_number_in_i() {
    assert_eq!(
        mentions("LBL A STO‸ 4 P<>S RCL 4 P<>S 4 STO I STO + (i) RCL 3 RTN"),
        "LBL A [STO 4] P<>S RCL 4 P<>S 4 STO I [STO + (i)] RCL 3 RTN"
    );
    assert_eq!(mentions("LBL A SF‸ 1 CF 2 F1? RTN"), "LBL A [SF 1] CF 2 [F1?] RTN");
    let filling = "SIN ".repeat(230);
    assert_eq!(mentions(&format!("STO‸ 1 STO 2 {filling}STO + 1")), format!("[STO 1] STO 2 {filling}[STO + 1]"));
}

#[test]
fn steps_without_their_right_number_get_one() {
    assert_eq!(source("001 LBL A\n12 *\n002 SIN\n006 RTN").step_numbers(), [(10, 2), (13, 4), (19, 5)]);
}

#[test]
fn each_fix_ends_its_diagnostic() {
    let texts =
        ["LBL A\r\nSQRY RTN", "001 LBL A\n003 RTN", "LBL A\n?? SIN or COS", "LBL A RTN LBL 1 ; allow(unreachable)"];
    for text in texts.into_iter().chain(["LBL A 1 23 RTN"]) {
        let manuscript = source(text);
        let [(_, diagnostic)] = &manuscript.diagnostics()[..] else { panic!("{text}") };
        let fixes = manuscript.fixes(diagnostic);
        assert!(!fixes.is_empty(), "{text}");
        for fix in fixes {
            assert_eq!(source(&TextEdit::apply(&fix.edits, text)).diagnostics(), [], "{text}: {}", fix.title);
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_text_gets_answers_with_places_in_it(
        pieces in prop::collection::vec(select(&[
            NAMES, "\r\n", "\r", "\n", " ", "\u{a0}", "\u{feff}", "\u{1b}[1m", "\u{c}", "\u{2028}", "\0", "=\u{338}", "𝑥", ";",
            "001 ", "003 ", "LBL area ", "GTO 2 ", "GSB (i) ", "STO radius ", "G ", "?? ", "1.5 ", "[", "@", "x² ", "<b>", "\u{1a}",
        ]), 0..16),
        is_strict in any::<bool>(),
    ) {
        let text = pieces.concat();
        let manuscript = Manuscript::read(&text, &ReadOptions::default().with_strict(is_strict));
        let mut spans = Vec::from_iter(manuscript.outline().into_iter().flat_map(|entry| [entry.span, entry.head]));
        spans.extend(manuscript.step_numbers().into_iter().map(|(at, _)| at..at));
        for (span, diagnostic) in manuscript.diagnostics() {
            spans.extend(manuscript.fixes(&diagnostic).into_iter().flat_map(|fix| fix.edits).map(|edit| edit.span));
            spans.push(span);
        }
        for at in (0..text.len() + 8).step_by(7) {
            spans.extend(manuscript.definitions(at).into_iter().chain([manuscript.completions(at).span]));
            spans.extend(manuscript.hover(at).map(|hover| hover.span));
            spans.extend(manuscript.mentions(at).into_iter().map(|mention| mention.span));
        }
        prop_assert!(spans.iter().all(|span| text.get(span.clone()).is_some()), "{:?}", spans);
    }
}
