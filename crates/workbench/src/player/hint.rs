//! The keys that a newcomer is told to try first.

use hp67_compiler::{Compiled, Input, Stroke, parse_keys};
use hp67_machine::{Digit, Instruction, Key, Location, Number, Step, UserKey};

use crate::session::keys::starts_program;
use crate::session::{Answer, Keys, Setup};

/// Enough to see what a routine does with its input.
const TRIAL_STEPS: u64 = 2_000;

/// The first keys in the instructions that start the program. Without any, its first user key, after as many numbers
/// as that is seen to use.
pub fn first_keys(program: &Compiled) -> String {
    if program.card.program.codes().is_empty() {
        return "3 ENTER 4 +".into();
    }
    let starts = |keys: &&str| parse_keys(keys).value.iter().flatten().filter_map(Stroke::key).any(starts_program);
    if let Some(quoted) = program.notes.split('`').skip(1).step_by(2).find(starts) {
        return quoted.split_whitespace().collect::<Vec<_>>().join(" ");
    }
    let has_label = |key: &UserKey| program.card.program.find_label(key.label(), Step::FIRST).is_some();
    let key = UserKey::ALL.into_iter().find(has_label).map_or(Instruction::RunStop.into(), Key::User);
    let [both, other_y, other_x] = [(Digit::D3, Digit::D5), (Digit::D4, Digit::D5), (Digit::D3, Digit::D4)]
        .map(|(y, x)| Effect::of(program, y, x, key));
    match both {
        _ if both.fails => key.to_string(),
        _ if both != other_y => format!("3 ENTER 5 {key}"),
        _ if both != other_x => format!("5 {key}"),
        _ => key.to_string(),
    }
}

/// What a key does with two numbers in the stack.
#[derive(PartialEq)]
struct Effect {
    output: (Vec<String>, Vec<String>),
    registers: Vec<Number>,
    /// X, unless it is only left where it was.
    result: Option<Number>,
    fails: bool,
}

impl Effect {
    fn of(program: &Compiled, y: Digit, x: Digit, key: Key) -> Self {
        let mut session = Setup { max_steps: Some(TRIAL_STEPS), ..Setup::default() }.start(Some(program), Vec::new());
        let mut answer = Answer::default();
        let mut press = |keys: &[Key]| {
            let strokes: Vec<Stroke> = keys.iter().map(|&key| Input::Key(key).into()).collect();
            // A run that is cut short has shown enough.
            let _ = session.press_observed(&Keys::from(strokes), &mut answer);
            session.calculator().get(Location::X)
        };
        let before = press(&[Instruction::Digit(y), Instruction::Enter, Instruction::Digit(x)].map(Key::from));
        let after = press(&[key]);
        let calculator = session.calculator();
        Self {
            output: (answer.tape, answer.shown),
            registers: Location::all().skip(Location::STACK.len()).map(|at| calculator.get(at)).collect(),
            result: (after != before).then_some(after),
            fails: calculator.error().is_some(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_fit_the_program() {
        for (source, keys) in [
            ("LBL A X^2 RTN", "5 A"),
            ("LBL B STO 1 RTN LBL c RTN", "5 B"),
            ("LBL c * RTN", "3 ENTER 5 c"),
            ("LBL A CLREG RTN", "A"),
            ("LBL A 0 LBL 1 1 + PAUSE GTO 1", "A"),
            ("LBL A ASIN RTN", "A"),
            ("2 *", "5 R/S"),
            ("; `1` is a seed, as in `.5 B`.\nLBL A RTN LBL B STO 0 RTN", ".5 B"),
        ] {
            assert_eq!(first_keys(&hp67_compiler::compile(source).into_result().unwrap()), keys, "{source}");
        }
        assert_eq!(first_keys(&Compiled::default()), "3 ENTER 4 +");
    }
}
