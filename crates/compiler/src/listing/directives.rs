//! The lines that state what a card carries, such as `@title Super Bagels`.

use std::ops::Range;

use hp67_machine::{AngleMode, Digit, DisplayFormat, Flag, Notation, UserKey};

use super::draft::Draft;
use super::naming;
use crate::compiled::one_line;
use crate::lexer::{Token, directive_on, is_declaration, tokens};
use crate::word::{Word, span_of};
use crate::{Compiled, Lint};

/// More words than `@allow` has warnings to name.
const MOST_WORDS: usize = 100;

/// Reads a line from its `@`.
pub(super) fn read(line: Range<usize>, draft: &mut Draft) {
    let text = &draft.findings.text[..line.end];
    let words = tokens(text, line.start + 1).filter(|(token, _)| matches!(token, Token::Word | Token::Directive));
    let words: Vec<_> = words.map(|(_, word)| word).take(MOST_WORDS).collect();
    let Some((name, example)) = directive_on(&text[line.clone()]) else {
        let span = line.start..words.first().map_or(line.end, |name| name.span().end);
        let message = format!("unknown directive `{}`", draft.findings.quote(&span));
        let help = "the directives are @title, @key, @display, @angle, @flags, @allow, @register, @label and @const";
        return draft.error(span, message, help);
    };
    let rest_of_line = |after: &Word| &text[after.span().end..];
    if is_declaration(&text[line.clone()]) {
        if draft.is_source {
            naming::declare(&words, rest_of_line(&words[words.len() - 1]), example, draft);
        }
        return;
    }
    if apply(&words, rest_of_line, &mut draft.compiled).is_none() {
        let span = line.start..span_of(&words).end;
        let help = match *name {
            "@ALLOW" => {
                format!("the names are {}", Vec::from_iter(Lint::ALL.iter().map(|lint| lint.name())).join(", "))
            }
            _ => format!("it is written like `{example}`"),
        };
        draft.error(span.clone(), format!("cannot read the directive `{}`", draft.findings.quote(&span)), &help);
    }
}

/// A title or legend is the whole rest of its line, so that it can hold any character.
fn apply<'t>(words: &[Word], rest_of_line: impl Fn(&Word) -> &'t str, compiled: &mut Compiled) -> Option<()> {
    let settings = &mut compiled.card.settings;
    match (&*words[0].folded(), &words[1..]) {
        ("TITLE", _) => compiled.title = one_line(rest_of_line(&words[0])),
        ("KEY", [key, ..]) => compiled.legends.set(UserKey::from_name(key.text)?, rest_of_line(key)),
        ("DISPLAY", [notation, digits]) => {
            let (notation, digits) = (Notation::from_name(&notation.folded())?, Digit::from_name(digits.text)?);
            settings.format = DisplayFormat { notation, digits };
        }
        ("ANGLE", [mode]) => {
            settings.angle = AngleMode::from_name(&mode.folded())?;
            compiled.origins.states_angle = true;
        }
        ("FLAGS", flags) => {
            compiled.origins.states_flags = true;
            for flag in flags {
                settings.flags.set(Flag::from_name(flag.folded().trim_start_matches('F'))?, true);
            }
        }
        ("ALLOW", names @ [_, ..]) => {
            for name in names {
                compiled.origins.allowed.push(name.text.parse().ok()?);
            }
        }
        _ => return None,
    }
    Some(())
}
