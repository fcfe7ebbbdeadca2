//! Which file is the other side of a card: one that the user names, or one that names or titles show to be.

use std::path::{Path, PathBuf};

use hp67_compiler::{CardFormat, CardSide, Diagnostic, Holding, Remedy};

use super::remarks::Remarks;
use super::source::{Pairing, Source};
use super::store::Files;

/// A file that is a sound side of two.
struct Half {
    file: Source,
    side: CardSide,
    format: CardFormat,
}

impl Source {
    /// Gives one side of two its other side, and leaves any other file as it is.
    ///
    /// That is the first of the files that the user has `named` whose header fits, unless each of the two has a partner
    /// of its own. Failing that, it is the file in the same folder that the names, or else the titles, show to be.
    pub fn with_side_from(self, named: &[Self], files: &(impl Files + ?Sized)) -> Result<Self, Remarks> {
        let Some(half) = Half::of(&self).filter(|_| self.other_side().is_none()) else { return Ok(self) };
        let own = half.partner(files);
        let mut fitting = named.iter().filter_map(Half::of).filter(|other| half.side.completes(&other.side));
        let is_given_instead = |other: &Half| own.is_err() || other.partner(files).is_err();
        if let Some(other) = fitting.find(is_given_instead) {
            return Ok(self.paired_with(other.file, Pairing::Noted));
        }
        let why = match own {
            Ok((other, pairing)) => return Ok(self.paired_with(other, pairing)),
            Err(why) => why,
        };
        // A marked file that does not fit is taken all the same, so that opening the card says what is wrong with it.
        if let Some(marked) = half.marked(files)? {
            return Ok(self.paired_with(marked, Pairing::Marked));
        }
        let message = format!("side {} of the card is missing: {why}", half.other_number());
        let [first, second] = [1, 2].map(|side| half.format.side_marker(side));
        let help = format!("two files are a pair if their names differ only in `{first}` and `{second}`");
        Err(Remarks::new(self.name(), [Diagnostic::error(message).with_help(help).with_remedy(Remedy::NameOtherSide)]))
    }

    /// The same for files that the user has named in turn. A side looks for the other among the later ones, and each of
    /// the two then stands for the whole card.
    pub(super) fn with_sides_from(named: &[Self], files: &(impl Files + ?Sized)) -> Result<Vec<Self>, Remarks> {
        let mut partners: Vec<Option<&Self>> = vec![None; named.len()];
        let mut whole = Vec::new();
        for (at, file) in named.iter().enumerate() {
            let free: Vec<usize> = (at + 1..named.len()).filter(|&later| partners[later].is_none()).collect();
            let candidates = match partners[at] {
                _ if Half::of(file).is_none() => Vec::new(),
                Some(partner) => vec![partner.clone()],
                None => free.iter().map(|&later| named[later].clone()).collect(),
            };
            let card = file.clone().with_side_from(&candidates, files)?;
            let is_taken = |&later: &usize| card.other_side().is_some_and(|other| other.path() == named[later].path());
            if let (None, Some(later)) = (partners[at], free.into_iter().find(is_taken)) {
                partners[later] = Some(file);
            }
            whole.push(card);
        }
        Ok(whole)
    }

    /// What the other side of its card would look for it under, if it is one side of two.
    pub(super) fn side_keys(&self) -> Vec<String> {
        let keys = |half: Half| [half.name_keys(half.side.side.number()), half.title_keys(half.side.side.number())];
        Half::of(self).map(keys).unwrap_or_default().concat()
    }

    /// Whether its header makes it the other side of this one, whatever their names and titles.
    pub fn completes(&self, other: &Self) -> bool {
        Half::of(self).zip(Half::of(other)).is_some_and(|(own, other)| own.side.completes(&other.side))
    }

    /// Whether this file and the other can be side 1 and side 2 of one card, by their headers and titles.
    pub fn is_pair_with(&self, second: &Self) -> bool {
        Half::of(self)
            .zip(Half::of(second))
            .is_some_and(|(first, second)| first.other_number() == 2 && first.fits(&second))
    }
}

