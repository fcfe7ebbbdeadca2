use hp67_compiler::{CardFile, CardFormat, Holding, Remedy};

use super::{card, open, said, two_sided, whole};

/// Each side as the 119 bytes of its words' hex digits.
fn tracks(card: &CardFile) -> Vec<Vec<u8>> {
    let track = |words: [u32; 34]| {
        let hex: String = words.iter().map(|word| format!("{word:07x}")).collect();
        (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect()
    };
    card.card.sides().iter().map(|side| track(side.words())).collect()
}

fn file(states: [u8; 2], first: &[u8], second: &[u8]) -> Vec<u8> {
    [b"HP67CARD\x01", &states[..], &[0], first, second].concat()
}

const BLANK: [u8; 119] = [0; 119];

#[test]
fn a_card_is_written_as_its_250_bytes() {
    let (short, long) = (card("LBL A SIN"), two_sided());
    assert_eq!(short.write_for(CardFormat::Hp67Emu, None).files, [file([1, 0], &tracks(&short)[0], &BLANK)]);
    assert_eq!(long.write_for(CardFormat::Hp67Emu, None).files, [file([1, 1], &tracks(&long)[0], &tracks(&long)[1])]);
}

#[test]
fn the_header_and_not_the_track_says_what_is_on_it() {
    let (short, sides) = (card("LBL A SIN"), tracks(&two_sided()));
    assert_eq!(whole(file([3, 1], &sides[1], &sides[0])), two_sided());
    assert_eq!(whole(file([2, 1], &sides[0], &tracks(&short)[0])), short);
    assert!(matches!(open(file([1, 0], &sides[0], &BLANK)).value, Some(Holding::Side(_))));

    let rewritten = file([1, 1], &tracks(&short)[0], &sides[1]);
    assert_eq!(whole(&rewritten), short);
    assert_eq!(said(rewritten), "track 2 is left out: it is side 2 of another card");
}

#[test]
fn two_programs_are_named_and_one_is_chosen() {
    let cards = [card("LBL A SIN"), card("LBL B 1 + COS RTN")];
    let file = file([1, 1], &tracks(&cards[0])[0], &tracks(&cards[1])[0]);
    let read = |listing| CardFormat::Hp67Emu.read(&file, listing).into_result();
    let error = read(None).unwrap_err();
    assert_eq!(error.remedy(), Some(Remedy::ChooseListing));
    let names = "1: a program of 2 steps, from `LBL A, SIN`\n2: a program of 5 steps, from `LBL B, 1, +, COS`";
    assert!(error.advice().join("\n").ends_with(names), "{error}");
    assert_eq!([1, 2].map(|number| read(Some(number)).unwrap()), cards.map(Holding::Card));
    assert_eq!(read(Some(3)).unwrap_err().message(), "there is no listing 3: the card has 2");
}

#[test]
fn each_fault_has_its_message() {
    let sides = tracks(&two_sided());
    let altered = |at: usize, byte| {
        let mut file = file([1, 1], &sides[0], &sides[1]);
        file.splice(at..(at + 1).min(250), [byte]);
        said(file)
    };
    assert!(altered(8, 2).contains("format version 2"));
    assert!(altered(10, 5).contains("the states of the tracks"));
    assert!(altered(200, 0xff).starts_with("track 2: the checksum"));
    assert!(altered(250, 0).contains("too long"));
    assert!(said(file([0, 0], &BLANK, &BLANK)).contains("blank"));
    assert!(said(file([1, 1], &sides[0], &sides[0])).contains("of different cards"));
}
