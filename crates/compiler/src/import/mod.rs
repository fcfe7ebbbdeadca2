//! Reading any text, however damaged: the likeliest program, with a mark on each step that is in doubt.
//!
//! ```
//! use hp67_compiler::ReadOptions;
//! use hp67_compiler::import::{Provenance, import};
//!
//! let text = "001 *LBLA 21 11\n0O2 ST01 35 O1\n003 SIN 42\n004 RIN 24\n";
//! let imported = import(text.as_bytes(), Provenance::Unknown, &ReadOptions::default())?;
//! assert_eq!(imported.tally().to_string(), "4 steps read, 2 corrected, 1 left to check");
//! assert_eq!(imported.doubts()[0].as_read, "003 SIN 42");
//! # Ok::<(), hp67_compiler::Diagnostic>(())
//! ```
//!
//! It starts from the words of [`Page`], as the ordinary reader does, and then has two ways to weigh the steps.
//!
//! | Stage | Job |
//! |---|---|
//! | `spellings`, `confusions`, `matcher` | Say what some words cost as each number, name and key code. |
//! | `rows`, `entries` | Cut the lines into entries, each of which may be a step. |
//! | `chains`, `listings`, `order` | Put the entries in the order of their steps, and find the lost ones. |
//! | `evidence` | Says how far each entry can be believed. |
//! | `scan` | Runs those stages, finds the columns and the model, and learns the page's confusions. |
//! | `objections`, `left_out` | The other way: takes the ordinary reader's steps, and makes a doubt of each of its errors. |
//! | `interrupted` | Joins the parts of an unnumbered listing for the reader. |
//! | `weighed` | A step with the cost of each reading, which is what both ways end in. |
//! | `sense` | Decides each step, with the labels that the program needs, and says which are in doubt. |

mod chains;
mod confusions;
mod entries;
mod evidence;
mod excerpts;
mod imported;
mod interrupted;
mod left_out;
mod listings;
mod marked_source;
mod matcher;
mod objections;
mod order;
mod rows;
mod scan;
mod sense;
mod spellings;
mod weighed;

use hp67_machine::Program;

use self::imported::Status;
pub use self::imported::{Imported, Tally};
use self::interrupted::Joined;
pub use self::marked_source::MarkedSource;
use self::scan::Scan;
use self::spellings::Field;
pub use self::weighed::Provenance;
use self::weighed::{Trust, Weighed, insert_in_place};
use crate::cells::Page;
use crate::lexer::directive_on;
use crate::listing::{self, Draft, with_draft};
pub use crate::mark::MarkedStep;
use crate::{Diagnostic, ReadOptions, Remedy, text};

/// Some hundred pages of prose. Each word is weighed against every step, so this bounds the time.
const MOST_WORDS: usize = 40_000;
/// No more steps are weighed, with all those that are most likely nothing.
const MOST_STEPS: usize = 4 * Program::CAPACITY;

/// Reads the listing in a text. It is an error if there is none, or if only the user can say which is meant.
pub fn import(file: &[u8], provenance: Provenance, options: &ReadOptions) -> Result<Imported, Diagnostic> {
    if provenance == Provenance::Unknown
        && let Some(certain) = crate::read(file, options).value
    {
        return Ok(certain.into());
    }
    with_draft(file, options, |draft| beside_reader(&draft, provenance, options))
        .unwrap_or_else(|refusal| without_reader(&text::decode_markup(file)?, refusal, provenance, options))
}

fn cut(text: &str) -> Result<Page<'_>, Diagnostic> {
    let page = Page::cut(text)?;
    if page.words.len() > MOST_WORDS {
        let error = Diagnostic::error("the text has more than the 40,000 words that can be imported");
        return Err(error.with_help("give only the pages that have the listing"));
    }
    Ok(page)
}

/// For a text in which the ordinary reader finds no listing, or several.
fn without_reader(
    text: &str,
    refusal: Diagnostic,
    provenance: Provenance,
    options: &ReadOptions,
) -> Result<Imported, Diagnostic> {
    let page = cut(text)?;
    let scan = scan::read(&page, provenance, options);
    // A scan's dirt can spell `TI 55`, but no other calculator's listing has our key codes throughout.
    if options.model.is_none() && !matches!(&scan, Ok(Some(scan)) if scan.has_our_codes()) {
        listing::check_names(&page)?;
    }
    match scan {
        Ok(Some(scan)) => from_scan(&page, scan, None),
        // If both count the same listings, the reader tells them apart better.
        Err(error) if error.choices().len() != refusal.choices().len() || refusal.remedy().is_none() => Err(error),
        Err(_) => Err(refusal),
        Ok(None) => {
            let joined =
                interrupted::joined(&page, refusal.choices().len(), options).filter(|_| options.listing.is_none());
            let Some(Joined { text, breaks }) = joined else { return Err(refusal) };
            let read = |draft: Draft| from_draft(&cut(draft.findings.text)?, &draft, provenance, breaks);
            with_draft(text.as_bytes(), options, read).unwrap_or(Err(refusal))
        }
    }
}