impl Half {
    fn of(file: &Source) -> Option<Self> {
        let format = file.card_format().ok()??;
        let Holding::Side(side) = format.read(file.bytes(), None).value? else { return None };
        Some(Self { file: file.clone(), side, format })
    }

    fn other_number(&self) -> u8 {
        3 - self.side.side.number()
    }

    /// Whether neither header nor title speaks against the other's being its other side.
    fn fits(&self, other: &Self) -> bool {
        self.side.completes(&other.side) && self.side.is_titled_like(&other.side)
    }

    fn stem(&self) -> &str {
        self.file.path().file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    /// The file in its folder that is shown to be its other side, or why none is.
    fn partner(&self, files: &(impl Files + ?Sized)) -> Result<(Source, Pairing), String> {
        let marked = self.marked(files).ok().flatten();
        if let Some(marked) = marked.filter(|marked| Self::of(marked).is_some_and(|marked| self.fits(&marked))) {
            return Ok((marked, Pairing::Marked));
        }
        let Some(other) = self.choose(files)? else {
            return Err(match self.marked_paths().first() {
                Some(path) => format!("there is no {}", path.display()),
                None => "no file beside it has a name or title that shows a pair".into(),
            });
        };
        // The other must have no better claim elsewhere.
        match other.choose(files) {
            Ok(Some(chosen)) if chosen.side.side == self.side.side => Ok((other.file.clone(), Pairing::Noted)),
            _ => Err(format!("it could be {}, but that may as well belong to another file", other.file.name())),
        }
    }

    /// The side that the names show to be its other, or else the one that the titles do.
    fn choose(&self, files: &(impl Files + ?Sized)) -> Result<Option<Self>, String> {
        let named = self.neighbours(self.name_keys(self.other_number()), files);
        let is_named_with = |other: &Self| self.side.is_named_with(self.stem(), &other.side, other.stem());
        if let Some(other) = only_side(named.filter(is_named_with))? {
            return Ok(Some(other));
        }
        let titled = self.neighbours(self.title_keys(self.other_number()), files);
        only_side(titled.filter(|other| self.side.is_titled_with(&other.side) && !self.is_marked_apart_from(other)))
    }

    /// The sides in its folder that have its extension and whose headers fit, in name order. Those without one of the keys
    /// may be missing.
    fn neighbours(&self, keys: Vec<String>, files: &(impl Files + ?Sized)) -> impl Iterator<Item = Self> {
        let own = self.file.path();
        let extension = |path: &Path| path.extension().map(|extension| extension.to_ascii_lowercase());
        let mut paths = files.sides_in(own.parent().unwrap_or(Path::new("")), &keys);
        paths.sort();
        let alike = paths.into_iter().filter(move |path| extension(path) == extension(own) && files.has(path));
        alike.filter_map(|path| Self::of(&files.read(&path).ok()?)).filter(|other| self.side.completes(&other.side))
    }

    /// Those of side 1 or 2 of its card, if the names show the pair.
    fn name_keys(&self, side: u8) -> Vec<String> {
        self.side.name_keys(self.stem()).iter().map(|key| format!("side {side}, name {key}")).collect()
    }

    /// The same, if the titles do.
    fn title_keys(&self, side: u8) -> Vec<String> {
        self.side.title_key().iter().map(|key| format!("side {side}, title {key}")).collect()
    }

    /// The file whose name differs from its own in the format's mark, such as `_1` and `_2`.
    fn marked(&self, files: &(impl Files + ?Sized)) -> Result<Option<Source>, Remarks> {
        self.marked_paths().iter().find(|path| files.has(path)).map(|path| files.read(path)).transpose()
    }

    fn marked_paths(&self) -> Vec<PathBuf> {
        let mark = self.format.side_marker(self.other_number());
        let path = |(before, after): (&str, &str)| self.file.path().with_file_name([before, &mark, after].concat());
        self.around_marks().into_iter().map(path).collect()
    }

    /// `a_1` and `b_2` say themselves that they are of two cards.
    fn is_marked_apart_from(&self, other: &Self) -> bool {
        let (own, others) = (self.around_marks(), other.around_marks());
        own.first().zip(others.first()).is_some_and(|((own, _), (others, _))| own != others)
    }

    /// What stands before and after each mark of its side in its name, the last first. One may stand in the middle, as
    /// in `GA1-07A_1 Super Bagels.hpp`.
    fn around_marks(&self) -> Vec<(&str, &str)> {
        let name = self.file.path().file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let mark = self.format.side_marker(self.side.side.number());
        let parts = name.rmatch_indices(&mark).map(|(at, _)| (&name[..at], &name[at + mark.len()..]));
        parts.filter(|(_, after)| !after.starts_with(|c: char| c.is_ascii_digit())).collect()
    }
}

/// The first, if any others are copies of it.
fn only_side(mut shown: impl Iterator<Item = Half>) -> Result<Option<Half>, String> {
    let Some(first) = shown.next() else { return Ok(None) };
    match shown.find(|rival| rival.side.side != first.side.side) {
        Some(rival) => Err(format!("it could be {} or {}", first.file.name(), rival.file.name())),
        None => Ok(Some(first)),
    }
}

#[cfg(test)]
mod tests {
    use hp67_compiler::{CardFile, ReadOptions, compile};

