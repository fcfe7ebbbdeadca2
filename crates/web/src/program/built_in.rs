//! The programs that come with the page.

use std::sync::LazyLock;

use hp67_workbench::{Document, Source};

use super::open::OpenProgram;
use crate::storage::record::Home;

/// Those that a newcomer is offered first.
const GAMES: [&str; 3] = ["super-bagels", "queenboard", "lander"];

static ALL: LazyLock<Vec<(String, OpenProgram)>> = LazyLock::new(|| {
    let open = |source: Source| {
        let mut document = Document::default().with_text(&String::from_utf8_lossy(source.bytes()));
        document.is_strict = true;
        let mut program = OpenProgram::new("", document, Home::BuiltIn(source.name().into()));
        program.name = program.compiled().map(|compiled| compiled.title.clone()).unwrap_or_default();
        (source.name().into(), program)
    };
    Source::all_built_in().map(open).collect()
});

/// Each with its id.
pub fn all() -> &'static [(String, OpenProgram)] {
    &ALL
}

pub fn is_game(id: &str) -> bool {
    GAMES.contains(&id)
}

pub fn program(id: &str) -> Option<OpenProgram> {
    ALL.iter().find(|(own, _)| own == id).map(|(_, program)| program.clone())
}

/// The transcript of the built-in program with this title, which also tests an edited copy.
pub fn examples(title: &str) -> Option<String> {
    let (id, _) = ALL.iter().find(|(_, program)| program.name == title.trim_end_matches(" (edited)"))?;
    Some(String::from_utf8_lossy(Source::built_in(id)?.built_in_examples()?.bytes()).into())
}
