//! A calculator with somebody at it: keys are pressed when it is ready for them, cards are at hand, and runs are bounded.

mod answer;
mod cards;
pub(crate) mod keys;
pub(crate) mod line;
mod notice;
mod observer;
mod pressing;
mod profile;
mod program;
mod script;
mod setup;
mod state_patch;

use std::path::PathBuf;
use std::sync::Arc;

use hp67_compiler::{CardFile, Compiled};
use hp67_machine::{Calculator, Card, DataCard, Location, Model, Number, PrintMode, Program, Side, Step};
use serde::{Deserialize, Serialize};

pub use self::answer::Answer;
pub use self::cards::BlankCard;
pub(crate) use self::cards::{AtHand, Cards};
pub use self::keys::Keys;
pub use self::notice::{Interruption, Notice, Refusal};
pub use self::observer::{Executed, Given, Observer};
pub(crate) use self::pressing::Progress;
pub use self::pressing::Tap;
pub use self::profile::Profile;
use self::program::ProgramInUse;
pub use self::program::Renumbering;
pub(crate) use self::script::Script;
use self::script::SinceKey;
pub use self::setup::{Assignment, Setup, angle_named, model_named, model_number, print_mode_named};
pub use self::state_patch::StatePatch;
use crate::files::Remarks;

/// The most tape lines and shown values that are kept in memory for one answer or one comparison.
pub(crate) const MOST_LINES: usize = 100_000;

/// A calculator with somebody at it, and its program with the title, legends and comments. All keys are pressed
/// through one. A clone goes on exactly as the first would.
///
/// [`open`](Self::open) starts one for a program, and a [`Setup`] one with other settings.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Session {
    #[serde(with = "as_snapshot")]
    calculator: Calculator,
    /// The budget for each line of keys.
    pub(crate) max_steps: u64,
    program: ProgramInUse,
    cards: Cards,
    since_key: SinceKey,
    #[serde(skip)]
    warnings: Option<Arc<[Remarks]>>,
}

impl Session {
    fn new(calculator: Calculator, max_steps: u64, program: Option<&Compiled>, cards: Cards) -> Self {
        let program = ProgramInUse::new(program.cloned().unwrap_or_default());
        Self { calculator, max_steps, program, cards, since_key: SinceKey::default(), warnings: None }
    }

    /// The warnings and notes on the files that it was opened with. A doubt about a listing is an error, not one of these.
    pub fn warnings(&self) -> &[Remarks] {
        self.warnings.as_deref().unwrap_or_default()
    }

    pub(crate) fn with_warnings(self, mut warnings: Vec<Remarks>) -> Self {
        warnings.retain(|remarks| !remarks.diagnostics.is_empty());
        Self { warnings: Some(warnings.into()), ..self }
    }

    /// The calculator.
    pub fn calculator(&self) -> &Calculator {
        &self.calculator
    }

    /// Takes back all the keys since it was a clone of `earlier`, as [`Calculator::return_to`] does.
    pub(crate) fn return_to(&mut self, earlier: &Self) {
        self.calculator.return_to(&earlier.calculator);
        self.since_key = earlier.since_key;
        // These seldom change, and a clone of them counts references that all threads share.
        if self.program.edits() != earlier.program.edits() || self.cards.are_used_since(&earlier.cards) {
            self.program = earlier.program.clone();
            self.cards = earlier.cards.clone();
        }
    }

    /// Sets the step budget for each line of keys.
    pub fn set_max_steps(&mut self, max_steps: u64) {
        self.max_steps = max_steps;
    }

    /// Puts a number in a register, and changes nothing else.
    pub fn set(&mut self, location: Location, value: Number) {
        self.calculator.set(location, value);
    }

    /// Moves the HP-97's print switch.
    pub fn set_print_mode(&mut self, mode: PrintMode) {
        self.calculator.set_print_mode(mode);
    }

    /// Goes on with the other calculator, from the very same state.
    pub fn change_model(&mut self, model: Model) {
        self.calculator = self.calculator.snapshot().on_model(model).restore();
    }

    /// The program in memory, with the title, legends and comments that came with it. Comments move with their steps.
    ///
    /// One that was keyed or edited by keys has the present flags and modes, as on a card that the calculator writes.
    pub fn program(&self) -> Compiled {
        self.program.compiled(&self.calculator)
    }

    /// The title, legends, instructions and comments of the [`program`](Self::program), without the cost of a copy.
    pub fn lettering(&self) -> &Compiled {
        self.program.as_read()
    }

    /// Whether keys, a single side or a merged card have made the program what no file or card holds.
    pub fn is_edited(&self) -> bool {
        self.program.is_edited()
    }

    /// A number that changes when a card or `CLPRGM` makes the program another one. It stays when a step is keyed in or
    /// deleted, and when the program is [replaced](Self::replace_program).
    pub fn edition(&self) -> u64 {
        self.program.edition()
    }

    /// How often keys and cards have changed the program.
    pub(crate) fn edits(&self) -> u64 {
        self.program.edits()
    }

    /// Takes a new version of the program. Any run ends, and the stack, the registers and the switches stay.
    ///
    /// If the steps and settings are the same, only the lettering and comments change, and this returns `None`.
    pub fn replace_program(&mut self, program: Compiled) -> Option<Renumbering> {
        self.program.replace(program, &mut self.calculator)
    }

    /// Exchanges the steps for a variant of them in the middle of a run, as [`Calculator::amend`] does.
    pub(crate) fn amend(&mut self, program: Program, moved: impl Fn(Step) -> Step) {
        self.calculator.amend(program, moved);
    }

    /// Gives the calculator a program as a card, which it reads or merges by its own rules.
    pub fn insert_program(&mut self, program: Compiled, observer: &mut dyn Observer) {
        let card = Card::Program(program.card.clone());
        self.program.expect(Some(program));
        self.operate(observer, |calculator, output| calculator.insert_card(&card, output));
    }

    /// Replaces the cards that `CARD` inserts in turn. Each has the name that a transcript would call it by.
    pub fn set_cards(&mut self, cards: impl IntoIterator<Item = (PathBuf, CardFile)>) {
        self.cards.set(cards.into_iter().map(AtHand::from));
    }

    /// The same for cards that are lists of sides. After one side of a pair alone, the calculator shows `Crd`.
    pub fn set_card_sides(&mut self, cards: impl IntoIterator<Item = Vec<Side>>) {
        self.cards.set(cards.into_iter().map(AtHand::Sides));
    }

    /// The cards that `WDATA` has written since the last call, oldest first. One that is the same as the card before
    /// it is left out.
    pub fn take_written(&mut self) -> Vec<DataCard> {
        self.cards.take_written()
    }

    pub(crate) fn cards(&self) -> &Cards {
        &self.cards
    }

    pub(crate) fn cards_mut(&mut self) -> &mut Cards {
        &mut self.cards
    }

    /// Takes over the cards that another session has not inserted, but for the first so many.
    pub(crate) fn with_cards_left_in(mut self, other: &Self, skipped: usize) -> Self {
        self.cards.set(other.cards.whole.left().iter().skip(skipped).cloned());
        self
    }
}

/// Stores a calculator as its snapshot.
pub(crate) mod as_snapshot {
    use hp67_machine::{Calculator, Snapshot};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(calculator: &Calculator, serializer: S) -> Result<S::Ok, S::Error> {
        calculator.snapshot().serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Calculator, D::Error> {
        Snapshot::deserialize(deserializer).map(Snapshot::restore)
    }
}
