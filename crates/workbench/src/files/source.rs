//! From the bytes of a file to the program or card that it holds.

use std::fmt;
use std::path::{Path, PathBuf};

use hp67_compiler::text::Facsimile;
use hp67_compiler::text::decode_text;
use hp67_compiler::{CardFile, CardFormat, CardSide, Compiled, Diagnostic, Holding, ReadOptions, Report};
use hp67_machine::CardError;

use super::remarks::Remarks;

/// The bytes of a file, with its name: a listing, a saved page, bytecode, a card file or a transcript.
///
/// Content decides which it is. The name is for messages, except that `.hp67` asks for strict source.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    path: PathBuf,
    bytes: Vec<u8>,
    is_built_in: bool,
    other_side: Option<(Box<Source>, Pairing)>,
}

/// How a file came to be the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pairing {
    /// The names differ only in the format's own mark, which needs no word.
    Marked,
    /// The user named it, or other names or the titles show it. A note says which file it is.
    Noted,
}

/// What a [`Source`] holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opened<T> {
    /// The program or card.
    pub value: T,
    /// What bears on whether it was read right.
    pub warnings: Remarks,
}

/// Why a [`Source`] cannot be opened.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OpenError {
    /// It is damaged, or holds no program.
    Faulty(Remarks),
    /// It is one side of two. [`Source::with_side_from`] finds the other.
    #[non_exhaustive]
    MissingSide {
        /// The name of the side that is there.
        name: String,
        /// The side that is not: 1 or 2.
        side: u8,
        /// The format of both.
        format: CardFormat,
    },
    /// A program was wanted. [`Source::card`] opens it.
    #[non_exhaustive]
    DataCard {
        /// Its name.
        name: String,
    },
}

impl From<Remarks> for OpenError {
    fn from(remarks: Remarks) -> Self {
        Self::Faulty(remarks)
    }
}

impl From<OpenError> for Remarks {
    fn from(error: OpenError) -> Self {
        match error {
            OpenError::Faulty(remarks) => remarks,
            OpenError::MissingSide { name, side, .. } => {
                Self::error(name, format!("side {side} of the card is missing"))
            }
            OpenError::DataCard { name } => Self::error(name, "this is a data card, not a program"),
        }
    }
}

impl fmt::Display for OpenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Remarks::from(self.clone()).fmt(f)
    }
}

impl std::error::Error for OpenError {}

impl Source {
    /// The most bytes that are read. A larger file is refused.
    pub const MOST_BYTES: usize = 4 << 20;

