//! From bytes to text that is safe to show.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{Diagnostic, html, published};

/// Ends a line for the readers, but not in the file, so that line numbers stay those of the file. The file's own
/// carriage returns are gone by then.
pub(crate) const SOFT_BREAK: char = '\r';

/// Decodes UTF-8, UTF-16 or an older encoding such as Windows-1252, with any line end. Lines then end in `\n`, and
/// other control characters are made [`printable`]. An empty or a binary file is an error.
pub fn decode_text(bytes: &[u8]) -> Result<String, Diagnostic> {
    let (text, _, _) = encoding_of(bytes).decode(bytes);
    // Old DOS editors end a file with Ctrl-Z.
    let text = text.trim_end_matches('\u{1a}');
    let controls = text.chars().filter(|&c| c.is_control() && !c.is_whitespace() && c != '\u{1b}').count();
    if text.contains('\0') && controls > 2 || controls * 16 > text.len().max(64) {
        return Err(Diagnostic::error("this is a binary file of no kind that hp67 reads"));
    }
    if text.trim().is_empty() {
        return Err(Diagnostic::error("the file is empty"));
    }
    Ok(normalise(text).into_owned())
}

/// [`decode_text`], and then the text of a saved HTML page without its tags.
pub fn page_text(bytes: &[u8]) -> Result<String, Diagnostic> {
    decode_markup(bytes).map(|text| text.replace(SOFT_BREAK, "\n"))
}

pub(crate) fn decode_markup(bytes: &[u8]) -> Result<String, Diagnostic> {
    decode_text(bytes)
        .map(|text| if html::is_html(published::before_mark(&text)) { html::to_text(&text) } else { text })
}

/// The encoding in which [`decode_text`] reads a file.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => encoding,
        // Source in UTF-16 without its mark is a released format, and chardetng does not know it.
        (_, [0, 1..=u8::MAX, 0, ..]) => UTF_16BE,
        (_, [1..=u8::MAX, 0, _, 0, ..]) => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            // The hint of a western country keeps a lone `×` from passing for a letter of another script.
            detector.guess(Some(b"de"), Utf8Detection::Allow)
        }
    }
}

pub(crate) fn normalise(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t')) {
        return text.into();
    }
    // Some systems store `≠` as `=` and a stroke.
    let text = without_colours(text).replace("\r\n", "\n").replace("=\u{338}", "≠");
    let characters = text.chars().filter_map(|c| match c {
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{b}' | '\u{c}' => Some(SOFT_BREAK),
        '\u{feff}' | '\u{200b}' | '\u{ad}' => None,
        c if c.is_whitespace() && c != '\t' => Some(' '),
        c => Some(shown_as(c)),
    });
    characters.collect::<String>().into()
}

/// Removes the colour codes of text that was saved from a terminal.
fn without_colours(text: &str) -> String {
    let mut parts = text.split("\u{1b}[");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        match part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m') {
            Some(rest) => text + rest,
            None => text + "\u{1b}[" + part,
        }
    })
}

/// Replaces every character that could steer a terminal, line ends included, by a visible one. Tabs stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.chars().all(|c| shown_as(c) == c) { text.into() } else { text.chars().map(shown_as).collect() }
}

fn shown_as(c: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    match c {
        '\t' => c,
        '\0'..' ' => char::from_u32(CONTROL_PICTURES + c as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}
