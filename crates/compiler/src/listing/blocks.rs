//! Finds the listings without a number on every step. Nothing in them can prove that a line belongs, so the rule is plain:
//! a block of steps ends at prose, a heading or a fence, and blocks are never joined.

use std::ops::Range;

use hp67_machine::Instruction;

use super::layout::{Layout, Strength};
use super::readings::{
    MOST_PHRASES, Name, Sequence, StepNumber, are_steps, first_cell, is_faulty_step, is_label, is_title,
};
use crate::cells::Page;
use crate::grammar::phrases;
use crate::word::{Column, Gap, Word};

/// A line with one of these is what a printer or a browser puts between two pages.
const PAGE_FURNITURE: [&str; 5] = ["Page ", "page ", "PAGE ", "ontinued)", "://"];
/// What people draw a line with.
const RULE_SIGNS: &str = "-=_*~.+—–─";
/// Enough to fill the stack and start a program. More lines are likelier a part of the program.
pub(super) const MOST_LINES_BY_HAND: usize = 8;

/// A line of steps, or one that was meant as that.
#[derive(Default)]
pub(super) struct StepLine {
    pub line: usize,
    /// How many words stand before the steps: a step number, or a caption as in `Program: LBL A`.
    pub start: usize,
    pub number: Option<usize>,
    /// Where its unmarked comment starts.
    pub comment: Option<Column>,
    sequence: Sequence,
}

#[derive(Default)]
pub(super) struct Block {
    pub taken: Vec<StepLine>,
    sequence: Sequence,
    has_numbers: bool,
}

/// How many words of a line are steps, up to the end of its first cell, if that cell is all steps.
pub(super) fn leading_steps(text: &str, words: &[Word]) -> Option<usize> {
    let steps = phrases(words).take(MOST_PHRASES).take_while(|(phrase, _)| phrase.is_steps());
    let is_remark = |next: &Word| next.gap >= Gap::Wide || next.text.starts_with('(') && !are_steps(&[*next]);
    let end = steps.map(|(_, range)| range.end).find(|&end| words.get(end).is_none_or(is_remark));
    end.or_else(|| spread_name(text, words).map(|name| name.length))
}

/// The name that the first cell is, if it has blanks that keep it from being read as steps: `X > Y?`.
pub(super) fn spread_name(text: &str, words: &[Word]) -> Option<Name> {
    let cell = first_cell(words);
    Name::of(text, cell).filter(|name| name.length == cell.len() && name.length > 1 && !are_steps(cell))
}

/// The blocks that are programs, and not keys to press by hand or tables of numbers.
pub(super) fn find(page: &Page) -> Vec<Block> {
    let mut blocks = all_blocks(page);
    if blocks.iter().any(Block::is_program) {
        blocks.retain(Block::is_program);
    } else {
        // In prose, a lone `Enter` or `x` on a line is not a program.
        let is_long_enough = |block: &Block| block.size() > 2 || block.size() == page.lines.len();
        blocks.retain(|block| is_long_enough(block) && !block.sequence.has_user_key && !block.sequence.is_numbers());
    }
    blocks
}

/// Every run of lines that are steps.
fn all_blocks(page: &Page) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut block = Block::default();
    let mut steps = 0;
    // The last line above the block, which may be its first step, mistyped.
    let mut line_above = None;
    for line in 0..page.lines.len() {
        if steps > MOST_PHRASES {
            break;
        }
        let found = block.steps_on(page, line);
        let is_comment = found.is_none() && block.is_comment(page, line);
        let is_set_off = page.lines[line].is_after_fence || page.line_text(line).starts_with("##");
        if is_set_off || found.as_ref().is_some_and(|next| block.ends_before(page, next)) {
            blocks.push(std::mem::take(&mut block));
            line_above = None;
        }
        match found {
            Some(found) => {
                let is_first_step = |&above: &usize| {
                    let words = page.code_on(above);
                    is_faulty_step(page.text, words) && !(is_caption(words) && found.sequence.starts_with_label())
                };
                if let Some(above) = line_above.take().filter(is_first_step) {
                    block.push(StepLine { line: above, ..StepLine::default() });
                }
                steps += found.sequence.steps.len();
                block.push(found);
            }
            None if is_comment => {}
            None if block.taken.is_empty() => line_above = Some(line),
            None if PAGE_FURNITURE.iter().any(|word| page.line_text(line).contains(word)) => {}
            // Each sheet of a form repeats its heading.
            None if block.has_numbers && page.code_on(line).iter().take(2).all(is_title) => {}
            None if block.is_mistyped_step(page, line) => {
                steps += 1;
                block.push(StepLine { line, ..StepLine::default() });
            }
            None => blocks.push(std::mem::take(&mut block)),
        }
    }
    blocks.push(block);
    blocks.retain(|block| !block.taken.is_empty());
    blocks
}

/// Whether a line is one word such as `Labels`. That is no mistyped step where the program needs none.
fn is_caption(words: &[Word]) -> bool {
    matches!(words, [word] if word.text.len() > 4 && word.text.chars().skip(1).all(char::is_lowercase))
}

