//! A step number and a step that the reading did not take: a correction, a second half, or a line run into another.

use hp67_machine::Code;

use super::account::{Account, Dropped, Objection, Side, Topic};
use crate::listing::layout::Strength;
use crate::listing::readings::{Name, StepNumber, is_keystroke, is_title};
use crate::listing::shape::BLANK_FORM_ROWS;
use crate::word::{Gap, Word};

/// A number that is no further than this beyond the last was meant to go on from it.
const NEAR: usize = 3;

/// A sentence with one of the first words and none of the second is about a version that the listing has replaced.
const OLD_WORDS: [&str; 4] = ["old", "older", "previous", "earlier"];
const CHANGE_WORDS: [&str; 10] =
    ["use", "new", "now", "instead", "change", "replace", "make", "try", "right", "correct"];

/// A number with a step after it.
struct Stray<'p> {
    words: &'p [Word<'p>],
    number: StepNumber,
    step: Code,
    strength: Strength,
}

impl<'p> Stray<'p> {
    fn of(account: &Account, words: &'p [Word<'p>]) -> Option<Self> {
        let number = StepNumber::of(account.page.text, words.first()?)?;
        let fields = account.glance(&words[1..]);
        let (step, strength) = (fields.step()?, fields.strength());
        // Two plain numbers in a row are no step, unless the listing is one of key codes.
        let is_named = fields.has_names || account.has_only_codes && number.stands_out();
        (is_named && strength >= Strength::Weak).then(|| Self {
            words: &words[..1 + fields.end],
            number,
            step,
            strength,
        })
    }

    fn is_in_listing(&self, account: &Account) -> bool {
        account.step(self.number.value) == Some(self.step)
    }

    fn is_styled_as_listing(&self, account: &Account) -> bool {
        account.last_number.is_some_and(|last| last.is_styled_like(self.number))
    }

    fn goes_on(&self, account: &Account) -> bool {
        let next = account.next_number();
        (next..next + NEAR).contains(&self.number.value)
    }

    /// Whether it can only be meant as a step, wherever it stands.
    fn is_unmistakable(&self, account: &Account) -> bool {
        let is_strong = self.strength == Strength::Strong;
        if self.number.is_padded() {
            let is_step_number = self.number.digits >= 3 || self.is_styled_as_listing(account);
            return is_strong || is_step_number && self.number.value > 0;
        }
        self.is_styled_as_listing(account) && self.goes_on(account) && !is_keystroke(&self.words[1..])
    }

    fn objection(&self, account: &Account) -> Objection {
        let (number, step) = (self.number.value, self.step);
        let message = match account.step(number) {
            Some(taken) if taken == step => format!("step {number:03} is repeated"),
            Some(taken) => format!("step {number:03} is `{step}` here, but `{taken}` in the listing"),
            None if number == 0 => format!("step 000 cannot hold an instruction, so `{step}` is left out"),
            None => format!(
                "this reads as step {number:03}, `{step}`, but is left out after step {:03}",
                account.next_number() - 1
            ),
        };
        Objection::skipped(self.words, message, "put it in its place in the listing, or start it with `;`")
    }
}

pub(super) fn objections(account: &Account) -> Vec<Objection> {
    let mut objections = Vec::new();
    for leftover in &account.leftovers {
        let is_after_last = account.is_last(&account.taken[leftover.beside]);
        let is_doubtful = |stray: &Stray| {
            let is_in_range = stray.number.value < account.next_number() || is_after_last;
            let is_plainly_step = stray.number.digits == 3 && stray.strength == Strength::Strong && is_in_range;
            let is_step = stray.is_unmistakable(account) || is_plainly_step && stray.is_styled_as_listing(account);
            // A marked comment may say anything, but a line that was run into it goes on from the last step.
            let is_remark = stray.words[0].in_comment && !(is_after_last && stray.goes_on(account));
            is_step && !is_remark && !stray.is_in_listing(account)
        };
        objections.extend(strays(account, leftover.words).find(is_doubtful).map(|stray| stray.objection(account)));
    }
    for dropped in
        account.dropped.iter().filter(|one| !is_of_old_version(account, one) && !is_worked_example(account, one))
    {
        let at_start = leading(account, dropped.words).filter(|stray| starts_doubtful_line(account, dropped, stray));
        let is_doubtful = |stray: &Stray| {
            let may_stand_in_prose = stray.number.is_padded() || account.touches(dropped.line);
            let is_corrected = dropped.topic == Topic::Correction
                && stray.is_styled_as_listing(account)
                && account.step(stray.number.value).is_some()
                && !is_keystroke(&stray.words[1..]);
            (may_stand_in_prose && stray.is_unmistakable(account) || is_corrected) && !stray.is_in_listing(account)
        };
        let stray = at_start.or_else(|| strays(account, dropped.words).find(is_doubtful));
        let objection = stray.map(|stray| stray.objection(account));
        let objection = objection.or_else(|| unread_last_step(account, dropped));
        objections.extend(objection.or_else(|| correction(account, dropped)));
    }
    objections
}

fn strays<'p>(account: &'p Account, words: &'p [Word<'p>]) -> impl Iterator<Item = Stray<'p>> {
    (0..words.len()).filter_map(|at| Stray::of(account, &words[at..]))
}

