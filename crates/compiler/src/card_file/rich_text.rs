//! The plain text of a title or legend that is a small RTF document, as Windows' text boxes write them.

use std::collections::HashMap;

use encoding_rs::Encoding;

/// The groups that hold no text, besides those that are marked with `\*`.
const SILENT: [&str; 7] = ["fonttbl", "colortbl", "stylesheet", "info", "pict", "object", "*"];
/// The control words that stand for a character.
#[rustfmt::skip]
const SIGNS: [(&str, char); 15] = [
    ("par", ' '), ("line", ' '), ("tab", ' '), ("\n", ' '), ("~", ' '), ("_", '-'), ("endash", '–'), ("emdash", '—'),
    ("lquote", '‘'), ("rquote", '’'), ("ldblquote", '“'), ("rdblquote", '”'), ("\\", '\\'), ("{", '{'), ("}", '}'),
];
/// Windows' numbers for the character sets of fonts.
#[rustfmt::skip]
const CHARSETS: [(i32, &str); 11] = [
    (128, "shift_jis"), (129, "euc-kr"), (134, "gbk"), (136, "big5"), (161, "windows-1253"), (162, "windows-1254"),
    (177, "windows-1255"), (178, "windows-1256"), (186, "windows-1257"), (204, "windows-1251"), (238, "windows-1250"),
];
/// The font Symbol has a set of its own. These are some of its characters, and what they show.
const SYMBOL_CHARSET: i32 = 2;
const SYMBOLS: [&str; 2] =
    ["abcdefghiklmnopqrstuwxyzDFGLPQSWXY£¥«¬\u{ad}®¯³´¸¹Öåò", "αβχδεφγηικλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΞΨ≤∞↔←↑→↓≥×÷≠√∑∫"];

/// What holds until the end of a group.
#[derive(Clone, Copy, Default)]
struct Formatting {
    is_silent: bool,
    is_raised: bool,
    font: i32,
    /// How many characters follow each `\u`, for readers that do not know it.
    stand_ins: usize,
}

#[derive(Default)]
struct Reader {
    formatting: Formatting,
    outer: Vec<Formatting>,
    charsets: HashMap<i32, i32>,
    /// Those of the present font that are not decoded yet, since a character may take two.
    bytes: Vec<u8>,
    stand_ins_left: usize,
    /// Each unit of UTF-16, and whether it is raised.
    units: Vec<(u16, bool)>,
}

pub(super) fn has_picture(document: &str) -> bool {
    document.contains("{\\pict")
}

pub(super) fn plain_text(document: &str) -> String {
    let mut reader = Reader { formatting: Formatting { stand_ins: 1, ..Formatting::default() }, ..Reader::default() };
    let mut rest = document;
    while let Some(first) = rest.chars().next() {
        rest = &rest[first.len_utf8()..];
        match first {
            '\\' => reader.take_control(&mut rest),
            '{' => reader.outer.push(reader.formatting),
            '}' => {
                reader.decode_bytes();
                reader.formatting = reader.outer.pop().unwrap_or_default();
            }
            '\n' | '\r' => {}
            _ if first.is_ascii() => reader.take_byte(first as u8),
            _ => {
                reader.decode_bytes();
                reader.write(&first.to_string());
            }
        }
    }
    reader.decode_bytes();
    reader.units.chunk_by(|one, next| one.1 == next.1).map(run_of).collect()
}

/// A raised 2 or 3 has a character in every font. Anything else that is raised gets a `^`.
fn run_of(units: &[(u16, bool)]) -> String {
    let text = String::from_utf16_lossy(&units.iter().map(|&(unit, _)| unit).collect::<Vec<_>>());
    let is_raised = units[0].1;
    match text.trim() {
        "2" | "3" if is_raised => text.replace('2', "²").replace('3', "³"),
        raised if is_raised && !raised.is_empty() => format!("^{text}"),
        _ => text,
    }
}

/// Takes as many characters off the front as are of a kind.
fn take_while<'t>(rest: &mut &'t str, is_of_kind: impl Fn(char) -> bool) -> &'t str {
    let (taken, after) = rest.split_at(rest.find(|c| !is_of_kind(c)).unwrap_or(rest.len()));
    *rest = after;
    taken
}

