//! A number written out, and the keys that enter it.

use std::ops::Range;

use hp67_machine::{Digit, Instruction, Number};

use crate::diagnostic::Findings;
use crate::{Diagnostic, Lint};

/// `12.5`, `-5` or `1.5e-3`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Numeral<'t> {
    negative: bool,
    mantissa: &'t str,
    /// Whether it is negative, and its digits.
    exponent: Option<(bool, &'t str)>,
}

impl<'t> Numeral<'t> {
    pub fn parse(text: &'t str) -> Option<Self> {
        let signed = |text: &'t str| text.strip_prefix(Number::MINUS_SIGNS).map_or((false, text), |rest| (true, rest));
        let all_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let (negative, unsigned) = signed(text);
        let (mantissa, exponent) = match unsigned.split_once(['e', 'E']) {
            Some((mantissa, exponent)) => {
                (mantissa, Some(exponent.strip_prefix('+').map_or(signed(exponent), |rest| (false, rest))))
            }
            None => (unsigned, None),
        };
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let has_digits = whole.len() + fraction.len() > 0 || text == ".";
        let exponent_is_digits = exponent.is_none_or(|(_, digits)| !digits.is_empty() && all_digits(digits));
        (has_digits && all_digits(whole) && all_digits(fraction) && exponent_is_digits).then_some(Self {
            negative,
            mantissa,
            exponent,
        })
    }

    /// Whether it has a sign or an exponent, and so cannot go on from a number before it.
    pub fn is_complete(self) -> bool {
        self.negative || self.exponent.is_some()
    }

    pub fn is_one_key(self) -> bool {
        self.mantissa.len() == 1 && !self.is_complete()
    }

    pub fn keys(self) -> Vec<Instruction> {
        let figures = |text: &'t str| {
            text.bytes().map(|byte| match byte {
                b'.' => Instruction::Point,
                digit => Instruction::Digit(Digit::ALL[usize::from(digit - b'0')]),
            })
        };
        let sign = |negative: bool| negative.then_some(Instruction::ChangeSign);
        let mut keys: Vec<_> = figures(self.mantissa).chain(sign(self.negative)).collect();
        // EEX after nothing but zeros would start a new number, 1.
        if let Some((negative, digits)) = self.exponent.filter(|_| self.mantissa.contains(|c| ('1'..='9').contains(&c)))
        {
            // The exponent's sign goes first, or `10e-99` would overflow on the way.
            keys.extend([Instruction::EnterExponent].into_iter().chain(sign(negative)).chain(figures(digits)));
        }
        keys
    }

    /// Reports a number that its keys would not enter as it is written.
    pub fn check(self, span: &Range<usize>, findings: &mut Findings) {
        if self.exponent.is_some_and(|(_, digits)| digits.trim_start_matches('0').len() > 2) {
            let message = format!("`{}` cannot be keyed in: an exponent has two digits", findings.quote(span));
            return findings.add(span.clone(), Diagnostic::error(message));
        }
        let significant = if self.mantissa.contains('.') { self.mantissa.trim_end_matches('0') } else { self.mantissa };
        if significant.bytes().filter(u8::is_ascii_digit).count() > 10 {
            let message = format!("the calculator ignores the digits of `{}` after the tenth", findings.quote(span));
            let exact = findings.text[span.clone()].replace(Number::MINUS_SIGNS, "-").parse::<Number>().ok();
            let help = exact.map(|number| format!("`{number}` keys in the whole number"));
            findings.add(span.clone(), Diagnostic::warning(Lint::LongNumber, message).with_any_help(help));
        }
    }
}

/// Reports digits with a comma between them.
pub(crate) fn refuse_comma(span: Range<usize>, findings: &mut Findings) {
    let error = Diagnostic::error(format!("`{}` has a decimal comma or a thousands separator", findings.quote(&span)));
    let comma = span.start + findings.text[span].find(',').unwrap_or(0);
    findings.add(comma..comma + 1, error.with_help("the decimal mark is `.`, and a number has no commas"));
}

/// Follows a row of keys, to tell when a number would run into the one before it.
#[derive(Default)]
pub(crate) struct EntryWatch {
    last: Option<Instruction>,
    is_open: bool,
}

impl EntryWatch {
    pub fn see(&mut self, key: Option<Instruction>) {
        use Instruction::{ChangeSign, Digit, EnterExponent, Point};
        self.is_open = matches!(key, Some(Digit(_) | Point | EnterExponent)) || self.is_open && key == Some(ChangeSign);
        self.last = key;
    }

    /// Reports what the number would do that was probably not meant, and returns its keys. In a listing, single
    /// digits in a row are the usual way to write a number, so they are `expected_to_join`.
    pub fn number(
        &mut self,
        numeral: Numeral,
        span: Range<usize>,
        expected_to_join: bool,
        findings: &mut Findings,
    ) -> Vec<Instruction> {
        numeral.check(&span, findings);
        let keys = numeral.keys();
        let text = || findings.quote(&span);
        let finding = match self.last {
            Some(Instruction::EnterExponent) if numeral.is_complete() => Some(
                Diagnostic::error(format!("`{}` cannot follow EEX", text()))
                    .with_help("a negative exponent is keyed as `EEX CHS 3`"),
            ),
            _ if self.is_open && numeral.is_complete() => Some(
                Diagnostic::error(format!("`{}` would run into the number before it", text()))
                    .with_help("put ENTER between two numbers"),
            ),
            Some(Instruction::Digit(_)) if !expected_to_join => Some(
                Diagnostic::warning(
                    Lint::JoinedNumbers,
                    format!("`{}` joins the number before it, as a blank presses nothing", text()),
                )
                .with_help("put ENTER between two numbers, or leave out the blank"),
            ),
            Some(Instruction::Notation(notation)) if keys.len() == 1 && keys[0] != Instruction::Point => Some(
                Diagnostic::warning(
                    Lint::NotationDigits,
                    format!("{notation} takes no digits, so this keys in the number {}", text()),
                )
                .with_help(format!("`{notation} DSP {}` sets the digits", text())),
            ),
            _ => None,
        };
        if let Some(finding) = finding {
            findings.add(span, finding);
        }
        keys.iter().for_each(|&key| self.see(Some(key)));
        keys
    }
}
