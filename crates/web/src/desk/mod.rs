//! A player with what lies around it: the program's text, the shelf, and a transcript to test with.
//!
//! `state` declares the [`Desk`]. Each of the other files serves one kind of request, with only those above it:
//!
//! | File | Job |
//! |---|---|
//! | `editing` | Loads programs, and takes typed edits, choices, Undo and Redo. |
//! | `keying` | Follows what keys and cards do to the program in the calculator. |
//! | `arrival` | Unpacks what is dropped, and words what came of it. |
//! | `opening` | Takes files, links and what is on the shelf. |
//! | `saving` | Gives files and links. |
//! | `library` | Renames and deletes what is on the shelf, and saves all of it. |
//! | `examining` | Orders runs of examples, applies repairs, and publishes. |
//! | `keeping` | Stores the tab's state, and brings it back. |
//! | `serving` | Hands each request to one of them, lets time pass, and puts the updates together. |

mod arrival;
mod authoring;
mod editing;
mod examining;
mod importing;
mod keeping;
mod keying;
mod library;
mod opening;
mod saving;
mod serving;
mod state;

pub use self::state::Desk;
