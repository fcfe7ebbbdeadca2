//! A row's program with those of its examples that pass.

use std::path::PathBuf;

use hp67_compiler::Compiled;
use hp67_machine::Model;

use super::downloads::Downloads;
use crate::catalog::ExampleFile;
use crate::catalog::examples::read_suite;
use crate::{Publication, Remarks, Setup, StatePatch, Suite};

pub(super) fn publication(
    program: &Compiled,
    examples: &[ExampleFile],
    model: Option<Model>,
    downloads: &mut Downloads,
    left_out: &mut Vec<Remarks>,
) -> Publication {
    let mut publication = Publication::new(program.clone(), model).with_explanation(true);
    for (at, file) in examples.iter().enumerate() {
        let is_repeated = examples[..at].iter().any(|earlier| earlier.source.bytes() == file.source.bytes());
        let Some(mut suite) = read_suite(&file.source).ok().filter(|_| !is_repeated) else { continue };
        if file.passed > 0 {
            rename_cards(&mut suite, file.cards.iter().map(|card| downloads.add_card(card).into()).collect());
        }
        let mut trial = publication.clone();
        let mut failures = trial.add_passing(&suite, file.cards.clone());
        if failures.len() > file.failures.len() {
            suite.setups().for_each(|setup| start_as_on(&file.program, program, setup));
            trial = publication;
            failures = trial.add_passing(&suite, file.cards.clone());
        }
        publication = trial;
        left_out.extend(failures);
    }
    publication
}

/// The cards' own paths lead nowhere on a site, and are nobody else's business.
fn rename_cards(suite: &mut Suite, names: Vec<PathBuf>) {
    let old_names = suite.setup().cards.clone();
    for card in suite.setups().flat_map(|setup| &mut setup.cards) {
        if let Some((_, name)) = old_names.iter().zip(&names).find(|&(old, _)| old == card) {
            card.clone_from(name);
        }
    }
}

/// Has an example state the modes and registers of the copy that it passed on, where the published one has others.
fn start_as_on(copy: &Compiled, published: &Compiled, setup: &mut Setup) {
    let wanted = setup.start(Some(copy), Vec::new());
    setup.state = StatePatch::default();
    let fresh = setup.start(Some(published), Vec::new());
    setup.state = StatePatch::between(fresh.calculator(), wanted.calculator(), false);
}
