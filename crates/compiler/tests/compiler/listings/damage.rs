//! Any program, in any layout, with one damage, is read right or refused, wherever the text has the evidence.

use hp67_compiler::{Compiled, Lint, Outcome, compile};
use hp67_machine::Code;
use hp67_machine::{Instruction, Label};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::layouts::{LAYOUTS, Layout, Numbers};
use crate::read;

/// What a scanner makes of a character.
const MISREAD: [(char, char); 12] = [
    ('O', '0'),
    ('0', 'O'),
    ('0', 'D'),
    ('1', 'l'),
    ('I', 'l'),
    ('5', 'S'),
    ('S', '5'),
    ('B', '8'),
    ('8', 'B'),
    ('2', 'Z'),
    ('+', 't'),
    ('X', 'K'),
];
const STRAY_LINES: [&str; 8] = [
    "2 times the radius",
    "sin of the angle",
    "x is now the sum",
    "A is the area",
    "RTN to the caller",
    "Page 2 of 3",
    "STEP  KEY ENTRY  COMMENTS",
    "% of it",
];

#[derive(Clone, Copy, Debug)]
enum Damage {
    Drop,
    Repeat,
    Swap,
    JoinLines,
    SplitLine,
    LoseNumber,
    LoseName,
    Misread,
    StrayBlank,
    StrayLine,
    StrayLineWithNextNumber,
}

const DAMAGES: &[Damage] = {
    use Damage::*;
    &[
        Drop,
        Repeat,
        Swap,
        JoinLines,
        SplitLine,
        LoseNumber,
        LoseName,
        Misread,
        StrayBlank,
        StrayLine,
        StrayLineWithNextNumber,
    ]
};

fn pick<T: Clone>(choice: Index, items: impl IntoIterator<Item = T>) -> Option<T> {
    let items: Vec<_> = items.into_iter().collect();
    (!items.is_empty()).then(|| choice.get(&items).clone())
}

/// The damaged lines, if the damage can be done to that step and the text then shows it.
fn damaged(layout: &Layout, program: &[Code], damage: Damage, at: usize, choice: Index) -> Option<Vec<String>> {
    let (mut steps, name) = (layout.steps(program), program[at].name());
    let is_numbered = layout.numbers == Numbers::OnEveryStep;
    let is_counted =
        is_numbered && at + 1 < steps.len() || layout.numbers == Numbers::OnEveryFifth && at + 6 < steps.len();
    // The layout shows where it puts a number and a name when it is given other ones.
    let differing = |other: String| {
        let start = steps[at].char_indices().zip(other.chars()).find(|((_, a), b)| a != b).map(|((start, _), _)| start);
        start.map(|start| steps[at][..start].trim_end_matches('0').len())
    };
    let number_at = differing(layout.steps(&[&[program[at]; 7 * 5 * 4][..], program].concat())[at + 7 * 5 * 4].clone());
    match damage {
        Damage::Drop if is_counted => drop(steps.remove(at)),
        Damage::Repeat if is_numbered || is_counted => steps.insert(at, steps[at].clone()),
        Damage::Swap if is_numbered && is_counted => steps.swap(at, at + 1),
        Damage::LoseNumber if is_numbered => {
            let start = number_at?;
            let digits = steps[at][start..].bytes().take_while(u8::is_ascii_digit).count();
            steps[at].replace_range(start..start + digits, &" ".repeat(digits));
        }
        Damage::LoseName if is_numbered && name.len() > 1 && steps[at].matches(name).count() == 1 => {
            steps[at] = steps[at].replace(name, &" ".repeat(name.len()));
        }
        Damage::Misread => {
            let found = |(from, to): (char, char)| steps[at].match_indices(from).map(move |(start, _)| (start, to));
            let (start, to) = pick(choice, MISREAD.into_iter().flat_map(found))?;
            let name_at = steps[at].rfind(name).filter(|&name_at| (name_at..name_at + name.len()).contains(&start));
            steps[at].replace_range(start..=start, &to.to_string());
            // A name that becomes another leaves no trace, unless a code says otherwise.
            let is_other_name =
                name_at.is_some_and(|name_at| compile(&steps[at][name_at..name_at + name.len()]).value.is_some());
            (layout.says_steps_twice || !is_other_name).then_some(())?;
        }
        Damage::StrayBlank => {
            let is_inside = |&start: &usize| steps[at].as_bytes()[start - 1..=start].iter().all(u8::is_ascii_uppercase);
            let start = pick(choice, (1..steps[at].len()).filter(is_inside))?;
            steps[at].insert(start, ' ');
        }
        Damage::JoinLines | Damage::SplitLine | Damage::StrayLine | Damage::StrayLineWithNextNumber => {
            let mut lines = layout.arrange(&steps);
            let line = at * lines.len() / steps.len();
            let indent = " ".repeat(24 * choice.index(2));
            match damage {
                Damage::JoinLines if is_numbered && line + 1 < lines.len() => {
                    let next = lines.remove(line + 1);
                    lines[line] = format!("{} {}", lines[line].trim_end(), next.trim_start());
                }
                Damage::SplitLine => {
                    let blank = pick(choice, lines[line].trim_end().match_indices(' ').map(|(start, _)| start))?;
                    let rest = lines[line].split_off(blank);
                    lines.insert(line + 1, rest.trim_start().into());
                }
                Damage::StrayLine => lines.insert(line + 1, indent + pick(choice, STRAY_LINES)?),
                Damage::StrayLineWithNextNumber => {
                    lines.insert(line + 1, format!("{indent}{} times the radius", at + 2))
                }
                _ => return None,
            }
            return Some(lines);
        }
        _ => return None,
    }
    Some(layout.arrange(&steps))
}

