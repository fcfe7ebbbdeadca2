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
use hp67_compiler::page::{Frame, Section};

use super::{Example, Exchange, Expected};
use crate::session::line::Line;
use crate::testing::fields::{read_field, read_register};
use crate::{Keys, Setup};

pub const HEADING: &str = "Example";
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
    let cell = cell.split_whitespace().collect::<Vec<_>>().join(" ");
    let before = |words| cell.strip_suffix(words).map(|text| text.trim().to_owned());
    let tape = before(PRINTED).or_else(|| before(BLANK)).or_else(|| before(STARS).map(|_| cell.clone()));
    let other = || before(SHOWN).map(Line::Shown).or_else(|| read_register(&cell));
    tape.map(Line::Tape).or_else(other).unwrap_or(Line::Display(cell))
}

/// The examples, and the remarks among them with their lines. A line that cannot be understood spoils its example.
pub fn examples(text: &str, frame: &Frame) -> (Vec<Example>, Vec<(usize, String)>) {
    let (mut examples, mut remarks, mut number, mut counted) = (Vec::<Example>::new(), Vec::new(), 1, 0);
    for span in frame.lines(Section::Examples) {
        number += text[counted..span.start].matches('\n').count();
        counted = span.start;
        let words = text[span.clone()].trim_start_matches("### ").split(|c: char| c == '|' || c.is_whitespace());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).take(3).collect();
        if words.is_empty() || words == TITLES {
            continue;
        }
        if let Some(remark) = text[span.clone()].trim_start_matches(['|', ' ', '\t']).strip_prefix(';') {
            remarks.push((number, remark.trim().into()));
            continue;
        }
        let is_heading = matches!(words[..], [HEADING, count] if count.parse::<usize>().is_ok());
        if is_heading || examples.is_empty() {
            examples.push(Example { line: number, own_setup: Some(Setup::default()), ..Example::default() });
        }
        if let Some(example) = examples.last_mut().filter(|example| !is_heading && example.fault.is_none()) {
            example.fault = read_line(&text[span], number, example).err();
        }
    }
    (examples, remarks)
}

fn read_line(line: &str, number: usize, example: &mut Example) -> Result<(), Diagnostic> {
    let fault = |message: &str| Diagnostic::error(message).at(line, 0..line.len()).on_line(number);
    let field = line.split_once(':').filter(|(name, _)| !name.contains(['|', '\t']) && example.exchanges.is_empty());
    if let (Some((name, value)), Some(setup)) = (field, &mut example.own_setup) {
        return match name.trim() {
            "program" | "listing" => Err(fault("the examples of a page are for its own listing")),
            name => read_field(name, value.trim(), setup).map_err(|why| fault(&why)),
        };
    }
    // A browser copies a table with tabs, and its HTML reads as cells that each start with a bar.
    let cells: Vec<_> = line.split(line.matches(['|', '\t']).next().unwrap_or("|")).map(str::trim).collect();
    let (["", keys, output, ref remark @ ..] | [keys, output, ref remark @ ..]) = cells[..] else {
        return Err(fault("a line of an example has keys and an output with `|` between them, or starts with `;`"));
    };
    if !keys.is_empty() {
        // Blanks before the keys keep the columns those of the file.
        let indent = " ".repeat(line.find(keys).unwrap_or(0));
        let remark = if remark.concat().is_empty() { String::new() } else { format!(" ; {}", remark.join(" | ")) };
        let (keys, diagnostics) = Keys::on_line(&format!("{indent}{keys}{remark}"), number);
        diagnostics.into_iter().find(Diagnostic::is_error).map_or(Ok(()), Err)?;
        example.exchanges.push(Exchange::new(number, keys.unwrap_or_default(), Expected::Lines(Vec::new())));
    }
    match example.exchanges.last_mut() {
        _ if output.is_empty() => {}
        Some(Exchange { expected: Expected::Lines(lines), .. }) => lines.push((number, read_output(output))),
        _ => return Err(fault("this output has no keys before it")),
    }
    Ok(())
}
