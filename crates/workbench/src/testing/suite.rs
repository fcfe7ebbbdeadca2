//! The examples of one file, and what becomes of them.

use hp67_compiler::page::{Frame, Section};
use hp67_compiler::text::{decode_text, page_text};
use hp67_compiler::{Compiled, Diagnostic, ReadOptions};
use hp67_machine::{Calculator, Model, Step};

use crate::testing::example::{self, Example};
use crate::transcript::{self, Transcript, is_transcript};
use crate::{Coverage, Error, Mismatch, Notice, Remarks, Session, Setup, Source};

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
pub(crate) struct Run<'a> {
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
    let suite = Suite::read(examples)?;
    for tested in suite.test(suite.start_among(files)?, None) {
        match tested.verdict {
            Verdict::Passed | Verdict::Updated(_) => {}
            Verdict::Failed(mismatch) => return Err(Error::Mismatch(Box::new(mismatch))),
            Verdict::Unfit(objection) => return Err(Remarks::new(examples.name(), [objection]).into()),
        }
    }
    Ok(())
}

/// `None` unless the text is a published page. A damaged one counts, so that testing it says what is wrong.
fn published_has_examples(text: &str) -> Option<bool> {
    Some(Frame::find(text, None).transpose()?.map_or(true, |frame| !frame.lines(Section::Examples).is_empty()))
}

impl Suite {
    /// Whether the file is a page with worked examples.
    pub fn is_page(file: &[u8]) -> bool {
        page_text(file).is_ok_and(|text| published_has_examples(&text).unwrap_or_else(|| example::has_examples(&text)))
    }

    /// Whether it is such a page, and one that a [`Publication`](crate::Publication) wrote.
    pub fn is_published_page(file: &[u8]) -> bool {
        page_text(file).is_ok_and(|text| published_has_examples(&text) == Some(true))
    }

    /// Reads the examples of a file.
    pub fn read(source: &Source) -> Result<Self, Remarks> {
        let unreadable = |error| Remarks::new(source.name(), [error]);
        let text = decode_text(source.limited()?).map_err(unreadable)?;
        if source.has_extension("transcript") || is_transcript(&text) {
            let Transcript { setup, exchanges, comments, .. } =
                Transcript::read(&text).map_err(|faults| Remarks::new(source.name(), faults))?;
            let examples = vec![Example { line: 1, exchanges, ..Example::default() }];
            return Ok(Self { source: source.clone(), setup, examples, comments, is_transcript: true });
        }
        let text = page_text(source.bytes()).map_err(unreadable)?;
        if let Some(frame) = Frame::find(&text, None).transpose() {
            return Self::published(source, &text, frame).map_err(unreadable);
        }
        let examples = example::examples(&text);
        if examples.is_empty() {
            let message = "no examples: this is neither a transcript nor a page with a heading `Keystrokes  Outputs`";
            return Err(Remarks::error(source.name(), message));
        }
        // The HP-67 hands over the whole number that the HP-97 would print, and computes the same.
        Ok(Self {
            source: source.clone(),
            setup: Setup::default().with_model(Model::Hp67),
            examples,
            comments: Vec::new(),
            is_transcript: false,
        })
    }

    fn published(source: &Source, text: &str, frame: Result<Frame, Diagnostic>) -> Result<Self, Diagnostic> {
        let frame = frame.map_err(|error| match error.remedy() {
            Some(_) => Diagnostic::error(error.message()).with_help("to test them, save each in a file of its own"),
            None => error,
        })?;
        let (examples, comments) = example::published::examples(text, &frame);
        if examples.is_empty() {
            return Err(Diagnostic::error("no examples: this page was published without any"));
        }
        let cards = examples.iter().flat_map(|example| &example.own_setup).flat_map(|setup| setup.cards.clone());
        let setup = Setup { cards: cards.collect(), ..Setup::default() };
        Ok(Self { source: source.clone(), setup, examples, comments, is_transcript: false })
    }

