//! From the words of a step, or of a line of steps, to the draft, with each name held against its codes.

use std::ops::Range;

use hp67_machine::{Code, Instruction, Key, Model, UserKey};

use super::draft::Draft;
use super::layout::{Fields, Layout};
use super::readings::{MOST_PHRASES, Name, is_label};
use super::roles::Role;
use super::{misprints, naming};
use crate::Lint::{CodeMismatch, DoubtfulStep};
use crate::grammar::{Phrase, phrases, phrases_with_names};
use crate::key_codes::{Coded, MODELS, key_code};
use crate::numeral::{EntryWatch, Numeral, refuse_comma};
use crate::suggest::{DIVISION, suggest};
use crate::vocabulary::{fold, whole_word};
use crate::word::{Gap, Word, span_of};
use crate::{Diagnostic, Remedy};

/// The key codes of an unknown name are looked for among so many words.
const CODES_REACH: usize = 8;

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
    draft.roles.give(&words[fields.start..fields.end], Role::Other);
    let code_words = |(at, coded): &(usize, Coded)| &words[*at..at + coded.length];
    fields.codes.iter().for_each(|codes| draft.roles.give(code_words(codes), Role::Other));

    let name_words = uncommented_start(&words[fields.name_at..]).filter(|_| fields.has_names);
    match (name_words, fields.name, fields.codes.first()) {
        (Some(words), Some(name), _) => read_name(words, name, fields, draft),
        (Some(words), None, _) => {
            let as_number = "a numbered step is one key, so each digit of a number is a step of its own";
            unknown(words, fields.by_code(), Numeral::parse(words[0].text).map(|_| as_number), draft);
            draft.roles.give(words.split(|word| word.gap == Gap::Line).next().unwrap_or_default(), Role::Other);
        }
        (None, _, Some(codes)) => read_codes(code_words(codes), fields, draft),
        (None, _, None) if uncommented_start(words).is_some() => _ = unknown(words, None, None, draft),
        (None, _, None) => draft.empty(place),
    }
}

