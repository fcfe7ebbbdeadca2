//! What to show of the step or name under the pointer.

use std::ops::Range;

use hp67_machine::{Code, Model};

use super::manuscript::Manuscript;
use super::meaning;
use super::term::Term;
use crate::Declaration;
use crate::list::key_entry;

/// What is to be said about a step or a name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hover {
    /// Its words.
    pub span: Range<usize>,
    /// A few lines of plain text: what it is, what it does, and its key codes.
    pub text: String,
}

impl Manuscript<'_> {
    /// About the step or the declared name at this byte.
    pub fn hover(&self, at: usize) -> Option<Hover> {
        let at = self.plain.plain_place(at);
        let (span, lines) = match self.declaration_at(at) {
            Some(declaration) => (&declaration.span, vec![about_name(declaration)]),
            None => self.term_at(at).filter(|term| term.is_certain).map(|term| (&term.span, self.about_term(term)))?,
        };
        Some(Hover { span: self.plain.written_span(span), text: lines.join("\n") })
    }

    fn about_term(&self, term: &Term) -> Vec<String> {
        let codes: Vec<Code> = term.codes.iter().flatten().copied().collect();
        let mut lines = match codes[..] {
            [code] => vec![format!("Step {:03}: {code}", term.number), meaning::of(code)],
            _ => {
                let (last, keys) =
                    (term.number + codes.len() - 1, Vec::from_iter(codes.iter().map(|code| code.name())));
                vec![format!("Steps {:03} to {last:03}: {}", term.number, keys.join(" ")), "Keys in a number.".into()]
            }
        };
        lines.extend(self.declaration_in(term).map(about_name));
        let targets = Vec::from_iter(self.targets(term).iter().map(|number| format!("{number:03}")));
        lines.extend((!targets.is_empty()).then(|| format!("It leads to step {}.", targets.join(" or "))));
        lines.extend([("HP-67", Model::Hp67), ("HP-97", Model::Hp97)].map(|(name, model)| {
            let key_codes = Vec::from_iter(codes.iter().map(|code| code.key_codes(model))).join(", ");
            match codes[..] {
                [code] => format!("{name}: {key_codes} ({})", key_entry(code, model).trim_start()),
                _ => format!("{name}: {key_codes}"),
            }
        }));
        lines
    }
}

/// What a name stands for, with the comment on its declaration.
pub(super) fn about_name(declaration: &Declaration) -> String {
    let Declaration { name, meaning, is_chosen, comment, .. } = declaration;
    let chosen = if *is_chosen { ", which was free" } else { "" };
    format!("{name} is the {} {meaning}{chosen}. {comment}", meaning.kind()).trim_end().into()
}
