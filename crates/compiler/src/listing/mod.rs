//! Reading a program from text. A text gives the program that it certainly holds, or an error.
//!
//! The first stages judge nothing, and lie outside this module: [`text`] decodes, [`cells`](crate::cells) cuts lines and
//! words, and [`grammar`](crate::grammar) and [`key_codes`](crate::key_codes) say what a few words spell. Then:
//!
//! | Stage | Job |
//! |---|---|
//! | `readings`, `layout` | Say what some words could be, and which columns a step may have. |
//! | `shape`, `align` | Find the numbered listings, as the best paths through the numbers. |
//! | `blocks`, `form` | Find the listings without a number on every step. |
//! | `search` | Chooses among them, and runs the stages below. |
//! | `numbered`, `unnumbered`, `steps` | Add the steps to the `draft`, and give each word that they use its role. |
//! | `foreign` | Refuses the listing of another calculator. |
//! | `audit` | Knows no layouts, and objects wherever the roles leave a doubt. |
//!
//! Our own `source` form has a lexer and a grammar of its own, and then goes through `layout` and `steps`. It needs no
//! audit, since it drops no word, and it alone has `naming`. The listing of a [published](crate::published) page is
//! read as source. Where source has step numbers that are out of date, `renumbering` tells them from numbers to key in.

mod align;
mod audit;
mod blocks;
mod comments;
mod directives;
mod draft;
mod foreign;
mod form;
mod front_matter;
mod layout;
mod misprints;
mod naming;
mod numbered;
mod options;
mod readings;
mod renumbering;
mod roles;
mod search;
mod shape;
mod source;
mod steps;
mod unnumbered;

pub(crate) use self::comments::place as place_comments;
pub(crate) use self::draft::{Draft, DraftStep};
pub(crate) use self::foreign::{check_codes, check_names};
pub(crate) use self::misprints::agree;
pub use self::options::ReadOptions;
pub(crate) use self::readings::{StepNumber, is_title};
pub use self::search::listing_words;
pub(crate) use self::search::read_frame;
use crate::characters::normalise;
use crate::published::Frame;
use crate::{CardFormat, Compiled, Diagnostic, Outcome, Remedy, bytecode, text};

/// Compiles `.hp67` source.
pub fn compile(source: &str) -> Outcome<Compiled> {
    source::read(&normalise(source), &ReadOptions::default().with_strict(true)).finish()
}

/// The draft of a text in an editor, whose characters are plain. Step numbers that are out of date are passed over.
pub(crate) fn draft_in_editor<'t>(text: &'t str, options: &ReadOptions) -> Draft<'t> {
    let mut draft = source::read(text, &options.clone().with_strict(true));
    if draft.findings.list.iter().any(|finding| finding.remedy() == Some(Remedy::Renumber)) {
        draft = source::read(text, &ReadOptions { ignores_numbers: true, ..options.clone() });
    }
    let is_sound = !draft.findings.list.iter().any(Diagnostic::is_error);
    let is_source = options.strict || is_sound || !draft.compiled.origins.declarations.is_empty();
    if is_source { draft } else { search::read(text, options).unwrap_or(draft) }
}

/// Reads a listing, a saved page or bytecode, told apart by content. Card files go through [`CardSide`](crate::CardSide),
/// since a card may be two files.
pub fn read(file: &[u8], options: &ReadOptions) -> Outcome<Compiled> {
    if bytecode::is_bytecode(file) {
        return bytecode::decode(file).into();
    }
    with_draft(file, options, |draft| draft.finish()).unwrap_or_else(|error| Err(error).into())
}

/// Reads a text file and hands over its draft, which borrows the decoded text.
pub(crate) fn with_draft<T>(
    file: &[u8],
    options: &ReadOptions,
    then: impl FnOnce(Draft) -> T,
) -> Result<T, Diagnostic> {
    if CardFormat::detect(file).is_some() {
        return Err(Diagnostic::error("this is a card file, not a listing"));
    }
    if options.strict {
        return Ok(then(source::read(&text::decode_text(file)?, options)));
    }
    let text = text::decode_markup(file)?;
    let Some(frame) = Frame::find(&text, options.listing)? else {
        return search::read(&text, options).map(then);
    };
    let source = frame.source();
    let mut draft = source::read(&source, options);
    draft.compiled.notes = frame.instructions();
    draft.commented = 0..source.len();
    Ok(then(draft))
}
