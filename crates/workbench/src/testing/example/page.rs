//! The worked examples on a page: the lines under each heading `Keystrokes  Outputs`.
//!
//! A line is keys and figures, with any remark after them, or it is prose. One that is neither spoils its example, so
//! that a misread page cannot pass.

use std::ops::Range;

use hp67_compiler::Diagnostic;
use hp67_compiler::page::{Gap, Page, Word, listing_words};

use super::item::Columns;
use super::row::{Part, read_row};
use super::{Example, Exchange, Expected};

/// How the titles of an example's columns start.
const KEYS_TITLES: [&str; 2] = ["keystroke", "press"];
const OUTPUT_TITLES: [&str; 3] = ["output", "display", "result"];
const COMMENT_TITLES: [&str; 5] = ["comment", "remark", "description", "note", "explanation"];
/// The headings that follow the examples on the Museum's pages.
const ENDINGS: [&str; 7] =
    ["the program", "program listing", "listing", "register use", "register usage", "registers", "go back to"];
/// A remark in parentheses is closed within so many lines.
const MOST_REMARK_LINES: usize = 12;

pub fn has_examples(text: &str) -> bool {
    Page::cut(text).is_ok_and(|page| (0..page.lines.len()).any(|line| heading(page.words_on(line)).is_some()))
}

pub fn examples(text: &str) -> Vec<Example> {
    let page = match Page::cut(text) {
        Ok(page) => page,
        Err(error) => return vec![Example { line: 1, fault: Some(error), ..Example::default() }],
    };
    let mut is_listing = vec![false; page.words.len()];
    listing_words(&page).into_iter().for_each(|words| is_listing[words].fill(true));
    let (mut examples, mut columns, mut is_inside) = (Vec::<Example>::new(), Columns::default(), false);
    let (mut remark_end, mut number, mut counted) = (0, 1, 0);
    for (at, line) in page.lines.iter().enumerate() {
        number += text[counted..line.span.start].matches('\n').count();
        counted = line.span.start;
        let length = line.words.clone().take_while(|&word| !is_listing[word]).count();
        let mut words = &page.words_on(at)[..length];
        if let Some((titles, under)) = heading(words) {
            examples.push(Example { line: number, ..Example::default() });
            (words, columns, is_inside) = (&words[titles.end..], under, true);
        }
        is_inside &= !ends_examples(words) && length > 0;
        let Some(example) = examples.last_mut().filter(|example| example.fault.is_none() && !words.is_empty()) else {
            continue;
        };
        let remarks = remarks(&page, at, columns, &mut remark_end);
        let parts = read_row(text, words, &remarks, &mut columns, example.exchanges.is_empty());
        // Beyond the examples' end, only what is plainly an example's line still counts.
        let is_plain = matches!(parts.as_deref(), Ok([Part::Keys(_), Part::Figure(_), ..]));
        if is_inside || is_plain && words[0].text.contains(char::is_numeric) {
            let added = parts.and_then(|parts| parts.into_iter().try_for_each(|part| add(example, part, number)));
            let span = words[0].start..words[words.len() - 1].span().end;
            example.fault = added.err().map(|why| Diagnostic::error(why).at(text, span));
        }
    }
    examples
}

fn add(example: &mut Example, part: Part, line: usize) -> Result<(), &'static str> {
    match (part, example.exchanges.last_mut().map(|exchange| &mut exchange.expected)) {
        (Part::Keys(keys), _) => example.exchanges.push(Exchange::new(line, keys, Expected::Figures(Vec::new()))),
        (Part::Figure(figure), Some(Expected::Figures(figures))) => figures.push((line, figure)),
        (Part::Figure(_), _) => return Err("this figure has no keys before it"),
        (Part::Unchecked, Some(_)) => example.unchecked.push(line),
        (Part::Unchecked, None) => {}
    }
    Ok(())
}

fn is_title(word: &Word, titles: &[&str]) -> bool {
    let text = word.text.trim_start_matches(['*', '_']);
    titles.iter().any(|title| text.get(..title.len()).is_some_and(|start| start.eq_ignore_ascii_case(title)))
}

/// The titles of a heading, and the columns under it. In the midst of a line, only capitals tell it from prose.
fn heading(words: &[Word]) -> Option<(Range<usize>, Columns)> {
    let at = words.windows(2).position(|pair| {
        let is_capitals = pair.iter().all(|word| word.text.starts_with(char::is_uppercase));
        is_title(&pair[0], &KEYS_TITLES)
            && is_title(&pair[1], &OUTPUT_TITLES)
            && (pair[0].gap == Gap::Line || is_capitals)
    })?;
    let comments = words.get(at + 2).filter(|word| is_title(word, &COMMENT_TITLES));
    Some((at..at + 2 + usize::from(comments.is_some()), Columns::under(&words[at], &words[at + 1], comments)))
}

fn ends_examples(words: &[Word]) -> bool {
    let start = words.iter().take(3).map(|word| word.text.trim_matches(['*', '_', '.']).to_lowercase());
    let start = start.collect::<Vec<_>>().join(" ");
    ENDINGS.contains(&&*start) || ["line key", "step key"].iter().any(|titles| start.starts_with(titles))
}

