//! The ways to write a program down, for the tests that try each of them.

use hp67_machine::Code;
use hp67_machine::Model::{Hp67, Hp97};

const COMMENTS: [&str; 7] = ["", "", "Print the result", "", "158 = R2?", "Yes, recall R4.", ""];

/// What a layout has to show a damage by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Numbers {
    OnEveryStep,
    OnEveryFifth,
    None,
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub name: &'static str,
    pub heading: &'static str,
    pub numbers: Numbers,
    /// Each step has its name and a code.
    pub says_steps_twice: bool,
    /// How many steps stand on a line, and whether they go down the columns or along the lines.
    across: (usize, bool),
    /// One step from its number, instruction and comment.
    step: fn(usize, Code, &str) -> String,
}

const fn layout(name: &'static str, step: fn(usize, Code, &str) -> String) -> Layout {
    Layout { name, heading: "", numbers: Numbers::OnEveryStep, says_steps_twice: false, across: (1, true), step }
}

const fn coded(name: &'static str, step: fn(usize, Code, &str) -> String) -> Layout {
    Layout { says_steps_twice: true, ..layout(name, step) }
}

pub const LAYOUTS: &[Layout] = &[
    Layout { heading: "LINE  KEYS\n", ..layout("museum", |n, step, comment| format!("{n:03}   {step:11} {comment}")) },
    layout("forum", |n, step, _| format!("{n:03} {step}")),
    layout("plain numbers", |n, step, _| format!("{n} {step}")),
    layout("dashes", |n, step, _| format!("{n:03} - {step}")),
    layout("announced", |n, step, _| format!("Step {n}: {step}")),
    layout("codes alone", |n, step, _| format!("{n:03} {:>10}", step.key_codes(Hp97))),
    layout("comments on the left", |n, step, comment| format!("{comment:20} {n:03}   {step}")),
    coded("tape", |n, step, _| format!("{n:03}  {} {:>9}", step.mnemonic(), step.key_codes(Hp97))),
    coded("codes first", |n, step, _| format!("{n:03}: {} {step}", step.key_codes(Hp67))),
    coded("bytes", |n, step, _| format!("{n:03}  {:02X}  {step:10} [{}]", step.byte(), step.key_codes(Hp97))),
    coded("export", |n, step, _| format!("{n}. {step:10} // {}", step.key_codes(Hp67))),
    Layout {
        heading: "| Step | Key | Comment |\n|---|---|---|\n",
        ..layout("markdown", |n, step, comment| format!("| {n:03} | {step} | {comment} |"))
    },
    Layout { heading: "Step,Key,Comment\n", ..layout("csv", |n, step, comment| format!("{n},{step},\"{comment}\"")) },
    Layout { heading: "Key,Step\n", ..layout("csv, numbers last", |n, step, _| format!("{step},{n}")) },
    Layout {
        across: (3, true),
        ..coded("side by side", |n, step, _| format!("{n:03} {step:10} {:>8}   ", step.key_codes(Hp67)))
    },
    Layout {
        across: (6, false),
        ..layout("along the lines", |n, step, comment| format!("{n:03} {step} {comment}").trim_end().into())
    },
    Layout {
        numbers: Numbers::OnEveryFifth,
        ..layout("form", |n, step, comment| {
            format!("{:5} {step:11} {comment}", if n == 1 || n % 5 == 0 { format!("{n:03}") } else { String::new() })
        })
    },
    Layout { numbers: Numbers::None, ..layout("unnumbered", |_, step, _| step.to_string()) },
    Layout { numbers: Numbers::None, ..layout("unmarked comments", |_, step, comment| format!("{step:11} {comment}")) },
    Layout {
        numbers: Numbers::None,
        ..coded("codes then names", |_, step, _| format!("{:>8}  {step}", step.key_codes(Hp67)))
    },
];

impl Layout {
    pub fn steps(&self, program: &[Code]) -> Vec<String> {
        program.iter().zip(1..).map(|(&step, n)| (self.step)(n, step, COMMENTS[n % COMMENTS.len()])).collect()
    }

    pub fn arrange(&self, steps: &[String]) -> Vec<String> {
        let (across, goes_down) = self.across;
        let height = steps.len().div_ceil(across);
        let on_line = |line: usize| -> Vec<_> {
            let (first, stride) = if goes_down { (line, height) } else { (line * across, 1) };
            steps.iter().skip(first).step_by(stride).take(across).map(String::as_str).collect()
        };
        (0..height).map(|line| on_line(line).join(" ")).collect()
    }

    pub fn lines(&self, program: &[Code]) -> Vec<String> {
        self.arrange(&self.steps(program))
    }
}
