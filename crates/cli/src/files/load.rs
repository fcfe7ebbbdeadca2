//! From a PROGRAM argument to what it holds.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use hp67_compiler::{CardFile, CardFormat, Compiled, Diagnostic, ReadOptions, Report};
use hp67_machine::Card;

use super::{BUILT_IN, card_format_of, has_extension, is_standard_input, name_of, read, sides};
use crate::arguments::Reading;
use crate::failure::Remarks;

/// The bytes that a PROGRAM argument stands for.
pub struct Source {
    path: PathBuf,
    bytes: Cow<'static, [u8]>,
    is_built_in: bool,
}

#[derive(Clone, Debug)]
pub struct Loaded<T> {
    pub value: T,
    /// What bears on whether it was read right.
    pub warnings: Remarks,
    /// The files that it came from.
    pub files: Vec<PathBuf>,
}

impl<T> Loaded<T> {
    fn map<U>(self, change: impl FnOnce(T) -> U) -> Loaded<U> {
        Loaded { value: change(self.value), warnings: self.warnings, files: self.files }
    }

    /// The value, once the warnings are on standard error.
    pub fn with_warnings_shown(self) -> T {
        self.warnings.show();
        self.value
    }
}

impl Source {
    /// A file goes before a built-in program of the same name.
    pub fn open(path: &Path) -> Result<Self, Remarks> {
        if let Some((_, source)) = BUILT_IN.iter().find(|(name, _)| path == Path::new(name) && !path.is_file()) {
            return Ok(Self { path: path.into(), bytes: source.as_bytes().into(), is_built_in: true });
        }
        let path = sides::standing_for(path);
        if !is_standard_input(&path) && path.try_exists().is_ok_and(|exists| !exists) {
            let typed = path.to_string_lossy().to_lowercase();
            let near = BUILT_IN.iter().find(|(name, _)| strsim::normalized_levenshtein(name, &typed) >= 0.5);
            let hint = near.map(|(name, _)| format!("; did you mean the built-in program `{name}`?"));
            return Err(Remarks::error(name_of(&path), format!("no such file{}", hint.unwrap_or_default())));
        }
        Ok(Self { bytes: read(&path)?.into(), path, is_built_in: false })
    }

    /// Whether there is a file of this name, or a pair of sides that was written under it.
    pub fn is_file(path: &Path) -> bool {
        sides::standing_for(path).is_file()
    }

    pub fn name(&self) -> String {
        name_of(&self.path)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn program(&self, reading: Reading) -> Result<Loaded<Compiled>, Remarks> {
        let Some(format) = self.card_format() else { return self.listing(reading) };
        let Loaded { value, warnings, files } = sides::read_card(&self.path, &self.bytes, format)?;
        let no_program = || Remarks::error(self.name(), "this is a data card, not a program: give it with --card");
        Ok(Loaded { value: value.into_program().ok_or_else(no_program)?, warnings, files })
    }

    /// A data card, or any program as a card.
    pub fn card(&self, reading: Reading) -> Result<Loaded<CardFile>, Remarks> {
        match self.card_format() {
            Some(format) => sides::read_card(&self.path, &self.bytes, format),
            None => Ok(self.listing(reading)?.map(CardFile::from)),
        }
    }

    /// All that is to be said about it. A sound data card has no report.
    pub fn check(&self, reading: Reading) -> Result<Option<Report>, Remarks> {
        if self.card_format().is_none() {
            return Ok(Some(hp67_compiler::check(&self.bytes, &self.options(reading))));
        }
        Ok(match self.card(reading)?.value.card {
            Card::Program(card) => Some(Report::of(&card.program)),
            Card::Data(_) => None,
        })
    }

    fn card_format(&self) -> Option<CardFormat> {
        CardFormat::detect(&self.bytes)
    }

    fn listing(&self, reading: Reading) -> Result<Loaded<Compiled>, Remarks> {
        let outcome = hp67_compiler::read(&self.bytes, &self.options(reading));
        let warnings = Remarks::new(self.name(), outcome.diagnostics);
        let files = Vec::from_iter((!self.is_built_in).then(|| self.path.clone()));
        match outcome.value {
            Some(value) => Ok(Loaded { value, warnings, files }),
            None => Err(self.as_damaged().unwrap_or(warnings)),
        }
    }

    /// Content decides what a file is, but when nothing can be made of it, its extension says what was meant.
    fn as_damaged(&self) -> Option<Remarks> {
        let format = card_format_of(&self.path).filter(|_| !self.bytes.is_empty())?;
        let error: Diagnostic = hp67_compiler::CardSide::read(&self.bytes, format).err()?;
        Some(Remarks::new(self.name(), [error]))
    }

    fn options(&self, Reading { listing, model }: Reading) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.strict = self.is_built_in || has_extension(&self.path, "hp67");
        (options.listing, options.model) = (listing, model);
        options
    }
}
