//! From the names of a program and its cards to what they hold.

use std::path::{Path, PathBuf};

use hp67_compiler::{CardFile, Compiled, Diagnostic, ReadOptions, Remedy};
use hp67_machine::AngleMode;

use super::remarks::Remarks;
use super::save::Saved;
use super::source::{OpenError, Opened, Source, with_slashes};
use super::store::Files;
use crate::{Session, Setup};

/// The program and cards that a command line or a transcript names.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Wanted {
    /// The name of the program's file, or of a built-in program.
    pub program: Option<PathBuf>,
    /// The same for each card.
    pub cards: Vec<PathBuf>,
    /// How they are read. The choice of a listing is for the program, and for a card only if that needs one.
    pub options: ReadOptions,
    /// The angle mode that the program starts in. A card gets it too, if it is a listing that cannot run without one.
    pub angle: Option<AngleMode>,
    /// The transcript that names them. They are then looked for from its folder first.
    pub transcript: Option<PathBuf>,
}

/// What was [`Wanted`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Found {
    /// The program, if one was named.
    pub program: Option<Compiled>,
    /// Where it was found.
    pub program_path: Option<PathBuf>,
    /// The cards, in the order of their names.
    pub cards: Vec<CardFile>,
    /// What bears on whether they were read right, for each file of which there is something to say.
    pub warnings: Vec<Remarks>,
    /// Says where a file was taken in place of the one that is named.
    pub notes: Vec<String>,
    /// Every file that they came from.
    pub paths: Vec<PathBuf>,
}

impl Wanted {
    /// Finds and reads them all. One of them may be the other side of another.
    pub fn open(&self, files: &(impl Files + ?Sized)) -> Result<Found, OpenError> {
        let mut found = Found::default();
        let names = self.program.iter().chain(&self.cards);
        let paths: Vec<PathBuf> = names.map(|name| self.locate(name, files, &mut found.notes)).collect();
        let alone: Vec<Source> = paths.iter().map(|path| Source::find(path, files)).collect::<Result<_, _>>()?;
        let whole = Source::with_sides_from(&alone, files)?;
        found.paths = whole.iter().flat_map(Source::paths).collect();

        let (program, cards) = whole.split_at(whole.len() - self.cards.len());
        if let [program] = program {
            found.program = Some(found.take(self.runnable(program, &self.options)?));
            found.program_path = paths.first().cloned();
        }
        for card in cards {
            let card = found.take(self.card(card)?);
            found.cards.push(card);
        }
        Ok(found)
    }

    fn runnable(&self, file: &Source, options: &ReadOptions) -> Result<Opened<Compiled>, OpenError> {
        let Opened { value, warnings } = file.program(options)?;
        let value = value.with_angle(self.angle);
        value.check_angle().map_err(|why| Remarks::new(file.name(), [why]))?;
        Ok(Opened { value, warnings })
    }

    fn card(&self, card: &Source) -> Result<Opened<CardFile>, OpenError> {
        let needs_choice = |error: &Diagnostic| error.remedy() == Some(Remedy::ChooseListing);
        match self.card_with(card, &self.options.clone().with_listing(None)) {
            Err(OpenError::Faulty(why)) if why.diagnostics.iter().any(needs_choice) => {
                self.card_with(card, &self.options)
            }
            opened => opened,
        }
    }

    fn card_with(&self, card: &Source, options: &ReadOptions) -> Result<Opened<CardFile>, OpenError> {
        if !card.program(options).is_ok_and(|program| program.value.check_angle().is_err()) {
            return card.card(options);
        }
        self.runnable(card, options).map(|Opened { value, warnings }| Opened { value: value.into(), warnings })
    }

    /// A transcript's file is looked for from its folder, then from the working folder, and then beside it.
    fn locate(&self, name: &Path, files: &(impl Files + ?Sized), notes: &mut Vec<String>) -> PathBuf {
        let Some(transcript) = &self.transcript else { return name.into() };
        let is_there = |path: &PathBuf| files.has(&standing_for(path, files));
        let spellings = [name.to_owned(), with_slashes(name)];
        let folders = [transcript.parent().unwrap_or(Path::new("")), Path::new("")];
        let mut as_written = folders.iter().flat_map(|folder| spellings.iter().map(|name| folder.join(name)));
        if let Some(path) = as_written.find(is_there) {
            return path;
        }
        // A transcript and its files may have been moved into one folder.
        let mut beside = spellings.iter().filter_map(|name| Some(transcript.with_file_name(name.file_name()?)));
        let Some(path) = beside.find(is_there) else { return name.into() };
        let (transcript, name, taken) = (transcript.display(), name.display(), path.display());
        notes.push(format!("{transcript}: there is no {name}, so {taken} beside the transcript is taken"));
        path
    }
}

impl Found {
    /// Switches the calculator on with them.
    pub fn start(&self, setup: &Setup) -> Session {
        setup.start(self.program.as_ref(), self.cards.clone())
    }

    fn take<T>(&mut self, Opened { value, warnings }: Opened<T>) -> T {
        if !warnings.diagnostics.is_empty() {
            self.warnings.push(warnings);
        }
        value
    }
}

impl Source {
    /// The file of this name, or side 1 of the pair that was written under it, or else the built-in program.
    pub fn find(path: &Path, files: &(impl Files + ?Sized)) -> Result<Self, Remarks> {
        let name = path.components().as_path().to_string_lossy();
        if let Some(built_in) = Self::built_in(&name).filter(|_| !files.has(path)) {
            return Ok(built_in);
        }
        files.read(&standing_for(path, files))
    }
}

/// The first side of the pair that was written under this name, or else the path itself.
fn standing_for(path: &Path, files: &(impl Files + ?Sized)) -> PathBuf {
    let first = Saved::pair_paths(path).map(|[first, _]| first);
    first.filter(|first| !files.has(path) && files.has(first)).unwrap_or_else(|| path.into())
}
