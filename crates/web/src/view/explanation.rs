//! The explanation of the program, as the Explain tab shows it.

use hp67_analysis::{Chapter, ExplainedLine, UsesTable};
use hp67_compiler::Compiled;
use hp67_machine::{Step, UserKey};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct ExplanationView {
    /// The keys to which it can be narrowed, and the one to which it is.
    pub keys: Vec<&'static str>,
    pub key: Option<&'static str>,
    pub chapters: Vec<ChapterView>,
    /// The rows of each table, of which the first has the titles.
    pub tables: Vec<Vec<Vec<String>>>,
    pub glossary: Vec<&'static str>,
    /// SVG, in which each box lists its steps in `data-steps`.
    pub picture: String,
    /// Each step with its number, from 001.
    pub steps: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct ChapterView {
    pub title: String,
    pub summary: Vec<String>,
    pub lines: Vec<FormulaView>,
}

/// A line of formulas, or a line of comment, which has only that.
#[derive(Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct FormulaView {
    pub depth: usize,
    pub text: String,
    pub comment: String,
    pub steps: Vec<usize>,
    /// The first of them, with three digits.
    pub first: String,
}

impl ExplanationView {
    /// A key that the program lacks narrows nothing.
    pub(crate) fn of(program: &Compiled, key: Option<UserKey>) -> Self {
        let steps = &program.card.program;
        let keys = UserKey::ALL.into_iter().filter(|key| steps.find_label(key.label(), Step::FIRST).is_some());
        let key = keys.clone().find(|&own| Some(own) == key);
        let explanation = program.explain(key);
        let rows = |table: &UsesTable| {
            [table.titles.map(String::from)].iter().chain(&table.rows).map(|row| row.to_vec()).collect()
        };
        Self {
            keys: keys.map(UserKey::name).collect(),
            key: key.map(UserKey::name),
            chapters: explanation.chapters.iter().map(ChapterView::of).collect(),
            tables: explanation.tables.iter().map(rows).collect(),
            picture: explanation.picture(),
            glossary: explanation.glossary,
            steps: steps.numbered_codes().map(|(step, code)| format!("{step} {code}")).collect(),
        }
    }
}

impl ChapterView {
    fn of(chapter: &Chapter) -> Self {
        let comment = |depth, text: &String| FormulaView { depth, comment: text.clone(), ..FormulaView::default() };
        let mut lines: Vec<_> = chapter.heading.iter().map(|text| comment(0, text)).collect();
        for ExplainedLine { depth, text, steps, comment: beside, heading, .. } in &chapter.lines {
            lines.extend(heading.iter().map(|text| comment(*depth, text)));
            lines.push(FormulaView {
                text: text.clone(),
                steps: steps.iter().map(Step::number).collect(),
                first: steps.first().map(|step| step.to_string()).unwrap_or_default(),
                ..comment(*depth, beside)
            });
        }
        Self { title: chapter.title.clone(), summary: chapter.summary.clone(), lines }
    }
}
