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

mod bytecode;
mod card_file;
mod cells;
mod check;
mod compiled;
mod diagnostic;
mod grammar;
mod holes;
mod html;
mod keys;
mod lexer;
mod list;
mod listing;
mod numeral;
mod origins;
mod published;
mod shift;
mod slip;
mod suggest;
pub mod text;
mod vocabulary;
mod word;

/// A page as the listing reader sees it, for the reader of its examples and the writer of published pages in `hp67-workbench`.
pub mod page {
    pub use crate::cells::{Line, Page};
    pub use crate::grammar::leading_key;
    pub use crate::list::{directive_lines, key_entry, listed_steps};
    pub use crate::listing::listing_words;
    pub use crate::published::{Frame, LISTING_TITLES, Section, guarded_lines, mark};
    pub use crate::word::{Gap, Word};
}

pub use card_file::{CardFile, CardFormat, CardSide, Holding, Written};
pub use check::{Report, Routine, Summary, check};
pub use compiled::{Compiled, Legends};
pub use diagnostic::{Diagnostic, Lint, Outcome, Remedy, Severity};
pub use holes::{Hole, Remains, read_with_holes};
pub use keys::{Group, Input, Stop, Stroke, is_keys, parse_keys};
pub use list::Style;
pub use listing::{ReadOptions, compile, read};
pub use origins::{Origin, Origins};
pub use slip::Slip;
