//! Letting examples settle the marked steps that they can.

use std::path::PathBuf;

use hp67_compiler::ReadOptions;
use hp67_compiler::import::Imported;
use hp67_workbench::repair::{Examples, Only, Options, Outcome, Search, Typed};
use hp67_workbench::{Remarks, Source, Suite};

use crate::commands::repair::work_on_all_cores;
use crate::failure::note;
use crate::files::{self, InputFile};

/// Returns the other files that the examples have needed.
pub fn settle(imported: &mut Imported, paths: &[PathBuf]) -> Result<Vec<PathBuf>, Remarks> {
    let source = Source::new("the imported listing", imported.to_source());
    let typed = Typed::read(&source, &ReadOptions::default().with_strict(true))?.value;
    let (mut examples, mut inputs) = (Examples::default(), Vec::new());
    for path in paths {
        let suite = Suite::read(&InputFile::open(path)?.source)?;
        let found = files::open_for(&suite, path, Some(typed.compiled().clone()), &[])?;
        files::show_remarks(&found);
        examples.add(&suite, found.start(suite.setup()))?;
        inputs.extend(found.paths);
    }
    let mut options = Options::default();
    options.only = Some(Only::Holes);
    let mut search = Search::new(examples, typed.holes(), options);
    work_on_all_cores(&mut search);
    if matches!(search.outcome(), Outcome::NoRepair { .. }) {
        note(
            "the examples fail whatever the marked steps are, so they settle nothing; `hp67 repair` doubts the other steps too",
        );
    }
    let settled = search.settled();
    // The holes are the doubts. From the last on, settling one moves no other.
    for (doubt, hole) in typed.holes().iter().enumerate().rev() {
        if let Some(&(_, filling)) = settled.iter().find(|(step, _)| *step == hole.step) {
            imported.settle(doubt, filling);
        }
    }
    Ok(inputs)
}
