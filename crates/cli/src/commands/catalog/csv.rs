//! The catalogue for a spreadsheet, in which a title must stay text.

use hp67_compiler::text::printable;
use hp67_workbench::catalog::{Catalog, CatalogRow, NearCopy};

use super::text::{legends, verdict};

/// Without the byte order mark, Excel takes UTF-8 for an older encoding.
const HEADING: &str = "\u{feff}number,title,kind,steps,legends,files,formats,examples,near\r\n";

/// Text with no other words than these may be taken for a number, a date or a time.
const VALUE_WORDS: &str = "e t am pm true false january february march april may june july august september october \
    november december jan feb mar apr jun jul aug sep sept oct nov dec";

pub fn write(catalog: &Catalog) -> String {
    let lines = catalog.rows.iter().zip(1..).map(|(row, number)| line(row, number, &catalog.rows));
    [HEADING.into()].into_iter().chain(lines).collect()
}

fn line(row: &CatalogRow, number: usize, rows: &[CatalogRow]) -> String {
    let near = |near: &NearCopy| format!("{}. {} ({})", near.row + 1, rows[near.row].title, near.in_words().join("; "));
    let near = row.near.iter().map(near);
    let cells = [
        number.to_string(),
        text_cell(&row.title),
        if row.held.program().is_some() { "program" } else { "data" }.into(),
        row.held.codes().len().to_string(),
        text_cell(&legends(row)),
        text_cell(&row.files().join(" | ")),
        text_cell(&row.formats().join(" | ")),
        text_cell(&verdict(row)),
        text_cell(&near.collect::<Vec<_>>().join(" | ")),
    ];
    cells.join(",") + "\r\n"
}

/// Quotes alone do not keep a spreadsheet from running a formula, or from making `1-2` a date. A `'` does.
fn text_cell(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_value_word = |word: &str| VALUE_WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    let is_value = !text.is_empty() && words.all(is_value_word);
    format!("\"{}{}\"", if is_formula || is_value { "'" } else { "" }, printable(text).replace('"', "\"\""))
}
