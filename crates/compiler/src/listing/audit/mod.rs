//! The one check after the reader. It knows no layouts: it takes the words of the text and the role that the reading gave
//! to each, and objects wherever the text could as well hold another program.
//!
//! | File | Objects to |
//! |---|---|
//! | `names` | A name that the words after it may be the rest of. |
//! | `margins` | A comment that reads as steps or key codes, unless its column is one of comments. |
//! | `numbers` | A step number and a step that were not taken, anywhere in the text. |
//! | `dropped` | Lines that were left out and read as steps, unless they are keys to press by hand. |
//! | `signs` | A sign in an unnumbered listing that was given no role. |
//! | `taken` | Steps that may be something else, such as a page number, a rule or a second column. |

mod account;
mod dropped;
mod margins;
mod names;
mod numbers;
mod signs;
mod taken;

use std::collections::HashSet;
use std::ops::Range;

use self::account::Account;
use super::draft::Draft;
use super::readings::StepNumber;
use crate::cells::Page;

/// Audits the listing on these lines. `last_number` is that of its last step, if every step has one.
pub(super) fn run(
    page: &Page,
    lines: Range<usize>,
    other_listings: &[Range<usize>],
    last_number: Option<StepNumber>,
    draft: &mut Draft,
) {
    if draft.is_full() || draft.steps.is_empty() {
        return;
    }
    let account = Account::new(page, lines, other_listings, last_number, draft);
    let margins = margins::Margins::of(&account);
    let objections = [
        numbers::objections(&account),
        names::objections(&account, &margins),
        margins.objections(),
        dropped::objections(&account, &margins),
        signs::objections(&account),
        taken::objections(&account, &margins),
    ];
    // One place gets one objection of each kind, so that allowing one kind hides no other.
    let mut seen = HashSet::new();
    for objection in objections.into_iter().flatten() {
        if draft.is_full() {
            break;
        }
        if seen.insert((objection.lint, objection.span.start)) {
            draft.doubt(objection.lint, objection.span, objection.message, &objection.help);
        }
    }
}
