//! `hp67 lsp`: the Language Server Protocol around the compiler's [`Manuscript`](hp67_compiler::authoring::Manuscript).
//!
//! | File | Job |
//! |---|---|
//! | `wire` | Reads and writes messages, and finds the next one after a broken one. |
//! | `server` | Keeps the open texts and the state of the conversation. |
//! | `answers` | Puts the compiler's answers in the protocol's words. |
//! | `positions` | Turns bytes into lines and UTF-16 units, and back. |

mod answers;
mod positions;
mod server;
mod wire;

use std::io;

use clap::Args;
use hp67_workbench::Remarks;
use lsp_server::Message;

use self::server::Server;
use crate::failure::{Failure, cause};
use crate::files::STANDARD_INPUT;

#[derive(Args)]
pub struct LspOptions {
    /// Changes nothing, but some editors always pass it.
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn serve() -> Result<(), Failure> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let unreadable = |error| Remarks::error(STANDARD_INPUT, format!("cannot read it: {}", cause(&error)));
    let mut server = Server::default();
    while let Some(received) = wire::read(&mut input).map_err(unreadable)? {
        match received {
            Err(fault) => fault.write(&mut output)?,
            // The protocol wants status 1 from a server that was not shut down first.
            Ok(Message::Notification(notice)) if notice.method == "exit" => {
                return Failure::verdict(server.is_shut_down(), Ok(()));
            }
            Ok(message) => server.take(message).into_iter().try_for_each(|reply| reply.write(&mut output))?,
        }
    }
    Ok(())
}
