//! Finds the listings in a text, chooses one, and has it read and audited.

use std::ops::Range;

use hp67_machine::Program;

use super::align::{self, Listing};
use super::blocks::{self, Block};
use super::draft::{Draft, StepNumbers};
use super::options::ReadOptions;
use super::readings::is_label;
use super::{audit, directives, foreign, form, front_matter, numbered, source, unnumbered};
use crate::cells::Page;
use crate::lexer::{directive_on, is_declaration};
use crate::word::{Gap, Word, span_of};
use crate::{Diagnostic, mark};

/// So many numbers in a row never count up by chance, as a few may in `1 +`, `2 *`, `3 /`.
const NO_CHANCE: usize = 8;
/// A message names at most so many listings.
const MOST_NAMED: usize = 20;
/// A longer text without one sound line of steps is no program.
const MOST_FAULTY_LINES: usize = 3;

/// The listings of a page, which are all of one kind.
enum Found {
    Numbered(Vec<Listing>),
    Unnumbered(Vec<Block>),
}

pub(super) fn read<'t>(text: &'t str, options: &ReadOptions) -> Result<Draft<'t>, Diagnostic> {
    let mut page = Page::cut(text)?;
    if (0..page.lines.len()).any(|line| is_marked_step(page.code_on(line))) {
        return Ok(source::read(text, options));
    }
    if (0..page.lines.len()).any(|line| is_declaration(page.line_text(line))) {
        // Only source has names. Where no step uses them, such a line may as well be part of the prose around a listing.
        let source = source::read(text, options);
        let is_sound = !source.findings.list.iter().any(Diagnostic::is_error);
        if is_sound || source.steps.iter().any(|step| step.name.is_some() && !step.is_coded) {
            return Ok(source);
        }
    }
    // `@allow` is the way out of a doubt in any text. The other directives are only written for hp67.
    let directive = |line: usize| directive_on(page.line_text(line)).map(|&(name, _)| name);
    let is_ours = (0..page.lines.len()).filter_map(directive).any(|name| name != "@ALLOW");
    if !is_ours {
        foreign::check_names(&page)?;
    }

    let mut found = Found::on(&page)?;
    if !found.has_every_number()
        && let Some(unfolded) = form::unfolded(&page)
    {
        page = unfolded;
        found = Found::on(&page)?;
    }
    // Source that has lost its extension, as on standard input, is still source.
    if is_ours && matches!(found, Found::Unnumbered(_)) {
        return Ok(source::read(text, options));
    }
    if found.lines().is_empty()
        && page.lines.len() <= MOST_FAULTY_LINES
        && let Some(draft) = Some(source::read(text, options)).filter(is_mistyped_program)
    {
        return Ok(draft);
    }
    let chosen = found.choose(&page, options.listing)?;
    foreign::check_codes(text, &found.steps(&page, chosen))?;

    let mut listings = found.lines();
    let lines = listings.remove(chosen);
    let mut draft = Draft::new(text, &options.allowed);
    if is_ours {
        draft.numbers = StepNumbers::InSource;
    }
    read_frame(&page, lines.start, &mut draft);
    draft.commented = page.lines[lines.start].span.start..page.lines[lines.end - 1].span.end;
    let last_number = match &found {
        Found::Numbered(all) => {
            numbered::read(&page, &all[chosen], options.model, &mut draft);
            all[chosen].rows.last().map(|row| row.number)
        }
        Found::Unnumbered(all) => {
            unnumbered::read(&page, &all[chosen], options.model, &mut draft);
            None
        }
    };
    audit::run(&page, lines, &listings, last_number, &mut draft);
    Ok(draft)
}

/// Reads the title, the instructions and the directives of the listing that starts on this line.
pub(crate) fn read_frame(page: &Page, listing: usize, draft: &mut Draft) {
    front_matter::read(page, listing, &mut draft.compiled);
    for line in (0..page.lines.len()).filter(|&line| directive_on(page.line_text(line)).is_some()) {
        directives::read(page.words_on(line)[0].start..page.lines[line].span.end, draft);
    }
}

/// Whether a text in which no listing is found is steps with a slip on each line, as `LBL A 2 * ST0 1 RTN` is.
fn is_mistyped_program(draft: &Draft) -> bool {
    let known = || draft.steps.iter().filter(|step| step.code.is_some());
    // Prose has `Enter 2`, but neither labels nor names in capitals.
    let is_no_prose = known().any(|step| {
        step.code.is_some_and(is_label)
            || draft.findings.text[step.span.clone()].matches(char::is_uppercase).count() > 1
    });
    draft.steps.iter().any(|step| step.is_unknown) && 2 * known().count() >= draft.steps.len() && is_no_prose
}

/// Only source has a mark with choices, and no other reading may take that line for prose or one of them for its step.
fn is_marked_step(words: &[Word]) -> bool {
    let has_number = words.first().is_some_and(|first| first.text.parse::<u8>().is_ok());
    mark::choices(&words[usize::from(has_number)..]).is_some_and(|choices| !choices.is_empty())
}

