//! A catalogue as a static site: an index, and a folder for each row with its page and its files.

mod downloads;
mod html;
mod published;
mod seal;

use hp67_compiler::Diagnostic;
use hp67_machine::Model;

use self::downloads::Downloads;
use self::html::Links;
pub use self::seal::is_site_page;
use self::seal::sealed;
use super::{Catalog, CatalogRow, Held, Stage, Workers};
use crate::{FileNames, Remarks, link};

/// The name of the site's first page, and of the page in each row's folder.
pub const INDEX_FILE: &str = "index.html";
/// The name under which a site looks for the calculator.
pub const CALCULATOR_FILE: &str = "hp67.html";

/// The files of a site. Its links are relative, so it works from a disk.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Site {
    /// Each with its path in the site's folder. No path leads outside that.
    pub files: Vec<(String, Vec<u8>)>,
    /// The examples that fail, and whatever else could not be published.
    pub left_out: Vec<Remarks>,
}

impl Site {
    /// With the key codes of `model`. If it `has_calculator`, the caller puts that at [`CALCULATOR_FILE`].
    pub fn of(catalog: &Catalog, has_calculator: bool, model: Option<Model>, workers: &impl Workers) -> Self {
        let mut names = FileNames::default();
        let folders: Vec<String> =
            catalog.rows.iter().map(|row| names.claim(&row.title, |stem| vec![stem.into()])).collect();
        let links = Links { rows: &catalog.rows, folders: &folders, has_calculator };
        let rows: Vec<_> = catalog.rows.iter().zip(&folders).collect();

        let mut site = Self::default();
        site.files.push((INDEX_FILE.into(), sealed(html::index(&links))));
        for part in workers.map(Stage::Publishing, &rows, |&(row, folder)| Self::of_row(row, folder, &links, model)) {
            site.files.extend(part.files);
            site.left_out.extend(part.left_out);
        }
        site
    }

    fn of_row(row: &CatalogRow, folder: &str, links: &Links, model: Option<Model>) -> Self {
        let (mut downloads, mut left_out) = (Downloads::of(row, folder, model), Vec::new());
        let unpublished = |why: String| Remarks::new(row.copies[0].source.name(), [Diagnostic::left_out(why)]);
        let page = match &row.held {
            Held::Program(program) => {
                let publication = published::publication(program, &row.examples, model, &mut downloads, &mut left_out);
                let fragment = links.has_calculator.then(|| link::to_program(program).ok()).flatten();
                let surroundings = html::surroundings(row, links, &downloads, fragment.as_deref());
                // Its files are still worth having.
                publication.write_within(&surroundings).unwrap_or_else(|why| {
                    left_out.push(unpublished(format!("its page has only its files, because of {why}")));
                    html::plain_page(row, &surroundings)
                })
            }
            Held::Data(_) => html::plain_page(row, &html::surroundings(row, links, &downloads, None)),
        };
        let files = downloads.into_files().chain([(INDEX_FILE.into(), sealed(page))]);
        Self { files: files.map(|(name, bytes)| (format!("{folder}/{name}"), bytes)).collect(), left_out }
    }
}
