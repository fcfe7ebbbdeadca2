//! The items of x11-calc's text files: colours, labels and hex numbers. Lines mean nothing to it.

use std::ops::Range;

use hp67_machine::UserKey;

use super::card::cut_short;
use crate::{Diagnostic, Legends};

pub(super) struct Items<'t> {
    text: &'t str,
    at: usize,
}

/// What stands between two commas or blanks.
pub(super) struct Field<'t> {
    pub text: &'t str,
    pub span: Range<usize>,
    pub has_comma: bool,
}

impl Field<'_> {
    pub fn digits(&self) -> &str {
        self.text.strip_prefix("0x").or(self.text.strip_prefix("0X")).unwrap_or(self.text)
    }

    pub fn is_hex(&self) -> bool {
        !self.digits().is_empty() && self.digits().bytes().all(|byte| byte.is_ascii_hexdigit())
    }

    pub fn value(&self) -> Option<u32> {
        u32::from_str_radix(self.digits(), 16).ok().filter(|_| self.is_hex())
    }
}

impl<'t> Items<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, at: 0 }
    }

    /// What follows any white space.
    fn rest(&mut self) -> &'t str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    fn take(&mut self, mark: char) -> bool {
        let is_there = self.rest().starts_with(mark);
        self.at += usize::from(is_there);
        is_there
    }

    pub fn is_at_end(&mut self) -> bool {
        self.rest().is_empty()
    }

    pub fn is_at_lettering(&mut self) -> bool {
        self.rest().starts_with(['#', '\''])
    }

    /// Whether there is a next item, and a line ends between this field and it.
    pub fn is_on_a_line_after(&mut self, field: &Field) -> bool {
        !self.is_at_end() && self.text[field.span.end..self.at].contains('\n')
    }

    pub fn error(&self, span: &Range<usize>, message: String) -> Diagnostic {
        Diagnostic::error(message).at(self.text, span.clone())
    }

    /// Passes any number of colours, and returns the labels that follow them.
    pub fn lettering(&mut self) -> Result<Vec<&'t str>, Diagnostic> {
        let mut labels = Vec::new();
        while self.take('#') {
            match self.next() {
                Some(colour) if colour.is_hex() => {}
                Some(colour) if !self.is_at_end() => {
                    return Err(self.error(&colour.span, "this colour is not a hex number".into()));
                }
                _ => return Err(cut_short("it ends in a colour")),
            }
        }
        while self.take('\'') {
            let (start, number) = (self.at - 1, labels.len() + 1);
            let Some((label, _)) = self.text[self.at..].split_once('\'') else {
                return Err(match self.rest().contains('\n') {
                    true => self.error(&(start..start + 1), format!("label {number} has no closing quote")),
                    false => cut_short(format!("it ends in label {number}")),
                });
            };
            self.at += label.len() + 1;
            self.take(',');
            labels.push(label);
        }
        Ok(labels)
    }
}

impl<'t> Iterator for Items<'t> {
    type Item = Field<'t>;

    fn next(&mut self) -> Option<Field<'t>> {
        let rest = Some(self.rest()).filter(|rest| !rest.is_empty())?;
        let text = &rest[..rest.find(|c: char| c == ',' || c.is_whitespace()).unwrap_or(rest.len())];
        let span = self.at..self.at + text.len();
        self.at = span.end;
        Some(Field { text, span, has_comma: self.take(',') })
    }
}

/// The ten legends that a card's labels start with, and the label after them: its title or number.
pub(super) fn legends_and_title<'t>(labels: &[&'t str]) -> (Legends, &'t str) {
    let mut legends = Legends::default();
    UserKey::ALL.into_iter().zip(labels).for_each(|(key, legend)| legends.set(key, legend));
    (legends, labels.get(UserKey::ALL.len()).unwrap_or(&""))
}
