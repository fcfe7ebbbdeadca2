//! What Tab makes of a line.

use std::collections::BTreeSet;
use std::path::{MAIN_SEPARATOR_STR, Path, is_separator};

use hp67_machine::{Code, Instruction};
use hp67_workbench::{Files, Source};

use super::command;
use crate::files::Disk;

const OTHER_KEYS: [&str; 11] = ["SST", "BST", "DEL", "CLPRGM", "PRPRGM", "PRGM", "RUN", "MAN", "NORM", "TRACE", "CARD"];

pub struct Completion {
    /// Completed as far as it is certain.
    pub line: String,
    /// What could stand at its end, if several things could.
    pub choices: Vec<String>,
}

impl Completion {
    pub fn of(line: &str) -> Self {
        match command::name_to_open(line) {
            Some(name) => {
                let (folder, start) = name.split_at(name.rfind(is_separator).map_or(0, |at| at + 1));
                Self::among(programs_and_files(folder, start), line, start, "")
            }
            None => {
                let start = line.rsplit([' ', '[']).next().unwrap_or_default();
                Self::among(keys_and_commands(start), line, start, " ")
            }
        }
    }

    /// The line ends in `start`, and a word that is complete gets the `ending`.
    fn among(choices: BTreeSet<String>, line: &str, start: &str, ending: &str) -> Self {
        let before = &line[..line.len() - start.len()];
        let (Some(first), Some(last)) = (choices.first(), choices.last()) else {
            return Self { line: line.into(), choices: Vec::new() };
        };
        if first == last {
            return Self { line: format!("{before}{first}{ending}"), choices: Vec::new() };
        }
        let common: String = first.chars().zip(last.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect();
        // A lone letter keeps its case, which tells `a` from `A`.
        let completed = if common.len() > start.len() { &common } else { start };
        Self { line: format!("{before}{completed}"), choices: choices.into_iter().collect() }
    }
}

fn keys_and_commands(start: &str) -> BTreeSet<String> {
    let heads = Instruction::all().filter_map(|instruction| Code::from(instruction).name().split(' ').next());
    let fits =
        |name: &&str| !start.is_empty() && name.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
    heads.chain(OTHER_KEYS).chain(command::names()).filter(fits).map(String::from).collect()
}

fn programs_and_files(folder: &str, start: &str) -> BTreeSet<String> {
    let built_in = Source::all_built_in().filter(|_| folder.is_empty()).map(|source| source.name().to_owned());
    let files = Disk.paths_in(Path::new(folder)).into_iter().filter_map(|path| {
        let name = path.file_name()?.to_str()?;
        Some(format!("{name}{}", if path.is_dir() { MAIN_SEPARATOR_STR } else { "" }))
    });
    let is_hidden = |name: &str| name.starts_with('.') && start.is_empty();
    built_in.chain(files).filter(|name| name.starts_with(start) && !is_hidden(name)).collect()
}
