//! The README and the manual: every `console` block is run in a shell, and every link is followed.

use std::path::{Path, PathBuf};
use std::process::Command;

use walkdir::WalkDir;

use crate::{Folder, HP67, WORKSPACE};

/// Runs a page's commands in one folder, and returns how many there were.
fn check(page: &Path) -> usize {
    let (text, folder) = (std::fs::read_to_string(page).unwrap(), Folder::new());
    let search_path = format!("{}:{}", Path::new(HP67).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let blocks = text.split("```console").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let exchanges: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for exchange in &exchanges {
        let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
        let script = format!("exec 2>&1; {}", command.replace("cargo run --", "hp67"));
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &script])
            .current_dir(folder.path("."))
            .env("PATH", &search_path)
            .env_remove("CLICOLOR_FORCE");
        let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
        // Editors trim the blank lines of tape.
        let lines = |text: &str| text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
        assert!(lines(&printed) == lines(shown), "{}: `{command}` prints\n{printed}", page.display());
    }
    exchanges.len()
}

/// The README and the pages under `docs`.
fn pages() -> Vec<PathBuf> {
    let files = WalkDir::new(Path::new(WORKSPACE).join("docs")).into_iter().map(|entry| entry.unwrap().into_path());
    let pages = files.filter(|file| file.extension().is_some_and(|extension| extension == "md"));
    pages.chain([Path::new(WORKSPACE).join("README.md")]).collect()
}

/// What GitHub calls each heading of a page.
fn anchors(page: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(page).unwrap().to_lowercase();
    let headings =
        text.lines().filter_map(|line| line.strip_prefix('#')).map(|line| line.trim_start_matches(['#', ' ']));
    headings.map(|heading| heading.replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-', "")).collect()
}

#[test]
fn commands_print_what_is_shown() {
    assert!(pages().iter().map(|page| check(page)).sum::<usize>() > 0);
}

#[test]
fn links_lead_somewhere() {
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let outside_code: String = text.split('`').step_by(2).collect();
        let links = outside_code.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_there = target.exists() && (anchor.is_empty() || anchors(&target).contains(&anchor.into()));
            assert!(is_there, "{}: {link}", page.display());
        }
    }
}
