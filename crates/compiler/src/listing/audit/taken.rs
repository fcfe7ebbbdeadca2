//! Words that were taken for steps, and may be something else. Step numbers and key codes rule most of that out.

use hp67_machine::{Code, Instruction};

use super::account::{Account, Objection, Taken};
use super::margins::Margins;
use crate::listing::blocks::MOST_LINES_BY_HAND;
use crate::listing::readings::{Name, Sequence, is_keystroke, is_label, joined_name};
use crate::numeral::Numeral;
use crate::word::{Gap, Word};

const AS_COMMENT: &str = "if it is no part of the program, remove it or start it with `;`";
const ONE_A_LINE: &str = "give each step a line of its own, in order, and start a comment with `;`";

/// The steps that were taken from one line.
type Row<'p> = &'p [Taken<'p>];

pub(super) fn objections(account: &Account, margins: &Margins) -> Vec<Objection> {
    if account.is_numbered() {
        return [last_steps_apart(account), stars_of_some_labels(account)].into_iter().flatten().collect();
    }
    let rows: Vec<Row> = account.taken.chunk_by(|left, right| left.line == right.line).collect();
    let is_one_step_a_line = 3 * rows.iter().filter(|row| row.len() == 1).count() >= 2 * rows.len();
    let mut objections = stretches_of_signs(account, &rows);
    objections.extend(rows.iter().filter_map(|row| line_of_something_else(account, row, is_one_step_a_line)));
    objections.extend(numbers(account));
    objections.extend(account.taken.iter().filter_map(|taken| among_comments(account, margins, taken)));
    objections.extend(later_cells(account, &rows));
    objections.extend(repeated_sign(account));
    objections.extend(marked_lines(account, &rows));
    objections.extend(before_first_label(account));
    objections.extend(label_as_heading(account));
    objections.extend(column_of_numbers(account, &rows));
    objections
}

/// All the words from the first step to the last, as far as they are on one line.
fn words_of<'p>(account: &Account<'p>, steps: &[Taken]) -> &'p [Word<'p>] {
    let last = steps.iter().take_while(|taken| taken.line == steps[0].line).last().unwrap_or(&steps[0]);
    &account.page.words[steps[0].at..last.at + last.words.len()]
}

fn doubt(account: &Account, steps: &[Taken], other_reading: &str, help: &str) -> Objection {
    let words = words_of(account, steps);
    let message =
        format!("step {:03}: `{}` reads as keys, but may be {other_reading}", steps[0].number, account.quote(words));
    Objection::doubtful(words, message, help)
}

fn is_number(taken: &Taken) -> bool {
    !taken.is_coded && taken.words[0].text != "." && Numeral::parse(taken.words[0].text).is_some()
}

fn is_long_number(taken: &Taken) -> bool {
    is_number(taken) && taken.words[0].text.len() > 1
}

/// A sign that also serves in print: `-`, `*`, `.`, `/`.
fn is_sign(taken: &Taken) -> bool {
    !taken.is_coded && matches!(taken.words, [word] if matches!(&*word.folded(), "+" | "-" | "*" | "/" | "." | "%"))
}

fn is_number_or_sign(taken: &Taken) -> bool {
    is_number(taken) || is_sign(taken)
}

fn sequence(codes: &[Option<Code>]) -> Sequence {
    Sequence { steps: codes.iter().flatten().filter_map(|code| code.instruction()).collect(), has_user_key: false }
}

/// The last steps of a numbered listing, if prose stands above them and they could be keys of an example.
fn last_steps_apart(account: &Account) -> Option<Objection> {
    let indent = account.page.words_on(account.lines.start)[0].column;
    let is_prose = |words: &[Word]| words[0].column <= indent && words[0].text.contains(char::is_alphabetic);
    let prose =
        account.dropped.iter().rfind(|dropped| account.lines.contains(&dropped.line) && is_prose(dropped.words))?;
    let tail = &account.taken[account.taken.partition_point(|taken| taken.line < prose.line)..];
    let (before, after) = account.codes.split_at(tail.first()?.number - 1);
    let is_keys = tail.len() <= MOST_LINES_BY_HAND && !sequence(after).has_control_step() && !tail[0].is_coded;
    let is_not_needed =
        sequence(before).is_closed() || tail.iter().all(|taken| is_keystroke(taken.words) || taken.is_bare_call);
    let message = format!("step {:03} stands apart from the listing, and may be a key of an example", tail[0].number);
    (is_keys && is_not_needed)
        .then(|| Objection::doubtful(tail[0].words, message, "start the lines above it, or this one, with `;`"))
}

