//! The search for the slips that make a program fail its examples. The manual's page on repair has the method.
//!
//! A [`Search`] hands out its work in small [`Job`]s, which the caller can spread over threads or take in slices.
//!
//! ```
//! use hp67_workbench::repair::{Examples, Options, Outcome, Search, Typed};
//! use hp67_workbench::{Source, Suite};
//!
//! let listing = Source::new("typed.hp67", "LBL a  ; the square\nSTO 3\nRCL B\n*\nRTN\n");
//! let typed = Typed::read(&listing, &Default::default())?.value;
//! let suite = Suite::read(&Source::new("example", "hp67 transcript 1\n> 12 A\n= 144.00\n> RCL 3\n= 12.00"))?;
//! let mut examples = Examples::default();
//! examples.add(&suite, suite.setup().start(Some(typed.compiled()), Vec::new()))?;
//!
//! let mut search = Search::new(examples, typed.holes(), Options::default());
//! while let Some(job) = search.jobs().first() {
//!     search.record(search.run(job));
//! }
//! let Outcome::Repairs { repairs, .. } = search.outcome() else { panic!("no repair") };
//! assert_eq!(repairs[0].changes()[0].to_string(), "step 001: LBL a should be LBL A  (a label's case)");
//! assert_eq!(typed.text(&repairs[0]), "LBL A  ; the square\nSTO 3\nRCL 3\n*\nRTN\n");
//! # Ok::<(), hp67_workbench::Error>(())
//! ```

mod blind_spots;
mod edit;
mod examples;
mod frontier;
mod habits;
mod idleness;
mod marks;
mod misprint;
mod outcome;
mod rivals;
mod run;
mod search;
mod suspects;
#[cfg(test)]
mod tests;
mod trace;
mod typed;

pub use self::blind_spots::{BlindSpot, BlindSpots};
pub use self::examples::{Examples, Failing};
pub use self::outcome::{Change, Outcome, Place, Repair};
pub use self::rivals::{Probe, Rivals};
pub use self::search::{Findings, Job, Progress, Search};
pub use self::typed::Typed;

/// Where the slips are looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Only {
    /// In the steps.
    Program,
    /// In the keys of the examples. Holes are still filled.
    Example,
}

/// What narrows a search.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Where to look, if not everywhere.
    pub only: Option<Only>,
    /// Each candidate's step budget for a line of keys, in place of one that grows as it is needed.
    pub max_steps: Option<u64>,
}
