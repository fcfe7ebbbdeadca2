//! Reads the rows of one example, and accounts for every number on them: it is keyed in, it is checked, or it is a remark
//! after a checked output. One that is none of these spoils the example.

use std::ops::Range;

use hp67_compiler::Diagnostic;
use hp67_machine::{Key, Number};

use super::numeral::numerals;
use super::role::{Outputs, Role, Setting};
use super::row::{Mention, Neighbours, Row};
use super::token::{Kind, Token};
use crate::session::keys::starts_program;
use crate::testing::example::exchange::{Example, Exchange, Expected};

/// A remark in parentheses is closed within so many lines.
const MOST_REMARK_LINES: usize = 12;
/// Only so many characters on either side of a number bear on its role. The limit bounds the time.
const REACH: usize = 120;

/// Why an example is not understood, and the bytes of the page that show it.
#[derive(Clone)]
pub struct Doubt(pub Reason, pub Range<usize>);

#[derive(Clone, Copy)]
pub enum Reason {
    TooLong,
    NotKeys,
    NoKeys,
    Unreadable,
    Qualified,
    Ambiguous,
    KeysInSentence,
}

impl Doubt {
    pub fn in_page(self, text: &str) -> Diagnostic {
        let (message, help) = match self.0 {
            Reason::TooLong => ("this line of the example is too long to be read", "give each output a line"),
            Reason::NotKeys => (
                "this line of the example is not keys and their output",
                "put a remark in parentheses, or write the output in digits",
            ),
            Reason::NoKeys => ("this figure has no keys before it", "write the keys first, as in `6 A  12.00`"),
            Reason::Unreadable => (
                "this may be a result, and is not understood as a figure",
                "write it as the display shows it, with a blank before any unit",
            ),
            Reason::Qualified => (
                "the words or signs beside this figure may make it something other than the display",
                "write the output alone, and put a remark in parentheses after it",
            ),
            Reason::Ambiguous => (
                "this number could be an output or be keyed in",
                "set an output off with two blanks, and give keys the output that they lead to",
            ),
            Reason::KeysInSentence => (
                "this figure goes with keys that are named in a sentence or remark, and so cannot be checked",
                "give the keys and their output a line of their own, as in `6 A  12.00`",
            ),
        };
        Diagnostic::error(message).with_help(help).at(text, self.1)
    }
}

/// Where a row stands on its page.
#[derive(Clone, Copy)]
pub struct Context {
    /// Its line in the file.
    pub line: usize,
    pub follows_blank_line: bool,
    /// The next row starts with a key that takes a number.
    pub number_is_awaited: bool,
}

pub struct Reader<'t> {
    text: &'t str,
    example: Example,
    outputs: Outputs,
    last_key: Option<Key>,
    /// The numbers among the last keys.
    keyed: Vec<Number>,
    /// A number that was keyed in where the program's result was due. It takes a later output to prove that right.
    unproven: Option<Range<usize>>,
    /// The last keys have such a number, and no key that takes it: the `x` of `12 x` may be a unit.
    is_unproven_loose: bool,
    /// Keys were named and not pressed, so the calculator no longer stands as the text has it.
    has_missed_keys: bool,
    /// Where the last remark in parentheses is closed.
    remark_end: usize,
    is_in_new_paragraph: bool,
}

impl<'t> Reader<'t> {
    /// For the example that starts on a line of the file.
    pub fn new(text: &'t str, line: usize) -> Self {
        Self {
            text,
            example: Example { line, ..Example::default() },
            outputs: Outputs::Given,
            last_key: None,
            keyed: Vec::new(),
            unproven: None,
            is_unproven_loose: false,
            has_missed_keys: false,
            remark_end: 0,
            is_in_new_paragraph: false,
        }
    }

    pub fn has_keys(&self) -> bool {
        !self.example.exchanges.is_empty()
    }

    pub fn awaits_output(&self) -> bool {
        self.outputs == Outputs::Awaited
    }

    pub fn is_spoilt(&self) -> bool {
        self.example.fault.is_some()
    }

    pub fn spoil(&mut self, doubt: Doubt) {
        self.example.fault.get_or_insert_with(|| doubt.in_page(self.text));
    }

    pub fn finish(mut self) -> Example {
        if let Some(number) = self.unproven.take() {
            self.spoil(Doubt(Reason::Ambiguous, number));
        }
        self.example
    }

    pub fn read(&mut self, row: &Row, context: Context) {
        if let Err(doubt) = self.read_row(row, context) {
            self.spoil(doubt);
        }
    }