/// In `007 *  LBL A` the star marks the label only if other labels have one too.
fn stars_of_some_labels(account: &Account) -> Option<Objection> {
    let mut labels = account.taken.iter().filter(|taken| is_label(taken.code) && !taken.is_coded);
    let starred = labels.clone().find(|taken| taken.words[0].text == "*" && taken.words[1].gap >= Gap::Wide)?;
    labels.find(|taken| !taken.words[0].text.starts_with('*'))?;
    let message = format!("step {:03} reads as `{}`, but could be `*` and a comment", starred.number, starred.code);
    Some(Objection::doubtful(starred.words, message, "remove the star, or start the comment with `;`"))
}

/// Lines between blank lines or at an edge that have only numbers and signs, as a year or a page number has.
fn stretches_of_signs(account: &Account, rows: &[Row]) -> Vec<Objection> {
    let is_whole_text = rows.len() == account.page.lines.len();
    let is_joined = |above: &Row, below: &Row| above[0].line + 1 == below[0].line && !account.is_set_off(below[0].line);
    // A marked comment in the midst of the steps parts nothing.
    let is_commented = |above: &Row, below: &Row| {
        (above[0].line + 1..=below[0].line).all(|line| {
            !account.is_set_off(line) && (line == below[0].line || account.page.words_on(line)[0].in_comment)
        })
    };
    let stretches: Vec<&[Row]> =
        rows.chunk_by(|above, below| is_joined(above, below) || is_commented(above, below)).collect();
    let is_bare = |row: &Row| {
        row.iter().all(|taken| is_number_or_sign(taken) || taken.is_bare_call)
            && account.page.words_on(row[0].line).len() == row.len()
    };
    let mut doubtful: Vec<Row> = Vec::new();
    if stretches.len() > 1 || !is_whole_text {
        doubtful.extend(stretches.iter().filter(|stretch| stretch.iter().all(is_bare)).map(|stretch| stretch[0]));
    }
    // Nothing but the start of the program leads to what stands before its first label, and nothing to what follows its end.
    let leading = rows.iter().take_while(|row| is_bare(row)).count();
    if rows.get(leading).is_some_and(|row| is_label(row[0].code)) {
        doubtful.extend(rows[..leading].iter().find(|row| row.len() > 1 || is_long_number(&row[0])));
    }
    let trailing = &rows[rows.len() - rows.iter().rev().take_while(|row| is_bare(row)).count()..];
    if let Some(first) = trailing.first().filter(|first| sequence(&account.codes[..first[0].number - 1]).is_closed()) {
        doubtful.push(first);
    }
    doubtful.into_iter().map(|row| doubt(account, row, "a page number, a date or a rule", AS_COMMENT)).collect()
}

/// A line that reads as several steps, and could as well be one step or none.
fn line_of_something_else(account: &Account, row: Row, is_one_step_a_line: bool) -> Option<Objection> {
    let [first, second, ..] = row else { return None };
    let words = words_of(account, row);
    if is_label(second.code) && (is_number(first) || first.words[0].text == "*" || is_one_step_a_line) {
        return Some(doubt(account, &row[..2], "a label with a mark or a number before it", ONE_A_LINE));
    }
    let is_rule = row.len() > 2 && row.iter().all(|taken| is_sign(taken) && taken.code == first.code);
    let is_furniture =
        row.iter().all(is_number_or_sign) && (row.len() > 2 || is_sign(first)) && !row.iter().all(is_number);
    if is_rule || is_one_step_a_line && is_furniture {
        return Some(doubt(account, row, "a page number or a rule", AS_COMMENT));
    }
    let is_variable = |taken: &Taken| {
        taken.is_bare_call && taken.words[0].text.starts_with(char::is_lowercase) && taken.words.len() == 1
    };
    if row[1..].iter().any(is_variable) {
        return Some(doubt(account, &row[1..], "a formula", "write a call with `GSB`, and start a comment with `;`"));
    }
    if !is_one_step_a_line {
        return None;
    }
    if row.len() == 2 && !is_number_or_sign(first) && first.code != Instruction::EnterExponent && is_long_number(second)
    {
        return Some(doubt(account, &row[1..], "what the display shows", ONE_A_LINE));
    }
    if let Some(name) = joined_name(words).filter(|_| row.len() > 2 || !is_broken_name(row)) {
        return Some(doubt(
            account,
            row,
            &format!("`{name}`"),
            "write a name without blanks, and each step on a line of its own",
        ));
    }
    // `STO 1 a + b`, `RCL 2 x`, `SIN times 2`: what follows the first step is a formula or words.
    let is_distinct = |taken: &Taken| Name::of(account.page.text, taken.words).is_some_and(|name| name.is_distinct);
    let is_word = |taken: &Taken| !is_distinct(taken) && taken.words[0].text.starts_with(char::is_lowercase);
    let spells_so = |word: &Taken| {
        account.taken.iter().any(|other| {
            other.line != word.line && other.words[0].text == word.words[0].text && other.words[0].gap == Gap::Line
        })
    };
    let comment =
        row[1..].iter().position(|taken| is_word(taken) && !spells_so(taken) && !(is_number(first) && row.len() == 2));
    comment.map(|_| doubt(account, &row[1..], "a comment", ONE_A_LINE))
}

