//! The conversation with an editor, and the texts that it has open.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::answers::{Answers, capabilities};
use super::positions::{Position, Positions, Stretch};
use crate::files::MOST_BYTES;

/// The protocol's number for a message in the editor's log that tells of an error.
const LOGGED_ERROR: u8 = 1;

#[derive(Default)]
pub struct Server {
    stage: Stage,
    /// By their URIs. Nothing is read from the disk.
    texts: HashMap<String, String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Starting,
    Serving,
    ShutDown,
}

/// Why a message is not followed.
struct Objection(ErrorCode, String);

#[derive(Deserialize)]
struct TextDocument {
    uri: String,
    version: Option<i64>,
    text: Option<String>,
}

#[derive(Deserialize)]
struct ContentChange {
    range: Option<Stretch>,
    text: String,
}

impl Server {
    pub fn is_shut_down(&self) -> bool {
        self.stage == Stage::ShutDown
    }

    /// Returns what is to be sent in reply.
    pub fn take(&mut self, message: Message) -> Option<Message> {
        match message {
            Message::Request(Request { id, method, params }) => {
                let response = match guarded(|| self.answer(&method, &params)) {
                    Ok(result) => Response::new_ok(id, result),
                    Err(Objection(code, why)) => Response::new_err(id, code as i32, why),
                };
                Some(response.into())
            }
            Message::Notification(Notification { method, params }) if self.stage == Stage::Serving => {
                let notice = guarded(|| self.follow(&method, &params)).unwrap_or_else(|Objection(_, why)| {
                    let entry = json!({"type": LOGGED_ERROR, "message": format!("{method}: {why}")});
                    Some(Notification::new("window/logMessage".into(), entry))
                });
                notice.map(Message::from)
            }
            _ => None,
        }
    }

    fn answer(&mut self, method: &str, params: &Value) -> Result<Value, Objection> {
        let refuse = |code, why: &str| Err(Objection(code, why.into()));
        match (self.stage, method) {
            (Stage::Starting, "initialize") => {
                self.stage = Stage::Serving;
                let name = json!({"name": "hp67", "version": env!("CARGO_PKG_VERSION")});
                Ok(json!({"capabilities": capabilities(), "serverInfo": name}))
            }
            (Stage::Starting, _) => refuse(ErrorCode::ServerNotInitialized, "the first request must be `initialize`"),
            (Stage::Serving, "initialize") => refuse(ErrorCode::InvalidRequest, "the server is initialized already"),
            (Stage::Serving, "shutdown") => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (Stage::Serving, _) => self.answer_about_text(method, params),
            (Stage::ShutDown, _) => refuse(ErrorCode::InvalidRequest, "the server is shut down"),
        }
    }

    fn answer_about_text(&self, method: &str, params: &Value) -> Result<Value, Objection> {
        let answers = || self.answers(&field::<TextDocument>(params, "textDocument")?.uri);
        let position = || field::<Position>(params, "position");
        let range = || field::<Stretch>(params, "range");
        Ok(match method {
            "textDocument/codeAction" => answers()?.code_actions(range()?),
            "textDocument/completion" => answers()?.completion(position()?),
            "textDocument/definition" => answers()?.definition(position()?),
            "textDocument/documentHighlight" => answers()?.highlights(position()?),
            "textDocument/documentSymbol" => answers()?.symbols(),
            "textDocument/formatting" => {
                answers()?.formatting().map_err(|error| Objection(ErrorCode::RequestFailed, error.to_string()))?
            }
            "textDocument/hover" => answers()?.hover(position()?),
            "textDocument/inlayHint" => answers()?.inlay_hints(range()?),
            "textDocument/references" => {
                answers()?.references(position()?, params["context"]["includeDeclaration"] != false)
            }
            _ => return Err(Objection(ErrorCode::MethodNotFound, format!("there is no method `{method}`"))),
        })
    }

    /// Takes note of a text that has been opened, changed or closed, and returns its diagnostics.
    fn follow(&mut self, method: &str, params: &Value) -> Result<Option<Notification>, Objection> {
        let Some(event @ ("Open" | "Change" | "Close")) = method.strip_prefix("textDocument/did") else {
            return Ok(None);
        };
        let TextDocument { uri, version, text } = field(params, "textDocument")?;
        match event {
            "Open" => {
                let text = text.ok_or_else(|| invalid("`textDocument` has no `text`".into()))?;
                self.texts.insert(uri.clone(), text);
            }
            "Change" => {
                let changes: Vec<ContentChange> = field(params, "contentChanges")?;
                let text = self.texts.get_mut(&uri).ok_or_else(|| not_open(&uri))?;
                for change in changes {
                    let span = change.range.map_or(0..text.len(), |range| Positions::of(text).span(range));
                    text.replace_range(span, &change.text);
                }
            }
            _ => _ = self.texts.remove(&uri),
        }
        let diagnostics = match self.answers(&uri) {
            Ok(answers) => answers.diagnostics(),
            Err(_) if event == "Close" => json!([]),
            Err(Objection(_, why)) => Answers::refusal(&why),
        };
        let mut published = json!({"uri": uri, "diagnostics": diagnostics});
        if let Some(version) = version {
            published["version"] = version.into();
        }
        Ok(Some(Notification::new("textDocument/publishDiagnostics".into(), published)))
    }

    fn answers(&self, uri: &str) -> Result<Answers<'_>, Objection> {
        let (uri, text) = self.texts.get_key_value(uri).ok_or_else(|| not_open(uri))?;
        if text.len() > MOST_BYTES {
            return Err(Objection(ErrorCode::RequestFailed, "the text is larger than the limit of 4 MiB".into()));
        }
        Ok(Answers::about(uri, text))
    }
}

/// A fault of ours costs the author one answer, and not the server.
fn guarded<T>(work: impl FnOnce() -> Result<T, Objection>) -> Result<T, Objection> {
    let failed = |_| Err(Objection(ErrorCode::InternalError, "hp67 has failed on this text".into()));
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(failed)
}

fn field<T: DeserializeOwned>(params: &Value, name: &str) -> Result<T, Objection> {
    T::deserialize(&params[name]).map_err(|error| invalid(format!("cannot read `{name}`: {error}")))
}

fn invalid(why: String) -> Objection {
    Objection(ErrorCode::InvalidParams, why)
}

fn not_open(uri: &str) -> Objection {
    invalid(format!("{uri} is not open"))
}
