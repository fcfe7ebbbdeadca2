//! The names of doubts and warnings.

use std::fmt;
use std::str::FromStr;

use super::{Diagnostic, shortened};

macro_rules! lints {
    ($($(#[$doc:meta])+ $lint:ident $name:literal,)+) => {
        /// The stable name of a doubt or a warning, by which it can be allowed. It prints and parses as that name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum Lint {
            $($(#[$doc])+ #[serde(rename = $name)] $lint,)+
        }

        impl Lint {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$lint),+];

            /// Its name, such as `unused-label`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$lint => $name,)+
                }
            }
        }
    };
}

lints! {
    /// A step's name and its code disagree, or one is missing.
    CodeMismatch "code-mismatch",
    /// A step could be read in two ways, or may not belong to the listing.
    DoubtfulStep "doubtful-step",
    /// A line in the middle of a listing was left out.
    SkippedLine "skipped-line",
    /// Says which lines were taken as an unnumbered listing.
    Unnumbered "unnumbered",
    /// Two numbers in a row make one.
    JoinedNumbers "joined-numbers",
    /// A number has more than the ten digits that the calculator takes.
    LongNumber "long-number",
    /// A digit follows `FIX`, `SCI` or `ENG`, which take none.
    NotationDigits "notation-digits",
    /// A branch to a label that the program lacks.
    MissingLabel "missing-label",
    /// A numeric label that no branch reaches.
    UnusedLabel "unused-label",
    /// Steps that nothing leads to.
    Unreachable "unreachable",
    /// Calls more than three deep.
    DeepCalls "deep-calls",
    /// A flag that is set but never tested.
    UntestedFlag "untested-flag",
    /// A test skips only the first step of a number that is written as one word.
    SplitNumber "split-number",
    /// A number is pushed off the top of the stack, and then needed.
    LostValue "lost-value",
    /// A multiple of π goes into a sine, cosine or tangent while the mode is degrees.
    PiInDegrees "pi-in-degrees",
    /// A second label of a key, which no search finds.
    ShadowedLabel "shadowed-label",
    /// A step is one of the six codes that no key makes.
    SpareCode "spare-code",
    /// Something that a card file holds, or cannot hold, was left out.
    LeftOut "left-out",
    /// Says which file was taken as a card's other side.
    OtherSide "other-side",
    /// A title or legend had to change to fit a card file.
    Lettering "lettering",
    /// A rewrite that saves steps.
    Shorten "shorten",
}

impl fmt::Display for Lint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Lint {
    type Err = Diagnostic;

    fn from_str(name: &str) -> Result<Self, Diagnostic> {
        Self::ALL.iter().copied().find(|lint| lint.name() == name).ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|lint| lint.name()).collect();
            let error = Diagnostic::error(format!("no doubt or warning is called `{}`", shortened(name, 30)));
            error.with_help(format!("the names are {}", names.join(", ")))
        })
    }
}
