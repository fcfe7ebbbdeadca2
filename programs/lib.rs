//! The programs that are built into hp67. They are a crate so that a package carries them; `hp67-workbench` runs them.
//!
//! ```
//! let (_, source) = hp67_programs::ALL.iter().find(|(name, _)| *name == "factors").unwrap();
//! assert!(source.contains("LBL A"));
//! ```
//!
//! The steps of the two games are outside this crate's licence. Their sources give the credit.

#![no_std]

macro_rules! programs {
    ($($name:literal),+) => {
        /// Each name with its `.hp67` source.
        pub const ALL: &[(&str, &str)] = &[$(($name, include_str!(concat!($name, ".hp67")))),+];

        /// Each name with the transcript of its worked examples.
        pub const EXAMPLES: &[(&str, &str)] = &[$(($name, include_str!(concat!($name, ".transcript")))),+];
    };
}

programs!["super-bagels", "queenboard", "lander", "factors", "line-fit", "loan", "sort", "triangle"];
