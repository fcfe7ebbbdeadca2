//! A program as text in an editor.

use hp67_compiler::text::{decode_text, page_text};
use hp67_compiler::{Compiled, Declaration, Lint, ReadOptions, Report};
use hp67_machine::{AngleMode, Flag, Model, Program, Registers, Settings};

use super::editing::{directives, edits_between, unchecked_edit};
use super::source::{OpenError, Source};

/// The text of a program, with all that is needed to read it the same way again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Document {
    /// Source, a listing, or a page without its markup.
    pub text: String,
    /// It is `.hp67` source.
    pub is_strict: bool,
    /// Which of several listings is meant, counted from 1.
    pub listing: Option<usize>,
    /// Whose key codes they are, where they fit both models.
    pub key_codes: Option<Model>,
    /// The doubts that the user has accepted.
    pub allowed: Vec<Lint>,
    /// The registers that came with an image of the memory, which no text can hold.
    pub registers: Option<Box<Registers>>,
}

impl Document {
    /// A program as source.
    pub fn of(program: Compiled) -> Self {
        Self {
            text: program.to_source(),
            is_strict: true,
            registers: program.registers.map(Box::new),
            ..Self::default()
        }
    }

    /// The same document with other text, whose odd blanks and line ends are made plain as in any file.
    pub fn with_text(&self, text: &str) -> Self {
        Self { text: decode_text(text.as_bytes()).unwrap_or_else(|_| text.into()), ..self.clone() }
    }

    /// The same text with only those steps changed that differ, each written in the style of the others.
    ///
    /// There is none if the text has errors, or if its layout has no room for the change.
    pub fn with_steps(&self, steps: &Program) -> Option<Self> {
        let own = self.program().ok()?;
        // A new step may take a register or label that was chosen for a name, or make the choice matter.
        self.edited(&own, steps).or_else(|| {
            let stated = self.with_choices_stated(&own)?;
            stated.edited(&stated.program().ok()?, steps)
        })
    }

    /// The same source with each chosen register and label written in its declaration, if it has any.
    fn with_choices_stated(&self, own: &Compiled) -> Option<Self> {
        let mut text = self.text.clone();
        for Declaration { span, meaning, .. } in own.origins.declarations().iter().rev().filter(|name| name.is_chosen) {
            let (before, after) = text.split_at_checked(span.end)?;
            text = format!("{before} {meaning}{after}");
        }
        (text != self.text).then(|| Self { text, ..self.clone() })
    }

    fn edited(&self, own: &Compiled, steps: &Program) -> Option<Self> {
        let edited = if own.card.program.codes().is_empty() {
            let lines: String = steps.codes().iter().map(|code| format!("{code}\n")).collect();
            let line_end = if self.text.is_empty() || self.text.ends_with('\n') { "" } else { "\n" };
            Self { text: format!("{}{line_end}{lines}", self.text), is_strict: true, ..self.clone() }
        } else {
            let edits = edits_between(own.card.program.codes(), steps.codes());
            let text = String::from_utf8(unchecked_edit(self.text.as_bytes(), own, &[], &edits)?).ok()?;
            Self { text, ..self.clone() }
        };
        // A few steps without numbers may no longer look like a listing, but are still source.
        [edited.clone(), edited.as_strict()].into_iter().find(|document| {
            document.program().is_ok_and(|new| new.card.program == *steps && new.card.settings == own.card.settings)
        })
    }

    /// The same source with the directives that give these settings. Those that give them already stay as they are.
    pub fn with_settings(&self, settings: Settings) -> Self {
        let own = self.program().map(|own| own.card.settings).unwrap_or(settings);
        let lines = setting_lines(own).into_iter().zip(setting_lines(settings));
        let text = lines
            .filter(|(old, new)| old != new)
            .fold(self.text.clone(), |text, (_, (name, line))| directives::set(&text, name, line.as_deref()));
        Self { text, ..self.clone() }
    }

