//! What there is to say about the rows of a table. Each thing is said once, with how often it happened.

use super::plan::Table;
use crate::{Interruption, Notice};

/// The most that are spelt out.
const MOST_TOLD: usize = 10;

#[derive(Clone, Copy, Debug)]
pub(super) enum Incident {
    Notice(Notice),
    Interruption(Interruption),
}

impl Incident {
    /// A budget runs out at any step of the same loop, so the step makes no difference.
    fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::Notice(one), Self::Notice(other)) => one == other,
            (Self::Interruption(one), Self::Interruption(other)) => {
                std::mem::discriminant(&one) == std::mem::discriminant(&other)
            }
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Occurrences {
    incident: Incident,
    first_row: u64,
    last_row: u64,
    rows: u64,
}

/// The reasons for errors, the budgets that ran out, and the keys that did not have their effect.
#[derive(Clone, Debug, Default)]
pub struct Incidents(Vec<Occurrences>);

impl Incidents {
    pub(super) fn record(&mut self, incident: Incident, row: u64) {
        self.join(Occurrences { incident, first_row: row, last_row: row, rows: 1 });
    }

    /// Adds those of later rows.
    pub fn add(&mut self, later: &Self) {
        later.0.iter().for_each(|&occurrences| self.join(occurrences));
    }

    fn join(&mut self, later: Occurrences) {
        match self.0.iter_mut().find(|known| known.incident.is_like(later.incident)) {
            Some(known) if known.last_row == later.last_row => {}
            Some(known) => (known.last_row, known.rows) = (later.last_row, known.rows + later.rows),
            None => self.0.push(later),
        }
    }

    /// A sentence for each, which names the first row that it happened in.
    pub fn notes(&self, table: &Table) -> Vec<String> {
        let note = |occurrences: &Occurrences| {
            let others = match occurrences.rows - 1 {
                0 => String::new(),
                1 => " and 1 more row".into(),
                more => format!(" and {more} more rows"),
            };
            let what = match occurrences.incident {
                Incident::Notice(notice) => notice.to_string(),
                Incident::Interruption(why) => why.to_string(),
            };
            format!("{}{others}: {what}", table.inputs.describe(occurrences.first_row))
        };
        let untold = self.0.len().saturating_sub(MOST_TOLD);
        let rest = (untold > 0).then(|| format!("further notes are left out: {untold}"));
        self.0.iter().take(MOST_TOLD).map(note).chain(rest).collect()
    }
}
