//! The examples of one file, and what becomes of them.

use std::path::Path;

use hp67_compiler::page::mark;
use hp67_compiler::text::{decode_text, page_text};
use hp67_compiler::{Compiled, Diagnostic, Lint, ReadOptions};
use hp67_machine::{AngleMode, Model};

use super::coverage::Coverage;
use super::example::published::{self, PublishedExamples};
use super::example::{Example, Exchange, Mismatch, Replay, page};
use super::transcript::{self, Line, Transcript, is_transcript};
use crate::{Error, Notice, Remarks, Session, Setup, Source, Wanted};

/// How the comment starts and ends after which an earlier player turned the rest of a transcript into comments.
const BROKEN_OFF: [&str; 2] = ["The next keys ", ", so nothing from here on can be replayed."];

/// A transcript, which is one example, or the worked examples on a page. Those follow each other on one calculator, as
/// they do for its reader, unless it is a published page, where each starts afresh.
#[derive(Debug)]
pub struct Suite {
    source: Source,
    setup: Setup,
    examples: Vec<Example>,
    /// The author's comments among them, each with its line.
    comments: Vec<(usize, String)>,
    is_transcript: bool,
}

/// Examples that follow each other on one calculator.
pub(crate) struct Series<'a> {
    pub setup: &'a Setup,
    pub start: Session,
    pub examples: &'a [Example],
}

/// One example, replayed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tested {
    /// Whether it passed.
    pub verdict: Verdict,
    /// What its verdict does not show, each with its line.
    pub notices: Vec<(usize, Notice)>,
}

/// What became of an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Verdict {
    /// All came as expected.
    Passed,
    /// This is the first thing that did not.
    Failed(Mismatch),
    /// It cannot be understood, tests nothing, or cannot be updated.
    Unfit(Diagnostic),
    /// The new contents of the transcript, from [`Suite::update`].
    Updated(Vec<u8>),
}

/// Replays a transcript or a page's examples, and returns the first failure as an error.
///
/// The program and cards that a transcript names are found as by [`Setup::start_among`].
pub fn replay(examples: &Source, files: &[Source]) -> Result<(), Error> {
    replay_with_warnings(examples, files).map(drop)
}

/// The same, with the warnings about the program and cards that `hp67 test` prints beside its verdicts.
pub fn replay_with_warnings(examples: &Source, files: &[Source]) -> Result<Vec<Remarks>, Error> {
    let suite = Suite::read(examples)?;
    let session = suite.start_among(files)?;
    let warnings = session.warnings().to_vec();
    suite.pass(session)?;
    Ok(warnings)
}

/// The fault of a transcript whose later keys an earlier player could not record.
fn broken_off(text: &str, comments: &[(usize, String)]) -> Option<Diagnostic> {
    let [start, end] = BROKEN_OFF;
    let &(number, _) = comments.iter().find(|(_, comment)| comment.starts_with(start) && comment.ends_with(end))?;
    let line = text.lines().nth(number - 1)?;
    let error = Diagnostic::error("the rest of this transcript was written as comments, so its keys are not checked");
    let help = "record it again, or delete this line to test only the keys above it";
    Some(error.with_help(help).at(line, 0..line.len()).on_line(number))
}

impl Suite {
    /// Whether the file is a page with worked examples. A damaged published page counts, so that testing it says what
    /// is wrong.
    pub fn is_page(file: &[u8]) -> bool {
        match page_text(file) {
            Ok(text) if !published::is_published(&text) => page::has_examples(&text),
            _ => Self::is_published_page(file),
        }
    }

    /// Whether it is such a page, and one that a [`Publication`](crate::Publication) wrote.
    pub fn is_published_page(file: &[u8]) -> bool {
        let Ok(text) = page_text(file) else { return String::from_utf8_lossy(file).contains(&mark()) };
        let is_whole_without_examples = || {
            let has_none = published::read(&text).is_ok_and(|found| found.examples.is_empty());
            has_none && hp67_compiler::read(file, &ReadOptions::default()).value.is_some()
        };
        published::is_published(&text) && !is_whole_without_examples()
    }

