//! Reads HP-67 and HP-97 programs as people have them, and writes them back.
//!
//! ```
//! use hp67_compiler::{ReadOptions, Style, compile, read};
//!
//! let post = "Here is my program:\n\n001 *LBL A\n002 x²  Square it.\n003 RTN\n";
//! let compiled = read(post.as_bytes(), &ReadOptions::default()).into_result()?;
//! assert_eq!(compiled.list(Style::Plain), "001 LBL A\n002 X^2\n003 RTN\n");
//!
//! let bytecode = compiled.to_bytecode();
//! assert_eq!(read(&bytecode, &ReadOptions::default()).into_result()?.card, compiled.card);
//!
//! let error = compile("LBL A\nSINE").into_result().unwrap_err();
//! assert_eq!(error.position(), Some((2, 1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To run a program, use `hp67-workbench`. Its `Session` presses a line of keys as the command does, with the keys for
//! pauses and the cards that a bare calculator knows nothing of, and its `Source` opens card files too.
//!
//! Data flows one way: bytes, text, words (logos), instructions (chumsky), steps, [`Compiled`]. Every reader returns
//! all that it has to say as [`Diagnostic`]s. The crate opens no files.

mod allowance;
pub mod authoring;
mod bytecode;
mod card_file;
mod cells;
mod characters;
mod check;
mod compiled;
mod copying;
mod diagnostic;
mod forum;
mod grammar;
mod holes;
mod html;
mod idiom;
pub mod import;
mod key_codes;
mod keys;
mod lexer;
mod list;
mod listing;
mod mark;
mod names;
mod numeral;
mod origins;
pub mod page;
mod published;
mod shift;
mod slip;
mod suggest;
pub mod text;
mod vocabulary;
mod word;

pub use card_file::{CardFile, CardFormat, CardSide, Holding, Written};
pub use check::{Report, Routine, Summary, check};
pub use compiled::{Compiled, Legends};
pub use copying::Copying;
pub use diagnostic::{Diagnostic, Lint, Outcome, Remedy, Severity};
pub use holes::{Hole, Remains, read_with_holes};
pub use keys::{Group, Input, Stop, Stroke, is_keys, parse_keys};
pub use list::Style;
pub use listing::{ReadOptions, compile, read};
pub use mark::Filling;
pub use names::{Declaration, Meaning, NamedStep};
pub use origins::{Origin, Origins};
pub use slip::Slip;
