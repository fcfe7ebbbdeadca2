//! From the words of a step, or of a line of steps, to the draft, with each name held against its codes.

use std::ops::Range;

use hp67_machine::{Code, Instruction, Key, Model, UserKey};

use super::Draft;
use super::layout::{Fields, Layout};
use super::readings::{MODELS, Name, is_label};
use crate::Lint::{CodeMismatch, DoubtfulStep};
use crate::grammar::{Phrase, phrases};
use crate::numeral::{EntryWatch, Numeral, refuse_comma};
use crate::suggest::{DIVISION, suggest};
use crate::vocabulary::{fold, whole_word};
use crate::word::{Gap, Word, span_of};
use crate::{Diagnostic, Remedy};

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
    let (number, by_code, text) = (draft.next_number(), fields.by_code(), draft.findings.text);
    let codes = fields.codes.first().map(|(at, coded)| span_of(&words[*at..at + coded.length]));
    let name = uncommented_start(&words[fields.name_at..]).filter(|_| fields.has_names);
    match (name.zip(fields.name), name, codes) {
        (Some((words, name)), ..) => {
            let span = span_of(&words[..name.length]);
            if words.get(1).is_some_and(|next| next.gap == Gap::Comma) && words[0].text.len() == 1 {
                refuse_comma(span_of(&words[..2]), &mut draft.findings);
            } else if name.code.name().contains(' ') && text[span.clone()].contains(':') {
                return draft.unknown(span, None, Some(DIVISION.into()));
            } else if fields.confirmed().is_none() {
                doubt(fields, name, span.clone(), draft);
            }
            let is_bare_call = fields.codes.is_empty() && UserKey::from_name(&text[span.clone()]).is_some();
            draft.push(fields.step(), span).is_bare_call = is_bare_call;
        }
        (None, Some(words), _) => {
            let as_number = "a numbered step is one key, so each digit of a number is a step of its own";
            let help = by_code.map(|code| format!("did you mean `{code}`, as its code says?"));
            unknown(words, by_code, help.or(Numeral::parse(words[0].text).map(|_| as_number.into())), draft);
        }
        (None, None, Some(codes)) => {
            let quoted = draft.findings.quote(&codes);
            match by_code {
                None => {
                    draft.error(codes.clone(), format!("step {number:03}: no instruction has the code `{quoted}`"), "")
                }
                Some(code) if fields.has_names => {
                    let message = format!("step {number:03} has no name, and is taken as `{code}` from its code");
                    draft.warn(CodeMismatch, codes.clone(), message, "");
                }
                Some(_) => {}
            }
            draft.push(by_code, codes);
        }
        (None, None, None) if uncommented_start(words).is_some() => _ = unknown(words, None, None, draft),
        (None, None, None) => draft.empty(place),
    }
}

