//! `hp67 play`, and what else differs on a terminal, through a real pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::games::FIRST_GAME;
use crate::{Folder, HP67};

/// Only a test that has already failed waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Terminal {
    fn play(folder: &Folder, program: &str) -> Self {
        let mut terminal = Self::run(folder, &["play", program]);
        terminal.expect("", "Ctrl-D quit");
        terminal
    }

    fn run(folder: &Folder, arguments: &[&str]) -> Self {
        let pair = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() }).unwrap();
        let mut command = CommandBuilder::new(HP67);
        command.args(arguments);
        command.cwd(folder.path("."));
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        let parser = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        Self { child, master: pair.master, keyboard, output, parser }
    }

    fn wait_until(&mut self, what: &str, holds: impl Fn(&vt100::Screen) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self.parser.screen()) {
            let bytes = self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            self.parser.process(&bytes.unwrap_or_else(|_| panic!("no {what} on\n{}", self.parser.screen().contents())));
        }
    }

    fn expect(&mut self, typed: &str, shown: &str) {
        self.keyboard.write_all(typed.as_bytes()).unwrap();
        self.wait_until(shown, |screen| screen.contents().contains(shown));
    }

    /// Returns whether the process succeeded.
    fn assert_restored(mut self) -> bool {
        self.wait_until("end", |screen| !screen.alternate_screen() && !screen.hide_cursor());
        let succeeded = self.child.wait().unwrap().success();
        let modes = format!("{:?}", self.master.get_termios().unwrap().local_flags);
        assert!(modes.contains("ICANON"), "{modes}");
        succeeded
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}

#[test]
fn super_bagels_is_played_to_a_win() {
    let folder = Folder::new();
    let mut terminal = Terminal::play(&folder, "super-bagels");
    let answers = ["4.5", "11.3214  ***", "2.3015  ***", "21.5234  ***", "30.5203  ***", "30.5223  ***", " 6.  ***"];
    for (keys, answer) in FIRST_GAME.into_iter().zip(answers) {
        terminal.expect(&format!("{keys}\r"), answer);
    }
    terminal.expect(":transcript won.transcript\r", "Wrote won.transcript");
    terminal.expect("\x04", "");
    assert!(terminal.assert_restored());
    folder.hp67(&["test", "won.transcript"]).ends(0, "1 passed");
}

#[test]
fn an_endless_program_can_be_stopped_and_a_signal_restores_the_terminal() {
    let folder = Folder::with(&[("loop.hp67", "LBL A GTO A")]);
    let mut terminal = Terminal::play(&folder, "loop.hp67");
    terminal.expect("A\r", "running");
    terminal.expect("\x03", "Stopped at step");
    terminal.expect("R/S\r", "running");
    let process = terminal.child.process_id().unwrap();
    assert!(
        std::process::Command::new("sh").args(["-c", &format!("kill -TERM {process}")]).status().unwrap().success()
    );
    assert!(!terminal.assert_restored());
}

#[test]
fn repair_shows_the_best_few_by_place_and_counts_the_rest() {
    let folder = Folder::with(&[("p.hp67", "LBL A 2 - RTN"), ("a.transcript", "hp67 transcript 1\n> 0 A\n= 2.00\n")]);
    let arguments = ["repair", "p.hp67", "a.transcript"];
    let mut terminal = Terminal::run(&folder, &arguments);
    terminal.parser = vt100::Parser::new(100.try_into().unwrap(), 200.try_into().unwrap(), 0);
    terminal.wait_until("advice", |screen| screen.contents().contains("To choose among"));
    let brief = terminal.parser.screen().contents();
    assert!(brief.contains("  1. step 003: - should be +"), "{brief}");
    let number_on = |line: &str| line.split([' ', '.']).find(|word| !word.is_empty())?.parse::<usize>().ok();
    let counted: usize = brief.lines().filter(|line| line.contains(" more ")).filter_map(number_on).sum();
    let shown = brief.lines().filter(|line| line.contains(": ")).filter_map(number_on).count();
    assert!(counted > 0 && shown + counted == folder.hp67(&arguments).ok().lines().count(), "{brief}");
}

#[test]
fn a_long_table_shows_its_progress() {
    let folder = Folder::with(&[("loop.hp67", "LBL A GTO A")]);
    let arguments = ["table", "loop.hp67", "--for", "x=1..1000000", "--keys", "{x} A", "--count"];
    let has_advanced = |screen: &vt100::Screen| {
        let shown = screen.contents();
        shown.contains(" of 1,000,000 rows") && !shown.contains(" 0 of")
    };
    Terminal::run(&folder, &arguments).wait_until("progress", has_advanced);

    let endless = [&arguments[..], &["--max-steps", "1000000000000"]].concat();
    Terminal::run(&folder, &endless).expect("", " 0 of 1,000,000 rows");
}

#[test]
fn a_long_paste_is_taken_whole_and_in_order() {
    let folder = Folder::with(&[("loop.hp67", "LBL A GTO A")]);
    let mut terminal = Terminal::play(&folder, "loop.hp67");
    terminal.expect(&("1 +\r".repeat(700) + ":transcript sum\r"), "Wrote sum");
    assert!(folder.read("sum").ends_with("= 700.00\n"));
    terminal.expect("A\r", "running");
    terminal.expect(&("1 +\r".repeat(700) + "\x03"), "Stopped at step");
    terminal.expect("\x04", "");
    assert!(terminal.assert_restored());
}

#[test]
fn import_asks_about_each_marked_step_and_keeps_each_answer() {
    let text = format!("{}005 SIN 43\n006 TAN 42\n", crate::importing::DAMAGED);
    let folder = Folder::with(&[("scan.txt", &text)]);
    let mut terminal = Terminal::run(&folder, &["import", "scan.txt", "-o", "p.hp67"]);
    terminal.expect("", "Step 003, read as: 003 SIN 42");
    terminal.expect("k\r", "Step 005");
    terminal.expect("", "Step 003 is now: COS");
    assert!(folder.read("p.hp67").contains("003 COS\n"));
    terminal.expect("\r", "Step 006");
    terminal.expect("cosine\r", "`cosine` is not one step");
    terminal.expect("sto 2\r", "2 settled, 1 left to check");
    let source = folder.read("p.hp67");
    assert!(source.contains("005 ?? ") && source.ends_with("006 STO 2\n"), "{source}");
}