    /// A row is keys and results by turns, and each of its bytes belongs to one or the other.
    fn read_row(&mut self, row: &Row, context: Context) -> Result<(), Doubt> {
        self.is_in_new_paragraph |= context.follows_blank_line;
        let is_in_remark = row.span.start < self.remark_end;
        let runs_program = |keys: &Range<usize>| row.tokens[keys.clone()].iter().any(Token::starts_program);
        let leading_keys = row.leading_keys(self.neighbours(context));
        let Some(mut keys) = leading_keys.filter(|keys| !is_in_remark || runs_program(keys)) else {
            return self.read_results(row, 0..row.tokens.len(), row.span.clone(), context.line);
        };
        loop {
            self.press(row, keys.clone(), context.line)?;
            let more_keys = row.more_keys(keys.end);
            let tokens = keys.end..more_keys.unwrap_or(row.tokens.len());
            let end = more_keys.map_or(row.span.end, |first| row.tokens[first].span.start);
            self.read_results(row, tokens.clone(), row.tokens[keys.end - 1].span.end..end, context.line)?;
            self.refuse_garbled_output(&row.tokens[tokens])?;
            let Some(first) = more_keys else { return Ok(()) };
            keys = row.keys_from(first, self.neighbours(context));
            if keys.is_empty() {
                return self.read_results(row, first..row.tokens.len(), end..row.span.end, context.line);
            }
        }
    }

    fn neighbours(&self, context: Context) -> Neighbours {
        let unchecked_key = self.last_key.filter(|_| self.awaits_output());
        Neighbours { unchecked_key, number_is_awaited: context.number_is_awaited }
    }

    fn press(&mut self, row: &Row, range: Range<usize>, line: usize) -> Result<(), Doubt> {
        let tokens = &row.tokens[range.clone()];
        if let Some(number) = row.ambiguous_number(range.clone()) {
            return Err(Doubt(Reason::Ambiguous, number.span.clone()));
        }
        let drops_last_value = self.is_unproven_loose && tokens[0].is_number();
        if let Some(number) = self.unproven.clone().filter(|_| drops_last_value) {
            return Err(Doubt(Reason::Ambiguous, number));
        }
        let span = tokens[0].span.start..tokens[tokens.len() - 1].span.end;
        let keys = row.keys(range).ok_or(Doubt(Reason::NotKeys, span))?;
        self.example.exchanges.push(Exchange::new(line, keys, Expected::Figures(Vec::new())));

        let mut is_result_due = self.awaits_output() && self.last_key.is_some_and(starts_program);
        self.is_unproven_loose = false;
        for token in tokens {
            if is_result_due && token.is_number() {
                self.unproven = Some(token.span.clone());
                self.is_unproven_loose = true;
            }
            self.is_unproven_loose &= !token.takes_number();
            is_result_due |= token.starts_program();
        }
        self.keyed = tokens.iter().filter_map(|token| token.text.parse().ok()).collect();
        self.last_key = tokens.iter().rev().find_map(Token::key);
        self.outputs = Outputs::Awaited;
        self.has_missed_keys = false;
        self.remark_end = 0;
        self.is_in_new_paragraph = false;
        Ok(())
    }

    /// Keys without an output may have a remark. One bare word is more likely an unknown key or a misprinted figure.
    fn refuse_garbled_output(&self, after_keys: &[Token]) -> Result<(), Doubt> {
        let is_comment = |token: &Token| token.starts_comment || token.text.contains(['(', ';', '#']);
        let before_comment = after_keys.iter().take_while(|token| !is_comment(token));
        let words: Vec<&Token> = before_comment.filter(|token| token.kind != Kind::Separator).collect();
        let is_garbled = match words[..] {
            [] => false,
            [word] => word.text != ".",
            [first, ..] => !first.is_apart && !first.is_prose(),
        };
        if self.awaits_output() && is_garbled { Err(Doubt(Reason::NotKeys, words[0].span.clone())) } else { Ok(()) }
    }

