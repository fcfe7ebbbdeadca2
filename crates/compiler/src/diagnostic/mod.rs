//! What a reader has to say about its input, and how that is shown.

mod findings;
mod lint;
mod outcome;
mod remedy;

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

pub(crate) use self::findings::Findings;
pub use self::lint::Lint;
pub use self::outcome::Outcome;
pub use self::remedy::Remedy;
use crate::characters::{SOFT_BREAK, printable};

/// How serious a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The input cannot be used.
    Error,
    /// It can, but may not be what was meant.
    Warning,
    /// How it was understood.
    Note,
}

/// An error, warning or note. It prints on one line; [`render`](Self::render) shows the place as well.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    severity: Severity,
    lint: Option<Lint>,
    is_not_a_program: bool,
    suggests_import: bool,
    message: String,
    help: Option<String>,
    remedy: Option<Remedy>,
    /// How a front end offers the remedy.
    offer: Option<String>,
    choices: Vec<String>,
    replacement: Option<String>,
    place: Option<Location>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Location {
    span: Range<usize>,
    line: usize,
    column: usize,
    /// The line, or its part around the place, since a whole page can be one line.
    excerpt: String,
    marked: Range<usize>,
}

/// The characters kept on each side of a place in a long line.
const CONTEXT: usize = 50;

