//! The worked examples on a page: the lines under each heading `Keystrokes  Outputs`.
//!
//! A line is keys, a figure, or both, with any remark after them; or it is prose. One that is neither spoils its
//! example, so that a misread page cannot pass.

use hp67_compiler::Diagnostic;

use super::figure::Figure;
use super::row::{Columns, Row, read_row};
use super::{Example, Exchange, Expected};
use crate::Keys;

pub fn has_examples(text: &str) -> bool {
    text.lines().any(is_heading)
}

pub fn examples(text: &str) -> Vec<Example> {
    let (mut examples, mut is_inside, mut open_remarks, mut columns) = (Vec::<Example>::new(), false, 0, None);
    for (line, number) in text.lines().zip(1..) {
        if is_heading(line) {
            examples.push(Example { line: number, ..Example::default() });
            (is_inside, open_remarks, columns) = (true, 0, Columns::under(&without_remarks(line, &mut 0)));
            continue;
        }
        is_inside &= !ends_examples(line);
        let Some(example) = examples.last_mut().filter(|_| is_inside) else { continue };
        // A remark that is never closed must not swallow the keys after it.
        let has_keys = || matches!(read_row(&without_remarks(line, &mut 0), columns), Row::Exchange(..));
        if open_remarks > 0 && (line.trim().is_empty() || !line.contains(')') && has_keys()) {
            open_remarks = 0;
        }
        let is_understood = match read_row(&without_remarks(line, &mut open_remarks), columns) {
            Row::Prose => true,
            Row::Exchange(keys, figure) => add(&mut example.exchanges, keys, figure, number),
            Row::Unknown => false,
        };
        if !is_understood {
            let error = Diagnostic::error("this line of the example is not keys and their output");
            is_inside = false;
            example.fault = Some(error.at(line, line.len() - line.trim_start().len()..line.len()).on_line(number));
        }
    }
    examples
}

fn add(exchanges: &mut Vec<Exchange>, keys: Keys, figure: Option<Figure>, line: usize) -> bool {
    if !keys.strokes.is_empty() {
        exchanges.push(Exchange::new(line, keys, Expected::Figures(Vec::new())));
    }
    let Some(Exchange { expected: Expected::Figures(figures), .. }) = exchanges.last_mut() else { return false };
    figures.extend(figure.map(|figure| (line, figure)));
    true
}

fn bare_words(line: &str) -> impl Iterator<Item = String> {
    line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

fn is_heading(line: &str) -> bool {
    let words: Vec<_> = bare_words(line).take(3).collect();
    matches!(&words[..], [keys, outputs] if keys.starts_with("keystroke") && ["output", "display"].iter().any(|name| outputs.starts_with(name)))
}

/// The listing, or what follows it on the Museum's pages.
fn ends_examples(line: &str) -> bool {
    let words: Vec<_> = bare_words(line).take(3).collect();
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    matches!(
        words[..],
        ["line" | "step", "keys" | "key", ..] | ["the", "program"] | ["program", "listing"] | ["listing"]
    ) || matches!(words[..], ["register", "use" | "usage"] | ["registers"] | ["go", "back", "to"])
        || line.trim_start_matches([' ', '\t', '|', '>']).starts_with("001") && words.len() > 1
}

/// Leaves out what stands in parentheses, which may run over several lines. The operand `(i)` stays.
fn without_remarks(line: &str, open: &mut usize) -> String {
    let kept = line.char_indices().map(|(at, c)| {
        let is_operand = |from: Option<usize>| from.and_then(|from| line.get(from..from + 3)) == Some("(i)");
        match c {
            '(' if !is_operand(Some(at)) => *open += 1,
            ')' if *open > 0 && !is_operand(at.checked_sub(2)) => *open -= 1,
            '|' if *open == 0 => return '\t',
            // A remark's full stop is not the decimal point.
            '.' | ',' | '!' | ';' | ':' if line[..at].ends_with(')') => {}
            _ if *open == 0 => return c,
            _ => {}
        }
        ' '
    });
    kept.collect()
}
