//! How to find out which of several repairs is the original.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use hp67_compiler::{Input, Stroke};
use hp67_machine::{Digit, Instruction, Key, Operand, Primary, UserKey};

use super::outcome::Repair;
use super::place::SlipPlace;
use super::search::Search;
use crate::session::keys::is_numeral;
use crate::{Answer, Keys, Session};

/// So many of the likeliest repairs count as rivals.
const RIVALS: usize = 5;
/// An altered line of keys may show its effect only so many lines later.
const MOST_LINES: usize = 8;
/// The steps and keys for the whole search for a probe, and the steps for one line.
const MOST_WORK: u64 = 250_000;
const BUDGET: u64 = 20_000;
/// The work of pressing a line of keys, besides its steps.
const LINE_WORK: u64 = 20;

/// What tells the likeliest repairs apart.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rivals {
    /// The places in which they differ, and the holes that the examples leave open: those to look up in the original.
    pub places: Vec<SlipPlace>,
    /// Keys to which they answer differently, if any were found.
    pub probe: Option<Probe>,
}

/// Keys to press on a sound copy of the program, or to work out by hand.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Probe {
    /// The last line of the example to be pressed before them, if any.
    pub after: Option<SlipPlace>,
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
        let mut places: BTreeSet<_> = disputed.map(|change| change.place.clone()).collect();
        let settled = self.settled_among(repairs);
        let open_holes = self.holes.iter().filter(|hole| settled.iter().all(|&(step, _)| step != hole.step));
        places.extend(open_holes.map(|hole| SlipPlace::Step(hole.step)));
        (rivals.len() > 1).then(|| Rivals { places: places.into_iter().collect(), probe: self.probe(rivals) })
    }

    /// Follows the examples, and tries other keys before and after each of their lines.
    fn probe(&self, rivals: &[Repair]) -> Option<Probe> {
        let exchanges = &self.examples.exchanges;
        // The best repair says which keys were meant.
        let keys_of = |index: usize| Keys::from(self.examples.strokes(index, &rivals[0].edits).into_owned());
        let single_keys = single_keys(rivals);
        let mut prober = Prober::default();
        for index in 0..exchanges.len() {
            if let Some(fresh) = rivals.iter().map(|rival| self.examples.start_at(index, rival.program())).collect() {
                prober.restart(fresh);
            }
            let is_same_file = |&later: &usize| exchanges[later].0 == exchanges[index].0;
            let later: Vec<Keys> =
                (index + 1..exchanges.len()).take_while(is_same_file).take(MOST_LINES).map(keys_of).collect();
            let keys = keys_of(index);
            for altered in other_numbers(&keys.strokes) {
                prober.try_keys(&altered.into(), &later);
            }
            if answers(&mut prober.sessions, &keys, &mut prober.work).is_none() || prober.work > MOST_WORK {
                break;
            }
            prober.after = Some(self.examples.place_of(index));
            for &key in &single_keys {
                let runs_program = matches!(key, Key::User(_));
                prober.try_keys(&key.into(), if runs_program { &later } else { &[] });
            }
        }
        prober.best
    }
}

/// A calculator for each rival, all at the same point of the examples.
#[derive(Default)]
struct Prober {
    sessions: Vec<Session>,
    /// The last line that they have had.
    after: Option<SlipPlace>,
    best: Option<Probe>,
    work: u64,
}

impl Prober {
    fn restart(&mut self, sessions: Vec<Session>) {
        self.sessions = sessions;
        self.after = None;
        for session in &mut self.sessions {
            session.set_max_steps(session.max_steps.min(BUDGET));
        }
    }

    /// Presses some keys and then the later lines on copies of the calculators, and keeps the best probe.
    fn try_keys(&mut self, first: &Keys, later: &[Keys]) {
        let tells_all_apart = |best: &Probe| best.kinds() == self.sessions.len() && !best.has_error();
        if self.best.as_ref().is_some_and(tells_all_apart) || self.work > MOST_WORK {
            return;
        }
        let probe = self.first_difference([first].into_iter().chain(later));
        self.best = probe.into_iter().chain(self.best.take()).max_by_key(Probe::merit);
    }

    fn first_difference<'k>(&mut self, lines: impl Iterator<Item = &'k Keys>) -> Option<Probe> {
        let mut sessions = self.sessions.clone();
        let mut probe = Probe { after: self.after.clone(), keys: Vec::new(), answers: Vec::new() };
        for keys in lines {
            probe.answers = answers(&mut sessions, keys, &mut self.work)?;
            probe.keys.push(keys.text().into());
            if probe.kinds() > 1 {
                return Some(probe);
            }
            if probe.has_error() {
                break;
            }
        }
        None
    }
}

impl Probe {
    /// How many different answers there are.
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

/// What each calculator prints, shows and displays. None, unless the keys come to their end on all.
fn answers(sessions: &mut [Session], keys: &Keys, work: &mut u64) -> Option<Vec<Vec<String>>> {
    let answer = |session: &mut Session| {
        let mut answer = Answer::default();
        let steps = session.press_observed(keys, &mut answer);
        *work += steps.unwrap_or(BUDGET) + LINE_WORK;
        let printed = answer.tape.iter().map(|line| line.trim_end_matches('*').trim().to_owned());
        let display = session.calculator().display().trimmed().to_owned();
        steps.ok().map(|_| printed.filter(|line| !line.is_empty()).chain(answer.shown).chain([display]).collect())
    };
    sessions.iter_mut().map(answer).collect()
}

/// The line with each of its numbers altered in turn: another last digit, a 1 in front, negative, and zero.
fn other_numbers(strokes: &[Stroke]) -> Vec<Vec<Stroke>> {
    let stroke = |instruction: Instruction| Stroke::from(Input::Key(instruction.into()));
    let digit = |value: usize| stroke(Instruction::Digit(Digit::ALL[value % Digit::ALL.len()]));
    let mut lines = Vec::new();
    let mut end = 0;
    for number in strokes.chunk_by(|one, next| is_numeral(one.input) && is_numeral(next.input)) {
        let start = end;
        end += number.len();
        let Some((last, stem)) = number.split_last() else { continue };
        let Some(Key::Instruction(Instruction::Digit(last))) = last.key() else { continue };
        let others = [
            [stem, &[digit(last as usize + 1)]].concat(),
            [&[digit(1)], number].concat(),
            [number, &[stroke(Instruction::ChangeSign)]].concat(),
            vec![digit(0)],
        ];
        lines.extend(others.map(|other| [&strokes[..start], &other, &strokes[end..]].concat()));
    }
    lines
}

/// The keys that start a part of the program, and those that show a register, the hidden digits or the stack.
fn single_keys(rivals: &[Repair]) -> Vec<Key> {
    let has = |step| rivals.iter().any(|rival| rival.program().contains(step));
    let starts = UserKey::ALL.into_iter().filter(|key| has(Instruction::Label(key.label()))).map(Key::User);
    let registers = Primary::ALL.map(Operand::Direct).into_iter().filter(|&register| has(Instruction::Store(register)));
    let looks = registers.map(Instruction::Recall).chain([
        Instruction::Digits(Operand::Direct(Digit::D9)),
        Instruction::RollDown,
        Instruction::RollUp,
        Instruction::LastX,
    ]);
    starts.chain(looks.map(Key::from)).collect()
}
