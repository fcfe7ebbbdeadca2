//! A run, with a checkpoint from just before each step and label first mattered. An edit is tried from there.

use std::ops::Range;

use hp67_compiler::Stroke;
use hp67_machine::{Calculator, Code, Instruction, Label, Location, Operand, PrintMode, Program, Register, Step};

use super::edit::{Edit, edited, inputs, instruction_of, program_of};
use super::examples::Examples;
use super::run::{Attempt, Before, COPY, Grade, Limits, Work};

/// The number of the checkpoint at which something first happened, if it did. They are in the order of time.
type First = Option<usize>;

pub struct Trace<'e> {
    codes: Vec<Code>,
    /// Those that made this program.
    edits: Vec<Edit>,
    pub grade: Grade,
    history: History<'e>,
}

/// When each thing first happened.
struct History<'e> {
    checkpoints: Vec<Attempt<'e>>,
    executed: [First; Program::CAPACITY + 1],
    /// Executed, or after a test that was.
    met: [First; Program::CAPACITY + 1],
    sought: [First; Label::ALL.len()],
    /// Each exchange whose keys may be edited, with its checkpoint.
    pressed: Vec<(usize, usize)>,
    /// From here on, the numbers or the count of the steps matter, or the program may be another. So any edit can tell.
    every_step_matters: First,
    is_run_stop_pressed: bool,
    /// Something is about to happen for the first time.
    needs_checkpoint: bool,
}

/// Runs the typed program with these edits, and keeps no trace. None if the program does not fit the calculator.
pub fn grade_of(examples: &Examples, typed: &[Code], edits: &[Edit], limits: Limits, work: &mut Work) -> Option<Grade> {
    let program = program_of(&edited(typed, edits))?;
    Some(Attempt::new(examples, &program)?.finish(&program, edits, limits, work, None))
}

impl<'e> Trace<'e> {
    /// Runs the typed program with these edits. The keys of the `doubted` exchanges may be edited later. None if the
    /// program does not fit the calculator.
    pub fn new(
        examples: &'e Examples,
        typed: &[Code],
        edits: Vec<Edit>,
        doubted: Range<usize>,
        limits: Limits,
        work: &mut Work,
    ) -> Option<Self> {
        let codes = edited(typed, &edits);
        let program = program_of(&codes)?;
        let run = Attempt::new(examples, &program)?;
        let mut history = History::new(run.clone());
        let grade =
            run.finish(&program, &edits, limits, work, Some(&mut |run, before| history.note(run, before, &doubted)));
        *work += 2 * COPY * history.checkpoints.len() as Work;
        Some(Self { codes, edits, grade, history })
    }

    /// Runs the program with one more edit. None if the run so far could not have noticed it, or if it does not fit.
    pub fn try_edit(&self, edit: Edit, limits: Limits, work: &mut Work) -> Option<Grade> {
        let edit = edit.after(&self.edits);
        let checkpoint = &self.history.checkpoints[self.first_matters(edit)?];
        let mut codes = Vec::with_capacity(self.codes.len() + 2);
        codes.extend(&self.codes);
        edit.apply(&mut codes);
        let program = program_of(&codes)?;
        let of_keys: Vec<Edit> =
            self.edits.iter().copied().chain([edit]).filter(|edit| edit.steps().is_none()).collect();
        Some(checkpoint.amended(&program, edit, work).finish(&program, &of_keys, limits, work, None))
    }

    /// Whether the run has met an edit's place at all.
    pub fn can_notice(&self, edit: Edit) -> bool {
        self.first_matters(edit.after(&self.edits)).is_some()
    }

    fn first_matters(&self, edit: Edit) -> First {
        let History { executed, met, sought, pressed, every_step_matters, .. } = &self.history;
        let labels =
            edit.old_steps(&self.codes).iter().chain(edit.new_steps()).filter_map(|code| match code.instruction() {
                Some(Instruction::Label(label)) => Some(sought[label as usize]),
                _ => None,
            });
        let met = |at: usize| met.get(at).copied().flatten();
        let by_place = match edit {
            Edit::Change(at, _) => executed.get(at).copied().flatten(),
            Edit::Delete(at) => met(at),
            Edit::DeletePair(at) | Edit::Swap(at, _) => met(at).into_iter().chain(met(at + 1)).min(),
            Edit::Insert(0, _) | Edit::InsertPair(0, _) => met(0).and(Some(0)),
            Edit::Insert(at, _) | Edit::InsertPair(at, _) => {
                met(at).and(met(at - 1)).filter(|_| self.can_go_on_from(at - 1))
            }
            Edit::Key { exchange, .. } => {
                return pressed.binary_search_by_key(&exchange, |(index, _)| *index).ok().map(|at| pressed[at].1);
            }
        };
        labels.chain([by_place, *every_step_matters]).flatten().min()
    }

