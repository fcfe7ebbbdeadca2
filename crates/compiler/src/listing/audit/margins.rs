//! The words beside the steps. One that reads as a step is a comment only if its column is one of comments.

use std::collections::HashSet;

use super::account::{Account, Objection, Taken, unglued};
use crate::Lint;
use crate::grammar::{Phrase, phrases};
use crate::key_codes::Coded;
use crate::listing::layout::{Layout, Strength};
use crate::listing::misprints;
use crate::listing::readings::{Name, are_steps, cells, is_title};
use crate::listing::steps::mismatch;
use crate::word::{Column, Gap, Word, span_of};

/// How a heading starts that calls its column comments.
const COMMENT_TITLES: [&str; 9] =
    ["comment", "remark", "note", "descr", "expla", "meaning", "komment", "bemerk", "coment"];
/// More cells than ten for each step that a card holds. Only so many show what a column is, which bounds the time.
const MOST_CELLS: usize = 2_500;

/// What a cell beside a step reads as.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Prose,
    /// It shows nothing either way, as a scrap does, or the step's own key codes.
    Neutral,
    /// Its own step again.
    Echo,
    /// Numbers alone, which could be steps.
    Number,
    /// A number that is too long for a numbered step.
    Figure,
    /// Steps that could as well be words or a formula: `x`, `Add`, `2 *`.
    WeakSteps,
    /// Steps that prose does not spell so.
    Steps,
    /// Key codes that are not those of its step.
    Codes,
}

struct Cell<'p> {
    words: &'p [Word<'p>],
    at: usize,
    beside: &'p Taken<'p>,
    /// What parts it from the word before.
    separator: Option<&'p str>,
    kind: Kind,
}

/// The cells without a role on the lines of the listing.
pub(super) struct Margins<'p> {
    account: &'p Account<'p>,
    /// In the order of the page.
    cells: Vec<Cell<'p>>,
    /// The cells of the line above the listing.
    headings: Vec<&'p [Word<'p>]>,
    /// Where prose starts more often than a step does.
    comment_columns: HashSet<Column>,
    has_attached_comments: bool,
    shares_lines: bool,
}

impl<'p> Margins<'p> {
    pub fn of(account: &'p Account<'p>) -> Self {
        let mut found = Vec::new();
        for leftover in &account.leftovers {
            let beside = &account.taken[leftover.beside];
            let mut at = leftover.at;
            for words in cells(leftover.words) {
                found.push(Cell {
                    words,
                    at,
                    beside,
                    separator: account.separator(at),
                    kind: kind_of(account, words, beside),
                });
                at += words.len();
            }
        }
        let is_rule = |words: &[Word]| words.iter().all(|word| !word.text.contains(char::is_alphanumeric));
        let above = (0..account.lines.start)
            .rev()
            .take(2)
            .map(|line| account.page.words_on(line))
            .find(|words| !is_rule(words));
        let headings = above.map_or(Vec::new(), |words| cells(words).collect());

        let prose = || found.iter().filter(|cell| cell.kind == Kind::Prose && !cell.words[0].in_comment);
        let attached = prose().filter(|cell| cell.words[0].runs_on()).count();
        let has_attached_comments = attached > 1 && 2 * attached > prose().count();
        let columns =
            || prose().filter(|cell| cell.words[0].gap == Gap::Wide).map(|cell| cell.words[0].column).take(MOST_CELLS);
        let steps_in = |column: Column| account.taken.iter().filter(|taken| taken.words[0].column == column).count();
        let mut comment_columns: HashSet<Column> = columns().collect();
        comment_columns.retain(|&column| columns().filter(|&other| other == column).count() >= steps_in(column));
        Self {
            account,
            cells: found,
            headings,
            comment_columns,
            has_attached_comments,
            shares_lines: account.shares_lines(),
        }
    }

    /// Whether most comments follow their step after a single blank, as on a page that was copied from a browser.
    pub fn has_attached_comments(&self) -> bool {
        self.has_attached_comments
    }

    pub fn is_comment_column(&self, column: Column) -> bool {
        self.comment_columns.contains(&column)
    }

    /// Whether one of the page's words starts a cell whose column has other comments, or is headed as comments.
    pub fn is_among_comments(&self, at: usize) -> bool {
        let Ok(index) = self.cells.binary_search_by_key(&at, |cell| cell.at) else { return false };
        let cell = &self.cells[index];
        self.heading(cell).is_some() || self.column(cell).any(|other| other.at != at && other.kind == Kind::Prose)
    }

