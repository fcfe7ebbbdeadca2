//! Which lines of a page belong to its examples.

use std::ops::Range;

use hp67_compiler::page::{Gap, Page, Word, listing_words};
use hp67_machine::{Instruction, Key};

use super::numeral::numerals;
use super::reader::{Context, Doubt, Reader, Reason};
use super::row::{Neighbours, Row};
use super::token::{Columns, Kind, Token};
use super::vocabulary::is_among;
use crate::testing::example::exchange::Example;

/// How the titles of an example's columns start.
const KEYS_TITLES: [&str; 2] = ["keystroke", "press"];
const OUTPUT_TITLES: [&str; 3] = ["output", "display", "result"];
const COMMENT_TITLES: [&str; 5] = ["comment", "remark", "description", "note", "explanation"];
/// The headings that follow the examples on the Museum's pages.
const ENDINGS: [&str; 7] =
    ["the program", "program listing", "listing", "register use", "register usage", "registers", "go back to"];
/// Even a page that is copied as one line has less between two headings. The limit bounds the time.
const LONGEST_ROW: usize = 6_000;
/// A caption such as `Here is another example:` has at most so many words.
const MOST_CAPTION_WORDS: usize = 6;
/// So many lines of keys may lead up to the one that shows them to be an example.
const MOST_OPENING_LINES: usize = 20;

pub fn has_examples(text: &str) -> bool {
    let Ok(page) = Page::cut(text) else { return false };
    let has_heading = (0..page.lines.len()).any(|line| heading(page.words_on(line)).is_some());
    has_heading || page.words.iter().any(may_start_example) && !examples_on(&page).is_empty()
}

pub fn examples(text: &str) -> Vec<Example> {
    match Page::cut(text) {
        Ok(page) => examples_on(&page),
        Err(error) => vec![Example { line: 1, fault: Some(error), ..Example::default() }],
    }
}

fn examples_on(page: &Page) -> Vec<Example> {
    let mut outline = Outline::new(page);
    let mut number = 1;
    let mut counted = 0;
    for (at, line) in page.lines.iter().enumerate() {
        number += page.text[counted..line.span.start].matches('\n').count();
        counted = line.span.start;
        outline.read_line(at, number);
    }
    outline.finish()
}

/// Where a line stands.
#[derive(Clone, Copy, PartialEq)]
enum Region {
    /// Only what is plainly an example starts one.
    Outside,
    /// Under a caption such as `Example`, where any keys start one.
    Announced,
    Inside,
}

struct Outline<'p, 't> {
    page: &'p Page<'t>,
    /// For each word.
    is_listing: Vec<bool>,
    /// The last line with a heading. A caption above it only introduces a heading.
    last_heading: Option<usize>,
    readers: Vec<Reader<'t>>,
    region: Region,
    columns: Columns,
    /// The example's lines are the items of a list.
    has_bullets: bool,
    /// The first figure outside the examples that a sentence gives as the result of some keys.
    stray_result: Option<Doubt>,
    /// A sentence under the last caption has named keys.
    has_announced_keys: bool,
}

impl<'p, 't> Outline<'p, 't> {
    fn new(page: &'p Page<'t>) -> Self {
        let mut is_listing = vec![false; page.words.len()];
        for words in listing_words(page) {
            is_listing[words].fill(true);
        }
        Self {
            page,
            is_listing,
            last_heading: (0..page.lines.len()).rfind(|&line| heading(page.words_on(line)).is_some()),
            readers: Vec::new(),
            region: Region::Outside,
            columns: Columns::default(),
            has_bullets: false,
            stray_result: None,
            has_announced_keys: false,
        }
    }

    fn finish(mut self) -> Vec<Example> {
        if let (Some(doubt), Some(first)) = (self.stray_result, self.readers.first_mut()) {
            first.spoil(doubt);
        }
        self.readers.into_iter().map(Reader::finish).collect()
    }

