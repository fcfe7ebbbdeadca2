//! Snapshots: stored, damaged, and moved to the other model.

use std::collections::HashSet;

use hp67_machine::{
    Activity, Calculator, Card, DataCard, Instruction, Key, Location, Meaning, Mode, Model, PhysicalKey, Prefix,
    PrintMode, Register, Snapshot, UserKey,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::bench::program;

fn stored(calculator: &Calculator) -> Value {
    serde_json::to_value(calculator.snapshot()).unwrap()
}

fn restored(stored: Value) -> Result<Calculator, String> {
    serde_json::from_value(stored).map(Snapshot::restore).map_err(|why| why.to_string())
}

fn keys(names: &str) -> Vec<Key> {
    program(names).instructions().map(|(_, instruction)| instruction.into()).collect()
}

/// In the middle of a number, in a subroutine, with one side of a card in.
fn busy() -> Calculator {
    let mut calculator = Calculator::new(Model::Hp97);
    calculator.load(program("LBL A,GSB 1,RTN,LBL 1,PAUSE,1,EEX,5,PRSTK,GTO (i)"));
    calculator.press(Key::User(UserKey::A), &mut drop);
    calculator.run(100, &mut drop);
    keys("1,.,5,EEX,CHS,3").into_iter().for_each(|key| calculator.press(key, &mut drop));
    let mut data = DataCard::default();
    data.registers[Register::S1] = 2.into();
    calculator.insert_side(Card::Data(data).sides()[0], &mut drop).unwrap();
    calculator
}

#[test]
fn what_mean_leaves_in_y_is_stored_as_it_is() {
    for names in ["5,SIGMA-,MEAN", "EEX,9,9,ENTER,SIGMA+,P<>S,EEX,CHS,9,9,STO 9,P<>S,MEAN"] {
        let mut calculator = Calculator::new(Model::Hp67);
        calculator.press_and_wait(&keys(names), 0).unwrap();
        assert!(!calculator.get(Location::Y).is_normal(), "{names}");
        assert_eq!(restored(stored(&calculator)), Ok(calculator));
    }
}

#[test]
fn every_prefix_is_stored() {
    for model in [Model::Hp67, Model::Hp97] {
        let (mut seen, mut open) = (HashSet::new(), vec![Prefix::default()]);
        while let Some(prefix) = open.pop() {
            assert_eq!(serde_json::from_value::<Prefix>(json!(prefix)).ok(), Some(prefix));
            for key in PhysicalKey::all(model) {
                if let Meaning::Prefix(next) = prefix.then(key)
                    && seen.insert(next)
                {
                    open.push(next);
                }
            }
        }
        assert!(seen.len() > 100);
    }
}

#[test]
fn the_other_model_and_back_is_the_same_calculator() {
    let mut calculator = busy();
    calculator.set_print_mode(PrintMode::Trace);
    let pocket = calculator.snapshot().on_model(Model::Hp67).restore();
    assert_eq!((pocket.model(), pocket.print_mode()), (Model::Hp67, PrintMode::Manual));
    assert_eq!(pocket.snapshot().on_model(Model::Hp97).restore(), calculator);
}

#[test]
fn a_prefix_goes_over_to_the_keys_with_the_same_faces() {
    for (faces, pending) in [(&["STO", "+"][..], "STO +"), (&["f"], "f"), (&["h"], "")] {
        let mut calculator = Calculator::new(Model::Hp67);
        for face in faces {
            calculator.key_down(PhysicalKey::all(Model::Hp67).find(|key| key.face() == *face).unwrap(), &mut drop);
        }
        let moved = calculator.snapshot().on_model(Model::Hp97).restore();
        assert_eq!((moved.prefix().to_string().as_str(), moved.held_key()), (pending, None));
    }
}

#[test]
fn damage_is_named() {
    for (field, value, cause) in [
        ("counter", json!(225), "a step is 0 to 224"),
        ("returns", json!([1, 2, 3, 4]), "three returns"),
        ("program", json!(vec![1; 225]), "224 steps"),
        ("x", json!("1.000000000e+100"), "not normal"),
        ("y", json!("1.000000000e+200"), "no number"),
        ("entry", json!({"digits": 5, "count": 11, "negative": false, "implied": false}), "no keys give"),
        ("prefix", json!([["Hp97", 11]]), "no prefix"),
        ("prefix", json!([["Hp67", 31]]), "other model"),
    ] {
        let mut damaged = stored(&busy());
        damaged[field] = value;
        assert!(restored(damaged).unwrap_err().contains(cause), "{field}");
    }
}

/// The paths of all values in a document.
fn pointers(value: &Value, path: String) -> Vec<String> {
    let inner: Vec<_> = match value {
        Value::Object(fields) => fields.iter().map(|(name, value)| (name.clone(), value)).collect(),
        Value::Array(items) => items.iter().take(2).enumerate().map(|(at, value)| (at.to_string(), value)).collect(),
        _ => Vec::new(),
    };
    inner
        .into_iter()
        .flat_map(|(name, value)| pointers(value, format!("{path}/{name}")))
        .chain([path.clone()])
        .collect()
}

proptest! {
    #![proptest_config(crate::seeded(3_000))]

    #[test]
    fn a_damaged_snapshot_is_refused_or_is_a_calculator_that_works(
        damages in prop::collection::vec((any::<Index>(), any::<Index>()), 1..6),
        presses in prop::collection::vec(any::<Index>(), 12),
        mode in select(&Mode::ALL),
    ) {
        let mut damaged = stored(&busy());
        for (place, choice) in damages {
            let pointer = place.get(&pointers(&damaged, String::new())).clone();
            let value = damaged.pointer_mut(&pointer).unwrap();
            let others = match value {
                Value::Bool(was) => json!([!*was]),
                Value::Number(_) => json!([0, 1, 9, 10, 11, 99, 100, 224, 255, 9_999_999_999_u64, u64::MAX]),
                Value::String(_) => json!(["PRGM", "TRACE", "Hp67", "-0.000000000e+00", "9.999999999e+198", "1.0e-199"]),
                _ => json!([null, [], [0, 224, 0], "NoData"]),
            };
            *value = choice.get(others.as_array().unwrap()).clone();
        }
        let Ok(mut calculator) = restored(damaged) else { return Ok(()) };
        let keys: Vec<_> = PhysicalKey::all(calculator.model()).collect();
        calculator.press(Key::Switch(mode), &mut drop);
        for press in presses {
            calculator.run(100, &mut drop);
            calculator.end_pause(&mut drop);
            calculator.key_down(*press.get(&keys), &mut drop);
            calculator.key_up(*press.get(&keys));
            prop_assert_eq!(calculator.display().as_str().len(), 15);
        }
        calculator.stop();
        calculator.press(Instruction::ClearX.into(), &mut drop);
        prop_assert_ne!(calculator.activity(), Activity::Running);
        prop_assert_eq!(restored(stored(&calculator)), Ok(calculator));
    }
}
