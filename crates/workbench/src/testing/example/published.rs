//! The examples of a published page, which are read as strictly as a transcript.
//!
//! ```text
//! Example 1
//! ; A remark.
//! model: 97
//! Keystrokes   Outputs
//! 91 A       |  7. *** | A remark on the keys.
//!            | 13. ***
//!            | 13.
//! ```

use hp67_compiler::Diagnostic;
use hp67_compiler::page::{Frame, Section, mark};

use super::exchange::{Example, Exchange, Expected};
use crate::session::line::Line;
use crate::testing::fields::{read_field, read_register};
use crate::{Keys, Setup};

pub const HEADING: &str = "Example";
pub const KEY_CODES_NOTE: &str = "With key codes for the HP-";
pub const TITLES: [&str; 2] = ["Keystrokes", "Outputs"];

const STARS: &str = "***";
const PRINTED: &str = "(printed)";
const BLANK: &str = "(blank line)";
const SHOWN: &str = "(shown)";

/// A line as it stands under Outputs: its text, and what says where it appears, unless that is plain.
pub fn output_cell(line: &Line) -> (String, &'static str) {
    match line {
        Line::Tape(text) if text.trim().is_empty() => (String::new(), BLANK),
        Line::Tape(text) => match text.strip_suffix(STARS).filter(|number| number.ends_with(' ')) {
            Some(number) => (number.trim().into(), STARS),
            None => (text.trim().into(), PRINTED),
        },
        Line::Shown(text) => (text.clone(), SHOWN),
        Line::Display(text) => (text.clone(), ""),
        Line::Register(location, value) => (format!("{location} = {value}"), ""),
    }
}

fn read_output(cell: &str) -> Line {
    let cell = cell.split_whitespace().collect::<Vec<&str>>().join(" ");
    let before = |words: &str| cell.strip_suffix(words).map(|text| text.trim().to_owned());
    if let Some(text) = before(PRINTED).or_else(|| before(BLANK)) {
        Line::Tape(text)
    } else if let Some(text) = before(SHOWN) {
        Line::Shown(text)
    } else if cell.ends_with(STARS) {
        Line::Tape(cell)
    } else {
        read_register(&cell).unwrap_or(Line::Display(cell))
    }
}

#[derive(Default)]
pub struct PublishedExamples {
    /// A line that cannot be understood spoils its example.
    pub examples: Vec<Example>,
    /// The remarks among them, each with its line.
    pub remarks: Vec<(usize, String)>,
}

/// Whether a text is a published page, or what is left of one: it has two of the lines that every such page has.
pub fn is_published(text: &str) -> bool {
    if !matches!(Frame::find(text, None), Ok(None)) {
        return true;
    }
    let has_line = |start: &str| text.lines().any(|line| bare(line).starts_with(start));
    let mark = mark();
    let starts = [mark.split(',').next().unwrap_or(&mark), KEY_CODES_NOTE, Section::Usage.heading()];
    starts.into_iter().filter(|start| has_line(start)).count() >= 2
}

/// A line without the signs of a heading, a table or a quotation.
fn bare(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || "#>|".contains(c))
}

fn is_titles(line: &str) -> bool {
    bare(line).split(|c: char| c == '|' || c.is_whitespace()).filter(|word| !word.is_empty()).eq(TITLES)
}

fn is_heading(line: &str) -> bool {
    bare(line).strip_prefix(HEADING).is_some_and(|count| count.trim().parse::<usize>().is_ok())
}

/// Reads the examples of a text that [`is_published`].
pub fn read(text: &str) -> Result<PublishedExamples, Diagnostic> {
    let frame = find_frame(text)?;
    let mut found = PublishedExamples::default();
    let mut has_outer_bars = false;
    let mut number = 1;
    let mut counted = 0;
    for span in frame.lines(Section::Examples) {
        number += text[counted..span.start].matches('\n').count();
        counted = span.start;
        let line = &text[span];
        if is_titles(line) {
            has_outer_bars = line.trim_start().starts_with('|');
        } else if let Some(remark) = line.trim_start_matches(['|', ' ', '\t']).strip_prefix(';') {
            found.remarks.push((number, remark.trim().into()));
        } else if !bare(line).is_empty() {
            found.add_line(line, number, has_outer_bars);
        }
    }
    if found.examples.is_empty() && has_traces_of_examples(text) {
        let error = Diagnostic::error("this published page has lost its examples, or the heading above them");
        return Err(error.with_help(format!("they stand under the line `{}`", Section::Examples.heading())));
    }
    Ok(found)
}

