//! Bytecode.

use hp67_compiler::compile;
use proptest::prelude::*;

use crate::{compiled, read};

fn sample() -> hp67_compiler::Compiled {
    compile("@title Sine\n@key A x\nLBL A SIN RTN").into_result().unwrap()
}

#[test]
fn bytecode_says_that_it_is_cut_altered_or_newer() {
    let (file, message) = (sample().to_bytecode(), |file: &[u8]| read(file).into_result().unwrap_err().to_string());
    for at in 0..file.len() {
        assert!(at == 0 || message(&file[..at]).contains("cut short"), "cut at {at}");
        let mut altered = file.clone();
        altered[at] ^= 0x10;
        let reason = if (8..10).contains(&at) { "format version" } else { "altered" };
        assert!(message(&altered).contains(reason), "altered at {at}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn bytecode_holds_everything(original in compiled()) {
        prop_assert_eq!(read(original.to_bytecode()).value, Some(original));
    }
}
