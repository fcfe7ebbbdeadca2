//! Listings for other calculators, which look like ours and would run wrongly.

use super::misprints;
use super::readings::Name;
use crate::Diagnostic;
use crate::cells::Page;
use crate::key_codes::{Coded, key_code};
use crate::word::{Word, span_of};

/// The numbers of each maker's other programmable models.
const MODELS: [(&str, &[u16]); 5] = [
    ("HP", &[10, 11, 12, 15, 16, 19, 20, 25, 28, 29, 30, 32, 33, 34, 38, 41, 42, 48, 49, 50, 55, 65, 71]),
    ("TI", &[55, 57, 58, 59, 66]),
    ("SR", &[52, 56]),
    ("DM", &[11, 12, 15, 16, 32, 41, 42]),
    ("WP", &[34, 43]),
];
/// A step's name and codes are among so many words.
const REACH: usize = 12;
/// So many steps are enough to judge by.
const SAMPLE: usize = 64;

/// Refuses a text that names another model and neither of ours.
pub(crate) fn check_names(page: &Page) -> Result<(), Diagnostic> {
    let mut other = None;
    for (at, word) in page.words.iter().enumerate().filter(|(_, word)| word.text.contains(|c: char| c.is_ascii_digit()))
    {
        let before = at.checked_sub(1).map_or("", |before| page.words[before].text);
        let models = models_named(before, word.text);
        if models.iter().any(|model| model.maker == "HP" && matches!(model.number, 67 | 97)) {
            return Ok(());
        }
        other = other.or(models.into_iter().find(NamedModel::is_programmable).map(|model| (model, word.span())));
    }
    let Some((NamedModel { maker, number, letters }, span)) = other else { return Ok(()) };
    let message =
        format!("this text is about the {maker}-{number}{letters}, and names neither the HP-67 nor the HP-97");
    let help = "its steps would not do the same here; if the program is for one of ours, add the line `; HP-67`";
    Err(Diagnostic::no_program(message).with_help(help).at(page.text, span))
}

struct NamedModel {
    maker: &'static str,
    number: u16,
    letters: String,
}

impl NamedModel {
    fn is_programmable(&self) -> bool {
        let is_listed = MODELS.iter().any(|(maker, numbers)| *maker == self.maker && numbers.contains(&self.number));
        // The first HP-35 could not be programmed.
        is_listed || (self.maker, self.number, &*self.letters) == ("HP", 35, "S")
    }
}

/// The models in a word such as `HP-29C`, `HP-65/67`, the `67` of `HP 67`, or the `15C` of `the 15C`.
fn models_named(word_before: &str, word: &str) -> Vec<NamedModel> {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric()).to_ascii_uppercase();
    let before = word_before.trim_matches(|c: char| !c.is_alphanumeric());
    let makers = || MODELS.iter().map(|&(maker, _)| maker);
    let glued = makers().find_map(|maker| Some((maker, word.strip_prefix(maker)?)));
    let apart = || makers().find(|maker| maker.eq_ignore_ascii_case(before)).map(|maker| (maker, &*word));
    let is_short_name =
        word.starts_with("67/97") || word.ends_with(['C', 'S', 'V', 'X']) || ["67", "97"].contains(&&*word);
    let is_after_article = ["the", "my"].iter().any(|article| article.eq_ignore_ascii_case(before));
    let implied = || (is_short_name && is_after_article || word.starts_with("67/97")).then_some(("HP", &*word));
    let Some((maker, models)) = glued.or_else(apart).or_else(implied) else { return Vec::new() };
    let model = |name: &str| {
        let name = name.trim_start_matches(maker).trim_start_matches(|c: char| !c.is_alphanumeric());
        let letters = name.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = name[..name.len() - letters.len()].parse().ok()?;
        let letters: String = letters.chars().take_while(char::is_ascii_alphabetic).take(4).collect();
        Some(NamedModel { maker, number, letters })
    };
    models.split('/').filter_map(model).collect()
}

/// Refuses steps whose key codes mostly fit neither model.
pub(crate) fn check_codes(text: &str, steps: &[&[Word]]) -> Result<(), Diagnostic> {
    let sample: Vec<&[Word]> = steps.iter().take(SAMPLE).map(|words| &words[..words.len().min(REACH)]).collect();
    let coded: Vec<&[Word]> = sample.iter().copied().filter(|words| words.iter().any(is_one_code)).collect();
    if 2 * coded.len() <= sample.len() {
        return Ok(());
    }
    let unfit: Vec<&[Word]> = coded.iter().copied().filter(|words| !fits(text, words)).collect();
    // A column of plain numbers has no shift keys in it.
    let is_shifted = |pair: &[Word]| is_one_code(&pair[0]) && pair[1].runs_on() && pair[1].text.parse::<u8>().is_ok();
    let mut shifted = unfit.iter().filter(|words| words.windows(2).any(is_shifted));
    match (shifted.next(), shifted.next()) {
        (Some(first), Some(_)) if 2 * unfit.len() > coded.len() => {
            let message =
                "this listing is for another calculator: most of its key codes fit neither the HP-67 nor the HP-97";
            Err(Diagnostic::no_program(message).at(text, span_of(first)))
        }
        _ => Ok(()),
    }
}

fn is_one_code(word: &Word) -> bool {
    word.text.len() <= 3 && key_code(word).is_some()
}

/// Whether the words hold a code of ours: one that a name confirms, or else one that is all of their codes.
fn fits(text: &str, words: &[Word]) -> bool {
    let starts = || (0..words.len()).map(|at| &words[at..]);
    let names: Vec<Name> = starts().filter_map(|rest| Name::of(text, rest)).collect();
    let mut codes =
        starts().flat_map(|rest| Coded::on_either_model(rest).chain(Coded::byte(rest)).map(move |coded| (rest, coded)));
    let is_confirmed = |(rest, coded): (&[Word], Coded)| {
        rest[0].text.len() > 1 && names.iter().any(|name| misprints::agree(name.code, &coded))
    };
    let Some(first) = starts().find(|rest| key_code(&rest[0]).is_some()) else { return false };
    let is_whole = |coded: Coded| {
        let has_more = first.get(coded.length).is_some_and(|next| next.runs_on() && next.text.parse::<u8>().is_ok());
        !has_more && (names.is_empty() || coded.has_several_keys())
    };
    codes.any(is_confirmed) || Coded::on_either_model(first).any(is_whole)
}
