//! Our own `.hp67` source, in which a mistyped line can never pass for prose.
//!
//! ```text
//! source = { ( directive | steps | marked ) break }
//! marked = [ number ] "??" [ choice { "or" choice } ]
//! steps  = [ "|" ] piece { { "," | "|" | ":" } piece } { "," | "|" | ":" }
//! piece  = word | markup | "[" { word } "]" | '"' { word } '"'
//! ```
//!
//! A faulty line is reported and passed over, so that one reading finds every fault.

use chumsky::prelude::*;
use hp67_machine::Model;

use super::comments::without_marker;
use super::draft::{Draft, StepNumbers};
use super::layout::Layout;
use super::options::ReadOptions;
use super::readings::{MOST_PHRASES, StepNumber};
use super::renumbering::keyed_numbers;
use super::steps::{layout_of, read_line, read_step};
use super::{directives, naming};
use crate::key_codes::key_code;
use crate::lexer::{Token, is_markup, tokens};
use crate::list::MUSEUM_HEADING;
use crate::mark;
use crate::suggest::DIVISION;
use crate::word::{Gap, Word, pieces, span_of};

/// No source has more, however its steps are written.
const MOST_TOKENS: usize = 10 * MOST_PHRASES;

type Tokens<'s, 't> = &'s [(Token, Word<'t>)];
type Faults = extra::Err<Cheap>;

#[derive(Clone)]
enum SourceLine<'t> {
    Directive(Word<'t>),
    Steps(Vec<Word<'t>>),
}

/// Each line, with the break that ends it.
fn grammar<'s, 't: 's>(text: &'t str) -> impl Parser<'s, Tokens<'s, 't>, Vec<(SourceLine<'t>, Word<'t>)>, Faults> {
    let token = |wanted| any().filter(move |&(token, _): &(Token, Word<'t>)| token == wanted).map(|(_, word)| word);
    let word = token(Token::Word).map(move |word| {
        let pieces = pieces(text, word.span(), word.gap == Gap::Line);
        pieces
            .enumerate()
            .map(|(at, span)| Word::new(text, span, if at == 0 { word.gap } else { Gap::Blank }))
            .collect()
    });
    let flat = |groups: Vec<Vec<Word<'t>>>| groups.concat();
    let words = word.repeated().collect().map(flat);
    let tag = token(Token::Open).then_ignore(token(Token::Word)).then(token(Token::Close));
    let tag = tag.filter(move |(open, close)| is_markup(text, open.start..close.span().end));
    let piece = choice((
        word,
        tag.ignored().or(token(Token::Fence).ignored()).to(Vec::new()),
        words.delimited_by(token(Token::Open), token(Token::Close)),
        words.delimited_by(token(Token::Quote), token(Token::Quote)),
    ));
    let separator = token(Token::Separator);
    // A colon that parts nothing is the sign for division of some countries.
    let closing_colon = token(Token::Colon).filter(move |colon| !text[..colon.start].ends_with([' ', '\t']));
    let steps = piece
        .separated_by(separator.or(token(Token::Colon)).repeated())
        .collect()
        .map(flat)
        .delimited_by(separator.repeated(), closing_colon.or_not().then(separator.repeated()));

    let line = token(Token::Directive).map(SourceLine::Directive).or(steps.map(SourceLine::Steps));
    let rest_of_line = any().and_is(token(Token::Break).not()).repeated().to(SourceLine::Steps(Vec::new()));
    let whole_line = line.then_ignore(token(Token::Break).rewind()).recover_with(via_parser(rest_of_line));
    whole_line.then(token(Token::Break)).repeated().collect()
}

pub(super) fn read<'t>(text: &'t str, options: &ReadOptions) -> Draft<'t> {
    let mut draft = Draft::new(text, &options.allowed);
    draft.is_source = true;
    if options.ignores_numbers {
        draft.numbers = StepNumbers::Ignored;
    } else if options.strict {
        draft.numbers = StepNumbers::InSource;
    }
    let mut tokens: Vec<_> = tokens(text, 0).take(MOST_TOKENS + 1).collect();
    if let Some((_, word)) = tokens.get(MOST_TOKENS) {
        draft.error(word.span(), "this is far too long for a program, which has 224 steps", "");
        return draft;
    }
    tokens.push((Token::Break, Word::new(text, text.len()..text.len(), Gap::Line)));
    let (lines, faults) = grammar(text).parse(&tokens).into_output_errors();
    for fault in faults {
        report(&tokens, fault.span().start, &mut draft);
    }
    let mut step_lines = Vec::new();
    draft.commented = 0..text.len();
    for (line, end) in lines.iter().flatten() {
        let comment = end.text.lines().next().unwrap_or_default();
        match line {
            SourceLine::Directive(directive) => directives::read(directive.span(), &mut draft),
            SourceLine::Steps(words) if words.iter().map(|word| word.text).eq(MUSEUM_HEADING.split_whitespace()) => {}
            SourceLine::Steps(words) if !words.is_empty() => step_lines.push((&words[..], without_marker(comment))),
            _ => {}
        }
        // The instructions are the first comments, up to a step.
        if step_lines.is_empty() && draft.compiled.notes.is_empty() {
            let notes: Vec<_> = end.text.lines().map(without_marker).collect();
            draft.compiled.notes = notes.join("\n").trim_matches('\n').to_owned();
            draft.commented.start = if draft.compiled.notes.is_empty() { 0 } else { end.span().end };
        }
    }
    read_steps(&step_lines, options.model, &mut draft);
    naming::finish(&mut draft);
    draft
}

