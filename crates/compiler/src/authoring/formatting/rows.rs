//! The lines of source, each taken apart into its number, its steps and its comment.

use std::ops::Range;

use crate::authoring::term::Term;
use crate::characters::LINE_ENDS;
use crate::lexer::{Token, tokens};

const TAB_WIDTH: usize = 8;

/// A line of the text, and what becomes of its steps.
pub(super) struct Row<'s> {
    /// Without its line end.
    pub span: Range<usize>,
    pub indentation: usize,
    /// What stands before any comment, without outer blanks.
    pub content: Range<usize>,
    pub number: Option<Range<usize>>,
    pub terms: &'s [Term],
    /// From its marker, without the blanks after it. It is empty if there is none.
    pub comment: Range<usize>,
    /// The lines that take the place of its number and steps.
    pub new_lines: Vec<String>,
}

impl Row<'_> {
    /// Whether it has a step or a step number, unlike a directive or a comment.
    pub fn has_steps(&self) -> bool {
        self.number.is_some() || !self.terms.is_empty()
    }
}

pub(super) fn of<'s>(text: &str, mut terms: &'s [Term], numbers: &[Range<usize>]) -> Vec<Row<'s>> {
    let mut numbers = numbers.iter().cloned().peekable();
    let (mut rows, mut start) = (Vec::new(), 0);
    for line in text.split(LINE_ENDS) {
        let end = start + line.len();
        let marker = tokens(&text[..end], start).find(|(token, _)| *token == Token::Break);
        let comment_start = marker.map_or(end, |(_, comment)| comment.start);
        let content_start = end - line.trim_start().len();
        let on_line;
        (on_line, terms) = terms.split_at(terms.partition_point(|term| term.span.start < end));
        rows.push(Row {
            span: start..end,
            indentation: text[start..content_start].chars().map(|c| if c == '\t' { TAB_WIDTH } else { 1 }).sum(),
            content: content_start..content_start + text[content_start..comment_start].trim_end().len(),
            number: numbers.next_if(|number| number.start < end),
            terms: on_line,
            comment: comment_start..comment_start + text[comment_start..end].trim_end().len(),
            new_lines: Vec::new(),
        });
        start = end + 1;
    }
    rows
}
