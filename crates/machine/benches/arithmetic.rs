//! Each function over the same spread of numbers. `cargo bench -p hp67-machine`

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use hp67_machine::AngleMode::{Degrees, Radians};
use hp67_machine::{Number, Settings};

fn main() {
    divan::main();
}

/// Enough numbers that the processor cannot learn their branches, with exponents from `lowest` to `highest`.
fn numbers(lowest: i64, highest: i64) -> Vec<Number> {
    let spread = |n: i64| 1_000_000_000 + n * 6_180_339_887 % 9_000_000_000;
    let exponent = |n: i64| lowest + spread(n) / 1_000 % (highest - lowest + 1) - 9;
    (1..=8_192).map(|n| format!("{}e{}", spread(n), exponent(n)).parse().unwrap()).collect()
}

macro_rules! functions {
    ($numbers:expr; $($name:ident: $function:expr,)+) => {$(
        #[divan::bench]
        fn $name(bencher: Bencher) {
            let (numbers, function): (Vec<Number>, fn(Number, Number) -> _) = ($numbers, $function);
            bencher.counter(ItemsCount::new(numbers.len() - 1)).bench(|| {
                for pair in numbers.windows(2) {
                    let _ = black_box(function(pair[0], pair[1]));
                }
            });
        }
    )+};
}

functions! { numbers(-2, 1);
    plus: Number::plus,
    minus: Number::minus,
    times: Number::times,
    divided_by: Number::divided_by,
    percent: Number::percent,
    percent_change: Number::percent_change,
    pow: Number::pow,
    hms_plus: Number::hms_plus,
    reciprocal: |x, _| x.reciprocal(),
    squared: |x, _| x.squared(),
    sqrt: |x, _| x.sqrt(),
    int: |x, _| x.int(),
    frac: |x, _| x.frac(),
    round: |x, _| x.round(Settings::default().format),
    factorial: |x, _| x.int().factorial(),
    ln: |x, _| x.ln(),
    log: |x, _| x.log(),
    exp: |x, _| x.exp(),
    exp10: |x, _| x.exp10(),
    sin: |x, _| x.sin(Degrees),
    cos: |x, _| x.cos(Degrees),
    tan: |x, _| x.tan(Radians),
    atan: |x, _| x.atan(Radians),
    to_polar: |x, y| x.to_polar(y, Degrees),
    to_rectangular: |x, y| x.to_rectangular(y, Degrees),
    to_radians: |x, _| x.to_radians(),
    to_degrees: |x, _| x.to_degrees(),
    hours_to_hms: |x, _| x.hours_to_hms(),
    hms_to_hours: |x, _| x.hms_to_hours(),
}

functions! { numbers(-2, -1);
    asin: |x, _| x.asin(Degrees),
    acos: |x, _| x.acos(Degrees),
}