impl Block {
    pub fn lines(&self) -> Range<usize> {
        self.taken[0].line..self.taken[self.size() - 1].line + 1
    }

    pub fn size(&self) -> usize {
        self.taken.len()
    }

    /// Whether it has a step that nobody presses by hand, and is more than that step's name in prose.
    pub fn is_program(&self) -> bool {
        self.sequence.has_control_step() && (self.size() > 1 || self.sequence.steps.len() > 1)
    }

    fn push(&mut self, line: StepLine) {
        self.sequence.append(&line.sequence);
        self.has_numbers |= line.number.is_some();
        self.taken.push(line);
    }

    /// Whether a line is a marked comment, a drawn rule, or the rest of the comment above it.
    fn is_comment(&self, page: &Page, line: usize) -> bool {
        let words = page.code_on(line);
        // `--` stands above the signature of a mail.
        let is_long = |word: &Word| word.text.chars().count() > 2 || word.text == "--";
        let is_rule = |word: &Word| is_long(word) && word.text.chars().all(|c| RULE_SIGNS.contains(c));
        let comment_above = self.taken.last().and_then(|above| above.comment);
        words.iter().all(is_rule) || comment_above.is_some_and(|column| words[0].column >= column)
    }

    fn is_mistyped_step(&self, page: &Page, line: usize) -> bool {
        let words = page.code_on(line);
        // One odd word in the midst of a routine is not a heading.
        let is_odd = words.len() == 1 && page.lines[line].blanks_above == 0 && !page.line_text(line).ends_with(':');
        if self.sequence.is_closed() {
            is_faulty_step(page.text, words) && !is_caption(words)
        } else {
            is_odd || is_faulty_step(page.text, words)
        }
    }

    /// Keys to press may also stand straight after the last routine, or before the first.
    fn ends_before(&self, page: &Page, next: &StepLine) -> bool {
        let blanks = |line: &StepLine| page.lines[line.line].blanks_above;
        let usual_blanks = self.taken.last().filter(|_| self.size() > 1).map_or(0, blanks);
        let is_apart = blanks(next) > usual_blanks;
        if !next.sequence.starts_with_label() {
            let is_example =
                is_apart && next.sequence.has_user_key && next.sequence.steps.len() > 1 && self.is_program();
            return is_example || (is_apart || next.sequence.has_user_key) && self.sequence.is_closed();
        }
        let has_caption = next.start > 0 && next.number.is_none();
        let ends_in_call = matches!(self.sequence.steps.last(), Some(Instruction::GoSub(_)));
        let is_by_hand = self.sequence.has_user_key || is_apart && ends_in_call && self.size() <= MOST_LINES_BY_HAND;
        has_caption || is_by_hand && !self.is_program()
    }

    /// The step number that a line starts with. HP's forms number every fifth step, and some authors only their labels.
    fn number_on(&self, text: &str, words: &[Word]) -> Option<usize> {
        let number = StepNumber::of(text, words.first()?)?;
        let is_due = number.value == self.size() + 1;
        let is_step_number = match words.get(1) {
            None => number.digits == 3 && (is_due && self.has_numbers || number.value <= 1),
            Some(_) if number.stands_out() && number.is_unmistakable() => true,
            Some(_) if number.digits == 3 && self.has_numbers => true,
            Some(next) => {
                let is_numbered_step = |name: Name| self.has_numbers || is_label(name.code);
                next.gap >= Gap::Wide && is_due && Name::of(text, &words[1..]).is_some_and(is_numbered_step)
            }
        };
        is_step_number.then_some(number.value)
    }

    /// The steps of a line that would come next in this block.
    fn steps_on(&self, page: &Page, line: usize) -> Option<StepLine> {
        let (text, all) = (page.text, page.code_on(line));
        let number = self.number_on(text, all);
        let mut found = StepLine { line, start: usize::from(number.is_some()), number, ..StepLine::default() };
        let coded = Layout::glance(text, &all[found.start..]);
        if coded.strength() == Strength::Strong && !coded.codes.is_empty() {
            return Some(StepLine { sequence: Sequence::one(coded.step()), ..found });
        }
        let named = Layout::name_before_codes(text, &all[found.start..]);
        if let Some(step) = named {
            return Some(StepLine { sequence: Sequence::one(Some(step)), ..found });
        }
        if number.is_none() && leading_steps(text, all).is_none() {
            let after_caption = (1..all.len()).find(|&at| text[all[at - 1].span().end..].starts_with(':'))?;
            Name::of(text, &all[after_caption..]).filter(|name| is_label(name.code))?;
            found.start = after_caption;
        }
        let words = &all[found.start..];
        let end = leading_steps(text, words).filter(|_| !are_steps(words)).unwrap_or(words.len());
        found.comment = words.get(end).map(|word| word.column);
        found.sequence = match spread_name(text, words) {
            Some(name) => Sequence::one(Some(name.code)),
            None => Sequence::of(&words[..end]),
        };
        Some(found)
    }
}
