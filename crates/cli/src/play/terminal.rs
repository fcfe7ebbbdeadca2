//! Taking over the terminal, and giving it back however the process ends.

use std::io;

use crossterm::{cursor, execute};
use ratatui::DefaultTerminal;

pub struct FullScreen {
    pub terminal: DefaultTerminal,
}

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        #[cfg(unix)]
        restore_on_signals()?;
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

/// On a thread of its own, because the main one may never come back from reading a terminal that has hung up.
#[cfg(unix)]
fn restore_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    use crate::files::interrupts;
    interrupts::watch();
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        for signal in signals.forever() {
            let _no_more_writing = interrupts::hold();
            let _no_more_drawing = io::stdout().lock();
            restore();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}
