//! Which pages of a PDF are wanted.

use std::ops::RangeInclusive;
use std::str::FromStr;

/// `3`, `3-5` or `7,3-4`, in the order in which they are read.
#[derive(Clone, Debug)]
pub struct PageChoice(Vec<RangeInclusive<u16>>);

impl PageChoice {
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        self.0.iter().cloned().flatten().map(usize::from)
    }
}

impl FromStr for PageChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let (first, last) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
            (1..=last).contains(&first).then_some(first..=last)
        };
        let ranges = text.split(',').map(range).collect::<Option<_>>();
        ranges.map(Self).ok_or("pages are counted from 1, and written like 3, 3-5 or 2,4-5")
    }
}
