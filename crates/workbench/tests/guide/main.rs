//! The project that `docs/guide/rust.md` has its reader make.

#![expect(clippy::disallowed_macros, clippy::disallowed_types, reason = "the reader's project is a front end")]

use std::process::Command;

#[path = "doubler/tests/double.rs"]
mod double;

mod program {
    include!("doubler/src/main.rs");

    #[test]
    fn runs() -> Result<(), Error> {
        main()
    }
}

const GUIDE: &str = include_str!("../../../../docs/guide/rust.md");

/// The text of the block whose opening fence ends in these words.
fn block(words: &str) -> &'static str {
    let (_, rest) = GUIDE.split_once(&format!(" {words}\n")).unwrap();
    rest.split_once("```").unwrap().0
}

#[test]
fn the_guide_shows_each_file_as_it_is() {
    assert_eq!(block("file=double.txt"), include_str!("doubler/double.txt"));
    assert_eq!(block("file=double.transcript"), include_str!("doubler/double.transcript"));
    assert_eq!(block("file=src/main.rs"), include_str!("doubler/src/main.rs"));
    assert_eq!(block("file=tests/double.rs"), include_str!("doubler/tests/double.rs"));
}

#[test]
fn the_guide_shows_what_the_program_prints() {
    // A test can read what `println!` writes only from another process.
    let mut this_test = Command::new(std::env::current_exe().unwrap());
    let output = this_test.args(["--exact", "program::runs", "--nocapture"]).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(printed.contains(block("output")), "{printed}");
}
