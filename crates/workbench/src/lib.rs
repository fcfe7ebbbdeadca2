//! An HP-67 or HP-97 in use: open a program, press keys, and test what it prints.
//!
//! ```
//! use hp67_workbench::{Session, Setup, Source, replay, transcript};
//!
//! // A listing, a saved page, bytecode or a card file.
//! let listing = Source::new("double.hp67", "LBL A 1 PAUSE 2 * PRTX RTN");
//!
//! // Keys in brackets are pressed during a pause.
//! let answer = Session::open(&listing)?.press("A [5]")?;
//! assert_eq!(answer.shown, ["1.00"]);
//! assert_eq!(answer.tape, ["          10.00  ***"]);
//! assert_eq!(answer.display, "10.00");
//!
//! // A printout is text for a snapshot, and a test in itself.
//! let printout = transcript::record(&listing, &Setup::default(), ["A", "A [7]"])?;
//! assert!(printout.ends_with("= 14.00\n"));
//! replay(&Source::new("double.transcript", printout), &[listing])?;
//! # Ok::<(), hp67_workbench::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | open a file or a built-in program | [`Source`] |
//! | press keys | [`Session`], started from a [`Setup`], and an [`Observer`] to stream its output |
//! | write and replay tests | [`transcript::record`], [`replay`], and [`Suite`] for every verdict |
//! | publish a program with its examples | [`Publication`] |
//! | find the slips in a listing | [`repair::Search`] |
//! | tabulate or plot keys over many inputs | [`table::Table`] |
//! | edit a program as text, or open several files at once | [`Document`], [`Delivery`] |
//! | catalogue a collection, or make a site of it | [`catalog::Catalog`] |
//! | keep a player for later | [`Bookmark`] |
//! | build a front end with pace and a debugger | [`player::Player`] |
//!
//! The crate is pure: it opens no files, reads no clock and starts no threads.

pub mod catalog;
mod digits;
mod error;
mod files;
pub mod player;
mod publish;
pub mod repair;
mod seal;
mod session;
pub mod table;
mod testing;

pub use error::Error;
pub use files::{
    Brought, Delivery, Document, FileNames, Files, Found, OpenError, Opened, Remarks, SaveFormat, Saved, Source,
    Wanted, file_stem, link, with_slashes, zip,
};
pub use player::Bookmark;
pub use publish::{PageFormat, Publication, flow_picture, is_flow_picture};
pub use session::{
    Answer, Assignment, BlankCard, Executed, Given, Interruption, Keys, Notice, Observer, Profile, Refusal, Session,
    Setup, Tap,
};
pub use session::{Renumbering, StatePatch, angle_named, model_named, model_number, print_mode_named};
pub use testing::{Coverage, Mismatch, Suite, Tested, Verdict, replay, replay_with_warnings, transcript};
