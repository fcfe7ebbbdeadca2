//! All reading and writing of files.

mod examples;
pub mod interrupts;
mod load;
mod output;
mod prepare;
mod replace;
mod sides;

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use hp67_workbench::Remarks;

pub use self::examples::{examples_in, no_examples};
pub use self::load::{InputFile, Loaded};
pub use self::output::{Contents, Output};
pub use self::prepare::Prepared;
use crate::failure::cause;

/// The most bytes in a file or in a line of standard input.
pub const MOST_BYTES: usize = hp67_workbench::Source::MOST_BYTES;
pub const STANDARD_INPUT: &str = "standard input";

/// A whole file, or standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>, Remarks> {
    let refuse = |message: &str| Remarks::error(name_of(path), message);
    if path.is_dir() {
        return Err(refuse("this is a folder, not a file"));
    }
    let mut bytes = Vec::new();
    let mut read = |from: &mut dyn Read| from.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes);
    let length = if is_standard_input(path) {
        read(&mut io::stdin())
    } else {
        File::open(path).and_then(|mut file| read(&mut file))
    };
    match length {
        Ok(length) if length > MOST_BYTES => Err(refuse("the file is larger than the limit of 4 MiB")),
        Ok(_) => Ok(bytes),
        Err(error) => Err(refuse(&format!("cannot read it: {}", cause(&error)))),
    }
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call a file.
pub fn name_of(path: &Path) -> String {
    if is_standard_input(path) { STANDARD_INPUT.into() } else { path.display().to_string() }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The lines of standard input, in constant memory.
pub struct InputLines {
    input: io::StdinLock<'static>,
    line: Vec<u8>,
    /// The last line was refused before its end.
    is_cut: bool,
}

impl InputLines {
    pub fn new() -> Self {
        Self { input: io::stdin().lock(), line: Vec::new(), is_cut: false }
    }

    /// The next line without its end, or why that one is refused.
    pub fn next(&mut self) -> Result<Option<Result<&str, &'static str>>, Remarks> {
        let unreadable = |error| Remarks::error(STANDARD_INPUT, format!("cannot read it: {}", cause(&error)));
        if std::mem::take(&mut self.is_cut) {
            self.input.skip_until(b'\n').map_err(unreadable)?;
        }
        self.line.clear();
        let mut limited = self.input.by_ref().take((MOST_BYTES + "\r\n".len()) as u64);
        if limited.read_until(b'\n', &mut self.line).map_err(unreadable)? == 0 {
            return Ok(None);
        }
        let line = self.line.strip_suffix(b"\n").unwrap_or(&self.line);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        if line.len() > MOST_BYTES {
            self.is_cut = !self.line.ends_with(b"\n");
            return Ok(Some(Err("the line is longer than the limit of 4 MiB")));
        }
        let text = str::from_utf8(line).map_err(|_| "the line is not UTF-8 text");
        Ok(Some(text.map(|text| text.trim_start_matches('\u{feff}'))))
    }
}
