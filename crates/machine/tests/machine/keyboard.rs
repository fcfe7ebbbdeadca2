//! The keys' places and legends, and what presses mean.

use std::collections::{HashMap, HashSet};

use hp67_machine::{
    Calculator, Colour, Instruction, Key, Meaning, Mode, Model, PhysicalKey, Prefix, Shift, Step, UserKey,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::bench::MODELS;

/// What the firmware does with each key in each state: the model, state and key, and then the action and its argument.
fn recorded_states() -> HashMap<[&'static str; 3], [&'static str; 2]> {
    let rows = include_str!("../recorded/prefixes.tsv").lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    rows.map(|row| ([row[0], row[1], row[2]], [row[3], row[4]])).collect()
}

/// A whole key in the words of that table.
fn as_recorded(key: Key) -> [String; 2] {
    let (action, name) = match key {
        Key::User(key) if key >= UserKey::SmallA => ("do", format!("GSB {key}")),
        Key::GoToStep(_) => ("do", "GTO .nnn".into()),
        Key::Stray(code) => ("stray", code.name().replace("SPARE 6E", "CF 4").replace("SPARE 8E", "SF 4")),
        Key::StrayPrintProgram => ("stray", "PRPRGM".into()),
        _ => ("do", key.to_string()),
    };
    [action.into(), name]
}

#[test]
fn every_key_after_every_prefix_does_what_the_firmware_does() {
    let table = recorded_states();
    let mut states = HashSet::new();
    for (model, number) in MODELS.into_iter().zip(["67", "97"]) {
        let (mut open, mut seen) = (vec![("none", Prefix::default())], HashSet::new());
        while let Some((state, prefix)) = open.pop() {
            if !seen.insert((state, prefix)) {
                continue;
            }
            states.insert([number, state]);
            for key in PhysicalKey::all(model) {
                let code = key.to_string();
                let mut as_in =
                    std::iter::successors(Some(state), |state| Some(table.get(&[number, state, "else"])?[1]));
                let recorded = *as_in.find_map(|state| table.get(&[number, state, &code])).unwrap();
                match (prefix.then(key), recorded) {
                    (Meaning::Prefix(next), ["wait", state]) => open.push((state, next)),
                    (Meaning::Key(whole), _) => assert_eq!(as_recorded(whole), recorded, "{key:?} after {prefix:?}"),
                    (meaning, _) => panic!("{key:?} after {prefix:?} is {meaning:?}, not {recorded:?}"),
                }
            }
        }
    }
    assert_eq!(states, table.keys().map(|&[number, state, _]| [number, state]).collect());
}

/// What the last of some presses means, if all before it only made a prefix.
fn meaning_of(presses: &[PhysicalKey]) -> Option<Meaning> {
    presses.iter().try_fold(Meaning::Prefix(Prefix::default()), |meaning, &key| match meaning {
        Meaning::Prefix(prefix) => Some(prefix.then(key)),
        _ => None,
    })
}

#[test]
fn the_presses_for_each_whole_key_give_that_key() {
    let editing = [Key::SingleStep, Key::BackStep, Key::Delete, Key::ClearProgram];
    let steps = (0..=224).map(|number| Key::GoToStep(Step::wrapping(number)));
    for key in Instruction::all().map(Key::from).chain(UserKey::ALL.map(Key::User)).chain(editing).chain(steps) {
        for model in MODELS {
            assert_eq!(meaning_of(&key.presses(model).unwrap()), Some(Meaning::Key(key)));
        }
    }
    assert_eq!(meaning_of(&Key::PrintProgram.presses(Model::Hp97).unwrap()), Some(Meaning::Key(Key::PrintProgram)));
    assert_eq!(Key::PrintProgram.presses(Model::Hp67), None);
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn any_program_can_be_keyed_in_after_any_presses(
        model in select(&MODELS[..]),
        before in prop::collection::vec(any::<Index>(), 0..8),
        steps in prop::collection::vec(select(Instruction::all().collect::<Vec<_>>()), 1..60),
    ) {
        let (mut calculator, keys) = (Calculator::new(model), PhysicalKey::all(model).collect::<Vec<_>>());
        calculator.press(Key::Switch(Mode::Program), &mut drop);
        // ENTER ends whatever prefix the other presses leave.
        let wanted = [Instruction::Enter.into(), Key::ClearProgram].into_iter().chain(steps.iter().map(|&step| step.into()));
        for key in before.iter().map(|index| *index.get(&keys)).chain(wanted.flat_map(|key| key.presses(model).unwrap())) {
            calculator.key_down(key, &mut drop);
            calculator.key_up(key);
        }
        prop_assert_eq!(calculator.program().codes(), steps);
    }
}

#[test]
fn a_key_has_a_legend_just_where_a_shift_key_gives_it_a_meaning() {
    for model in MODELS {
        for (shift, shift_key) in PhysicalKey::all(model).filter_map(|key| Some((key.shift()?, key))) {
            for key in PhysicalKey::all(model) {
                let is_shifted = meaning_of(&[shift_key, key]) != meaning_of(&[key]);
                assert_eq!(key.legend(shift).is_some(), is_shifted, "{shift} {key:?}");
            }
        }
    }
}

#[test]
fn keys_lie_apart_and_are_found_by_their_codes() {
    assert_eq!(MODELS.map(|model| PhysicalKey::all(model).count()), [35, 56]);
    for model in MODELS {
        for key in PhysicalKey::all(model) {
            assert_eq!(PhysicalKey::from_code(model, key.code()), Some(key));
            for other in PhysicalKey::all(model).filter(|&other| other != key) {
                let (a, b) = (key.place(), other.place());
                let apart = a.x + a.width < b.x || b.x + b.width < a.x || a.y + a.height < b.y || b.y + b.height < a.y;
                assert!(apart, "{key:?} {other:?}");
            }
        }
    }
    let seven = PhysicalKey::from_code(Model::Hp67, 7).unwrap();
    assert_eq!((seven.to_string().as_str(), seven.face(), seven.colour()), ("07", "7", Colour::LightGrey));
    assert_eq!(Shift::ALL.map(|shift| seven.legend(shift).unwrap()), ["LN", "eˣ", "x⇄y"]);
}

#[test]
fn a_prefix_prints_by_its_legends() {
    let cases: [(Model, &[i8], &str); 7] = [
        (Model::Hp67, &[], ""),
        (Model::Hp67, &[31, 25], "LBL"),
        (Model::Hp67, &[32, 22], "GSB f"),
        (Model::Hp67, &[33, 61, 81], "STO ÷"),
        (Model::Hp67, &[22, 83, 1, 2], "GTO . 1 2"),
        (Model::Hp97, &[16, 21], "STF"),
        (Model::Hp97, &[22, -62, 16], "LBL f"),
    ];
    for (model, codes, text) in cases {
        let presses: Vec<_> = codes.iter().map(|&code| PhysicalKey::from_code(model, code).unwrap()).collect();
        assert!(matches!(meaning_of(&presses), Some(Meaning::Prefix(prefix)) if prefix.to_string() == text), "{text}");
    }
}
