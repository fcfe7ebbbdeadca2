//! What a magnetic card holds, and the 34 words of each of its sides.
//!
//! See `docs/calculator/cards.md`.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::{
    AngleMode, Code, Digit, DisplayFormat, Flag, Flags, Notation, Number, Primary, Program, Register, RegisterWord,
    Registers, Settings, Step,
};

/// A whole card: one side, or two that belong together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant)] // Cards are few, and boxes would only get in the user's way.
pub enum Card {
    /// Program steps.
    Program(ProgramCard),
    /// The registers, as `WDATA` writes them.
    Data(DataCard),
}

/// A program with the flags and modes that it starts with.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProgramCard {
    /// The steps.
    pub program: Program,
    /// What reading the card sets.
    pub settings: Settings,
}

/// The contents of the registers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DataCard {
    /// All 26.
    pub registers: Registers,
    /// The settings when it was written. Reading ignores them.
    pub settings: Settings,
}

/// Why words are not a card. Words are counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The messages say it.
pub enum CardError {
    #[error("word {word} has more than seven hex digits")]
    WordTooLarge { word: usize },
    #[error("the checksum in word 34 is {found:07x}, but the other words add up to {sum:07x}")]
    Checksum { found: u32, sum: u32 },
    #[error("word 1, {header:07x}, is not a card's header: its {field} is not one that the calculator writes")]
    Header { header: u32, field: &'static str },
    #[error("side {side} of the card is missing")]
    MissingSide { side: u8 },
    #[error("the two sides are of different cards: their headers are {first:07x} and {second:07x}")]
    DifferentCards { first: u32, second: u32 },
    #[error("register {register} holds {word:014x}, which is not a normal number")]
    Register { side: u8, register: Register, word: u64 },
}

const WORD_BITS: u32 = 28;
const WORD_MASK: u32 = (1 << WORD_BITS) - 1;
const STEPS_PER_REGISTER: usize = 7;
const NOTATIONS: [(Notation, u32); 3] =
    [(Notation::Fixed, 0x22), (Notation::Scientific, 0), (Notation::Engineering, 0x40)];

/// One side of a card: a header, 16 registers of 14 hex digits, and a checksum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    holds_program: bool,
    is_second: bool,
    is_whole_card: bool,
    settings: Settings,
    payload: [u64; 16],
}

impl Side {
    /// The words of 28 bits on a side.
    pub const WORDS: usize = 34;

    /// Checks the checksum and the header.
    pub fn from_words(words: [u32; Self::WORDS]) -> Result<Self, CardError> {
        if let Some(at) = words.iter().position(|&word| word > WORD_MASK) {
            return Err(CardError::WordTooLarge { word: at + 1 });
        }
        let [header, ref halves @ .., found] = words;
        let sum = checksum(&words);
        if found != sum {
            return Err(CardError::Checksum { found, sum });
        }
        let digit = |place: u32| (header >> (WORD_BITS - 4 * place) & 0xf) as usize;
        let wrong = |field| CardError::Header { header, field };
        let kind = digit(1).checked_sub(1).filter(|&kind| kind < 4).ok_or(wrong("kind of side"))?;
        let is_whole_card = *[false, true].get(digit(2)).ok_or(wrong("count of sides"))?;
        let mut flags = Flags::default();
        Flag::ALL.into_iter().for_each(|flag| flags.set(flag, digit(3) & (8 >> flag as u8) != 0));
        let angle = *AngleMode::ALL.get(digit(4)).ok_or(wrong("angle mode"))?;
        let digits = *Digit::ALL.get(digit(5)).ok_or(wrong("number of digits"))?;
        let (notation, _) = NOTATIONS.into_iter().find(|&(_, code)| code == header & 0xff).ok_or(wrong("notation"))?;
        Ok(Self {
            holds_program: kind >= 2,
            is_second: kind % 2 == 1,
            is_whole_card,
            settings: Settings { flags, angle, format: DisplayFormat { notation, digits } },
            payload: core::array::from_fn(|k| u64::from(halves[2 * k]) << WORD_BITS | u64::from(halves[2 * k + 1])),
        })
    }

    /// The header, 32 words of payload and the checksum.
    pub fn words(&self) -> [u32; Self::WORDS] {
        let mut words = [0; Self::WORDS];
        words[0] = self.header();
        for (halves, register) in words[1..].chunks_exact_mut(2).zip(self.payload) {
            halves.copy_from_slice(&[(register >> WORD_BITS) as u32, register as u32 & WORD_MASK]);
        }
        words[Self::WORDS - 1] = checksum(&words);
        words
    }

    /// 1 for steps 001-112 or the primary registers, and 2 for the rest.
    pub fn number(&self) -> u8 {
        1 + u8::from(self.is_second)
    }

    /// Whether another side belongs with it.
    pub fn has_partner(&self) -> bool {
        self.is_second || !self.is_whole_card
    }

    /// Whether it holds steps, and not registers.
    pub fn holds_program(&self) -> bool {
        self.holds_program
    }

