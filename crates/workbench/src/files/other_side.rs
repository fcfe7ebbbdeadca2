//! Which file is the other side of a card. Nothing in a file names its partner, so headers and names must decide.

use std::path::Path;

use hp67_compiler::{CardFormat, CardSide, Diagnostic, Holding, Remedy};

use crate::{Remarks, Source};

/// The files beside one: its folder, or what was dropped together with it.
pub trait Beside {
    /// Their names, without any folder, in any order.
    fn names(&self) -> Vec<String>;

    /// The file of such a name, if there is one.
    fn file(&self, name: &str) -> Option<Result<Source, Remarks>>;

    /// What messages call the file of such a name, even if there is none.
    fn full_name(&self, name: &str) -> String {
        name.into()
    }
}

impl Beside for [Source] {
    fn names(&self) -> Vec<String> {
        self.iter().map(|source| source.file_name().into()).collect()
    }

    fn file(&self, name: &str) -> Option<Result<Source, Remarks>> {
        self.iter().find(|source| source.file_name() == name).cloned().map(Ok)
    }
}

/// What made a file the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pairing {
    /// The names differ only in the number of the side.
    Marked,
    /// The user named it, or it is the neighbour in name order.
    ByHeader,
}

impl Source {
    /// Gives one side of two its other side, and leaves any other file as it is.
    ///
    /// That is the file beside it whose name differs in the format's mark, such as `_1` and `_2`. Failing that, it is
    /// the first of the files that the user has `named` whose header fits. Failing that, it is the
    /// neighbour in name order whose header fits, unless another file could be meant.
    pub fn with_side_from(self, named: &[Self], beside: &(impl Beside + ?Sized)) -> Result<Self, Remarks> {
        let Some((half, format)) = self.half().filter(|_| self.other_side().is_none()) else { return Ok(self) };
        let marked_names = marked_names(self.file_name(), format, half.side.number());
        let marked = marked_names.iter().find_map(|name| beside.file(name));
        let fits = |other: &CardSide| half.completes(other);

        let marked_half = marked.as_ref().and_then(|marked| marked.as_ref().ok()?.half());
        if !marked_half.is_some_and(|(other, _)| fits(&other) && half.is_titled_like(&other))
            && let Some(other) = named.iter().find(|other| other.half().is_some_and(|(other, _)| fits(&other)))
        {
            return Ok(self.paired_with(other.clone(), Pairing::ByHeader));
        }
        // A marked file that does not fit is taken all the same, so that opening the card says what is wrong with it.
        if let Some(marked) = marked {
            return Ok(self.paired_with(marked?, Pairing::Marked));
        }
        let why = match NameOrder::around(&self, format, beside).neighbour(&half) {
            Neighbour::Sure(other) => return Ok(self.paired_with(other, Pairing::ByHeader)),
            Neighbour::Doubtful(why) => why,
            Neighbour::None => match marked_names.first() {
                Some(name) => format!("there is no {}", beside.full_name(name)),
                None if half.side.number() == 1 => "it is not the next file in name order".into(),
                None => "it is not the file before this one in name order".into(),
            },
        };
        let message = format!("side {} of the card is missing: {why}", 3 - half.side.number());
        Err(Remarks::new(self.name(), [Diagnostic::error(message).with_remedy(Remedy::NameOtherSide)]))
    }

    /// The same for files that the user has named in turn, each with those beside it. A side looks for the other among
    /// the later ones, and each of the two then stands for the whole card.
    pub fn with_sides_from<B: Beside + ?Sized>(named: &[(Self, &B)]) -> Result<Vec<Self>, Remarks> {
        let mut partners: Vec<Option<&Self>> = vec![None; named.len()];
        let mut whole = Vec::new();
        for (at, (file, beside)) in named.iter().enumerate() {
            let free: Vec<usize> = (at + 1..named.len()).filter(|&later| partners[later].is_none()).collect();
            let candidates = match partners[at] {
                _ if file.half().is_none() => Vec::new(),
                Some(partner) => vec![partner.clone()],
                None => free.iter().map(|&later| named[later].0.clone()).collect(),
            };
            let card = file.clone().with_side_from(&candidates, *beside)?;
            let is_taken =
                |&later: &usize| card.other_side().is_some_and(|other| other.name() == named[later].0.name());
            if let (None, Some(later)) = (partners[at], free.into_iter().find(is_taken)) {
                partners[later] = Some(file);
            }
            whole.push(card);
        }
        Ok(whole)
    }

