//! Standard input, line by line.

use std::io::{self, BufRead, Read};

use hp67_workbench::Remarks;

use super::disk::{MOST_BYTES, STANDARD_INPUT};
use crate::failure::cause;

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