/// The reader itself doubts two steps such as `A COS`, since source has them too.
fn is_broken_name(row: Row) -> bool {
    row[0].words.iter().all(|word| word.text.ends_with(char::is_alphabetic)) && row[1].words[0].text.len() > 1
}

/// Numbers that are not written as the listing's own are.
fn numbers(account: &Account) -> Vec<Objection> {
    let is_digit = |taken: &Taken| is_number(taken) && !is_long_number(taken);
    let mut pairs = account.taken.windows(2);
    let spells_digits = pairs.any(|pair| {
        pair[0].line != pair[1].line && is_digit(&pair[0]) && (is_digit(&pair[1]) || pair[1].words[0].text == ".")
    });
    let objection = |(at, taken): (usize, &Taken)| {
        let text = taken.words[0].text;
        let neighbours = [at.checked_sub(1), Some(at + 1)].map(|at| account.taken.get(at?));
        let follows_entry = neighbours[0]
            .is_some_and(|before| before.code == Instruction::EnterExponent || before.words[0].text == ".");
        let is_padded = text.starts_with('0') && text.as_bytes()[1].is_ascii_digit() && !follows_entry;
        let joins = neighbours.into_iter().flatten().any(is_number);
        let is_alone = taken.words[0].gap == Gap::Line && neighbours[1].is_none_or(|next| next.line != taken.line);
        let is_unusual = spells_digits && is_alone && text.bytes().all(|byte| byte.is_ascii_digit());
        let help = "write each digit of a number on a line of its own, or remove what is no part of the program";
        (is_padded || joins || is_unusual)
            .then(|| doubt(account, std::slice::from_ref(taken), "a step number, a page number or key codes", help))
    };
    account.taken.iter().enumerate().filter(|(_, taken)| is_long_number(taken)).filter_map(objection).collect()
}

fn among_comments(account: &Account, margins: &Margins, taken: &Taken) -> Option<Objection> {
    let is_among_comments = !taken.is_coded && margins.is_comment_column(taken.words[0].column);
    is_among_comments.then(|| doubt(account, std::slice::from_ref(taken), "a comment", AS_COMMENT))
}

/// Steps in a later cell of their line, which may be a column of their own, or one of comments or displays.
fn later_cells(account: &Account, rows: &[Row]) -> Option<Objection> {
    let is_routine = |row: &Row| {
        row.len() > 2
            && is_label(row[0].code)
            && matches!(row[row.len() - 1].code.instruction(), Some(Instruction::Return | Instruction::GoTo(_)))
    };
    let starts_cell = |taken: &&Taken| taken.words[0].gap == Gap::Wide;
    // A routine on a line of its own may have its label set off.
    let later = |row: &Row<'_>| -> Vec<usize> {
        row[1 + usize::from(is_routine(row))..].iter().filter(starts_cell).map(|taken| taken.at).collect()
    };
    let cells: Vec<Vec<usize>> = rows.iter().map(later).filter(|cells| !cells.is_empty()).collect();
    let first = *cells.first()?.first()?;
    // Two blanks everywhere, wherever they fall, only part the steps of a line.
    let is_parted_alike = cells.iter().flatten().all(|&at| account.separator(at) == Some("  "));
    let column = |at: usize| account.page.words[at].column;
    let is_aligned = cells.len() > 1 && cells.iter().all(|cells| column(cells[0]) == column(first));
    let is_everywhere = cells.len() + 1 >= rows.len() && cells.iter().any(|cells| cells.len() > 1);
    if rows.len() == 1 || is_parted_alike && is_everywhere && !(is_aligned && cells.len() > 2) {
        return None;
    }
    let taken = account.taken.iter().find(|taken| taken.at == first)?;
    Some(doubt(account, std::slice::from_ref(taken), "a comment, or start a column of steps", ONE_A_LINE))
}

