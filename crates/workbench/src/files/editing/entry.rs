//! Where each step is written, and what is to become of it.

use std::ops::Range;

use hp67_compiler::{Compiled, Hole, Remains};
use hp67_machine::{Code, Instruction, Model, Step};

/// A change of one step. Steps are counted from 0, as they were before any change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepEdit {
    Replace(usize, Code),
    /// Before this step.
    Insert(usize, Code),
    Delete(usize),
}

/// One of the ways in which a listing states a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Number,
    Name,
    Keys(Model),
    Byte,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub role: Role,
    pub span: Range<usize>,
}

/// One step as it is written, or the digits of one number. Its ranges count bytes of its line.
#[derive(Debug)]
pub struct Entry<'t> {
    pub line_index: usize,
    pub line: &'t str,
    /// It has the line to itself.
    pub is_alone: bool,
    /// Its own part of the line, with any comment.
    pub cell: Range<usize>,
    /// What the reader took it from: its name, or else its codes. A bare step number has none.
    pub word: Option<Range<usize>>,
    pub number: Option<Range<usize>>,
    /// All that states the step, from left to right.
    pub fields: Vec<Field>,
    pub comment: &'t str,
    /// It could not be read, so `was` is only a guess.
    pub is_hole: bool,
    /// It has a declared name in it.
    pub is_named: bool,
    pub was: Vec<Code>,
    pub now: Vec<Code>,
    /// The new steps that follow it.
    pub added: Vec<Code>,
    first_step: usize,
}

impl<'t> Entry<'t> {
    /// What is rewritten with it: the whole line, unless it shares that.
    pub fn frame(&self) -> Range<usize> {
        if self.is_alone { 0..self.line.len() } else { self.cell.clone() }
    }

    /// Its step, if it is one that was read.
    pub fn only_step(&self) -> Option<Code> {
        if let (&[code], false) = (&self.was[..], self.is_hole) { Some(code) } else { None }
    }

    pub fn field(&self, role: Role) -> Option<&Field> {
        self.fields.iter().find(|field| field.role == role)
    }

    pub fn name(&self) -> Option<&'t str> {
        self.field(Role::Name).map(|field| &self.line[field.span.clone()])
    }

    /// Digits that are keyed in after a whole number make it longer, and any other step follows it.
    fn add(&mut self, code: Code) {
        let is_numeral = |code: &Code| matches!(code.instruction(), Some(Instruction::Digit(_) | Instruction::Point));
        let is_whole_number = self.now.len() > 1 && self.now.iter().all(is_numeral);
        if is_whole_number && self.added.is_empty() && is_numeral(&code) {
            self.now.push(code);
        } else {
            self.added.push(code);
        }
    }
}

/// The new steps that come before the first entry, and the entries in the order of their steps.
pub fn entries<'t>(
    text: &'t str,
    compiled: &'t Compiled,
    holes: &[Hole],
    edits: &[StepEdit],
) -> Option<(Vec<Code>, Vec<Entry<'t>>)> {
    let padding = padding(text, compiled);
    let codes = compiled.card.program.codes();
    let edits = &[edits, &keeping_length(edits, codes.len()..codes.len() + padding.len())].concat();
    let origins = compiled
        .card
        .program
        .numbered_codes()
        .map(|(step, code)| compiled.origins.get(step).map(|origin| (code, &origin.span, origin.comment.as_str())));
    let steps = origins.chain(padding.iter().map(|span| Some((Instruction::RunStop.into(), span, ""))));

    let mut leading: Vec<Code> = inserted_before(0, edits).collect();
    let mut entries: Vec<Entry> = Vec::new();
    let mut last_span = None;
    for (at, step) in steps.enumerate() {
        let (code, in_text, comment) = step?;
        let now = after_edits(at, code, edits);
        let remains = holes.iter().find(|hole| hole.step.number() == at + 1).map(|hole| &hole.remains);
        let mut following: Vec<Code> = inserted_before(at + 1, edits).collect();
        match entries.last_mut() {
            _ if remains == Some(&Remains::Nothing) => _ = following.splice(..0, now),
            Some(number) if last_span == Some(in_text) => {
                number.was.push(code);
                number.now.extend(number.added.drain(..).chain(now));
                number.comment = comment;
            }
            _ => {
                let (line_index, line, span) = in_its_line(text, in_text)?;
                let is_bare_number = remains == Some(&Remains::Number);
                entries.push(Entry {
                    line_index,
                    line,
                    is_alone: true,
                    word: (!is_bare_number).then(|| whole_word(line, span.clone(), code)),
                    cell: span,
                    number: None,
                    fields: Vec::new(),
                    comment,
                    is_hole: remains.is_some(),
                    is_named: Step::new(at + 1).and_then(|step| compiled.origins.get(step)?.name.as_ref()).is_some(),
                    was: vec![code],
                    now: Vec::from_iter(now),
                    added: Vec::new(),
                    first_step: at + 1,
                });
                last_span = Some(in_text);
            }
        }
        match entries.last_mut() {
            Some(last) => following.into_iter().for_each(|code| last.add(code)),
            None => leading.extend(following),
        }
    }
    let mut in_text_order: Vec<&mut Entry> = entries.iter_mut().collect();
    in_text_order.sort_by_key(|entry| (entry.line_index, entry.cell.start));
    for on_line in in_text_order.chunk_by_mut(|one, next| one.line_index == next.line_index) {
        divide_line(on_line)?;
    }
    Some((leading, entries))
}

