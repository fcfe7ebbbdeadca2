//! Running a program at full speed.

use super::decode::{Action, DecodedProgram, Exit, MOST_STEPS};
use super::operate::{Memory, operate, operate_any};
use super::{Activity, Calculator, Event};
use crate::returns::Returns;
use crate::stack::{Flow, Stack};
use crate::{Counter, Instruction, PrintMode, Step, Test};

impl Calculator {
    /// Executes at most `max_steps` steps, and returns how many. Every step counts, except one that a test skips.
    ///
    /// It returns early when the program stops or pauses, and after any step that put something out, so that the
    /// caller can give up at once. The result is always that of calling [`step`](Self::step) as many times.
    pub fn run(&mut self, max_steps: u64, output: &mut dyn FnMut(Event)) -> u64 {
        self.run_until(None, max_steps, output)
    }

    /// The same, but it also returns when a step has brought the counter to `end`. The program is then still running.
    pub fn run_until(&mut self, end: Option<Step>, max_steps: u64, output: &mut dyn FnMut(Event)) -> u64 {
        let has_arrived = |counter: Step, budget: u64| Some(counter) == end && budget < max_steps;
        let (mut budget, mut put_out) = (max_steps, false);
        while budget > 0 && !put_out && self.activity() == Activity::Running && !has_arrived(self.counter, budget) {
            let output = &mut |event| {
                put_out = true;
                output(event);
            };
            if self.can_run_decoded() && budget > MOST_STEPS.into() {
                self.unprinted = false;
                let (stack, memory, returns) = (&mut self.stack, &mut self.memory, &mut self.returns);
                let decoded = self.decoded.of(&self.program, end);
                let ending = run_decoded(decoded, stack, memory, returns, self.counter, budget);
                (self.counter, budget) = (ending.at, ending.budget);
                if ending.overflowed {
                    self.finish(Ok(Flow::Overflow), self.program.code(ending.at).effect(), Some(ending.at), output);
                    self.settle();
                    break;
                }
                if has_arrived(self.counter, budget) {
                    break;
                }
            }
            self.step(output);
            budget -= 1;
        }
        max_steps - budget
    }

    /// Whether nothing is going on that the decoded form leaves out.
    fn can_run_decoded(&self) -> bool {
        let unusual = self.step_due || self.stepping || self.merging || self.entry.is_some();
        !unusual && self.print_mode() != PrintMode::Trace
    }
}

struct Ending {
    at: Step,
    budget: u64,
    /// The step `at` has overflowed. Otherwise it is still to be executed, and the budget allows it.
    overflowed: bool,
}

