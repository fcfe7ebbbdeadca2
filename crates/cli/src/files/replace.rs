//! Replacing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hp67_workbench::Remarks;
use tempfile::NamedTempFile;

use super::interrupts;
use crate::failure::cause;

/// Gives each file its bytes, and removes one that they take the place of. If one is refused, none is touched.
pub fn all(files: &[(PathBuf, Vec<u8>)], removed: Option<&Path>) -> Result<(), Remarks> {
    let refuse = |path: &Path, error| Remarks::error(path.display(), format!("cannot write it: {}", cause(&error)));
    for path in files.iter().map(|(path, _)| &**path).chain(removed) {
        check_writable(path).map_err(|error| refuse(path, error))?;
    }
    // A device or pipe cannot be replaced. It may keep us waiting, so an interrupt is not held off for it.
    let (devices, files): (Vec<_>, Vec<_>) = files.iter().partition(|(path, _)| path.exists() && !path.is_file());
    devices.iter().try_for_each(|(path, bytes)| fs::write(path, bytes).map_err(|error| refuse(path, error)))?;

    let _until_done = interrupts::hold();
    // Both sides are complete on the disk before either takes its name.
    let prepared = files.iter().map(|(path, bytes)| prepare(path, bytes).map_err(|error| refuse(path, error)));
    for (file, target) in prepared.collect::<Result<Vec<_>, _>>()? {
        file.persist(&target).map_err(|failure| refuse(&target, failure.error))?;
    }
    removed.map_or(Ok(()), |path| fs::remove_file(path).map_err(|error| refuse(path, error)))
}

/// Renaming and removing ask only for the folder's permission, so the file's own is asked for here.
fn check_writable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if old.is_file() && old.permissions().readonly() => Err(io::Error::other("it is write-protected")),
        Ok(old) if old.is_file() => File::options().write(true).open(path).map(drop),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}

/// Where a link leads, even if nothing is there yet. A loop of links has been refused before.
fn target_of(path: &Path) -> PathBuf {
    fs::read_link(path).map_or_else(|_| path.into(), |target| target_of(&path.with_file_name(target)))
}

/// Writes the bytes beside the file that they are to replace.
fn prepare(path: &Path, bytes: &[u8]) -> io::Result<(NamedTempFile, PathBuf)> {
    let target = target_of(path);
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made as any new file is, since a temporary one would be private to its owner.
    let mut file = tempfile::Builder::new().prefix(".hp67-").make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    fs::metadata(&target).map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
    file.as_file().sync_all()?;
    Ok((file, target))
}