/// The words of each listing on a page that is plainly one, and no worked example.
pub fn listing_words(page: &Page) -> Vec<Range<usize>> {
    let words = |lines: Range<usize>| page.lines[lines.start].words.start..page.lines[lines.end - 1].words.end;
    let is_plain =
        |listing: &&Listing| listing.starts_with_label() || listing.rows[0].number.is_padded() || is_settled(listing);
    match Found::on(page) {
        Ok(Found::Numbered(all)) => {
            all.iter().filter(is_plain).map(|one| one.rows[0].at..words(one.lines.clone()).end).collect()
        }
        Ok(Found::Unnumbered(all)) => all.iter().filter(|one| one.is_program()).map(|one| words(one.lines())).collect(),
        Err(_) => Vec::new(),
    }
}

impl Found {
    /// Numbered listings go before unnumbered ones, unless each of them yields to one.
    fn on(page: &Page) -> Result<Self, Diagnostic> {
        let numbered = align::listings(page)?;
        let unnumbered = if numbered.iter().any(is_settled) { Vec::new() } else { blocks::find(page) };
        let yields = |listing: &Listing| unnumbered.iter().any(|block| yields_to(page, listing, block));
        let all_yield = numbered.iter().take(MOST_NAMED).all(yields);
        Ok(if all_yield { Self::Unnumbered(unnumbered) } else { Self::Numbered(numbered) })
    }

    fn has_every_number(&self) -> bool {
        matches!(self, Self::Numbered(all) if all.iter().any(|listing| listing.rows.len() > 1 && listing.is_dense()))
    }

    /// The lines of each listing.
    fn lines(&self) -> Vec<Range<usize>> {
        match self {
            Self::Numbered(all) => all.iter().map(|listing| listing.lines.clone()).collect(),
            Self::Unnumbered(all) => all.iter().map(Block::lines).collect(),
        }
    }

    /// The words of each step or line of a listing, without its number.
    fn steps<'p, 't>(&self, page: &'p Page<'t>, listing: usize) -> Vec<&'p [Word<'t>]> {
        match self {
            Self::Numbered(all) => all[listing].steps().iter().map(|row| &page.words[row.body.clone()]).collect(),
            Self::Unnumbered(all) => {
                all[listing].taken.iter().map(|taken| &page.words_on(taken.line)[taken.start..]).collect()
            }
        }
    }

    /// The index of the only listing, or of the one that is wanted.
    fn choose(&self, page: &Page, wanted: Option<usize>) -> Result<usize, Diagnostic> {
        let all = self.lines();
        let place = |line: usize| page.lines.get(line).map_or(0..0, |_| span_of(page.words_on(line)));
        let message = match (all.len(), wanted) {
            (0, _) => {
                let help = "a listing has lines such as `001 LBL A`, with or without the step numbers";
                return Err(Diagnostic::no_program("no listing found")
                    .with_help(help)
                    .for_import()
                    .at(page.text, place(0)));
            }
            (1, None) => return Ok(0),
            (count, Some(number)) if (1..=count).contains(&number) => return Ok(number - 1),
            (count, Some(number)) => format!("there is no listing {number}: the file has {count}"),
            (count, None) => format!("the file has {count} listings"),
        };
        let unit = if matches!(self, Self::Numbered(_)) { "steps" } else { "lines" };
        let names = all.iter().take(MOST_NAMED).enumerate().map(|(listing, lines)| {
            let heading = front_matter::heading_above(page, lines.start).map(|heading| format!(", under `{heading}`"));
            let size = self.steps(page, listing).len();
            format!("{size} {unit} at line {}{}", page.line_number(lines.start), heading.unwrap_or_default())
        });
        let error = Diagnostic::error(message).with_any_help(self.how_to_join()).with_listings(names);
        Err(error.at(page.text, place(all[1.min(all.len() - 1)].start)))
    }

    /// What to do if the first two listings are parts of one program.
    fn how_to_join(&self) -> Option<String> {
        match self {
            Self::Unnumbered(all) => {
                (all.len() > 1).then(|| "if they are one program, start the lines between them with `;`".into())
            }
            Self::Numbered(all) => {
                let [first, second, ..] = &all[..] else { return None };
                let next = first.rows.last()?.number.value + 1;
                let fits_a_card = next + second.steps().len() <= Program::CAPACITY + 1;
                let help =
                    format!("if they are the two sides of one program, join them: number the second from {next:03} on");
                (fits_a_card && second.has_start()).then_some(help)
            }
        }
    }
}

fn is_settled(listing: &Listing) -> bool {
    listing.rows.len() >= NO_CHANCE && listing.is_dense()
}

/// Whether a listing's numbers are only a few within an unnumbered one, or it is a doubtful one beside that.
fn yields_to(page: &Page, listing: &Listing, block: &Block) -> bool {
    let lines = block.lines();
    if lines.end <= listing.lines.start || listing.lines.end <= lines.start {
        return !listing.is_sure;
    }
    let (steps, first) = (listing.steps().len(), &listing.steps()[0]);
    let is_plain = !first.number.stands_out() && !first.number.is_padded() && !listing.starts_with_label();
    let could_be_keyed_in = is_plain && page.words.get(first.at + 1).is_some_and(|next| next.gap == Gap::Blank);
    let starts_oddly = first.number.digits > 1 || listing.has_start() && lines.start < listing.lines.start;
    let is_chance = could_be_keyed_in && (steps < NO_CHANCE / 2 || starts_oddly);
    block.size() > 2 * steps || block.size() > steps && (is_chance || !listing.is_dense())
}
