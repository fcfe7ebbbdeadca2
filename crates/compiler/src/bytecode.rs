//! The `.hp67b` file. `docs/reference/formats.md` has its layout.

use hp67_machine::{AngleMode, Code, Digit, Flag, Notation, Program, UserKey};

use crate::compiled::one_line;
use crate::{Compiled, Diagnostic};

/// The first byte is not ASCII and the last is a line end, so a transfer in text mode shows as damage.
const MAGIC: &[u8; 8] = b"\x89HP67B\r\n";
const VERSION: u16 = 2;
/// The magic number, the version and the length of the contents.
const HEADER: usize = MAGIC.len() + 2 + 4;
const CHECKSUM: usize = 4;

impl Compiled {
    /// The contents of a `.hp67b` file, which [`read`](crate::read) takes back.
    pub fn to_bytecode(&self) -> Vec<u8> {
        let settings = self.card.settings;
        let flags = Flag::ALL.into_iter().map(|flag| u8::from(settings.flags.is_set(flag)) << flag as u8).sum();
        let mut contents =
            vec![flags, settings.angle as u8, settings.format.notation as u8, settings.format.digits as u8];
        let codes: Vec<u8> = self.card.program.codes().iter().map(|code| code.byte()).collect();
        let legends = UserKey::ALL.map(|key| self.legends.get(key).as_bytes());
        for field in [&codes[..], self.title.as_bytes()].into_iter().chain(legends) {
            contents.extend((field.len() as u32).to_le_bytes().iter().chain(field));
        }
        let mut file =
            [MAGIC, &self.version().to_le_bytes()[..], &(contents.len() as u32).to_le_bytes(), &contents].concat();
        file.extend(crc32fast::hash(&file).to_le_bytes());
        file
    }

    /// The earliest version that can hold it, so that as many releases as possible read it. Version 2 added spare codes.
    fn version(&self) -> u16 {
        if self.card.program.codes().iter().any(|code| code.is_spare()) { 2 } else { 1 }
    }
}

/// Whether the file is bytecode, even if it is cut short or a byte of its magic number is altered.
pub(crate) fn is_bytecode(file: &[u8]) -> bool {
    let wrong = file.iter().zip(MAGIC).filter(|(found, wanted)| found != wanted).count();
    !file.is_empty() && wrong <= usize::from(file.len() >= MAGIC.len()) || file.starts_with(&MAGIC[..6])
}

pub(crate) fn decode(file: &[u8]) -> Result<Compiled, Diagnostic> {
    let refuse = |message: String| Err(Diagnostic::error(message).with_help("compile it again from its listing"));
    let Some((&header, rest)) = file.split_first_chunk::<HEADER>() else {
        return refuse(format!("the bytecode is cut short: it ends after {} bytes, inside its header", file.len()));
    };
    let [ref magic @ .., v0, v1, l0, l1, l2, l3] = header;
    let (version, length) = (u16::from_le_bytes([v0, v1]), u32::from_le_bytes([l0, l1, l2, l3]) as usize);
    if magic == MAGIC && version > VERSION {
        let message = format!("the bytecode has format version {version}, and this hp67 reads up to version {VERSION}");
        return Err(Diagnostic::error(message)
            .with_help("unless it is damaged, a later hp67 wrote it: upgrade, or compile it again"));
    }
    if magic == MAGIC && rest.len() < length.saturating_add(CHECKSUM) {
        let whole = (HEADER + CHECKSUM).saturating_add(length);
        return refuse(format!("the bytecode is cut short or altered: it has {} of its {whole} bytes", file.len()));
    }
    let intact =
        file.split_last_chunk::<CHECKSUM>().filter(|(covered, sum)| crc32fast::hash(covered).to_le_bytes() == **sum);
    let Some((covered, _)) = intact else {
        return refuse("the bytecode is altered or damaged: its checksum does not match".into());
    };
    let well_formed = magic == MAGIC && covered.len() == HEADER + length;
    match well_formed.then(|| contents(&covered[HEADER..])).flatten() {
        Some(compiled) if compiled.version() <= version => Ok(compiled),
        _ => refuse("the bytecode is altered: its contents are not a program".into()),
    }
}

fn contents(bytes: &[u8]) -> Option<Compiled> {
    let (&[flags, angle, notation, digits], mut rest) = bytes.split_first_chunk()?;
    let mut field = || {
        let (length, tail) = rest.split_first_chunk()?;
        let (field, tail) = tail.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        rest = tail;
        Some(field)
    };
    let steps: Vec<_> = field()?.iter().copied().map(Code::from).collect();
    let mut compiled = Compiled::from(Program::from_codes(&steps).ok()?);
    compiled.title = one_line(str::from_utf8(field()?).ok()?);
    for key in UserKey::ALL {
        compiled.legends.set(key, str::from_utf8(field()?).ok()?);
    }
    compiled.origins.states_angle = true;
    compiled.origins.states_flags = true;
    let settings = &mut compiled.card.settings;
    Flag::ALL.into_iter().for_each(|flag| settings.flags.set(flag, flags >> flag as u8 & 1 == 1));
    settings.angle = *AngleMode::ALL.get(usize::from(angle))?;
    settings.format.notation = *Notation::ALL.get(usize::from(notation))?;
    settings.format.digits = *Digit::ALL.get(usize::from(digits))?;
    (rest.is_empty() && flags < 16).then_some(compiled)
}
