//! Reading the [names](crate::names) of source, in three passes.
//!
//! | File | Job |
//! |---|---|
//! | `declaring` | Reads `@register`, `@label` and `@const`, wherever they stand. |
//! | `using` | Adds the steps that have a name. One that is still open stands for R0 or label 0 meanwhile. |
//! | `choosing` | Chooses what was left open, once it is known what the other steps use. |
//! | `fitting` | Refuses a name that does not mean at its step what it was declared to. |

mod choosing;
mod declaring;
mod fitting;
mod using;

pub(super) use self::declaring::declare;
pub(super) use self::using::{add, doubt_shift_key, note_use, unknown};
use super::draft::Draft;

/// Settles the names, once every step has been read.
pub(super) fn finish(draft: &mut Draft) {
    choosing::choose(draft);
    fitting::refuse_misfits(draft);
}
