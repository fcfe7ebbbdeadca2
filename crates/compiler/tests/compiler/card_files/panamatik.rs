use hp67_compiler::CardFormat;
use hp67_machine::{Card, Code, Register};

use super::{card, said, whole};

pub fn sample() -> String {
    "HP67\nPROGRAM\nLBL A\nSIN\nRTN\nEND\n\nDATA\n0\nEND\n\nMODE RAD FIX 4 0 0 1 0 \n".replace('\n', "\r\n")
}

#[test]
fn steps_and_modes_are_read_with_or_without_the_heading() {
    let expected = card("@angle RAD\n@display FIX 4\n@flags 2\nLBL A SIN RTN");
    assert_eq!(whole(sample()), expected);
    assert_eq!(whole(sample().replace("HP67", "\u{feff}; a sine")), expected);
    assert_eq!(whole("PROGRAM\nCL REG\nRC I ; count\nX!=Y\nDSZ\nR->P\nEND"), card("CLREG RCL I X!=Y? DSZ I ->P"));
}

#[test]
fn the_emulators_own_names_are_read() {
    assert_eq!(whole("PROGRAM\nE+\nE-\nxmean\nEND"), card("SIGMA+ SIGMA- MEAN"));
}

#[test]
fn every_step_is_read() {
    for code in (0..=u8::MAX).map(Code::from) {
        let file = sample().replace("SIN", code.name());
        assert_eq!(whole(file).into_program().unwrap().card.program.codes()[1], code);
    }
}

#[test]
fn registers_are_in_its_order_and_rounded() {
    let data = format!("DATA\n0,30000000000000004\n{}1E-03\n{}7\n-8\nEND\n", "0\n".repeat(9), "0\n".repeat(4));
    let Card::Data(card) = whole(data + "MODE GRD SCI 3 0 0 0 0").card else { panic!("it has no steps") };
    for (register, number) in [(Register::R0, "0.3"), (Register::A, "0.001"), (Register::I, "7"), (Register::S0, "-8")]
    {
        assert_eq!(card.registers[register], number.parse().unwrap());
    }
}

#[test]
fn faults_are_named_with_their_lines() {
    for (old, new, message) in [
        ("SIN", "SINE", "line 4, column 1: step 002, `SINE`, is not one instruction"),
        ("SIN", "12", "step 002, `12`, is not one instruction"),
        ("SIN", &"SIN\n".repeat(223), "the program has 225 steps"),
        ("\n0\r", "\n1E100\r", "line 9, column 1: register R0 cannot hold `1E100`"),
        ("\n0\r", &"\n0".repeat(27), "the data goes on after its 26 registers"),
        ("DATA", "PROGRAM", "`PROGRAM` is given twice"),
        ("DATA", "DATUM", "`DATUM` is not `PROGRAM`, `DATA` or `MODE`"),
        ("1 0", "2 0", "these are not an angle mode"),
    ] {
        let said = said(sample().replace(old, new));
        assert!(said.contains(message), "{said}");
    }
}

#[test]
fn a_listing_under_the_same_words_stays_a_listing() {
    for text in
        ["HP67\nPROGRAM\n001 LBL A\n002 RTN\nEND\n", "HP67\nPROGRAM\nLBL A\nRTN\n", "PROGRAM\nLBL A\nRTN\nEND\nThanks"]
    {
        assert_eq!(CardFormat::detect(text.as_bytes()), None, "{text}");
    }
}
