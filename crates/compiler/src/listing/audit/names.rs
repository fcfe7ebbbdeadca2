//! A name that may be only the start of what its cell says.

use hp67_machine::Code;

use super::account::{Account, Objection, Taken};
use super::margins::Margins;
use crate::characters::PICTURE;
use crate::grammar::Phrase;
use crate::listing::readings::{MOST_NAME_WORDS, Name, are_steps, first_cell, joined_name};
use crate::suggest::almost;
use crate::word::{Gap, Word};

/// Names that are also the start of other names, so that a scrap after one may be the rest of it.
const OPEN_NAMES: [&str; 8] = ["X", "SIN", "COS", "TAN", "ISZ", "DSZ", "%", "S"];
/// Words that turn a function into its inverse.
const INVERSES: [&str; 4] = ["INV", "INVERSE", "ARC", "^-1"];
const HELP: &str = "write the whole name without blanks, or start the comment with `;`";

pub(super) fn objections(account: &Account, margins: &Margins) -> Vec<Objection> {
    let objection = |taken: &Taken| {
        let rest = words_after(account, taken)?;
        let whole = &account.page.words[taken.at..taken.at + taken.words.len() + rest.len()];
        let (number, code) = (taken.number, taken.code);
        if let Some((other, length)) = longer_name(taken, whole) {
            let written = account.quote(&whole[..length]);
            let message =
                format!("step {number:03}: `{written}` reads as `{code}` and a comment, but could be `{other}`");
            return Some(Objection::doubtful(&rest[..length - taken.words.len()], message, HELP));
        }
        let cell = first_cell(rest);
        let written = account.quote(&whole[..taken.words.len() + cell.len()]);
        let message = format!("step {number:03}: `{written}` reads as `{code}` and a comment, but may be one name");
        may_go_on(account, margins, taken, cell).then(|| Objection::doubtful(cell, message, HELP))
    };
    account.taken.iter().filter(|taken| !taken.is_coded).filter_map(objection).collect()
}

/// The words without a role that follow a name, on its line or the next.
fn words_after<'p>(account: &Account<'p>, taken: &Taken) -> Option<&'p [Word<'p>]> {
    let at = taken.at + taken.words.len();
    let on_its_line = account.leftovers.binary_search_by_key(&at, |leftover| leftover.at).ok();
    let on_its_line = on_its_line.map(|index| account.leftovers[index].words).filter(|words| words[0].gap != Gap::Line);
    let below = || {
        let index = account.dropped.binary_search_by_key(&(taken.line + 1), |dropped| dropped.line).ok()?;
        let is_next = account.page.lines[taken.line + 1].words.start == at && account.touches(taken.line + 1);
        is_next.then_some(account.dropped[index].words)
    };
    on_its_line.or_else(below)
}

/// Another step that the name and the next words spell or nearly spell, and how many words that takes.
fn longer_name(taken: &Taken, whole: &[Word]) -> Option<(Code, usize)> {
    let lengths = taken.words.len() + 1..=whole.len().min(taken.words.len() + MOST_NAME_WORDS);
    let ends_cell = |&length: &usize| whole.get(length).is_none_or(|next| !next.runs_on());
    lengths.filter(ends_cell).find_map(|length| {
        let (words, rest) = (&whole[..length], &whole[taken.words.len()..length]);
        let is_marked = rest[0].gap == Gap::Comment;
        let exact = || {
            joined_name(words)
                .or_else(|| (words.len() > 2).then(|| joined_name(&words[1..]))?.filter(|_| taken.words.len() > 1))
        };
        let is_word = matches!(rest, [word] if word.gap == Gap::Blank && word.text.len() > 2);
        let near = || is_word.then(|| Phrase::Key(almost(words)?).step())?;
        let other = exact().or_else(near).filter(|&other| other != taken.code)?;
        (!is_marked || other.name().contains("!=")).then_some((other, length))
    })
}

/// Whether a comment could be the rest of a name that cannot be read, or the sentence that the name only starts.
fn may_go_on(account: &Account, margins: &Margins, taken: &Taken, cell: &[Word]) -> bool {
    let (first, last) = (&cell[0], &taken.words[taken.words.len() - 1]);
    let is_attached = first.runs_on();
    if matches!(first.gap, Gap::Comment | Gap::Line)
        || !is_attached && margins.is_among_comments(taken.at + taken.words.len())
    {
        return false;
    }
    let is_dash = first.folded() == "-" && cell.len() > 1;
    let is_scrap =
        !is_dash && (is_attached || cell.len() <= 2) && first.text.matches(char::is_alphanumeric).count() <= 1;
    let is_open = OPEN_NAMES.contains(&&*last.folded()) || taken.is_bare_call;
    let is_lost_sign = first.text.contains([PICTURE, char::REPLACEMENT_CHARACTER]);
    if is_open && (is_scrap || INVERSES.contains(&&*first.folded())) || is_lost_sign {
        return true;
    }
    if !is_attached || is_dash {
        return false;
    }
    // `2 times the radius`, `x squared`, `D to R`, `RCL    A is the area`.
    let is_split = taken.words.iter().skip(1).any(|word| word.gap >= Gap::Wide);
    let is_plain = Name::of(account.page.text, taken.words).is_some_and(|name| !name.is_distinct);
    let is_sign = !last.text.contains(char::is_alphabetic);
    let starts_sentence = first.text.starts_with(char::is_uppercase) && first.text.contains(char::is_lowercase);
    // No later number shows that the last step is one.
    let is_last_prose = account.is_last(taken) && cell.iter().all(|word| !word.text.contains(char::is_uppercase));
    // The margins say better what is wrong with a comment that is steps.
    if are_steps(cell) && !is_split {
        return false;
    }
    let is_usual = margins.has_attached_comments() && !is_last_prose || is_sign && starts_sentence;
    is_split || taken.is_bare_call || is_plain && !is_usual
}
