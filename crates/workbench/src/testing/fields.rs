//! The lines that transcripts and published pages write alike: the fields of a setup, and registers.

use hp67_compiler::Diagnostic;
use hp67_machine::{Location, Number, Side};

use crate::session::line::Line;
use crate::{Setup, angle_named, model_named, print_mode_named};

/// A line, and the comment at its end with the blank before that.
pub fn split_comment(line: &str) -> (&str, &str) {
    let mut before_marks = line.match_indices(['#', ';']).map(|(at, _)| &line[..at]);
    let before = before_marks.find(|before| before.ends_with(char::is_whitespace));
    line.split_at(before.map_or(line.len(), |before| before.trim_end().len()))
}

pub fn read_field(name: &str, whole: &str, setup: &mut Setup) -> Result<(), String> {
    // A path is the whole rest of its line, so that it can hold any character.
    let value = split_comment(whole).0;
    let not_a_number = |_| format!("`{name}:` takes a whole number");
    match name {
        "program" | "card" if whole.is_empty() => return Err(format!("`{name}:` needs the name of a file")),
        "program" | "card" if whole == "-" => {
            return Err(format!("the {name} came from standard input: put the name of its file here"));
        }
        "program" => setup.program = Some(whole.into()),
        "card" => setup.cards.push(whole.into()),
        "listing" => setup.listing = Some(value.parse().map_err(not_a_number)?),
        "allow" => {
            for lint in value.split([' ', '\t', ',']).filter(|name| !name.is_empty()) {
                setup.allow.push(lint.parse().map_err(|why: Diagnostic| why.to_string())?);
            }
        }
        "side" => setup.sides.push(read_side(value)?),
        "state" => setup.state = value.parse()?,
        "model" => setup.model = Some(model_named(value)?),
        "angle" => setup.angle = Some(angle_named(value)?),
        "printer" => setup.printer = print_mode_named(value)?,
        "set" => setup.set.push(value.parse()?),
        "max-steps" => setup.max_steps = Some(value.parse().map_err(not_a_number)?),
        _ => {
            return Err(
                "unknown field: they are program, listing, allow, model, angle, printer, set, card, side, state and max-steps"
                    .into(),
            );
        }
    }
    Ok(())
}

pub fn read_register(line: &str) -> Option<Line> {
    let (name, value) = line.split_once('=').map(|(name, value)| (name.trim(), value.trim()))?;
    // `2.5` may stand for its ten digits. Those that `run` wrote stay as they are, for MEAN's negative zero.
    let short = value.parse::<Number>().ok().filter(|_| !value.starts_with("-0.000000000e"));
    Some(Line::Register(Location::from_name(name)?, short.map_or(value.into(), |number| number.to_string())))
}

fn read_side(text: &str) -> Result<Side, String> {
    let words: Option<Vec<u32>> = text.split_whitespace().map(|word| u32::from_str_radix(word, 16).ok()).collect();
    let words = words.and_then(|words| words.try_into().ok()).ok_or("a side is 34 words of seven hex digits")?;
    Side::from_words(words).and_then(Side::check).map_err(|why| why.to_string())
}
