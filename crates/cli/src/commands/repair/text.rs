//! What `hp67 repair` found, in words.

use std::fmt::Write;
use std::io;

use hp67_compiler::text::{count, printable};
use hp67_workbench::repair::{Outcome, Probe, Repair, Rivals, Search};

use crate::failure::{note, print, to_standard_error};
use crate::words;

/// A brief report has so many groups of repairs, and so many of each.
const GROUPS: usize = 5;
const IN_GROUP: usize = 3;

/// Unless it is brief, standard output has nothing but a repair on each line.
pub fn report(search: &Search, outcome: &Outcome, is_brief: bool) -> io::Result<()> {
    let tried = search.progress().tried;
    match outcome {
        Outcome::Repairs { repairs, .. } => {
            let advice = search.rivals(repairs).map(|rivals| advice(&rivals)).unwrap_or_default();
            note(format!(
                "{} of {} candidates would make the example pass",
                repairs.len(),
                tried.max(repairs.len() as u64)
            ));
            if is_brief {
                return print(&(best_few(repairs) + &advice));
            }
            let printed = print(&repairs.iter().map(|repair| format!("{repair}\n")).collect::<String>());
            to_standard_error(&advice);
            printed
        }
        Outcome::NoRepair { best, failing, unfinished, is_cut_short, .. } => {
            let limit = if *is_cut_short { ", which is the limit on work" } else { "" };
            let best = best.as_ref().map_or("None gets further than the program as it is, which".into(), |best| {
                format!(
                    "The best is\n{}which",
                    best.changes().iter().map(|change| format!("  {change}\n")).collect::<String>()
                )
            });
            let mut text = format!(
                "No repair among {tried} candidates{limit}. {best} passes {} of {} of keys and then fails {}\n{}",
                failing.passed,
                count(failing.lines, "line"),
                printable(&failing.file),
                words::mismatch(&failing.mismatch),
            );
            if *unfinished > 0 {
                let _ = writeln!(text, "{unfinished} used up their step budget, which --max-steps sets.");
            }
            print(&text)
        }
        _ => print("the example passes: no repair is needed\n"),
    }
}

/// Each has the number that `--take` knows it by.
fn best_few(repairs: &[Repair]) -> String {
    let mut text = String::new();
    let mut rest = repairs.len();
    for group in Repair::grouped_by_place(repairs).iter().take(GROUPS) {
        text.push('\n');
        for &index in group.iter().take(IN_GROUP) {
            let mut number = format!("{}.", index + 1);
            for change in repairs[index].changes() {
                let _ = writeln!(text, "{:>4} {change}", std::mem::replace(&mut number, "and".into()));
            }
        }
        if group.len() > IN_GROUP {
            let _ = writeln!(text, "     {} more here", group.len() - IN_GROUP);
        }
        rest -= group.len();
    }
    if rest > 0 {
        let _ = writeln!(text, "\n{rest} more elsewhere. --all lists every one.");
    }
    text
}

fn advice(Rivals { places, probe, .. }: &Rivals) -> String {
    let places: Vec<_> = places.iter().map(ToString::to_string).collect();
    let text = format!("\nTo choose among the likeliest, look up {} in the original.\n", places.join(", "));
    let Some(Probe { after, keys, answers, .. }) = probe else {
        return text + "No keys were found that tell them apart.\n";
    };
    let start = after.as_ref().map_or("On a fresh calculator".into(), |after| format!("After the example's {after}"));
    let mut text = format!("{text}{start}, these keys tell them apart:\n");
    text.extend(keys.iter().map(|keys| format!("  > {keys}\n")));
    for (first, answer) in answers.iter().enumerate() {
        if !answers[..first].contains(answer) {
            let alike = (first..answers.len()).filter(|&other| answers[other] == *answer);
            let numbers: Vec<String> = alike.map(|index| (index + 1).to_string()).collect();
            let _ = writeln!(text, "  {} with repair {}", answer.join(", "), numbers.join(" or "));
        }
    }
    text
}
