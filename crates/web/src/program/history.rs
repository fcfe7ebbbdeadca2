//! Undo and Redo, for the program in the editor.

use std::collections::VecDeque;

use hp67_workbench::Document;

/// The most revisions, and bytes of text in them, that can be gone back to.
const MOST_REVISIONS: usize = 200;
const MOST_BYTES: usize = 32 << 20;
/// Typing with no longer a gap than so many milliseconds is taken back as one.
const TYPING_GAP: u64 = 1_000;

/// The texts as they were before an edit.
pub struct Revision {
    pub name: String,
    pub document: Document,
    /// Only a repair changes the transcript along with the program.
    pub transcript: Option<String>,
}

#[derive(Clone, Copy)]
pub enum Direction {
    Undo,
    Redo,
}

#[derive(Default)]
pub struct History {
    earlier: VecDeque<Revision>,
    later: VecDeque<Revision>,
    last_typed: Option<u64>,
}

impl History {
    /// An edit is about to be made. `typed_at` is its time, if it is typing.
    pub fn note(&mut self, before: Revision, typed_at: Option<u64>) {
        let goes_on = typed_at.zip(self.last_typed).is_some_and(|(now, last)| now.abs_diff(last) <= TYPING_GAP);
        self.last_typed = typed_at;
        self.later.clear();
        if goes_on {
            return;
        }
        self.earlier.push_back(before);
        while self.earlier.len() > MOST_REVISIONS || self.bytes() > MOST_BYTES {
            self.earlier.pop_front();
        }
    }

    pub fn can_go(&self, direction: Direction) -> bool {
        !match direction {
            Direction::Undo => self.earlier.is_empty(),
            Direction::Redo => self.later.is_empty(),
        }
    }

    /// The revision to go to, in exchange for the present one.
    pub fn go(&mut self, direction: Direction, present: Revision) -> Option<Revision> {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.earlier, &mut self.later),
            Direction::Redo => (&mut self.later, &mut self.earlier),
        };
        let revision = from.pop_back()?;
        to.push_back(Revision { transcript: present.transcript.filter(|_| revision.transcript.is_some()), ..present });
        self.last_typed = None;
        Some(revision)
    }

    /// The user has edited the transcript or taken another, so no older text may be put over it.
    pub fn forget_transcripts(&mut self) {
        self.earlier.iter_mut().chain(&mut self.later).for_each(|revision| revision.transcript = None);
    }

    fn bytes(&self) -> usize {
        self.earlier.iter().map(|revision| revision.document.text.len()).sum()
    }
}