    pub(crate) fn comments(&self) -> &[(usize, String)] {
        &self.comments
    }

    /// Its examples by the calculators that they need, from a session that was started from the [`setup`](Self::setup).
    pub(crate) fn runs<'s>(&'s self, start: Session) -> Vec<Run<'s>> {
        let mut program = Compiled::from(start.calculator.program().clone());
        program.card.settings = start.calculator.settings();
        let mut cards_before = 0;
        let run = |examples: &'s [Example]| {
            let [Example { own_setup: Some(setup), .. }, ..] = examples else {
                return Run { setup: &self.setup, start: start.clone(), examples };
            };
            let start = setup.start(Some(&program), Vec::new()).with_cards_left_in(&start, cards_before);
            cards_before += setup.cards.len();
            Run { setup, start, examples }
        };
        self.examples.chunk_by(|_, next| next.own_setup.is_none()).map(run).collect()
    }

    /// A transcript names its program in its setup, and a page holds its own.
    pub fn is_transcript(&self) -> bool {
        self.is_transcript
    }

    /// How the calculator is to stand before the first example.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Replays every example on a session that was started from the [`setup`](Self::setup).
    pub fn test(&self, session: Session, coverage: Option<&mut Coverage>) -> Vec<Tested> {
        self.replay_all(session, coverage, false)
    }

    /// The same, but a transcript whose keys all come to their end is rewritten to expect what came.
    pub fn update(&self, session: Session, coverage: Option<&mut Coverage>) -> Vec<Tested> {
        self.replay_all(session, coverage, true)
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
        Ok(self.setup.start(Some(&self.source.program(&ReadOptions::default())?.value), Vec::new()))
    }

    fn replay_all(&self, session: Session, mut coverage: Option<&mut Coverage>, update: bool) -> Vec<Tested> {
        let mut tested = Vec::new();
        for Run { mut start, examples, .. } in self.runs(session) {
            tested.extend(
                examples.iter().map(|example| self.replay_one(example, &mut start, coverage.as_deref_mut(), update)),
            );
        }
        tested
    }

    fn replay_one(
        &self,
        example: &Example,
        session: &mut Session,
        coverage: Option<&mut Coverage>,
        update: bool,
    ) -> Tested {
        let mut mark = coverage.map(|coverage| |step: Step, calculator: &Calculator| coverage.mark(step, calculator));
        let mut notices: Vec<_> = example.unchecked.iter().map(|&line| (line, Notice::FigureInSentence)).collect();
        let (mut first_wrong, mut found, mut is_whole) = (None, Vec::new(), true);
        for exchange in &example.exchanges {
            let replay = exchange.replay(session, mark.as_mut().map(|mark| mark as _));
            // An `Error` is among the lines that are compared, but a key that was never pressed leaves no trace.
            notices.extend(
                replay.notices.contains(&Notice::KeysLeftOver).then_some((exchange.line, Notice::KeysLeftOver)),
            );
            let mismatch = exchange.compare(&replay, &session.calculator);
            if replay.interruption.is_some() {
                session.calculator.stop();
                (first_wrong, is_whole) = (if update { mismatch } else { first_wrong.or(mismatch) }, false);
                break;
            }
            if update && (mismatch.is_some() || exchange.expectations() == 0) {
                found.push((exchange, exchange.lines_found(&replay, &session.calculator)));
            }
            first_wrong = first_wrong.or(mismatch);
        }
        let verdict = match (example.objection(), first_wrong) {
            _ if self.is_transcript && is_whole && !found.is_empty() => {
                transcript::updated(self.source.bytes(), &found).map_or_else(Verdict::Unfit, Verdict::Updated)
            }
            (Some(objection), _) if is_whole || example.fault.is_some() => Verdict::Unfit(objection),
            (_, Some(mismatch)) => Verdict::Failed(mismatch),
            _ => Verdict::Passed,
        };
        Tested { verdict, notices }
    }
}
