//! The format in which a program, a data card or a transcript is stored.

use hp67_compiler::CardFile;
use hp67_machine::{Card, DataCard, Side};
use hp67_workbench::Document;
use serde::{Deserialize, Serialize};

use super::version::{Unreadable, version_of};
use crate::request::{Doubt, ModelName};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    version: u32,
    pub name: String,
    /// In milliseconds since 1970.
    pub saved: u64,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Content {
    Program(Text),
    /// The 34 words of each side.
    Data(Vec<Vec<u32>>),
    Transcript(String),
}

/// A [`Document`], as it is stored and linked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Text {
    pub text: String,
    strict: bool,
    listing: Option<usize>,
    key_codes: Option<ModelName>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    allowed: Vec<Doubt>,
    /// Those of a memory image, as a data card.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    registers: Option<Vec<Vec<u32>>>,
}

impl From<&Document> for Text {
    fn from(document: &Document) -> Self {
        let Document { text, is_strict, listing, key_codes, allowed, registers, .. } = document.clone();
        let allowed = allowed.into_iter().filter_map(Doubt::of).collect();
        let registers = registers.map(|registers| words_of(DataCard { registers: *registers, ..DataCard::default() }));
        Self { text, strict: is_strict, listing, key_codes: key_codes.map(Into::into), allowed, registers }
    }
}

impl From<&Text> for Document {
    fn from(text: &Text) -> Self {
        let mut document = Self::default().with_text(&text.text);
        document.is_strict = text.strict;
        document.listing = text.listing;
        document.allowed = text.allowed.iter().map(|doubt| doubt.lint()).collect();
        document.key_codes = text.key_codes.map(Into::into);
        document.registers = text.registers.as_deref().and_then(card_of).map(|card| Box::new(card.registers));
        document
    }
}

impl Content {
    pub fn data(card: DataCard) -> Self {
        Self::Data(words_of(card))
    }

    /// It as a card, unless it is a transcript or has errors.
    pub fn card(&self) -> Option<CardFile> {
        match self {
            Self::Program(text) => Document::from(text).program().ok().map(Into::into),
            Self::Data(sides) => card_of(sides).map(|card| Card::Data(card).into()),
            Self::Transcript(_) => None,
        }
    }
}

fn words_of(card: DataCard) -> Vec<Vec<u32>> {
    Card::Data(card).sides().iter().map(|side| side.words().into()).collect()
}

fn card_of(sides: &[Vec<u32>]) -> Option<DataCard> {
    let side = |words: &Vec<u32>| Side::from_words(words[..].try_into().ok()?).ok();
    let sides = sides.iter().map(side).collect::<Option<Vec<_>>>()?;
    match Card::from_sides(*sides.first()?, sides.get(1).copied()).ok()? {
        Card::Data(card) => Some(card),
        Card::Program(_) => None,
    }
}

impl Item {
    pub fn new(name: &str, saved: u64, content: Content) -> Self {
        Self { version: VERSION, name: name.into(), saved, content }
    }

    pub(crate) fn read(text: &str) -> Result<Self, Unreadable> {
        version_of(text, VERSION)?;
        let item: Self = serde_json::from_str(text).map_err(|_| Unreadable::Damaged)?;
        let is_unsound = matches!(item.content, Content::Data(_)) && item.content.card().is_none();
        if is_unsound { Err(Unreadable::Damaged) } else { Ok(item) }
    }
}
