//! What the words of an example's line are, each on its own: keys, numbers, separators and other text.

use std::ops::Range;

use hp67_compiler::page::{Gap, Word, leading_key};
use hp67_compiler::parse_keys;
use hp67_machine::{Instruction, Key, UserKey};

use super::vocabulary::{AFTER_KEY, GIVING, PRESSING, is_among, is_dash, is_prose};
use crate::session::keys::starts_program;
use crate::testing::example::figure::Figure;

/// A line that is indented by so many characters more than its heading starts with an output.
const KEYS_WIDTH: u16 = 7;
/// What arrows, leaders and equals signs are made of, besides dashes.
const SEPARATORS: &str = "=>→⇒⟶➔➜≈~.…";

/// The cell of a table, and the character in that cell.
type Column = (u8, u16);

/// How an example is set. A page that was copied from a browser has single blanks and no columns.
#[derive(Clone, Copy, Default)]
pub struct Columns {
    keys_end: Option<Column>,
    comments: Option<Column>,
}

impl Columns {
    /// Those under the titles of a heading.
    pub fn under(keys: &Word, outputs: &Word, comments: Option<&Word>) -> Self {
        if outputs.gap < Gap::Wide {
            return Self::default();
        }
        let (cell, character) = keys.column;
        Self {
            keys_end: Some((cell, character.saturating_add(KEYS_WIDTH))),
            comments: comments.map(|title| title.column),
        }
    }

    pub fn are_set(self) -> bool {
        self.keys_end.is_some()
    }

    fn is_beyond_keys(self, word: &Word) -> bool {
        word.gap >= Gap::Wide && self.keys_end.is_some_and(|end| word.column > end)
    }

    fn is_among_comments(self, word: &Word) -> bool {
        word.gap >= Gap::Wide && self.comments.is_some_and(|start| word.column >= start)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Key(Key),
    Number,
    /// Square brackets after a key that starts the program, with keys for a pause or a stop by hand.
    Group,
    /// An arrow, a colon, an equals sign or the mark of a comment.
    Separator,
    Text,
}

pub struct Token<'t> {
    pub kind: Kind,
    pub text: &'t str,
    pub span: Range<usize>,
    /// It starts a column after the first.
    pub is_apart: bool,
    /// It starts the column that the heading gives to comments.
    pub starts_comment: bool,
}

impl Token<'_> {
    pub fn key(&self) -> Option<Key> {
        if let Kind::Key(key) = self.kind { Some(key) } else { None }
    }

    pub fn is_number(&self) -> bool {
        self.kind == Kind::Number
    }

    pub fn is_pressable(&self) -> bool {
        matches!(self.kind, Kind::Key(_) | Kind::Number | Kind::Group)
    }

    pub fn is_user_key(&self) -> bool {
        matches!(self.kind, Kind::Key(Key::User(_)))
    }

    /// Whether the program runs after it.
    pub fn starts_program(&self) -> bool {
        self.kind == Kind::Group || self.key().is_some_and(starts_program)
    }

    /// Whether it is a key for which a number is keyed in.
    pub fn takes_number(&self) -> bool {
        self.starts_program()
            || matches!(self.key(), Some(Key::Instruction(Instruction::Enter | Instruction::Store(_))))
    }

    pub fn is_prose(&self) -> bool {
        self.kind == Kind::Text && is_prose(self.text)
    }

    /// A number without a point is more likely one to be keyed in.
    pub fn looks_displayed(&self) -> bool {
        self.is_number() && self.text.contains('.')
    }

    /// Whether it is one of these words, whatever punctuation clings to it.
    pub fn is_among(&self, list: &str) -> bool {
        is_among(self.text, list) || is_among(self.text.trim_matches(|c: char| !c.is_alphanumeric()), list)
    }
}

/// The tokens of some words of a line. `text` is the page up to the end of those words' part of the line.
pub fn tokens<'t>(text: &'t str, words: &[Word], columns: Columns) -> Vec<Token<'t>> {
    let mut tokens: Vec<Token> = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let covered = tokens.last().map_or(word.start, |last| last.span.end);
        if word.start < covered {
            continue;
        }
        let token = |kind: Kind, span: Range<usize>| {
            let is_whole_word = span.start == word.start;
            let is_apart = if at == 0 { columns.is_beyond_keys(word) } else { word.gap >= Gap::Wide };
            let starts_comment = is_whole_word && columns.is_among_comments(word);
            Token { kind, text: &text[span.clone()], span, is_apart: is_whole_word && is_apart, starts_comment }
        };
        if text[covered..word.start].contains(':') || word.gap == Gap::Comment {
            tokens.push(token(Kind::Separator, covered..word.start));
        }
        tokens.extend(pieces(text, &words[at..], columns).into_iter().map(|(kind, span)| token(kind, span)));
        while let Some(span) = tokens.last().and_then(|last| group_after(text, last)) {
            tokens.push(token(Kind::Group, span));
        }
    }
    for at in 0..tokens.len() {
        if is_key_by_chance(text, &tokens, at) {
            tokens[at].kind = Kind::Text;
        }
    }
    tokens
}

