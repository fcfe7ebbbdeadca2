//! Each rewrite, run beside the original.

use hp67_analysis::{Obstacle, Rewrite, RewriteKind, rewritten, shorten};
use hp67_machine::{Calculator, Code, Event, Instruction, Key, Location, Model, Program, ProgramCard, UserKey};

use crate::compiled;
use crate::random::Dice;

fn codes(source: &str) -> Vec<Code> {
    compiled(source).card.program.codes().to_vec()
}

fn shortened(source: &str) -> Vec<Code> {
    rewritten(&codes(source), &shorten(&codes(source)).unwrap())
}

#[test]
fn each_kind_is_found() {
    for (long, short) in [
        ("1000000 *", "EEX 6 *"),
        ("-0.00025 * 0.50 * 0.0 * 1.5e-10", "25 CHS EEX CHS 5 * .5 * 0 * 15 EEX CHS 11"),
        ("LBL A ENTER 2 * 3 ENTER RCL 1", "LBL A 2 * 3 RCL 1"),
        ("LBL A GSB 1 RTN LBL 1 SIN RTN", "LBL A GTO 1 LBL 1 SIN RTN"),
        ("LBL A 2.0 STO I GSB (i) RTN LBL 2 RTN", "LBL A 2 STO I GSB (i) RTN LBL 2 RTN"),
        ("LBL A 1 + LN 2 * SIN 1 + LN 2 * RTN", "LBL A GSB 0 SIN GSB 0 RTN LBL 0 1 + LN 2 * RTN"),
    ] {
        assert_eq!(shortened(long), codes(short), "{long}");
    }
}

#[test]
fn nothing_is_offered_that_would_change_a_result() {
    for source in [
        "X=0? 1000000",
        "1000000 SPACE 5",
        "1000000 PRTX",
        "2 ENTER 3",
        "LBL A CLX DSP 2 ENTER 3",
        "LBL A R/S ENTER 3",
        "LBL A X=0? ENTER 3",
        "LBL A ENTER ENTER 3",
        "LBL A X=0? GSB 1 RTN LBL 1 RTN",
        "LBL A GSB 1 RTN SIN RTN LBL 1 RTN",
        "LBL A GSB 1 RTN LBL 1 GSB 2 RTN LBL 2 GSB 3 RTN LBL 3 GSB 4 RTN LBL 4 RTN",
        "LBL A GSB 1 RTN LBL A RTN LBL 1 RTN",
        "LBL A CLX 1 + LN 2 * SIGMA+ 1 + LN 2 * RTN",
    ] {
        assert_eq!(shorten(&codes(source)), Ok(Vec::new()), "{source}");
    }
    assert_eq!(shorten(&codes("LBL A 1000000 GTO (i)")), Err(Obstacle::CountedBranch(8)));
    assert_eq!(shorten(&codes("LBL A 1000000 * -5 STO I GTO (i)")), Err(Obstacle::CountedBranch(12)));
    assert_eq!(shorten(&codes(&"1000000 * ".repeat(28))), Err(Obstacle::WrapsAround));
}

/// What can be rewritten, among all that can stand in its way.
const PIECES: &str = "1000000, 0.5, 0.00012, 2.50, 1000 CHS, 1 EEX 3, 10 EEX CHS 09, 0 EEX 2, 99 EEX 99, 7, ., EEX, CHS, \
    ENTER, ENTER, ENTER 2, ENTER RCL 1, ENTER LSTX, CLX, SIGMA+, SPACE, DSP 3, PRTX, PRSTK, PREG, X<>Y, RDN, PI, LSTX, MEAN, \
    +, -, *, /, LN, X^2, STO 1, STO + 2, RCL 1, RCL 2, RCL (i), P<>S, SPARE 1F, X=0?, X>Y?, X<0?, F2?, SF 2, DSZ I, \
    GSB 1, GSB 2, GSB 3, GSB 4, GSB 1 RTN, GSB 2 RTN, GSB 3 RTN, GSB 4 RTN, GTO 3, X>0? GTO 4, LBL 2, RTN, R/S, PAUSE";
const RARE_PIECES: &str = "3 STO I GSB (i), 6 CHS STO I X>Y? GTO (i), LBL A, LBL B";
const ROUTINES: [&str; 6] = ["LBL A", "RTN LBL B", "RTN LBL 1", "RTN LBL 2", "RTN LBL 3", "RTN LBL 4"];

