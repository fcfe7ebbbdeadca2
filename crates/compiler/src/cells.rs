//! Cuts a page into lines and words, once, for the listing reader and for the reader of its examples.
//!
//! Punctuation and markup become the gaps between words. A cell is the words between two wide gaps.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};
use logos::Logos;

use crate::Diagnostic;
use crate::lexer::{is_digit_comma, is_markup};
use crate::word::{Gap, Word, pieces, uncommented};

/// Prose of the largest size that is read has fewer. The limits bound the time and memory that any text can take.
const MOST_WORDS: usize = 1_250_000;
const MOST_LINES: usize = 150_000;
/// A text is CSV if one line in so many is a record, which leaves room for a title and notes.
const LINES_TO_A_RECORD: usize = 3;

/// What lists are marked with. The last is that of Word's Symbol font.
pub(crate) const BULLETS: [char; 13] = ['•', '▸', '♦', '◆', '·', '∙', '◦', '‣', '▪', '■', '●', '○', '\u{f0b7}'];

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r" |_+|[•▸♦◆`]")]
#[logos(subpattern letter = r#"[^\s|,:"│┃║\[\]{}▸♦◆;`/]"#)]
#[logos(subpattern first = r#"[^\s|,:"│┃║\[\]{}▸♦◆;`/#]"#)]
enum Piece {
    #[regex(r"[\n\r]")]
    LineEnd,
    #[regex(r"  +")]
    Blanks,
    #[regex(r"[\t|│┃║]")]
    CellEnd,
    #[regex(r"```+[a-z0-9]*|~~~+[a-z0-9]*|\[/?(code|CODE|pre|PRE|quote|QUOTE)\]", priority = 9)]
    Fence,
    /// A forum's markup, or a key in brackets.
    #[regex(r"\[/?[a-zA-Z]\]")]
    Tag,
    #[regex(r#"[,"\[\]{}]"#)]
    Punctuation,
    #[token(":")]
    Colon,
    #[regex(r";|//|#")]
    Comment,
    /// One `/` may be in a word, but not two.
    #[regex(r"/|/?(?&first)((?&letter)|/(?&letter))*", priority = 1)]
    Word,
}

/// A line that has words.
#[derive(Clone, Debug)]
pub struct TextLine {
    /// Its bytes in the text.
    pub span: Range<usize>,
    /// Which of the page's words are on it.
    pub words: Range<usize>,
    /// How many lines without words stand above it.
    pub blanks_above: u8,
    /// A block of code starts or ends above it.
    pub is_after_fence: bool,
}

/// A text cut into lines and words.
#[derive(Debug)]
pub struct Page<'t> {
    /// The whole text.
    pub text: &'t str,
    /// Every word, in order.
    pub words: Vec<Word<'t>>,
    /// Every line that has words.
    pub lines: Vec<TextLine>,
}

impl<'t> Page<'t> {
    /// Cuts the text that [`page_text`](crate::text::page_text) gives.
    pub fn cut(text: &'t str) -> Result<Self, Diagnostic> {
        let line = TextLine { span: 0..0, words: 0..0, blanks_above: 0, is_after_fence: false };
        let page = Self { text, words: Vec::new(), lines: Vec::new() };
        let mut cutter = Cutter { page, line, gap: Gap::Line, column: (0, 1), in_comment: false };
        match delimiter(text) {
            Some(delimiter) => cutter.cut_records(delimiter)?,
            None => cutter.cut(0..text.len())?,
        }
        cutter.end_line(text.len()..text.len());
        Ok(cutter.page)
    }

    pub(crate) fn too_long(&self, at: usize) -> Diagnostic {
        let error = Diagnostic::error("this text has too many lines, words or numbers to be searched for a listing");
        error.with_help("copy the listing to a file of its own").at(self.text, at..at)
    }

    /// The words of a line.
    pub fn words_on(&self, line: usize) -> &[Word<'t>] {
        &self.words[self.lines[line].words.clone()]
    }

    /// The words of a line before any comment.
    pub(crate) fn code_on(&self, line: usize) -> &[Word<'t>] {
        uncommented(self.words_on(line))
    }

    /// A line as it is written.
    pub fn line_text(&self, line: usize) -> &'t str {
        &self.text[self.lines[line].span.clone()]
    }

    /// The line that holds a word.
    pub(crate) fn line_of(&self, word: usize) -> usize {
        self.lines.partition_point(|line| line.words.end <= word)
    }

    /// A line's number in the file, counted from 1.
    pub fn line_number(&self, line: usize) -> usize {
        self.text[..self.lines[line].span.start].bytes().filter(|&byte| byte == b'\n').count() + 1
    }
}

/// The delimiter of a CSV file. In prose and before a comment, a blank follows these signs.
fn delimiter(text: &str) -> Option<u8> {
    let lines = || text.lines().filter(|line| !line.trim().is_empty()).take(MOST_LINES);
    let records = |delimiter| {
        let is_record = |(first, rest): (&str, &str)| {
            let is_thousands = first.contains([' ', '\t']) && rest.bytes().take_while(u8::is_ascii_digit).count() == 3;
            let is_glued = !first.ends_with([' ', '\t']) && !rest.starts_with(' ');
            is_glued && !is_thousands && (!first.is_empty() || rest.contains(delimiter))
        };
        lines().filter(|line| line.split_once(delimiter).is_some_and(is_record)).count()
    };
    let (count, delimiter) = [';', ','].into_iter().map(|delimiter| (records(delimiter), delimiter as u8)).max()?;
    (count > 1 && count * LINES_TO_A_RECORD > lines().count()).then_some(delimiter)
}

