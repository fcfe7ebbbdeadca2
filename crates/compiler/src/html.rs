//! The text of a saved web page, line for line.
//!
//! Listings are full of bare `<` (`X<0?`, `X<>Y`) that a browser's rules would partly swallow, so only known tags are
//! taken as tags.

use crate::text::{SOFT_BREAK, normalise};

const LINE_TAGS: &[&str] = &[
    "br",
    "p",
    "div",
    "tr",
    "li",
    "ul",
    "ol",
    "pre",
    "table",
    "caption",
    "hr",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "dt",
    "dd",
    "dl",
    "blockquote",
    "center",
    "section",
    "article",
];
const INLINE_TAGS: &[&str] = &[
    "html", "head", "body", "meta", "link", "base", "a", "b", "i", "u", "em", "strong", "sup", "sub", "span", "font",
    "tt", "code", "kbd", "samp", "var", "small", "big", "img", "tbody", "thead", "tfoot", "col", "colgroup", "nobr",
    "!doctype", "?xml",
];
const LONGEST_TAG: usize = 2_000;

pub(crate) fn is_html(text: &str) -> bool {
    let starts_markup = |name: &str| ["html", "!doctype", "body", "pre", "table", "br"].contains(&name);
    text.match_indices('<').any(|(at, _)| tag_name(&text[at..]).is_some_and(|(name, _)| starts_markup(&name)))
}

/// The lower-case name of the tag that the text starts with, and whether it is a closing one.
fn tag_name(text: &str) -> Option<(String, bool)> {
    let closing = text.starts_with("</");
    let rest = &text[1 + usize::from(closing)..];
    let length = rest.bytes().take(12).position(|byte| matches!(byte, b'>' | b'/' | b' ' | b'\t' | b'\n'))?;
    Some((rest[..length].to_ascii_lowercase(), closing))
}

pub(crate) fn to_text(html: &str) -> String {
    let lower = html.to_ascii_lowercase();
    let (mut text, mut done) = (String::new(), 0);
    // Inside a table row, the file's own line ends are held back, so that the row stays one line.
    let mut held_line_ends: Option<usize> = None;
    for (start, _) in html.match_indices('<') {
        if start < done {
            continue;
        }
        let Some((length, name, closing)) = markup(&lower[start..]) else { continue };
        let content = html_escape::decode_html_entities(&html[done..start]);
        let content = normalise(&content);
        let mut line_ends = html[start..start + length].matches('\n').count();
        match &mut held_line_ends {
            Some(held) => {
                *held += content.matches('\n').count() + std::mem::take(&mut line_ends);
                text += content.replace('\n', " ").as_str();
            }
            None => text += &content,
        }
        if matches!(name.as_str(), "tr" | "table" | "pre") {
            line_ends += held_line_ends.take().unwrap_or(0);
            held_line_ends = (name == "tr" && !closing).then_some(0);
        }
        text.extend(std::iter::repeat_n('\n', line_ends));
        done = start + length;

        let ends_line = LINE_TAGS.contains(&name.as_str()) || matches!(name.as_str(), "title" | "h1");
        if ends_line && !text.ends_with(['\n', SOFT_BREAK]) && !html[done..].starts_with('\n') {
            text.push(SOFT_BREAK);
        }
        match (name.as_str(), closing) {
            ("td" | "th", false) => text += "| ",
            ("title" | "h1", false) => text += "# ",
            _ => {}
        }
    }
    text + &normalise(&html_escape::decode_html_entities(&html[done..]))
}

/// The length, name and kind of the tag, comment or script that the lower-case text starts with.
fn markup(text: &str) -> Option<(usize, String, bool)> {
    let through = |end: &str| Some((text.find(end).map_or(text.len(), |at| at + end.len()), String::new(), false));
    if text.starts_with("<!--") {
        return through("-->");
    }
    let (name, closing) = tag_name(text)?;
    if matches!(name.as_str(), "script" | "style") && !closing {
        return through(&format!("</{name}>"));
    }
    let known = [LINE_TAGS, INLINE_TAGS, &["td", "th", "title", "h1"]].iter().any(|tags| tags.contains(&name.as_str()));
    let end = text.bytes().take(if known { LONGEST_TAG } else { 0 }).skip(1).position(|byte| b"<>".contains(&byte))?;
    (text.as_bytes()[end + 1] == b'>').then_some((end + 2, name, closing))
}
