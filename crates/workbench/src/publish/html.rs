//! A page as one HTML file. What a browser shows is all that is read back: there is no hidden copy.

use hp67_compiler::page::{LISTING_TITLES, Section, mark};
use hp67_machine::UserKey;
use html_escape::encode_text;

use super::page::Page;
use super::rows::{ExampleRow, ListingRow, WorkedExample};
use crate::testing::example::published::{HEADING, TITLES};

pub const STYLE: &str = include_str!("page.css");
/// Takes no room, but is copied with the comment that it starts.
const COMMENT_MARK: &str = r#"<span class="mark">; </span>"#;

/// What a site puts around a page, as HTML. It stands outside the frame, and so is not read back.
#[derive(Default)]
pub struct Surroundings {
    pub style: &'static str,
    pub above: String,
    pub below: String,
}

pub fn write(page: &Page, Surroundings { style, above, below }: &Surroundings) -> String {
    let section = |section: Section| {
        let (class, body) = match section {
            Section::Instructions => ("instructions", instructions(&page.instructions)),
            Section::Examples => ("examples", columns(page.examples.iter().zip(1..).map(example).collect())),
            Section::Listing => ("listing", listing(page)),
            Section::Usage => ("usage", usage(page)),
        };
        format!("<section class=\"{class}\">\n<h2>{}</h2>\n{body}\n</section>\n", section.heading())
    };
    let sections: String = Section::ALL.into_iter().filter(|&section| page.has(section)).map(section).collect();
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}{style}</style>
</head>
<body>
<main>
{above}<header>
<div>
<h1>{title}</h1>
<p>{note}</p>
<p class="colophon">{mark}</p>
</div>
{card}
</header>
{sections}{below}</main>
</body>
</html>
"#,
        title = encode_text(&page.title),
        note = page.key_codes_note(),
        mark = mark(),
        card = card(page),
    )
}

fn row<'a>(class: &str, tag: &str, cells: impl IntoIterator<Item = &'a str>) -> String {
    let class = if class.is_empty() { String::new() } else { format!(r#" class="{class}""#) };
    format!("<tr{class}>{}</tr>\n", cells.into_iter().map(|cell| format!("<{tag}>{cell}</{tag}>")).collect::<String>())
}

fn columns(content: String) -> String {
    format!("<div class=\"columns\">\n{content}</div>")
}

fn comment(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{COMMENT_MARK}{}", encode_text(text)) }
}

/// A comment across the whole of a table.
fn comment_row(text: &str, columns: usize) -> String {
    format!("<tr class=\"comment\"><td colspan=\"{columns}\">{COMMENT_MARK}{}</td></tr>\n", encode_text(text))
}

fn card(page: &Page) -> String {
    let legends = |class, legends: &[String]| {
        let cells: Vec<_> = legends.iter().map(encode_text).collect();
        row(class, "td", cells.iter().map(AsRef::as_ref))
    };
    let (plain, shifted) = page.legend_rows();
    format!(
        "<table class=\"card\" aria-label=\"The card\">\n<tbody>\n<tr class=\"name\"><td colspan=\"5\">{}</td></tr>\n{}{}</tbody>\n\
         <tfoot>{}</tfoot>\n</table>",
        encode_text(&page.title),
        legends("shifted", shifted),
        legends("plain", plain),
        row("", "th", UserKey::ALL[..plain.len()].iter().map(|key| key.name())),
    )
}

/// Every line stays a line. A paragraph with columns in it, such as a board, keeps them.
fn instructions(lines: &[String]) -> String {
    let paragraph = |lines: &[String]| {
        let has_columns = lines.iter().any(|line| line.trim_start().contains("  ") || line.contains('\t'));
        let tag = if has_columns { "pre" } else { "p" };
        if lines.is_empty() { String::new() } else { format!("<{tag}>{}</{tag}>\n", with_keys(&lines.join("\n"))) }
    };
    lines.split(String::is_empty).map(paragraph).collect::<Vec<_>>().join("\n")
}

/// Sets off what stands between backticks.
fn with_keys(text: &str) -> String {
    let parts: Vec<_> = text.split('`').map(encode_text).collect();
    let part = |parts: &[_]| match parts {
        [words, keys] => format!(r#"{words}<kbd><span class="tick">`</span>{keys}<span class="tick">`</span></kbd>"#),
        _ => parts.concat(),
    };
    if parts.len().is_multiple_of(2) { parts.join("`") } else { parts.chunks(2).map(part).collect() }
}

fn example((example, number): (&WorkedExample, usize)) -> String {
    let introduction: String = example.introduction.iter().map(|text| format!("<p>{}</p>\n", comment(text))).collect();
    let fields: String = example.fields.iter().map(|field| format!("<li>{}</li>", encode_text(field))).collect();
    let tr = |example_row: &ExampleRow| match example_row {
        ExampleRow::Remark(text) => comment_row(text, 3),
        ExampleRow::Output { keys, output, place, remark } => {
            let output = format!("<samp>{}</samp> <small>{place}</small>", encode_text(output));
            let cells = [&encode_text(keys), &*output, &encode_text(remark)];
            row(if keys.is_empty() { "" } else { "keys" }, "td", cells)
        }
    };
    // Keys stay in one column with the remarks above them and their outputs.
    let exchanges = example.rows.chunk_by(|row, next| {
        matches!(row, ExampleRow::Remark(_)) || matches!(next, ExampleRow::Output { keys, .. } if keys.is_empty())
    });
    let rows = exchanges.map(|rows| format!("<tbody>\n{}</tbody>\n", rows.iter().map(tr).collect::<String>()));
    format!(
        "<h3>{HEADING} {number}</h3>\n{introduction}<ul>{fields}</ul>\n<table>\n<thead>{}</thead>\n{}</table>\n",
        row("", "th", TITLES.into_iter().chain([""])),
        rows.collect::<String>(),
    )
}

fn listing(page: &Page) -> String {
    let directives: String = page.directives.iter().map(|line| format!("<li>{}</li>", encode_text(line))).collect();
    let rows = page.listing.iter().map(|listing_row| match listing_row {
        ListingRow::Heading(lines) => lines.iter().map(|text| comment_row(text, LISTING_TITLES.len())).collect(),
        ListingRow::Step { step, entry, key_codes, name, comment: text, is_label } => {
            let name = if name.is_empty() { String::new() } else { format!("<var>{}</var> ", encode_text(name)) };
            let cells = [&step.to_string(), &*encode_text(entry), key_codes, &(name + &comment(text))];
            row(if *is_label { "label" } else { "" }, "td", cells)
        }
    });
    let table =
        format!("<table>\n<thead>{}</thead>\n{}</table>\n", row("", "th", LISTING_TITLES), rows.collect::<String>());
    format!("<ul>{directives}</ul>\n{}", columns(table))
}

fn usage(page: &Page) -> String {
    let entry = |(what, used): &(String, String)| format!("<dt>{what}</dt><dd>{}</dd>\n", encode_text(used));
    format!("<dl>\n{}</dl>", page.usage.iter().map(entry).collect::<String>())
}