    /// The same text with the line that states this angle mode, or else as source, if it is of a kind that takes no such line.
    pub fn with_angle(&self, angle: AngleMode) -> Self {
        let stated =
            Self { text: directives::set(&self.text, "angle", Some(&format!("@angle {angle}"))), ..self.clone() };
        match self.program().map(|own| own.with_angle(angle)) {
            Ok(own) if !stated.program().is_ok_and(|read| read.origins.states_angle && read.card == own.card) => {
                Self::of(own)
            }
            _ => stated,
        }
    }

    /// The same text with this title in its `@title` line, if it has one.
    pub fn retitled(&self, title: &str) -> Self {
        if !directives::has(&self.text, "title") {
            return self.clone();
        }
        Self { text: directives::set(&self.text, "title", Some(&format!("@title {title}"))), ..self.clone() }
    }

    /// The text as a `.hp67` file of this title, with its allowed doubts as directives. There is none if such a file
    /// would not give the same program.
    pub fn as_source(&self, title: &str) -> Option<Self> {
        let mut text = self.text.clone();
        let own = self.program();
        let states_title = directives::has(&text, "title") && own.as_ref().is_ok_and(|own| own.title == title);
        if !title.is_empty() && !states_title {
            text = directives::set(&text, "title", Some(&format!("@title {title}")));
        }
        for lint in &self.allowed {
            text = directives::add(&text, &format!("@allow {lint}"));
        }
        let source = Self { text, is_strict: true, registers: self.registers.clone(), ..Self::default() };
        match own {
            Ok(own) => source.program().is_ok_and(|read| read.card == own.card).then_some(source),
            Err(_) => self.is_strict.then_some(source),
        }
    }

    /// Whether nothing is written in it. Its program is then the empty one.
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Its program.
    pub fn program(&self) -> Result<Compiled, OpenError> {
        if self.is_blank() {
            return Ok(Compiled::default());
        }
        let mut program = self.source().program(&self.options())?.value;
        // What stands above a listing is taken as prose, but in source it is comments, whose markers are no part of them.
        if !self.is_strict
            && program.notes.lines().any(|line| line.starts_with([';', '/']))
            && let Ok(source) = self.as_strict().program()
            && source.card == program.card
        {
            (program.notes, program.origins) = (source.notes, source.origins);
        }
        program.registers = self.registers.as_deref().cloned();
        Ok(program)
    }

    /// All that is to be said about it.
    pub fn check(&self) -> Option<Report> {
        self.source().check(&self.options()).ok().flatten().filter(|_| !self.is_blank())
    }

    /// Whether a diagnostic's span counts bytes of the text itself, which it does not where that is markup.
    pub fn has_own_spans(&self) -> bool {
        self.is_strict || page_text(self.text.as_bytes()).is_ok_and(|read| read == self.text)
    }

    /// It as a file.
    pub fn source(&self) -> Source {
        Source::new("the program", self.text.as_str())
    }

    /// How that file is to be read. Comments and directives alone are source whose steps are yet to come.
    pub fn options(&self) -> ReadOptions {
        let is_source = self.is_strict || self.text.lines().all(directives::is_stepless);
        let options = ReadOptions::default().with_strict(is_source).with_listing(self.listing);
        options.with_model(self.key_codes).with_allowed(self.allowed.iter().copied())
    }

    fn as_strict(&self) -> Self {
        Self { is_strict: true, ..self.clone() }
    }
}

/// The name of each setting's directive, and its line unless the setting is that of power-on.
fn setting_lines(settings: Settings) -> [(&'static str, Option<String>); 3] {
    let power_on = Settings::default();
    let flags: Vec<&str> = Flag::ALL.into_iter().filter(|&flag| settings.flags.is_set(flag)).map(Flag::name).collect();
    [
        ("display", (settings.format != power_on.format).then(|| format!("@display {}", settings.format))),
        ("angle", (settings.angle != power_on.angle).then(|| format!("@angle {}", settings.angle))),
        ("flags", (!flags.is_empty()).then(|| format!("@flags {}", flags.join(" ")))),
    ]
}
