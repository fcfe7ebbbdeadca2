//! Looks for steps among what a numbered listing leaves out: its comments, the lines between, and the line after.

use hp67_machine::UserKey;

use super::fields::{Fields, Layout};
use super::marks::{Mark, StepNumber};
use super::numbered::{Run, is_keystroke, is_label, name_of};
use super::{Draft, unnumbered};
use crate::lexer::{Document, Gap, Word, span_of, uncommented};
use crate::{Diagnostic, Lint};

/// `comment` is the end of the step's `words`. Where steps share lines, even a column of its own proves nothing.
pub(super) fn check_comment(words: &[Word], comment: &[Word], step: usize, shares_lines: bool, draft: &mut Draft) {
    let follows_letter = words.len() == comment.len() + 1 && UserKey::from_name(words[0].text).is_some();
    let comment = uncommented(comment);
    let Some(gap) = comment.first().map(|word| word.gap) else { return };
    let is_close = gap == Gap::Blank || gap == Gap::Wide && shares_lines;
    if is_close && unnumbered::holds_steps(comment) || gap == Gap::Blank && follows_letter {
        let span = span_of(comment);
        let message =
            format!("step {step:03}: `{}` is taken as a comment, but may not be one", draft.findings.quote(&span));
        let help = "a numbered step is one instruction; start a comment with `;`";
        draft.findings.add(span, Diagnostic::warning(Lint::DoubtfulStep, message).with_help(help));
    }
}

/// A line such as `*LBL A:` is a heading, which some exports add.
pub(super) fn check_between(run: &Run, document: &Document, draft: &mut Draft) {
    let gaps = run.0.windows(2).filter(|pair| pair[1].value() == pair[0].value() + 1);
    for line in gaps.flat_map(|pair| pair[0].line + 1..pair[1].line) {
        let words = uncommented(document.words_on(line));
        let is_taken = || run.0.iter().take(512).any(|mark| mark.body.contains(&document.lines[line].words.start));
        if name_of(words).is_some() && unnumbered::holds_steps(words) && !is_heading(document, line) && !is_taken() {
            let warning = Diagnostic::warning(Lint::SkippedLine, "this line has no step number, and is left out");
            draft.findings.add(span_of(words), warning.with_help("number it, or start it with `;` if it is a comment"));
        }
        if draft.findings.is_full() {
            break;
        }
    }
}

/// No later number can show that the last step is lost, so what follows it gets a closer look.
pub(super) fn check_end(run: &Run, document: &Document, draft: &mut Draft) {
    let (last, due) = (run.last(), run.last().value() + 1);
    let is_prose = |line| {
        let words = uncommented(document.words_on(line));
        !words.is_empty() && !is_label(words)
    };
    if let [.., before, _] = &run.0[..]
        && (before.line + 1..last.line).any(is_prose)
    {
        let message = format!("step {:03} stands apart from the listing, and is taken as its last", last.value());
        draft.findings.add(document.words[last.at].span(), Diagnostic::warning(Lint::DoubtfulStep, message));
    }

    // Where steps share lines, the lost one has become part of a comment.
    let shares_lines = run.0.iter().skip(1).any(|mark| mark.line == run.first_line());
    let name_column = document.column(last.body.start.min(document.words.len() - 1));
    let lost_in = |mark: &Mark| {
        let mut tails = mark.body.clone().skip(1).map(|at| &document.words[at..mark.body.end]);
        tails.find(|words| {
            let is_where_due = mark.at == last.at || words[0].gap >= Gap::Wide;
            let is_under_last = || {
                let column = document.column(mark.body.end - words.len());
                words[0].gap >= Gap::Wide && column.abs_diff(name_column) <= 1
            };
            let is_unnumbered = mark.line == last.line + 1 && Fields::is_readable(words) && is_under_last();
            let is_wrong =
                is_unnumbered || is_where_due && is_near(words[0].text, due) && name_of(&words[1..]).is_some();
            is_wrong || is_misread(words[0].text, due) && Fields::is_readable(&words[1..]) || is_glued(&words[0], due)
        })
    };
    if let Some(words) = run.0.iter().take_while(|_| shares_lines).find_map(lost_in) {
        return draft.findings.add(words[0].span(), misnumbered(due));
    }

    let bottom = document
        .line_of(run.0.iter().map(|mark| mark.at.max(mark.body.end.saturating_sub(1))).max().unwrap_or(last.at));
    let is_filled = |&line: &usize| !uncommented(document.words_on(line)).is_empty();
    let Some(line) = (bottom + 1..document.lines.len()).find(is_filled) else { return };
    let words = uncommented(document.words_on(line));
    let number = StepNumber::of(document, &words[0]);
    let is_step = |words: &[Word]| Fields::is_readable(words) && !is_keystroke(words);
    let has_digit = words[0].text.len() <= 5 && words[0].text.contains(char::is_numeric);
    let is_garbled = match number {
        Some(number) => number.value > 9,
        None => words[0].text == "." || has_digit && name_of(words).is_none(),
    };
    let is_empty = words.len() == 1 && number.is_some_and(|number| number.value == due);
    // Key codes can pass for a number, but no prose starts with codes that name an instruction.
    let has_codes = !Fields::new(&document.words[last.body.clone()], Layout::Byte).codes.is_empty();
    let is_aligned = || {
        document.column(document.lines[line].words.start).abs_diff(name_column) <= 1
            && !words[0].text.contains(char::is_lowercase)
    };
    let is_named =
        number.is_none() && name_of(words).is_some() && (unnumbered::starts_like_step(words) || is_aligned());
    let has_no_number =
        (is_named || has_codes && Fields::is_confirmed(words)) && is_step(words) && !is_heading(document, line);
    if run.is_followed_by(line, document)
        && (is_garbled && is_step(&words[1..]) || has_no_number || is_empty || is_glued(&words[0], due))
    {
        draft.findings.add(span_of(words), misnumbered(due));
    } else if number.is_some_and(|number| number.value == due && run.first().number.is_styled_like(number)) {
        let message = format!("this line is not taken as step {due:03}, because it stands apart from the listing");
        draft.findings.add(span_of(words), Diagnostic::warning(Lint::DoubtfulStep, message));
    }
}

fn is_heading(document: &Document, line: usize) -> bool {
    document.line_text(line).trim_end().ends_with(':')
}

fn misnumbered(due: usize) -> Diagnostic {
    Diagnostic::error(format!("this looks like step {due:03}, but does not start with that number and a blank"))
        .with_help("number it, or set it apart from the listing")
}

/// Whether a word is three characters that are the step number but for one, or the number of a step close by.
fn is_near(word: &str, number: usize) -> bool {
    let is_close = word.parse::<usize>().is_ok_and(|other| other.abs_diff(number) <= 2);
    word.len() == 3 && (is_close || matches!(strsim::hamming(word, &format!("{number:03}")), Ok(..=1)))
}

/// Whether a word is a step number with a letter in place of a digit, or with letters that look like its digits.
fn is_misread(word: &str, number: usize) -> bool {
    let is_mixed = word.len() <= 3 && word.contains(char::is_alphabetic) && word.contains(char::is_numeric);
    is_mixed && (is_near(word, number) || word.replace(['O', 'o'], "0").replace(['l', 'I'], "1").parse() == Ok(number))
}

/// `005RTN`
fn is_glued(word: &Word, number: usize) -> bool {
    let rest = word.text.strip_prefix(&format!("{number:03}"));
    rest.is_some_and(|rest| !["", ".", ")"].contains(&rest))
}
