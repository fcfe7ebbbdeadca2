//! Reads a block of steps that have no numbers, or only a few.

use hp67_machine::Model;

use super::blocks::{Block, leading_steps, spread_name};
use super::draft::Draft;
use super::layout::Layout;
use super::roles::Role;
use super::steps::{layout_of, read_line, read_step};
use crate::cells::Page;
use crate::text::count;
use crate::word::{Word, span_of};
use crate::{Diagnostic, Lint};

/// The signs that are keys, and with which people also mark a list.
const DASHES: [&str; 3] = ["-", "*", "+"];

pub(super) fn read(page: &Page, block: &Block, model: Option<Model>, draft: &mut Draft) {
    let text = page.text;
    let mut rows: Vec<&[Word]> = block.taken.iter().map(|taken| &page.code_on(taken.line)[taken.start..]).collect();
    if is_list(&rows) {
        for words in &mut rows {
            draft.roles.give(&words[..1], Role::Other);
            *words = &words[1..];
        }
    }
    let layout = has_codes(text, &rows).then(|| layout_of(&rows, model, draft));
    // Whether later cells are steps or comments is settled for the whole block.
    let has_comments =
        block.taken.iter().any(|taken| taken.comment.is_some()) || rows.iter().any(|words| ends_in_letter(text, words));

    for (taken, words) in block.taken.iter().zip(rows) {
        let line = page.words_on(taken.line);
        if let Some(number) = taken.number {
            draft.roles.give(&line[..1], Role::StepNumber);
            if number > 0 {
                draft.check_number(number, line[0].span());
            }
        }
        let coded = layout.map(|layout| layout.read(text, words)).filter(|fields| !fields.codes.is_empty());
        let end = match coded.or_else(|| spread_name(text, words).map(|_| Layout::PLAIN.read(text, words))) {
            Some(fields) => {
                read_step(words, &fields, span_of(words), draft);
                fields.end
            }
            None => {
                let end = leading_steps(text, words).filter(|_| has_comments).unwrap_or(words.len());
                read_line(&words[..end], draft);
                end
            }
        };
        let comment = &line[page.code_on(taken.line).len() - (words.len() - end)..];
        if !comment.is_empty() {
            draft.comment(&text[span_of(comment)]);
        }
    }
    draft.findings.list.push(note(page, block, draft.steps.len()));
}

/// Whether every line starts with the same dash.
fn is_list(rows: &[&[Word]]) -> bool {
    let is_item = |words: &&[Word]| words.len() > 1 && words[0].text == rows[0][0].text;
    rows.len() > 1 && rows.iter().all(is_item) && DASHES.contains(&&*rows[0][0].folded())
}

/// Whether most lines are a step with its codes, or its codes alone.
fn has_codes(text: &str, rows: &[&[Word]]) -> bool {
    let layout = Layout::of(text, rows);
    let coded = rows.iter().filter(|words| layout.read(text, words).is_known_by_code()).count();
    // Among names, a number alone is a number.
    let has_name = |words: &&[Word]| {
        words.first().is_some_and(|first| first.text.starts_with(char::is_alphabetic))
            && Layout::PLAIN.read(text, words).name.is_some()
    };
    2 * coded > rows.len() && (layout.has_names() || !rows.iter().any(has_name))
}

/// Whether one small letter follows the steps in a cell of its own, as the name of a variable does.
fn ends_in_letter(text: &str, words: &[Word]) -> bool {
    let rest = leading_steps(text, words).map(|end| &words[end..]);
    matches!(rest, Some([word]) if word.text.len() == 1 && word.text.contains(char::is_lowercase))
}

fn note(page: &Page, block: &Block, steps: usize) -> Diagnostic {
    let taken = || block.taken.iter().map(|taken| taken.line);
    let by_place = |&line: &usize| page.lines[line].span.start;
    let [first, last] =
        [taken().min_by_key(by_place), taken().max_by_key(by_place)].map(|line| page.line_number(line.unwrap_or(0)));
    let lines = if first == last { format!("line {first}") } else { format!("lines {first} to {last}") };
    let steps = count(steps, "step");
    Diagnostic::note(Lint::Unnumbered, format!("took {lines} as an unnumbered listing of {steps}"))
}