    /// Checks that the calculator can hold what is on it: any steps, but only normal numbers.
    pub fn check(self) -> Result<Self, CardError> {
        self.laid_over(Card::blank(self)).map(|_| self)
    }

    /// The card with this side in place of its own, and with this side's settings. The card must be of the same kind.
    pub(crate) fn laid_over(self, card: Card) -> Result<Card, CardError> {
        let settings = self.settings;
        Ok(match card {
            Card::Program(card) => Card::Program(ProgramCard { program: self.read_steps(&card.program), settings }),
            Card::Data(card) => Card::Data(DataCard { registers: self.read_registers(card.registers)?, settings }),
        })
    }

    fn read_steps(&self, rest: &Program) -> Program {
        let mut codes: Vec<Code> = Step::FIRST.onwards().map(|step| rest.code(step)).collect();
        let start = if self.is_second { Program::SIDE } else { 0 };
        codes.splice(start..start + Program::SIDE, self.codes().map(Code::from));
        Program::truncated(codes.into_iter()).trimmed()
    }

    fn read_registers(&self, mut registers: Registers) -> Result<Registers, CardError> {
        for (register, word) in data_layout(self.is_second).into_iter().zip(self.payload) {
            let Some(register) = register else { continue };
            let wrong = |_| CardError::Register { side: self.number(), register, word };
            registers[register] = Number::try_from(RegisterWord(word)).map_err(wrong)?;
        }
        Ok(registers)
    }

    fn header(&self) -> u32 {
        let Settings { flags, angle, format } = self.settings;
        let kind = 2 * u32::from(self.holds_program) + u32::from(self.number());
        let flags = Flag::ALL.into_iter().fold(0, |bits, flag| bits << 1 | u32::from(flags.is_set(flag)));
        let digits = [kind, self.is_whole_card.into(), flags, angle as u32, format.digits as u32];
        digits.into_iter().fold(0, |header, digit| header << 4 | digit) << 8 | NOTATIONS[format.notation as usize].1
    }

    fn codes(&self) -> impl Iterator<Item = u8> {
        self.payload.into_iter().flat_map(|register| register.to_le_bytes().into_iter().take(STEPS_PER_REGISTER))
    }
}

fn checksum(words: &[u32; Side::WORDS]) -> u32 {
    words[..Side::WORDS - 1].iter().fold(0, |sum, word| (sum + word) & WORD_MASK)
}

/// The register in each place of a data side. The second starts with six of internal state, which reading skips.
fn data_layout(is_second: bool) -> Vec<Option<Register>> {
    if is_second {
        [None; 6].into_iter().chain(Register::secondaries().rev().map(Some)).collect()
    } else {
        Primary::ALL.into_iter().rev().map(|primary| Some(primary.into())).collect()
    }
}

impl Card {
    /// Puts a card together from one side, or from two in either order.
    pub fn from_sides(side: Side, other: Option<Side>) -> Result<Self, CardError> {
        let mut sides: Vec<Side> = [side].into_iter().chain(other).collect();
        sides.sort_by_key(Side::number);
        match sides[..] {
            [only] if only.has_partner() => return Err(CardError::MissingSide { side: 3 - only.number() }),
            [first, second] => {
                let expected = Side { is_second: true, payload: second.payload, ..first };
                if first.is_second || first.is_whole_card || second != expected {
                    return Err(CardError::DifferentCards { first: first.header(), second: second.header() });
                }
            }
            _ => {}
        }
        sides.into_iter().try_fold(Self::blank(side), |card, side| side.laid_over(card))
    }

    /// An empty card of a side's kind.
    pub(crate) fn blank(side: Side) -> Self {
        if side.holds_program { Self::Program(ProgramCard::default()) } else { Self::Data(DataCard::default()) }
    }

    /// The sides that the calculator writes: a second only if something is on it.
    pub fn sides(&self) -> Vec<Side> {
        let (settings, payloads) = match self {
            Self::Program(card) => (card.settings, [false, true].map(|second| write_steps(&card.program, second))),
            Self::Data(card) => (card.settings, [false, true].map(|second| write_registers(&card.registers, second))),
        };
        let (holds_program, is_whole_card) = (matches!(self, Self::Program(_)), payloads[1] == [0; 16]);
        let side = |(payload, is_second)| Side { holds_program, is_second, is_whole_card, settings, payload };
        payloads.into_iter().zip([false, true]).take(if is_whole_card { 1 } else { 2 }).map(side).collect()
    }
}

fn write_steps(program: &Program, is_second: bool) -> [u64; 16] {
    let mut steps = Step::FIRST.onwards().skip(if is_second { Program::SIDE } else { 0 });
    core::array::from_fn(|_| {
        let codes = steps.by_ref().take(STEPS_PER_REGISTER).map(|step| u64::from(program.code(step).byte()));
        codes.enumerate().map(|(place, code)| code << (8 * place)).sum()
    })
}

fn write_registers(registers: &Registers, is_second: bool) -> [u64; 16] {
    let layout = data_layout(is_second);
    core::array::from_fn(|place| layout[place].map_or(0, |register| RegisterWord::from(registers[register]).0))
}
