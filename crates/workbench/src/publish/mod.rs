//! A program with its instructions and examples, as a page that is itself the program and its test.

mod explanation;
mod html;
mod page;
mod rows;
mod text;

use std::path::Path;

use hp67_analysis::Explanation;
use hp67_compiler::{CardFile, Compiled, Diagnostic, ReadOptions};
use hp67_machine::Model;

pub use self::explanation::{flow_picture, is_flow_picture};
pub(crate) use self::html::{STYLE, Surroundings};
use self::page::Page;
use self::rows::WorkedExample;
pub(crate) use self::rows::one_line;
use crate::{Error, Remarks, Source, Suite};

/// What a message calls a page that has no file yet.
const NAME: &str = "the page";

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
    is_explained: bool,
}

impl Publication {
    /// With the key codes of `model`, or else of the calculator of the first example, or else of the HP-97.
    pub fn new(program: Compiled, model: Option<Model>) -> Self {
        Self { program, model, examples: Vec::new(), is_explained: false }
    }

    /// Says whether the page ends with the program's formulas, and in HTML with the picture of its flow.
    #[must_use]
    pub fn with_explanation(self, is_explained: bool) -> Self {
        Self { is_explained, ..self }
    }

    /// Replays a file's examples on the program, whichever they name, and adds them if all pass. `cards` are those of
    /// their [`setup`](Suite::setup). The page names them too, and does not hold them.
    pub fn add(&mut self, examples: &Suite, cards: Vec<CardFile>) -> Result<(), Error> {
        examples.check_fitness()?;
        self.settle_angle(examples)?;
        let (worked, failing) = WorkedExample::all_of(examples, &self.program, cards);
        if let Some((_, why)) = failing.into_iter().next() {
            return Err(why);
        }
        self.examples.extend(worked);
        Ok(())
    }

    /// The same, but it adds those that pass, and returns a warning for each that it leaves out.
    pub fn add_passing(&mut self, examples: &Suite, cards: Vec<CardFile>) -> Vec<Remarks> {
        if let Err(why) = self.settle_angle(examples) {
            let warning = Diagnostic::left_out("its examples cannot run, and are left out");
            return vec![Remarks::new(examples.name(), [warning.with_help(why.to_string())])];
        }
        let (worked, failing) = WorkedExample::all_of(examples, &self.program, cards);
        self.examples.extend(worked);
        let warning = |(number, why): (usize, Error)| {
            let warning = Diagnostic::left_out(format!("example {number} fails, and is left out"));
            Remarks::new(examples.name(), [warning.with_help(why.to_string())])
        };
        failing.into_iter().map(warning).collect()
    }

    /// A program that needs an angle mode, and states none, is published with that of its first examples.
    fn settle_angle(&mut self, examples: &Suite) -> Result<(), Remarks> {
        examples.setup().check_angle("the program", &self.program)?;
        if self.program.check_angle().is_err() {
            self.program = self.program.clone().with_angle(examples.setup().angle);
        }
        Ok(())
    }

    /// The page, once it has been read back as the same program and has passed its examples.
    pub fn write(&self, format: PageFormat) -> Result<String, Remarks> {
        self.checked(match format {
            PageFormat::Html => return self.write_within(&Surroundings::default()),
            PageFormat::Markdown => text::markdown(&self.page()) + &self.explained(explanation::markdown),
            PageFormat::Text => text::plain(&self.page()) + &self.explained(explanation::plain),
        })
    }

    /// The same in HTML, as one page of a site.
    pub(crate) fn write_within(&self, surroundings: &Surroundings) -> Result<String, Remarks> {
        let below = self.explained(explanation::html) + &surroundings.below;
        self.checked(html::write(
            &self.page(),
            &Surroundings { above: surroundings.above.clone(), below, ..*surroundings },
        ))
    }

    fn explained(&self, write: fn(&Explanation) -> String) -> String {
        if self.is_explained { write(&self.program.explain(None)) } else { String::new() }
    }

    fn page(&self) -> Page<'_> {
        Page::new(&self.program, self.model, &self.examples)
    }

    fn checked(&self, written: String) -> Result<String, Remarks> {
        if written.len() > Source::MOST_BYTES {
            return Err(Remarks::error(NAME, "it would be larger than the limit of 4 MiB: give shorter examples"));
        }
        if let Err(why) = self.read_back(&Source::new(NAME, written.as_str())) {
            let error = Diagnostic::error("it would not read back and pass its own examples, so it is not written");
            return Err(Remarks::new(NAME, [error.with_help(why.to_string())]));
        }
        Ok(written)
    }

    /// A page that is not the program, or does not pass all its examples, must never be handed out.
    fn read_back(&self, page: &Source) -> Result<(), Error> {
        let fault = |message: &str| Err(Remarks::error(page.name(), message).into());
        let program = page.program(&ReadOptions::default())?.value;
        if program.card != self.program.card {
            return fault("its listing is another program");
        }
        if self.examples.is_empty() {
            return Ok(());
        }
        let suite = Suite::read(page)?;
        let cards = self.examples.iter().flat_map(|example| example.cards.clone()).collect();
        let start = suite.setup().start(Some(&program), cards);
        if suite.series(start.clone()).len() != self.examples.len() {
            return fault("it has lost an example");
        }
        suite.pass(start)
    }
}