struct Cutter<'t> {
    page: Page<'t>,
    line: TextLine,
    gap: Gap,
    column: (u8, u16),
    in_comment: bool,
}

impl Cutter<'_> {
    fn cut_records(&mut self, delimiter: u8) -> Result<(), Diagnostic> {
        let (text, mut reader) = (self.page.text, ReaderBuilder::new().delimiter(delimiter).build());
        let (mut start, mut unquoted) = (0, vec![0; text.len()]);
        while start < text.len() {
            let (result, length, _) = reader.read_field(&text.as_bytes()[start..], &mut unquoted);
            let ends_in_delimiter = result == ReadFieldResult::Field { record_end: false };
            self.cut(start..start + length - usize::from(ends_in_delimiter))?;
            if ends_in_delimiter {
                self.end_cell();
                self.in_comment &= self.page.words.get(self.line.words.start).is_some_and(|first| first.in_comment);
            }
            start += length;
        }
        Ok(())
    }

    fn cut(&mut self, part: Range<usize>) -> Result<(), Diagnostic> {
        let (text, mut counted) = (self.page.text, part.start);
        for (piece, span) in Piece::lexer(&text[part.clone()]).spanned() {
            let span = part.start + span.start..part.start + span.end;
            // A table's padding does not move a word to another column.
            if self.column.1 > 0 {
                self.column.1 = self.column.1.saturating_add(text[counted..span.start].chars().count() as u16);
            }
            counted = span.start;
            match piece.unwrap_or(Piece::Word) {
                Piece::LineEnd => {
                    counted = span.end;
                    self.end_line(span);
                }
                Piece::Blanks => self.widen(Gap::Wide),
                Piece::CellEnd => self.end_cell(),
                Piece::Fence => self.line.is_after_fence |= self.gap == Gap::Line,
                Piece::Tag if is_markup(text, span.clone()) => {}
                Piece::Tag => {
                    self.widen(Gap::Punctuation);
                    self.push(span.start + 1..span.end - 1);
                    self.widen(Gap::Punctuation);
                }
                Piece::Punctuation if self.is_lone_comma(&span) => self.push(span),
                Piece::Punctuation if is_digit_comma(text, span.start) => self.widen(Gap::Comma),
                // A colon that parts nothing is the sign for division of some countries.
                Piece::Colon if self.gap == Gap::Line || is_dangling(text, &span) => self.push(span),
                Piece::Punctuation | Piece::Colon => self.widen(Gap::Punctuation),
                Piece::Comment => (self.gap, self.in_comment) = (self.gap.max(Gap::Comment), true),
                Piece::Word if self.gap == Gap::Line && is_bullet(text, &span) => {}
                Piece::Word => pieces(text, span, self.gap == Gap::Line).for_each(|piece| self.push(piece)),
            }
            if self.page.words.len() > MOST_WORDS || self.page.lines.len() > MOST_LINES {
                return Err(self.page.too_long(counted));
            }
        }
        Ok(())
    }

    /// Whether a comma is all that its cell holds, or all that follows a step number. It is then a decimal mark.
    fn is_lone_comma(&self, sign: &Range<usize>) -> bool {
        let text = self.page.text;
        let (before, after) = (&text[..sign.start], &text[sign.end..]);
        let is_apart = before.ends_with([' ', '\t', ';', '"'])
            && after.chars().next().is_none_or(|c| c.is_whitespace() || ";\"".contains(c));
        let is_number = |word: &Word| word.text.starts_with(|c: char| c.is_ascii_digit());
        let is_after_number = matches!(&self.page.words[self.line.words.start..], [word] if is_number(word));
        let ends_cell = !after.starts_with(' ') || after.starts_with("  ") || after[1..].starts_with(['|', '\n']);
        &text[sign.clone()] == "," && is_apart && (self.gap == Gap::Wide || is_after_number) && ends_cell
    }

    fn widen(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    fn push(&mut self, span: Range<usize>) {
        // What a directive says is neither steps nor examples.
        self.in_comment |= self.gap == Gap::Line && self.page.text[span.clone()].starts_with('@');
        let word = Word::new(self.page.text, span, std::mem::replace(&mut self.gap, Gap::Blank));
        self.column.1 = self.column.1.max(1);
        self.page.words.push(Word { column: self.column, in_comment: self.in_comment, ..word });
    }

    fn end_cell(&mut self) {
        self.column = (self.column.0.saturating_add(1), 0);
        self.widen(Gap::Wide);
    }

    fn end_line(&mut self, end: Range<usize>) {
        let (line, words) = (&mut self.line, self.page.words.len());
        if line.words.start < words {
            (line.span.end, line.words.end) = (end.start, words);
            self.page.lines.push(line.clone());
            (line.blanks_above, line.is_after_fence) = (0, false);
        } else {
            line.blanks_above = line.blanks_above.saturating_add(1);
        }
        (line.span.start, line.words.start) = (end.end, words);
        (self.gap, self.column, self.in_comment) = (Gap::Line, (0, 1), false);
    }
}

/// Whether a sign that is no key starts an item of a list.
fn is_bullet(text: &str, sign: &Range<usize>) -> bool {
    let after = &text[sign.end..];
    let has_item = after.starts_with([' ', '\t']) && !after.trim_start_matches([' ', '\t']).starts_with(['\n', '\r']);
    text[sign.clone()].strip_prefix(BULLETS) == Some("") && has_item
}

/// Whether a sign ends its line, with a blank before it.
fn is_dangling(text: &str, sign: &Range<usize>) -> bool {
    let after = text[sign.end..].trim_start_matches([' ', '\t']);
    text[..sign.start].ends_with([' ', '\t']) && (after.is_empty() || after.starts_with(['\n', '\r']))
}
