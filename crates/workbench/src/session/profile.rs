//! Where the time of a run goes.

use std::collections::BTreeMap;
use std::time::Duration;

use hp67_compiler::Routine;
use hp67_machine::{Activity, Calculator, Code, RealTime, Step};

use super::observer::Executed;

/// How often each step and each routine ran, and how long a real HP-67 would have taken.
#[derive(Debug, Default)]
pub struct Profile {
    /// A step can hold several instructions in turn, through editing and cards.
    steps: BTreeMap<(Step, Code), Tally>,
    total: RealTime,
}

#[derive(Debug, Default)]
struct Tally {
    count: u64,
    time: RealTime,
    /// The one that it belonged to when it first ran. Unused memory belongs to none.
    routine: Option<Routine>,
}

impl Profile {
    /// Takes what [`Observer::step`](crate::Observer::step) is given.
    pub fn count(&mut self, Executed { step, code, time }: Executed, after: &Calculator) {
        let tally = self.steps.entry((step, code)).or_insert_with(|| {
            let mut routines = Routine::all_of(after.program().codes()).into_iter();
            Tally { routine: routines.find(|routine| routine.steps().contains(&step.number())), ..Tally::default() }
        });
        tally.count += 1;
        tally.time += time;
        self.total += if after.activity() == Activity::Idle { time + RealTime::STOPPING } else { time };
    }

    /// The tables of steps and of routines, and the total in words.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![format!("{:14}{:>12}{:>12}", "step", "count", "seconds")];
        lines.extend(self.steps.iter().map(|((step, code), Tally { count, time, .. })| {
            format!("{step} {code:10}{count:12}{:12.2}", Duration::from(*time).as_secs_f64())
        }));
        lines.extend(self.routine_lines());
        let steps: u64 = self.steps.values().map(|tally| tally.count).sum();
        lines.push(format!("{steps} steps, about {} on a real HP-67", in_words(self.total.into())));
        lines
    }

    /// A routine's figures are those of its own steps, without the routines that it calls.
    fn routine_lines(&self) -> Vec<String> {
        let mut routines: Vec<(&Routine, u64, Duration)> = Vec::new();
        for Tally { count, time, routine } in self.steps.values() {
            let Some(routine) = routine else { continue };
            match routines.iter_mut().find(|(known, ..)| *known == routine) {
                Some((_, steps, sum)) => (*steps, *sum) = (*steps + count, *sum + Duration::from(*time)),
                None => routines.push((routine, *count, (*time).into())),
            }
        }
        let all: Duration = routines.iter().map(|(.., time)| time).sum();
        let rows = routines.iter().map(|(routine, steps, time)| {
            format!("{routine:14}{steps:12}{:12.2}{:7.0}%", time.as_secs_f64(), 100.0 * time.div_duration_f64(all))
        });
        [format!("{:14}{:>12}{:>12}{:>8}", "routine", "steps", "seconds", "time")].into_iter().chain(rows).collect()
    }
}

fn in_words(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let larger =
        [(86_400.0, "days"), (3_600.0, "hours"), (60.0, "minutes")].into_iter().find(|(unit, _)| seconds >= 2.0 * unit);
    let larger = larger.map(|(unit, name)| format!(" ({:.1} {name})", seconds / unit));
    format!("{seconds:.1} s{}", larger.unwrap_or_default())
}
