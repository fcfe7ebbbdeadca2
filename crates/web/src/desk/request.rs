//! What the page can ask for.

use hp67_machine::Model;
use serde::{Deserialize, Serialize};

/// Something that the user did. Most are the player's actions, under the same names.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    /// The page has opened, with the stored state if there is one.
    Start {
        record: Option<String>,
        stored: Vec<(String, String)>,
    },
    /// Another tab has changed what is stored.
    Stored {
        key: String,
        value: Option<String>,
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
        position: String,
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
    Watch {
        register: String,
    },

    Open {
        files: Vec<File>,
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

    New,
    Edit {
        text: String,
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

    EditTranscript {
        text: String,
    },
    /// Makes the keys so far the transcript to test with.
    KeepKeys,
    Examine {
        own: bool,
        repair: bool,
    },

    SaveProgram {
        format: String,
    },
    Publish {
        format: String,
    },
    SaveItem {
        id: String,
        format: String,
    },
    SaveTranscript,
    SavePaper,
    CopyPaper,
    TearPaper,
    Link,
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
