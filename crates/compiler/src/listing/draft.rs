//! A program while it is being read: its steps so far, their places, and the faults found.

use std::ops::Range;

use hp67_machine::{Code, Instruction, Operand, Program};

use super::comments;
use super::readings::MOST_PHRASES;
use super::roles::Roles;
use crate::allowance::Allowance;
use crate::compiled::one_line;
use crate::diagnostic::Findings;
use crate::grammar::{Naming, leading_naming};
use crate::word::Word;
use crate::{Compiled, Diagnostic, Filling, Lint, Origin, Outcome, Remedy};

#[derive(Default)]
pub(crate) struct Draft<'t> {
    /// Everything but the steps.
    pub compiled: Compiled,
    pub steps: Vec<DraftStep>,
    pub findings: Findings<'t>,
    /// The part of the text whose lines of comment go with the steps.
    pub commented: Range<usize>,
    /// It is read as source, which may have names.
    pub is_source: bool,
    /// The doubts and warnings that the caller allows, besides those that the text does.
    allowed: Vec<Lint>,
    pub(super) roles: Roles,
    /// How far the written step numbers are off, after one that was wrong.
    offset: isize,
    pub(super) numbers: StepNumbers,
    /// Where source has its step numbers.
    pub number_places: Vec<Range<usize>>,
}

/// What a wrong step number means.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum StepNumbers {
    /// They were copied with the steps, so a line has been lost or repeated.
    #[default]
    Copied,
    /// They are in source, whose author may also have added or removed a line.
    InSource,
    /// Nothing, as they are known to be out of date.
    Ignored,
}

#[derive(Default)]
pub(crate) struct DraftStep {
    /// For a faulty step, what was probably meant, so that the checks can still go on.
    pub code: Option<Code>,
    pub span: Range<usize>,
    pub comment: String,
    /// The declared name that it is written with.
    pub name: Option<String>,
    /// It is a `GSB` that is written as its key alone.
    pub is_bare_call: bool,
    /// Its words are no instruction, so that any code is a guess.
    pub is_unknown: bool,
    /// A key code or a byte says which step it is.
    pub is_coded: bool,
    /// What it may be, if it is marked as still to be checked.
    pub choices: Option<Vec<Filling>>,
}

impl<'t> Draft<'t> {
    /// A step number that leaps further is more likely mistyped.
    const LONGEST_GAP: usize = 6;

    pub fn new(text: &'t str, allowed: &[Lint]) -> Self {
        Self { findings: Findings::new(text), allowed: allowed.to_vec(), ..Self::default() }
    }

    pub fn is_full(&self) -> bool {
        self.findings.is_full() || self.steps.len() > MOST_PHRASES
    }

    /// The number that the next step should have in the text.
    pub fn next_number(&self) -> usize {
        (self.steps.len() + 1).saturating_add_signed(self.offset)
    }

    pub fn last_code(&self) -> Option<Code> {
        self.steps.last()?.code
    }

    /// Whether it declares any. It is then an author's own source, whose faults are no damage for an import to guess at.
    pub fn has_names(&self) -> bool {
        !self.compiled.origins.declarations.is_empty()
    }

    /// The step with a declared name that the words start with, and how many of them it takes.
    pub fn leading_naming<'w>(&self, words: &'w [Word<'w>]) -> Option<(Naming<'w>, usize)> {
        leading_naming(words, &|word| self.compiled.origins.declaration(word).is_some())
    }

    pub fn push(&mut self, code: Option<Code>, span: Range<usize>) -> &mut DraftStep {
        let at = self.steps.len();
        self.steps.push(DraftStep { code, span, ..DraftStep::default() });
        &mut self.steps[at]
    }

    /// `help` may be empty, here and in [`doubt`](Self::doubt).
    pub fn error(&mut self, span: Range<usize>, message: impl Into<String>, help: &str) {
        self.findings.add(span, Diagnostic::error(message).with_any_help((!help.is_empty()).then(|| help.into())));
    }

    /// Adds an error that the user can allow.
    pub fn doubt(&mut self, lint: Lint, span: Range<usize>, message: impl Into<String>, help: &str) {
        if !self.allows(lint, Some(span.clone())) {
            let doubt = Diagnostic::doubt(lint, message);
            self.findings.add(span, doubt.with_any_help((!help.is_empty()).then(|| help.into())));
        }
    }

    /// Whether the caller, a directive or the rest of the line allows it.
    fn allows(&self, lint: Lint, place: Option<Range<usize>>) -> bool {
        let line = || self.findings.text[place?.start..].lines().next();
        self.allowed.contains(&lint)
            || self.compiled.origins.allowed.contains(&lint)
            || line().and_then(Allowance::in_line).is_some_and(|allowance| allowance.allows(lint))
    }

    /// Gives the last step its comment.
    pub fn comment(&mut self, comment: &str) {
        if let Some(step) = self.steps.last_mut() {
            step.comment = one_line(comment);
        }
    }

    /// Adds words that are not an instruction, with what they may have meant.
    pub fn unknown(&mut self, span: Range<usize>, meant: Option<Code>, help: Option<String>) {
        let message = format!("step {:03}: unknown instruction `{}`", self.next_number(), self.findings.quote(&span));
        self.findings.add(span.clone(), Diagnostic::error(message).with_any_help(help).with_replacement(meant));
        self.push(meant, span).is_unknown = true;
    }

