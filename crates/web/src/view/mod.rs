//! What the page draws.

pub mod advice;
pub mod assistance;
pub mod calculator;
pub mod explanation;
pub mod faceplate;
pub mod instructions;
pub mod program;
pub mod shelf;
pub mod storage;