/// For a text in which the ordinary reader finds a listing with faults. Both ways are tried.
fn beside_reader(draft: &Draft, provenance: Provenance, options: &ReadOptions) -> Result<Imported, Diagnostic> {
    let page = cut(draft.findings.text)?;
    let errors = || draft.findings.list.iter().filter(|finding| finding.is_error());
    let is_directive = |error: &Diagnostic| error.span().and_then(|span| directive_on(&page.text[span])).is_some();
    if let Some(error) = errors().find(|error| draft.has_names() || is_directive(error)) {
        return Err(error.clone());
    }
    let has_marks = draft.steps.iter().any(|step| step.choices.as_ref().is_some_and(|choices| !choices.is_empty()));
    let scan = if has_marks { None } else { scan::read(&page, provenance, options)? };
    let has_names = scan.as_ref().is_some_and(|scan| scan.columns.contains(&Field::Name));
    if let Some(error) = errors().find(|error| !has_names && error.remedy() == Some(Remedy::NameModel)) {
        return Err(error.clone());
    }
    let Some(scan) = scan else { return from_draft(&page, draft, provenance, Vec::new()) };
    if scan.columns.len() > 1 || scan.is_recognised && has_names {
        return from_scan(&page, scan, Some(draft));
    }
    // The reader knows more layouts of typed text. Its reading is taken if it is sure of more steps.
    let sure = |read: &Result<Imported, Diagnostic>| {
        read.iter().flat_map(|imported| &imported.steps).filter(|step| step.status != Status::Doubtful).count()
    };
    let (scanned, own) = (from_scan(&page, scan, Some(draft)), from_draft(&page, draft, provenance, Vec::new()));
    if sure(&own) > sure(&scanned) { own } else { scanned }
}

/// `breaks` are the lines that were taken out of the text for the reader.
fn from_draft(
    page: &Page,
    draft: &Draft,
    provenance: Provenance,
    breaks: Vec<Weighed>,
) -> Result<Imported, Diagnostic> {
    if let Some(last) = draft.findings.list.last().filter(|_| draft.findings.is_full()) {
        return Err(last.clone());
    }
    let mut steps = objections::steps_of(page, draft, provenance);
    check_length(&steps)?;
    objections::apply(page, &draft.findings, &mut steps, true);
    breaks.into_iter().for_each(|line| insert_in_place(&mut steps, line));
    decided(&steps, draft)
}

fn from_scan(page: &Page, scan: Scan, draft: Option<&Draft>) -> Result<Imported, Diagnostic> {
    let Scan { mut steps, first_line, columns, .. } = scan;
    // Where nothing confirms a step, the reader's audit knows best what else the words around it could be.
    if let Some(draft) = draft.filter(|_| columns.len() == 1) {
        objections::apply(page, &draft.findings, &mut steps, false);
    }
    let first = &page.lines[first_line].span;
    let starts_there = |draft: &&Draft| draft.steps.first().is_some_and(|step| first.contains(&step.span.start));
    if let Some(draft) = draft.filter(starts_there) {
        return decided(&steps, draft);
    }
    let mut frame = Draft::new(page.text, &[]);
    listing::read_frame(page, first_line, &mut frame);
    frame.commented = first.start..steps.iter().map(|step| step.origin.span.end).max().unwrap_or(0);
    decided(&steps, &frame)
}

fn check_length(steps: &[Weighed]) -> Result<(), Diagnostic> {
    let needed = steps.iter().filter(|step| step.trust <= Trust::Suspect).count();
    if steps.is_empty() {
        return Err(Diagnostic::no_program("no listing found"));
    } else if needed > Program::CAPACITY || steps.len() > MOST_STEPS {
        let error = Diagnostic::error(format!("the listing has {} steps, and the calculator holds 224", steps.len()));
        return Err(error.with_help("if it is for several cards, import each by itself"));
    }
    Ok(())
}

/// `frame` has the title, the settings and the instructions.
fn decided(steps: &[Weighed], frame: &Draft) -> Result<Imported, Diagnostic> {
    check_length(steps)?;
    let mut origins: Vec<_> = steps.iter().map(|step| step.origin.clone()).collect();
    let mut compiled = frame.compiled.clone();
    compiled.origins.closing = listing::place_comments(frame.findings.text, frame.commented.clone(), &mut origins);
    let mut steps = sense::decide(steps);
    steps.iter_mut().zip(origins).for_each(|(step, origin)| step.origin = origin);
    Ok(Imported { frame: compiled, steps })
}
