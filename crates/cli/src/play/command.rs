//! What can be typed.

use std::path::PathBuf;

use hp67_machine::{Label, Location, Step};
use hp67_workbench::player::{Action, Breakpoint, Pace};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Help,
    Registers,
    Program,
    Keys(String),
    Act(Action),
    Programs,
    Load { program: PathBuf, discard: bool },
    Card(PathBuf),
    Save { file: String, overwrite: bool },
    Data { file: String, overwrite: bool },
    Transcript { file: PathBuf, overwrite: bool },
    Reload { discard: bool },
    Quit,
}

/// Each command as help shows it: its form, its function key, and what it does.
pub const COMMANDS: [(&str, &str, &str); 18] = [
    (":help", "F1", "this page; so does ?"),
    (":registers", "F2", "show or hide the registers and flags"),
    (":program", "F3", "show or hide the program"),
    (":pace full|real", "F4", "run at full speed, or as fast as a real HP-67"),
    (":continue", "F5", "run on"),
    (":back", "F6", "take back a step, or a line of keys that ran none"),
    (":step", "F7", "execute one step"),
    (":over", "F8", "execute one step, or a whole GSB"),
    (":break 057|A|LBL 1", "F9", "set or remove a breakpoint; alone, at this step"),
    (":watch R1", "", "halt when a register changes, or stop watching it"),
    (":clear", "", "remove all breakpoints and watches"),
    (":load NAME|FILE", "", "start afresh with a program; alone, list them"),
    (":card FILE", "", "insert a program or data card"),
    (":save FILE", "", "write the program; FILE's extension sets the format"),
    (":data FILE", "", "write the card that WDATA wrote last"),
    (":reload", "", "read the file again; keep registers and breakpoints"),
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
        Some(
            Self::named(name, unquoted(argument.trim()), overwrite).ok_or_else(|| format!("That is written `{form}`.")),
        )
    }

    fn named(name: &str, argument: &str, overwrite: bool) -> Option<Self> {
        Some(match (name, argument) {
            (":help", _) => Self::Help,
            (":registers", "") => Self::Registers,
            (":program", "") => Self::Program,
            (":continue", "") => Self::Act(Action::Continue),
            (":back", "") => Self::Act(Action::Back),
            (":step", "") => Self::Act(Action::Step),
            (":over", "") => Self::Act(Action::Over),
            (":clear", "") => Self::Act(Action::Clear),
            (":reload", "") => Self::Reload { discard: overwrite },
            (":load", "") => Self::Programs,
            (":quit", "") => Self::Quit,
            (":pace", "") => Self::Act(Action::Pace(None)),
            (":break", "") => Self::Act(Action::Break(None)),
            (_, "") => return None,
            (":pace", pace) if pace.eq_ignore_ascii_case("full") => Self::Act(Action::Pace(Some(Pace::Full))),
            (":pace", pace) if pace.eq_ignore_ascii_case("real") => Self::Act(Action::Pace(Some(Pace::Real))),
            (":break", text) => Self::Act(Action::Break(Some(place(text)?))),
            (":watch", name) => Self::Act(Action::Watch(
                Location::from_name(name).or_else(|| Location::from_name(&format!("R{name}")))?,
            )),
            (":load", program) => Self::Load { program: program.into(), discard: overwrite },
            (":card", file) => Self::Card(file.into()),
            (":save", file) => Self::Save { file: file.into(), overwrite },
            (":data", file) => Self::Data { file: file.into(), overwrite },
            (":transcript", file) => Self::Transcript { file: file.into(), overwrite },
            _ => return None,
        })
    }
}

fn place(text: &str) -> Option<Breakpoint> {
    if let Ok(number @ 1..) = text.parse() {
        return Step::new(number).map(Breakpoint::Step);
    }
    let name = text.strip_prefix("LBL").or_else(|| text.strip_prefix("lbl")).unwrap_or(text);
    Label::from_name(name.trim()).map(Breakpoint::Label)
}

/// What has been typed of the name, if the line is a command that opens a program or card.
pub fn name_to_open(line: &str) -> Option<&str> {
    let (word, name) = line.trim_start().split_once(' ')?;
    let opens = matches!(Command::read(&format!("{word} a.hp67"))?, Ok(Command::Load { .. } | Command::Card(_)));
    // `CARD` is also a key.
    (opens && !word.eq_ignore_ascii_case("card")).then(|| name.trim_start())
}

/// People quote a name as they would for a shell, and a file manager does when it copies a path.
fn unquoted(text: &str) -> &str {
    let quotes = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
    quotes.iter().find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close)).unwrap_or(text)
}