impl Reader {
    /// Takes what follows a backslash: a byte in hex, a word with any number, or one sign.
    fn take_control(&mut self, rest: &mut &str) {
        if let Some((hex, after)) = rest.strip_prefix('\'').and_then(|rest| rest.split_at_checked(2)) {
            *rest = after;
            return self.take_byte(u8::from_str_radix(hex, 16).unwrap_or(b'?'));
        }
        let (mut word, mut number) = (take_while(rest, |c| c.is_ascii_alphabetic()), None);
        if word.is_empty() {
            (word, *rest) = rest.split_at(rest.chars().next().map_or(0, char::len_utf8));
        } else {
            let is_negative = rest.starts_with('-') && rest[1..].starts_with(|c: char| c.is_ascii_digit());
            *rest = &rest[usize::from(is_negative)..];
            let digits = take_while(rest, |c| c.is_ascii_digit()).parse::<i32>().ok();
            number = digits.map(|digits| if is_negative { -digits } else { digits });
            *rest = rest.strip_prefix(' ').unwrap_or(rest);
        }
        self.decode_bytes();
        self.obey(word, number);
    }

    fn obey(&mut self, word: &str, number: Option<i32>) {
        let formatting = &mut self.formatting;
        match (word, number) {
            _ if SILENT.contains(&word) => formatting.is_silent = true,
            ("f" | "deff", Some(font)) => formatting.font = font,
            ("fcharset", Some(charset)) => _ = self.charsets.insert(formatting.font, charset),
            ("super", _) => formatting.is_raised = true,
            ("sub" | "nosupersub" | "plain", _) => formatting.is_raised = false,
            ("uc", Some(count)) => formatting.stand_ins = count.try_into().unwrap_or(0),
            ("u", Some(unit)) => {
                self.stand_ins_left = formatting.stand_ins;
                // The upper half of UTF-16 is written as negative numbers.
                self.units.extend((!formatting.is_silent).then_some((unit as u16, formatting.is_raised)));
            }
            _ => {
                SIGNS.iter().filter(|(name, _)| *name == word).for_each(|(_, sign)| self.write(&sign.to_string()));
            }
        }
    }

    fn take_byte(&mut self, byte: u8) {
        match self.stand_ins_left {
            0 => self.bytes.push(byte),
            _ => self.stand_ins_left -= 1,
        }
    }

    fn decode_bytes(&mut self) {
        let (bytes, charset) = (std::mem::take(&mut self.bytes), self.charsets.get(&self.formatting.font).copied());
        let label = CHARSETS.iter().find(|&&(number, _)| Some(number) == charset).map(|(_, label)| label.as_bytes());
        let encoding = label.and_then(Encoding::for_label).unwrap_or(encoding_rs::WINDOWS_1252);
        let text = encoding.decode_without_bom_handling(&bytes).0;
        if charset != Some(SYMBOL_CHARSET) {
            return self.write(&text);
        }
        let [written, shown] = SYMBOLS.map(str::chars);
        let symbol = |c: char| written.clone().zip(shown.clone()).find(|pair| pair.0 == c).map_or(c, |pair| pair.1);
        self.write(&text.chars().map(symbol).collect::<String>());
    }

    fn write(&mut self, text: &str) {
        let Formatting { is_silent, is_raised, .. } = self.formatting;
        self.units.extend(text.encode_utf16().filter(|_| !is_silent).map(|unit| (unit, is_raised)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_text_is_left() {
        let head = r"{\rtf1\ansi\deff0{\fonttbl{\f0\fswiss\fcharset128 Arial;}{\f1\fcharset161{\*\fname A;}Greek;}{\f2\fcharset2 Symbol;}}
{\colortbl ;\red255\green255\blue255;}
\viewkind4\uc1\pard\sl-120\qc\cf1\fs14 ";
        for (body, text) in [
            ("ONE\\f1\\par\n\\f0 (TWO; 3)\\par\n", "ONE (TWO; 3) "),
            (r"\u8882?\u8883?\f1\'c4\f0 DYS", "⊲⊳ΔDYS"),
            (r"x\'81\'a8y\u770?", "x→y\u{302}"),
            (r"r\super 2\nosupersub , x\sub i\nosupersub , {e\super -x}1", "r², xi, e^-x1"),
            (r"\f2 q\'ae\'f2{\f0 q}p", "θ→∫qπ"),
            (r"a{\pict\wmetafile8 0100}b \{\\\}", r"ab {\}"),
            (r"\uc2\u-10179\'3f?\uc0\u-8704 !", "😀!"),
        ] {
            assert_eq!(plain_text(&format!("{head}{body}}}")), text, "{body}");
        }
    }

    #[test]
    fn a_document_that_is_cut_gives_its_start() {
        let document = r"{\rtf1 é\'e9\u8594?}}";
        for (end, _) in document.char_indices() {
            assert!(plain_text(&document[..end]).chars().count() <= 4);
        }
        assert_eq!(plain_text(document), "éé→");
    }
}
