//! Keys between text and strokes.

use std::str::FromStr;

use hp67_compiler::{Diagnostic, Group, Input, Stop, Stroke, parse_keys};
use hp67_machine::{Instruction, Key};

use crate::files::Remarks;

/// One line of keys, as it was written and as it is pressed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keys {
    pub(crate) text: String,
    pub(crate) strokes: Vec<Stroke>,
}

impl FromStr for Keys {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        parse_keys(text).into_result().map(|strokes| Self::new(text, strokes))
    }
}

impl From<Vec<Stroke>> for Keys {
    fn from(strokes: Vec<Stroke>) -> Self {
        Self { text: spell_strokes(&strokes), strokes }
    }
}

impl From<Key> for Keys {
    fn from(key: Key) -> Self {
        vec![Stroke::from(Input::Key(key))].into()
    }
}

impl Keys {
    /// Reads keys. Returns them unless they have errors, and all that is to be said about them.
    pub fn read(text: &str) -> (Option<Self>, Vec<Diagnostic>) {
        let outcome = parse_keys(text);
        (outcome.value.map(|strokes| Self::new(text, strokes)), outcome.diagnostics)
    }

    /// Keys that were written on several lines are spelt anew, so that they fit one line of a transcript.
    fn new(typed: &str, strokes: Vec<Stroke>) -> Self {
        let is_one_line = !typed.trim().contains(|c: char| c.is_control() && c != '\t');
        Self { text: if is_one_line { typed.trim().into() } else { spell_strokes(&strokes) }, strokes }
    }

    /// The line, with any comment.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The keys as they are written, and the comment after them without its marker.
    pub(crate) fn split_comment(&self) -> (&str, &str) {
        let length =
            self.strokes.first().zip(self.strokes.last()).map_or(0, |(first, last)| last.span.end - first.span.start);
        let (keys, comment) = self.text.split_at_checked(length).unwrap_or((&self.text, ""));
        (keys, without_marker(comment))
    }

    /// Whether it is only a comment or blank.
    pub fn is_empty(&self) -> bool {
        self.strokes.is_empty()
    }

    /// Reads one line of a file. Returns it unless it has errors, and all that is to be said about it.
    pub fn on_line(text: &str, line: usize) -> (Option<Self>, Vec<Diagnostic>) {
        let outcome = parse_keys(text);
        let keys = outcome.value.map(|strokes| Self { text: text.trim().into(), strokes });
        (keys, outcome.diagnostics.into_iter().map(|diagnostic| diagnostic.on_line(line)).collect())
    }

    /// Makes a line of each argument, or of several where an instruction spans them, as in `STO + 1`.
    pub fn from_arguments(arguments: &[String]) -> Result<(Vec<Self>, Remarks), Remarks> {
        let (mut text, mut ends) = (String::new(), Vec::new());
        for argument in arguments {
            text += argument;
            ends.push(text.len());
            // A comment ends with its argument.
            text.push(if argument.contains([';', '#']) || argument.contains("//") { '\n' } else { ' ' });
        }
        let outcome = parse_keys(&text);
        let remarks = Remarks::new("keys", outcome.diagnostics);
        let Some(strokes) = outcome.value else { return Err(remarks) };

        let (mut lines, mut start, mut strokes) = (Vec::new(), 0, strokes.into_iter().peekable());
        let mut taken = Vec::new();
        for end in ends {
            taken.extend(std::iter::from_fn(|| strokes.next_if(|stroke| stroke.span.start < end)));
            if taken.last().is_none_or(|last| last.span.end <= end) {
                lines.push(Self::new(&text[start..end], std::mem::take(&mut taken)));
                start = end;
            }
        }
        Ok((lines, remarks))
    }
}

pub fn starts_program(key: Key) -> bool {
    matches!(key, Key::User(_) | Key::Instruction(Instruction::RunStop | Instruction::GoSub(_)))
}

/// Whether it is a digit or the point.
pub fn is_numeral(input: Input) -> bool {
    matches!(input, Input::Key(Key::Instruction(Instruction::Digit(_) | Instruction::Point)))
}

pub fn without_marker(comment: &str) -> &str {
    comment.trim_start().trim_start_matches([';', '#', '/']).trim()
}

/// Writes strokes so that they read back the same.
pub fn spell_strokes(strokes: &[Stroke]) -> String {
    let mut words: Vec<String> = Vec::new();
    let mut in_number = false;
    for Stroke { input, pauses, stop, .. } in strokes {
        let name = match input {
            Input::Key(key) => key.to_string(),
            Input::Side => "SIDE".into(),
            _ => "CARD".into(),
        };
        let goes_on = |number: &&mut String| in_number && is_numeral(*input) && !(name == "." && number.contains('.'));
        match words.last_mut().filter(goes_on) {
            Some(number) => *number += &name,
            None => words.push(name),
        }
        in_number = is_numeral(*input) && pauses.is_empty() && stop.is_none();
        words.extend(pauses.chunk_by(|one, next| one.inputs == next.inputs).map(spell_alike));
        words.extend(stop.map(|stop| match stop {
            Stop::After(steps) => format!("[AFTER {steps}]"),
            Stop::At(step) => format!("[AT {step}]"),
        }));
    }
    words.join(" ")
}

/// Writes groups in a row that have the same keys.
fn spell_alike(groups: &[Group]) -> String {
    let strokes: Vec<Stroke> = groups[0].inputs.iter().map(|&input| input.into()).collect();
    let once = format!("[{}]", spell_strokes(&strokes));
    match groups.iter().fold(0, |count: u32, group| count.saturating_add(group.count)) {
        count @ ..=2 => vec![once; count as usize].join(" "),
        count => format!("{once}*{count}"),
    }
}
