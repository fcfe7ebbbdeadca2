//! The data-flow pass: what is known about the numbers at each step.
//!
//! `explore` follows the program from its starts until the `facts` at each step hold on every path to it. `access` says
//! which registers a step then means. `usage` and `oddities` sum up what was found.

mod access;
mod explore;
mod facts;
mod known;
mod oddities;
mod usage;

pub use access::written_registers;
pub(crate) use access::{RegisterAccess, in_bank};
pub(crate) use explore::Exploration;
pub(crate) use known::Known;
pub use oddities::{LostValue, PiAsAngle};
pub(crate) use oddities::{lost_values, pi_as_angle, pi_registers, unused_results};
pub use usage::{Usage, Uses};
