//! Lines of comment, which go with the step below them.

use std::ops::Range;

use crate::Origin;
use crate::characters::{LINE_ENDS, printable};
use crate::lexer::{directive_on, is_declaration, starts_comment};

/// Gives each step the comments above it, from this part of the text. Returns those after the last.
pub(crate) fn place(text: &str, part: Range<usize>, steps: &mut [Origin]) -> Vec<String> {
    let mut unread = part.start;
    let mut up_to = |end: usize| -> Vec<String> {
        let lines = text.get(unread..end.min(part.end)).unwrap_or_default().split(LINE_ENDS);
        let comments = lines.filter_map(comment_on).map(|comment| printable(comment).into()).collect();
        // The rest of a step's own line is no line of comment.
        if end >= unread {
            unread = text[end..].find(LINE_ENDS).map_or(text.len(), |length| end + length);
        }
        comments
    };
    for step in steps {
        step.heading = up_to(step.span.start);
    }
    up_to(part.end)
}

fn comment_on(line: &str) -> Option<&str> {
    let line = line.trim_start_matches(['|', ' ', '\t']);
    let start = match directive_on(line) {
        // Their text is the whole rest of the line.
        Some(("@TITLE" | "@KEY", _)) => None,
        // A name keeps its own comment.
        Some(_) if is_declaration(line) => None,
        Some(_) => [";", "#", "//"].iter().filter_map(|marker| line.find(marker)).min(),
        None => starts_comment(line).then_some(0),
    };
    start.map(|start| without_marker(&line[start..]))
}

pub(super) fn without_marker(comment: &str) -> &str {
    let comment = comment.trim_start().trim_start_matches([';', '#', '/']);
    comment.strip_prefix(' ').unwrap_or(comment).trim_end()
}
