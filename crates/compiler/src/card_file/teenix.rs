//! Teenix `.hpp`: one side as a few lines of heading and 266 nibbles, with every byte masked.

use std::borrow::Cow;
use std::cmp::Ordering;

use encoding_rs::WINDOWS_1252;
use hp67_machine::{Model, Side};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::card::{CardFile, CardSide, Written, cut_short};
use super::contents::Contents;
use crate::compiled::one_line;
use crate::diagnostic::shortened;
use crate::{Diagnostic, Legends};

const MASK: u8 = 0x55;
const SIGNATURE: &[u8] = b"NeWe";
const NIBBLES_PER_WORD: usize = 7;
/// Zeros before the first word.
const LEADER: usize = 21;
/// The checksum is there twice.
const NIBBLES: usize = LEADER + (Side::WORDS + 1) * NIBBLES_PER_WORD;
/// The longest title that Teenio, the HP-97's board, stores.
const TEENIO_TITLE: usize = 20;

fn masked(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().map(|byte| byte ^ MASK).collect()
}

pub(super) fn detect(file: &[u8]) -> bool {
    file.starts_with(&masked(SIGNATURE))
}

/// Takes a line that ends in CR, LF or both off the front.
fn take_line<'t>(rest: &mut &'t [u8]) -> Result<&'t [u8], Diagnostic> {
    let end = rest.iter().position(|byte| b"\r\n".contains(byte)).ok_or_else(|| cut_short("it ends in its heading"))?;
    let (line, after) = rest.split_at(end);
    *rest = after.strip_prefix(b"\r\n").unwrap_or(&after[1..]);
    Ok(line)
}

/// The Teenix programs write Windows-1252, as hp67 once did, and the others UTF-8.
fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Into::into)
}

pub(super) fn read(file: &[u8]) -> Result<Contents, Diagnostic> {
    let bytes = masked(file);
    if !bytes.iter().zip(SIGNATURE).all(|(found, wanted)| found == wanted) {
        return Err(Diagnostic::error("the card file does not start as a Teenix card does"));
    }
    let mut rest = &bytes[..];
    take_line(&mut rest)?;
    let length: usize = text_of(take_line(&mut rest)?)
        .parse()
        .map_err(|_| Diagnostic::error("line 2 of the card file is not its length"))?;
    let sizes = format!("its heading announces {length} bytes, and {} follow", rest.len());
    match rest.len().cmp(&length) {
        Ordering::Less => return Err(cut_short(sizes)),
        Ordering::Greater => return Err(Diagnostic::error(format!("the card file is too long: {sizes}"))),
        Ordering::Equal => {}
    }
    let mut line = || take_line(&mut rest).map(text_of);
    let (model, _bitmap, title) = (line()?, line()?, line()?);
    if !["67", "97"].contains(&&*model) {
        return Err(Diagnostic::error(format!(
            "the card is for model `{}`, not the HP-67 or HP-97",
            shortened(&model, 20)
        )));
    }

    // The nibbles are one run of hex digits, or else decimal numbers between blanks or line ends.
    let nibbles: Vec<Option<u32>> = match &text_of(rest).split_whitespace().collect::<Vec<_>>()[..] {
        [run] => run.chars().map(|digit| digit.to_digit(16)).collect(),
        fields => fields.iter().map(|field| field.parse().ok().filter(|&nibble| nibble < 16)).collect(),
    };
    if let Some(at) = nibbles.iter().position(Option::is_none) {
        return Err(Diagnostic::error(format!("nibble {} of the card is not a number from 0 to 15", at + 1)));
    }
    if nibbles.len() != NIBBLES {
        return Err(Diagnostic::error(format!("the card has {} nibbles, and should have {NIBBLES}", nibbles.len())));
    }
    let word = |at: usize| {
        let nibbles = nibbles[LEADER + at * NIBBLES_PER_WORD..][..NIBBLES_PER_WORD].iter().flatten();
        nibbles.rev().fold(0, |word, nibble| word << 4 | nibble)
    };
    let side = CardSide::from_words(std::array::from_fn(word), &title, Legends::default())?;
    if word(Side::WORDS) != word(Side::WORDS - 1) {
        return Err(Diagnostic::error("the copy of the checksum after word 34 differs from it"));
    }
    Ok(side.into())
}

pub(super) fn write(card: &CardFile, model: Option<Model>) -> Written {
    let (mut written, title) = (Written::default(), one_line(&card.title));
    let (model, title) = if model == Some(Model::Hp97) { (97, for_teenio(&title)) } else { (67, title) };
    written.note_change("the title", &card.title, &title, "Teenio takes at most 20 ASCII characters");
    written.files = card.card.sides().into_iter().map(|side| write_side(side, model, &title)).collect();
    written
}

/// `é` becomes `e`, and what has no such form becomes `?`.
fn for_teenio(title: &str) -> String {
    let ascii = title.nfkd().filter(|&c| !is_combining_mark(c)).map(|c| if c.is_ascii() { c } else { '?' });
    one_line(&ascii.take(TEENIO_TITLE).collect::<String>())
}

fn write_side(side: Side, model: u8, title: &str) -> Vec<u8> {
    let words = side.words();
    let word_nibbles = |word: u32| (0..NIBBLES_PER_WORD).map(move |place| word >> (4 * place) & 0xf);
    let nibbles =
        [0; LEADER].into_iter().chain(words.into_iter().chain([words[Side::WORDS - 1]]).flat_map(word_nibbles));
    let lines: String = nibbles.map(|nibble| format!("{nibble}\r\n")).collect();
    let body = format!("{model}\r\n\r\n{title}\r\n{lines}");
    masked(&[SIGNATURE, format!("\r{}\r{body}", body.len()).as_bytes()].concat())
}
