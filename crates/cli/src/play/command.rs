//! What can be typed besides keys.

use std::path::PathBuf;

use clap::ValueEnum;
use hp67_machine::{Label, Location, Step};

use crate::arguments::Pace;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Help,
    Registers,
    Program,
    Continue,
    Back,
    Step,
    Over,
    /// With no place, the current step.
    Break(Option<Place>),
    Watch(Location),
    Clear,
    Pace(Option<Pace>),
    Card(PathBuf),
    Save {
        file: String,
        overwrite: bool,
    },
    Transcript {
        file: PathBuf,
        overwrite: bool,
    },
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Step(Step),
    Label(Label),
}

/// Each command as help shows it: its form, its function key, and what it does.
pub const COMMANDS: [(&str, &str, &str); 15] = [
    (":help", "F1", "this page; so does ?"),
    (":registers", "F2", "show or hide the registers and flags"),
    (":program", "F3", "show or hide the program"),
    (":pace full|real", "F4", "run at full speed, or as fast as a real HP-67"),
    (":continue", "F5", "run on"),
    (":back", "F6", "take back a step, or a line of keys that ran none"),
    (":step", "F7", "execute one step"),
    (":over", "F8", "execute one step, or a whole GSB"),
    (":break 057|A|LBL 1", "F9", "set or remove a breakpoint; alone, at the current step"),
    (":watch R1", "", "halt when a register changes, or stop watching it"),
    (":clear", "", "remove all breakpoints and watches"),
    (":card FILE", "", "insert a program or data card"),
    (":save FILE", "", "write the program as .hp67, .hp67b, .crd or .hpp"),
    (":transcript FILE", "", "write all keys and output so far, for hp67 test"),
    (":quit", "", "so does Ctrl-D"),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().filter_map(|(form, ..)| form.split(' ').next())
}

impl Command {
    pub fn of_function_key(number: u8) -> Option<Self> {
        let (name, _) = names().zip(COMMANDS).find(|(_, (_, key, _))| *key == format!("F{number}"))?;
        Self::read(name)?.ok()
    }

    /// `None` if the line is not meant as a command. No key is named like one, so the colon may be left out; with it,
    /// the start of a name is enough.
    pub fn read(line: &str) -> Option<Result<Self, String>> {
        let (word, argument) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let (word, overwrite) = word.strip_suffix('!').map_or((word, false), |word| (word, true));
        let word = if word == "exit" { "quit".into() } else { word.to_lowercase() };
        let name = match word.starts_with(':') {
            true => names().find(|name| name.starts_with(&word)),
            // `CARD` alone is a key.
            false => Some(names().find(|name| name[1..] == word && (word != "card" || argument.contains('.')))?),
        };
        let Some(name) = name else { return Some(Err(format!("There is no command `{word}`. F1 lists them."))) };
        let form = COMMANDS.iter().map(|(form, ..)| form).find(|form| form.starts_with(name))?;
        Some(Self::named(name, argument.trim(), overwrite).ok_or_else(|| format!("That is written `{form}`.")))
    }

    fn named(name: &str, argument: &str, overwrite: bool) -> Option<Self> {
        Some(match (name, argument) {
            (":help", _) => Self::Help,
            (":registers", "") => Self::Registers,
            (":program", "") => Self::Program,
            (":continue", "") => Self::Continue,
            (":back", "") => Self::Back,
            (":step", "") => Self::Step,
            (":over", "") => Self::Over,
            (":clear", "") => Self::Clear,
            (":quit", "") => Self::Quit,
            (":pace", "") => Self::Pace(None),
            (":break", "") => Self::Break(None),
            (_, "") => return None,
            (":pace", pace) => Self::Pace(Some(Pace::from_str(pace, true).ok()?)),
            (":break", place) => Self::Break(Some(Place::read(place)?)),
            (":watch", name) => {
                Self::Watch(Location::from_name(name).or_else(|| Location::from_name(&format!("R{name}")))?)
            }
            (":card", file) => Self::Card(file.into()),
            (":save", file) => Self::Save { file: file.into(), overwrite },
            (":transcript", file) => Self::Transcript { file: file.into(), overwrite },
            _ => return None,
        })
    }
}

impl Place {
    fn read(text: &str) -> Option<Self> {
        if let Ok(number @ 1..) = text.parse() {
            return Step::new(number).map(Self::Step);
        }
        let name = text.strip_prefix("LBL").or_else(|| text.strip_prefix("lbl")).unwrap_or(text);
        Label::from_name(name.trim()).map(Self::Label)
    }
}
