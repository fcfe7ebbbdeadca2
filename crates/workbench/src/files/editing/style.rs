//! Writing one step as the listing writes its others: their spelling, their codes and their columns.

use std::collections::BTreeSet;
use std::ops::Range;

use hp67_compiler::Origins;
use hp67_compiler::page::key_entry;
use hp67_machine::{Code, Instruction, Model};

use super::entry::{Entry, Field, Role, is_label};

const SHIFTS: [&str; 3] = ["f ", "g ", "h "];

pub struct Style<'e, 't> {
    entries: &'e [Entry<'t>],
    origins: &'e Origins,
    /// The model whose shift keys stand before the names, if any do.
    shifts: Option<Model>,
    has_starred_labels: bool,
    is_numbered: bool,
    /// The digits to which step numbers are filled up with zeros.
    number_width: usize,
}

impl<'e, 't> Style<'e, 't> {
    pub fn of(entries: &'e [Entry<'t>], origins: &'e Origins) -> Self {
        let named = entries.iter().filter_map(|entry| Some((entry.only_step()?, entry.name()?)));
        let shifted: Vec<(Code, &str)> = named.filter(|(_, name)| is_shifted(name)).collect();
        let fits = |&model: &Model| shifted.iter().all(|&(code, name)| key_entry(code, model).starts_with(&name[..2]));
        let numbers = entries.iter().filter_map(|entry| Some(&entry.line[entry.number.clone()?]));
        let is_starred =
            |entry: &Entry| entry.word.as_ref().is_some_and(|word| entry.line[..word.start].ends_with('*'));
        Self {
            entries,
            origins,
            shifts: [Model::Hp67, Model::Hp97].into_iter().find(fits).filter(|_| !shifted.is_empty()),
            has_starred_labels: entries
                .iter()
                .any(|entry| entry.only_step().is_some_and(is_label) && is_starred(entry)),
            is_numbered: 2 * numbers.clone().count() > entries.len(),
            number_width: numbers.filter(|digits| digits.starts_with('0')).map(str::len).max().unwrap_or(0),
        }
    }

    /// A part of an entry's line, with the entry's new number and steps.
    pub fn rewritten(&self, entry: &Entry, frame: Range<usize>, number: usize) -> String {
        let is_changed = entry.is_hole || entry.now != entry.was;
        let mut text = self.filled(entry, frame, number, is_changed.then_some(&entry.now[..]), |gap| gap.into());
        if entry.word.is_none() {
            text = format!("{} {}", text.trim_end(), self.name(&entry.now, ""));
        }
        text
    }

    /// A new step beside an entry, on a line of its own or else as a cell.
    pub fn fresh(&self, beside: usize, is_line: bool, number: usize, code: Code) -> String {
        let pattern = self.pattern(beside, is_line, code);
        let frame = if is_line { pattern.frame() } else { pattern.cell.clone() };
        let text = self.filled(pattern, frame, number, Some(&[code]), |gap| without_words(gap, pattern.comment));
        text.trim_end_matches([' ', ';', '#']).trim_end_matches("//").trim_end_matches(' ').into()
    }

    /// The entry that a new step is modelled on. One without a comment is best, and then the nearest of its kind.
    fn pattern(&self, beside: usize, is_line: bool, code: Code) -> &Entry<'t> {
        let (neighbour, name) = (&self.entries[beside], self.name(&[code], ""));
        let is_numbered = if is_line { self.is_numbered } else { neighbour.number.is_some() };
        let unlikeness = |&(at, entry): &(usize, &Entry)| {
            let is_unfit = entry.word.is_none() || is_line && !entry.is_alone || entry.number.is_some() != is_numbered;
            let is_of_another_kind = is_label(entry.was[0]) != is_label(code);
            let has_another_shift = entry.name().is_some_and(is_shifted) != is_shifted(&name);
            (is_unfit, is_of_another_kind, !entry.comment.is_empty(), has_another_shift, at.abs_diff(beside))
        };
        self.entries.iter().enumerate().min_by_key(unlikeness).map_or(neighbour, |(_, entry)| entry)
    }

    /// A part of a line with new text in the entry's fields. The blanks between them give, so that columns stay.
    fn filled(
        &self,
        entry: &Entry,
        frame: Range<usize>,
        number: usize,
        steps: Option<&[Code]>,
        between: impl Fn(&str) -> String,
    ) -> String {
        let (mut text, mut from) = (String::new(), frame.start);
        // How far what comes next would stand to the right of its column.
        let mut drift = 0;
        for Field { role, span } in &entry.fields {
            let old = &entry.line[span.clone()];
            let new = match (role, steps) {
                (Role::Number, _) => format!("{number:0width$}", width = self.number_width),
                (Role::Name, Some(steps)) => self.name(steps, old),
                (Role::Keys(model), Some([step])) => step.key_codes(*model).into(),
                (Role::Byte, Some([step])) => byte_like(old, *step),
                _ => old.into(),
            };
            let mut gap = between(&entry.line[from..span.start]);
            if let (Role::Name, Some([first, ..])) = (role, steps) {
                self.set_star(&mut gap, is_label(*first));
            }
            let growth = width(&new) - width(old);
            drift = give_first_blanks(&mut gap, drift) + growth;
            if drift != 0 && self.is_flush_right(*role) {
                drift = give_last_blanks(&mut gap, drift, text.is_empty());
            }
            text += &(gap + &new);
            from = span.end;
        }
        let mut rest = between(&entry.line[from..frame.end]);
        if !rest.trim().is_empty() {
            give_first_blanks(&mut rest, drift);
        }
        text + &rest
    }

    /// The name of some steps, in brackets if `old` has any. One step is spelt as elsewhere in the listing.
    fn name(&self, steps: &[Code], old: &str) -> String {
        let name = match (steps, self.shifts) {
            (&[step], shifts) => {
                let alike = || self.entries.iter().filter(|entry| entry.only_step() == Some(step));
                let is_placed_label = is_label(step) && alike().any(|entry| entry.is_named);
                // Key codes go with plain steps.
                let takes_name = !is_placed_label && !self.has_codes();
                let named = self.origins.named(step).filter(|_| takes_name).map(|named| named.to_source());
                let elsewhere = alike().filter(|entry| !entry.is_named).find_map(Entry::name);
                let with_shift = shifts.map(|model| key_entry(step, model).trim_start().to_owned());
                named.or(elsewhere.map(String::from)).or(with_shift).unwrap_or_else(|| step.name().into())
            }
            _ => spelt(steps),
        };
        if old.contains('[') && !name.contains('[') { format!("[{name}]") } else { name }
    }

    fn has_codes(&self) -> bool {
        self.entries
            .iter()
            .flat_map(|entry| &entry.fields)
            .any(|field| !matches!(field.role, Role::Number | Role::Name))
    }

    /// The star of a label stands in the blank before its name.
    fn set_star(&self, gap: &mut String, is_label: bool) {
        if !self.has_starred_labels {
            return;
        }
        if gap.ends_with('*') && !is_label {
            gap.pop();
            gap.extend(gap.ends_with("  ").then_some(' '));
        } else if !gap.ends_with('*') && is_label {
            gap.truncate(gap.len() - usize::from(gap.ends_with("   ")));
            gap.push('*');
        }
    }

    fn is_flush_right(&self, role: Role) -> bool {
        let columns = |edge: fn(&Range<usize>) -> usize| -> BTreeSet<isize> {
            let column = |entry: &Entry| Some(width(&entry.line[entry.frame().start..edge(&entry.field(role)?.span)]));
            self.entries.iter().filter_map(column).collect()
        };
        columns(|span| span.end).len() < columns(|span| span.start).len()
    }
}

