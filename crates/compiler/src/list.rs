//! Writing a program out as text.

use hp67_machine::{Code, Flag, Instruction, Model, Settings, Step, UserKey};

use crate::compiled::one_line;
use crate::names::NamedStep;
use crate::shift;
use crate::text::printable;
use crate::{Compiled, Origin};

/// A way to write a program. All but `Codes` compile back to the same program, title and settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Our own source form.
    Plain,
    /// As the Museum of HP Calculators sets a listing.
    Museum,
    /// A sheet to key the program in from, with the model's shift keys and key codes.
    Keys(Model),
    /// Two hex digits a step, between blanks.
    Codes,
}

pub(crate) const MUSEUM_HEADING: &str = "LINE  KEYS";

impl Compiled {
    /// The program as text.
    pub fn list(&self, style: Style) -> String {
        let program = &self.card.program;
        if style == Style::Codes {
            let codes: Vec<_> = program.codes().iter().map(|code| format!("{:02x}", code.byte())).collect();
            return codes.join(" ") + "\n";
        }
        let mut lines = self.directives();
        if !lines.is_empty() {
            lines.push(String::new());
        }
        lines.extend(match style {
            Style::Museum => Some(MUSEUM_HEADING.to_owned()),
            Style::Keys(model) => {
                Some(format!("; {} keys and key codes", if model == Model::Hp67 { "HP-67" } else { "HP-97" }))
            }
            _ => None,
        });
        lines.extend(listed_steps(self).map(|(step, code)| match style {
            Style::Museum => format!("{step}  {}", museum_name(code)),
            Style::Keys(model) => {
                format!("{step}  {:14}{:>8}", key_entry(code, model), code.key_codes(model))
            }
            _ => format!("{step} {code}"),
        }));
        lines.join("\n") + "\n"
    }

    /// The program as `.hp67` source, with its instructions, its comments, its names and the warnings that it allows.
    pub fn to_source(&self) -> String {
        let named = self.origins.named_steps(&self.card.program);
        let line = |steps: &[(Step, Code)]| {
            let (step, code) = steps[0];
            let origins = || steps.iter().filter_map(|&(step, _)| self.origins.get(step));
            let comments: Vec<_> = origins().map(|origin| &*origin.comment).filter(|text| !text.is_empty()).collect();
            let heading = origins().flat_map(|origin| origin.heading.clone()).collect();
            let name = named.get(&step).map_or(code.to_string(), NamedStep::to_source);
            (format!("{step} {name:9}"), Origin { comment: comments.join(" "), heading, ..Origin::default() })
        };
        // The keys of a constant share a line.
        let continues = |step: &Step| named.get(step).is_some_and(|named| named.is_continuation);
        self.source_around(Vec::from_iter(listed_steps(self)).chunk_by(|_, (next, _)| continues(next)).map(line))
    }

    /// Its source with these lines for steps, each with the comments of its origin.
    pub(crate) fn source_around(&self, lines: impl Iterator<Item = (String, Origin)>) -> String {
        let comment = |line: &str| printable(format!("; {line}").trim_end()).into_owned();
        let mut blocks = vec![self.notes.lines().map(comment).collect(), directive_lines(self)];
        let mut block = Vec::new();
        for (line, origin) in lines {
            if !origin.heading.is_empty() {
                blocks.push(std::mem::replace(&mut block, origin.heading.iter().map(|line| comment(line)).collect()));
            }
            let beside = if origin.comment.is_empty() { String::new() } else { comment(&origin.comment) };
            block.push(format!("{line} {beside}").trim_end().to_owned());
        }
        blocks.extend([block, self.origins.closing.iter().map(|line| comment(line)).collect()]);
        let blocks = blocks.iter().filter(|block| !block.is_empty()).map(|block| block.join("\n") + "\n");
        blocks.collect::<Vec<_>>().join("\n")
    }

    fn directives(&self) -> Vec<String> {
        let (settings, power_on) = (self.card.settings, Settings::default());
        let title = one_line(&self.title);
        let legends = UserKey::ALL.into_iter().filter(|&key| !self.legends.get(key).is_empty());
        let flags: Vec<_> = Flag::ALL.into_iter().filter(|&flag| settings.flags.is_set(flag)).map(Flag::name).collect();
        let mut lines = Vec::from_iter((!title.is_empty()).then(|| format!("@title {title}")));
        lines.extend(legends.map(|key| format!("@key {key} {}", self.legends.get(key))));
        lines.extend((settings.format != power_on.format).then(|| format!("@display {}", settings.format)));
        // Without the line, a program that takes π as an angle in degrees would not run.
        let states_angle =
            settings.angle != power_on.angle || self.origins.states_angle && self.pi_in_starting_mode().is_some();
        lines.extend(states_angle.then(|| format!("@angle {}", settings.angle)));
        lines.extend((!flags.is_empty()).then(|| format!("@flags {}", flags.join(" "))));
        lines
    }
}

/// The directives of its source.
pub fn directive_lines(compiled: &Compiled) -> Vec<String> {
    let allowed = compiled.origins.allowed.iter().map(|lint| format!("@allow {}", lint.name()));
    let declarations = compiled.origins.declarations().iter().map(|declaration| declaration.to_string());
    compiled.directives().into_iter().chain(allowed).chain(declarations).collect()
}

/// Empty memory is listed as the `R/S` that it holds, because a listing without steps would not read back.
pub fn listed_steps(compiled: &Compiled) -> impl Iterator<Item = (Step, Code)> {
    let program = &compiled.card.program;
    program.numbered_codes().chain(program.codes().is_empty().then_some((Step::FIRST, Instruction::RunStop.into())))
}

/// The name with typographic signs, after a column for the star of a label.
pub(crate) fn museum_name(code: Code) -> String {
    const WORDS: [(&str, &str); 10] = [
        ("ENTER", "ENTER↑"),
        ("RDN", "R↓"),
        ("RUP", "R↑"),
        ("PI", "π"),
        ("SQRT", "√X"),
        ("LSTX", "LST X"),
        ("CLREG", "CL REG"),
        ("SPACE", "PRT SPC"),
        ("PRSTK", "PRT STK"),
        ("PREG", "PRT REG"),
    ];
    const SIGNS: [(&str, &str); 8] = [
        ("->", "→"),
        ("<>", "⇔"),
        ("!=", "≠"),
        ("<=", "≤"),
        ("*", "×"),
        ("SIGMA", "Σ"),
        ("HMS", "H.MS"),
        ("STO /", "STO ÷"),
    ];
    let name = match code.name() {
        "/" => "÷",
        name => WORDS.iter().find(|(plain, _)| *plain == name).map_or(name, |(_, word)| word),
    };
    let star = if matches!(code.instruction(), Some(Instruction::Label(_))) { '*' } else { ' ' };
    SIGNS
        .iter()
        .fold(format!("{star}{name}"), |name, (plain, sign)| format!("{star}{}", name[1..].replace(plain, sign)))
}

/// The name after the shift key that it takes on a model.
pub fn key_entry(code: Code, model: Model) -> String {
    let Some(instruction) = code.instruction() else { return format!("  {code}") };
    let name = Code::from(instruction).name();
    let name = if shift::is_inside(instruction, model) { name.replace(' ', " f ") } else { name.to_owned() };
    format!("{} {name}", shift::before(instruction, model).map_or(" ", |shift| shift.name()))
}
