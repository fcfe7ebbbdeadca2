//! The libraries' results in the command's words, which name its flags.

use hp67_workbench::{Interruption, Mismatch, Refusal};

use crate::failure::{GREEN, RED};

pub const WDATA_CANCELLED: &str = "WDATA was cancelled, with nowhere to write: name a file with --write-card";

pub fn interruption(why: Interruption) -> String {
    match why {
        Interruption::Refused(Refusal::NoCard) => format!("{why}: give one with --card"),
        Interruption::Refused(Refusal::NoCardLeft) => format!("{why}: give one with --card for each CARD"),
        _ => why.to_string(),
    }
}

/// Indented under a verdict, and in colour.
pub fn mismatch(mismatch: &Mismatch) -> String {
    let line = |line: &str| match line.chars().next() {
        Some('-') => format!("     {RED}{line}{RED:#}\n"),
        Some('+') => format!("     {GREEN}{line}{GREEN:#}\n"),
        _ => format!("     {line}\n"),
    };
    mismatch.to_string().lines().map(line).collect()
}
