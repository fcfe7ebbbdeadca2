//! `hp67 lsp`, spoken to as an editor does.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout};

use serde_json::{Value, json};

use crate::Folder;

const URI: &str = "file:///circle.hp67";
/// `𝑟` takes two UTF-16 units, and `²` one.
const CIRCLE: &str = "@register radius R1 ; 𝑟\r\n@label area 2\r\n@const G 9.81\r\n\
    LBL A   STO radius   GSB area   G *   RTN\r\nLBL area   x²   RCL radius   RTN\r\n";

struct Editor {
    server: Child,
    replies: BufReader<ChildStdout>,
    _folder: Folder,
}

impl Editor {
    fn new() -> Self {
        let folder = Folder::new();
        let mut server = folder.command(&["lsp"]).spawn().unwrap();
        Self { replies: BufReader::new(server.stdout.take().unwrap()), server, _folder: folder }
    }

    /// Returns the diagnostics too.
    fn with(text: &str) -> (Self, Value) {
        let mut editor = Self::new();
        assert_eq!(editor.request("initialize", json!({"capabilities": {}}))["result"]["serverInfo"]["name"], "hp67");
        editor.notify("initialized", json!({}));
        editor.notify("textDocument/didOpen", json!({"textDocument": {"uri": URI, "version": 1, "text": text}}));
        let diagnostics = editor.receive()["params"]["diagnostics"].take();
        (editor, diagnostics)
    }

    fn write(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    fn send(&mut self, body: &[u8]) {
        self.write(&[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat());
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string().as_bytes());
    }

    fn receive(&mut self) -> Value {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert_ne!(self.replies.read_line(&mut header).unwrap(), 0, "the server has ended");
        }
        let mut body = vec![0; header.strip_prefix("Content-Length: ").unwrap().trim().parse().unwrap()];
        self.replies.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({"jsonrpc": "2.0", "id": 7, "method": method, "params": params}).to_string().as_bytes());
        let reply = self.receive();
        assert_eq!(reply["id"], 7, "{reply}");
        reply
    }

    /// The result of a request about a place, or about the text from there on.
    fn ask(&mut self, what: &str, line: usize, character: usize) -> Value {
        let position = json!({"line": line, "character": character});
        let range = json!({"start": position, "end": {"line": 999, "character": 0}});
        let params = json!({"textDocument": {"uri": URI}, "position": position, "range": range});
        self.request(&format!("textDocument/{what}"), params)["result"].take()
    }

    fn exit_status(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}

fn range(line: usize, from: usize, to: usize) -> Value {
    json!({"start": {"line": line, "character": from}, "end": {"line": line, "character": to}})
}

