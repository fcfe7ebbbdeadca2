//! What programs look like, so that of two repairs the one that reads like a program comes first.
//!
//! All figures are in bits: one more is half as likely.

use std::ops::Range;
use std::sync::LazyLock;

use hp67_machine::{Code, Flag, Instruction, Label, Operand, Primary, Register};

use super::edit::Edit;

/// The part that a step plays.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Numeral,
    Store,
    Recall,
    Operator,
    Function,
    Stack,
    Test,
    Label,
    /// `GTO` and `RTN`, where no test can skip them.
    Exit,
    Call,
    Output,
    Setting,
}

const ROLES: usize = Role::Setting as usize + 1;
const CODES: usize = 256;

/// How many sightings it takes to outweigh what was expected without them: of a step or its family, of a role after a
/// role, and of a step after a step.
const STEP_INERTIA: f32 = 4.0;
const ROLE_INERTIA: f32 = 6.0;
const PAIR_INERTIA: f32 = 6.0;

/// One program is a small sample, so its habits count by half. For the other half, every step costs the same.
const TRUST: f32 = 0.5;
const A_STEP: f32 = 5.0;

/// How odd it is to use a label or a register that nothing provides, and to provide one that nothing uses.
const MISSING_LABEL: f32 = 10.0;
const UNUSED_LABEL: f32 = 6.0;
const SECOND_LABEL: f32 = 3.0;
const NEVER_STORED: f32 = 3.0;
const NEVER_RECALLED: f32 = 2.0;

/// How often one role follows another in the built-in programs.
static USUAL_ROLES: LazyLock<[[f32; ROLES]; ROLES]> = LazyLock::new(|| {
    let mut counts = [[0.0; ROLES]; ROLES];
    for compiled in hp67_programs::ALL.iter().filter_map(|(_, source)| hp67_compiler::compile(source).value) {
        for Pair { after, code, .. } in pairs(compiled.card.program.codes().iter().copied()) {
            counts[after as usize][role(code) as usize] += 1.0;
        }
    }
    counts
});

/// For each code, the first that differs from it only in its operand, and how many there are like that.
static FAMILIES: LazyLock<Vec<(usize, f32)>> = LazyLock::new(|| {
    let head = |code: Code| (role(code), code.name().rsplit_once(' ').map_or(code.name(), |(head, _)| head));
    let heads: Vec<_> = Code::all().map(head).collect();
    let family = |own| {
        let members: Vec<_> = (0..CODES).filter(|&other| heads[other] == heads[own]).collect();
        (members[0], members.len() as f32)
    };
    (0..CODES).map(family).collect()
});

/// A step, with the one before it and the role that that one plays there.
#[derive(Clone, Copy)]
struct Pair {
    after: Role,
    before: Code,
    code: Code,
}

/// Some steps of the program as it is, with their neighbours.
struct Passage {
    doubted: Vec<Pair>,
    chance: f32,
}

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

/// The habits of one program.
pub struct Habits {
    codes: Vec<Code>,
    /// How many codes have each role.
    sizes: [f32; ROLES],
    by_code: [f32; CODES],
    by_family: [f32; CODES],
    by_role: [f32; ROLES],
    role_after_role: [[f32; ROLES]; ROLES],
    after_role: [f32; ROLES],
    code_after_code: Vec<[u8; CODES]>,
    tallies: [Tally; SUBJECTS],
    has_indirect_branch: bool,
    /// The passages of no, one and two steps that start at each step. Hundreds of edits share each.
    passages: Vec<[Passage; 3]>,
}

/// Labels, registers and flags, numbered together.
const SUBJECTS: usize = FLAGS + Flag::ALL.len();
const REGISTERS: usize = Label::ALL.len();
const FLAGS: usize = REGISTERS + Register::ALL.len();

