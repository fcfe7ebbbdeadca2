//! `hp67 batch`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use hp67_compiler::{CardFormat, CardSide, Compiled, compile};
use hp67_machine::{Card, Mode, Model, PhysicalKey, Side};
use hp67_workbench::{
    Answer, Assignment, BlankCard, Keys, Session, Setup, Tap, model_named, model_number, print_mode_named,
};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::arguments::CardOptions;
use crate::failure::{Failure, Show};
use crate::files::{InputLines, Output, Prepared, is_standard_input};
use crate::reply::{Reply, write_refusal};
use crate::words::{self, WDATA_CANCELLED};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request<'a> {
    #[serde(borrow, default, deserialize_with = "even_null")]
    id: Option<&'a RawValue>,
    #[serde(rename = "continue")]
    continues: Option<bool>,
    #[serde(borrow)]
    model: Option<&'a RawValue>,
    printer: Option<String>,
    program: Option<String>,
    /// Raw, because a number that went through binary floating point would not be the number written.
    #[serde(borrow)]
    set: Option<BTreeMap<String, &'a RawValue>>,
    keys: Option<Vec<String>>,
    presses: Option<Vec<String>>,
    #[serde(borrow)]
    max_steps: Option<&'a RawValue>,
    cards: Option<Vec<PathBuf>>,
    card_words: Option<Vec<Vec<String>>>,
    write_card: Option<String>,
}

fn even_null<'de, D: Deserializer<'de>>(value: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(value).map(Some)
}

/// A calculator between two requests.
#[derive(Clone)]
struct Desk {
    session: Session,
    /// The files of its cards, which are never written over.
    inputs: Vec<PathBuf>,
    /// Its cards were given as words, and so is the one that `WDATA` writes.
    has_card_words: bool,
}

pub fn batch(defaults: &CardOptions) -> Result<(), Failure> {
    let (mut lines, mut out, mut buffer, mut last) = (InputLines::new(), io::stdout().lock(), Vec::new(), None);
    while let Some(line) = lines.next()? {
        buffer.clear();
        let served = line
            .map_err(String::from)
            .and_then(Request::read)
            .and_then(|request| request.serve(last.as_ref(), defaults).map(|(reply, desk)| (request.id, reply, desk)));
        match served {
            Ok((id, reply, desk)) => reply.write(id, last.insert(desk).session.calculator(), &mut buffer)?,
            Err(why) => write_refusal(line.ok().and_then(id_of), &why, &mut buffer)?,
        }
        out.write_all(&buffer)?;
        out.flush()?;
    }
    Ok(())
}

/// The `id` of any JSON object, whatever is wrong with its other fields.
fn id_of(line: &str) -> Option<&RawValue> {
    serde_json::from_str::<BTreeMap<String, &RawValue>>(line).ok()?.remove("id")
}

