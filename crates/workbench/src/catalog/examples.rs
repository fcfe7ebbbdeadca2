//! The examples that a collection has for its programs, and how they fare.

use hp67_compiler::{CardFile, Compiled, ReadOptions};

use crate::files::Collection;
use crate::{Error, Found, Remarks, Setup, Source, Suite};

/// A transcript may ask for any budget, but an endless loop in one file must not hold up the rest.
const MOST_STEPS: u64 = 10 * Setup::DEFAULT_MAX_STEPS;

/// A transcript or a page, with what became of its examples.
#[derive(Debug)]
#[non_exhaustive]
pub struct ExampleFile {
    /// The file.
    pub source: Source,
    /// How many of its examples pass.
    pub passed: usize,
    /// Each that does not, counted from 1, with the reason.
    pub failures: Vec<(usize, Error)>,
    /// The copy that they were replayed on, and the cards that they insert.
    pub(super) program: Box<Compiled>,
    pub(super) cards: Vec<CardFile>,
}

impl ExampleFile {
    /// `own` is the program of a page. A transcript names its own, and gives nothing if it has none.
    pub(super) fn test(
        source: &Source,
        own: Option<&Compiled>,
        files: &Collection,
        options: &ReadOptions,
    ) -> Result<Option<Self>, Remarks> {
        let suite = read_suite(source)?;
        let Found { program, cards, .. } = suite
            .wanted(source.path(), &options.allowed)
            .open(files)
            .map_err(|why| Remarks::error(source.name(), format!("its examples cannot be run: {why}")))?;
        let Some(program) = own.cloned().or(program) else { return Ok(None) };

        let tested = suite.test(suite.setup().start(Some(&program), cards.clone()), None);
        let count = tested.len();
        let failure = |(number, tested)| Some((number, suite.outcome(tested).err()?));
        let failures: Vec<_> = (1..).zip(tested).filter_map(failure).collect();
        let passed = count - failures.len();
        Ok(Some(Self { source: source.clone(), passed, failures, program: program.into(), cards }))
    }
}

pub(super) fn read_suite(source: &Source) -> Result<Suite, Remarks> {
    let mut suite = Suite::read(source)?;
    suite.setups().for_each(|setup| setup.max_steps = setup.max_steps.map(|steps| steps.min(MOST_STEPS)));
    Ok(suite)
}
