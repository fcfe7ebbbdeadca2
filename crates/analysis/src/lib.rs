//! What an HP-67 or HP-97 program does, without running it.
//!
//! ```
//! use hp67_analysis::{Analysis, Annotations, Explanation};
//! use hp67_machine::Instruction::{Arithmetic, Label, Pi, Return, Square};
//! use hp67_machine::{Label::A, Operator::Multiply, Program};
//!
//! let area = Program::new(&[Label(A), Square, Pi, Arithmetic(Multiply), Return])?;
//! let explanation = Explanation::new(&Analysis::of(&area), &Annotations::default(), None);
//! assert!(explanation.to_string().contains("return X^2 * pi"));
//! assert!(explanation.picture().starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each layer builds on the one above it:
//!
//! | Layer | Answers |
//! |---|---|
//! | [`FlowGraph`] | Where can each step lead? It is cheap enough to make for every candidate of a search. |
//! | [`Analysis`] | Where do indirect branches go, which bank is in front, what does each key read and write, and what looks wrong? |
//! | [`form`] | The same program as formulas, conditions and loops, from [`Analysis::procedures`]. |
//! | [`Explanation`] | That form as text and as a picture, with the author's [`Annotations`]. |
//!
//! Beside them, [`shorten`] finds the rewrites that save steps.
//!
//! All of it holds for a program that is started by a key from A to e or by `R/S`. The crate is pure.

mod analysis;
mod data;
mod decompile;
mod explanation;
mod flow;
pub mod form;
mod nodes;
mod set;
mod shorten;
mod stack;

pub use analysis::Analysis;
pub use data::{LostValue, PiAsAngle, Usage, Uses, written_registers};
pub use explanation::{Annotations, Chapter, ExplainedLine, Explanation, UsesTable};
pub use flow::{FlowGraph, Targets};
pub use set::{Member, Set};
pub use shorten::{Obstacle, Rewrite, RewriteKind, rewritten, shorten};
pub use stack::Level;
