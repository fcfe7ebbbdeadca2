//! The library, used as its front page shows.

mod editing;
mod opening;
mod playing;
mod page_examples;
mod pressing;
mod printouts;
mod publishing;
mod searching;
