//! Messages on a stream.
//!
//! lsp-server's own reader ends at the first faulty message, and sets aside as much memory as any header asks for.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

use crate::files::MOST_BYTES;

/// Enough for the largest file, even if JSON takes six bytes for each of its own.
const LONGEST_BODY: usize = 8 * MOST_BYTES;
/// Of a longer line only the end is kept, where the next header may be.
const LONGEST_LINE: usize = 1024;
const LENGTH: &str = "content-length:";

/// What came in place of a message.
pub struct BadMessage {
    id: Value,
    code: ErrorCode,
    why: String,
}

impl BadMessage {
    fn unreadable(why: String) -> Self {
        Self { id: Value::Null, code: ErrorCode::ParseError, why }
    }

    /// The error in reply. lsp-server cannot write one whose id is not known.
    pub fn write(&self, output: &mut impl Write) -> io::Result<()> {
        let error = json!({"code": self.code as i32, "message": self.why});
        let body = json!({"jsonrpc": "2.0", "id": self.id, "error": error}).to_string();
        write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        output.flush()
    }
}

/// The next message, unless the input has ended.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Result<Message, BadMessage>>> {
    let Some(length) = read_header(input)? else { return Ok(None) };
    // The body of a refused header is passed over in the search for the next.
    let Some(length) = length.parse::<usize>().ok().filter(|&length| length <= LONGEST_BODY) else {
        let why = format!("a message needs a Content-Length of at most {LONGEST_BODY} bytes");
        return Ok(Some(Err(BadMessage::unreadable(why))));
    };
    let mut body = Vec::new();
    let is_whole = input.take(length as u64).read_to_end(&mut body)? == length;
    Ok(is_whole.then(|| parse(&body)))
}

/// What a header gives as the length, which may be nothing. The rest of an earlier message may stand before it.
fn read_header(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let (mut length, mut has_begun) = (String::new(), false);
    while let Some(line) = read_line(input)? {
        if line.is_empty() && has_begun {
            return Ok(Some(length));
        }
        has_begun |= !line.is_empty();
        if let Some((_, value)) = line.rsplit_once(LENGTH) {
            length = value.trim().into();
        }
    }
    Ok(None)
}

/// In small letters, and without outer blanks.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    while !line.ends_with(b"\n") {
        line.drain(..line.len().saturating_sub(LONGEST_LINE));
        if input.take(LONGEST_LINE as u64).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
    }
    Ok(Some(String::from_utf8_lossy(&line).trim().to_ascii_lowercase()))
}

fn parse(body: &[u8]) -> Result<Message, BadMessage> {
    let value: Value =
        serde_json::from_slice(body).map_err(|error| BadMessage::unreadable(format!("this is not JSON: {error}")))?;
    let (id, is_object) = (value.get("id").cloned(), value.is_object());
    match serde_json::from_value(value) {
        // A request whose id cannot be used would pass for a notification, and get no reply.
        Ok(Message::Notification(_)) if id.is_some() => {}
        Ok(message) if is_object => return Ok(message),
        _ => {}
    }
    Err(BadMessage {
        id: id.filter(|id| id.is_number() || id.is_string()).unwrap_or_default(),
        code: ErrorCode::InvalidRequest,
        why: "a message is an object with a `method`, and a request's `id` is a string or a 32-bit integer".into(),
    })
}