    /// Adds a step that is marked as still to be checked.
    pub fn marked(&mut self, span: Range<usize>, choices: Vec<Filling>) {
        let message = format!("step {:03} is still to be checked", self.next_number());
        self.error(span.clone(), message, "look it up, and write the right step in place of `??` and its choices");
        let step = self.push(choices.iter().find_map(|choice| choice.code()), span);
        step.is_unknown = true;
        step.choices = Some(choices);
    }

    /// Adds a step number that has nothing after it.
    pub fn empty(&mut self, place: Range<usize>) {
        self.error(place.clone(), format!("step {:03} has no instruction", self.next_number()), "");
        self.push(None, place);
    }

    /// Checks a number that is written before the next step. Later ones are held against it, so one fault is one error.
    pub fn check_number(&mut self, number: usize, place: Range<usize>) {
        let due = self.next_number();
        let message = match number.checked_sub(due) {
            _ if self.numbers == StepNumbers::Ignored => return,
            Some(0) => return,
            Some(1) => format!("step {due:03} is missing before step {number:03}"),
            Some(_) => format!("steps {due:03} to {:03} are missing before step {number:03}", number - 1),
            None => format!("this step is numbered {number:03}, but {due:03} comes next"),
        };
        let cause = if number > due { "a line is lost" } else { "a line is repeated" };
        let help = format!("compare with the original: {cause}, or its number is mistyped");
        let mut error = Diagnostic::error(message).with_help(help);
        if self.numbers == StepNumbers::InSource {
            error = error.with_remedy(Remedy::Renumber);
        }
        self.findings.add(place.clone(), error);
        // After a short gap, later steps keep their numbers. Anything else leaves no place that a step could fill.
        match number.checked_sub(due) {
            Some(missing @ ..=Self::LONGEST_GAP) => (0..missing).for_each(|_| _ = self.push(None, place.clone())),
            _ => _ = self.push(None, place.start..place.start),
        }
        self.offset += number as isize - self.next_number() as isize;
    }

    /// The program, if every step is known or has a stand-in.
    pub fn program(&self) -> Option<Program> {
        let codes: Vec<_> = self.steps.iter().map(|step| step.code).collect::<Option<_>>()?;
        let program = Program::from_codes(&codes).ok()?;
        // Some exports fill a side or all of memory with R/S.
        let is_padded = codes.len().is_multiple_of(Program::SIDE) && codes.ends_with(&[Instruction::RunStop.into(); 2]);
        let is_meant = self.steps[program.trimmed().codes().len()..].iter().any(|step| !step.comment.is_empty());
        Some(if is_padded && !is_meant { program.trimmed() } else { program })
    }

    fn refuse_excess(&mut self) {
        let Some(first_over) = self.steps.get(Program::CAPACITY) else { return };
        let (total, at_least) = (self.steps.len(), if self.is_full() { "at least " } else { "" });
        let over = total - Program::CAPACITY;
        let message =
            format!("the program has {at_least}{total} steps, {over} more than the 224 that the calculator holds");
        self.error(
            first_over.span.clone(),
            message,
            "this is step 225: shorten the program, or split it over two cards",
        );
    }

    /// Where the other calls are spelled out, one key that looks like a digit was probably read wrong.
    fn doubt_lone_call(&mut self) {
        let is_call = |code: Code| matches!(code.instruction(), Some(Instruction::GoSub(Operand::Direct(_))));
        let calls = || self.steps.iter().zip(1..).filter(|(step, _)| step.code.is_some_and(is_call));
        let [(step, number)] = calls().filter(|(step, _)| step.is_bare_call).collect::<Vec<_>>()[..] else { return };
        let (span, key) = (step.span.clone(), &self.findings.text[step.span.clone()]);
        if let Some((_, digit)) = [("D", 0), ("B", 8)].iter().find(|(letter, _)| *letter == key && calls().count() > 1)
        {
            let message = format!("step {number:03}: `{key}` is taken as `GSB {key}`, but may be a misread {digit}");
            let help = format!("the other calls are spelled out: write `GSB {key}` or `{digit}`");
            self.doubt(Lint::DoubtfulStep, span, message, &help);
        }
    }

    pub fn finish(mut self) -> Outcome<Compiled> {
        self.doubt_lone_call();
        if !self.has_names() {
            self.findings.list = self.findings.list.drain(..).map(Diagnostic::for_import).collect();
        }
        self.refuse_excess();
        self.compiled.card.program = self.program().unwrap_or_default();
        self.steps.truncate(self.compiled.card.program.codes().len());
        let origin = |DraftStep { span, comment, name, .. }| Origin { span, comment, name, heading: Vec::new() };
        let origins = &mut self.compiled.origins;
        origins.steps = self.steps.drain(..).map(origin).collect();
        origins.closing = comments::place(self.findings.text, self.commented.clone(), &mut origins.steps);
        let mut findings = std::mem::take(&mut self.findings.list);
        findings.retain(|finding| !finding.lint().is_some_and(|lint| self.allows(lint, finding.span())));
        Outcome::new(self.compiled, findings)
    }
}
