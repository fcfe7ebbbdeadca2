//! Putting the steps in their lines.

use std::collections::BTreeMap;
use std::ops::Range;

use hp67_machine::Code;

use super::entry::Entry;
use super::style::{Style, width};

/// The lines that take the place of each line with steps, by its index.
type NewLines = BTreeMap<usize, Vec<String>>;

/// `leading` are the new steps before the first entry.
pub fn rewritten(leading: &[Code], entries: &[Entry], style: &Style) -> Option<NewLines> {
    let mut writer = Writer { leading, entries, style, next_number: 1 };
    if !entries.is_sorted_by_key(|entry| entry.line_index) {
        return writer.side_by_side();
    }
    let mut new_lines = NewLines::new();
    let mut first = 0;
    for on_line in entries.chunk_by(|one, next| one.line_index == next.line_index) {
        let lines = match on_line {
            [_] => writer.cells(first, true),
            _ => Vec::from_iter(writer.shared_line(first..first + on_line.len())),
        };
        new_lines.insert(on_line[0].line_index, lines);
        first += on_line.len();
    }
    Some(new_lines)
}

/// Writes the steps in their order, and so knows their numbers.
struct Writer<'a, 't> {
    leading: &'a [Code],
    entries: &'a [Entry<'t>],
    style: &'a Style<'a, 't>,
    next_number: usize,
}

impl Writer<'_, '_> {
    /// What an entry becomes, with the new steps around it: whole lines, or else cells.
    fn cells(&mut self, at: usize, are_lines: bool) -> Vec<String> {
        let entry = &self.entries[at];
        let mut cells = self.fresh(at, are_lines, if at == 0 { self.leading } else { &[] });
        if !entry.now.is_empty() {
            let frame = if are_lines { entry.frame() } else { entry.cell.clone() };
            cells.push(self.style.rewritten(entry, frame, self.next_number));
            self.next_number += entry.now.len();
        } else if are_lines {
            cells.extend(comment_line(entry));
        }
        cells.extend(self.fresh(at, are_lines, &entry.added));
        cells
    }

    fn fresh(&mut self, beside: usize, are_lines: bool, steps: &[Code]) -> Vec<String> {
        let numbered = steps.iter().zip(self.next_number..);
        self.next_number += steps.len();
        numbered.map(|(&code, number)| self.style.fresh(beside, are_lines, number, code)).collect()
    }

    /// A line of several steps, unless nothing is left on it.
    fn shared_line(&mut self, on_line: Range<usize>) -> Option<String> {
        let entries = &self.entries[on_line.clone()];
        let line = entries[0].line;
        let gaps: Vec<&str> = entries.windows(2).map(|pair| &line[pair[0].cell.end..pair[1].cell.start]).collect();
        let is_separator =
            |gap: &&str| gap.contains(['\t', ',', '|']) && gap.trim_matches([' ', '\t', ',', '|']).is_empty();
        let usual_gap = gaps.iter().copied().rfind(is_separator).unwrap_or(" ");
        let mut steps = String::new();
        for (at, gap_before) in on_line.zip([usual_gap].into_iter().chain(gaps)) {
            let gaps = [gap_before].into_iter().chain(std::iter::repeat(usual_gap));
            for (cell, gap) in self.cells(at, false).into_iter().zip(gaps) {
                steps.extend([if steps.is_empty() { "" } else { gap }, &cell]);
            }
        }
        let (before, after) = (&line[..entries[0].cell.start], &line[entries.last()?.cell.end..]);
        let after = if steps.is_empty() { after.trim_start() } else { after };
        Some(format!("{before}{steps}{after}")).filter(|line| !line.trim().is_empty())
    }

    /// In columns the numbers stay where they are, and the steps move from cell to cell.
    fn side_by_side(&mut self) -> Option<NewLines> {
        let entries = self.entries;
        let cells: Vec<String> = (0..entries.len()).flat_map(|at| self.cells(at, false)).collect();
        let mut placed: Vec<(&Entry, &str)> =
            entries.iter().zip(cells.iter().map(String::as_str).chain(std::iter::repeat(""))).collect();
        placed.sort_by_key(|(entry, _)| (entry.line_index, entry.cell.start));
        let rows = placed.chunk_by(|(one, _), (next, _)| one.line_index == next.line_index);
        let mut new_lines: NewLines = rows.map(|row| (row[0].0.line_index, Vec::from_iter(refilled(row)))).collect();

        // The last column grows, beside the others as long as they go on.
        let last = entries.last()?;
        let column = width(&last.line[..last.cell.start]) as usize;
        let later_rows: Vec<usize> = new_lines.range(last.line_index + 1..).map(|(&index, _)| index).collect();
        for (count, cell) in cells.iter().skip(entries.len()).enumerate() {
            let lines = new_lines.get_mut(later_rows.get(count).or(later_rows.last()).unwrap_or(&last.line_index))?;
            let start = if count < later_rows.len() { lines.pop()? + "  " } else { String::new() };
            lines.push(format!("{start:column$}{cell}"));
        }
        Some(new_lines)
    }
}

/// A row of columns with new text in its cells, unless nothing is left on it.
fn refilled(row: &[(&Entry, &str)]) -> Option<String> {
    let old = row[0].0.line;
    let mut line = String::new();
    let mut from = 0;
    for &(entry, cell) in row.iter().filter(|(_, cell)| !cell.is_empty()) {
        let gap = &old[from..entry.cell.start];
        if from > 0 && gap.trim_matches(' ').is_empty() {
            let blanks = (width(&old[..entry.cell.start]) - width(&line)).max(gap.len().min(2) as isize);
            line += &" ".repeat(blanks as usize);
        } else {
            line += gap;
        }
        line += cell;
        from = entry.cell.end;
    }
    let rest = &old[row.last()?.0.cell.end..];
    (!line.is_empty()).then(|| line + rest)
}

/// The comment of a deleted step stays, on a line of its own.
fn comment_line(entry: &Entry) -> Option<String> {
    let indentation = &entry.line[..entry.line.len() - entry.line.trim_start().len()];
    let rest = entry.line[entry.fields.last()?.span.end..].trim_start();
    let is_marked = [";", "#", "//"].iter().any(|marker| rest.starts_with(marker));
    match entry.comment {
        _ if is_marked && !rest.trim_matches([';', '#', '/', ' ']).is_empty() => Some(format!("{indentation}{rest}")),
        "" => None,
        comment => Some(format!("{indentation}; {comment}")),
    }
}
