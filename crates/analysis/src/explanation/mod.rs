//! The structured form in words, with the author's comments: as lines, as text and as a picture.

mod annotations;
mod chapter;
mod layout;
mod lines;
mod notation;
mod picture;
mod tables;
mod text;
mod words;

use std::collections::BTreeSet;

use hp67_machine::UserKey;

pub use self::annotations::Annotations;
pub use self::chapter::Chapter;
pub use self::lines::ExplainedLine;
use self::notation::Spelling;
pub use self::tables::UsesTable;
use crate::analysis::Analysis;
use crate::form::{Procedure, Purpose};

/// A program, explained. It prints as text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The program's title, or nothing.
    pub title: String,
    /// The keys in their order, and then the rest in the order of its steps.
    pub chapters: Vec<Chapter>,
    /// Where the registers, flags and labels are used. A table that would be empty is left out.
    pub tables: Vec<UsesTable>,
    /// What the less obvious words in the chapters mean.
    pub glossary: Vec<&'static str>,
}

impl Explanation {
    /// That of a whole program, or of what one key can reach. It has no chapters if that key has no label.
    pub fn new(analysis: &Analysis, annotations: &Annotations, key: Option<UserKey>) -> Self {
        let procedures = analysis.procedures();
        let spelling = Spelling::new(analysis.flow(), &procedures, annotations);
        let mut wanted =
            key.map_or_else(|| Vec::from_iter(0..procedures.len()), |key| reach(analysis, &procedures, key));
        wanted.sort_by_key(|&index| match procedures[index].purpose {
            Purpose::Key(own) => (key.is_some_and(|key| key != own), Purpose::Key(own)),
            purpose => (true, purpose.min(Purpose::Subroutine)),
        });
        let chapters: Vec<_> = wanted.into_iter().map(|index| Chapter::new(analysis, &spelling, index)).collect();
        Self {
            title: words::one_line(&annotations.title),
            tables: tables::all(analysis, &spelling, &chapters, key),
            glossary: words::glossary(
                chapters.iter().flat_map(|chapter| &chapter.lines).map(|line| line.text.as_str()),
            ),
            chapters,
        }
    }

    /// Its flow as an SVG picture. Each box is a `g` element whose attribute `data-steps` lists the numbers of its steps.
    pub fn picture(&self) -> String {
        picture::svg(&self.title, &self.chapters)
    }
}

fn reach(analysis: &Analysis, procedures: &[Procedure], key: UserKey) -> Vec<usize> {
    let mut open: Vec<usize> =
        (0..procedures.len()).filter(|&at| procedures[at].purpose == Purpose::Key(key)).collect();
    if open.iter().any(|&at| analysis.usage_from(procedures[at].start).is_incomplete) {
        return Vec::from_iter(0..procedures.len());
    }
    let mut reached = BTreeSet::new();
    while let Some(index) = open.pop() {
        if reached.insert(index) {
            open.extend(&procedures[index].leads_to);
        }
    }
    reached.into_iter().collect()
}
