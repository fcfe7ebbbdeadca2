//! One distinct program or data card, with the best of what its copies have.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use hp67_compiler::{CardFile, CardFormat, Compiled, Severity};
use hp67_machine::{AngleMode, Card, Model, Settings, UserKey};

use super::examples::ExampleFile;
use super::near::NearCopy;
use super::reading::{FileCopy, Held};
use crate::{SaveFormat, Saved};

/// A program, which is known by its steps and its angle mode, or a data card.
#[derive(Debug)]
#[non_exhaustive]
pub struct CatalogRow {
    /// The longest title among its copies, or else the name of a file.
    pub title: String,
    /// It as it is converted and published: under that title, with the fullest comments and legends among its copies,
    /// and with the flags and modes that most of them state.
    pub held: Held,
    /// Where it was found.
    pub copies: Vec<FileCopy>,
    /// The files that have examples for it.
    pub examples: Vec<ExampleFile>,
    /// The programs that differ from it in a few steps, the nearest first.
    pub near: Vec<NearCopy>,
}

impl CatalogRow {
    /// A row for each set of copies, in the order of their titles.
    pub(super) fn all_of(copies: Vec<FileCopy>) -> Vec<Self> {
        let mut sets: BTreeMap<Vec<u8>, Vec<FileCopy>> = BTreeMap::new();
        copies.into_iter().for_each(|copy| sets.entry(copy.held.identity()).or_default().push(copy));
        let mut rows: Vec<Self> = sets.into_values().flat_map(by_angle_mode).map(Self::of).collect();
        rows.sort_by_cached_key(|row| (row.title.to_lowercase(), row.copies[0].source.name().to_owned()));
        rows
    }

    fn of(copies: Vec<FileCopy>) -> Self {
        // Digits and signs that only one title has are mostly the mark of a side.
        let letters = |title: &str| title.chars().filter(|c| c.is_alphabetic()).count();
        let longest = best(&copies, |copy| (!copy.title.is_empty(), letters(&copy.title), Reverse(copy.title.len())));
        let title = match (&longest.title[..], longest.listing) {
            ("", None) => longest.source.card_name(),
            ("", Some(listing)) => format!("{}, listing {listing}", longest.source.card_name()),
            (title, _) => title.into(),
        };
        let held = match &copies.iter().filter_map(|copy| copy.held.program()).collect::<Vec<_>>()[..] {
            [] => copies[0].held.clone(),
            programs => Held::Program(merged(programs, &title).into()),
        };
        Self { title, held, copies, examples: Vec::new(), near: Vec::new() }
    }

    /// Each key that has a legend, with that.
    pub fn legends(&self) -> Vec<(UserKey, &str)> {
        self.held.program().map(legends_of).unwrap_or_default()
    }

    /// The formats of its copies, each once.
    pub fn formats(&self) -> Vec<&'static str> {
        let mut formats: Vec<_> = self.copies.iter().map(|copy| copy.format).collect();
        formats.sort_unstable();
        formats.dedup();
        formats
    }

    /// The names of its files, each once.
    pub fn files(&self) -> Vec<&str> {
        let mut names: Vec<_> = self.copies.iter().flat_map(|copy| copy.source.sides()).map(|it| it.name()).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// How many of its examples pass, and how many fail.
    pub fn tally(&self) -> (usize, usize) {
        let count = |count: fn(&ExampleFile) -> usize| self.examples.iter().map(count).sum();
        (count(|file| file.passed), count(|file| file.failures.len()))
    }

    /// What there is to say about a copy: its warnings, and what it states that the row does not have.
    pub fn notes_on(&self, copy: &FileCopy) -> Vec<String> {
        let warnings = copy.warnings.diagnostics.iter().filter(|warning| warning.severity() == Severity::Warning);
        let mut notes: Vec<String> = warnings.map(|warning| warning.message().into()).collect();
        let Some((own, taken)) = copy.held.program().zip(self.held.program()) else { return notes };
        if states_settings(own) && own.card.settings != taken.card.settings {
            notes.push(format!("it starts with {}, not {}", own.card.settings, taken.card.settings));
        }
        if own.registers.is_some() && own.registers != taken.registers {
            notes.push("it holds other registers than the first copy that has some".into());
        }
        notes
    }

    /// Its files in a format, under a name without the extension.
    pub(super) fn saved(&self, stem: &str, format: SaveFormat, model: Option<Model>) -> Saved {
        match &self.held {
            Held::Program(program) => {
                Saved::program(&format!("{stem}.{}", format.extension()), (**program).clone(), format, model)
            }
            Held::Data(data) => {
                let format = if let SaveFormat::Card(format) = format { format } else { CardFormat::X11Calc };
                let mut card = CardFile::from(Card::Data((**data).clone()));
                card.title.clone_from(&self.title);
                Saved::card(&format!("{stem}.{}", format.extension()), &card, format, model)
            }
        }
    }
}

/// The same steps give other results in another angle mode. A copy that states none goes with the first that does.
fn by_angle_mode(copies: Vec<FileCopy>) -> Vec<Vec<FileCopy>> {
    let stated =
        |copy: &FileCopy| copy.held.program().filter(|it| it.origins.states_angle).map(|it| it.card.settings.angle);
    let first = copies.iter().find_map(stated);
    let mut sets: BTreeMap<Option<AngleMode>, Vec<FileCopy>> = BTreeMap::new();
    copies.into_iter().for_each(|copy| sets.entry(stated(&copy).or(first)).or_default().push(copy));
    sets.into_values().collect()
}

fn merged(copies: &[&Compiled], title: &str) -> Compiled {
    let mut program = (*best(copies, |copy| words_in(copy))).clone();
    program.title = title.into();
    program.legends = best(copies, |copy| legends_of(copy).len()).legends.clone();
    program.card.settings = agreed_settings(copies);
    program.registers = copies.iter().find_map(|copy| copy.registers.clone());
    program
}

/// The first of those with the most of something. There must be one.
fn best<T, A: Ord>(copies: &[T], amount: impl Fn(&T) -> A) -> &T {
    copies.iter().min_by_key(|copy| Reverse(amount(copy))).expect("a row has a copy")
}

fn legends_of(program: &Compiled) -> Vec<(UserKey, &str)> {
    let legends = UserKey::ALL.into_iter().map(|key| (key, program.legends.get(key)));
    legends.filter(|(_, legend)| !legend.is_empty()).collect()
}

/// The bytes of its instructions and comments.
fn words_in(program: &Compiled) -> usize {
    let origins = program.card.program.numbered_codes().filter_map(|(step, _)| program.origins.get(step));
    let comments = origins.flat_map(|origin| origin.heading.iter().chain([&origin.comment]));
    comments.chain([&program.notes]).map(String::len).sum()
}

/// Whether it has other flags or modes than those of power-on, or says that it has those.
fn states_settings(program: &Compiled) -> bool {
    program.card.settings != Settings::default() || program.origins.states_angle || program.origins.states_flags
}

/// Those that most copies state. A memory image has no angle mode, and a card with the settings of power-on may have
/// been made from a listing without any, so these count for less.
fn agreed_settings(copies: &[&Compiled]) -> Settings {
    let mut votes: HashMap<Settings, usize> = HashMap::new();
    for copy in copies.iter().filter(|copy| states_settings(copy)) {
        *votes.entry(copy.card.settings).or_default() += 1;
    }
    let trust = |copy: &&Compiled| {
        (copy.origins.states_angle, votes.get(&copy.card.settings), copy.card.settings != Settings::default())
    };
    best(copies, trust).card.settings
}
