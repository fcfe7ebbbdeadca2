//! A program as somebody typed it, and the same file with a repair made.

use hp67_compiler::text::decode_text;
use hp67_compiler::{Compiled, Diagnostic, Hole, ReadOptions, read_with_holes};
use hp67_machine::{Code, Instruction, Model, Program, Step};

use super::edit::Edit;
use super::habits::Habits;
use super::loose_ends::LooseEnds;
use super::outcome::Repair;
use crate::files::editing::{StepEdit, edited_file};
use crate::{OpenError, Opened, Remarks, SaveFormat, Saved, Source};

/// The program to be repaired, in which some steps may be unreadable.
#[derive(Clone, Debug)]
pub struct Typed {
    source: Source,
    options: ReadOptions,
    compiled: Compiled,
    holes: Vec<Hole>,
}

impl Typed {
    /// Opens what [`Source::program`] does, and also a listing whose only errors are holes.
    pub fn read(source: &Source, options: &ReadOptions) -> Result<Opened<Self>, OpenError> {
        let (mut compiled, holes, warnings) = match source.program(options) {
            Ok(Opened { value, warnings }) => (value, Vec::new(), warnings),
            Err(error) => {
                let outcome = read_with_holes(source.limited()?, &source.options(options));
                let (compiled, holes) = outcome.value.ok_or(error)?;
                (compiled, holes, Remarks::new(source.name(), outcome.diagnostics))
            }
        };
        let mut codes = compiled.card.program.codes().to_vec();
        for at in holes.iter().filter(|hole| hole.guess.is_none()).map(|hole| hole.step.number() - 1) {
            codes[at] = likeliest_step(&codes, at);
        }
        compiled.card.program = Program::from_codes(&codes).unwrap_or(compiled.card.program);
        Ok(Opened { value: Self { source: source.clone(), options: options.clone(), compiled, holes }, warnings })
    }

    /// The program, with the likeliest step in each hole.
    pub fn compiled(&self) -> &Compiled {
        &self.compiled
    }

    /// The steps that could not be read.
    pub fn holes(&self) -> &[Hole] {
        &self.holes
    }

    /// The text with only the repair changed, if its layout has room for that.
    pub fn edited_text(&self, repair: &Repair) -> Option<String> {
        decode_text(&self.kept(repair, self.source.name())?).ok()
    }

    /// Whether a file's extension names a format, or is that of the listing itself.
    pub fn can_save_as(&self, name: &str) -> bool {
        let is_like_own = || self.is_text() && Source::new(name, []).extension() == self.source.extension();
        SaveFormat::of_name(name).is_some() || is_like_own()
    }

    /// The program after a repair, under this name. Text keeps its comments, layout, encoding and line ends if it can.
    pub fn saved(&self, repair: &Repair, name: &str, model: Option<Model>) -> Saved {
        let format = SaveFormat::of_name(name).unwrap_or(SaveFormat::Source);
        let mut saved = Saved::program(name, self.repaired(repair), format, model);
        if format == SaveFormat::Source && self.is_text() {
            match self.kept(repair, name) {
                Some(bytes) => saved.files = vec![(name.into(), bytes)],
                None => saved.notes.push(Diagnostic::error(format!(
                    "{name} is a plain listing, as the layout of {} could not be kept in it",
                    self.source.name()
                ))),
            }
        }
        saved
    }

    fn is_text(&self) -> bool {
        self.compiled.origins.get(Step::FIRST).is_some()
    }

    fn repaired(&self, repair: &Repair) -> Compiled {
        let mut compiled = self.compiled.clone();
        compiled.card.program = repair.program().clone();
        for (done, edit) in repair.edits.iter().enumerate() {
            let edit = edit.after(&repair.edits[..done]);
            let Some(old) = edit.steps() else { continue };
            let first = Step::wrapping(old.start + 1);
            (old.len()..edit.new_steps().len()).for_each(|_| compiled.origins.insert(first));
            (edit.new_steps().len()..old.len()).for_each(|_| compiled.origins.delete(first));
        }
        compiled
    }

    /// The file with only the repair changed, if under this name it then reads as the repaired program.
    fn kept(&self, repair: &Repair, name: &str) -> Option<Vec<u8>> {
        let of_steps = |edit: &Edit| match *edit {
            Edit::Change(at, code) => vec![StepEdit::Replace(at, code)],
            Edit::Insert(at, code) => vec![StepEdit::Insert(at, code)],
            Edit::InsertPair(at, codes) => codes.map(|code| StepEdit::Insert(at, code)).into(),
            Edit::Delete(at) => vec![StepEdit::Delete(at)],
            Edit::DeletePair(at) => vec![StepEdit::Delete(at), StepEdit::Delete(at + 1)],
            Edit::Swap(at, [first, second]) => vec![StepEdit::Replace(at, first), StepEdit::Replace(at + 1, second)],
            Edit::Key { .. } => Vec::new(),
        };
        let edits: Vec<StepEdit> = repair.edits.iter().flat_map(of_steps).collect();
        let source = Source::new(name, self.source.bytes());
        edited_file(&source, &self.options, (&self.compiled, &self.holes), &edits, &self.repaired(repair).card)
    }
}

fn likeliest_step(codes: &[Code], at: usize) -> Code {
    let habits = Habits::of(codes);
    let passage = habits.passage(at..at + 1);
    let loose_ends = LooseEnds::of(codes.iter().copied());
    let cost = |code| passage.strangeness(&[code]) + loose_ends.change([codes[at]], [code]);
    Instruction::all().map(Code::from).min_by(|&one, &other| cost(one).total_cmp(&cost(other))).unwrap_or(codes[at])
}
