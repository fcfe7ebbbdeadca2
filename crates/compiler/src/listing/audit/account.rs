//! Every word of a text, sorted by what the reading made of it.

use std::collections::HashSet;
use std::ops::Range;

use hp67_machine::{Code, Instruction};

use crate::Lint;
use crate::cells::Page;
use crate::diagnostic::quoted;
use crate::key_codes::key_code;
use crate::listing::draft::Draft;
use crate::listing::layout::{Fields, Layout};
use crate::listing::readings::{Sequence, StepNumber, is_title};
use crate::listing::roles::Role;
use crate::word::{Column, Gap, Word, span_of};

/// A step is looked for among so many words of a line or a comment, which bounds the time.
pub(super) const REACH: usize = 100;

/// The words that announce keys to press by hand, and those that announce a change to the listing, by their starts.
const EXAMPLE_WORDS: [&str; 8] =
    ["example", "keystroke", "sample", "usage", "instructions", "beispiel", "exemple", "ejemplo"];
const CORRECTION_WORDS: [&str; 12] = [
    "correction",
    "corrected",
    "errat",
    "should",
    "typo",
    "misprint",
    "oops",
    "korrektur",
    "edit",
    "update",
    "bug",
    "fixed",
];

pub(super) struct Objection {
    pub lint: Lint,
    pub span: Range<usize>,
    pub message: String,
    pub help: String,
}

/// The words that were taken for a step, or for the steps of one number.
pub(super) struct Taken<'p> {
    pub words: &'p [Word<'p>],
    /// Which of the page's words is the first.
    pub at: usize,
    pub line: usize,
    /// The number of its step, or of its first.
    pub number: usize,
    pub code: Code,
    pub is_coded: bool,
    pub is_bare_call: bool,
}

/// Words without a role, on a line that has words with one.
pub(super) struct Leftover<'p> {
    pub words: &'p [Word<'p>],
    pub at: usize,
    /// Which of the taken steps it stands beside: the one before it, or else the first of its line.
    pub beside: usize,
}

/// What the prose above a line has announced.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Topic {
    None,
    Example,
    Correction,
}

/// A line of which no word has a role, and that is neither a marked comment nor in another listing.
pub(super) struct Dropped<'p> {
    /// Its words before any marked comment.
    pub words: &'p [Word<'p>],
    pub line: usize,
    pub topic: Topic,
}

/// Where a line is, as seen from the listing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Before,
    Inside,
    After,
}

pub(super) struct Account<'p> {
    pub page: &'p Page<'p>,
    pub lines: Range<usize>,
    /// That of the last step, if every step has a number.
    pub last_number: Option<StepNumber>,
    /// Every step, with `None` for one that could not be read.
    pub codes: Vec<Option<Code>>,
    pub program: Sequence,
    /// The steps are written as key codes, without names.
    pub has_only_codes: bool,
    /// In the order of the page.
    pub taken: Vec<Taken<'p>>,
    pub leftovers: Vec<Leftover<'p>>,
    pub dropped: Vec<Dropped<'p>>,
    /// Where the words that were taken for steps start.
    pub step_columns: HashSet<Column>,
    /// The blank lines that stand between any two of the listing's, as in a double-spaced text.
    pub spacing: u8,
}

impl<'p> Account<'p> {
    pub fn new(
        page: &'p Page<'p>,
        lines: Range<usize>,
        other_listings: &[Range<usize>],
        last_number: Option<StepNumber>,
        draft: &Draft,
    ) -> Self {
        let codes: Vec<Option<Code>> = draft.steps.iter().map(|step| step.code).collect();
        let steps = codes.iter().flatten().filter_map(|code| code.instruction()).collect();
        let mut account = Self {
            page,
            spacing: lines.clone().skip(1).map(|line| page.lines[line].blanks_above).min().unwrap_or(0),
            lines,
            last_number,
            codes,
            program: Sequence { steps, has_user_key: false },
            has_only_codes: false,
            taken: Vec::new(),
            leftovers: Vec::new(),
            dropped: Vec::new(),
            step_columns: HashSet::new(),
        };
        account.sort_taken(draft);
        account.has_only_codes =
            account.taken.iter().any(|taken| key_code(&taken.words[0]).is_some() && taken.is_coded);
        let elsewhere: HashSet<usize> = other_listings.iter().cloned().flatten().collect();
        let mut topic = Topic::None;
        for line in 0..page.lines.len() {
            let words = page.words_on(line);
            if account.lines.contains(&line) && words.iter().any(|word| draft.roles.of(word).is_some()) {
                account.sort_leftovers(line, draft);
                topic = Topic::None;
            } else if !words[0].in_comment && !elsewhere.contains(&line) {
                let words = page.code_on(line);
                let words = &words[..words.len().min(REACH)];
                topic = topic_of(words).unwrap_or(topic);
                account.dropped.push(Dropped { words, line, topic });
            }
        }
        account
    }

