//! The index of a site, and what stands around each published page.

use hp67_compiler::text::count;
use hp67_machine::{Number, Register};
use html_escape::{encode_double_quoted_attribute, encode_text};

use super::downloads::{Download, Downloads};
use super::{CALCULATOR_FILE, INDEX_FILE};
use crate::catalog::{CatalogRow, Held, NearCopy};
use crate::publish::{STYLE, Surroundings, one_line};

const SITE_STYLE: &str = include_str!("site.css");
const SEARCH: &str = include_str!("search.js");

/// What a page can link to.
pub(super) struct Links<'a> {
    pub rows: &'a [CatalogRow],
    /// That of each row.
    pub folders: &'a [String],
    pub has_calculator: bool,
}

impl Links<'_> {
    /// `top` leads to the site's folder.
    fn to_row(&self, top: &str, row: usize) -> String {
        format!("<a href=\"{top}{}/{INDEX_FILE}\">{}</a>", self.folders[row], text(&self.rows[row].title))
    }
}

/// Someone's words, which must be neither markup nor a line of a published page's frame.
fn text(words: &str) -> String {
    encode_text(&one_line(words)).into()
}

fn document(title: &str, body: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>{}</title>\n\
         <style>\n{STYLE}{SITE_STYLE}</style>\n</head>\n<body>\n<main>\n{body}</main>\n</body>\n</html>\n",
        text(title)
    )
}

pub(super) fn index(links: &Links) -> String {
    const TITLE: &str = "Programs for the HP-67 and HP-97";
    let programs = links.rows.iter().filter(|row| row.held.program().is_some()).count();
    let cards = Some(links.rows.len() - programs).filter(|&cards| cards > 0);
    let cards = cards.map(|cards| format!(" and {}", count(cards, "data card"))).unwrap_or_default();
    let calculator = match links.has_calculator {
        true => format!(" <a href=\"{CALCULATOR_FILE}\">Open the calculator</a>"),
        false => String::new(),
    };
    let body = format!(
        "<h1>{TITLE}</h1>\n<p>{}{cards}.{calculator}</p>\n\
         <search hidden><input type=\"search\" aria-label=\"Search\" placeholder=\"Search titles, legends and files\">\n\
         <p role=\"status\"></p></search>\n<ol class=\"index\">\n{}</ol>\n<script>\n{SEARCH}</script>\n",
        count(programs, "program"),
        (0..links.rows.len()).map(|at| index_entry(at, links)).collect::<String>(),
    );
    document(TITLE, &body)
}

fn index_entry(at: usize, links: &Links) -> String {
    let row = &links.rows[at];
    let size = row.held.program().map_or("data card".into(), |_| count(row.held.codes().len(), "step"));
    let examples = Some(row.tally().0).filter(|&passed| passed > 0).map(|passed| count(passed, "tested example"));
    let near = (!row.near.is_empty()).then(|| count(row.near.len(), "similar program"));
    let facts: Vec<String> = [size, row.formats().join(", ")].into_iter().chain(examples).chain(near).collect();
    let legends =
        row.legends().into_iter().map(|(key, legend)| format!("<span><kbd>{key}</kbd> {}</span> ", text(legend)));
    // The other titles of its copies, and the names of their files, are found too.
    let names = row.files().into_iter().filter_map(|name| name.rsplit(['/', '\\']).next());
    let words: Vec<&str> = row.copies.iter().map(|copy| copy.title.as_str()).chain(names).collect();
    format!(
        "<li data-words=\"{}\"><h2>{}</h2> <p class=\"legends\">{}</p> <p class=\"facts\">{}</p></li>\n",
        encode_double_quoted_attribute(&one_line(&words.join(" "))),
        links.to_row("", at),
        legends.collect::<String>(),
        facts.join(" · "),
    )
}

/// `fragment` is that of the link which opens the program in the calculator.
pub(super) fn surroundings(row: &CatalogRow, links: &Links, files: &Downloads, fragment: Option<&str>) -> Surroundings {
    let open =
        |fragment| format!(" <a class=\"open\" href=\"../{CALCULATOR_FILE}#{fragment}\">Open in the calculator</a>");
    let above = format!(
        "<nav><a href=\"../{INDEX_FILE}\">All programs</a> <a href=\"#files\">Files</a>{}</nav>\n",
        fragment.map(open).unwrap_or_default()
    );
    let mut below = String::new();
    if !row.near.is_empty() {
        let near: String = row.near.iter().map(|near| near_copy(near, links)).collect();
        below += &format!("<section class=\"site\">\n<h2>Near copies</h2>\n{near}</section>\n");
    }
    below += &format!(
        "<section class=\"site\" id=\"files\">\n<h2>Files</h2>\n{}<h3>As the collection has it</h3>\n{}</section>\n",
        list_of(&files.written),
        list_of(&files.originals),
    );
    Surroundings { style: SITE_STYLE, above, below }
}

fn near_copy(near: &NearCopy, links: &Links) -> String {
    let changes: String = near.in_words().iter().map(|change| format!("<li>{}</li>", text(change))).collect();
    format!("<h3>{}</h3>\n<ul>{changes}</ul>\n", links.to_row("../", near.row))
}

/// The paths have no character that needs escaping, but for the blank.
fn list_of(downloads: &[Download]) -> String {
    let link = |(path, _): &(String, Vec<u8>)| {
        format!("<a download href=\"{}\">{}</a> ", path.replace(' ', "%20"), path.rsplit('/').next().unwrap_or(path))
    };
    let entry = |Download { what, files }: &Download| {
        format!("<dt>{what}</dt><dd>{}</dd>\n", files.iter().map(link).collect::<String>())
    };
    format!("<dl>\n{}</dl>\n", downloads.iter().map(entry).collect::<String>())
}

/// The page of a data card, or of a program that cannot be published.
pub(super) fn plain_page(row: &CatalogRow, Surroundings { above, below, .. }: &Surroundings) -> String {
    let mut contents = String::new();
    if let Held::Data(card) = &row.held {
        let used = Register::ALL.into_iter().filter(|&register| card.registers[register] != Number::ZERO);
        let used: String = used.map(|at| format!("<dt>{at}</dt><dd>{}</dd>\n", card.registers[at])).collect();
        contents = format!("<p>A data card. The registers that are not shown are zero.</p>\n<dl>\n{used}</dl>\n");
    }
    document(&row.title, &format!("{above}<h1>{}</h1>\n{contents}{below}", text(&row.title)))
}
