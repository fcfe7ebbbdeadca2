//! x11-calc's `.dat`: the 64 registers of the calculator's memory, a line each, and in later builds a card's labels.

use hp67_machine::{
    Code, Digit, DisplayFormat, Flag, Notation, Number, Primary, Program, Register, RegisterWord, Registers, Settings,
};

use super::card::{CardFile, beginning, cut_short};
use super::contents::Contents;
use super::x11_items::{Field, Items, legends_and_title};
use crate::compiled::one_line;
use crate::diagnostic::shortened;
use crate::text::decode_text;
use crate::{Diagnostic, Lint};

const DIGITS: usize = 14;
const ADDRESSES: usize = 64;
/// Older builds save so many registers, of which the last are unused.
const PADDED: usize = 72;
/// Steps 001-007 are at the highest of these addresses.
const STEPS: std::ops::Range<usize> = 0x10..0x30;
const SECONDARIES: usize = 0x30;
const STATUS: usize = 0x3e;

fn digit_of(field: &Field) -> Option<u64> {
    field.value().filter(|&digit| digit < 16 && field.text.len() == 2 && field.has_comma).map(u64::from)
}

pub(super) fn detect(file: &[u8]) -> bool {
    let text = beginning(file);
    let digits = |line: &str| Items::new(line).try_fold(0, |count, field| digit_of(&field).map(|_| count + 1));
    // One of the first lines may be the damaged one, or the file may end in its first.
    text.lines().take(3).any(|line| digits(line) == Some(DIGITS))
        || digits(text.trim_end_matches(|c| c != ',')).is_some_and(|count| count > 2 && !text.contains('\n'))
}

pub(super) fn read(file: &[u8]) -> Result<Contents, Diagnostic> {
    let text = decode_text(file)?;
    let mut items = Items::new(&text);
    let mut digits = read_digits(&mut items)?;
    if digits.len() < ADDRESSES * DIGITS {
        let lines = digits.len() / DIGITS;
        return Err(cut_short(format!("it has {lines} of an HP-67's {ADDRESSES} registers, or is of another model")));
    }
    let mut surplus = digits.split_off(ADDRESSES * DIGITS);
    let mut notes = vec![Diagnostic::note(
        Lint::LeftOut,
        "a memory image holds neither the stack nor the angle mode, so DEG is taken",
    )];

    // Later builds go on with the state of the default functions, the lettering, and an extended firmware's registers.
    let mut labels = Vec::new();
    if surplus.len() == 1 {
        labels = items.lettering()?;
        surplus = read_digits(&mut items)?;
        if surplus.iter().any(|&digit| digit != 0) {
            let message = "the registers of an extended firmware, after the HP-67's 64, are left out";
            notes.push(Diagnostic::warning(Lint::LeftOut, message));
        }
    } else if surplus.iter().any(|&digit| digit != 0) || surplus.len() > (PADDED - ADDRESSES) * DIGITS {
        return Err(Diagnostic::error("the memory image is not an HP-67's: it goes on after 64 registers"));
    }
    if let Some(field) = items.next() {
        return Err(items.error(&field.span, "colours and labels cannot stand here".into()));
    }
    if surplus.len() % DIGITS != 0 {
        return Err(cut_short("it ends in a register"));
    }

    let register = |digits: &[u64]| digits.iter().fold(0, |word, digit| word << 4 | digit);
    let memory: Vec<u64> = digits.chunks(DIGITS).map(register).collect();
    let settings = settings_of(memory[STATUS]).ok_or_else(|| {
        let (line, status) = (STATUS + 1, memory[STATUS]);
        Diagnostic::error(format!("the memory image is not an HP-67's: line {line}, {status:014x}, is not its modes"))
    })?;
    let registers = registers_of(&memory, &mut notes);
    let mut card = CardFile::of_memory(program_of(&memory), registers, settings);
    let (name, rest) = labels.split_first().unwrap_or((&"", &[]));
    let (legends, number) = legends_and_title(rest);
    (card.title, card.legends) = (one_line(if name.trim().is_empty() { number } else { name }), legends);
    Ok(Contents { notes, ..card.into() })
}

/// The digits up to the lettering or the end.
fn read_digits(items: &mut Items) -> Result<Vec<u64>, Diagnostic> {
    let mut digits = Vec::new();
    while !items.is_at_lettering()
        && let Some(field) = items.next()
    {
        match digit_of(&field) {
            Some(digit) => digits.push(digit),
            None if !field.has_comma && field.is_hex() && items.is_at_end() => {
                return Err(cut_short("it ends in a register"));
            }
            None => {
                let message = format!("`{}` is not a digit from 00 to 0f with its comma", shortened(field.text, 20));
                return Err(items.error(&field.span, message));
            }
        }
        // With no checksum, the lines are all that shows a lost digit.
        if digits.len() % DIGITS != 0 && items.is_on_a_line_after(&field) && !items.is_at_lettering() {
            return Err(items.error(&field.span, format!("this line is not a register of {DIGITS} digits")));
        }
    }
    Ok(digits)
}

fn settings_of(status: u64) -> Option<Settings> {
    let digit = |place: usize| (status >> (4 * place) & 0xf) as usize;
    let notation = match status >> 16 & 0xff {
        0x22 => Notation::Fixed,
        0x00 => Notation::Scientific,
        0x40 => Notation::Engineering,
        _ => return None,
    };
    let format = DisplayFormat { notation, digits: *Digit::ALL.get(digit(6))? };
    let mut settings = Settings { format, ..Settings::default() };
    for flag in Flag::ALL {
        settings.flags.set(flag, *[false, true].get(digit(3 - flag as usize))?);
    }
    // Other models' images look the same, but for this digit.
    (digit(7) == 1).then_some(settings)
}

fn program_of(memory: &[u64]) -> Program {
    let codes = memory[STEPS].iter().rev().flat_map(|register| register.to_le_bytes().into_iter().take(DIGITS / 2));
    Program::from_codes(&codes.map(Code::from).collect::<Vec<_>>()).expect("32 registers hold 224 steps")
}

/// A register that is no number must not cost the user the program beside it.
fn registers_of(memory: &[u64], notes: &mut Vec<Diagnostic>) -> Registers {
    let primaries = Primary::ALL.into_iter().map(Register::from).zip(memory);
    let secondaries = Register::ALL[Register::S0 as usize..=Register::S9 as usize].iter().copied();
    let mut registers = Registers::default();
    for (register, &word) in primaries.chain(secondaries.zip(&memory[SECONDARIES..])) {
        match Number::try_from(RegisterWord(word)) {
            Ok(number) => registers[register] = number,
            Err(_) => {
                let message = format!("register {register} is left out: {word:014x} is not a normal number");
                notes.push(Diagnostic::warning(Lint::LeftOut, message));
            }
        }
    }
    registers
}
