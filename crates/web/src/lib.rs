//! The calculator in the browser. The page's TypeScript draws what the [`desk`] reports.

#[cfg(target_family = "wasm")]
mod bindings;
#[allow(missing_docs)] // Its only users are the page and the tests.
pub mod desk;
