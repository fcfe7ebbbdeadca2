//! Bytecode and card files.

use hp67_compiler::{CardFile, CardFormat, CardSide, Style, compile};
use proptest::prelude::*;

use crate::{compiled, read};

const FORMATS: [CardFormat; 2] = [CardFormat::Teenix, CardFormat::X11Calc];

fn sides(card: &CardFile, format: CardFormat) -> Vec<CardSide> {
    let read_back = |file: &Vec<u8>| CardSide::read(file, CardFormat::detect(file).unwrap()).unwrap();
    card.write(format).iter().map(read_back).collect()
}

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

#[test]
fn a_cut_card_file_says_so() {
    for format in FORMATS {
        let file = &CardFile::from(sample()).write(format)[0];
        let error = CardSide::read(&file[..file.len() - 40], format).unwrap_err();
        assert!(error.message().contains("cut short"), "{error}");
    }
}

#[test]
fn teenix_has_a_variant_with_one_line_of_hex() {
    let unmasked = |bytes: &[u8]| bytes.iter().map(|byte| byte ^ 0x55).collect::<Vec<_>>();
    let file = &CardFile::from(sample()).write(CardFormat::Teenix)[0];
    let text = String::from_utf8(unmasked(file)).unwrap();
    let hex: String = text.lines().skip(3).map(|nibble| format!("{:X}", nibble.parse::<u8>().unwrap())).collect();
    let body = format!("67\n\nSine\n{hex}\n");
    let variant = unmasked(format!("NeWe\n{}\n{body}", body.len()).as_bytes());
    assert_eq!(
        CardSide::read(&variant, CardFormat::Teenix).unwrap(),
        CardSide::read(file, CardFormat::Teenix).unwrap()
    );
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn bytecode_holds_everything(original in compiled()) {
        prop_assert_eq!(read(original.to_bytecode()).value, Some(original));
    }

    #[test]
    fn card_to_listing_to_card_gives_the_same_words(original in compiled()) {
        for format in FORMATS {
            let first = sides(&original.clone().into(), format);
            let program = CardFile::join(first[0].clone(), first.get(1).cloned()).unwrap().into_program().unwrap();
            prop_assert_eq!(&program.card, &original.card);
            if format == CardFormat::X11Calc {
                prop_assert_eq!((&program.title, &program.legends), (&original.title, &original.legends));
            }
            let second = sides(&compile(&program.list(Style::Plain)).into_result().unwrap().into(), format);
            prop_assert_eq!(first, second);
        }
    }
}
