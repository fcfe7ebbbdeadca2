//! The words and the line at a place in the text.

use std::ops::Range;

use crate::cells::Page;
use crate::characters::LINE_ENDS;
use crate::compiled::one_line;
use crate::diagnostic::shortened;
use crate::word::{Gap, Word};

/// Of a longer line, a doubt shows the start.
const LONGEST_SHOWN: usize = 80;
/// A name and its key codes are among so many words.
const REACH: usize = 8;

/// Those that lie in a span, wholly or in part.
pub(super) fn words_in<'p>(page: &'p Page, span: &Range<usize>) -> &'p [Word<'p>] {
    let from = page.words.partition_point(|word| word.span().end <= span.start);
    &page.words[from..page.words.partition_point(|word| word.start < span.end).max(from)]
}

/// The first few words from a byte on.
pub(super) fn rest_of_line<'p>(page: &'p Page, start: usize) -> &'p [Word<'p>] {
    let words = words_in(page, &(start..page.text.len()));
    words[..words.len().min(REACH)].chunk_by(|_, next| next.gap != Gap::Line).next().unwrap_or_default()
}

/// The line on which a span starts, as a doubt shows it.
pub(super) fn line_at(page: &Page, span: &Range<usize>) -> String {
    let start = page.text[..span.start].rfind(LINE_ENDS).map_or(0, |end| end + 1);
    let start = if span.start - start > LONGEST_SHOWN { span.start } else { start };
    one_line(&shortened(page.text[start..].split(LINE_ENDS).next().unwrap_or_default(), LONGEST_SHOWN))
}

/// Whether a word has the small letters of a comment.
pub(super) fn is_prose(word: &Word) -> bool {
    word.text.chars().filter(char::is_ascii_lowercase).count() > 2
}
