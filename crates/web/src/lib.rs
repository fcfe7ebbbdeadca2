//! The workbench for a browser. The page sends `Request`s to a `Desk` and draws its `Report`s.
//!
//! The types that cross over are declared here once, and the page's TypeScript is checked against them.

// On any other target it is only tested, and costs the rest of the workspace no build of wasm-bindgen.
#![cfg_attr(not(target_family = "wasm"), allow(dead_code))]

#[cfg(target_family = "wasm")]
mod bindings;
mod desk;
mod faceplate;
mod link;
mod program_view;
mod report;
mod request;
mod shelf;
mod trial;