/// The numbered lines of `R/S` with which some exports fill a side of the card. They are no part of the program.
fn padding(text: &str, compiled: &Compiled) -> Vec<Range<usize>> {
    let last = compiled.card.program.numbered_codes().last();
    let Some((last, origin)) = last.and_then(|(step, _)| Some((step, compiled.origins.get(step)?))) else {
        return Vec::new();
    };
    let rest = text.get(origin.span.end..).unwrap_or_default();
    let line_starts = rest.match_indices('\n').map(|(at, _)| origin.span.end + at + 1);
    let stop_on_line = |(start, number): (usize, usize)| {
        let line = text[start..].lines().next()?;
        let name = line.find("R/S")?;
        step_number(line, 0..name, number).map(|_| start + name..start + name + "R/S".len())
    };
    line_starts.zip(last.number() + 1..).map_while(stop_on_line).collect()
}

/// The further edits after which a listing with this padding fills its side again.
fn keeping_length(edits: &[StepEdit], padding: Range<usize>) -> Vec<StepEdit> {
    let inserted = edits.iter().filter(|edit| matches!(edit, StepEdit::Insert(..))).count();
    let deleted = edits.iter().filter(|edit| matches!(edit, StepEdit::Delete(_))).count();
    if inserted < deleted && !padding.is_empty() {
        return vec![StepEdit::Insert(padding.end, Instruction::RunStop.into()); deleted - inserted];
    }
    padding.take(inserted.saturating_sub(deleted)).map(StepEdit::Delete).collect()
}

fn inserted_before(at: usize, edits: &[StepEdit]) -> impl Iterator<Item = Code> {
    edits.iter().filter_map(move |edit| match *edit {
        StepEdit::Insert(to, code) if to == at => Some(code),
        _ => None,
    })
}

fn after_edits(at: usize, code: Code, edits: &[StepEdit]) -> Option<Code> {
    edits.iter().try_fold(code, |now, edit| match *edit {
        StepEdit::Replace(own, new) if own == at => Some(new),
        StepEdit::Delete(own) if own == at => None,
        _ => Some(now),
    })
}

/// The index and text of the line that holds a span, and the span within it.
fn in_its_line<'t>(text: &'t str, span: &Range<usize>) -> Option<(usize, &'t str, Range<usize>)> {
    let before = text.get(..span.start)?;
    let start = before.rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].split('\n').next()?;
    let within = span.start - start..span.end - start;
    line.get(within.clone())?;
    Some((before.matches('\n').count(), line, within))
}

/// A name with the brackets that belong to it, as in `[STO] 1`, and without the star of a label.
fn whole_word(line: &str, mut span: Range<usize>, code: Code) -> Range<usize> {
    if is_label(code) && line[span.clone()].starts_with('*') {
        span.start += 1;
    }
    let start = span.start - usize::from(line[..span.start].ends_with('['));
    let end = span.end + usize::from(line[span.end..].starts_with(']'));
    let is_balanced = |wider: &Range<usize>| {
        let brackets: String = line[wider.clone()].matches(['[', ']']).collect();
        brackets.replace("[]", "").is_empty()
    };
    [start..end, start..span.end, span.start..end].into_iter().find(is_balanced).unwrap_or(span)
}

pub fn is_label(code: Code) -> bool {
    matches!(code.instruction(), Some(Instruction::Label(_)))
}

/// Finds the step numbers on one line, and gives each entry its cell.
fn divide_line(entries: &mut [&mut Entry]) -> Option<()> {
    let is_alone = entries.len() == 1;
    let mut from = 0;
    for entry in entries.iter_mut() {
        let own = entry.word.clone().unwrap_or(entry.cell.clone());
        let before = from..if entry.word.is_some() { own.start } else { own.end };
        entry.line.get(before.clone())?;
        entry.number = step_number(entry.line, before, entry.first_step);
        entry.is_alone = is_alone;
        entry.cell = with_marks(entry.line, from, own);
        from = entry.cell.end;
    }
    // A cell with a number reaches to the next one, so that it takes in its key codes and its comment.
    let mut until = entries.first()?.line.len();
    for entry in entries.iter_mut().rev() {
        if let Some(number) = &entry.number {
            entry.cell = number.start..entry.line[..until].trim_end().len();
        }
        until = entry.cell.start;
    }
    Some(())
}

/// A word with its quotes or its star.
fn with_marks(line: &str, from: usize, word: Range<usize>) -> Range<usize> {
    let (before, after) = (&line[from..word.start], &line[word.end..]);
    if ['"', '`'].into_iter().any(|quote| before.ends_with(quote) && after.starts_with(quote)) {
        return word.start - 1..word.end + 1;
    }
    word.start - usize::from(before.ends_with('*'))..word.end
}

/// The digits of a step's number. The key codes of the cell before it may have the same value, but never three digits.
fn step_number(line: &str, within: Range<usize>, number: usize) -> Option<Range<usize>> {
    let mut start = within.start;
    let mut candidates = Vec::new();
    for part in line[within.clone()].split_inclusive(|c: char| !c.is_ascii_digit()) {
        let digits = part.trim_end_matches(|c: char| !c.is_ascii_digit());
        if digits.parse() == Ok(number) {
            candidates.push(start..start + digits.len());
        }
        start += part.len();
    }
    let nearest_its_cell = if within.start == 0 { candidates.first() } else { candidates.last() };
    candidates.iter().find(|digits| digits.len() >= 3).or(nearest_its_cell).cloned()
}