/// One sign that stands beside nearly every other step, as a bullet or a separator does.
fn repeated_sign(account: &Account) -> Option<Objection> {
    ["-", "*", "+", "/", ".", "X"].into_iter().find_map(|sign| {
        let is_it = |taken: &Taken| !taken.is_coded && taken.words.len() == 1 && taken.words[0].folded() == sign;
        let pairs = || account.taken.windows(2).filter(|pair| pair[0].line == pair[1].line);
        let beside_sign = pairs().filter(|pair| is_it(&pair[0]) != is_it(&pair[1])).count();
        let beside_other = pairs().filter(|pair| !is_it(&pair[0]) && !is_it(&pair[1])).count();
        let others = account.taken.iter().filter(|taken| !is_it(taken)).count();
        let signs = account.taken.len() - others;
        let is_everywhere = beside_sign > 2 && 3 * signs >= 2 * others && 4 * beside_other < beside_sign;
        let is_between = |three: &&[Taken]| three[0].line == three[2].line && is_it(&three[1]) && !is_number(&three[0]);
        let is_mark = is_everywhere || beside_other == 0 && account.taken.windows(3).filter(is_between).count() > 1;
        let first = account
            .taken
            .iter()
            .find(|taken| is_it(taken))
            .filter(|_| is_mark && account.program.has_control_step())?;
        Some(doubt(account, std::slice::from_ref(first), "a bullet or a separator", ONE_A_LINE))
    })
}

/// A number at the start or the end of nearly every line, as step numbers, byte counts or displays have.
fn column_of_numbers(account: &Account, rows: &[Row]) -> Option<Objection> {
    let ends: [fn(Row) -> usize; 2] = [|_| 0, |row| row.len() - 1];
    ends.into_iter().find_map(|end| {
        let numbers: Vec<&Taken> = rows
            .iter()
            .filter(|row| row.len() > 1)
            .map(|row| &row[end(row)])
            .filter(|taken| is_number(taken))
            .collect();
        let is_column = numbers.len() > 2 && 8 * numbers.len() >= 7 * rows.len();
        is_column.then(|| doubt(account, std::slice::from_ref(numbers[0]), "part of a column of numbers", ONE_A_LINE))
    })
}

/// Lines running that start with the same sign, or with a number that counts the lines.
fn marked_lines(account: &Account, rows: &[Row]) -> Option<Objection> {
    let has_bullet = |row: &Row| row.len() == 2 && is_sign(&row[0]);
    let is_list = |three: &&[Row]| three.iter().all(|row| has_bullet(row) && row[0].code == three[0][0].code);
    let is_bulleted_label = |row: &Row| {
        has_bullet(row) && is_label(row[1].code) && rows.iter().filter(|other| has_bullet(other)).count() > 1
    };
    let is_counted = |at: usize| {
        rows.get(at)
            .is_some_and(|row| row.len() == 2 && row[0].words[0].text.trim_end_matches('.').parse() == Ok(at + 1))
    };
    let goes_on =
        |&at: &usize| at > 0 && is_counted(at) && (is_counted(at + 1) || rows[at][1].code == Instruction::Return);
    let row = rows
        .windows(3)
        .find(is_list)
        .map(|three| three[0])
        .or_else(|| rows.iter().copied().find(is_bulleted_label))
        .or_else(|| (0..rows.len()).find(goes_on).map(|at| rows[at]))?;
    Some(doubt(account, row, "one step with a bullet or a number before it", ONE_A_LINE))
}

/// Keys that blank lines part from the first label, as those are that store a program's constants by hand.
fn before_first_label(account: &Account) -> Option<Objection> {
    let label = account.taken.iter().find(|taken| is_label(taken.code))?;
    let keys = &account.codes[..label.number - 1];
    let is_apart = !keys.is_empty() && account.is_set_off(label.line) && !sequence(keys).has_control_step();
    let has_numbers = account.page.words_on(label.line)[0].start != label.words[0].start;
    (is_apart && !has_numbers)
        .then(|| doubt(account, &account.taken, "pressed by hand before the program is run", AS_COMMENT))
}

/// `LBL A:` above `LBL A`.
fn label_as_heading(account: &Account) -> Option<Objection> {
    let is_heading =
        |taken: &Taken| account.page.text[taken.words[taken.words.len() - 1].span().end..].starts_with(':');
    let pair = account
        .taken
        .windows(2)
        .find(|pair| is_label(pair[0].code) && pair[0].code == pair[1].code && is_heading(&pair[0]))?;
    Some(doubt(account, &pair[..1], "a heading", AS_COMMENT))
}
