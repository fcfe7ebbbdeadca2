//! Writes the steps of each row, with numbers or without. They keep their author's spelling.

use hp67_machine::{Code, Instruction, UserKey};

use super::rows::Row;
use crate::authoring::term::Term;
use crate::grammar::leading_step;
use crate::lexer::{Token, tokens};
use crate::word::Word;

/// What parts two groups of steps on a line.
const WIDE_GAP: &str = "   ";
/// The calculator ignores any more.
const MOST_DIGITS: usize = 10;

pub(super) fn write_numbered(text: &str, rows: &mut [Row]) {
    for row in rows.iter_mut().filter(|row| row.has_steps()) {
        row.new_lines = match (&row.number, row.terms) {
            // Step 000 is the top of memory, and holds nothing.
            (_, []) => vec![text[row.content.clone()].into()],
            (Some(number), [term]) if has_other_columns(text, row, term) => {
                let (before, after) = (&text[row.content.start..number.start], &text[number.end..row.content.end]);
                vec![format!("{before}{:03}{after}", term.number)]
            }
            (Some(_), [term]) => vec![format!("{:03} {}", term.number, words_of(text, term))],
            (_, terms) => terms.iter().flat_map(|term| numbered_lines(text, term)).collect(),
        };
    }
}

/// Whether a numbered line has key codes or the like, which stay where they are.
fn has_other_columns(text: &str, row: &Row, term: &Term) -> bool {
    let after_number = row.number.as_ref().map_or(row.content.start, |number| number.end);
    [after_number..term.span.start, term.span.end..row.content.end]
        .into_iter()
        .any(|part| text[part].contains(char::is_alphanumeric))
}

/// A number takes a line for each of its keys, but a constant stays whole.
fn numbered_lines(text: &str, term: &Term) -> Vec<String> {
    let is_number = term.codes.len() > 1 && term.name.is_none();
    if !is_number {
        return vec![format!("{:03} {}", term.number, for_other_style(text, term))];
    }
    term.codes.iter().flatten().zip(term.number..).map(|(code, number)| format!("{number:03} {code}")).collect()
}

pub(super) fn write_unnumbered(text: &str, rows: &mut [Row]) {
    for row in rows.iter_mut().filter(|row| row.has_steps()) {
        row.new_lines = match row.number {
            Some(_) => row.terms.iter().map(|term| for_other_style(text, term)).collect(),
            None => vec![evenly_spaced(text, row)],
        };
    }
    join_digits(rows);
}

/// A line of steps with single blanks, except where its author has set groups of steps apart.
fn evenly_spaced(text: &str, row: &Row) -> String {
    let (mut line, mut from) = (String::new(), row.content.start);
    for (_, word) in tokens(&text[..row.content.end], from) {
        let is_in_step = row.terms.iter().any(|term| term.span.start < from && word.start < term.span.end);
        line += match &text[from..word.start] {
            gap @ ("" | " ") => gap,
            _ if is_in_step => " ",
            _ => WIDE_GAP,
        };
        line += word.text;
        from = word.span().end;
    }
    line
}

/// Writes digits that had a numbered line each as one number, on the last of their lines.
fn join_digits(rows: &mut [Row]) {
    let is_figure = |step: Instruction| matches!(step, Instruction::Digit(_) | Instruction::Point);
    let has_lone_figure = |row: &Row| {
        let plain = row.terms.first().filter(|term| term.name.is_none());
        row.number.is_some() && plain.and_then(Term::instruction).is_some_and(is_figure)
    };
    let mut last_step = None;
    for run in rows.chunk_by_mut(|row, next| has_lone_figure(row) && has_lone_figure(next) && row.comment.is_empty()) {
        // A test skips only the first digit, and a number that has begun above is not whole here.
        let starts_number = !last_step.is_some_and(|step| is_figure(step) || step.can_skip());
        let number: String = run.iter().flat_map(|row| &row.new_lines).map(String::as_str).collect();
        let is_one_number = number.matches('.').count() <= 1 && number.matches(char::is_numeric).count() <= MOST_DIGITS;
        if let Some(term) = run.iter().flat_map(|row| row.terms).last() {
            last_step = term.codes.last().and_then(|&code| code?.instruction());
        }
        if let [earlier @ .., last] = run
            && !earlier.is_empty()
            && starts_number
            && is_one_number
        {
            earlier.iter_mut().for_each(|row| row.new_lines.clear());
            last.new_lines = vec![number];
        }
    }
}

/// The words of a step, unless they would read differently with a number before them, or without one.
fn for_other_style(text: &str, term: &Term) -> String {
    let written = words_of(text, term);
    let words: Vec<Word> = tokens(&written, 0).map(|(_, word)| word).collect();
    // A key alone, such as `D` or `(i)`, is judged by the steps around it.
    let is_bare_key = UserKey::from_name(&written).is_some() || written.starts_with('(');
    let stands_alone = |code: Code| leading_step(&words) == Some((code, words.len())) && !is_bare_key;
    match term.code() {
        Some(code) if term.name.is_none() && !stands_alone(code) => code.name().into(),
        _ => written,
    }
}

/// With single blanks, and without the brackets or commas between them.
fn words_of(text: &str, term: &Term) -> String {
    let words = tokens(&text[..term.span.end], term.span.start).filter(|(token, _)| *token == Token::Word);
    words.map(|(_, word)| word.text).collect::<Vec<_>>().join(" ")
}
