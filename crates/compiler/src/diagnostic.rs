//! What a reader has to say about its input, and how that is shown.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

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

macro_rules! lints {
    ($($(#[$doc:meta])+ $lint:ident $name:literal,)+) => {
        /// The stable name of a doubt or a warning, by which it can be allowed. It prints and parses as that name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum Lint {
            $($(#[$doc])+ #[serde(rename = $name)] $lint,)+
        }

        impl Lint {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$lint),+];

            /// Its name, such as `unused-label`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$lint => $name,)+
                }
            }
        }
    };
}

lints! {
    /// A step's name and its code disagree, or one is missing.
    CodeMismatch "code-mismatch",
    /// A step could be read in two ways, or may not belong to the listing.
    DoubtfulStep "doubtful-step",
    /// A line in the middle of a listing was left out.
    SkippedLine "skipped-line",
    /// Says which lines were taken as an unnumbered listing.
    Unnumbered "unnumbered",
    /// Two numbers in a row make one.
    JoinedNumbers "joined-numbers",
    /// A number has more than the ten digits that the calculator takes.
    LongNumber "long-number",
    /// A digit follows `FIX`, `SCI` or `ENG`, which take none.
    NotationDigits "notation-digits",
    /// A branch to a label that the program lacks.
    MissingLabel "missing-label",
    /// A numeric label that no branch reaches.
    UnusedLabel "unused-label",
    /// Steps that nothing leads to.
    Unreachable "unreachable",
    /// Calls more than three deep.
    DeepCalls "deep-calls",
    /// A flag that is set but never tested.
    UntestedFlag "untested-flag",
    /// A test skips only the first step of a number that is written as one word.
    SplitNumber "split-number",
    /// A number is pushed off the top of the stack, and then needed.
    LostValue "lost-value",
    /// A multiple of π goes into a sine, cosine or tangent while the mode is degrees.
    PiInDegrees "pi-in-degrees",
    /// A second label of a key, which no search finds.
    ShadowedLabel "shadowed-label",
    /// A step is one of the six codes that no key makes.
    SpareCode "spare-code",
    /// Something that a card file holds, or cannot hold, was left out.
    LeftOut "left-out",
    /// Says which file was taken as a card's other side.
    OtherSide "other-side",
    /// A title or legend had to change to fit a card file.
    Lettering "lettering",
    /// A rewrite that saves steps.
    Shorten "shorten",
}

impl Lint {
    /// The doubts about a reading. Each is an error unless it is allowed.
    pub const DOUBTS: [Self; 3] = [Self::CodeMismatch, Self::DoubtfulStep, Self::SkippedLine];
}

impl fmt::Display for Lint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Lint {
    type Err = Diagnostic;

    fn from_str(name: &str) -> Result<Self, Diagnostic> {
        Self::ALL.iter().copied().find(|lint| lint.name() == name).ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|lint| lint.name()).collect();
            let error = Diagnostic::error(format!("no doubt or warning is called `{}`", shortened(name, 30)));
            error.with_help(format!("the names are {}", names.join(", ")))
        })
    }
}

/// A choice by which the user can get past an error. Each front end offers it in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Say which of a file's programs is meant, in [`ReadOptions::listing`](crate::ReadOptions::listing).
    ChooseListing,
    /// Say whose key codes they are, in [`ReadOptions::model`](crate::ReadOptions::model).
    NameModel,
    /// Give both sides of a card.
    NameOtherSide,
    /// State the angle mode, as [`Compiled::with_angle`](crate::Compiled::with_angle) does.
    NameAngle,
    /// Let a value be rounded to ten digits.
    Round,
    /// Accept the reading that is in doubt, in [`ReadOptions::allowed`](crate::ReadOptions::allowed).
    Allow(Lint),
    /// Give the steps of source new numbers, with [`format`](crate::authoring::format).
    Renumber,
    /// Get the text of a picture or a PDF document, for [`import`](crate::import::import).
    GetText,
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ChooseListing => f.write_str("choose one of them"),
            Self::NameModel => f.write_str("say which model they are for"),
            Self::NameOtherSide => f.write_str("give both sides of the card"),
            Self::Round => f.write_str("round it to ten digits"),
            Self::Renumber => f.write_str("if you have added or removed steps, format the source to renumber it"),
            Self::NameAngle => f.write_str("state the mode with the line `@angle RAD` or `@angle DEG`"),
            Self::Allow(lint) => write!(f, "to accept this reading, add the line `@allow {lint}`"),
            Self::GetText => f.write_str(
                "copy its text from a viewer that recognises text, and paste that, or give it to the command `hp67 import`",
            ),
        }
    }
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

/// What a reader made of its input, with everything that it has to say.
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
pub struct Outcome<T> {
    /// The result, unless there is an error among the diagnostics.
    pub value: Option<T>,
    /// Errors, warnings and notes, in the order of their places.
    pub diagnostics: Vec<Diagnostic>,
}

impl<T> Outcome<T> {
    pub(crate) fn new(value: T, mut diagnostics: Vec<Diagnostic>) -> Self {
        diagnostics.sort_by_key(|diagnostic| diagnostic.position().unwrap_or((usize::MAX, 0)));
        Self { value: (!diagnostics.iter().any(Diagnostic::is_error)).then_some(value), diagnostics }
    }

    /// The result, or the first error.
    pub fn into_result(self) -> Result<T, Diagnostic> {
        let first_error = self.diagnostics.into_iter().find(Diagnostic::is_error);
        self.value.ok_or_else(|| first_error.unwrap_or_else(|| Diagnostic::error("there is no result")))
    }
}

impl<T> From<Result<T, Diagnostic>> for Outcome<T> {
    fn from(result: Result<T, Diagnostic>) -> Self {
        match result {
            Ok(value) => Self::new(value, Vec::new()),
            Err(error) => Self { value: None, diagnostics: vec![error] },
        }
    }
}

/// Collects the diagnostics about one text, up to a number that keeps a huge faulty file quick to refuse.
#[derive(Default)]
pub(crate) struct Findings<'t> {
    pub text: &'t str,
    pub list: Vec<Diagnostic>,
}

impl<'t> Findings<'t> {
    /// More than two for every step.
    const MOST: usize = 500;
    /// Finding a place goes through the text before it, so a long text gets fewer. These are the bytes for all of them.
    const MOST_WORK: usize = 64 << 20;

    fn most(&self) -> usize {
        Self::MOST.min(Self::MOST_WORK / self.text.len().max(1)).max(1)
    }

    pub fn new(text: &'t str) -> Self {
        Self { text, list: Vec::new() }
    }

    pub fn is_full(&self) -> bool {
        self.list.len() > self.most()
    }

    pub fn add(&mut self, span: Range<usize>, diagnostic: Diagnostic) {
        if self.list.len() < self.most() {
            self.list.push(diagnostic.at(self.text, span));
        } else if !self.is_full() {
            let error = Diagnostic::error(format!("reading stopped after {} faults and warnings", self.most()));
            self.list.push(error.at(self.text, span));
        }
    }

    /// The text of a span, for a message.
    pub fn quote(&self, span: &Range<usize>) -> String {
        quoted(&self.text[span.clone()])
    }
}
