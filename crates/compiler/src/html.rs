//! The text of a saved web page as a browser shows it, line for line.

use std::borrow::Cow;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use crate::characters::{PICTURE, SOFT_BREAK, normalise};

/// The tags that end a line.
const LINE_TAGS: &str =
    "br p div tr li ul ol pre table caption hr title h1 h2 h3 h4 h5 h6 dt dd dl blockquote center section article";
/// A text with one of these is a page. Others, such as `<b>`, turn up in plain text too.
const PAGE_TAGS: [&str; 9] = ["html", "!doctype", "body", "pre", "table", "br", "/div", "/p", "/li"];
/// What these hold is not shown, or is struck out.
const HIDING_TAGS: [&str; 6] = ["script", "style", "template", "s", "strike", "del"];
const HIDING_STYLES: [&str; 2] = ["line-through", "display:none"];
/// These have no end tag.
const EMPTY_TAGS: [&str; 8] = ["img", "br", "hr", "input", "meta", "link", "col", "wbr"];
const COMBINING_BAR: char = '\u{304}';

pub(crate) fn is_html(text: &str) -> bool {
    text.split('<').skip(1).any(|tag| {
        let is_named = |name: &&str| tag.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
        PAGE_TAGS.into_iter().filter(is_named).any(|name| tag[name.len()..].starts_with(['>', '/', ' ', '\t', '\n']))
    })
}

/// A table's cells come out between bars, and a title after `#`, as in Markdown.
pub(crate) fn to_text(html: &str) -> String {
    let html = with_signs_escaped(html);
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let mut writer = Writer::default();
    for Ok(token) in Tokenizer::new_with_emitter(&*html, emitter) {
        let line_ends = |start: usize, end: usize| html.get(start..end).map_or(0, |part| part.matches('\n').count());
        match token {
            Token::StartTag(tag) => {
                writer.owed_line_ends += line_ends(tag.span.start, tag.span.end);
                writer.open(&tag);
            }
            Token::EndTag(tag) => {
                writer.owed_line_ends += line_ends(tag.span.start, tag.span.end);
                writer.close(&String::from_utf8_lossy(&tag.name));
            }
            Token::String(content) => writer.write(&String::from_utf8_lossy(&content)),
            Token::Comment(comment) => writer.owed_line_ends += line_ends(comment.span.start, comment.span.end),
            _ => {}
        }
    }
    writer.text
}

/// A line of plain text with the characters that entities such as `&lt;` stand for.
pub(crate) fn without_entities(line: &str) -> Cow<'_, str> {
    if !line.contains('&') || !line.contains(';') {
        return line.into();
    }
    let content = line.trim_end_matches(['\n', SOFT_BREAK]);
    let mut text = String::new();
    for Ok(token) in Tokenizer::new(&content.replace('<', "&lt;")) {
        if let Token::String(part) = token {
            text += &on_one_line(&String::from_utf8_lossy(&part));
        }
    }
    (text + &line[content.len()..]).into()
}

/// Old pages leave the `<` of `X<Y?` bare, and a tokenizer would take the rest of the listing for a tag.
fn with_signs_escaped(html: &str) -> String {
    ["X<Y", "x<y", "X<y", "x<Y"].iter().fold(html.into(), |html, test| html.replace(test, &test.replace('<', "&lt;")))
}

fn on_one_line(text: &str) -> String {
    normalise(text).replace('\n', " ")
}

/// An element whose end is awaited.
struct Element {
    name: String,
    /// How many elements of its name are open, itself included.
    depth: usize,
}

impl Element {
    /// Follows a tag, and forgets the element at its end. Returns whether this is the end.
    fn follow(element: &mut Option<Self>, name: &str, opens: bool) -> bool {
        let Some(open) = element.as_mut().filter(|open| open.name == name) else { return false };
        open.depth = if opens { open.depth + 1 } else { open.depth - 1 };
        element.take_if(|open| open.depth == 0).is_some()
    }
}

#[derive(Default)]
struct Writer {
    text: String,
    /// The file's own line ends that are still to be written, so that line numbers stay those of the file.
    owed_line_ends: usize,
    is_in_row: bool,
    hidden: Option<Element>,
    overlined: Option<Element>,
}

impl Writer {
    fn write(&mut self, content: &str) {
        let line_ends = content.matches('\n').count();
        if self.hidden.is_some() {
            self.owed_line_ends += line_ends;
        } else if self.is_in_row {
            self.owed_line_ends += line_ends;
            self.text += &on_one_line(content);
        } else if line_ends == 0 {
            self.text += &normalise(content);
        } else {
            // The file's own line end makes the tag's needless.
            if content.starts_with('\n') && self.text.ends_with(SOFT_BREAK) {
                self.text.pop();
            }
            let owed = std::mem::take(&mut self.owed_line_ends);
            self.text += &normalise(content).replacen('\n', &"\n".repeat(1 + owed), 1);
        }
    }

    fn open(&mut self, tag: &StartTag<usize>) {
        let name = String::from_utf8_lossy(&tag.name);
        let attribute = |name: &str| tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value));
        let style = attribute("style").unwrap_or_default().to_ascii_lowercase().replace(' ', "");
        Element::follow(&mut self.hidden, &name, true);
        Element::follow(&mut self.overlined, &name, true);
        self.end_line_at(&name);

        let hides = HIDING_TAGS.contains(&&*name)
            || HIDING_STYLES.iter().any(|hiding| style.contains(hiding))
            || attribute("hidden").is_some();
        let element = || (!EMPTY_TAGS.contains(&&*name)).then(|| Element { name: name.to_string(), depth: 1 });
        if hides || self.hidden.is_some() {
            self.hidden = self.hidden.take().or_else(element);
            return;
        }
        if style.contains("overline") {
            self.overlined = element();
        }
        match &*name {
            "tr" | "table" | "pre" => self.is_in_row = name == "tr",
            "td" | "th" => self.text += "| ",
            "title" | "h1" => self.text += "# ",
            "sup" => self.text.push('^'),
            "img" => match attribute("alt").filter(|alt| !alt.trim().is_empty()) {
                Some(alt) => self.text += &on_one_line(&alt),
                None => self.text.push(PICTURE),
            },
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        Element::follow(&mut self.hidden, name, false);
        if Element::follow(&mut self.overlined, name, false) {
            self.text.push(COMBINING_BAR);
        }
        self.end_line_at(name);
        if ["tr", "table", "pre"].contains(&name) {
            self.is_in_row = false;
        }
    }

    fn end_line_at(&mut self, tag: &str) {
        if LINE_TAGS.split(' ').any(|name| name == tag) {
            self.text += &"\n".repeat(std::mem::take(&mut self.owed_line_ends));
            if !self.text.ends_with(['\n', SOFT_BREAK]) {
                self.text.push(SOFT_BREAK);
            }
        }
    }
}