/// The first word, with the words that belong to it. One such as `6A` or `A→12` is several tokens.
fn pieces(text: &str, words: &[Word], columns: Columns) -> Vec<(Kind, Range<usize>)> {
    let word = &words[0];
    let thousands = words[1..].iter().take_while(|next| next.gap == Gap::Comma).count();
    let whole = word.start..words[thousands].span().end;
    if Figure::read(&text[whole.clone()]).is_some() && !word.text.starts_with(char::is_alphabetic) {
        return vec![(Kind::Number, whole)];
    }
    if is_separator(word.text) {
        return vec![(Kind::Separator, whole)];
    }
    // An output is no operand of the key before it.
    let in_reach = 1 + words[1..].iter().take_while(|next| !columns.is_beyond_keys(next)).count();
    if let Some((key, length)) = leading_key(&words[..in_reach]) {
        return vec![(Kind::Key(key), word.start..words[length - 1].span().end)];
    }
    with_start_key(text, whole.clone()).unwrap_or(vec![(Kind::Text, whole)])
}

fn is_separator(word: &str) -> bool {
    let is_key = ["-", "−", "–", "."].contains(&word);
    !is_key && word.chars().all(|c| is_dash(c) || SEPARATORS.contains(c))
}

/// A word in which a user key or `R/S` clings to its number, or to the punctuation after it.
fn with_start_key(text: &str, word: Range<usize>) -> Option<Vec<(Kind, Range<usize>)>> {
    let written = text[word.clone()].trim_start_matches('(');
    let (number, rest) = written.split_at(written.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    let (name, rest) = rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && c != '/').unwrap_or(rest.len()));
    let key = match name {
        "R/S" => Instruction::RunStop.into(),
        _ if name.starts_with(char::is_uppercase) && !rest.starts_with('\'') => Key::User(UserKey::from_name(name)?),
        _ => return None,
    };
    let key_end = word.end - rest.len();
    let key_start = key_end - name.len();
    let number_start = key_start - number.len();
    let rest_kind = if rest.starts_with(['=', '→']) || rest.starts_with("->") { Kind::Separator } else { Kind::Text };
    let pieces = [
        (Kind::Text, word.start..number_start),
        (Kind::Number, number_start..key_start),
        (Kind::Key(key), key_start..key_end),
        (rest_kind, key_end..word.end),
    ];
    Some(pieces.into_iter().filter(|(_, span)| !span.is_empty()).collect())
}

/// A group such as `[5]`, `[]*9` or `[AFTER 500]`. After a key that is itself in brackets, they only mark the next key.
fn group_after(text: &str, key: &Token) -> Option<Range<usize>> {
    let rest = text[key.span.end..].trim_start_matches(' ');
    let has_markup = || rest.contains("[/");
    if !key.starts_program() || !rest.starts_with('[') || has_markup() {
        return None;
    }
    let after = &rest[rest.find(']')? + 1..];
    let count = after.strip_prefix(['*', '×']).filter(|count| count.starts_with(|c: char| c.is_ascii_digit()));
    let after = count.map_or(after, |count| count.trim_start_matches(|c: char| c.is_ascii_digit()));
    let span = text.len() - rest.len()..text.len() - after.len();
    parse_keys(&format!("A {}", &text[span.clone()])).value.map(|_| span)
}

/// Whether a word only has the name of a key: the article in `A rate of 5`, or the name of a result in `x = 5`.
fn is_key_by_chance(text: &str, tokens: &[Token], at: usize) -> bool {
    let token = &tokens[at];
    let is_word = token.key().is_some() && token.text.chars().all(char::is_alphabetic);
    let is_in_brackets = text[token.span.end..].starts_with(']');
    let Some(next) = tokens.get(at + 1).filter(|_| is_word && !is_in_brackets) else { return false };
    let before = tokens[..at].last();
    let leads_up_to_key = |before: &Token| before.is_pressable() || before.is_among(PRESSING);
    let is_pressed = !token.is_apart && before.is_some_and(leads_up_to_key);
    let is_small_word = token.text.contains(char::is_lowercase);

    let is_equated = next.text.starts_with(['=', '≈']) && !next.text.contains('>');
    let heads_output = token.is_apart && !next.is_apart && !before.is_some_and(Token::is_number);
    let names_result = is_equated || is_small_word && (heads_output || next.text == "is");
    if names_result && !is_pressed {
        return true;
    }
    let starts_phrase = next.is_prose() && !next.is_apart && !next.text.starts_with('(');
    let leads_to_result = next.is_among(GIVING) || next.is_among(AFTER_KEY);
    let is_article = token.text == "A" && !is_pressed;
    starts_phrase && !leads_to_result && (is_small_word || is_article)
}
