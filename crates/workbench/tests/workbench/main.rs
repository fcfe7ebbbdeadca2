//! The library, used as its front page shows.

mod opening;
mod pressing;
mod printouts;
mod publishing;
mod searching;
