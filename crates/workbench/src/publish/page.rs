//! The contents of a page, before they have a form.

use hp67_compiler::page::{Section, directive_lines, guarded_lines};
use hp67_compiler::{Compiled, Report};
use hp67_machine::{Model, UserKey};

use super::rows::{ListingRow, WorkedExample, listing, one_line};
use crate::testing::example::published::KEY_CODES_NOTE;

/// What every form of a page shows. The author's words in it can be written as they are, once markup is escaped.
pub struct Page<'a> {
    pub title: String,
    /// Those of A to E, and then of a to e.
    pub legends: [String; UserKey::ALL.len()],
    pub instructions: Vec<String>,
    pub examples: &'a [WorkedExample],
    pub directives: Vec<String>,
    pub model: Model,
    pub listing: Vec<ListingRow>,
    /// Such as `labels` with `A B 1`.
    pub usage: Vec<(String, String)>,
}

impl<'a> Page<'a> {
    pub fn new(program: &Compiled, model: Option<Model>, examples: &'a [WorkedExample]) -> Self {
        let model = model.or(examples.first().map(|example| example.model)).unwrap_or(Model::Hp97);
        let title = one_line(&program.title);
        let usage = Report::of(&program.card.program).summary.unwrap_or_default().to_string();
        let usage = usage.lines().filter_map(|line| line.split_once(' '));
        Self {
            title: if title.is_empty() { "Untitled program".into() } else { title },
            legends: UserKey::ALL.map(|key| one_line(program.legends.get(key))),
            instructions: guarded_lines(program.notes.trim_matches('\n').trim_end()),
            examples,
            directives: directive_lines(program).iter().map(|line| one_line(line)).collect(),
            model,
            listing: listing(program, model),
            usage: usage.map(|(what, used)| (what.into(), used.trim().into())).collect(),
        }
    }

    pub fn has(&self, section: Section) -> bool {
        match section {
            Section::Instructions => !self.instructions.is_empty(),
            Section::Examples => !self.examples.is_empty(),
            Section::Listing | Section::Usage => true,
        }
    }

    /// The legends above the keys, and those above them for the shifted keys.
    pub fn legend_rows(&self) -> (&[String], &[String]) {
        self.legends.split_at(self.legends.len() / 2)
    }

    pub fn key_codes_note(&self) -> String {
        format!("{KEY_CODES_NOTE}{}.", crate::model_number(self.model))
    }
}
