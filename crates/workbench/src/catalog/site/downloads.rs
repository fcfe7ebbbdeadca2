//! The files that stand beside a row's page.

use std::path::Path;

use hp67_compiler::{CardFile, CardFormat};
use hp67_machine::Model;

use crate::catalog::CatalogRow;
use crate::{SaveFormat, Saved, Source};

/// A browser runs nothing in a file of these kinds. Any other is offered as `.txt`, since a saved page may have scripts.
const HARMLESS: [&str; 11] = ["txt", "hp67", "hp97", "hp67b", "hpp", "crd", "hp67card", "dat", "csv", "tsv", "md"];
/// A name has at most 255 bytes.
const MOST_CHARACTERS: usize = 60;

/// Files that go together, such as the sides of a card.
pub(super) struct Download {
    pub what: &'static str,
    /// Each with its path in the row's folder.
    pub files: Vec<(String, Vec<u8>)>,
}

pub(super) struct Downloads {
    /// In each format that hp67 writes, and then the cards that the examples insert.
    pub written: Vec<Download>,
    /// The collection's own files.
    pub originals: Vec<Download>,
}

impl Downloads {
    pub fn of(row: &CatalogRow, stem: &str, model: Option<Model>) -> Self {
        let can_hold_it = |format: &SaveFormat| row.held.program().is_some() || matches!(format, SaveFormat::Card(_));
        let written =
            |format: SaveFormat| Download { what: format.name(), files: row.saved(stem, format, model).files };
        let originals = row.copies.iter().zip(1..).map(|(copy, number)| {
            let file = |side: &Source| (format!("copy-{number}/{}", harmless_name(side.name())), side.bytes().into());
            let mut files: Vec<(String, Vec<u8>)> = copy.source.sides().map(file).collect();
            if let [(first, _), (second, _)] = &mut files[..]
                && first.to_lowercase() == second.to_lowercase()
            {
                *second = second.replacen('/', "-other-side/", 1);
            }
            Download { what: copy.format, files }
        });
        Self { written: SaveFormat::all().filter(can_hold_it).map(written).collect(), originals: originals.collect() }
    }

    /// Adds a card that an example inserts, and returns its path.
    pub fn add_card(&mut self, card: &CardFile) -> String {
        const WHAT: &str = "card for an example";
        let number = 1 + self.written.iter().filter(|download| download.what == WHAT).count();
        // No name that comes from a title has a `_`.
        let name = format!("card_{number}.{}", CardFormat::Hp67Emu.extension());
        self.written.push(Download { what: WHAT, files: Saved::card(&name, card, CardFormat::Hp67Emu, None).files });
        name
    }

    /// The data card of a program's registers goes with several formats, and is there once.
    pub fn into_files(self) -> impl Iterator<Item = (String, Vec<u8>)> {
        let mut files: Vec<_> = self.written.into_iter().chain(self.originals).flat_map(|it| it.files).collect();
        files.sort();
        files.dedup_by(|one, other| one.0 == other.0);
        files.into_iter()
    }
}

/// A file's own name without its folders, in characters that every system accepts and a link can hold.
fn harmless_name(name: &str) -> String {
    let name = Path::new(name);
    let extension = name.extension().and_then(|extension| extension.to_str()).map(str::to_lowercase);
    let (stem, extension) = match extension.filter(|extension| HARMLESS.contains(&extension.as_str())) {
        Some(extension) => (name.file_stem(), extension),
        None => (name.file_name(), "txt".into()),
    };
    let plain = |c: char| if c.is_alphanumeric() || "-_(),+ ".contains(c) { c } else { '_' };
    let stem: String = stem.unwrap_or_default().to_string_lossy().chars().take(MOST_CHARACTERS).map(plain).collect();
    format!("{stem}.{extension}")
}
