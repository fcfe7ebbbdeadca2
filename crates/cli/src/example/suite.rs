//! The examples of one file, and the calculator that they start on.

use std::path::{Path, PathBuf};

use hp67_compiler::{Compiled, Diagnostic, decode_text, page_text};
use hp67_machine::Model;
use hp67_workbench::Remarks;

use super::{Exchange, page};
use crate::arguments::Reading;
use crate::files::{InputFile, Loaded, has_extension};
use crate::session::{Prepared, Setup};
use crate::transcript::{Transcript, is_transcript};

/// A transcript is one example. Those of a page follow each other on one calculator, as they do for its reader.
pub struct Suite {
    pub examples: Vec<Example>,
    pub start: Prepared,
    /// What to call the program.
    pub program_name: String,
    /// The text of a transcript, for an update.
    pub transcript: Option<String>,
}

#[derive(Debug, Default)]
pub struct Example {
    /// The line of its heading.
    pub line: usize,
    pub exchanges: Vec<Exchange>,
    /// Why it cannot be understood.
    pub fault: Option<Diagnostic>,
}

impl Example {
    /// Why it can never count as passed.
    pub fn objection(&self) -> Option<Diagnostic> {
        let expects_nothing = self.exchanges.iter().all(|exchange| exchange.expectations() == 0);
        let nothing =
            || Diagnostic::error(format!("the example at line {} expects no output, and so tests nothing", self.line));
        self.fault.clone().or_else(|| expects_nothing.then(nothing))
    }
}

impl Suite {
    /// Reads the examples of a file. `program` takes the place of the one that the file names or holds.
    pub fn read(
        path: &Path,
        source: &InputFile,
        program: Option<Loaded<Compiled>>,
        reading: Reading,
    ) -> Result<Self, Remarks> {
        let unreadable = |error| Remarks::new(source.name(), [error]);
        let text = decode_text(source.source.bytes()).map_err(unreadable)?;
        if has_extension(path, "transcript") || is_transcript(&text) {
            return Self::of_transcript(path, text, program);
        }
        let examples = page::examples(&page_text(source.source.bytes()).map_err(unreadable)?);
        if examples.is_empty() {
            let message = "no examples: this is neither a transcript nor a page with a heading `Keystrokes  Outputs`";
            return Err(Remarks::error(source.name(), message));
        }
        let program = program.map_or_else(|| source.program(&reading.options()), Ok)?;
        // The HP-67 hands over the whole number that the HP-97 would print, and computes the same.
        let start =
            Setup { model: Some(Model::Hp67), ..Setup::default() }.prepare_with(Some(program), Path::to_owned)?;
        Ok(Self { examples, start, program_name: source.name(), transcript: None })
    }

    fn of_transcript(path: &Path, text: String, program: Option<Loaded<Compiled>>) -> Result<Self, Remarks> {
        let Transcript { setup, exchanges, .. } =
            Transcript::read(&text).map_err(|faults| Remarks::new(path.display(), faults))?;
        let find = |named: &Path| find_from(path, named);
        let start = if program.is_some() { setup.prepare_with(program, find) } else { setup.prepare(find) }?;
        let program_name = setup.program.as_deref().map(find).unwrap_or_default().display().to_string();
        Ok(Self {
            examples: vec![Example { line: 1, exchanges, fault: None }],
            start,
            program_name,
            transcript: Some(text),
        })
    }
}

/// Looks for a file's name beside the transcript, then for its path from there, and then from the working folder.
fn find_from(transcript: &Path, named: &Path) -> PathBuf {
    let folder = transcript.parent().unwrap_or(Path::new(""));
    let places = named.file_name().map(|name| folder.join(name)).into_iter().chain([folder.join(named)]);
    places.into_iter().find(|place| InputFile::is_file(place)).unwrap_or_else(|| named.into())
}
