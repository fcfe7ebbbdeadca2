//! One line of a page's example, told apart into keys, a figure and a remark.

use hp67_compiler::{is_keys, parse_keys};
use hp67_machine::{Instruction, Key};

use super::figure::Figure;
use crate::Keys;

/// A line with more words than this is prose.
const MOST_WORDS: usize = 60;

pub enum Row {
    Prose,
    Exchange(Keys, Option<Figure>),
    Unknown,
}

/// The example is set in columns. A page that was copied from a browser has single blanks instead.
#[derive(Clone, Copy)]
pub struct Columns {
    /// A line that is indented further starts with an output.
    keys_end: usize,
}

impl Columns {
    pub fn under(heading: &str) -> Option<Self> {
        let has_columns = words(heading, None).get(1)?.is_apart;
        has_columns.then_some(Self { keys_end: indentation(heading) + 7 })
    }
}

struct Word<'t> {
    text: &'t str,
    /// It starts a column after the first.
    is_apart: bool,
}

fn indentation(line: &str) -> usize {
    line.chars().take_while(|c| "> \t".contains(*c)).map(|c| if c == '\t' { 8 } else { 1 }).sum()
}

fn words(line: &str, columns: Option<Columns>) -> Vec<Word<'_>> {
    let is_indented = columns.is_some_and(|columns| indentation(line) > columns.keys_end);
    let line = line.trim_start_matches(['>', ' ', '\t']);
    let cells = line.split('\t').flat_map(|cell| cell.split("  ")).filter(|cell| !cell.trim().is_empty());
    let words = cells.enumerate().flat_map(|(cell, text)| {
        let word = move |(at, text)| Word { text, is_apart: at == 0 && (cell > 0 || is_indented) };
        text.split_whitespace().enumerate().map(word)
    });
    // An arrow may lead from the keys to the output, and a rule may underline the heading.
    let is_ornament = |word: &Word| {
        ["→", "->", "=>", "⇒"].contains(&word.text) || word.text.contains("---") || word.text.contains("```")
    };
    words.filter(|word| !is_ornament(word)).take(MOST_WORDS + 1).collect()
}

pub fn read_row(line: &str, columns: Option<Columns>) -> Row {
    let spaced = line.replace("***", " *** ");
    let all = words(&spaced, columns);
    let stars = all.iter().position(|word| word.text == "***");
    let words = &all[..stars.unwrap_or(all.len())];
    let is_item = |word: &Word| !word.is_apart && word.text.strip_suffix('.').is_some_and(|n| n.parse::<u8>().is_ok());
    let wordy = words.iter().filter(|word| is_wordy(word)).count();
    if all.len() > MOST_WORDS || words.is_empty() || is_item(&words[0]) && wordy >= 2 && stars.is_none() {
        return Row::Prose;
    }
    let figures: Vec<_> = (0..words.len()).filter_map(|at| Some((at, figure_at(words, at)?))).collect();
    for (at, (mut figure, end)) in figures.iter().rev().cloned() {
        let place = Place { before: &words[..at], word: &words[at], after: &words[end..] };
        let is_last =
            words[at].is_apart || figures.iter().all(|(other, (figure, _))| *other < end || !figure.looks_displayed());
        if is_last
            && (stars.is_some() && place.after.is_empty() || place.is_output(&figure, columns.is_some()))
            && let Some(keys) = keys(place.before)
        {
            figure.is_printed = stars.is_some();
            return Row::Exchange(keys, Some(figure));
        }
    }
    // Keys alone, perhaps with a remark in a column of its own. One word there is more likely a garbled output.
    let remark = words.iter().position(|word| word.is_apart && is_wordy(word)).filter(|&at| at + 1 < words.len());
    if let Some(keys) = keys(&words[..remark.unwrap_or(words.len())]).filter(|_| stars.is_none()) {
        return if keys.strokes.is_empty() { Row::Prose } else { Row::Exchange(keys, None) };
    }
    let has_output = stars.is_some() || figures.iter().any(|&(at, _)| words[at].is_apart);
    let is_sentence = wordy >= 2 && 2 * wordy + usize::from(is_wordy(&words[0])) > words.len();
    let is_caption = is_wordy(&words[0]) && figures.iter().all(|(_, (figure, _))| !figure.looks_displayed());
    if !has_output && (is_sentence || is_caption) { Row::Prose } else { Row::Unknown }
}

/// A number in its line.
struct Place<'w> {
    before: &'w [Word<'w>],
    word: &'w Word<'w>,
    after: &'w [Word<'w>],
}

impl Place<'_> {
    /// Whether the number is shown, and not keyed in.
    fn is_output(&self, figure: &Figure, has_columns: bool) -> bool {
        let last_key = |words| keys(words).and_then(|keys| keys.strokes.last()?.key());
        let starts_program =
            |key| matches!(key, Key::User(_) | Key::Instruction(Instruction::RunStop | Instruction::GoSub(_)));
        let takes_number =
            |key| starts_program(key) || matches!(key, Key::Instruction(Instruction::Enter | Instruction::Store(_)));
        let keys_after = keys(self.after).filter(|keys| !keys.strokes.is_empty());
        let is_taken =
            keys_after.iter().flat_map(|keys| &keys.strokes).filter_map(|stroke| stroke.key()).any(takes_number);
        let is_remark = self.after.first().is_none_or(|next| next.is_apart || self.after.iter().any(is_wordy));
        match last_key(self.before) {
            _ if self.word.is_apart => figure.looks_displayed() || !is_taken,
            None => !has_columns && is_remark && keys_after.is_none() && figure.looks_displayed(),
            // A unit such as `%` or `deg` is a key too, but a result is likelier than a number that nothing takes.
            Some(key) if starts_program(key) => !is_taken && (is_remark || keys_after.is_some()),
            Some(Key::Instruction(Instruction::Enter)) if has_columns => false,
            Some(_) => is_remark && keys_after.is_none() && figure.looks_displayed(),
        }
    }
}

/// The figure that starts at a word, and where it ends.
fn figure_at(words: &[Word], at: usize) -> Option<(Figure, usize)> {
    let with_exponent = |at: usize| Figure::read(&format!("{} {}", words[at].text, words.get(at + 1)?.text));
    // In `A 1.5  12` the 12 is an exponent.
    if at > 0 && (at > 1 || words[0].is_apart) && with_exponent(at - 1).is_some() {
        return None;
    }
    with_exponent(at).map(|figure| (figure, at + 2)).or_else(|| Some((Figure::read(words[at].text)?, at + 1)))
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
