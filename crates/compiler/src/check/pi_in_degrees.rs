//! A multiple of π as an angle in degrees. Where the text states no mode, the program has probably lost its `RAD`.

use hp67_analysis::Analysis;
use hp67_machine::{AngleMode, Instruction, Program, Step};

use super::finding::Finding;
use crate::{Compiled, Diagnostic, Lint, Remedy};

/// What is known of the mode that a program starts in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StartingAngle {
    Degrees,
    /// Nothing states it, so that it would be degrees.
    Unstated,
    /// It is another, or the steps are checked without their card.
    Other,
}

impl StartingAngle {
    pub fn of(compiled: &Compiled) -> Self {
        match compiled.card.settings.angle {
            AngleMode::Degrees if compiled.origins.states_angle => Self::Degrees,
            AngleMode::Degrees => Self::Unstated,
            _ => Self::Other,
        }
    }
}

pub(super) fn check(analysis: &Analysis, start: StartingAngle) -> Vec<Finding> {
    let program = analysis.flow().program();
    let findings = analysis.pi_as_angle().iter().filter_map(|found| {
        let warning = |ending| Diagnostic::warning(Lint::PiInDegrees, message(program, found.step, ending));
        let warning = match start {
            _ if found.is_in_own_degrees => warning(" after `DEG`").with_help("an angle with π in it needs `RAD`"),
            StartingAngle::Degrees => {
                warning(" while the mode is degrees").with_help("it may need `RAD` or `@angle RAD`")
            }
            StartingAngle::Unstated => {
                warning(UNSTATED).with_help("it does not run like this").with_remedy(Remedy::NameAngle)
            }
            StartingAngle::Other => return None,
        };
        Some((found.step, warning))
    });
    findings.collect()
}

const UNSTATED: &str = ", and nothing states the angle mode";

fn message(program: &Program, step: Step, ending: &str) -> String {
    format!("step {step}: a multiple of π goes into `{}`{ending}", program.code(step))
}

impl Compiled {
    /// The same program, stated to start in this mode if one is given.
    #[must_use]
    pub fn with_angle(mut self, angle: impl Into<Option<AngleMode>>) -> Self {
        if let Some(angle) = angle.into() {
            (self.card.settings.angle, self.origins.states_angle) = (angle, true);
        }
        self
    }

    /// Refuses a program that must not run, or go on a card, before its angle mode is stated. Text exports drop the mode,
    /// and in degrees a multiple of π gives a wrong result that looks like a right one.
    pub fn check_angle(&self) -> Result<(), Diagnostic> {
        let is_unstated = StartingAngle::of(self) == StartingAngle::Unstated;
        let Some(step) = is_unstated.then(|| self.pi_in_starting_mode()).flatten() else { return Ok(()) };
        let error = Diagnostic::error(message(&self.card.program, step, UNSTATED));
        Err(error
            .with_help("it was probably written for radians, which a card carries and a text may lose")
            .with_remedy(Remedy::NameAngle))
    }

    /// The first step that takes a multiple of π as an angle in the mode that the program starts in.
    pub(crate) fn pi_in_starting_mode(&self) -> Option<Step> {
        // Most programs are spared the analysis.
        let analysis = self.card.program.contains(Instruction::Pi).then(|| Analysis::of(&self.card.program))?;
        analysis.pi_as_angle().iter().find(|found| !found.is_in_own_degrees).map(|found| found.step)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::finding::warned_steps;

    fn warned(source: &str) -> Vec<usize> {
        warned_steps(|analysis| check(analysis, StartingAngle::Degrees), source)
    }

    #[test]
    fn a_multiple_is_followed_through_registers_calls_and_keys() {
        assert_eq!(warned("LBL A 23 / FRAC 2 * PI * SIN RTN"), [10]);
        assert_eq!(warned("LBL A PI 4 / STO 1 GSB 1 RTN LBL 1 RCL 1 RCL 2 + 1 ->R RTN"), [13]);
        assert_eq!(warned("LBL A PI 2 * STO 1 RTN LBL B RCL 1 * COS RTN"), [10]);
        assert_eq!(warned("LBL A RAD DEG PI TAN RTN"), [5]);
    }

    #[test]
    fn radians_and_other_uses_of_pi_are_not_doubted() {
        for steps in [
            "RAD PI * SIN",
            "RAD RTN LBL B PI * SIN",
            "180 * PI / SIN",
            "PI * R->D SIN",
            "SIN PI *",
            "X=0? PI SIN",
            "PI + SIN",
        ] {
            assert_eq!(warned(&format!("LBL A {steps} RTN")), [0; 0], "{steps}");
        }
    }

    #[test]
    fn only_an_unstated_mode_is_refused() {
        let runs = |source: &str| crate::compile(source).into_result().unwrap().check_angle().is_ok();
        assert_eq!(
            ["PI * SIN", "@angle DEG\nPI * SIN", "@angle RAD\nPI * SIN", "DEG PI * SIN"].map(runs),
            [false, true, true, true]
        );
    }
}
