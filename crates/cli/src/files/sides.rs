//! A card with two sides is two files, whose names differ in the number of the side.

use std::path::{Path, PathBuf};

use hp67_compiler::CardFormat;
use hp67_workbench::Remarks;

use super::{card_format_of, name_of};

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

/// The file beside this one that is named as its side `wanted`.
pub fn find_partner(path: &Path, format: CardFormat, wanted: u8) -> Result<PathBuf, Remarks> {
    let (own, other) = (format.side_marker(3 - wanted), format.side_marker(wanted));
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
