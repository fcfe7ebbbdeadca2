//! Offers as steps what the ordinary reader has left out, or taken for comments, and has objected to.

use std::ops::Range;

use hp67_machine::{Code, Instruction, Key, UserKey};

use super::excerpts::{is_prose, line_at, words_in};
use super::matcher::Matcher;
use super::weighed::{Trust, Weighed, insert_in_place, step_before};
use crate::cells::Page;
use crate::characters::LINE_ENDS;
use crate::grammar::{Phrase, phrases};
use crate::listing::StepNumber;
use crate::word::{Gap, Word, span_of};

/// Steps in one column beside so many lines are a second column of the listing.
const SHORTEST_COLUMN: usize = 3;

pub(super) fn offer(page: &Page, objected: &[Range<usize>], steps: &mut Vec<Weighed>, matcher: &mut Matcher) {
    let cells = cells(page, objected, steps);
    let is_beside = |cell: &&[Word]| cell[0].gap != Gap::Line;
    let beside: Vec<&[Word]> = cells.iter().copied().filter(is_beside).collect();
    let is_column = beside.len() >= SHORTEST_COLUMN
        && beside.iter().all(|cell| cell[0].column == beside[0][0].column && phrases(cell).count() == 1);
    // What the reader took for the steps may be a column of figures beside them.
    let is_of_figures =
        steps.iter().all(|step| matches!(step.spelled.and_then(Code::instruction), Some(Instruction::Digit(_))));
    for cell in cells {
        let (span, as_read) = (span_of(cell), line_at(page, &span_of(cell)));
        let number = StepNumber::of(page.text, &cell[0]).filter(|number| number.stands_out() && cell.len() > 1);
        let words = &cell[usize::from(number.is_some())..];
        // A line may start with the word `Step`.
        let codes = (0..words.len().min(3))
            .map(|at| codes_of(&words[at..]))
            .find(|codes| !codes.is_empty())
            .unwrap_or_default();
        let numbered = number.and_then(|number| steps.get_mut(number.value.checked_sub(1)?));
        if let Some((step, &code)) = numbered.zip(codes.first()) {
            step.raise(code, &as_read);
            continue;
        }
        let before = step_before(steps, span.start);
        let left = before.filter(|&at| !page.text[steps[at].origin.span.start..span.start].contains(LINE_ENDS));
        // A letter alone before a step may only name its routine.
        let is_tag =
            |at: usize| is_of_figures || UserKey::from_name(&page.text[steps[at].origin.span.clone()]).is_some();
        if let Some((at, &code)) = left.filter(|&at| is_tag(at)).zip(codes.first()) {
            steps[at].raise(code, "");
            continue;
        }
        if let Some(step) = left.filter(|_| !is_column).map(|at| &mut steps[at])
            && (step.weigh_longer_names(page, matcher) || codes.is_empty())
        {
            step.distrust(Trust::Suspect);
            continue;
        }
        let trust =
            if is_likely(words, left.is_some()) || number.is_some() { Trust::Optional } else { Trust::Unlikely };
        let offered = |code| Weighed { trust, ..Weighed::exactly(code, span.clone(), as_read.clone()) };
        let mut offers: Vec<Weighed> = codes.into_iter().map(offered).collect();
        if offers.is_empty() {
            offers.push(Weighed::unknown(span.clone(), as_read, words, matcher));
        }
        let index = if is_column && is_beside(&cell) { steps.len() } else { before.map_or(0, |at| at + 1) };
        steps.splice(index..index, offers);
    }
    // What is left is a sign that is no word.
    for span in objected.iter().filter(|span| words_in(page, span).is_empty()) {
        let sign = Weighed::unknown(
            span.clone(),
            line_at(page, span),
            &[Word::new(page.text, span.clone(), Gap::Blank)],
            matcher,
        );
        insert_in_place(steps, sign);
    }
}

/// The cells that the reader objects to. It names only the first of a kind, so the others are looked for: on the lines
/// that follow one, and beside all the steps if one is beside a step.
fn cells<'p>(page: &'p Page, objected: &[Range<usize>], steps: &[Weighed]) -> Vec<&'p [Word<'p>]> {
    let is_taken = |word: &Word| steps.iter().any(|step| step.overlaps(&word.span()));
    let is_objected = |word: &Word| objected.iter().any(|span| span.start < word.span().end && word.start < span.end);
    let lines = || (0..page.lines.len()).map(|line| page.words_on(line));
    let has_margin = lines().any(|words| words.iter().any(is_objected) && words.iter().any(is_taken));
    let (mut cells, mut goes_on) = (Vec::new(), false);
    for words in lines().filter(|_| !objected.is_empty()) {
        let first_taken = words.iter().position(is_taken);
        let free = words.chunk_by(|word, next| next.gap < Gap::Wide && is_taken(word) == is_taken(next));
        let before = cells.len();
        for cell in free.filter(|cell| !is_taken(&cell[0])) {
            let is_alike = first_taken.map_or(goes_on, |at| has_margin && words[at].start < cell[0].start);
            let is_steps = phrases(cell).all(|(phrase, _)| phrase.is_steps()) && !words[0].in_comment;
            match cell.iter().position(is_objected) {
                Some(from) => cells.push(&cell[from..]),
                None if is_alike && is_steps => cells.push(cell),
                None => {}
            }
        }
        goes_on = first_taken.is_none() && cells.len() > before;
    }
    cells
}

/// The steps that some words start with.
fn codes_of(words: &[Word]) -> Vec<Code> {
    let codes = phrases(words).take_while(|(phrase, _)| phrase.is_steps()).flat_map(|(phrase, _)| match phrase {
        Phrase::Number(numeral, _) => numeral.keys().into_iter().map(Code::from).collect(),
        _ => Vec::from_iter(phrase.step()),
    });
    codes.collect()
}

/// Prose, a formula and a page number are not.
fn is_likely(words: &[Word], is_beside_step: bool) -> bool {
    let is_key = |phrase: Phrase| phrase.is_steps() && !matches!(phrase, Phrase::Key(Key::User(_)));
    let has_name = words.iter().any(|word| word.text.contains(char::is_alphabetic));
    let is_one_key = matches!(words, [word] if word.text.chars().count() == 1);
    phrases(words).all(|(phrase, _)| is_key(phrase))
        && !words.iter().any(is_prose)
        && (has_name || is_one_key && is_beside_step)
}
