//! A card with two sides is two files, whose names differ in the number of the side.

use std::path::{Path, PathBuf};

use hp67_compiler::{CardFile, CardFormat, CardSide};

use super::{Loaded, card_format_of, name_of, read};
use crate::failure::Remarks;

/// `out-1.crd` for `out.crd`.
pub fn side_path(path: &Path, format: CardFormat, side: u8) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format.side_marker(side) + ".");
    name.push(path.extension().unwrap_or_default());
    path.with_file_name(name)
}

/// The first side of the pair that was written under this name, or else the path itself.
pub fn standing_for(path: &Path) -> PathBuf {
    let first = card_format_of(path).filter(|_| !path.exists()).map(|format| side_path(path, format, 1));
    first.filter(|first| first.exists()).unwrap_or_else(|| path.into())
}

/// Reads a side, and its partner from beside it.
pub fn read_card(path: &Path, bytes: &[u8], format: CardFormat) -> Result<Loaded<CardFile>, Remarks> {
    let read_side =
        |path: &Path, bytes: &[u8]| CardSide::read(bytes, format).map_err(|error| Remarks::new(name_of(path), [error]));
    let given = read_side(path, bytes)?;
    let number = given.side.number();
    let (mut files, mut other) = (vec![path.to_owned()], None);
    if given.side.has_partner() {
        let partner = find_partner(path, format, number)?;
        other = Some(read_side(&partner, &read(&partner)?)?);
        files.push(partner);
    }
    match CardFile::join(given, other) {
        Ok(value) => Ok(Loaded { value, warnings: Remarks::default(), files }),
        Err((Some(side), error)) => Err(Remarks::new(name_of(&files[usize::from(side != number)]), [error])),
        Err((None, error)) => {
            Err(Remarks::new(files.iter().map(|file| name_of(file)).collect::<Vec<_>>().join(" and "), [error]))
        }
    }
}

fn find_partner(path: &Path, format: CardFormat, side: u8) -> Result<PathBuf, Remarks> {
    let wanted = 3 - side;
    let (own, other) = (format.side_marker(side), format.side_marker(wanted));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // The marker may stand in the middle, as in `GA1-07A_1 Super Bagels.hpp`.
    let parts = name.rmatch_indices(&own).map(|(at, _)| (&name[..at], &name[at + own.len()..]));
    let parts = parts.filter(|(_, after)| !after.starts_with(|c: char| c.is_ascii_digit()));
    let candidates: Vec<_> =
        parts.map(|(before, after)| path.with_file_name([before, &other, after].concat())).collect();
    candidates.iter().find(|candidate| candidate.exists()).cloned().ok_or_else(|| {
        let looked = match candidates.first() {
            Some(expected) => format!("there is no {}", expected.display()),
            None => format!("the two files' names must differ in `{own}` and `{other}`"),
        };
        Remarks::error(name_of(path), format!("side {wanted} of the card is missing: {looked}"))
    })
}
