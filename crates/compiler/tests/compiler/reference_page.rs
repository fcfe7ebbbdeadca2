//! `docs/reference/instructions.md` follows from the machine's table. `UPDATE_DOCS=1 cargo test` rewrites it.

use hp67_compiler::compile;
use hp67_machine::{Code, Instruction, Model};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/reference/instructions.md");
const HEADING: &str = "\
# Instructions

This table has all 250 instructions that a program step can hold. Use it to look up a key code, or to see what hp67
calls a key.

**Name** is what hp67 writes in a listing, and **Tape** is what the HP-97 prints. hp67 reads both, as well as the key
codes and many [other spellings](listings.md#spellings). **Code** is the byte that stands for the step on a card, in
hex.

A test such as `X=Y?` or `F0?` skips the next step if the answer is no. `(i)` stands for the number in the register I,
which chooses a register, a label or the number of digits to show:

| Number in I | 0-9 | 10-14 | 15-19 | 20-24 | 25 |
|---|---|---|---|---|---|
| Register | R0-R9 | S0-S4 | S5-S9 | RA-RE | I |
| Label | 0-9 | A-E | a-e | none | none |

<!-- A test writes this page from the machine's instruction table. `UPDATE_DOCS=1 cargo test` renews it. -->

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