    /// Puts together the pairs among files that were given at once, and returns each card or other file once.
    /// Two files alone are taken as named for each other.
    pub fn paired(files: &[Self]) -> Vec<Result<Self, Remarks>> {
        let mut paired: Vec<Result<Self, Remarks>> = Vec::new();
        for file in files {
            let is_taken = |card: &Self| card.other_side().is_some_and(|other| other.name() == file.name());
            if !paired.iter().flatten().any(is_taken) {
                let named = if files.len() == 2 { files } else { &[] };
                paired.push(file.clone().with_side_from(named, files));
            }
        }
        paired
    }

    /// Whether this file and the other are side 1 and side 2 of one card, by their headers and titles.
    pub fn is_pair_with(&self, second: &Self) -> bool {
        self.half().zip(second.half()).is_some_and(|((first, _), (second, _))| {
            first.side.number() == 1 && first.completes(&second) && first.is_titled_like(&second)
        })
    }

    /// What it holds, if that is a sound side of two.
    fn half(&self) -> Option<(CardSide, CardFormat)> {
        let format = self.card_format().ok()??;
        let Holding::Side(half) = format.read(self.bytes(), None).value? else { return None };
        Some((half, format))
    }

    fn file_name(&self) -> &str {
        Path::new(self.name()).file_name().and_then(|name| name.to_str()).unwrap_or_default()
    }
}

/// What stands before and after each mark of a side in a name, the last first. One may stand in the middle, as in
/// `GA1-07A_1 Super Bagels.hpp`.
fn around_marks(name: &str, format: CardFormat, side: u8) -> Vec<(&str, &str)> {
    let mark = format.side_marker(side);
    let parts = name.rmatch_indices(&mark).map(|(at, _)| (&name[..at], &name[at + mark.len()..]));
    parts.filter(|(_, after)| !after.starts_with(|c: char| c.is_ascii_digit())).collect()
}

/// The names that the partner of this side would have by the format's marks.
fn marked_names(name: &str, format: CardFormat, side: u8) -> Vec<String> {
    let other = format.side_marker(3 - side);
    around_marks(name, format, side).into_iter().map(|(before, after)| [before, &other, after].concat()).collect()
}

enum Neighbour {
    Sure(Source),
    /// With the reason.
    Doubtful(String),
    None,
}

/// The files of one extension in name order, as seen from one of them. In every known collection, side 2 follows side 1.
struct NameOrder<'b, B: ?Sized> {
    beside: &'b B,
    format: CardFormat,
    names: Vec<String>,
    own: usize,
}

impl<'b, B: Beside + ?Sized> NameOrder<'b, B> {
    fn around(file: &Source, format: CardFormat, beside: &'b B) -> Self {
        let own = file.file_name();
        let extension = |name: &str| Path::new(name).extension().map(|extension| extension.to_ascii_lowercase());
        let mut names = beside.names();
        // Some systems open a file whose name was typed in the wrong case.
        let listed =
            names.iter().filter(|name| name.eq_ignore_ascii_case(own)).max_by_key(|name| *name == own).cloned();
        names.retain(|name| listed.is_some() && extension(name) == extension(own));
        names.sort_by_cached_key(|name| (sort_key(name), name.clone()));
        let own = names.iter().position(|name| Some(name) == listed.as_ref()).unwrap_or(0);
        Self { beside, format, names, own }
    }

