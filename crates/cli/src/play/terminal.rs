//! Taking over the terminal, and giving it back however the process ends.

use std::io;

use crossterm::{cursor, execute};
use ratatui::DefaultTerminal;

use crate::files::interrupts;

pub struct FullScreen {
    pub terminal: DefaultTerminal,
}

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        interrupts::clean_up_with(restore);
        // This also installs a panic hook that restores the terminal before the message is printed.
        Ok(Self { terminal: ratatui::try_init().inspect_err(|_| restore())? })
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        // The panic hook has left the screen already. Leaving it again would move the cursor back over the message.
        if !std::thread::panicking() {
            restore();
        }
    }
}

/// A failure means that the terminal is gone.
fn restore() {
    let _ = ratatui::try_restore();
    let _ = execute!(io::stdout(), cursor::Show);
}
