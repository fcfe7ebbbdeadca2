//! The page's application, in a made-up browser.

mod authoring;
mod doubts;
mod editing;
mod explaining;
mod formats;
mod importing;
mod keeping;
mod library;
mod losing_nothing;
mod playing;
mod sharing;
mod status;
mod tab;
mod tabulating;
