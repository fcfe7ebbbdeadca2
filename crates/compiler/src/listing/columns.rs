//! What the columns of a listing hold, judged from all its steps, and each as a check on the others.

use std::ops::Range;

use hp67_machine::{Instruction, Model};

use super::fields::{Fields, Layout, Name};
use super::{Draft, ReadOptions};
use crate::grammar::as_step;
use crate::lexer::{Gap, Word, span_of};
use crate::suggest::suggest;
use crate::{Diagnostic, Lint, Remedy};

const MODELS: [Model; 2] = [Model::Hp67, Model::Hp97];
/// More steps than this cannot be a program, and need not be looked at to judge the columns.
const SAMPLE: usize = 300;

/// The words of one step, without its number.
pub(super) struct Row<'w> {
    pub words: &'w [Word<'w>],
    /// The place to point at if there are none.
    pub place: Range<usize>,
}

impl<'w> Row<'w> {
    /// The words after the step number, which is `words[number]`.
    pub fn new(words: &'w [Word<'w>], number: usize) -> Self {
        Self { words: &words[number + 1..], place: words[number].span() }
    }
}

pub(super) struct Columns {
    layout: Layout,
    has_names: bool,
    has_bytes: bool,
    /// Whose key codes the listing has, if any.
    keys: Option<Model>,
}

impl Columns {
    pub fn of(rows: &[Row], options: &ReadOptions, draft: &mut Draft) -> Self {
        let rows = &rows[..rows.len().min(SAMPLE)];
        let mut columns = Self::judge(rows);
        if !columns.has_names && !columns.has_bytes {
            columns.keys = columns.model_of_codes(rows, options.model, draft);
            // With no codes either, they are names that cannot be read.
            columns.has_names = columns.keys.is_none();
        }
        columns
    }

    /// Whether the rows have both names and codes that agree with them.
    pub fn confirm_each_other(rows: &[Row]) -> bool {
        let columns = Self::judge(&rows[..rows.len().min(SAMPLE)]);
        columns.has_names && (columns.has_bytes || columns.keys.is_some())
    }

    fn judge(rows: &[Row]) -> Self {
        let (mut best, mut plainly_named) = ((0, Layout::Plain, Vec::new()), 0);
        // A column is there on every row, or nearly: a digit key with a comment is no side of a card.
        let is_there = |layout: &Layout| rows.iter().filter(|row| !layout.fits(row.words)).count() <= rows.len() / 8;
        for layout in Layout::ALL.into_iter().filter(is_there) {
            let steps: Vec<_> = rows.iter().map(|row| Fields::new(row.words, layout)).collect();
            let counts = |(step, row): &(&Fields, &Row)| {
                is_convincing(step, row) && (layout != Layout::Comment || step.end == row.words.len())
            };
            let score = steps.iter().zip(rows).filter(counts).count();
            // Faulty steps and comments can fit another layout by chance, so it must be clearly the better one.
            let is_better = match layout {
                Layout::Plain => {
                    plainly_named = steps.iter().filter(|step| !step.names.is_empty()).count();
                    true
                }
                // A byte code can pass for a key code, and a bullet for an instruction.
                Layout::Byte if score == rows.len() => best.0 < score,
                Layout::Bullet => rows.len() > 1,
                Layout::Comment => score > best.0.max(plainly_named) + (rows.len() / 8).max(1),
                _ => score > best.0 + rows.len() / 8,
            };
            if is_better {
                best = (score, layout, steps);
            }
            if best.0 == rows.len() && !is_there(&Layout::Bullet) {
                break;
            }
        }
        let (_, layout, steps) = best;
        let most = |count: usize| 2 * count > steps.len();
        let named = |agrees: &dyn Fn(&Fields, Instruction) -> bool| {
            steps.iter().filter(|step| step.names.iter().any(|name| agrees(step, name.instruction))).count()
        };
        let coded = steps.iter().filter(|step| step.leading_codes > 0).count();
        let has_names = most(named(&|_, _| true)) || !most(coded);
        let has_bytes = match has_names {
            true => most(named(&|step, instruction| step.byte_agrees(instruction))),
            false => matches!(layout, Layout::Byte | Layout::SideAndByte),
        };
        let agreeing = MODELS.map(|model| named(&|step, name| step.keys_agree(name, model, has_bytes) == Some(true)));
        let model = usize::from(agreeing[1] > agreeing[0]);
        // A few steps with wrong codes are enough to make a short listing's majority, so the bar is lower here.
        let mostly_coded = most(steps.iter().filter(|step| step.codes.len() > usize::from(has_bytes)).count());
        let has_keys = has_names && (4 * agreeing[model] > steps.len() || mostly_coded && agreeing[model] > 0);
        Self { layout, has_names, has_bytes, keys: has_keys.then_some(MODELS[model]) }
    }

