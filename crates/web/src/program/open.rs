//! The program in the editor, and the one rule for what the page may do to a stored program:
//!
//! **What is stored under a program changes only by the user's own edit of that program, or by Delete.**
//!
//! A program is known by its [`Home`], never by its title or its steps. Only [`OpenProgram::revise`] replaces a stored
//! text, and it is called only for typing, renaming, keying a step, choosing a reading, a repair, Undo and Redo. Whatever
//! else brings steps into the calculator opens another program.

use hp67_compiler::Compiled;
use hp67_workbench::Document;

use crate::storage::item::Content;
use crate::storage::record::Home;
use crate::storage::shelf::Shelf;

/// What a pasted text is called until it has a title.
pub const PASTED: &str = "Pasted listing";

#[derive(Clone)]
pub struct OpenProgram {
    /// It is also the program's title wherever that is saved.
    pub name: String,
    document: Document,
    home: Home,
    /// What the text gives, unless it has errors or lacks an angle mode that it needs.
    compiled: Option<Compiled>,
    /// The title that the text last gave. There is none if it has had errors since it was opened.
    title: Option<String>,
    /// The page wrote all of the text, from keyed steps, so its settings follow the calculator's.
    pub is_listed: bool,
}

impl OpenProgram {
    pub fn new(name: &str, document: Document, home: Home) -> Self {
        let compiled = runnable(&document);
        let title = compiled.as_ref().map(|compiled| compiled.title.clone());
        Self { name: name.into(), document, home, compiled, title, is_listed: false }
    }

    pub fn blank() -> Self {
        Self::new("", Document::default(), Home::None)
    }

    pub fn stored(key: &str, shelf: &Shelf) -> Option<Self> {
        let item = shelf.get(key)?;
        let Content::Program(text) = &item.content else { return None };
        Some(Self::new(&item.name, text.into(), Home::Shelf(key.into())))
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn home(&self) -> &Home {
        &self.home
    }

    pub fn key(&self) -> Option<&str> {
        if let Home::Shelf(key) = &self.home { Some(key) } else { None }
    }

    pub fn compiled(&self) -> Option<&Compiled> {
        self.compiled.as_ref()
    }

    pub fn is_faulty(&self) -> bool {
        self.compiled.is_none()
    }

    /// Takes the user's edit of the name or the text, and stores it in place of the last version. A new `@title` is
    /// a new name.
    pub fn revise(&mut self, name: Option<&str>, document: Document, shelf: &mut Shelf) {
        if document.is_blank() {
            // Emptying the editor starts another program, unless it only takes back the first letter of this one.
            if self.document.text.trim().chars().nth(1).is_some() {
                *self = Self::blank();
            }
            self.name = name.map_or(std::mem::take(&mut self.name), String::from);
            self.compiled = Some(Compiled::default());
            self.document = Document::default().with_text(&document.text);
            return;
        }
        let compiled = runnable(&document);
        let title = compiled.as_ref().map(|compiled| compiled.title.clone());
        let new_title = title.as_deref().filter(|title| self.is_new_title(title, &document));
        match (name.or(new_title), &self.home) {
            (Some(name), _) => self.name = name.into(),
            (None, Home::BuiltIn(_)) => self.name = edited(&self.name),
            (None, _) => {}
        }
        self.title = title.or(self.title.take());
        self.compiled = compiled;
        self.document = document;
        match self.key() {
            Some(old) => self.home = Home::Shelf(shelf.replace(old, &self.name, self.content())),
            None => self.store_as_new(shelf),
        }
    }

    /// A title that is read for the first time gives way to a name that the user may have chosen, unless it is a `@title`.
    fn is_new_title(&self, title: &str, document: &Document) -> bool {
        let is_new = match &self.title {
            Some(old) => old != title,
            None => self.name.starts_with(PASTED) || document.retitled(&self.name) != *document,
        };
        is_new && !title.is_empty()
    }

    /// Stores it beside all others, under a name of its own.
    pub fn store_as_new(&mut self, shelf: &mut Shelf) {
        let key = shelf.add(if self.name.is_empty() { "My program" } else { &self.name }, self.content());
        self.name = shelf.get(&key).map(|item| item.name.clone()).unwrap_or_default();
        self.home = Home::Shelf(key);
    }

    fn content(&self) -> Content {
        Content::Program((&self.document).into())
    }
}

fn runnable(document: &Document) -> Option<Compiled> {
    document.program().ok().filter(|program| program.check_angle().is_ok())
}

/// The name for a changed copy.
pub fn edited(name: &str) -> String {
    format!("{} (edited)", name.trim_end_matches(" (edited)"))
}
