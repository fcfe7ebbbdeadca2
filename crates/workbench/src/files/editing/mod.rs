//! Making edits in the text of a listing, with everything else left as it is.

use std::collections::BTreeMap;
use std::ops::Range;

use hp67_compiler::text::{decode_text, page_text};
use hp67_compiler::{Compiled, Hole, Input, ReadOptions, Remains};
use hp67_machine::{Code, Instruction, Model, ProgramCard};

use super::Source;
use super::text_file::{TextFile, lines_of};
use crate::session::keys::spell_strokes;

/// A change of one step. Steps are counted from 0, as they were before any change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepEdit {
    Replace(usize, Code),
    /// Before this step.
    Insert(usize, Code),
    Delete(usize),
}

/// The file with only these edits made, if it then reads as `wanted`. `compiled` and `holes` are its present reading.
pub fn edited_file(
    source: &Source,
    options: &ReadOptions,
    (compiled, holes): (&Compiled, &[Hole]),
    edits: &[StepEdit],
    wanted: &ProgramCard,
) -> Option<Vec<u8>> {
    let bytes = rewritten(source.bytes(), compiled, holes, edits)?;
    let read_back = Source::new(source.name(), bytes.clone()).program(options).ok()?;
    (read_back.value.card == *wanted).then_some(bytes)
}

/// A word of the listing: one step, or the digits of a number.
struct Word {
    line: usize,
    /// Within its line.
    span: Range<usize>,
    /// That of its first step, as it was typed.
    number: usize,
    was: Vec<Code>,
    /// Whether that is only a stand-in, and whether the word is then only a step number.
    is_hole: bool,
    is_bare_number: bool,
    now: Vec<Code>,
    /// The new steps that follow it.
    added: Vec<Code>,
}

#[derive(Default)]
struct NewLine {
    above: Vec<String>,
    replacements: Vec<(Range<usize>, String)>,
    is_removed: bool,
    below: Vec<String>,
}

/// The file after the edits. The caller must read it back: not every layout has room for one step more or less.
fn rewritten(file: &[u8], compiled: &Compiled, holes: &[Hole], edits: &[StepEdit]) -> Option<Vec<u8>> {
    // The steps of an HTML page have their places in its text, and not in the file.
    let text = decode_text(file).ok().filter(|text| page_text(file).is_ok_and(|page| page.len() == text.len()))?;
    let lines: Vec<_> = text.split('\n').collect();
    let (first, words) = words(&text, compiled, holes, edits)?;
    let (mut new_lines, mut next_number) = (BTreeMap::<usize, NewLine>::new(), 1);
    for (index, word) in words.iter().enumerate() {
        let before = index.checked_sub(1).map(|before| &words[before]).filter(|before| before.line == word.line);
        let is_alone = before.is_none() && words.get(index + 1).is_none_or(|next| next.line != word.line);
        let (line, new) = (lines[word.line], new_lines.entry(word.line).or_default());
        let numeral = word.numeral(line, before.map_or(0, |before| before.span.end));
        let leading = if index == 0 { &first[..] } else { &[] };
        if !is_alone && numeral.is_none() {
            let all = [leading, &word.now, &word.added].concat();
            // A word that goes takes the blank before it along.
            let start = before.filter(|_| all.is_empty()).map_or(word.span.start, |before| before.span.end);
            new.replacements.extend((word.is_hole || all != word.was).then(|| (start..word.span.end, spelt(&all))));
            next_number += all.len();
            continue;
        }
        let fresh = |codes: &[Code], next_number: &mut usize| -> Vec<_> {
            *next_number += codes.len();
            codes
                .iter()
                .zip(*next_number - codes.len()..)
                .map(|(&code, number)| word.line_like(line, &numeral, number, code))
                .collect()
        };
        new.above.extend(fresh(leading, &mut next_number));
        match (&word.now[..], line[word.span.end..].find([';', '#'])) {
            ([], Some(comment)) => {
                new.replacements.push((indentation(line).len()..word.span.end + comment, String::new()))
            }
            ([], None) => new.is_removed = true,
            _ => {
                new.replacements.extend(
                    numeral.clone().map(|numeral| (numeral.clone(), numbered_like(line, &numeral, next_number))),
                );
                new.replacements.extend(word.replacements(line));
            }
        }
        next_number += word.now.len();
        new.below.extend(fresh(&word.added, &mut next_number));
    }
    spliced(file, &lines, new_lines)
}

