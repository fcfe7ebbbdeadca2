//! A line of keys with `{NAME}` in it, which stands for the text of a value.

use std::ops::Range;

use hp67_compiler::{Diagnostic, Stroke, parse_keys};
use hp67_machine::Number;

use super::variable::checked_name;
use crate::digits::ShortNumber;

/// It can be no operand and can join no number before it, so wherever it may stand, every value means the same.
const STAND_IN: &str = "-1e-1";

#[derive(Clone, Debug)]
pub(super) struct Template {
    text: String,
    /// Where each `{NAME}` stands, and which of a row's values it is.
    blanks: Vec<(Range<usize>, usize)>,
    /// The keys before, between and after them, if each is a number by itself. Otherwise, as in `DSP {n}` or
    /// `A [{x}]`, the line is read anew for each row.
    parsed: Option<Vec<Vec<Stroke>>>,
}

/// Each `{NAME}` in a line, with its place.
pub(super) fn names_in(text: &str) -> Result<Vec<(Range<usize>, &str)>, Diagnostic> {
    let named = |(start, _)| {
        let unclosed = || Diagnostic::error("this `{` is never closed").at(text, start..start + 1);
        let end = start + text[start..].find('}').ok_or_else(unclosed)? + 1;
        Ok((start..end, checked_name(&text[start + 1..end - 1]).map_err(|error| error.at(text, start..end))?))
    };
    text.match_indices('{').map(named).collect()
}

impl Template {
    /// `names` are those of a row's values.
    pub fn new(text: &str, names: &[&str]) -> Result<Self, Diagnostic> {
        let blank = |(span, name): (Range<usize>, &str)| match names.iter().position(|&known| known == name) {
            Some(index) => Ok((span, index)),
            None => Err(Diagnostic::error(format!("no input is called `{name}`"))
                .with_help(format!("the table has {}", names.join(", ")))
                .at(text, span)),
        };
        let blanks = names_in(text)?.into_iter().map(blank).collect::<Result<_, _>>()?;
        let template = Self { text: text.into(), blanks, parsed: None };
        Ok(Self { parsed: template.parse_once(), ..template })
    }

    fn parse_once(&self) -> Option<Vec<Vec<Stroke>>> {
        let (text, places) = self.filled(|_| STAND_IN.into());
        let mut strokes = parse_keys(&text).value?.into_iter().peekable();
        let mut parts = Vec::new();
        for place in places {
            parts.push(std::iter::from_fn(|| strokes.next_if(|stroke| stroke.span.end <= place.start)).collect());
            let own = std::iter::from_fn(|| strokes.next_if(|stroke| stroke.span == place));
            if own.count() != Stroke::of_number(STAND_IN).count() {
                return None;
            }
        }
        parts.push(strokes.collect());
        Some(parts)
    }

    /// The line with a text for each `{NAME}`, and where these stand.
    fn filled(&self, text_of: impl Fn(usize) -> String) -> (String, Vec<Range<usize>>) {
        let (mut line, mut places, mut copied) = (String::new(), Vec::new(), 0);
        for (span, index) in &self.blanks {
            line += &self.text[copied..span.start];
            let start = line.len();
            line += &text_of(*index);
            places.push(start..line.len());
            copied = span.end;
        }
        (line + &self.text[copied..], places)
    }

    /// The line as one would type it for a row.
    pub fn text_for(&self, values: &[Number]) -> String {
        self.filled(|index| ShortNumber::as_keyed(values[index]).to_string()).0
    }

    /// The keys for a row. They may be put together in `buffer`.
    pub fn strokes_for<'s>(
        &'s self,
        values: &[Number],
        buffer: &'s mut Vec<Stroke>,
    ) -> Result<&'s [Stroke], Diagnostic> {
        match self.parsed.as_deref() {
            Some([whole]) => return Ok(whole),
            Some([first, rest @ ..]) => {
                buffer.clone_from(first);
                for ((_, index), after) in self.blanks.iter().zip(rest) {
                    buffer.extend(Stroke::of_number(ShortNumber::as_keyed(values[*index]).as_str()));
                    buffer.extend_from_slice(after);
                }
            }
            _ => *buffer = parse_keys(&self.text_for(values)).into_result()?,
        }
        Ok(buffer)
    }
}
