//! Where the keys are on one line of a page. All that they leave is searched for results.

use std::ops::Range;

use hp67_compiler::page::Word;
use hp67_machine::{Instruction, Key};

use super::numeral::starts_with_stars;
use super::token::{Columns, Kind, Token, tokens};
use super::vocabulary::{CAPTIONS, GIVING, LEAD_INS, PRESSING};
use crate::Keys;
use crate::session::keys::starts_program;

/// No line of an example has more keys between two figures. The limit bounds the time.
const MOST_KEYS: usize = 60;
/// In `B and the display is 7`, the word that announces a result comes within so many of the key.
const MOST_WORDS_TO_RESULT: usize = 4;

/// The tokens of a line, without its bullet or the number of its caption.
pub struct Row<'t> {
    text: &'t str,
    pub tokens: Vec<Token<'t>>,
    /// The bytes of the page that are to be accounted for.
    pub span: Range<usize>,
    has_columns: bool,
}

/// What the lines above and below say about a number at either end of a row.
#[derive(Clone, Copy, Default)]
pub struct Neighbours {
    /// The last key, if it has no output yet.
    pub unchecked_key: Option<Key>,
    /// The next line starts with a key that takes a number.
    pub number_is_awaited: bool,
}

/// Keys that are named in a sentence or a remark, and so are not pressed.
pub struct Mention {
    /// With the number before them.
    pub span: Range<usize>,
    pub has_number: bool,
}

impl<'t> Row<'t> {
    /// `words` are those within `span`. With `has_bullets`, a sign before them is no key.
    pub fn new(text: &'t str, span: Range<usize>, words: &[Word], columns: Columns, has_bullets: bool) -> Self {
        let text = &text[..span.end];
        let mut row = Self { text, tokens: tokens(text, words, columns), span, has_columns: columns.are_set() };
        if has_bullets && row.has_bullet() {
            row.skip(1);
        }
        row.skip(row.numbering());
        row
    }

    fn has_bullet(&self) -> bool {
        matches!(&self.tokens[..], [bullet, next, ..] if ["-", "*", "+"].contains(&bullet.text) && !next.is_apart)
    }

    fn skip(&mut self, count: usize) {
        if let Some(last) = self.tokens.drain(..count).next_back() {
            self.span.start = last.span.end;
        }
    }

    /// How many tokens only number the line: `Example 2`, or the `2.` of `2. 6 A`.
    fn numbering(&self) -> usize {
        let is_count = |token: &Token| {
            let digits = token.text.trim_end_matches(['.', ')']);
            digits.len() == 1 && digits.parse::<u8>().is_ok() && !token.is_apart
        };
        let is_keyed = |at: usize| self.tokens.get(at).is_some_and(|next| next.key().is_some() && !next.is_apart);
        match &self.tokens[..] {
            [caption, count, ..] if caption.is_among(CAPTIONS) && is_count(count) && !is_keyed(2) => 2,
            [count, number, ..] if is_count(count) && count.text.ends_with(['.', ')']) => {
                usize::from(number.is_number() && is_keyed(2) || number.is_among(PRESSING))
            }
            _ => 0,
        }
    }

    /// The keys that the line starts with, after any words such as `Now press`.
    pub fn leading_keys(&self, neighbours: Neighbours) -> Option<Range<usize>> {
        let is_lead_in = |token: &&Token| match token.kind {
            Kind::Text => token.is_among(LEAD_INS),
            kind => kind == Kind::Separator && !token.text.contains(['=', '→', '-']),
        };
        let first = self.tokens.iter().take_while(is_lead_in).count();
        Some(self.keys_from(first, neighbours)).filter(|keys| !keys.is_empty())
    }

    /// The keys from a token on, up to what may be their output.
    pub fn keys_from(&self, first: usize, neighbours: Neighbours) -> Range<usize> {
        let is_pressed = |&at: &usize| {
            let token = &self.tokens[at];
            match token.kind {
                _ if token.starts_comment => false,
                Kind::Key(_) => true,
                Kind::Number => self.is_keyed_in(at, at == first, neighbours),
                // Without a result after it, the number in `6 A [12]` is itself the result.
                Kind::Group => !is_bare_number(token.text) || self.has_number_after(at),
                Kind::Separator | Kind::Text => false,
            }
        };
        first..first + (first..self.tokens.len()).take_while(is_pressed).count()
    }

    /// The keys of these tokens, unless they make no sense together.
    pub fn keys(&self, range: Range<usize>) -> Option<Keys> {
        let mut text = String::new();
        let mut end = 0;
        for token in &self.tokens[range] {
            if token.span.start > end {
                text.push(' ');
            }
            text += &if token.kind == Kind::Group { token.text.into() } else { token.text.replace(['[', ']'], "") };
            end = token.span.end;
        }
        text.trim().parse().ok()
    }

