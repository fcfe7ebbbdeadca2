//! Reading a program from text, in stages that each use only those before them.
//!
//! | Stage | Job |
//! |---|---|
//! | [`cells`](crate::cells) | Cuts the text into lines and words. |
//! | `readings` | Says what some words could be: a step number, a name, key codes or a byte. |
//! | `layout` | The columns that a step may have, as data. |
//! | `steps` | Adds a step to the `draft`, with its name held against its codes. |
//! | `shape` | Where the step numbers may stand. Each shape turns the text into rows. |
//! | `align` | Finds the best paths through the rows, which are the numbered listings. |
//! | `verdict` | Reads one of those, and reports what looks like a step and is not taken. |
//! | `blocks` | Finds and reads listings without numbers. |
//!
//! Our own `source` form has a lexer and a grammar of its own, and then goes through `layout` and `steps`. The
//! listing of a [published](crate::published) page is read as source.

mod align;
mod blocks;
mod comments;
mod directives;
mod draft;
mod front_matter;
mod layout;
mod readings;
mod shape;
mod source;
mod steps;
mod verdict;

use std::ops::Range;

use hp67_machine::Model;

use self::align::Listing;
use self::blocks::Block;
pub(crate) use self::draft::Draft;
use crate::cells::Page;
use crate::published::Frame;
use crate::word::{Gap, span_of};
use crate::{CardFormat, Compiled, Diagnostic, Outcome, bytecode, text};

/// So many numbers in a row never count up by chance, as a few may in `1 +`, `2 *`, `3 /`.
const NO_CHANCE: usize = 8;
/// A message names at most so many listings.
const MOST_NAMED: usize = 20;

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
    source::read(&text::normalise(source), None).finish()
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
    if !options.strict
        && let Some(frame) = Frame::find(&text, options.listing).map_err(Err)?
    {
        let source = frame.source();
        let mut draft = source::read(&source, options.model);
        (draft.compiled.notes, draft.commented) = (frame.instructions(), 0..source.len());
        return Ok(then(draft));
    }
    let draft = if options.strict { Ok(source::read(&text, options.model)) } else { search(&text, options) };
    Ok(then(draft.map_err(Err)?))
}

/// A listing found in a text.
enum Found {
    Numbered(Listing),
    Unnumbered(Block),
}

fn search<'t>(text: &'t str, options: &ReadOptions) -> Result<Draft<'t>, Diagnostic> {
    let (page, mut draft) = (Page::cut(text)?, Draft::new(text));
    let found = find(&page)?;
    let directives = (0..page.lines.len()).filter(|&line| directives::known(page.line_text(line)).is_some());
    let directives: Vec<_> = directives.map(|line| page.words_on(line)[0].start..page.lines[line].span.end).collect();
    // Source that has lost its extension, as on standard input, is still source.
    if !directives.is_empty() && !matches!(found[..], [Found::Numbered(_), ..]) {
        return Ok(source::read(text, options.model));
    }
    let chosen = choose(&page, &found, options.listing)?;
    front_matter::read(&page, chosen.lines().start, &mut draft.compiled);
    directives.into_iter().for_each(|line| directives::read(line, &mut draft));
    let (lines, others) = (chosen.lines(), || found.iter().map(Found::lines));
    draft.commented = page.lines[lines.start].span.start..page.lines[lines.end - 1].span.end;
    let above = others().map(|other| other.end).filter(|&end| end <= lines.start).max();
    let below = others().map(|other| other.start).filter(|&start| start >= lines.end).min();
    let free = above.unwrap_or(0)..below.unwrap_or(page.lines.len());
    match chosen {
        Found::Numbered(listing) => verdict::read(&page, listing, free, options.model, &mut draft),
        Found::Unnumbered(block) => block.read(&page, options.model, &mut draft),
    }
    Ok(draft)
}