    /// Reads the examples of a file.
    pub fn read(source: &Source) -> Result<Self, Remarks> {
        let unreadable = |error: Diagnostic| Remarks::new(source.name(), [error]);
        let text = decode_text(source.limited()?).map_err(unreadable)?;
        if source.has_extension("transcript") || is_transcript(&text) {
            return Self::of_transcript(source, &text);
        }
        let text = page_text(source.bytes()).map_err(unreadable)?;
        if published::is_published(&text) {
            return Self::of_published_page(source, published::read(&text).map_err(unreadable)?);
        }
        let examples = page::examples(&text);
        if examples.is_empty() {
            let message = "no examples: this is no transcript, and has neither a heading `Keystrokes  Outputs` nor a \
                           line such as `12 A: 13.00`";
            return Err(Remarks::error(source.name(), message));
        }
        // The HP-67 hands over the whole number that the HP-97 would print, and computes the same.
        let setup = Setup::default().with_model(Model::Hp67);
        Ok(Self { source: source.clone(), setup, examples, comments: Vec::new(), is_transcript: false })
    }

    fn of_transcript(source: &Source, text: &str) -> Result<Self, Remarks> {
        let Transcript { setup, exchanges, comments, .. } =
            Transcript::read(text).map_err(|faults| Remarks::new(source.name(), faults))?;
        let example = Example { line: 1, exchanges, fault: broken_off(text, &comments), ..Example::default() };
        Ok(Self { source: source.clone(), setup, examples: vec![example], comments, is_transcript: true })
    }

    fn of_published_page(source: &Source, found: PublishedExamples) -> Result<Self, Remarks> {
        let PublishedExamples { examples, remarks } = found;
        if examples.is_empty() {
            source.program(&ReadOptions::default())?;
            return Err(Remarks::error(source.name(), "no examples: this page was published without any"));
        }
        // The cards of all the examples are opened together.
        let mut setup = Setup::default();
        for own in examples.iter().flat_map(|example| &example.own_setup) {
            setup.cards.extend(own.cards.iter().cloned());
            setup.allow.extend(own.allow.iter().copied());
        }
        Ok(Self { source: source.clone(), setup, examples, comments: remarks, is_transcript: false })
    }

    /// The same examples, to be started in this angle mode if one is given.
    #[must_use]
    pub fn with_angle(mut self, angle: Option<AngleMode>) -> Self {
        self.setup.angle = angle.or(self.setup.angle);
        self
    }

    pub(crate) fn first_example(&self) -> Option<&Example> {
        self.examples.first()
    }

    pub(crate) fn comments(&self) -> &[(usize, String)] {
        &self.comments
    }

