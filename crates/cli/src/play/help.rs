//! What `play` tells a newcomer.

use hp67_compiler::Compiled;

use super::command::COMMANDS;

const KEYS: &str = "\
Keys
  Type them as HP's manuals write them, and press Return: 3 ENTER 4 +,
  2 SQRT, 5 STO + 1, DSP 4. A to E are the top row, and a to e the same
  keys shifted. Tab completes a name; Up and Down recall earlier lines.
  PRGM switches to editing, with SST, BST, GTO .nnn and DEL; RUN ends it.
  A PAUSE lasts about a second, and waits while you type keys for it.
  Ctrl-C stops a program. PgUp and PgDn move the paper.";

/// The program's own instructions, and then ours.
pub fn text(program: &Compiled) -> String {
    let commands = COMMANDS.map(|(form, key, purpose)| format!("  {form:19}{key:4}{purpose}"));
    let text = format!("{}\n\n{KEYS}\n\nCommands\n{}", program.notes.replace('\t', "  "), commands.join("\n"));
    text.trim_start_matches('\n').into()
}

pub fn welcome(program: &Compiled) -> String {
    let has_steps = !program.card.program.instructions().is_empty();
    let quoted = program.notes.split('`').nth(1).filter(|keys| hp67_compiler::parse_keys(keys).value.is_some());
    let example = quoted.unwrap_or(if has_steps { "5 A" } else { "3 ENTER 4 +" });
    let more = if program.notes.is_empty() { "help" } else { "this program's instructions" };
    format!("Type keys and press Return, such as: {example}\nPress ? for {more}, and Ctrl-D to quit.")
}
