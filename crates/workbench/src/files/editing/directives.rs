//! Setting the lines of source that state a title, a mode or an allowed doubt.

/// The text with `line` in place of its directives of this name, or without them. A new one stands after the opening
/// comments, which are the program's instructions.
pub fn set(text: &str, name: &str, line: Option<&str>) -> String {
    let mut lines: Vec<&str> = text.split('\n').collect();
    let place = lines.iter().position(|line| is_directive(line, name));
    lines.retain(|line| !is_directive(line, name));
    if let Some(line) = line {
        lines.insert(place.unwrap_or_else(|| place_for_new(&lines)), line);
    }
    lines.join("\n")
}

/// The text with one more directive.
pub fn add(text: &str, line: &str) -> String {
    let mut lines: Vec<&str> = text.split('\n').collect();
    lines.insert(place_for_new(&lines), line);
    lines.join("\n")
}

pub fn has(text: &str, name: &str) -> bool {
    text.lines().any(|line| is_directive(line, name))
}

/// Whether a line of source holds no step.
pub fn is_stepless(line: &str) -> bool {
    is_comment_or_blank(line) || line.trim_start().starts_with('@')
}

fn is_comment_or_blank(line: &str) -> bool {
    line.trim().is_empty() || [";", "#", "//"].iter().any(|marker| line.trim_start().starts_with(marker))
}

fn is_directive(line: &str, name: &str) -> bool {
    let first_word = line.split_whitespace().next().and_then(|word| word.strip_prefix('@'));
    first_word.is_some_and(|word| word.eq_ignore_ascii_case(name))
}

fn place_for_new(lines: &[&str]) -> usize {
    let opening = &lines[..lines.iter().take_while(|line| is_stepless(line)).count()];
    let after_directives = opening.iter().rposition(|line| !is_comment_or_blank(line)).map(|last| last + 1);
    after_directives.unwrap_or(opening.len().min(lines.len().saturating_sub(1)))
}
