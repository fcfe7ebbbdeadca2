//! What `play` tells a newcomer.

use std::path::Path;

use hp67_compiler::ReadOptions;
use hp67_workbench::Source;
use hp67_workbench::player::{Block, Player, first_keys_on_page};

use super::command::COMMANDS;
use crate::files::existing;

const KEYS: &str = "\
Keys
  Type them as HP's manuals write them, and press Return: 3 ENTER 4 +,
  2 SQRT, 5 STO + 1, DSP 4. A to E are the top row, and a to e the same
  keys shifted. Tab completes a name; Up and Down recall earlier lines.
  PRGM switches to editing, with SST, BST, GTO .nnn and DEL; RUN ends it.
  A PAUSE lasts about a second, and waits while you type keys for it.
  Ctrl-C stops a program. PgUp and PgDn move the paper.";

pub const HOW_TO_LOAD: &str = "Type :load and a name or a file, such as :load super-bagels, and press Return.";
const COLUMN_GAP: &str = "  ";

/// The program's own instructions, and then ours.
pub fn lines(player: &Player, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for block in Block::all_of(&player.loaded().notes) {
        match block {
            Block::Text(text) => lines.extend(text.iter().flat_map(|line| wrapped(&line.replace('\t', "  "), width))),
            Block::Table(rows) => lines.extend(table_lines(&rows, width)),
        }
        lines.push(String::new());
    }
    let commands = COMMANDS.map(|(form, key, purpose)| format!("  {form:19}{key:4}{purpose}"));
    lines.extend(format!("{KEYS}\n\nCommands\n{}", commands.join("\n")).lines().flat_map(|line| wrapped(line, width)));
    lines
}

/// A line that is too wide goes on under its own start.
pub fn wrapped(line: &str, width: usize) -> Vec<String> {
    let indent = " ".repeat((line.len() - line.trim_start().len()).min(width / 2));
    let lines = textwrap::wrap(line, textwrap::Options::new(width).subsequent_indent(&indent));
    lines.into_iter().map(String::from).collect()
}

/// A cell that is too wide goes on in its own column.
fn table_lines(rows: &[Vec<String>], width: usize) -> Vec<String> {
    let widths = column_widths(rows, width);
    let mut lines = Vec::new();
    for row in rows {
        let cells: Vec<_> =
            row.iter().zip(&widths).map(|(cell, &width)| (textwrap::wrap(cell, width), width)).collect();
        for at in 0..cells.iter().map(|(parts, _)| parts.len()).max().unwrap_or(0) {
            let padded = cells.iter().map(|(parts, width)| format!("{:width$}", parts.get(at).map_or("", |part| part)));
            lines.push(padded.collect::<Vec<_>>().join(COLUMN_GAP).trim_end().into());
        }
    }
    lines
}

/// The widest columns give way until the table fits.
fn column_widths(rows: &[Vec<String>], width: usize) -> Vec<usize> {
    let count = rows.iter().map(Vec::len).max().unwrap_or(0).min(width);
    let widest = |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.chars().count()).max();
    let wanted: Vec<usize> = (0..count).map(|column| widest(column).unwrap_or(0)).collect();
    let within = |most: usize| wanted.iter().map(move |&wanted| wanted.clamp(1, most));
    let fits =
        |&most: &usize| within(most).map(|own| own + COLUMN_GAP.len()).sum::<usize>() <= width + COLUMN_GAP.len();
    within((1..=width).rev().find(fits).unwrap_or(1)).collect()
}

/// The name of each built-in program, and the first line of its instructions without the title.
pub fn programs() -> Vec<(String, String)> {
    let entry = |source: Source| {
        let notes = source.program(&ReadOptions::default()).map(|opened| opened.value.notes).unwrap_or_default();
        let line = notes.lines().next().unwrap_or_default();
        (source.name().into(), line.split_once(": ").map_or(line, |(_, purpose)| purpose).into())
    };
    Source::all_built_in().map(entry).collect()
}

/// `file` is where the program came from.
pub fn welcome(player: &Player, file: Option<&Path>) -> String {
    let Some(file) = file else {
        return format!("{HOW_TO_LOAD}\nOr just calculate, such as: {}", player.first_keys());
    };
    let keys = match player.first_keys() {
        "" => existing(file).and_then(|page| first_keys_on_page(&page, player.loaded())),
        keys => Some(keys.into()),
    };
    let example = keys.map_or(".".into(), |keys| format!(", such as: {keys}"));
    let more = if player.loaded().notes.is_empty() { "help" } else { "this program's instructions" };
    format!("Type keys and press Return{example}\nPress ? for {more}, and Ctrl-D to quit.")
}
