//! `hp67 batch`

mod request;

use std::io::{self, Write};
use std::path::PathBuf;

use hp67_machine::{Card, DataCard};
use hp67_workbench::{Answer, BlankCard, Found, Keys, Remarks, Session, Setup, model_number};

use self::request::{Request, check_cards, id_of, sides_of, tap};
use crate::arguments::BatchOptions;
use crate::failure::{Failure, Show};
use crate::files::{self, Granted, InputLines, Output, WrittenCards};
use crate::remedies;
use crate::reply::{Reply, write_refusal};
use crate::words::{self, WDATA_CANCELLED};

/// A calculator between two requests.
#[derive(Clone)]
struct InUse {
    session: Session,
    /// The files of its cards, which are never written over.
    inputs: Vec<PathBuf>,
    /// Its cards were given as words, and so is the one that `WDATA` writes.
    has_card_words: bool,
}

/// What the command line gives to every request.
struct Server<'o> {
    options: &'o BatchOptions,
    granted: Granted,
    /// The cards that have gone to `--write-card`, from all requests.
    written_cards: Option<WrittenCards>,
}

pub fn batch(options: &BatchOptions) -> Result<(), Failure> {
    let mut server = Server::new(options)?;
    let (mut lines, mut out, mut buffer, mut last) = (InputLines::new(), io::stdout().lock(), Vec::new(), None);
    while let Some(line) = lines.next()? {
        if line.is_ok_and(|line| line.trim().is_empty()) {
            continue;
        }
        buffer.clear();
        let request = line.map_err(String::from).and_then(Request::read);
        match request.and_then(|request| Ok((request.id, server.serve(&request, last.as_ref())?))) {
            Ok((id, (reply, used))) => reply.write(id, last.insert(used).session.calculator(), &mut buffer)?,
            Err(why) => write_refusal(line.ok().and_then(id_of), &why, &mut buffer)?,
        }
        out.write_all(&buffer)?;
        out.flush()?;
    }
    Ok(())
}

impl<'o> Server<'o> {
    fn new(options: &'o BatchOptions) -> Result<Self, Remarks> {
        let (cards, output) = (&options.cards, &options.cards.write_card);
        let named: Vec<PathBuf> =
            cards.card.iter().cloned().chain(output.iter().map(|file| file.path().into())).collect();
        let written_cards = output.clone().map(|output| WrittenCards::new(output, cards.force.given()));
        Ok(Self { options, granted: Granted::new(&options.files, &named)?, written_cards })
    }

    fn serve(&mut self, request: &Request, last: Option<&InUse>) -> Result<(Reply, InUse), String> {
        let own_output = self.own_output(request).map_err(|why| format!("write_card: {why}"))?;
        let (setup, mut reply) = (request.setup(&self.options.allow.lints)?, Reply::default());
        reply.fields = request.fields().map_err(|why| format!("fields: {why}"))?;
        let mut used = match request.continues {
            Some(true) => {
                let last = last.ok_or("continue: no request has been served yet")?;
                self.go_on(request, &setup, last.clone(), &mut reply.warnings)?
            }
            _ => self.switch_on(request, &setup, &mut reply.warnings)?,
        };
        if let Some(cards) = &request.card_words {
            used.session.set_card_sides(sides_of(cards)?);
            used.has_card_words = true;
        }
        let has_blank = used.has_card_words || own_output.is_some() || self.written_cards.is_some();
        press(request, &mut used.session, if has_blank { BlankCard::AtHand } else { BlankCard::Missing }, &mut reply)?;

        let written = used.session.take_written();
        let sides = |card: &DataCard| Card::Data(card.clone()).sides();
        reply.written = used.has_card_words.then(|| written.iter().map(sides).collect());
        if !has_blank && !written.is_empty() {
            reply.card_notes.push(WDATA_CANCELLED.into());
        }
        let notes = self.write_cards(written, own_output, &setup, &used.inputs).map_err(|why| in_words(&why))?;
        reply.card_notes.extend(notes);
        Ok((reply, used))
    }

    /// The request's `write_card`, unless that is the command line's.
    fn own_output(&self, request: &Request) -> Result<Option<Output>, String> {
        let Some(name) = &request.write_card else { return Ok(None) };
        let output = Output::for_data(name)?;
        if self.options.cards.write_card.as_ref().is_some_and(|given| given.path() == output.path()) {
            return Ok(None);
        }
        self.granted.check_output(output.path()).map_err(|why| in_words(&why))?;
        Ok(Some(output))
    }

