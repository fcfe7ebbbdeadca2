//! The values that a program's source labels, with a comment such as `; shows: height in m`.

use hp67_compiler::text::printable;
use hp67_machine::{Instruction, Step};

use crate::session::Session;

const MARK: &str = "shows:";

/// A value that `PAUSE` or `PRTX` puts out, with what it means.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figure {
    /// What the comment calls it.
    pub label: String,
    /// As the display had it last, or nothing if it has not come yet in this turn.
    pub value: String,
    /// The display holds it now.
    pub is_current: bool,
}

/// The latest value for each label.
#[derive(Clone, Default)]
pub struct Figures {
    /// Labels with their values, in the order in which they came.
    values: Vec<(String, String)>,
    /// The label of the last value that was put out, if it had one.
    last: Option<String>,
}

impl Figures {
    /// One for each label, in the order of the steps. `is_held` says that the last value is still on the display.
    pub fn all(&self, session: &Session, is_held: bool) -> Vec<Figure> {
        let mut figures: Vec<Figure> = Vec::new();
        for label in session.calculator().program().numbered_codes().filter_map(|(step, _)| label_at(step, session)) {
            if figures.iter().all(|known| known.label != label) {
                let shown = self.values.iter().find(|(shown, _)| *shown == label);
                let value = shown.map(|(_, value)| value.clone()).unwrap_or_default();
                figures.push(Figure { is_current: is_held && self.last.as_ref() == Some(&label), label, value });
            }
        }
        figures
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// This step has just put something out. One subroutine may show several things, so a step without a label takes
    /// that of the nearest call that has one.
    pub fn note(&mut self, step: Step, session: &Session) {
        let calculator = session.calculator();
        let shows_x =
            matches!(calculator.program().code(step).instruction(), Some(Instruction::Pause | Instruction::PrintX));
        let mut places = [step].into_iter().chain(calculator.pending_calls());
        self.last = places.find_map(|step| label_at(step, session)).filter(|_| shows_x);
        if let Some(label) = &self.last {
            // What followed this label the last time belongs to an earlier turn.
            let earlier = self.values.iter().take_while(|(shown, _)| shown != label).count();
            self.values.truncate(earlier);
            self.values.push((label.clone(), calculator.display().trimmed().into()));
        }
    }
}

fn label_at(step: Step, session: &Session) -> Option<String> {
    let instruction = session.calculator().program().code(step).instruction()?;
    if !matches!(instruction, Instruction::Pause | Instruction::PrintX | Instruction::GoSub(_)) {
        return None;
    }
    let remark = session.lettering().origins.get(step)?.remark();
    let label = remark.strip_prefix(MARK)?.trim();
    (!label.is_empty()).then(|| printable(label).into())
}
