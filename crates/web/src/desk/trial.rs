//! Running examples against the program, and searching for a repair.

use std::path::Path;

use hp67_compiler::CardFile;
use serde::{Deserialize, Serialize};

use super::request::File;
use super::shelf::{Content, Text};
use hp67_workbench::repair::{Examples, Options, Outcome, Repair, Search, Typed};
use hp67_workbench::{Document, Remarks, Source, Suite, Verdict};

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
    /// The share of the limit on work. Most searches end well before it.
    Progress {
        share: f64,
    },
    Tested {
        examples: Vec<Tested>,
    },
    Repaired {
        text: String,
        repairs: Vec<Offer>,
    },
    Refused {
        text: String,
        is_repairable: bool,
    },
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
    search: Option<(Typed, Search)>,
}

impl Trial {
    pub fn new(order: Order) -> Self {
        Self { order, search: None }
    }

    pub fn advance(&mut self) -> Finding {
        let finding = if self.order.repair { self.repair() } else { self.order.test() };
        finding.unwrap_or_else(|remarks| Finding::Refused {
            text: format!("In {remarks}"),
            is_repairable: !self.order.repair && self.order.search().is_ok(),
        })
    }

    fn repair(&mut self) -> Result<Finding, Remarks> {
        let (typed, search) = match &mut self.search {
            Some(started) => started,
            none => none.insert(self.order.search()?),
        };
        if let Some(job) = search.jobs().first() {
            search.record(search.run(job));
            return Ok(Finding::Progress { share: f64::from(search.progress().percent) / 100.0 });
        }
        let (text, repairs) = match search.outcome() {
            Outcome::Repairs { repairs, .. } => {
                let places = search.rivals(&repairs).into_iter().flat_map(|rivals| rivals.places);
                let text = match places.map(|place| place.to_string()).collect::<Vec<_>>().join(", ") {
                    none if none.is_empty() => "This makes the examples pass.".into(),
                    places => format!(
                        "Each of these makes the examples pass, the likeliest first. To choose, look up {places} in the original."
                    ),
                };
                (text, repairs)
            }
            Outcome::NoRepair { best: Some(best), .. } => {
                ("No repair was found, but this gets further.".into(), vec![best])
            }
            Outcome::Passes => ("The examples pass as they are.".into(), Vec::new()),
            _ => ("No repair was found.".into(), Vec::new()),
        };
        let repairs = repairs.iter().take(MOST_REPAIRS).map(|repair| self.order.offer(typed, repair)).collect();
        Ok(Finding::Repaired { text, repairs })
    }
}

impl Order {
    /// The examples with their cards. They run on the program in the editor, whichever one a transcript names.
    pub fn suite(&self) -> Result<(Suite, Vec<CardFile>), Remarks> {
        let transcript = self.transcript.as_deref().map(|text| Source::new("the transcript", text));
        let suite = Suite::read(&transcript.unwrap_or_else(|| Document::from(&self.program).source()))?;
        let cards = suite.setup().cards.iter().map(|path| self.card(path)).collect::<Result<_, _>>()?;
        Ok((suite, cards))
    }

    fn card(&self, path: &Path) -> Result<CardFile, Remarks> {
        let files: Vec<_> = self.cards.iter().map(|file| Source::new(&file.name, &*file.bytes)).collect();
        if let Some(file) = files.iter().find(|file| path == Path::new(file.name())) {
            return Ok(file.clone().with_side_from(&[], &files[..])?.card(&Default::default())?.value);
        }
        let is_named = |name: &str| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name));
        let card = self.shelf.iter().filter(|(name, _)| is_named(name)).find_map(|(_, content)| content.card());
        card.ok_or_else(|| Remarks::error("the transcript", format!("open the card {} first", path.display())))
    }

    fn test(&self) -> Result<Finding, Remarks> {
        let ((suite, cards), document) = (self.suite()?, Document::from(&self.program));
        let program = (!document.is_blank()).then(|| document.program()).transpose()?;
        let tested = suite.test(suite.setup().start(program.as_ref(), cards), None).into_iter().map(|tested| {
            let notices = tested.notices.iter().map(|(line, notice)| format!("line {line}: {notice}"));
            let fault = match &tested.verdict {
                Verdict::Failed(mismatch) => Some(mismatch.to_string()),
                Verdict::Unfit(objection) => Some(objection.to_string()),
                _ => None,
            };
            Tested { passed: fault.is_none(), detail: fault.into_iter().chain(notices).collect::<Vec<_>>().join("\n") }
        });
        Ok(Finding::Tested { examples: tested.collect() })
    }

    fn search(&self) -> Result<(Typed, Search), Remarks> {
        let ((suite, cards), document) = (self.suite()?, Document::from(&self.program));
        let typed = Typed::read(&document.source(), &document.options())?.value;
        let mut examples = Examples::default();
        examples.add(&suite, suite.setup().start(Some(typed.compiled()), cards))?;
        let search = Search::new(examples, typed.holes(), Options::default());
        Ok((typed, search))
    }

    fn offer(&self, typed: &Typed, repair: &Repair) -> Offer {
        let has_steps = repair.changes().iter().any(|change| change.place.step().is_some());
        let (mut program, mut transcript) = (has_steps.then(|| typed.text(repair)), None);
        match (&self.transcript, &program) {
            (Some(text), _) => transcript = repair.made_in_examples(text),
            (None, Some(page)) => program = repair.made_in_examples(page).or(program),
            (None, None) => program = repair.made_in_examples(&Document::from(&self.program).text),
        }
        let words = repair.changes().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n");
        Offer { words, program, transcript }
    }
}
