//! Running examples against the program, and searching for a repair.

use hp67_workbench::repair::{Outcome, Search};
use hp67_workbench::{Document, Remarks, Session, Source, Suite, Verdict};
use serde::{Deserialize, Serialize};

use crate::request::File;
use crate::shelf::{Content, Text};

/// The repairs that are offered.
const MOST_REPAIRS: usize = 10;

/// All that a trial needs, since it has a worker to itself.
#[derive(Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Order {
    pub program: Text,
    /// Without one, the program's own page has the examples.
    pub transcript: Option<String>,
    /// The cards that a transcript may name: those that were inserted, and those on the shelf.
    pub cards: Vec<File>,
    pub shelf: Vec<(String, Content)>,
    pub repair: bool,
}

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Finding {
    Progress { share: f64 },
    Tested { examples: Vec<Tested> },
    Repaired { text: String, repairs: Vec<Offer> },
    Refused { text: String, is_repairable: bool },
}

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Tested {
    passed: bool,
    detail: String,
}

/// A repair, with the texts that it changes.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Offer {
    words: String,
    program: Option<String>,
    transcript: Option<String>,
}

pub struct Trial {
    order: Order,
    search: Option<Search>,
}

impl Trial {
    pub fn new(order: Order) -> Self {
        Self { order, search: None }
    }

    pub fn advance(&mut self) -> Finding {
        let finding = if self.order.repair { self.repair() } else { self.test() };
        finding.unwrap_or_else(|remarks| Finding::Refused { text: format!("In {remarks}"), is_repairable: false })
    }

    fn test(&self) -> Result<Finding, Remarks> {
        let (suite, session) = self.prepare()?;
        let tested = |tested: hp67_workbench::Tested| {
            let notices = tested.notices.iter().map(|(line, notice)| format!("line {line}: {notice}"));
            let fault = match &tested.verdict {
                Verdict::Failed(mismatch) => Some(mismatch.to_string()),
                Verdict::Unfit(objection) => Some(objection.to_string()),
                _ => None,
            };
            Tested { passed: fault.is_none(), detail: fault.into_iter().chain(notices).collect::<Vec<_>>().join("\n") }
        };
        Ok(Finding::Tested { examples: suite.test(session, None).into_iter().map(tested).collect() })
    }

    fn repair(&mut self) -> Result<Finding, Remarks> {
        let search = match &mut self.search {
            Some(search) => search,
            None => {
                let (suite, session) = self.prepare()?;
                self.search.insert(Search::new(session, &suite, None)?)
            }
        };
        if let Some(job) = search.jobs().first() {
            search.record(search.run(job));
            return Ok(Finding::Progress { share: 0.5 });
        }
        let Outcome::Repairs { repairs, .. } = search.outcome() else {
            return Ok(Finding::Repaired { text: "No repair was found.".into(), repairs: Vec::new() });
        };
        let offer = |repair: &hp67_workbench::repair::Repair| Offer {
            words: repair.to_string(),
            program: None,
            transcript: None,
        };
        let repairs = repairs.iter().take(MOST_REPAIRS).map(offer).collect();
        Ok(Finding::Repaired { text: "Each of these makes the examples pass, the likeliest first.".into(), repairs })
    }

    /// The examples run on the program in the editor, whichever one a transcript names.
    fn prepare(&self) -> Result<(Suite, Session), Remarks> {
        let document = Document::from(&self.order.program);
        let examples = self.order.transcript.as_deref().map(|text| Source::new("the transcript", text));
        let suite = Suite::read(&examples.unwrap_or_else(|| document.source()))?;
        let cards = suite.setup().cards.iter().map(|path| self.card(path)).collect::<Result<_, _>>()?;
        let program = (!document.is_blank()).then(|| document.program()).transpose()?;
        let session = suite.setup().start(program.as_ref(), cards);
        Ok((suite, session))
    }

    fn card(&self, path: &std::path::Path) -> Result<hp67_compiler::CardFile, Remarks> {
        let files: Vec<_> = self.order.cards.iter().map(|file| Source::new(&file.name, &*file.bytes)).collect();
        if let Some(file) = files.iter().find(|file| path == file.name()) {
            return Ok(file.clone().with_side_from(&[], &files[..])?.card(&Default::default())?.value);
        }
        let is_named = |name: &str| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name));
        let card = self.order.shelf.iter().find(|(name, _)| is_named(name)).and_then(|(_, content)| content.card());
        card.ok_or_else(|| Remarks::error("the transcript", format!("open the card {} first", path.display())))
    }
}
