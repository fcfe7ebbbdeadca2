//! The library, used as its front page shows.

mod editing;
mod opening;
mod page_examples;
mod playing;
mod pressing;
mod printouts;
mod publishing;
mod searching;
mod tabulating;
