//! `hp67 repair`

use std::path::Path;

use hp67_workbench::Remarks;

use super::print;
use super::test::describe;
use crate::arguments::Reading;
use crate::example::{Example, Suite};
use crate::failure::{Failure, Show, count, note};
use crate::files::InputFile;
use crate::repair::{Outcome, search};

pub fn repair(program: &Path, example: Option<&Path>, max_steps: Option<u64>, reading: Reading) -> Result<(), Failure> {
    let source = InputFile::open(program)?;
    let loaded = source.program(&reading.options())?;
    let example_source = example.map(InputFile::open).transpose()?;
    let example_source = example_source.as_ref().unwrap_or(&source);
    let suite = Suite::read(example.unwrap_or(program), example_source, Some(loaded), reading)?;
    suite.start.warnings.iter().for_each(Remarks::show);
    if let Some(objection) = suite.examples.iter().find_map(Example::objection) {
        return Err(Remarks::new(example_source.name(), [objection]).into());
    }
    let exchanges: Vec<_> = suite.examples.into_iter().flat_map(|example| example.exchanges).collect();

    match search(&suite.start.session, &exchanges, max_steps) {
        Outcome::Passes => Ok(print("the example passes: no repair is needed\n")?),
        Outcome::Repairs { repairs, tried } => {
            note(format!("{} of {tried} candidates would make the example pass", repairs.len()));
            Ok(print(&repairs.iter().map(|repair| format!("{repair}\n")).collect::<String>())?)
        }
        Outcome::NoRepair { best, passed, mismatch, tried, unfinished, budget } => {
            let best = best.map_or("None gets further than the program as it is, which".into(), |best| {
                format!("The best is\n  {best}\nwhich")
            });
            let mut text = format!(
                "No repair among {tried} candidates. {best} passes {passed} of {} and then fails\n{}",
                count(exchanges.len(), "line") + " of keys",
                describe(&exchanges[passed], &mismatch),
            );
            if unfinished > 0 {
                text += &format!("{unfinished} used up their budget of {budget} steps, which --max-steps sets.\n");
            }
            Failure::verdict(false, print(&text))
        }
    }
}
