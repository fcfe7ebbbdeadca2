//! The JSON reply of `batch` and of `run --json`.

use std::io::{self, Write};

use hp67_machine::{Calculator, Event, Location, Readout};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::session::{MOST_LINES, Observer};

#[derive(Default)]
pub struct Reply {
    pub displays: Vec<Readout>,
    pub notes: Vec<String>,
    tape: Vec<String>,
    shown: Vec<Readout>,
}

impl Observer for Reply {
    fn event(&mut self, event: Event) {
        match event {
            Event::Printed(line) => self.tape.push(line),
            Event::Shown { readout, .. } => self.shown.push(readout),
            _ => {}
        }
    }

    fn has_seen_enough(&self) -> bool {
        self.tape.len() + self.shown.len() > MOST_LINES
    }
}

impl Reply {
    pub fn write(&self, calculator: &Calculator, out: &mut impl Write) -> io::Result<()> {
        #[derive(serde::Serialize)]
        struct Fields<'a> {
            displays: Vec<&'a str>,
            tape: &'a [String],
            shown: Vec<&'a str>,
            state: State<'a>,
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            notes: &'a [String],
        }
        let [displays, shown] = [&self.displays, &self.shown].map(|list| list.iter().map(Readout::trimmed).collect());
        write_line(&Fields { displays, tape: &self.tape, shown, state: State(calculator), notes: &self.notes }, out)
    }
}

pub fn write_refusal(why: &str, out: &mut impl Write) -> io::Result<()> {
    write_line(&serde_json::json!({ "error": hp67_compiler::printable(why) }), out)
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
