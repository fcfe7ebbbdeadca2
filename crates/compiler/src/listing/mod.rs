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
use crate::{CardFormat, Compiled, Diagnostic, Lint, Outcome, bytecode, text};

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
    /// The doubts to accept and the warnings to leave out, as `@allow` does in the text.
    pub allowed: Vec<Lint>,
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

    /// Adds to [`allowed`](Self::allowed).
    #[must_use]
    pub fn with_allowed(mut self, lints: impl IntoIterator<Item = Lint>) -> Self {
        self.allowed.extend(lints);
        self
    }
}

/// Compiles `.hp67` source.
pub fn compile(source: &str) -> Outcome<Compiled> {
    source::read(&crate::characters::normalise(source), None).finish()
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
    let then = |mut draft: Draft| {
        draft.allowed.clone_from(&options.allowed);
        then(draft)
    };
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

/// The listings of a page, which are all of one kind.
enum Found {
    Numbered(Vec<Listing>),
    Unnumbered(Vec<Block>),
}

fn search<'t>(text: &'t str, options: &ReadOptions) -> Result<Draft<'t>, Diagnostic> {
    let (page, mut draft) = (Page::cut(text)?, Draft::new(text));
    let found = Found::on(&page)?;
    let directives = (0..page.lines.len()).filter(|&line| directives::known(page.line_text(line)).is_some());
    let directives: Vec<_> = directives.map(|line| page.words_on(line)[0].start..page.lines[line].span.end).collect();
    // Source that has lost its extension, as on standard input, is still source.
    if !directives.is_empty() && matches!(found, Found::Unnumbered(_)) {
        return Ok(source::read(text, options.model));
    }
    let (chosen, lines) = found.choose(&page, options.listing)?;
    front_matter::read(&page, lines.start, &mut draft.compiled);
    directives.into_iter().for_each(|line| directives::read(line, &mut draft));
    draft.commented = page.lines[lines.start].span.start..page.lines[lines.end - 1].span.end;
    match found {
        Found::Numbered(listings) => verdict::read(&page, &listings, chosen, options.model, &mut draft),
        Found::Unnumbered(blocks) => blocks[chosen].read(&page, options.model, &mut draft),
    }
    Ok(draft)
}

/// The words of each listing on a page that is plainly one, and no worked example.
pub fn listing_words(page: &Page) -> Vec<Range<usize>> {
    let words = |lines: Range<usize>| page.lines[lines.start].words.start..page.lines[lines.end - 1].words.end;
    let is_plain = |listing: &&Listing| listing.starts_with_label() || listing.rows[0].number.is_padded();
    match Found::on(page) {
        Ok(Found::Numbered(all)) => {
            all.iter().filter(is_plain).map(|one| one.rows[0].at..words(one.lines.clone()).end).collect()
        }
        Ok(Found::Unnumbered(all)) => all.iter().filter(|one| one.is_program()).map(|one| words(one.lines())).collect(),
        Err(_) => Vec::new(),
    }
}

impl Found {
    /// Numbered listings go before unnumbered ones, unless each of them yields to one.
    fn on(page: &Page) -> Result<Self, Diagnostic> {
        let numbered = align::listings(page)?;
        let is_settled = |listing: &Listing| listing.rows.len() >= NO_CHANCE && listing.is_dense();
        let unnumbered = if numbered.iter().any(is_settled) { Vec::new() } else { blocks::find(page) };
        let yields = |listing: &Listing| unnumbered.iter().any(|block| yields_to(page, listing, block));
        Ok(if numbered.iter().take(MOST_NAMED).all(yields) {
            Self::Unnumbered(unnumbered)
        } else {
            Self::Numbered(numbered)
        })
    }

    /// The index and the lines of the only listing, or of the one that is wanted.
    fn choose(&self, page: &Page, wanted: Option<usize>) -> Result<(usize, Range<usize>), Diagnostic> {
        let (all, unit): (Vec<_>, _) = match self {
            Self::Numbered(all) => (all.iter().map(|one| (one.lines.clone(), one.steps().len())).collect(), "steps"),
            Self::Unnumbered(all) => (all.iter().map(|one| (one.lines(), one.size())).collect(), "lines"),
        };
        let place = |line: usize| page.lines.get(line).map_or(0..0, |_| span_of(page.words_on(line)));
        let message = match (all.len(), wanted) {
            (0, _) => {
                let help = "a listing has lines such as `001 LBL A`, with or without the step numbers";
                return Err(Diagnostic::no_program("no listing found").with_help(help).at(page.text, place(0)));
            }
            (1, None) => return Ok((0, all[0].0.clone())),
            (count, Some(number)) if (1..=count).contains(&number) => {
                return Ok((number - 1, all[number - 1].0.clone()));
            }
            (count, Some(number)) => format!("there is no listing {number}: the file has {count}"),
            (count, None) => format!("the file has {count} listings"),
        };
        let names = all.iter().take(MOST_NAMED).map(|(lines, size)| {
            let heading = front_matter::heading_above(page, lines.start).map(|heading| format!(", under `{heading}`"));
            format!("{size} {unit} at line {}{}", page.line_number(lines.start), heading.unwrap_or_default())
        });
        let help = "if they are one program, start the lines between them with `;`";
        let error = Diagnostic::error(message)
            .with_any_help(matches!(self, Self::Unnumbered(all) if all.len() > 1).then(|| help.into()));
        Err(error.with_listings(names).at(page.text, place(all[1.min(all.len() - 1)].0.start)))
    }
}

/// Whether a listing's numbers are only a few within an unnumbered one, or it is a doubtful one beside that.
fn yields_to(page: &Page, listing: &Listing, block: &Block) -> bool {
    let (steps, first, lines) = (listing.steps().len(), &listing.steps()[0], block.lines());
    if lines.end <= listing.lines.start || listing.lines.end <= lines.start {
        return !listing.is_sure;
    }
    let is_plain = !first.number.stands_out() && !first.number.is_padded() && !listing.starts_with_label();
    let could_be_keyed_in = is_plain && page.words.get(first.at + 1).is_some_and(|next| next.gap == Gap::Blank);
    let starts_oddly = first.number.digits > 1 || listing.has_start() && lines.start < listing.lines.start;
    let is_chance = could_be_keyed_in && (steps < NO_CHANCE / 2 || starts_oddly);
    block.size() > 2 * steps || block.size() > steps && (is_chance || !listing.is_dense())
}