    /// The words of a line and their bytes, up to any listing.
    fn before_listing(&self, line: usize) -> (&'p [Word<'t>], Range<usize>) {
        let words = self.page.words_on(line);
        let span = self.page.lines[line].span.clone();
        match self.page.lines[line].words.clone().position(|word| self.is_listing[word]) {
            Some(first) => (&words[..first], span.start..words[first].start),
            None => (words, span),
        }
    }

    fn read_line(&mut self, line: usize, number: usize) {
        let (mut words, mut span) = self.before_listing(line);
        let has_listing = words.len() < self.page.words_on(line).len();
        while let Some((titles, columns)) = heading(words) {
            self.read_words(line, number, &words[..titles.start], span.start..words[titles.start].start);
            self.readers.push(Reader::new(self.page.text, number));
            self.region = Region::Inside;
            self.columns = columns;
            self.has_bullets = false;
            span.start = words[titles.end - 1].span().end;
            words = &words[titles.end..];
        }
        // Keys that still wait for their output keep the example open.
        let awaits_output = self.readers.last().is_some_and(Reader::awaits_output);
        if ends_examples(words) && !awaits_output {
            self.region = Region::Outside;
        }
        self.read_words(line, number, words, span);
        if has_listing {
            self.region = Region::Outside;
        }
    }

    fn read_words(&mut self, line: usize, number: usize, words: &[Word], span: Range<usize>) {
        if words.is_empty() {
            return;
        }
        if self.region != Region::Inside {
            self.look_for_example(line, number, words, span.clone());
        }
        let Some(reader) =
            self.readers.last_mut().filter(|reader| self.region == Region::Inside && !reader.is_spoilt())
        else {
            return;
        };
        if span.len() > LONGEST_ROW {
            return reader.spoil(Doubt(Reason::TooLong, words[0].span()));
        }
        // No example starts with the key for minus, and none has a quotation after it.
        let is_quoted = self.page.text[words[0].span().end..].starts_with(" `");
        self.has_bullets |= is_bullet(&words[0]) && (!reader.has_keys() || is_quoted);
        let row = Row::new(self.page.text, span, words, self.columns, self.has_bullets);
        let next_row = self.row(line + 1, self.has_bullets);
        let context = Context {
            line: number,
            follows_blank_line: self.page.lines[line].blanks_above > 0,
            number_is_awaited: next_row.is_some_and(|next| next.tokens.first().is_some_and(uses_number)),
        };
        if let Some(reader) = self.readers.last_mut() {
            reader.read(&row, context);
        }
    }

    fn row(&self, line: usize, has_bullets: bool) -> Option<Row<'t>> {
        let (words, span) = (line < self.page.lines.len()).then(|| self.before_listing(line))?;
        let is_readable = !words.is_empty() && span.len() <= LONGEST_ROW;
        is_readable.then(|| Row::new(self.page.text, span, words, self.columns, has_bullets))
    }

    /// Enters the examples if some words outside them start one.
    fn look_for_example(&mut self, line: usize, number: usize, words: &[Word], span: Range<usize>) {
        if is_comment(self.page.line_text(line)) || span.len() > LONGEST_ROW {
            return;
        }
        let is_caption = words.len() <= MOST_CAPTION_WORDS && words.iter().any(says_example);
        if is_caption && self.last_heading.is_none_or(|heading| heading < line) {
            self.region = Region::Announced;
            self.has_announced_keys = false;
        }
        let starts_with_number = words.iter().take(2).any(|word| word.text.ends_with(|c: char| c.is_ascii_digit()));
        if self.region == Region::Outside && !starts_with_number && !words.iter().any(may_start_example) {
            return;
        }
        let row = Row::new(self.page.text, span, words, self.columns, true);
        if self.starts_example(&row, line) {
            if self.readers.is_empty() {
                self.readers.push(Reader::new(self.page.text, number));
            }
            self.region = Region::Inside;
            self.has_bullets = is_bullet(&words[0]);
        } else if self.stray_result.is_none() {
            self.stray_result = self.stray_result_in(&row);
        }
    }

    fn starts_example(&self, row: &Row, line: usize) -> bool {
        let Some(keys) = row.leading_keys(Neighbours::default()) else { return false };
        let is_announced = self.region == Region::Announced && row.tokens[keys].iter().any(uses_number);
        if is_announced || self.is_plain_example(row) {
            return true;
        }
        let follows_on = |next: &usize| self.page.lines.get(*next).is_some_and(|next| next.blanks_above == 0);
        let below = (line + 1..).take(MOST_OPENING_LINES).take_while(follows_on).map_while(|next| self.row(next, true));
        let mut lines_of_keys = below.take_while(|next| next.leading_keys(Neighbours::default()).is_some());
        lines_of_keys.any(|next| self.is_plain_example(&next))
    }

    /// Whether a row can be nothing else, as `12 A: 13.00` or `R/S -> 7` cannot. A user key is no step of a listing.
    fn is_plain_example(&self, row: &Row) -> bool {
        let Some(range) = row.leading_keys(Neighbours::default()) else { return false };
        let (keys, rest) = (&row.tokens[range.clone()], &row.tokens[range.end..]);
        let is_step_number = keys[0].text.len() == 3 && keys[0].text.starts_with('0') && !keys[0].looks_displayed();
        let has_argument = keys[0].is_number() && !is_step_number && keys.get(1).is_some_and(|next| !next.is_apart);
        let has_figure = rest.iter().any(|token| token.text.contains(char::is_numeric));
        let separator = rest.first().filter(|token| token.kind == Kind::Separator && has_figure);
        let has_arrow = separator.is_some_and(|separator| separator.text.contains(['>', '→', '⇒', '⟶']));
        let is_sentence = rest.first().is_some_and(Token::is_prose) && !has_figure;
        let runs_program = keys.iter().any(Token::starts_program);
        let has_enter = keys.iter().any(|key| key.key() == Some(Instruction::Enter.into()));
        let has_user_key = keys.iter().any(Token::is_user_key);
        if has_argument && has_user_key {
            return !is_sentence;
        }
        if has_argument {
            let has_output = separator.is_some() || rest.first().is_some_and(Token::looks_displayed);
            return has_output && (runs_program || has_enter);
        }
        // A letter and a number may be a register and what it holds.
        let may_be_register = has_user_key && range.start == 0 && !has_arrow;
        let goes_on_from_example = !self.readers.is_empty() && !keys[0].is_number();
        goes_on_from_example && runs_program && has_figure && !may_be_register
    }

    /// The figure in a sentence such as `With this, 6 A gives 12`. Under a caption, any figure after any keys is one.
    fn stray_result_in(&mut self, row: &Row) -> Option<Doubt> {
        let is_announced = self.region == Region::Announced;
        let start = if is_announced && self.has_announced_keys {
            row.span.start
        } else {
            let mut mentions = row.mentions(0..row.tokens.len()).into_iter();
            mentions.find(|mention| mention.has_number || is_announced)?.span.end
        };
        self.has_announced_keys = is_announced;
        let figure = numerals(self.page.text, start..row.span.end).into_iter().find(|one| !one.is_word())?;
        let is_result = is_announced || row.announces_result(start..figure.span.end);
        is_result.then_some(Doubt(Reason::KeysInSentence, figure.span))
    }
}