    use super::*;
    use crate::files::Collection;

    /// Files are written as `name=x1`, for side 1 of the card `x`. A capital is also its title, but `N` has that of `X`.
    /// The card `r` is in RAD.
    fn folder(files: &str) -> Vec<Source> {
        let file = |file: &str| {
            let (name, side) = file.split_once('=').unwrap();
            let (card, side) = (side.as_bytes()[0], side.as_bytes()[1] - b'1');
            let title = match card {
                b'N' => "@title X\n".into(),
                b'A'..=b'Z' => format!("@title {}\n", card as char),
                _ => String::new(),
            };
            let angle = if card == b'r' { "RAD" } else { "DEG" };
            let source = format!("{title}@angle {angle}\n{}", format!("RCL {}\n", card % 7).repeat(200));
            let card = CardFile::from(compile(&source).into_result().unwrap());
            let mut sides = card.write_for(CardFormat::Teenix, None).files;
            Source::new(format!("{name}.hpp"), sides.remove(side.into()))
        };
        files.split(", ").map(file).collect()
    }

    /// What is said on opening the first of the files.
    fn said(files: &str, named: Vec<Source>) -> String {
        let files = folder(files);
        let opened = files[0].clone().with_side_from(&named, &files[..]);
        let indexed = files[0].clone().with_side_from(&named, &Collection::new(&files, Path::new("")));
        assert_eq!(format!("{indexed:?}"), format!("{opened:?}"));
        let opened = opened.and_then(|source| Ok(source.program(&ReadOptions::default())?));
        let remarks = opened.map_or_else(|remarks| remarks, |opened| opened.warnings);
        remarks.diagnostics.iter().map(Diagnostic::message).collect()
    }

    #[test]
    fn names_in_each_known_habit_show_a_pair() {
        for [first, second] in [
            ["67-Math L17a", "67-Math L17b"],
            ["67-Math L07c", "67-Math L07d"],
            ["HP67diagA", "HP67diagB"],
            ["M Curve Fitting A", "M Curve Fitting B"],
            ["Z Diagnostic 15Ca", "Z Diagnostic 15Cb"],
            ["A17-Factors of N", "A18-Factors of N"],
            ["A00-Time Value of Money", "A01-n-i-Pmt-Pv-Fv"],
            ["Lucas-HP97-card-1", "Lucas-HP97-card-2"],
        ] {
            let said_of = |files: String| said(&format!("{files}, 67-Math L07a=y1, 67-Math L07b=y2"), Vec::new());
            assert_eq!(said_of(format!("{first}=x1, {second}=x2")), format!("side 2 is taken from {second}.hpp"));
            assert_eq!(said_of(format!("{second}=x2, {first}=x1")), format!("side 1 is taken from {first}.hpp"));
        }
        assert_eq!(said("a_1 b=x1, a_1 c=y2, a_2 b=x2", Vec::new()), "");
    }