impl Habits {
    pub fn of(codes: &[Code]) -> Self {
        let is_indirect = |code: &Code| {
            matches!(
                code.instruction(),
                Some(Instruction::GoTo(Operand::Indirect) | Instruction::GoSub(Operand::Indirect))
            )
        };
        let mut habits = Self {
            codes: codes.to_vec(),
            sizes: [0.0; ROLES],
            by_code: [0.0; CODES],
            by_family: [0.0; CODES],
            by_role: [0.0; ROLES],
            role_after_role: *USUAL_ROLES,
            after_role: [0.0; ROLES],
            code_after_code: vec![[0; CODES]; CODES],
            tallies: [Tally::default(); SUBJECTS],
            has_indirect_branch: codes.iter().any(is_indirect),
            passages: Vec::new(),
        };
        Code::all().for_each(|code| habits.sizes[role(code) as usize] += 1.0);
        for Pair { after, before, code } in pairs(codes.iter().copied()) {
            habits.by_code[index(code)] += 1.0;
            habits.by_family[FAMILIES[index(code)].0] += 1.0;
            habits.by_role[role(code) as usize] += 1.0;
            habits.role_after_role[after as usize][role(code) as usize] += 1.0;
            habits.code_after_code[index(before)][index(code)] += 1;
            if let Some((subject, access)) = subject(code) {
                habits.tallies[subject].add(access, 1);
            }
        }
        habits.after_role = habits.role_after_role.map(|counts| counts.iter().sum());
        let passages = |at: usize| [0, 1, 2].map(|length| habits.passage(at..codes.len().min(at + length)));
        Self { passages: (0..=codes.len()).map(passages).collect(), ..habits }
    }

    /// How unlikely it is that a step which was copied from the wrong line of this program is this one.
    pub fn rarity(&self, code: Code) -> f32 {
        let others = self.by_code[index(code)] - 1.0;
        -((others + 0.25) / (self.codes.len() as f32 + 0.25 * CODES as f32)).log2()
    }

    /// How much less the steps around an edit read like a program once it is made.
    pub fn strangeness(&self, edit: Edit) -> f32 {
        let Some(at) = edit.at() else { return 0.0 };
        let (old, new) = edit.old_and_new(&self.codes);
        let Passage { doubted, chance } = &self.passages[at][old.len()];
        let growth = new.clone().count() as f32 - old.len() as f32;
        let new_chance: f32 = self.around(at..at + old.len(), new).map(|pair| self.chance(pair, doubted)).product();
        TRUST * (chance / new_chance).log2() + (1.0 - TRUST) * A_STEP * growth
    }

    fn passage(&self, steps: Range<usize>) -> Passage {
        let doubted: Vec<_> = self.around(steps.clone(), self.codes[steps].iter().copied()).collect();
        Passage { chance: doubted.iter().map(|&pair| self.chance(pair, &doubted)).product(), doubted }
    }

    /// The pairs that change when some steps give way to others.
    fn around(&self, steps: Range<usize>, others: impl Iterator<Item = Code>) -> impl Iterator<Item = Pair> {
        let head = &self.codes[steps.start.saturating_sub(2)..steps.start];
        let tail = &self.codes[steps.end..];
        pairs(head.iter().copied().chain(others).chain(tail.iter().copied().take(2))).skip(head.len())
    }

    /// How much worse the program's labels, registers and flags fit together once these edits are made.
    pub fn loose_ends(&self, edits: impl Iterator<Item = Edit>) -> f32 {
        let mut tallies = self.tallies;
        let mut change = 0.0;
        for (old, new) in edits.map(|edit| edit.old_and_new(&self.codes)) {
            for (code, count) in old.iter().map(|&code| (code, -1)).chain(new.map(|code| (code, 1))) {
                let Some((subject, access)) = subject(code) else { continue };
                change -= self.oddness(subject, tallies[subject]);
                tallies[subject].add(access, count);
                change += self.oddness(subject, tallies[subject]);
            }
        }
        change
    }