fn find_frame(text: &str) -> Result<Frame<'_>, Diagnostic> {
    match Frame::find(text, None) {
        Ok(Some(frame)) => Ok(frame),
        Ok(None) => Err(Diagnostic::error(format!("this published page has lost its line `{}`", mark()))),
        Err(several) if several.remedy().is_some() => {
            Err(Diagnostic::error(several.message()).with_help("to test them, save each in a file of its own"))
        }
        Err(error) => Err(error),
    }
}

/// Whether the text has the heading of the examples, or the first field of one with the titles of its table below.
fn has_traces_of_examples(text: &str) -> bool {
    let is_model = |line: &str| matches!(bare(line), "model: 67" | "model: 97");
    let has_heading = text.lines().any(|line| bare(line) == Section::Examples.heading());
    let from_heading = text.lines().skip_while(|line| !is_heading(line));
    has_heading || from_heading.skip_while(|line| !is_model(line)).any(is_titles)
}

impl PublishedExamples {
    fn add_line(&mut self, line: &str, number: usize, has_outer_bars: bool) {
        let is_heading = is_heading(line);
        if is_heading || self.examples.is_empty() {
            self.examples.push(Example { line: number, own_setup: Some(Setup::default()), ..Example::default() });
        }
        if let Some(example) = self.examples.last_mut().filter(|example| !is_heading && example.fault.is_none()) {
            example.fault = read_line(line, number, has_outer_bars, example).err();
        }
    }
}

/// The text of an HTML table has a bar before its first cell too, and a browser copies it with tabs.
fn cells(line: &str, has_outer_bars: bool) -> Vec<&str> {
    let line = if has_outer_bars { line.trim_start().strip_prefix('|').unwrap_or(line) } else { line };
    let separator = line.matches(['|', '\t']).next().unwrap_or("|");
    line.split(separator).map(str::trim).collect()
}

fn read_line(line: &str, number: usize, has_outer_bars: bool, example: &mut Example) -> Result<(), Diagnostic> {
    let fault = |message: &str| Diagnostic::error(message).at(line, 0..line.len()).on_line(number);
    let field = line.split_once(':').filter(|(name, _)| !name.contains(['|', '\t']) && example.exchanges.is_empty());
    if let (Some((name, value)), Some(setup)) = (field, &mut example.own_setup) {
        return match name.trim() {
            "program" | "listing" => Err(fault("the examples of a page are for its own listing")),
            name => read_field(name, value.trim(), setup).map_err(|why| fault(&why)),
        };
    }
    let [keys, output, ref remark @ ..] = cells(line, has_outer_bars)[..] else {
        return Err(fault("a line of an example has keys and an output with `|` between them, or starts with `;`"));
    };
    if !keys.is_empty() {
        // Blanks before the keys keep the columns those of the file.
        let indent = " ".repeat(line.find(keys).unwrap_or(0));
        let remark = if remark.concat().is_empty() { String::new() } else { format!(" ; {}", remark.join(" | ")) };
        let (keys, diagnostics) = Keys::on_line(&format!("{indent}{keys}{remark}"), number);
        if let Some(error) = diagnostics.into_iter().find(Diagnostic::is_error) {
            return Err(error);
        }
        example.exchanges.push(Exchange::new(number, keys.unwrap_or_default(), Expected::Lines(Vec::new())));
    } else if output.is_empty() {
        return Err(fault("this line has a remark and neither keys nor an output: a remark alone starts with `;`"));
    }
    match example.exchanges.last_mut() {
        _ if output.is_empty() => {}
        Some(Exchange { expected: Expected::Lines(lines), .. }) => lines.push((number, read_output(output))),
        _ => return Err(fault("this output has no keys before it")),
    }
    Ok(())
}