/// What stands in parentheses on a line. `end` is where a remark that goes on over several lines is closed.
fn remarks(page: &Page, line: usize, columns: Columns, end: &mut usize) -> Vec<Range<usize>> {
    let span = page.lines[line].span.clone();
    let mut remarks = Vec::from_iter((*end > span.start).then_some(span.start..*end));
    // A remark that is never closed must not swallow the keys and figures after it.
    let is_remark = |&next: &usize| {
        let row = read_row(page.text, page.words_on(next), &[], &mut { columns }, false);
        page.lines[next].blanks_above <= page.lines[line].blanks_above
            && !row.is_ok_and(|parts| parts.iter().any(Part::is_figure))
    };
    let mut limit = None;
    for (at, _) in page.text[span.clone()].match_indices('(') {
        let start = span.start + at;
        if start < *end || page.text[start..].starts_with("(i)") {
            continue;
        }
        let limit = *limit.get_or_insert_with(|| {
            let last = (line + 1..page.lines.len()).take(MOST_REMARK_LINES).take_while(is_remark).last();
            page.lines[last.unwrap_or(line)].span.end
        });
        let mut depth = 0;
        let closing = page.text[start..limit].bytes().position(|byte| {
            depth += i32::from(byte == b'(') - i32::from(byte == b')');
            depth == 0
        });
        *end = closing.map_or(span.end, |length| start + length + 1);
        remarks.push(start..*end);
    }
    remarks
}

#[cfg(test)]
mod tests {
    use crate::{Notice, Setup, Source, Suite, replay};

    const DOUBLER: &str = "LINE KEYS\n001 LBL A\n002 2\n003 *\n004 PRTX\n005 RTN\n006 LBL B\n007 PAUSE\n008 RTN";

    /// Each example is right with 12 for its `?`.
    const EXAMPLES: &[&str] = &[
        "Keystrokes      Outputs\n5 A             10.00\n6 A             Area = ?.00",
        "Keystrokes      Outputs\n5 A             10.00\n6 A             Area = ?",
        "Keystrokes      Outputs\n5 A             10.00\n6 A\n                Area: ?.00",
        "Keystrokes      Outputs\n5 A             10.00\n6 A             about ?.00 m",
        "Keystrokes      Outputs\n5 A             10.00\n0006 A          ?.00\n7 A             14.00",
        "Keystrokes      Outputs\n5 A             10.00 (first\n6 A             ?.00 (second)\n7 A             14.00",
        "Keystrokes      Outputs\n3 A A           6.00 *** ?.00 ***",
        "Keystrokes      Outputs\n3 A A           6.00, then ?.00",
        "Keystrokes      Outputs\n3 A A           6.00***  ?.00***",
        "Keystrokes      Outputs\n5 A    10.00    6 A    ?.00",
        "Keystrokes      Outputs\n3 ENTER  2 *  A    ?.00",
        "Keystrokes      Outputs\n[3] [ENTER] 2 [x] [A]   ?.00",
        "Keystrokes      Outputs\n5 B [] 6 A      ?.00",
        "Keystrokes      Outputs\nB [12]          ?.00",
        "Keystrokes      Outputs\n5 A             10.00\n\nRegisters\nA  Used\n\n6 A             ?.00",
        "KEYSTROKES   DISPLAY   COMMENTS\n5 A          10.00     Twice 5.0\n6 A          ?.00     Once more",
        "Keystrokes   Outputs   Comments\n6.5 STO 1              A rate of 6.5\n6 A          ?.00",
        "| Keystrokes | Outputs |\n|---|---|\n| `5 A` | 10.00 |\n| `6 A` | **?.00** |",
        "Keystrokes: Outputs:\n\n- `5 A  ----> 10.00`\n  (Twice).\n- `6 A  ----> ?.00`",
        "Keystrokes Outputs 5 A 10.00 (twice) 3 A 6.00 (and) A ?.00 (again)",
        "Try it. Keystrokes Outputs 5 A 10.00 6 A ?.00",
        "Keystrokes Outputs\n5 A 10.00\n6 A gives about ?.00",
        "Keystrokes Outputs\n5 A 10.00\n600 A ?00.00 ***\n3000 A 6,000.00",
        "<table><tr><th>Keystrokes<th>Outputs<tr><td>5 A<td>10.00<tr><td>6 <kbd>A</kbd><td>?.00</table><pre>",
    ];

    fn outcome(example: &str) -> Result<(), String> {
        let page = Source::new("page.txt", format!("Doubler\n\n{example}\n\n{DOUBLER}").into_bytes());
        replay(&page, &[]).map_err(|error| error.to_string())
    }

    #[test]
    fn every_figure_is_checked() {
        let is_faulty = |example: &&&str| {
            outcome(&example.replace('?', "12")).is_err() || outcome(&example.replace('?', "99")).is_ok()
        };
        let faulty: Vec<_> = EXAMPLES.iter().filter(is_faulty).collect();
        assert!(faulty.is_empty(), "{faulty:#?}");
    }

    #[test]
    fn a_figure_in_a_sentence_gets_a_notice() {
        let page =
            "Keystrokes  Outputs\n5 ENTER     5.00\nThe display should now read 99.00 or so.\nNow go on to part 2.";
        let suite = Suite::read(&Source::new("page.txt", page)).unwrap();
        let tested = suite.test(Setup::default().start(None, Vec::new()), None);
        assert_eq!(tested[0].notices, [(3, Notice::FigureInSentence)]);
    }

    #[test]
    fn a_figure_that_cannot_be_checked_is_reported() {
        for line in ["3 A 6.00 A", "6 A (12.00)", "6 A 12.00m", "6 A Area=12.00"] {
            let error = outcome(&format!("Keystrokes Outputs\n5 A 10.00\n{line}")).unwrap_err();
            assert!(error.contains("line 5"), "{line}: {error}");
        }
    }
}
