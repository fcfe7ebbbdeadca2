//! Any program under any keys: nothing panics or hangs, and full speed changes nothing.

use std::cell::RefCell;

use hp67_machine::{
    Activity, Calculator, Card, Code, Event, Instruction, Key, Location, Mode, Model, Number, PhysicalKey, PrintMode,
    Program, ProgramCard, Snapshot, Step, UserKey,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

fn named(names: &str) -> Vec<Instruction> {
    crate::bench::program(names).instructions().map(|(_, step)| step).collect()
}

/// Mostly what the decoder folds, joins and follows, with few labels so that branches find them.
fn instruction() -> impl Strategy<Value = Instruction> {
    prop_oneof![
        3 => select(named("0,1,2,5,9,9,.,EEX,CHS")),
        4 => select(named("+,-,*,/,X^2,INT,FRAC,ENTER,CLX,X<>Y,FIX,RCL 1,RCL I,STO 1,STO I,STO + 1,X=Y?,X>Y?,X=0?,DSZ I")),
        2 => select(named("LBL A,LBL 1,LBL 1,LBL 2,GTO 1,GTO 2,GSB 1,GSB A,RTN,GTO (i)")),
        2 => select(Instruction::all().collect::<Vec<_>>()),
    ]
}

fn program() -> impl Strategy<Value = Program> {
    let code =
        || prop_oneof![30 => instruction().prop_map(Code::from), 1 => select(Code::spares().collect::<Vec<_>>())];
    let steps = prop_oneof![3 => prop::collection::vec(code(), 1..40), 1 => prop::collection::vec(code(), 222)];
    let [start, end] = ["LBL A", "GTO A"].map(|name| Code::from(named(name)[0]));
    steps.prop_map(move |steps| Program::from_codes(&[&[start], &steps[..], &[end]].concat()).unwrap())
}

#[derive(Clone, Debug)]
enum Action {
    Press(Key),
    Insert(Box<Program>),
    InsertSide(Box<Program>, Index),
    Down(Index),
    Up,
}

fn action() -> impl Strategy<Value = Action> {
    let starts = [Key::User(UserKey::A), Instruction::RunStop.into()];
    let others = [Key::SingleStep, Key::BackStep, Key::Delete, Key::PrintProgram, Instruction::Merge.into()];
    let key = prop_oneof![
        20 => select(starts.to_vec()),
        20 => instruction().prop_map(Key::from),
        10 => select(others.to_vec()),
        6 => (0..50usize).prop_map(|number| Key::GoToStep(Step::wrapping(number))),
        6 => select(vec![Mode::Run, Mode::Run, Mode::Program]).prop_map(Key::Switch),
        1 => Just(Key::ClearProgram),
    ];
    prop_oneof![
        40 => key.prop_map(Action::Press),
        2 => program().prop_map(|program| Action::Insert(program.into())),
        1 => (program(), any::<Index>()).prop_map(|(program, side)| Action::InsertSide(program.into(), side)),
        6 => physical_action(),
    ]
}

fn physical_action() -> impl Strategy<Value = Action> {
    prop_oneof![2 => any::<Index>().prop_map(Action::Down), 1 => Just(Action::Up)]
}

fn calculator() -> impl Strategy<Value = Calculator> {
    let number = prop_oneof![r"-?[0-9]{1,2}", r"-?[1-9]\.[0-9]{9}e-?[0-9]{1,2}"]
        .prop_map(|text| text.parse::<Number>().unwrap());
    let printer = select(vec![PrintMode::Manual, PrintMode::Manual, PrintMode::Normal, PrintMode::Trace]);
    (select(vec![Model::Hp67, Model::Hp97]), printer, program(), prop::collection::vec(number, 31)).prop_map(
        |(model, printer, program, numbers)| {
            let mut calculator = Calculator::new(model);
            calculator.set_print_mode(printer);
            calculator.load(program);
            Location::all().zip(numbers).for_each(|(location, number)| calculator.set(location, number));
            calculator
        },
    )
}

/// Does something, and lets the calculator go on until it stops, pauses, or has used the budget.
fn perform(
    calculator: &mut Calculator,
    action: &Action,
    mut budget: u64,
    mut run: impl FnMut(&mut Calculator, u64, &mut dyn FnMut(Event)) -> u64,
) -> (Vec<Event>, u64) {
    let mut events = Vec::new();
    let output = &mut |event| events.push(event);
    let card = |program: &Program| Card::Program(ProgramCard { program: program.clone(), ..ProgramCard::default() });
    match action {
        Action::Press(key) => calculator.press(*key, output),
        Action::Insert(program) => calculator.insert_card(&card(program), output),
        Action::InsertSide(program, side) => calculator.insert_side(*side.get(&card(program).sides()), output).unwrap(),
        Action::Down(key) => {
            calculator.key_down(*key.get(&PhysicalKey::all(calculator.model()).collect::<Vec<_>>()), output);
        }
        Action::Up => calculator.held_key().into_iter().for_each(|key| calculator.key_up(key)),
    }
    loop {
        match calculator.activity() {
            Activity::Running if budget > 0 => budget -= run(calculator, budget, output),
            // Every other pause is left open, so that the next key falls into it.
            Activity::Pausing if budget.is_multiple_of(2) => calculator.end_pause(output),
            Activity::WritingData => drop(calculator.write_data()),
            _ => return (events, budget),
        }
    }
}

/// What a calculator is in the middle of.
fn moments(calculator: &Calculator) -> [bool; 6] {
    [
        calculator.activity() == Activity::Running,
        calculator.activity() == Activity::Pausing,
        calculator.is_entering(),
        !calculator.prefix().is_empty(),
        calculator.error().is_some(),
        calculator.display().trimmed() == "Crd",
    ]
}

#[test]
fn a_stored_snapshot_goes_on_as_the_calculator_does() {
    let actions = || prop::collection::vec((prop_oneof![4 => action(), 1 => physical_action()], 0..50u64), 1..15);
    let seen = RefCell::new([0; 6]);
    let outcome = TestRunner::new(crate::seeded(2_000)).run(
        &(calculator(), actions(), actions()),
        |(mut first, before, after)| {
            before.iter().for_each(|(action, budget)| drop(perform(&mut first, action, *budget, Calculator::run)));
            seen.borrow_mut().iter_mut().zip(moments(&first)).for_each(|(count, is)| *count += u32::from(is));

            let stored = serde_json::to_string(&first.snapshot()).unwrap();
            let mut second = serde_json::from_str::<Snapshot>(&stored).unwrap().restore();
            for (action, budget) in &after {
                prop_assert_eq!(&first, &second);
                let [one, other] =
                    [&mut first, &mut second].map(|it| (perform(it, action, *budget, Calculator::run), it.display()));
                prop_assert_eq!(one, other);
            }
            Ok(())
        },
    );
    outcome.unwrap();
    assert!(seen.borrow().iter().all(|&count| count > 0), "a kind of moment was never tried: {seen:?}");
}

proptest! {
    #![proptest_config(crate::seeded(1_500))]

    #[test]
    fn full_speed_equals_step_by_step(
        start in calculator(),
        actions in prop::collection::vec((action(), 0..600u64), 1..30),
    ) {
        let one_step = |calculator: &mut Calculator, _, output: &mut dyn FnMut(Event)| {
            calculator.step(output);
            1
        };
        let (mut fast, mut slow) = (start.clone(), start);
        for (action, budget) in &actions {
            prop_assert_eq!(perform(&mut fast, action, *budget, Calculator::run), perform(&mut slow, action, *budget, one_step));
            prop_assert_eq!(&fast, &slow);
        }
    }

    #[test]
    fn running_until_a_step_equals_stepping_until_it(
        mut calculator in calculator(),
        actions in prop::collection::vec((action(), 0..600u64, prop_oneof![9 => 0..20usize, 1 => 0..225usize]), 1..30),
    ) {
        for (action, budget, end) in &actions {
            let end = Step::wrapping(*end);
            perform(&mut calculator, action, *budget, |fast, budget, output| {
                let (mut slow, mut steps, mut expected) = (fast.clone(), 0, Vec::new());
                let mut has_arrived = false;
                while steps < budget && slow.activity() == Activity::Running && expected.is_empty() && !has_arrived {
                    slow.step(&mut |event| expected.push(event));
                    steps += 1;
                    has_arrived = slow.counter() == end;
                }
                let mut events = Vec::new();
                let executed = fast.run_until(Some(end), budget, &mut |event| events.push(event));
                assert_eq!((executed, &events, &*fast), (steps, &expected, &slow));
                events.into_iter().for_each(output);
                executed
            });
        }
    }

    #[test]
    fn after_any_key_the_display_shows_x_rounded_or_as_keyed(
        mut calculator in calculator(),
        keys in prop::collection::vec(prop_oneof![select(Instruction::all().collect::<Vec<_>>()), instruction()], 1..200),
    ) {
        for key in keys {
            if calculator.press_and_wait(&[key.into()], 200).is_err() {
                calculator.stop();
            }
            let (x, display) = (calculator.get(Location::X), calculator.display());
            prop_assert!(x.is_normal());
            if !["Error", "Crd"].contains(&display.trimmed()) {
                let rounded = x.round(calculator.settings().format);
                prop_assert!([Some(x), Some(rounded)].contains(&display.number()), "{display:?} for {x}");
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn keying_in_equals_pressing_each_key(
        mut calculator in calculator(),
        actions in prop::collection::vec((action(), 0..50u64, prop::collection::vec(select(named("0,0,1,7,9,9,.,CHS,EEX")), 0..14)), 1..30),
    ) {
        for (action, budget, keys) in &actions {
            perform(&mut calculator, action, *budget, Calculator::run);
            let (mut slow, keys) = (calculator.clone(), keys.iter().map(|&key| Key::from(key)));
            let count = calculator.key_in(keys.clone());
            keys.clone().take(count).for_each(|key| slow.press(key, &mut |event| panic!("{event:?}")));
            prop_assert_eq!(&calculator, &slow);
            keys.skip(count).take(1).for_each(|key| calculator.press(key, &mut drop));
        }
    }

    #[test]
    fn a_calculator_that_has_returned_goes_on_as_the_earlier_one(
        mut earlier in calculator(),
        actions in prop::collection::vec((action(), action(), 0..200u64), 1..10),
    ) {
        let mut used = earlier.clone();
        for (detour, action, budget) in &actions {
            perform(&mut used, detour, *budget, Calculator::run);
            used.return_to(&earlier);
            let [one, other] = [&mut used, &mut earlier].map(|it| perform(it, action, *budget, Calculator::run));
            prop_assert_eq!((one, &used), (other, &earlier));
        }
    }

    #[test]
    fn no_presses_panic_or_hang(
        mut calculator in calculator(),
        actions in prop::collection::vec((prop_oneof![12 => physical_action(), 1 => action()], 0..50u64), 1..120),
    ) {
        for (action, budget) in &actions {
            perform(&mut calculator, action, *budget, Calculator::run);
            // A front end may ask for it at any moment.
            let _ = calculator.display();
        }
        // Whatever is going on, a few keys bring it back to work.
        calculator.stop();
        let clear = Instruction::ClearX.into();
        let keys = [Key::Switch(Mode::Run), clear, clear, clear, clear, Instruction::Pi.into()];
        prop_assert!(calculator.press_and_wait(&keys, 0).is_ok());
        prop_assert_eq!((calculator.activity(), calculator.get(Location::X)), (Activity::Idle, Number::PI));
    }
}
