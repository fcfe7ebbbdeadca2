//! Decimal digits of binary integers: what the hardware's shifts become here.

const PLACES: usize = 19;

const POWERS: [u64; PLACES] = {
    let mut powers = [1; PLACES];
    let mut n = 1;
    while n < PLACES {
        powers[n] = 10 * powers[n - 1];
        n += 1;
    }
    powers
};

/// For each power of ten d, s = ⌈log2 d⌉ and m = ⌈2^(63+s) / d⌉. Then n div d = (n·m) div 2^(63+s) for every
/// n < 2^63, because m·d exceeds 2^(63+s) by less than 2^s, so that the quotient is too large by less than 1/d.
const RECIPROCALS: [(u64, u32); PLACES] = {
    let mut reciprocals = [(0, 0); PLACES];
    let mut n = 0;
    while n < PLACES {
        let shift = POWERS[n].next_power_of_two().ilog2();
        reciprocals[n] = ((1u128 << (63 + shift)).div_ceil(POWERS[n] as u128) as u64, shift);
        n += 1;
    }
    reciprocals
};

#[inline(always)]
pub(crate) const fn power_of_ten(power: u32) -> u64 {
    POWERS[power as usize]
}

/// Drops the last digits of `value`, which must be below 10^18. Any number of places may be dropped.
#[inline(always)]
pub(super) fn shift_right(value: u64, places: u32) -> u64 {
    let (multiplier, shift) = RECIPROCALS[(places as usize).min(PLACES - 1)];
    ((u128::from(2 * value) * u128::from(multiplier)) >> 64) as u64 >> shift
}

/// [`shift_right`] for a `value` below 1.8·10^13, in one multiplication where `places` is a small constant.
///
/// With m = ⌈2^64 / d⌉, (n·m) div 2^64 is too large by less than n/2^64, which is below 1/d while n·d < 2^64.
#[inline(always)]
pub(super) fn shift_right_short(value: u64, places: u32) -> u64 {
    debug_assert!(value < 18 * power_of_ten(12));
    match places {
        1..=6 => ((u128::from(value) * u128::from(u64::MAX / power_of_ten(places) + 1)) >> 64) as u64,
        _ => value / power_of_ten(places),
    }
}

/// Runs a block for each of the values, written out, so that its divisors are constants and its branches its own.
macro_rules! unrolled {
    ($name:ident in [$($value:literal),+] $body:block) => {
        $({
            let $name: u32 = $value;
            $body
        })+
    };
}
pub(super) use unrolled;

/// Does something a few times, with one branch to mispredict. The compiler would give a plain loop several, by unrolling it.
#[inline(always)]
pub(super) fn repeat(mut count: u64, mut action: impl FnMut()) {
    while count > 0 {
        action();
        count = core::hint::black_box(count) - 1;
    }
}

/// The last digits of `value`.
#[inline(always)]
pub(super) fn last_digits(value: u64, places: u32) -> u64 {
    value - shift_right(value, places) * power_of_ten(places)
}

/// The number of digits of a `value` from 1 to 10^18.
#[inline(always)]
pub(crate) fn digit_count(value: u64) -> u32 {
    // 1233/4096 is just under log10(2), so the count is this guess or one more.
    let guess = (((value | 1).ilog2() + 1) * 1233) >> 12;
    guess + u32::from(value >= power_of_ten(guess))
}

/// (a·b) div 10^12, for factors below 10^15, by long multiplication in two halves.
#[inline(always)]
pub(super) fn product_high(a: u64, b: u64) -> u64 {
    const HALF: u64 = 1_000_000;
    let (a_high, a_low, b_high, b_low) = (a / HALF, a % HALF, b / HALF, b % HALF);
    a_high * b_high + (a_high * b_low + a_low * b_high + a_low * b_low / HALF) / HALF
}

/// √(k·2^54), for k up to 1024.
static ROOTS: [u32; 1025] = {
    let mut roots = [u32::MAX; 1025];
    let mut k = 0;
    while k < 1024 {
        roots[k] = ((k as u64) << 54).isqrt() as u32;
        k += 1;
    }
    roots
};

/// The first twelve digits of a square root: isqrt(n·10^10), for n from 10^12 to 10^14.
#[inline]
pub(super) fn root_digits(n: u64) -> u64 {
    // A guess at √n, read between two entries of the table. Its quality bears only on the time taken.
    let zeros = n.leading_zeros() & !1;
    let (k, between) = ((n << zeros >> 54) as usize, n << zeros >> 38 & 0xffff);
    let (low, high) = (u64::from(ROOTS[k]), u64::from(ROOTS[k + 1]));
    let guess = (low + (((high - low) * between) >> 16)) >> (zeros / 2);
    // The guess is never too large, as the root bends above its chords. Newton's step from it is never too small.
    let mut root = 100_000 * guess + (n - guess * guess) * 50_000 / guess;
    while u128::from(root).pow(2) > u128::from(n) * 10_000_000_000 {
        root -= 1;
    }
    root
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each side of every power of two and of ten, where a shortcut would first go wrong.
    fn edges() -> impl Iterator<Item = u64> {
        let powers = POWERS.into_iter().chain((0..60).map(|bit| 1 << bit));
        powers.flat_map(|power| [power - 1, power, power + 1]).filter(|n| (1..POWERS[18]).contains(n))
    }

    #[test]
    fn shifts_and_counts_agree_with_division() {
        for value in edges() {
            assert_eq!(digit_count(value), value.ilog10() + 1, "{value}");
            for places in 0..30 {
                assert_eq!(u128::from(shift_right(value, places)), u128::from(value) / 10u128.pow(places));
            }
        }
    }

    #[test]
    fn products_and_roots_agree_with_128_bits() {
        for a in edges().filter(|&a| a < POWERS[15]) {
            for b in edges().filter(|&b| b < POWERS[15]) {
                assert_eq!(u128::from(product_high(a, b)), u128::from(a) * u128::from(b) / 10u128.pow(12));
            }
        }
        let squares = (1_000_001..10_000_000u64).step_by(997).flat_map(|n| [n * n - 1, n * n, n * n + 1]);
        for n in edges().chain(squares).filter(|n| (POWERS[12]..=POWERS[14]).contains(n)) {
            assert_eq!(u128::from(root_digits(n)), (u128::from(n) * 10u128.pow(10)).isqrt(), "{n}");
        }
    }
}
