//! Holds what a line of keys puts out against what it should, as it comes. Every verdict on an example is made here.

use hp67_machine::{Calculator, Event, Instruction, Location, Number};

use super::exchange::{Exchange, Expected};
use super::figure::Figure;
use crate::Notice;
use crate::session::line::Line;

/// How far one exchange has come true. It ends at the first difference.
#[derive(Clone, Debug, Default)]
pub struct Comparison {
    /// How many of the expectations have come true.
    pub matched: usize,
    pub difference: Option<Difference>,
}

/// What came in place of the expectation that was due.
#[derive(Clone, Debug, Hash)]
pub enum Difference {
    /// Another line, or one too many.
    Line(Line),
    /// Another figure, in a page's words.
    Figure(String),
    Nothing,
    /// A page has a number in square brackets that no pause took, so it may have been meant as a result.
    KeysLeftOver,
}

impl Comparison {
    pub fn is_right(&self) -> bool {
        self.difference.is_none()
    }

    /// Takes something that was put out while the keys were at work.
    pub fn see(&mut self, exchange: &Exchange, event: &Event) {
        if !self.is_right() {
            return;
        }
        match &exchange.expected {
            Expected::Figures(figures) => self.see_passing_figure(figures, event),
            Expected::Lines(lines) if lines.is_empty() || exchange.has_only_registers() => {}
            Expected::Lines(lines) => {
                if let Some(found) = Line::of(event.clone()) {
                    self.see_line(lines, found);
                }
            }
        }
    }

    pub fn see_notice(&mut self, exchange: &Exchange, notice: Notice) {
        let is_of_page = matches!(exchange.expected, Expected::Figures(_));
        if self.is_right() && is_of_page && notice == Notice::KeysLeftOver {
            self.difference = Some(Difference::KeysLeftOver);
        }
    }

    /// Ends an exchange whose keys have all been pressed.
    pub fn close(&mut self, exchange: &Exchange, calculator: &Calculator) {
        if !self.is_right() || exchange.expectations() == 0 {
            return;
        }
        match &exchange.expected {
            Expected::Figures(figures) => self.see_display(figures, calculator),
            Expected::Lines(lines) => {
                for found in exchange.closing_lines(calculator) {
                    if self.is_right() {
                        self.see_line(lines, found);
                    }
                }
            }
        }
        if self.matched < exchange.expectations() {
            self.break_off();
        }
    }

    /// Ends an exchange whose keys did not come to their end.
    pub fn break_off(&mut self) {
        self.difference.get_or_insert(Difference::Nothing);
    }

    fn see_line(&mut self, lines: &[(usize, Line)], found: Line) {
        match lines.get(self.matched) {
            Some((_, due)) if due.matches(&found) => self.matched += 1,
            _ => self.difference = Some(Difference::Line(found)),
        }
    }

    /// A page's figures are the values shown in passing, in order, but a last one without `***` is the final display.
    fn is_display_due(&self, figures: &[(usize, Figure)]) -> bool {
        matches!(&figures[self.matched..], [(_, last)] if !last.is_printed)
    }

    fn see_passing_figure(&mut self, figures: &[(usize, Figure)], event: &Event) {
        let Event::Shown { by, value, readout, .. } = event else { return };
        let Some((_, due)) = figures.get(self.matched).filter(|_| !self.is_display_due(figures)) else { return };
        // A page need not mention what is only paused on.
        let may_be_left_out = *by == Instruction::Pause;
        if due.matches(Some(*value)) {
            self.matched += 1;
        } else if !may_be_left_out {
            self.difference = Some(Difference::Figure(format!("{} ***", readout.trimmed())));
        }
    }

    fn see_display(&mut self, figures: &[(usize, Figure)], calculator: &Calculator) {
        let Some((_, due)) = figures.get(self.matched) else { return };
        let value = calculator.error().is_none().then(|| calculator.get(Location::X));
        if !self.is_display_due(figures) {
            let found = format!("{} on the display, and nothing printed", calculator.display().trimmed());
            self.difference = Some(Difference::Figure(found));
        } else if due.matches(value) {
            self.matched += 1;
        } else {
            self.difference = Some(Difference::Figure(calculator.display().trimmed().into()));
        }
    }
}

impl Exchange {
    /// The lines for a calculator that has stopped. Of the registers, it has those that the exchange names.
    pub fn closing_lines(&self, calculator: &Calculator) -> Vec<Line> {
        let mut named = self.named_registers();
        // The whole stack is the mark of `--state`, which leaves out only the registers that are zero.
        if Location::STACK.iter().all(|level| named.contains(level)) {
            let is_new = |location: &Location| !named.contains(location) && calculator.get(*location) != Number::ZERO;
            let new: Vec<Location> = Location::all().filter(is_new).collect();
            named.extend(new);
        }
        let display = (!self.has_only_registers()).then(|| Line::display(calculator));
        display.into_iter().chain(named.into_iter().map(|location| Line::register(calculator, location))).collect()
    }

    fn named_registers(&self) -> Vec<Location> {
        let Expected::Lines(lines) = &self.expected else { return Vec::new() };
        let register = |(_, line): &(usize, Line)| if let Line::Register(name, _) = line { Some(*name) } else { None };
        lines.iter().filter_map(register).collect()
    }
}