    /// The keys and numbers from a token to the end of its cell.
    fn cell(&self, at: usize) -> &[Token<'t>] {
        let rest = self.tokens.get(at..).unwrap_or_default();
        let is_close = |(offset, token): &(usize, &Token)| token.is_pressable() && (*offset == 0 || !token.is_apart);
        &rest[..rest.iter().enumerate().take(MOST_KEYS).take_while(is_close).count()]
    }

    fn has_number_after(&self, at: usize) -> bool {
        self.tokens[at + 1..].iter().take(MOST_KEYS).any(Token::is_number)
    }

    /// Whether a later number is set off as an output, by its column or by an arrow.
    fn leads_to_figure(&self, at: usize) -> bool {
        let is_set_off = |pair: &[Token]| pair[1].is_number() && (pair[1].is_apart || pair[0].kind == Kind::Separator);
        self.tokens[at..].windows(2).take(MOST_KEYS).any(is_set_off)
    }

    /// Whether a number is keyed in. It takes a key that uses it to show that, and any other number is an output.
    fn is_keyed_in(&self, at: usize, is_first: bool, neighbours: Neighbours) -> bool {
        let number = &self.tokens[at];
        let keys_before = if is_first { &[] } else { &self.tokens[..at] };
        if starts_with_stars(&self.text[number.span.end..]) {
            return false;
        }
        if is_in_exponent(keys_before) && !number.is_apart {
            return true;
        }
        let follows_start_on_line = keys_before.last().is_some_and(Token::starts_program);
        let key_before = if is_first { neighbours.unchecked_key } else { self.tokens[at - 1].key() };
        let follows_start = follows_start_on_line || key_before.is_some_and(starts_program);
        let follows_enter = key_before == Some(Instruction::Enter.into());
        let after = &self.cell(at)[1..];
        let is_taken = after.iter().any(Token::takes_number);
        let leads_to_figure = self.leads_to_figure(at);

        if after.first().is_some_and(|next| next.key().is_some()) {
            // The `A` of `5.00 A` is a unit, and so are keys such as `%` and `deg`.
            let is_alone_with_letter = matches!(after, [key] if key.is_user_key());
            let has_unit = !is_taken && !leads_to_figure && after.len() == 1 && is_unit(&after[0]);
            return if number.is_apart {
                let may_have_unit = is_alone_with_letter && (number.looks_displayed() || !leads_to_figure);
                is_taken && !may_have_unit || leads_to_figure && !number.looks_displayed()
            } else if follows_start_on_line || follows_start && number.looks_displayed() {
                is_taken || leads_to_figure
            } else {
                !has_unit || follows_enter
            };
        }
        if number.is_apart || follows_start_on_line {
            return false;
        }
        let stands_as_keys = !follows_start && (self.has_columns || follows_enter || !number.looks_displayed());
        match self.after_remark(at + 1) {
            None => stands_as_keys && neighbours.number_is_awaited,
            Some(next) if next.takes_number() => stands_as_keys || leads_to_figure,
            // `1 2 A` keys in 12.
            Some(next) if next.is_number() && !next.is_apart => is_taken && !follows_start && number.text.len() == 1,
            // The output is the number itself.
            Some(next) => next.is_number() && self.has_columns && follows_enter,
        }
    }