fn uncommented_start<'w>(words: &'w [Word<'w>]) -> Option<&'w [Word<'w>]> {
    words.first().filter(|first| first.gap != Gap::Comment).map(|_| words)
}

/// Adds words that are no instruction. Returns how many they are, unless they are not even like one.
fn unknown(words: &[Word], meant: Option<Code>, help: Option<String>, draft: &mut Draft) -> Option<usize> {
    let near = suggest(words);
    let (meant, length) =
        (meant.or(near.key.and_then(|key| Phrase::Key(key).step())), near.help.as_ref().map(|_| near.words));
    let as_comment = (words.len() > 1).then(|| "a comment starts with `;`".into());
    draft.unknown(span_of(&words[..near.words]), meant, help.or(near.help).or(as_comment));
    length
}

/// Says what is amiss with a name that no code confirms.
fn doubt(fields: &Fields, Name { code: name, shorter, .. }: Name, span: Range<usize>, draft: &mut Draft) {
    let number = draft.next_number();
    if let Some((_, coded)) = fields.codes.iter().find(|(_, coded)| !coded.is_of(name)) {
        let (kind, due) = match coded.model() {
            Some(model) => ("key code", name.key_codes(model).to_owned()),
            None => ("byte code", format!("{:02X}", name.byte())),
        };
        let other = coded.code.map(|other| format!(", and the printed one is that of `{other}`")).unwrap_or_default();
        let message = format!("step {number:03}: the name and the {kind} disagree, and the name `{name}` is taken");
        draft.warn(CodeMismatch, span, message, &format!("the {kind} of `{name}` is {due}{other}"));
    } else if let Some(shorter) = shorter {
        let message = format!("step {number:03} is taken as `{name}`, but could be `{shorter}` and a comment");
        draft.warn(DoubtfulStep, span, message, "write the name without blanks, or set the comment off with two");
    }
}

/// Adds every step of a line without a step number, which may have whole numbers and several instructions.
pub(super) fn read_line(words: &[Word], draft: &mut Draft) {
    let (mut entry, mut last_was_one_key, mut explained) = (EntryWatch::default(), true, 0);
    // A number goes on from the line before, but `FIX` and a digit on two lines are plainly two steps.
    entry.see(draft.last_code().and_then(Code::instruction).filter(|step| !matches!(step, Instruction::Notation(_))));
    for (phrase, range) in phrases(words).take(Draft::MOST_STEPS) {
        let (span, text) = (span_of(&words[range.clone()]), draft.findings.text);
        let before = draft.steps.last().map_or(span.start..span.start, |step| step.span.clone());
        // A colon may follow a label. Anywhere else it is the sign for division of some countries.
        let from = if range.start == 0 || draft.last_code().is_some_and(is_label) { span.start } else { before.end };
        let colon = text.get(from..span.end).and_then(|between| between.find(':')).map(|at| from + at);
        match (phrase, phrase.step()) {
            _ if range.start < explained || draft.is_full() => {}
            _ if colon.is_some() => draft.unknown(colon.map_or(span, |at| at..at + 1), None, Some(DIVISION.into())),
            (Phrase::Number(..), _)
                if words[range.start].gap == Gap::Comma && Numeral::parse(&text[before.clone()]).is_some() =>
            {
                refuse_comma(before.start..span.end, &mut draft.findings);
            }
            (Phrase::Number(numeral, key), _) => {
                let joins = std::mem::replace(&mut last_was_one_key, numeral.is_one_key()) && numeral.is_one_key();
                let keys = entry.number(numeral, span.clone(), joins, &mut draft.findings).into_iter().map(Code::from);
                let call = key.and_then(|key| Phrase::Key(Key::User(key)).step());
                keys.chain(call).take(Draft::MOST_STEPS).for_each(|code| _ = draft.push(Some(code), span.clone()));
            }
            (_, Some(code)) => {
                // A blank or a line end may have broken a name, as in `A COS`.
                let (first, second) = (&text[before.clone()], &text[span.clone()]);
                let joined = [first, second].concat();
                if first.ends_with(char::is_alphabetic)
                    && second.len() > 1
                    && let Some(key) = whole_word(&joined, &fold(&joined))
                {
                    let message = format!("`{first}` and `{second}` are taken as two steps, but could be `{key}`");
                    draft.warn(DoubtfulStep, span.clone(), message, "");
                }
                entry.see(code.instruction());
                draft.push(Some(code), span).is_bare_call = matches!(phrase, Phrase::Key(Key::User(_)));
            }
            (Phrase::Key(key), _) => {
                let message =
                    format!("step {:03}: `{key}` is a key, but cannot be a program step", draft.next_number());
                draft.error(span.clone(), message, "");
                draft.push(None, span);
            }
            _ => {
                // After a word that is like no key, the rest is probably a comment, and needs no errors of its own.
                let length = unknown(&words[range.start..], None, None, draft);
                explained = length.map_or(words.len(), |length| range.end.max(range.start + length));
                entry.see(None);
            }
        }
    }
}
