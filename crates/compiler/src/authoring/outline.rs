//! The parts of a program, and the numbers of its steps.

use std::ops::Range;

use hp67_machine::UserKey;

use super::manuscript::Manuscript;
use crate::characters::LINE_ENDS;
use crate::{Meaning, Routine};

/// A routine, or a declared register or constant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutlineEntry {
    /// Its name, or its label as that is written.
    pub name: String,
    /// Its steps and its key's legend, or what it stands for.
    pub detail: String,
    /// What a declared name stands for. A routine has none.
    pub meaning: Option<Meaning>,
    /// All of it.
    pub span: Range<usize>,
    /// Its name or its first step.
    pub head: Range<usize>,
}

impl Manuscript<'_> {
    /// The declared registers and constants, and the routines, in the order of the text.
    pub fn outline(&self) -> Vec<OutlineEntry> {
        let declared = self.declarations.iter().filter(|declaration| !matches!(declaration.meaning, Meaning::Label(_)));
        let names = declared.map(|declaration| OutlineEntry {
            name: declaration.name.clone(),
            detail: declaration.meaning.to_string(),
            meaning: Some(declaration.meaning.clone()),
            span: self.plain.written_span(&declaration.span),
            head: self.plain.written_span(&declaration.span),
        });
        let routines = Routine::all_of(&self.codes());
        let mut entries: Vec<_> = names.chain(routines.iter().filter_map(|routine| self.entry_for(routine))).collect();
        entries.sort_by_key(|entry| entry.span.start);
        entries
    }

    fn entry_for(&self, routine: &Routine) -> Option<OutlineEntry> {
        let (from, to) = routine.steps().into_inner();
        let (first, last) = (self.term_of(from)?, self.term_of(to)?);
        let name = match (routine.label(), self.declaration_in(first)) {
            (None, _) => "top".into(),
            (Some(_), Some(declaration)) => format!("LBL {}", declaration.name),
            (Some(label), None) => format!("LBL {label}"),
        };
        let key = UserKey::ALL.into_iter().find(|key| Some(key.label()) == routine.label());
        let detail = format!("{from:03}-{to:03} {}", key.map_or("", |key| self.legends.get(key)));
        Some(OutlineEntry {
            name,
            detail: detail.trim_end().into(),
            meaning: None,
            span: self.plain.written_span(&(first.span.start..last.span.end)),
            head: self.plain.written_span(&first.span),
        })
    }

    /// The number of each step that has none or a wrong one, with the byte where it starts. A number or a constant has
    /// that of its first key.
    pub fn step_numbers(&self) -> Vec<(usize, usize)> {
        let text = &self.plain.text;
        let written_before = |at: usize| {
            let place = self.number_places[..self.number_places.partition_point(|place| place.start < at)].last()?;
            let is_on_line = !text[place.end..at].contains(LINE_ENDS);
            text[place.clone()].trim_matches(['(', ')', '.', '-']).parse::<usize>().ok().filter(|_| is_on_line)
        };
        let unnumbered = self.terms.iter().filter(|term| written_before(term.span.start) != Some(term.number));
        unnumbered.map(|term| (self.plain.written_span(&term.span).start, term.number)).collect()
    }
}
