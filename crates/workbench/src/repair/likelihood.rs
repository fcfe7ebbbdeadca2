//! Which slips people make when they copy a listing, and so which repair to name first.

use std::fmt;

use hp67_compiler::{Input, printable};
use hp67_machine::{Instruction, Key, Model, Program, Step};

use super::candidate::{Candidate, inputs};
use crate::example::Exchange;
use crate::keys::spell_strokes;

/// Likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Slip {
    Case,
    LookAlike,
    Doubled,
    KeyCode,
    Swapped,
    Missing,
    Extra,
    Other,
}

/// A change to one step or key. It prints in words.
#[derive(Debug)]
pub struct Repair {
    slip: Slip,
    /// It brings in a step that the program has nowhere else, or a key that the example never presses.
    is_foreign: bool,
    place: String,
    is: String,
    should_be: String,
}

const NOTHING: &str = "nothing";

impl Repair {
    pub(super) fn new(candidate: Candidate, program: &Program, exchanges: &[Exchange]) -> Self {
        let steps = program.codes();
        let at_step = |at: usize, slip, is: &str, should_be: &str, new: Option<Instruction>| Self {
            slip,
            is_foreign: new.is_some_and(|new| !steps.contains(&new.into())),
            place: format!("step {}", Step::wrapping(at + 1)),
            is: is.into(),
            should_be: should_be.into(),
        };
        match candidate {
            Candidate::Change(at, new) => {
                let slip = steps[at].instruction().map_or(Slip::Other, |old| confusion(old.into(), new.into()));
                at_step(at, slip, steps[at].name(), new.name(), Some(new))
            }
            Candidate::Insert(at, new) => at_step(at, Slip::Missing, NOTHING, new.name(), Some(new)),
            Candidate::Delete(at) => {
                let is_doubled = steps.get(at + 1) == Some(&steps[at]) || at > 0 && steps[at - 1] == steps[at];
                at_step(at, if is_doubled { Slip::Doubled } else { Slip::Extra }, steps[at].name(), NOTHING, None)
            }
            Candidate::Swap(at) => {
                let (first, second) = (steps[at], steps[at + 1]);
                at_step(at, Slip::Swapped, &format!("{first}, {second}"), &format!("{second}, {first}"), None)
            }
            Candidate::Key { exchange: index, key, to } => {
                let exchange = &exchanges[index];
                let strokes =
                    candidate.exchange(index, exchange).map(|changed| changed.keys.strokes).unwrap_or_default();
                let old = inputs(&exchange.keys.strokes).nth(key);
                let is_foreign =
                    !exchanges.iter().flat_map(|line| inputs(&line.keys.strokes)).any(|used| used == Input::Key(to));
                Self {
                    // The example shows how the program is used, so a key that it never presses is far-fetched.
                    slip: if let (Some(Input::Key(old)), false) = (old, is_foreign) {
                        confusion(old, to)
                    } else {
                        Slip::Other
                    },
                    is_foreign,
                    place: format!("line {}", exchange.line),
                    is: printable(&exchange.keys.text).into(),
                    should_be: spell_strokes(&strokes),
                }
            }
        }
    }

    pub(super) fn rank(&self) -> impl Ord + use<> {
        (self.slip, self.is_foreign)
    }
}

/// How one key could have been taken for the other.
fn confusion(one: Key, other: Key) -> Slip {
    let names = [one, other].map(|key| key.to_string());
    let differ_in_one_code = |model| match (one, other) {
        (Key::Instruction(one), Key::Instruction(other)) => {
            strsim::hamming(one.key_codes(model), other.key_codes(model)) == Ok(1)
        }
        (Key::User(_), Key::User(_)) => names.iter().all(|name| name.contains(char::is_uppercase)),
        _ => false,
    };
    if names[0].eq_ignore_ascii_case(&names[1]) {
        Slip::Case
    } else if look_alike(&names[0], &names[1]) {
        Slip::LookAlike
    } else if [Model::Hp67, Model::Hp97].into_iter().any(differ_in_one_code) {
        Slip::KeyCode
    } else {
        Slip::Other
    }
}

/// Whether two names differ only in what is easily misread.
fn look_alike(one: &str, other: &str) -> bool {
    const SHAPES: [&[&str]; 17] = [
        &["1", "I", "7"],
        &["(i)", "I", "1"],
        &["0", "D", "8", "6", "9"],
        &["8", "B", "3", "6"],
        &["5", "6"],
        &["4", "A"],
        &["c", "e"],
        &["b", "d", "6"],
        &["+", "/", "*"],
        &["-", "/", "+", "."],
        &["STO", "GTO"],
        &["GTO", "GSB"],
        &["=", "!=", "<=", ">", "<"],
        &["RDN", "RUP", "RND", "RTN"],
        &["LN", "LOG"],
        &["SF", "CF"],
        &["ISZ", "DSZ"],
    ];
    const PAIRS: [[&str; 2]; 7] = [
        ["X<>Y", "X<>I"],
        ["X<>Y", "X<=Y?"],
        ["X<>Y", "X!=Y?"],
        ["D->R", "R->D"],
        ["->HMS", "HMS->"],
        ["->P", "->R"],
        ["E^X", "EEX"],
    ];
    let is_misread = |shapes: &&[&str]| {
        let readings = shapes.iter().flat_map(|from| shapes.iter().map(move |to| (from, to)));
        readings.into_iter().any(|(from, to)| one.contains(from) && one.replacen(from, to, 1) == other)
    };
    let is_inverse = one.strip_prefix('A') == Some(other) || other.strip_prefix('A') == Some(one);
    SHAPES.iter().any(is_misread) || PAIRS.iter().any(|pair| pair.contains(&one) && pair.contains(&other)) || is_inverse
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let why = match self.slip {
            Slip::Case => "  (a label's case)",
            Slip::LookAlike => "  (look-alike names)",
            Slip::Doubled => "  (a doubled step: delete it)",
            Slip::KeyCode => "  (a key code one digit off)",
            Slip::Swapped => "  (swapped with the next)",
            Slip::Missing => "  (a missing step: insert it)",
            Slip::Extra => "  (an extra step: delete it)",
            Slip::Other => "",
        };
        write!(f, "{}: {} should be {}{why}", self.place, self.is, self.should_be)
    }
}
