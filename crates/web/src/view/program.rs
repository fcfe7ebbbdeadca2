//! The program as the editor, the card and the list of steps show it.

use hp67_compiler::import::{MarkedSource, MarkedStep};
use hp67_compiler::{Diagnostic, Remedy, Severity};
use hp67_machine::{Code, Step, UserKey};
use hp67_workbench::Document;
use hp67_workbench::player::{Board, Player};
use serde::Serialize;

use super::instructions::Passage;
use crate::program::history::{Direction, History};
use crate::program::open::OpenProgram;
use crate::request::{Choice, Doubt, ModelName, Request};

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ProgramView {
    /// It changes whenever the editor gets another program.
    pub opening: u32,
    /// That of the last `Request::Edit`.
    pub typed: u32,
    pub name: String,
    pub text: String,
    /// Errors first, then warnings, then notes.
    pub remarks: Vec<Remark>,
    pub question: Option<Question>,
    /// The offer to import the text, and the ways to take back a choice of how the text is read.
    pub choices: Vec<Choice>,
    pub can_undo: bool,
    pub can_redo: bool,
    pub has_examples: bool,
    pub summary: String,
    /// Those of A to E, and then of a to e.
    pub legends: Vec<String>,
    pub passages: Vec<Passage>,
    /// The rows of the numbered squares in the instructions, if they have a board.
    pub board: Vec<Vec<u16>>,
    /// Those in the calculator.
    pub steps: Vec<StepView>,
}

/// A diagnostic. Its place counts UTF-16 units, as the editor does.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Remark {
    #[cfg_attr(target_family = "wasm", tsify(type = "\"error\" | \"warning\" | \"info\""))]
    pub severity: &'static str,
    pub message: String,
    pub help: Option<String>,
    pub line: Option<usize>,
    pub range: Option<(usize, usize)>,
    /// What to write in that range instead.
    pub replacement: Option<String>,
    /// The button that accepts the reading, if that is in doubt.
    pub allowance: Option<Choice>,
    /// The buttons that settle it, if it is about a marked step or a step number.
    pub choices: Vec<Choice>,
}

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct StepView {
    pub name: String,
    pub codes: &'static str,
    pub comment: String,
}

/// A choice that only the user can make.
#[derive(Clone, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Question {
    pub text: String,
    pub note: String,
    pub answers: Vec<Choice>,
}

impl ProgramView {
    /// The desk adds what only it knows: `opening`, `typed` and `has_examples`.
    pub(crate) fn of(program: &OpenProgram, history: &History, player: &Player) -> Self {
        let (document, loaded) = (program.document(), player.loaded());
        let (diagnostics, summary) = document.check().map(|report| (report.diagnostics, report.summary)).unzip();
        let mut diagnostics = diagnostics.unwrap_or_default();
        // What `check` only warns of keeps the program out of the calculator, even if the warning is not wanted.
        if program.is_faulty()
            && let Some(refusal) = document.program().ok().and_then(|read| read.check_angle().err())
        {
            diagnostics.retain(|warning| warning.remedy() != Some(Remedy::NameAngle));
            diagnostics.insert(0, refusal);
        }
        diagnostics.sort_by_key(|diagnostic| (!diagnostic.is_error(), diagnostic.severity() != Severity::Warning));
        let text = Some(document.text.as_str()).filter(|_| document.has_own_spans());
        let source = MarkedSource::of(if program.is_faulty() { &document.text } else { "" });
        let remark = |diagnostic: &Diagnostic| {
            let mark = source.marks().iter().find(|(_, span)| diagnostic.span().as_ref() == Some(span));
            mark.into_iter().fold(Remark::of(diagnostic, text), |remark, (step, _)| remark.about(step))
        };
        let offers_import = source.marks().is_empty() && diagnostics.iter().any(Diagnostic::suggests_import);
        let import = offers_import.then(|| Choice::primary("Import the likeliest reading", Request::Import));
        let named = loaded.origins.named_steps(&loaded.card.program);
        let step = |(step, code): (Step, Code)| StepView {
            name: named.get(&step).map_or(code.to_string(), |named| named.to_string()),
            codes: code.key_codes(player.calculator().model()),
            comment: loaded.origins.get(step).map(|origin| origin.comment.clone()).unwrap_or_default(),
        };
        Self {
            opening: 0,
            typed: 0,
            name: program.name.clone(),
            text: document.text.clone(),
            remarks: diagnostics.iter().map(remark).collect(),
            question: diagnostics.iter().find_map(question),
            choices: import.into_iter().chain(ways_back(document)).collect(),
            can_undo: history.can_go(Direction::Undo),
            can_redo: history.can_go(Direction::Redo),
            has_examples: false,
            summary: summary.flatten().map(|summary| summary.to_string()).unwrap_or_default(),
            legends: UserKey::ALL.map(|key| loaded.legends.get(key).into()).into(),
            passages: Passage::all_of(&loaded.notes),
            board: Board::find(&loaded.notes).map(|board| board.rows).unwrap_or_default(),
            steps: loaded.card.program.numbered_codes().map(step).collect(),
        }
    }
}