    /// A file of this name and contents.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let name = name.into();
        Self { path: name.as_str().into(), name, bytes: bytes.into(), is_built_in: false, other_side: None }
    }

    /// Says where it is among its [`Files`](crate::Files), if its name does not.
    pub fn with_path(self, path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..self }
    }

    /// The built-in program of this name, such as `super-bagels`.
    pub fn built_in(name: &str) -> Option<Self> {
        hp67_programs::ALL.iter().find(|(known, _)| *known == name).map(Self::of_built_in)
    }

    /// Every built-in program.
    pub fn all_built_in() -> impl Iterator<Item = Self> {
        hp67_programs::ALL.iter().map(Self::of_built_in)
    }

    /// The transcript that comes with it, if it is a built-in program.
    pub fn built_in_examples(&self) -> Option<Self> {
        let (name, text) = hp67_programs::EXAMPLES.iter().find(|(name, _)| self.is_built_in && *name == self.name)?;
        Some(Self::new(format!("{name}.transcript"), *text))
    }

    fn of_built_in(&(name, text): &(&str, &str)) -> Self {
        Self { is_built_in: true, ..Self::new(name, text) }
    }

    /// Adds the other side of a card that is two files. Either may be the first.
    pub fn with_other_side(self, other: Self) -> Self {
        self.paired_with(other, Pairing::Noted)
    }

    pub(super) fn paired_with(self, other: Self, pairing: Pairing) -> Self {
        Self { other_side: Some((Box::new(other), pairing)), ..self }
    }

    /// The other side of the card, if one has been added.
    pub fn other_side(&self) -> Option<&Self> {
        self.other_side.as_ref().map(|(other, _)| &**other)
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The files that it came from: none for a built-in program, and two for a pair of sides.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.sides().filter(|side| !side.is_built_in).map(|side| side.path.clone()).collect()
    }

    /// Itself, and its other side if it has one.
    pub fn sides(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.other_side())
    }

    /// Whether it is a large picture, scan or the like. Its start tells that, so it need be neither read nor kept.
    pub fn is_plainly_no_program(&self) -> bool {
        /// Far more than any card or bytecode.
        const START: usize = 64 << 10;
        let is_blank = |start: &[u8]| start.trim_ascii().is_empty();
        let start = self.bytes.get(..START).filter(|start| !is_blank(start));
        start.is_some_and(|start| decode_text(start).is_err_and(|why| why.is_not_a_program()))
    }

    /// Its contents.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The program, in whichever format it is.
    pub fn program(&self, options: &ReadOptions) -> Result<Opened<Compiled>, OpenError> {
        let Some(format) = self.card_format()? else { return Ok(self.listing(options)?) };
        let Opened { value, warnings } = self.card_file(format, options)?;
        let mut value = value.into_program().ok_or_else(|| OpenError::DataCard { name: self.name.clone() })?;
        value.origins.states_angle = format.holds_angle_mode();
        value.origins.states_flags = true;
        Ok(Opened { value, warnings })
    }

    /// A data card, or any program as a card.
    pub fn card(&self, options: &ReadOptions) -> Result<Opened<CardFile>, OpenError> {
        if let Some(format) = self.card_format()? {
            return self.card_file(format, options);
        }
        let Opened { value, warnings } = self.listing(options)?;
        Ok(Opened { value: value.into(), warnings })
    }

    /// All that is to be said about its steps. A sound data card has no report.
    pub fn check(&self, options: &ReadOptions) -> Result<Option<Report>, OpenError> {
        let Some(format) = self.card_format()? else {
            return Ok(Some(hp67_compiler::check(&self.bytes, &self.options(options))));
        };
        let Opened { value, warnings } = self.card_file(format, options)?;
        let Some(mut program) = value.into_program() else { return Ok(None) };
        program.origins.states_angle = format.holds_angle_mode();
        let mut report = Report::as_asked(&program, options);
        report.diagnostics.retain(|diagnostic| !is_allowed(diagnostic, options));
        report.diagnostics.splice(..0, warnings.diagnostics);
        Ok(Some(report))
    }

    /// The contents, unless they are packed, or too many to read.
    pub(crate) fn limited(&self) -> Result<&[u8], Remarks> {
        if self.has_extension("zip") && self.bytes.starts_with(b"PK") {
            return Err(Remarks::error(&self.name, "this is a zip file: unpack it, and give a file that is in it"));
        }
        // What to do with a scan is the same, however large it is.
        if let Some(scan) = Facsimile::of(&self.bytes).filter(|_| self.bytes.len() > Self::MOST_BYTES) {
            return Err(Remarks::new(&self.name, [scan.refusal()]));
        }
        let too_large = || Remarks::error(&self.name, "the file is larger than the limit of 4 MiB");
        (self.bytes.len() <= Self::MOST_BYTES).then_some(&self.bytes[..]).ok_or_else(too_large)
    }

    pub(crate) fn has_extension(&self, wanted: &str) -> bool {
        self.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    }

    pub(crate) fn extension(&self) -> Option<&str> {
        Path::new(&self.name).extension()?.to_str()
    }

    pub(crate) fn card_format(&self) -> Result<Option<CardFormat>, Remarks> {
        self.limited().map(CardFormat::detect)
    }

    fn card_file(&self, format: CardFormat, options: &ReadOptions) -> Result<Opened<CardFile>, OpenError> {
        let outcome = format.read(&self.bytes, options.listing);
        let mut warnings = Remarks::new(&self.name, outcome.diagnostics);
        let value = match (outcome.value, &self.other_side) {
            (None, _) => return Err(warnings.into()),
            (Some(Holding::Card(card)), _) => card,
            (Some(Holding::Side(half)), None) => {
                return Err(OpenError::MissingSide { name: self.name.clone(), side: 3 - half.side.number(), format });
            }
            (Some(Holding::Side(half)), Some((other, pairing))) => {
                let other_half = other.side(other.card_format()?.unwrap_or(format))?;
                if *pairing != Pairing::Marked {
                    warnings.diagnostics.push(half.taking(&other_half, &other.name));
                }
                self.joined(half, other, other_half, *pairing)?
            }
        };
        warnings.diagnostics.retain(|warning| !is_allowed(warning, options));
        Ok(Opened { value, warnings })
    }

    fn side(&self, format: CardFormat) -> Result<CardSide, Remarks> {
        CardSide::read(&self.bytes, format).map_err(|error| Remarks::new(&self.name, [error]))
    }

    fn joined(
        &self,
        half: CardSide,
        other: &Self,
        other_half: CardSide,
        pairing: Pairing,
    ) -> Result<CardFile, Remarks> {
        let both = format!("{} and {}", self.name, other.name);
        if pairing == Pairing::Marked && !half.is_titled_like(&other_half) {
            let (one, other) = (half.title, other_half.title);
            let message = format!("the two sides are of different cards: their titles are `{one}` and `{other}`");
            return Err(Remarks::error(both, message));
        }
        let number = half.side.number();
        CardFile::join(half, Some(other_half)).map_err(|error| {
            let at_fault = match error {
                CardError::Register { side, .. } if side == number => &self.name,
                CardError::Register { .. } => &other.name,
                _ => &both,
            };
            Remarks::error(at_fault, error.to_string())
        })
    }

    fn listing(&self, options: &ReadOptions) -> Result<Opened<Compiled>, Remarks> {
        let outcome = hp67_compiler::read(&self.bytes, &self.options(options));
        let warnings = Remarks::new(&self.name, outcome.diagnostics);
        match outcome.value {
            Some(value) => Ok(Opened { value, warnings }),
            None => Err(self.as_damaged().unwrap_or(warnings)),
        }
    }

    /// When nothing can be made of a file, its extension says what was meant.
    fn as_damaged(&self) -> Option<Remarks> {
        let format = CardFormat::from_extension(self.extension()?).filter(|_| !self.bytes.is_empty())?;
        format.read(&self.bytes, None).into_result().err().map(|error| Remarks::new(&self.name, [error]))
    }

    pub(crate) fn options(&self, given: &ReadOptions) -> ReadOptions {
        let mut options = given.clone();
        options.strict |= self.is_built_in || self.has_extension("hp67");
        options
    }
}

fn is_allowed(diagnostic: &Diagnostic, options: &ReadOptions) -> bool {
    diagnostic.lint().is_some_and(|lint| options.allowed.contains(&lint))
}

/// A path that was written on Windows, in the form that every system understands.
pub fn with_slashes(path: &Path) -> PathBuf {
    path.to_str().map_or(path.into(), |text| text.replace('\\', "/").into())
}
