//! The HP-67 and HP-97 calculators, digit for digit.
//!
//! A [`Number`] has the machine's ten digits, and its functions give the machine's results, also where those are
//! not the correctly rounded ones:
//!
//! ```
//! use hp67_machine::{AngleMode, Number};
//! use rust_decimal::Decimal;
//!
//! let sine = Number::PI.sin(AngleMode::Radians);
//! assert_eq!(sine.to_string(), "-4.100000000e-10");
//!
//! let third = Number::ONE.divided_by("3".parse()?)?;
//! assert_eq!(Decimal::try_from(third)?.to_string(), "0.3333333333");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Calculator`] takes keys, runs a [`Program`], and hands over what it prints:
//!
//! ```
//! use hp67_machine::{Calculator, Digit, Event, Instruction, Key, Label, Model, Program, UserKey};
//!
//! let square = [Instruction::Label(Label::A), Instruction::Square, Instruction::PrintX, Instruction::Return];
//! let mut calculator = Calculator::new(Model::Hp97);
//! calculator.load(Program::new(&square)?);
//!
//! let keys = [Instruction::Digit(Digit::D7).into(), Key::User(UserKey::A)];
//! let events = calculator.press_and_wait(&keys, 1_000)?;
//! assert_eq!(events, [Event::Printed("          49.00  ***".into())]);
//! assert_eq!(calculator.display().trimmed(), "49.00");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A faceplate gives it one [`PhysicalKey`] at a time instead:
//!
//! ```
//! use hp67_machine::{Calculator, Instruction, Key, Model};
//!
//! let mut calculator = Calculator::new(Model::Hp67);
//! let presses = Key::from(Instruction::Pi).presses(Model::Hp67).ok_or("no such key")?;
//! assert_eq!(presses.iter().map(|key| key.face()).collect::<Vec<_>>(), ["h", "2"]);
//! for key in presses {
//!     calculator.key_down(key, &mut drop);
//!     calculator.key_up(key);
//! }
//! assert_eq!(calculator.display().trimmed(), "3.14");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Snapshot`] is all of a calculator's state, to be stored with serde or moved to the other model.
//!
//! The crate is pure: it has no I/O, no clock and no binary floating point. `hp67-compiler` makes programs and keys
//! from text.

// Without `std` there is no I/O and no clock to reach for.
#![no_std]
#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

extern crate alloc;

mod calculator;
mod card;
mod display;
mod entry;
mod fault;
mod instruction;
mod key;
mod keyboard;
mod model;
mod number;
mod printer;
mod program;
mod registers;
mod returns;
mod settings;
mod stack;
mod statistics;
mod stored;
mod timing;

pub use calculator::{Activity, Calculator, Edit, Event, OutOfSteps, Snapshot};
pub use card::{Card, CardError, DataCard, ProgramCard, Side};
pub use display::Readout;
pub use entry::{Entry, Keyed};
pub use fault::Fault;
pub use instruction::{Code, Counter, Digit, Flag, Instruction, Label, Operand, Operator, Primary, Test};
pub use key::{Key, Mode, UserKey};
pub use keyboard::{Colour, Meaning, PhysicalKey, Place, Prefix, Shift};
pub use model::Model;
pub use number::{Answer, ConversionError, MathError, Number, RegisterWord};
pub use printer::PrintMode;
pub use program::{Program, Step, TooManySteps};
pub use registers::{Location, Register, Registers};
pub use settings::{AngleMode, DisplayFormat, Flags, Notation, Settings};
pub use timing::RealTime;