/// Runs until a step needs the whole machine, or the budget is nearly used. The budget must exceed `MOST_STEPS`.
#[inline(never)]
fn run_decoded(
    program: &DecodedProgram,
    saved_stack: &mut Stack,
    memory: &mut Memory,
    returns: &mut Returns,
    mut at: Step,
    budget: u64,
) -> Ending {
    use crate::Operand::Direct;
    use crate::Operator::{Add, Divide, Multiply, Subtract};
    use Instruction::{Arithmetic, Compare, Decrement, Recall, Store, StoreArithmetic};

    // A copy whose address never escapes, so that it can live in processor registers.
    let mut stack = *saved_stack;
    // While this is not negative, the budget covers any decoded step and one step more.
    let mut spare = i64::try_from(budget - u64::from(MOST_STEPS) - 1).unwrap_or(i64::MAX);
    let reserve = budget - spare as u64;

    let overflowed = loop {
        let decoded = &program[at.number()];
        // Each arm ends on its own, which lets the processor predict its branches apart from the others'.
        macro_rules! steps {
            ($($leading:expr),* => $last:expr) => {{
                $(let _ = operate($leading, &mut stack, memory);)*
                conclude!(operate($last, &mut stack, memory))
            }};
        }
        macro_rules! literal_then {
            ($last:expr) => {{
                stack.recall(decoded.literal);
                steps!(=> $last)
            }};
        }
        macro_rules! conclude {
            ($outcome:expr) => {
                match $outcome {
                    Ok(Flow::Next) => decoded.next,
                    Ok(Flow::Skip) => decoded.skip,
                    // A step that fails has changed nothing, and fails again in the whole machine.
                    outcome => {
                        at = Step::wrapping(at.number() + usize::from(decoded.leading));
                        spare -= i64::from(decoded.leading) + i64::from(outcome.is_ok());
                        break outcome.is_ok();
                    }
                }
            };
        }
        let exit = match decoded.action {
            Action::Undecoded => break false,
            Action::Pass => {
                stack.enable_lift();
                decoded.next
            }
            Action::Call => {
                returns.push(at);
                stack.enable_lift();
                decoded.next
            }
            Action::Return => {
                let Some(call) = returns.pop() else { break false };
                stack.enable_lift();
                Exit { to: call.next(), steps: 1 }
            }
            Action::Operate => {
                *saved_stack = stack;
                let outcome = operate_any(decoded.last, saved_stack, memory);
                stack = *saved_stack;
                conclude!(outcome)
            }

            Action::Literal => {
                stack.recall(decoded.literal);
                decoded.next
            }
            Action::Recall(register) => steps!(=> Recall(Direct(register))),
            Action::RecallTwo(first, second) => steps!(Recall(Direct(first)) => Recall(Direct(second))),
            Action::Store(register) => steps!(=> Store(Direct(register))),
            Action::StoreAdd(register) => steps!(=> StoreArithmetic(Add, Direct(register))),
            Action::Enter => steps!(=> Instruction::Enter),
            Action::Exchange => steps!(=> Instruction::ExchangeXY),
            Action::Add => steps!(=> Arithmetic(Add)),
            Action::Subtract => steps!(=> Arithmetic(Subtract)),
            Action::Multiply => steps!(=> Arithmetic(Multiply)),
            Action::Divide => steps!(=> Arithmetic(Divide)),
            Action::Square => steps!(=> Instruction::Square),
            Action::Integer => steps!(=> Instruction::Integer),
            Action::Fraction => steps!(=> Instruction::Fraction),
            Action::IfEqual => steps!(=> Compare(Test::Equal)),
            Action::IfNotEqual => steps!(=> Compare(Test::NotEqual)),
            Action::IfGreater => steps!(=> Compare(Test::Greater)),
            Action::IfAtMost => steps!(=> Compare(Test::AtMost)),
            Action::IfZero => steps!(=> Compare(Test::Zero)),
            Action::IfNotZero => steps!(=> Compare(Test::NotZero)),
            Action::Decrement => steps!(=> Decrement(Counter::I)),

            Action::LiteralAdd => literal_then!(Arithmetic(Add)),
            Action::LiteralSubtract => literal_then!(Arithmetic(Subtract)),
            Action::LiteralMultiply => literal_then!(Arithmetic(Multiply)),
            Action::LiteralDivide => literal_then!(Arithmetic(Divide)),
            Action::LiteralStoreAdd(register) => literal_then!(StoreArithmetic(Add, Direct(register))),
            Action::LiteralIfEqual => literal_then!(Compare(Test::Equal)),
            Action::RecallAdd(register) => steps!(Recall(Direct(register)) => Arithmetic(Add)),
            Action::RecallSubtract(register) => steps!(Recall(Direct(register)) => Arithmetic(Subtract)),
            Action::RecallMultiply(register) => steps!(Recall(Direct(register)) => Arithmetic(Multiply)),
            Action::RecallDivide(register) => steps!(Recall(Direct(register)) => Arithmetic(Divide)),
        };
        at = exit.to;
        spare -= i64::from(exit.steps);
        if spare < 0 {
            break false;
        }
    };
    *saved_stack = stack;
    Ending { at, budget: reserve.saturating_add_signed(spare), overflowed }
}
