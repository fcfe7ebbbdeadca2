//! `docs/reference/instructions.md` follows from the machine's table. `UPDATE_DOCS=1 cargo test` rewrites it.

use hp67_compiler::compile;
use hp67_machine::{Code, Instruction, Model};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/reference/instructions.md");
const HEADING: &str = "\
# Instructions

All 250, by byte code. The name is what hp67 writes; it also reads the tape's mnemonic, the key codes and
[other spellings](listings.md#spellings). A test generates this page from the machine's instruction table:
`UPDATE_DOCS=1 cargo test` rewrites it.

A test (`X=Y?`, `F0?`) skips the next step when it is false. `(i)` is the register, label or number of digits that I
holds: 0-9 address R0-R9, 10-19 S0-S9, 20-24 RA-RE and 25 I itself; as labels, 10-14 are A-E and 15-19 are a-e.

| Code | Name | HP-67 keys | HP-97 keys | Tape |
|---|---|---|---|---|
";

#[test]
#[allow(clippy::disallowed_methods)] // The page is a file.
fn the_page_is_current() {
    let row = |step: Code| {
        let [hp67, hp97] = [Model::Hp67, Model::Hp97].map(|model| step.key_codes(model));
        format!("| {:02x} | `{step}` | {hp67} | {hp97} | `{}` |\n", step.byte(), step.mnemonic().trim())
    };
    let page = HEADING.to_owned() + &Instruction::all().map(Code::from).map(row).collect::<String>();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(PAGE, &page).unwrap();
    }
    assert!(std::fs::read_to_string(PAGE).unwrap() == page, "the page is stale: run `UPDATE_DOCS=1 cargo test`");
}

#[test]
fn every_name_and_mnemonic_reads_back() {
    assert_eq!(Instruction::all().count(), 250);
    for instruction in Instruction::all() {
        for spelling in [Code::from(instruction).name(), Code::from(instruction).mnemonic()] {
            assert_eq!(compile(spelling).into_result().unwrap().card.program.codes(), [instruction]);
        }
    }
}
