//! The structured form gives the calculator's output and registers, and every branch that is taken is in the graph.

use std::panic::{AssertUnwindSafe, catch_unwind};

use hp67_analysis::form::Purpose;
use hp67_analysis::{Analysis, Annotations, Explanation};
use hp67_compiler::{Compiled, Input, Style, parse_keys};
use hp67_machine::{Calculator, Card, Instruction, Key, Location, Model, Number, Register};

use crate::compiled;
use crate::interpreter::{Halt, Interpreter};
use crate::random::{self, Dice, Generator};
use crate::twin::{Turn, Twin};

#[derive(Debug, Default)]
struct Score {
    /// The runs that were compared to their end, and those that were not.
    whole: usize,
    partial: usize,
    agreements: usize,
    branches: usize,
}

fn loaded(program: &Compiled) -> Calculator {
    let mut calculator = Calculator::new(Model::Hp67);
    calculator.insert_card(&Card::Program(program.card.clone()), &mut drop);
    calculator
}

fn compare(calculator: Calculator, turns: Vec<Turn>, steps_a_run: u64, score: &mut Score) {
    let analysis = Analysis::of(calculator.program());
    let procedures = analysis.procedures();
    let mut twin = Twin { calculator, turns: turns.into(), flow: analysis.flow(), steps_left: 0, branches: 0 };
    let mut started = twin.start().map(|key| key != Key::from(Instruction::RunStop));
    while let Some(is_by_key) = started {
        twin.steps_left = steps_a_run;
        let (before, start) = (twin.calculator.clone(), twin.calculator.counter());
        let mut halt = Halt::Unrepresented;
        if is_by_key {
            let is_key = |purpose| matches!(purpose, Purpose::Key(_));
            // After an overflow or an Error, a key can find any label of its name.
            if let Some(index) = procedures.iter().position(|it| it.start == start && is_key(it.purpose)) {
                let mut interpreter = Interpreter::new(&procedures, &mut twin);
                halt = interpreter.run(index);
                score.agreements += interpreter.agreements;
            }
            *if halt == Halt::Unrepresented { &mut score.partial } else { &mut score.whole } += 1;
        }
        if halt == Halt::Agreed && twin.calculator.error().is_none() {
            check_writes(&analysis, &before, &twin.calculator);
        }
        if halt == Halt::Restarted {
            continue;
        }
        twin.run_to_rest();
        // A run that was cut short goes on in no way that a program can mean.
        if twin.steps_left == 0 || halt != Halt::Agreed || twin.calculator.error().is_some() {
            twin.calculator.press(Key::Delete, &mut drop);
            twin.calculator.press(Instruction::Return.into(), &mut drop);
        }
        started = twin.start().map(|key| key != Key::from(Instruction::RunStop));
    }
    score.branches += twin.branches;
}

/// Only the registers that a key is said to write may have changed.
fn check_writes(analysis: &Analysis, before: &Calculator, after: &Calculator) {
    let usage = analysis.usage_from(before.counter());
    let waits = usage
        .steps
        .iter()
        .any(|step| [Instruction::RunStop, Instruction::Pause].iter().any(|&wait| before.program().code(step) == wait));
    let may_end_anywhere = !analysis.flow().deep_calls().is_empty();
    if waits
        || may_end_anywhere
        || usage.is_incomplete
        || usage.leaves_banks_swapped
        || !usage.unknown_registers.writes.is_empty()
    {
        return;
    }
    for register in Register::ALL.into_iter().filter(|&register| !usage.writes().contains(register)) {
        assert_eq!(before.get(Location::Register(register)), after.get(Location::Register(register)), "{register}");
    }
}

fn turns_of(transcript: &str) -> Vec<Turn> {
    let key = |input: &Input| if let Input::Key(key) = input { *key } else { panic!("a card") };
    let lines = transcript.lines().filter_map(|line| line.strip_prefix("> "));
    let mut turns = Vec::new();
    for stroke in lines.flat_map(|line| parse_keys(line).into_result().unwrap()) {
        turns.push(Turn::AtRest(key(&stroke.input)));
        for group in &stroke.pauses {
            turns.extend((0..group.count).map(|_| Turn::InPause(group.inputs.iter().map(key).collect())));
        }
    }
    turns
}

#[test]
fn the_built_in_programs_agree_all_through_their_transcripts() {
    for ((name, source), (_, transcript)) in hp67_programs::ALL.iter().zip(hp67_programs::EXAMPLES) {
        let mut score = Score::default();
        compare(loaded(&compiled(source)), turns_of(transcript), 10_000_000, &mut score);
        assert!(score.partial == 0 && score.whole >= 3 && score.agreements >= score.whole, "{name}: {score:?}");
    }
}

/// `HP67_RANDOM_PROGRAMS` asks for a longer trial.
#[test]
fn random_programs_agree() {
    let count = std::env::var("HP67_RANDOM_PROGRAMS").map_or(1000, |count| count.parse().unwrap());
    let (generator, mut score) = (Generator::new(), Score::default());
    for seed in 0..count {
        let mut dice = Dice(seed as u64);
        let program = Compiled::from(generator.program(&mut dice));
        let mut calculator = loaded(&program);
        for location in Location::all() {
            calculator.set(location, Number::from(dice.below(12) as i32 - 2));
        }
        let turns = random::turns(&mut dice);
        if catch_unwind(AssertUnwindSafe(|| compare(calculator, turns, 300, &mut score))).is_err() {
            let explanation = Explanation::new(&Analysis::of(&program.card.program), &Annotations::default(), None);
            panic!("seed {seed}:\n{}\n{explanation}", program.list(Style::Plain));
        }
    }
    assert!(score.whole > 3 * count && score.whole > 3 * score.partial && score.branches > 20 * count, "{score:?}");
}

#[test]
fn random_programs_are_written_and_drawn_whole() {
    let generator = Generator::new();
    for seed in 0..60 {
        let program = generator.program(&mut Dice(seed));
        let explanation = Explanation::new(&Analysis::of(&program), &Annotations::default(), None);
        for chapter in &explanation.chapters {
            let steps = chapter.lines.iter().flat_map(|line| line.steps.iter()).collect();
            assert_eq!(chapter.steps, steps, "seed {seed}");
        }
        assert!(explanation.to_string().len() < 100_000 && explanation.picture().len() < 500_000, "seed {seed}");
    }
}
