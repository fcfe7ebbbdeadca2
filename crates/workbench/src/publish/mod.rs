//! A program with its instructions and examples, as a page that is itself the program and its test.

mod html;
mod rows;
mod text;

use std::path::Path;

use hp67_compiler::page::{Section, directive_lines, guarded_lines};
use hp67_compiler::{CardFile, Compiled, Report};
use hp67_machine::{Model, UserKey};

use self::rows::{ListingRow, WorkedExample};
use crate::{Error, Remarks, Source, Suite};

/// A form in which a page is published.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PageFormat {
    /// `.md`
    Markdown,
    /// `.html`: one file, with no script, that also prints well.
    Html,
    /// `.txt`, for a forum.
    Text,
}

impl PageFormat {
    /// Every one.
    pub const ALL: &[Self] = &[Self::Markdown, Self::Html, Self::Text];

    /// The form that a file's extension names, in either case.
    pub fn of_name(name: &str) -> Option<Self> {
        let extension = Path::new(name).extension()?;
        Self::ALL.iter().copied().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// Its file extension, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Markdown => "md",
            Self::Html => "html",
            Self::Text => "txt",
        }
    }
}

/// A page in the making: a program, and those of its examples that have been seen to pass.
///
/// ```
/// use hp67_workbench::{PageFormat, Publication, Source, Suite, replay};
///
/// let program = hp67_compiler::compile("@title Twice\nLBL A 2 * RTN").into_result()?;
/// let examples = Suite::read(&Source::new("twice.transcript", "hp67 transcript 1\n> 21 A\n= 42.00"))?;
/// let mut publication = Publication::new(program, None);
/// publication.add(&examples, Vec::new())?;
///
/// let page = publication.write(PageFormat::Markdown)?;
/// replay(&Source::new("twice.md", page), &[])?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Publication {
    program: Compiled,
    model: Option<Model>,
    examples: Vec<WorkedExample>,
}

impl Publication {
    /// With the key codes of `model`, or else of the calculator of the first example, or else of the HP-97.
    pub fn new(program: Compiled, model: Option<Model>) -> Self {
        Self { program, model, examples: Vec::new() }
    }

    /// Replays a file's examples on the program, whichever they name, and adds them if all pass. `cards` are those of
    /// their [`setup`](Suite::setup). The page names them too, and does not hold them.
    pub fn add(&mut self, examples: &Suite, cards: Vec<CardFile>) -> Result<(), Error> {
        let worked = WorkedExample::all_of(examples, &self.program, cards)?;
        self.examples.extend(worked);
        Ok(())
    }

    /// The page, unless it would be too large to be read again.
    pub fn write(&self, format: PageFormat) -> Result<String, Remarks> {
        let page = self.page();
        let written = match format {
            PageFormat::Html => html::write(&page),
            PageFormat::Markdown => text::markdown(&page),
            PageFormat::Text => text::plain(&page),
        };
        let too_large =
            || Remarks::error("the page", "it would be larger than the limit of 4 MiB: give shorter examples");
        (written.len() <= Source::MOST_BYTES).then_some(written).ok_or_else(too_large)
    }

    fn page(&self) -> Page<'_> {
        let program = &self.program;
        let model = self.model.or(self.examples.first().map(|example| example.model)).unwrap_or(Model::Hp97);
        let title = one_line(&program.title);
        let usage = Report::of(&program.card.program).summary.unwrap_or_default().to_string();
        let usage = usage.lines().filter_map(|line| line.split_once(' '));
        Page {
            title: if title.is_empty() { "Untitled program".into() } else { title },
            legends: UserKey::ALL.map(|key| one_line(program.legends.get(key))),
            instructions: guarded_lines(program.notes.trim_matches('\n').trim_end()),
            examples: &self.examples,
            directives: directive_lines(program).iter().map(|line| one_line(line)).collect(),
            model,
            listing: rows::listing(program, model),
            usage: usage.map(|(what, used)| (what.into(), used.trim().into())).collect(),
        }
    }
}

/// What every form of a page shows. The author's words in it can be written as they are, once markup is escaped.
struct Page<'a> {
    title: String,
    /// Those of A to E, and then of a to e.
    legends: [String; UserKey::ALL.len()],
    instructions: Vec<String>,
    examples: &'a [WorkedExample],
    directives: Vec<String>,
    model: Model,
    listing: Vec<ListingRow>,
    /// Such as `labels` with `A B 1`.
    usage: Vec<(String, String)>,
}

impl Page<'_> {
    fn has(&self, section: Section) -> bool {
        match section {
            Section::Instructions => !self.instructions.is_empty(),
            Section::Examples => !self.examples.is_empty(),
            Section::Listing | Section::Usage => true,
        }
    }

    /// The legends above the keys, and those above them for the shifted keys.
    fn legend_rows(&self) -> (&[String], &[String]) {
        self.legends.split_at(self.legends.len() / 2)
    }

    fn key_codes_note(&self) -> String {
        format!("With key codes for the HP-{}.", crate::model_number(self.model))
    }
}

fn one_line(text: &str) -> String {
    let words = guarded_lines(text).join(" ");
    guarded_lines(&words.split_whitespace().collect::<Vec<_>>().join(" ")).concat()
}
