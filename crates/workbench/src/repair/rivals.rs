//! How to find out which of several repairs is the original.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use hp67_compiler::{Input, Stroke};
use hp67_machine::{Digit, Instruction, Key, Operand, Primary, UserKey};

use super::edit::Edit;
use super::{Place, Repair, Search};
use crate::session::Answer;
use crate::session::keys::spell_strokes;
use crate::{Keys, Session};

/// So many of the likeliest repairs count as rivals.
const RIVALS: usize = 5;
/// An altered line of keys may show its effect only so many lines later.
const MOST_LINES: usize = 8;
/// The steps and keys for the whole hunt, and the steps for one line.
const MOST_WORK: u64 = 250_000;
const BUDGET: u64 = 20_000;

/// What tells the likeliest repairs apart.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rivals {
    /// The places in which they differ, which are those to look up in the original.
    pub places: Vec<Place>,
    /// Keys to which they answer differently, if any were found.
    pub probe: Option<Probe>,
}

/// Keys to press on a sound copy of the program, or to work out by hand.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Probe {
    /// The last line of the example to be pressed before them, if any.
    pub after: Option<Place>,
    /// Lines of keys.
    pub keys: Vec<String>,
    /// For each of the likeliest repairs, all that the last line prints and shows, and then the display.
    pub answers: Vec<Vec<String>>,
}

impl Search {
    /// `repairs` are those of its [`outcome`](Self::outcome). None, if there is only one.
    pub fn rivals(&self, repairs: &[Repair]) -> Option<Rivals> {
        let rivals = repairs.get(..RIVALS).unwrap_or(repairs);
        let changes = rivals.iter().flat_map(Repair::changes);
        let disputed = changes.filter(|change| rivals.iter().any(|rival| !rival.changes().contains(change)));
        let places: BTreeSet<_> = disputed.map(|change| change.place.clone()).collect();
        (rivals.len() > 1).then(|| Rivals { places: places.into_iter().collect(), probe: self.probe(rivals) })
    }

    /// Follows the examples, and strays from them at each line in turn.
    fn probe(&self, rivals: &[Repair]) -> Option<Probe> {
        let (exchanges, mut work, mut sessions) = (&self.examples.exchanges, 0, Vec::new());
        // The best repair says which keys were meant.
        let keys_of = |index: usize| {
            let strokes = &exchanges[index].1.keys.strokes;
            rivals[0].edits.iter().find_map(|edit: &Edit| edit.strokes(index, strokes)).unwrap_or(strokes.clone())
        };
        let (singles, mut best, mut after) = (single_keys(rivals), None::<Probe>, None);
        for index in 0..exchanges.len() {
            let fresh: Option<Vec<_>> =
                rivals.iter().map(|rival| self.examples.start_at(index, rival.program())).collect();
            if let Some(fresh) = fresh {
                (sessions, after) = (fresh, None);
                sessions.iter_mut().for_each(|session| session.max_steps = session.max_steps.min(BUDGET));
            }
            let is_same_file = |&later: &usize| exchanges[later].0 == exchanges[index].0;
            let later: Vec<_> =
                (index + 1..exchanges.len()).take_while(is_same_file).take(MOST_LINES).map(keys_of).collect();
            let mut stray = |sessions: &[Session],
                             after: &Option<Place>,
                             first: &Vec<Stroke>,
                             later: &[Vec<Stroke>],
                             work: &mut u64| {
                let is_settled = best.as_ref().is_some_and(|best| best.kinds() == rivals.len() && !best.has_error());
                if is_settled || *work > MOST_WORK {
                    return;
                }
                let probe = Probe::first_difference(sessions, after, [first].into_iter().chain(later), work);
                best = probe.into_iter().chain(best.take()).max_by_key(Probe::merit);
            };
            other_numbers(&keys_of(index)).for_each(|altered| stray(&sessions, &after, &altered, &later, &mut work));
            let keys = keys_of(index).into();
            if sessions.iter_mut().any(|session| answer(session, &keys, &mut work).is_none()) || work > MOST_WORK {
                break;
            }
            after = Some(self.examples.place_of(index));
            for single in &singles {
                let is_start = matches!(single[0].input, Input::Key(Key::User(_)));
                stray(&sessions, &after, single, if is_start { &later } else { &[] }, &mut work);
            }
        }
        best
    }
}