    /// Its examples by the calculators that they need, from a session that was started from the [`setup`](Self::setup).
    pub(crate) fn series<'s>(&'s self, start: Session) -> Vec<Series<'s>> {
        let mut program = Compiled::from(start.calculator().program().clone());
        program.card.settings = start.calculator().settings();
        let mut cards_before = 0;
        let series = |examples: &'s [Example]| {
            let [Example { own_setup: Some(setup), .. }, ..] = examples else {
                return Series { setup: &self.setup, start: start.clone(), examples };
            };
            let start = setup.start(Some(&program), Vec::new()).with_cards_left_in(&start, cards_before);
            cards_before += setup.cards.len();
            Series { setup, start, examples }
        };
        self.examples.chunk_by(|_, next| next.own_setup.is_none()).map(series).collect()
    }

    /// A transcript names its program in its setup, and a page holds its own.
    pub fn is_transcript(&self) -> bool {
        self.is_transcript
    }

    /// How the calculator is to stand before the first example.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The files that its setup names, if it was read from `path`. `allowed` adds to the doubts that it allows.
    pub fn wanted(&self, path: &Path, allowed: &[Lint]) -> Wanted {
        let mut wanted = self.setup.wanted();
        wanted.transcript = Some(path.into());
        wanted.options.allowed.extend(allowed);
        wanted
    }

    /// Replays every example on a session that was started from the [`setup`](Self::setup).
    pub fn test(&self, session: Session, coverage: Option<&mut Coverage>) -> Vec<Tested> {
        self.replay_all(session, coverage, false)
    }

    /// The same, but a transcript whose keys all come to their end is rewritten to expect what came.
    pub fn update(&self, session: Session, coverage: Option<&mut Coverage>) -> Vec<Tested> {
        self.replay_all(session, coverage, true)
    }

    /// Replays them, and returns the first failure as an error.
    pub(crate) fn pass(&self, session: Session) -> Result<(), Error> {
        self.test(session, None).into_iter().try_for_each(|tested| self.outcome(tested))
    }

    /// A failure as an error.
    pub(crate) fn outcome(&self, tested: Tested) -> Result<(), Error> {
        match tested.verdict {
            Verdict::Passed | Verdict::Updated(_) => Ok(()),
            Verdict::Failed(mismatch) => Err(Error::Mismatch(Box::new(mismatch))),
            Verdict::Unfit(objection) => Err(Remarks::new(self.name(), [objection]).into()),
        }
    }

    /// Its setup, and those of the examples that have their own.
    pub(crate) fn setups(&mut self) -> impl Iterator<Item = &mut Setup> {
        let own = self.examples.iter_mut().filter_map(|example| example.own_setup.as_mut());
        [&mut self.setup].into_iter().chain(own)
    }

    pub(crate) fn name(&self) -> &str {
        self.source.name()
    }

    /// Refuses it if one of its examples can never pass.
    pub(crate) fn check_fitness(&self) -> Result<(), Remarks> {
        let objection = self.examples.iter().find_map(Example::objection);
        objection.map_or(Ok(()), |objection| Err(Remarks::new(self.source.name(), [objection])))
    }

    fn start_among(&self, files: &[Source]) -> Result<Session, Remarks> {
        if self.is_transcript() {
            return self.setup.start_among(files);
        }
        let program = self.source.program(&ReadOptions::default())?;
        self.setup.check_angle(self.source.name(), &program.value)?;
        Ok(self.setup.start(Some(&program.value), Vec::new()).with_warnings(vec![program.warnings]))
    }

    fn replay_all(&self, session: Session, mut coverage: Option<&mut Coverage>, update: bool) -> Vec<Tested> {
        let mut tested = Vec::new();
        for Series { start: mut session, examples, .. } in self.series(session) {
            for example in examples {
                let replays = example.replay(&mut session, coverage.as_deref_mut(), update);
                let verdict = self.verdict(example, &replays, update && self.is_transcript);
                tested.push(Tested { verdict, notices: notices(example, &replays) });
            }
        }
        tested
    }

    fn verdict(&self, example: &Example, replays: &[Replay], update: bool) -> Verdict {
        if let Some(fault) = &example.fault {
            return Verdict::Unfit(fault.clone());
        }
        let mut mismatches = replays.iter().filter_map(|replay| replay.mismatch.clone());
        let is_interrupted = replays.last().is_some_and(Replay::is_interrupted);
        // An update would mend every mismatch but the one that stands in its way.
        let mismatch = if update && is_interrupted { mismatches.next_back() } else { mismatches.next() };
        if !is_interrupted {
            let outdated = if update { outdated(example, replays) } else { Vec::new() };
            if !outdated.is_empty() {
                let updated = transcript::updated(self.source.bytes(), &outdated);
                return updated.map_or_else(Verdict::Unfit, Verdict::Updated);
            }
            if let Some(objection) = example.objection() {
                return Verdict::Unfit(objection);
            }
        }
        mismatch.map_or(Verdict::Passed, Verdict::Failed)
    }
}

/// The exchanges that are wrong or expect nothing, each with the lines that came.
fn outdated<'e>(example: &'e Example, replays: &[Replay]) -> Vec<(&'e Exchange, Vec<Line>)> {
    let all = example.exchanges.iter().zip(replays);
    let outdated = all.filter(|(exchange, replay)| replay.mismatch.is_some() || exchange.expectations() == 0);
    outdated.map(|(exchange, replay)| (exchange, replay.lines.clone())).collect()
}

fn notices(example: &Example, replays: &[Replay]) -> Vec<(usize, Notice)> {
    let mut notices: Vec<_> = example.unchecked.iter().map(|&line| (line, Notice::FigureInSentence)).collect();
    for (exchange, replay) in example.exchanges.iter().zip(replays) {
        // An `Error` is among the lines that are compared, but brackets that never had their moment leave no trace.
        let is_left_over = |notice: &&Notice| matches!(notice, Notice::KeysLeftOver | Notice::StopLeftOver);
        notices.extend(replay.notices.iter().filter(is_left_over).map(|&notice| (exchange.line, notice)));
    }
    notices
}