fn each(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[test]
fn it_answers_about_a_program_with_names() {
    let (mut editor, diagnostics) = Editor::with(CIRCLE);
    assert_eq!(diagnostics, json!([]));

    let hover = editor.ask("hover", 4, 22);
    assert_eq!(hover["range"], range(4, 16, 26));
    let said =
        "Step 012: RCL 1\nRecalls R1 into X.\nradius is the register R1. 𝑟\nHP-67: 34 01 (RCL 1)\nHP-97: 36 01 (RCL 1)";
    assert_eq!(hover["contents"]["value"], said);
    assert_eq!(editor.ask("definition", 3, 26), json!([{"uri": URI, "range": range(4, 0, 8)}]));
    assert_eq!(each(&editor.ask("references", 3, 12), "range"), [range(0, 10, 16), range(3, 8, 18), range(4, 16, 26)]);
    assert_eq!(each(&editor.ask("documentSymbol", 0, 0), "name"), ["radius", "G", "LBL A", "LBL area"]);
    assert_eq!(each(&editor.ask("inlayHint", 4, 0), "label"), ["010", "011", "012", "013"]);
    let completion = editor.ask("completion", 4, 22);
    assert_eq!(each(&completion["items"], "textEdit"), [json!({"range": range(4, 20, 22), "newText": "radius"})]);

    assert_eq!(editor.request("shutdown", Value::Null), json!({"jsonrpc": "2.0", "id": 7, "result": null}));
    assert_eq!(editor.exit_status(), Some(0));
}

#[test]
fn errors_have_fixes_and_follow_the_edits() {
    let (mut editor, diagnostics) = Editor::with("\u{feff}; 𝑟\n001 LBL A ; 𝑟\nx²\u{a0}ST0 1\n002 RTN\n");
    assert_eq!(each(&diagnostics, "range"), [range(2, 3, 8), range(3, 0, 3)]);
    let actions = editor.ask("codeAction", 2, 0);
    assert_eq!(each(&actions, "title"), ["Write STO 1"]);
    let fix = &actions[0]["edit"]["changes"][URI][0];

    let changes = json!([{"range": fix["range"], "text": fix["newText"]}, {"range": range(1, 14, 14), "text": "!"}]);
    editor.notify(
        "textDocument/didChange",
        json!({"textDocument": {"uri": URI, "version": 2}, "contentChanges": changes}),
    );
    assert_eq!(each(&editor.receive()["params"]["diagnostics"], "range"), [range(3, 0, 3)]);
    let edits = editor.ask("formatting", 0, 0);
    assert_eq!(each(&edits, "newText"), ["001 LBL A     ", "002 x²\n003 STO 1", "004 RTN"]);
    assert_eq!(editor.ask("codeAction", 3, 0)[0]["edit"]["changes"][URI], edits);

    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": URI}}));
    assert_eq!(editor.receive()["params"], json!({"uri": URI, "diagnostics": []}));
    assert_eq!(editor.exit_status(), Some(1));
}

#[test]
fn bad_messages_get_an_error_and_never_end_it() {
    let mut early = Editor::new();
    assert_eq!(early.request("shutdown", Value::Null)["error"]["code"], -32002);
    assert_eq!(early.exit_status(), Some(1));

    let (mut editor, _) = Editor::with(CIRCLE);
    let deep = "[".repeat(10_000);
    let bodies: [(&[u8], i32); 8] = [
        (b"{\"id\": 1, ", -32700),
        (b"", -32700),
        (b"\"\xff\"", -32700),
        (deep.as_bytes(), -32700),
        (b"[1, \"shutdown\"]", -32600),
        (b"{\"id\": 3}", -32600),
        (b"{\"id\": 1.5, \"method\": \"shutdown\"}", -32600),
        (b"{\"id\": \"a\", \"method\": \"what\"}", -32601),
    ];
    for (body, code) in bodies {
        editor.send(body);
        assert_eq!(editor.receive()["error"]["code"], code, "{}", body.escape_ascii());
    }
    for header in ["Content-Length: many", "Content-Length: 99999999999999", "Content-Type: text", "nonsense"] {
        editor.write(format!("{header}\r\n\r\n{{\"id\": 1}}").as_bytes());
        assert_eq!(editor.receive()["error"]["code"], -32700, "{header}");
        assert_eq!(editor.ask("hover", 3, 0)["range"], range(3, 0, 5));
    }
    let elsewhere = json!({"textDocument": {"uri": "file:///other.hp67"}, "position": {"line": 0, "character": 0}});
    for params in [elsewhere, json!({"textDocument": {"uri": URI}, "position": {"line": -1}}), json!(5)] {
        assert_eq!(editor.request("textDocument/hover", params)["error"]["code"], -32602);
    }
    editor.notify("textDocument/didChange", json!({"textDocument": {"uri": URI}, "contentChanges": 5}));
    assert_eq!(editor.receive()["method"], "window/logMessage");
    assert_eq!(editor.ask("hover", 900, usize::MAX), Value::Null);

    let huge = json!([{"text": ";".repeat(5 << 20)}]);
    editor.notify("textDocument/didChange", json!({"textDocument": {"uri": URI}, "contentChanges": huge}));
    assert_eq!(
        each(&editor.receive()["params"]["diagnostics"], "message"),
        ["the text is larger than the limit of 4 MiB"]
    );
    editor.request("shutdown", Value::Null);
    assert_eq!(editor.exit_status(), Some(0));
}
