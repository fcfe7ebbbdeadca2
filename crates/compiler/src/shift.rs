//! The shift keys that a listing may write before a name, as in `f LBL A`.

use hp67_machine::{Code, Counter, Instruction, Key, Model, Operand, Shift, UserKey};

pub(crate) fn named(word: &str) -> Option<Shift> {
    Shift::ALL.into_iter().find(|shift| shift.name().eq_ignore_ascii_case(word))
}

/// The one that starts an instruction on a model.
pub(crate) fn before(instruction: Instruction, model: Model) -> Option<Shift> {
    match (model, Code::from(instruction).key_codes(model).split_at_checked(2)?) {
        (_, (_, "")) => None,
        (Model::Hp67, ("31", _)) | (Model::Hp97, ("16", _)) => Some(Shift::F),
        (Model::Hp67, ("32", _)) => Some(Shift::G),
        (Model::Hp67, ("35", _)) => Some(Shift::H),
        _ => None,
    }
}

/// Whether `f` is pressed before the instruction's operand on a model.
pub(crate) fn is_inside(instruction: Instruction, model: Model) -> bool {
    Code::from(instruction).key_codes(model).contains(if model == Model::Hp67 { " 31 " } else { " 16 " })
}

/// What a key means after a shift key. One that the key does not take is never just dropped.
pub(crate) fn apply(shift: Shift, key: Key, last_word: &str) -> Option<Key> {
    use Instruction::*;
    let small = |name: &str| UserKey::from_name(&name.to_ascii_lowercase());
    let instruction = match (shift, key) {
        (_, Key::Instruction(instruction)) => instruction,
        (Shift::F, Key::User(key)) => return small(key.name()).map(Key::User),
        (Shift::H, Key::BackStep | Key::Delete) | (Shift::F, Key::Delete | Key::ClearProgram | Key::PrintProgram) => {
            return Some(key);
        }
        _ => return None,
    };
    let takes_it =
        |model| before(instruction, model) == Some(shift) || shift == Shift::F && is_inside(instruction, model);
    let names_i = last_word.ends_with('I');
    let shifted = match (shift, instruction) {
        _ if takes_it(Model::Hp67) || takes_it(Model::Hp97) => instruction,
        (Shift::G, Label(label)) => Label(small(label.name())?.label()),
        (Shift::G, GoSub(Operand::Direct(label))) => GoSub(Operand::Direct(small(label.name())?.label())),
        (Shift::G, Increment(Counter::I)) if !names_i => Increment(Counter::Indirect),
        (Shift::G, Decrement(Counter::I)) if !names_i => Decrement(Counter::Indirect),
        (Shift::G, Sin) => ArcSin,
        (Shift::G, Cos) => ArcCos,
        (Shift::G, Tan) => ArcTan,
        _ => return None,
    };
    Some(shifted.into())
}
