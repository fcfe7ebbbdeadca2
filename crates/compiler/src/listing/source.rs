//! Our own `.hp67` source, in which a mistyped line can never pass for prose.

use super::columns::{Columns, Row};
use super::marks::StepNumber;
use super::{Draft, ReadOptions, directives, unnumbered};
use crate::Diagnostic;
use crate::lexer::{Document, Word, span_of, uncommented};
use crate::list::MUSEUM_HEADING;

pub(super) fn read<'t>(document: &Document<'t>, options: &ReadOptions) -> Draft<'t> {
    let mut draft = Draft::new(document.text);
    let mut step_lines = Vec::new();
    // The instructions are the first comments, up to a directive or a step.
    let mut is_opening = true;
    for line in 0..document.lines.len() {
        let words = uncommented(document.words_on(line));
        is_opening &= words.is_empty() || words[0].text.starts_with('@') && draft.compiled.notes.trim().is_empty();
        match words {
            [] if is_opening => keep_note(document.line_text(line), &mut draft.compiled.notes),
            [] => {}
            [first, ..] if first.text.starts_with('@') => directives::read(document, line, &mut draft),
            words if words.iter().map(|word| word.text).eq(MUSEUM_HEADING.split_whitespace()) => {}
            words => step_lines.push(words),
        }
    }
    draft.compiled.notes = draft.compiled.notes.trim_matches('\n').to_owned();

    let numbered = is_numbered(document, &step_lines);
    let number_of = |words: &[Word]| {
        StepNumber::of(document, &words[0]).filter(|number| numbered && (words.len() > 1 || number.is_unmistakable()))
    };
    let rows: Vec<_> =
        step_lines.iter().filter(|words| number_of(words).is_some()).map(|words| Row::new(words, 0)).collect();
    let columns = Columns::of(&rows, options, &mut draft);
    // After a gap or a repeat, numbers are held against the one before, so that one fault is one error.
    let mut offset = 0;
    for words in step_lines {
        if draft.findings.is_full() {
            break;
        }
        let Some(number) = number_of(words) else {
            unnumbered::read_line(words, &mut draft);
            continue;
        };
        let expected = draft.next_number().saturating_add_signed(offset);
        if number.value == 0 && expected == 1 && words.len() == 1 {
            continue;
        }
        if number.value != expected {
            let message = format!("this step is numbered {:03}, but {expected:03} comes next", number.value);
            let help = if number.value > expected {
                "a step is missing above it"
            } else {
                "a step is repeated or misnumbered"
            };
            draft.findings.add(words[0].span(), Diagnostic::error(message).with_help(help));
            draft.push(None, words[0].span());
            offset = number.value as isize - draft.next_number() as isize;
        }
        let rest = columns.read(&Row::new(words, 0), number.value, &mut draft);
        if !rest.is_empty() {
            let span = span_of(rest);
            let message =
                format!("step {:03}: `{}` follows the instruction", number.value, draft.findings.quote(&span));
            let help = "in .hp67 source a numbered line is one step, and a comment starts with `;`";
            draft.findings.add(span, Diagnostic::error(message).with_help(help));
        }
    }
    draft
}

/// `1 +` is two steps, unless the numbers that start the lines can only be step numbers.
fn is_numbered(document: &Document, lines: &[&[Word]]) -> bool {
    let number = |words: &&[Word]| StepNumber::of(document, &words[0]).filter(|_| words.len() > 1);
    let counts_up = lines.len() > 1
        && lines.iter().zip(1..3).all(|(words, n)| number(words).is_some_and(|number| number.value == n));
    counts_up || lines.iter().filter_map(number).any(StepNumber::is_unmistakable)
}

fn keep_note(line: &str, notes: &mut String) {
    let comment = line.trim_start().trim_start_matches([';', '#', '/']);
    *notes += comment.strip_prefix(' ').unwrap_or(comment).trim_end();
    notes.push('\n');
}
