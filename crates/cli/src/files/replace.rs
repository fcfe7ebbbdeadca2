//! Replacing files whole or not at all, so that each keeps its owner, its permissions and its other names.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use hp67_workbench::Remarks;
use tempfile::TempPath;

use super::disk::{folder_of, target_of};
use super::interrupts;
use crate::failure::cause;

/// Gives each file its bytes, and removes those that they take the place of. If one is refused, none is touched.
pub fn all(files: &[&(PathBuf, Vec<u8>)], removed: &[&Path]) -> Result<(), Remarks> {
    let refuse = |path: &Path, error| Remarks::error(path.display(), format!("cannot write it: {}", cause(&error)));
    for path in files.iter().map(|(path, _)| &**path).chain(removed.iter().copied()) {
        check_writable(path).map_err(|error| refuse(path, error))?;
    }
    // A device or pipe cannot be replaced. It may keep us waiting, so an interrupt is not held off for it.
    let (devices, files): (Vec<_>, Vec<_>) =
        files.iter().copied().partition(|(path, _)| path.exists() && !path.is_file());
    devices.iter().try_for_each(|(path, bytes)| fs::write(path, bytes).map_err(|error| refuse(path, error)))?;

    let _until_done = interrupts::hold();
    // Both sides are complete on the disk before either takes its name.
    let drafts = files.iter().map(|(path, bytes)| Draft::write(path, bytes).map_err(|error| refuse(path, error)));
    for (draft, (path, bytes)) in drafts.collect::<Result<Vec<_>, _>>()?.into_iter().zip(&files) {
        draft.finish(bytes).map_err(|error| refuse(path, error))?;
    }
    removed.iter().try_for_each(|path| fs::remove_file(path).map_err(|error| refuse(path, error)))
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

/// The new bytes, beside the file that they are for.
struct Draft {
    /// It is closed, since there may be thousands.
    file: TempPath,
    target: PathBuf,
    /// Renaming it would cost the target nothing but its contents.
    can_stand_in: bool,
}

impl Draft {
    fn write(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let target = target_of(path);
        // Made as any new file is, since a temporary one would be private to its owner.
        let mut file =
            tempfile::Builder::new().prefix(".hp67-").make_in(folder_of(&target), |path| File::create_new(path))?;
        let mut can_stand_in = true;
        if let Ok(old) = fs::metadata(&target) {
            can_stand_in = take_identity(file.as_file(), &old);
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all()?;
        Ok(Self { file: file.into_temp_path(), target, can_stand_in })
    }

    fn finish(self, bytes: &[u8]) -> io::Result<()> {
        if self.can_stand_in {
            return self.file.persist(&self.target).map_err(|failure| failure.error);
        }
        // The draft has shown that the bytes fit, and now gives up its room to them.
        drop(self.file);
        write_in_place(&self.target, bytes)
    }
}

/// Gives a new file the owner and group of an old one. It fails if that is not permitted, or the old one has other names.
#[cfg(unix)]
fn take_identity(new: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    old.nlink() == 1 && fchown(new, Some(old.uid()), Some(old.gid())).is_ok()
}

/// Neither the owner nor the other names can be asked for here, so the old file is always kept.
#[cfg(not(unix))]
fn take_identity(_new: &File, _old: &Metadata) -> bool {
    false
}

/// Puts the old bytes back if the new ones cannot be written.
fn write_in_place(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(path)?;
    let (old_length, mut covered) = (file.metadata()?.len(), Vec::new());
    (&file).take(bytes.len() as u64).read_to_end(&mut covered)?;
    let mut put = |start: &[u8], length: u64| {
        file.rewind()?;
        file.write_all(start)?;
        file.sync_all()?;
        file.set_len(length)
    };
    put(bytes, bytes.len() as u64).inspect_err(|_| {
        let _ = put(&covered, old_length);
    })
}
