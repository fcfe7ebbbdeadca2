//! From the bytes of a file to text that is safe to show, and the wording that all messages share.
//!
//! [`decode_text`] is for files that are read as they are written, such as source. [`page_text`] also takes away the markup
//! of a web page or a forum. The spans of diagnostics and origins count the bytes of these texts, not those of the file.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

pub use crate::characters::printable;
use crate::characters::{SOFT_BREAK, normalise};
use crate::{Diagnostic, Remedy, forum, html, published};

/// How the files start that hold text but are not plain text, and what they are called.
const DOCUMENTS: [(&str, &str); 2] = [("{\\rtf", "an RTF document"), ("<svg", "an SVG picture")];

/// A file that shows a page, and whose text another program has to get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facsimile {
    /// PNG, JPEG, TIFF, GIF, BMP, WebP, HEIC or PNM.
    Picture,
    /// A PDF document.
    Pdf,
}

impl Facsimile {
    /// That of a file, by its first bytes.
    pub fn of(file: &[u8]) -> Option<Self> {
        match file {
            [b'%', b'P', b'D', b'F', b'-', ..] => Some(Self::Pdf),
            [0x89, b'P', b'N', b'G', ..]
            | [0xff, 0xd8, 0xff, ..]
            | [b'I', b'I', b'*', 0, ..]
            | [b'M', b'M', 0, b'*', ..]
            | [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..]
            | [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..]
            | [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..]
            | [_, _, _, _, b'f', b't', b'y', b'p', b'h', b'e', b'i', ..] => Some(Self::Picture),
            [b'P', b'4'..=b'6', b'\n', b'#' | b'1'..=b'9', ..] if str::from_utf8(file).is_err() => Some(Self::Picture),
            _ => None,
        }
    }

    /// Why it cannot be read as text.
    pub fn refusal(self) -> Diagnostic {
        let kind = if self == Self::Pdf { "a PDF document" } else { "a picture" };
        Diagnostic::no_program(format!("this is {kind}, not plain text")).with_remedy(Remedy::GetText)
    }
}

/// Decodes UTF-8, UTF-16 or an older encoding such as Windows-1252, with any line end. Lines then end in `\n`, and
/// other control characters are made [`printable`]. An empty or a binary file, or a document such as RTF, is an error.
pub fn decode_text(bytes: &[u8]) -> Result<String, Diagnostic> {
    if let Some(facsimile) = Facsimile::of(bytes) {
        return Err(facsimile.refusal());
    }
    let (text, _, _) = encoding_of(bytes).decode(bytes);
    // Old DOS editors end a file with Ctrl-Z.
    let text = text.trim_end_matches('\u{1a}');
    if let Some(kind) = document_kind(text) {
        let error = Diagnostic::no_program(format!("this is {kind}, not plain text"));
        return Err(error.with_help("save it as plain text, or copy its text to a new file"));
    }
    let controls = text.chars().filter(|&c| c.is_control() && !c.is_whitespace() && c != '\u{1b}').count();
    if text.contains('\0') && controls > 2 || controls * 16 > text.len().max(64) {
        return Err(Diagnostic::no_program("this is a binary file of no kind that hp67 reads"));
    }
    if text.trim().is_empty() {
        return Err(Diagnostic::no_program("the file is empty"));
    }
    Ok(normalise(text).into_owned())
}

fn document_kind(text: &str) -> Option<&'static str> {
    // An SVG file may have a declaration and comments before its first element.
    let mut start = text.trim_start();
    while start.starts_with("<?") || start.starts_with("<!") {
        start = start.split_once('>')?.1.trim_start();
    }
    DOCUMENTS.iter().find(|(signature, _)| start.starts_with(signature)).map(|&(_, kind)| kind)
}

/// [`decode_text`], and then the text of a saved HTML page or a forum's post without its markup.
pub fn page_text(bytes: &[u8]) -> Result<String, Diagnostic> {
    decode_markup(bytes).map(|text| text.replace(SOFT_BREAK, "\n"))
}

/// [`page_text`] with its soft breaks, so that its lines can be counted as those of the file.
pub(crate) fn decode_markup(bytes: &[u8]) -> Result<String, Diagnostic> {
    let mut text = decode_text(bytes)?;
    if html::is_html(published::before_mark(&text)) {
        text = html::to_text(&text);
    }
    // The words of a published page are exactly its author's.
    Ok(if published::is_published(text.as_bytes()) { text } else { forum::to_text(&text) })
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

/// A number with its noun, as in `1 step` and `2 steps`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
