//! The two calculators.

use serde::{Deserialize, Serialize};

/// Which of the two calculators. They compute alike; the HP-97 has a printer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Model {
    /// The pocket model.
    Hp67,
    /// The desk model.
    Hp97,
}
