//! Lists, ranges and lines of text.

use hp67_machine::Step;

use crate::set::Set;

/// Each with the text by which its use is seen.
const GLOSSARY: [(&str, &str); 8] = [
    ("v1", "v1, v2 and so on are numbers that the program keeps on the stack."),
    ("R(I)", "R(I) is the register that I addresses: 0-9 are R0-R9, 10-19 are S0-S9, 20-24 are RA-RE and 25 is I."),
    ("S(I)", "S(I) is R(I) with the banks swapped: 0-9 are S0-S9, and 10-19 are R0-R9."),
    ("[banks swapped]", "In a line with [banks swapped], R0-R9 and S0-S9 change places until that line is done."),
    ("swap banks", "After `swap banks`, R0-R9 hold what S0-S9 held, and the other way round."),
    ("input", "`input` is X when the program goes on after a stop or pause, and `input.Y` is Y."),
    ("result", "`result` is X after the last call that stands on a line of its own, and `result.Y` is Y."),
    (
        "label I",
        "`label I` is label 0-9 for I = 0-9, A-E for 10-14 and a-e for 15-19. A negative I goes back so many steps.",
    ),
];

pub(super) fn glossary<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Vec<&'static str> {
    let used = GLOSSARY.into_iter().filter(|(sign, _)| lines.clone().any(|line| line.contains(sign)));
    used.map(|(_, meaning)| meaning).collect()
}

/// An author's text without line breaks or other control characters.
pub(super) fn one_line(text: &str) -> String {
    let is_blank = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(is_blank, " ").trim_end().into()
}

pub(super) fn listed<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// `009-012 041`
pub(super) fn step_ranges(steps: Set<Step>) -> String {
    listed(steps.ranges().into_iter().map(|(first, last)| range(first, last)), " ")
}

/// The same in at most two ranges, which may take in steps of other lines.
pub(super) fn step_span(steps: Set<Step>) -> String {
    const SMALLEST_GAP: usize = 4;
    let ranges = steps.ranges();
    let (Some(&(first, _)), Some(&(_, last))) = (ranges.first(), ranges.last()) else { return String::new() };
    let gaps = ranges.windows(2).map(|pair| (pair[0].1, pair[1].0));
    let width = |&(before, after): &(Step, Step)| after.number() - before.number();
    match gaps.filter(|gap| width(gap) > SMALLEST_GAP).max_by_key(width) {
        Some((before, after)) => format!("{} {}", range(first, before), range(after, last)),
        None => range(first, last),
    }
}

fn range(first: Step, last: Step) -> String {
    if first == last { first.to_string() } else { format!("{first}-{last}") }
}

/// Breaks a text at blanks into lines of at most so many characters. A longer word is cut.
pub(super) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let (mut lines, mut rest) = (Vec::new(), text);
    while let Some((end, _)) = rest.char_indices().nth(width) {
        let end = rest[..end].rfind(' ').filter(|&blank| blank > 0).unwrap_or(end);
        lines.push(rest[..end].to_owned());
        rest = rest[end..].trim_start();
    }
    lines.extend((!rest.is_empty() || lines.is_empty()).then(|| rest.to_owned()));
    lines
}
