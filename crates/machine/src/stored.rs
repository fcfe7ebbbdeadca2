//! How the values that have a rule of their own are stored with serde. Reading one checks that rule.

use alloc::string::String;
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::returns::Returns;
use crate::{Code, Instruction, Model, Number, PhysicalKey, Prefix, Program, Side, Step};

/// Stores a type as a plainer one. `read` gives `None` for what the type cannot hold.
macro_rules! stored_as {
    ($type:ty as $plain:ty, write: $write:expr, read: $read:expr, else $complaint:literal) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let write: fn(&Self) -> $plain = $write;
                write(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let read: fn($plain) -> Option<Self> = $read;
                read(Deserialize::deserialize(deserializer)?).ok_or_else(|| D::Error::custom($complaint))
            }
        }
    };
}

stored_as! { Number as String,
    write: |number| alloc::format!("{number}"),
    read: |text| Number::from_stored(&text),
    else "this is no number that the calculator can hold"
}

stored_as! { Step as usize,
    write: |step| step.number(),
    read: Step::new,
    else "a step is 0 to 224"
}

stored_as! { Instruction as u8,
    write: |instruction| instruction.code(),
    read: Instruction::from_code,
    else "a spare code is no instruction"
}

stored_as! { Program as Vec<Code>,
    write: |program| program.codes().into(),
    read: |codes| Program::from_codes(&codes).ok(),
    else "a program has at most 224 steps"
}

stored_as! { Returns as Vec<Step>,
    write: |returns| returns.iter().collect(),
    read: |newest_first| Returns::of(&newest_first),
    else "at most three returns can be pending"
}

stored_as! { Side as Vec<u32>,
    write: |side| side.words().into(),
    read: |words| Side::from_words(words.try_into().ok()?).and_then(Side::check).ok(),
    else "these words are no side of a card"
}

stored_as! { PhysicalKey as (Model, i8),
    write: |key| (key.model(), key.code()),
    read: |(model, code)| PhysicalKey::from_code(model, code),
    else "there is no key with this code"
}

stored_as! { Prefix as Vec<PhysicalKey>,
    write: |prefix| prefix.keys().collect(),
    read: |keys| Prefix::of(&keys),
    else "these keys are no prefix"
}
