//! The editor's completion and hover. Its places count UTF-16 units.

use std::ops::Range;

use hp67_compiler::ReadOptions;
use hp67_compiler::authoring::Manuscript;
use serde::Serialize;

/// The answer to a question about a place in the editor.
#[derive(Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Assistance {
    /// The words that it is about.
    pub range: (usize, usize),
    /// What to show beside them, or nothing.
    pub hover: String,
    /// What could be written in their place, each with its meaning.
    pub completions: Vec<(String, String)>,
}

impl Assistance {
    pub(crate) fn hover(text: &str, at: usize, options: &ReadOptions) -> Self {
        let Some(hover) = Manuscript::read(text, options).hover(byte_at(text, at)) else { return Self::default() };
        Self { range: in_units(text, hover.span), hover: hover.text, ..Self::default() }
    }

    pub(crate) fn completions(text: &str, at: usize, options: &ReadOptions) -> Self {
        let offers = Manuscript::read(text, options).completions(byte_at(text, at));
        let completions = offers.words.into_iter().map(|offer| (offer.word, offer.detail)).collect();
        Self { range: in_units(text, offers.span), completions, ..Self::default() }
    }
}

fn byte_at(text: &str, at: usize) -> usize {
    let mut units = 0;
    let before = text.chars().take_while(|character| {
        units += character.len_utf16();
        units <= at
    });
    before.map(char::len_utf8).sum()
}

fn in_units(text: &str, span: Range<usize>) -> (usize, usize) {
    [span.start, span.end].map(|end| text[..end].encode_utf16().count()).into()
}
