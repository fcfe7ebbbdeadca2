//! x11-calc `.crd`: the 34 words in hex between commas, after an optional line of colours and labels.

use hp67_machine::{Side, UserKey};

use super::CardSide;
use crate::compiled::one_line;
use crate::diagnostic::shortened;
use crate::{Diagnostic, Legends, decode_text};

/// A dark card with light lettering.
const COLOURS: &str = "#0x303030,#0xf0f0f0,";

fn is_word(text: &str) -> bool {
    text.len() == 7 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

pub(super) fn is_card(file: &[u8]) -> bool {
    let Ok(text) = decode_text(&file[..file.len().min(2_000)]) else { return false };
    let mut fields = text.trim_start().split(',').map(str::trim);
    let is_colour = |field: &str| {
        let digits = field.strip_prefix('#').map(|digits| digits.trim_start_matches("0x").trim_start_matches("0X"));
        digits.is_some_and(|digits| digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit()))
    };
    matches!((fields.next(), fields.next()), (Some(first), Some(_)) if is_word(first) || is_colour(first))
}

pub(super) fn read(file: &[u8]) -> Result<CardSide, Diagnostic> {
    let text = decode_text(file)?;
    let label_line = text.trim_start().lines().next().filter(|line| line.starts_with('#')).unwrap_or("");
    let labels: Vec<&str> = label_line.split('\'').skip(1).step_by(2).collect();
    let mut legends = Legends::default();
    UserKey::ALL.into_iter().zip(&labels).for_each(|(key, legend)| legends.set(key, legend));

    let mut words = Vec::new();
    let mut at = text.len() - text.trim_start().len() + label_line.len();
    for field in text[at..].split(',') {
        let (word, start) = (field.trim(), at + field.len() - field.trim_start().len());
        at += field.len() + 1;
        let is_last = at > text.len();
        let fault = match u32::from_str_radix(word, 16) {
            _ if is_last && (word.is_empty() || word.len() < 7 && words.len() < Side::WORDS) => break,
            _ if words.len() == Side::WORDS => "the card goes on after its 34 words".to_owned(),
            Ok(value) if is_word(word) => {
                words.push(value);
                continue;
            }
            _ => format!("word {} of the card, `{}`, is not seven hex digits", words.len() + 1, shortened(word, 20)),
        };
        return Err(Diagnostic::error(fault).at(&text, start..start + word.len()));
    }
    let count = words.len();
    let words = words
        .try_into()
        .map_err(|_| Diagnostic::error(format!("the card file is cut short: it has {count} of 34 words")))?;
    CardSide::from_words(words, labels.get(UserKey::ALL.len()).unwrap_or(&""), legends)
}

pub(super) fn write(side: Side, title: &str, legends: &Legends) -> Vec<u8> {
    let mut text = String::new();
    if !title.is_empty() || *legends != Legends::default() {
        // The format has no escapes, and writes a blank for no label.
        let quoted = |label: &str| format!("'{:1}',", one_line(label).replace('\'', "’"));
        let labels: String = UserKey::ALL.map(|key| legends.get(key)).into_iter().chain([title]).map(quoted).collect();
        text = format!("{COLOURS}{labels}\n");
    }
    let words = side.words();
    let (header, rest) = words.split_at(1);
    for row in [header].into_iter().chain(rest.chunks(8)) {
        text.extend(row.iter().map(|word| format!("{word:07x},")));
        text.push('\n');
    }
    text.into_bytes()
}
