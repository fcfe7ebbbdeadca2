//! What is known of one number. It is enough to follow constants and counters into I.

use hp67_machine::Number;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Known {
    Exactly(Number),
    /// One of several whole numbers from 0 to 31, each of which has a bit.
    Small(u32),
    Nothing,
}

impl Known {
    /// The numbers that it can be, unless that is any.
    pub fn numbers(self) -> Option<Vec<Number>> {
        match self {
            Self::Exactly(number) => Some(vec![number]),
            Self::Small(bits) => Some((0..32).filter(|bit| bits >> bit & 1 == 1).map(Number::from).collect()),
            Self::Nothing => None,
        }
    }

    /// The members of a numbered set that it can address as I, unless that is any.
    pub fn addressed<T: Copy>(self, set: &[T]) -> Option<Vec<T>> {
        let member = |number: Number| set.get(usize::try_from(number.index()).ok()?).copied();
        Some(self.numbers()?.into_iter().filter_map(member).collect())
    }

    pub fn or(self, other: Self) -> Self {
        match (self.bits(), other.bits()) {
            _ if self == other => self,
            (Some(these), Some(those)) => Self::Small(these | those),
            _ => Self::Nothing,
        }
    }

    /// The results of a function, where it has any.
    pub fn map(self, function: impl Fn(Number) -> Option<Number>) -> Self {
        let results = self.numbers().into_iter().flatten().filter_map(function);
        results.map(Self::Exactly).reduce(Self::or).unwrap_or(Self::Nothing)
    }

    fn bits(self) -> Option<u32> {
        match self {
            Self::Exactly(number) => {
                let is_small = !number.is_negative() && number.frac().is_zero() && number.index() < 32;
                is_small.then(|| 1 << number.index())
            }
            Self::Small(bits) => Some(bits),
            Self::Nothing => None,
        }
    }
}
