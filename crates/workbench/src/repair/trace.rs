//! A run, with a copy of it from just before each step and label first mattered. An edit is tried from there.

use std::ops::Range;

use hp67_compiler::Input;
use hp67_machine::{Code, Instruction, Key, Label, Location, Operand, PrintMode, Program, Register, Step};

use super::Examples;
use super::edit::{Edit, edited, inputs, program_of};
use super::run::{Before, COPY, Patience, Run, Showing, Work};

/// The number of a copy. They are in the order of time.
type Moment = Option<usize>;

pub struct Trace<'e> {
    codes: Vec<Code>,
    /// Those that made this program.
    edits: Vec<Edit>,
    pub showing: Showing,
    firsts: Firsts<'e>,
}

/// When each thing first happened.
struct Firsts<'e> {
    copies: Vec<Run<'e>>,
    executed: [Moment; Program::CAPACITY + 1],
    /// Executed, or after a test that was.
    met: [Moment; Program::CAPACITY + 1],
    sought: [Moment; Label::ALL.len()],
    /// Each exchange whose keys may be edited, with its copy.
    pressed: Vec<(usize, usize)>,
    /// From here on step numbers matter, or the program may be another, so that any edit can tell.
    anything: Moment,
    is_run_stop_pressed: bool,
}

impl<'e> Trace<'e> {
    /// Runs a program with these edits. The keys of the `doubted` exchanges may be edited later. None if it does not fit the calculator.
    pub fn new(
        examples: &'e Examples,
        (typed, edits): (&[Code], Vec<Edit>),
        doubted: Range<usize>,
        patience: Patience,
        work: &mut Work,
    ) -> Option<Self> {
        let codes = edited(typed, &edits);
        let program = program_of(&codes)?;
        let run = Run::new(examples, &program)?;
        let mut firsts = Firsts {
            copies: vec![run.clone()],
            executed: [None; Program::CAPACITY + 1],
            met: [None; Program::CAPACITY + 1],
            sought: [None; Label::ALL.len()],
            pressed: Vec::new(),
            anything: None,
            is_run_stop_pressed: false,
        };
        let showing = run.finish(&program, &edits, patience, work, |run, before| firsts.note(run, before, &doubted));
        *work += 2 * COPY * firsts.copies.len() as Work;
        Some(Self { codes, edits, showing, firsts })
    }

    /// Runs the program with one more edit. None if the run so far could not have noticed it, or if it does not fit.
    pub fn try_edit(&self, edit: Edit, patience: Patience, work: &mut Work) -> Option<Showing> {
        let edit = edit.after(&self.edits);
        let from = &self.firsts.copies[self.first_matters(edit)?];
        let mut codes = Vec::with_capacity(self.codes.len() + 1);
        codes.extend(&self.codes);
        edit.apply(&mut codes);
        let program = program_of(&codes)?;
        let of_keys: Vec<_> = self.edits.iter().copied().chain([edit]).filter(|edit| edit.at().is_none()).collect();
        Some(from.amended(&program, edit, work).finish(&program, &of_keys, patience, work, |_, _| {}))
    }

    /// Whether the run has met an edit's place at all.
    pub fn can_notice(&self, edit: Edit) -> bool {
        self.first_matters(edit.after(&self.edits)).is_some()
    }

    fn first_matters(&self, edit: Edit) -> Moment {
        let Firsts { executed, met, sought, pressed, anything, .. } = &self.firsts;
        let (old, new) = edit.exchange_in(&self.codes);
        let labels = old.iter().copied().chain(new).filter_map(|code| match code.instruction() {
            Some(Instruction::Label(label)) => Some(sought[label as usize]),
            _ => None,
        });
        let met = |at: usize| met.get(at).copied().flatten();
        let by_place = match edit {
            Edit::Change(at, _) => executed.get(at).copied().flatten(),
            Edit::Delete(at) => met(at),
            Edit::Swap(at) => met(at).into_iter().chain(met(at + 1)).min(),
            Edit::Insert(0, _) => met(0).and(Some(0)),
            Edit::Insert(at, _) => met(at).and(met(at - 1)).filter(|_| self.can_go_on_from(at - 1)),
            Edit::Key { exchange, .. } => {
                return pressed.binary_search_by_key(&exchange, |(index, _)| *index).ok().map(|at| pressed[at].1);
            }
        };
        labels.chain([by_place, *anything]).flatten().min()
    }

    fn can_go_on_from(&self, at: usize) -> bool {
        let instruction = |at: usize| self.codes.get(at)?.instruction();
        let leaves = match instruction(at) {
            Some(Instruction::GoTo(_)) => true,
            Some(Instruction::Return | Instruction::RunStop) => !self.firsts.is_run_stop_pressed,
            _ => false,
        };
        !leaves || at.checked_sub(1).and_then(instruction).is_some_and(Instruction::can_skip)
    }
}

impl<'e> Firsts<'e> {
    fn note(&mut self, run: &Run<'e>, before: Before, doubted: &Range<usize>) {
        let (now, calculator, mut is_new) = (self.copies.len(), run.calculator(), false);
        let mut mark = |moment: &mut Moment| is_new |= *moment.get_or_insert(now) == now;
        let mut branch = |instruction, is_keyed| match instruction {
            Instruction::GoTo(Operand::Direct(label)) | Instruction::GoSub(Operand::Direct(label)) => {
                mark(&mut self.sought[label as usize]);
                false
            }
            Instruction::GoTo(_) | Instruction::GoSub(_) => {
                self.sought.iter_mut().for_each(&mut mark);
                // A negative number goes back by so many steps.
                is_keyed || calculator.get(Location::Register(Register::I)).is_negative()
            }
            // Even from the keyboard, a false test moves the counter.
            _ => is_keyed && instruction.can_skip(),
        };
        let mut counts_steps = calculator.print_mode() == PrintMode::Trace;
        match before {
            Before::Keys(strokes) => {
                for input in inputs(strokes) {
                    self.is_run_stop_pressed |= input == Input::Key(Instruction::RunStop.into());
                    counts_steps |= match input {
                        Input::Key(Key::Instruction(instruction)) => branch(instruction, true),
                        Input::Key(Key::User(key)) => branch(Instruction::GoSub(Operand::Direct(key.label())), true),
                        _ => true,
                    };
                }
                if doubted.contains(&run.exchange) {
                    self.pressed.push((run.exchange, now));
                    mark(&mut None);
                }
            }
            Before::Step => {
                let (step, instruction) = (calculator.counter(), calculator.next_code().instruction());
                let at = step.number().saturating_sub(1);
                // An insertion pushes a step off the end, and the program may wrap around sooner.
                counts_steps |=
                    instruction.is_some_and(|it| branch(it, false)) | (step.number() + 1 >= Step::LAST.number());
                mark(&mut self.executed[at]);
                self.met[at..=at + usize::from(instruction.is_some_and(Instruction::can_skip))]
                    .iter_mut()
                    .for_each(&mut mark);
            }
        }
        if counts_steps {
            mark(&mut self.anything);
        }
        if is_new {
            self.copies.push(run.clone());
        }
    }
}
