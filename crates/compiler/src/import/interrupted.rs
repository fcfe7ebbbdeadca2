//! Joins the parts of a listing without numbers, which a garbled line, a wrapped comment or a page heading has cut.

use std::ops::Range;

use hp67_machine::{Code, Instruction};

use super::confusions::Lessons;
use super::excerpts::{line_at, words_in};
use super::matcher::Matcher;
use super::weighed::{Trust, Weighed};
use crate::ReadOptions;
use crate::cells::Page;
use crate::listing::with_draft;
use crate::word::{Gap, span_of};

/// More lines between two parts are prose, and more parts are no one listing.
const LONGEST_BREAK: usize = 2;
const MOST_PARTS: usize = 12;

/// A text that the reader can take for one listing.
pub(super) struct Joined {
    /// It has blanks in place of the lines between the parts.
    pub text: String,
    /// Each of those lines, as a step that is most likely nothing.
    pub breaks: Vec<Weighed>,
}

/// One of the listings that the reader sees.
struct Part {
    bytes: Range<usize>,
    is_routine: bool,
    is_closed: bool,
}

/// There is none if the parts look like programs of their own.
pub(super) fn joined(page: &Page, count: usize, options: &ReadOptions) -> Option<Joined> {
    (2..=MOST_PARTS).contains(&count).then_some(())?;
    let parts: Vec<Part> = (1..=count).map(|number| part(page, number, options)).collect::<Option<_>>()?;
    let mut matcher = Matcher::new(page.text, Lessons::default());
    let mut joined = Joined { text: page.text.into(), breaks: Vec::new() };
    for (above, below) in parts.iter().zip(&parts[1..]) {
        let between = words_in(page, &(above.bytes.end..below.bytes.start));
        let lines = between.chunk_by(|_, next| next.gap != Gap::Line).filter(|words| words[0].gap == Gap::Line);
        let lines: Vec<_> = lines.filter(|words| !words[0].in_comment).collect();
        if lines.len() > LONGEST_BREAK || above.is_closed && below.is_routine {
            return None;
        }
        for words in lines {
            let span = span_of(words);
            joined.text.replace_range(span.clone(), &" ".repeat(span.len()));
            let line = Weighed::unknown(span.clone(), line_at(page, &span), words, &mut matcher);
            joined.breaks.push(Weighed { trust: Trust::Unlikely, ..line });
        }
    }
    Some(joined)
}

fn part(page: &Page, number: usize, options: &ReadOptions) -> Option<Part> {
    let part = with_draft(page.text.as_bytes(), &options.clone().with_listing(number), |draft| {
        let (first, last) = (draft.steps.first()?, draft.steps.last()?);
        let instruction = |code: Option<Code>| code.and_then(Code::instruction);
        (draft.findings.text == page.text).then(|| Part {
            bytes: first.span.start..last.span.end,
            is_routine: matches!(instruction(first.code), Some(Instruction::Label(_))),
            is_closed: matches!(instruction(last.code), Some(Instruction::Return | Instruction::GoTo(_))),
        })
    });
    part.ok()?
}
