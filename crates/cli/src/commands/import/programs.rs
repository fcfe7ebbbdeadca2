//! Running the user's Poppler and Tesseract: without a shell, through pipes, and within a time limit.

use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use hp67_compiler::Diagnostic;

use crate::failure::cause;

const TIME_LIMIT: Duration = Duration::from_secs(120);
/// More than the largest page has as a picture.
const MOST_OUTPUT: u64 = 128 << 20;

/// A program that somebody else has made, and that the user installs.
#[derive(Clone, Copy)]
pub struct Helper {
    command: &'static str,
    package: &'static Package,
}

struct Package {
    name: &'static str,
    on_debian: &'static str,
    on_macos: &'static str,
}

const POPPLER: Package = Package { name: "Poppler", on_debian: "poppler-utils", on_macos: "poppler" };
const TESSERACT: Package = Package { name: "Tesseract", on_debian: "tesseract-ocr", on_macos: "tesseract" };

/// How a helper has failed.
pub enum Fault {
    /// It has refused its input, with these words.
    Refused(String),
    NotRun(Diagnostic),
}

impl Helper {
    pub const PDFINFO: Self = Self { command: "pdfinfo", package: &POPPLER };
    pub const PDFTOTEXT: Self = Self { command: "pdftotext", package: &POPPLER };
    pub const PDFTOPPM: Self = Self { command: "pdftoppm", package: &POPPLER };
    pub const TESSERACT: Self = Self { command: "tesseract", package: &TESSERACT };

    /// What it prints for this input. It never sees the user's file names, so none can pass for an option.
    pub fn run(self, arguments: &[&str], input: &Arc<[u8]>) -> Result<Vec<u8>, Fault> {
        let mut command = Command::new(self.command);
        // Tesseract's own threads make it slower, and far slower on a busy machine.
        command.args(arguments).env("OMP_THREAD_LIMIT", "1");
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = spawned.map_err(|error| Fault::NotRun(self.not_started(&error)))?;
        let (stdin, stdout, stderr) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (input, (sender, receiver)) = (input.clone(), mpsc::channel());
        thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(&input)));
        let complaints = thread::spawn(move || all_of(stderr));
        thread::spawn(move || sender.send((all_of(stdout), complaints.join().unwrap_or_default())));

        let Ok((output, complaints)) = receiver.recv_timeout(TIME_LIMIT) else {
            let _ = child.kill().and_then(|()| child.wait());
            let message = format!("`{}` was stopped at the limit of {} seconds", self.command, TIME_LIMIT.as_secs());
            return Err(Fault::NotRun(Diagnostic::error(message)));
        };
        match child.wait() {
            Ok(status) if status.success() => Ok(output),
            _ => Err(Fault::Refused(String::from_utf8_lossy(&complaints).into())),
        }
    }

    fn not_started(self, error: &io::Error) -> Diagnostic {
        let Self { command, package: Package { name, on_debian, on_macos } } = self;
        if error.kind() != io::ErrorKind::NotFound {
            return Diagnostic::error(format!("cannot run {name}'s `{command}`: {}", cause(error)));
        }
        Diagnostic::error(format!("reading it takes {name}'s `{command}`, which is not installed")).with_help(format!(
            "on Debian or Ubuntu, run `sudo apt install {on_debian}`, and on macOS `brew install {on_macos}`\n\
             on Windows, install {name} and add its folder to PATH"
        ))
    }
}

fn all_of(pipe: Option<impl Read>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = pipe.map(|pipe| pipe.take(MOST_OUTPUT).read_to_end(&mut bytes));
    bytes
}