/// The words of each listing on a page that is plainly one, and no worked example.
pub fn listing_words(page: &Page) -> Vec<Range<usize>> {
    let start = |found: &Found| match found {
        Found::Numbered(listing) => {
            (listing.starts_with_label() || listing.rows[0].number.is_padded()).then(|| listing.rows[0].at)
        }
        Found::Unnumbered(block) => block.is_program().then(|| page.lines[block.lines().start].words.start),
    };
    find(page)
        .iter()
        .flatten()
        .filter_map(|found| Some(start(found)?..page.lines[found.lines().end - 1].words.end))
        .collect()
}

/// Numbered listings go before unnumbered ones, unless their numbers are only a few within such a one.
fn find(page: &Page) -> Result<Vec<Found>, Diagnostic> {
    let listings = align::listings(page)?;
    let is_settled = |listing: &Listing| listing.rows.len() >= NO_CHANCE && listing.is_dense();
    let blocks = if listings.iter().any(is_settled) { Vec::new() } else { blocks::find(page) };
    let yields_to = |listing: &Listing, block: &Block| {
        let (steps, first, lines) = (listing.steps().len(), &listing.steps()[0], block.lines());
        let is_plain = !first.number.stands_out() && !first.number.is_padded() && !listing.starts_with_label();
        let could_be_keyed_in = is_plain && page.words.get(first.at + 1).is_some_and(|next| next.gap == Gap::Blank);
        let is_chance = could_be_keyed_in
            && (steps < NO_CHANCE / 2
                || first.number.digits > 1
                || listing.has_start() && lines.start < listing.lines.start);
        let overlaps = lines.start < listing.lines.end && listing.lines.start < lines.end;
        if overlaps {
            block.size() > 2 * steps || block.size() > steps && (is_chance || !listing.is_dense())
        } else {
            !listing.is_sure
        }
    };
    Ok(match listings.iter().take(MOST_NAMED).any(|listing| !blocks.iter().any(|block| yields_to(listing, block))) {
        true => listings.into_iter().map(Found::Numbered).collect(),
        false => blocks.into_iter().map(Found::Unnumbered).collect(),
    })
}

fn choose<'f>(page: &Page, found: &'f [Found], wanted: Option<usize>) -> Result<&'f Found, Diagnostic> {
    let place = |line: usize| page.lines.get(line).map_or(0..0, |_| span_of(page.words_on(line)));
    let message = match (found, wanted) {
        ([], _) => {
            let help = "a listing has lines such as `001 LBL A`, with or without the step numbers";
            return Err(Diagnostic::error("no listing found").with_help(help).at(page.text, place(0)));
        }
        ([only], None) => return Ok(only),
        (_, Some(number)) if (1..=found.len()).contains(&number) => return Ok(&found[number - 1]),
        (_, Some(number)) => format!("there is no listing {number}: the file has {}", found.len()),
        (_, None) => format!("the file has {} listings", found.len()),
    };
    let names = found.iter().take(MOST_NAMED).map(|listing| {
        let line = listing.lines().start;
        let heading = front_matter::heading_above(page, line).map(|heading| format!(", under `{heading}`"));
        format!("{} at line {}{}", listing.size(), page.line_number(line), heading.unwrap_or_default())
    });
    let help = matches!(found, [Found::Unnumbered(_), _, ..])
        .then(|| "if they are one program, start the lines between them with `;`".into());
    let second = place(found[1.min(found.len() - 1)].lines().start);
    Err(Diagnostic::error(message).with_any_help(help).with_listings(names).at(page.text, second))
}

impl Found {
    fn lines(&self) -> Range<usize> {
        match self {
            Self::Numbered(listing) => listing.lines.clone(),
            Self::Unnumbered(block) => block.lines(),
        }
    }

    fn size(&self) -> String {
        match self {
            Self::Numbered(listing) => format!("{} steps", listing.steps().len()),
            Self::Unnumbered(block) => format!("{} lines", block.size()),
        }
    }
}
