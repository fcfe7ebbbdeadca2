//! Every edit that could undo a misprint in the keys of an example.

use std::ops::Range;

use hp67_compiler::{Input, Slip};
use hp67_machine::{Instruction, Key, Operand, UserKey};

use super::edit::{Edit, inputs};
use super::examples::Examples;
use crate::session::keys::starts_program;

/// In bits. An example's keys are far fewer than the steps, and were tried by its author.
const A_MISPRINT: f32 = 14.0;
/// The example shows how the program is used, so a key that it never presses is far-fetched.
const A_FOREIGN_KEY: f32 = 8.0;
/// At most so many keys before the first failure are doubted, and as many from there on.
const MOST_KEYS: usize = 500;

/// The exchanges on either side of the failing one, as far as the limit on keys reaches.
pub fn around(examples: &Examples, failing: usize) -> Range<usize> {
    let fitting = |exchanges: &mut dyn Iterator<Item = usize>| {
        let keys = exchanges.scan(0, |keys, index| {
            *keys += inputs(&examples.exchanges[index].1.keys.strokes).count();
            Some(*keys)
        });
        keys.take_while(|&keys| keys <= MOST_KEYS).count()
    };
    failing - fitting(&mut (0..failing).rev())..failing + fitting(&mut (failing..examples.exchanges.len()))
}

/// Each with the slip that it undoes, and its cost.
pub fn key_edits(examples: &Examples, doubted: Range<usize>) -> Vec<(Edit, Slip, f32)> {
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
    edits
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
