//! What `play` tells a newcomer.

use hp67_workbench::player::Player;

use super::command::COMMANDS;

const KEYS: &str = "\
Keys
  Type them as HP's manuals write them, and press Return: 3 ENTER 4 +,
  2 SQRT, 5 STO + 1, DSP 4. A to E are the top row, and a to e the same
  keys shifted. Tab completes a name; Up and Down recall earlier lines.
  PRGM switches to editing, with SST, BST, GTO .nnn and DEL; RUN ends it.
  A PAUSE lasts about a second, and waits while you type keys for it.
  Ctrl-C stops a program. PgUp and PgDn move the paper.";

/// The program's own instructions, and then ours. A line that is too wide goes on under its own start.
pub fn lines(player: &Player, width: usize) -> Vec<String> {
    let commands = COMMANDS.map(|(form, key, purpose)| format!("  {form:19}{key:4}{purpose}"));
    let text = format!("{}\n\n{KEYS}\n\nCommands\n{}", player.loaded().notes.replace('\t', "  "), commands.join("\n"));
    let wrap = |line: &str| {
        let indent = " ".repeat((line.len() - line.trim_start().len()).min(width / 2));
        let lines = textwrap::wrap(line, textwrap::Options::new(width).subsequent_indent(&indent));
        lines.into_iter().map(String::from).collect::<Vec<_>>()
    };
    text.trim_start_matches('\n').lines().flat_map(wrap).collect()
}

pub fn welcome(player: &Player) -> String {
    let more = if player.loaded().notes.is_empty() { "help" } else { "this program's instructions" };
    format!("Type keys and press Return, such as: {}\nPress ? for {more}, and Ctrl-D to quit.", player.first_keys())
}
