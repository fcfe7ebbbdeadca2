//! A page of text as the listing reader sees it, for those who read its examples or publish a program.
//!
//! [`Page`] cuts the text of [`page_text`](crate::text::page_text) into lines and [`Word`]s, each with the [`Gap`] before it.
//! [`listing_words`] says which of them are listings, and [`leading_key`] reads a key from any others.
//!
//! ```
//! use hp67_compiler::page::{Page, leading_key, listing_words};
//!
//! let page = Page::cut("Press ENTER\n001 LBL A\n002 RTN")?;
//! assert_eq!(listing_words(&page), [2..7]);
//! assert_eq!(leading_key(&page.words[1..2]).map(|(key, _)| key.to_string()).as_deref(), Some("ENTER"));
//! # Ok::<(), hp67_compiler::Diagnostic>(())
//! ```
//!
//! A published page needs no search, because its [`Frame`] says where each [`Section`] is. Its writer uses [`mark`],
//! [`guarded_lines`], [`directive_lines`], [`listed_steps`] and [`key_entry`], so that the page reads back exactly.

pub use crate::cells::{Page, TextLine};
pub use crate::grammar::leading_key;
pub use crate::list::{directive_lines, key_entry, listed_steps};
pub use crate::listing::listing_words;
pub use crate::published::{Frame, LISTING_TITLES, Section, guarded_lines, mark};
pub use crate::word::{Column, Gap, Word};
