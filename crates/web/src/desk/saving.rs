//! Getting programs, cards, transcripts and the paper out.

use std::path::PathBuf;

use hp67_compiler::CardFormat;
use hp67_workbench::player::Recording;
use hp67_workbench::{PageFormat, SaveFormat, Saved, file_stem, zip};

use super::state::{Desk, Done, GONE};
use crate::program::export::{CARD_FORMAT, Export, NamedFiles, card_file, file_name};
use crate::request::File;
use crate::storage::item::Content;
use crate::storage::link;
use crate::storage::record::Home;
use crate::update::{Format, News, SharedLink};

pub const NO_FORMAT: &str = "There is no such format.";

pub fn formats() -> News {
    let format = |format: SaveFormat| Format { name: format.name(), extension: format.extension() };
    let page = |&format: &PageFormat| Format { name: page_name(format), extension: format.extension() };
    News::Formats {
        program: SaveFormat::all().map(format).collect(),
        pages: PageFormat::ALL.iter().map(page).collect(),
        data: CardFormat::written().map(SaveFormat::Card).map(format).collect(),
    }
}

fn page_name(format: PageFormat) -> &'static str {
    match format {
        PageFormat::Html => "to read and print",
        PageFormat::Markdown => "Markdown",
        _ => "for a forum",
    }
}

/// The files of the cards that a recording names.
pub fn cards_of(recording: &Recording) -> NamedFiles {
    let named = recording.setup.cards.iter().zip(&recording.cards);
    let mut files: NamedFiles = named.map(|(path, card)| (path.to_string_lossy().into(), card_file(card))).collect();
    files.sort();
    files.dedup();
    files
}

/// After the first of its files, without the mark of a side: `game.zip` for `game_1.hpp` and `game_2.hpp`.
fn zip_name(files: &[&str]) -> String {
    let first = files.first().and_then(|name| name.split('.').next()).unwrap_or_default();
    let marks = CardFormat::written().map(|format| [1, 2].map(|side| format.side_marker(side)));
    let mut pairs = marks.filter_map(|[own, other]| {
        let stem = first.strip_suffix(&own)?;
        files.iter().any(|name| name.starts_with(&[stem, &other].concat())).then_some(stem)
    });
    format!("{}.zip", pairs.next().unwrap_or(first))
}

