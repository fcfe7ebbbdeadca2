//! Listings without a number on every step. Nothing in them can prove that a line belongs, so the rule is plain: a block
//! of steps ends at prose, a heading or a fence, and blocks are never joined.

use std::ops::Range;

use hp67_machine::{Code, Instruction, Key, Model};

use super::Draft;
use super::layout::{Layout, Strength};
use super::readings::{Name, StepNumber, are_steps, is_faulty_step, is_label};
use super::steps::{layout_of, read_line, read_step};
use crate::Diagnostic;
use crate::Lint::{DoubtfulStep, SkippedLine, Unnumbered};
use crate::cells::Page;
use crate::grammar::{Phrase, phrases};
use crate::word::{Gap, Word, span_of};

/// A line with one of these is what a printer or a browser puts between two pages.
const PAGE_FURNITURE: [&str; 5] = ["Page ", "page ", "PAGE ", "ontinued)", "://"];
/// What people draw a line with.
const RULE_SIGNS: &str = "-=_*~.+—–─";
/// Enough to fill the stack and start a program. More lines are likelier a part of the program.
const MOST_LINES_BY_HAND: usize = 8;

/// A line of steps, or one that was meant as that.
#[derive(Default)]
struct StepLine {
    line: usize,
    /// How many words stand before the steps: a step number, or a caption as in `Program: LBL A`.
    start: usize,
    number: Option<usize>,
    /// A number is only its point here.
    steps: Vec<Instruction>,
    has_user_key: bool,
    /// Where its unmarked comment starts.
    comment: Option<(u8, u16)>,
}

#[derive(Default)]
pub(super) struct Block {
    taken: Vec<StepLine>,
    /// Lines in or beside it that are left out, but may be part of the program.
    left_out: Vec<usize>,
}

/// How many words of a line are steps, up to the end of its first cell, if that cell is all steps.
fn first_cell(words: &[Word]) -> Option<usize> {
    let steps = phrases(words).take(Draft::MOST_STEPS).take_while(|(phrase, _)| phrase.is_steps());
    let is_remark = |next: &Word| next.gap >= Gap::Wide || next.text.starts_with('(') && !are_steps(&[*next]);
    steps.map(|(_, range)| range.end).find(|&end| words.get(end).is_none_or(is_remark))
}

/// Every run of lines that are steps.
fn all_blocks(page: &Page) -> Vec<Block> {
    let (mut blocks, mut block, mut steps, mut prose) = (Vec::new(), Block::default(), 0, None);
    for line in 0..page.lines.len() {
        let (words, found) = (page.code_on(line), block.steps_on(page, line));
        let is_rule = |word: &Word| word.text.chars().count() > 1 && word.text.chars().all(|c| RULE_SIGNS.contains(c));
        let comment = block.taken.last().and_then(|above| above.comment);
        let is_comment =
            words.iter().all(is_rule) || found.is_none() && comment.is_some_and(|column| words[0].column >= column);
        let is_set_off = page.lines[line].is_after_fence || page.line_text(line).starts_with("##");
        if is_set_off || found.as_ref().is_some_and(|next| block.ends_before(page, next)) {
            blocks.push(std::mem::take(&mut block));
            prose = None;
        }
        // One odd word in the midst of a routine is a mistyped step, and not a heading.
        let is_odd = words.len() == 1 && page.lines[line].blanks_above == 0 && !page.line_text(line).ends_with(':');
        match found {
            _ if steps > Draft::MOST_STEPS => break,
            Some(found) => {
                let above = prose.take().filter(|&above| is_faulty_step(page.text, page.code_on(above)));
                steps += found.steps.len();
                block.taken.extend(above.map(StepLine::faulty).into_iter().chain([found]));
            }
            None if is_comment => {}
            None if block.taken.is_empty() => prose = Some(line),
            None if PAGE_FURNITURE.iter().any(|word| page.line_text(line).contains(word)) => block.left_out.push(line),
            None if is_odd && !block.is_closed() || is_faulty_step(page.text, words) => {
                steps += 1;
                block.taken.push(StepLine::faulty(line));
            }
            None => blocks.push(std::mem::take(&mut block)),
        }
    }
    blocks.push(block);
    blocks.into_iter().filter(|block| !block.taken.is_empty()).collect()
}