    fn write_cards(
        &mut self,
        cards: Vec<DataCard>,
        own_output: Option<Output>,
        setup: &Setup,
        inputs: &[PathBuf],
    ) -> Result<Vec<String>, Remarks> {
        let is_own = own_output.is_some();
        let mut own = own_output.map(|output| WrittenCards::new(output, self.options.cards.force.given()));
        let Some(files) = own.as_mut().or(self.written_cards.as_mut()) else { return Ok(Vec::new()) };
        files.set_model(setup.model);
        let mut notes = Vec::new();
        for card in cards {
            if is_own {
                self.granted.check_output(files.next_output().path())?;
            }
            notes.extend(files.write(card, inputs)?);
        }
        Ok(notes)
    }

    fn switch_on(&self, request: &Request, setup: &Setup, warnings: &mut Vec<String>) -> Result<InUse, String> {
        let program = request.program(setup, warnings)?;
        let mut setup = setup.clone();
        let found = if request.cards.is_some() || request.card_words.is_some() {
            files::open_among(&setup.wanted(), &self.granted)
        } else {
            setup.cards.clone_from(&self.options.cards.card);
            check_cards(&setup.cards)?;
            files::open(&setup)
        };
        let Found { cards, paths: inputs, .. } = noted(found, warnings)?;
        Ok(InUse { session: setup.start(program.as_ref(), cards), inputs, has_card_words: false })
    }

    /// What the request names is changed, and all else but the budget stays as it was left.
    fn go_on(
        &self,
        request: &Request,
        setup: &Setup,
        mut used: InUse,
        warnings: &mut Vec<String>,
    ) -> Result<InUse, String> {
        let calculator = used.session.calculator();
        if setup.model.is_some_and(|model| model != calculator.model()) {
            let model = model_number(calculator.model());
            return Err(format!("continue: the calculator is an HP-{model}, and stays one"));
        }
        if request.printer.is_some() {
            used.session.set_print_mode(setup.printer);
        }
        if let Some(program) = request.program(setup, warnings)? {
            used.session.insert_program(program, &mut Answer::default());
        } else if setup.angle.is_some() && request.cards.is_none() {
            return Err(
                "continue: `angle` is for a program or cards in the same request; press DEG, RAD or GRAD".into()
            );
        }
        setup.set.iter().for_each(|assignment| used.session.set(assignment.location, assignment.value));
        used.session.set_max_steps(setup.max_steps.unwrap_or(Setup::DEFAULT_MAX_STEPS));
        if request.cards.is_some() {
            let Found { cards, paths: inputs, .. } =
                noted(files::open_among(&setup.wanted(), &self.granted), warnings)?;
            used.session.set_cards(setup.cards.iter().cloned().zip(cards));
            used.inputs = inputs;
            used.has_card_words = false;
        }
        Ok(used)
    }
}

/// Presses the request's `keys` or `presses`.
fn press(request: &Request, session: &mut Session, blank: BlankCard, reply: &mut Reply) -> Result<(), String> {
    for (index, text) in request.keys.iter().flatten().enumerate() {
        let (keys, diagnostics) = Keys::read(text);
        let Some(keys) = keys else { return Err(Remarks::new(format!("keys[{index}]"), diagnostics).to_string()) };
        if !diagnostics.is_empty() {
            reply.warnings.extend(Remarks::new(format!("keys[{index}]"), diagnostics).notes());
        }
        let pressed = session.press_observed(&keys, &mut reply.output);
        pressed.map_err(|why| format!("keys[{index}]: {}", words::interruption(why)))?;
        reply.displays.push(session.calculator().display());
    }
    for (index, press) in request.presses.iter().flatten().enumerate() {
        let tap = tap(press, session.calculator().model()).map_err(|why| format!("presses[{index}]: {why}"))?;
        let pressed = session.tap(tap, blank, &mut reply.output);
        pressed.map_err(|why| format!("presses[{index}]: {}", words::interruption(why)))?;
        reply.displays.push(session.calculator().display());
    }
    Ok(())
}

/// Adds what there is to say about the cards to `warnings`.
fn noted(found: Result<Found, Remarks>, warnings: &mut Vec<String>) -> Result<Found, String> {
    let found = found.map_err(|why| in_words(&why))?;
    warnings.extend(found.warnings.iter().flat_map(Show::notes));
    Ok(found)
}

fn in_words(remarks: &Remarks) -> String {
    let errors = Remarks::new(&remarks.name, remarks.diagnostics.iter().map(remedies::in_request));
    remedies::with_import_hint(errors.to_string(), remarks)
}
