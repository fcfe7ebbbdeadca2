//! One way to save steps.

use std::ops::Range;

use hp67_machine::{Code, Instruction};

/// What a [`Rewrite`] makes use of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RewriteKind {
    /// The same number has fewer keys: `EEX 6` for `1000000`.
    Number,
    /// The step after an `ENTER` would lift the stack itself.
    Enter,
    /// `GTO` does for `GSB` and `RTN`.
    TailCall,
    /// The same steps stand in several places, and can be a subroutine.
    Subroutine,
}

/// Fewer steps in the place of others.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rewrite {
    /// Why it works.
    pub kind: RewriteKind,
    /// The steps that go, counted from 0. Only a subroutine has several places.
    pub places: Vec<Range<usize>>,
    /// What stands in each place instead.
    pub replacement: Vec<Code>,
    /// What is added after the last step.
    pub appended: Vec<Code>,
}

impl Rewrite {
    pub(super) fn in_one_place(kind: RewriteKind, place: Range<usize>, replacement: &[Instruction]) -> Self {
        let replacement = replacement.iter().copied().map(Code::from).collect();
        Self { kind, places: vec![place], replacement, appended: Vec::new() }
    }

    /// How many steps it saves.
    pub fn saved(&self) -> usize {
        let in_places: usize = self.places.iter().map(|place| place.len() - self.replacement.len()).sum();
        in_places.saturating_sub(self.appended.len())
    }
}

/// The steps after some of the rewrites that [`shorten`](crate::shorten) has found for them.
pub fn rewritten(codes: &[Code], rewrites: &[Rewrite]) -> Vec<Code> {
    let mut edits: Vec<_> =
        rewrites.iter().flat_map(|rewrite| rewrite.places.iter().map(|place| (place, &rewrite.replacement))).collect();
    edits.sort_by_key(|(place, _)| place.start);
    let mut codes = codes.to_vec();
    for (place, replacement) in edits.into_iter().rev() {
        codes.splice(place.clone(), replacement.iter().copied());
    }
    codes.extend(rewrites.iter().flat_map(|rewrite| &rewrite.appended));
    codes
}