fn is_reported(outcome: &Outcome<Compiled>) -> bool {
    outcome.diagnostics.iter().any(|diagnostic| diagnostic.lint() != Some(Lint::Unnumbered))
}

/// It starts with a label and ends in a return, as programs do.
fn program() -> impl Strategy<Value = Vec<Code>> {
    let step = || {
        let common = compile("1 2 0 . + - * / ENTER SIN X<>Y R/S ISZ I STO 1 RCL (i)").value.unwrap().card.program;
        prop_oneof![select(Instruction::all().map(Code::from).collect::<Vec<_>>()), select(common.codes().to_vec())]
    };
    prop_oneof![4 => prop::collection::vec(step(), 4..20), 1 => prop::collection::vec(step(), 95..130)]
        .prop_map(|steps| [&[Instruction::Label(Label::A).into()], &steps[..], &[Instruction::Return.into()]].concat())
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn a_clean_listing_is_read_without_a_warning(program in program()) {
        for layout in LAYOUTS {
            let text = layout.heading.to_owned() + &layout.lines(&program).join("\n");
            let outcome = read(&text);
            prop_assert!(!is_reported(&outcome), "{}: {:?}\n{text}", layout.name, outcome.diagnostics);
            let read = outcome.value.unwrap().card.program;
            prop_assert_eq!(read.codes(), &program, "{}\n{}", layout.name, text);
        }
    }

    #[test]
    fn a_damaged_listing_is_read_right_or_refused(program in program(), place: Index, is_last: bool, choice: Index) {
        let at = if is_last { program.len() - 1 - place.index(2) } else { place.index(program.len()) };
        for (layout, &damage) in LAYOUTS.iter().flat_map(|layout| DAMAGES.iter().map(move |damage| (layout, damage))) {
            let Some(lines) = damaged(layout, &program, damage, at, choice) else { continue };
            let text = layout.heading.to_owned() + &lines.join("\n");
            let outcome = read(&text);
            let is_right = outcome.value.as_ref().is_some_and(|compiled| compiled.card.program.codes() == program);
            prop_assert!(is_right || outcome.value.is_none(), "{}, {damage:?} at step {}:\n{text}", layout.name, at + 1);
            prop_assert!(outcome.diagnostics.iter().all(|said| !said.is_error() || said.position().is_some()));
        }
    }
}
