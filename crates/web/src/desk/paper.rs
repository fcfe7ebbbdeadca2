//! The tape, which outlasts the players that print on it.

use hp67_workbench::player::Player;

#[derive(Default)]
pub struct Paper {
    /// What earlier players printed, oldest first.
    earlier: Vec<String>,
    /// How many of the present player's first lines are torn off, or are among the earlier ones.
    hidden: usize,
}

impl Paper {
    /// The lines that are carried over to another player, or through a reload.
    pub const MOST_KEPT: usize = 2_000;

    /// These lines, and then whatever the player prints from now on.
    pub fn new(earlier: Vec<String>, player: &Player) -> Self {
        Self { earlier, hidden: player.paper().count() }
    }

    /// At most so many of the newest lines, oldest first.
    pub fn last(&self, count: usize, player: &Player) -> Vec<String> {
        let own = player.paper().take(count.saturating_add(self.hidden)).count().saturating_sub(self.hidden);
        let lines = player.paper().take(own).chain(self.earlier.iter().rev().map(String::as_str));
        let mut lines: Vec<_> = lines.take(count).map(String::from).collect();
        lines.reverse();
        lines
    }

    pub fn text(&self, player: &Player) -> String {
        self.last(usize::MAX, player).iter().map(|line| format!("{line}\n")).collect()
    }
}
