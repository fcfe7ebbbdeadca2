//! `hp67 explain`

use std::path::PathBuf;

use clap::Args;
use hp67_analysis::form::Purpose;
use hp67_analysis::{Analysis, Chapter, ExplainedLine, Explanation, Set, Targets, Uses};
use hp67_machine::{Register, Step, UserKey};
use hp67_workbench::{Remarks, flow_picture};
use serde_json::{Value, json};

use crate::arguments::{Forcing, PROGRAM, Reading, Sides};
use crate::failure::{Failure, Show, note, print};
use crate::files::{Contents, InputFile};

/// Stands in a list of registers for those that only a run can tell.
const UNKNOWN: &str = "(i)";

#[derive(Args)]
#[command(after_help = "Examples:\n  hp67 explain factors\n  hp67 explain super-bagels --key E -o guess.svg")]
pub struct ExplainOptions {
    #[arg(help = PROGRAM)]
    program: PathBuf,
    /// Explain only the steps that this key can reach: A to E, or a to e
    #[arg(long, value_parser = key)]
    key: Option<UserKey>,
    /// Draw a flow chart in this .svg file, in place of printing the formulas
    #[arg(short, long, value_name = "FILE", value_parser = picture_name)]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Forcing,
    /// Print the explanation as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    sides: Sides,
}

fn key(name: &str) -> Result<UserKey, &'static str> {
    UserKey::from_name(name).ok_or("the keys are A to E, and a to e")
}

fn picture_name(name: &str) -> Result<PathBuf, &'static str> {
    let is_svg = |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    Some(name.into()).filter(is_svg).ok_or("the extension must be .svg")
}

pub fn explain(options: &ExplainOptions) -> Result<(), Failure> {
    let file = InputFile::open_with(&options.program, &options.sides.card)?;
    let loaded = file.program(&options.reading.options())?;
    loaded.warnings.show();
    let explanation = loaded.value.explain(options.key);
    if let Some(key) = options.key.filter(|_| explanation.chapters.is_empty()) {
        return Err(
            Remarks::error(file.name(), format!("the program has no `LBL {key}`, so that key shows Error")).into()
        );
    }
    if let Some(path) = &options.output {
        let picture = Contents::one(path, flow_picture(&explanation).into_bytes());
        picture.write(&loaded.files, options.force.given())?.into_iter().for_each(note);
    }
    if options.json {
        print(&format!("{}\n", reply(&Analysis::of(&loaded.value.card.program), &explanation, options.key)))?;
    } else if options.output.is_none() {
        print(&explanation.to_string())?;
    }
    Ok(())
}

fn reply(analysis: &Analysis, explanation: &Explanation, key: Option<UserKey>) -> Value {
    let shown = explanation.chapters.iter().fold(Set::default(), |steps, chapter| steps | chapter.steps);
    let branches = analysis.flow().branches().filter(|&(step, _)| key.is_none() || shown.contains(step));
    let branches = branches.map(|(step, targets)| match targets {
        Targets::Known(targets) => json!({"from": step.number(), "to": numbers(targets)}),
        Targets::Unknown => json!({"from": step.number(), "to": null}),
    });
    let is_entry = |chapter: &&Chapter| !matches!(chapter.purpose, Purpose::Shared | Purpose::Unreached);
    let (entries, parts): (Vec<_>, Vec<_>) = explanation.chapters.iter().partition(is_entry);
    json!({
        "title": explanation.title,
        "entries": entries.into_iter().map(chapter).collect::<Value>(),
        "parts": parts.into_iter().map(chapter).collect::<Value>(),
        "branches": branches.collect::<Value>(),
    })
}

fn chapter(chapter: &Chapter) -> Value {
    let usage = &chapter.usage;
    let registers = |named: Set<Register>, unknown: fn(&Uses) -> Set<Step>| {
        let has_unknown = usage.is_incomplete || !unknown(&usage.unknown_registers).is_empty();
        named.iter().map(Register::name).chain(has_unknown.then_some(UNKNOWN)).collect::<Value>()
    };
    let needed_flags = usage.needed_flags.iter().map(|flag| format!("F{flag}"));
    let kind = match chapter.purpose {
        Purpose::Key(_) => "key",
        Purpose::Top => "top",
        Purpose::Subroutine => "subroutine",
        Purpose::IndirectTarget => "indirect",
        Purpose::Shared => "shared",
        Purpose::Unreached => "unreached",
    };
    json!({
        "label": chapter.label,
        "step": chapter.start.number(),
        "kind": kind,
        "name": chapter.name,
        "takes": chapter.takes.iter().map(ToString::to_string).collect::<Value>(),
        "leaves": chapter.leaves.iter().map(ToString::to_string).collect::<Value>(),
        "reads": registers(usage.reads(), |uses| uses.reads),
        "writes": registers(usage.writes(), |uses| uses.writes),
        "needs": usage.needed_registers.iter().map(|register| register.to_string()).chain(needed_flags).collect::<Value>(),
        "swaps_banks": usage.leaves_banks_swapped,
        "prints": numbers(chapter.prints),
        "calls": chapter.calls,
        "lines": chapter.lines.iter().map(line).collect::<Value>(),
    })
}

fn line(line: &ExplainedLine) -> Value {
    json!({"depth": line.depth, "text": line.text, "steps": numbers(line.steps), "comment": line.comment})
}

fn numbers(steps: Set<Step>) -> Value {
    steps.iter().map(Step::number).collect()
}
