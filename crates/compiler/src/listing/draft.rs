//! A program while it is being read: its steps so far, their places, and the faults found.

use std::ops::Range;

use hp67_machine::{Instruction, Program};

use crate::diagnostic::Findings;
use crate::{Compiled, Diagnostic, Lint, Outcome};

pub(crate) struct Draft<'t> {
    /// Everything but the steps.
    pub compiled: Compiled,
    pub steps: Vec<DraftStep>,
    pub findings: Findings<'t>,
    /// The warnings that `@allow` switches off.
    pub allowed: Vec<Lint>,
}

pub(crate) struct DraftStep {
    /// For a faulty step, what was probably meant, so that the checks can still go on.
    pub instruction: Option<Instruction>,
    pub span: Range<usize>,
}

impl<'t> Draft<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { compiled: Compiled::default(), steps: Vec::new(), findings: Findings::new(text), allowed: Vec::new() }
    }

    pub fn next_number(&self) -> usize {
        self.steps.len() + 1
    }

    pub fn push(&mut self, instruction: Option<Instruction>, span: Range<usize>) {
        if self.steps.len() == Program::CAPACITY {
            let error = Diagnostic::error("this is step 225, and the calculator holds 224");
            self.findings.add(span.clone(), error.with_help("shorten the program, or split it over two cards"));
        }
        // A colon parts columns, but inside a step it is the sign for division of some countries.
        let has_operand = instruction.is_some_and(|instruction| instruction.name().contains(' '));
        if has_operand && self.findings.text[span.clone()].contains(':') {
            self.unknown(self.next_number(), span.clone(), Some("division is written `/`".into()));
        }
        self.steps.push(DraftStep { instruction, span });
    }

    /// Reports words that are not an instruction.
    pub fn unknown(&mut self, step: usize, span: Range<usize>, help: Option<String>) {
        let message = format!("step {step:03}: unknown instruction `{}`", self.findings.quote(&span));
        self.findings.add(span, Diagnostic::error(message).with_any_help(help));
    }

    /// The program, if every step is known or has a stand-in.
    pub fn program(&self) -> Option<Program> {
        let steps: Vec<_> = self.steps.iter().map(|step| step.instruction).collect::<Option<_>>()?;
        let program = Program::new(&steps).ok()?;
        // Some exports fill a side or all of memory with R/S.
        let is_padded = steps.len().is_multiple_of(Program::SIDE) && steps.ends_with(&[Instruction::RunStop; 2]);
        Some(if is_padded { program.trimmed() } else { program })
    }

    pub fn finish(mut self) -> Outcome<Compiled> {
        self.compiled.card.program = self.program().unwrap_or_default();
        let lines: Vec<&str> =
            if self.findings.list.is_empty() { Vec::new() } else { self.findings.text.lines().collect() };
        self.findings.list.retain(|finding| {
            let Some(lint) = finding.lint() else { return true };
            let line = finding.position().and_then(|(line, _)| lines.get(line - 1));
            !self.allowed.contains(&lint) && !line.is_some_and(|line| allows(line, lint))
        });
        Outcome::new(self.compiled, self.findings.list)
    }
}

/// Whether a line says `allow(name)`.
fn allows(line: &str, lint: Lint) -> bool {
    let names = line.split_once("allow(").and_then(|(_, rest)| rest.split_once(')'));
    names.is_some_and(|(names, _)| names.split(',').any(|name| name.trim() == lint.name()))
}
