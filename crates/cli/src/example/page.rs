//! The worked examples on a page: the lines under each heading `Keystrokes  Outputs`.
//!
//! A line is keys, a figure, or both, with any remark after them; or it is prose. One that is neither spoils its
//! example, so that a misread page cannot pass.

use hp67_compiler::{Diagnostic, is_keys, parse_keys};

use super::figure::Figure;
use super::{Example, Exchange, Expected};
use crate::session::Keys;

/// A line with more words than this is prose.
const MOST_WORDS: usize = 60;

pub fn has_examples(text: &str) -> bool {
    text.lines().any(is_heading)
}

pub fn examples(text: &str) -> Vec<Example> {
    let (mut examples, mut is_inside, mut open_remarks) = (Vec::<Example>::new(), false, 0);
    for (line, number) in text.lines().zip(1..) {
        if is_heading(line) {
            examples.push(Example { line: number, ..Example::default() });
            (is_inside, open_remarks) = (true, 0);
            continue;
        }
        is_inside &= !ends_examples(line);
        let Some(example) = examples.last_mut().filter(|_| is_inside) else { continue };
        // A remark that is never closed must not swallow the keys after it.
        let has_keys = || matches!(read_row(&without_remarks(line, &mut 0)), Row::Exchange(..));
        if open_remarks > 0 && (line.trim().is_empty() || !line.contains(')') && has_keys()) {
            open_remarks = 0;
        }
        let is_understood = match read_row(&without_remarks(line, &mut open_remarks)) {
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

enum Row {
    Prose,
    Exchange(Keys, Option<Figure>),
    Unknown,
}

struct Word<'t> {
    text: &'t str,
    /// More than one blank stands before it.
    is_apart: bool,
}

fn words(line: &str) -> Vec<Word<'_>> {
    let line = line.trim_start_matches(['>', ' ', '\t']);
    let cells = line.split('\t').flat_map(|cell| cell.split("  ")).filter(|cell| !cell.trim().is_empty());
    let words = cells.enumerate().flat_map(|(cell, text)| {
        text.split_whitespace().enumerate().map(move |(at, text)| Word { text, is_apart: cell > 0 && at == 0 })
    });
    // An arrow may lead from the keys to the output, and a rule may underline the heading.
    let is_ornament = |word: &Word| {
        ["→", "->", "=>", "⇒"].contains(&word.text) || word.text.contains("---") || word.text.contains("```")
    };
    words.filter(|word| !is_ornament(word)).take(MOST_WORDS + 1).collect()
}

fn read_row(line: &str) -> Row {
    let spaced = line.replace("***", " *** ");
    let all = words(&spaced);
    if all.len() > MOST_WORDS {
        return Row::Prose;
    }
    let stars = all.iter().position(|word| word.text == "***");
    let words = &all[..stars.unwrap_or(all.len())];
    // The figure is the last number that has nothing but keys before it.
    let figures: Vec<_> =
        (0..words.len()).filter_map(|at| Some((at, figure_at(words, at, stars.is_some())?))).collect();
    for &(at, (ref figure, end)) in figures.iter().rev() {
        let rest = &words[end..];
        let is_keyed_in = !words[at].is_apart && !rest.is_empty() && keys(rest).is_some();
        let is_followed = figures.iter().any(|(later, _)| *later >= end) && !words[at].is_apart;
        let has_remark = rest.is_empty() || words[at].is_apart || rest[0].is_apart || rest.iter().any(is_wordy);
        if !is_keyed_in
            && !is_followed
            && has_remark
            && let Some(keys) = keys(&words[..at])
        {
            let mut figure = figure.clone();
            figure.is_printed = stars.is_some();
            return Row::Exchange(keys, Some(figure));
        }
    }
    // Keys alone, perhaps with a remark in a column of its own. One word there is more likely a garbled output.
    let remark = words
        .iter()
        .position(|word| word.is_apart && is_wordy(word))
        .filter(|&at| figures.is_empty() && at + 1 < words.len());
    match keys(&words[..remark.unwrap_or(words.len())]) {
        _ if words.is_empty() => Row::Prose,
        Some(keys) if stars.is_none() => Row::Exchange(keys, None),
        _ => {
            let wordy = words.iter().filter(|word| is_wordy(word)).count();
            let has_output = stars.is_some() || figures.iter().any(|&(at, _)| words[at].is_apart);
            let is_sentence = wordy >= 2 && 2 * wordy > words.len();
            let is_caption = figures.is_empty() && is_wordy(&words[0]);
            if !has_output && (is_sentence || is_caption) { Row::Prose } else { Row::Unknown }
        }
    }
}

/// The figure that starts at a word, and where it ends.
fn figure_at(words: &[Word], at: usize, is_starred: bool) -> Option<(Figure, usize)> {
    let with_exponent = |at: usize| Figure::read(&format!("{} {}", words[at].text, words.get(at + 1)?.text));
    // In `1.5  12` the 12 is an exponent, unless the 1.5 is to be keyed in.
    if at > 1 && with_exponent(at - 1).is_some() {
        return None;
    }
    let (figure, end) =
        with_exponent(at).map(|figure| (figure, at + 2)).or_else(|| Some((Figure::read(words[at].text)?, at + 1)))?;
    (figure.looks_displayed() || end == words.len() && is_starred || words[at].is_apart && keys_end(words, end))
        .then_some((figure, end))
}

/// Whether no key follows.
fn keys_end(words: &[Word], at: usize) -> bool {
    words.get(at).is_none_or(is_wordy)
}

fn keys(words: &[Word]) -> Option<Keys> {
    let text = words.iter().map(|word| word.text).collect::<Vec<_>>().join(" ");
    // What starts a comment in our own files means nothing on a page.
    let strokes = (!text.contains([';', '#']) && is_keys(&text)).then(|| parse_keys(&text).value)??;
    Some(Keys { text, strokes })
}

/// A word of prose, and no key.
fn is_wordy(word: &Word) -> bool {
    word.text.chars().filter(|c| c.is_lowercase()).count() >= 2 && !is_keys(word.text)
}
