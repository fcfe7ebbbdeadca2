//! The errors for names that do not fit their steps.

use std::ops::Range;

use hp67_machine::{Code, Instruction};

use crate::listing::draft::Draft;
use crate::listing::readings::is_label;
use crate::names::{Declaration, Meaning, Misfit, misfit};

pub(super) fn refuse_misfits(draft: &mut Draft) {
    let origins = &draft.compiled.origins;
    // A step that could not be read has its error, and gives its neighbours none.
    let codes: Vec<Code> = draft.steps.iter().map(|step| step.code.unwrap_or(Instruction::RunStop.into())).collect();
    let names: Vec<Option<&Declaration>> =
        draft.steps.iter().map(|step| step.code.and(origins.declaration(step.name.as_ref()?))).collect();
    let mut errors: Vec<(Range<usize>, String, String)> = Vec::new();
    for (at, declaration) in names.iter().enumerate().filter_map(|(at, name)| Some((at, (*name)?))) {
        let is_placed = || (0..codes.len()).any(|step| is_label(codes[step]) && names[step] == Some(declaration));
        let (message, help) = match misfit(&codes, &names, at) {
            // The second of two constants has the error.
            Some(Misfit::BeforeNumber(next)) if names[next].is_some() => continue,
            Some(misfit) => words(misfit, declaration, &codes, at),
            None if declaration.is_chosen && matches!(declaration.meaning, Meaning::Label(_)) && !is_placed() => {
                (format!("there is no `LBL {}`", declaration.name), "write it where this branch is to lead".into())
            }
            None => continue,
        };
        errors.push((draft.steps[at].span.clone(), format!("step {:03}: {message}", at + 1), help));
    }
    errors.into_iter().for_each(|(span, message, help)| draft.error(span, message, &help));
}

/// The message and the help.
fn words(misfit: Misfit, declaration: &Declaration, codes: &[Code], at: usize) -> (String, String) {
    let Declaration { name, meaning, .. } = declaration;
    let part_them = || "put ENTER between two numbers".to_owned();
    match misfit {
        Misfit::OtherSteps => (format!("this is not `{name}`, which is {meaning}"), "correct one of them".into()),
        Misfit::AfterNumber => (format!("`{name}` would run into the number before it"), part_them()),
        Misfit::BeforeNumber(next) => (format!("`{name}` would run into the `{}` after it", codes[next]), part_them()),
        Misfit::AfterTest => (
            format!("`{}` skips one step, but `{name}` is {}", codes[at - 1], meaning.keys().len()),
            format!("put `{name}` in a subroutine or a register, and write the GSB or RCL here"),
        ),
        Misfit::SignOfExponent => (
            format!("the CHS after `{name}` would change the sign of its exponent"),
            "declare the negative number as a constant of its own".into(),
        ),
        Misfit::PlacedTwice(first) => (
            format!("`LBL {name}` is at step {:03} already", first + 1),
            "give each place a name of its own; two names may have the same label".into(),
        ),
        Misfit::OtherLabel(found) => (
            format!("this branch would not reach `{name}`, but the `LBL {meaning}` at step {:03}", found + 1),
            "a branch takes the next label of its number: give one of the two another".into(),
        ),
    }
}
