//! The steps that have a name in them.

use std::ops::Range;

use hp67_machine::{Code, Label, Primary};

use super::declaring::taken_as;
use crate::Diagnostic;
use crate::grammar::{Naming, is_spelled_like_name, leading_naming};
use crate::listing::draft::Draft;
use crate::names::Meaning;
use crate::shift;
use crate::suggest::suggest;
use crate::vocabulary::Head;
use crate::word::{Word, span_of};

/// In source without names, a shorter operand is more likely a slip, as in `GTO F` or `STO S1`.
const SHORTEST_UNDECLARED: usize = 3;

/// Adds the steps that a declared name stands for. `span` is that of the name with its operation.
pub(in crate::listing) fn add(naming: Naming, span: Range<usize>, draft: &mut Draft) {
    let Some(meaning) = draft.compiled.origins.declaration(naming.name.text).map(|known| known.meaning.clone()) else {
        return;
    };
    let first = draft.steps.len();
    match steps(naming.head, &meaning) {
        Some(codes) => {
            codes.into_iter().for_each(|code| _ = draft.push(Some(code), span.clone()));
            note_use(first, &naming.name, draft);
        }
        None => {
            refuse(naming, &meaning, draft);
            draft.push(None, span);
        }
    }
}

/// Records that a name stands at a step, which is counted from 0.
pub(in crate::listing) fn note_use(step: usize, name: &Word, draft: &mut Draft) {
    let declaration = draft.compiled.origins.declarations.iter_mut().find(|known| known.name == name.text);
    if let Some((declaration, step)) = declaration.zip(draft.steps.get_mut(step)) {
        declaration.uses.push(name.span());
        step.name = Some(name.text.into());
    }
}

fn steps(head: Option<Head>, meaning: &Meaning) -> Option<Vec<Code>> {
    match head {
        None => Some(meaning.keys()).filter(|keys| !keys.is_empty()),
        Some(head) => Some(vec![meaning.as_operand_of(head.with_operand("0")?.into())?]),
    }
}

fn refuse(Naming { head, name }: Naming, meaning: &Meaning, draft: &mut Draft) {
    let (step, text) = (draft.next_number(), name.text);
    if let (Some(head @ Head::StoreArithmetic(_)), Meaning::Register(_)) = (head, meaning) {
        return draft.error(name.span(), format!("step {step:03}: `{text}` is {meaning}"), head.usage());
    }
    let help = match meaning {
        Meaning::Register(_) => format!("a register's name follows STO or RCL, as in `RCL {text}`"),
        Meaning::Label(_) => format!("a label's name follows LBL, GTO or GSB, as in `GSB {text}`"),
        Meaning::Constant(_) => "a constant stands on its own, as a number does".into(),
    };
    draft.error(name.span(), format!("step {step:03}: the {} `{text}` cannot stand here", meaning.kind()), &help);
}

/// Adds words that are no instruction, if they are meant as a name that is not declared. Returns how many they are.
pub(in crate::listing) fn unknown(words: &[Word], draft: &mut Draft) -> Option<usize> {
    let (Naming { head, name }, length) = leading_naming(words, &is_spelled_like_name).filter(|_| draft.is_source)?;
    let wanted = match head {
        None => Meaning::Constant(String::new()),
        Some(Head::Label | Head::GoTo | Head::GoSub) => Meaning::Label(Label::L0),
        Some(Head::Store | Head::StoreArithmetic(_) | Head::Recall) => Meaning::Register(Primary::R0),
        Some(_) => return None,
    };
    let declarations = &draft.compiled.origins.declarations;
    let distance = |known: &str| strsim::osa_distance(&known.to_lowercase(), &name.text.to_lowercase());
    let near = declarations
        .iter()
        .filter(|known| known.meaning.kind() == wanted.kind() && name.text.len() <= 2 * known.name.len())
        .map(|known| (distance(&known.name), known.name.clone()))
        .filter(|(distance, known)| 3 * distance <= known.len())
        .min()
        .map(|(_, known)| known);
    let could_be_declared = taken_as(name.text, &wanted).is_none()
        && (!declarations.is_empty() || name.text.len() >= SHORTEST_UNDECLARED)
        && suggest(words).key.is_none();
    let quoted = draft.findings.quote(&name.span());
    let help = match &near {
        Some(known) => format!("did you mean `{known}`?"),
        None if head.is_some() && could_be_declared => format!("declare it with `@{} {quoted}`", wanted.kind()),
        None => return None,
    };
    let error = Diagnostic::error(format!("step {:03}: unknown name `{quoted}`", draft.next_number()));
    draft.findings.add(name.span(), error.with_help(help).with_replacement(near));
    draft.push(None, span_of(&words[..length]));
    Some(length)
}

/// Where `G` is a constant, the `g` of `g X^2` may well be meant as that.
pub(in crate::listing) fn doubt_shift_key(word: &Word, draft: &mut Draft) {
    let constant = shift::named(word.text).and_then(|_| draft.compiled.origins.declaration(&word.folded()));
    if let Some(name) = constant.filter(|known| !known.meaning.keys().is_empty()).map(|known| known.name.clone()) {
        let message = format!("`{}` reads as a shift key, but may be the constant `{name}`", word.text);
        draft.error(word.span(), message, &format!("write `{name}`, or leave the shift key out"));
    }
}
