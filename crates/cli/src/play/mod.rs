//! `hp67 play`: the workbench's player in the terminal.
//!
//! The `app` turns typing into the player's actions, and the `screen` draws it. Only this file and `terminal` touch the
//! real world's keyboard and clock.

mod app;
mod aside;
mod command;
mod completion;
mod help;
mod prompt;
mod screen;
mod terminal;
#[cfg(test)]
mod tests;

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyEventKind};
use hp67_workbench::Setup;
use hp67_workbench::player::{Pace, State};

use self::app::App;
use self::terminal::FullScreen;
use crate::failure::{Failure, Show};
use crate::files::{self, WrittenCards};

/// How often the screen is drawn while a program runs at full speed.
const FRAME: Duration = Duration::from_millis(40);
/// How long to wait for typing when nothing else is due.
const LONG: Duration = Duration::from_secs(60);
/// The shortest wait for typing. With none at all, crossterm does not look.
const GLANCE: Duration = Duration::from_micros(200);

pub fn play(setup: Setup, written_cards: Option<WrittenCards>, pace: Pace) -> Result<(), Failure> {
    let found = files::open(&setup)?;
    found.warnings.iter().for_each(Show::show);
    let mut app = App::new(setup, found, written_cards, pace);
    Ok(run(&mut app, &mut FullScreen::enter()?)?)
}

fn run(app: &mut App, screen: &mut FullScreen) -> io::Result<()> {
    let (has_colour, start) = (std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()), Instant::now());
    while !app.has_quit {
        let mut wait = work(app, start);
        screen.terminal.draw(|frame| screen::draw(frame, app, has_colour))?;
        // All that is waiting is taken before the next frame. Each pasted line has its effect before the next is read,
        // until one starts a program that goes on.
        let mut is_running = wait.is_zero();
        while !app.has_quit && event::poll(wait.max(GLANCE))? {
            if let Event::Key(key) = event::read()?
                && key.kind != KeyEventKind::Release
            {
                app.press(key);
                is_running = is_running && app.player.state() == State::Busy || work(app, start).is_zero();
            }
            wait = Duration::ZERO;
        }
    }
    Ok(())
}

/// Does what is due for at most a frame, and says how long nothing more will be.
fn work(app: &mut App, start: Instant) -> Duration {
    let end = start.elapsed() + FRAME;
    loop {
        let wait = app.tick(start.elapsed()).unwrap_or(LONG);
        if !wait.is_zero() || start.elapsed() >= end {
            return wait;
        }
    }
}
