//! One procedure, explained.

use std::collections::BTreeSet;

use hp67_machine::{Instruction, Label, Register, Step};

use super::lines::{self, ExplainedLine};
use super::notation::Spelling;
use super::words::{listed, one_line, step_ranges, step_span};
use crate::analysis::Analysis;
use crate::data::Usage;
use crate::form::{BasicBlock, Call, Callee, Procedure, Purpose, StatementKind};
use crate::set::Set;
use crate::stack::Level;

/// What a key, a subroutine or another part of a program does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Chapter {
    /// What the formulas call it, such as `key_A` or `sub_1`.
    pub name: String,
    /// That name with what it takes, and the key's legend or the reason for it: `key_A(Y, X)  Add`.
    pub title: String,
    /// Why the program comes there.
    pub purpose: Purpose,
    /// Its first step.
    pub start: Step,
    /// The label there, if it is one.
    pub label: Option<Label>,
    /// Its own steps.
    pub steps: Set<Step>,
    /// The levels of the stack that it takes, X last.
    pub takes: Vec<Level>,
    /// The levels in which it leaves results, X last.
    pub leaves: Vec<Level>,
    /// The steps that print, here and in all that it calls.
    pub prints: Set<Step>,
    /// The names of those that it calls or goes on with.
    pub calls: Vec<String>,
    /// The registers and flags that it uses, with all that it calls.
    pub usage: Usage,
    /// All that in up to three lines.
    pub summary: Vec<String>,
    /// The author's lines of comment above its first step.
    pub heading: Vec<String>,
    /// Its steps as formulas.
    pub lines: Vec<ExplainedLine>,
    pub(super) boxes: Vec<FlowBox>,
}

/// A stretch without branches, for the picture.
#[derive(Clone, Debug)]
pub(super) struct FlowBox {
    /// Its label and steps.
    pub caption: String,
    pub steps: Set<Step>,
    pub lines: Vec<ExplainedLine>,
    /// Of two, the first follows if the last line holds.
    pub successors: Vec<usize>,
}

impl Chapter {
    pub(super) fn new(analysis: &Analysis, spelling: &Spelling, index: usize) -> Self {
        let procedure = &spelling.procedures[index];
        let (name, takes, usage) =
            (spelling.procedure(index), as_keyed(procedure.takes), analysis.usage_from(procedure.start));
        let prints = |&step: &Step| {
            let instruction = analysis.flow().program().code(step).instruction();
            matches!(instruction, Some(Instruction::PrintX | Instruction::PrintStack | Instruction::PrintRegisters))
        };
        let heading = spelling.annotations.headings.get(&procedure.start).into_iter().flatten();
        let boxes = procedure.blocks.iter().zip(lines::of_blocks(spelling, procedure));
        let leaves = leaves(spelling.procedures, index);
        // A key may return LSTX to a routine that calls it, but that is no result for the user.
        let unseen = if matches!(procedure.purpose, Purpose::Key(_)) { Level::LastX.into() } else { Set::default() };
        let mut chapter = Self {
            title: format!("{name}({})  {}", listed(&takes, ", "), reason(spelling, procedure)).trim_end().into(),
            name,
            purpose: procedure.purpose,
            start: procedure.start,
            label: procedure.label,
            steps: procedure.steps,
            takes,
            leaves: as_keyed(leaves.unwrap_or_default() - unseen),
            prints: usage.steps.iter().filter(prints).collect(),
            calls: procedure.leads_to.iter().map(|&other| spelling.procedure(other)).collect(),
            usage,
            summary: Vec::new(),
            heading: heading.map(|text| one_line(text)).collect(),
            lines: lines::of_body(spelling, procedure),
            boxes: boxes.map(|(block, lines)| FlowBox::new(spelling, block, lines)).collect(),
        };
        let summary =
            [chapter.stack_and_calls(leaves.is_some())].into_iter().chain(chapter.registers_and_flags(spelling));
        chapter.summary = summary.filter(|line| !line.is_empty()).collect();
        chapter
    }

    /// `steps 001-012 041-045`
    pub fn step_ranges(&self) -> String {
        let plural = if self.steps.iter().count() == 1 { "" } else { "s" };
        format!("step{plural} {}", step_ranges(self.steps))
    }