    fn sort_taken(&mut self, draft: &Draft) {
        let page = self.page;
        let mut at = page.lines[self.lines.start].words.start;
        let words = &page.words[at..page.lines[self.lines.end - 1].words.end];
        for words in words.chunk_by(|left, right| draft.roles.of(left) == draft.roles.of(right)) {
            if let Some(Role::Step(index)) = draft.roles.of(&words[0])
                && let Some(step) = draft.steps.get(index)
                && let Some(code) = step.code
            {
                let (is_coded, is_bare_call) = (step.is_coded, step.is_bare_call);
                self.taken.push(Taken {
                    words,
                    at,
                    line: page.line_of(at),
                    number: index + 1,
                    code,
                    is_coded,
                    is_bare_call,
                });
                self.step_columns.insert(words[0].column);
            }
            at += words.len();
        }
    }

    fn sort_leftovers(&mut self, line: usize, draft: &Draft) {
        let is_left_over = |word: &Word| draft.roles.of(word).is_none();
        let mut at = self.page.lines[line].words.start;
        let first_on_line = self.taken.partition_point(|taken| taken.line < line);
        for words in self.page.words_on(line).chunk_by(|left, right| is_left_over(left) == is_left_over(right)) {
            let before = self.taken.partition_point(|taken| taken.at < at).saturating_sub(1);
            let is_line_start = words[0].gap == Gap::Line;
            let beside = if is_line_start { first_on_line } else { before };
            if is_left_over(&words[0]) && beside < self.taken.len() {
                self.leftovers.push(Leftover { words: &words[..words.len().min(REACH)], at, beside });
            }
            at += words.len();
        }
    }

    pub fn is_numbered(&self) -> bool {
        self.last_number.is_some()
    }

    /// The number that a step after the last would have.
    pub fn next_number(&self) -> usize {
        self.last_number.map_or(self.codes.len(), |number| number.value) + 1
    }

    pub fn is_last(&self, taken: &Taken) -> bool {
        taken.number == self.codes.len()
    }

    /// The step that has this number.
    pub fn step(&self, number: usize) -> Option<Code> {
        *self.codes.get(number.checked_sub(1)?)?
    }

    pub fn has_label(&self, step: Instruction) -> bool {
        matches!(step, Instruction::Label(_)) && self.program.steps.contains(&step)
    }

    pub fn side(&self, line: usize) -> Side {
        match line {
            _ if line < self.lines.start => Side::Before,
            _ if line < self.lines.end => Side::Inside,
            _ => Side::After,
        }
    }

    /// Whether more than the usual blank lines, or a fence, stand above a line.
    pub fn is_set_off(&self, line: usize) -> bool {
        self.page.lines.get(line).is_none_or(|line| line.blanks_above > self.spacing || line.is_after_fence)
    }

    /// Whether a line is in the listing, or next to it with nothing between.
    pub fn touches(&self, line: usize) -> bool {
        let is_above = line + 1 == self.lines.start && !self.is_set_off(self.lines.start);
        let is_below = line == self.lines.end && !self.is_set_off(line);
        self.lines.contains(&line) || is_above || is_below
    }

    /// Whether some line has more steps than one.
    pub fn shares_lines(&self) -> bool {
        self.taken.windows(2).any(|pair| pair[0].line == pair[1].line)
    }

    /// The likeliest step that the words start with.
    pub fn glance(&self, words: &[Word]) -> Fields {
        Layout::glance(self.page.text, words)
    }

    /// The words as they are written, for a message.
    pub fn quote(&self, words: &[Word]) -> String {
        quoted(&self.page.text[span_of(words)])
    }

    /// What stands between one of the page's words and the word before it on its line.
    pub fn separator(&self, at: usize) -> Option<&'p str> {
        let word = self.page.words.get(at).filter(|word| word.gap != Gap::Line)?;
        self.page.text.get(self.page.words[at - 1].span().end..word.start)
    }
}

impl Objection {
    pub fn doubtful(words: &[Word], message: String, help: &str) -> Self {
        Self { lint: Lint::DoubtfulStep, span: span_of(words), message, help: help.into() }
    }

    pub fn skipped(words: &[Word], message: String, help: &str) -> Self {
        Self { lint: Lint::SkippedLine, span: span_of(words), message, help: help.into() }
    }
}

fn topic_of(words: &[Word]) -> Option<Topic> {
    let has_any = |starts: &[&str]| {
        let starts_with = |word: &Word, start: &&str| {
            word.text.get(..start.len()).is_some_and(|text| text.eq_ignore_ascii_case(start))
        };
        words.iter().any(|word| starts.iter().any(|start| starts_with(word, start)))
    };
    if has_any(&CORRECTION_WORDS) {
        Some(Topic::Correction)
    } else if has_any(&EXAMPLE_WORDS) {
        Some(Topic::Example)
    } else {
        words.iter().all(is_title).then_some(Topic::None)
    }
}

/// The words without the digits that the first starts with, as in `009RTN`, and how many digits those are.
pub(super) fn unglued<'t>(words: &[Word<'t>]) -> Option<(Vec<Word<'t>>, usize)> {
    let first = words.first()?;
    let digits = first.text.bytes().take_while(u8::is_ascii_digit).count();
    let rest = Word { text: &first.text[digits..], start: first.start + digits, ..*first };
    (digits > 0 && !rest.text.is_empty()).then(|| ([&[rest], &words[1..]].concat(), digits))
}
