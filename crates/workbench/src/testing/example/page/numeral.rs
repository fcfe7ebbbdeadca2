//! Finds everything in a stretch of text that could be a result, whether or not it can be read.
//!
//! It looks at the characters themselves, so that no way of cutting a line into words can hide a digit.

use std::ops::Range;

use super::vocabulary::{NUMBER_WORDS, is_among, is_dash};
use crate::testing::example::figure::{CURRENCY_SIGNS, Figure, TIMES_SIGNS};

/// A number with its sign and its power of ten, a number in words, or `Error`.
pub struct Numeral<'t> {
    pub text: &'t str,
    pub span: Range<usize>,
    /// It is marked `***`.
    pub is_printed: bool,
}

impl Numeral<'_> {
    pub fn figure(&self) -> Option<Figure> {
        let mut figure = Figure::read(self.text)?;
        figure.is_printed = self.is_printed;
        Some(figure)
    }

    /// Whether the calculator could have shown it so. A whole number is as likely to be a count in a sentence.
    pub fn looks_displayed(&self) -> bool {
        self.text.trim_end_matches('.').contains('.') || self.text == "Error"
    }

    pub fn is_word(&self) -> bool {
        self.text.starts_with(char::is_alphabetic)
    }
}

/// Those in a part of a text. The digits of a name, such as `R1`, `m²`, `2nd` or `HP-67`, are none.
pub fn numerals(text: &str, part: Range<usize>) -> Vec<Numeral<'_>> {
    let mut found = Vec::new();
    let mut at = part.start;
    while let Some(offset) = text[at..part.end].find(char::is_alphanumeric) {
        let first = at + offset;
        let rest = &text[first..part.end];
        let word = &rest[..length_while(rest, |c| c.is_alphabetic() && !c.is_numeric())];
        let span = if word.is_empty() {
            first - sign_length(&text[at..first])..first + number_length(rest)
        } else {
            first..first + word.len() + name_length(word, &rest[word.len()..])
        };
        let written = &text[span.clone()];
        let is_numeral = match word {
            "" => !is_ordinal(written),
            _ => is_among(word, NUMBER_WORDS) || word.eq_ignore_ascii_case("error"),
        };
        at = span.end;
        if is_numeral {
            found.push(Numeral { text: written, span, is_printed: starts_with_stars(&text[at..part.end]) });
        }
    }
    found
}

pub fn starts_with_stars(text: &str) -> bool {
    let text = text.trim_start_matches([' ', '\t', '|']);
    text.starts_with("***") || text.starts_with(r"\*\*\*")
}

fn length_while(text: &str, is_part: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(is_part).len()
}

fn is_ordinal(number: &str) -> bool {
    is_among(number.trim_start_matches(char::is_numeric).trim_end_matches('.'), "st nd rd th")
}

/// How much of what follows a word makes a name with it.
fn name_length(word: &str, after: &str) -> usize {
    let model = after.strip_prefix(|c| c == ' ' || is_dash(c)).unwrap_or(after);
    let is_model = after.starts_with(is_dash) || model.starts_with("67") || model.starts_with("97");
    if word == "HP" && is_model && length_while(model, |c| c.is_ascii_digit()) == 2 {
        return after.len() - model.len() + 2;
    }
    let index = &after[..mantissa_length(after)];
    let is_one_digit = index.trim_end_matches('.').chars().count() == 1 && index.starts_with(char::is_numeric);
    if is_one_digit { index.len() } else { 0 }
}

/// How much of the text before a digit belongs to its number: a point, a currency and a sign.
fn sign_length(before: &str) -> usize {
    let is_point = before.ends_with(['.', ',']) && !before.ends_with("..") && before != ",";
    let rest = if is_point { &before[..before.len() - 1] } else { before };
    before.len() - rest.trim_end_matches(|c| is_dash(c) || CURRENCY_SIGNS.contains(&c)).len()
}

fn number_length(text: &str) -> usize {
    let (mantissa, rest) = text.split_at(mantissa_length(text));
    mantissa.len() + exponent_length(rest, mantissa.contains('.'))
}

/// Digits with all that clings to them, so that `1O.00`, `12k`, `1/2` and `12.00-` are each one and cannot be read.
fn mantissa_length(text: &str) -> usize {
    for (at, c) in text.char_indices() {
        let after = &text[at + c.len_utf8()..];
        let clings = match c {
            '.' => after.starts_with(char::is_numeric) || !text[..at].contains('.'),
            ',' | '\'' | '’' | '/' | ':' | '+' => after.starts_with(char::is_numeric),
            '^' | '⁻' | '⁺' => true,
            _ if is_dash(c) => !after.starts_with(|next: char| next.is_alphabetic() || next == '>' || is_dash(next)),
            _ => c.is_alphanumeric(),
        };
        if !clings {
            return at;
        }
    }
    text.len()
}

/// How much of what follows a mantissa is its power of ten: ` × 10⁻³`, ` E-3`, or ` -03` as the display has it.
fn exponent_length(after: &str, has_point: bool) -> usize {
    let mark = after.trim_start_matches([' ', '\t']);
    let up_to_end_of = |number: &str| after.len() - number.len() + mantissa_length(number);
    let factor = mark.trim_start_matches('(').strip_prefix(TIMES_SIGNS).map(str::trim_start);
    if let Some(power) = factor.and_then(|factor| factor.strip_prefix("10")) {
        return up_to_end_of(power.trim_start_matches(['^', '*', '(', '{']));
    }
    let power = mark.strip_prefix("EEX").or(mark.strip_prefix(['e', 'E'])).map(str::trim_start);
    if let Some(power) = power.filter(|power| unsigned(power).starts_with(char::is_numeric)) {
        return up_to_end_of(unsigned(power));
    }
    let (digits, rest) = unsigned(mark).split_at(mantissa_length(unsigned(mark)));
    let is_two_digits = digits.len() == 2 && digits.bytes().all(|byte| byte.is_ascii_digit());
    let counts_something = rest.strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
        && mark.starts_with(|c| matches!(c, '1'..='9'));
    if has_point && is_two_digits && !counts_something { up_to_end_of(unsigned(mark)) } else { 0 }
}

fn unsigned(text: &str) -> &str {
    text.strip_prefix(|c| c == '+' || is_dash(c)).unwrap_or(text)
}
