//! What the page can ask for.

use hp67_compiler::Lint;
use hp67_machine::{Model, PrintMode};
use serde::{Deserialize, Serialize};

/// Something that the user or the browser did. Many are the player's actions, under the same names.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    /// The page has opened, and finds this in the tab's own storage and in that of all tabs.
    Start {
        session: Vec<(String, String)>,
        local: Vec<(String, String)>,
    },
    /// Another tab has changed what is stored.
    Stored {
        key: String,
        value: Option<String>,
    },
    /// Local storage holds nothing of the page's.
    StorageEmpty,
    /// How each of the last chains of writes ended.
    Written {
        faults: Vec<Option<StorageFault>>,
    },
    /// The browser has said whether it will leave the storage alone.
    Persistence {
        granted: bool,
    },

    KeyDown {
        code: i8,
    },
    KeyUp {
        code: i8,
    },
    Keys {
        line: String,
    },
    HoldPause {
        held: bool,
    },
    Power {
        on: bool,
    },
    Mode {
        program: bool,
    },
    Printer {
        position: PrinterPosition,
    },
    Model {
        model: ModelName,
    },
    Pace {
        real: bool,
    },
    BlankCard,

    Stop,
    Continue,
    Step,
    Over,
    Back,
    Break {
        step: usize,
    },
    /// The register is counted as the view lists it.
    Watch {
        register: usize,
    },

    /// A file from a folder has its path as its name.
    Open {
        files: Vec<File>,
        /// The names of those that the browser could not read.
        unreadable: Vec<String>,
    },
    Paste {
        text: String,
    },
    OpenLink {
        fragment: String,
    },
    /// Loads a program, inserts a data card or takes up a transcript.
    Take {
        id: String,
    },
    /// Inserts a program as a card, and leaves the rest to the calculator.
    Insert {
        id: String,
    },
    Delete {
        id: String,
    },
    /// Takes back the last deletion.
    Undelete,
    RenameItem {
        id: String,
        name: String,
    },
    /// Says which of the things under Programs are listed, and in which order.
    Browse {
        search: String,
        order: SortOrder,
    },
    /// Opens the notes on the files that were last opened.
    ShowNotes,
    /// The two sides that the user was asked about are of one card.
    JoinSides,

    New,
    /// The editor's text. The next view of the program gives `typed` back, so that the editor knows how current it is.
    Edit {
        text: String,
        /// That of the view into which it was typed.
        opening: u32,
        typed: u32,
    },
    Undo,
    Redo,
    /// Lays the source out, and renumbers it.
    Format,
    /// Asks about a place in the editor's text, counted in UTF-16 units. `News::Assistance` answers it.
    Assist {
        wish: Wish,
        text: String,
        at: usize,
    },
    Rename {
        name: String,
    },
    ChooseListing {
        listing: Option<usize>,
    },
    ChooseKeyCodes {
        model: ModelName,
    },
    /// Accepts the readings that are in this kind of doubt, or refuses them again.
    ChooseAngle {
        radians: bool,
    },
    /// Asks for the explanation of what one key can reach, or with no key's name for all.
    Explain {
        key: String,
    },
    Allow {
        doubt: Doubt,
        allowed: bool,
    },
    /// Makes a program with marked steps of a text that is refused.
    Import,
    /// Writes one of its choices in the place of a marked step.
    Settle {
        step: usize,
        choice: String,
    },

    EditTranscript {
        text: String,
    },
    /// Makes the keys so far the transcript to test with.
    KeepKeys,
    Examine {
        own: bool,
        repair: bool,
    },
    /// Takes the texts that a repair has changed, and runs the same examples again.
    ApplyRepair {
        program: Option<String>,
        transcript: Option<String>,
        own: bool,
    },

    Tabulate {
        form: TableForm,
    },

    /// Here and below, a format is counted as the page was given its list.
    SaveProgram {
        format: usize,
    },
    Publish {
        format: usize,
    },
    SaveItem {
        id: String,
        format: usize,
    },
    SaveAll,
    SaveTranscript,
    SavePaper,
    CopyPaper,
    /// The browser has copied what it was given.
    Copied,
    TearPaper,
    /// Makes a link, from the address that the page was opened at.
    Link {
        address: String,
    },
}

/// A table over the one input `x`, as the user has typed it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct TableForm {
    pub keys: String,
    pub from: String,
    pub to: String,
    pub step: String,
    pub result: String,
    pub count: bool,
}

/// A button, and what it asks for.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Choice {
    pub label: String,
    pub request: Request,
    pub is_primary: bool,
}

impl Choice {
    pub fn plain(label: impl Into<String>, request: Request) -> Self {
        Self { label: label.into(), request, is_primary: false }
    }

    pub fn primary(label: impl Into<String>, request: Request) -> Self {
        Self { is_primary: true, ..Self::plain(label, request) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum SortOrder {
    #[default]
    Newest,
    Oldest,
    Name,
}

/// Why the browser refused a write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum StorageFault {
    Full,
    Blocked,
}

/// A kind of doubt about a reading, by the name that `@allow` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Doubt {
    CodeMismatch,
    DoubtfulStep,
    SkippedLine,
}

impl Doubt {
    pub fn of(lint: Lint) -> Option<Self> {
        [Self::CodeMismatch, Self::DoubtfulStep, Self::SkippedLine].into_iter().find(|doubt| doubt.lint() == lint)
    }

    pub fn lint(self) -> Lint {
        match self {
            Self::CodeMismatch => Lint::CodeMismatch,
            Self::DoubtfulStep => Lint::DoubtfulStep,
            Self::SkippedLine => Lint::SkippedLine,
        }
    }
}

/// A position of the HP-97's print switch, as it is lettered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "UPPERCASE")]
pub enum PrinterPosition {
    Man,
    Trace,
    Norm,
}

impl From<PrinterPosition> for PrintMode {
    fn from(position: PrinterPosition) -> Self {
        match position {
            PrinterPosition::Man => Self::Manual,
            PrinterPosition::Trace => Self::Trace,
            PrinterPosition::Norm => Self::Normal,
        }
    }
}

impl From<PrintMode> for PrinterPosition {
    fn from(mode: PrintMode) -> Self {
        match mode {
            PrintMode::Manual => Self::Man,
            PrintMode::Trace => Self::Trace,
            PrintMode::Normal => Self::Norm,
        }
    }
}

/// What the editor wants to know about a place.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Wish {
    Completions,
    Hover,
}

/// A file that is opened or saved.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct File {
    pub name: String,
    #[serde(with = "serde_bytes")]
    #[cfg_attr(target_family = "wasm", tsify(type = "Uint8Array<ArrayBuffer>"))]
    pub bytes: Vec<u8>,
}

/// A model, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub enum ModelName {
    #[serde(rename = "67")]
    Hp67,
    #[serde(rename = "97")]
    Hp97,
}

impl From<ModelName> for Model {
    fn from(name: ModelName) -> Self {
        if name == ModelName::Hp67 { Self::Hp67 } else { Self::Hp97 }
    }
}

impl From<Model> for ModelName {
    fn from(model: Model) -> Self {
        if model == Model::Hp67 { Self::Hp67 } else { Self::Hp97 }
    }
}
