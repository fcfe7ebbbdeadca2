//! The calculator in the browser.
//!
//! The page sends [`Request`]s to a [`Desk`] and draws its [`Update`]s. These types are declared here once, and the
//! page's TypeScript is checked against them. Each part uses only those above it:
//!
//! | Part | Job |
//! |---|---|
//! | `request` | What the page can ask for. |
//! | `storage` | The user's programs, cards and transcripts, a tab's state and a link: their formats, and the order of writes. |
//! | `program` | The program in the editor, the one rule for what is stored under it, and its history. |
//! | `examples` | Runs examples and searches for repairs, in a worker of its own. |
//! | `table` | Tabulates and plots a key over a range, in a worker of its own. |
//! | `view`, `update` | What the page is given to draw and to do. |
//! | `desk` | Serves the requests. |

// Its only users are the page and the tests.
#![allow(missing_docs)]

#[cfg(target_family = "wasm")]
mod bindings;
mod desk;
pub mod examples;
mod program;
pub mod request;
pub mod storage;
pub mod table;
pub mod update;
pub mod view;

pub use desk::Desk;
pub use request::Request;
pub use update::{News, Update};
