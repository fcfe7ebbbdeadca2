//! Warnings about what is legal but suspicious. Each has a file of its own, with its tests.

mod deep_calls;
mod finding;
mod flow;
mod missing_label;
mod routine;
mod spare_code;
mod summary;
mod unreachable;
mod untested_flag;
mod unused_label;

use hp67_machine::{Instruction, Program};

use self::finding::Finding;
pub use self::routine::Routine;
pub use self::summary::Summary;
use crate::listing::with_draft;
use crate::{Diagnostic, ReadOptions, bytecode};

/// All that is to be said about a program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The errors and warnings of reading it, and the warnings about its steps.
    pub diagnostics: Vec<Diagnostic>,
    /// What it uses, unless it has errors.
    pub summary: Option<Summary>,
    /// Its routines, if all its steps are known, even where they are too many.
    pub routines: Vec<Routine>,
}

fn findings(program: &Program) -> Vec<Finding> {
    let mut findings = [unreachable::check(program), deep_calls::check(program), spare_code::check(program)].concat();
    // A card that is merged may bring any label, branch or test.
    if !program.contains(Instruction::Merge) {
        findings.extend(
            [missing_label::check, unused_label::check, untested_flag::check].iter().flat_map(|check| check(program)),
        );
    }
    findings.sort_by_key(|&(step, _)| step);
    findings
}

/// Reads a file as [`read`](crate::read) does, and checks its steps too.
pub fn check(file: &[u8], options: &ReadOptions) -> Report {
    let refusal = |error| Report { diagnostics: vec![error], summary: None, routines: Vec::new() };
    if bytecode::is_bytecode(file) {
        return bytecode::decode(file).map_or_else(refusal, |compiled| Report::of(&compiled.card.program));
    }
    let checked = with_draft(file, options, |mut draft| {
        for (step, finding) in draft.program().iter().flat_map(findings) {
            draft.findings.add(draft.steps[step.number() - 1].span.clone(), finding);
        }
        let codes: Option<Vec<_>> = draft.steps.iter().map(|step| step.code).collect();
        let codes = draft.program().map(|program| program.codes().to_vec()).or(codes).unwrap_or_default();
        let outcome = draft.finish();
        let summary = outcome.value.map(|compiled| Summary::of(&compiled.card.program));
        Report { diagnostics: outcome.diagnostics, summary, routines: Routine::all_of(&codes) }
    });
    checked.unwrap_or_else(refusal)
}

impl Report {
    /// Checks a program that has no text, such as one from a card.
    pub fn of(program: &Program) -> Self {
        let diagnostics = findings(program).into_iter().map(|(_, finding)| finding).collect();
        Self { diagnostics, summary: Some(Summary::of(program)), routines: Routine::all_of(program.codes()) }
    }
}
