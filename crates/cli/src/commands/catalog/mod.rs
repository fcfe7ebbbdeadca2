//! `hp67 catalog`

mod csv;
mod json;
mod text;
mod workers;

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hp67_compiler::ReadOptions;
use hp67_compiler::text::count;
use hp67_machine::Model;
use hp67_workbench::catalog::{CALCULATOR_FILE, Catalog, Site};
use hp67_workbench::{Remarks, SaveFormat};

use self::workers::AllCores;
use crate::arguments::{Allowing, Forcing, model};
use crate::failure::{Failure, Show, note, print};
use crate::files::{self, Contents, Gathered};

#[derive(Args)]
pub struct CatalogOptions {
    /// The folders, zip files and single files to search
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print the catalogue as JSON
    #[arg(long)]
    json: bool,
    /// Print the catalogue as CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Save one copy of each program in this format
    #[arg(long, value_name = "FORMAT", requires = "output", ignore_case = true, value_parser = format())]
    convert: Option<SaveFormat>,
    /// The folder in which --convert saves them
    #[arg(short, long, value_name = "DIR", requires = "convert")]
    output: Option<PathBuf>,
    /// Write a web site in this folder, with an index and a page for each program
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// Copy this hp67.html, the calculator for browsers, into the site, so that visitors can run the programs
    #[arg(long, value_name = "FILE", requires = "site")]
    page: Option<PathBuf>,
    /// Write .hpp cards and the site's key codes for this model, and read key codes as this model's if they fit both
    #[arg(long, value_parser = model())]
    model: Option<Model>,
    #[command(flatten)]
    allow: Allowing,
    #[command(flatten)]
    force: Forcing,
}

/// A format goes by its extension.
fn format() -> impl TypedValueParser<Value = SaveFormat> {
    let names = SaveFormat::all().map(|it| clap::builder::PossibleValue::new(it.extension()).help(it.name()));
    PossibleValuesParser::new(names).try_map(|name| SaveFormat::of_name(&format!("any.{name}")).ok_or("no such format"))
}

pub fn catalog(options: &CatalogOptions) -> Result<(), Failure> {
    files::interrupts::watch();
    let calculator = options.page.as_deref().map(files::read_calculator).transpose()?;
    let found = files::files_under(&options.paths, options.site.as_deref())?;
    let Gathered { sources, unread, others } = AllCores.gather(&found);
    let reading = ReadOptions::default().with_model(options.model).with_allowed(options.allow.lints.clone());
    let mut catalog = Catalog::of(&sources, &std::env::current_dir().unwrap_or_default(), &reading, &AllCores);
    catalog.refused.extend(unread);
    catalog.refused.sort_by(|one, other| one.name.cmp(&other.name));
    catalog.others += others;

    let printed = print(&match (options.json, options.csv) {
        (true, _) => json::write(&catalog),
        (_, true) => csv::write(&catalog),
        _ => text::write(&catalog),
    });
    if options.csv {
        catalog.refused.iter().for_each(|why| note(format!("refused {}: {}", why.name, reason(why))));
    }
    let is_all_refused = catalog.rows.is_empty() && !catalog.refused.is_empty();
    if !is_all_refused {
        let inputs: Vec<PathBuf> = found.into_iter().flatten().chain(options.page.clone()).collect();
        if let Some((format, folder)) = options.convert.zip(options.output.as_deref()) {
            convert(&catalog, format, folder, options, &inputs)?;
        }
        if let Some(folder) = &options.site {
            write_site(&catalog, folder, calculator, options, &inputs)?;
        }
    }
    Failure::verdict(!is_all_refused, printed)
}

fn convert(
    catalog: &Catalog,
    format: SaveFormat,
    folder: &Path,
    options: &CatalogOptions,
    inputs: &[PathBuf],
) -> Result<(), Remarks> {
    let all = catalog.convert(format, options.model);
    let notes = all.iter().flat_map(|saved| saved.notes.iter().map(|note| format!("{}: {note}", saved.names[0])));
    let (notes, files): (Vec<String>, usize) = (notes.collect(), all.iter().map(|saved| saved.files.len()).sum());
    Contents::all(all.into_iter().map(Contents::saved)).write_under(folder, inputs, options.force.given())?;
    notes.iter().for_each(note);
    note(format!("{} has them all, in {}", folder.display(), count(files, "file")));
    Ok(())
}

fn write_site(
    catalog: &Catalog,
    folder: &Path,
    calculator: Option<Vec<u8>>,
    options: &CatalogOptions,
    inputs: &[PathBuf],
) -> Result<(), Remarks> {
    let Site { files, left_out, .. } = Site::of(catalog, calculator.is_some(), options.model, &AllCores);
    let files = files.into_iter().chain(calculator.map(|page| (CALCULATOR_FILE.into(), page)));
    let contents = Contents::all(files.map(|(path, bytes)| Contents::one(Path::new(&path), bytes)));
    contents.write_under(folder, inputs, options.force.given())?;
    left_out.iter().for_each(Show::show);
    note(format!("the site starts at {}", folder.join(hp67_workbench::catalog::INDEX_FILE).display()));
    Ok(())
}

/// A file's first error, on one line. `hp67 check` shows them all.
fn reason(why: &Remarks) -> String {
    let mut errors = why.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    let first = errors.next().map(|error| crate::remedies::in_catalog(error).to_string()).unwrap_or_default();
    match errors.count() {
        0 => first,
        more => format!("{first}; and {}", count(more, "more error")),
    }
}
