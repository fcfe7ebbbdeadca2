//! A program's instructions in a form that fits any width.

use std::ops::RangeInclusive;

use hp67_workbench::player::Block;
use serde::Serialize;

/// A line of this length was ended by its margin. A shorter one was meant to end, and a longer one is a paragraph.
const FULL_LINE: RangeInclusive<usize> = 55..=100;

/// A paragraph or an item has a line end only where one is meant, and may have keys between backticks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Passage {
    Paragraph {
        text: String,
    },
    /// It starts with its number or dash.
    Item {
        text: String,
    },
    /// It is set out with blanks.
    Columns {
        text: String,
    },
    Table {
        rows: Vec<Vec<String>>,
    },
}

impl Passage {
    pub(crate) fn all_of(instructions: &str) -> Vec<Self> {
        let mut passages = Vec::new();
        for block in Block::all_of(instructions) {
            match block {
                Block::Table(rows) => passages.push(Self::Table { rows }),
                Block::Text(lines) => {
                    let parts = lines.chunk_by(|line, next| !is_paragraph(line) && !is_paragraph(next));
                    passages.extend(parts.flat_map(Self::of_lines));
                }
            }
        }
        passages
    }

    fn of_lines(lines: &[String]) -> Vec<Self> {
        if lines.iter().any(|line| has_columns(line)) {
            return vec![Self::Columns { text: lines.join("\n") }];
        }
        let passage = |lines: &[String]| {
            let text = joined(lines);
            if starts_item(&lines[0]) { Self::Item { text } } else { Self::Paragraph { text } }
        };
        lines.chunk_by(|_, next| !starts_item(next)).map(passage).collect()
    }
}

fn joined(lines: &[String]) -> String {
    let mut text = String::new();
    for line in lines {
        text += line.trim();
        text.push(if FULL_LINE.contains(&line.chars().count()) { ' ' } else { '\n' });
    }
    text.trim_end().into()
}

fn is_paragraph(line: &str) -> bool {
    line.chars().count() > *FULL_LINE.end()
}

/// Two blanks after a sentence part no columns.
fn has_columns(line: &str) -> bool {
    let line = line.trim();
    let is_gap = |(at, _): (usize, &str)| !line[..at].ends_with(['.', ':', '?', '!']);
    !is_paragraph(line) && (line.contains("   ") || line.match_indices("  ").any(is_gap))
}

fn starts_item(line: &str) -> bool {
    let (mark, _) = line.trim_start().split_once(' ').unwrap_or_default();
    mark == "-" || mark.strip_suffix('.').is_some_and(|number| number.parse::<u8>().is_ok())
}
