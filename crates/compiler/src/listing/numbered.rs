//! Reads a listing that has a number on every step.

use hp67_machine::Model;

use super::align::Listing;
use super::draft::Draft;
use super::layout::Fields;
use super::readings::{MOST_PHRASES, is_title};
use super::roles::Role;
use super::shape::Row;
use super::steps::{layout_of, read_step};
use crate::Lint::DoubtfulStep;
use crate::cells::Page;
use crate::word::{Column, Gap, Word, span_of};

/// A row as the listing's layout reads it.
struct Entry<'p> {
    row: &'p Row,
    fields: Fields,
    /// The first word of its name, unless a code confirms it.
    name: Option<&'p Word<'p>>,
    /// The words after it, up to the next step or the end of its line.
    comment: &'p [Word<'p>],
}

pub(super) fn read(page: &Page, listing: &Listing, model: Option<Model>, draft: &mut Draft) {
    let rows = &listing.steps()[..listing.steps().len().min(MOST_PHRASES + 1)];
    let bodies: Vec<&[Word]> = rows.iter().map(|row| &page.words[row.body.clone()]).collect();
    let layout = layout_of(&bodies, model, draft);
    let mut starts: Vec<usize> = rows.iter().map(|row| row.at.min(row.body.start)).collect();
    starts.sort_unstable();
    let entries = rows.iter().zip(bodies).map(|(row, words)| {
        let fields = layout.read(page.text, words);
        let name = fields.name.filter(|_| fields.confirmed().is_none()).map(|_| &words[fields.name_at]);
        let after = (row.body.start + fields.end).max(row.at + 1);
        let next = starts.get(starts.partition_point(|&at| at < after)).copied().unwrap_or(page.words.len());
        let comment = page.words[after..next].split(|word| word.gap == Gap::Line).next().unwrap_or_default();
        Entry { row, fields, name, comment }
    });
    let entries: Vec<Entry> = entries.collect();
    let shares_lines = starts.windows(2).any(|pair| page.line_of(pair[0]) == page.line_of(pair[1]));
    let comment_column = comment_column(&entries).filter(|_| !shares_lines);

    for entry in &entries {
        read_number(page, entry.row, draft);
        let place = page.words[entry.row.at].span();
        if entry.name.zip(comment_column).is_some_and(|(name, comments)| name.column >= comments) {
            draft.empty(place);
            continue;
        }
        read_step(&page.words[entry.row.body.clone()], &entry.fields, place, draft);
        let on_the_left = || remark_before(page, entry).filter(|_| !shares_lines);
        if let Some(comment) = Some(entry.comment).filter(|words| !words.is_empty()).or_else(on_the_left) {
            draft.comment(&page.text[span_of(comment)]);
        }
    }
}

fn read_number(page: &Page, row: &Row, draft: &mut Draft) {
    let (word, number) = (page.words[row.at], row.number.value);
    draft.roles.give(&[word], Role::StepNumber);
    if number == 0 {
        return;
    }
    if row.number.is_garbled && number == draft.next_number() {
        let message = format!("`{}` reads as the number of step {number:03}, but has a letter in it", word.text);
        draft.doubt(DoubtfulStep, word.span(), message, "correct it, and look for other slips of a scanner");
    }
    draft.check_number(number, word.span());
}

/// Where the comments usually stand, if that is beyond the names. A name there is only the start of a comment.
fn comment_column(entries: &[Entry]) -> Option<Column> {
    let comments = entries.iter().filter_map(|entry| entry.comment.first()).filter(|first| first.gap == Gap::Wide);
    let names = median_column(entries.iter().filter_map(|entry| entry.name));
    median_column(comments).filter(|&column| Some(column) > names)
}

fn median_column<'w>(words: impl Iterator<Item = &'w Word<'w>>) -> Option<Column> {
    let mut columns: Vec<Column> = words.map(|word| word.column).collect();
    columns.sort_unstable();
    columns.get(columns.len() / 2).copied()
}

/// A comment to the left of a step's name.
fn remark_before<'p>(page: &'p Page, entry: &Entry) -> Option<&'p [Word<'p>]> {
    let line_start = page.lines[entry.row.lines.start].words.start;
    let left = page.words.get(line_start..entry.row.body.start + entry.fields.name_at)?;
    let is_remark = |word: &Word| word.text.len() > 2 && word.text.contains(char::is_alphabetic) && !is_title(word);
    left.chunk_by(|_, next| next.runs_on()).find(|cell| cell.iter().any(is_remark))
}
