//! A word of a text, and what stands before it. Both lexers make these, and the grammar reads them.

use std::borrow::Cow;
use std::ops::Range;

use crate::vocabulary::{fold, name, split_head};

/// What stands between a word and the one before it, from the weakest break to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// One blank, or nothing.
    Blank,
    /// A comma between two digits, which may be part of a number.
    Comma,
    /// Any other comma, a colon, a bracket other than a round one, or a quotation mark.
    Punctuation,
    /// Several blanks, a tab, or the end of a table's cell.
    Wide,
    /// The marker that starts a comment.
    Comment,
    /// The start of a line.
    Line,
}

/// The cell of a table, and the character in that cell.
pub type Column = (u8, u16);

/// A run of characters between two gaps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Word<'t> {
    /// As it is written.
    pub text: &'t str,
    /// Its first byte in the whole text.
    pub start: usize,
    /// What stands before it.
    pub gap: Gap,
    /// Where it stands in its line.
    pub column: Column,
    /// A comment marker stands before it in its line.
    pub in_comment: bool,
}

impl<'t> Word<'t> {
    pub(crate) fn new(text: &'t str, span: Range<usize>, gap: Gap) -> Self {
        Self { start: span.start, text: &text[span], gap, column: (0, 0), in_comment: false }
    }

    /// Its bytes in the whole text.
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// The text in the vocabulary's own capitals and symbols.
    pub(crate) fn folded(&self) -> Cow<'t, str> {
        fold(self.text)
    }

    /// Whether it goes on from the word before it, as the words of a sentence do.
    pub(crate) fn runs_on(&self) -> bool {
        self.gap <= Gap::Comma
    }
}

/// From the first word to the last. There must be one.
pub(crate) fn span_of(words: &[Word]) -> Range<usize> {
    words[0].start..words[words.len() - 1].span().end
}

/// The words before any comment.
pub(crate) fn uncommented<'w, 't>(words: &'w [Word<'t>]) -> &'w [Word<'t>] {
    &words[..words.partition_point(|word| !word.in_comment)]
}

/// A word without the `>` of mail quoting, Markdown's `**` and `\`, or the `'` that a spreadsheet puts before a sign.
/// `001*LBLA` and `fLBL` are two.
pub(crate) fn pieces(text: &str, span: Range<usize>, starts_line: bool) -> impl Iterator<Item = Range<usize>> {
    let word = &text[span.clone()];
    let mut kept = if starts_line { word.trim_start_matches('>') } else { word };
    // `>HMS` is a name, not a quotation.
    if kept.len() < word.len() && name(&fold(word)).is_some() {
        kept = word;
    }
    kept = kept.strip_prefix("**").filter(|rest| !rest.is_empty() && *rest != "*").unwrap_or(kept);
    kept = kept.strip_prefix('\\').filter(|rest| rest.starts_with(['*', '-', '+'])).unwrap_or(kept);
    let is_guarded = |rest: &&str| rest.starts_with(['*', '-', '+', '/']) && !rest.ends_with('\'');
    kept = kept.strip_prefix('\'').filter(is_guarded).unwrap_or(kept);
    let start = span.end - kept.len();
    kept = kept.strip_suffix("**").filter(|rest| !rest.is_empty() && !rest.ends_with('*')).unwrap_or(kept);
    let cut = start + glued_prefix(kept);
    [start..cut, cut..start + kept.len()].into_iter().filter(|piece| !piece.is_empty())
}

/// The length of a step number before a label's star, or of a shift key before a name whose operand is still to come.
fn glued_prefix(word: &str) -> usize {
    let digits = word.bytes().take_while(u8::is_ascii_digit).count();
    if word.get(digits..digits + 4).is_some_and(|rest| rest.eq_ignore_ascii_case("*LBL")) {
        return digits;
    }
    let is_head = |rest: &str| rest.starts_with(char::is_uppercase) && matches!(split_head(rest), Some((_, "" | "f")));
    usize::from(word.strip_prefix(['f', 'g', 'h']).is_some_and(is_head))
}
