//! Which steps follow which, so that of two repairs the one that reads like a program comes first.
//!
//! All figures are in bits: one more is half as likely.

use std::ops::Range;
use std::sync::LazyLock;

use hp67_machine::{Code, Instruction};

use super::usage::{CODES, ROLES, Role, Usage};

/// How many sightings it takes to outweigh what was expected without them.
const FAMILY_INERTIA: f32 = 6.0;
const OPERAND_INERTIA: f32 = 10.0;
const ROLE_INERTIA: f32 = 6.0;
const TWO_ROLES_INERTIA: f32 = 8.0;
const PAIR_INERTIA: f32 = 12.0;
/// What a step of a built-in program counts for, beside one of the program itself.
const BUILT_IN_WEIGHT: f32 = 0.5;

/// One program is a small sample, so its habits count only in part. For the rest, every step costs the same.
const TRUST: f32 = 0.55;
const A_STEP: f32 = 6.0;

/// The roles of the built-in programs' steps.
static USUAL: LazyLock<RoleCounts> = LazyLock::new(|| {
    let mut counts = RoleCounts::default();
    for compiled in hp67_programs::ALL.iter().filter_map(|(_, source)| hp67_compiler::compile(source).value) {
        for (context, code) in Context::start().along(compiled.card.program.codes().iter().copied()) {
            counts.add(context, Usage::of(code).role, BUILT_IN_WEIGHT);
        }
    }
    counts
});

/// What comes before a step.
#[derive(Clone, Copy)]
struct Context {
    step: Code,
    /// The roles of the last two steps, the nearer first.
    roles: [Role; 2],
}

impl Context {
    /// A program starts as if after a `RTN`.
    fn start() -> Self {
        Self { step: Instruction::Return.into(), roles: [Role::Exit, Role::Output] }
    }

    fn then(self, step: Code) -> Self {
        let role = Usage::of(step).role;
        let is_skippable_exit = self.roles[0] == Role::Test && role == Role::Exit;
        Self { step, roles: [if is_skippable_exit { Role::Call } else { role }, self.roles[0]] }
    }

    /// Each of the steps that follow, in its own context.
    fn along(self, steps: impl Iterator<Item = Code>) -> impl Iterator<Item = (Self, Code)> {
        steps.scan(self, |context, step| Some((std::mem::replace(context, context.then(step)), step)))
    }
}

/// How often each role was seen in one context.
#[derive(Clone, Copy, Default)]
struct Seen {
    by_role: [f32; ROLES],
    all: f32,
}

#[derive(Clone, Default)]
struct RoleCounts {
    after_one: [Seen; ROLES],
    after_two: [[Seen; ROLES]; ROLES],
}

impl RoleCounts {
    fn add(&mut self, context: Context, role: Role, weight: f32) {
        let [last, earlier] = context.roles.map(|role| role as usize);
        for seen in [&mut self.after_one[last], &mut self.after_two[last][earlier]] {
            seen.by_role[role as usize] += weight;
            seen.all += weight;
        }
    }

    fn chance(&self, context: Context, role: Role) -> f32 {
        let [last, earlier] = context.roles.map(|role| role as usize);
        let after = |seen: &Seen, expected, inertia| blend(seen.by_role[role as usize], seen.all, expected, inertia);
        let after_one = after(&self.after_one[last], 1.0 / ROLES as f32, ROLE_INERTIA);
        after(&self.after_two[last][earlier], after_one, TWO_ROLES_INERTIA)
    }
}

/// How often a program has each step, and after what.
#[derive(Clone)]
struct Counts {
    roles: RoleCounts,
    by_role: [f32; ROLES],
    by_family: [f32; CODES],
    by_code: [f32; CODES],
    after_code: [f32; CODES],
    code_after_code: Vec<[u8; CODES]>,
}

impl Counts {
    /// Counts a step in, or with -1 out again.
    fn add(&mut self, context: Context, code: Code, count: i8) {
        let Usage { role, family, .. } = Usage::of(code);
        let weight = f32::from(count);
        self.roles.add(context, role, weight);
        self.by_role[role as usize] += weight;
        self.by_family[family] += weight;
        self.by_code[index(code)] += weight;
        self.after_code[index(context.step)] += weight;
        let pairs = &mut self.code_after_code[index(context.step)][index(code)];
        *pairs = pairs.saturating_add_signed(count);
    }

