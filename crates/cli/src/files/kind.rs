//! The kinds of file that hp67 makes and nobody writes by hand. Only such a file is replaced without force.

use std::collections::BTreeSet;

use hp67_compiler::page::Section;
use hp67_compiler::text::page_text;
use hp67_compiler::{CardFormat, Compiled, Holding, ReadOptions};
use hp67_machine::{Card, Model};
use hp67_workbench::catalog::is_site_page;
use hp67_workbench::{PageFormat, Publication, is_flow_picture, table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    ProgramCard,
    DataCard,
    Bytecode,
    PublishedPage,
    SitePage,
    Plot,
    FlowPicture,
}

impl Kind {
    /// That of a sound file that holds one such thing and nothing else, whatever its name.
    pub fn of(file: &[u8]) -> Option<Self> {
        if is_site_page(file) {
            return Some(Self::SitePage);
        }
        if table::is_plot(file) {
            return Some(Self::Plot);
        }
        if is_flow_picture(file) {
            return Some(Self::FlowPicture);
        }
        if let Some(format) = CardFormat::detect(file) {
            return Self::of_card(file, format);
        }
        let program = hp67_compiler::read(file, &ReadOptions::default()).value?;
        if program.to_bytecode() == file {
            return Some(Self::Bytecode);
        }
        is_only_page_of(file, &program).then_some(Self::PublishedPage)
    }

    fn of_card(file: &[u8], format: CardFormat) -> Option<Self> {
        // The others hold more than a card, such as registers or a description.
        CardFormat::written().find(|&written| written == format)?;
        let holds_program = match format.read(file, None).value? {
            Holding::Card(file) => matches!(file.card, Card::Program(_)),
            Holding::Side(half) => half.side.holds_program(),
        };
        Some(if holds_program { Self::ProgramCard } else { Self::DataCard })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::ProgramCard => "a program card",
            Self::DataCard => "a data card",
            Self::Bytecode => "bytecode",
            Self::PublishedPage => "a published page",
            Self::SitePage => "a page of a site",
            Self::FlowPicture => "a picture of a program's flow",
            Self::Plot => "a plot as hp67 drew it",
        }
    }
}

/// A page may have been pasted into a longer text, or have had words added above or below its sections.
fn is_only_page_of(file: &[u8], program: &Compiled) -> bool {
    let Some(words) = words_around_sections(file) else { return false };
    let is_like = |format: PageFormat, model: Model| {
        let fresh =
            Publication::new(program.clone(), Some(model)).with_explanation(true).write(format).unwrap_or_default();
        words_around_sections(fresh.as_bytes()).is_some_and(|fresh| words.is_subset(&fresh))
    };
    PageFormat::ALL.iter().any(|&format| is_like(format, Model::Hp67) || is_like(format, Model::Hp97))
}

/// The words before a published page's first heading and after its last, none of which are its author's prose.
fn words_around_sections(file: &[u8]) -> Option<BTreeSet<String>> {
    let text = page_text(file).ok()?;
    let lines: Vec<&str> = text.lines().collect();
    let is_heading = |line: &str, section: Section| line.trim_start_matches('#').trim() == section.heading();
    let first = lines.iter().position(|line| Section::ALL.iter().any(|&section| is_heading(line, section)))?;
    let last = lines.iter().position(|line| is_heading(line, Section::Usage))?;
    let around = lines[..first].iter().chain(&lines[last..]);
    Some(around.flat_map(|line| line.split(|c: char| !c.is_alphanumeric())).map(String::from).collect())
}