/// Whether it is a key that a number is keyed in for.
fn uses_number(token: &Token) -> bool {
    token.takes_number() || matches!(token.key(), Some(Key::Instruction(Instruction::Arithmetic(_))))
}

/// A quick test for the keys that show a line to be an example, which spares most prose a closer look.
fn may_start_example(word: &Word) -> bool {
    let mut names = word.text.split(|c: char| !c.is_alphabetic() && c != '/');
    names.any(|name| is_among(name, "A B C D E R/S GSB ENTER ENT"))
}

fn says_example(word: &Word) -> bool {
    is_among(word.text.trim_matches(['*', '_', '.']), "example examples")
}

fn is_bullet(word: &Word) -> bool {
    ["-", "*", "+"].contains(&word.text)
}

/// The comments of source are its author's notes. A line that starts with `#` may be a caption in Markdown.
fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with([';', '@']) || line.trim_start().starts_with("//")
}

fn is_title(word: &Word, titles: &[&str]) -> bool {
    let text = word.text.trim_start_matches(['*', '_']);
    titles.iter().any(|title| text.get(..title.len()).is_some_and(|start| start.eq_ignore_ascii_case(title)))
}

/// The titles of a heading, and the columns under it. In the midst of a line, only capitals tell it from prose.
fn heading(words: &[Word]) -> Option<(Range<usize>, Columns)> {
    let at = words.windows(2).position(|pair| {
        let has_titles = is_title(&pair[0], &KEYS_TITLES) && is_title(&pair[1], &OUTPUT_TITLES);
        let has_capitals = pair.iter().all(|word| word.text.starts_with(char::is_uppercase));
        has_titles && (pair[0].gap == Gap::Line || has_capitals)
    })?;
    let comments = words.get(at + 2).filter(|word| is_title(word, &COMMENT_TITLES));
    let titles = if comments.is_some() { 3 } else { 2 };
    Some((at..at + titles, Columns::under(&words[at], &words[at + 1], comments)))
}

fn ends_examples(words: &[Word]) -> bool {
    let start = words.iter().take(3).map(|word| word.text.trim_matches(['*', '_', '.']).to_lowercase());
    let start = start.collect::<Vec<String>>().join(" ");
    ENDINGS.contains(&&*start) || ["line key", "step key"].iter().any(|titles| start.starts_with(titles))
}
