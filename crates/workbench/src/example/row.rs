//! One line of a page's example, told apart into keys, figures and remarks.

use std::ops::Range;

use hp67_compiler::page::{Gap, Word, leading_key};
use hp67_compiler::{is_keys, parse_keys};
use hp67_machine::{Instruction, Key};

use super::figure::Figure;
use crate::Keys;

/// A line that is indented by so many characters more than its heading starts with an output.
const KEYS_WIDTH: u16 = 7;
/// Even a page that is copied as one line has fewer words between two headings. The limit bounds the time.
const MOST_WORDS: usize = 1_000;
/// No line of an example has more keys between two figures.
const MOST_KEYS: usize = 60;
const ARROWS: [&str; 5] = ["→", "->", "=>", "⇒", "⟶"];
const NOT_UNDERSTOOD: &str = "this line of the example is not keys and their output";

pub enum Row {
    Prose,
    Parts(Vec<Part>),
    /// With the reason.
    Unknown(&'static str),
}

pub enum Part {
    Keys(Keys),
    Figure(Figure),
}

impl Part {
    pub fn is_figure(&self) -> bool {
        matches!(self, Self::Figure(_))
    }
}

/// How an example is set. A page that was copied from a browser has single blanks and no columns.
#[derive(Clone, Copy, Default)]
pub struct Columns {
    keys_end: Option<(u8, u16)>,
    has_comments: bool,
    /// Its lines are the items of a list.
    has_bullets: bool,
}

impl Columns {
    pub fn under(keys: &Word, outputs: &Word, comments: Option<&Word>) -> Self {
        let keys_end = (keys.column.0, keys.column.1.saturating_add(KEYS_WIDTH));
        Self {
            keys_end: (outputs.gap >= Gap::Wide).then_some(keys_end),
            has_comments: comments.is_some(),
            has_bullets: false,
        }
    }
}

#[derive(Clone)]
enum Kind {
    Key(Key),
    Number(Figure),
    /// Keys in one word, such as `32E`.
    Keys,
    Stars,
    /// What stands in parentheses.
    Remark,
    Text,
}

#[derive(Clone)]
struct Item {
    kind: Kind,
    span: Range<usize>,
    /// It starts a column after the first.
    is_apart: bool,
}

struct Line<'t> {
    text: &'t str,
    items: Vec<Item>,
    columns: Columns,
}

/// `is_first` says that no keys have been pressed in this example, so a minus sign would be a bullet.
pub fn read_row(text: &str, words: &[Word], remarks: &[Range<usize>], columns: &mut Columns, is_first: bool) -> Row {
    if words.len() > MOST_WORDS {
        return Row::Unknown("this line of the example is too long to be read");
    }
    let has_bullet = matches!(words, [bullet, next, ..] if "-*+".contains(bullet.text) && next.gap < Gap::Wide);
    columns.has_bullets |= has_bullet && (is_first || text[words[0].span().end..].starts_with(" `"));
    let words = &words[usize::from(has_bullet && columns.has_bullets)..];
    Line { text, items: items(text, words, remarks, *columns), columns: *columns }.read()
}

fn items(text: &str, words: &[Word], remarks: &[Range<usize>], columns: Columns) -> Vec<Item> {
    let (mut items, mut at) = (Vec::new(), 0);
    let mut is_apart = words.first().zip(columns.keys_end).is_some_and(|(first, end)| first.column > end);
    while let Some(word) = words.get(at) {
        is_apart |= matches!(word.gap, Gap::Wide | Gap::Comment) && at > 0;
        // A thousands separator is part of its number.
        let mut length = 1 + words[at + 1..].iter().take_while(|next| next.gap == Gap::Comma).count();
        let mut span = word.start..words[at + length - 1].span().end;
        let remark = remarks[remarks.partition_point(|remark| remark.end <= span.start)..]
            .first()
            .filter(|remark| remark.start < span.end);
        span.end = remark.map_or(span.end, |remark| remark.start.max(span.start));
        let written = &text[span.clone()];
        let bare = written.trim_end_matches("***");
        let kind = match (Figure::read(bare), leading_key(&words[at..])) {
            _ if ARROWS.contains(&written) || written.contains("--") => {
                (is_apart, at) = (!items.is_empty(), at + length);
                continue;
            }
            _ if bare.is_empty() => None,
            (Some(figure), _) => Some(Kind::Number(figure)),
            (_, Some((key, words_taken)))
                if remark.is_none()
                    && (words_taken == 1
                        || words[at + 1].gap < Gap::Wide
                        || columns.keys_end.is_none_or(|end| words[at + 1].column <= end)) =>
            {
                (length, span.end) = (words_taken, words[at + words_taken - 1].span().end);
                Some(Kind::Key(key))
            }
            _ if is_keys(bare) => Some(Kind::Keys),
            _ => Some(Kind::Text),
        };
        let more = [(bare.len() < written.len()).then_some(Kind::Stars), remark.map(|_| Kind::Remark)];
        for kind in kind.into_iter().chain(more.into_iter().flatten()) {
            let span = if let (Kind::Remark, Some(remark)) = (&kind, remark) { remark.clone() } else { span.clone() };
            items.push(Item { kind, span, is_apart: std::mem::take(&mut is_apart) });
        }
        at += length;
    }
    items
}

