//! What physical keys do to a player, and when each gets its turn. No press is lost.

use std::path::PathBuf;
use std::time::Duration;

use hp67_compiler::{CardFile, Input, Stroke};
use hp67_machine::{Activity, Instruction, Key, Meaning, Mode, PhysicalKey, Prefix, PrintMode, Side};
use serde::{Deserialize, Serialize};

use super::watcher::{Goal, News};
use super::{Message, Player, State};
use crate::session::AtHand;

/// An input that has not had its turn yet.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Waiting {
    Line(Vec<Stroke>),
    Card(PathBuf, Box<CardFile>),
    Side(Box<Side>),
    Touch(Touch),
}

/// Something done at the faceplate that cannot wait for a program to stop.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Touch {
    Down(PhysicalKey),
    Up(PhysicalKey),
    BlankCard,
}

impl Player {
    /// What a key would do if it went down now.
    pub fn meaning(&self, key: PhysicalKey) -> Meaning {
        match self.state() {
            _ if self.can_skip_review() => Prefix::default().then(key),
            _ if self.clock.review.is_some() => Meaning::Interruption,
            State::Halted => Prefix::default().then(key),
            _ => self.calculator().meaning(key),
        }
    }

    /// Where the user last put the PRGM-RUN switch, even if the calculator has not noticed yet.
    pub fn switch(&self) -> Mode {
        let mut moves = self.waiting_keys().filter_map(|key| if let Key::Switch(to) = key { Some(to) } else { None });
        moves.next_back().unwrap_or(self.calculator().switch())
    }

    /// The same for the print switch.
    pub fn print_switch(&self) -> PrintMode {
        let mut moves =
            self.waiting_keys().filter_map(|key| if let Key::PrintSwitch(to) = key { Some(to) } else { None });
        moves.next_back().unwrap_or(self.calculator().print_mode())
    }

    /// Whether the HP-67 holds a value on the display in place of printing it.
    pub fn is_reviewing(&self) -> bool {
        self.clock.review.is_some()
    }

    /// Takes the finger off the keyboard, for when the release of a key can no longer come.
    pub(super) fn let_go(&mut self) {
        let model = self.calculator().model();
        self.waiting.retain(|waiting| match waiting {
            Waiting::Touch(Touch::Down(key) | Touch::Up(key)) => key.model() == model,
            _ => true,
        });
        let down = self.waiting.iter().fold(self.held_key(), |down, waiting| match *waiting {
            Waiting::Touch(Touch::Down(key)) => Some(key),
            Waiting::Touch(Touch::Up(key)) if down == Some(key) => None,
            _ => down,
        });
        self.waiting.extend(down.map(|key| Waiting::Touch(Touch::Up(key))));
    }

    /// Whether anything waits but the release of a key.
    pub(super) fn has_input_waiting(&self) -> bool {
        self.waiting.iter().any(|waiting| !matches!(waiting, Waiting::Touch(Touch::Up(_))))
    }

    fn waiting_keys(&self) -> impl DoubleEndedIterator<Item = Key> {
        let strokes = self.waiting.iter().flat_map(|waiting| match waiting {
            Waiting::Line(strokes) => &strokes[..],
            _ => &[],
        });
        strokes.filter_map(Stroke::key)
    }

    /// The next line, if nothing waits before it. A card is put at hand for it.
    pub(super) fn next_line(&mut self) -> Option<Vec<Stroke>> {
        // One that PRGM mode refuses must not stay there, to be taken for the next.
        let is_taken = self.calculator().mode() == Mode::Run;
        let cards = self.debugger.session.cards_mut();
        match self.waiting.pop_front()? {
            Waiting::Line(strokes) => Some(strokes),
            Waiting::Card(name, card) => {
                if is_taken {
                    cards.whole.put_on_top(AtHand::File(name, card));
                }
                Some(vec![Input::Card.into()])
            }
            Waiting::Side(side) => {
                if is_taken {
                    cards.sides.put_on_top(*side);
                }
                Some(vec![Input::Side.into()])
            }
            touch @ Waiting::Touch(_) => {
                self.waiting.push_front(touch);
                None
            }
        }
    }

    /// Gives the next touch its turn, if it is due.
    pub(super) fn take_touch(&mut self, now: Duration) -> Option<News> {
        let (at, touch) = self.due_touch()?;
        // A press over a key that is still down lets that one up first.
        if let (Touch::Down(_), Some(held)) = (touch, self.held_key()) {
            return Some(self.key_up(held, now));
        }
        self.waiting.remove(at);
        Some(match touch {
            Touch::Down(key) => self.key_down(key),
            Touch::Up(key) => self.key_up(key, now),
            Touch::BlankCard => self.debugger.insert_blank_card(),
        })
    }

    /// A touch waits for the lines before it, unless those wait themselves.
    pub(super) fn due_touch(&self) -> Option<(usize, Touch)> {
        let (at, touch) = self.waiting.iter().enumerate().find_map(|(at, waiting)| match waiting {
            Waiting::Touch(touch) => Some((at, *touch)),
            _ => None,
        })?;
        let is_due = match (self.state(), self.calculator().activity()) {
            _ if self.clock.review.is_some() || self.held_key().is_some() => true,
            (State::Busy, Activity::Running) if self.clock.skips_reviews => false,
            (_, Activity::Running | Activity::WritingData) => true,
            (State::Busy, Activity::Idle) => false,
            _ => at == 0,
        };
        is_due.then_some((at, touch))
    }

    fn held_key(&self) -> Option<PhysicalKey> {
        self.clock.review.as_ref().and_then(|review| review.held_by()).or(self.calculator().held_key())
    }

    fn key_down(&mut self, key: PhysicalKey) -> News {
        self.clock.pause_ends = None;
        if let Some(review) = &mut self.clock.review {
            review.key_down(key);
            return if self.calculator().activity() == Activity::Idle { News::default() } else { self.stop_by_key() };
        }
        match (self.state(), self.meaning(key)) {
            (State::Halted, Meaning::Key(Key::SingleStep)) => self.debugger.aim_at(Goal::OneStep),
            (State::Halted, Meaning::Key(Key::Instruction(Instruction::RunStop))) => self.debugger.aim_at(Goal::End),
            (State::Halted, _) => {
                self.debugger.stop();
                return self.debugger.key_down(key);
            }
            _ if self.calculator().activity() == Activity::Running => return self.stop_by_key(),
            _ => return self.debugger.key_down(key),
        }
        News::default()
    }

    fn key_up(&mut self, key: PhysicalKey, now: Duration) -> News {
        if let Some(review) = &mut self.clock.review {
            review.key_up(key, now);
        }
        self.debugger.session.key_up(key);
        News::default()
    }

    fn stop_by_key(&mut self) -> News {
        self.clock.step_ends = None;
        self.debugger.stop();
        News { message: Some(Message::Stopped(self.calculator().counter())), ..News::default() }
    }
}