/// Reports the token at which a line stopped making sense.
fn report(tokens: Tokens, at: usize, draft: &mut Draft) {
    let line = tokens[..at].rsplit(|(token, _)| *token == Token::Break).next().unwrap_or_default();
    // At the end of a line, the fault is the sign that waits for more.
    let waiting = line.iter().rfind(|(token, _)| *token != Token::Word).filter(|_| tokens[at].0 == Token::Break);
    let (token, word) = waiting.unwrap_or(&tokens[at]);
    let quoted = draft.findings.quote(&word.span());
    match token {
        Token::Open | Token::Quote => draft.error(word.span(), format!("this `{quoted}` is never closed"), ""),
        Token::Colon => draft.error(word.span(), "unexpected `:`", DIVISION),
        _ => draft.error(word.span(), format!("unexpected `{quoted}`"), "a comment starts with `;`"),
    }
}

fn read_steps(lines: &[(&[Word], &str)], model: Option<Model>, draft: &mut Draft) {
    let text = draft.findings.text;
    let number = |words: &[Word]| {
        StepNumber::of(text, &words[0]).filter(|number| !number.is_garbled && !words[0].text.ends_with(".0"))
    };
    // `1 +` is two steps, unless the numbers that start the lines can only be step numbers.
    let numbers = || lines.iter().map(|(words, _)| number(words).filter(|_| words.len() > 1));
    let counts_up = numbers().take(2).map(|number| number.map(|number| number.value)).eq([Some(1), Some(2)]);
    let is_numbered = counts_up || numbers().flatten().any(StepNumber::is_unmistakable);
    let number =
        |words: &[Word]| number(words).filter(|number| is_numbered && (words.len() > 1 || number.is_unmistakable()));
    let leading: Vec<_> = lines.iter().filter_map(|(words, _)| Some((number(words)?, words[0].span()))).collect();
    let keyed = if draft.numbers == StepNumbers::Ignored { keyed_numbers(&leading, draft) } else { Vec::new() };
    let number = |words: &[Word]| number(words).filter(|_| keyed.binary_search(&words[0].start).is_err());
    draft.compiled.origins.is_numbered_source = is_numbered;
    draft.number_places = lines.iter().filter_map(|(words, _)| number(words).map(|_| words[0].span())).collect();
    let steps = lines.iter().filter(|(words, _)| number(words).is_some()).map(|(words, _)| &words[1..]);
    let is_plain = |words: &&[Word]| mark::choices(words).is_none() && draft.leading_naming(words).is_none();
    let steps: Vec<_> = steps.map(|words| split_off_name(words, draft).0).filter(is_plain).collect();
    let layout = layout_of(&steps, model, draft);

    for &(words, comment) in lines {
        let step_words = &words[usize::from(number(words).is_some())..];
        match (number(words), mark::choices(step_words)) {
            _ if draft.is_full() => break,
            (number, Some(choices)) => {
                if let Some(number) = number {
                    draft.check_number(number.value, words[0].span());
                }
                draft.marked(span_of(step_words), choices);
            }
            (None, _) => read_line(words, draft),
            (Some(number), _) if number.value == 0 && words.len() == 1 && draft.steps.is_empty() => {}
            (Some(number), _) => {
                draft.check_number(number.value, words[0].span());
                if let Some(rest @ [next, ..]) = read_numbered(words, layout, draft)
                    && next.gap != Gap::Comma
                {
                    let quoted = draft.findings.quote(&span_of(rest));
                    let message = format!("step {:03}: `{quoted}` follows the instruction", number.value);
                    let help = "in .hp67 source a numbered line is one step, and a comment starts with `;`";
                    draft.error(span_of(rest), message, help);
                }
            }
        }
        draft.comment(comment);
    }
}

/// Adds the step or the constant of a line that starts with its number. Returns the words after it, if it can be read.
fn read_numbered<'w>(line: &'w [Word<'w>], layout: Layout, draft: &mut Draft) -> Option<&'w [Word<'w>]> {
    if let Some((step, length)) = draft.leading_naming(&line[1..]) {
        naming::add(step, span_of(&line[1..=length]), draft);
        return Some(&line[1 + length..]);
    }
    let (at, (words, name)) = (draft.steps.len(), split_off_name(&line[1..], draft));
    let fields = layout.read(draft.findings.text, words);
    read_step(words, &fields, line[0].span(), draft);
    if let Some(name) = name {
        naming::note_use(at, name, draft);
    }
    fields.step().map(|_| &words[fields.end..])
}

/// A published page has the plain steps, and a step's name after its key codes: `STO 1  33 01  radius`.
fn split_off_name<'w>(words: &'w [Word<'w>], draft: &Draft) -> (&'w [Word<'w>], Option<&'w Word<'w>>) {
    let is_stated = |name: &Word| draft.compiled.origins.declaration(name.text).is_some_and(|known| !known.is_chosen);
    match words {
        [_, .., codes, name] if key_code(codes).is_some() && is_stated(name) => (&words[..words.len() - 1], Some(name)),
        _ => (words, None),
    }
}