    pub fn objections(&self) -> Vec<Objection> {
        let objection = |cell: &Cell| {
            let (number, quoted) = (cell.beside.number, self.account.quote(cell.words));
            if cell.kind == Kind::Codes && !cell.beside.is_coded {
                let (message, help) = mismatch(number, cell.beside.code, &Coded::on_either_model(cell.words).next()?);
                return Some(Objection { lint: Lint::CodeMismatch, span: span_of(cell.words), message, help });
            }
            let message = format!("step {number:03}: `{quoted}` reads as a comment, but may be steps");
            let help = "give each step a line of its own, or start a comment with ` ; `";
            self.may_be_steps(cell).then(|| Objection::doubtful(cell.words, message, help))
        };
        self.cells.iter().filter_map(objection).collect()
    }

    fn may_be_steps(&self, cell: &Cell) -> bool {
        if matches!(cell.kind, Kind::Prose | Kind::Neutral | Kind::Figure) {
            return self.may_end_in_step(cell);
        }
        let first = &cell.words[0];
        let count = |kind: Kind| self.column(cell).filter(|other| other.kind == kind).count();
        if first.in_comment {
            return self.is_separated_step(cell) && count(Kind::Steps) > 3 * count(Kind::Prose);
        }
        // What stands beside most steps is a column of something else: row numbers, bullets, the keys to press.
        let is_alike = |other: &&Cell| match cell.kind {
            Kind::Number | Kind::Echo if other.kind == cell.kind => true,
            _ => other.words.len() == 1 && other.words[0].text == first.text,
        };
        let alike =
            self.cells.iter().take(MOST_CELLS).filter(|other| other.words[0].gap == first.gap).filter(is_alike).count();
        if alike > 2 && 2 * alike > self.account.taken.len() {
            return false;
        }
        let is_attached = first.gap < Gap::Wide && !(cell.words.len() > 1 && is_pointer(first));
        let is_among_steps = self.shares_lines && self.account.step_columns.contains(&first.column);
        let is_after_last = self.shares_lines
            && self.account.is_numbered()
            && self.account.is_last(cell.beside)
            && cell.at > cell.beside.at;
        if is_attached || is_after_last || is_among_steps && first.gap != Gap::Line {
            return true;
        }
        let heading = self.heading(cell);
        match cell.kind {
            Kind::Steps | Kind::Codes => {
                !heading.is_some_and(is_comment_title)
                    && count(Kind::Prose) < (count(Kind::Steps) + count(Kind::Codes)).max(1)
            }
            _ => heading.is_none() && count(Kind::Prose) + count(Kind::Figure) == 0,
        }
    }

    /// Whether the marker of a comment may only part steps, as in `LBL A; STO 1`.
    fn is_separated_step(&self, cell: &Cell) -> bool {
        let is_glued = cell.separator.is_some_and(|separator| separator.starts_with(';'));
        let is_after_comment = self.account.page.words[cell.at - 1].in_comment;
        let is_repeated =
            || !self.account.is_numbered() && self.column(cell).filter(|other| other.kind == Kind::Steps).count() > 1;
        let ends_program = || cell.words[0].text == "RTN" && !self.account.program.is_closed();
        cell.kind == Kind::Steps && (is_glued || is_after_comment || is_repeated() || ends_program())
    }

    /// Where steps run along the lines, no later number shows that the last one's comment holds another.
    fn may_end_in_step(&self, cell: &Cell) -> bool {
        let is_strong = |words: &[Word]| self.account.glance(words).strength() == Strength::Strong;
        let first = &cell.words[0];
        if first.in_comment || !self.shares_lines || !self.account.is_numbered() {
            return false;
        }
        let is_among_steps = first.gap == Gap::Wide && self.account.step_columns.contains(&first.column);
        let is_after_last = self.account.is_last(cell.beside) && cell.at > cell.beside.at;
        let ends_in_step =
            || (1..cell.words.len()).map(|at| &cell.words[at..]).any(|rest| are_steps(rest) && is_strong(rest));
        (is_among_steps || is_after_last) && is_strong(cell.words) || is_after_last && ends_in_step()
    }

