//! Reading a program from text.
//!
//! Our own `source` form is read strictly. Anything else is searched: `marks` and `table` find what could be step numbers,
//! `numbered` strings them into listings, and failing that `unnumbered` looks for lines of instructions. `fields` takes
//! one step apart, and `columns` holds its name and codes against each other. `strays` looks for steps that were
//! passed over.

mod columns;
mod directives;
mod draft;
mod fields;
mod marks;
mod numbered;
mod page;
mod source;
mod strays;
mod table;
mod unnumbered;

use hp67_machine::Model;

pub(crate) use self::draft::Draft;
use self::numbered::Run;
use crate::lexer::Document;
use crate::{CardFormat, Compiled, Diagnostic, Outcome, Remedy, bytecode, text};

/// What a reader cannot tell from the contents.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// It is `.hp67` source, in which every line must be a step, a directive, a comment or blank.
    pub strict: bool,
    /// Whose key codes they are, for a listing without names whose codes fit both models.
    pub model: Option<Model>,
    /// Which listing to take from a page that has several, counted from 1.
    pub listing: Option<usize>,
}

impl ReadOptions {
    /// Sets [`strict`](Self::strict).
    #[must_use]
    pub fn with_strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Sets [`model`](Self::model).
    #[must_use]
    pub fn with_model(self, model: impl Into<Option<Model>>) -> Self {
        Self { model: model.into(), ..self }
    }

    /// Sets [`listing`](Self::listing).
    #[must_use]
    pub fn with_listing(self, listing: impl Into<Option<usize>>) -> Self {
        Self { listing: listing.into(), ..self }
    }
}

/// Compiles `.hp67` source.
pub fn compile(source: &str) -> Outcome<Compiled> {
    let text = text::normalise(source);
    draft(&Document::new(&text), &ReadOptions { strict: true, ..ReadOptions::default() }).finish()
}

/// Reads a listing, a saved page or bytecode, told apart by content. Card files go through [`CardSide`](crate::CardSide),
/// since a card may be two files.
pub fn read(file: &[u8], options: &ReadOptions) -> Outcome<Compiled> {
    with_draft(file, options, |draft| draft.finish()).unwrap_or_else(Outcome::from)
}

/// Hands over the draft of a text. What is not text comes back as its finished result.
#[allow(clippy::result_large_err)]
pub(crate) fn with_draft<T>(
    file: &[u8],
    options: &ReadOptions,
    then: impl FnOnce(Draft) -> T,
) -> Result<T, Result<Compiled, Diagnostic>> {
    if bytecode::is_bytecode(file) {
        return Err(bytecode::decode(file));
    }
    if CardFormat::detect(file).is_some() {
        return Err(Err(Diagnostic::error("this is a card file, not a listing")));
    }
    let text = if options.strict { text::decode_text(file) } else { text::decode_markup(file) }.map_err(Err)?;
    Ok(then(draft(&Document::new(&text), options)))
}

/// A listing found in a text.
enum Found {
    Numbered(Run),
    Unnumbered(unnumbered::Block),
}

fn draft<'t>(document: &Document<'t>, options: &ReadOptions) -> Draft<'t> {
    if options.strict {
        return source::read(document, options);
    }
    let mut draft = Draft::new(document.text);
    let has_directives = (0..document.lines.len()).any(|line| directives::is_known(document.words_on(line)));
    let found = find(document);
    // Source that has lost its extension, as on standard input, is still source.
    if has_directives && !matches!(found[..], [Found::Numbered(_), ..]) {
        return source::read(document, options);
    }
    match choose(document, found, options.listing) {
        Ok(listing) => {
            page::read_card_and_notes(document, listing.first_line(), &mut draft.compiled);
            for line in (0..document.lines.len()).filter(|&line| directives::is_known(document.words_on(line))) {
                directives::read(document, line, &mut draft);
            }
            match listing {
                Found::Numbered(run) => run.read(document, options, &mut draft),
                Found::Unnumbered(block) => block.read(document, options, &mut draft),
            }
        }
        Err(error) => draft.findings.list.push(error),
    }
    draft
}

fn find(document: &Document) -> Vec<Found> {
    let runs = numbered::find(document);
    if runs.iter().all(Run::is_sparse) {
        unnumbered::find(document).into_iter().map(Found::Unnumbered).collect()
    } else {
        runs.into_iter().map(Found::Numbered).collect()
    }
}

fn choose(document: &Document, mut found: Vec<Found>, wanted: Option<usize>) -> Result<Found, Diagnostic> {
    const MOST_NAMED: usize = 20;
    let count = found.len();
    let message = match wanted {
        _ if count == 0 => {
            let help = "a listing has lines such as `001 LBL A`, with or without the step numbers";
            return Err(Diagnostic::error("no listing found").with_help(help));
        }
        None if count == 1 => return Ok(found.swap_remove(0)),
        Some(number) if (1..=count).contains(&number) => return Ok(found.swap_remove(number - 1)),
        Some(number) => format!("there is no listing {number}: the file has {count}"),
        None => format!("the file has {count} listings"),
    };
    let names = found.iter().zip(1..).take(MOST_NAMED).map(|(listing, number)| {
        let line = listing.first_line();
        let heading = page::heading_above(document, line).map(|heading| format!(", under `{heading}`"));
        format!("{number}: {} at line {}{}\n", listing.size(), document.line_number(line), heading.unwrap_or_default())
    });
    Err(Diagnostic::error(message).with_help(names.collect::<String>()).with_remedy(Remedy::ChooseListing))
}

impl Found {
    fn first_line(&self) -> usize {
        match self {
            Self::Numbered(run) => run.first_line(),
            Self::Unnumbered(block) => block.lines().start,
        }
    }

    fn size(&self) -> String {
        match self {
            Self::Numbered(run) => format!("{} steps", run.steps()),
            Self::Unnumbered(block) => format!("{} lines", block.lines().len()),
        }
    }
}
