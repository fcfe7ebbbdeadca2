//! How fast programs run.

use serde::{Deserialize, Serialize};

/// How fast programs run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Pace {
    /// As fast as possible.
    Full,
    /// As fast as on a real HP-67.
    Real,
}
