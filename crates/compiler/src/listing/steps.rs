//! From the words of a step, or of a line of steps, to the draft, with each name held against its codes.

use std::ops::Range;

use hp67_machine::{Code, Instruction, Key, Model, UserKey};

use super::Draft;
use super::layout::{Fields, Layout};
use super::readings::{MODELS, is_label};
use crate::grammar::{Phrase, leading_step, phrases};
use crate::numeral::{EntryWatch, Numeral, refuse_comma};
use crate::suggest::{DIVISION, suggest};
use crate::word::{Gap, Word, span_of};
use crate::{Diagnostic, Lint, Remedy};

/// The layout of a listing's steps. Key codes alone can fit both models, and then the reader must be told which.
pub(super) fn layout_of(steps: &[&[Word]], told: Option<Model>, draft: &mut Draft) -> Layout {
    let (text, mut layout) = (draft.findings.text, Layout::of(draft.findings.text, steps));
    if layout.has_names() {
        return layout;
    }
    let [on_67, on_97] = MODELS.map(|model| -> Vec<_> {
        layout.model = model;
        steps.iter().map(|words| layout.read(text, words).step()).collect()
    });
    let [known_67, known_97] = [&on_67, &on_97].map(|steps| steps.iter().flatten().count());
    layout.model = told.filter(|_| known_67 == known_97).unwrap_or(MODELS[usize::from(known_97 > known_67)]);
    let differing = (0..steps.len()).find_map(|at| Some((at, on_67[at]?, on_97[at]?)).filter(|(_, a, b)| a != b));
    if let Some((at, hp67, hp97)) = differing.filter(|_| told.is_none() && known_67 == known_97) {
        let message =
            format!("these key codes fit both models: this is `{hp67}` on the HP-67 and `{hp97}` on the HP-97");
        draft.findings.add(span_of(steps[at]), Diagnostic::error(message).with_remedy(Remedy::NameModel));
    }
    layout
}

/// Adds one step. `place` is what to point at if it has no words.
pub(super) fn read_step(words: &[Word], fields: &Fields, place: Range<usize>, draft: &mut Draft) {
    let (number, by_code) = (draft.next_number(), fields.by_code());
    let codes = fields.codes.first().map(|(at, coded)| span_of(&words[*at..at + coded.length]));
    let name_words = &words[if fields.has_names { fields.name_at } else { fields.end }..];
    let is_nameless = !fields.has_names || name_words.first().is_none_or(|first| first.gap == Gap::Comment);
    match (fields.name, codes) {
        (Some(name), _) => {
            let span = span_of(&name_words[..name.length]);
            if let [digit, next, ..] = name_words
                && next.gap == Gap::Comma
                && digit.text.len() == 1
            {
                refuse_comma(digit.start..next.span().end, &mut draft.findings);
            } else if name.code.name().contains(' ') && draft.findings.text[span.clone()].contains(':') {
                return draft.unknown(span, None, Some(DIVISION.into()));
            } else if let Some(warning) = doubt(fields, number).filter(|_| fields.confirmed().is_none()) {
                draft.findings.add(span.clone(), warning);
            }
            let is_bare_call =
                fields.codes.is_empty() && UserKey::from_name(&draft.findings.text[span.clone()]).is_some();
            draft.push(fields.step(), span).is_bare_call = is_bare_call;
        }
        (None, Some(codes)) if is_nameless => {
            let finding = match by_code {
                None => {
                    let quoted = draft.findings.quote(&codes);
                    Some(Diagnostic::error(format!("step {number:03}: no instruction has the code `{quoted}`")))
                }
                Some(code) => fields.has_names.then(|| {
                    let message = format!("step {number:03} has no name, and is taken as `{code}` from its code");
                    Diagnostic::warning(Lint::CodeMismatch, message)
                }),
            };
            finding.into_iter().for_each(|finding| draft.findings.add(codes.clone(), finding));
            draft.push(by_code, codes);
        }
        (None, _) if name_words.first().is_none_or(|first| first.gap == Gap::Comment) => draft.empty(place),
        (None, _) => {
            let suggestion = suggest(name_words);
            let from_code = by_code.map(|code| format!("did you mean `{code}`, as its code says?"));
            let as_number = Numeral::parse(name_words[0].text)
                .map(|_| "a numbered step is one key, so each digit of a number is a step of its own".into());
            let meant = by_code.or(suggestion.key.and_then(|key| Phrase::Key(key).step()));
            draft.unknown(span_of(&name_words[..suggestion.words]), meant, from_code.or(as_number).or(suggestion.help));
        }
    }
}

/// What is amiss with a name that no code confirms.
fn doubt(fields: &Fields, number: usize) -> Option<Diagnostic> {
    let name = fields.name?.code;
    let Some((_, coded)) = fields.codes.iter().find(|(_, coded)| !coded.is_of(name)) else {
        let message =
            format!("step {number:03} is taken as `{name}`, but could be `{}` and a comment", fields.name?.shorter?);
        let help = "write the name without blanks, or set the comment off with two";
        return Some(Diagnostic::warning(Lint::DoubtfulStep, message).with_help(help));
    };
    let (kind, due) = match coded.model() {
        Some(model) => ("key code", name.key_codes(model).to_owned()),
        None => ("byte code", format!("{:02X}", name.byte())),
    };
    let other = coded.code.map(|other| format!(", and the printed one is that of `{other}`")).unwrap_or_default();
    let message = format!("step {number:03}: the name and the {kind} disagree, and the name `{name}` is taken");
    Some(Diagnostic::warning(Lint::CodeMismatch, message).with_help(format!("the {kind} of `{name}` is {due}{other}")))
}

