//! `test --update`: new expectations in the old text.

use std::collections::BTreeMap;

use super::Line;
use super::read::split_comment;
use crate::example::{Exchange, Expected};

/// The text with each exchange's lines replaced by those found. Comments stay, and so do lines that still match.
pub fn updated(text: &str, found: &[(&Exchange, Vec<Line>)]) -> String {
    let old: Vec<&str> = text.lines().collect();
    // What takes the place of a line, by its number.
    let mut replacements: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    for (exchange, lines) in found {
        let Expected::Lines(expected) = &exchange.expected else { continue };
        let same = |((_, old), new): &(&(usize, Line), &Line)| old.matches(new);
        let head = expected.iter().zip(lines).take_while(same).count();
        let tail = expected[head..].iter().rev().zip(lines[head..].iter().rev()).take_while(same).count();
        let mut fresh = lines[head..lines.len() - tail].iter();
        for (number, was) in &expected[head..expected.len() - tail] {
            let comment = split_comment(old[number - 1]).1;
            let replacement = match fresh.next() {
                Some(line) if line.matches(was) => Some(old[number - 1].to_owned()),
                Some(line) => Some(format!("{line}{comment}")),
                None => (!comment.is_empty()).then(|| comment.trim_start().to_owned()),
            };
            replacements.insert(*number, replacement.into_iter().collect());
        }
        let last = expected[..expected.len() - tail].last().map_or(exchange.line, |(number, _)| *number);
        replacements.entry(last).or_insert_with(|| vec![old[last - 1].into()]).extend(fresh.map(Line::to_string));
    }
    let lines =
        old.iter().zip(1..).flat_map(|(&line, number)| replacements.remove(&number).unwrap_or(vec![line.into()]));
    lines.map(|line| line + "\n").collect()
}
