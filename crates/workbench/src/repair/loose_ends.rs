//! How well a program's labels, registers and flags fit together. All figures are in bits.

use hp67_machine::{Code, Flag, Instruction, Label, Operand, Primary, Register};

/// How odd it is to use a label or a register that nothing provides, and to provide one that nothing uses.
const MISSING_LABEL: f32 = 10.0;
const UNUSED_LABEL: f32 = 6.0;
const SECOND_LABEL: f32 = 3.0;
const NEVER_STORED: f32 = 3.0;
const NEVER_RECALLED: f32 = 2.0;
/// In place of those two, where a step that names no register may do it.
const NEVER_NAMED: f32 = 1.0;

/// Labels, registers and flags, numbered together.
const SUBJECTS: usize = FLAGS + Flag::ALL.len();
const REGISTERS: usize = Label::ALL.len();
const FLAGS: usize = REGISTERS + Register::ALL.len();

/// How many steps provide a label, register or flag, and how many use it.
#[derive(Clone, Copy, Default)]
struct Tally {
    provided: i16,
    used: i16,
}

#[derive(Clone, Copy)]
enum Access {
    Provides,
    Uses,
}

impl Tally {
    fn add(&mut self, access: Access, count: i16) {
        match access {
            Access::Provides => self.provided += count,
            Access::Uses => self.used += count,
        }
    }
}

/// What one program provides and uses.
pub struct LooseEnds {
    tallies: [Tally; SUBJECTS],
    has_indirect_branch: bool,
    /// It also stores in registers, or recalls them, without naming them.
    stores_unnamed: bool,
    recalls_unnamed: bool,
}

impl LooseEnds {
    /// Takes its steps, and what is keyed in its examples.
    pub fn of(codes: impl Iterator<Item = Code>) -> Self {
        let codes: Vec<_> = codes.collect();
        let mut tallies = [Tally::default(); SUBJECTS];
        for (subject, access) in codes.iter().filter_map(|&code| subject(code)) {
            tallies[subject].add(access, 1);
        }
        let has_any = |steps: &[Instruction]| steps.iter().any(|&step| codes.contains(&step.into()));
        Self {
            tallies,
            has_indirect_branch: has_any(&[
                Instruction::GoTo(Operand::Indirect),
                Instruction::GoSub(Operand::Indirect),
            ]),
            stores_unnamed: has_any(&[Instruction::Store(Operand::Indirect), Instruction::SigmaPlus]),
            recalls_unnamed: has_any(&[Instruction::Recall(Operand::Indirect)]),
        }
    }

    /// How much worse they fit once some steps have given way to others.
    pub fn change(&self, old: impl IntoIterator<Item = Code>, new: impl IntoIterator<Item = Code>) -> f32 {
        let mut tallies = self.tallies;
        let mut change = 0.0;
        for (code, count) in old.into_iter().map(|code| (code, -1)).chain(new.into_iter().map(|code| (code, 1))) {
            let Some((subject, access)) = subject(code) else { continue };
            change -= self.oddness(subject, tallies[subject]);
            tallies[subject].add(access, count);
            change += self.oddness(subject, tallies[subject]);
        }
        change
    }

    fn oddness(&self, subject: usize, Tally { provided, used }: Tally) -> f32 {
        // A letter's key calls its label.
        let needs_branch = subject < Label::A as usize && !self.has_indirect_branch;
        let is_label = subject < REGISTERS;
        match (is_label, provided, used) {
            (true, 0, 1..) => MISSING_LABEL,
            (true, 1.., 0) if needs_branch => UNUSED_LABEL * f32::from(provided),
            (true, 2.., _) => SECOND_LABEL * f32::from(provided - 1),
            (false, 0, 1..) if subject < FLAGS && self.stores_unnamed => NEVER_NAMED,
            (false, 1.., 0) if subject < FLAGS && self.recalls_unnamed => NEVER_NAMED,
            (false, 0, 1..) => NEVER_STORED,
            (false, 1.., 0) => NEVER_RECALLED,
            _ => 0.0,
        }
    }
}

/// The label, register or flag that a step provides or uses.
fn subject(code: Code) -> Option<(usize, Access)> {
    use Instruction::*;
    use Operand::Direct;
    // I is also used without being named.
    let register = |named: Primary| (named != Primary::I).then(|| REGISTERS + Register::from(named) as usize);
    Some(match code.instruction()? {
        Label(label) => (label as usize, Access::Provides),
        GoTo(Direct(label)) | GoSub(Direct(label)) => (label as usize, Access::Uses),
        Store(Direct(named)) => (register(named)?, Access::Provides),
        StoreArithmetic(_, Direct(digit)) => (REGISTERS + digit as usize, Access::Provides),
        Recall(Direct(named)) => (register(named)?, Access::Uses),
        SetFlag(flag) => (FLAGS + flag as usize, Access::Provides),
        // Keying in a number sets F3.
        TestFlag(flag) if flag != Flag::F3 => (FLAGS + flag as usize, Access::Uses),
        _ => return None,
    })
}
