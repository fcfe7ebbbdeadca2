//! The `hp67` command. `docs/architecture.md` says which module does what.

mod arguments;
mod commands;
mod failure;
mod files;
mod play;
mod remedies;
mod reply;
mod words;

use std::process::ExitCode;

fn main() -> ExitCode {
    match arguments::parse().and_then(commands::dispatch) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
