//! An interrupt waits until the files that are being written are whole, and no temporary one is left.

use std::sync::{Mutex, MutexGuard, PoisonError};

static WRITING: Mutex<()> = Mutex::new(());

/// Holds off interrupts, and other writers, for as long as the guard lives.
pub fn hold() -> MutexGuard<'static, ()> {
    watch();
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Hands the signals that end a process to a thread that waits for any writing. Threads that are already running still
/// take them at once, so a command that writes while it has several must call this before it starts them.
pub fn watch() {
    #[cfg(unix)]
    static WATCHED: std::sync::Once = std::sync::Once::new();
    #[cfg(unix)]
    WATCHED.call_once(|| {
        use nix::sys::signal::{SigSet, Signal, raise};
        let ending = SigSet::from_iter([Signal::SIGHUP, Signal::SIGINT, Signal::SIGQUIT, Signal::SIGTERM]);
        // With the signal for a file that is too large blocked, the write fails in its place.
        let _ = (ending | Signal::SIGXFSZ).thread_block();
        // The signal is raised again, not handled, so that it ends the process or is ignored just as it would have been.
        std::thread::spawn(move || {
            while let Ok(signal) = ending.wait() {
                let _no_writing = hold();
                let _ = ending.thread_unblock().and_then(|()| raise(signal)).and_then(|()| ending.thread_block());
            }
        });
    });
}
