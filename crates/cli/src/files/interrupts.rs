//! An interrupt waits until the files that are being written are whole, and no temporary one is left.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

static WRITING: Mutex<()> = Mutex::new(());
static CLEAN_UP: OnceLock<fn()> = OnceLock::new();

/// Has a signal do this before it ends the process, with nothing more written to standard output.
pub fn clean_up_with(clean_up: fn()) {
    let _ = CLEAN_UP.set(clean_up);
    watch();
}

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
                let cleaned_up = CLEAN_UP.get().map(|clean_up| {
                    let no_more_output = std::io::stdout().lock();
                    clean_up();
                    no_more_output
                });
                let _ = ending.thread_unblock().and_then(|()| raise(signal)).and_then(|()| ending.thread_block());
                // The signal is one that is ignored, but there is no going on after the clean-up.
                if cleaned_up.is_some() {
                    std::process::exit(128 + signal as i32);
                }
            }
        });
    });
}