impl<'a> Request<'a> {
    fn read(line: &'a str) -> Result<Self, String> {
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

    fn serve(&self, last: Option<&Desk>, defaults: &CardOptions) -> Result<(Reply, Desk), String> {
        let named = self.write_card.as_deref().map(Output::for_data).transpose();
        let named = named.map_err(|why| format!("write_card: {why}"))?;
        let mut desk = match self.continues {
            Some(true) => self.go_on(last.ok_or("continue: no request has been served yet")?.clone())?,
            _ => self.switch_on(defaults)?,
        };
        if let Some(cards) = &self.card_words {
            desk.session.set_card_sides(sides_of(cards)?);
            desk.has_card_words = true;
        }
        let named_model = self.model.map(model).transpose()?;
        let output = named.or_else(|| defaults.write_card.clone()).map(|output| output.for_model(named_model));
        let (mut reply, output) = (Reply::default(), output.as_ref());
        for (index, keys) in self.keys.iter().flatten().enumerate() {
            let keys: Keys = keys.parse().map_err(|error| format!("keys[{index}]: {error}"))?;
            let pressed = desk.session.press_observed(&keys, &mut reply.output);
            pressed.map_err(|why| format!("keys[{index}]: {}", words::interruption(why)))?;
            reply.displays.push(desk.session.calculator().display());
        }
        let blank = if desk.has_card_words || output.is_some() { BlankCard::AtHand } else { BlankCard::Missing };
        for (index, press) in self.presses.iter().flatten().enumerate() {
            let tap =
                tap(press, desk.session.calculator().model()).map_err(|why| format!("presses[{index}]: {why}"))?;
            let pressed = desk.session.tap(tap, blank, &mut reply.output);
            pressed.map_err(|why| format!("presses[{index}]: {}", words::interruption(why)))?;
            reply.displays.push(desk.session.calculator().display());
        }
        let written = desk.session.take_written();
        reply.written = desk
            .has_card_words
            .then(|| written.last().into_iter().flat_map(|card| Card::Data(card.clone()).sides()).collect());
        for card in written {
            reply.card_notes.extend(match output {
                Some(output) => output.data(card).write(&desk.inputs).map_err(|why| why.brief())?,
                None => (!desk.has_card_words).then(|| WDATA_CANCELLED.into()),
            });
        }
        Ok((reply, desk))
    }

    fn switch_on(&self, defaults: &CardOptions) -> Result<Desk, String> {
        let default_cards = if self.card_words.is_some() { &[] } else { &defaults.card[..] };
        let (setup, program) = (self.setup(default_cards)?, self.program()?);
        let Prepared { cards, inputs, .. } = Prepared::open(&setup).map_err(|why| why.brief())?;
        Ok(Desk { session: setup.start(program.as_ref(), cards), inputs, has_card_words: false })
    }

    /// What the request names is changed, and all else but the budget stays as it was left.
    fn go_on(&self, mut desk: Desk) -> Result<Desk, String> {
        let (setup, calculator) = (self.setup(&[])?, desk.session.calculator());
        if setup.model.is_some_and(|model| model != calculator.model()) {
            return Err(format!(
                "continue: the calculator is an HP-{}, and stays one",
                model_number(calculator.model())
            ));
        }
        if self.printer.is_some() {
            desk.session.set_print_mode(setup.printer);
        }
        if let Some(program) = self.program()? {
            desk.session.insert_program(program, &mut Answer::default());
        }
        setup.set.iter().for_each(|assignment| desk.session.set(assignment.location, assignment.value));
        desk.session.set_max_steps(setup.max_steps.unwrap_or(Setup::DEFAULT_MAX_STEPS));
        if self.cards.is_some() {
            let Prepared { cards, inputs, .. } = Prepared::open(&setup).map_err(|why| why.brief())?;
            desk.session.set_cards(setup.cards.into_iter().zip(cards));
            (desk.inputs, desk.has_card_words) = (inputs, false);
        }
        Ok(desk)
    }

    fn setup(&self, default_cards: &[PathBuf]) -> Result<Setup, String> {
        let text = |raw: &RawValue| serde_json::from_str::<String>(raw.get()).unwrap_or_else(|_| raw.get().into());
        let set = self.set.iter().flatten().map(|(name, value)| Assignment::new(name, &text(value)));
        let max_steps = self.max_steps.map(|raw| raw.get().parse()).transpose();
        let mut setup = Setup::default();
        setup.model = self.model.map(model).transpose()?;
        setup.printer = self.printer.as_deref().map_or(Ok(setup.printer), print_mode_named)?;
        setup.set = set.collect::<Result<_, _>>().map_err(|why| format!("set: {why}"))?;
        setup.cards = self.cards.as_deref().unwrap_or(default_cards).into();
        setup.max_steps = max_steps.map_err(|_| "max_steps is a whole number from 0 to 2^64 - 1")?;
        if setup.cards.iter().any(|card| is_standard_input(card)) {
            return Err("cards: standard input holds the requests, and cannot be a card".into());
        }
        Ok(setup)
    }

    fn program(&self) -> Result<Option<Compiled>, String> {
        let program = self.program.as_deref().map(|source| compile(source).into_result()).transpose();
        program.map_err(|error| format!("program: {}", words::diagnostic(&error)))
    }
}

fn tap(press: &str, model: Model) -> Result<Tap, String> {
    let key = || PhysicalKey::from_code(model, press.parse().ok()?).map(Tap::Key);
    Mode::from_name(&press.to_ascii_uppercase()).map(Tap::Switch).or_else(key).ok_or_else(|| {
        let model = model_number(model);
        format!(
            "`{press}` is no key of the HP-{model}: a press is a key code such as 11, 00 to 09 for a digit, PRGM or RUN"
        )
    })
}

/// A side's words are written as in a card file of x11-calc.
fn sides_of(cards: &[Vec<String>]) -> Result<Vec<Vec<Side>>, String> {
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
