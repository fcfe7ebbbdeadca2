//! The compiler's answers about one text, as the protocol's JSON.

use std::ops::Range;

use hp67_compiler::authoring::{Fix, Manuscript, Numbering, TextEdit, format};
use hp67_compiler::{Diagnostic, Meaning, ReadOptions, Severity};
use serde_json::{Value, json};

use super::positions::{Position, Positions, Stretch};

// The protocol's numbers: for sending changes and not whole texts, and for kinds of completion, symbol and diagnostic.
const INCREMENTAL_SYNC: u8 = 2;
const VARIABLE_ITEM: u8 = 6;
const KEYWORD_ITEM: u8 = 14;
const FUNCTION_SYMBOL: u8 = 12;
const VARIABLE_SYMBOL: u8 = 13;
const CONSTANT_SYMBOL: u8 = 14;
const ERROR: u8 = 1;
const WARNING: u8 = 2;
const INFORMATION: u8 = 3;

pub fn capabilities() -> Value {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": {"openClose": true, "change": INCREMENTAL_SYNC},
        "codeActionProvider": {"codeActionKinds": ["quickfix"]},
        "completionProvider": {"triggerCharacters": ["@"]},
        "definitionProvider": true,
        "documentFormattingProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "hoverProvider": true,
        "inlayHintProvider": true,
        "referencesProvider": true,
    })
}

pub struct Answers<'t> {
    uri: &'t str,
    text: &'t str,
    manuscript: Manuscript<'t>,
    positions: Positions<'t>,
}

impl<'t> Answers<'t> {
    /// Whatever the editor sends is source, even if it has no name yet.
    pub fn about(uri: &'t str, text: &'t str) -> Self {
        let manuscript = Manuscript::read(text, &ReadOptions::default().with_strict(true));
        Self { uri, text, manuscript, positions: Positions::of(text) }
    }

    /// The diagnostics of a text that is not read.
    pub fn refusal(why: &str) -> Value {
        json!([Answers::about("", "").diagnostic(&(0..0), &Diagnostic::error(why))])
    }

    pub fn diagnostics(&self) -> Value {
        self.manuscript.diagnostics().iter().map(|(span, diagnostic)| self.diagnostic(span, diagnostic)).collect()
    }

    fn diagnostic(&self, span: &Range<usize>, diagnostic: &Diagnostic) -> Value {
        let severity = match diagnostic.severity() {
            Severity::Error => ERROR,
            Severity::Warning => WARNING,
            _ => INFORMATION,
        };
        let message = Vec::from_iter([diagnostic.message().into()].into_iter().chain(diagnostic.advice())).join("\n");
        let range = self.positions.stretch(span);
        let mut shown = json!({"range": range, "severity": severity, "source": "hp67", "message": message});
        if let Some(lint) = diagnostic.lint() {
            shown["code"] = lint.name().into();
        }
        shown
    }

    /// The fixes of the diagnostics on the lines of a range.
    pub fn code_actions(&self, range: Stretch) -> Value {
        let asked = self.positions.whole_lines(range);
        let (mut actions, mut offered) = (Vec::new(), Vec::<Fix>::new());
        for (span, diagnostic) in self.manuscript.diagnostics() {
            if span.end < asked.start || asked.end < span.start {
                continue;
            }
            for fix in self.manuscript.fixes(&diagnostic) {
                if !offered.contains(&fix) {
                    actions.push(json!({
                        "title": fix.title,
                        "kind": "quickfix",
                        "diagnostics": [self.diagnostic(&span, &diagnostic)],
                        "edit": {"changes": {self.uri: self.edits(&fix.edits)}},
                    }));
                    offered.push(fix);
                }
            }
        }
        actions.into()
    }

    pub fn completion(&self, position: Position) -> Value {
        let completions = self.manuscript.completions(self.positions.byte(position));
        let range = self.positions.stretch(&completions.span);
        let items = completions.words.iter().enumerate().map(|(rank, offer)| {
            json!({
                "label": offer.word,
                "kind": if offer.is_name { VARIABLE_ITEM } else { KEYWORD_ITEM },
                "detail": offer.detail,
                "sortText": format!("{rank:04}"),
                "textEdit": {"range": range, "newText": offer.word},
            })
        });
        // They fit only what has been typed so far, so the editor must ask again.
        json!({"isIncomplete": true, "items": Vec::from_iter(items)})
    }

    pub fn hover(&self, position: Position) -> Value {
        self.manuscript.hover(self.positions.byte(position)).map_or(Value::Null, |hover| {
            json!({"contents": {"kind": "plaintext", "value": hover.text}, "range": self.positions.stretch(&hover.span)})
        })
    }

    pub fn definition(&self, position: Position) -> Value {
        self.manuscript.definitions(self.positions.byte(position)).iter().map(|span| self.location(span)).collect()
    }

    pub fn references(&self, position: Position, with_definitions: bool) -> Value {
        let mentions = self.manuscript.mentions(self.positions.byte(position));
        let wanted = mentions.iter().filter(|mention| with_definitions || !mention.is_definition);
        wanted.map(|mention| self.location(&mention.span)).collect()
    }

    pub fn highlights(&self, position: Position) -> Value {
        let mentions = self.manuscript.mentions(self.positions.byte(position));
        mentions.iter().map(|mention| json!({"range": self.positions.stretch(&mention.span)})).collect()
    }

    pub fn symbols(&self) -> Value {
        let symbols = self.manuscript.outline().into_iter().map(|entry| {
            let kind = match entry.meaning {
                Some(Meaning::Register(_)) => VARIABLE_SYMBOL,
                Some(Meaning::Constant(_)) => CONSTANT_SYMBOL,
                _ => FUNCTION_SYMBOL,
            };
            let [range, head] = [&entry.span, &entry.head].map(|span| self.positions.stretch(span));
            json!({"name": entry.name, "detail": entry.detail, "kind": kind, "range": range, "selectionRange": head})
        });
        symbols.collect()
    }

    pub fn inlay_hints(&self, range: Stretch) -> Value {
        let asked = self.positions.span(range);
        let numbers = self.manuscript.step_numbers().into_iter().filter(|(at, _)| asked.contains(at));
        let hints = numbers.map(|(at, number)| {
            json!({"position": self.positions.position(at), "label": format!("{number:03}"), "paddingRight": true})
        });
        hints.collect()
    }

    pub fn formatting(&self) -> Result<Value, Diagnostic> {
        Ok(self.edits(&format(self.text, Numbering::Keep, &ReadOptions::default()).into_result()?))
    }

    fn edits(&self, edits: &[TextEdit]) -> Value {
        edits.iter().map(|edit| json!({"range": self.positions.stretch(&edit.span), "newText": edit.text})).collect()
    }

    fn location(&self, span: &Range<usize>) -> Value {
        json!({"uri": self.uri, "range": self.positions.stretch(span)})
    }
}
