//! The catalogue for a script. Its fields are a contract: `docs/reference/catalog.md` lists them.

use hp67_machine::{Code, Number, Register};
use hp67_workbench::Remarks;
use hp67_workbench::catalog::{Catalog, CatalogRow, ExampleFile, FileCopy, Held, NearCopy, StepChange};
use serde_json::{Map, Value, json};

use super::reason;

pub fn write(catalog: &Catalog) -> String {
    // One row at a time, since a tree of values for them all would be many times the size of its text.
    let programs: Vec<String> = catalog.rows.iter().map(|row| program(row).to_string()).collect();
    let refused = |why: &Remarks| json!({ "file": why.name, "why": reason(why) });
    let refused = Value::from_iter(catalog.refused.iter().map(refused));
    format!("{{\"programs\":[{}],\"refused\":{refused},\"others\":{}}}\n", programs.join(","), catalog.others)
}

fn program(row: &CatalogRow) -> Value {
    let codes = row.held.codes();
    let legends = row.legends().into_iter().map(|(key, legend)| (key.name().into(), legend.into()));
    let mut fields = json!({
        "kind": if row.held.program().is_some() { "program" } else { "data" },
        "title": row.title,
        "steps": codes.len(),
        "codes": codes.iter().map(|code| format!("{code:02x}")).collect::<String>(),
        "legends": Map::from_iter(legends),
        "files": row.files(),
        "copies": Value::from_iter(row.copies.iter().map(|copy| copy_of(row, copy))),
        "examples": Value::from_iter(row.examples.iter().map(examples)),
        "near": Value::from_iter(row.near.iter().map(|near| near.row)),
        "differences": Value::from_iter(row.near.iter().map(differences)),
    });
    if let Held::Data(card) = &row.held {
        let used = Register::ALL.into_iter().filter(|&register| card.registers[register] != Number::ZERO);
        fields["registers"] = Value::from_iter(used.map(|at| (at.to_string(), card.registers[at].to_string())));
    }
    fields
}

fn copy_of(row: &CatalogRow, copy: &FileCopy) -> Value {
    json!({
        "files": Value::from_iter(copy.source.sides().map(|side| side.name())),
        "format": copy.format,
        "listing": copy.listing,
        "title": copy.title,
        "notes": row.notes_on(copy),
    })
}

fn examples(file: &ExampleFile) -> Value {
    let failed = file.failures.iter().map(|(number, why)| json!({ "example": number, "why": why.to_string() }));
    json!({ "file": file.source.name(), "passed": file.passed, "failed": Value::from_iter(failed) })
}

fn differences(near: &NearCopy) -> Value {
    let names = |codes: &[Code]| Value::from_iter(codes.iter().map(|code| code.name()));
    let change = |StepChange { step, here, there, .. }: &StepChange| json!({ "step": step.number(), "here": names(here), "there": names(there) });
    Value::from_iter(near.changes.iter().map(change))
}
