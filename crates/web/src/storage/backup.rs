//! The hidden part of the zip that "Save all" gives.
//!
//! Each item is there as ordinary files, which cannot hold everything: its date, or a text that is no source. So a record
//! in `.hp67/` has the item as it was stored, with the checksums of those files. It stands in for them as long as they are
//! unchanged, and a file that was edited is opened like any other.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use hp67_workbench::Source;
use serde::{Deserialize, Serialize};

use super::item::Item;
use super::version::version_of;

const VERSION: u32 = 1;
const FOLDER: &str = ".hp67";

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    /// The name and CRC-32 of each.
    files: Vec<(String, u32)>,
    stored: String,
}

/// The record that goes with an item's files.
pub fn record_for(stored: &str, files: &[(String, Vec<u8>)]) -> (String, Vec<u8>) {
    let name = format!("{FOLDER}/{}.json", files.first().map_or("", |(name, _)| name));
    let files = files.iter().map(|(name, bytes)| (name.clone(), crc32fast::hash(bytes))).collect();
    (name, serde_json::to_vec(&Record { version: VERSION, files, stored: stored.into() }).unwrap_or_default())
}

pub fn is_record(path: &Path) -> bool {
    path.parent().and_then(Path::file_name).is_some_and(|folder| folder == FOLDER)
}

/// Takes the records out of some files, with those that they stand in for. Returns the items as they were stored.
pub fn take_stored(files: &mut Vec<Source>) -> Vec<String> {
    let by_path: HashMap<&Path, &[u8]> = files.iter().map(|file| (file.path(), file.bytes())).collect();
    let valid = |file: &Source| {
        let text = str::from_utf8(file.bytes()).ok().filter(|text| version_of(text, VERSION).is_ok())?;
        let Record { files, stored, .. } = serde_json::from_str(text).ok()?;
        let folder = file.path().parent()?.parent()?;
        let unchanged = |(name, checksum): &(String, u32)| {
            by_path.get(&*folder.join(name)).filter(|bytes| crc32fast::hash(bytes) == *checksum).copied()
        };
        let contents: Vec<&[u8]> = files.iter().map(unchanged).collect::<Option<_>>()?;
        // An item of a newer hp67 is of more use as its files. One that could not be read is its own file.
        let is_of_use = Item::read(&stored).is_ok() || contents == [stored.as_bytes()];
        is_of_use.then(|| (stored, files.iter().map(|(name, _)| folder.join(name)).collect::<Vec<_>>()))
    };
    let (stored, paths): (Vec<String>, Vec<_>) =
        files.iter().filter(|it| is_record(it.path())).filter_map(valid).unzip();
    let taken: HashSet<PathBuf> = paths.into_iter().flatten().collect();
    files.retain(|file| !is_record(file.path()) && !taken.contains(file.path()));
    stored
}