fn uncommented_start<'w>(words: &'w [Word<'w>]) -> Option<&'w [Word<'w>]> {
    words.first().filter(|first| first.gap != Gap::Comment).map(|_| words)
}

/// Adds the step whose name the words start with.
fn read_name(words: &[Word], name: Name, fields: &Fields, draft: &mut Draft) {
    let span = span_of(&words[..name.length]);
    let written = &draft.findings.text[span.clone()];
    if words.get(1).is_some_and(|next| next.gap == Gap::Comma) && words[0].text.len() == 1 {
        refuse_comma(span_of(&words[..2]), &mut draft.findings);
    } else if name.code.name().contains(' ') && written.contains(':') {
        return draft.unknown(span, None, Some(DIVISION.into()));
    } else if fields.confirmed().is_none() {
        doubt_name(fields, name, span.clone(), draft);
    }
    draft.roles.give(&words[..name.length], Role::Step(draft.steps.len()));
    let step = draft.push(fields.step(), span);
    step.is_coded = !fields.codes.is_empty();
    step.is_bare_call = !step.is_coded && UserKey::from_name(written).is_some();
}

/// Adds a step that has only its codes.
fn read_codes(words: &[Word], fields: &Fields, draft: &mut Draft) {
    let (number, span) = (draft.next_number(), span_of(words));
    match fields.by_code() {
        None => {
            let message = format!("step {number:03}: no instruction has the code `{}`", draft.findings.quote(&span));
            draft.error(span.clone(), message, "");
        }
        Some(code) if fields.has_names => {
            let message = format!("step {number:03} has no name, and its code is that of `{code}`");
            draft.doubt(CodeMismatch, span.clone(), message, "write its name");
        }
        Some(_) => {}
    }
    draft.roles.give(words, Role::Step(draft.steps.len()));
    draft.push(fields.by_code(), span).is_coded = true;
}

/// Adds words that are no instruction. Returns how many they are, unless the rest of the line goes with them.
fn unknown(words: &[Word], by_code: Option<Code>, help: Option<&str>, draft: &mut Draft) -> Option<usize> {
    if let Some(length) = by_code.is_none().then(|| naming::unknown(words, draft)).flatten() {
        return Some(length);
    }
    let near = suggest(words);
    let span = span_of(&words[..near.words]);
    draft.roles.give(&words[..near.words], Role::Other);
    let by_spelling = near.key.and_then(|key| Phrase::Key(key).step());
    let mut by_codes = by_code.map_or_else(|| steps_by_later_codes(words), |code| vec![code]);
    if by_codes.is_empty() {
        let length = near.help.as_ref().map(|_| near.words);
        let as_comment = (words.len() > 1).then(|| "a comment starts with `;`".into());
        draft.unknown(span, by_spelling, help.map(String::from).or(near.help).or(as_comment));
        return length;
    }
    if let Some(both) = by_spelling.filter(|code| by_codes.contains(code)) {
        by_codes = vec![both];
    }
    let names: Vec<String> = by_codes.iter().map(|code| format!("`{code}`")).collect();
    let meant = by_codes.first().copied().filter(|_| by_codes.len() == 1);
    draft.unknown(span, meant, Some(format!("did you mean {}, as its code says?", names.join(" or "))));
    None
}

/// What the first key codes after an unknown word are on each model, where no layout says whose they are.
fn steps_by_later_codes(words: &[Word]) -> Vec<Code> {
    let line = words[1..].split(|word| word.gap == Gap::Line).next().unwrap_or_default();
    let Some(start) = line.iter().take(CODES_REACH).position(|word| key_code(word).is_some()) else {
        return Vec::new();
    };
    // One code with a blank before it is as likely an operand or a number.
    let is_code =
        |coded: &Coded| coded.has_several_keys() || !line[start].runs_on() || line[start].text.starts_with('-');
    let mut steps: Vec<Code> =
        Coded::on_either_model(&line[start..]).filter(is_code).filter_map(|coded| coded.code).collect();
    steps.dedup();
    steps
}

/// Says what is amiss with a name that no code confirms.
fn doubt_name(fields: &Fields, Name { code: name, shorter, .. }: Name, span: Range<usize>, draft: &mut Draft) {
    let number = draft.next_number();
    if let Some((_, coded)) = fields.codes.iter().find(|(_, coded)| !misprints::agree(name, coded)) {
        let (message, help) = mismatch(number, name, coded);
        draft.doubt(CodeMismatch, span, message, &help);
    } else if let Some(shorter) = shorter {
        let message = format!("step {number:03} reads as `{name}`, but could be `{shorter}` and a comment");
        draft.doubt(DoubtfulStep, span, message, "write the name without blanks, or start the comment with `;`");
    }
}

/// The message and the help for codes that are not those of their step's name.
pub(super) fn mismatch(number: usize, name: Code, coded: &Coded) -> (String, String) {
    let (kind, due) = match coded.model() {
        Some(model) => ("key code", name.key_codes(model).to_owned()),
        None => ("byte code", format!("{:02X}", name.byte())),
    };
    let other = coded.code.map_or("no instruction".to_owned(), |other| format!("`{other}`"));
    let message = format!("step {number:03} reads as `{name}`, but its {kind} is that of {other}");
    (message, format!("correct one of them: the {kind} of `{name}` is {due}"))
}

/// Adds every step of a line without a step number, which may have whole numbers and several instructions.
pub(super) fn read_line(words: &[Word], draft: &mut Draft) {
    let mut entry = EntryWatch::default();
    // A number goes on from the line before, but `FIX` and a digit on two lines are plainly two steps.
    entry.see(draft.last_code().and_then(Code::instruction).filter(|step| !matches!(step, Instruction::Notation(_))));
    let mut last_was_one_key = true;
    // The words before this one belong to a fault that has been reported.
    let mut explained = 0;
    draft.roles.give(words, Role::Other);
    let origins = &draft.compiled.origins;
    let phrases = match origins.declarations() {
        [] => phrases(words).take(MOST_PHRASES).collect(),
        _ => phrases_with_names(words, &|word| origins.declaration(word).is_some()),
    };
    for (phrase, range) in phrases {
        if range.start < explained || draft.is_full() {
            continue;
        }
        let (span, text) = (span_of(&words[range.clone()]), draft.findings.text);
        let before = draft.steps.last().map_or(span.start..span.start, |step| step.span.clone());
        // A colon may follow a label. Anywhere else it is the sign for division of some countries.
        let from = if range.start == 0 || draft.last_code().is_some_and(is_label) { span.start } else { before.end };
        if let Some(colon) = text.get(from..span.end).and_then(|between| between.find(':')).map(|at| from + at) {
            draft.unknown(colon..colon + 1, None, Some(DIVISION.into()));
            continue;
        }
        let role = Role::Step(draft.steps.len());
        match (phrase, phrase.step()) {
            (Phrase::Named(step), _) => {
                naming::add(step, span, draft);
                entry.see(None);
            }
            (Phrase::Number(..), _)
                if words[range.start].gap == Gap::Comma && Numeral::parse(&text[before.clone()]).is_some() =>
            {
                refuse_comma(before.start..span.end, &mut draft.findings);
            }
            (Phrase::Number(numeral, key), _) => {
                let joins = last_was_one_key && numeral.is_one_key();
                last_was_one_key = numeral.is_one_key();
                let keys = entry.number(numeral, span.clone(), joins, &mut draft.findings).into_iter().map(Code::from);
                let call = key.and_then(|key| Phrase::Key(Key::User(key)).step());
                keys.chain(call).take(MOST_PHRASES).for_each(|code| _ = draft.push(Some(code), span.clone()));
                draft.roles.give(&words[range], role);
            }
            (_, Some(code)) => {
                // A line end breaks a name only where it has a blank, as `ISZ (i)` has.
                if range.start > 0 || words[0].text.starts_with('(') {
                    doubt_broken_name(before, span.clone(), draft);
                }
                naming::doubt_shift_key(&words[range.start], draft);
                entry.see(code.instruction());
                draft.push(Some(code), span).is_bare_call = matches!(phrase, Phrase::Key(Key::User(_)));
                draft.roles.give(&words[range], role);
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

/// Reports two steps that would be one name without the gap between them, as `A COS` would.
fn doubt_broken_name(before: Range<usize>, span: Range<usize>, draft: &mut Draft) {
    let (first, second) = (&draft.findings.text[before], &draft.findings.text[span.clone()]);
    let joined = [first, second].concat();
    if first.ends_with(char::is_alphabetic)
        && second.len() > 1
        && let Some(key) = whole_word(&joined, &fold(&joined))
    {
        let message = format!("`{first}` and `{second}` read as two steps, but could be `{key}`");
        draft.doubt(DoubtfulStep, span, message, &format!("write `{key}`, or spell out each of the two"));
    }
}
