//! The lines of the HP-97's 20-column tape.
//!
//! See `docs/calculator/display-and-printer.md`, section 4.1.

use alloc::format;
use alloc::string::String;

use crate::display::Figures;
use crate::instruction::numbered;
use crate::{Code, Model, Step};

numbered! {
    /// The HP-97's print switch. MAN prints only when told to, NORM echoes keys too, and TRACE adds steps and results.
    PrintMode { Manual "MAN", Normal "NORM", Trace "TRACE" }
}

/// The fifteen columns of a number.
const NO_NUMBER: &str = "               ";
pub(crate) const RESULT_TAG: &str = "  ***";
pub(crate) const NO_TAG: &str = "     ";
pub(crate) const ERROR_TAG: &str = "ERROR";

/// A number, or blanks, and a five-column tag.
pub(crate) fn number_line(number: Option<Figures>, tag: &str) -> String {
    let number = number.map(Figures::on_tape).unwrap_or_default();
    [&NO_NUMBER[number.len().min(NO_NUMBER.len())..], &number, tag].concat()
}

pub(crate) fn register_line(number: Figures, name: &str) -> String {
    number_line(Some(number), &format!("{name:>4} "))
}

pub(crate) fn blank_line() -> String {
    number_line(None, NO_TAG)
}

pub(crate) fn long_step_line(step: Step, code: Code) -> String {
    format!("{step}  {}{:>10}", code.mnemonic(), code.key_codes(Model::Hp97))
}

pub(crate) fn short_step_line(step: Step, code: Code) -> String {
    format!("          {step}  {}", code.mnemonic())
}