impl Diagnostic {
    /// An error with no place yet.
    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, None, message.into())
    }

    /// A warning that something is not in what was made of the input.
    pub fn left_out(message: impl Into<String>) -> Self {
        Self::warning(Lint::LeftOut, message)
    }

    /// An error about a file that holds no program for these calculators.
    pub(crate) fn no_program(message: impl Into<String>) -> Self {
        let mut error = Self::error(message);
        error.0.is_not_a_program = true;
        error
    }

    /// An error that the user can allow.
    pub(crate) fn doubt(lint: Lint, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, Some(lint), message.into()).with_remedy(Remedy::Allow(lint))
    }

    pub(crate) fn warning(lint: Lint, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, Some(lint), message.into())
    }

    pub(crate) fn note(lint: Lint, message: impl Into<String>) -> Self {
        Self::new(Severity::Note, Some(lint), message.into())
    }

    fn new(severity: Severity, lint: Option<Lint>, message: String) -> Self {
        Self(Box::new(Parts {
            severity,
            lint,
            is_not_a_program: false,
            suggests_import: false,
            message: printable(&message).into(),
            help: None,
            remedy: None,
            offer: None,
            choices: Vec::new(),
            replacement: None,
            place: None,
        }))
    }

    /// Points at these bytes of a text.
    pub fn at(mut self, text: &str, span: Range<usize>) -> Self {
        let (before, rest) = text.split_at_checked(span.start).unwrap_or((text, ""));
        let line_before = before.rsplit_once('\n').map_or(before, |(_, line)| line);
        let shown_before = line_before.rsplit_once(SOFT_BREAK).map_or(line_before, |(_, part)| part);
        let rest = rest.split_once('\n').map_or(rest, |(line, _)| line);
        let rest = rest.split_once(SOFT_BREAK).map_or(rest, |(part, _)| part);
        let (marked, after) = rest.split_at_checked(span.len()).unwrap_or((rest, ""));

        let lead = match shown_before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("...{}", printable(&shown_before[cut..])),
            None => printable(shown_before).into(),
        };
        let marked = shortened(marked, CONTEXT);
        self.0.place = Some(Location {
            line: before.bytes().filter(|&byte| byte == b'\n').count() + 1,
            column: line_before.chars().count() + 1,
            excerpt: format!("{lead}{marked}{}", shortened(after, CONTEXT)),
            marked: lead.len()..lead.len() + marked.len(),
            span,
        });
        self
    }

    /// Moves its place down, for a text that is one line of a larger file.
    pub fn on_line(mut self, line: usize) -> Self {
        if let Some(place) = &mut self.0.place {
            place.line = line;
        }
        self
    }

    /// Adds what to do about it.
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into().lines().map(printable).collect::<Vec<_>>().join("\n"));
        self
    }

    /// Adds the choice that would get past it.
    pub fn with_remedy(mut self, remedy: Remedy) -> Self {
        self.0.remedy = Some(remedy);
        self
    }

    /// Makes it one that an import may get past, if it is an error.
    pub(crate) fn for_import(mut self) -> Self {
        self.0.suggests_import = self.is_error();
        self
    }

    /// Offers a choice among listings.
    pub(crate) fn with_listings(mut self, listings: impl Iterator<Item = String>) -> Self {
        self.0.choices = listings.map(|listing| printable(&listing).into()).collect();
        self.with_remedy(Remedy::ChooseListing)
    }

    pub(crate) fn with_replacement(mut self, replacement: Option<impl ToString>) -> Self {
        self.0.replacement = replacement.map(|text| text.to_string());
        self
    }

    /// Words its remedy, if it has one, as a front end offers it.
    pub fn with_remedy_worded<W: Into<String>>(mut self, words: impl FnOnce(Remedy) -> Option<W>) -> Self {
        self.0.offer = self.remedy().and_then(words).map(W::into);
        self
    }

    pub(crate) fn with_any_help(self, help: Option<String>) -> Self {
        help.into_iter().fold(self, Self::with_help)
    }

    /// How serious it is.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// Whether it makes the input unusable.
    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    /// Whether it says that the file holds no program for these calculators, and not that its program has a fault.
    pub fn is_not_a_program(&self) -> bool {
        self.0.is_not_a_program
    }

    /// Whether it is a fault of a text that [`import`](crate::import::import) may get past.
    pub fn suggests_import(&self) -> bool {
        self.0.suggests_import
    }

    /// The name of a doubt, warning or note.
    pub fn lint(&self) -> Option<Lint> {
        self.0.lint
    }

    /// What is the matter.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The edit that would mend it. [`advice`](Self::advice) has its remedy too.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// All that can be done about it, a line each: the choices, the help and the remedy.
    pub fn advice(&self) -> Vec<String> {
        let offer = self.0.offer.clone().or(self.remedy().map(|remedy| remedy.to_string()));
        let help = self.help().into_iter().flat_map(str::lines).map(String::from);
        let choices = self.choices().iter().zip(1..).map(|(choice, number)| format!("{number}: {choice}"));
        match self.remedy() {
            // Mending the text is better than allowing a doubt.
            Some(Remedy::Allow(_)) => help.chain(offer).collect(),
            _ => offer.into_iter().chain(choices).chain(help).collect(),
        }
    }

    /// The choice that would get past it.
    pub fn remedy(&self) -> Option<Remedy> {
        self.0.remedy
    }

    /// For [`Remedy::ChooseListing`], a few words on each listing, from the first.
    pub fn choices(&self) -> &[String] {
        &self.0.choices
    }

    /// What was probably meant, to be written in place of its [`span`](Self::span).
    pub fn replacement(&self) -> Option<&str> {
        self.0.replacement.as_deref()
    }

    /// The bytes that it points at, in the text that was read: for a file, that of [`page_text`](crate::text::page_text).
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.place.as_ref().map(|place| place.span.clone())
    }

    /// The line and column, counted from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.place.as_ref().map(|place| (place.line, place.column))
    }

    /// The diagnostic as rustc would show it for the file of this name, with or without ANSI colours.
    pub fn render(&self, file: &str, colour: bool) -> String {
        let Parts { severity, lint, message, place, .. } = &*self.0;
        let file = printable(file);
        let level = match severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let title = level.primary_title(if place.is_some() { message.clone() } else { format!("{file}: {message}") });
        let mut group = Group::with_title(lint.iter().fold(title, |title, lint| title.id(lint.name())));
        if let Some(place) = place {
            let snippet = Snippet::source(&place.excerpt).line_start(place.line).path(&*file);
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(place.marked.clone())));
        }
        let advice = self.advice().join("\n");
        let group = group.elements((!advice.is_empty()).then(|| Level::HELP.message(&advice)));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let rendered = renderer.term_width(4 * CONTEXT).render(&[group]);
        let Some(Location { line, column, excerpt, marked, .. }) = place else { return rendered };
        // The renderer counts columns from the start of the excerpt, which need not be that of the line.
        let in_excerpt = excerpt[..marked.start].chars().count() + 1;
        rendered.replacen(&format!("{file}:{line}:{in_excerpt}"), &format!("{file}:{line}:{column}"), 1)
    }
}

/// A piece of the input, cut so that it fits in a message.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}...", printable(&text[..cut])),
        None => printable(text).into(),
    }
}

/// The first few words of a piece of the input, for a message.
pub(crate) fn quoted(text: &str) -> String {
    shortened(&text.split_whitespace().take(8).collect::<Vec<_>>().join(" "), 30)
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.position() {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(self.message())?;
        let advice = self.advice();
        if advice.is_empty() { Ok(()) } else { write!(f, " ({})", advice.join("; ")) }
    }
}

impl std::error::Error for Diagnostic {}