    /// The cells that stand below each other, or equally far from their steps. The cell itself is one.
    fn column<'s>(&'s self, cell: &'s Cell) -> impl Iterator<Item = &'s Cell<'p>> {
        let first = cell.words[0];
        self.cells.iter().take(MOST_CELLS).filter(move |other| {
            let start = other.words[0];
            let is_parted_alike = other.separator == cell.separator && start.column.0 == first.column.0;
            let is_below = start.column.0 == first.column.0 && start.column.1.abs_diff(first.column.1) <= 1;
            let is_same_side = (other.at > other.beside.at) == (cell.at > cell.beside.at);
            is_same_side && start.in_comment == first.in_comment && (first.in_comment || is_below || is_parted_alike)
        })
    }

    /// What stands above a cell's column, unless it calls that steps.
    fn heading(&self, cell: &Cell) -> Option<&'p [Word<'p>]> {
        let (table_cell, character) = cell.words[0].column;
        let is_above = |heading: &&[Word]| {
            let start = heading[0].column;
            start.0 == table_cell && (table_cell > 0 || start.1.abs_diff(character) <= 4)
        };
        let heading = self.headings.iter().copied().find(is_above).filter(|_| self.headings.len() > 1)?;
        (!heading.iter().any(is_title) && !are_steps(heading)).then_some(heading)
    }
}

fn is_comment_title(heading: &[Word]) -> bool {
    heading.iter().any(|word| COMMENT_TITLES.iter().any(|title| word.text.to_lowercase().starts_with(title)))
}

/// A sign that leads to a comment, or that parts steps.
fn is_pointer(word: &Word) -> bool {
    matches!(&*word.folded(), "-" | "--" | "->" | ">" | "=" | "=>")
}

fn kind_of(account: &Account, words: &[Word], beside: &Taken) -> Kind {
    let codes: Vec<Coded> = Coded::on_either_model(words).filter(|coded| coded.length == words.len()).collect();
    if codes.iter().any(|coded| misprints::agree(beside.code, coded)) {
        return Kind::Neutral;
    }
    let is_grouped = |coded: &Coded| coded.has_several_keys() && (coded.length > 1 || words[0].text.contains('-'));
    if codes.iter().any(|coded| is_grouped(coded) || account.has_only_codes && words[0].text.len() > 1) {
        return Kind::Codes;
    }
    let is_distinct = |words: &[Word]| Name::of(account.page.text, words).is_some_and(|name| name.is_distinct);
    if unglued(words).is_some_and(|(words, digits)| digits == 3 && is_distinct(&words)) {
        return Kind::Steps;
    }
    let has_pointer = words.len() > 1 && is_pointer(&words[0]);
    let mut rest: Vec<Word> = words.iter().filter(|word| !has_pointer || word.text != words[0].text).copied().collect();
    let Some(first) = rest.first_mut() else { return Kind::WeakSteps };
    // A name is looked for behind the marker of a comment too.
    first.gap = words[0].gap.min(Gap::Wide);
    match kind_of_words(account, &rest, beside) {
        Kind::WeakSteps | Kind::Number | Kind::Echo if has_pointer => Kind::Neutral,
        kind => kind,
    }
}

fn kind_of_words(account: &Account, words: &[Word], beside: &Taken) -> Kind {
    let text = account.page.text;
    let name = Name::of(text, words);
    if name.is_some_and(|name| name.code == beside.code && name.length == words.len()) {
        let is_spelled_alike = words.iter().map(|word| word.text).eq(beside.words.iter().map(|word| word.text));
        return if is_spelled_alike { Kind::Echo } else { Kind::Neutral };
    }
    let parts: Vec<(Phrase, _)> = phrases(words).collect();
    if parts.iter().all(|(phrase, _)| matches!(phrase, Phrase::Number(_, None))) {
        // A numbered step is one key.
        let is_one_key = words.iter().all(|word| word.text.len() == 1);
        return if is_one_key || !account.is_numbered() { Kind::Number } else { Kind::Figure };
    }
    let is_coded = account.glance(words).confirmed().is_some() || Layout::name_before_codes(text, words).is_some();
    let starts_with_step = name.is_some_and(|name| name.is_distinct);
    if is_coded || starts_with_step && name.is_some_and(|name| name.length == words.len()) {
        return Kind::Steps;
    }
    if parts.iter().all(|(phrase, _)| phrase.is_steps()) {
        let is_distinct = |start: usize| Name::of(text, &words[start..]).is_some_and(|name| name.is_distinct);
        if parts.iter().any(|(_, range)| is_distinct(range.start)) {
            return Kind::Steps;
        }
        let has_variable = words.iter().any(|word| matches!(word.text, "a" | "b" | "c" | "d" | "e"));
        return if has_variable && words[0].gap == Gap::Wide { Kind::Prose } else { Kind::WeakSteps };
    }
    if starts_with_step && !account.is_numbered() {
        return Kind::WeakSteps;
    }
    let is_scrap = words.len() == 1 && words[0].text.matches(char::is_alphanumeric).count() <= 1;
    if starts_with_step || is_scrap || words.iter().all(is_title) { Kind::Neutral } else { Kind::Prose }
}
