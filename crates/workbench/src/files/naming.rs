//! Titles from the names of files, and names for files from titles.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use hp67_compiler::text::printable;

use super::source::Source;

/// What Windows keeps for its devices, the last two with a digit after them.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// A name without an extension that every system accepts, and a browser leaves as it is.
pub fn file_stem(title: &str) -> String {
    let words: Vec<&str> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").to_lowercase().chars().take(60).collect();
    match stem.as_str() {
        "" => "program".into(),
        _ if DEVICES.contains(&stem.trim_end_matches(|c: char| c.is_ascii_digit())) => stem + "-program",
        _ => stem,
    }
}

/// The names that are taken in one folder.
#[derive(Debug, Default)]
pub struct FileNames {
    taken: HashSet<String>,
    /// The last number that each stem was tried with.
    numbers: HashMap<String, usize>,
}

impl FileNames {
    /// The first of `title`, `title.2` and so on for which all of `names` are free. Those are then taken.
    pub fn claim(&mut self, title: &str, names: impl Fn(&str) -> Vec<String>) -> String {
        let plain = file_stem(title);
        let mut stem = plain.clone();
        while names(&stem).iter().any(|name| self.taken.contains(name)) {
            let number = self.numbers.entry(plain.clone()).or_insert(1);
            *number += 1;
            stem = format!("{plain}.{number}");
        }
        self.taken.extend(names(&stem));
        stem
    }
}

impl Source {
    /// What its name calls its card: that is without the extension, and without the mark of one side of a pair.
    pub(crate) fn card_name(&self) -> String {
        let own = self.stem();
        let shared = self.other_side().and_then(|other| without_side_mark(&own, &other.stem()));
        printable(&shared.unwrap_or(own)).into()
    }

    /// The title, or the card's name if the title is a part of that and was cut to fit.
    pub(crate) fn whole_title(&self, title: &str) -> String {
        // A replacement board keeps 20 bytes and x11-calc 35, less a blank or a part of a character at the end.
        let fills_its_room = matches!(title.len(), 19..=20 | 32..=35) && matches!(self.card_format(), Ok(Some(_)));
        let goes_on = |side: &Self| {
            let stem = side.stem().to_lowercase();
            stem.split_once(&title.to_lowercase()).is_some_and(|(_, rest)| !rest.is_empty())
        };
        if fills_its_room && self.sides().any(goes_on) { self.card_name() } else { title.into() }
    }

    fn stem(&self) -> String {
        Path::new(self.name()).file_stem().unwrap_or_default().to_string_lossy().into()
    }
}

/// `game` for `game_1` and `game_2`. Storage slots such as `A17` and `A18` are no marks.
fn without_side_mark(own: &str, other: &str) -> Option<String> {
    let ((at, mark), others_mark) = own.char_indices().zip(other.chars()).find(|((_, own), other)| own != other)?;
    let (before, after) = (&own[..at], &own[at + mark.len_utf8()..]);
    let is_in_number = mark.is_ascii_digit() && before.ends_with(|c: char| c.is_ascii_digit());
    let is_only_difference = other[at + others_mark.len_utf8()..] == *after;
    let name = [before.trim_end_matches(['_', '-', ' ']), after].concat();
    (is_only_difference && !is_in_number && !name.is_empty()).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_is_called_by_what_its_names_share() {
        for (names, called) in [
            (["GA1-07A_2 Bagels.hpp", "GA1-07A_1 Bagels.hpp"], "GA1-07A Bagels"),
            (["cards/L17a.hpp", "cards/L17b.hpp"], "L17"),
            (["A17-Factors.hpp", "A18-Factors.hpp"], "A17-Factors"),
            (["front.crd", "back.crd"], "front"),
        ] {
            let [one, other] = names.map(|name| Source::new(name, ""));
            assert_eq!(one.with_other_side(other).card_name(), called);
        }
    }

    #[test]
    fn no_name_is_given_twice() {
        let mut names = FileNames::default();
        assert_eq!(names.claim("Game", |stem| vec![format!("{stem}-1"), format!("{stem}-2")]), "game");
        let stems =
            ["Game 2", "GAME 2", "Game 3", "../..", "Aux"].map(|title| names.claim(title, |stem| vec![stem.into()]));
        assert_eq!(stems, ["game-2.2", "game-2.3", "game-3", "program", "aux-program"]);
    }
}
