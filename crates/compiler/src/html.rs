//! The text of a saved web page, line for line.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use crate::text::{SOFT_BREAK, normalise};

/// The tags that end a line.
const LINE_TAGS: &str =
    "br p div tr li ul ol pre table caption hr title h1 h2 h3 h4 h5 h6 dt dd dl blockquote center section article";
/// A text with one of these is a page. Others, such as `<b>`, turn up in plain text too.
const PAGE_TAGS: [&str; 6] = ["html", "!doctype", "body", "pre", "table", "br"];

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
    let (mut text, mut is_hidden, mut is_in_row) = (String::new(), false, false);
    // The file's own line ends that are still to be written, so that line numbers stay those of the file.
    let mut owed = 0;
    for Ok(token) in Tokenizer::new_with_emitter(&*html, emitter) {
        let (name, opens, span) = match &token {
            Token::StartTag(tag) => (String::from_utf8_lossy(&tag.name), true, tag.span),
            Token::EndTag(tag) => (String::from_utf8_lossy(&tag.name), false, tag.span),
            Token::String(content) if !is_hidden && !is_in_row => {
                let content = String::from_utf8_lossy(content);
                // The file's own line end makes the tag's needless.
                if content.starts_with('\n') && text.ends_with(SOFT_BREAK) {
                    text.pop();
                }
                text += &normalise(&content).replacen('\n', &"\n".repeat(1 + owed), 1);
                owed *= usize::from(!content.contains('\n'));
                continue;
            }
            Token::String(content) | Token::Comment(content) => {
                if matches!(token, Token::String(_)) && !is_hidden {
                    text += &normalise(&String::from_utf8_lossy(content)).replace('\n', " ");
                }
                ("".into(), false, content.span)
            }
            _ => continue,
        };
        owed += html.get(span.start..span.end).map_or(0, |source| source.matches('\n').count());
        if LINE_TAGS.split(' ').any(|tag| tag == name) {
            text.extend(std::iter::repeat_n('\n', std::mem::take(&mut owed)));
            text.extend((!text.ends_with(['\n', SOFT_BREAK])).then_some(SOFT_BREAK));
        }
        match (&*name, &token) {
            ("script" | "style", _) => is_hidden = opens,
            ("tr" | "table" | "pre", _) => is_in_row = opens && name == "tr",
            ("td" | "th", _) if opens => text += "| ",
            ("title" | "h1", _) if opens => text += "# ",
            ("img", Token::StartTag(tag)) => {
                let alt = tag.attributes.get(&b"alt"[..]).map(|alt| String::from_utf8_lossy(alt));
                text += &normalise(&alt.unwrap_or_default()).replace('\n', " ");
            }
            _ => {}
        }
    }
    text
}

/// Old pages leave the `<` of `X<Y?` bare, and a tokenizer would take the rest of the listing for a tag.
fn with_signs_escaped(html: &str) -> String {
    ["X<Y", "x<y", "X<y", "x<Y"].iter().fold(html.into(), |html, test| html.replace(test, &test.replace('<', "&lt;")))
}