impl Probe {
    fn first_difference<'k>(
        sessions: &[Session],
        after: &Option<Place>,
        lines: impl Iterator<Item = &'k Vec<Stroke>>,
        work: &mut u64,
    ) -> Option<Self> {
        let (mut sessions, mut probe) =
            (sessions.to_vec(), Self { after: after.clone(), keys: Vec::new(), answers: Vec::new() });
        for strokes in lines {
            let keys = Keys::from(strokes.clone());
            probe.answers = sessions.iter_mut().map(|session| answer(session, &keys, work)).collect::<Option<_>>()?;
            probe.keys.push(keys.text);
            if probe.kinds() > 1 {
                return Some(probe);
            } else if probe.has_error() {
                break;
            }
        }
        None
    }

    fn kinds(&self) -> usize {
        self.answers.iter().collect::<HashSet<_>>().len()
    }

    fn has_error(&self) -> bool {
        self.answers.iter().any(|answer| answer.last().is_some_and(|display| display == "Error"))
    }

    /// Keys that lead to `Error` were probably not foreseen by the program's author, and so prove less.
    fn merit(&self) -> impl Ord + use<> {
        (self.kinds(), !self.has_error(), Reverse(self.keys.len()))
    }
}

/// None, unless the keys come to their end.
fn answer(session: &mut Session, keys: &Keys, work: &mut u64) -> Option<Vec<String>> {
    let mut answer = Answer::default();
    let steps = session.press_observed(keys, &mut answer);
    *work += steps.unwrap_or(BUDGET) + 20;
    let printed =
        answer.tape.iter().map(|line| line.trim_end_matches('*').trim().to_owned()).filter(|line| !line.is_empty());
    steps.ok().map(|_| printed.chain(answer.shown).chain([session.calculator().display().trimmed().into()]).collect())
}

/// The line with the last digit of one of its numbers changed, or with that number made negative or zero.
fn other_numbers(strokes: &[Stroke]) -> impl Iterator<Item = Vec<Stroke>> {
    let text = spell_strokes(strokes);
    let words: Vec<String> = text.split(' ').map(String::from).collect();
    (0..words.len()).flat_map(move |at| {
        let (word, is_operand) = (&words[at], at > 0 && hp67_compiler::parse_keys(&words[at - 1]).value.is_none());
        let is_number = !is_operand && word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        let last = word.chars().last().and_then(|last| last.to_digit(10)).filter(|_| is_number);
        let others = last.into_iter().flat_map(|last| {
            let stem = &word[..word.len() - 1];
            [
                format!("{stem}{}", (last + 1) % Digit::ALL.len() as u32),
                format!("1{word}"),
                format!("{word} CHS"),
                "0".into(),
            ]
        });
        let line = |other: String| [&words[..at], &[other], &words[at + 1..]].concat().join(" ");
        others.filter_map(|other| Some(line(other).parse::<Keys>().ok()?.strokes)).collect::<Vec<_>>()
    })
}

/// The keys that start a part of the program, and those that show a register, the hidden digits or the stack.
fn single_keys(rivals: &[Repair]) -> Vec<Vec<Stroke>> {
    let has = |step| rivals.iter().any(|rival| rival.program().contains(step));
    let starts = UserKey::ALL.into_iter().filter(|key| has(Instruction::Label(key.label()))).map(Key::User);
    let registers = Primary::ALL.map(Operand::Direct).into_iter().filter(|&register| has(Instruction::Store(register)));
    let looks = registers.map(Instruction::Recall).chain([
        Instruction::Digits(Operand::Direct(Digit::D9)),
        Instruction::RollDown,
        Instruction::RollUp,
        Instruction::LastX,
    ]);
    starts.chain(looks.map(Key::from)).filter_map(|key| Some(key.to_string().parse::<Keys>().ok()?.strokes)).collect()
}
