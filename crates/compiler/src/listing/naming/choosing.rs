//! Chooses the registers and labels that their declarations leave open.

use hp67_machine::{Code, Counter, Digit, Instruction, Label, Operand, Primary};

use crate::listing::draft::Draft;
use crate::names::{Declaration, Meaning};

pub(super) fn choose(draft: &mut Draft) {
    // I is needed for counting and addressing, and the keys A to E are the user's.
    let registers = Primary::ALL.into_iter().filter(|&register| register != Primary::I);
    let labels = Label::ALL.into_iter().filter(|label| !(Label::A..=Label::E).contains(label));
    let mut declarations = std::mem::take(&mut draft.compiled.origins.declarations);
    choose_among(registers.map(Meaning::Register).collect(), &mut declarations, draft);
    choose_among(labels.map(Meaning::Label).collect(), &mut declarations, draft);
    draft.compiled.origins.declarations = declarations;
}

/// Gives the open names of one kind the first `candidates` that nothing else uses, in the order of their declarations.
fn choose_among(mut candidates: Vec<Meaning>, declarations: &mut [Declaration], draft: &mut Draft) {
    let kind = candidates[0].clone();
    let plain: Vec<Code> = draft.steps.iter().filter(|step| step.name.is_none()).filter_map(|step| step.code).collect();
    candidates.retain(|candidate| {
        !plain.iter().any(|&code| candidate.is_operand_of(code))
            && !declarations.iter().any(|other| !other.is_chosen && other.meaning == *candidate)
    });
    let mut open: Vec<&mut Declaration> =
        declarations.iter_mut().filter(|name| name.is_chosen && name.meaning.kind() == kind.kind()).collect();
    let needs_digit: Vec<bool> = open.iter().map(|name| has_arithmetic(name, draft)).collect();

    for (at, declaration) in open.iter_mut().enumerate() {
        let needed_later = needs_digit[at + 1..].iter().filter(|&&needs| needs).count();
        let digits = candidates.iter().take_while(|candidate| takes_arithmetic(candidate)).count();
        let first_fit = match needs_digit[at] {
            true => (digits > 0).then_some(0),
            false if digits > needed_later => Some(0),
            false => (digits < candidates.len()).then_some(digits),
        };
        let Some(meaning) = first_fit.map(|index| candidates.remove(index)) else {
            refuse_for_lack(declaration, needs_digit[at], draft);
            continue;
        };
        for step in draft.steps.iter_mut().filter(|step| step.name.as_ref() == Some(&declaration.name)) {
            step.code = step.code.and_then(|code| meaning.as_operand_of(code));
        }
        declaration.meaning = meaning;
        refuse_if_it_matters(declaration, draft);
    }
}

fn has_arithmetic(declaration: &Declaration, draft: &Draft) -> bool {
    let own = draft.steps.iter().filter(|step| step.name.as_ref() == Some(&declaration.name));
    own.filter_map(|step| step.code?.instruction()).any(|step| matches!(step, Instruction::StoreArithmetic(..)))
}

fn takes_arithmetic(meaning: &Meaning) -> bool {
    matches!(meaning, Meaning::Register(register) if Digit::from_name(register.name()).is_some())
}

fn refuse_for_lack(Declaration { name, meaning, span, .. }: &Declaration, needs_digit: bool, draft: &mut Draft) {
    let help = match meaning {
        Meaning::Label(_) => "0-9 and a-e are taken: give it one of A-E, or one that another name has too",
        _ if needs_digit => "storage arithmetic takes R0-R9, which are taken: give it one that another name has too",
        _ => "R0-R9 and RA-RE are taken: give it I, or one that another name has too",
    };
    draft.error(span.clone(), format!("no {} is left for `{name}`", meaning.kind()), help);
    for step in draft.steps.iter_mut().filter(|step| step.name.as_ref() == Some(name)) {
        step.code = None;
    }
}

fn refuse_if_it_matters(Declaration { name, meaning, span, .. }: &Declaration, draft: &mut Draft) {
    let mut steps = draft.steps.iter().zip(1..).filter_map(|(step, number)| Some((step.code?.instruction()?, number)));
    if let Some((instruction, number)) = steps.find(|&(instruction, _)| could_reach(instruction, meaning)) {
        let kind = meaning.kind();
        let message =
            format!("no {kind} is chosen for `{name}`: with `{instruction}` at step {number:03}, it matters which");
        draft.error(span.clone(), message, &format!("say which, as in `@{kind} {name} {meaning}`"));
    }
}

/// Whether an instruction can get at a register or label that no step names. A merged card can bring any steps.
fn could_reach(instruction: Instruction, meaning: &Meaning) -> bool {
    use Instruction::*;
    use Operand::Indirect;
    let is_label = matches!(meaning, Meaning::Label(_));
    match instruction {
        Merge => true,
        GoTo(Indirect) | GoSub(Indirect) => is_label,
        Store(Indirect) | Recall(Indirect) | StoreArithmetic(_, Indirect) | ExchangeBanks => !is_label,
        Increment(Counter::Indirect) | Decrement(Counter::Indirect) => !is_label,
        _ => false,
    }
}
