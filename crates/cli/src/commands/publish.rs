//! `hp67 publish`

use std::path::{Path, PathBuf};

use hp67_compiler::{Diagnostic, ReadOptions};
use hp67_workbench::{Error, Publication, Remarks, Source, Suite};

use crate::arguments::PublishOptions;
use crate::failure::{Failure, Show, note};
use crate::files::{self, Contents, InputFile};

pub fn publish(options: &PublishOptions) -> Result<(), Failure> {
    let file = InputFile::open_with(&options.program, &options.sides.card)?;
    let reading = ReadOptions::default().with_listing(options.listing).with_model(options.model);
    let mut program = file.program(&reading.with_allowed(options.allow.lints.clone()))?;
    program.warnings.show();
    program.value = program.value.with_angle(options.angle.mode);
    let mut publication = Publication::new(program.value.clone(), options.model).with_explanation(options.explain);
    let mut inputs = [&program.files[..], &options.transcripts].concat();

    for (path, source) in examples(options, &file.source)? {
        let suite = Suite::read(&source)?;
        let found = files::open_for(&suite, path, Some(program.value.clone()), &options.allow.lints)?;
        files::show_remarks(&found);
        match options.skip_failing {
            true => publication.add_passing(&suite, found.cards).iter().for_each(Show::show),
            false => publication.add(&suite, found.cards).map_err(|error| refusal(source.name(), error))?,
        }
        inputs.extend(found.paths);
        for card in &suite.setup().cards {
            note(format!("an example inserts the card {}, which has to go with the page", card.display()));
        }
    }
    let (path, format) = &options.output;
    Contents::one(path, publication.write(*format)?.into_bytes())
        .write(&inputs, options.force.given())?
        .into_iter()
        .for_each(note);
    Ok(())
}

/// The transcripts that are named, or else the program's own examples.
fn examples<'a>(options: &'a PublishOptions, program: &Source) -> Result<Vec<(&'a Path, Source)>, Remarks> {
    if options.transcripts.is_empty() {
        let own = program.built_in_examples().or_else(|| Suite::is_page(program.bytes()).then(|| program.clone()));
        return Ok(own.map(|own| (&*options.program, own)).into_iter().collect());
    }
    let open = |path: &'a PathBuf| Ok((&**path, InputFile::open(path)?.source));
    options.transcripts.iter().map(open).collect()
}

fn refusal(name: &str, error: Error) -> Remarks {
    match error {
        Error::Input(remarks) => remarks,
        _ => {
            let help = format!("{error}\nto publish the program without it, give `--skip-failing`");
            Remarks::new(name, [Diagnostic::error("an example fails, so nothing is published").with_help(help)])
        }
    }
}
