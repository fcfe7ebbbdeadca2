//! Characters that are safe to show, and one way to end a line.

use std::borrow::Cow;

/// Ends a line for the readers, but not in the file, so that line numbers stay those of the file. The file's own
/// carriage returns are gone by then.
pub(crate) const SOFT_BREAK: char = '\r';

pub(crate) const LINE_ENDS: [char; 2] = ['\n', SOFT_BREAK];

/// Stands for a picture that has no words in its place.
pub(crate) const PICTURE: char = '\u{fffc}';

/// The text with `\n` for every line end, a plain blank for every other blank, and nothing invisible.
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