    #[test]
    fn titles_show_a_pair() {
        for files in ["front=X1, back=X2", "front=X1, back=X2, other=Y2", "front=X1, back=X2, copy of back=X2"] {
            assert_eq!(said(files, Vec::new()), "side 2 is taken from back.hpp", "{files}");
        }
    }

    #[test]
    fn a_fitting_header_alone_shows_nothing() {
        for files in [
            "doubler=x1, tripler=y2",
            "doubler=X1, tripler=Y2",
            "doubler=X1, tripler=y2",
            "a=x1, b=y2",
            "game7=x1, game8=y2",
            "game11=x1, game12=y2",
            "L07b=x1, L07c=y2",
            "L07b=x1, L07a=y2",
            "bar=x1, bbr=y2",
            "game1=X1, game2=Y2",
            "A17-Factors=x1, A19-Factors=y2",
            "L17a=x1, L17b=r2",
        ] {
            let said = said(files, Vec::new());
            assert!(said.starts_with("side 2 of the card is missing: no file beside it"), "{files}: {said}");
        }
    }

    #[test]
    fn any_doubt_is_a_refusal() {
        for (files, why) in [
            ("a_1=x1, b_2=y2", "there is no a_2.hpp"),
            ("a_1=X1, b_2=N2", "there is no a_2.hpp"),
            ("front=X1, new=N2, old=X2", "it could be new.hpp or old.hpp"),
            ("old=X1, new=N1, back=X2", "it could be back.hpp, but that may as well belong to another file"),
            ("old=X1, newA=N1, newB=N2", "it could be newB.hpp, but that may as well belong to another file"),
        ] {
            assert_eq!(said(files, Vec::new()), format!("side 2 of the card is missing: {why}"), "{files}");
        }
    }

    #[test]
    fn a_named_side_settles_it() {
        assert_eq!(said("a=x1, b=x2, c=y2", folder("other=r2, c=y2")), "side 2 is taken from c.hpp");
        assert_eq!(said("a_1=x1, a_2=r2", folder("c=x2")), "side 2 is taken from c.hpp");
        assert_eq!(said("a=X1", folder("c=Y2")), "side 2 is taken from c.hpp, though its title is `Y`, not `X`");
    }

    #[test]
    fn a_named_side_of_another_whole_card_stays_with_that() {
        assert_eq!(said("a_1=x1, a_2=x2, b_1=y1, b_2=y2", folder("b_2=y2")), "");
        assert_eq!(said("gameA=x1, gameB=x2, b_1=y1, b_2=y2", folder("b_2=y2")), "side 2 is taken from gameB.hpp");
    }

    #[test]
    fn named_sides_pair_off_in_turn() {
        let cards = Source::with_sides_from(&folder("d=x1, c=x2, b=y1, a=y2"), &[][..]).unwrap();
        let others: Vec<_> = cards.iter().map(|card| card.other_side().unwrap().name()).collect();
        assert_eq!(others, ["c.hpp", "d.hpp", "a.hpp", "b.hpp"]);
    }

    #[test]
    fn files_given_at_once_make_each_card_once() {
        let cards = |files| {
            let names = |card: Source| [Some(&card), card.other_side()].map(|side| side.unwrap().name().to_owned());
            Source::paired(&folder(files)).into_iter().map(|card| card.map(names).ok()).collect::<Vec<_>>()
        };
        let pair = |names: [&str; 2]| Some(names.map(|name| format!("{name}.hpp")));
        assert_eq!(cards("b=X2, p_1=y1, a=X1, z=r1, p_2=y2"), [pair(["b", "a"]), pair(["p_1", "p_2"]), None]);
        assert_eq!(cards("doubler=x1, tripler=y2"), [None, None]);
    }
}
