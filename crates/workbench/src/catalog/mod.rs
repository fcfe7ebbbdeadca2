//! A whole collection of files: its distinct programs and data cards, their examples and near copies, and a site of them.
//!
//! ```
//! use hp67_workbench::Source;
//! use hp67_workbench::catalog::{Catalog, InTurn};
//!
//! let files = [
//!     Source::new("twice.hp67", "@title Twice\nLBL A 2 * RTN"),
//!     Source::new("post.txt", "001 LBL A\n002 2\n003 ×\n004 RTN"),
//!     Source::new("letter.txt", "Dear Ann,"),
//! ];
//! let catalog = Catalog::of(&files, "".as_ref(), &Default::default(), &InTurn);
//! assert_eq!((&*catalog.rows[0].title, catalog.rows[0].copies.len(), catalog.others), ("Twice", 2, 1));
//! ```

mod examples;
mod near;
mod reading;
mod row;
mod site;
mod workers;

use std::collections::HashMap;
use std::path::Path;

use hp67_compiler::ReadOptions;
use hp67_machine::Model;

pub use self::examples::ExampleFile;
use self::near::NearIndex;
pub use self::near::{NearCopy, StepChange};
use self::reading::Yield;
pub use self::reading::{FileCopy, Held};
pub use self::row::CatalogRow;
pub use self::site::{CALCULATOR_FILE, INDEX_FILE, Site, is_site_page};
pub use self::workers::{InTurn, Stage, Workers};
use crate::files::{Collection, once_each};
use crate::{FileNames, Remarks, SaveFormat, Saved, Source};

/// What a collection holds.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Catalog {
    /// The distinct programs and data cards, in the order of their titles.
    pub rows: Vec<CatalogRow>,
    /// The files that are damaged or in doubt, and the transcripts whose files are missing.
    pub refused: Vec<Remarks>,
    /// How many files hold no program, and no example of one that is here.
    pub others: usize,
}

impl Catalog {
    /// Reads every file, runs the examples and compares the programs. Relative paths start at `working_folder`.
    ///
    /// Nothing outside `files` is looked at, whatever a transcript names.
    pub fn of(files: &[Source], working_folder: &Path, options: &ReadOptions, workers: &impl Workers) -> Self {
        let collection = Collection::new(files, working_folder);
        let cards = workers.map(Stage::Pairing, files, |file| file.clone().with_side_from(&[], &collection));
        let yields = workers.map(Stage::Reading, &once_each(files, cards), |card| reading::read(card, options));

        let mut catalog = Self::default();
        let (mut copies, mut with_examples) = (Vec::new(), Vec::new());
        for found in yields.into_iter().flatten() {
            match found {
                Yield::Copy(copy) => copies.push(copy),
                Yield::Examples(source, program) => with_examples.push((source, program)),
                Yield::Refused(why) => catalog.refused.push(why),
                Yield::Other => catalog.others += 1,
            }
        }
        catalog.rows = CatalogRow::all_of(copies);
        catalog.add_examples(workers.map(Stage::Testing, &with_examples, |(source, program)| {
            ExampleFile::test(source, program.as_deref(), &collection, options)
        }));
        catalog.find_near_copies(workers);
        catalog.refused.sort_by(|one, other| one.name.cmp(&other.name));
        catalog.refused.dedup();
        catalog
    }

    fn add_examples(&mut self, tested: Vec<Result<Option<ExampleFile>, Remarks>>) {
        let mut rows: HashMap<Vec<u8>, Vec<usize>> = HashMap::new();
        self.rows.iter().enumerate().for_each(|(at, row)| rows.entry(row.held.identity()).or_default().push(at));
        for file in tested {
            let row_for = |file: ExampleFile| {
                let own = Held::Program(file.program.clone());
                let has_other_angle = |at: &usize| self.rows[*at].held.settings().angle != own.settings().angle;
                Some((rows.get(&own.identity())?.iter().copied().min_by_key(has_other_angle)?, file))
            };
            match file.map(|file| file.and_then(row_for)) {
                Ok(Some((at, file))) => self.rows[at].examples.push(file),
                Ok(None) => self.others += 1,
                Err(why) => self.refused.push(why),
            }
        }
    }

    fn find_near_copies(&mut self, workers: &impl Workers) {
        let programs: Vec<Vec<u8>> = self.rows.iter().map(|row| row.held.codes()).collect();
        let (index, numbers) = (NearIndex::of(&programs), Vec::from_iter(0..programs.len()));
        let near = workers.map(Stage::Comparing, &numbers, |&number| index.near(number));
        self.rows.iter_mut().zip(near).for_each(|(row, near)| row.near = near);
    }

    /// The files of each row in one format, under names that differ. A data card is a card in any case.
    pub fn convert(&self, format: SaveFormat, model: Option<Model>) -> Vec<Saved> {
        let mut names = FileNames::default();
        let convert = |row: &CatalogRow| {
            let stem = names.claim(&row.title, |stem| {
                let Saved { files, names, .. } = row.saved(stem, format, model);
                files.into_iter().map(|(name, _)| name).chain(names).collect()
            });
            row.saved(&stem, format, model)
        };
        self.rows.iter().map(convert).collect()
    }
}
