//! Reading a transcript. Every line is understood, or is an error.

use hp67_compiler::Diagnostic;

use super::{Line, MAGIC, VERSION};
use crate::session::keys::without_marker;
use crate::testing::example::{Exchange, Expected};
use crate::testing::fields::{read_field, read_register, split_comment};
use crate::{Keys, Setup};

/// Reading stops after so many faults, which keeps a huge file of another kind quick to refuse.
const MOST_FAULTS: usize = 20;

#[derive(Debug, Default)]
pub struct Transcript {
    pub setup: Setup,
    pub exchanges: Vec<Exchange>,
    /// Those that are not on a line of keys, each with its line.
    pub comments: Vec<(usize, String)>,
    has_keys: bool,
}

pub fn is_transcript(text: &str) -> bool {
    text.lines().find(|line| !is_comment(line)).is_some_and(|line| line.trim_start().starts_with(MAGIC))
}

fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty() || line.starts_with(['#', ';']) || line.starts_with("//")
}

impl Transcript {
    pub fn read(text: &str) -> Result<Self, Vec<Diagnostic>> {
        let at = |message: String, line: &str, number| {
            Diagnostic::error(message).at(line, line.len() - line.trim_start().len()..line.len()).on_line(number)
        };
        let mut lines = text.lines().zip(1..).filter(|(line, _)| !is_comment(line));
        let (first, number) = lines.next().unwrap_or(("", 1));
        check_version(first).map_err(|message| vec![at(message, first, number)])?;

        let (mut transcript, mut faults, mut fields) = (Self::default(), Vec::new(), Vec::new());
        for (line, number) in lines {
            if let Some(keys) = line.trim_start().strip_prefix('>') {
                transcript.has_keys = true;
                // Blanks in place of the prompt keep the columns those of the file.
                let (keys, diagnostics) = Keys::on_line(&(" ".repeat(line.len() - keys.len()) + keys), number);
                faults.extend(diagnostics.into_iter().filter(Diagnostic::is_error));
                transcript.exchanges.push(Exchange::new(number, keys.unwrap_or_default(), Expected::Lines(Vec::new())));
            } else if let Err(message) = transcript.read_line(line.trim(), number, &mut fields) {
                faults.push(at(message, line, number));
            }
            if faults.len() >= MOST_FAULTS {
                break;
            }
        }
        let comment = |line| match line {
            _ if is_comment(line) => line,
            _ if line.trim_start().starts_with(['|', '~', '=']) => split_comment(line).1,
            _ => "",
        };
        let comments = (1..).zip(text.lines().map(comment).map(without_marker)).filter(|(_, text)| !text.is_empty());
        transcript.comments = comments.map(|(number, text)| (number, text.into())).collect();
        if faults.is_empty() { Ok(transcript) } else { Err(faults) }
    }

    fn read_line<'t>(&mut self, line: &'t str, number: usize, fields: &mut Vec<&'t str>) -> Result<(), String> {
        let field = line.split_once(':').filter(|(name, _)| name.bytes().all(|c| c.is_ascii_alphabetic() || c == b'-'));
        match (field, self.exchanges.last_mut()) {
            (Some((name, _)), Some(_)) => return Err(format!("`{name:.20}:` must stand above the first line of keys")),
            (Some((name, _)), None) if fields.contains(&name) => return Err(format!("`{name}:` is given twice")),
            (Some((name, value)), None) => {
                read_field(name, value.trim(), &mut self.setup)?;
                fields.extend((!["allow", "set", "card", "side"].contains(&name)).then_some(name));
            }
            (None, last) => {
                let output = read_output(split_comment(line).0)?;
                // Only `run --state` writes something with no keys above it.
                if !self.has_keys && !matches!(output, Line::Register(..)) {
                    return Err("this output has no line of keys above it, such as `> 5 A`".into());
                }
                match last {
                    Some(Exchange { expected: Expected::Lines(lines), .. }) => lines.push((number, output)),
                    _ => {
                        let expected = Expected::Lines(vec![(number, output)]);
                        self.exchanges.push(Exchange::new(number - 1, Keys::default(), expected));
                    }
                }
            }
        }
        Ok(())
    }
}

fn check_version(line: &str) -> Result<(), String> {
    match split_comment(line).0.trim().strip_prefix(MAGIC).and_then(|version| version.trim().parse::<u64>().ok()) {
        Some(version) if version == u64::from(VERSION) => Ok(()),
        Some(version @ 1..) => Err(format!(
            "this transcript has format version {version}, and this hp67 reads up to {VERSION}: upgrade hp67"
        )),
        _ => Err(format!("a transcript starts with the line `{MAGIC} {VERSION}`")),
    }
}

fn read_output(line: &str) -> Result<Line, String> {
    Ok(match line.split_at_checked(1) {
        Some(("|", tape)) => Line::Tape(tape.strip_prefix(' ').unwrap_or(tape).into()),
        Some(("~", readout)) => Line::Shown(readout.trim().into()),
        Some(("=", readout)) => Line::Display(readout.trim().into()),
        _ => read_register(line).ok_or(
            "a line starts with `>` for keys, `|` for tape, `~` for a pause, `=` for the display or `#` for a comment",
        )?,
    })
}
