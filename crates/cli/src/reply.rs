//! The JSON reply of `batch` and of `run --json`.

use std::io::{self, Write};
use std::str::FromStr;

use hp67_machine::{Calculator, Location, Readout, Side};
use hp67_workbench::Answer;
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::value::RawValue;

/// A part of a reply that can be asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReplyField {
    Displays,
    Tape,
    Shown,
    /// The whole of it. The next five are its parts.
    State,
    Register(Location),
    Flags,
    Angle,
    Format,
    Step,
    Written,
    Notes,
}

impl FromStr for ReplyField {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Ok(match name {
            "displays" => Self::Displays,
            "tape" => Self::Tape,
            "shown" => Self::Shown,
            "state" => Self::State,
            "flags" => Self::Flags,
            "angle" => Self::Angle,
            "format" => Self::Format,
            "step" => Self::Step,
            "written" | "written_earlier" => Self::Written,
            "notes" => Self::Notes,
            _ => Self::Register(Location::from_name(name).ok_or_else(|| {
                let known = "displays, tape, shown, state, written, notes, or a part of the state such as X or flags";
                format!("`{name:.40}` is none of {known}")
            })?),
        })
    }
}

#[derive(Default)]
pub struct Reply {
    /// Those that were asked for. Without a list, it has all.
    pub fields: Option<Vec<ReplyField>>,
    pub displays: Vec<Readout>,
    /// Of all the lines of keys together.
    pub output: Answer,
    /// What became of the cards that `WDATA` wrote.
    pub card_notes: Vec<String>,
    /// The sides of each of them, if they were asked for.
    pub written: Option<Vec<Vec<Side>>>,
    /// What was to be said on reading the program, the cards and the keys.
    pub warnings: Vec<String>,
}

impl Reply {
    pub fn write(&self, id: Option<&RawValue>, calculator: &Calculator, out: &mut impl Write) -> io::Result<()> {
        #[derive(serde::Serialize)]
        struct Fields<'a> {
            #[serde(skip_serializing_if = "Option::is_none")]
            id: Option<&'a RawValue>,
            #[serde(skip_serializing_if = "Option::is_none")]
            displays: Option<Vec<&'a str>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            tape: Option<&'a [String]>,
            #[serde(skip_serializing_if = "Option::is_none")]
            shown: Option<&'a [String]>,
            #[serde(skip_serializing_if = "Option::is_none")]
            state: Option<State<'a>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            written: Option<Vec<String>>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            written_earlier: Vec<Vec<String>>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            notes: Vec<String>,
        }
        let Answer { tape, shown, notices, .. } = &self.output;
        let displays = self.has(ReplyField::Displays).then(|| self.displays.iter().map(Readout::trimmed).collect());
        let tape = self.has(ReplyField::Tape).then_some(&tape[..]);
        let shown = self.has(ReplyField::Shown).then_some(&shown[..]);
        let state = state_fields().any(|field| self.has_in_state(field)).then_some(State { calculator, reply: self });
        // The note on a card comes first, where scripts expect it.
        let notes = self.card_notes.iter().cloned().chain(notices.iter().map(ToString::to_string));
        let notes = notes.chain(self.warnings.iter().cloned()).filter(|_| self.has(ReplyField::Notes)).collect();
        let words = |side: &Side| side.words().map(|word| format!("{word:07x}")).join(",");
        let cards = self.written.as_ref().filter(|_| self.has(ReplyField::Written));
        let mut written_earlier: Vec<Vec<String>> =
            cards.into_iter().flatten().map(|sides| sides.iter().map(words).collect()).collect();
        let written = cards.is_some().then(|| written_earlier.pop().unwrap_or_default());
        write_line(&Fields { id, displays, tape, shown, state, written, written_earlier, notes }, out)
    }

    fn has(&self, field: ReplyField) -> bool {
        self.fields.as_ref().is_none_or(|fields| fields.contains(&field))
    }

    fn has_in_state(&self, field: ReplyField) -> bool {
        self.has(ReplyField::State) || self.has(field)
    }
}

pub fn write_refusal(id: Option<&RawValue>, why: &str, out: &mut impl Write) -> io::Result<()> {
    #[derive(serde::Serialize)]
    struct Fields<'a> {
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<&'a RawValue>,
        error: &'a str,
    }
    write_line(&Fields { id, error: &hp67_compiler::text::printable(why) }, out)
}

fn write_line(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

fn state_fields() -> impl Iterator<Item = ReplyField> {
    let settings = [ReplyField::Flags, ReplyField::Angle, ReplyField::Format, ReplyField::Step];
    Location::all().map(ReplyField::Register).chain(settings)
}

struct State<'a> {
    calculator: &'a Calculator,
    reply: &'a Reply,
}

impl Serialize for State<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut map, calculator) = (serializer.serialize_map(None)?, self.calculator);
        let settings = calculator.settings();
        for field in state_fields().filter(|&field| self.reply.has_in_state(field)) {
            match field {
                ReplyField::Register(at) => map.serialize_entry(at.name(), &format_args!("{}", calculator.get(at)))?,
                ReplyField::Flags => map.serialize_entry("flags", &format_args!("{}", settings.flags))?,
                ReplyField::Angle => map.serialize_entry("angle", settings.angle.name())?,
                ReplyField::Format => map.serialize_entry("format", &format_args!("{}", settings.format))?,
                _ => map.serialize_entry("step", &calculator.counter().number())?,
            }
        }
        map.end()
    }
}
