//! Listings without a number on every step. Nothing in them can prove that a line belongs, so the rule is plain: a block
//! of steps ends at prose, a heading or a fence, and blocks are never joined.

use std::ops::Range;

use hp67_machine::{Code, Instruction, Key, Label, Model, Operand};

use super::Draft;
use super::layout::{Layout, Strength};
use super::readings::{Name, StepNumber, are_steps, is_label, is_title};
use super::steps::{layout_of, read_line, read_step};
use crate::cells::Page;
use crate::grammar::{Phrase, phrases};
use crate::suggest::nearest;
use crate::vocabulary::split_head;
use crate::word::{Gap, Word, span_of};
use crate::{Diagnostic, Lint};

/// A line with one of these is what a printer or a browser puts between two pages.
const PAGE_FURNITURE: [&str; 3] = ["page", "continued", "://"];
/// A mistyped step has at most so many words, and so has a line that is looked at for a number before its step.
const MOST_STEP_WORDS: usize = 3;

/// A line of steps, or one that was meant as that.
#[derive(Default)]
struct StepLine {
    line: usize,
    /// How many words stand before the steps, as in `Program: LBL A`.
    caption: usize,
    /// Its steps other than numbers.
    codes: Vec<Code>,
    has_bare_call: bool,
    /// Where its unmarked comment starts.
    comment: Option<(u8, u16)>,
}

/// The lines of one block. There is at least one.
pub(super) struct Block {
    taken: Vec<StepLine>,
    /// Lines of steps beside it that may be part of the program.
    neighbours: Vec<usize>,
}

/// How many words of a line are steps, up to the end of its first cell, if that cell is all steps.
fn first_cell(words: &[Word]) -> Option<usize> {
    let mut ends =
        phrases(words).take(Draft::MOST_STEPS).take_while(|(phrase, _)| phrase.is_steps()).map(|(_, range)| range.end);
    let starts_remark =
        |next: &Word| next.gap >= Gap::Wide || next.text.starts_with('(') && !next.folded().starts_with("(I");
    ends.find(|&end| words.get(end).is_none_or(starts_remark))
}

