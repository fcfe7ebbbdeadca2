//! Every `console` block of the README and the manual is run in a shell, and must print what it shows.

use std::path::Path;
use std::process::Command;

use crate::{Folder, HP67, WORKSPACE};

/// Runs a page's commands in one folder, and returns how many there were.
fn check(page: &Path) -> usize {
    let (text, folder) = (std::fs::read_to_string(page).unwrap(), Folder::new());
    let search_path = format!("{}:{}", Path::new(HP67).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let blocks = text.split("```console").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let exchanges: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for exchange in &exchanges {
        let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
        let script = format!("exec 2>&1; {}", command.replace("cargo run -q --release --", "hp67"));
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

#[test]
fn the_readme_s_commands() {
    assert!(check(&Path::new(WORKSPACE).join("README.md")) > 0);
}

#[test]
fn the_manual_s_commands() {
    let pages = std::fs::read_dir(Path::new(WORKSPACE).join("docs")).unwrap();
    assert!(pages.map(|page| check(&page.unwrap().path())).sum::<usize>() > 0);
}
