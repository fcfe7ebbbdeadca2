//! The ways in which a program is copied. Each invites slips of its own.

use std::sync::LazyLock;

use hp67_machine::{Code, Key, Model, PhysicalKey};

use crate::Slip;

/// How a program was copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Copying {
    /// The names of its steps were read and written down.
    Reading,
    /// It was keyed in, or written down by its key codes.
    Keying(Model),
}

/// The presses for each code, on the HP-67 and on the HP-97. A spare code has none.
static PRESSES: LazyLock<[Vec<Vec<PhysicalKey>>; 2]> = LazyLock::new(|| {
    let presses = |code: Code, model| Key::from(code.instruction()?).presses(model);
    [Model::Hp67, Model::Hp97].map(|model| Code::all().map(|code| presses(code, model).unwrap_or_default()).collect())
});

impl Copying {
    /// Every way.
    pub const ALL: [Self; 3] = [Self::Reading, Self::Keying(Model::Hp67), Self::Keying(Model::Hp97)];

    /// The share of all copies that are made in this way.
    pub fn share(self) -> f32 {
        match self {
            Self::Reading => 0.5,
            Self::Keying(Model::Hp67) => 0.42,
            Self::Keying(_) => 0.08,
        }
    }

    /// The likeliest slip by which another step is written in place of the one that was meant.
    pub fn confusion(self, meant: Code, written: Code) -> Slip {
        match (self, meant.instruction().zip(written.instruction())) {
            (_, None) => Slip::Other,
            (Self::Reading, Some((meant, written))) => Slip::between(meant.into(), written.into()),
            (Self::Keying(model), _) => miskeying(meant, written, model),
        }
    }

    /// How rare a slip is in such a copy, as in [`Slip::rarity`].
    pub fn rarity(self, slip: Slip) -> u8 {
        match (self, slip) {
            (Self::Reading, _) => slip.rarity(),
            (_, Slip::Missing) => 3,
            // Most slips of keying are a digit off, but a step has about a dozen such neighbours.
            (_, Slip::KeyCode | Slip::ShiftKey | Slip::OtherModel | Slip::MissingPair | Slip::DoubledPair) => 4,
            (_, Slip::LostKey | Slip::Doubled | Slip::Other) => 5,
            _ => 7,
        }
    }
}

fn miskeying(meant: Code, written: Code, model: Model) -> Slip {
    let presses = |code: Code| &PRESSES[usize::from(model == Model::Hp97)][usize::from(code.byte())][..];
    let (due, pressed) = (presses(meant), presses(written));
    let is_shift = |key: &PhysicalKey| key.shift().is_some();
    let other_model = if model == Model::Hp67 { Model::Hp97 } else { Model::Hp67 };
    // A reader takes the HP-97's minus sign for a dash between the codes.
    let digits = |code: Code, model| code.key_codes(model).bytes().filter(u8::is_ascii_digit);

    let first_difference = due.iter().zip(pressed).take_while(|(one, other)| one == other).count();
    match (&due[first_difference..], &pressed[first_difference..]) {
        ([lost, rest @ ..], pressed) if rest == pressed && is_shift(lost) => Slip::ShiftKey,
        ([one, rest @ ..], [other, same @ ..]) if rest == same && is_shift(one) && is_shift(other) => Slip::ShiftKey,
        _ if strsim::hamming(meant.key_codes(model), written.key_codes(model)) == Ok(1) => Slip::KeyCode,
        _ if digits(meant, other_model).eq(digits(written, model)) => Slip::OtherModel,
        ([_, rest @ ..], pressed) if rest == pressed => Slip::LostKey,
        _ => Slip::Other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_of_keying_depends_on_the_model_and_on_what_was_meant() {
        let code = |name| Code::all().find(|code| code.name() == name).unwrap();
        for (model, meant, written, slip) in [
            (Model::Hp67, "X<>Y", "RTN", Slip::KeyCode),
            (Model::Hp97, "X<>Y", "RTN", Slip::Other),
            (Model::Hp67, "X=0?", "-", Slip::ShiftKey),
            (Model::Hp67, "-", "X=0?", Slip::Other),
            (Model::Hp67, "1/X", "4", Slip::ShiftKey),
            (Model::Hp67, "LN", "E^X", Slip::ShiftKey),
            (Model::Hp97, "GSB a", "GSB A", Slip::ShiftKey),
            (Model::Hp67, "STO + (i)", "STO (i)", Slip::LostKey),
            (Model::Hp67, "SIN", "ENTER", Slip::OtherModel),
            (Model::Hp97, "DSP 2", "GSB 2", Slip::OtherModel),
        ] {
            assert_eq!(Copying::Keying(model).confusion(code(meant), code(written)), slip, "{meant} as {written}");
        }
    }
}
