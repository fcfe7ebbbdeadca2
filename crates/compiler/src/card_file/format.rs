//! The table of formats. Detection, extensions, help and messages all follow from it.

use hp67_machine::Model;

use super::card::{CardFile, CardSide, Written};
use super::contents::{Contents, Holding, choose};
use super::{hp67emu, mockingbirdnest, panamatik, teenix, x11_card, x11_memory};
use crate::{Diagnostic, Lint, Outcome};

struct Row {
    name: &'static str,
    extension: &'static str,
    /// What stands before the side's number in the names of a pair, where a file is one side.
    side_mark: Option<char>,
    /// Must also know a file that is cut or altered.
    detect: fn(&[u8]) -> bool,
    read: fn(&[u8]) -> Result<Contents, Diagnostic>,
    write: Option<fn(&CardFile, Option<Model>) -> Written>,
}

macro_rules! formats {
    ($($(#[$doc:meta])+ $format:ident($module:ident, $name:literal, $extension:literal, $mark:expr, $write:expr),)+) => {
        /// A file format of another emulator.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum CardFormat {
            $($(#[$doc])+ $format,)+
        }

        impl CardFormat {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$format),+];

            fn row(self) -> Row {
                match self {
                    $(Self::$format => Row {
                        name: $name,
                        extension: $extension,
                        side_mark: $mark,
                        detect: $module::detect,
                        read: $module::read,
                        write: $write,
                    },)+
                }
            }
        }
    };
}

formats! {
    /// `.hpp`, of the Teenix emulators and replacement boards.
    Teenix(teenix, "Teenix card", "hpp", Some('_'), Some(teenix::write)),
    /// `.crd`, of x11-calc.
    X11Calc(x11_card, "x11-calc card", "crd", Some('-'), Some(x11_card::write)),
    /// `.hp67card`, of hp67emu.
    Hp67Emu(hp67emu, "hp67emu card", "hp67card", None, Some(hp67emu::write)),
    /// The XML cards of mockingbirdnest's emulator, named `.hp67` or `.hp97`. They are only read.
    Mockingbirdnest(mockingbirdnest, "mockingbirdnest XML card", "hp67", None, None),
    /// `.dat`, x11-calc's image of the calculator's memory. It is only read.
    X11CalcMemory(x11_memory, "x11-calc memory image", "dat", None, None),
    /// The text files of Panamatik's emulator, named `.hp67`. They are only read.
    Panamatik(panamatik, "Panamatik file", "hp67", None, None),
}

impl CardFormat {
    /// The formats that are written as well as read.
    pub fn written() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|format| format.row().write.is_some())
    }

    /// The format of a file's contents, even if they are damaged.
    pub fn detect(file: &[u8]) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|format| (format.row().detect)(file))
            .filter(|_| !crate::published::is_published(file))
    }

    /// The format that is written under this file extension, in either case and without the dot.
    pub fn from_extension(extension: &str) -> Option<Self> {
        Self::written().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// What messages call a file of it, such as `Teenix card`.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// Its usual file extension, without the dot.
    pub fn extension(self) -> &'static str {
        self.row().extension
    }

    /// Whether a card with two sides is a pair of files.
    pub fn has_pairs(self) -> bool {
        self.row().side_mark.is_some()
    }

    /// What marks side 1 or 2 of a pair in a file's name: `_1` or `-1`.
    pub fn side_marker(self, side: u8) -> String {
        format!("{}{side}", self.row().side_mark.unwrap_or('-'))
    }

    /// Reads a file of this format. Where it holds several cards, `listing` chooses one, counted from 1.
    pub fn read(self, file: &[u8], listing: Option<usize>) -> Outcome<Holding> {
        // A file of one side never offers a choice, so whatever was chosen is for another file.
        let listing = listing.filter(|_| !self.has_pairs());
        let chosen = (self.row().read)(file)
            .and_then(|Contents { holdings, notes, .. }| Ok((choose(holdings, listing)?.completed()?, notes)));
        let (holding, mut notes) = match chosen {
            Ok(chosen) => chosen,
            Err(error) => return Err(error).into(),
        };
        if matches!(holding, Holding::Card(CardFile { registers: Some(_), .. })) {
            let message =
                "it also holds registers, which a run starts with, but which no listing or program card carries";
            notes.push(Diagnostic::note(Lint::LeftOut, message));
        }
        Outcome::new(holding, notes)
    }

    /// Whether the file says that its card must not be written over, as a clipped corner does.
    pub fn is_protected(self, file: &[u8]) -> bool {
        (self.row().read)(file).is_ok_and(|contents| contents.is_protected)
    }

    /// Whether a file of it says which angle mode its program starts in.
    pub fn holds_angle_mode(self) -> bool {
        self != Self::X11CalcMemory
    }
}

impl CardSide {
    /// Reads a file that is one side, and checks its checksum and header. [`CardFormat::read`] takes any file.
    pub fn read(file: &[u8], format: CardFormat) -> Result<Self, Diagnostic> {
        match <[_; 1]>::try_from((format.row().read)(file)?.holdings) {
            Ok([Holding::Side(side)]) => Ok(side),
            _ => Err(Diagnostic::error(format!("this {} is more than one side of a card", format.name()))),
        }
    }
}

impl CardFile {
    /// Its files, for the emulators of one model if that is given. A format that is only read gives none.
    pub fn write_for(&self, format: CardFormat, model: Option<Model>) -> Written {
        format.row().write.map(|write| write(self, model)).unwrap_or_default()
    }
}