    /// The token at a place, or the one after the parentheses that open there.
    fn after_remark(&self, at: usize) -> Option<&Token<'t>> {
        let mut rest = self.tokens[at..].iter();
        if self.tokens.get(at)?.text.starts_with('(') {
            rest.find(|token| token.text.contains(')'));
        }
        rest.next()
    }

    /// A figure between two user keys, with the decimals of the line's last, may as well be the first key's output.
    pub fn ambiguous_number(&self, keys: Range<usize>) -> Option<&Token<'t>> {
        let decimals = |token: &Token| token.text.split_once('.').map(|(_, decimals)| decimals.len());
        let last = self.tokens.iter().rfind(|token| token.looks_displayed()).and_then(decimals)?;
        let is_ambiguous = |three: &&[Token]| {
            let is_like_last = three[1].looks_displayed() && decimals(&three[1]) == Some(last);
            is_like_last && three[0].starts_program() && three[2].starts_program()
        };
        let is_shown_by_columns = self.has_columns && self.has_number_after(keys.end - 1);
        self.tokens[keys].windows(3).find(is_ambiguous).map(|three| &three[1]).filter(|_| !is_shown_by_columns)
    }

    /// Where more keys start on the line, after an output or a remark in parentheses.
    pub fn more_keys(&self, results: usize) -> Option<usize> {
        let mut depth = 0;
        let mut has_figure = false;
        let mut has_words = false;
        for (at, token) in self.tokens.iter().enumerate().skip(results) {
            let is_prose_column = token.is_apart && token.is_prose() && !token.text.starts_with('(');
            if token.starts_comment || has_figure && is_prose_column {
                return None;
            }
            let follows_only_remarks = at > results && !has_figure && !has_words;
            let goes_on = follows_only_remarks && token.is_pressable() && self.cell(at).iter().any(Token::takes_number);
            if depth == 0 && (goes_on && !token.is_apart || has_figure && self.starts_keys(at)) {
                return Some(at);
            }
            depth += token.text.matches('(').count();
            has_figure |= token.text.contains(char::is_numeric);
            has_words |= depth == 0;
            depth = depth.saturating_sub(token.text.matches(')').count());
        }
        None
    }

    /// Whether what follows an output is keys, and no unit or remark.
    fn starts_keys(&self, at: usize) -> bool {
        let cell = self.cell(at);
        let Some(first_key) = cell.iter().take(2).position(|token| token.key().is_some()) else { return false };
        let after_cell = &self.tokens[at + cell.len()..];
        let is_output_next = match after_cell {
            [separator, number, ..] if separator.kind == Kind::Separator => number.is_number(),
            [number, ..] => number.looks_displayed(),
            [] => false,
        };
        let has_output = is_output_next || cell[first_key..].iter().any(Token::looks_displayed);
        let runs_program = cell.iter().any(Token::starts_program);
        let is_sum = matches!(cell[first_key].key(), Some(Key::Instruction(Instruction::Arithmetic(_))));
        if runs_program {
            has_output || cell.len() > 1 && !cell[0].looks_displayed()
        } else {
            has_output && !self.has_columns && !is_sum
        }
    }

    /// The keys that are named among some tokens which are not keys themselves.
    pub fn mentions(&self, range: Range<usize>) -> Vec<Mention> {
        let tokens = &self.tokens[range];
        let mention = |(at, key): (usize, &Token)| {
            key.key()?;
            let before = tokens[..at].last();
            let number = before.filter(|number| key.takes_number() && is_argument(number));
            let is_ordered = before.is_some_and(|verb| verb.is_among(PRESSING));
            let is_result_near = tokens[at + 1..].iter().take(MOST_WORDS_TO_RESULT).any(|word| word.is_among(GIVING));
            let has_result = is_result_near || tokens.get(at + 1).is_some_and(is_arrow);
            let is_in_brackets = self.text[key.span.end..].starts_with(']') && key.text != "b";
            let is_plainly_key = key.starts_program() && (is_in_brackets || !key.is_user_key());
            let is_named = key.starts_program() && !key.text.starts_with('a') || key.text.contains(char::is_uppercase);
            let is_mention = number.is_some() || is_plainly_key || is_ordered || has_result && is_named;
            let start = number.map_or(key.span.start, |number| number.span.start);
            is_mention.then(|| Mention { span: start..key.span.end, has_number: number.is_some() })
        };
        tokens.iter().enumerate().filter_map(mention).collect()
    }

    /// Whether a word or a sign in these bytes announces a result.
    pub fn announces_result(&self, span: Range<usize>) -> bool {
        let mut later = self.tokens.iter().filter(|token| span.contains(&token.span.start));
        later.any(|token| token.kind == Kind::Separator || token.is_among(GIVING))
    }
}

/// Whether it is a number as it stands before a key in a sentence. With a point at its end, it ends the sentence.
fn is_argument(token: &Token) -> bool {
    let number = token.text.trim_start_matches(['(', '-', '.']);
    number.starts_with(|c: char| c.is_ascii_digit()) && number.ends_with(|c: char| c.is_ascii_digit())
}

fn is_arrow(token: &Token) -> bool {
    token.kind == Kind::Separator && token.text.contains(['>', '→', '⇒', '⟶', ':'])
}

fn is_unit(key: &Token) -> bool {
    let is_unit_key = matches!(key.key(), Some(Key::Instruction(Instruction::Percent | Instruction::Angle(_))));
    is_unit_key || key.is_among("mean sec min")
}

/// Whether a group has a number and no word such as `AFTER` or `ENTER`.
fn is_bare_number(group: &str) -> bool {
    let inside = group.split(']').next().unwrap_or(group);
    inside.contains(char::is_numeric) && inside.matches(char::is_alphabetic).count() <= 1
}

fn is_in_exponent(keys: &[Token]) -> bool {
    let last = keys.iter().rfind(|token| token.key() != Some(Instruction::ChangeSign.into()));
    last.and_then(Token::key) == Some(Instruction::EnterExponent.into())
}