/// The steps that come before the first word, and the words.
fn words(text: &str, compiled: &Compiled, holes: &[Hole], edits: &[StepEdit]) -> Option<(Vec<Code>, Vec<Word>)> {
    let (program, mut first, mut words) = (&compiled.card.program, Vec::new(), Vec::<Word>::new());
    let inserted = |at| {
        edits.iter().filter_map(move |edit| match *edit {
            StepEdit::Insert(to, code) if to == at => Some(code),
            _ => None,
        })
    };
    first.extend(inserted(0));
    for (at, (step, code)) in program.numbered_codes().enumerate() {
        let now = edits.iter().try_fold(code, |now, edit| match *edit {
            StepEdit::Replace(own, new) if own == at => Some(new),
            StepEdit::Delete(own) if own == at => None,
            _ => Some(now),
        });
        let remains = holes.iter().find(|hole| hole.step == step).map(|hole| &hole.remains);
        let span = compiled.origins.get(step)?.span.clone();
        let (line, start) =
            (text[..span.start].matches('\n').count(), text[..span.start].rfind('\n').map_or(0, |end| end + 1));
        let span = (!text[span.clone()].contains('\n')).then_some(span.start - start..span.end - start)?;
        match words.last_mut() {
            last if remains == Some(&Remains::Nothing) => last.map_or(&mut first, |last| &mut last.added).extend(now),
            Some(last) if (last.line, &last.span) == (line, &span) => {
                last.was.push(code);
                last.now.extend(last.added.drain(..).chain(now));
            }
            _ => {
                let (number, is_hole, is_bare_number) =
                    (step.number(), remains.is_some(), remains == Some(&Remains::Number));
                let (was, now, added) = (vec![code], Vec::from_iter(now), Vec::new());
                words.push(Word { line, span, number, was, is_hole, is_bare_number, now, added });
            }
        }
        words.last_mut().map_or(&mut first, |last| &mut last.added).extend(inserted(at + 1));
    }
    Some((first, words))
}

impl Word {
    /// The digits of its step number, if it has one.
    fn numeral(&self, line: &str, from: usize) -> Option<Range<usize>> {
        let before = line.get(from..if self.is_bare_number { self.span.end } else { self.span.start })?;
        let start = before.find(|c: char| c.is_ascii_digit())?;
        let digits = before[start..].split(|c: char| !c.is_ascii_digit()).next()?;
        (digits.parse() == Ok(self.number)).then_some(from + start..from + start + digits.len())
    }

    /// Its name, and any key codes that stand beside it.
    fn replacements(&self, line: &str) -> Vec<(Range<usize>, String)> {
        if self.is_bare_number {
            return vec![(self.span.end..self.span.end, format!(" {}", spelt(&self.now)))];
        } else if self.was == self.now && !self.is_hole {
            return Vec::new();
        }
        let (name, rest) = (spelt(&self.now), &line[self.span.end..]);
        // What follows stays in its column.
        let blanks = rest.len() - rest.trim_start_matches(' ').len();
        let width = line[self.span.clone()].chars().count() + blanks;
        let name =
            if blanks < 2 || blanks == rest.len() { name + &rest[..blanks] } else { format!("{:width$}", name + "  ") };
        let codes = [Model::Hp67, Model::Hp97].into_iter().find_map(|model| {
            let (&[was], &[now]) = (&self.was[..], &self.now[..]) else { return None };
            let column = rest[blanks..].split([';', '#']).next()?;
            let (start, was) = (self.span.end + blanks + column.find(was.key_codes(model))?, was.key_codes(model));
            Some((start..start + was.len(), now.key_codes(model).to_owned()))
        });
        [(self.span.start..self.span.end + blanks, name)].into_iter().chain(codes).collect()
    }

    /// A line for another step, in the manner of its own.
    fn line_like(&self, line: &str, numeral: &Option<Range<usize>>, number: usize, code: Code) -> String {
        let Some(numeral) = numeral else { return format!("{}{code}", indentation(line)) };
        let gap = line.get(numeral.end..self.span.start).filter(|gap| !gap.contains(char::is_alphanumeric));
        format!(
            "{}{}{}{code}",
            &line[..numeral.start],
            numbered_like(line, numeral, number),
            gap.unwrap_or(" ").replace('*', " ")
        )
    }
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

fn numbered_like(line: &str, numeral: &Range<usize>, number: usize) -> String {
    let width = if line[numeral.clone()].starts_with('0') || numeral.len() == 3 { numeral.len() } else { 0 };
    format!("{number:0width$}")
}

fn spelt(codes: &[Code]) -> String {
    let instructions: Option<Vec<Instruction>> = codes.iter().map(|code| code.instruction()).collect();
    let one_by_one = || codes.iter().map(|code| code.name()).collect::<Vec<_>>().join(" ");
    instructions.map_or_else(one_by_one, |steps| {
        spell_strokes(&steps.into_iter().map(|step| Input::Key(step.into()).into()).collect::<Vec<_>>())
    })
}

/// Lines that stay keep their bytes, and new ones get the file's encoding and line ends.
fn spliced(file: &[u8], lines: &[&str], new_lines: BTreeMap<usize, NewLine>) -> Option<Vec<u8>> {
    let file = TextFile::new(file);
    let (old, mut edits) = (lines_of(&file.text), Vec::new());
    for (index, NewLine { above, replacements, is_removed, below }) in new_lines {
        let (was, mut line) = (old.get(index)?, lines[index].to_owned());
        replacements.iter().rev().for_each(|(span, text)| line.replace_range(span.clone(), text));
        let unmarked = was.text.trim_start_matches('\u{feff}');
        let own = (!is_removed).then(|| if line == lines[index] { unmarked.to_owned() } else { line });
        let all: Vec<_> = above.into_iter().chain(own).chain(below).collect();
        let (start, end) = (was.start + was.text.len() - unmarked.len(), was.start + was.text.len());
        let line_end = [was.end, old[0].end, "\n"].into_iter().find(|end| !end.is_empty())?;
        if all != [unmarked] {
            edits.push((start..end + if all.is_empty() { was.end.len() } else { 0 }, all.join(line_end)));
        }
    }
    file.edited(&edits).ok()
}
