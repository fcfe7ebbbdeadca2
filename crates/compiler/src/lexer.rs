//! The tokens of what is read strictly: source, directives and keys. Only blanks fall between them.

use std::ops::Range;

use logos::{Lexer, Logos};

use crate::word::{Gap, Word};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t]+")]
pub(crate) enum Token {
    /// The end of a line, with its comment and all the blank lines and comment lines after it.
    #[regex(r"(;|//|#)[^\n\r]*|[\n\r]", take_empty_lines, allow_greedy = true)]
    Break,
    #[regex(r"@[^\n\r]*", allow_greedy = true)]
    Directive,
    /// What a forum or Markdown puts around a block of code.
    #[regex(r"```+|\[/?(code|CODE|pre|PRE|quote|QUOTE)\]")]
    Fence,
    #[token("[")]
    Open,
    #[token("]")]
    Close,
    #[regex(r#"["`]"#)]
    Quote,
    #[token(":")]
    Colon,
    #[regex(r"[,|│]")]
    Separator,
    /// One `/` may be in a word, but not two.
    #[regex(r#"/|/?[^\s|,:"│\[\];`/#@]([^\s|,:"│\[\];`/]|/[^\s|,:"│\[\];`/])*"#)]
    Word,
}

/// Extends a break over what follows it, up to the next line of steps. A pattern for that would recurse once a line.
fn take_empty_lines(lexer: &mut Lexer<Token>) {
    loop {
        let rest = lexer.remainder();
        let content = rest.trim_start_matches([' ', '\t']);
        let length = if content.starts_with(['\n', '\r']) {
            1
        } else if starts_comment(content) {
            content.find(['\n', '\r']).unwrap_or(content.len())
        } else {
            return;
        };
        lexer.bump(rest.len() - content.len() + length);
    }
}

/// Whether a text starts with the marker of a comment.
pub(crate) fn starts_comment(text: &str) -> bool {
    text.starts_with([';', '#']) || text.starts_with("//")
}

/// Every token with its text, from a byte of a text to its end.
pub(crate) fn tokens(text: &str, from: usize) -> impl Iterator<Item = (Token, Word<'_>)> {
    let mut before = (Token::Break, from);
    Token::lexer(&text[from..]).spanned().map(move |(token, span)| {
        let (token, span) = (token.unwrap_or(Token::Word), from + span.start..from + span.end);
        let gap = match (before.0, &text[before.1..span.start]) {
            (Token::Break, _) => Gap::Line,
            (Token::Word, "" | " ") => Gap::Blank,
            (_, "") if is_digit_comma(text, span.start - 1) => Gap::Comma,
            (_, "" | " ") => Gap::Punctuation,
            _ => Gap::Wide,
        };
        before = (token, span.end);
        (token, Word::new(text, span, gap))
    })
}

/// Whether something like `[b]` or `[/b]` is a forum's markup. One that is never closed is a key in brackets.
pub(crate) fn is_markup(text: &str, tag: Range<usize>) -> bool {
    let (tag, rest) = (&text[tag.clone()], &text[tag.end..]);
    let is_closed = || rest.split(tag).next().is_some_and(|inside| inside.contains(&tag.replace('[', "[/")));
    matches!(tag.trim_matches(['[', '/', ']']), "b" | "i" | "u" | "B" | "I" | "U") && (tag.contains('/') || is_closed())
}

/// Whether a byte of a text is a comma between two digits.
pub(crate) fn is_digit_comma(text: &str, at: usize) -> bool {
    let around = at.checked_sub(1).and_then(|before| text.as_bytes().get(before..=at + 1));
    matches!(around, Some([b'0'..=b'9', b',', b'0'..=b'9']))
}

/// Each directive, with an example.
pub(crate) const DIRECTIVES: [(&str, &str); 9] = [
    ("@TITLE", "@title Loan Table"),
    ("@KEY", "@key A Start"),
    ("@DISPLAY", "@display FIX 2"),
    ("@ANGLE", "@angle RAD"),
    ("@FLAGS", "@flags 0 3"),
    ("@ALLOW", "@allow unused-label"),
    ("@REGISTER", "@register radius R1"),
    ("@LABEL", "@label area 2"),
    ("@CONST", "@const G 9.81"),
];

/// Whether a line declares a name.
pub(crate) fn is_declaration(line: &str) -> bool {
    matches!(directive_on(line), Some(("@REGISTER" | "@LABEL" | "@CONST", _)))
}

/// The directive that a line starts with, if it is known, and its example.
pub(crate) fn directive_on(line: &str) -> Option<&'static (&'static str, &'static str)> {
    let name = line.trim_start().split(|c: char| c != '@' && !c.is_alphanumeric()).next()?;
    DIRECTIVES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
}
