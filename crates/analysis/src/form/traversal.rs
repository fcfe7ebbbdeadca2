//! The parts of statements, conditions and formulas, for the passes that treat them all alike.

use std::ops::Not;

use super::{Call, Condition, Formula, LoopKind, Relation, Statement, StatementKind, Variable};

impl Statement {
    /// Its own formulas, without those of nested statements.
    pub(crate) fn formulas(&self) -> Vec<&Formula> {
        use StatementKind as Kind;
        match &self.kind {
            Kind::Assign(_, one) | Kind::Store(_, one) | Kind::Update(_, _, one) | Kind::Compute(one) => vec![one],
            Kind::Perform { operands, .. } => operands.iter().collect(),
            Kind::Call(Call { stack, .. })
            | Kind::GoOn(Call { stack, .. })
            | Kind::Wait { stack, .. }
            | Kind::Return(stack)
            | Kind::End(stack) => stack.iter().map(|(_, formula)| formula).collect(),
            Kind::If(condition, ..) | Kind::Loop(LoopKind::While(condition) | LoopKind::Until(condition, _), _) => {
                condition.formulas()
            }
            Kind::Loop(..) | Kind::Fail(_) | Kind::Break | Kind::Continue | Kind::Anchor(_) | Kind::GoTo(_) => {
                Vec::new()
            }
        }
    }

    /// The same, of a statement as it is in a block: with no loop, and with no `and` or `or` unless tests are joined.
    pub(crate) fn formulas_mut(&mut self) -> Vec<&mut Formula> {
        use StatementKind as Kind;
        match &mut self.kind {
            Kind::Assign(_, one) | Kind::Store(_, one) | Kind::Update(_, _, one) | Kind::Compute(one) => vec![one],
            Kind::Perform { operands, .. } => operands.iter_mut().collect(),
            Kind::Call(Call { stack, .. })
            | Kind::GoOn(Call { stack, .. })
            | Kind::Wait { stack, .. }
            | Kind::Return(stack)
            | Kind::End(stack) => stack.iter_mut().map(|(_, formula)| formula).collect(),
            Kind::If(condition, ..) => condition.formulas_mut(),
            _ => Vec::new(),
        }
    }

    /// The statements directly within it.
    pub(crate) fn nested(&self) -> impl Iterator<Item = &Statement> {
        let (first, second): (&[_], &[_]) = match &self.kind {
            StatementKind::If(_, then, otherwise) => (then, otherwise),
            StatementKind::Loop(_, body) => (body, &[]),
            _ => (&[], &[]),
        };
        first.iter().chain(second)
    }

    /// Calls `visit` with it and with all that is nested in it.
    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Statement)) {
        visit(self);
        self.nested().for_each(|statement| statement.walk(visit));
    }

    /// The variables that it reads, once for each use.
    pub(crate) fn variables(&self) -> Vec<Variable> {
        self.formulas().into_iter().flat_map(Formula::variables).collect()
    }

    pub(crate) fn assigned(&self) -> Option<Variable> {
        if let StatementKind::Assign(variable, _) = self.kind { Some(variable) } else { None }
    }

    /// Puts in the place of each variable that it reads what `replacement` gives, if anything.
    pub(crate) fn replace(&mut self, replacement: &impl Fn(Variable) -> Option<Formula>) {
        self.formulas_mut().into_iter().for_each(|formula| formula.replace(replacement));
    }
}

impl Condition {
    fn formulas(&self) -> Vec<&Formula> {
        match self {
            Self::Compare(left, _, right) => vec![left, right],
            Self::Flag(..) => Vec::new(),
            Self::And(first, second) | Self::Or(first, second) => [first.formulas(), second.formulas()].concat(),
        }
    }

    fn formulas_mut(&mut self) -> Vec<&mut Formula> {
        match self {
            Self::Compare(left, _, right) => vec![left, right],
            Self::Flag(..) => Vec::new(),
            Self::And(first, second) | Self::Or(first, second) => {
                first.formulas_mut().into_iter().chain(second.formulas_mut()).collect()
            }
        }
    }
}

impl Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        use Relation::*;
        match self {
            Self::Compare(left, relation, right) => {
                let opposite = match relation {
                    Equal => NotEqual,
                    NotEqual => Equal,
                    Less => AtLeast,
                    AtMost => Greater,
                    Greater => AtMost,
                    AtLeast => Less,
                };
                Self::Compare(left, opposite, right)
            }
            Self::Flag(flag, state) => Self::Flag(flag, !state),
            Self::And(first, second) => Self::Or(Box::new(!*first), Box::new(!*second)),
            Self::Or(first, second) => Self::And(Box::new(!*first), Box::new(!*second)),
        }
    }
}

impl Formula {
    pub(crate) fn operands(&self) -> Vec<&Self> {
        match self {
            Self::Apply(_, _, operands) => operands.iter().collect(),
            Self::Call(call) => call.stack.iter().map(|(_, formula)| formula).collect(),
            _ => Vec::new(),
        }
    }

    pub(crate) fn variables(&self) -> Vec<Variable> {
        match self {
            Self::Variable(variable) => vec![*variable],
            _ => self.operands().into_iter().flat_map(Self::variables).collect(),
        }
    }

    /// How many numbers and operations it has.
    pub(crate) fn size(&self) -> usize {
        1 + self.operands().into_iter().map(Self::size).sum::<usize>()
    }

    pub(crate) fn replace(&mut self, replacement: &impl Fn(Variable) -> Option<Self>) {
        match self {
            Self::Variable(variable) => {
                if let Some(formula) = replacement(*variable) {
                    *self = formula;
                }
            }
            Self::Apply(_, _, operands) => operands.iter_mut().for_each(|operand| operand.replace(replacement)),
            Self::Call(call) => call.stack.iter_mut().for_each(|(_, operand)| operand.replace(replacement)),
            _ => {}
        }
    }
}
