//! What came of the files of one drop, and how that is put to the user.

use std::collections::HashSet;
use std::path::Path;

use hp67_compiler::text::printable;
use hp67_compiler::{Diagnostic, Remedy};
use hp67_workbench::{Brought, Delivery, Remarks, Source, zip};

use crate::request::File;
use crate::storage::backup;

const TOO_MUCH: &str = "Nothing is opened: that is more than the limit of 50,000 files or 256 MiB at once.";

#[derive(Default)]
pub struct Arrival {
    pub brought: Vec<(String, Brought)>,
    /// The items of a backup, as they were stored.
    pub restored: Vec<String>,
    /// Sides of cards whose other side was not there.
    pub lone_sides: Vec<Source>,
    pub remarks: Vec<Remarks>,
    /// How many files in folders and zips hold no program. Nobody chose those, so they are only counted.
    pub others: usize,
}

impl Arrival {
    /// A file from a dropped folder has its path as its name.
    pub fn of(files: Vec<File>, unreadable: &[String]) -> Result<Self, &'static str> {
        let remarks = unreadable.iter().map(|name| Remarks::error(name, "the browser cannot read it")).collect();
        let mut arrival = Self { remarks, ..Self::default() };
        let mut files = arrival.unpacked(files)?;
        // A browser lists a folder in any order.
        files.sort_by_cached_key(|file| is_in_folder(file.name()).then(|| file.name().to_owned()));
        arrival.restored = backup::take_stored(&mut files);
        arrival.open(&files);
        Ok(arrival)
    }

    fn unpacked(&mut self, files: Vec<File>) -> Result<Vec<Source>, &'static str> {
        let is_wanted = |inside: &Path| backup::is_record(inside) || !zip::is_hidden(inside);
        let (mut unpacked, mut count, mut bytes) = (Vec::new(), 0, 0);
        // The page stops reading just past the limit, so what it hands over would be only a part.
        if files.iter().map(|file| file.bytes.len()).sum::<usize>() > zip::MOST_BYTES {
            return Err(TOO_MUCH);
        }
        for File { name, bytes: contents } in files {
            let inside = name.split_once('/').map(|(_, inside)| Path::new(inside));
            let file = Source::new(&name, contents);
            let parts = match inside.is_none_or(is_wanted) {
                true if zip::is_zip(file.path()) => zip::unpack(&file, is_wanted),
                true => vec![Ok(file)],
                false => Vec::new(),
            };
            count += parts.len().max(1);
            bytes += parts.iter().flatten().map(|file| file.bytes().len()).sum::<usize>();
            if count > zip::MOST_ENTRIES || bytes > zip::MOST_BYTES {
                return Err(TOO_MUCH);
            }
            for part in parts {
                match part {
                    Ok(file) if is_in_folder(file.name()) && file.is_plainly_no_program() => self.others += 1,
                    Ok(file) => unpacked.push(file),
                    Err(why) => self.remarks.push(why),
                }
            }
        }
        Ok(unpacked)
    }

    /// Adds what some files hold.
    pub fn open(&mut self, files: &[Source]) {
        let Delivery { brought, remarks, strangers, .. } = Delivery::of(files);
        let strangers: HashSet<String> = strangers.into_iter().filter(|name| is_in_folder(name)).collect();
        let lacks_side = |error: &Diagnostic| error.remedy() == Some(Remedy::NameOtherSide);
        let (lone, rest): (Vec<_>, Vec<_>) = remarks.into_iter().partition(|it| it.diagnostics.iter().any(lacks_side));
        let lone: HashSet<String> = lone.into_iter().map(|remarks| remarks.name).collect();
        self.brought.extend(brought);
        self.lone_sides.extend(files.iter().filter(|file| lone.contains(file.name())).cloned());
        self.remarks.extend(rest.into_iter().filter(|remarks| !strangers.contains(&remarks.name)));
        self.others += strangers.len();
    }

    /// Joins its lone sides with those of earlier drops, where names or titles show a pair. What is left of both waits.
    pub fn meet(&mut self, waiting: &mut Vec<Source>) {
        if self.lone_sides.is_empty() {
            return;
        }
        let new = std::mem::take(&mut self.lone_sides);
        // A side that is dropped again takes the place of the earlier one.
        waiting.retain(|old| !new.iter().any(|new| new.name() == old.name() && !new.completes(old)));
        waiting.extend(new.iter().cloned());
        self.open(waiting);
        waiting.clone_from(&self.lone_sides);
        self.lone_sides.retain(|side| new.iter().any(|new| is_same(new, side)));
    }

    pub fn refused(&self) -> impl Iterator<Item = &Remarks> {
        self.remarks.iter().filter(|remarks| remarks.diagnostics.iter().any(Diagnostic::is_error))
    }

    /// A line for each thing that there is to say about a file, the refusals first.
    pub fn notes(&self) -> Vec<String> {
        let accepted = self.remarks.iter().filter(|remarks| !remarks.diagnostics.iter().any(Diagnostic::is_error));
        let waits =
            |side: &Source| format!("{} is one side of a card. Open or drop the other.", printable(side.name()));
        let refusals = self.refused().flat_map(lines_of);
        refusals.chain(self.lone_sides.iter().map(waits)).chain(accepted.flat_map(lines_of)).collect()
    }

    /// All in one short line. `kept` is how many items it has under Programs.
    pub fn summary(&self, kept: usize) -> String {
        let refused = self.refused().count();
        let counts = [
            (kept, "kept under Programs"),
            (refused, "refused"),
            (self.lone_sides.len(), "without the other side"),
            (self.remarks.len() - refused, "with a note"),
            (self.others, "with no program"),
        ];
        let counts = counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}"));
        let line = counts.collect::<Vec<_>>().join(", ");
        if line.is_empty() { "There is no file in that.".into() } else { line + "." }
    }
}

pub fn is_same(one: &Source, other: &Source) -> bool {
    one.name() == other.name() && one.bytes() == other.bytes()
}

fn is_in_folder(name: &str) -> bool {
    name.contains('/')
}

/// A line for each diagnostic.
pub fn lines_of(Remarks { name, diagnostics, .. }: &Remarks) -> impl Iterator<Item = String> {
    diagnostics.iter().map(move |diagnostic| {
        let advice = diagnostic.advice().join("; ");
        let advice = if advice.is_empty() { advice } else { format!(" ({advice})") };
        format!("{}: {}{advice}", printable(name), diagnostic.message())
    })
}
