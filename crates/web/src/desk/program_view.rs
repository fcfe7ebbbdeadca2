//! The program as the editor, the card and the list of steps show it.

use hp67_compiler::{Compiled, Diagnostic, Remedy, Severity};
use hp67_machine::{Code, Model, Step, UserKey};
use serde::Serialize;

use super::report::Question;
use super::request::{ModelName, Request};
use hp67_workbench::Document;

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ProgramView {
    name: String,
    text: String,
    remarks: Vec<Remark>,
    /// The text has errors, so the calculator holds the last program that had none.
    is_faulty: bool,
    /// It may have been misread, which the user should see on loading it.
    has_doubts: bool,
    question: Option<Question>,
    has_chosen_listing: bool,
    has_examples: bool,
    summary: String,
    title: String,
    /// Those of A to E, and then of a to e.
    legends: Vec<String>,
    instructions: String,
    first_keys: String,
    steps: Vec<StepView>,
}

/// A diagnostic. Its place counts UTF-16 units, as the editor does.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
struct Remark {
    #[cfg_attr(target_family = "wasm", tsify(type = "\"error\" | \"warning\" | \"info\""))]
    severity: &'static str,
    message: String,
    help: Option<String>,
    line: Option<usize>,
    range: Option<(usize, usize)>,
    /// What to write in that range instead.
    replacement: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
struct StepView {
    name: &'static str,
    codes: String,
    comment: String,
}

impl ProgramView {
    pub fn new(
        name: &str,
        document: &Document,
        loaded: &Compiled,
        first_keys: &str,
        has_examples: bool,
        model: Model,
    ) -> Self {
        let (diagnostics, summary) = document.check().map(|report| (report.diagnostics, report.summary)).unzip();
        let diagnostics = diagnostics.unwrap_or_default();
        let text = Some(document.text.as_str()).filter(|_| document.has_own_spans());
        let step = |(step, code): (Step, Code)| StepView {
            name: code.name(),
            codes: code.key_codes(model).to_string(),
            comment: loaded.origins.get(step).map(|origin| origin.comment.clone()).unwrap_or_default(),
        };
        Self {
            name: name.into(),
            text: document.text.clone(),
            remarks: diagnostics.iter().map(|diagnostic| Remark::of(diagnostic, text)).collect(),
            is_faulty: diagnostics.iter().any(Diagnostic::is_error),
            has_doubts: diagnostics.iter().any(Diagnostic::is_error),
            question: diagnostics.iter().find_map(question),
            has_chosen_listing: document.listing.is_some(),
            has_examples,
            summary: summary.flatten().map(|summary| summary.to_string()).unwrap_or_default(),
            title: loaded.title.clone(),
            legends: UserKey::ALL.map(|key| loaded.legends.get(key).into()).into(),
            instructions: loaded.notes.clone(),
            first_keys: first_keys.into(),
            steps: loaded.card.program.numbered_codes().map(step).collect(),
        }
    }
}

impl Remark {
    fn of(diagnostic: &Diagnostic, text: Option<&str>) -> Self {
        let units = |end: usize| Some(text?.get(..end)?.encode_utf16().count());
        let range = diagnostic.span().and_then(|span| units(span.start).zip(units(span.end)));
        Self {
            severity: match diagnostic.severity() {
                Severity::Error => "error",
                Severity::Warning => "warning",
                _ => "info",
            },
            message: diagnostic.message().into(),
            help: diagnostic.help().map(Into::into),
            line: diagnostic.position().map(|(line, _)| line),
            range,
            replacement: range.and(diagnostic.replacement()).map(Into::into),
        }
    }
}

fn question(diagnostic: &Diagnostic) -> Option<Question> {
    let (text, answers) = match diagnostic.remedy()? {
        Remedy::ChooseListing => {
            let answer =
                |(words, number): (&String, _)| (words.clone(), Request::ChooseListing { listing: Some(number) });
            ("Which listing do you want?", diagnostic.choices().iter().zip(1..).map(answer).collect())
        }
        Remedy::NameModel => {
            let answer = |(words, model): (&str, _)| (words.into(), Request::ChooseKeyCodes { model });
            ("Whose key codes are these?", [("HP-67", ModelName::Hp67), ("HP-97", ModelName::Hp97)].map(answer).into())
        }
        _ => return None,
    };
    Some(Question { text: text.into(), answers })
}
