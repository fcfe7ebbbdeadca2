//! Changing parts of a text file while every other byte stays, whatever its encoding.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use hp67_compiler::Diagnostic;
use hp67_compiler::text::encoding_of;

/// A file with its text just as it stands, byte order mark and line ends included.
pub struct TextFile<'f> {
    bytes: &'f [u8],
    encoding: &'static Encoding,
    pub text: String,
}

/// New text for a part of [`TextFile::text`].
pub type Edit = (Range<usize>, String);

impl<'f> TextFile<'f> {
    pub fn new(bytes: &'f [u8]) -> Self {
        let encoding = encoding_of(bytes);
        Self { bytes, encoding, text: encoding.decode_without_bom_handling(bytes).0.into() }
    }

    /// The file after these edits, which are in order and do not overlap.
    pub fn edited(&self, edits: &[Edit]) -> Result<Vec<u8>, Diagnostic> {
        let mut place_of = self.places();
        let (mut edited, mut kept_from) = (Vec::new(), 0);
        for (range, text) in edits {
            edited.extend(&self.bytes[kept_from..place_of(range.start).max(kept_from)]);
            edited.extend(self.encoded(text).ok_or_else(|| self.cannot_hold(text))?);
            kept_from = place_of(range.end);
        }
        edited.extend(&self.bytes[kept_from..]);
        // An old encoding is only guessed, and new letters could change the guess.
        match edits.iter().find(|(_, text)| !text.is_ascii()) {
            Some((_, text)) if encoding_of(&edited) != self.encoding => Err(self.cannot_hold(text)),
            _ => Ok(edited),
        }
    }

    /// Turns rising places in the text into places in the file.
    fn places(&self) -> impl FnMut(usize) -> usize {
        let mut decoder = self.encoding.new_decoder_without_bom_handling();
        let (mut read, mut decoded) = (0, 0);
        move |place| {
            while decoded < place && read < self.bytes.len() {
                let is_last = read + 1 == self.bytes.len();
                decoded += decoder.decode_to_utf8(&self.bytes[read..=read], &mut [0; 32], is_last).2;
                read += 1;
            }
            // A stray byte is decoded only together with the character after it.
            let ahead = self.text.get(place..decoded).and_then(|ahead| self.encoded(ahead));
            read.saturating_sub(ahead.map_or(0, |ahead| ahead.len()))
        }
    }

    fn encoded(&self, text: &str) -> Option<Vec<u8>> {
        // `encoding_rs` reads UTF-16, but does not write it.
        if self.encoding == UTF_16LE || self.encoding == UTF_16BE {
            let bytes_of = if self.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return Some(text.encode_utf16().flat_map(bytes_of).collect());
        }
        let (bytes, _, is_lossy) = self.encoding.encode(text);
        (!is_lossy).then(|| bytes.into())
    }

    fn cannot_hold(&self, text: &str) -> Diagnostic {
        let line = text.lines().find(|line| !line.is_ascii()).unwrap_or(text);
        Diagnostic::error(format!("not updated: the file is in {}, which cannot hold `{line}`", self.encoding.name()))
            .with_help("save it as UTF-8 first")
    }
}

#[derive(Clone, Copy)]
pub struct OldLine<'t> {
    pub start: usize,
    pub text: &'t str,
    pub end: &'t str,
}

/// The lines as [`decode_text`](hp67_compiler::text::decode_text) counts them.
pub fn lines_of(text: &str) -> Vec<OldLine<'_>> {
    let (mut lines, mut start, text) = (Vec::new(), 0, text.trim_end_matches('\u{1a}'));
    for (at, end) in text.match_indices(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']) {
        if at >= start {
            let end = if text[at..].starts_with("\r\n") { "\r\n" } else { end };
            lines.push(OldLine { start, text: &text[start..at], end });
            start = at + end.len();
        }
    }
    lines.push(OldLine { start, text: &text[start..], end: "" });
    lines
}
