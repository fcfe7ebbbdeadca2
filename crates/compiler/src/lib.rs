//! Reads HP-67 and HP-97 programs as people have them, and writes them back.
//!
//! ```
//! use hp67_compiler::{ReadOptions, Style, parse_keys, read};
//! use hp67_machine::{Calculator, Card, Model};
//!
//! let post = "Here is my program:\n\n001 *LBL A\n002 x²  Square it.\n003 RTN\n";
//! let compiled = read(post.as_bytes(), &ReadOptions::default()).into_result()?;
//! assert_eq!(compiled.list(Style::Plain), "001 LBL A\n002 X^2\n003 RTN\n");
//!
//! let mut calculator = Calculator::new(Model::Hp97);
//! calculator.read_card(&Card::Program(compiled.card));
//! let keys: Vec<_> = parse_keys("12 A").into_result()?.iter().filter_map(|stroke| stroke.key()).collect();
//! calculator.press_and_wait(&keys, 1_000)?;
//! assert_eq!(calculator.display().trimmed(), "144.00");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Data flows one way: bytes, text, words (logos), instructions (chumsky), steps, [`Compiled`]. Every reader returns
//! all that it has to say as [`Diagnostic`]s. The crate opens no files.

mod bytecode;
mod card_file;
mod check;
mod compiled;
mod diagnostic;
mod grammar;
mod html;
mod keys;
mod lexer;
mod list;
mod listing;
mod numeral;
mod suggest;
mod text;
mod vocabulary;

pub use card_file::{CardFile, CardFormat, CardSide, Holding, Written};
pub use check::{Report, Summary, check};
pub use compiled::{Compiled, Legends};
pub use diagnostic::{Diagnostic, Lint, Outcome, Remedy, Severity};
pub use keys::{Input, Stroke, is_keys, parse_keys};
pub use list::Style;
pub use listing::{ReadOptions, compile, read};
pub use text::{decode_text, encoding_of, page_text, printable};