/// The blocks that are programs, and not keys to press by hand or tables of numbers.
pub(super) fn find(page: &Page) -> Vec<Block> {
    let mut blocks = all_blocks(page);
    // In prose, a lone `Enter` or `x` on a line is not a program.
    let has_program = blocks.iter().any(Block::is_program);
    let could_be = |block: &Block| {
        (block.size() > 2 || block.size() == page.lines.len()) && !block.is_by_hand(false) && !block.is_numbers()
    };
    let is_listing: Vec<_> =
        blocks.iter().map(|block| if has_program { block.is_program() } else { could_be(block) }).collect();
    for at in 1..blocks.len() {
        let ([above, below], is_opened) = ([&blocks[at - 1], &blocks[at]], blocks[at].taken[0].has_label());
        let (last, first) = (above.lines().end - 1, below.lines().start);
        match is_listing[at - 1..=at] {
            [true, false] if !below.is_by_hand(above.is_closed()) => blocks[at - 1].left_out.push(first),
            [false, true] if !above.is_by_hand(is_opened) || last + 1 == first => blocks[at].left_out.push(last),
            _ => {}
        }
    }
    blocks.into_iter().zip(is_listing).filter_map(|(block, is_listing)| is_listing.then_some(block)).collect()
}

impl StepLine {
    fn faulty(line: usize) -> Self {
        Self { line, ..Self::default() }
    }

    fn has_label(&self) -> bool {
        matches!(self.steps.first(), Some(Instruction::Label(_)))
    }
}

impl Block {
    pub fn lines(&self) -> Range<usize> {
        self.taken[0].line..self.taken[self.size() - 1].line + 1
    }

    pub fn size(&self) -> usize {
        self.taken.len()
    }

    fn steps(&self) -> impl DoubleEndedIterator<Item = Instruction> {
        self.taken.iter().flat_map(|line| line.steps.iter().copied())
    }

    /// Whether it has a step that nobody presses by hand, and is more than that step's name in prose.
    pub fn is_program(&self) -> bool {
        use Instruction::{GoTo, Label, Return};
        self.steps().any(|step| step.can_skip() || matches!(step, Label(_) | Return | GoTo(_)))
            && (self.size() > 1 || self.steps().count() > 1)
    }

    fn is_numbers(&self) -> bool {
        self.steps().all(|step| matches!(step, Instruction::Point | Instruction::Digit(_)))
    }

    /// Whether it is keys to press, or numbers alone. Only a user key shows that if a program beside it could go on.
    fn is_by_hand(&self, is_program_whole: bool) -> bool {
        let ends_in_call = matches!(self.steps().next_back(), Some(Instruction::RunStop | Instruction::GoSub(_)));
        let is_keys = ends_in_call && self.size() <= MOST_LINES_BY_HAND || self.is_numbers();
        self.taken.iter().any(|line| line.has_user_key) || is_program_whole && is_keys
    }

    /// Whether a program cannot run on past its end.
    fn is_closed(&self) -> bool {
        let mut last = self.steps().rev();
        matches!(last.next(), Some(Instruction::Return | Instruction::GoTo(_)))
            && !last.next().is_some_and(Instruction::can_skip)
    }

    /// Keys to press may also stand straight after the last routine, or before the first.
    fn ends_before(&self, page: &Page, next: &StepLine) -> bool {
        let blanks = |line: &StepLine| page.lines[line.line].blanks_above;
        let is_apart = self.taken.last().is_some_and(|last| blanks(next) > blanks(last) * u8::from(self.size() > 1));
        let is_call = matches!(self.steps().next_back(), Some(Instruction::GoSub(_)));
        match next.has_label() {
            true => {
                next.start > 0 && next.number.is_none() || self.is_by_hand(is_apart && is_call) && !self.is_program()
            }
            false => (is_apart || next.has_user_key) && self.is_closed(),
        }
    }

    /// The steps of a line that would come next in this block.
    fn steps_on(&self, page: &Page, line: usize) -> Option<StepLine> {
        let (text, all) = (page.text, page.code_on(line));
        // HP's forms number every fifth step, and some authors only their labels.
        let is_numbered = |number: &StepNumber| {
            let is_form = self.taken.iter().any(|line| line.number.is_some());
            let is_due = number.value == self.size() + 1;
            let counts = || is_due && Name::of(text, &all[1..]).is_some_and(|name| is_form || is_label(name.code));
            let Some(next) = all.get(1) else { return number.digits == 3 && (is_due && is_form || number.value <= 1) };
            number.stands_out() && number.is_unmistakable()
                || is_form && number.digits == 3
                || next.gap >= Gap::Wide && counts()
        };
        let number = StepNumber::of(text, all.first()?).filter(is_numbered).map(|number| number.value);
        let mut found = StepLine { line, start: usize::from(number.is_some()), number, ..StepLine::default() };
        let coded = Layout::glance(text, &all[found.start..]);
        if coded.strength() == Strength::Strong && !coded.codes.is_empty() {
            return Some(StepLine { steps: Vec::from_iter(coded.step().and_then(Code::instruction)), ..found });
        }
        if number.is_none() && first_cell(all).is_none() {
            let at = (1..all.len()).find(|&at| text[all[at - 1].span().end..].starts_with(':'))?;
            found.start = Name::of(text, &all[at..]).is_some_and(|name| is_label(name.code)).then_some(at)?;
        }
        let words = &all[found.start..];
        let end = first_cell(words).filter(|&end| end < words.len() && !are_steps(words)).unwrap_or(words.len());
        for (phrase, _) in phrases(&words[..end]).take(Draft::MOST_STEPS) {
            found.has_user_key |= matches!(phrase, Phrase::Key(Key::User(_)) | Phrase::Number(_, Some(_)));
            found.steps.push(phrase.step().and_then(Code::instruction).unwrap_or(Instruction::Point));
        }
        Some(StepLine { comment: words.get(end).map(|word| word.column), ..found })
    }