    /// The chance of a step among those with its role.
    fn chance_in_role(&self, code: Code) -> f32 {
        let Usage { role, family, family_share, own_share } = Usage::of(code);
        let in_family = self.by_family[family];
        blend(in_family, self.by_role[role as usize], family_share, FAMILY_INERTIA)
            * blend(self.by_code[index(code)], in_family, own_share, OPERAND_INERTIA)
    }

    fn chance(&self, context: Context, code: Code) -> f32 {
        let by_role = self.roles.chance(context, Usage::of(code).role) * self.chance_in_role(code);
        let same_pairs = self.code_after_code[index(context.step)][index(code)].into();
        blend(same_pairs, self.after_code[index(context.step)], by_role, PAIR_INERTIA)
    }
}

/// The habits of one program.
pub struct Habits {
    codes: Vec<Code>,
    counts: Counts,
}

/// Some steps of a program, for which others may have been meant.
pub struct Passage<'h> {
    /// Without the passage, which must not vouch for itself.
    counts: Counts,
    context: Context,
    length: usize,
    /// The steps after it, as far as it is their context.
    tail: &'h [Code],
    chance: f32,
}

impl Habits {
    pub fn of(codes: &[Code]) -> Self {
        let mut counts = Counts {
            roles: USUAL.clone(),
            by_role: [0.0; ROLES],
            by_family: [0.0; CODES],
            by_code: [0.0; CODES],
            after_code: [0.0; CODES],
            code_after_code: vec![[0; CODES]; CODES],
        };
        Context::start().along(codes.iter().copied()).for_each(|(context, code)| counts.add(context, code, 1));
        Self { codes: codes.to_vec(), counts }
    }

    /// How unlikely it is that a step which was copied from the wrong line of this program is this one.
    pub fn rarity(&self, code: Code) -> f32 {
        let others = self.counts.by_code[index(code)] - 1.0;
        -((others + 0.25) / (self.codes.len() as f32 + 0.25 * CODES as f32)).log2()
    }

    /// How unlikely two steps in a row are, wherever they stand.
    pub fn rarity_of_pair(&self, [first, second]: [Code; 2]) -> f32 {
        let role = Usage::of(first).role;
        let of_role = (self.counts.by_role[role as usize] + 1.0) / (self.codes.len() + ROLES) as f32;
        let context = Context { step: first, roles: [role, Role::Operator] };
        -(of_role * self.counts.chance_in_role(first) * self.counts.chance(context, second)).log2()
    }

    pub fn passage(&self, steps: Range<usize>) -> Passage<'_> {
        let context = self.codes[..steps.start].iter().fold(Context::start(), |context, &step| context.then(step));
        let tail = &self.codes[steps.end..self.codes.len().min(steps.end + 2)];
        let own = &self.codes[steps];
        let mut counts = self.counts.clone();
        context.along(own.iter().chain(tail).copied()).for_each(|(context, code)| counts.add(context, code, -1));
        let passage = Passage { counts, context, length: own.len(), tail, chance: 1.0 };
        Passage { chance: passage.chance_with(own), ..passage }
    }
}

impl Passage<'_> {
    /// How much less the program reads like one with these steps in its place.
    pub fn strangeness(&self, steps: &[Code]) -> f32 {
        let growth = steps.len() as f32 - self.length as f32;
        TRUST * (self.chance / self.chance_with(steps)).log2() + (1.0 - TRUST) * A_STEP * growth
    }

    fn chance_with(&self, steps: &[Code]) -> f32 {
        let all = self.context.along(steps.iter().chain(self.tail).copied());
        all.map(|(context, code)| self.counts.chance(context, code)).product()
    }
}

/// A chance, from how often something was seen in so many cases, and from what was expected before.
fn blend(seen: f32, cases: f32, expected: f32, inertia: f32) -> f32 {
    (seen + expected * inertia) / (cases + inertia)
}

fn index(code: Code) -> usize {
    code.byte().into()
}