/// The words after a step number such as `005`, which HP's forms have on every fifth step.
fn after_number<'w>(text: &str, words: &'w [Word<'w>]) -> &'w [Word<'w>] {
    let is_number = |number: StepNumber| {
        number.is_unmistakable() && number.stands_out() || number.digits == 3 && words[1].gap >= Gap::Wide
    };
    &words[usize::from(words.len() > 1 && StepNumber::of(text, &words[0]).is_some_and(is_number))..]
}

fn steps_on(page: &Page, line: usize) -> Option<StepLine> {
    let all = page.code_on(line);
    let is_after_colon = |&at: &usize| all[at].gap > Gap::Blank && page.text[all[at - 1].span().end..].starts_with(':');
    let starts_program = |&at: &usize| Name::of(page.text, &all[at..]).is_some_and(|name| is_label(name.code));
    let words = after_number(page.text, all);
    let fields = Layout::glance(page.text, words);
    if fields.strength() == Strength::Strong && !fields.codes.is_empty() {
        return Some(StepLine { line, codes: Vec::from_iter(fields.step()), ..StepLine::default() });
    }
    let (caption, words) = match first_cell(words) {
        Some(_) => (0, words),
        None => (1..all.len()).find(is_after_colon).filter(starts_program).map(|at| (at, &all[at..]))?,
    };
    let end = first_cell(words).filter(|&end| end < words.len() && !are_steps(words)).unwrap_or(words.len());
    let mut found = StepLine { line, caption, comment: words.get(end).map(|word| word.column), ..StepLine::default() };
    for (phrase, _) in phrases(&words[..end]).take(Draft::MOST_STEPS) {
        found.has_bare_call |= matches!(phrase, Phrase::Key(Key::User(_)) | Phrase::Number(_, Some(_)));
        found.codes.extend(phrase.step());
    }
    Some(found)
}

/// Whether a line that is not steps was meant as that.
fn is_faulty_step(text: &str, words: &[Word]) -> bool {
    let words = after_number(text, words);
    let cell = &words[..1 + words[1..].iter().take_while(|word| word.gap < Gap::Wide).take(Draft::MOST_STEPS).count()];
    let keys: usize = phrases(cell).filter(|(phrase, _)| phrase.is_steps()).map(|(_, range)| range.len()).sum();
    let is_scrap = cell.len() == 1 && cell[0].text.chars().count() <= 2;
    let is_near = || {
        split_head(cell[0].text).is_some_and(|(_, rest)| rest.is_empty())
            || !is_title(&cell[0]) && nearest(cell).is_some_and(|(_, length)| length == cell.len())
    };
    // A name may stand after key codes that cannot be read.
    let named =
        [cell, if cell.iter().all(|word| word.text.len() <= "35-55".len()) { &words[cell.len()..] } else { &[] }];
    is_scrap
        || named.iter().any(|words| Name::of(text, words).is_some_and(|name| name.is_distinct))
        || 2 * keys > cell.len()
        || cell.len() <= MOST_STEP_WORDS && is_near()
}

/// A rule, a comment, or the rest of the comment above.
fn is_passed_over(page: &Page, line: usize, above: Option<&StepLine>) -> bool {
    let words = page.code_on(line);
    let is_rule = |word: &Word| word.text.chars().count() > 2 && word.text.chars().all(|c| "-=_*~.+—–─".contains(c));
    let goes_on = || {
        above.and_then(|above| above.comment).is_some_and(|column| words[0].column >= column)
            && first_cell(words).is_none()
    };
    !page.line_text(line).starts_with("##") && (words.iter().all(is_rule) || goes_on())
}

fn is_page_furniture(page: &Page, line: usize) -> bool {
    let text = page.line_text(line).to_lowercase();
    text.contains("://")
        || page.words_on(line).len() <= 2 * MOST_STEP_WORDS && PAGE_FURNITURE.iter().any(|word| text.contains(word))
}

/// The blocks that are programs.
pub(super) fn find(page: &Page) -> Vec<Block> {
    let (mut blocks, mut block, mut count) = (Vec::new(), Vec::<StepLine>::new(), 0);
    let mut free = 0;
    for line in 0..page.lines.len() {
        if count > Draft::MOST_STEPS {
            break;
        }
        let is_fenced = page.lines[line].is_after_fence;
        if !is_fenced && is_passed_over(page, line, block.last()) {
            continue;
        }
        let words = page.code_on(line);
        let is_faulty = |line| !page.code_on(line).is_empty() && is_faulty_step(page.text, page.code_on(line));
        // One or two odd words in the midst of a routine are a mistyped step, and not a heading.
        let is_in_midst = |block: &[StepLine]| {
            let touches = |line: usize| page.lines.get(line).is_some_and(|line| line.blanks_above == 0);
            (1..MOST_STEP_WORDS).contains(&words.len())
                && touches(line)
                && touches(line + 1)
                && !is_closed(block)
                && steps_on(page, line + 1).is_some()
        };
        let steps = steps_on(page, line);
        if is_fenced || steps.as_ref().is_some_and(|steps| steps.caption > 0) {
            blocks.push(std::mem::take(&mut block));
            free = line;
        }
        match steps {
            Some(steps) => {
                if block.is_empty() && steps.caption == 0 {
                    let above = (free..line).rev().filter(|&line| !is_passed_over(page, line, None));
                    block.extend(
                        above
                            .take(MOST_STEP_WORDS)
                            .take_while(|&line| is_faulty(line))
                            .map(|line| StepLine { line, ..StepLine::default() }),
                    );
                    block.reverse();
                }
                count += 1 + steps.codes.len() / MOST_STEP_WORDS;
                block.push(steps);
            }
            None if block.is_empty() || is_page_furniture(page, line) => {}
            None if is_faulty(line) || is_in_midst(&block) => {
                count += 1;
                block.push(StepLine { line, ..StepLine::default() });
            }
            None => {
                blocks.push(std::mem::take(&mut block));
                free = line + 1;
            }
        }
    }
    blocks.push(block);
    blocks.retain(|block| !block.is_empty());
    programs(page, blocks)
}

fn codes(lines: &[StepLine]) -> impl DoubleEndedIterator<Item = Instruction> {
    lines.iter().flat_map(|line| &line.codes).filter_map(|code| code.instruction())
}

/// Whether the lines have a step that nobody presses by hand.
fn has_program_step(lines: &[StepLine]) -> bool {
    codes(lines).any(|step| {
        step.can_skip() || matches!(step, Instruction::Label(_) | Instruction::Return | Instruction::GoTo(_))
    })
}

/// Whether a program cannot run on past the last of the lines.
fn is_closed(lines: &[StepLine]) -> bool {
    let mut last = codes(lines).rev();
    lines.last().is_some_and(|line| !line.codes.is_empty())
        && matches!(last.next(), Some(Instruction::Return | Instruction::GoTo(_)))
        && !last.next().is_some_and(Instruction::can_skip)
}

fn has_bare_call(lines: &[StepLine]) -> bool {
    lines.iter().any(|line| line.has_bare_call)
}

fn starts_a_program(step: Instruction) -> bool {
    matches!(step, Instruction::GoSub(Operand::Direct(label)) if label >= Label::A)
}

/// Tells programs from keys to press by hand and from tables of numbers.
fn programs(page: &Page, mut blocks: Vec<Vec<StepLine>>) -> Vec<Block> {
    let is_sure = |lines: &[StepLine]| has_program_step(lines) && (lines.len() > 1 || codes(lines).count() > 1);
    let is_whole_text = |lines: &[StepLine]| {
        lines.len() == (0..page.lines.len()).filter(|&line| !is_passed_over(page, line, None)).count()
    };
    let (has_sure, is_alone) = (blocks.iter().any(|lines| is_sure(lines)), blocks.len() == 1);
    // In prose, a lone `Enter` or `x` on a line is not a program.
    let is_program = |lines: &[StepLine]| match has_sure {
        true => is_sure(lines),
        false => {
            codes(lines).count() > 0
                && !has_bare_call(lines)
                && (lines.len() > 2 || has_program_step(lines) || is_alone && is_whole_text(lines))
        }
    };
    let is_by_hand = |lines: &[StepLine]| {
        codes(lines).any(|step| starts_a_program(step) || step == Instruction::RunStop)
            || lines.iter().all(|line| {
                line.codes.is_empty() || line.codes.iter().all(|code| code.name().len() == 1 && code.name() >= "0")
            })
    };
    let mut found = Vec::new();
    for at in (0..blocks.len()).filter(|&at| is_program(&blocks[at])).collect::<Vec<_>>() {
        let mut taken = std::mem::take(&mut blocks[at]);
        let (first, last) = (taken[0].line, taken[taken.len() - 1].line);
        let is_opened = matches!(codes(&taken[..1]).next(), Some(Instruction::Label(_)));
        let sides = [(at.wrapping_sub(1), is_opened), (at + 1, is_closed(&taken))].into_iter();
        let neighbours = sides.filter_map(|(other, is_closed)| {
            let lines = blocks.get(other).filter(|lines| !lines.is_empty() && !is_program(lines))?;
            let (line, end) = if other < at { (lines[lines.len() - 1].line, first) } else { (lines[0].line, last) };
            let may_go_on = !is_closed && line.abs_diff(end) <= 2 && !has_bare_call(lines);
            (may_go_on || !is_by_hand(lines)).then_some(line)
        });
        let mut neighbours: Vec<_> = neighbours.collect();

        // Keys to press may also stand straight after the last routine, or before the first.
        let is_apart = |line: &StepLine| {
            page.lines[line.line].blanks_above
                > page.lines[last].blanks_above.min(page.lines[taken[taken.len() / 2].line].blanks_above)
        };
        let tail = taken
            .iter()
            .rposition(|line| has_program_step(std::slice::from_ref(line)))
            .map_or(taken.len(), |at| at + 1);
        let head = taken.iter().position(|line| line.codes.iter().any(|&code| is_label(code))).unwrap_or(0);
        let cuts_tail = tail < taken.len()
            && is_closed(&taken[..tail])
            && (is_apart(&taken[tail]) || has_bare_call(&taken[tail..]));
        let ends_in_call = is_apart(&taken[head]) && codes(&taken[..head]).next_back().is_some_and(starts_a_program);
        if cuts_tail {
            neighbours.extend(taken.drain(tail..).next().map(|line| line.line));
        }
        if !has_program_step(&taken[..head]) && (has_bare_call(&taken[..head]) || ends_in_call) {
            neighbours.extend(taken.drain(..head).next_back().map(|line| line.line));
        }
        found.push(Block { taken, neighbours });
    }
    found
}

impl Block {
    pub fn lines(&self) -> Range<usize> {
        self.taken[0].line..self.taken[self.taken.len() - 1].line + 1
    }

    pub fn has_program_step(&self) -> bool {
        has_program_step(&self.taken)
    }

    pub fn size(&self) -> usize {
        self.taken.len()
    }

    pub fn read(&self, page: &Page, model: Option<Model>, draft: &mut Draft) {
        let mut rows: Vec<_> = self.taken.iter().map(|taken| &page.code_on(taken.line)[taken.caption..]).collect();
        let numbers = take_numbers(page.text, &mut rows);
        if rows.len() > 1 && rows.iter().all(|words| words.len() > 1 && ["-", "*"].contains(&words[0].text)) {
            rows.iter_mut().for_each(|words| *words = &words[1..]);
        }
        let layout = Layout::of(page.text, &rows);
        let coded = rows
            .iter()
            .map(|words| layout.read(page.text, words))
            .filter(|fields| fields.confirmed().is_some() || !fields.has_names && fields.step().is_some());
        let layout = (layout.has_codes() && 2 * coded.count() > rows.len()).then(|| layout_of(&rows, model, draft));
        // Whether later cells are steps or comments is settled for the whole block.
        let later_cells =
            || rows.iter().filter_map(|words| Some(&words[first_cell(words)?..])).filter(|rest| !rest.is_empty());
        let is_letter = |rest: &[Word]| {
            rest.len() == 1 && rest[0].text.len() == 1 && rest[0].text.contains(|c: char| c.is_lowercase() && c != 'x')
        };
        let has_comments =
            later_cells().any(|rest| is_letter(rest) || !phrases(rest).all(|(phrase, _)| phrase.is_steps()));

        for ((taken, words), number) in self.taken.iter().zip(&rows).zip(numbers) {
            if draft.is_full() {
                break;
            }
            number.into_iter().for_each(|(value, place)| draft.check_number(value, place));
            let end = match layout.map(|layout| layout.read(page.text, words)) {
                Some(fields) => {
                    read_step(words, &fields, span_of(words), draft);
                    fields.end
                }
                None => {
                    let end = first_cell(words).filter(|_| has_comments).unwrap_or(words.len());
                    read_line(&words[..end], draft);
                    end
                }
            };
            let (rest, line) = (&words[end..], page.words_on(taken.line));
            let comment = &line[page.code_on(taken.line).len() - rest.len()..];
            comment.first().into_iter().for_each(|_| draft.comment(&page.text[span_of(comment)]));
            let is_one_letter = |rest: &[Word]| {
                rest.len() == 1 && rest[0].text.chars().count() == 1 && rest[0].text.contains(char::is_alphabetic)
            };
            let later = first_cell(words).map_or(&[][..], |end| &words[end..]);
            let doubt = match () {
                _ if layout.is_some() => (!rest.is_empty() && rest[0].runs_on() && are_steps(rest))
                    .then_some("is taken as a comment, but may be steps"),
                _ if are_steps(rest)
                    && !is_one_letter(rest)
                    && Layout::glance(page.text, rest).strength() == Strength::Strong =>
                {
                    Some("is taken as a comment, but may be steps")
                }
                _ if !has_comments && is_one_letter(later) && later_cells().all(is_one_letter) => {
                    Some("is taken as a step, but may be a comment")
                }
                _ => {
                    self.is_page_number(page, taken.line).then_some("is taken as digit keys, but may be a page number")
                }
            };
            if let Some(doubt) = doubt {
                let span = span_of([rest, later, words].into_iter().find(|words| !words.is_empty()).unwrap_or(words));
                let message = format!("`{}` {doubt}", draft.findings.quote(&span));
                draft.findings.add(span, Diagnostic::warning(Lint::DoubtfulStep, message));
            }
        }
        self.say_what_was_taken(page, draft);
    }

    /// A whole number alone between blank lines, in a listing that is not spaced so.
    fn is_page_number(&self, page: &Page, line: usize) -> bool {
        let is_spaced = |line: usize| page.lines.get(line).is_some_and(|line| line.blanks_above > 0);
        let is_number = matches!(page.words_on(line), [word] if word.text.parse::<u8>().is_ok());
        is_number
            && is_spaced(line)
            && is_spaced(line + 1)
            && !self.taken[1..].iter().all(|taken| is_spaced(taken.line) && self.size() > MOST_STEP_WORDS)
    }

    fn say_what_was_taken(&self, page: &Page, draft: &mut Draft) {
        let between = self.taken.windows(2).flat_map(|pair| pair[0].line + 1..pair[1].line);
        for line in between.filter(|&line| !page.code_on(line).is_empty() && is_page_furniture(page, line)) {
            let warning = Diagnostic::warning(Lint::SkippedLine, "this line is not steps, and is left out");
            draft.findings.add(span_of(page.words_on(line)), warning.with_help("start it with `;` if it is a comment"));
        }
        for &line in &self.neighbours {
            let warning =
                Diagnostic::warning(Lint::SkippedLine, "these steps stand apart from the listing, and are left out");
            let help = "if they are part of it, number the steps, or start the lines between with `;`";
            draft.findings.add(span_of(page.code_on(line)), warning.with_help(help));
        }
        let (first, last) = (page.line_number(self.lines().start), page.line_number(self.lines().end - 1));
        let lines = if first == last { format!("line {first}") } else { format!("lines {first} to {last}") };
        let steps = if draft.steps.len() == 1 { "1 step".into() } else { format!("{} steps", draft.steps.len()) };
        let message = format!("took {lines} as an unnumbered listing of {steps}");
        draft.findings.list.push(Diagnostic::note(Lint::Unnumbered, message));
    }
}

/// Takes the step numbers off the rows that have one: on every fifth or tenth step as on HP's forms, or at the labels.
fn take_numbers(text: &str, rows: &mut [&[Word]]) -> Vec<Option<(usize, Range<usize>)>> {
    let number = |words: &[Word]| StepNumber::of(text, &words[0]).filter(|_| words.len() > 1);
    let is_sure = |number: StepNumber| number.is_unmistakable() && number.stands_out();
    let is_set_off = |words: &[Word]| words[1].gap >= Gap::Wide && Name::of(text, &words[1..]).is_some();
    let counting = rows
        .iter()
        .zip(1..)
        .filter(|(words, at)| number(words).is_some_and(|number| number.value == *at) && is_set_off(words));
    let is_form = rows.iter().any(|words| number(words).is_some_and(is_sure));
    let counts = !is_form && counting.count() > 1 && Layout::of(text, rows).has_names_first();
    let take = |words: &mut &[Word]| {
        let number = number(words)
            .filter(|&number| is_sure(number) || is_form && number.digits == 3 || counts && is_set_off(words))?;
        let place = words[0].span();
        *words = &words[1..];
        Some((number.value, place))
    };
    rows.iter_mut().map(take).collect()
}
