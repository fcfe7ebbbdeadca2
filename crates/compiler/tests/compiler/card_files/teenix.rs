use hp67_compiler::{CardFile, CardFormat};
use hp67_machine::Model;

use super::{card, messages, sample, two_sided, whole};

fn masked(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().map(|byte| byte ^ 0x55).collect()
}

/// The model, bitmap and title, and the nibbles, of a file laid out as both Teenio and hp67emu demand.
fn lines_of(file: &[u8]) -> ([String; 3], Vec<u8>) {
    let text = String::from_utf8(masked(file)).expect("UTF-8");
    let (length, body) = text.strip_prefix("NeWe\r").unwrap().split_once('\r').unwrap();
    assert_eq!(length.parse(), Ok(body.len()));
    let mut lines = body.strip_suffix("\r\n").unwrap().split("\r\n");
    let heading = std::array::from_fn(|_| lines.next().unwrap().into());
    let nibbles: Vec<_> = lines.map(|line| line.parse::<u8>().unwrap()).collect();
    assert!(nibbles.len() == 266 && nibbles.iter().all(|&nibble| nibble < 16));
    (heading, nibbles)
}

fn file_of(title: &[u8], nibbles: &str, end: &str) -> Vec<u8> {
    let body = [format!("67{end}{end}").as_bytes(), title, format!("{end}{nibbles}{end}").as_bytes()].concat();
    masked(&[format!("NeWe{end}{}{end}", body.len()).into_bytes(), body].concat())
}

fn nibbles(write: fn(&u8) -> String, between: &str) -> String {
    lines_of(&sample().write_for(CardFormat::Teenix, None).files[0])
        .1
        .iter()
        .map(write)
        .collect::<Vec<_>>()
        .join(between)
}

#[test]
fn any_line_end_goes_with_hex_or_decimal_nibbles() {
    for end in ["\n", "\r\n", "\r"] {
        let hex = nibbles(|nibble| format!("{nibble:X}"), "");
        for nibbles in [hex.to_lowercase(), hex, nibbles(u8::to_string, " "), nibbles(u8::to_string, end)] {
            assert_eq!(whole(file_of(b"Sine", &nibbles, end)), card("@title Sine\nLBL A SIN RTN"));
        }
    }
}

#[test]
fn a_long_title_in_windows_1252_opens_in_full() {
    let file = file_of(b"Gr\xf6\xdfter gemeinsamer Teiler \xf7 2", &nibbles(u8::to_string, "\r\n"), "\r\n");
    assert_eq!(whole(file).title, "Größter gemeinsamer Teiler ÷ 2");
}

#[test]
fn the_title_is_utf_8_for_hp67emu() {
    let written = card("@title Größter gemeinsamer Teiler\nRTN").write_for(CardFormat::Teenix, Some(Model::Hp67));
    assert_eq!(lines_of(&written.files[0]).0, ["67", "", "Größter gemeinsamer Teiler"]);
    assert_eq!(written.notes, []);
}

#[test]
fn an_hp_97_card_is_as_teenio_demands() {
    let write = |title: &str| {
        let mut card: CardFile = two_sided();
        card.title = title.into();
        card.write_for(CardFormat::Teenix, Some(Model::Hp97))
    };
    let written = write("Équation x² → racines réelles");
    written.files.iter().for_each(|file| assert_eq!(lines_of(file).0, ["97", "", "Equation x2 ? racine"]));
    assert_eq!(
        messages(&written.notes),
        ["the title is written as `Equation x2 ? racine`: Teenio takes at most 20 ASCII characters"]
    );
    assert_eq!(write("Twenty characters ..").notes, []);
    assert_eq!(lines_of(&write("a\u{7f}\u{1b}\tb").files[0]).0[2], "a?? b");
}
