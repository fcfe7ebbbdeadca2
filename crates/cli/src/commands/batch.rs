//! `hp67 batch`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hp67_compiler::{compile, parse_keys};
use hp67_machine::{Calculator, PrintMode};
use hp67_workbench::Remarks;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::arguments::CardOptions;
use crate::failure::{Failure, Show};
use crate::files::{InputLines, Loaded, Output, is_standard_input};
use crate::reply::{Reply, write_refusal};
use crate::session::{self, Assignment, DEFAULT_MAX_STEPS, Prepared, Setup, WDATA_CANCELLED};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request<'a> {
    #[serde(borrow)]
    model: Option<&'a RawValue>,
    printer: Option<String>,
    program: Option<String>,
    /// Raw, because a number that went through binary floating point would not be the number written.
    #[serde(borrow)]
    set: Option<BTreeMap<String, &'a RawValue>>,
    keys: Option<Vec<String>>,
    #[serde(borrow)]
    max_steps: Option<&'a RawValue>,
    cards: Option<Vec<PathBuf>>,
    write_card: Option<String>,
}

pub fn batch(defaults: &CardOptions) -> Result<(), Failure> {
    let (mut lines, mut out, mut buffer) = (InputLines::new(), io::stdout().lock(), Vec::new());
    while let Some(line) = lines.next()? {
        buffer.clear();
        match line.map_err(String::from).and_then(|line| serve(line, defaults)) {
            Ok((reply, calculator)) => reply.write(&calculator, &mut buffer)?,
            Err(why) => write_refusal(&why, &mut buffer)?,
        }
        out.write_all(&buffer)?;
        out.flush()?;
    }
    Ok(())
}

fn serve(line: &str, defaults: &CardOptions) -> Result<(Reply, Calculator), String> {
    // Serde would also take an array, field by field.
    if !line.trim_start().starts_with('{') {
        return Err("a request is a JSON object on one line".into());
    }
    let request: Request = serde_json::from_str(line).map_err(|error| error.to_string())?;
    let named = request.write_card.as_deref().map(Output::for_data).transpose();
    let named = named.map_err(|why| format!("write_card: {why}"))?;
    let Prepared { mut session, inputs, .. } = request.prepare(defaults)?;

    let mut reply = Reply::default();
    for (index, keys) in request.keys.iter().flatten().enumerate() {
        let strokes = parse_keys(keys).into_result().map_err(|error| format!("keys[{index}]: {error}"))?;
        session.press(&strokes, &mut reply).map_err(|why| format!("keys[{index}]: {why}"))?;
        reply.displays.push(session.calculator.display());
    }
    match (session.written, named.as_ref().or(defaults.write_card.as_ref())) {
        (Some(card), Some(output)) => reply.notes.extend(output.data(*card).write(&inputs).map_err(|why| why.brief())?),
        (Some(_), None) => reply.notes.push(WDATA_CANCELLED.into()),
        (None, _) => {}
    }
    Ok((reply, session.calculator))
}

impl Request<'_> {
    fn prepare(&self, defaults: &CardOptions) -> Result<Prepared, String> {
        let text = |raw: &RawValue| serde_json::from_str::<String>(raw.get()).unwrap_or_else(|_| raw.get().into());
        let set = self.set.iter().flatten().map(|(name, value)| Assignment::new(name, &text(value)));
        let max_steps = self.max_steps.map_or(Ok(DEFAULT_MAX_STEPS), |raw| raw.get().parse());
        let setup = Setup {
            model: self.model.map(|model| session::model_named(model.get())).transpose()?,
            printer: self.printer.as_deref().map_or(Ok(PrintMode::Manual), session::print_mode_named)?,
            set: set.collect::<Result<_, _>>().map_err(|why| format!("set: {why}"))?,
            cards: self.cards.as_ref().unwrap_or(&defaults.card).clone(),
            max_steps: max_steps.map_err(|_| "max_steps is a whole number from 0 to 2^64 - 1")?,
            ..Setup::default()
        };
        if setup.cards.iter().any(|card| is_standard_input(card)) {
            return Err("cards: standard input holds the requests, and cannot be a card".into());
        }
        let program = self.program.as_deref().map(|source| compile(source).into_result()).transpose();
        let program = program.map_err(|error| format!("program: {error}"))?;
        let loaded = program.map(|value| Loaded { value, warnings: Remarks::default(), files: Vec::new() });
        setup.prepare_with(loaded, Path::to_owned).map_err(|why| why.brief())
    }
}
