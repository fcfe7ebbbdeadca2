//! Teenix `.hpp`: a few lines of heading and 266 nibbles, with every byte masked.

use encoding_rs::WINDOWS_1252;
use hp67_machine::Side;

use super::CardSide;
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

fn masked(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().map(|byte| byte ^ MASK).collect()
}

pub(super) fn is_card(file: &[u8]) -> bool {
    file.starts_with(&masked(SIGNATURE))
}

pub(super) fn read(file: &[u8]) -> Result<CardSide, Diagnostic> {
    let bytes = masked(file);
    let cut = |place: String| Diagnostic::error(format!("the card file is cut short: {place}"));
    let [_, length, body] = bytes.splitn(3, |byte| b"\r\n".contains(byte)).collect::<Vec<_>>()[..] else {
        return Err(cut("it ends in its heading".into()));
    };
    let length: usize = String::from_utf8_lossy(length)
        .parse()
        .map_err(|_| Diagnostic::error("line 2 of the card file is not its length"))?;
    if body.len() != length {
        let place = format!("its heading announces {length} bytes, and {} follow", body.len());
        return Err(if body.len() < length {
            cut(place)
        } else {
            Diagnostic::error(format!("the card file is too long: {place}"))
        });
    }
    let body = str::from_utf8(body).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(body).0, Into::into);
    let [model, _bitmap, title, ref lines @ ..] = body.lines().collect::<Vec<_>>()[..] else {
        return Err(cut("it ends in its heading".into()));
    };
    if !["67", "97"].contains(&model) {
        return Err(Diagnostic::error(format!(
            "the card is for model `{}`, not the HP-67 or HP-97",
            shortened(model, 20)
        )));
    }

    // One variant has a line of hex digits, and the other a decimal line for each nibble.
    let nibbles: Vec<Option<u32>> = match lines {
        [line] => line.chars().map(|digit| digit.to_digit(16)).collect(),
        _ => lines.iter().map(|line| line.parse().ok().filter(|&nibble| nibble < 16)).collect(),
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
    let side = CardSide::from_words(std::array::from_fn(word), title, Legends::default())?;
    if word(Side::WORDS) != word(Side::WORDS - 1) {
        return Err(Diagnostic::error("the copy of the checksum after word 34 differs from it"));
    }
    Ok(side)
}

pub(super) fn write(side: Side, title: &str) -> Vec<u8> {
    let words = side.words();
    let word_nibbles = |word: u32| (0..NIBBLES_PER_WORD).map(move |place| word >> (4 * place) & 0xf);
    let nibbles =
        [0; LEADER].into_iter().chain(words.into_iter().chain([words[Side::WORDS - 1]]).flat_map(word_nibbles));
    let lines: String = nibbles.map(|nibble| format!("{nibble}\r\n")).collect();
    let text = format!("67\r\n\r\n{}\r\n{lines}", one_line(title));
    // The format is a Windows program's. UTF-8 is only for a title that would otherwise be lost.
    let (encoded, _, lossy) = WINDOWS_1252.encode(&text);
    let body = if lossy { text.as_bytes() } else { &encoded };
    masked(&[SIGNATURE, format!("\r{}\r", body.len()).as_bytes(), body].concat())
}
