//! One line of a page's example, told apart into keys and the figures that they should give.

use std::ops::Range;

use hp67_compiler::page::{Gap, Word};
use hp67_compiler::parse_keys;
use hp67_machine::{Instruction, Key};

use super::figure::Figure;
use super::item::{Columns, Item, Kind, items};
use crate::Keys;
use crate::session::keys::starts_program;

/// Even a page that is copied as one line has fewer words between two headings. The limit bounds the time.
const MOST_WORDS: usize = 1_000;
/// No line of an example has more keys between two figures.
const MOST_KEYS: usize = 60;
/// `The area = 12.00` has so many words. A longer line is a sentence.
const MOST_STATEMENT_WORDS: usize = 4;
const NOT_UNDERSTOOD: &str = "this line of the example is not keys and their output";
const AMBIGUOUS: &str = "a number on this line could be an output or be keyed in: set outputs off with two blanks";

pub enum Part {
    Keys(Keys),
    Figure(Figure),
    /// Prose with a number in it that the calculator could have shown.
    Unchecked,
}

impl Part {
    pub fn is_figure(&self) -> bool {
        matches!(self, Self::Figure(_))
    }
}

struct Row<'t> {
    text: &'t str,
    items: Vec<Item<'t>>,
    has_columns: bool,
}

/// The parts of a line, of which plain prose has none, or why it cannot be understood. `is_first` says that no keys have been
/// pressed in this example, so a minus sign would be a bullet.
pub fn read_row(
    text: &str,
    words: &[Word],
    remarks: &[Range<usize>],
    columns: &mut Columns,
    is_first: bool,
) -> Result<Vec<Part>, &'static str> {
    if words.len() > MOST_WORDS {
        return Err("this line of the example is too long to be read");
    }
    let has_bullet = matches!(words, [bullet, next, ..] if "-*+".contains(bullet.text) && next.gap < Gap::Wide);
    columns.has_bullets |= has_bullet && (is_first || text[words[0].span().end..].starts_with(" `"));
    let words = &words[usize::from(has_bullet && columns.has_bullets)..];
    let row = Row { text, items: items(text, words, remarks, *columns), has_columns: columns.are_set() };
    if row.is_prose() {
        let is_figure = |item: &Item| item.looks_displayed() && !item.text.ends_with('.') || item.hides_figure();
        return Ok(Vec::from_iter(row.items.iter().any(is_figure).then_some(Part::Unchecked)));
    }
    let (mut parts, mut at) = (Vec::new(), 0);
    while at < row.items.len() {
        let end = row.keys_end(at)?;
        let keys: Vec<_> = row.items[at..end].iter().filter(|item| item.is_pressable()).collect();
        if !keys.is_empty() {
            parts.push(Part::Keys(row.keys(&keys).ok_or(NOT_UNDERSTOOD)?));
        }
        at = row.read_figures(end, &keys, &mut parts).ok_or(NOT_UNDERSTOOD)?;
    }
    Ok(parts)
}

