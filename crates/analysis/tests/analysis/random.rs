//! Seeded random programs, and users for them.

use hp67_machine::{Code, Digit, Instruction, Key, Program, UserKey};

use crate::compiled;
use crate::twin::Turn;

/// Knuth's linear congruential generator.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }

    fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }

    fn number(&mut self) -> Vec<Key> {
        let mut keys = vec![Instruction::Digit(*self.pick(&Digit::ALL)).into()];
        if self.below(3) == 0 {
            keys.extend([Instruction::Point, Instruction::Digit(*self.pick(&Digit::ALL))].map(Key::from));
        }
        keys
    }
}

/// Kinds of step. Each program has a mixture of its own, so that some are all loops and others all stack.
const KINDS: [&str; 14] = [
    "0, 1, 2, 3, 7, ., EEX, CHS, 1 5, SPACE, FIX",
    "ENTER, X<>Y, RDN, RUP, LSTX, CLX, PI, X<>I",
    "+, -, *, +, -, *, /, %, X^2, ABS, INT, FRAC",
    "SQRT, LN, 1/X, SIN, ATAN, ->P, ->R, RND, RAD, DSP 0, SIGMA+, MEAN, SDEV, RCL SIGMA",
    "RCL 1, RCL 2, RCL A, RCL I, RCL 4, RCL (i)",
    "STO 1, STO 2, STO A, STO I, STO + 1, STO * 2, STO (i), STO - (i), 2 STO I, P<>S, P<>S",
    "X=0?, X>0?, X<0?, X!=0?, X=Y?, X>Y?, X<=Y?, X!=Y?, F0?, F2?, F3?, SF 0, SF 2, CF 0, DSZ I, ISZ I, DSZ (i)",
    "LBL 0, LBL 1, LBL 2, LBL 3, LBL B, LBL C, 3 STO I LBL 1",
    "X>Y? GTO 0, X<0? GTO 1, X<=Y? GTO 2, F2? GTO 3, DSZ I GTO 1, GTO 0, GTO 2, X>0? GTO B",
    "GSB 2, GSB 3, GSB 4, GSB 4, GSB 5, GSB 5, GSB B",
    "RTN, X>Y? RTN, RTN LBL 4, RTN LBL 5, RTN LBL B",
    "PRTX, PRTX, PRSTK, R/S, PAUSE, PREG",
    "2 STO I GTO (i), 4 STO I GSB (i), 9 CHS STO I GTO (i), 5 STO I GSB (i)",
    "GSB (i), GTO (i)",
];
/// The last two kinds, indirect branches, are in one program out of so many.
const RARE: usize = 6;

pub struct Generator(Vec<Vec<Vec<Code>>>);

impl Generator {
    pub fn new() -> Self {
        let codes = |steps: &str| compiled(steps).card.program.codes().to_vec();
        Self(KINDS.iter().map(|kind| kind.split(", ").map(codes).collect()).collect())
    }

    pub fn program(&self, dice: &mut Dice) -> Program {
        let weight = |kind| if kind < KINDS.len() - 2 { 1 + dice.below(5) } else { usize::from(dice.below(RARE) == 0) };
        let weights: Vec<usize> = (0..KINDS.len()).map(weight).collect();
        let kinds: Vec<usize> = (0..KINDS.len()).flat_map(|kind| [kind].repeat(weights[kind])).collect();
        let length = *dice.pick(&[12, 25, 40, 60, 100, 224]);
        let mut codes = vec![Code::from(Instruction::Label(UserKey::A.label()))];
        while codes.len() < length {
            match dice.below(20) {
                0 => codes.push(Code::from(dice.below(256) as u8)),
                _ => {
                    let kind = *dice.pick(&kinds);
                    codes.extend(dice.pick(&self.0[kind]));
                }
            }
        }
        // Few runs would get far if most labels were missing.
        for label in
            self.0[7].iter().chain(&self.0[10]).filter(|steps| steps[steps.len() - 1].name().starts_with("LBL"))
        {
            if !codes.contains(&label[label.len() - 1]) {
                let at = 1 + dice.below(codes.len());
                codes.splice(at..at, label.iter().copied());
            }
        }
        codes.truncate(Program::CAPACITY);
        Program::from_codes(&codes).unwrap()
    }
}

pub fn turns(dice: &mut Dice) -> Vec<Turn> {
    let mut turns = Vec::new();
    for _ in 0..8 {
        // The first key may only clear an Error.
        let mut keys = vec![Key::Delete];
        for at in 0..dice.below(4) {
            keys.extend((at > 0).then_some(Key::from(Instruction::Enter)));
            keys.extend(dice.number());
        }
        let run = Key::from(Instruction::RunStop);
        keys.push(*dice.pick(&[
            Key::User(UserKey::A),
            Key::User(UserKey::A),
            Key::User(UserKey::B),
            Key::User(UserKey::C),
            run,
            run,
        ]));
        turns.extend(keys.into_iter().map(Turn::AtRest));
        turns.extend((dice.below(2) == 0).then(|| Turn::InPause(dice.number())));
    }
    turns
}