impl Remark {
    fn of(diagnostic: &Diagnostic, text: Option<&str>) -> Self {
        let units = |end: usize| Some(text?.get(..end)?.encode_utf16().count());
        let range = diagnostic.span().and_then(|span| units(span.start).zip(units(span.end)));
        let doubt = if let Some(Remedy::Allow(lint)) = diagnostic.remedy() { Doubt::of(lint) } else { None };
        let can_renumber = diagnostic.remedy() == Some(Remedy::Renumber);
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
            allowance: doubt
                .map(|doubt| Choice::plain(format!("Allow {}", doubt.lint()), Request::Allow { doubt, allowed: true })),
            choices: Vec::from_iter(can_renumber.then(|| Choice::plain("Renumber", Request::Format))),
        }
    }

    fn about(self, marked: &MarkedStep) -> Self {
        let button =
            |choice: String| Choice::plain(&choice, Request::Settle { step: marked.step, choice: choice.clone() });
        let choices = marked.choices.iter().map(ToString::to_string).map(button).collect();
        Self { help: Some(marked.reading()), choices, ..self }
    }
}

fn ways_back(document: &Document) -> Vec<Choice> {
    let listing =
        document.listing.map(|_| Choice::plain("Choose another listing", Request::ChooseListing { listing: None }));
    let refusal = |doubt: Doubt| {
        Choice::plain(format!("Stop allowing {}", doubt.lint()), Request::Allow { doubt, allowed: false })
    };
    listing.into_iter().chain(document.allowed.iter().copied().filter_map(Doubt::of).map(refusal)).collect()
}

fn question(diagnostic: &Diagnostic) -> Option<Question> {
    let (text, answers) = match diagnostic.remedy()? {
        Remedy::ChooseListing => {
            let answer = |(words, number)| Choice::plain(words, Request::ChooseListing { listing: Some(number) });
            ("Which listing do you want?", diagnostic.choices().iter().zip(1..).map(answer).collect())
        }
        Remedy::NameModel => {
            let answer = |(words, model)| Choice::plain(words, Request::ChooseKeyCodes { model });
            ("Whose key codes are these?", [("HP-67", ModelName::Hp67), ("HP-97", ModelName::Hp97)].map(answer).into())
        }
        Remedy::NameAngle => {
            let answer = |(words, radians)| Choice::plain(words, Request::ChooseAngle { radians });
            let text = "This program takes π as an angle, and its text states no mode. Which is it meant for?";
            (text, [("Radians", true), ("Degrees", false)].map(answer).into())
        }
        _ => return None,
    };
    Some(Question { text: text.into(), note: String::new(), answers })
}