/// Adds every step of a line without a step number, which may have whole numbers and several instructions.
pub(super) fn read_line(words: &[Word], draft: &mut Draft) {
    let (mut entry, mut last_was_one_key, mut explained) = (EntryWatch::default(), true, 0);
    // A number goes on from the line before, but `FIX` and a digit on two lines are plainly two steps.
    entry.see(draft.last_code().and_then(Code::instruction).filter(|step| !matches!(step, Instruction::Notation(_))));
    for (phrase, range) in phrases(words) {
        if draft.is_full() {
            break;
        } else if range.start < explained {
            continue;
        }
        let (span, text) = (span_of(&words[range.clone()]), draft.findings.text);
        // A colon may follow a label. Anywhere else it is the sign for division of some countries.
        let after_label = range.start == 0 || draft.last_code().is_some_and(is_label);
        let from = if after_label { span.start } else { words[range.start - 1].span().end };
        if let Some(colon) = text[from..span.end].find(':').filter(|_| !matches!(phrase, Phrase::Unknown)) {
            draft.unknown(from + colon..from + colon + 1, None, Some(DIVISION.into()));
            entry.see(None);
        }
        match (phrase, phrase.step()) {
            (Phrase::Number(..), _)
                if words[range.start].gap == Gap::Comma && range.start > 0 && !last_was_name(draft) =>
            {
                refuse_comma(words[range.start - 1].start..span.end, &mut draft.findings);
            }
            (Phrase::Number(numeral, key), _) => {
                let expected_to_join = numeral.is_one_key() && last_was_one_key;
                let keys = entry.number(numeral, span.clone(), expected_to_join, &mut draft.findings);
                let call = key.and_then(|key| Phrase::Key(Key::User(key)).step());
                for code in keys.into_iter().map(Code::from).chain(call).take(Draft::MOST_STEPS) {
                    draft.push(Some(code), span.clone());
                }
                last_was_one_key = numeral.is_one_key();
            }
            (_, Some(code)) => {
                warn_if_one_name(&words[range.start..], phrase, draft);
                entry.see(code.instruction());
                draft.push(Some(code), span).is_bare_call = matches!(phrase, Phrase::Key(Key::User(_)));
            }
            (Phrase::Key(key), _) => {
                let message =
                    format!("step {:03}: `{key}` is a key, but cannot be a program step", draft.next_number());
                draft.findings.add(span.clone(), Diagnostic::error(message));
                draft.push(None, span);
            }
            _ => {
                let suggestion = suggest(&words[range.start..]);
                explained = range.end.max(range.start + suggestion.words);
                let is_prose = suggestion.help.is_none();
                let comment = || (words.len() > 1).then(|| "a comment starts with `;`".to_owned());
                let meant = suggestion.key.and_then(|key| Phrase::Key(key).step());
                draft.unknown(span_of(&words[range.start..explained]), meant, suggestion.help.or_else(comment));
                entry.see(None);
                // The rest of the line is probably an unmarked comment, and needs no errors of its own.
                if is_prose {
                    return;
                }
            }
        }
    }
}

/// Whether the step before is no part of a number, as in `STO 1,2`.
fn last_was_name(draft: &Draft) -> bool {
    draft.last_code().is_some_and(|code| code.name().len() > 1)
}

/// A name may be broken by a line end, as `ISZ` and `(i)`, or by a blank after a letter, as in `A COS`.
fn warn_if_one_name(words: &[Word], phrase: Phrase, draft: &mut Draft) {
    let Some(before) = draft.steps.last() else { return };
    let (text, span) = (draft.findings.text, before.span.start..words[0].span().end);
    let is_plain = |text: &str| text.len() > 1 && text.ends_with(|c: char| c.is_alphabetic() || c == ')');
    let pair = [Word::new(text, before.span.clone(), Gap::Line), Word { gap: Gap::Blank, ..words[0] }];
    let whole = match words[0].gap {
        Gap::Line if matches!(phrase, Phrase::Key(Key::Instruction(_))) => {
            leading_step(&pair).filter(|(_, length)| *length == 2)
        }
        Gap::Blank if before.is_bare_call && is_plain(words[0].text) => {
            super::readings::Name::of(text, &pair).map(|name| (name.code, name.length))
        }
        _ => None,
    };
    if let Some((code, 2)) = whole {
        let message = format!("`{}` is taken as two steps, but could be `{code}`", draft.findings.quote(&span));
        draft.findings.add(span, Diagnostic::warning(Lint::DoubtfulStep, message));
    }
}

/// Whether the words after a number are those of a worked example, as in `8 A` and `325 ENTER`.
pub(super) fn is_keystroke(words: &[Word]) -> bool {
    let is_taken_by = |key| matches!(key, Key::User(_) | Key::Instruction(Instruction::Enter | Instruction::RunStop));
    matches!(phrases(words).next(), Some((Phrase::Key(key), _)) if is_taken_by(key))
}
