//! Many files in memory, in their folders. Finding one, or the other side of a card, does not go through them all.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use super::remarks::Remarks;
use super::source::Source;
use super::store::{Files, only_one};

/// Files that were given at once.
pub(crate) struct Collection<'f> {
    /// Relative paths start here.
    working_folder: &'f Path,
    /// A browser can hand over two files of one name.
    files: HashMap<PathBuf, Vec<&'f Source>>,
    folders: HashMap<PathBuf, Folder<'f>>,
}

#[derive(Default)]
struct Folder<'f> {
    files: Vec<&'f Source>,
    /// The sides of cards under their keys. Few folders need it, since most pairs have their format's own marks.
    sides: OnceLock<HashMap<String, Vec<PathBuf>>>,
}

impl<'f> Collection<'f> {
    pub fn new(files: &'f [Source], working_folder: &'f Path) -> Self {
        let mut collection = Self { working_folder, files: HashMap::new(), folders: HashMap::new() };
        for file in files {
            let path = collection.resolved(file.path());
            collection.folders.entry(path.parent().unwrap_or(&path).into()).or_default().files.push(file);
            collection.files.entry(path).or_default().push(file);
        }
        collection
    }

    /// The one spelling of a path, as far as that can be told without a disk.
    fn resolved(&self, path: &Path) -> PathBuf {
        let mut resolved = PathBuf::new();
        for part in self.working_folder.join(path).components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir => _ = resolved.pop(),
                _ => resolved.push(part),
            }
        }
        resolved
    }
}

impl Files for Collection<'_> {
    fn has(&self, path: &Path) -> bool {
        self.files.contains_key(&self.resolved(path))
    }

    fn read(&self, path: &Path) -> Result<Source, Remarks> {
        only_one(path, self.files.get(&self.resolved(path)).map_or(&[], Vec::as_slice))
    }

    fn paths_in(&self, folder: &Path) -> Vec<PathBuf> {
        let files = self.folders.get(&self.resolved(folder)).into_iter().flat_map(|folder| &folder.files);
        files.map(|file| file.path().into()).collect()
    }

    fn sides_in(&self, folder: &Path, keys: &[String]) -> Vec<PathBuf> {
        let Some(folder) = self.folders.get(&self.resolved(folder)) else { return Vec::new() };
        let sides = folder.sides.get_or_init(|| {
            let mut sides: HashMap<String, Vec<PathBuf>> = HashMap::new();
            for file in &folder.files {
                file.side_keys().into_iter().for_each(|key| sides.entry(key).or_default().push(file.path().into()));
            }
            sides
        });
        keys.iter().filter_map(|key| sides.get(key)).flatten().cloned().collect()
    }
}

impl Source {
    /// Puts together the pairs among files that were given at once, and returns each card or other file once.
    pub fn paired(files: &[Self]) -> Vec<Result<Self, Remarks>> {
        let collection = Collection::new(files, Path::new(""));
        once_each(files, files.iter().map(|file| file.clone().with_side_from(&[], &collection)))
    }
}

/// Of what each file gave with its other side, leaves out the cards that an earlier file gave.
pub(crate) fn once_each(
    files: &[Source],
    cards: impl IntoIterator<Item = Result<Source, Remarks>>,
) -> Vec<Result<Source, Remarks>> {
    let (mut taken, mut once) = (HashSet::new(), Vec::new());
    for (file, card) in files.iter().zip(cards) {
        if !taken.contains(file.path()) {
            taken.extend(card.iter().filter_map(Source::other_side).map(|other| other.path().to_owned()));
            once.push(card);
        }
    }
    once
}
