//! The columns of key codes and bytes that stand beside the names, or in their place.

use std::ops::Range;

use hp67_machine::{Code, Model};

use super::entry::{Entry, Field, Role};

const CODES: [Role; 3] = [Role::Keys(Model::Hp67), Role::Keys(Model::Hp97), Role::Byte];
const MINUS_SIGNS: [char; 4] = ['-', '−', '–', '‑'];

/// Which side of its word something stands on.
#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}

/// Gives each entry its fields. A column is what most steps have, so that a number in one comment is not taken for one.
pub fn find(entries: &mut [Entry]) {
    let telling = telling_entries(entries);
    let is_usual = |has: &dyn Fn(&Entry, Code) -> bool| {
        2 * telling.iter().filter(|(entry, code)| has(entry, *code)).count() > telling.len()
    };
    let is_written_as = |role: Role, entry: &Entry, code: Code| {
        entry.word.clone().is_some_and(|word| codes_of(code, role, entry.line, word.clone()) == Some(word))
    };
    let word_role = CODES.into_iter().find(|&role| is_usual(&|entry, code| is_written_as(role, entry, code)));
    let [left, right] = [Side::Left, Side::Right].map(|side| {
        let place = |role: Role, entry: &Entry, code: Code| codes_of(code, role, entry.line, beside(entry, side));
        let mut roles: Vec<Role> =
            CODES.into_iter().filter(|&role| is_usual(&|entry, code| place(role, entry, code).is_some())).collect();
        let has_all = |(entry, code): &&(&Entry, Code)| roles.iter().all(|&role| place(role, entry, *code).is_some());
        if let Some(&(entry, code)) = telling.iter().find(has_all) {
            roles.sort_by_key(|&role| place(role, entry, code).map(|span| span.start));
        }
        roles
    });
    for entry in entries {
        let number = entry.number.clone().map(|span| Field { role: Role::Number, span });
        let word = entry.word.clone().map(|span| Field { role: word_role.unwrap_or(Role::Name), span });
        let (before, after) = (fields(entry, Side::Left, &left), fields(entry, Side::Right, &right));
        entry.fields = number.into_iter().chain(before).chain(word).chain(after).collect();
    }
}

/// The entries that show whose key codes a column has. A digit's are the same on both models.
fn telling_entries<'e, 't>(entries: &'e [Entry<'t>]) -> Vec<(&'e Entry<'t>, Code)> {
    let all = entries.iter().filter_map(|entry| Some((entry, entry.only_step()?)));
    let (telling, others): (Vec<_>, Vec<_>) =
        all.partition(|(_, code)| code.key_codes(Model::Hp67) != code.key_codes(Model::Hp97));
    if telling.is_empty() { others } else { telling }
}

fn beside(entry: &Entry, side: Side) -> Range<usize> {
    let Some(word) = &entry.word else { return 0..0 };
    match side {
        Side::Left => entry.number.as_ref().map_or(entry.frame().start, |number| number.end)..word.start,
        Side::Right => word.end..entry.frame().end,
    }
}

/// The codes may be those of the old step, of the new one where only the name was wrong, or misprinted.
fn fields(entry: &Entry, side: Side, roles: &[Role]) -> Vec<Field> {
    let mut rest = beside(entry, side);
    let find = |&role: &Role| {
        let mut steps = entry.was.iter().chain(&entry.now);
        let known = steps.find_map(|&code| codes_of(code, role, entry.line, rest.clone()));
        let span = known.or_else(|| any_codes(role, entry.line, rest.clone()))?;
        rest.start = span.end;
        Some(Field { role, span })
    };
    roles.iter().filter_map(find).collect()
}

/// Where a step's codes stand in a part of a line, however their blanks fall.
fn codes_of(code: Code, role: Role, line: &str, within: Range<usize>) -> Option<Range<usize>> {
    let spellings = match role {
        // Some print a digit key's code without its zero.
        Role::Keys(model) => {
            let codes = code.key_codes(model);
            vec![codes.replace(' ', ""), codes.replace(" 0", "").replace(' ', "")]
        }
        _ => vec![format!("{:02x}", code.byte()), format!("0x{:02x}", code.byte())],
    };
    first_match(line, within, |rest| spellings.iter().find_map(|wanted| length_of(wanted, rest)))
}

fn length_of(wanted: &str, text: &str) -> Option<usize> {
    let mut written = text.char_indices().filter(|&(at, c)| c != ' ' || at == 0);
    wanted.chars().try_fold(0, |_, due| {
        let (at, c) = written.next()?;
        let is_same = c.eq_ignore_ascii_case(&due) || due == '-' && MINUS_SIGNS.contains(&c);
        is_same.then_some(at + c.len_utf8())
    })
}

/// Where something stands that has the form of such codes.
fn any_codes(role: Role, line: &str, within: Range<usize>) -> Option<Range<usize>> {
    let starts_with_two = |text: &str, radix: u32| text.chars().take(2).filter(|c| c.is_digit(radix)).count() == 2;
    first_match(line, within, |text| {
        if role == Role::Byte {
            return starts_with_two(text, 16).then_some(2);
        }
        let mut rest = text.strip_prefix(MINUS_SIGNS).unwrap_or(text);
        let mut length = None;
        while starts_with_two(rest, 10) {
            length = Some(text.len() - rest.len() + 2);
            rest = rest[2..].strip_prefix(|c: char| c == ' ' || MINUS_SIGNS.contains(&c)).unwrap_or(&rest[2..]);
        }
        length
    })
}

/// The first run of whole words of which `length` knows.
fn first_match(line: &str, within: Range<usize>, length: impl Fn(&str) -> Option<usize>) -> Option<Range<usize>> {
    let part = line.get(within.clone())?;
    let mut starts = part.char_indices().map(|(at, _)| at).filter(|&at| !part[..at].ends_with(char::is_alphanumeric));
    starts.find_map(|at| {
        let end = at + length(&part[at..])?;
        (!part[end..].starts_with(char::is_alphanumeric)).then_some(within.start + at..within.start + end)
    })
}
