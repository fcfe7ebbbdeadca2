//! The files of other emulators: what holds for every format, and a module for each one's own rules.

mod hp67emu;
mod mockingbirdnest;
mod panamatik;
mod teenix;
mod x11_calc;

use hp67_compiler::{CardFile, CardFormat, CardSide, Diagnostic, Holding, Outcome, Style, compile};
use hp67_machine::{Card, Code, DataCard, Program, Register};
use proptest::prelude::*;

use crate::compiled;

fn card(source: &str) -> CardFile {
    compile(source).into_result().unwrap().into()
}

fn sample() -> CardFile {
    card("@title Sine\n@key A x\nLBL A SIN RTN")
}

fn two_sided() -> CardFile {
    card(&format!("@display ENG 4\nLBL A\n{}RTN", "COS\n".repeat(150)))
}

fn open(file: impl AsRef<[u8]>) -> Outcome<Holding> {
    CardFormat::detect(file.as_ref()).expect("a card file").read(file.as_ref(), None)
}

fn whole(file: impl AsRef<[u8]>) -> CardFile {
    joined(&[file.as_ref().into()])
}

fn joined(files: &[Vec<u8>]) -> CardFile {
    match &files.iter().map(|file| open(file).into_result().unwrap()).collect::<Vec<_>>()[..] {
        [Holding::Card(card)] => card.clone(),
        [Holding::Side(one), Holding::Side(other)] => CardFile::join(one.clone(), Some(other.clone())).unwrap(),
        other => panic!("{other:?}"),
    }
}

fn listing(card: CardFile) -> String {
    card.into_program().unwrap().list(Style::Plain)
}

fn messages(diagnostics: &[Diagnostic]) -> Vec<String> {
    diagnostics.iter().map(ToString::to_string).collect()
}

/// All that is said about a file, which must be one thing.
fn said(file: impl AsRef<[u8]>) -> String {
    let [only] = messages(&open(file).diagnostics).try_into().unwrap();
    only
}

fn sample_in(format: CardFormat) -> Vec<u8> {
    match format {
        CardFormat::Mockingbirdnest => mockingbirdnest::sample().into(),
        CardFormat::X11CalcMemory => x11_calc::image(&[]).into(),
        CardFormat::Panamatik => panamatik::sample().into(),
        _ => sample().write_for(format, None).files.remove(0),
    }
}

#[test]
fn a_file_cut_anywhere_says_so_or_has_lost_nothing() {
    for &format in CardFormat::ALL {
        let file = sample_in(format);
        let expected = Some(open(&file).into_result().unwrap());
        // Before that, a file cannot be told by its contents.
        let known_from = match format {
            CardFormat::Mockingbirdnest => 15,
            CardFormat::Panamatik => panamatik::sample().find("\r\n\r\nDATA").unwrap(),
            _ => 10,
        };
        for length in (known_from..file.len()).step_by(1 + file.len() / 1_000) {
            let cut = &file[..length];
            assert!(open(cut).value == expected || said(cut).contains("cut short"), "{format:?} at {length}");
        }
    }
}

#[test]
fn a_file_with_a_checksum_is_refused_in_one_message_or_gives_its_card_whichever_bit_is_altered() {
    for format in CardFormat::written() {
        let file = sample_in(format);
        for (at, bit) in (0..file.len()).flat_map(|at| (0..8).map(move |bit| (at, bit))) {
            let mut altered = file.clone();
            altered[at] ^= 1 << bit;
            match format.read(&altered, None) {
                Outcome { value: Some(Holding::Card(read)), .. } => assert_eq!(read.card, sample().card),
                Outcome { value, diagnostics, .. } => assert_eq!((value, diagnostics.len()), (None, 1)),
            }
        }
    }
}

#[test]
fn a_side_is_read_alone_only_from_a_file_that_is_one() {
    for format in CardFormat::written() {
        assert_eq!(CardSide::read(&sample_in(format), format).unwrap().side, sample().card.sides()[0]);
    }
    let error =
        CardSide::read(&two_sided().write_for(CardFormat::Hp67Emu, None).files[0], CardFormat::Hp67Emu).unwrap_err();
    assert_eq!(error.message(), "this hp67emu card is more than one side of a card");
}

#[test]
fn listings_are_not_taken_for_cards() {
    let texts = [
        "1234567\nSTO 1\n",
        "1234567 ENTER 7654321 + 1111111 +",
        "1234567, the seed, gives a good game.\n001 LBL A\n",
        "'001','LBL A',\n'002','RTN',\n",
        "#1, my first program\n001 LBL A\n",
        "01,02,03,04,\nLBL A\n",
        "<p>A <CardDataset> is XML.",
    ];
    texts.iter().for_each(|text| assert_eq!(CardFormat::detect(text.as_bytes()), None, "{text}"));
}

#[test]
fn only_a_format_that_is_written_goes_by_its_extension() {
    assert_eq!(CardFormat::from_extension("HP67Card"), Some(CardFormat::Hp67Emu));
    assert_eq!(["hp67", "dat"].map(CardFormat::from_extension), [None, None]);
}

fn data() -> impl Strategy<Value = DataCard> {
    let number = prop_oneof![Just("0".to_owned()), r"-?[1-9]\.[0-9]{9}e-?[0-9]{1,2}"];
    let registers = prop_oneof![0..10usize, 0..Register::ALL.len()];
    (compiled(), prop::collection::vec((registers, number), 0..26)).prop_map(|(compiled, numbers)| {
        let mut card = DataCard { settings: compiled.card.settings, ..DataCard::default() };
        numbers.iter().for_each(|(at, number)| card.registers[Register::ALL[*at]] = number.parse().unwrap());
        card
    })
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn a_program_comes_back_from_each_format_and_through_a_listing(original in compiled()) {
        for format in CardFormat::written() {
            let files = CardFile::from(original.clone()).write_for(format, None).files;
            let program = joined(&files).into_program().unwrap();
            prop_assert_eq!(&program.card, &original.card);
            prop_assert!(program.title == original.title || format == CardFormat::Hp67Emu);
            prop_assert!(program.legends == original.legends || format != CardFormat::X11Calc);
            prop_assert_eq!(card(&program.list(Style::Plain)).write_for(format, None).files, files);
        }
    }

    #[test]
    fn data_and_any_codes_come_back_from_each_format(data in data(), bytes in prop::collection::vec(any::<u8>(), 0..=224)) {
        let program = Program::from_codes(&bytes.into_iter().map(Code::from).collect::<Vec<_>>()).unwrap();
        for original in [CardFile::from(Card::Data(data)), hp67_compiler::Compiled::from(program).into()] {
            for format in CardFormat::written() {
                prop_assert_eq!(&joined(&original.write_for(format, None).files), &original);
            }
        }
    }
}
