//! Every edit that could undo a slip, likeliest first.

use std::collections::HashMap;
use std::ops::Range;

use hp67_compiler::{Hole, Input, Slip};
use hp67_machine::{Code, Instruction, Key, Operand, Program, UserKey};

use super::edit::{Edit, inputs};
use super::examples::Examples;
use super::habits::Habits;
use super::options::Only;
use super::picks::Picks;
use crate::session::keys::starts_program;

/// In bits, as all costs are: one step in some 200 is copied wrongly.
const A_SLIP: f32 = 7.5;
/// An example's keys are far fewer than the steps, and were tried by its author.
const A_MISPRINT: f32 = 14.0;
/// The example shows how the program is used, so a key that it never presses is far-fetched.
const A_FOREIGN_KEY: f32 = 8.0;
/// However much sense an edit makes, the search must not take it for granted.
pub const LEAST_COST: f32 = 3.0;
/// At most so many keys before the first failure are doubted, and as many from there on.
const MOST_KEYS: usize = 500;

#[derive(Clone, Copy, Debug)]
pub struct Suspect {
    pub edit: Edit,
    pub slip: Slip,
    /// It is of a step that could not be read, and so does not count as a slip.
    pub fills_hole: bool,
    /// Its cost, but for the loose ends, which depend on the other edits.
    own_cost: f32,
    pub cost: f32,
}

pub struct Suspects {
    pub all: Vec<Suspect>,
    /// The exchanges whose keys are doubted.
    pub doubted: Range<usize>,
    pub has_holes: bool,
    habits: Habits,
}

impl Suspects {
    /// `failing` is the first exchange that fails.
    pub fn new(examples: &Examples, holes: &[Hole], only: Option<Only>, failing: usize) -> Self {
        let program = examples.program();
        let habits = Habits::of(program.codes());
        let doubted = if only == Some(Only::Program) { 0..0 } else { around(examples, failing) };
        let of_steps = step_edits(&program).into_iter().filter_map(|(edit, slip)| {
            let hole = holes.iter().find(|hole| fills(edit, hole));
            let rarity = || rarity(edit, slip, program.codes(), &habits);
            let cost = match hole {
                Some(Hole { guess: None, .. }) if matches!(edit, Edit::Change(..)) => 0.0,
                Some(_) => rarity(),
                None if only == Some(Only::Example) => return None,
                None => A_SLIP + rarity(),
            };
            Some((edit, slip, hole.is_some(), cost + habits.strangeness(edit)))
        });
        let of_keys = key_edits(examples, doubted.clone()).map(|(edit, slip, cost)| (edit, slip, false, cost));
        let suspect = |(edit, slip, fills_hole, own_cost): (Edit, Slip, bool, f32)| {
            let cost = (own_cost + habits.loose_ends([edit].into_iter())).max(LEAST_COST);
            Suspect { edit, slip, fills_hole, own_cost, cost }
        };
        let mut all: Vec<_> = of_steps.chain(of_keys).map(suspect).collect();
        all.sort_by_cached_key(|suspect| suspect.cost.to_bits());
        Self { all, doubted, has_holes: !holes.is_empty(), habits }
    }

    /// How much less likely it is that these were the slips than that there was none.
    pub fn cost(&self, picks: Picks) -> f32 {
        let own: f32 = self.of(picks).map(|suspect| suspect.own_cost).sum();
        own + self.habits.loose_ends(self.of(picks).map(|suspect| suspect.edit))
    }

    pub fn of(&self, picks: Picks) -> impl Iterator<Item = &Suspect> + Clone {
        picks.iter().map(|number| &self.all[number as usize])
    }

    pub fn edits(&self, picks: Picks) -> Vec<Edit> {
        self.of(picks).map(|suspect| suspect.edit).collect()
    }

    pub fn slips(&self, picks: Picks) -> usize {
        self.of(picks).filter(|suspect| !suspect.fills_hole).count()
    }

    /// How many have at most this cost.
    pub fn count_up_to(&self, cost: f32) -> u32 {
        self.all.partition_point(|suspect| suspect.cost <= cost) as u32
    }
}

fn fills(edit: Edit, hole: &Hole) -> bool {
    matches!(edit, Edit::Change(at, _) | Edit::Delete(at) if at + 1 == hole.step.number())
}

/// How rare a slip of this kind is in this place.
fn rarity(edit: Edit, slip: Slip, codes: &[Code], habits: &Habits) -> f32 {
    let of_kind = f32::from(slip.rarity());
    let of_written_step = || edit.old_and_new(codes).0.first().map_or(0.0, |&code| habits.rarity(code));
    match slip {
        Slip::Other | Slip::Extra => of_kind + of_written_step(),
        // Where the step that was written is a common one, it was more likely copied from the wrong line.
        Slip::Similar | Slip::KeyCode => of_kind.min(f32::from(Slip::Other.rarity()) + of_written_step()),
        _ => of_kind,
    }
}

