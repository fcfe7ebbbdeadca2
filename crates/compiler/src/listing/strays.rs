//! Looks for steps among what a numbered listing leaves out: its comments, the lines between, and the line after.

use hp67_machine::{Instruction, UserKey};

use super::fields::{Fields, Layout};
use super::marks::StepNumber;
use super::numbered::{Run, is_keystroke, name_of};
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
        !words.is_empty() && !matches!(name_of(words), Some(Instruction::Label(_)))
    };
    if let [.., before, _] = &run.0[..]
        && (before.line + 1..last.line).any(is_prose)
    {
        let message = format!("step {:03} stands apart from the listing, and is taken as its last", last.value());
        draft.findings.add(document.words[last.at].span(), Diagnostic::warning(Lint::DoubtfulStep, message));
    }

    // Where steps share lines, the lost one has become part of a comment.
    let shares_lines = run.0.iter().skip(1).any(|mark| mark.line == run.first_line());
    let tails = run.0.iter().flat_map(|mark| mark.body.clone().skip(1).map(|at| &document.words[at..mark.body.end]));
    let is_lost = |words: &&[Word]| {
        let is_beyond = (due + 1..due + 3).any(|number| words[0].text == format!("{number:03}"));
        (is_misread(words[0].text, due) || is_beyond) && Fields::is_readable(&words[1..]) || is_glued(&words[0], due)
    };
    if let Some(words) = tails.take_while(|_| shares_lines).find(is_lost) {
        return draft.findings.add(words[0].span(), misnumbered(due));
    }

    let bottom = run.0.iter().map(|mark| mark.line).max().unwrap_or(last.line);
    let is_filled = |&line: &usize| !uncommented(document.words_on(line)).is_empty();
    let Some(line) = (bottom + 1..document.lines.len()).find(is_filled) else { return };
    let words = uncommented(document.words_on(line));
    let number = StepNumber::of(document, &words[0]);
    let is_step = |words: &[Word]| Fields::is_readable(words) && !is_keystroke(words);
    let has_digits = words[0].text.len() <= 5 && words[0].text.bytes().filter(u8::is_ascii_digit).count() >= 2;
    let is_garbled = has_digits && number.is_none_or(|number| number.value > 1) || is_misread(words[0].text, due);
    // Key codes can pass for a number, but no prose starts with codes that name an instruction.
    let has_codes = !Fields::new(&document.words[last.body.clone()], Layout::Byte).codes.is_empty();
    let is_named = number.is_none() && name_of(words).is_some() && unnumbered::starts_like_step(words);
    let has_no_number =
        (is_named || has_codes && Fields::is_confirmed(words)) && is_step(words) && !is_heading(document, line);
    if run.is_followed_by(line, document)
        && (is_garbled && is_step(&words[1..]) || has_no_number || is_glued(&words[0], due))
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

/// Whether a word is a step number with a letter in place of a digit, or with letters that look like its digits.
fn is_misread(word: &str, number: usize) -> bool {
    let mended = || word.replace(['O', 'o'], "0").replace(['l', 'I'], "1");
    let is_near =
        || [word, &mended()].iter().any(|word| matches!(strsim::hamming(word, &format!("{number:03}")), Ok(..=1)));
    word.len() == 3 && word.contains(char::is_alphabetic) && word.contains(char::is_numeric) && is_near()
}

/// `005RTN`
fn is_glued(word: &Word, number: usize) -> bool {
    let rest = word.text.strip_prefix(&format!("{number:03}"));
    rest.is_some_and(|rest| !["", ".", ")"].contains(&rest))
}
