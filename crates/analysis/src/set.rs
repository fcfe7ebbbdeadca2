//! Sets of steps, registers, flags and stack levels.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use hp67_machine::{Flag, Register, Step};

/// A type with at most 256 values, which a [`Set`] can hold.
pub trait Member: Copy {
    /// Its place in their order.
    fn position(self) -> usize;
    /// The value in that place.
    fn at(position: usize) -> Self;
}

impl Member for Step {
    fn position(self) -> usize {
        self.number()
    }

    fn at(position: usize) -> Self {
        Self::wrapping(position)
    }
}

impl Member for Register {
    fn position(self) -> usize {
        self as usize
    }

    fn at(position: usize) -> Self {
        Self::ALL[position]
    }
}

impl Member for Flag {
    fn position(self) -> usize {
        self as usize
    }

    fn at(position: usize) -> Self {
        Self::ALL[position]
    }
}

/// A set that is cheap to copy and to join, as data flow needs it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Set<T> {
    bits: [u128; 2],
    of: PhantomData<T>,
}

impl<T: Member> Set<T> {
    /// Adds a member, and says whether it is new.
    pub fn insert(&mut self, member: T) -> bool {
        let is_new = !self.contains(member);
        self.bits[member.position() / 128] |= 1 << (member.position() % 128);
        is_new
    }

    /// Whether it has this member.
    pub fn contains(&self, member: T) -> bool {
        self.bits[member.position() / 128] >> (member.position() % 128) & 1 == 1
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.bits == [0; 2]
    }

    /// The members, in their order.
    pub fn iter(&self) -> impl Iterator<Item = T> + use<T> {
        let mut bits = self.bits;
        std::iter::from_fn(move || {
            let word = bits.iter().position(|&word| word != 0)?;
            let position = 128 * word + bits[word].trailing_zeros() as usize;
            bits[word] &= bits[word] - 1;
            Some(T::at(position))
        })
    }

    /// The first member.
    pub fn first(&self) -> Option<T> {
        self.iter().next()
    }

    /// The first and last of each series of members that follow one another.
    pub fn ranges(&self) -> Vec<(T, T)> {
        let members: Vec<T> = self.iter().collect();
        let series = members.chunk_by(|a, b| a.position() + 1 == b.position());
        series.map(|series| (series[0], series[series.len() - 1])).collect()
    }

    fn combined(self, other: Self, operation: fn(u128, u128) -> u128) -> Self {
        Self { bits: [0, 1].map(|word| operation(self.bits[word], other.bits[word])), of: PhantomData }
    }
}

impl<T> Default for Set<T> {
    fn default() -> Self {
        Self { bits: [0; 2], of: PhantomData }
    }
}

impl<T: Member> Extend<T> for Set<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, members: I) {
        for member in members {
            self.insert(member);
        }
    }
}

impl<T: Member> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        let mut set = Self::default();
        set.extend(members);
        set
    }
}

impl<T: Member> From<T> for Set<T> {
    fn from(member: T) -> Self {
        Self::from_iter([member])
    }
}

impl<T: Member> BitOr for Set<T> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combined(other, |a, b| a | b)
    }
}

impl<T: Member> BitOrAssign for Set<T> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<T: Member> BitAnd for Set<T> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combined(other, |a, b| a & b)
    }
}

impl<T: Member> Sub for Set<T> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combined(other, |a, b| a & !b)
    }
}

impl<T: Member + fmt::Debug> fmt::Debug for Set<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
