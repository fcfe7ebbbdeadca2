//! The text of a forum's post as its readers saw it: without BBCode, HTML entities and full-width letters.
//!
//! Blocks of code and one-letter tags such as `[b]` are left to [`cells`](crate::cells), since the first bound a listing
//! and the second may be keys in brackets.

use crate::characters::{PICTURE, SOFT_BREAK};
use crate::html;

/// The tags that change only how the text looks.
const STYLE_TAGS: [&str; 14] = [
    "font", "color", "colour", "size", "tt", "sub", "center", "left", "indent", "align", "url", "list", "table",
    "spoiler",
];
/// A tag with its attributes is no longer, which bounds the time.
const LONGEST_TAG: usize = 200;

pub(crate) fn to_text(post: &str) -> String {
    let mut text = String::with_capacity(post.len());
    let mut tags = Tags { has_strikes: post.contains("[/s") || post.contains("[/S"), ..Tags::default() };
    for line in post.split_inclusive(['\n', SOFT_BREAK]) {
        // A title or legend may hold any character.
        if line.starts_with('@') {
            text += line;
        } else {
            let narrow: String = line.chars().map(narrowed).collect();
            text += &html::without_entities(&tags.removed_from(&narrow));
        }
    }
    text
}

/// The ASCII character for one of those that East Asian keyboards type.
fn narrowed(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match c {
        '！'..='～' => char::from_u32(c as u32 - FULL_WIDTH_OFFSET).unwrap_or(c),
        _ => c,
    }
}

/// What the tags so far have opened.
#[derive(Default)]
struct Tags {
    /// Without a closing tag, `[s]` is the key of the standard deviation.
    has_strikes: bool,
    is_hidden: bool,
    is_in_list: bool,
}

impl Tags {
    fn removed_from(&mut self, line: &str) -> String {
        let mut text = String::new();
        let mut rest = line;
        while let Some(first) = rest.chars().next() {
            if let Some((tag, after)) = leading_tag(rest)
                && let Some(replacement) = self.apply(tag)
            {
                text += &replacement;
                rest = after;
                continue;
            }
            if !self.is_hidden || first == '\n' {
                text.push(first);
            }
            rest = &rest[first.len_utf8()..];
        }
        text
    }

    /// What stands in the place of a tag, if it is one that is known.
    fn apply(&mut self, tag: &str) -> Option<String> {
        let opens = !tag.starts_with('/');
        let name = tag.trim_start_matches('/').split(['=', ' ']).next()?.to_ascii_lowercase();
        let has_attributes = tag.contains('=');
        match &*name {
            "s" | "strike" | "del" if self.has_strikes => self.is_hidden = opens,
            "sup" if opens && !self.is_hidden => return Some("^".into()),
            "img" if opens => return Some(PICTURE.into()),
            "quote" | "code" if has_attributes => return Some(format!("[{name}]")),
            "td" | "th" if opens => return Some("| ".into()),
            "tr" if !opens => return Some(SOFT_BREAK.into()),
            "list" => self.is_in_list = opens,
            "*" if self.is_in_list => {}
            "sup" | "img" | "td" | "th" | "tr" => {}
            name if STYLE_TAGS.contains(&name) => {}
            _ => return None,
        }
        Some(String::new())
    }
}

/// What stands between the brackets that a text starts with, and the rest of the text.
fn leading_tag(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?;
    let end = inside.bytes().take(LONGEST_TAG).position(|byte| byte == b']')?;
    Some((&inside[..end], &inside[end + 1..]))
}
