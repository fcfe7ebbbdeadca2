//! From text to words, each with the kind of gap before it.

use std::borrow::Cow;
use std::ops::Range;

use logos::Logos;

use crate::vocabulary::fold;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
enum Token {
    #[regex(r"[\n\u{2028}]")]
    LineEnd,
    #[token(" ")]
    Blank,
    #[regex(r"[ \t][ \t]+|\t")]
    Blanks,
    /// Forum and Markdown markup.
    #[regex(r"`+|\[/?(code|CODE|pre|PRE|quote|QUOTE|b|B)\]")]
    Markup,
    /// What ends a cell in a table, a CSV file or a column of codes.
    #[regex(r#"[|,:"│]"#)]
    Separator,
    #[regex(r"[\[\]]")]
    Bracket,
    #[regex(r";|//|#")]
    Comment,
    /// One `/` may be in a word, but not two.
    #[regex(r#"/|/?[^\s|,:"│\[\];`/#]([^\s|,:"│\[\];`/]|/[^\s|,:"│\[\];`/])*"#)]
    Word,
}

/// What stands between a word and the one before it, from the weakest break to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    Blank,
    Wide,
    Cell,
    /// The marker that starts a comment.
    Comment,
    Line,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Word<'t> {
    pub text: &'t str,
    /// The text in the vocabulary's own capitals and symbols.
    pub folded: Cow<'t, str>,
    pub start: usize,
    pub gap: Gap,
    pub in_comment: bool,
}

impl Word<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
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

pub(crate) struct Line {
    pub span: Range<usize>,
    /// Which of the text's words are on it.
    pub words: Range<usize>,
}

/// A text cut into lines and words.
pub(crate) struct Document<'t> {
    pub text: &'t str,
    pub words: Vec<Word<'t>>,
    pub lines: Vec<Line>,
}

impl<'t> Document<'t> {
    /// For listings, where punctuation and mail quoting only set words apart.
    pub fn new(text: &'t str) -> Self {
        Self::cut(text, false)
    }

    /// For keystrokes, where brackets and stray punctuation are words too.
    pub fn with_punctuation(text: &'t str) -> Self {
        Self::cut(text, true)
    }

    fn cut(text: &'t str, keep_punctuation: bool) -> Self {
        let (mut words, mut lines) = (Vec::new(), Vec::new());
        let (mut line_start, mut first_word, mut gap, mut in_comment) = (0, 0, Gap::Line, false);
        let end_of_text = (Ok(Token::LineEnd), text.len()..text.len());
        for (token, span) in Token::lexer(text).spanned().chain([end_of_text]) {
            match token {
                Ok(Token::LineEnd) => {
                    lines.push(Line { span: line_start..span.start, words: first_word..words.len() });
                    (line_start, first_word, gap, in_comment) = (span.end, words.len(), Gap::Line, false);
                }
                Ok(Token::Blank) => {}
                Ok(Token::Blanks) => gap = gap.max(Gap::Wide),
                Ok(Token::Comment) => (gap, in_comment) = (gap.max(Gap::Comment), true),
                Ok(Token::Markup) if !keep_punctuation => {}
                // Among keys, `[B]` is the key B in brackets.
                Ok(Token::Markup) if span.len() == "[B]".len() => {
                    for start in span {
                        let text = &text[start..=start];
                        words.push(Word { text, folded: fold(text), start, gap, in_comment });
                        gap = Gap::Blank;
                    }
                }
                Ok(Token::Separator | Token::Bracket) if !keep_punctuation => gap = gap.max(Gap::Cell),
                _ => {
                    let unquoted = gap == Gap::Line && !keep_punctuation;
                    for piece in pieces(text, span, unquoted) {
                        let (start, text) = (piece.start, &text[piece]);
                        words.push(Word { text, folded: fold(text), start, gap, in_comment });
                        gap = Gap::Blank;
                    }
                }
            }
        }
        Self { text, words, lines }
    }

    pub fn words_on(&self, line: usize) -> &[Word<'t>] {
        &self.words[self.lines[line].words.clone()]
    }

    pub fn line_text(&self, line: usize) -> &'t str {
        &self.text[self.lines[line].span.clone()]
    }

    /// The line that holds a word.
    pub fn line_of(&self, word: usize) -> usize {
        self.lines.partition_point(|line| line.words.end <= word)
    }

    /// How many characters stand before a word on its line.
    pub fn column(&self, word: usize) -> usize {
        self.text[self.lines[self.line_of(word)].span.start..self.words[word].start].chars().count()
    }

    /// A line's number in the file, counted from 1.
    pub fn line_number(&self, line: usize) -> usize {
        self.text[..self.lines[line].span.start].bytes().filter(|&byte| byte == b'\n').count() + 1
    }
}

/// A word without the `>` of mail quoting or Markdown's `**` and `\`, and `001*LBLA` as two.
fn pieces(text: &str, span: Range<usize>, starts_line: bool) -> impl Iterator<Item = Range<usize>> {
    let word = &text[span.clone()];
    let mut kept = if starts_line { word.trim_start_matches('>') } else { word };
    // `>HMS` is a name, not a quotation.
    if kept.starts_with(char::is_alphabetic) && crate::vocabulary::name(&fold(word)).is_some() {
        kept = word;
    }
    kept = kept.strip_prefix("**").filter(|rest| !rest.is_empty()).unwrap_or(kept);
    kept = kept.strip_prefix('\\').filter(|rest| rest.starts_with(['*', '-', '+'])).unwrap_or(kept);
    let start = span.end - kept.len();
    kept = kept.strip_suffix("**").filter(|rest| !rest.is_empty()).unwrap_or(kept);
    let digits = kept.bytes().take_while(u8::is_ascii_digit).count();
    let is_label = kept.get(digits..digits + 4).is_some_and(|rest| rest.eq_ignore_ascii_case("*LBL"));
    let cut = start + if is_label { digits } else { 0 };
    [start..cut, cut..start + kept.len()].into_iter().filter(|piece| !piece.is_empty())
}