    /// The model that a listing of key codes alone is for.
    fn model_of_codes(&self, rows: &[Row], told: Option<Model>, draft: &mut Draft) -> Option<Model> {
        let readings = MODELS.map(|model| -> Vec<_> {
            rows.iter().map(|row| Fields::new(row.words, self.layout).by_key_codes(model)).collect()
        });
        let [on_67, on_97] = readings.each_ref().map(|steps| steps.iter().flatten().count());
        if on_67 != on_97 || on_67 == 0 {
            return (on_67 + on_97 > 0).then_some(MODELS[usize::from(on_97 > on_67)]);
        }
        let differing =
            (0..rows.len()).find_map(|at| Some((at, readings[0][at]?, readings[1][at]?)).filter(|(_, a, b)| a != b));
        if let (None, Some((at, hp67, hp97))) = (told, differing) {
            let message =
                format!("these key codes fit both models: this is `{hp67}` on the HP-67 and `{hp97}` on the HP-97");
            let error = Diagnostic::error(message).with_remedy(Remedy::NameModel);
            draft.findings.add(span_of(rows[at].words), error);
        }
        told.or(Some(Model::Hp67))
    }

    /// Adds one step to the draft, and returns the words that are left over as its comment.
    pub fn read<'w>(&self, row: &Row<'w>, number: usize, draft: &mut Draft) -> &'w [Word<'w>] {
        let fields = Fields::new(row.words, self.layout);
        let expects_codes = self.has_bytes || self.keys.is_some();
        let by_code =
            if self.has_bytes { fields.by_byte() } else { self.keys.and_then(|model| fields.by_key_codes(model)) };
        let codes = || fields.codes[0].start..fields.codes[fields.codes.len() - 1].span().end;
        let where_name_is_due = &row.words[fields.name_at..];

        if row.words.is_empty() {
            draft.findings.add(row.place.clone(), Diagnostic::error(format!("step {number:03} has no instruction")));
            draft.push(None, row.place.clone());
        } else if fields.leading_codes > 0 && !expects_codes {
            let help = "a numbered step is one key, so each digit of a number is a step of its own";
            draft.unknown(number, row.words[0].span(), Some(help.into()));
            draft.push(None, row.words[0].span());
        } else if fields.leading_codes > 0 && (!self.has_names || where_name_is_due.is_empty()) {
            let quoted = draft.findings.quote(&codes());
            let finding = match by_code {
                None => Some(Diagnostic::error(format!("step {number:03}: no instruction has the code `{quoted}`"))),
                Some(instruction) => self.has_names.then(|| {
                    let message =
                        format!("step {number:03} has no name, and is taken as `{instruction}` from its code");
                    Diagnostic::warning(Lint::CodeMismatch, message)
                }),
            };
            finding.into_iter().for_each(|finding| draft.findings.add(codes(), finding));
            draft.push(by_code, codes());
            return where_name_is_due;
        } else if let Some(span) = unknown_test(&fields, where_name_is_due, draft.findings.text) {
            let help = "the tests are X=Y?, X!=Y?, X>Y?, X<=Y?, X=0?, X!=0?, X>0? and X<0?, and the exchange is X<>Y";
            draft.unknown(number, span.clone(), Some(help.into()));
            draft.push(None, span);
        } else if !fields.names.is_empty() {
            let name = self.choose_name(&fields, row, number, draft);
            draft.push(Some(name.instruction), span_of(&row.words[name.words.clone()]));
            return &row.words[if expects_codes { fields.end } else { name.words.end }..];
        } else {
            let words = if where_name_is_due.is_empty() { row.words } else { where_name_is_due };
            let suggestion = suggest(words);
            let span = span_of(&words[..suggestion.words]);
            let from_code = by_code.map(|instruction| format!("did you mean `{instruction}`, as its code says?"));
            draft.unknown(number, span.clone(), from_code.or(suggestion.help));
            draft.push(by_code.or(suggestion.key.and_then(as_step)), span);
        }
        &[]
    }

    /// The reading that the codes agree with, or else the likeliest, with a warning.
    fn choose_name<'f>(&self, fields: &'f Fields, row: &Row, number: usize, draft: &mut Draft) -> &'f Name {
        let verdict = |name: &Name| {
            let byte = (self.has_bytes && !fields.codes.is_empty()).then(|| fields.byte_agrees(name.instruction));
            let keys = self.keys.and_then(|model| fields.keys_agree(name.instruction, model, self.has_bytes));
            [byte, keys].into_iter().flatten().reduce(|a, b| a && b)
        };
        if let Some(name) = fields.names.iter().find(|name| verdict(name) == Some(true)) {
            return name;
        }
        let name = &fields.names[0];
        let (instruction, span) = (name.instruction, span_of(&row.words[name.words.clone()]));
        if verdict(name).is_some() {
            let (kind, due) = match self.keys.filter(|_| !self.has_bytes || fields.byte_agrees(instruction)) {
                Some(model) => ("key code", instruction.key_codes(model).to_owned()),
                None => ("byte code", format!("{:02X}", instruction.code())),
            };
            let other = self.keys.and_then(|model| fields.by_key_codes(model)).filter(|_| !self.has_bytes);
            let other = other.map(|other| format!(", and the printed one is that of `{other}`")).unwrap_or_default();
            let message =
                format!("step {number:03}: the name and the {kind} disagree, and the name `{instruction}` is taken");
            let help = format!("the {kind} of `{instruction}` is {due}{other}");
            draft.findings.add(span, Diagnostic::warning(Lint::CodeMismatch, message).with_help(help));
        } else if let Some(shorter) =
            fields.names.iter().find(|other| other.words != name.words && other.instruction != instruction)
        {
            let message = format!(
                "step {number:03} is taken as `{instruction}`, but could be `{}` and a comment",
                shorter.instruction
            );
            let help = "write the name without blanks, or set the comment off with two";
            draft.findings.add(span, Diagnostic::warning(Lint::DoubtfulStep, message).with_help(help));
        }
        name
    }
}

