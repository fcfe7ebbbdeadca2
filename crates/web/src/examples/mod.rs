//! Running examples against the program, and searching for a repair.

mod order;
mod trial;

pub use self::order::Order;
pub use self::trial::{ExampleResult, Finding, RepairOffer, Trial};