impl Row<'_> {
    fn is_printed(&self, at: usize) -> bool {
        matches!(self.items.get(at + 1), Some(Item { kind: Kind::Stars, .. }))
    }

    /// The key straight before an item.
    fn key_before(&self, at: usize) -> Option<Key> {
        self.items[..at].iter().rfind(|item| !item.is_remark())?.key()
    }

    /// The keys and numbers from an item to the end of its cell.
    fn run(&self, at: usize) -> &[Item<'_>] {
        let rest = self.items.get(at..).unwrap_or_default();
        let is_close = |(after, item): &(usize, &Item)| item.is_pressable() && (*after == 0 || !item.is_apart);
        &rest[..rest.iter().enumerate().take(MOST_KEYS).take_while(is_close).count()]
    }

    /// Whether a number among the keys is shown, and not keyed in.
    fn is_shown(&self, at: usize) -> bool {
        use Instruction::{Enter, Store};
        let (item, run, after) = (&self.items[at], self.run(at), &self.items[at + 1..]);
        let keys_follow = run.get(1).is_some_and(|next| next.key().is_some());
        let takes_number = |key| starts_program(key) || matches!(key, Key::Instruction(Enter | Store(_)));
        let is_taken = keys_follow && run.iter().filter_map(Item::key).any(takes_number);
        let leads_to_figure = keys_follow && after.iter().take(MOST_KEYS).any(Item::is_set_off_figure);
        let before = &self.text[self.items[0].span.start..item.span.start];
        match self.key_before(at) {
            _ if self.is_printed(at) || item.text.eq_ignore_ascii_case("error") => true,
            _ if leads_to_figure && !item.looks_displayed() => false,
            // The `A` of `5.00 A` is a unit where it ends the line.
            _ if item.is_apart => !is_taken || item.looks_displayed() && after.len() == 1,
            _ if before.rfind('[') > before.rfind(']') => false,
            // A unit such as `%` or `deg` is a key too, but a result is likelier than a number that nothing takes.
            Some(key) if starts_program(key) => !is_taken && !leads_to_figure,
            None | Some(Key::Instruction(Enter)) if self.has_columns => false,
            _ => item.looks_displayed() && !keys_follow && !after.first().is_some_and(Item::is_set_off_figure),
        }
    }

    /// A figure between two user keys, with the decimals of the line's last, may as well be a number for the second key.
    fn is_ambiguous(&self, at: usize) -> bool {
        let decimals = |item: &Item| item.text.split_once('.').map(|(_, decimals)| decimals.len());
        let last = self.items.iter().rfind(|item| item.looks_displayed()).and_then(decimals);
        let around = [self.key_before(at), self.items.get(at + 1).and_then(Item::key)];
        !self.has_columns
            && around.iter().all(|key| key.is_some_and(starts_program))
            && last.is_some()
            && last == decimals(&self.items[at])
    }

    /// Where the keys that start at an item end.
    fn keys_end(&self, first: usize) -> Result<usize, &'static str> {
        for (at, item) in self.items.iter().enumerate().skip(first) {
            let starts_remark =
                item.is_apart && self.items.get(at + 1).is_some_and(|next| next.is_wordy() && !next.is_apart);
            match item.kind {
                Kind::Number(_) if self.is_shown(at) => return Ok(at),
                Kind::Number(_) if self.is_ambiguous(at) => return Err(AMBIGUOUS),
                Kind::Remark if item.hides_figure() => return Err(NOT_UNDERSTOOD),
                Kind::Remark => {}
                _ if !item.is_pressable() || starts_remark => return Ok(at),
                _ => {}
            }
        }
        Ok(self.items.len())
    }

    /// Whether more keys start here, after an output on the same line.
    fn starts_keys(&self, at: usize) -> bool {
        let run = self.run(at);
        let Some(key) = run.iter().take(2).position(|item| item.key().is_some()) else { return false };
        let next = self.items.get(at + run.len());
        let has_output = run[key..].iter().any(Item::looks_displayed) || next.is_some_and(Item::is_set_off_figure);
        let calls = run.iter().filter_map(Item::key).any(starts_program);
        has_output && (calls || !self.has_columns) || calls && run.len() > 1 && !run[0].looks_displayed()
    }

    /// Adds the figures from an item on, and returns where more keys start. Nothing that may be a figure is passed over.
    fn read_figures(&self, first: usize, keys: &[&Item], parts: &mut Vec<Part>) -> Option<usize> {
        let (mut at, mut has_figure, mut words, mut in_comment) = (first, false, 0, false);
        while let Some(item) = self.items.get(at).filter(|_| !has_figure || in_comment || !self.starts_keys(at)) {
            in_comment |= has_figure && item.is_apart && !item.looks_displayed();
            let is_stated = self.text[..item.span.start].trim_end_matches(' ').ends_with(['=', ':']);
            let is_echo = has_figure && words > 0 && keys.iter().any(|key| key.text == item.text);
            let is_figure = match (in_comment, item.looks_displayed()) {
                (true, is_displayed) => is_displayed && is_stated,
                (false, is_displayed) => is_displayed || words == 0 || !has_figure && is_stated,
            };
            match &item.kind {
                Kind::Number(figure) if self.is_printed(at) || is_figure && !is_echo => {
                    // In `1.5  12` the 12 is an exponent.
                    let next = self.items.get(at + 1).filter(|_| !self.starts_keys(at + 1));
                    let whole = next.and_then(|next| Figure::read(&format!("{} {}", item.text, next.text)));
                    at += usize::from(whole.is_some());
                    let mut figure = whole.unwrap_or_else(|| figure.clone());
                    (figure.is_printed, has_figure) = (self.is_printed(at), true);
                    parts.push(Part::Figure(figure));
                }
                Kind::Stars if !has_figure => return None,
                Kind::Number(_) | Kind::Stars | Kind::Remark => {}
                _ if !in_comment && item.hides_figure() => return None,
                // Among the keys, a word can only follow the one that starts the program.
                _ if at == first && !item.is_apart && !self.key_before(at).is_some_and(starts_program) => return None,
                _ => words += 1,
            }
            at += 1;
        }
        // Keys may have a remark in a column of its own. One word there is more likely a garbled output.
        (has_figure || words == 0 || keys.is_empty() || words > 1 && self.items[first].is_apart).then_some(at)
    }

    /// Brackets after a key that starts the program are keys for its pauses. Any others only show that it is a key.
    fn keys(&self, items: &[&Item]) -> Option<Keys> {
        let (start, end) = (items.first()?.span.start, items.last()?.span.end);
        let brackets = self.text[end..].bytes().take_while(|byte| b"[] ".contains(byte)).count();
        let written = self.text[start..end + brackets].trim_end_matches([' ', '[']);
        let last_key = |keys| parse_keys(keys).value?.last()?.key();
        let has_pauses = written.split_once('[').and_then(|(before, _)| last_key(before)).is_some_and(starts_program);
        let plain = || items.iter().map(|item| item.text.replace(['[', ']'], "")).collect::<Vec<_>>().join(" ");
        let text = if has_pauses { written.into() } else { plain() };
        Some(Keys { strokes: parse_keys(&text).value?, text })
    }

    /// A sentence or a caption has words where keys should be, and no sign of an output.
    fn is_prose(&self) -> bool {
        let words: Vec<_> = self.items.iter().filter(|item| !item.is_remark()).collect();
        let Some(first) = words.first() else { return true };
        let (wordy, is_list_item) = (words.iter().filter(|item| item.is_wordy()).count(), first.text.ends_with('.'));
        let is_sentence = wordy >= 2 && 2 * wordy + usize::from(first.is_wordy() || is_list_item) > words.len();
        let is_title = matches!(words[..], [Item { kind: Kind::Text, text, .. }] if !text.contains(char::is_numeric));
        let is_caption = (first.is_wordy() || is_title) && !words.iter().any(|item| item.looks_displayed());
        let is_statement = words.len() <= MOST_STATEMENT_WORDS && words.iter().any(|item| item.text == "=");
        let starts_with_output = first.is_apart || first.looks_displayed() && !is_list_item;
        (is_caption || is_sentence && !is_statement) && !starts_with_output && !self.has_keys_or_output()
    }

    fn has_keys_or_output(&self) -> bool {
        let keys = self.items.iter().take_while(|item| item.is_pressable() || item.is_remark()).count();
        let is_output = |(at, item): (usize, &Item)| {
            item.is_number()
                && (self.is_printed(at) || item.is_set_off_figure() || (1..keys).contains(&at) && self.is_shown(at))
        };
        let fill_cell = keys > 0 && self.items.get(keys).is_none_or(|next| next.is_apart);
        fill_cell
            || keys > 1 && self.key_before(keys).is_some_and(starts_program)
            || self.items.iter().enumerate().any(is_output)
    }
}
