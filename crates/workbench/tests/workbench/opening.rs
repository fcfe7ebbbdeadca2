//! Any program from its bytes.

use hp67_compiler::{CardFile, CardFormat, Compiled, ReadOptions, Style};
use hp67_machine::{Card, DataCard};
use hp67_workbench::{OpenError, Source};

fn open(source: &Source) -> Result<Compiled, OpenError> {
    source.program(&ReadOptions::default()).map(|opened| opened.value)
}

#[test]
fn content_decides_what_a_file_is() {
    let queen = open(&Source::built_in("queenboard").unwrap()).unwrap();
    let mut files = vec![queen.to_bytecode(), queen.list(Style::Museum).into_bytes()];
    files.extend(
        [CardFormat::Teenix, CardFormat::X11Calc]
            .map(|format| CardFile::from(queen.clone()).write_for(format, None).files.remove(0)),
    );
    for bytes in files {
        assert_eq!(open(&Source::new("download", bytes)).unwrap().card, queen.card);
    }
}

#[test]
fn a_card_of_two_sides_needs_both_in_either_order() {
    let bagels = open(&Source::built_in("super-bagels").unwrap()).unwrap();
    let sides = CardFile::from(bagels.clone()).write_for(CardFormat::Teenix, None).files;
    let [first, second] = [0, 1].map(|side| Source::new("side", &sides[side][..]));
    assert!(matches!(open(&second), Err(OpenError::MissingSide { side: 1, .. })));
    assert_eq!(open(&second.with_other_side(first)).unwrap().card, bagels.card);
}

#[test]
fn refusals_name_the_file_and_no_flag() {
    let data = CardFile::from(Card::Data(DataCard::default())).write_for(CardFormat::X11Calc, None).files.remove(0);
    let two = "One\n\n001 LBL A\n002 SIN\n003 RTN\n\nTwo\n\n001 LBL B\n002 COS\n003 RTN\n";
    for (bytes, why) in
        [(data, "a data card"), (two.into(), "2 listings"), (vec![b' '; Source::MOST_BYTES + 1], "4 MiB")]
    {
        let message = open(&Source::new("given", bytes)).unwrap_err().to_string();
        assert!(message.starts_with("given: ") && message.contains(why) && !message.contains("--"), "{message}");
    }
}
