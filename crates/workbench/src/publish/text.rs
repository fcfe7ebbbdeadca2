//! A page as plain text, and as Markdown, which has the same blocks between fences.

use hp67_compiler::page::{LISTING_TITLES, Section, mark};
use hp67_machine::UserKey;

use super::page::Page;
use super::rows::{ExampleRow, ListingRow, WorkedExample};
use crate::testing::example::published::{HEADING, TITLES};

/// Longer keys push their own output aside, and no other.
const WIDEST_KEYS: usize = 44;

pub fn plain(page: &Page) -> String {
    let mut blocks = vec![mark(), page.title.clone(), page.key_codes_note()];
    blocks.extend(card(page, str::to_owned).map(|rows| rows.join("\n")));
    blocks.extend(sections(page, ["", ""], |lines| lines.join("\n")));
    blocks.join("\n\n") + "\n"
}

pub fn markdown(page: &Page) -> String {
    let mut blocks = vec![format!("# {}", escaped(&page.title)), mark(), page.key_codes_note()];
    blocks.extend(card(page, escaped).map(|mut rows| {
        rows.insert(1, "|---".to_owned() + &"|:-:".repeat(5) + "|");
        rows.join("\n")
    }));
    blocks.extend(sections(page, ["## ", "### "], fenced));
    blocks.join("\n\n") + "\n"
}

fn sections(page: &Page, [section_mark, example_mark]: [&str; 2], block: fn(&[String]) -> String) -> Vec<String> {
    let mut blocks = Vec::new();
    for section in Section::ALL.into_iter().filter(|&section| page.has(section)) {
        blocks.push(format!("{section_mark}{}", section.heading()));
        match section {
            Section::Instructions => blocks.push(block(&page.instructions)),
            Section::Examples => {
                for (worked, number) in page.examples.iter().zip(1..) {
                    blocks.extend([format!("{example_mark}{HEADING} {number}"), block(&example(worked))]);
                }
            }
            Section::Listing => blocks.push(block(&listing(page))),
            Section::Usage => {
                blocks.push(block(&Vec::from_iter(page.usage.iter().map(|(what, used)| format!("{what:11}{used}")))));
            }
        }
    }
    blocks
}

/// The legends under their keys, if there are any.
fn card(page: &Page, escape: fn(&str) -> String) -> Option<Vec<String>> {
    let (plain, shifted) = page.legend_rows();
    let keys: Vec<_> = UserKey::ALL[..plain.len()].iter().map(UserKey::to_string).collect();
    let rows = [("Key", &keys[..]), ("Alone", plain), ("After f", shifted)].into_iter();
    let rows = rows.filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()));
    let rows: Vec<Vec<String>> = rows
        .map(|(name, cells)| [name.into()].into_iter().chain(cells.iter().map(|cell| escape(cell))).collect())
        .collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(WIDEST_KEYS);
    let line = |row: &Vec<String>| {
        row.iter().enumerate().map(|(column, cell)| format!("| {cell:0$} ", width(column))).collect::<String>() + "|"
    };
    (rows.len() > 1).then(|| rows.iter().map(line).collect())
}

fn comment(text: &str) -> String {
    format!("; {text}").trim_end().into()
}

fn example(example: &WorkedExample) -> Vec<String> {
    let widths = example.rows.iter().map(|row| match row {
        ExampleRow::Output { keys, output, .. } => (keys.chars().count(), output.chars().count()),
        ExampleRow::Remark(_) => (0, 0),
    });
    let [keys_title, outputs_title] = TITLES;
    let (left, right) = widths.fold((keys_title.len(), outputs_title.len()), |(left, right), (keys, output)| {
        (if keys > WIDEST_KEYS { left } else { left.max(keys) }, right.max(output))
    });
    let mut lines: Vec<_> = example.introduction.iter().map(|text| comment(text)).collect();
    lines.extend(example.fields.iter().cloned());
    lines.push(format!("\n{keys_title:left$}   {outputs_title:>right$}"));
    lines.extend(example.rows.iter().map(|row| match row {
        ExampleRow::Remark(text) => comment(text),
        ExampleRow::Output { keys, output, place, remark } => {
            let line = format!("{keys:left$} | {output:>right$} {place}");
            if remark.is_empty() { line.trim_end().into() } else { format!("{} | {remark}", line.trim_end()) }
        }
    }));
    lines
}

fn listing(page: &Page) -> Vec<String> {
    let line = |[step, entry, key_codes, comment]: [&str; 4]| {
        format!("{step:4}  {entry:14}{key_codes:>9}  {comment}").trim_end().to_owned()
    };
    let mut lines = page.directives.clone();
    lines.extend((!lines.is_empty()).then(String::new));
    lines.push(line(LISTING_TITLES));
    for row in &page.listing {
        match row {
            ListingRow::Heading(heading) => {
                lines.extend([String::new()].into_iter().chain(heading.iter().map(|text| comment(text))));
            }
            ListingRow::Step { step, entry, key_codes, name, comment: text, .. } => {
                let text = if text.is_empty() { String::new() } else { comment(text) };
                lines.push(line([&step.to_string(), entry, key_codes, format!("{name} {text}").trim_start()]));
            }
        }
    }
    lines
}

/// With a fence that none of the lines can close.
fn fenced(lines: &[String]) -> String {
    let longest = lines.iter().flat_map(|line| line.split(|c| c != '`')).map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{}\n{fence}", lines.join("\n"))
}

/// Text that Markdown shows as it is, in a heading or in a table.
fn escaped(text: &str) -> String {
    let escape = |c| match c {
        // A backslash would leave a tag for our own reader to see.
        '<' => "&lt;".into(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '{' | '}' | '#' | '|' | '~' | '$' | '&' | '>' | ':' | '@' => {
            format!("\\{c}")
        }
        c => c.to_string(),
    };
    text.chars().map(escape).collect()
}