/// How one step could have been taken for another.
pub fn confusion(one: Code, other: Code) -> Slip {
    let both = one.instruction().zip(other.instruction());
    both.map_or(Slip::Other, |(one, other)| Slip::between(one.into(), other.into()))
}

/// Of edits that make the same program, only the first is there.
fn step_edits(program: &Program) -> Vec<(Edit, Slip)> {
    let codes = program.codes();
    let mut edits = Vec::new();
    let mut confusions = HashMap::new();
    let instructions = || Instruction::all().map(Code::from);
    for at in 0..=codes.len() {
        let before = codes[..at].last().copied();
        let next = codes.get(at + 1).copied();
        let new = instructions().filter(|&new| at < Program::CAPACITY && before != Some(new));
        edits.extend(new.map(|new| (Edit::Insert(at, new), Slip::Missing)));
        let Some(&code) = codes.get(at) else { break };
        let others: &Vec<_> = confusions.entry(code).or_insert_with(|| {
            instructions().filter(|&other| other != code).map(|other| (other, confusion(code, other))).collect()
        });
        edits.extend(others.iter().map(|&(other, slip)| (Edit::Change(at, other), slip)));
        if next != Some(code) {
            edits.push((Edit::Delete(at), if before == Some(code) { Slip::Doubled } else { Slip::Extra }));
            edits.extend(next.map(|_| (Edit::Swap(at), Slip::Swapped)));
        }
    }
    edits
}

/// The exchanges on either side of the failing one, as far as the limit on keys reaches.
fn around(examples: &Examples, failing: usize) -> Range<usize> {
    let fitting = |exchanges: &mut dyn Iterator<Item = usize>| {
        let keys = exchanges.scan(0, |keys, index| {
            *keys += inputs(&examples.exchanges[index].1.keys.strokes).count();
            Some(*keys)
        });
        keys.take_while(|&keys| keys <= MOST_KEYS).count()
    };
    failing - fitting(&mut (0..failing).rev())..failing + fitting(&mut (failing..examples.exchanges.len()))
}

fn key_edits(examples: &Examples, doubted: Range<usize>) -> impl Iterator<Item = (Edit, Slip, f32)> {
    let keys_of = |exchange: usize| inputs(&examples.exchanges[exchange].1.keys.strokes);
    let is_pressed = |key| (0..examples.exchanges.len()).flat_map(keys_of).any(|input| input == Input::Key(key));
    let keys: Vec<_> = all_keys().map(|key| (key, kind(key) == Kind::Digit || is_pressed(key))).collect();
    let mut edits = Vec::new();
    for exchange in doubted {
        for (key, input) in keys_of(exchange).enumerate() {
            let Input::Key(old) = input else { continue };
            for &(to, is_usual) in keys.iter().filter(|&&(to, _)| to != old && kind(to) == kind(old)) {
                let slip = Slip::between(old, to);
                let rarity = if slip == Slip::Other { Slip::KeyCode.rarity() + 1 } else { slip.rarity() };
                let cost = A_MISPRINT + f32::from(rarity) + if is_usual { 0.0 } else { A_FOREIGN_KEY };
                let is_unrelated_function = slip == Slip::Other && kind(old) == Kind::Function;
                if !is_unrelated_function {
                    edits.push((Edit::Key { exchange, key, to }, slip, cost));
                }
            }
        }
    }
    edits.into_iter()
}

/// A line of keys still makes sense if a key gives way to one of its own kind.
#[derive(PartialEq)]
enum Kind {
    Digit,
    Point,
    Start,
    Function,
}

fn kind(key: Key) -> Kind {
    match key {
        Key::Instruction(Instruction::Digit(_)) => Kind::Digit,
        Key::Instruction(Instruction::Point) => Kind::Point,
        _ if starts_program(key) => Kind::Start,
        _ => Kind::Function,
    }
}

/// `GSB A` is left out, as the same thing as `A`.
fn all_keys() -> impl Iterator<Item = Key> {
    let is_user_key =
        |step: &Instruction| UserKey::ALL.iter().any(|key| *step == Instruction::GoSub(Operand::Direct(key.label())));
    let instructions = Instruction::all().filter(move |step| !is_user_key(step));
    UserKey::ALL.into_iter().map(Key::User).chain(instructions.map(Key::from))
}
