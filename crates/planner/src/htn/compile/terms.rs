//! The variables of formulas: finding them, and putting other terms in their place.

use crate::htn::code::Vars;
use crate::{Expr, Formula, Term, Var};

/// For each variable, the term to put in its place. That of a quantified one is a variable.
#[derive(Clone, Copy)]
pub struct Renaming<'a>(pub &'a [Term]);

impl Renaming<'_> {
    pub fn term(self, term: Term) -> Term {
        if let Term::Var(var) = term { self.0[var] } else { term }
    }

    pub fn terms(self, terms: &[Term]) -> Vec<Term> {
        terms.iter().map(|&term| self.term(term)).collect()
    }

    pub fn vars(self, vars: &[Var]) -> Vec<Var> {
        vars.iter().filter_map(|&var| variable(&self.0[var])).collect()
    }

    pub fn formula(self, formula: &Formula) -> Formula {
        let each = |parts: &[Formula]| parts.iter().map(|part| self.formula(part)).collect();
        match formula {
            Formula::All(parts) => Formula::All(each(parts)),
            Formula::Any(parts) => Formula::Any(each(parts)),
            Formula::Not(inner) => Formula::Not(Box::new(self.formula(inner))),
            Formula::Exists(vars, inner) => Formula::Exists(self.vars(vars), Box::new(self.formula(inner))),
            Formula::Atom(predicate, terms) => Formula::Atom(*predicate, self.terms(terms)),
            Formula::Equal(a, b) => Formula::Equal(self.term(*a), self.term(*b)),
            Formula::Is(term, of) => Formula::Is(self.term(*term), *of),
            Formula::Compare(a, comparison, b) => Formula::Compare(self.expr(a), *comparison, self.expr(b)),
            Formula::Bind(var, expr) => Formula::Bind(variable(&self.0[*var]).unwrap_or(*var), self.expr(expr)),
        }
    }

    pub fn expr(self, expr: &Expr) -> Expr {
        match expr {
            Expr::Number(number) => Expr::Number(*number),
            Expr::Var(var) => match self.0[*var] {
                Term::Var(var) => Expr::Var(var),
                Term::Value(value) => Expr::Number(value.number().unwrap_or(f64::NAN)),
            },
            Expr::Fluent(function, terms) => Expr::Fluent(*function, self.terms(terms)),
            Expr::Arithmetic(pair, operator) => Expr::of(self.expr(&pair[0]), *operator, self.expr(&pair[1])),
            Expr::Count(vars, formula) => Expr::Count(self.vars(vars), Box::new(self.formula(formula))),
            Expr::Procedure(procedure, terms) => Expr::Procedure(*procedure, self.terms(terms)),
        }
    }
}

pub fn variable(term: &Term) -> Option<Var> {
    if let Term::Var(var) = *term { Some(var) } else { None }
}

/// The parts of a conjunction, however it is nested.
pub fn parts(formula: &Formula) -> Vec<&Formula> {
    if let Formula::All(all) = formula { all.iter().flat_map(parts).collect() } else { vec![formula] }
}

/// Those that it does not quantify. One may come more than once.
pub fn free(formula: &Formula) -> Vars {
    match formula {
        Formula::All(parts) | Formula::Any(parts) => parts.iter().flat_map(free).collect(),
        Formula::Not(inner) => free(inner),
        Formula::Exists(vars, inner) => free(inner).into_iter().filter(|var| !vars.contains(var)).collect(),
        Formula::Atom(_, terms) => terms.iter().filter_map(variable).collect(),
        Formula::Equal(a, b) => [a, b].into_iter().filter_map(variable).collect(),
        Formula::Is(term, _) => variable(term).into_iter().collect(),
        Formula::Compare(a, _, b) => free_in(a).into_iter().chain(free_in(b)).collect(),
        Formula::Bind(var, expr) => free_in(expr).into_iter().chain([*var]).collect(),
    }
}

pub fn free_in(expr: &Expr) -> Vars {
    match expr {
        Expr::Number(_) => Vars::new(),
        Expr::Var(var) => Vars::from_slice(&[*var]),
        Expr::Fluent(_, terms) | Expr::Procedure(_, terms) => terms.iter().filter_map(variable).collect(),
        Expr::Arithmetic(pair, _) => pair.iter().flat_map(free_in).collect(),
        Expr::Count(vars, formula) => free(formula).into_iter().filter(|var| !vars.contains(var)).collect(),
    }
}