/// The number and step that a line starts with, after any word such as `Step`.
fn leading<'p>(account: &Account, words: &'p [Word<'p>]) -> Option<Stray<'p>> {
    Stray::of(account, &words[usize::from(is_title(&words[0]))..])
}

/// Whether a line only says again what a step of the listing is, as a post does that discusses it.
pub(super) fn is_quotation(account: &Account, dropped: &Dropped) -> bool {
    let is_quoted = |stray: Stray| {
        stray.is_in_listing(account) && (stray.is_styled_as_listing(account) || stray.number.is_unmistakable())
    };
    !account.touches(dropped.line) && leading(account, dropped.words).is_some_and(is_quoted)
        || is_of_old_version(account, dropped)
}

/// Whether a line away from the listing is a number, a user key and a result, and its number is unlike the listing's.
fn is_worked_example(account: &Account, dropped: &Dropped) -> bool {
    let [first, key, after @ ..] = dropped.words else { return false };
    let is_numbered_as_step = StepNumber::of(account.page.text, first).is_none_or(|number| {
        number.digits == 3 || number.digits < 3 && account.last_number.is_some_and(|last| last.is_styled_like(number))
    });
    let is_user_key = ["A", "B", "C", "D", "E"].contains(&key.text);
    let has_result = after.last().is_some_and(|word| word.text.contains(char::is_numeric));
    is_user_key && has_result && !is_numbered_as_step && !account.touches(dropped.line)
}

/// Whether a line is one step that the sentence above it quotes from an older version of the program.
fn is_of_old_version(account: &Account, dropped: &Dropped) -> bool {
    let page = account.page;
    let Some(above) = dropped.line.checked_sub(1).filter(|&above| account.side(above) == Side::After) else {
        return false;
    };
    let says_any = |words: &[&str]| {
        page.words_on(above).iter().any(|word| words.iter().any(|one| one.eq_ignore_ascii_case(word.text)))
    };
    dropped.topic != Topic::Correction
        && page.line_text(above).trim_end().ends_with(':')
        && says_any(&OLD_WORDS)
        && !says_any(&CHANGE_WORDS)
        && leading(account, dropped.words).is_some_and(|stray| account.step(stray.number.value).is_some())
}

fn starts_doubtful_line(account: &Account, dropped: &Dropped, stray: &Stray) -> bool {
    let is_announced = stray.words[0].gap != Gap::Line;
    let is_styled = stray.is_styled_as_listing(account) || is_announced && account.is_numbered();
    if stray.is_in_listing(account) {
        return is_styled && account.touches(dropped.line);
    }
    let is_in_range = (1..account.next_number() + NEAR).contains(&stray.number.value);
    let is_example = dropped.topic == Topic::Example || is_keystroke(&stray.words[1..]);
    let is_sign = !stray.words[1].text.contains(char::is_alphanumeric);
    let is_plainly_step = stray.strength == Strength::Strong || stray.number.digits == 3 || is_announced || is_sign;
    let is_corrected = dropped.topic == Topic::Correction && account.is_numbered();
    let is_beside = account.touches(dropped.line) && account.side(dropped.line) != Side::Before;
    let is_next = stray.number.value == account.next_number();
    stray.is_unmistakable(account)
        || is_in_range && is_corrected
        || is_next && stray.strength == Strength::Strong && account.side(dropped.line) == Side::After
        || is_in_range && is_styled && is_plainly_step && !is_example
        || is_styled && is_beside && (is_next || !is_keystroke(&stray.words[1..]))
}

/// The number of one more step straight below the listing, with nothing after it or nothing that can be read.
fn unread_last_step(account: &Account, dropped: &Dropped) -> Option<Objection> {
    let (page, next) = (account.page, account.next_number());
    let is_number_alone = |below: usize| {
        let words = (dropped.line + below < page.lines.len()).then(|| page.words_on(dropped.line + below));
        matches!(words, Some([word]) if StepNumber::of(page.text, word).is_some_and(|number| number.value == next + below))
    };
    let is_below = account.is_numbered() && dropped.line == account.lines.end && account.touches(dropped.line);
    let number = StepNumber::of(page.text, dropped.words.first()?).filter(|_| is_below)?;
    let is_lost = is_number_alone(0) && !(0..BLANK_FORM_ROWS).all(is_number_alone);
    // The reader takes the next number for a step whatever follows it, but not one after a gap.
    let follows_gap = (next + 1..next + NEAR).contains(&number.value)
        && number.digits == 3
        && account.last_number.is_some_and(|last| last.is_styled_like(number));
    let message = || format!("step {:03} has no instruction, and is left out", number.value);
    let help = "write its instruction, or remove the number";
    (is_lost || follows_gap).then(|| Objection::skipped(dropped.words, message(), help))
}

/// A sentence such as `Step 7 should be RCL 1`, unless the listing has that step there.
fn correction(account: &Account, dropped: &Dropped) -> Option<Objection> {
    let (text, words) = (account.page.text, dropped.words);
    (dropped.topic == Topic::Correction).then_some(())?;
    let (at, number) = (0..words.len()).find_map(|at| {
        let number = StepNumber::of(text, &words[at]).filter(|number| !number.is_garbled)?;
        let is_announced =
            at > 0 && ["step", "line"].iter().any(|title| words[at - 1].text.eq_ignore_ascii_case(title));
        (is_announced || number.is_padded() && number.digits == 3).then_some((at, number.value))
    })?;
    let verb = words[at..].iter().position(|word| ["be", "read"].contains(&word.text))?;
    let mut meant = words[at + verb + 1..].to_vec();
    for word in &mut meant {
        word.text = word.text.strip_suffix('.').filter(|rest| !rest.is_empty()).unwrap_or(word.text);
    }
    let is_name = |name: &Name| name.is_distinct || meant.get(name.length).is_none_or(|next| !next.runs_on());
    let step = Name::of(text, &meant).filter(is_name)?.code;
    let taken = account.step(number).filter(|&taken| taken != step)?;
    let message = format!("step {number:03} is `{step}` here, but `{taken}` in the listing");
    Some(Objection::skipped(&words[at..], message, "correct the listing, or start this line with `;`"))
}
