//! `hp67 repair --json`

use hp67_compiler::{Compiled, Style};
use hp67_workbench::repair::{Change, Outcome, Repair, Search, SlipPlace};
use serde_json::{Value, json};

pub fn reply(search: &Search, outcome: &Outcome, notes: &[String]) -> String {
    let mut reply =
        json!({"repairs": [], "passes": matches!(outcome, Outcome::Passes), "tried": search.progress().tried});
    reply["notes"] = json!(notes);
    match outcome {
        Outcome::Repairs { repairs, .. } => {
            reply["repairs"] = repairs.iter().map(repair).collect();
            if let Some(rivals) = search.rivals(repairs) {
                reply["look_up"] = rivals.places.iter().map(place).collect();
                let probe = rivals.probe.map(|probe| {
                    json!({"after": probe.after.as_ref().map(place), "keys": probe.keys, "answers": probe.answers})
                });
                reply["probe"] = probe.into();
            }
        }
        Outcome::NoRepair { best, failing, is_cut_short, .. } => {
            reply["best"] = best.as_ref().map(repair).into();
            reply["fails_at"] = json!({"file": failing.file, "line": failing.mismatch.line});
            reply["cut_short"] = json!(is_cut_short);
        }
        _ => {}
    }
    format!("{reply}\n")
}

fn repair(repair: &Repair) -> Value {
    let codes: String = Compiled::from(repair.program().clone()).list(Style::Codes).split_whitespace().collect();
    json!({"codes": codes, "changes": repair.changes().iter().map(change).collect::<Value>()})
}

fn change(change: &Change) -> Value {
    let mut fields = place(&change.place);
    fields["is"] = json!(change.is);
    fields["should_be"] = json!(change.should_be);
    fields["slip"] = change.slip.map(|slip| slip.to_string()).into();
    fields
}

fn place(place: &SlipPlace) -> Value {
    match place {
        SlipPlace::Line(Some(file), line) => json!({"file": file, "line": line}),
        SlipPlace::Line(None, line) => json!({"line": line}),
        _ => json!({"step": place.step().map(|step| step.number())}),
    }
}
