//! The text files of Panamatik's emulator, which are named `.hp67` like our source:
//!
//! ```text
//! HP67
//! PROGRAM, a step a line, END
//! DATA, up to 26 numbers, END
//! MODE RAD FIX 4 0 0 1 0
//! ```

use hp67_machine::{AngleMode, Code, Digit, Flag, Notation, Primary, Program, Register, Registers, Settings};

use super::card::{CardFile, beginning, cut_short, rounded_number};
use super::contents::Contents;
use crate::diagnostic::quoted;
use crate::grammar::{Phrase, phrases};
use crate::text::decode_text;
use crate::word::{Gap, Word};
use crate::{Diagnostic, Lint};

const HEADING: &str = "HP67";
const PARTS: [&str; 3] = ["PROGRAM", "DATA", "MODE"];
const END: &str = "END";
const ANGLES: [(&str, AngleMode); 3] =
    [("DEG", AngleMode::Degrees), ("RAD", AngleMode::Radians), ("GRD", AngleMode::Grads)];

/// A line without its comment and outer blanks.
#[derive(Clone, Copy)]
struct FileLine<'t> {
    text: &'t str,
    number: usize,
}

fn lines_of(text: &str) -> impl Iterator<Item = FileLine<'_>> {
    let line = |(line, number)| FileLine { text: str::split(line, ';').next().unwrap_or(line).trim(), number };
    text.lines().zip(1..).map(line).filter(|line| !line.text.is_empty())
}

impl<'t> FileLine<'t> {
    /// The part that it starts.
    fn part(self) -> Option<&'static str> {
        PARTS.into_iter().find(|&part| self.text == part || part == "MODE" && self.words()[0] == part)
    }

    fn words(self) -> Vec<&'t str> {
        self.text.split_whitespace().collect()
    }

    fn error(self, message: String) -> Diagnostic {
        Diagnostic::error(message).at(self.text, 0..self.text.len()).on_line(self.number)
    }
}

/// A listing may have such words above it too, but then has step numbers, or no `END` that closes the part.
pub(super) fn detect(file: &[u8]) -> bool {
    let start = beginning(file);
    let mut opening = lines_of(&start).peekable();
    let has_heading = opening.next_if(|line| line.text == HEADING).is_some();
    let Some(part) = opening.next().and_then(FileLine::part) else { return false };
    let is_numbered = |line: FileLine| line.words().len() > 1 && line.text.starts_with(|c: char| c.is_ascii_digit());
    if part == "PROGRAM" && opening.take(2).any(is_numbered) {
        return false;
    }
    let text = decode_text(file).unwrap_or_default();
    let mut from_end = lines_of(&text).skip_while(|line| line.text != END);
    let has_end = from_end.next().is_some();
    match has_heading {
        true => has_end || part != "PROGRAM",
        false => has_end && from_end.next().is_none_or(|next| next.part().is_some()),
    }
}

pub(super) fn read(file: &[u8]) -> Result<Contents, Diagnostic> {
    let text = decode_text(file)?;
    let all: Vec<FileLine> = lines_of(&text).skip_while(|line| line.text == HEADING).collect();
    let (mut program, mut registers, mut settings) = (None, None, None);
    let mut rest = &all[..];
    while let Some((&first, after)) = rest.split_first() {
        rest = after;
        let is_repeated = match first.part() {
            Some("PROGRAM") => program.replace(program_of(take_to_end(first, &mut rest)?)?).is_some(),
            Some("DATA") => registers.replace(registers_of(take_to_end(first, &mut rest)?)?).is_some(),
            Some(_) => settings.replace(settings_of(first)?).is_some(),
            None if rest.is_empty() && PARTS.iter().any(|part| part.starts_with(first.text)) => {
                return Err(cut_short(format!("it ends in `{}`", first.text)));
            }
            None => return Err(first.error(format!("`{}` is not `PROGRAM`, `DATA` or `MODE`", quoted(first.text)))),
        };
        if is_repeated {
            return Err(first.error(format!("`{}` is given twice", first.words()[0])));
        }
    }
    let no_modes = "it has no `MODE` line, and may be cut short: DEG and FIX 2 are taken";
    let notes = settings.is_none().then(|| Diagnostic::warning(Lint::LeftOut, no_modes)).into_iter().collect();
    let card =
        CardFile::of_memory(program.unwrap_or_default(), registers.unwrap_or_default(), settings.unwrap_or_default());
    Ok(Contents { notes, ..card.into() })
}

