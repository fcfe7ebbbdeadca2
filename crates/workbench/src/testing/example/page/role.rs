//! Whether a number that is not keyed in is a result or part of a remark.
//!
//! Until keys have an output, every number after them is one. Only then can there be remarks.

use super::numeral::Numeral;
use super::vocabulary::{JOINING, QUALIFIERS_AFTER, QUALIFIERS_BEFORE, is_among, is_dash, is_prose, words_in};

/// `The new area = 12` has so many words. A longer line is a sentence.
const MOST_STATEMENT_WORDS: usize = 3;

/// How far the last keys have come.
#[derive(Clone, Copy, PartialEq)]
pub enum Outputs {
    /// They have none yet.
    Awaited,
    /// The first stood among words, as in `x is 12`, and the rest of its paragraph may have more.
    InWords,
    Given,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Result,
    Remark,
}

/// A numeral, and what stands around it on its line.
pub struct Setting<'a> {
    pub numeral: &'a Numeral<'a>,
    /// From the keys, the last result or the start of the line, whichever is nearest.
    pub before: &'a str,
    /// Up to the next keys or the end of the line.
    pub after: &'a str,
    /// There is a result before it on the line.
    pub follows_result: bool,
    pub is_in_parentheses: bool,
    /// It stands at the start of a column after the first.
    pub is_apart: bool,
    pub is_under_comments: bool,
    /// The last keys keyed in this very number.
    pub is_echo: bool,
    /// A blank line parts it from the last keys or result.
    pub is_in_new_paragraph: bool,
}

impl Setting<'_> {
    pub fn role(&self, outputs: Outputs) -> Role {
        let is_result = match outputs {
            Outputs::Awaited => true,
            _ if self.numeral.is_printed => true,
            _ if self.is_in_parentheses => false,
            _ if self.follows_result && self.is_joined() => true,
            Outputs::InWords if !self.is_in_new_paragraph => self.is_further_result_in_words(),
            _ if self.follows_result => self.is_further_result_on_line(),
            _ => self.is_result_on_own_line(),
        };
        if is_result { Role::Result } else { Role::Remark }
    }

    /// Whether it is part of a phrase, and not plainly an output.
    pub fn is_in_phrase(&self) -> bool {
        self.follows_words() || self.counts_something()
    }

    fn follows_words(&self) -> bool {
        words_in(self.before).next().is_some()
    }

    /// Whether the words or signs beside it make it another value, or that of a register: `minus 12`, `R1 = 12`.
    pub fn is_qualified(&self) -> bool {
        let before = self.before.trim_end_matches([' ', '\t', '(', '*']);
        let mut signs = before.chars().rev();
        let has_sign = match signs.next() {
            // Several dashes lead the eye.
            Some(dash) if is_dash(dash) => !signs.next().is_some_and(is_dash),
            sign => sign.is_some_and(|sign| "±√<≠≤≥^/".contains(sign)) && !before.ends_with("//"),
        };
        let has_word_before =
            before.rsplit(|c: char| !c.is_alphabetic()).take(1).any(|word| is_among(word, QUALIFIERS_BEFORE));
        let has_fraction = self.after.starts_with(" and a ");
        let has_word_after = self.next_word().is_some_and(|word| is_among(word, QUALIFIERS_AFTER));
        let is_register = |word: &str| matches!(word.as_bytes(), [b'R' | b'S', b'0'..=b'9']);
        let names_register = before.split(|c: char| !c.is_alphanumeric()).any(is_register);
        has_sign || has_word_before || has_word_after || has_fraction || names_register
    }

    /// The word straight after it.
    fn next_word(&self) -> Option<&str> {
        let rest = self.after.trim_start_matches(')').strip_prefix([' ', '-'])?;
        words_in(rest).next().filter(|word| rest.starts_with(word))
    }

    /// As in `2 roots`.
    fn counts_something(&self) -> bool {
        !self.numeral.looks_displayed() && self.next_word().is_some_and(is_prose)
    }

    /// As in `area = 12`, `area: 12` or `area is 12`.
    fn is_stated(&self) -> bool {
        let before = self.before.trim_end_matches([' ', '*']);
        before.ends_with(['=', ':', '≈', '>', '→']) || before.ends_with(" is")
    }

    fn is_in_comment(&self) -> bool {
        let has_mark = self.before.contains([';', '#']) || self.before.contains("//");
        let starts_column = |gap: &str| self.before.split(gap).skip(1).any(|cell| words_in(cell).next().is_some());
        self.is_under_comments || has_mark || ["  ", "\t", "|"].into_iter().any(starts_column)
    }

    /// Whether only signs or words such as `then` stand between it and the result before.
    fn is_joined(&self) -> bool {
        let is_footnote = self.before.ends_with('[') && !self.numeral.looks_displayed();
        let starts_remark = self.before != " " && !self.follows_words() && self.counts_something();
        let is_comment = self.is_under_comments && !self.numeral.looks_displayed();
        words_in(self.before).all(|word| is_among(word, JOINING)) && !is_footnote && !starts_remark && !is_comment
    }

    fn is_further_result_in_words(&self) -> bool {
        if self.is_stated() {
            return true;
        }
        let is_count_in_comment = self.follows_result && self.is_in_comment() && !self.numeral.looks_displayed();
        let is_echo_in_words = self.is_echo && self.follows_words();
        !is_echo_in_words && !is_count_in_comment
    }

    fn is_further_result_on_line(&self) -> bool {
        if self.is_echo || self.numeral.is_word() && !self.numeral.looks_displayed() {
            false
        } else if self.is_in_comment() {
            self.numeral.looks_displayed() && self.is_stated()
        } else {
            self.numeral.looks_displayed() || self.is_stated() && !self.counts_something()
        }
    }

    fn is_result_on_own_line(&self) -> bool {
        let looks_displayed = self.numeral.looks_displayed();
        let words_before = words_in(self.before).count();
        let prose_after = words_in(self.after).filter(|word| is_prose(word)).count();
        if self.is_under_comments {
            return false;
        }
        if self.numeral.is_word() {
            return words_before == 0 && prose_after == 0;
        }
        if words_before == 0 {
            let starts_sentence = self.counts_something() && prose_after >= 2;
            let is_later_in_sentence = self.before.contains(char::is_numeric);
            return self.is_apart || !starts_sentence && !is_later_in_sentence;
        }
        let is_statement = self.is_stated() && words_before <= MOST_STATEMENT_WORDS && prose_after <= 1;
        if looks_displayed {
            self.is_apart || is_statement || words_before + prose_after == 1
        } else {
            !self.is_in_new_paragraph && (is_statement || self.is_apart && prose_after == 0)
        }
    }
}
