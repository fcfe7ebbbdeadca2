//! A number that has a shorter spelling.

use hp67_machine::{Digit, Entry, Instruction, Number};

use super::rewrite::{Rewrite, RewriteKind};
use super::seam::Seam;

pub(super) fn rewrites(steps: &[Instruction], seams: &[Seam]) -> Vec<Rewrite> {
    let begins = |&at: &usize| !seams[at].may_skip && !seams[at].may_be_entering && seams[at + 1].may_be_entering;
    let rewrite = |start: usize| {
        let end = (start + 1..=steps.len()).find(|&at| !seams[at].joins(steps.get(at)))?;
        let number = entered(&steps[start..end])?;
        let shortest = spellings(number).filter(|keys| entered(keys) == Some(number)).min_by_key(Vec::len)?;
        (shortest.len() < end - start).then(|| Rewrite::in_one_place(RewriteKind::Number, start..end, &shortest))
    };
    (0..steps.len()).filter(begins).filter_map(rewrite).collect()
}

/// What the keys leave in X, if they are one number and nothing else.
fn entered(keys: &[Instruction]) -> Option<Number> {
    let (mut entry, mut number) = (None, None);
    for &key in keys {
        let keyed = Entry::press(entry, key).filter(|keyed| keyed.began == entry.is_none())?;
        (entry, number) = (Some(keyed.still_open()?), Some(keyed.number()));
    }
    number
}

/// Ways to key a number in, the plainest first.
fn spellings(number: Number) -> impl Iterator<Item = Vec<Instruction>> {
    let mantissa = number.mantissa().to_string();
    let figures = mantissa.trim_end_matches('0');
    let (count, exponent) = (figures.len() as i32, number.exponent());
    let sign = if number.is_negative() { "-" } else { "" };
    let with_point = |whole: i32| match whole {
        ..0 => format!(".{}{figures}", "0".repeat(whole.unsigned_abs() as usize)),
        _ if whole < count => format!("{}.{}", &figures[..whole as usize], &figures[whole as usize..]),
        _ => format!("{figures}{}", "0".repeat((whole - count) as usize)),
    };
    let mut written = vec![format!("{}{sign}", with_point(exponent + 1)), format!("e{exponent}")];
    written.extend((0..=count + 1).rev().map(|whole| format!("{}{sign}e{}", with_point(whole), exponent + 1 - whole)));
    written.into_iter().map(|text| text.bytes().map(key).collect())
}

fn key(sign: u8) -> Instruction {
    match sign {
        b'.' => Instruction::Point,
        b'-' => Instruction::ChangeSign,
        b'e' => Instruction::EnterExponent,
        digit => Instruction::Digit(Digit::ALL[usize::from(digit - b'0')]),
    }
}
