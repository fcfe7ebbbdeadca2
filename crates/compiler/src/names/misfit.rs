//! Whether a name means at its step what it was declared to mean.
//!
//! The reader refuses a name that does not, and the writers leave it out. So what they write always reads back.

use hp67_machine::{Code, Instruction};

use super::declaration::{Declaration, Meaning};

/// Why a name does not fit its step. Steps are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Misfit {
    /// The steps are not those that the name stands for.
    OtherSteps,
    /// A constant would go on from the number before it.
    AfterNumber,
    /// The key at this step would go on from the constant.
    BeforeNumber(usize),
    /// A test would skip only the first key of a constant.
    AfterTest,
    /// `CHS` would change the sign of a constant's exponent.
    SignOfExponent,
    /// The label has been placed before, at this step.
    PlacedTwice(usize),
    /// The branch would find the label at this step, which is not the one that it names.
    OtherLabel(usize),
}

/// What is amiss with the name at a step, if anything. `names` has that of each of the `codes`.
pub(crate) fn misfit(codes: &[Code], names: &[Option<&Declaration>], at: usize) -> Option<Misfit> {
    let meaning = &names[at]?.meaning;
    match *meaning {
        Meaning::Constant(_) => of_constant(codes, at, &meaning.keys()),
        _ if !meaning.is_operand_of(codes[at]) => Some(Misfit::OtherSteps),
        Meaning::Register(_) => None,
        Meaning::Label(label) => of_label(codes, names, at, Instruction::Label(label)),
    }
}

fn of_constant(codes: &[Code], at: usize, keys: &[Code]) -> Option<Misfit> {
    use Instruction::{ChangeSign, Digit, EnterExponent, Merge, Point, Space};
    if keys.is_empty() || !codes[at..].starts_with(keys) {
        return Some(Misfit::OtherSteps);
    }
    let leaves_entry_open = |code: &&Code| matches!(code.instruction(), Some(ChangeSign | Space | Merge));
    let is_entry_key = |code: &Code| matches!(code.instruction(), Some(Digit(_) | Point | EnterExponent));
    let (before, end) = (&codes[..at], at + keys.len());
    let next = end + codes[end..].iter().take_while(leaves_entry_open).count();
    let follows_test = before.last().and_then(|code| code.instruction()).is_some_and(Instruction::can_skip);

    if before.iter().rfind(|code| !leaves_entry_open(code)).is_some_and(is_entry_key) {
        Some(Misfit::AfterNumber)
    } else if follows_test && keys.len() > 1 {
        Some(Misfit::AfterTest)
    } else if keys.contains(&EnterExponent.into()) && codes[end..next].contains(&ChangeSign.into()) {
        Some(Misfit::SignOfExponent)
    } else {
        codes.get(next).is_some_and(is_entry_key).then_some(Misfit::BeforeNumber(next))
    }
}

fn of_label(codes: &[Code], names: &[Option<&Declaration>], at: usize, label: Instruction) -> Option<Misfit> {
    let name_at = |step: usize| names[step].map(|declaration| &declaration.name);
    let own = (0..codes.len()).find(|&step| codes[step] == label && name_at(step) == name_at(at));
    if codes[at] == label {
        return own.filter(|&first| first != at).map(Misfit::PlacedTwice);
    }
    let found = (at..codes.len()).chain(0..at).find(|&step| codes[step] == label)?;
    let is_meant = own.map_or(names[found].is_none(), |own| own == found);
    (!is_meant).then_some(Misfit::OtherLabel(found))
}
