//! The words of a card.

use hp67_machine::{Card, CardError, DataCard, Instruction, Program, ProgramCard, Register, Side, Step};

fn program_card(steps: &[Instruction]) -> Card {
    Card::Program(ProgramCard { program: Program::new(steps).unwrap(), ..ProgramCard::default() })
}

/// The side with one word replaced, and a checksum that fits.
fn altered(side: Side, word: usize, value: u32) -> Side {
    let mut words = side.words();
    words[word] = value;
    words[33] = words[..33].iter().fold(0u32, |sum, word| sum.wrapping_add(*word)) & 0xfff_ffff;
    Side::from_words(words).unwrap()
}

#[test]
fn step_001_ends_the_second_word_of_the_payload() {
    let sides = program_card(&[Instruction::Reciprocal, Instruction::Square]).sides();
    assert_eq!(sides.len(), 1);
    assert_eq!(sides[0].words()[..3], [0x3100222, 0, 0x0201]);
    assert_eq!(sides[0].words()[33], 0x3100222 + 0x0201);
}

#[test]
fn data_starts_with_i_and_has_a_second_side_only_for_secondary_registers() {
    let mut data = DataCard::default();
    data.registers[Register::I] = "-1.234567891e-05".parse().unwrap();
    assert_eq!(Card::Data(data.clone()).sides()[0].words()[..3], [0x1100222, 0x9123456, 0x7891995]);
    data.registers[Register::S0] = 1.into();
    let sides = Card::Data(data.clone()).sides();
    assert_eq!([sides[0].words()[0], sides[1].words()[0], sides[1].words()[31]], [0x1000222, 0x2000222, 0x0100000]);
    assert_eq!(Card::from_sides(sides[1], Some(sides[0])), Ok(Card::Data(data)));
}

#[test]
fn a_wrong_checksum_is_refused() {
    let mut words = program_card(&[Instruction::Sin]).sides()[0].words();
    words[5] += 1;
    assert!(matches!(Side::from_words(words), Err(CardError::Checksum { .. })));
}

#[test]
fn sides_must_make_a_pair() {
    let long = program_card(&[Instruction::Sin; 113]).sides();
    assert_eq!(Card::from_sides(long[0], None), Err(CardError::MissingSide { side: 2 }));
    for other in [long[0], altered(long[1], 0, 0x4000422)] {
        assert!(matches!(Card::from_sides(long[0], Some(other)), Err(CardError::DifferentCards { .. })));
    }
}

#[test]
fn a_spare_code_is_read_and_written_back() {
    let side = altered(program_card(&[]).sides()[0], 2, 0xff00);
    let card = Card::from_sides(side, None).unwrap();
    assert!(matches!(&card, Card::Program(card) if card.program.code(Step::wrapping(2)).name() == "SPARE FF"));
    assert_eq!(card.sides(), [side]);
}

#[test]
fn a_register_that_is_not_normal_is_named() {
    let data = altered(Card::Data(DataCard::default()).sides()[0], 4, 0x1000);
    assert_eq!(Card::from_sides(data, None), Err(CardError::Register { side: 1, register: Register::E, word: 0x1000 }));
}
