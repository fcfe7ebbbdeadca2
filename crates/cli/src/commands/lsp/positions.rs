//! The protocol's places: lines that end in `\n`, `\r\n` or `\r`, and UTF-16 units in them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Position {
    line: usize,
    character: usize,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Stretch {
    start: Position,
    end: Position,
}

/// A text with the bytes at which its lines start.
pub struct Positions<'t> {
    text: &'t str,
    line_starts: Vec<usize>,
}

impl<'t> Positions<'t> {
    pub fn of(text: &'t str) -> Self {
        let ends = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
        Self { text, line_starts: [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect() }
    }

    /// A position past the end of its line, or of the text, is at that end.
    pub fn byte(&self, Position { line, character }: Position) -> usize {
        let Some(&start) = self.line_starts.get(line) else { return self.text.len() };
        let mut units = 0;
        let before = self.text[start..].chars().take_while(|&c| {
            units += c.len_utf16();
            units <= character && c != '\n' && c != '\r'
        });
        start + before.map(char::len_utf8).sum::<usize>()
    }

    pub fn span(&self, Stretch { start, end }: Stretch) -> Range<usize> {
        let (start, end) = (self.byte(start), self.byte(end));
        start.min(end)..start.max(end)
    }

    /// The span of a stretch, widened to the lines that it touches.
    pub fn whole_lines(&self, Stretch { start, end }: Stretch) -> Range<usize> {
        self.span(Stretch { start: Position { character: 0, ..start }, end: Position { character: usize::MAX, ..end } })
    }

    pub fn position(&self, byte: usize) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= byte) - 1;
        Position { line, character: self.text[self.line_starts[line]..byte].encode_utf16().count() }
    }

    pub fn stretch(&self, span: &Range<usize>) -> Stretch {
        Stretch { start: self.position(span.start), end: self.position(span.end) }
    }
}
