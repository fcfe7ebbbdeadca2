//! The operands of instructions.

/// Declares a small closed set whose members are numbered from 0 in the order given, and print by name.
macro_rules! numbered {
    ($(#[$doc:meta])* $name:ident { $($member:ident $text:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[repr(u8)]
        pub enum $name {
            $(#[doc = concat!("`", $text, "`")] #[serde(rename = $text)] $member),+
        }

        impl $name {
            /// All of them, in order.
            pub const ALL: [Self; [$($text),+].len()] = [$(Self::$member),+];

            /// The name, as it is written.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$member => $text),+
                }
            }

            /// The one with exactly this name.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.into_iter().find(|member| member.name() == name)
            }
        }

        impl core::fmt::Display for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
pub(crate) use numbered;

numbered! {
    /// A digit key, a number of displayed digits, or one of the registers that storage arithmetic can name.
    Digit { D0 "0", D1 "1", D2 "2", D3 "3", D4 "4", D5 "5", D6 "6", D7 "7", D8 "8", D9 "9" }
}

numbered! {
    /// One of the four flags. Testing F2 or F3 clears it, and keying in a number sets F3.
    Flag { F0 "0", F1 "1", F2 "2", F3 "3" }
}

numbered! {
    /// One of the 20 labels, in the order in which I addresses them.
    Label {
        L0 "0", L1 "1", L2 "2", L3 "3", L4 "4", L5 "5", L6 "6", L7 "7", L8 "8", L9 "9",
        A "A", B "B", C "C", D "D", E "E",
        SmallA "a", SmallB "b", SmallC "c", SmallD "d", SmallE "e",
    }
}

numbered! {
    /// A register that `STO` and `RCL` can name directly.
    Primary {
        R0 "0", R1 "1", R2 "2", R3 "3", R4 "4", R5 "5", R6 "6", R7 "7", R8 "8", R9 "9",
        A "A", B "B", C "C", D "D", E "E", I "I",
    }
}

numbered! {
    /// One of the four operations.
    Operator { Add "+", Subtract "-", Multiply "*", Divide "/" }
}

numbered! {
    /// A comparison. When it is false, the next step is skipped.
    Test {
        NotEqual "X!=Y?", Equal "X=Y?", Greater "X>Y?", AtMost "X<=Y?",
        NotZero "X!=0?", Zero "X=0?", Positive "X>0?", Negative "X<0?",
    }
}

/// An operand that is named in the instruction, or by the number in I.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand<T> {
    /// As in `RCL 5`.
    Direct(T),
    /// As in `RCL (i)`.
    Indirect,
}

/// What `ISZ` and `DSZ` count in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Counter {
    /// I itself.
    I,
    /// The register that I addresses.
    Indirect,
}