fn is_shifted(name: &str) -> bool {
    SHIFTS.iter().any(|shift| name.starts_with(shift))
}

/// Steps on one line, with the digits of a number joined.
fn spelt(steps: &[Code]) -> String {
    let mut words: Vec<String> = Vec::new();
    let mut is_in_number = false;
    for step in steps {
        let is_numeral = matches!(step.instruction(), Some(Instruction::Digit(_) | Instruction::Point));
        let is_second_point = |number: &str| *step == Instruction::Point && number.contains('.');
        match words.last_mut() {
            Some(number) if is_in_number && is_numeral && !is_second_point(number) => number.push_str(step.name()),
            _ => words.push(step.name().into()),
        }
        is_in_number = is_numeral;
    }
    words.join(" ")
}

fn byte_like(old: &str, step: Code) -> String {
    let (prefix, digits) = old.split_at(old.len().saturating_sub(2));
    let new = format!("{:02X}", step.byte());
    format!("{prefix}{}", if digits.contains(char::is_lowercase) { new.to_lowercase() } else { new })
}

/// What stands between the fields of another step, with blanks in place of that step's comment.
fn without_words(gap: &str, comment: &str) -> String {
    let gap = if comment.is_empty() { gap.into() } else { gap.replace(comment, &" ".repeat(comment.chars().count())) };
    gap.replace(char::is_alphabetic, " ")
}

pub fn width(text: &str) -> isize {
    text.chars().count() as isize
}

/// Takes up a drift in the first run of two or more blanks. Returns what is left of it.
fn give_first_blanks(gap: &mut String, drift: isize) -> isize {
    let Some(start) = gap.find("  ") else { return drift };
    let end = gap.len() - gap[start..].trim_start_matches(' ').len();
    resize_blanks(gap, start..end, drift, 2)
}

/// The same in the blanks before a field that is flush right.
fn give_last_blanks(gap: &mut String, drift: isize, starts_line: bool) -> isize {
    let blanks = gap.trim_end_matches(' ').len()..gap.len();
    let least = match blanks.start {
        0 if starts_line => 0,
        0 => blanks.len().min(2),
        _ => blanks.len().min(1),
    };
    resize_blanks(gap, blanks, drift, least)
}

fn resize_blanks(gap: &mut String, blanks: Range<usize>, drift: isize, least: usize) -> isize {
    let (old, new) = (blanks.len(), blanks.len().saturating_add_signed(-drift).max(least));
    gap.replace_range(blanks, &" ".repeat(new));
    drift + new as isize - old as isize
}
