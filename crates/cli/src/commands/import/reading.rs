//! From the pages of all the files to one listing.

use std::path::PathBuf;

use hp67_compiler::import::{Imported, Provenance, import};
use hp67_compiler::{Diagnostic, ReadOptions};
use hp67_workbench::Remarks;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::pages::PageChoice;
use super::sheets::{MOST_PAGES, Sheet, too_many_pages};
use crate::files::name_of;
use crate::remedies;

/// What parts two pages in one text.
const PAGE_BREAK: &str = "\n\u{c}";

pub fn read(files: &[PathBuf], pages: Option<&PageChoice>, options: &ReadOptions) -> Result<Imported, Remarks> {
    let name = match files {
        [first, .., last] => format!("{} to {}", name_of(first), name_of(last)),
        _ => files.iter().map(|only| name_of(only)).collect(),
    };
    let refusal = |error| Remarks::new(&name, [error]);
    let mut sheets = Vec::new();
    for (done, path) in files.iter().enumerate() {
        let at_least = sheets.len() + files.len() - done;
        if at_least > MOST_PAGES {
            return Err(refusal(too_many_pages(at_least)));
        }
        sheets.extend(Sheet::all_of(path, pages)?);
    }
    if sheets.len() > MOST_PAGES {
        return Err(refusal(too_many_pages(sheets.len())));
    } else if pages.is_some() && !sheets.iter().any(Sheet::is_of_pdf) {
        return Err(refusal(Diagnostic::error("`--pages` chooses within a PDF, and there is none")));
    } else if let [only] = &sheets[..]
        && let Some(source) = only.source()
    {
        return source.import(options).map_err(remedies::not_opened);
    }

    let own: Vec<Option<String>> = sheets.iter().map(Sheet::own_text).collect::<Result<_, _>>()?;
    let has_layer = sheets.iter().zip(&own).any(|(sheet, text)| sheet.is_of_pdf() && text.is_some());
    let mut read = joined(&sheets, own, options)?;
    // A scan's text layer may be no more than a stamp or a page number.
    if has_layer && read.as_ref().is_err_and(Diagnostic::is_not_a_program) {
        read = joined(&sheets, vec![None; sheets.len()], options)?;
    }
    read.map_err(refusal)
}

/// Recognises the sheets that have no text yet. The outer error is that of one sheet, and the inner that of the listing.
fn joined(
    sheets: &[Sheet],
    texts: Vec<Option<String>>,
    options: &ReadOptions,
) -> Result<Result<Imported, Diagnostic>, Remarks> {
    let unknown = texts.iter().filter(|text| text.is_none()).count();
    // It draws nothing where standard error is no terminal.
    let bar = ProgressBar::new(unknown as u64);
    if let Ok(style) = ProgressStyle::with_template("{bar:20} {pos} of {len} pages recognised") {
        bar.set_style(style);
    }
    bar.tick();
    let text_of =
        |(sheet, text): (&Sheet, Option<String>)| text.map_or_else(|| sheet.recognised().inspect(|_| bar.inc(1)), Ok);
    let texts: Result<Vec<String>, Remarks> = sheets.par_iter().zip(texts).map(text_of).collect();
    bar.finish_and_clear();
    let text = texts?.join(PAGE_BREAK);
    if unknown == 0 {
        return Ok(import(text.as_bytes(), Provenance::Unknown, options));
    }
    Ok(import(text.as_bytes(), Provenance::Recognised, options).map_err(|error| {
        let has_no_listing = text.trim().is_empty() || error.is_not_a_program() && error.suggests_import();
        let help = "a page must be upright, sharp and printed; about 300 dots an inch are best";
        if has_no_listing { Diagnostic::error("no listing was recognised in it").with_help(help) } else { error }
    }))
}