    /// Whether a line is a number alone between blank lines, in a block that does not have those everywhere.
    fn may_be_page_number(&self, page: &Page, line: usize) -> bool {
        let is_spaced = |line: usize| page.lines.get(line).is_some_and(|line| line.blanks_above > 0);
        let is_number = matches!(page.words_on(line), [word] if word.text.parse::<u8>().is_ok());
        is_number && is_spaced(line) && is_spaced(line + 1) && !self.lines().skip(1).all(is_spaced)
    }

    pub fn read(&self, page: &Page, model: Option<Model>, draft: &mut Draft) {
        let mut rows: Vec<_> = self.taken.iter().map(|taken| &page.code_on(taken.line)[taken.start..]).collect();
        if rows.len() > 1 && rows.iter().all(|words| words.len() > 1 && ["-", "*"].contains(&words[0].text)) {
            rows.iter_mut().for_each(|words| *words = &words[1..]);
        }
        let layout = Layout::of(page.text, &rows);
        let coded = rows.iter().filter(|words| layout.read(page.text, words).is_known_by_code());
        let layout = (2 * coded.count() > rows.len()).then(|| layout_of(&rows, model, draft));
        // Whether later cells are steps or comments is settled for the whole block.
        let later: Vec<_> = rows.iter().filter_map(|words| words[first_cell(words)?..].split_first()).collect();
        let is_letter = |word: &Word| word.text.len() == 1 && word.text.contains(char::is_lowercase);
        let is_comment = |&(first, rest): &(&Word, &[Word])| rest.is_empty() && is_letter(first);
        let has_comments = later.iter().any(is_comment) || self.taken.iter().any(|taken| taken.comment.is_some());
        let aligned = later.iter().filter(|(first, _)| first.column == later[0].0.column).count();
        if !has_comments && layout.is_none() && aligned > 2 && 2 * aligned > rows.len() {
            let message = "these steps stand in columns, and are read along the lines";
            draft.warn(
                DoubtfulStep,
                later[0].0.span(),
                message,
                "if they go down the columns, put those below each other",
            );
        }

        for (taken, words) in self.taken.iter().zip(rows) {
            let line = page.words_on(taken.line);
            taken.number.filter(|&number| number > 0).inspect(|&number| draft.check_number(number, line[0].span()));
            let fields = layout.map(|layout| layout.read(page.text, words)).filter(|fields| !fields.codes.is_empty());
            let end = fields.as_ref().map(|fields| fields.end).or(first_cell(words).filter(|_| has_comments));
            let (steps, rest) = words.split_at(end.unwrap_or(words.len()));
            match &fields {
                Some(fields) => read_step(words, fields, span_of(words), draft),
                None => read_line(steps, draft),
            }
            let comment = &line[page.code_on(taken.line).len() - rest.len()..];
            comment.first().inspect(|_| draft.comment(&page.text[span_of(comment)]));

            let is_times = || later.iter().all(|(first, _)| first.text == "x");
            let is_step = || Layout::glance(page.text, rest).strength() == Strength::Strong || is_times();
            if are_steps(rest) && (fields.is_none() || rest[0].runs_on()) && is_step() {
                draft.warn(DoubtfulStep, span_of(rest), "this is taken as a comment, but may be steps", "");
            } else if self.may_be_page_number(page, taken.line) {
                draft.warn(DoubtfulStep, span_of(line), "this is taken as digit keys, but may be a page number", "");
            }
        }
        for &line in &self.left_out {
            let help = "if it is part of the program, number the steps; start a comment with `;`";
            draft.warn(SkippedLine, span_of(page.words_on(line)), "this line is left out of the listing", help);
        }
        let (first, last) = (page.line_number(self.lines().start), page.line_number(self.lines().end - 1));
        let lines = if first == last { format!("line {first}") } else { format!("lines {first} to {last}") };
        let steps = if draft.steps.len() == 1 { "1 step".into() } else { format!("{} steps", draft.steps.len()) };
        let message = format!("took {lines} as an unnumbered listing of {steps}");
        draft.findings.list.push(Diagnostic::note(Unnumbered, message));
    }
}
