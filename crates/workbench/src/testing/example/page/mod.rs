//! The worked examples on a page that hp67 did not write: those under a heading `Keystrokes  Outputs`, and those that a
//! forum post has without one.
//!
//! | Module | Job |
//! |---|---|
//! | `token` | Says what each word is on its own. |
//! | `row` | Finds the keys on a line. |
//! | `numeral` | Finds every number in the rest of the line. |
//! | `role` | Tells a result from a remark. |
//! | `reader` | Makes an example of its rows, or says why it is not understood. |
//! | `outline` | Finds where examples start and end. |

mod numeral;
mod outline;
mod reader;
mod role;
mod row;
mod token;
mod vocabulary;

pub use self::outline::{examples, has_examples};
