//! What `--help` says.

use crate::{Folder, hp67, snapshot};

/// The help that these arguments ask for, wrapped at the width that a pipe gets.
fn help(arguments: &[&str]) -> String {
    let output = Folder::new().command(arguments).env_remove("COLUMNS").output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap().replace("hp67.exe", "hp67");
    text.lines().map(|line| format!("{}\n", line.trim_end())).collect()
}

fn commands() -> Vec<String> {
    let help = help(&["--help"]);
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = lines.filter_map(|line| line.split_whitespace().next()).take_while(|&name| name != "help");
    names.map(String::from).collect()
}

/// A shared option gets its text in every command that takes it. The snapshot shows each place where it must be true.
#[test]
fn every_text_matches_the_snapshot() {
    let of_command = |command: &String| format!("\n$ hp67 {command} --help\n{}", help(&[command, "--help"]));
    snapshot("help", &(help(&["--help"]) + &commands().iter().map(of_command).collect::<String>()));
}

#[test]
fn every_command_has_an_example_and_completes() {
    let (commands, completions) = (commands(), hp67(&["completions", "bash"]).ok());
    assert!(commands.contains(&"run".into()) && commands.contains(&"completions".into()), "{commands:?}");
    for command in &commands {
        assert!(help(&[command, "-h"]).split("\nExample").nth(1).unwrap().contains(&format!("hp67 {command}")));
        assert!(completions.contains(command));
    }
}

#[test]
fn the_language_server_takes_the_hidden_option_that_editors_pass() {
    assert_eq!(hp67(&["lsp", "--stdio"]).ok(), "");
}
