//! The edits of one candidate, as a set that can be looked up.

/// The numbers of some suspects, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Picks(Box<[u32]>);

impl Picks {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = u32> + Clone {
        self.0.iter().copied()
    }

    pub fn contains(&self, number: u32) -> bool {
        self.0.contains(&number)
    }

    pub fn with(&self, number: u32) -> Self {
        let (lower, higher) = self.0.split_at(self.0.partition_point(|&other| other < number));
        Self([lower, &[number], higher].concat().into())
    }

    pub fn without(&self, number: u32) -> Self {
        Self(self.iter().filter(|&other| other != number).collect())
    }
}
