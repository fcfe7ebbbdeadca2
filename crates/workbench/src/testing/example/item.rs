//! What the words of an example's line are, each on its own: keys, numbers, stars, remarks and other text.

use std::ops::Range;

use hp67_compiler::is_keys;
use hp67_compiler::page::{Gap, Word, leading_key};
use hp67_machine::Key;

use super::figure::Figure;

/// A line that is indented by so many characters more than its heading starts with an output.
const KEYS_WIDTH: u16 = 7;
const ARROWS: [&str; 5] = ["→", "->", "=>", "⇒", "⟶"];

/// How an example is set. A page that was copied from a browser has single blanks and no columns.
#[derive(Clone, Copy, Default)]
pub struct Columns {
    keys_end: Option<(u8, u16)>,
    comments: Option<(u8, u16)>,
    /// Its lines are the items of a list.
    pub has_bullets: bool,
}

impl Columns {
    /// Those under the titles of a heading.
    pub fn under(keys: &Word, outputs: &Word, comments: Option<&Word>) -> Self {
        let keys_end = (outputs.gap >= Gap::Wide).then_some((keys.column.0, keys.column.1.saturating_add(KEYS_WIDTH)));
        Self { keys_end, comments: keys_end.and(comments).map(|title| title.column), has_bullets: false }
    }

    pub fn are_set(self) -> bool {
        self.keys_end.is_some()
    }

    fn is_beyond_keys(self, word: &Word) -> bool {
        self.keys_end.is_some_and(|end| word.column > end)
    }
}

#[derive(Clone)]
pub enum Kind {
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
pub struct Item<'t> {
    pub kind: Kind,
    pub text: &'t str,
    pub span: Range<usize>,
    /// It starts a column after the first.
    pub is_apart: bool,
}

/// The items of a line, up to the column of comments. `remarks` are the bytes in parentheses.
pub fn items<'t>(text: &'t str, words: &[Word], remarks: &[Range<usize>], columns: Columns) -> Vec<Item<'t>> {
    let (mut items, mut rest) = (Vec::new(), words);
    let mut is_apart = words.first().is_some_and(|first| columns.is_beyond_keys(first));
    while let [word, after @ ..] = rest {
        is_apart |= matches!(word.gap, Gap::Wide | Gap::Comment) && !items.is_empty();
        // A thousands separator is part of its number.
        let mut length = 1 + after.iter().take_while(|next| next.gap == Gap::Comma).count();
        let end = rest[length - 1].span().end;
        let remark = remarks.iter().find(|remark| word.start < remark.end && remark.start < end);
        let written = &text[word.start..remark.map_or(end, |remark| remark.start.max(word.start))];
        let bare = written.trim_end_matches("***");
        // An output is no operand of the key before it.
        let keys = after.iter().position(|next| next.gap >= Gap::Wide && columns.is_beyond_keys(next));
        let figure = Figure::read(bare);
        let may_be_key = figure.is_none() && remark.is_none();
        let key = may_be_key.then(|| leading_key(&rest[..keys.map_or(rest.len(), |at| at + 1)])).flatten();
        let mut push = |kind, span: Range<usize>| {
            items.push(Item { kind, text: &text[span.clone()], span, is_apart: std::mem::take(&mut is_apart) });
        };
        let span = word.start..word.start + bare.len();
        match (figure, key) {
            _ if bare.is_empty() => {}
            (None, _) if word.gap >= Gap::Wide && columns.comments.is_some_and(|column| word.column >= column) => break,
            _ if ARROWS.contains(&bare) || bare.contains("--") => is_apart = !items.is_empty(),
            (Some(figure), _) => push(Kind::Number(figure), span),
            (_, Some((key, words))) => {
                length = words;
                push(Kind::Key(key), word.start..rest[length - 1].span().end);
            }
            _ if bare.chars().all(char::is_lowercase) => push(Kind::Text, span),
            _ => push(if is_keys(bare) { Kind::Keys } else { Kind::Text }, span),
        }
        let stars = (bare.len() < written.len()).then(|| (Kind::Stars, word.span()));
        for (kind, span) in stars.into_iter().chain(remark.map(|remark| (Kind::Remark, remark.clone()))) {
            items.push(Item { kind, text: &text[span.clone()], span, is_apart: std::mem::take(&mut is_apart) });
        }
        rest = &rest[length..];
    }
    items
}

impl Item<'_> {
    pub fn key(&self) -> Option<Key> {
        if let Kind::Key(key) = self.kind { Some(key) } else { None }
    }

    pub fn is_pressable(&self) -> bool {
        matches!(self.kind, Kind::Key(_) | Kind::Keys | Kind::Number(_))
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number(_))
    }

    pub fn is_remark(&self) -> bool {
        matches!(self.kind, Kind::Remark)
    }

    /// A word of prose, and no key.
    pub fn is_wordy(&self) -> bool {
        matches!(self.kind, Kind::Text) && self.text.matches(char::is_lowercase).count() >= 2
    }

    /// The calculator could have shown it so.
    pub fn looks_displayed(&self) -> bool {
        matches!(&self.kind, Kind::Number(figure) if figure.looks_displayed())
    }

    /// A figure in the column of outputs.
    pub fn is_set_off_figure(&self) -> bool {
        self.is_apart && self.looks_displayed()
    }

    /// A figure with a misprint or its unit straight after it, or one that is alone in parentheses.
    pub fn hides_figure(&self) -> bool {
        match self.kind {
            Kind::Text => self.text.split('.').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit())),
            Kind::Remark => {
                Figure::read(self.text.trim_matches(['(', ')'])).is_some_and(|alone| alone.looks_displayed())
            }
            _ => false,
        }
    }
}
