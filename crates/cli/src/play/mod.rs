//! `hp67 play`: the calculator in the terminal.
//!
//! The `debugger` runs the calculator and can go back; the `log` remembers what was pressed and printed. The `app` turns
//! typing and time into calls to them, and the `screen` draws it. Only this file and `terminal` touch the real world's
//! keyboard and clock.

mod app;
mod command;
mod debugger;
mod help;
mod log;
mod prompt;
mod screen;
mod terminal;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{self, Event, KeyEventKind};

use hp67_workbench::Remarks;

use self::app::App;
use self::terminal::FullScreen;
use crate::arguments::{MachineOptions, Pace};
use crate::failure::{Failure, Show};
use crate::session::Setup;

/// How often the screen is drawn while a program runs at full speed.
const FRAME: Duration = Duration::from_millis(40);

pub fn play(program: Option<PathBuf>, options: &MachineOptions, pace: Pace) -> Result<(), Failure> {
    let setup = Setup::new(program, options);
    let prepared = setup.prepare(Path::to_owned)?;
    prepared.warnings.iter().for_each(Remarks::show);
    let mut app = App::new(setup, prepared, options, pace);
    Ok(run(&mut app, &mut FullScreen::enter()?)?)
}

fn run(app: &mut App, screen: &mut FullScreen) -> io::Result<()> {
    let has_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    while !app.has_quit {
        let frame_start = Instant::now();
        let mut rest = app.tick(frame_start);
        while rest.is_zero() && frame_start.elapsed() < FRAME {
            rest = app.tick(Instant::now());
        }
        screen.terminal.draw(|frame| screen::draw(frame, app, has_colour))?;
        if event::poll(rest)?
            && let Event::Key(key) = event::read()?
            && key.kind != KeyEventKind::Release
        {
            app.press(key);
        }
    }
    Ok(())
}