    /// The chance of a step after the one before. The steps in `doubted` must not vouch for themselves.
    fn chance(&self, Pair { after, before, code }: Pair, doubted: &[Pair]) -> f32 {
        let own = role(code);
        let undoubted =
            |count: f32, is: &dyn Fn(&Pair) -> bool| count - doubted.iter().filter(|pair| is(pair)).count() as f32;
        let blend =
            |seen: f32, of: f32, expected: f32, inertia: f32| (seen + expected * inertia) / (of.max(seen) + inertia);
        let (family, members) = FAMILIES[index(code)];
        let with_role = undoubted(self.by_role[own as usize], &|pair| role(pair.code) == own);
        let in_family = undoubted(self.by_family[family], &|pair| FAMILIES[index(pair.code)].0 == family);
        let of_family = blend(in_family, with_role, members / self.sizes[own as usize], STEP_INERTIA);
        let as_itself = undoubted(self.by_code[index(code)], &|pair| pair.code == code);
        let in_role = of_family * blend(as_itself, in_family, 1.0 / members, STEP_INERTIA);
        let same_roles = undoubted(self.role_after_role[after as usize][own as usize], &|pair| {
            pair.after == after && role(pair.code) == own
        });
        let of_role = blend(same_roles, self.after_role[after as usize], 1.0 / ROLES as f32, ROLE_INERTIA);
        let same_steps = undoubted(self.code_after_code[index(before)][index(code)].into(), &|pair| {
            pair.before == before && pair.code == code
        });
        let after_same_step = undoubted(self.by_code[index(before)], &|pair| pair.before == before);
        blend(same_steps, after_same_step, of_role * in_role, PAIR_INERTIA)
    }

    fn oddness(&self, subject: usize, Tally { provided, used }: Tally) -> f32 {
        // A letter's key calls its label.
        let needs_branch = subject < Label::A as usize && !self.has_indirect_branch;
        let is_label = subject < REGISTERS;
        match (is_label, provided, used) {
            (true, 0, 1..) => MISSING_LABEL,
            (true, 1.., 0) if needs_branch => UNUSED_LABEL * f32::from(provided),
            (true, 2.., _) => SECOND_LABEL * f32::from(provided - 1),
            (false, 0, 1..) => NEVER_STORED,
            (false, 1.., 0) => NEVER_RECALLED,
            _ => 0.0,
        }
    }
}

fn index(code: Code) -> usize {
    code.byte().into()
}

/// A program starts as if after a `RTN`.
fn pairs(codes: impl Iterator<Item = Code>) -> impl Iterator<Item = Pair> {
    codes.scan((Role::Exit, Instruction::Return.into()), |(after, before), code| {
        let pair = Pair { after: *after, before: *before, code };
        let is_skippable_exit = *after == Role::Test && role(code) == Role::Exit;
        *after = if is_skippable_exit { Role::Call } else { role(code) };
        *before = code;
        Some(pair)
    })
}

fn role(code: Code) -> Role {
    static BY_CODE: LazyLock<Vec<Role>> = LazyLock::new(|| Code::all().map(role_by_kind).collect());
    BY_CODE[index(code)]
}

fn role_by_kind(code: Code) -> Role {
    use Instruction::*;
    match code.instruction() {
        Some(Digit(_) | Point | EnterExponent) => Role::Numeral,
        Some(Store(_) | StoreArithmetic(..)) => Role::Store,
        Some(Recall(_) | RecallSigma | LastX | Pi) => Role::Recall,
        Some(Arithmetic(_) | Power | HmsPlus | Percent | PercentChange) => Role::Operator,
        Some(Enter | ClearX | ExchangeXY | RollDown | RollUp | ExchangeXI) => Role::Stack,
        Some(Compare(_) | TestFlag(_) | Increment(_) | Decrement(_)) => Role::Test,
        Some(Label(_)) | None => Role::Label,
        Some(GoTo(_) | Return) => Role::Exit,
        Some(GoSub(_)) => Role::Call,
        Some(RunStop | Pause | PrintX | PrintStack | PrintRegisters | Space | WriteData | Merge) => Role::Output,
        Some(ExchangeBanks | ClearRegisters | Angle(_) | Notation(_) | Digits(_) | SetFlag(_) | ClearFlag(_)) => {
            Role::Setting
        }
        Some(_) => Role::Function,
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
