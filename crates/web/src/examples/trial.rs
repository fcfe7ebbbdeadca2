//! A run of examples, or a search for their repair, in slices.

use hp67_workbench::repair::{Examples, Options, Outcome, Repair, Search, Typed};
use hp67_workbench::{Remarks, Tested, Verdict};
use serde::Serialize;

use super::order::Order;
use crate::request::{Choice, Request};

/// The repairs that are offered.
const MOST_REPAIRS: usize = 10;

/// `next` is the button that searches for a repair, where there may be one.
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Finding {
    /// The share of the limit on work. Most searches end well before it.
    Progress {
        share: f64,
    },
    Tested {
        examples: Vec<ExampleResult>,
        next: Option<Choice>,
    },
    /// The best so far of a search that goes on. It stays if the search is cancelled.
    SoFar {
        text: String,
        repairs: Vec<RepairOffer>,
    },
    Repaired {
        text: String,
        repairs: Vec<RepairOffer>,
    },
    Refused {
        text: String,
        next: Option<Choice>,
    },
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct ExampleResult {
    pub passed: bool,
    pub detail: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct RepairOffer {
    pub words: String,
    /// There is no button for a repair that cannot be made in the texts as they are.
    pub apply: Option<Choice>,
}

pub struct Trial {
    order: Order,
    search: Option<(Typed, Search)>,
    /// The words of the repairs that are shown while the search goes on.
    shown: Vec<String>,
}

impl Trial {
    pub fn new(order: Order) -> Self {
        Self { order, search: None, shown: Vec::new() }
    }

    pub fn advance(&mut self) -> Finding {
        let finding = if self.order.repair { self.repair() } else { test(&self.order) };
        finding.unwrap_or_else(|remarks| {
            let is_repairable = !self.order.repair && search(&self.order).is_ok();
            Finding::Refused { text: format!("In {remarks}"), next: is_repairable.then(|| searching(&self.order)) }
        })
    }

    fn repair(&mut self) -> Result<Finding, Remarks> {
        let (typed, search) = match &mut self.search {
            Some(started) => started,
            none => none.insert(search(&self.order)?),
        };
        if let Some(job) = search.jobs().first() {
            let before = search.progress();
            search.record(search.run(job));
            let now = search.progress();
            // Ranking the repairs is work of its own, and so is not done after every job.
            let is_look_due = (now.percent, now.has_repair) != (before.percent, before.has_repair);
            if is_look_due && let Some((text, repairs)) = best_so_far(search) {
                let words: Vec<_> = repairs.iter().take(MOST_REPAIRS).map(Repair::to_string).collect();
                if words != self.shown {
                    self.shown = words;
                    return Ok(Finding::SoFar { text: text.into(), repairs: offers(&self.order, typed, &repairs) });
                }
            }
            return Ok(Finding::Progress { share: f64::from(now.percent) / 100.0 });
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
        Ok(Finding::Repaired { text, repairs: offers(&self.order, typed, &repairs) })
    }
}

fn best_so_far(search: &Search) -> Option<(&'static str, Vec<Repair>)> {
    match search.outcome() {
        Outcome::Repairs { repairs, .. } => {
            Some(("What was found so far makes the examples pass, but there may be a likelier repair.", repairs))
        }
        Outcome::NoRepair { best: Some(best), .. } => Some(("No repair so far, but this gets further.", vec![best])),
        _ => None,
    }
}

fn searching(order: &Order) -> Choice {
    Choice::primary("Search for a repair", Request::Examine { own: order.own, repair: true })
}

fn test(order: &Order) -> Result<Finding, Remarks> {
    let ((suite, cards), document) = (order.suite()?, order.document());
    let program = (!document.is_blank()).then(|| document.program()).transpose()?;
    program.iter().try_for_each(|program| suite.setup().check_angle("the program", program))?;
    let tested = suite.test(suite.setup().start(program.as_ref(), cards), None);
    let examples: Vec<ExampleResult> = tested.iter().map(result).collect();
    let next = examples.iter().any(|example| !example.passed).then(|| searching(order));
    Ok(Finding::Tested { examples, next })
}

fn result(tested: &Tested) -> ExampleResult {
    let notices = tested.notices.iter().map(|(line, notice)| format!("line {line}: {notice}"));
    let fault = match &tested.verdict {
        Verdict::Failed(mismatch) => Some(mismatch.to_string()),
        Verdict::Unfit(objection) => Some(objection.to_string()),
        _ => None,
    };
    ExampleResult { passed: fault.is_none(), detail: fault.into_iter().chain(notices).collect::<Vec<_>>().join("\n") }
}

fn search(order: &Order) -> Result<(Typed, Search), Remarks> {
    let ((suite, cards), document) = (order.suite()?, order.document());
    let typed = Typed::read(&document.source(), &document.options())?.value;
    let mut examples = Examples::default();
    examples.add(&suite, suite.setup().start(Some(typed.compiled()), cards))?;
    let search = Search::new(examples, typed.holes(), Options::default());
    Ok((typed, search))
}

fn offers(order: &Order, typed: &Typed, repairs: &[Repair]) -> Vec<RepairOffer> {
    repairs.iter().take(MOST_REPAIRS).map(|repair| offer(order, typed, repair)).collect()
}

fn offer(order: &Order, typed: &Typed, repair: &Repair) -> RepairOffer {
    let mut lines: Vec<String> = repair.changes().iter().map(ToString::to_string).collect();
    let apply = application(order, typed, repair).map(|request| Choice::plain("Apply", request));
    if apply.is_none() {
        lines.push("This cannot be written into the text as it is laid out, so make it by hand.".into());
    }
    RepairOffer { words: lines.join("\n"), apply }
}

/// The texts with the whole repair made in place.
fn application(order: &Order, typed: &Typed, repair: &Repair) -> Option<Request> {
    let changes_steps = repair.changes().iter().any(|change| change.place.step().is_some());
    let changes_keys = repair.changes().iter().any(|change| change.place.step().is_none());
    let mut program = if changes_steps { Some(typed.edited_text(repair)?) } else { None };
    let mut transcript = None;
    match &order.transcript {
        _ if !changes_keys => {}
        // The examples of a built-in program are not the user's to change.
        Some(_) if order.own => return None,
        Some(text) => transcript = Some(repair.made_in_examples(text)?),
        None => program = Some(repair.made_in_examples(program.as_ref().unwrap_or(&order.program.text))?),
    }
    Some(Request::ApplyRepair { program, transcript, own: order.own })
}