    /// The file so many places on, if it is a side of two.
    fn half_at(&self, offset: isize) -> Option<(Source, CardSide)> {
        let file = self.beside.file(self.names.get(self.own.checked_add_signed(offset)?)?)?.ok()?;
        let (half, _) = file.half()?;
        Some((file, half))
    }

    /// The offset of the neighbour that completes the side at an offset, with what it holds.
    fn partner_of(&self, offset: isize, half: &CardSide) -> Option<(isize, Source, CardSide)> {
        let place = offset + if half.side.number() == 1 { 1 } else { -1 };
        let (file, other) = self.half_at(place).filter(|(_, other)| half.completes(other))?;
        Some((place, file, other))
    }

    fn neighbour(&self, half: &CardSide) -> Neighbour {
        let Some((place, file, other)) = self.partner_of(0, half) else { return Neighbour::None };
        // `a_1` and `b_2` say themselves that they are of two cards.
        let [own_marks, other_marks] = [(&*self.names[self.own], half), (file.file_name(), &other)]
            .map(|(name, half)| around_marks(name, self.format, half.side.number()));
        if own_marks.first().zip(other_marks.first()).is_some_and(|((own, _), (other, _))| own != other) {
            return Neighbour::None;
        }

        // A side just outside the two that has no partner of its own could stand in for one of them.
        for outside in [-place, 2 * place] {
            let Some((rival_file, rival)) = self.half_at(outside) else { continue };
            let is_for_this = rival.side.number() != half.side.number();
            let (kept, replaced) = if is_for_this { (half, &other) } else { (&other, half) };
            let is_ruled_out_by_title = half.is_titled_like(&other) && !kept.is_titled_like(&rival);
            let has_own_partner = self.partner_of(outside, &rival).is_some();
            if kept.completes(&rival) && rival.side != replaced.side && !is_ruled_out_by_title && !has_own_partner {
                let (name, rival) = (file.name(), rival_file.name());
                return Neighbour::Doubtful(match is_for_this {
                    true => format!("it could be {name} or {rival}"),
                    false => format!("it could be {name}, but that may as well belong to {rival}"),
                });
            }
        }
        Neighbour::Sure(file)
    }
}

/// Orders names as a file manager does: whatever their case, and `9` before `10`.
fn sort_key(name: &str) -> Vec<u8> {
    const WIDEST_NUMBER: usize = 20;
    let name = name.to_lowercase();
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padded = runs.flat_map(|run| {
        let zeros = if run[0].is_ascii_digit() { WIDEST_NUMBER.saturating_sub(run.len()) } else { 0 };
        std::iter::repeat_n(b'0', zeros).chain(run.iter().copied())
    });
    padded.collect()
}

#[cfg(test)]
mod tests {
    use hp67_compiler::{CardFile, ReadOptions, compile};

    use super::*;

    /// Files are written as `name=x1`, for side 1 of the card `x`. A capital is also its title, and `r` is in RAD.
    fn folder(files: &str) -> Vec<Source> {
        let file = |file: &str| {
            let (name, side) = file.split_once('=').unwrap();
            let (card, side) = (side.as_bytes()[0], side.as_bytes()[1] - b'1');
            let title = if card.is_ascii_uppercase() { format!("@title {}\n", card as char) } else { String::new() };
            let angle = if card == b'r' { "RAD" } else { "DEG" };
            let source = format!("{title}@angle {angle}\n{}", format!("RCL {}\n", card % 10).repeat(200));
            let mut sides = CardFile::from(compile(&source).into_result().unwrap()).write(CardFormat::Teenix);
            Source::new(format!("{name}.hpp"), sides.remove(side.into()))
        };
        files.split(", ").map(file).collect()
    }

    /// What is said on opening the first of the files.
    fn said(files: &str, named: Vec<Source>) -> String {
        let files = folder(files);
        let opened = files[0].clone().with_side_from(&named, &files[..]);
        let opened = opened.and_then(|source| Ok(source.program(&ReadOptions::default())?));
        let remarks = opened.map_or_else(|remarks| remarks, |opened| opened.warnings);
        remarks.diagnostics.iter().map(Diagnostic::message).collect()
    }

