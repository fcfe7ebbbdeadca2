//! The programs that ship inside the binary.

macro_rules! programs {
    ($($name:literal),+) => {
        // The crate's `programs` is a link to the workspace's, so that a package carries the files.
        &[$(($name, include_str!(concat!("../../programs/", $name, ".hp67")))),+]
    };
}

/// Each name with its source.
pub const BUILT_IN: &[(&str, &str)] =
    programs!["super-bagels", "queenboard", "factors", "line-fit", "loan", "sort", "triangle"];
