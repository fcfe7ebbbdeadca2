//! What `run` and `calc` print, as it happens.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use hp67_machine::{Calculator, Event};
use hp67_workbench::transcript::{self, Line};
use hp67_workbench::{Executed, Given, Keys, Notice, Observer, Profile, Remarks, Session, Setup};

use super::trace::Tracer;
use crate::arguments::RunOptions;
use crate::failure::{Failure, Show, note, to_standard_error};
use crate::reply::{Reply, write_refusal};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Transcript,
    /// Any tape, and the final display.
    Answer,
    Tape,
    Json,
}

pub struct Printout {
    form: Form,
    with_state: bool,
    tracer: Option<Tracer>,
    profile: Option<Profile>,
    reply: Reply,
    out: BufWriter<StdoutLock<'static>>,
    /// The first write that failed. Nothing is written after it.
    broken: Option<io::Error>,
    /// The display is already printed.
    is_answered: bool,
}

impl Printout {
    pub fn new(setup: &Setup, options: &RunOptions, form: Form) -> Self {
        // A person should see each line when it is printed.
        let buffer = if io::stdout().is_terminal() { 0 } else { 8 << 10 };
        let mut printout = Self {
            form: if options.json {
                Form::Json
            } else if options.tape {
                Form::Tape
            } else {
                form
            },
            with_state: options.state,
            tracer: options.trace.then(Tracer::default),
            profile: options.profile.then(Profile::default),
            reply: Reply::default(),
            out: BufWriter::with_capacity(buffer, io::stdout().lock()),
            broken: None,
            is_answered: false,
        };
        printout.record(transcript::header(setup));
        printout
    }

    pub fn begin(&mut self, keys: &Keys, session: &Session) {
        self.tracer.iter_mut().for_each(|tracer| tracer.begin(session.program()));
        self.is_answered = false;
        self.record(transcript::keys_line(keys.text()));
    }

    pub fn end(&mut self, calculator: &Calculator) {
        if self.form == Form::Json {
            self.reply.displays.push(calculator.display());
        }
        self.record(Line::display(calculator));
    }

    /// Keeps a blank line or a comment that came among the keys.
    pub fn remark(&mut self, text: &str) {
        self.record(hp67_compiler::text::printable(text));
    }

    pub fn answer_now(&mut self, calculator: &Calculator) {
        if self.form == Form::Answer && !std::mem::replace(&mut self.is_answered, true) {
            self.line(calculator.display().trimmed());
        }
    }

    /// Says what became of the card that `WDATA` wrote.
    pub fn note_card(&mut self, remark: String) {
        // A loop may cancel the same write many times.
        if self.reply.card_notes.last() != Some(&remark) {
            self.note(&remark);
            self.reply.card_notes.push(remark);
        }
    }

    /// Keeps for a JSON reply what has been shown on standard error.
    pub fn keep_warnings(&mut self, warnings: &Remarks) {
        if self.form == Form::Json {
            self.reply.warnings.extend(warnings.notes());
        }
    }

    /// A note goes out after the lines that came before it.
    fn note(&mut self, message: impl Display) {
        self.broken = self.broken.take().or_else(|| self.out.flush().err());
        note(message);
    }

    pub fn flush(&mut self) -> io::Result<()> {
        // The error stays, so that nothing more is written.
        match &self.broken {
            Some(error) => Err(io::Error::new(error.kind(), error.to_string())),
            None => self.out.flush(),
        }
    }

    pub fn finish(&mut self, calculator: &Calculator, failure: Option<&Failure>) -> io::Result<()> {
        match (self.form, failure) {
            (Form::Json, None) => self.reply.write(None, calculator, &mut self.out)?,
            (Form::Json, Some(Failure::OutOfSteps(why))) => write_refusal(None, why, &mut self.out)?,
            (Form::Json, Some(Failure::Input(why))) => write_refusal(None, &why.brief(), &mut self.out)?,
            (_, None) => self.answer_now(calculator),
            _ => {}
        }
        if self.with_state && self.form != Form::Json && matches!(failure, None | Some(Failure::OutOfSteps(_))) {
            Line::state(calculator).for_each(|line| self.line(line));
        }
        self.profile.take().iter().flat_map(Profile::lines).for_each(|line| self.aside(line));
        self.flush()
    }

    fn line(&mut self, line: impl Display) {
        self.broken = self.broken.take().or_else(|| writeln!(self.out, "{line}").err());
    }

    fn record(&mut self, line: impl Display) {
        if self.form == Form::Transcript {
            self.line(line);
        }
    }

    /// A line of a trace or profile. As a comment, it leaves a transcript fit to be a test.
    fn aside(&mut self, line: String) {
        match self.form {
            Form::Transcript | Form::Answer => self.line(format_args!("# {line}")),
            Form::Tape | Form::Json => to_standard_error(&(line + "\n")),
        }
    }
}

impl Observer for Printout {
    fn event(&mut self, event: Event) {
        match (self.form, event) {
            (Form::Json, event) => self.reply.output.event(event),
            (Form::Transcript, event) => Line::of(event).into_iter().for_each(|line| self.line(line)),
            (_, Event::Printed(line)) => self.line(line),
            _ => {}
        }
    }

    fn notice(&mut self, notice: Notice) {
        self.note(notice);
        if self.form == Form::Json {
            self.reply.output.notice(notice);
        }
    }

    fn input(&mut self, _: Given, calculator: &Calculator) {
        self.tracer.iter_mut().for_each(|tracer| tracer.follow(calculator));
    }

    fn follows_steps(&self) -> bool {
        self.tracer.is_some() || self.profile.is_some()
    }

    fn step(&mut self, executed: Executed, calculator: &Calculator) {
        if let Some(profile) = &mut self.profile {
            profile.count(executed, calculator);
        }
        if let Some(line) = self.tracer.as_mut().map(|tracer| tracer.line(executed, calculator)) {
            self.aside(line);
        }
    }

    fn has_seen_enough(&self) -> bool {
        self.broken.is_some() || self.reply.output.has_seen_enough()
    }
}
