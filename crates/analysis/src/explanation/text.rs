//! The parts of an explanation as plain text.

use std::fmt;

use super::chapter::Chapter;
use super::tables::UsesTable;
use super::words::wrapped;
use super::{ExplainedLine, Explanation};

const INDENT: usize = 4;
/// Comments line up after the longest line that has one, or here at the latest.
const LATEST_COMMENTS: usize = 56;
const WIDEST_CELL: usize = 36;
const WIDEST_SUMMARY: usize = 112;

impl Explanation {
    /// Its text below the title: each chapter, each table and the glossary.
    pub fn paragraphs(&self) -> Vec<String> {
        let absence = self.chapters.is_empty().then(|| "There are no steps to explain.".to_owned());
        let chapters = self.chapters.iter().map(Chapter::to_string);
        let tables = self.tables.iter().map(UsesTable::to_string);
        let glossary = (!self.glossary.is_empty()).then(|| self.glossary.join("\n"));
        absence.into_iter().chain(chapters).chain(tables).chain(glossary).map(|text| text.trim_end().into()).collect()
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = (!self.title.is_empty()).then(|| self.title.clone());
        writeln!(f, "{}", Vec::from_iter(title.into_iter().chain(self.paragraphs())).join("\n\n"))
    }
}

impl fmt::Display for Chapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}  ({})", self.title, self.step_ranges())?;
        for line in self.summary.iter().flat_map(|line| wrapped(line, WIDEST_SUMMARY)) {
            writeln!(f, "  {line}")?;
        }
        let margin = self.lines.iter().map(|line| line.step_span().len()).max().unwrap_or(0);
        let indented = |line: &ExplainedLine, text: &str| format!("{:1$}{text}", "", INDENT * line.depth);
        let commented = self.lines.iter().filter(|line| !line.comment.is_empty());
        let width =
            commented.map(|line| indented(line, &line.text).chars().count()).max().unwrap_or(0).min(LATEST_COMMENTS);
        let mut row = |steps: &str, text: String| writeln!(f, "{}", format!("  {steps:margin$}  {text}").trim_end());
        self.heading.iter().try_for_each(|heading| row("", format!("; {heading}")))?;
        for line in &self.lines {
            line.heading.iter().try_for_each(|heading| row("", indented(line, &format!("; {heading}"))))?;
            let text = indented(line, &line.text);
            row(
                &line.step_span(),
                if line.comment.is_empty() { text } else { format!("{text:width$}  ; {}", line.comment) },
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for UsesTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = [self.titles].into_iter().chain(self.rows.iter().map(|row| row.each_ref().map(String::as_str)));
        let rows: Vec<[Vec<String>; 4]> = rows.map(|row| row.map(|cell| wrapped(cell, WIDEST_CELL))).collect();
        let width = |column: usize| {
            rows.iter().flat_map(|row| &row[column]).map(|part| part.chars().count()).max().unwrap_or(0)
        };
        let widths = [0, 1, 2, 3].map(width);
        for row in &rows {
            for at in 0..row.iter().map(Vec::len).max().unwrap_or(0) {
                let cells = row
                    .iter()
                    .zip(widths)
                    .map(|(cell, width)| format!("{:width$}   ", cell.get(at).map_or("", String::as_str)));
                writeln!(f, "{}", cells.collect::<String>().trim_end())?;
            }
        }
        Ok(())
    }
}
