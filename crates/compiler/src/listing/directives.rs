//! The lines that state what a card carries, such as `@title Super Bagels`.

use hp67_machine::{AngleMode, Digit, DisplayFormat, Flag, Notation, UserKey};

use super::Draft;
use crate::compiled::one_line;
use crate::lexer::{Document, Word, span_of, uncommented};
use crate::{Diagnostic, Lint};

/// Each directive, with an example.
const DIRECTIVES: [(&str, &str); 6] = [
    ("@TITLE", "@title Loan Table"),
    ("@KEY", "@key A Start"),
    ("@DISPLAY", "@display FIX 2"),
    ("@ANGLE", "@angle RAD"),
    ("@FLAGS", "@flags 0 3"),
    ("@ALLOW", "@allow unused-label"),
];

pub(super) fn is_known(line: &[Word]) -> bool {
    uncommented(line).first().is_some_and(|word| DIRECTIVES.iter().any(|(name, _)| *name == word.folded))
}

/// Reads a line that starts with `@`.
pub(super) fn read(document: &Document, line: usize, draft: &mut Draft) {
    let words = uncommented(document.words_on(line));
    let name = &words[0];
    let Some((_, example)) = DIRECTIVES.iter().find(|(known, _)| *known == name.folded) else {
        let error = Diagnostic::error(format!("unknown directive `{}`", draft.findings.quote(&name.span())));
        let help = "the directives are @title, @key, @display, @angle, @flags and @allow";
        return draft.findings.add(name.span(), error.with_help(help));
    };
    let rest_of_line = |after: &Word| &document.text[after.span().end..document.lines[line].span.end];
    if apply(words, rest_of_line, draft).is_none() {
        let span = span_of(words);
        let mut help = format!("it is written like `{example}`");
        if name.folded == "@ALLOW" {
            let names: Vec<_> = Lint::ALL.iter().map(|lint| lint.name()).collect();
            help = format!("the warnings are {}", names.join(", "));
        }
        let error = Diagnostic::error(format!("cannot read the directive `{}`", draft.findings.quote(&span)));
        draft.findings.add(span, error.with_help(help));
    }
}

/// A title or legend is the whole rest of its line, so that it can hold any character.
fn apply<'t>(words: &[Word], rest_of_line: impl Fn(&Word) -> &'t str, draft: &mut Draft) -> Option<()> {
    let compiled = &mut draft.compiled;
    let settings = &mut compiled.card.settings;
    match (&*words[0].folded, &words[1..]) {
        ("@TITLE", _) => compiled.title = one_line(rest_of_line(&words[0])),
        ("@KEY", [key, ..]) => compiled.legends.set(UserKey::from_name(key.text)?, rest_of_line(key)),
        ("@DISPLAY", [notation, digits]) => {
            let (notation, digits) = (Notation::from_name(&notation.folded)?, Digit::from_name(digits.text)?);
            settings.format = DisplayFormat { notation, digits };
        }
        ("@ANGLE", [mode]) => settings.angle = AngleMode::from_name(&mode.folded)?,
        ("@FLAGS", flags) => {
            for flag in flags {
                settings.flags.set(Flag::from_name(flag.folded.trim_start_matches('F'))?, true);
            }
        }
        ("@ALLOW", names @ [_, ..]) => {
            for name in names {
                draft.allowed.push(*Lint::ALL.iter().find(|lint| lint.name() == name.text)?);
            }
        }
        _ => return None,
    }
    Some(())
}
