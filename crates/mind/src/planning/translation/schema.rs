//! One action, method or goal while it is being made.

use planner::{Expr, Formula, Subtask, Term, TypeId, Var, Variables};
use program::KindId;

use super::Translator;
use crate::planning::playbook::{NOTHING, YOU};

/// What a term of the scenario comes to.
#[derive(Clone)]
pub enum Operand {
    /// With its kind, where that is known. A variable may hold a number.
    Term(Term, Option<KindId>),
    Number(Expr),
}

impl Operand {
    pub const NOTHING: Self = Self::Term(Term::Value(NOTHING), None);
}

#[derive(Default)]
pub struct Schema {
    parameters: Variables,
    quantified: Variables,
    /// Where the quantified variables start.
    offset: usize,
    /// Those of the innermost quantifier, if one is being made.
    open: Option<Vec<Var>>,
    /// What must hold, under that quantifier or else before the whole.
    pub parts: Vec<Formula>,
    /// By the scenario's variables.
    pub names: Vec<Operand>,
    /// Whose effects are being translated, if not the actor's.
    pub you: Option<Operand>,
    pub keys: Vec<Expr>,
    pub subtasks: Vec<Subtask>,
    pub rounds_left: Vec<(program::StepId, Term)>,
}

impl Schema {
    pub fn arity(&self) -> usize {
        self.parameters.len()
    }

    pub fn variables(&self) -> Variables {
        [&self.parameters[..], &self.quantified].concat()
    }

    pub fn variable(&mut self, of: Option<TypeId>) -> Var {
        let Some(open) = &mut self.open else {
            self.parameters.push(of);
            return self.parameters.len() - 1;
        };
        open.push(self.offset + self.quantified.len());
        self.quantified.push(of);
        self.offset + self.quantified.len() - 1
    }

    /// A new variable, for one of the scenario's.
    pub fn declare(&mut self, name: program::Var, of: Option<TypeId>, kind: Option<KindId>) {
        let var = self.variable(of);
        self.name(name, Operand::Term(Term::Var(var), kind));
    }

    pub fn name(&mut self, name: program::Var, operand: Operand) {
        self.names.resize(self.names.len().max(name + 1), Operand::NOTHING);
        self.names[name] = operand;
    }

    pub fn named(&self, name: program::Var) -> Operand {
        self.names.get(name).cloned().unwrap_or(Operand::NOTHING)
    }

    pub fn you(&self, actor: KindId) -> Operand {
        self.you.clone().unwrap_or(Operand::Term(Term::Value(YOU), Some(actor)))
    }

    pub fn term(&mut self, operand: Operand) -> Term {
        match operand {
            Operand::Term(term, _) => term,
            Operand::Number(Expr::Number(number)) => Term::Value(planner::Value::of(number).unwrap_or(NOTHING)),
            Operand::Number(Expr::Var(var)) => Term::Var(var),
            Operand::Number(expr) => {
                let var = self.variable(None);
                self.parts.push(Formula::Bind(var, expr));
                Term::Var(var)
            }
        }
    }
}

impl Translator<'_> {
    /// A schema's parameters come before its other variables, so it is made twice: first, to count them.
    pub(super) fn schema<T>(&mut self, make: impl Fn(&mut Self, &mut Schema) -> T) -> (Schema, T) {
        let mut draft = Schema { offset: usize::MAX / 2, ..Schema::default() };
        make(self, &mut draft);
        let mut schema = Schema { offset: draft.arity(), ..Schema::default() };
        let made = make(self, &mut schema);
        (schema, made)
    }

    /// The variables that `make` declares and what it requires of them, kept apart from the rest.
    pub(super) fn apart<T>(
        &mut self,
        schema: &mut Schema,
        make: impl FnOnce(&mut Self, &mut Schema) -> T,
    ) -> (Vec<Var>, Formula, T) {
        let (open, parts, names) =
            (schema.open.replace(Vec::new()), std::mem::take(&mut schema.parts), schema.names.clone());
        let made = make(self, schema);
        schema.names = names;
        let vars = std::mem::replace(&mut schema.open, open).unwrap_or_default();
        (vars, Formula::all(std::mem::replace(&mut schema.parts, parts)), made)
    }

    /// That what `make` requires can be met.
    pub(super) fn closed(&mut self, schema: &mut Schema, make: impl FnOnce(&mut Self, &mut Schema)) -> Formula {
        let (vars, formula, ()) = self.apart(schema, make);
        Formula::exists(vars, formula)
    }
}