    fn stack_and_calls(&self, comes_back: bool) -> String {
        let is_untouched = comes_back && self.leaves.is_empty() && matches!(self.purpose, Purpose::Key(_));
        clauses([
            ("takes", if self.takes.is_empty() { "nothing from the stack".into() } else { listed(&self.takes, ", ") }),
            ("leaves", if is_untouched { "X as it was".into() } else { listed(&self.leaves, ", ") }),
            ("leaves", if self.usage.leaves_banks_swapped { "the banks swapped" } else { "" }.into()),
            ("prints at", listed(self.prints.iter(), " ")),
            ("calls", self.calls.join(", ")),
        ])
    }

    fn registers_and_flags(&self, spelling: &Spelling) -> [String; 2] {
        let usage = &self.usage;
        let list = |registers: Set<Register>, unknown: Set<Step>| {
            let named = register_ranges(spelling, registers);
            match (named.is_empty(), unknown.is_empty() && !usage.is_incomplete) {
                (_, true) => named,
                (true, false) => "through (i)".into(),
                (false, false) => format!("{named}, and others through (i)"),
            }
        };
        let flags = usage.needed_flags.iter().map(|flag| format!(" F{flag}"));
        let needs = register_ranges(spelling, usage.needed_registers) + &flags.collect::<String>();
        let reads = ("reads", list(usage.reads(), usage.unknown_registers.reads));
        let writes = ("writes", list(usage.writes(), usage.unknown_registers.writes));
        [clauses([reads, writes]), clauses([("needs from before:", needs.trim_start().into())])]
    }
}

impl FlowBox {
    fn new(spelling: &Spelling, block: &BasicBlock, lines: Vec<ExplainedLine>) -> Self {
        let steps = lines.iter().fold(Set::default(), |steps, line| steps | line.steps);
        let span = if steps.is_empty() { block.start.to_string() } else { step_span(steps) };
        let caption = listed([span].into_iter().chain(spelling.label(block.start)), "  ");
        Self { caption, steps, lines, successors: block.successors.clone() }
    }
}

fn as_keyed(levels: Set<Level>) -> Vec<Level> {
    Level::AS_KEYED.into_iter().filter(|&level| levels.contains(level)).collect()
}

/// Each verb that has an object.
fn clauses<const N: usize>(clauses: [(&str, String); N]) -> String {
    listed(
        clauses.into_iter().filter(|(_, object)| !object.is_empty()).map(|(verb, object)| format!("{verb} {object}")),
        "; ",
    )
}

fn reason(spelling: &Spelling, procedure: &Procedure) -> String {
    match procedure.purpose {
        Purpose::Key(key) => {
            let legend = spelling.annotations.legends.get(&key).map(|legend| one_line(legend));
            let has_name = spelling.annotations.label_names.contains_key(&procedure.start);
            listed(has_name.then(|| format!("key {key}")).into_iter().chain(legend), ": ")
        }
        Purpose::Top => "R/S from the top of memory".into(),
        Purpose::Subroutine => "subroutine".into(),
        Purpose::IndirectTarget => "reached through I".into(),
        Purpose::Shared => "shared by several routines".into(),
        Purpose::Unreached => "no key is known to lead here".into(),
    }
}

/// The levels that a procedure and those that it goes on with return, unless it never ends.
fn leaves(procedures: &[Procedure], index: usize) -> Option<Set<Level>> {
    let (mut levels, mut seen, mut open) = (None, BTreeSet::new(), vec![index]);
    while let Some(index) = open.pop() {
        let statements = procedures[index].blocks.iter().flat_map(|block| &block.statements);
        for statement in seen.insert(index).then_some(statements).into_iter().flatten() {
            match &statement.kind {
                StatementKind::Return(stack) | StatementKind::End(stack) => {
                    levels.get_or_insert_with(Set::default).extend(stack.iter().map(|&(level, _)| level));
                }
                StatementKind::GoOn(Call { callee: Callee::Procedure(other), .. }) => open.push(*other),
                StatementKind::GoOn(_) => _ = levels.get_or_insert_with(Set::default).insert(Level::X),
                _ => {}
            }
        }
    }
    levels
}

/// `R0-R4 R9 S4 RA`
fn register_ranges(spelling: &Spelling, registers: Set<Register>) -> String {
    let group = |register: Register| (register as usize / 10, register == Register::I);
    let has_name = |register| spelling.annotations.register_names.contains_key(&register);
    let joins = |&a: &Register, &b: &Register| {
        a as usize + 1 == b as usize && group(a) == group(b) && !has_name(a) && !has_name(b)
    };
    let registers: Vec<_> = registers.iter().collect();
    let series = registers.chunk_by(joins).map(|series| match series {
        [first, _, .., last] => format!("{first}-{last}"),
        _ => listed(series.iter().map(|&register| spelling.register(register)), " "),
    });
    listed(series, " ")
}
