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
//! let example = "hp67 transcript 1\n> 12 A\n= 144.00\n> RCL 3\n= 12.00\n> RCL B\n= 0.00";
//! let suite = Suite::read(&Source::new("example", example))?;
//! let mut examples = Examples::default();
//! examples.add(&suite, suite.setup().start(Some(typed.compiled()), Vec::new()))?;
//!
//! let mut search = Search::new(examples, typed.holes(), Options::default());
//! while let Some(job) = search.jobs().first() {
//!     search.record(search.run(job));
//! }
//! let Outcome::Repairs { repairs, .. } = search.outcome() else { panic!("no repair") };
//! assert_eq!(repairs[0].changes()[0].to_string(), "step 001: LBL a should be LBL A  (a label's case)");
//! assert_eq!(typed.edited_text(&repairs[0]).unwrap(), "LBL A  ; the square\nSTO 3\nRCL 3\n*\nRTN\n");
//! # Ok::<(), hp67_workbench::Error>(())
//! ```

mod blind_spots;
mod edit;
mod examples;
mod frontier;
mod habits;
mod idleness;
mod key_edits;
mod loose_ends;
mod marks;
mod misprint;
mod options;
mod outcome;
mod picks;
mod place;
mod rivals;
mod run;
mod search;
mod settling;
mod step_edits;
mod suspects;
#[cfg(test)]
mod tests;
mod trace;
mod typed;
mod usage;

pub use self::blind_spots::{BlindSpot, BlindSpots};
pub use self::examples::{Examples, Failing};
pub use self::options::{Only, Options};
pub use self::outcome::{Change, Outcome, Repair};
pub use self::place::SlipPlace;
pub use self::rivals::{Probe, Rivals};
pub use self::search::{Findings, Job, Progress, Search};
pub use self::typed::Typed;
