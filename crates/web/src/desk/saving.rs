//! Getting programs, cards and transcripts out.

use hp67_compiler::{CardFile, CardFormat, Compiled};

use super::link;
use super::report::{Format, News};
use super::request::File;
use super::shelf::Content;
use super::{Desk, Done, built_in};
use hp67_workbench::{PageFormat, SaveFormat, Saved};

pub fn formats() -> News {
    let format = |format: SaveFormat| Format { name: format.name().into(), extension: format.extension().into() };
    News::Formats {
        program: SaveFormat::all().map(format).collect(),
        pages: PageFormat::ALL
            .iter()
            .map(|&form| Format { name: page_name(form).into(), extension: form.extension().into() })
            .collect(),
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

/// What a transcript calls the program that it starts with: a built-in one, or the file that is saved beside it.
pub fn name_in_transcript(program: &Compiled) -> Option<String> {
    let own = || file_name(&program.title, SaveFormat::Source.extension());
    (program.card != Default::default()).then(|| built_in::name_of(program).map_or_else(own, String::from))
}

/// The files by which a transcript can insert a card.
pub fn card_files(name: &str, card: &CardFile) -> Vec<File> {
    let format = CardFormat::Teenix;
    files(Saved::card(&file_name(name, format.extension()), card, format, None).files)
}

/// A name that every system accepts, and a browser leaves as it is.
pub fn file_name(name: &str, extension: &str) -> String {
    let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").to_lowercase().chars().take(60).collect();
    format!("{}.{extension}", if stem.is_empty() { "program" } else { &stem })
}

fn files(files: Vec<(String, Vec<u8>)>) -> Vec<File> {
    files.into_iter().map(|(name, bytes)| File { name, bytes }).collect()
}

impl Desk {
    pub(super) fn save_program(&mut self, extension: &str) -> Done {
        let (name, document) = (file_name(&self.program.name, extension), &self.program.document);
        let format = SaveFormat::of_name(&name).ok_or("There is no such format.")?;
        // Source is saved as it was written, even with errors.
        if format == SaveFormat::Source && !document.is_blank() && document.as_source("").is_some() {
            self.download(vec![(name, document.text.clone().into())]);
            return Ok(());
        }
        let program = self.finished_program()?;
        self.download_noted(Saved::program(&name, program, format, Some(self.player.calculator().model())));
        Ok(())
    }

    pub(super) fn finished_program(&self) -> Result<Compiled, String> {
        if self.program.document.is_blank() {
            return Err("There is no program to save.".into());
        }
        self.program.document.program().map_err(|why| format!("Mend the errors first. In {why}"))
    }

    pub(super) fn save_item(&mut self, id: &str, extension: &str) -> Done {
        if let Some(text) = self.shelf.unreadable(id) {
            self.download(vec![(format!("{id}.txt"), text.into())]);
            return Ok(());
        }
        let item = self.shelf.get(id).ok_or("That is no longer stored.")?;
        match (&item.content, item.content.card().zip(CardFormat::from_extension(extension))) {
            (Content::Transcript(text), _) => {
                self.download(vec![(file_name(&item.name, "transcript"), text.clone().into())])
            }
            (_, Some((card, format))) => {
                let model = Some(self.player.calculator().model());
                self.download_noted(Saved::card(&file_name(&item.name, extension), &card, format, model));
            }
            _ => return Err("There is no such format.".into()),
        }
        Ok(())
    }

    pub(super) fn keys_so_far(&self) -> Result<String, &'static str> {
        let mut recording =
            self.player.recording().ok_or("The transcript has grown too long, and its start is forgotten.")?;
        if recording.is_empty() {
            return Err("No key has been pressed since the program was loaded or changed.");
        }
        recording.setup.program = name_in_transcript(self.player.loaded()).map(Into::into);
        Ok(recording.to_string())
    }

    /// The program and the cards that it names go with it.
    pub(super) fn save_transcript(&mut self) -> Done {
        let mut all = vec![(file_name(&self.program.name, "transcript"), self.keys_so_far()?.into())];
        if let Some(name) =
            name_in_transcript(self.player.loaded()).filter(|_| built_in::name_of(self.player.loaded()).is_none())
        {
            all.extend(Saved::program(&name, self.player.loaded().clone(), SaveFormat::Source, None).files);
        }
        all.extend(self.cards.iter().map(|file| (file.name.clone(), file.bytes.clone())));
        self.download(all);
        Ok(())
    }

    pub(super) fn link(&mut self) -> Done {
        if self.program.document.is_blank() {
            return Err("There is no program to link to.".into());
        }
        self.news.push(News::Link { fragment: link::write(&self.program.name, &self.program.document)? });
        Ok(())
    }

    pub(super) fn download(&mut self, saved: Vec<(String, Vec<u8>)>) {
        self.download_with(saved, String::new());
    }

    fn download_noted(&mut self, saved: Saved) {
        self.download_with(
            saved.files,
            saved.notes.iter().map(|note| format!("\nNote: {}.", note.message())).collect(),
        );
    }

    pub(super) fn download_with(&mut self, saved: Vec<(String, Vec<u8>)>, notes: String) {
        let names: Vec<_> = saved.iter().map(|(name, _)| name.as_str()).collect();
        self.say(format!("Saved {}.{notes}", names.join(" and ")));
        self.news.push(News::Download { files: files(saved) });
    }
}
