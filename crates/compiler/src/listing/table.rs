//! A table whose heading says that the step numbers are not first, or that comments stand before the keys.

use std::ops::Range;

use super::fields::Fields;
use super::marks::{Mark, StepNumber};
use crate::lexer::Document;

/// No table of steps has more columns.
const MOST_CELLS: usize = 16;

struct Heading {
    separator: char,
    number: usize,
    /// The cells with the name, and any codes beside it.
    step: Range<usize>,
}

/// The marks of the rows under such a heading, if there is one.
pub(super) fn find(document: &Document) -> Vec<Mark> {
    let mut heading = None;
    let mark = |line| {
        heading = Heading::read(document.line_text(line)).or(heading.take());
        heading.as_ref()?.mark(document, line)
    };
    (0..document.lines.len()).filter_map(mark).collect()
}

impl Heading {
    fn read(line: &str) -> Option<Self> {
        let separator = ['|', '\t', ';', ','].into_iter().find(|&separator| line.contains(separator))?;
        let title = |cell: Range<usize>| line[cell].trim_matches(|c: char| !c.is_alphabetic()).to_lowercase();
        let titles: Vec<String> = cells(line, separator).map(title).collect();
        let is_one_of = |title: &String, names: &[&str]| names.contains(&title.trim_end_matches('s'));
        let number = titles.iter().position(|title| is_one_of(title, &["step", "line"]))?;
        let name =
            titles.iter().position(|title| is_one_of(title, &["key", "key entry", "keystroke", "instruction"]))?;
        let is_step = |title: &&String| title.contains("code");
        let step = name - titles[..name].iter().rev().take_while(is_step).count()
            ..name + 1 + titles[name + 1..].iter().take_while(is_step).count();
        let is_first = titles[..number].iter().all(String::is_empty);
        let has_comments =
            titles[..name].iter().any(|title| is_one_of(title, &["comment", "remark", "note", "description"]));
        (!is_first || has_comments).then_some(Self { separator, number, step })
    }

    fn mark(&self, document: &Document, line: usize) -> Option<Mark> {
        let cells: Vec<_> = cells(document.line_text(line), self.separator).collect();
        let word_from =
            |at: usize| document.words.partition_point(|word| word.start < document.lines[line].span.start + at);
        let words_in = |first: usize, last: usize| {
            Some(word_from(cells.get(first)?.start)..word_from(cells[last.min(cells.len() - 1)].end))
        };
        let at = words_in(self.number, self.number).filter(|words| words.len() == 1)?.start;
        let number = StepNumber::of(document, &document.words[at])?;
        let body = words_in(self.step.start, self.step.end - 1).unwrap_or(at..at);
        Some(Mark { number, line, at, is_readable: Fields::is_readable(&document.words[body.clone()]), body })
    }
}

/// A separator between quotation marks is part of its cell.
fn cells(line: &str, separator: char) -> impl Iterator<Item = Range<usize>> {
    let (mut is_quoted, mut start) = (false, 0);
    let ends = line.char_indices().filter(move |&(_, c)| {
        is_quoted ^= c == '"';
        c == separator && !is_quoted
    });
    let ends = ends.map(|(at, _)| at).chain([line.len()]).take(MOST_CELLS);
    ends.map(move |end| std::mem::replace(&mut start, end + 1)..end)
}
