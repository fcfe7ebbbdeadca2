//! The catalogue for a person to read.

use hp67_compiler::text::{count, printable};
use hp67_workbench::catalog::{Catalog, CatalogRow, FileCopy};

use super::reason;

pub fn write(catalog: &Catalog) -> String {
    let mut blocks: Vec<Vec<String>> = (0..catalog.rows.len()).map(|at| row_lines(at, &catalog.rows)).collect();
    if !catalog.refused.is_empty() {
        let refused = catalog.refused.iter().map(|why| format!("  {}: {}", why.name, reason(why)));
        blocks.push(["Damaged or in doubt".into()].into_iter().chain(refused).collect());
    }
    blocks.push(vec![totals(catalog)]);
    let block = |lines: &Vec<String>| lines.iter().map(|line| format!("{}\n", printable(line))).collect::<String>();
    blocks.iter().map(block).collect::<Vec<_>>().join("\n")
}

fn row_lines(at: usize, rows: &[CatalogRow]) -> Vec<String> {
    let row = &rows[at];
    let facts = match row.held.program() {
        Some(_) => format!("{}, {}", count(row.held.codes().len(), "step"), verdict(row)),
        None => "data card".into(),
    };
    let mut lines = vec![format!("{}. {}: {facts}", at + 1, row.title)];
    let mut add = |what: &str, text: String| lines.push(format!("  {what:9}{text}"));
    if !row.legends().is_empty() {
        add("legends", legends(row));
    }
    for copy in &row.copies {
        add("file", copy_words(copy));
        row.notes_on(copy).into_iter().for_each(|note| add("", format!("  {note}")));
    }
    for file in &row.examples {
        let failing = file.failures.iter().map(|(number, _)| format!(", example {number} fails"));
        add("examples", format!("{}: {} passed{}", file.source.name(), file.passed, failing.collect::<String>()));
    }
    for near in &row.near {
        add("near", format!("{}. {}", near.row + 1, rows[near.row].title));
        near.in_words().iter().for_each(|change| add("", format!("  {change}")));
    }
    lines
}

pub fn legends(row: &CatalogRow) -> String {
    row.legends().iter().map(|(key, legend)| format!("[{key}] {legend}")).collect::<Vec<_>>().join("  ")
}

pub fn verdict(row: &CatalogRow) -> String {
    match row.tally() {
        (0, 0) => "no examples".into(),
        (passed, 0) => format!("{} passed", count(passed, "example")),
        (passed, failed) => format!("{failed} of {} failed", count(passed + failed, "example")),
    }
}

fn copy_words(copy: &FileCopy) -> String {
    let names: Vec<&str> = copy.source.sides().map(|side| side.name()).collect();
    let listing = copy.listing.map(|listing| format!(", number {listing} in the file")).unwrap_or_default();
    format!("{} ({}{listing})", names.join(" and "), copy.format)
}

fn totals(catalog: &Catalog) -> String {
    let programs = catalog.rows.iter().filter(|row| row.held.program().is_some()).count();
    let mut files: Vec<&str> = catalog.rows.iter().flat_map(CatalogRow::files).collect();
    files.sort_unstable();
    files.dedup();
    format!(
        "{} and {} in {}; {} refused, {}",
        count(programs, "program"),
        count(catalog.rows.len() - programs, "data card"),
        count(files.len(), "file"),
        catalog.refused.len(),
        count(catalog.others, "other file"),
    )
}