/// Six routines, in which a few runs of steps come up again and again.
fn program(dice: &mut Dice, [pieces, rare, routines]: &[Vec<Vec<Code>>; 3]) -> Vec<Code> {
    let piece = |dice: &mut Dice| {
        let among = if dice.below(80) == 0 { rare } else { pieces };
        among[dice.below(among.len())].clone()
    };
    let run = |dice: &mut Dice| Vec::from_iter((0..2 + dice.below(3)).flat_map(|_| piece(dice)));
    let runs = [run(dice), run(dice)];
    let mut codes = Vec::new();
    for start in routines {
        codes.extend(start);
        for _ in 0..dice.below(6) {
            codes.extend(if dice.below(3) == 0 { runs[dice.below(2)].clone() } else { piece(dice) });
        }
    }
    codes.truncate(Program::CAPACITY - 4);
    codes
}

fn calculator(codes: &[Code]) -> Calculator {
    let mut calculator = Calculator::new(Model::Hp97);
    let card = ProgramCard { program: Program::from_codes(codes).unwrap(), ..ProgramCard::default() };
    calculator.replace_program(&card, |step| step);
    calculator
}

/// All that a user can tell after some keys, unless the program runs on.
fn results(calculator: &mut Calculator, keys: &[Key], max_steps: u64) -> Option<String> {
    let mut events = calculator.press_and_wait(keys, max_steps).ok()?;
    events.retain(|event| !matches!(event, Event::Failed { .. }));
    // A digit shows whether stack lift is enabled. The first key may only clear an Error.
    let mut probe = calculator.clone();
    probe.press_and_wait(&[Key::Delete, Instruction::Point.into()], 0).ok()?;
    let numbers: Vec<_> = Location::all().map(|location| (calculator.get(location), probe.get(location))).collect();
    Some(format!("{events:?} {:?} {numbers:?} {:?}", calculator.error(), calculator.settings()))
}

/// Presses the same keys on both, and returns how many runs were compared.
fn compare(original: &[Code], rewrites: &[Rewrite], dice: &mut Dice) -> usize {
    const TURNS: usize = 6;
    const STEPS: u64 = 400;
    let short = rewritten(original, rewrites);
    assert_eq!(short.len() + rewrites.iter().map(Rewrite::saved).sum::<usize>(), original.len());
    let (mut before, mut after) = (calculator(original), calculator(&short));
    for turn in 0..TURNS {
        let typed = ["3", "0", "2 CHS", "5 ENTER 1.5", "4 ENTER", "CLX"][dice.below(6)];
        let mut keys = vec![Key::Delete];
        keys.extend(typed_keys(typed));
        let stop = before.counter().number().checked_sub(2).and_then(|at| original.get(at));
        let is_waiting = before.error().is_none() && stop.is_some_and(|&stop| stop == Instruction::RunStop);
        let key = Key::User([UserKey::A, UserKey::B][dice.below(2)]);
        keys.push(if is_waiting && dice.below(3) > 0 { Instruction::RunStop.into() } else { key });
        let Some(expected) = results(&mut before, &keys, STEPS) else { return turn };
        assert_eq!(results(&mut after, &keys, 3 * STEPS), Some(expected), "{original:?}\n{rewrites:?}\nturn {turn}");
    }
    TURNS
}

fn typed_keys(text: &str) -> Vec<Key> {
    codes(text).into_iter().filter_map(Code::instruction).map(Key::from).collect()
}

#[test]
fn every_rewrite_gives_the_results_of_the_original() {
    use RewriteKind::*;
    let lists = [PIECES, RARE_PIECES, &ROUTINES.join(", ")].map(|list| list.split(", ").map(codes).collect());
    let (mut dice, mut runs) = (Dice(67), [Number, Enter, TailCall, Subroutine].map(|kind| (kind, 0)));
    for _ in 0..1500 {
        let original = program(&mut dice, &lists);
        let rewrites = shorten(&original).unwrap_or_default();
        compare(&original, &rewrites, &mut dice);
        for (kind, count) in &mut runs {
            if let Some(rewrite) = rewrites.iter().find(|rewrite| rewrite.kind == *kind) {
                *count += compare(&original, std::slice::from_ref(rewrite), &mut dice);
            }
        }
    }
    assert!(runs.iter().all(|&(_, count)| count >= 500), "{runs:?}");
}