impl Desk {
    pub(super) fn export(&self) -> Export<'_> {
        let keyed_settings = self.player.session().is_edited().then(|| self.player.calculator().settings());
        Export { program: &self.program, keyed_settings }
    }

    pub(super) fn save_program(&mut self, format: usize) -> Done {
        self.download_saved(self.saved(&self.export(), format)?);
        Ok(())
    }

    fn saved(&self, export: &Export, format: usize) -> Result<Saved, String> {
        let format = SaveFormat::all().nth(format).ok_or(NO_FORMAT)?;
        export.saved(&file_stem(&export.program.name), format, Some(self.player.calculator().model()))
    }

    pub(super) fn save_item(&mut self, id: &str, format: usize) -> Done {
        if let Some(program) = self.find_program(id) {
            self.download_saved(self.saved(&Export { program: &program, keyed_settings: None }, format)?);
            return Ok(());
        }
        let stored = self.shelf.all().get(id).ok_or(GONE)?;
        let Ok(item) = &stored.item else {
            self.download(vec![(format!("{id}.txt"), stored.text.clone().into())], []);
            return Ok(());
        };
        if let Content::Transcript(text) = &item.content {
            self.download(vec![(file_name(&item.name, "transcript"), text.clone().into())], []);
            return Ok(());
        }
        let (card, format) = item.content.card().zip(CardFormat::written().nth(format)).ok_or(NO_FORMAT)?;
        let model = Some(self.player.calculator().model());
        self.download_saved(Saved::card(&file_name(&item.name, format.extension()), &card, format, model));
        Ok(())
    }

    /// The keys since the program was loaded or changed, with the names under which its files are saved.
    pub(super) fn recording(&self) -> Result<Recording, &'static str> {
        let mut recording =
            self.player.recording().ok_or("The transcript has grown too long, and its start is forgotten.")?;
        if recording.is_empty() {
            return Err("No key has been pressed since the program was loaded or changed.");
        }
        recording.setup.program = match self.program.home() {
            Home::BuiltIn(id) => Some(id.into()),
            _ if self.player.loaded().card == Default::default() => None,
            _ => Some(file_name(&self.program.name, SaveFormat::Source.extension()).into()),
        };
        let mut paths: Vec<PathBuf> = Vec::new();
        for (name, card) in recording.setup.cards.iter().map(|name| name.to_string_lossy()).zip(&recording.cards) {
            let names = [name.to_string()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
            let is_free =
                |path: &PathBuf| paths.iter().zip(&recording.cards).all(|(used, other)| used != path || other == card);
            paths.extend(names.map(|name| file_name(&name, CARD_FORMAT.extension()).into()).find(is_free));
        }
        recording.setup.cards = paths;
        Ok(recording)
    }

    /// The program and the cards that it names go with it.
    pub(super) fn save_transcript(&mut self) -> Done {
        let recording = self.recording()?;
        let mut files: NamedFiles = vec![(file_name(&self.program.name, "transcript"), recording.to_string().into())];
        if let Some(path) =
            recording.setup.program.as_ref().filter(|_| !matches!(self.program.home(), Home::BuiltIn(_)))
        {
            let source =
                if self.program.is_faulty() { self.player.loaded().to_source() } else { self.export().source()?.text };
            files.push((path.to_string_lossy().into(), source.into()));
        }
        files.extend(cards_of(&recording));
        self.download(files, []);
        Ok(())
    }

    pub(super) fn save_paper(&mut self) {
        self.download(vec![("paper.txt".into(), self.paper_text().into())], self.lost_paper());
    }

    pub(super) fn paper_text(&self) -> String {
        self.player.paper().lines().map(|line| format!("{line}\n")).collect()
    }

    pub(super) fn lost_paper(&self) -> Option<String> {
        let (lost, kept) = (self.player.paper().forgotten(), self.player.paper().lines().len());
        (lost > 0).then(|| format!("These are the last {kept} lines. The {lost} before them are no longer kept."))
    }

    pub(super) fn link(&mut self, address: &str) -> Done {
        let source = self.export().source_alone()?;
        let fragment = link::write(&self.program.name, &source)?;
        let advice = if link::is_served(address) {
            "The link holds the program’s source, which no server sees."
        } else {
            "The link holds the program’s source. This page is on your disk, so others open the link in their own \
             copy, under “Paste a listing”."
        };
        let address = format!("{}#{fragment}", link::page_of(address));
        let registers = if source.registers.is_some() { "\n…and the registers that came with it." } else { "" };
        self.news.push(News::Link { link: SharedLink { address, advice, source: source.text + registers } });
        Ok(())
    }

    fn download_saved(&mut self, saved: Saved) {
        self.download(saved.files, saved.notes.iter().map(|note| format!("Note: {}.", note.message())));
    }

    /// Several files are one zip, since browsers drop or question a second download.
    pub(super) fn download(&mut self, mut files: NamedFiles, notes: impl IntoIterator<Item = String>) {
        if files.len() == 1 {
            let (name, bytes) = files.remove(0);
            return self.download_file(File { name, bytes }, notes);
        }
        let names: Vec<&str> = files.iter().map(|(name, _)| name.as_str()).collect();
        let contents = format!("It holds {}.", names.join(" and "));
        self.download_zip(zip_name(&names), &files, [contents].into_iter().chain(notes));
    }

    pub(super) fn download_zip(&mut self, name: String, files: &NamedFiles, notes: impl IntoIterator<Item = String>) {
        self.download_file(File { name, bytes: zip::pack(files, self.shelf.date / 1_000) }, notes);
    }

    fn download_file(&mut self, file: File, notes: impl IntoIterator<Item = String>) {
        let lines: Vec<String> = [format!("Saved {}.", file.name)].into_iter().chain(notes).collect();
        self.say(lines.join("\n"));
        self.news.push(News::Download { file });
    }
}
