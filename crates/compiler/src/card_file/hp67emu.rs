//! hp67emu's `.hp67card`: both tracks of a card in 250 bytes, with no title.

use hp67_machine::{Model, Side};

use super::card::{CardFile, CardSide, Written, cut_short};
use super::contents::{Contents, Holding};
use crate::{Diagnostic, Legends, Lint};

const SIGNATURE: &[u8] = b"HP67CARD";
const VERSION: u8 = 1;
/// The bits of a track's state.
const RECORDED: u8 = 1;
const PROTECTED: u8 = 2;
/// The signature, the version, the state of each track, and a zero.
const HEADING: usize = SIGNATURE.len() + 4;
/// Two words of 28 bits fill seven bytes.
const WORD_PAIR: usize = 7;
const TRACK: usize = Side::WORDS / 2 * WORD_PAIR;
const LENGTH: usize = HEADING + 2 * TRACK;

pub(super) fn detect(file: &[u8]) -> bool {
    file.starts_with(SIGNATURE)
}

/// The state of each track, once the file is known to have its layout.
fn states(file: &[u8]) -> Result<[u8; 2], Diagnostic> {
    let refuse = |message: String| Err(Diagnostic::error(message));
    let size = format!("it has {} bytes, and should have {LENGTH}", file.len());
    if !file.iter().zip(SIGNATURE).all(|(found, wanted)| found == wanted) {
        return refuse("the card file does not start with `HP67CARD`".into());
    }
    match *file.get(SIGNATURE.len()..).unwrap_or_default() {
        [version, ..] if version != VERSION => {
            refuse(format!("the card file has format version {version}, and hp67 reads only {VERSION}"))
        }
        _ if file.len() > LENGTH => refuse(format!("the card file is too long: {size}")),
        [_, first, second, zero, ..] if file.len() == LENGTH => match (first | second) & !(RECORDED | PROTECTED) | zero
        {
            0 => Ok([first, second]),
            _ => refuse(format!("the states of the tracks, {first:02x} {second:02x} {zero:02x}, are not a card's")),
        },
        _ => Err(cut_short(size)),
    }
}

pub(super) fn read(file: &[u8]) -> Result<Contents, Diagnostic> {
    let (states, mut tracks) = (states(file)?, Vec::new());
    for ((state, track), number) in states.into_iter().zip(file[HEADING..].chunks(TRACK)).zip(1..) {
        if state & RECORDED != 0 {
            let side = CardSide::from_words(words_of(track), "", Legends::default());
            tracks.push((number, side.map_err(|error| Diagnostic::error(format!("track {number}: {error}")))?));
        }
    }
    Ok(Contents { is_protected: states.iter().any(|state| state & PROTECTED != 0), ..cards_on(tracks)? })
}

/// A track is an end of the card. Only the headers say whether the two belong together.
fn cards_on(tracks: Vec<(u8, CardSide)>) -> Result<Contents, Diagnostic> {
    let (wholes, halves): (Vec<_>, Vec<_>) = tracks.into_iter().partition(|(_, track)| !track.side.has_partner());
    match (&wholes[..], &halves[..]) {
        ([], []) => Err(Diagnostic::error("the card is blank: neither track is recorded")),
        ([], [(_, half)]) => Ok(half.clone().into()),
        (_, [(_, one), (_, other)]) => {
            let card = CardFile::join(one.clone(), Some(other.clone()));
            card.map(Contents::from).map_err(|error| Diagnostic::error(error.to_string()))
        }
        _ => {
            let left_out = |(number, half): &(u8, CardSide)| {
                let message = format!("track {number} is left out: it is side {} of another card", half.side.number());
                Diagnostic::note(Lint::LeftOut, message)
            };
            let holdings = wholes.into_iter().map(|(_, whole)| Holding::Side(whole)).collect();
            Ok(Contents { holdings, notes: halves.iter().map(left_out).collect(), ..Contents::default() })
        }
    }
}

fn words_of(track: &[u8]) -> [u32; Side::WORDS] {
    std::array::from_fn(|at| {
        let pair = track[at / 2 * WORD_PAIR..][..WORD_PAIR].iter().fold(0, |pair, &byte| pair << 8 | u64::from(byte));
        (if at % 2 == 0 { pair >> 28 } else { pair & 0xfff_ffff }) as u32
    })
}

pub(super) fn write(card: &CardFile, _: Option<Model>) -> Written {
    let sides = card.card.sides();
    let second = if sides.len() == 2 { RECORDED } else { 0 };
    let mut file = [SIGNATURE, &[VERSION, RECORDED, second, 0]].concat();
    for pair in sides.iter().flat_map(Side::words).collect::<Vec<_>>().chunks(2) {
        file.extend(&(u64::from(pair[0]) << 28 | u64::from(pair[1])).to_be_bytes()[1..]);
    }
    file.resize(LENGTH, 0);
    Written { files: vec![file], notes: Vec::new() }
}
