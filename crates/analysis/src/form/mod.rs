//! A program as formulas with structure.
//!
//! Carrying out these statements gives the calculator's output and registers to the last digit. Operations keep the
//! calculator's order. One that can show `Error` also keeps its place among the statements that write or print. An
//! overflow, which stops the calculator, is not represented.

mod traversal;

use hp67_machine::{Fault, Flag, Instruction, Label, Number, Operator, Register, Step, UserKey};

use crate::set::Set;
use crate::stack::Level;

/// Steps that are entered only at their first. Each step that does something is in one procedure, except that a short
/// ending is repeated where a `GTO` leads to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Procedure {
    /// Its first step.
    pub start: Step,
    /// The label there, if it is one.
    pub label: Option<Label>,
    /// Why the program comes there.
    pub purpose: Purpose,
    /// All its steps.
    pub steps: Set<Step>,
    /// The levels that it takes, as [`Variable::Input`].
    pub takes: Set<Level>,
    /// The procedures that it can call or go on with, by their places in the list of all.
    pub leads_to: Vec<usize>,
    /// What it does. The last statement that is carried out is one that leaves it.
    pub body: Vec<Statement>,
    /// The same statements before they got their structure. It starts with the first block.
    pub blocks: Vec<BasicBlock>,
}

/// Why a procedure is one. Of several reasons, the first here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    /// A key starts it.
    Key(UserKey),
    /// `R/S` starts it from the top of memory.
    Top,
    /// A `GSB` calls it.
    Subroutine,
    /// An indirect branch can lead to it.
    IndirectTarget,
    /// Several others go on with it.
    Shared,
    /// No key leads to it.
    Unreached,
}

/// Statements that are carried out one after the other.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BasicBlock {
    /// The step at which it is entered.
    pub start: Step,
    /// If it has two successors, the last is an [`If`](StatementKind::If) with nothing in it.
    pub statements: Vec<Statement>,
    /// The blocks that follow. Of two, the first follows if the condition holds.
    pub successors: Vec<usize>,
}

/// One line, with any that are nested in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    /// The steps that the line stands for.
    pub steps: Set<Step>,
    /// What it does.
    pub kind: StatementKind,
}

/// Numbers that are handed over in levels of the stack, in the order [`Level::AS_KEYED`].
pub type Handover = Vec<(Level, Formula)>;

/// What a statement does.
#[derive(Clone, Debug, PartialEq)]
pub enum StatementKind {
    /// Gives a number a name.
    Assign(Variable, Formula),
    /// `STO`
    Store(Address, Formula),
    /// `STO +` and the like, and the counting of `ISZ` and `DSZ`.
    Update(Address, Operator, Formula),
    /// Computes a number that is never used, but that can show `Error`.
    Compute(Formula),
    /// An instruction that prints, sets a mode or a flag, or works on many registers at once.
    Perform {
        /// Which.
        instruction: Instruction,
        /// What it takes from the stack, or from I.
        operands: Vec<Formula>,
        /// Whether the banks are swapped for as long as it takes.
        is_swapped: bool,
    },
    /// `R/S` or `PAUSE`. What the user then leaves on the stack is read by [`Formula::Input`].
    Wait {
        /// Which.
        instruction: Instruction,
        /// X, and the other levels that matter.
        stack: Handover,
        /// Whether the banks are swapped for as long as it takes.
        is_swapped: bool,
    },
    /// `GSB`. What it returns is read by [`Formula::Returned`].
    Call(Call),
    /// Goes on with another procedure, which returns in the place of this one.
    GoOn(Call),
    /// `RTN`. A level that is not named is either of no use, or one that the caller has already.
    Return(Handover),
    /// Stops in the empty memory after the program.
    End(Handover),
    /// Shows `Error`.
    Fail(Fault),
    /// Carries out the first statements if the condition holds, and otherwise the second.
    If(Condition, Vec<Statement>, Vec<Statement>),
    /// Carries out the statements over and over.
    Loop(LoopKind, Vec<Statement>),
    /// Leaves the innermost loop.
    Break,
    /// Starts the innermost loop's next round.
    Continue,
    /// A place for [`GoTo`](Self::GoTo).
    Anchor(Anchor),
    /// Goes to an anchor in the same list of statements, or in one around it.
    GoTo(Anchor),
}

/// How a loop ends, other than by a statement in it.
#[derive(Clone, Debug, PartialEq)]
pub enum LoopKind {
    /// It does not.
    Endless,
    /// Each round starts only if this holds.
    While(Condition),
    /// A round is the last if this holds after it. The steps are those of that test.
    Until(Condition, Set<Step>),
    /// I starts at this whole number, and goes down by 1 after each round until it is 0.
    CountDown(Number),
}

/// A place in a procedure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Anchor {
    /// Its step. Two places can have the same, if they differ in what is on the stack.
    pub step: Step,
    /// Its place among the procedure's [`blocks`](Procedure::blocks).
    pub block: usize,
}

/// A procedure, with what it is given.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// Which.
    pub callee: Callee,
    /// The levels that it takes.
    pub stack: Handover,
    /// Whether the banks are swapped before it, and again after it.
    pub is_swapped: bool,
}

/// Where a call or a jump leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    /// To the procedure in this place of the list of all.
    Procedure(usize),
    /// To where the `GTO (i)` or `GSB (i)` at this step finds.
    Indirect(Step),
}

/// A number with a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Variable {
    /// It starts as what the procedure found in this level.
    Input(Level),
    /// These are numbered from 1 in each procedure.
    Local(usize),
}

/// A register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Address {
    /// This one.
    Direct(Register),
    /// The one that I addresses.
    Indirect {
        /// Whether 0 to 9 mean S0 to S9, and 10 to 19 mean R0 to R9.
        is_swapped: bool,
    },
}

/// How a number is computed.
#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    /// A constant.
    Number(Number),
    /// `PI`
    Pi,
    /// A number with a name.
    Variable(Variable),
    /// What a register holds.
    Register(Address),
    /// A level of the stack after the last [`Wait`](StatementKind::Wait).
    Input(Level),
    /// A level of the stack after the last [`Call`](StatementKind::Call).
    Returned(Level),
    /// What an instruction leaves in X or Y.
    ///
    /// The operands are Y and X, or X alone. Those of `->P` and `->R` are X and Y. `MEAN` has a sum and the count, and
    /// `SDEV` a sum, the sum of squares and the count.
    Apply(Instruction, Level, Vec<Formula>),
    /// What a subroutine returns in X.
    Call(Call),
}

/// What decides a branch.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// Two numbers, compared.
    Compare(Formula, Relation, Formula),
    /// Whether a flag is in this state. Looking at F2 or F3 clears it.
    Flag(Flag, bool),
    /// The second is looked at only if the first holds.
    And(Box<Condition>, Box<Condition>),
    /// The second is looked at only if the first does not hold.
    Or(Box<Condition>, Box<Condition>),
}

/// How one number compares with another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)] // The names say it.
pub enum Relation {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}
