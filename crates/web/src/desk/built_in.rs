//! The programs that come with the page.

use std::sync::LazyLock;

use hp67_compiler::Compiled;

use super::editing::{Home, Program};
use super::report::{Entry, EntryKind};
use hp67_workbench::{Document, Source};

/// Those that a newcomer is offered first.
const GAMES: [&str; 3] = ["super-bagels", "queenboard", "lander"];

static ALL: LazyLock<Vec<(String, Program)>> = LazyLock::new(|| {
    let open = |source: Source| {
        let mut document = Document::default().with_text(&String::from_utf8_lossy(source.bytes()));
        document.is_strict = true;
        let program = Program::new("", document, Home::BuiltIn(source.name().into()));
        (source.name().into(), Program { name: program.loaded.title.clone(), ..program })
    };
    Source::all_built_in().map(open).collect()
});

pub fn program(id: &str) -> Option<Program> {
    ALL.iter().find(|(name, _)| name == id).map(|(_, program)| program.clone())
}

/// The name of the built-in program with these steps and settings.
pub fn name_of(compiled: &Compiled) -> Option<&'static str> {
    ALL.iter().find(|(_, program)| program.loaded.card == compiled.card).map(|(name, _)| name.as_str())
}

/// The transcript of the built-in program with this title, which also tests an edited copy.
pub fn examples(title: &str) -> Option<String> {
    let (name, _) = ALL.iter().find(|(_, program)| program.name == title)?;
    Some(String::from_utf8_lossy(Source::built_in(name)?.built_in_examples()?.bytes()).into())
}

pub fn entries() -> Vec<Entry> {
    let entry = |(id, program): &(String, Program)| {
        let first_line = program.loaded.notes.lines().next().unwrap_or_default();
        Entry {
            id: id.clone(),
            kind: if GAMES.contains(&id.as_str()) { EntryKind::Game } else { EntryKind::BuiltIn },
            name: program.name.clone(),
            about: first_line.split_once(": ").map_or(first_line, |(_, about)| about).into(),
            saved: None,
        }
    };
    ALL.iter().map(entry).collect()
}
