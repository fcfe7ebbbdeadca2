//! The edits of one candidate, as a small set that is cheap to copy and to look up.

/// Slips, and fillings of holes.
const MOST_PICKS: usize = 6;

/// The numbers of some suspects, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Picks {
    numbers: [u32; MOST_PICKS],
    count: u8,
}

impl Picks {
    pub fn iter(self) -> impl ExactSizeIterator<Item = u32> + Clone {
        self.numbers.into_iter().take(self.count.into())
    }

    pub fn with(mut self, number: u32) -> Option<Self> {
        *self.numbers.get_mut(usize::from(self.count))? = number;
        self.count += 1;
        self.numbers[..self.count.into()].sort_unstable();
        Some(self)
    }

    pub fn without(self, number: u32) -> Self {
        self.iter()
            .filter(|&other| other != number)
            .fold(Self::default(), |rest, other| rest.with(other).unwrap_or(rest))
    }
}