    /// Whether the program can get from a step to the one below it.
    fn can_go_on_from(&self, at: usize) -> bool {
        let instruction = |at: usize| self.codes.get(at)?.instruction();
        let leaves = match instruction(at) {
            Some(Instruction::GoTo(_)) => true,
            Some(Instruction::Return | Instruction::RunStop) => !self.history.is_run_stop_pressed,
            _ => false,
        };
        let can_be_skipped = at.checked_sub(1).and_then(instruction).is_some_and(Instruction::can_skip);
        !leaves || can_be_skipped
    }
}

impl<'e> History<'e> {
    fn new(start: Attempt<'e>) -> Self {
        Self {
            every_step_matters: start.is_at_stated_start().then_some(0),
            checkpoints: vec![start],
            executed: [None; Program::CAPACITY + 1],
            met: [None; Program::CAPACITY + 1],
            sought: [None; Label::ALL.len()],
            pressed: Vec::new(),
            is_run_stop_pressed: false,
            needs_checkpoint: false,
        }
    }

    fn note(&mut self, run: &Attempt<'e>, before: Before, doubted: &Range<usize>) {
        let calculator = run.calculator();
        match before {
            Before::Keys(strokes) => self.note_keys(strokes, run, doubted),
            Before::Step => self.note_step(calculator),
        }
        // The tape then has the number of each step.
        if calculator.print_mode() == PrintMode::Trace {
            self.note_that_every_step_matters();
        }
        if std::mem::take(&mut self.needs_checkpoint) {
            self.checkpoints.push(run.clone());
        }
    }

    fn note_keys(&mut self, strokes: &[Stroke], run: &Attempt, doubted: &Range<usize>) {
        // A stop by hand comes after a count of steps, or at the number of one.
        let mut counts_steps = strokes.iter().any(|stroke| stroke.stop.is_some()) || run.is_at_stated_start();
        for input in inputs(strokes) {
            let Some(instruction) = instruction_of(input) else {
                counts_steps = true;
                continue;
            };
            self.is_run_stop_pressed |= instruction == Instruction::RunStop;
            self.note_labels_sought(instruction);
            // Even from the keyboard, a false test moves the counter.
            counts_steps |= is_indirect_branch(instruction) || instruction.can_skip();
        }
        if counts_steps {
            self.note_that_every_step_matters();
        }
        if doubted.contains(&run.exchange) {
            self.pressed.push((run.exchange, self.checkpoints.len()));
            self.needs_checkpoint = true;
        }
    }

    fn note_step(&mut self, calculator: &Calculator) {
        let step = calculator.counter();
        let at = step.number().saturating_sub(1);
        self.executed[at] = self.or_now(self.executed[at]);
        self.met[at] = self.or_now(self.met[at]);
        // An insertion pushes steps off the end, and the program may wrap around sooner.
        if step.number() + 2 >= Step::LAST.number() {
            self.note_that_every_step_matters();
        }
        let Some(instruction) = calculator.next_code().instruction() else { return };
        self.note_labels_sought(instruction);
        if instruction.can_skip() {
            self.met[at + 1] = self.or_now(self.met[at + 1]);
        }
        // A negative number goes back by so many steps.
        if is_indirect_branch(instruction) && calculator.get(Location::Register(Register::I)).is_negative() {
            self.note_that_every_step_matters();
        }
    }

    fn note_labels_sought(&mut self, instruction: Instruction) {
        let labels = match instruction {
            Instruction::GoTo(Operand::Direct(label)) | Instruction::GoSub(Operand::Direct(label)) => {
                label as usize..label as usize + 1
            }
            Instruction::GoTo(_) | Instruction::GoSub(_) => 0..Label::ALL.len(),
            _ => return,
        };
        for label in labels {
            self.sought[label] = self.or_now(self.sought[label]);
        }
    }

    fn note_that_every_step_matters(&mut self) {
        self.every_step_matters = self.or_now(self.every_step_matters);
    }

    /// The first time of something that happens now.
    fn or_now(&mut self, first: First) -> First {
        self.needs_checkpoint |= first.is_none();
        first.or(Some(self.checkpoints.len()))
    }
}

fn is_indirect_branch(instruction: Instruction) -> bool {
    matches!(instruction, Instruction::GoTo(Operand::Indirect) | Instruction::GoSub(Operand::Indirect))
}
