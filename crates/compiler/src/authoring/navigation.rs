//! From a branch to its label, and from a register, flag, label or name to its uses.

use std::ops::Range;

use hp67_analysis::{Analysis, Targets, Uses};
use hp67_machine::{Code, Instruction, Label, Operand, Program, Register, Step};

use super::manuscript::Manuscript;
use super::term::Term;

/// A place where something is used or declared.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mention {
    /// The step, or the name in its declaration.
    pub span: Range<usize>,
    /// It is a declaration or a label.
    pub is_definition: bool,
}

impl Manuscript<'_> {
    /// The labels that the branch at this byte leads to, or else the declaration of the name there.
    pub fn definitions(&self, at: usize) -> Vec<Range<usize>> {
        let at = self.plain.plain_place(at);
        let term = self.term_at(at);
        let labels = term.into_iter().flat_map(|term| self.targets(term)).filter_map(|number| self.term_of(number));
        let mut spans: Vec<_> = labels.map(|label| &label.span).collect();
        if spans.is_empty() {
            let declaration = term.and_then(|term| self.declaration_in(term)).or(self.declaration_at(at));
            spans.extend(declaration.map(|declaration| &declaration.span));
        }
        spans.into_iter().map(|span| self.plain.written_span(span)).collect()
    }

    /// Every mention of the register, flag, label or constant at this byte, in the order of the text.
    pub fn mentions(&self, at: usize) -> Vec<Mention> {
        let at = self.plain.plain_place(at);
        let term = self.term_at(at);
        let declaration = term.and_then(|term| self.declaration_in(term)).or(self.declaration_at(at));
        let named = self.terms.iter().filter(|term| declaration.is_some_and(|declaration| term.uses(declaration)));
        let related = term.or(named.clone().next()).map(|term| self.related_steps(term)).unwrap_or_default();

        let terms = related.into_iter().filter_map(|number| self.term_of(number)).chain(named);
        let steps = terms.map(|term| (&term.span, matches!(term.instruction(), Some(Instruction::Label(_)))));
        let all = steps.chain(declaration.map(|declaration| (&declaration.span, true)));
        let mut mentions: Vec<Mention> =
            all.map(|(span, is_definition)| Mention { span: self.plain.written_span(span), is_definition }).collect();
        mentions.sort_by_key(|mention| mention.span.start);
        mentions.dedup();
        mentions
    }

    /// The numbers of the steps that a term branches to, as far as they are known.
    pub(super) fn targets(&self, term: &Term) -> Vec<usize> {
        let codes = self.codes();
        match term.instruction() {
            Some(Instruction::GoTo(Operand::Indirect) | Instruction::GoSub(Operand::Indirect)) => {
                let targets = analysis_of(&codes).and_then(|known| known.flow().targets(Step::new(term.number)?));
                let Some(Targets::Known(steps)) = targets else { return Vec::new() };
                steps.iter().map(Step::number).collect()
            }
            _ => Vec::from_iter(direct_target(&codes, term.number)),
        }
    }

    fn related_steps(&self, term: &Term) -> Vec<usize> {
        let Some(instruction) = term.instruction() else { return Vec::new() };
        let codes = self.codes();
        let analysis = analysis_of(&codes);
        let numbers = || 1..=codes.len();
        if let Some(label) = label_in(instruction) {
            let place = if instruction == Instruction::Label(label) {
                Some(term.number)
            } else {
                direct_target(&codes, term.number)
            };
            let mentions_label = |&number: &usize| codes[number - 1].instruction().and_then(label_in) == Some(label);
            let leads_there = |&number: &usize| place == Some(number) || place == direct_target(&codes, number);
            let known = analysis.zip(place.and_then(Step::new)).map(|(known, place)| known.flow().branches_to(place));
            let with_indirect = known.into_iter().flat_map(|steps| Vec::from_iter(steps.iter().map(Step::number)));
            return numbers().filter(mentions_label).filter(leads_there).chain(with_indirect).collect();
        }
        let Some((analysis, step)) = analysis.zip(Step::new(term.number)) else {
            // A program that is too long cannot be followed, so only what is written counts.
            let register = register_in(instruction);
            let has_it = |&number: &usize| codes[number - 1].instruction().and_then(register_in) == register;
            return numbers().filter(has_it).filter(|_| register.is_some()).collect();
        };
        let usage = analysis.usage();
        let all = usage.registers.values().chain(usage.flags.values()).map(Uses::steps);
        let sharing = all.filter(|steps| steps.contains(step) && !usage.wholesale.contains(step));
        sharing.flat_map(|steps| Vec::from_iter(steps.iter().map(Step::number))).collect()
    }
}

fn analysis_of(codes: &[Code]) -> Option<Analysis> {
    Program::from_codes(codes).ok().map(|program| Analysis::of(&program))
}

/// The label that the branch at a step names. Unlike the flow graph, it needs no program that fits the calculator.
fn direct_target(codes: &[Code], number: usize) -> Option<usize> {
    let branch = codes.get(number - 1)?.instruction().filter(|step| !matches!(step, Instruction::Label(_)))?;
    let label = Instruction::Label(label_in(branch)?);
    (number + 1..=codes.len()).chain(1..number).find(|&other| codes[other - 1] == label)
}

fn label_in(instruction: Instruction) -> Option<Label> {
    match instruction {
        Instruction::Label(label)
        | Instruction::GoTo(Operand::Direct(label))
        | Instruction::GoSub(Operand::Direct(label)) => Some(label),
        _ => None,
    }
}

fn register_in(instruction: Instruction) -> Option<Register> {
    match instruction {
        Instruction::Store(Operand::Direct(register)) | Instruction::Recall(Operand::Direct(register)) => {
            Some(register.into())
        }
        Instruction::StoreArithmetic(_, Operand::Direct(register)) => Some(register.into()),
        _ => None,
    }
}
