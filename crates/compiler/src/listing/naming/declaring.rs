//! The lines that declare a name.

use hp67_machine::{Label, Primary, Program, Register};

use crate::compiled::one_line;
use crate::grammar::{declaration, is_spelled_like_name, phrases};
use crate::lexer::{Token, tokens};
use crate::listing::comments::without_marker;
use crate::listing::draft::Draft;
use crate::names::{Declaration, Meaning};
use crate::numeral::Numeral;
use crate::vocabulary::split_head;
use crate::word::{Word, pieces, span_of};

const LONGEST_NAME: usize = 32;
/// Twice what the calculator takes.
const LONGEST_NUMBER: usize = 32;
/// No program can use more.
const MOST_NAMES: usize = Program::CAPACITY;

/// Reads the words of a directive, from its keyword on. `rest` is what follows them on their line.
pub(in crate::listing) fn declare(words: &[Word], rest: &str, example: &str, draft: &mut Draft) {
    if draft.is_full() {
        return;
    }
    let Some((name, value)) = declaration(words) else {
        let message = format!("cannot read the directive `@{}`", draft.findings.quote(&span_of(words)));
        return draft.error(span_of(words), message, &format!("it is written like `{example}`"));
    };
    let meaning = match &*words[0].folded() {
        "REGISTER" => Meaning::Register(value.and_then(|value| register(value, draft)).unwrap_or(Primary::R0)),
        "LABEL" => Meaning::Label(value.and_then(|value| label(value, draft)).unwrap_or(Label::L0)),
        _ => Meaning::Constant(constant(name, value, draft)),
    };
    if let Some((fault, help)) = objection(name, &meaning, draft) {
        return draft.error(name.span(), format!("`{}` {fault}", draft.findings.quote(&name.span())), &help);
    }
    draft.compiled.origins.declarations.push(Declaration {
        name: name.text.into(),
        meaning,
        is_chosen: value.is_none(),
        span: name.span(),
        uses: Vec::new(),
        comment: one_line(without_marker(rest)),
    });
}

fn register(value: &Word, draft: &mut Draft) -> Option<Primary> {
    let folded = value.folded();
    let register = Primary::from_name(folded.strip_prefix('R').unwrap_or(&folded));
    if register.is_none() {
        let message = format!("`{}` is no register that a step can name", draft.findings.quote(&value.span()));
        draft.error(value.span(), message, "those are R0-R9, RA-RE and I; after P<>S, R0-R9 hold what S0-S9 held");
    }
    register
}

fn label(value: &Word, draft: &mut Draft) -> Option<Label> {
    let label = Label::from_name(value.text);
    if label.is_none() {
        let message = format!("`{}` is no label", draft.findings.quote(&value.span()));
        draft.error(value.span(), message, "the labels are 0-9, A-E and a-e");
    }
    label
}

/// A faulty number becomes 0, so that the steps with its name get no errors of their own.
fn constant(name: &Word, value: Option<&Word>, draft: &mut Draft) -> String {
    match value
        .filter(|value| value.text.len() <= LONGEST_NUMBER)
        .and_then(|value| Some((value, Numeral::parse(value.text)?)))
    {
        Some((value, numeral)) => {
            numeral.check(&value.span(), &mut draft.findings);
            value.text.into()
        }
        None => {
            let message = format!("the constant `{}` needs a number", draft.findings.quote(&name.span()));
            draft.error(value.unwrap_or(name).span(), message, "a number is written like `9.81`, `-40` or `6.674e-11`");
            "0".into()
        }
    }
}

/// Why a word cannot be declared, and what to do about it.
fn objection(name: &Word, meaning: &Meaning, draft: &Draft) -> Option<(String, String)> {
    let origins = &draft.compiled.origins;
    if !is_spelled_like_name(name.text) || name.text.chars().count() > LONGEST_NAME {
        let help = format!("a name is a letter and then letters, digits or `_`, up to {LONGEST_NAME} in all");
        return Some(("is no name".into(), help));
    }
    if let Some(first) = origins.declaration(name.text) {
        let line = draft.findings.text[..first.span.start].matches('\n').count() + 1;
        return Some(("is declared twice".into(), format!("line {line} has made it a {}", first.meaning.kind())));
    }
    if origins.declarations.len() == MOST_NAMES {
        return Some((format!("is one more than the {MOST_NAMES} names that a program can have"), String::new()));
    }
    let taken = taken_as(name.text, meaning)?;
    Some((format!("is spelled like {taken}"), "choose another name".into()))
}

/// What a word means already, on its own or where such a name stands.
pub(super) fn taken_as(name: &str, meaning: &Meaning) -> Option<String> {
    let key = |text: &str| {
        let words: Vec<Word> =
            tokens(text, 0).filter(|(token, _)| *token == Token::Word).map(|(_, word)| word).collect();
        let (phrase, taken) = phrases(&words).next()?;
        phrase.spelling().filter(|_| taken.len() == words.len())
    };
    let is_register = matches!(meaning, Meaning::Register(_));
    let step = key(name).or_else(|| key(&format!("RCL {name}")).filter(|_| is_register || name.len() == 1));
    let is_start = matches!(split_head(name), Some((_, "" | "f"))) || pieces(name, 0..name.len(), false).count() > 1;
    if let Some(step) = step.or_else(|| key(&format!("GTO {name}"))) {
        Some(format!("an instruction: it is read in `{step}`"))
    } else if is_start || ["SPARE", "STRAY"].iter().any(|word| word.eq_ignore_ascii_case(name)) {
        Some("the start of an instruction".into())
    } else if ["f", "g", "h"].contains(&name) {
        Some("a shift key".into())
    } else {
        Register::from_name(name).map(|_| "a register".into())
    }
}
