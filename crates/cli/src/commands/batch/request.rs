//! A request's fields, from JSON to the libraries' values.

use std::collections::BTreeMap;
use std::path::PathBuf;

use hp67_compiler::{CardFormat, CardSide, Compiled, Lint, ReadOptions};
use hp67_machine::{Mode, Model, PhysicalKey, Side};
use hp67_workbench::{
    Assignment, Remarks, Setup, Source, Tap, angle_named, model_named, model_number, print_mode_named,
};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::failure::Show;
use crate::files::is_standard_input;
use crate::remedies;
use crate::reply::ReplyField;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request<'a> {
    #[serde(borrow, default, deserialize_with = "even_null")]
    pub id: Option<&'a RawValue>,
    #[serde(rename = "continue")]
    pub continues: Option<bool>,
    #[serde(borrow)]
    model: Option<&'a RawValue>,
    angle: Option<String>,
    pub printer: Option<String>,
    program: Option<String>,
    allow: Option<Vec<String>>,
    /// Raw, because a number that went through binary floating point would not be the number written.
    #[serde(borrow)]
    set: Option<BTreeMap<String, &'a RawValue>>,
    pub keys: Option<Vec<String>>,
    pub presses: Option<Vec<String>>,
    #[serde(borrow)]
    max_steps: Option<&'a RawValue>,
    pub cards: Option<Vec<PathBuf>>,
    pub card_words: Option<Vec<Vec<String>>>,
    pub write_card: Option<String>,
    fields: Option<Vec<String>>,
}

fn even_null<'de, D: Deserializer<'de>>(value: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(value).map(Some)
}

/// The `id` of any JSON object, whatever is wrong with its other fields.
pub fn id_of(line: &str) -> Option<&RawValue> {
    serde_json::from_str::<BTreeMap<String, &RawValue>>(line).ok()?.remove("id")
}

impl<'a> Request<'a> {
    pub fn read(line: &'a str) -> Result<Self, String> {
        // Serde would also take an array, field by field.
        if !line.trim_start().starts_with('{') {
            return Err("a request is a JSON object on one line".into());
        }
        match serde_json::from_str(line).map_err(|error| error.to_string())? {
            Self { keys: Some(_), presses: Some(_), .. } => Err("a request has keys or presses, not both".into()),
            Self { cards: Some(_), card_words: Some(_), .. } => {
                Err("a request has cards or card_words, not both".into())
            }
            request => Ok(request),
        }
    }

    /// With the doubts that the command line allows.
    pub fn setup(&self, allowed: &[Lint]) -> Result<Setup, String> {
        let text = |raw: &RawValue| serde_json::from_str::<String>(raw.get()).unwrap_or_else(|_| raw.get().into());
        let set = self.set.iter().flatten().map(|(name, value)| Assignment::new(name, &text(value)));
        let max_steps = self.max_steps.map(|raw| raw.get().parse()).transpose();
        let allow = self.allow.iter().flatten().map(|name| name.parse::<Lint>());
        let mut setup = Setup::default();
        setup.model = self.model.map(model).transpose()?;
        setup.angle = self.angle.as_deref().map(angle_named).transpose()?;
        setup.printer = self.printer.as_deref().map_or(Ok(setup.printer), print_mode_named)?;
        setup.set = set.collect::<Result<_, _>>().map_err(|why| format!("set: {why}"))?;
        setup.allow = allow.collect::<Result<_, _>>().map_err(|why| format!("allow: {why}"))?;
        setup.allow.extend(allowed);
        setup.cards = self.cards.clone().unwrap_or_default();
        setup.max_steps = max_steps.map_err(|_| "max_steps is a whole number from 0 to 2^64 - 1")?;
        check_cards(&setup.cards)?;
        Ok(setup)
    }

    /// The fields that the reply is to have, unless it has all.
    pub fn fields(&self) -> Result<Option<Vec<ReplyField>>, String> {
        self.fields.as_ref().map(|names| names.iter().map(|name| name.parse()).collect()).transpose()
    }

    /// Adds what there is to say about it to `warnings`.
    pub fn program(&self, setup: &Setup, warnings: &mut Vec<String>) -> Result<Option<Compiled>, String> {
        let Some(source) = &self.program else { return Ok(None) };
        // An empty file is refused, but this asks for a card without steps.
        if source.trim().is_empty() {
            return Ok(Some(Compiled::default()));
        }
        let options = ReadOptions::default().with_strict(true).with_allowed(setup.allow.iter().copied());
        // No built-in program has a name that could be read as steps.
        let built_in = Source::built_in(source.trim());
        let outcome = hp67_compiler::read(built_in.as_ref().map_or(source.as_bytes(), Source::bytes), &options);
        warnings.extend(Remarks::new("program", outcome.diagnostics.clone()).notes());
        let program = outcome.into_result().map_err(|error| {
            let words = format!("program: {}", remedies::in_request(&error));
            remedies::with_import_hint(words, &Remarks::new("program", [error]))
        })?;
        let program = program.with_angle(setup.angle);
        if let Err(doubt) = program.check_angle() {
            let words = format!("program: {}", remedies::in_request(&doubt));
            // A listing may have lost its mode. Bare steps are keyed into a calculator that was just switched on, as
            // in the firmware's recordings, some of which take the cosine of π degrees.
            if program.origins.is_numbered_source {
                return Err(words);
            }
            warnings.push(words);
        }
        Ok(Some(program))
    }
}

pub fn check_cards(cards: &[PathBuf]) -> Result<(), &'static str> {
    match cards.iter().any(|card| is_standard_input(card)) {
        true => Err("cards: standard input holds the requests, and cannot be a card"),
        false => Ok(()),
    }
}

pub fn tap(press: &str, model: Model) -> Result<Tap, String> {
    let key = || PhysicalKey::from_code(model, press.parse().ok()?).map(Tap::Key);
    Mode::from_name(&press.to_ascii_uppercase()).map(Tap::Switch).or_else(key).ok_or_else(|| {
        let model = model_number(model);
        format!(
            "`{press}` is no key of the HP-{model}: a press is a key code such as 11, 00 to 09 for a digit, PRGM or RUN"
        )
    })
}

/// A side's words are written as in a card file of x11-calc.
pub fn sides_of(cards: &[Vec<String>]) -> Result<Vec<Vec<Side>>, String> {
    let card = |(index, sides): (usize, &Vec<String>)| {
        if !matches!(sides.len(), 1 | 2) {
            return Err(format!("card_words[{index}]: a card has one side or two, not {}", sides.len()));
        }
        let side = |(number, text): (usize, &String)| {
            let read = CardSide::read(text.as_bytes(), CardFormat::X11Calc).map_err(|error| error.message().to_owned());
            let side = read.and_then(|read| read.side.check().map_err(|error| error.to_string()));
            side.map_err(|why| format!("card_words[{index}][{number}]: {why}"))
        };
        sides.iter().enumerate().map(side).collect()
    };
    cards.iter().enumerate().map(card).collect()
}

fn model(raw: &RawValue) -> Result<Model, &'static str> {
    match raw.get() {
        text if text.starts_with('"') => Err("the model is a number, 67 or 97, without quotes"),
        number => model_named(number),
    }
}
