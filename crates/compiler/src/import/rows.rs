//! The lines of a page as they stood on the paper, where a copy has taken them apart or run their words together.

use crate::cells::Page;
use crate::characters::SOFT_BREAK;
use crate::listing::{StepNumber, is_title};
use crate::word::{Gap, Word};

/// So many step numbers alone on their lines are a column that was copied by itself.
const SHORTEST_COLUMN: usize = 3;

/// The words of one line of the paper.
#[derive(Clone)]
pub(super) struct PaperLine<'t> {
    pub words: Vec<Word<'t>>,
    /// The page's line that has the first.
    pub line: usize,
    /// It goes up at each new page and each heading of the columns.
    pub sheet: usize,
}

pub(super) fn of<'t>(page: &Page<'t>) -> Vec<PaperLine<'t>> {
    let is_step_number = |word: &Word| StepNumber::of(page.text, word).is_some_and(|number| number.digits == 3);
    let is_number = |row: &PaperLine| matches!(&row.words[..], [word] if is_step_number(word));
    let (mut rows, mut sheet, mut end) = (Vec::new(), 0, 0);
    for (line, text_line) in page.lines.iter().enumerate() {
        let words = page.words_on(line);
        let is_heading = words.iter().filter(|word| is_title(word)).count() > 1;
        let is_new_page = page.text[end..text_line.span.start].contains(&format!("\n{SOFT_BREAK}"));
        sheet += usize::from(is_heading || is_new_page);
        end = text_line.span.end;
        if !is_heading && !words[0].in_comment {
            let mut words: Vec<Word> = words.iter().flat_map(unglued).collect();
            // A table's cell of numbers ends on the line on which its cell of names starts.
            let is_in_column = rows.last_chunk::<SHORTEST_COLUMN>().is_some_and(|above| above.iter().all(is_number));
            let ends_column = page.words.get(text_line.words.end).is_some_and(|next| !is_step_number(next));
            if is_in_column && words.len() > 1 && is_step_number(&words[0]) && ends_column {
                rows.push(PaperLine { words: vec![words.remove(0)], line, sheet });
            }
            rows.push(PaperLine { words, line, sheet });
        }
    }
    side_by_side(&rows, is_number)
}

/// `009RTN` is two words.
fn unglued<'t>(word: &Word<'t>) -> Vec<Word<'t>> {
    let is_name =
        |rest: &str| rest.chars().count() > 1 && !rest.starts_with(|c: char| c.is_ascii_digit()) && rest != ".0";
    match word.text.split_at_checked(3) {
        Some((number, rest)) if number.bytes().all(|byte| byte.is_ascii_digit()) && is_name(rest) => {
            vec![Word { text: number, ..*word }, Word { text: rest, start: word.start + 3, gap: Gap::Blank, ..*word }]
        }
        _ => vec![*word],
    }
}

/// Joins the columns of numbers, names and key codes that were copied one after the other.
fn side_by_side<'t>(mut rest: &[PaperLine<'t>], is_number: impl Fn(&PaperLine) -> bool) -> Vec<PaperLine<'t>> {
    let (mut rows, mut shortest) = (Vec::new(), SHORTEST_COLUMN);
    while let Some(first) = rest.first() {
        let (numbers, after) = rest.split_at(rest.iter().take_while(|row| is_number(row)).count());
        let others = if numbers.len() < shortest { 0 } else { after.iter().take_while(|row| !is_number(row)).count() };
        if 2 * others <= numbers.len() {
            let plain = if numbers.is_empty() { std::slice::from_ref(first) } else { numbers };
            rows.extend_from_slice(plain);
            rest = &rest[plain.len()..];
            continue;
        }
        let (joined, used) = joined(numbers, &after[..others]);
        rows.extend(joined);
        rest = &after[used..];
        shortest = 1;
    }
    rows
}

/// The lines that some numbers make with the rows below them, and how many of those they take.
fn joined<'t>(numbers: &[PaperLine<'t>], below: &[PaperLine<'t>]) -> (Vec<PaperLine<'t>>, usize) {
    let count = numbers.len();
    let is_codes = |row: &PaperLine| {
        let characters = || row.words.iter().flat_map(|word| word.text.chars());
        let digits = characters().filter(char::is_ascii_digit).count();
        digits > 1 && 2 * digits > characters().count()
    };
    let starts_codes = |&at: &usize| {
        is_codes(&below[at]) && 2 * below[at..].iter().take(count).filter(|row| is_codes(row)).count() > count
    };
    let split = (1..below.len().min(2 * count)).find(starts_codes);
    let names = &below[..split.unwrap_or(count.min(below.len()))];
    let codes = split.map_or(&[][..], |at| &below[at..below.len().min(at + names.len())]);
    let row = |(at, name): (usize, &PaperLine<'t>)| {
        // If a line is lost, only the first and the last number are known to belong to their names.
        let number = if at + 1 == names.len() {
            numbers.last()
        } else {
            numbers.get(at).filter(|_| at == 0 || names.len() == count)
        };
        let parts = number.into_iter().chain([name]).chain(codes.get(at));
        let words = parts.flat_map(|part| &part.words).map(|word| Word { gap: word.gap.min(Gap::Wide), ..*word });
        PaperLine { words: words.collect(), ..numbers[0].clone() }
    };
    (names.iter().enumerate().map(row).collect(), names.len() + codes.len())
}
