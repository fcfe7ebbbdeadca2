//! Why a command ends badly, and how it speaks to its user.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use hp67_compiler::Diagnostic;
use hp67_compiler::text::printable;
use hp67_workbench::Remarks;

use crate::remedies;

pub const RED: Style = AnsiColor::Red.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();

#[derive(Debug)]
pub enum Failure {
    /// The input is at fault.
    Input(Remarks),
    /// A test, check or comparison failed, and has said so itself.
    Reported,
    Usage(clap::Error),
    OutOfSteps(String),
    /// Standard output cannot be written.
    Output(io::Error),
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let mut status = 1;
        match self {
            Self::Input(remarks) => remarks.show(),
            Self::Reported => {}
            Self::Usage(error) => {
                let _ = error.print();
                status = 2;
            }
            Self::OutOfSteps(message) => {
                say(RED, "error", message);
                status = 3;
            }
            // Whoever was reading has what they wanted.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => status = 0,
            Self::Output(error) => say(RED, "error", format!("cannot write the output: {}", cause(&error))),
        }
        ExitCode::from(status)
    }

    /// The end of a command that has printed its verdict. A closed pipe must not turn a failure into a success.
    pub fn verdict(passed: bool, printed: io::Result<()>) -> Result<(), Self> {
        match printed {
            Err(error) if passed || error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ if passed => Ok(()),
            _ => Err(Self::Reported),
        }
    }
}

impl From<Remarks> for Failure {
    fn from(remarks: Remarks) -> Self {
        Self::Input(remarks)
    }
}

/// Files report their own errors by name, so a bare one is of standard output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// How the command puts remarks to its user.
pub trait Show {
    /// On standard error, in colour, which the stream removes where it is not wanted.
    fn show(&self);

    /// The errors alone, on one line.
    fn brief(&self) -> String;

    /// Each diagnostic on a line of its own, for the `notes` of a JSON reply.
    fn notes(&self) -> Vec<String>;
}

impl Show for Remarks {
    fn show(&self) {
        let text: String = self
            .diagnostics
            .iter()
            .map(|diagnostic| remedies::on_command_line(diagnostic).render(&self.name, true) + "\n")
            .collect();
        if !text.is_empty() {
            to_standard_error(&text);
        }
        remedies::import_hint(self).into_iter().for_each(note);
    }

    fn brief(&self) -> String {
        let errors = Remarks::new(&self.name, self.diagnostics.iter().map(remedies::on_command_line));
        remedies::with_import_hint(errors.to_string(), self)
    }

    fn notes(&self) -> Vec<String> {
        let note = |diagnostic: &Diagnostic| {
            let name = diagnostic.lint().map(|lint| format!(" [{lint}]")).unwrap_or_default();
            format!("{}: {}{name}", printable(&self.name), remedies::on_command_line(diagnostic))
        };
        self.diagnostics.iter().map(note).collect()
    }
}

/// Writes to standard output, with any colour removed where it is not wanted.
pub fn print(text: &str) -> io::Result<()> {
    let mut out = anstream::stdout();
    out.write_all(text.as_bytes())?;
    out.flush()
}

pub fn note(message: impl Display) {
    say(GREEN, "note", message);
}

fn say(colour: Style, level: &str, message: impl Display) {
    let style = colour.bold();
    to_standard_error(&format!("{style}{level}{style:#}: {}\n", printable(&message.to_string())));
}

/// If even this cannot be written, there is nobody left to tell.
pub fn to_standard_error(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// The system's reason, without its error number.
pub fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_lowercase()
}
