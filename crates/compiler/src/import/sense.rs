//! Decides each step by its words and by the sense that it makes in the program, and says which are in doubt.

use hp67_machine::{Code, Instruction, Label, Operand, UserKey};

use super::imported::{ImportedStep, Status};
use super::weighed::{Trust, Weighed};
use crate::Filling;

/// A step is in doubt unless the next best costs so many bits more.
const SURE: f32 = 9.5;
/// What costs so many bits more than the best is not worth offering, unless there is no other choice.
const OFFERED: f32 = 9.0;
const MOST_CHOICES: usize = 4;
/// The usual shares of the steps count for as much as so many of the program's own.
const USUAL_WEIGHT: f32 = 150.0;
/// What speaks against a branch that has no label, and so for the label that gives it one.
const MISSING_LABEL: f32 = 5.0;
/// The same for a digit's label that nothing leads to, and for a second label on one key.
const IDLE_LABEL: f32 = 3.0;

/// How rare a step is in programs at large, in bits. These are estimates.
pub(super) fn usual_cost(code: Code) -> f32 {
    use Instruction::*;
    match code.instruction() {
        Some(Arithmetic(_)) => 4.5,
        Some(Return | Enter | ExchangeXY) => 5.5,
        Some(Digit(_) | RollDown | ChangeSign | PrintX | RunStop) => 6.5,
        Some(Store(_) | Recall(_) | Point) => 7.5,
        Some(StoreArithmetic(..) | Digits(_) | Mean | Deviation | Merge | WriteData) => 10.5,
        Some(_) => 8.5,
        None => 20.0,
    }
}

pub(super) fn decide(steps: &[Weighed]) -> Vec<ImportedStep> {
    let mut codes: Vec<Code> = steps.iter().map(|step| ranked(step, usual_cost)[0].0).collect();
    let mut decided = Vec::new();
    // The second round has the labels and branches that the first has mended.
    for _ in 0..2 {
        decided.clear();
        for (at, step) in steps.iter().enumerate() {
            let others = Others::of(codes[..at].iter().chain(&codes[at + 1..]));
            let ranking = ranked(step, |code| others.cost(code));
            codes[at] = ranking[0].0;
            let (choices, status) = if step.trust != Trust::Whole || ranking[1].1 - ranking[0].1 < SURE {
                (choices(step, &ranking), Status::Doubtful)
            } else if step.spelled == Some(codes[at]) {
                (vec![Filling::Step(codes[at])], Status::AsWritten)
            } else {
                (vec![Filling::Step(codes[at])], Status::Corrected)
            };
            decided.push(ImportedStep { choices, status, as_read: step.as_read.clone(), origin: step.origin.clone() });
        }
    }
    decided
}

/// The best few steps for some words, with their costs.
fn ranked(step: &Weighed, in_program: impl Fn(Code) -> f32) -> Vec<(Code, f32)> {
    let mut ranking: Vec<_> =
        Code::all().map(|code| (code, step.costs[usize::from(code.byte())] + in_program(code))).collect();
    ranking.sort_by(|one, other| one.1.total_cmp(&other.1));
    ranking.truncate(MOST_CHOICES);
    ranking
}

fn choices(step: &Weighed, ranking: &[(Code, f32)]) -> Vec<Filling> {
    if step.trust == Trust::Marked {
        return step.raised.clone();
    }
    let near = ranking.iter().filter(|(_, cost)| cost - ranking[0].1 < OFFERED).count();
    let has_other = step.trust > Trust::Suspect || !step.raised.is_empty();
    let offered = if has_other { near } else { near.max(2) };
    let mut own = ranking[..offered].iter().map(|&(code, _)| Filling::Step(code));
    let mut all = Vec::from_iter((step.trust == Trust::Unlikely).then_some(Filling::Nothing));
    all.extend(own.next());
    all.extend((step.trust == Trust::Optional).then_some(Filling::Nothing));
    for choice in step.raised.iter().copied().chain(own) {
        if !all.contains(&choice) {
            all.push(choice);
        }
    }
    all
}

/// How often the program has each step, apart from the one that is being decided.
struct Others {
    counts: [u16; 256],
    total: usize,
}

impl Others {
    fn of<'c>(codes: impl Iterator<Item = &'c Code>) -> Self {
        let mut others = Self { counts: [0; 256], total: 0 };
        for code in codes {
            others.counts[usize::from(code.byte())] += 1;
            others.total += 1;
        }
        others
    }

    fn has(&self, step: Instruction) -> bool {
        self.counts[usize::from(Code::from(step).byte())] > 0
    }

    fn is_branched_to(&self, target: Operand<Label>) -> bool {
        self.has(Instruction::GoTo(target)) || self.has(Instruction::GoSub(target))
    }

    fn cost(&self, code: Code) -> f32 {
        let count = f32::from(self.counts[usize::from(code.byte())]);
        let share = (count + USUAL_WEIGHT * (-usual_cost(code)).exp2()) / (self.total as f32 + USUAL_WEIGHT);
        self.cost_of_labels(code) - share.log2()
    }

    fn cost_of_labels(&self, code: Code) -> f32 {
        use Instruction::{GoSub, GoTo};
        match code.instruction() {
            Some(GoTo(Operand::Direct(label)) | GoSub(Operand::Direct(label))) => {
                if self.has(Instruction::Label(label)) { 0.0 } else { MISSING_LABEL }
            }
            Some(step @ Instruction::Label(label)) => {
                let (is_key, is_target) =
                    (UserKey::from_name(label.name()).is_some(), self.is_branched_to(Operand::Direct(label)));
                match (self.has(step), is_key) {
                    (false, _) if is_target => -MISSING_LABEL,
                    (true, true) => IDLE_LABEL,
                    (_, false) if !is_target && !self.is_branched_to(Operand::Indirect) => IDLE_LABEL,
                    _ => 0.0,
                }
            }
            _ => 0.0,
        }
    }
}
