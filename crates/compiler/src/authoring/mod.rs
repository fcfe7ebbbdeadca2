//! What an editor needs for a program that is being written: its layout, and answers about any place in it.
//!
//! ```
//! use hp67_compiler::ReadOptions;
//! use hp67_compiler::authoring::{Numbering, TextEdit, format};
//!
//! let source = "001 LBL A\n2 * ; double\n002 RTN\n";
//! let edits = format(source, Numbering::Keep, &ReadOptions::default()).into_result()?;
//! assert_eq!(TextEdit::apply(&edits, source), "001 LBL A\n002 2\n003 *         ; double\n004 RTN\n");
//! # Ok::<(), hp67_compiler::Diagnostic>(())
//! ```
//!
//! A [`Manuscript`] gives the diagnostics with their fixes, completion, hover, definitions, uses and the outline.
//! Places are bytes of the text just as the editor has it, with its own line ends and odd characters.

mod completion;
mod fixes;
mod formatting;
mod hover;
mod manuscript;
mod meaning;
mod navigation;
mod outline;
mod plain_text;
mod term;

pub use self::completion::{Completion, Completions};
pub use self::fixes::Fix;
pub use self::formatting::{Numbering, format};
pub use self::hover::Hover;
pub use self::manuscript::Manuscript;
pub use self::navigation::Mention;
pub use self::outline::OutlineEntry;
pub use self::plain_text::TextEdit;