    /// Gives a role to every numeral in a part of a row that has no keys to press.
    fn read_results(&mut self, row: &Row, tokens: Range<usize>, span: Range<usize>, line: usize) -> Result<(), Doubt> {
        let mut mentions = row.mentions(tokens.clone()).into_iter().peekable();
        let tokens = &row.tokens[tokens];
        let comments = tokens.iter().find(|token| token.starts_comment).map(|token| token.span.start);
        let column_starts: Vec<usize> =
            tokens.iter().filter(|token| token.is_apart).map(|token| token.span.start).collect();
        let mut last_result: Option<Range<usize>> = None;
        let mut scanned = span.start;
        for numeral in numerals(self.text, span.clone()) {
            while let Some(mention) = mentions.next_if(|mention| mention.span.end <= numeral.span.start) {
                // The `A` of the result `5.00 A` is its unit.
                let is_unit = last_result.as_ref().is_some_and(|result| result.end > mention.span.start);
                self.has_missed_keys |= !is_unit;
            }
            if self.has_missed_keys {
                return Err(Doubt(Reason::KeysInSentence, numeral.span));
            }
            self.open_remarks(scanned..numeral.span.start, row.span.end);
            scanned = numeral.span.end;
            let setting = Setting {
                numeral: &numeral,
                before: near_end(
                    &self.text[last_result.as_ref().map_or(span.start, |result| result.end)..numeral.span.start],
                ),
                after: near_start(&self.text[numeral.span.end..span.end]),
                follows_result: last_result.is_some(),
                is_in_parentheses: numeral.span.start < self.remark_end,
                is_apart: column_starts.binary_search(&numeral.span.start).is_ok(),
                is_under_comments: comments.is_some_and(|start| start <= numeral.span.start),
                is_echo: numeral.text.parse().is_ok_and(|number| self.keyed.contains(&number)),
                is_in_new_paragraph: self.is_in_new_paragraph,
            };
            match setting.role(self.outputs) {
                Role::Result => {
                    self.expect(&setting, line)?;
                    last_result = Some(numeral.span);
                }
                Role::Remark => {
                    // As in `You get 12 with 6 A`.
                    let precedes_keys = |keys: &Mention| keys.has_number && keys.span.start >= numeral.span.end;
                    if !setting.follows_result && mentions.peek().is_some_and(precedes_keys) {
                        return Err(Doubt(Reason::KeysInSentence, numeral.span));
                    }
                    let is_in_sentence = !setting.follows_result && !setting.is_in_parentheses;
                    if is_in_sentence && numeral.looks_displayed() && self.has_keys() {
                        self.example.unchecked.push(line);
                        self.example.unchecked.dedup();
                    }
                }
            }
        }
        let result_end = last_result.map_or(0, |result| result.end);
        self.has_missed_keys |= mentions.any(|mention| mention.span.start >= result_end);
        self.open_remarks(scanned..span.end, row.span.end);
        Ok(())
    }

    fn expect(&mut self, setting: &Setting, line: usize) -> Result<(), Doubt> {
        let doubt = |reason: Reason| Doubt(reason, setting.numeral.span.clone());
        let Some(Exchange { expected: Expected::Figures(figures), .. }) = self.example.exchanges.last_mut() else {
            return Err(doubt(Reason::NoKeys));
        };
        let figure = setting.numeral.figure().ok_or(doubt(Reason::Unreadable))?;
        if setting.is_qualified() {
            return Err(doubt(Reason::Qualified));
        }
        figures.push((line, figure));
        if self.awaits_output() {
            self.outputs = if setting.is_in_phrase() { Outputs::InWords } else { Outputs::Given };
            // Parentheses around the first output are no remark.
            self.remark_end = 0;
        }
        self.unproven = None;
        self.is_in_new_paragraph = false;
        Ok(())
    }

    /// Notes where the parentheses that open in a part of a line are closed. One that is never closed ends with its line.
    fn open_remarks(&mut self, part: Range<usize>, line_end: usize) {
        for (offset, _) in self.text[part.clone()].match_indices('(') {
            let start = part.start + offset;
            if start >= self.remark_end {
                self.remark_end = remark_length(&self.text[start..]).map_or(line_end, |length| start + length);
            }
        }
    }
}

/// The length of the parentheses that a text starts with, if they are closed soon and in their paragraph.
fn remark_length(text: &str) -> Option<usize> {
    let lines = text.split_inclusive('\n').take(MOST_REMARK_LINES).take_while(|line| !line.trim().is_empty());
    let mut depth = 0;
    for (at, byte) in lines.flat_map(str::bytes).enumerate() {
        match byte {
            b'(' => depth += 1,
            b')' if depth == 1 => return Some(at + 1),
            b')' => depth -= 1,
            _ => {}
        }
    }
    None
}

fn near_start(text: &str) -> &str {
    text.char_indices().nth(REACH).map_or(text, |(end, _)| &text[..end])
}

fn near_end(text: &str) -> &str {
    text.char_indices().nth_back(REACH).map_or(text, |(start, _)| &text[start..])
}
