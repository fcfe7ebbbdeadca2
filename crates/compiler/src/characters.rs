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
    plain_characters(text).map(|(_, c)| c).collect::<String>().into()
}

/// The characters that [`normalise`] gives, each with the byte of the text that it comes from.
pub(crate) fn plain_characters(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut characters = without_colours(text).peekable();
    let joined = std::iter::from_fn(move || {
        let (at, c) = characters.next()?;
        let mut goes_on_with = |wanted: char| characters.next_if(|&(_, next)| next == wanted).is_some();
        Some(match c {
            '\r' if goes_on_with('\n') => (at, '\n'),
            // Some systems store `≠` as `=` and a stroke.
            '=' if goes_on_with('\u{338}') => (at, '≠'),
            _ => (at, c),
        })
    });
    joined.filter_map(|(at, c)| match c {
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some((at, '\n')),
        '\u{b}' | '\u{c}' => Some((at, SOFT_BREAK)),
        '\u{feff}' | '\u{200b}' | '\u{ad}' => None,
        c if c.is_whitespace() && c != '\t' => Some((at, ' ')),
        c => Some((at, shown_as(c))),
    })
}

/// Passes over the colour codes of text that was saved from a terminal.
fn without_colours(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut code_end = 0;
    text.char_indices().filter(move |&(at, c)| {
        if c == '\u{1b}'
            && let Some(code) = text[at + 1..].strip_prefix('[')
            && let Some(rest) = code.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m')
        {
            code_end = text.len() - rest.len();
        }
        at >= code_end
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