    #[test]
    fn the_neighbour_is_taken_where_nothing_else_can_be_meant() {
        for (files, remark) in [
            ("L17a=x1, L16a=y1, L16b=y2, L17b=x2, L18a=z1, L18b=z2", "side 2 is taken from L17b.hpp"),
            ("L17b=x2, L16a=y1, L16b=y2, L17a=x1, L18a=z1, L18b=z2", "side 1 is taken from L17a.hpp"),
            ("A9 fit=x1, a10 fit=x2, A11=r2", "side 2 is taken from a10 fit.hpp"),
            ("a=X1, b=X2, c=Y2", "side 2 is taken from b.hpp"),
            ("a=x1, b=x2, copy of b=x2", "side 2 is taken from b.hpp"),
            ("A00=X1, A01=Y2", "side 2 is taken from A01.hpp, though its title is `Y`, not `X`"),
            ("a_1 b=x1, a_1 c=y2, a_2 b=x2", ""),
        ] {
            assert_eq!(said(files, Vec::new()), remark, "{files}");
        }
    }

    #[test]
    fn any_doubt_is_a_refusal() {
        for (files, why) in [
            ("a=x1, b=r2", "it is not the next file in name order"),
            ("a=x1, b=y1, c=y2", "it is not the next file in name order"),
            ("a=x2, b=x1", "it is not the file before this one in name order"),
            ("a_1=x1, b_2=y2", "there is no a_2.hpp"),
            ("a=x1, b=x2, c=y2", "it could be b.hpp or c.hpp"),
            ("b=x1, a=y2, c=x2", "it could be c.hpp or a.hpp"),
            ("c=x2, a=y1, b=x1", "it could be b.hpp or a.hpp"),
            ("b=x1, a=y1, c=x2", "it could be c.hpp, but that may as well belong to a.hpp"),
        ] {
            let said = said(files, Vec::new());
            assert!(said.ends_with(&format!("of the card is missing: {why}")), "{files}: {said}");
        }
    }

    #[test]
    fn a_named_side_settles_it() {
        assert_eq!(said("a=x1, b=x2, c=y2", folder("other=r2, c=y2")), "side 2 is taken from c.hpp");
        assert_eq!(said("a_1=x1, a_2=r2", folder("c=x2")), "side 2 is taken from c.hpp");
        assert_eq!(said("a_1=x1, a_2=x2", folder("c=y2")), "");
    }

    #[test]
    fn named_sides_pair_off_in_turn() {
        let named: Vec<_> = folder("d=x1, c=x2, b=y1, a=y2").into_iter().map(|file| (file, &[][..])).collect();
        let cards = Source::with_sides_from(&named).unwrap();
        let others: Vec<_> = cards.iter().map(|card| card.other_side().unwrap().name()).collect();
        assert_eq!(others, ["c.hpp", "d.hpp", "a.hpp", "b.hpp"]);
    }

    #[test]
    fn a_setup_finds_the_other_side_among_its_files() {
        let session = crate::Setup::default().with_program("b.hpp").start_among(&folder("a=x1, b=x2")).unwrap();
        assert_eq!(session.calculator().program().codes().len(), 200);
    }

    #[test]
    fn files_given_at_once_make_each_card_once() {
        let cards = |files| {
            let names = |card: Source| [Some(&card), card.other_side()].map(|side| side.unwrap().name().to_owned());
            Source::paired(&folder(files)).into_iter().map(|card| card.map(names).ok()).collect::<Vec<_>>()
        };
        let pair = |names: [&str; 2]| Some(names.map(|name| format!("{name}.hpp")));
        assert_eq!(cards("b=x2, p_1=y1, a=x1, z=r1, p_2=y2"), [pair(["b", "a"]), pair(["p_1", "p_2"]), None]);
        assert_eq!(cards("front=x1, back=x2"), [pair(["front", "back"])]);
    }
}
