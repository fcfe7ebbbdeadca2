//! Warnings about what is legal but suspicious. Each has a file of its own, with its tests.

mod deep_calls;
mod finding;
mod lost_value;
mod missing_label;
mod pi_in_degrees;
mod routine;
mod shadowed_label;
mod shortening;
mod spare_code;
mod split_number;
mod summary;
mod unreachable;
mod untested_flag;
mod unused_label;

use hp67_analysis::Analysis;
use hp67_machine::{Instruction, Program};

use self::finding::Finding;
use self::pi_in_degrees::StartingAngle;
pub use self::routine::Routine;
pub use self::summary::Summary;
use crate::listing::with_draft;
use crate::{Compiled, Diagnostic, ReadOptions, bytecode};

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

fn findings(analysis: &Analysis, angle: StartingAngle) -> Vec<Finding> {
    let always = [unreachable::check, deep_calls::check, spare_code::check, lost_value::check];
    let mut findings: Vec<_> = always.iter().flat_map(|check| check(analysis)).collect();
    findings.extend(pi_in_degrees::check(analysis, angle));
    // A card that is merged may bring any label, branch or test.
    if !analysis.flow().program().contains(Instruction::Merge) {
        let of_whole_program = [missing_label::check, unused_label::check, shadowed_label::check, untested_flag::check];
        findings.extend(of_whole_program.iter().flat_map(|check| check(analysis)));
    }
    findings.sort_by_key(|&(step, _)| step);
    findings
}

/// Reads a file as [`read`](crate::read) does, and checks its steps too.
pub fn check(file: &[u8], options: &ReadOptions) -> Report {
    let refusal = |error| Report { diagnostics: vec![error], summary: None, routines: Vec::new() };
    if bytecode::is_bytecode(file) {
        return bytecode::decode(file).map_or_else(refusal, |compiled| Report::as_asked(&compiled, options));
    }
    let checked = with_draft(file, options, |mut draft| {
        let analysis = draft.program().as_ref().map(Analysis::of);
        if let Some(analysis) = &analysis {
            let spans: Vec<_> = draft.steps.iter().map(|step| step.span.clone()).collect();
            let of_steps = findings(analysis, StartingAngle::of(&draft.compiled));
            for (step, finding) in of_steps.into_iter().chain(split_number::check(analysis.flow().program(), &spans)) {
                draft.findings.add(spans[step.number() - 1].clone(), finding);
            }
        }
        let codes: Option<Vec<_>> = draft.steps.iter().map(|step| step.code).collect();
        let codes = draft.program().map(|program| program.codes().to_vec()).or(codes).unwrap_or_default();
        let is_guessed = draft.steps.iter().any(|step| step.is_unknown) || draft.is_full();
        if (options.shortening || codes.len() > Program::CAPACITY) && !is_guessed && !codes.is_empty() {
            shortening::add_notes(&codes, &mut draft);
        }
        let outcome = draft.finish();
        let summary = outcome.value.and(analysis).as_ref().map(Summary::of);
        Report { diagnostics: outcome.diagnostics, summary, routines: Routine::all_of(&codes) }
    });
    checked.unwrap_or_else(refusal)
}

impl Report {
    /// Checks steps alone, whatever mode they start in.
    pub fn of(program: &Program) -> Self {
        Self::of_steps(program, StartingAngle::Other)
    }

    /// Checks a program that has no text, such as one from a card.
    pub fn of_compiled(compiled: &Compiled) -> Self {
        Self::of_steps(&compiled.card.program, StartingAngle::of(compiled))
    }

    /// The same, with the rewrites that save steps if the options ask for them.
    pub fn as_asked(compiled: &Compiled, options: &ReadOptions) -> Self {
        let mut report = Self::of_compiled(compiled);
        if options.shortening {
            report
                .diagnostics
                .extend(shortening::notes(compiled.card.program.codes()).into_iter().map(|(_, note)| note));
        }
        report
    }

    fn of_steps(program: &Program, angle: StartingAngle) -> Self {
        let analysis = Analysis::of(program);
        let diagnostics = findings(&analysis, angle).into_iter().map(|(_, finding)| finding).collect();
        Self { diagnostics, summary: Some(Summary::of(&analysis)), routines: Routine::all_of(program.codes()) }
    }
}