/// Takes the lines of a part, and its `END`, off the front.
fn take_to_end<'e, 't>(heading: FileLine, rest: &mut &'e [FileLine<'t>]) -> Result<&'e [FileLine<'t>], Diagnostic> {
    let end = rest.iter().position(|line| line.text == END);
    let (part, after) = rest.split_at(end.ok_or_else(|| cut_short(format!("its `{}` has no `END`", heading.text)))?);
    *rest = &after[1..];
    Ok(part)
}

fn program_of(steps: &[FileLine]) -> Result<Program, Diagnostic> {
    if let Some(first_over) = steps.get(Program::CAPACITY) {
        return Err(first_over.error(format!("the program has {} steps, and the calculator holds 224", steps.len())));
    }
    let code = |(line, step): (&FileLine, usize)| {
        let unknown = || line.error(format!("step {step:03}, `{}`, is not one instruction", quoted(line.text)));
        code_of(line.text).ok_or_else(unknown)
    };
    let codes: Vec<Code> = steps.iter().zip(1..).map(code).collect::<Result<_, _>>()?;
    Ok(Program::from_codes(&codes).expect("there are at most 224"))
}

fn code_of(name: &str) -> Option<Code> {
    let words: Vec<Word> = name.split_whitespace().map(|word| Word::new(word, 0..word.len(), Gap::Blank)).collect();
    match phrases(&words).next().filter(|(_, taken)| taken.end == words.len())?.0 {
        Phrase::Number(numeral, None) if numeral.is_one_key() => numeral.keys().pop().map(Code::from),
        phrase => phrase.step(),
    }
}

fn registers_of(numbers: &[FileLine]) -> Result<Registers, Diagnostic> {
    let secondaries = Register::ALL[Register::S0 as usize..=Register::S9 as usize].iter().copied();
    let mut in_order = Primary::ALL.into_iter().map(Register::from).chain(secondaries);
    let mut registers = Registers::default();
    for line in numbers {
        let register = in_order.next().ok_or_else(|| line.error("the data goes on after its 26 registers".into()))?;
        let unfit = || line.error(format!("register {register} cannot hold `{}`", quoted(line.text)));
        registers[register] = rounded_number(&line.text.replace(',', ".")).ok_or_else(unfit)?;
    }
    Ok(registers)
}

fn settings_of(line: FileLine) -> Result<Settings, Diagnostic> {
    let words = line.words();
    let [_, angle, notation, digits, flags @ ..] = &words[..] else { return Err(cut_modes()) };
    if flags.len() < Flag::ALL.len() {
        return Err(cut_modes());
    }
    let read = || {
        let mut settings = Settings { angle: ANGLES.iter().find(|(name, _)| name == angle)?.1, ..Settings::default() };
        settings.format.notation = Notation::from_name(notation)?;
        settings.format.digits = Digit::from_name(digits)?;
        for (at, &state) in flags.iter().enumerate() {
            settings.flags.set(*Flag::ALL.get(at)?, ["0", "1"].iter().position(|&known| known == state)? == 1);
        }
        Some(settings)
    };
    read().ok_or_else(|| line.error("these are not an angle mode, a notation, its digits and four flags".into()))
}

fn cut_modes() -> Diagnostic {
    cut_short("its `MODE` line is not whole").with_help("a whole one is `MODE DEG FIX 2 0 0 0 0`")
}
