//! Source whose step numbers are out of date, since its author has added, removed or moved lines.
//!
//! The numbers then prove nothing, so `2 *` on a new line must not be taken for step 2 and lose its digit.

use std::ops::Range;

use super::draft::Draft;
use super::readings::{MOST_PHRASES, StepNumber};

/// After more deleted lines, a number that stands alone is no longer plainly one of the sequence.
const LONGEST_GAP: usize = 6;

/// Of the numbers that start lines, where those start that are to be keyed in. Reports those that could be either.
pub(super) fn keyed_numbers(numbers: &[(StepNumber, Range<usize>)], draft: &mut Draft) -> Vec<usize> {
    let usual = numbers.iter().find(|(number, _)| number.is_unmistakable()).or(numbers.first());
    let is_usual =
        |number: StepNumber| number.is_unmistakable() || usual.is_some_and(|(usual, _)| number.is_styled_like(*usual));
    let mut keyed = Vec::new();
    for (at, (number, place)) in numbers.iter().enumerate().take(MOST_PHRASES) {
        if number.is_unmistakable() {
            continue;
        }
        let usual_value = |(number, _): &(StepNumber, _)| is_usual(*number).then_some(number.value);
        let before = numbers[..at].iter().rev().find_map(usual_value);
        let after = numbers[at + 1..].iter().find_map(usual_value);
        let fills_gap = before == number.value.checked_sub(1) && after == Some(number.value + 1);
        if !is_usual(*number) && !fills_gap {
            keyed.push(place.start);
        } else if !is_in_sequence(before, number.value, after) {
            let message = format!("`{}` may be a step number, or a number to key in", draft.findings.quote(place));
            let help = "remove it if it is a step number, or else put it on a line of its own";
            draft.error(place.clone(), message, help);
        }
    }
    keyed
}

fn is_in_sequence(before: Option<usize>, number: usize, after: Option<usize>) -> bool {
    // A copied line repeats a number, but so does `100 *` beside step 100.
    if [before, after].contains(&Some(number)) {
        return !number.is_multiple_of(10);
    }
    let has_neighbour = before.is_some_and(|before| before + 1 == number) || after == Some(number + 1);
    let is_in_order = before.is_none_or(|before| before < number) && after.is_none_or(|after| number < after);
    let is_near = [before, after].into_iter().flatten().any(|other| other.abs_diff(number) <= LONGEST_GAP);
    has_neighbour || is_in_order && is_near
}
