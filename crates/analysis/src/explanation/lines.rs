//! Statements as lines, each with its steps and their comments.

use hp67_machine::Step;

use super::notation::{Spelling, number};
use super::words::{listed, one_line, step_span};
use crate::form::{Anchor, BasicBlock, LoopKind, Procedure, Statement, StatementKind};
use crate::set::Set;

/// An `if` with one statement stands on one line, if that is no longer than this.
const LONGEST_IF: usize = 76;

/// One line of a [`Chapter`](crate::Chapter).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExplainedLine {
    /// How many `if`s and loops are around it.
    pub depth: usize,
    /// Such as `R7 = (R9 + RB) / 2`.
    pub text: String,
    /// The steps that it stands for. A line such as `else:` has none.
    pub steps: Set<Step>,
    /// The author's comments beside those steps, or nothing.
    pub comment: String,
    /// The author's lines of comment above those steps.
    pub heading: Vec<String>,
}

impl ExplainedLine {
    /// Its steps in short, such as `009-012 041`.
    pub fn step_span(&self) -> String {
        step_span(self.steps)
    }
}

struct LineWriter<'a> {
    spelling: &'a Spelling<'a>,
    anchors: Vec<Anchor>,
    lines: Vec<ExplainedLine>,
}

pub(super) fn of_body(spelling: &Spelling, procedure: &Procedure) -> Vec<ExplainedLine> {
    let mut writer = LineWriter { spelling, anchors: Vec::new(), lines: Vec::new() };
    for statement in &procedure.body {
        statement.walk(&mut |statement| {
            if let StatementKind::Anchor(anchor) = statement.kind {
                writer.anchors.push(anchor);
            }
        });
    }
    writer.statements(&procedure.body, 0);
    annotate(writer.lines.iter_mut().collect(), spelling, procedure);
    writer.lines
}

/// The lines of each block.
pub(super) fn of_blocks(spelling: &Spelling, procedure: &Procedure) -> Vec<Vec<ExplainedLine>> {
    let line = |statement: &Statement| ExplainedLine {
        text: spelling.statement(&statement.kind),
        steps: statement.steps,
        ..ExplainedLine::default()
    };
    let lines = |block: &BasicBlock| block.statements.iter().map(line).collect();
    let mut blocks: Vec<Vec<_>> = procedure.blocks.iter().map(lines).collect();
    annotate(blocks.iter_mut().flatten().collect(), spelling, procedure);
    blocks
}

impl LineWriter<'_> {
    fn line(&mut self, depth: usize, steps: Set<Step>, text: String) {
        self.lines.push(ExplainedLine { depth, text, steps, ..ExplainedLine::default() });
    }

    fn statements(&mut self, statements: &[Statement], depth: usize) {
        if statements.is_empty() {
            self.line(depth, Set::default(), "do nothing".into());
        }
        statements.iter().for_each(|statement| self.statement(statement, depth));
    }

    fn statement(&mut self, statement: &Statement, depth: usize) {
        let steps = statement.steps;
        match &statement.kind {
            StatementKind::If(..) => self.branches("if", statement, depth),
            StatementKind::Loop(kind, body) => {
                let head = match kind {
                    LoopKind::Endless => "loop:".into(),
                    LoopKind::While(condition) => format!("while {}:", self.spelling.condition(condition)),
                    LoopKind::Until(..) => "repeat:".into(),
                    LoopKind::CountDown(first) => format!("for I = {} down to 1:", number(*first)),
                };
                self.line(depth, steps, head);
                self.statements(body, depth + 1);
                if let LoopKind::Until(condition, steps) = kind {
                    self.line(depth, *steps, format!("until {}", self.spelling.condition(condition)));
                }
            }
            StatementKind::Anchor(anchor) => self.line(depth, steps, format!("{}:", self.place(*anchor))),
            StatementKind::GoTo(anchor) => self.line(depth, steps, format!("goto {}", self.place(*anchor))),
            kind => self.line(depth, steps, self.spelling.statement(kind)),
        }
    }

    fn branches(&mut self, word: &str, statement: &Statement, depth: usize) {
        let StatementKind::If(condition, then, otherwise) = &statement.kind else { return };
        self.line(depth, statement.steps, format!("{word} {}:", self.spelling.condition(condition)));
        self.statements(then, depth + 1);
        let is_plain = |branch: &[Statement]| matches!(branch, [only] if !matches!(only.kind, StatementKind::If(..) | StatementKind::Loop(..)));
        let is_short = is_plain(then) && (otherwise.is_empty() || is_plain(otherwise)) && self.join_last_two();
        match &otherwise[..] {
            [] => {}
            [next @ Statement { kind: StatementKind::If(..), .. }] => self.branches("else if", next, depth),
            _ => {
                self.line(depth, Set::default(), "else:".into());
                self.statements(otherwise, depth + 1);
                if is_short {
                    self.join_last_two();
                }
            }
        }
    }

    /// Says whether they fit one line.
    fn join_last_two(&mut self) -> bool {
        let [.., head, only] = &mut self.lines[..] else { return false };
        let fits = head.text.len() + only.text.len() < LONGEST_IF;
        if fits {
            head.text = format!("{} {}", head.text, only.text);
            head.steps |= only.steps;
            self.lines.pop();
        }
        fits
    }

    /// `step 145 (LBL 5)`, with a prime for each earlier place that has the same step.
    fn place(&self, anchor: Anchor) -> String {
        let primes =
            self.anchors.iter().filter(|other| other.step == anchor.step && other.block < anchor.block).count();
        let label = self.spelling.label(anchor.step).map(|label| format!(" ({label})")).unwrap_or_default();
        format!("step {}{}{label}", anchor.step, "'".repeat(primes))
    }
}

/// Gives the steps that have left no statement to their neighbours' lines, and each line its comments.
fn annotate(mut lines: Vec<&mut ExplainedLine>, spelling: &Spelling, procedure: &Procedure) {
    let placed = lines.iter().fold(Set::default(), |steps, line| steps | line.steps);
    for step in (procedure.steps - placed).iter() {
        let is_label = spelling.flow.label(step).is_some();
        let before = placed.iter().filter(|&other| other < step).last();
        let after = placed.iter().find(|&other| other > step);
        let neighbour = if is_label { after.or(before) } else { before.or(after) };
        let line = lines.iter_mut().find(|line| neighbour.is_none_or(|neighbour| line.steps.contains(neighbour)));
        line.into_iter().for_each(|line| line.steps |= step.into());
    }
    // The heading of the first step is the chapter's.
    let mut headed = Set::from(procedure.start);
    for line in lines {
        let annotations = spelling.annotations;
        line.comment = listed(
            line.steps.iter().filter_map(|step| annotations.comments.get(&step)).map(|text| one_line(text)),
            "; ",
        );
        let headings = (line.steps - headed).iter().filter_map(|step| annotations.headings.get(&step));
        line.heading = headings.flatten().map(|text| one_line(text)).collect();
        headed |= line.steps;
    }
}
