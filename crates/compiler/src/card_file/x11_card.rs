//! x11-calc's `.crd`: one side as 34 words in hex, after any colours and labels.

use hp67_machine::{Model, Side, UserKey};

use super::card::{CardFile, CardSide, Written, beginning, cut_short};
use super::contents::Contents;
use super::x11_items::{Field, Items, legends_and_title};
use crate::compiled::one_line;
use crate::diagnostic::shortened;
use crate::text::decode_text;
use crate::{Diagnostic, Legends};

/// A dark card with light lettering.
const COLOURS: &str = "#0x303030,#0xf0f0f0,";
const WORD_DIGITS: usize = 7;
/// x11-calc loses the whole card over a label that is longer, or empty.
const LABEL_BYTES: usize = 35;

pub(super) fn detect(file: &[u8]) -> bool {
    let text = beginning(file);
    let mut items = Items::new(&text);
    let first = Items::new(text.trim_start().strip_prefix('#').unwrap_or("")).next();
    let starts_with_colour = first.is_some_and(|first| first.has_comma && first.is_hex() && first.digits().len() == 6);
    let is_lettered = items.is_at_lettering();
    if starts_with_colour || items.lettering().is_err() {
        return starts_with_colour;
    }
    // A listing may start with a number of seven digits too, so what follows must look like a card as well.
    let is_word = |field: &Field| field.is_hex() && field.digits().len() == WORD_DIGITS;
    let Some(header) = items.next().filter(is_word) else { return false };
    let rest: Vec<_> = items.take(Side::WORDS - 1).collect();
    let is_mostly_words = rest.iter().filter(|field| is_word(field)).count() > 1 + rest.len() / 2;
    is_mostly_words
        || rest.iter().all(Field::is_hex) && (header.has_comma || is_lettered || rest.len() == Side::WORDS - 1)
}

pub(super) fn read(file: &[u8]) -> Result<Contents, Diagnostic> {
    let text = decode_text(file)?;
    let mut items = Items::new(&text);
    let (legends, title) = legends_and_title(&items.lettering()?);

    let (mut words, mut ends_in_a_word) = (Vec::new(), false);
    while let Some(field) = items.next() {
        if words.len() == Side::WORDS {
            return Err(items.error(&field.span, "the card goes on after its 34 words".into()));
        }
        words.push(field.value().ok_or_else(|| {
            let (number, word) = (words.len() + 1, shortened(field.text, 20));
            items.error(&field.span, format!("word {number} of the card, `{word}`, is not seven hex digits"))
        })?);
        ends_in_a_word = field.span.end == text.len() && field.digits().len() < WORD_DIGITS;
    }
    let whole_words = words.len() - usize::from(ends_in_a_word);
    let cut = || cut_short(format!("it has {whole_words} of 34 words"));
    let side = CardSide::from_words(words.try_into().map_err(|_| cut())?, title, legends);
    side.map(Contents::from).map_err(|error| if ends_in_a_word { cut() } else { error })
}

pub(super) fn write(card: &CardFile, _: Option<Model>) -> Written {
    let (mut written, mut heading) = (Written::default(), String::new());
    if !card.title.is_empty() || card.legends != Legends::default() {
        let legends = UserKey::ALL.map(|key| (format!("the legend of {key}"), card.legends.get(key)));
        heading += COLOURS;
        for (what, text) in legends.into_iter().chain([("the title".into(), &*card.title)]) {
            let label = as_label(text);
            written.note_change(&what, text, &label, "x11-calc takes at most 35 bytes, and no `'`");
            heading += &format!("'{label:1}',");
        }
        heading += "\n";
    }
    for side in card.card.sides() {
        let words = side.words();
        let (header, rest) = words.split_at(1);
        let line = |row: &[u32]| row.iter().map(|word| format!("{word:07x},")).collect::<String>() + "\n";
        let lines: String = [header].into_iter().chain(rest.chunks(8)).map(line).collect();
        written.files.push((heading.clone() + &lines).into_bytes());
    }
    written
}

/// The format has no escapes.
fn as_label(text: &str) -> String {
    let mut label = one_line(text).replace('\'', "’");
    label.truncate((0..=LABEL_BYTES).rfind(|&end| label.is_char_boundary(end)).unwrap_or(0));
    label.trim_end().into()
}
