//! The program in the editor.

pub mod built_in;
pub mod export;
pub mod history;
pub mod open;
