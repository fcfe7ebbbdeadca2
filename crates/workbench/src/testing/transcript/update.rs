//! `test --update`: new expectations in the old file.

use hp67_compiler::Diagnostic;

use super::Line;
use crate::files::text_file::{Edit, OldLine, TextFile, lines_of};
use crate::testing::example::{Exchange, Expected};
use crate::testing::fields::split_comment;

/// The file with each exchange's lines replaced by those found. Every other byte stays: comments, line ends, and lines
/// that still match.
pub fn updated(file: &[u8], found: &[(&Exchange, Vec<Line>)]) -> Result<Vec<u8>, Diagnostic> {
    let file = TextFile::new(file);
    let old = lines_of(&file.text);
    let mut edits: Vec<Edit> = Vec::new();
    for (exchange, lines) in found {
        let Expected::Lines(expected) = &exchange.expected else { continue };
        let same = |((_, old), new): &(&(usize, Line), &Line)| old.matches(new);
        let head = expected.iter().zip(lines).take_while(same).count();
        let tail = expected[head..].iter().rev().zip(lines[head..].iter().rev()).take_while(same).count();
        let mut fresh = lines[head..lines.len() - tail].iter();
        for (number, was) in &expected[head..expected.len() - tail] {
            let OldLine { start, text, end } = old[number - 1];
            let (content, comment) = split_comment(text);
            let content = start + content.len() - content.trim_start().len()..start + content.len();
            edits.push(match fresh.next() {
                Some(line) if line.matches(was) => continue,
                Some(line) => (content, line.to_string()),
                None if comment.is_empty() => (start..start + text.len() + end.len(), String::new()),
                None => (content.start..start + text.len() - comment.trim_start().len(), String::new()),
            });
        }
        let last = expected[..expected.len() - tail].last().map_or(exchange.line, |(number, _)| *number);
        if fresh.len() > 0 {
            let OldLine { start, text, end } = old[last - 1];
            // The file's last line may have no end of its own.
            let end = if end.is_empty() { old[0].end } else { end };
            edits.push((start + text.len()..start + text.len(), fresh.map(|line| format!("{end}{line}")).collect()));
        }
    }
    file.edited(&edits)
}
