//! The JSON reply of `batch` and of `run --json`.

use std::io::{self, Write};

use hp67_machine::{Calculator, Location, Readout, Side};
use hp67_workbench::Answer;
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::value::RawValue;

#[derive(Default)]
pub struct Reply {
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
            displays: Vec<&'a str>,
            tape: &'a [String],
            shown: &'a [String],
            state: State<'a>,
            #[serde(skip_serializing_if = "Option::is_none")]
            written: Option<Vec<String>>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            written_earlier: Vec<Vec<String>>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            notes: Vec<String>,
        }
        let Answer { tape, shown, notices, .. } = &self.output;
        let displays = self.displays.iter().map(Readout::trimmed).collect();
        // The note on a card comes first, where scripts expect it.
        let notes = self.card_notes.iter().cloned().chain(notices.iter().map(ToString::to_string));
        let notes = notes.chain(self.warnings.iter().cloned()).collect();
        let words = |side: &Side| side.words().map(|word| format!("{word:07x}")).join(",");
        let cards = self.written.iter().flatten();
        let mut written_earlier: Vec<Vec<String>> = cards.map(|sides| sides.iter().map(words).collect()).collect();
        let written = self.written.is_some().then(|| written_earlier.pop().unwrap_or_default());
        write_line(
            &Fields { id, displays, tape, shown, state: State(calculator), written, written_earlier, notes },
            out,
        )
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

struct State<'a>(&'a Calculator);

impl Serialize for State<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut map, settings) = (serializer.serialize_map(None)?, self.0.settings());
        for location in Location::all() {
            map.serialize_entry(location.name(), &format_args!("{}", self.0.get(location)))?;
        }
        map.serialize_entry("flags", &format_args!("{}", settings.flags))?;
        map.serialize_entry("angle", settings.angle.name())?;
        map.serialize_entry("format", &format_args!("{}", settings.format))?;
        map.serialize_entry("step", &self.0.counter().number())?;
        map.end()
    }
}