fn starts_program(key: Key) -> bool {
    matches!(key, Key::User(_) | Key::Instruction(Instruction::RunStop | Instruction::GoSub(_)))
}

impl Item {
    fn key(&self) -> Option<Key> {
        if let Kind::Key(key) = self.kind { Some(key) } else { None }
    }

    fn is_pressable(&self) -> bool {
        matches!(self.kind, Kind::Key(_) | Kind::Keys | Kind::Number(_))
    }

    /// The calculator could have shown it so.
    fn looks_displayed(&self) -> bool {
        matches!(&self.kind, Kind::Number(figure) if figure.looks_displayed())
    }
}

impl Line<'_> {
    fn written(&self, item: &Item) -> &str {
        &self.text[item.span.clone()]
    }

    fn is_printed(&self, at: usize) -> bool {
        matches!(self.items.get(at + 1), Some(Item { kind: Kind::Stars, .. }))
    }

    /// The keys and numbers from an item to the end of its cell.
    fn run(&self, at: usize) -> &[Item] {
        let rest = self.items.get(at..).unwrap_or_default();
        let is_close = |(after, item): &(usize, &Item)| item.is_pressable() && (*after == 0 || !item.is_apart);
        &rest[..rest.iter().enumerate().take(MOST_KEYS).take_while(is_close).count()]
    }

    /// The key that makes use of a number, if one follows it.
    fn taker(&self, at: usize) -> Option<Key> {
        let takes = |&key: &Key| {
            starts_program(key) || matches!(key, Key::Instruction(Instruction::Enter | Instruction::Store(_)))
        };
        let after = self.run(at).get(1..).filter(|after| after.first().is_some_and(|next| next.key().is_some()))?;
        after.iter().filter_map(Item::key).find(takes)
    }

    /// Whether a number among the keys is shown, and not keyed in.
    fn is_shown(&self, at: usize, last_key: Option<Key>) -> bool {
        let (item, is_taken) = (&self.items[at], self.taker(at).is_some());
        let keys_follow = self.run(at).get(1).is_some_and(|next| next.key().is_some());
        let is_in_brackets =
            self.text[..item.span.start].rfind(['[', ']', '\n']).is_some_and(|at| self.text[at..].starts_with('['));
        match last_key {
            _ if self.is_printed(at) || self.written(item).eq_ignore_ascii_case("error") => true,
            _ if keys_follow && !item.looks_displayed() && self.has_figure_after(at) => false,
            // The `A` of `5.00 A` is a unit where it ends the line.
            _ if item.is_apart => !is_taken || item.looks_displayed() && at + 2 == self.items.len(),
            _ if is_in_brackets => false,
            // A unit such as `%` or `deg` is a key too, but a result is likelier than a number that nothing takes.
            Some(key) if starts_program(key) => !(is_taken || keys_follow && self.has_figure_after(at)),
            None | Some(Key::Instruction(Instruction::Enter)) if self.columns.keys_end.is_some() => false,
            _ => {
                item.looks_displayed()
                    && !keys_follow
                    && !self.items.get(at + 1).is_some_and(|next| next.is_apart && next.looks_displayed())
            }
        }
    }

    fn has_figure_after(&self, at: usize) -> bool {
        self.items[at + 1..].iter().take(MOST_KEYS).any(|item| item.looks_displayed() && item.is_apart)
    }

    /// Whether more keys start here, after an output on the same line.
    fn starts_keys(&self, at: usize) -> bool {
        let run = self.run(at);
        let Some(key) = run.iter().position(|item| item.key().is_some()).filter(|&key| key <= 1) else { return false };
        let has_output = run[key..].iter().any(Item::looks_displayed)
            || self.items.get(at + run.len()).is_some_and(|next| next.is_apart && next.looks_displayed());
        let calls = run.iter().filter_map(Item::key).any(starts_program);
        has_output && (calls || self.columns.keys_end.is_none()) || calls && run.len() > 1 && !run[0].looks_displayed()
    }

    /// A figure between two user keys, with the decimals of the line's last, may as well be a number for the second key.
    fn is_ambiguous(&self, at: usize, last_key: Option<Key>) -> bool {
        let decimals = |item: &Item| self.written(item).split_once('.').map(|(_, decimals)| decimals.len());
        let last = self.items.iter().rfind(|item| item.looks_displayed());
        self.columns.keys_end.is_none()
            && last_key.is_some_and(starts_program)
            && self.items.get(at + 1).and_then(Item::key).is_some_and(starts_program)
            && self.items[at].looks_displayed()
            && last.and_then(decimals) == decimals(&self.items[at])
    }

    fn read(&self) -> Row {
        if self.is_prose() {
            return Row::Prose;
        }
        let (mut parts, mut at) = (Vec::new(), 0);
        while at < self.items.len() {
            let (first, mut last_key) = (at, None);
            while let Some(item) =
                self.items.get(at).filter(|item| item.is_pressable() || matches!(item.kind, Kind::Remark))
            {
                match item.kind {
                    Kind::Number(_) if self.is_shown(at, last_key) => break,
                    Kind::Number(_) if self.is_ambiguous(at, last_key) => {
                        return Row::Unknown(
                            "a number on this line could be an output or be keyed in: set the outputs off with two blanks",
                        );
                    }
                    Kind::Remark
                        if Figure::read(self.written(item).trim_matches(['(', ')']))
                            .is_some_and(|figure| figure.looks_displayed()) =>
                    {
                        return Row::Unknown(NOT_UNDERSTOOD);
                    }
                    Kind::Remark => {}
                    _ if item.is_apart
                        && matches!(self.items.get(at + 1), Some(Item { kind: Kind::Text, is_apart: false, .. })) =>
                    {
                        break;
                    }
                    _ => last_key = item.key(),
                }
                at += 1;
            }
            let keys: Vec<_> = self.items[first..at].iter().filter(|item| item.is_pressable()).collect();
            if !keys.is_empty() {
                let Some(keys) = self.keys(&keys) else { return Row::Unknown(NOT_UNDERSTOOD) };
                parts.push(Part::Keys(keys));
            }
            let Some(end) = self.read_outputs(at, last_key, &keys, &mut parts) else {
                return Row::Unknown(NOT_UNDERSTOOD);
            };
            at = end;
        }
        Row::Parts(parts)
    }

    /// Adds the figures from an item on, and returns where more keys start. Nothing that may be a figure is passed over.
    fn read_outputs(
        &self,
        first: usize,
        last_key: Option<Key>,
        keys: &[&Item],
        parts: &mut Vec<Part>,
    ) -> Option<usize> {
        let (mut at, mut figures, mut words, mut in_comment) = (first, 0, 0, false);
        while let Some(item) = self.items.get(at) {
            if figures > 0 && !in_comment && self.starts_keys(at) {
                break;
            }
            in_comment = if item.is_apart && figures > 0 {
                in_comment || self.columns.has_comments || !item.looks_displayed()
            } else {
                in_comment
            };
            let after = |sign: &str| {
                at > 0 && self.text[self.items[at - 1].span.start..item.span.start].trim_end().ends_with(sign)
            };
            match &item.kind {
                Kind::Number(figure) => {
                    let is_echo = words > 0 && keys.iter().any(|key| self.written(key) == self.written(item));
                    let is_stated = after("=") || after(":");
                    let is_figure = match in_comment {
                        true => is_stated && item.looks_displayed() && !self.columns.has_comments,
                        false => item.looks_displayed() || words == 0 || figures == 0 && is_stated,
                    };
                    if self.is_printed(at) || is_figure && !(is_echo && figures > 0) {
                        // In `1.5  12` the 12 is an exponent.
                        let next = self.items.get(at + 1).filter(|_| !self.starts_keys(at + 1));
                        let whole = next
                            .and_then(|next| Figure::read(&format!("{} {}", self.written(item), self.written(next))));
                        at += usize::from(whole.is_some());
                        let mut figure = whole.unwrap_or_else(|| figure.clone());
                        figure.is_printed = self.is_printed(at);
                        parts.push(Part::Figure(figure));
                        figures += 1;
                    }
                }
                Kind::Stars if figures == 0 => return None,
                Kind::Stars | Kind::Remark => {}
                // A figure with a misprint, or with its unit straight after it.
                Kind::Text
                    if !in_comment
                        && self
                            .written(item)
                            .split('.')
                            .skip(1)
                            .any(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) =>
                {
                    return None;
                }
                _ if at == first && !item.is_apart && !last_key.is_some_and(starts_program) => return None,
                _ => words += 1,
            }
            at += 1;
        }
        // Keys may have a remark in a column of its own. One word there is more likely a garbled output.
        let is_remark = || words > 1 && self.items[first].is_apart || keys.is_empty();
        (figures > 0 || words == 0 || is_remark()).then_some(at)
    }

    /// Brackets after a key that starts the program are keys for its pauses. Any others only show that it is a key.
    fn keys(&self, items: &[&Item]) -> Option<Keys> {
        let (first, last) = (items.first()?, items.last()?);
        let brackets = self.text[last.span.end..].bytes().take_while(|byte| b"[] ".contains(byte)).count();
        let written = self.text[first.span.start..last.span.end + brackets].trim_end_matches([' ', '[']);
        let has_pauses = written.split_once('[').is_some_and(|(before, _)| {
            let strokes = parse_keys(before).value.unwrap_or_default();
            strokes.last().and_then(|stroke| stroke.key()).is_some_and(starts_program)
        });
        let plain =
            || items.iter().map(|item| self.written(item).replace(['[', ']'], "")).collect::<Vec<_>>().join(" ");
        let text = if has_pauses { written.into() } else { plain() };
        Some(Keys { strokes: parse_keys(&text).value?, text })
    }

    /// A sentence or a caption has words where keys should be, and no figure that is marked or set off as an output.
    fn is_prose(&self) -> bool {
        let is_wordy = |item: &&Item| {
            matches!(item.kind, Kind::Text) && self.written(item).chars().filter(|c| c.is_lowercase()).count() >= 2
        };
        let items: Vec<_> = self.items.iter().filter(|item| !matches!(item.kind, Kind::Remark)).collect();
        let Some(first) = items.first() else { return true };
        let keys =
            self.items.iter().take_while(|item| item.is_pressable() || matches!(item.kind, Kind::Remark)).count();
        let has_output = (0..self.items.len()).any(|at| match self.items[at].kind {
            Kind::Number(_) => {
                self.is_printed(at)
                    || self.items[at].is_apart && at > 0 && (self.items[at].looks_displayed() || at <= keys)
            }
            _ => false,
        });
        let last_key = |end: usize| self.items[..end].iter().rev().find(|item| item.is_pressable()).and_then(Item::key);
        let presses = (1..keys)
            .any(|at| matches!(self.items[at].kind, Kind::Number(_)) && self.is_shown(at, last_key(at)))
            || keys > 1 && last_key(keys).is_some_and(starts_program);
        let is_output_column = first.is_apart || self.items.get(keys).is_none_or(|next| next.is_apart && keys > 0);
        let is_stated =
            items.windows(2).last().is_some_and(|pair| self.written(pair[0]) == "=" && pair[1].looks_displayed())
                && items.len() <= 4;
        let wordy = items.iter().copied().filter(is_wordy).count();
        let is_sentence = wordy >= 2
            && 2 * wordy + usize::from(is_wordy(first)) > items.len() - usize::from(self.written(first).ends_with('.'));
        let is_caption = (is_wordy(first)
            || items.len() == 1 && matches!(first.kind, Kind::Text) && !self.written(first).contains(char::is_numeric))
            && !items.iter().any(|item| item.looks_displayed());
        let is_figure_first = first.looks_displayed() && !self.written(first).ends_with('.');
        !(has_output || presses || is_output_column || is_stated || is_figure_first) && (is_sentence || is_caption)
    }
}
