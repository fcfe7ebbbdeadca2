//! What narrows a search.

/// Where the slips are looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Only {
    /// In the steps.
    Program,
    /// In the keys of the examples. Holes are still filled.
    Example,
    /// Nowhere: holes are filled, and all else is taken as right.
    Holes,
}

/// What narrows a search.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Where to look, if not everywhere.
    pub only: Option<Only>,
    /// Each candidate's step budget for a line of keys, in place of one that grows as it is needed.
    pub max_steps: Option<u64>,
}
