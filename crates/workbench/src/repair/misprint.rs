//! Making a repair in the keys of an example.

use super::outcome::Repair;
use super::place::SlipPlace;

impl Repair {
    /// The text of a transcript or page with its keys repaired. None if no keys are to change, or they cannot be found.
    pub fn made_in_examples(&self, text: &str) -> Option<String> {
        let mut lines: Vec<String> = text.split('\n').map(Into::into).collect();
        let mut is_changed = false;
        for change in self.changes() {
            let SlipPlace::Line(_, number) = change.place else { continue };
            // A step that was put in or taken out above the examples has moved them by a line.
            let near = (0..lines.len()).filter(|at| (at + 1).abs_diff(number) < self.changes().len());
            let replaced = near.filter_map(|at| Some((at, replace_words(&lines[at], &change.is, &change.should_be)?)));
            let (at, line) = replaced.min_by_key(|(at, _)| (at + 1).abs_diff(number))?;
            lines[at] = line;
            is_changed = true;
        }
        is_changed.then(|| lines.join("\n"))
    }
}

/// Finds the old words however far apart they stand, and with any brackets that a page sets around a key.
fn replace_words(line: &str, old: &str, new: &str) -> Option<String> {
    // The prompt of a transcript, and brackets that are not for a pause.
    let is_markup = |c: char| "[]>".contains(c) && !old.contains('[') && !old.contains(c);
    let is_gap = |c: char| c.is_whitespace() || is_markup(c);
    let start_of = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    let words: Vec<_> = line.split(is_gap).filter(|word| !word.is_empty()).collect();
    let old: Vec<&str> = old.split_whitespace().collect();
    let new: Vec<&str> = new.split_whitespace().collect();
    let found = words.windows(old.len().max(1)).find(|window| *window == old)?;
    // Only the words that differ are written again, so that the columns stay.
    let same = old.iter().zip(&new).take(old.len().min(new.len()).checked_sub(1)?).take_while(|(a, b)| a == b).count();
    let rest = old[same + 1..].iter().rev().zip(new[same + 1..].iter().rev()).take_while(|(a, b)| a == b).count();
    let first = found[same];
    let last = found[old.len() - 1 - rest];
    let middle = new[same..new.len() - rest].join(" ");
    Some([&line[..start_of(first)], &middle, &line[start_of(last) + last.len()..]].concat())
}

#[cfg(test)]
mod tests {
    use super::replace_words;

    #[test]
    fn only_the_words_that_differ_change() {
        let replace = |line| replace_words(line, "5293 E", "5203 E");
        assert_eq!(replace("> 5293 E").as_deref(), Some("> 5203 E"));
        assert_eq!(replace("  5293   [E]    30.5203").as_deref(), Some("  5203   [E]    30.5203"));
        assert_eq!(replace("15293 E"), None);
        assert_eq!(replace_words("1 2 A  3.", "1 2 A", "1 STO 2 A").as_deref(), Some("1 STO 2 A  3."));
    }
}
