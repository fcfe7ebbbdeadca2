//! All that a calculator is, as a value that can be stored.

// What serde derives for a flattened field names the float types, though it never uses one.
#![allow(clippy::disallowed_types)]

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Calculator;
use super::card_reader::Slot;
use super::decode::DecodedCache;
use super::operate::Memory;
use super::press::Held;
use crate::entry::Entry;
use crate::returns::Returns;
use crate::stack::Stack;
use crate::{Fault, Location, Mode, Model, Prefix, PrintMode, Program, Step};

/// The whole state of a [`Calculator`], also in the middle of a run, a pause, a number or a prefix.
///
/// No sequence of keys can tell a restored calculator from the first. A snapshot is stored with serde, and one that is
/// damaged fails to deserialise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot(Calculator);

impl Calculator {
    /// Its state.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.clone())
    }

    /// Becomes what `earlier` is. For many runs from one state this is quicker than a clone each: the program is not
    /// decoded again, and nothing is shared with other threads.
    pub fn return_to(&mut self, earlier: &Self) {
        let decoded =
            if self.program == earlier.program { core::mem::take(&mut self.decoded) } else { DecodedCache::default() };
        let (memory, program, slot) = (earlier.memory.clone(), earlier.program.clone(), earlier.slot.clone());
        *self = Self { memory, program, slot, decoded, ..*earlier };
    }
}

impl Snapshot {
    /// The calculator that it was taken of.
    pub fn restore(self) -> Calculator {
        self.0
    }

    /// The same state in the case of this model. The HP-67 remembers the print switch for when it is an HP-97 again.
    ///
    /// A key that is down comes up, and a prefix stays pending if the other keyboard has the same keys for it.
    pub fn on_model(mut self, model: Model) -> Self {
        let calculator = &mut self.0;
        if calculator.model != model {
            let prefix = calculator.prefix.on_model(model);
            calculator.release();
            calculator.model = model;
            calculator.prefix = prefix;
        }
        self
    }
}

/// The stored form. It must name every field, so nothing can be added to a calculator and left out here.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Calculator")]
struct Stored {
    model: Model,
    print_switch: PrintMode,
    #[serde(flatten)]
    stack: Stack,
    #[serde(flatten)]
    memory: Memory,
    entry: Option<Entry>,
    program: Program,
    #[serde(skip)]
    decoded: DecodedCache,
    counter: Step,
    returns: Returns,
    mode: Mode,
    switch: Mode,
    running: bool,
    stepping: bool,
    pausing: bool,
    step_due: bool,
    writing_data: bool,
    merging: bool,
    error: Option<Fault>,
    has_no_program: bool,
    unprinted: bool,
    prefix: Prefix,
    held: Option<Held>,
    slot: Slot,
}

impl Serialize for Snapshot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored::serialize(&self.0, serializer)
    }
}

impl<'de> Deserialize<'de> for Snapshot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let calculator = Stored::deserialize(deserializer)?;
        check(&calculator).map_err(D::Error::custom)?;
        Ok(Self(calculator))
    }
}

/// What the machine relies on, beyond what each of its parts checks when it is read.
fn check(calculator: &Calculator) -> Result<(), &'static str> {
    let can_hold_mean = |location: &Location| matches!(location, Location::Y | Location::Z | Location::T);
    if !Location::all().all(|location| calculator.get(location).is_normal() || can_hold_mean(&location)) {
        return Err("only Y, Z and T can hold a number that is not normal");
    }
    if calculator.entry.is_some_and(|entry| !entry.can_be_keyed()) {
        return Err("no keys give the number that is being entered");
    }
    if calculator.prefix.keys().chain(calculator.held_key()).any(|key| key.model() != calculator.model) {
        return Err("a key is the other model's");
    }
    Ok(())
}