/// The place of `x >= y?` and the like, which must not pass for a multiplication with a comment.
fn unknown_test(fields: &Fields, words: &[Word], text: &str) -> Option<Range<usize>> {
    let [x, second, ..] = words else { return None };
    let is_operand = |word: &&Word| ["Y", "0"].contains(&word.folded.trim_end_matches('?'));
    let operand = match &text[x.span().end..second.start] {
        " # " => Some(second),
        " " if second.text.chars().count() <= 4 => words.get(2).filter(|word| word.gap == Gap::Blank),
        _ => None,
    };
    let is_alone = x.folded == "X" && fields.names.first()?.words.len() == 1;
    operand.filter(is_operand).filter(|_| is_alone).map(|operand| x.start..operand.span().end)
}

/// Whether a step speaks for the layout that it was read in. Any column of small numbers reads as digit keys.
fn is_convincing(step: &Fields, row: &Row) -> bool {
    let Some(name) = step.names.first() else {
        return step.leading_codes > 0
            && step.end == row.words.len()
            && (step.by_byte().is_some() || step.codes.len() > 1);
    };
    let agrees = step.byte_agrees(name.instruction)
        || MODELS.into_iter().any(|model| step.keys_agree(name.instruction, model, false) == Some(true));
    let stands_alone = step.codes.is_empty() && row.words.get(step.end).is_none_or(|next| next.gap == Gap::Comment);
    agrees || stands_alone || !matches!(name.instruction, Instruction::Digit(_))
}
