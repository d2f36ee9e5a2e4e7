//! Formulas, arranged for grounding: each conjunction is a join, whose parts are tested as soon as they are bound.

use std::collections::BTreeSet;

use crate::{Comparison, Expr, Formula, FunctionId, Operator, PredicateId, ProcedureId, Term, TypeId, Var};

#[derive(Clone, Debug)]
pub enum Clause {
    Atom(PredicateId, Vec<Term>),
    Equal(Term, Term),
    Is(Term, TypeId),
    Compare(Postfix, Comparison, Postfix),
    Not(Box<Clause>),
    Any(Vec<Clause>),
    Exists(Join),
}

pub type Postfix = Vec<Step>;

#[derive(Clone, Debug)]
pub enum Step {
    Number(f64),
    Var(Var),
    Fluent(FunctionId, Vec<Term>),
    Apply(Operator),
    Count(Join),
    Procedure(ProcedureId, Vec<Term>),
}

/// The ways in which some variables make a conjunction hold.
#[derive(Clone, Debug)]
pub struct Join {
    /// In the order in which they are bound.
    pub vars: Vec<Var>,
    /// In the order in which they are tested.
    pub parts: Vec<Clause>,
    /// With `n` variables bound, the parts from `stages[n]` up to `stages[n + 1]` can be tested.
    pub stages: Vec<usize>,
    /// For each variable, the parts that may limit its values.
    pub limits: Vec<Vec<usize>>,
    /// For each variable, whether only one part has it.
    pub is_lone: Vec<bool>,
    /// Whether a part asks the oracle.
    pub asks: bool,
}

impl Clause {
    pub fn new(formula: &Formula) -> Self {
        match formula {
            Formula::All(_) => Self::Exists(Join::new(&[], formula)),
            Formula::Exists(vars, inner) => Self::Exists(Join::new(vars, inner)),
            Formula::Any(parts) => Self::Any(parts.iter().map(Self::new).collect()),
            Formula::Not(inner) => Self::Not(Box::new(Self::new(inner))),
            Formula::Atom(predicate, terms) => Self::Atom(*predicate, terms.clone()),
            Formula::Equal(a, b) => Self::Equal(*a, *b),
            Formula::Is(term, of) => Self::Is(*term, *of),
            Formula::Compare(a, comparison, b) => Self::Compare(postfix(a), *comparison, postfix(b)),
            Formula::Bind(var, expr) => Self::Compare(vec![Step::Var(*var)], Comparison::Equal, postfix(expr)),
        }
    }
}

pub fn postfix(expr: &Expr) -> Postfix {
    vec![match expr {
        Expr::Arithmetic(pair, operator) => {
            return pair.iter().flat_map(postfix).chain([Step::Apply(*operator)]).collect();
        }
        Expr::Number(number) => Step::Number(*number),
        Expr::Var(var) => Step::Var(*var),
        Expr::Fluent(function, terms) => Step::Fluent(*function, terms.clone()),
        Expr::Count(vars, formula) => Step::Count(Join::new(vars, formula)),
        Expr::Procedure(procedure, terms) => Step::Procedure(*procedure, terms.clone()),
    }]
}

impl Join {
    pub fn new(vars: &[Var], formula: &Formula) -> Self {
        let mut parts: Vec<(&Formula, Mentions)> = Vec::new();
        let mut pending = vec![formula];
        while let Some(part) = pending.pop() {
            match part {
                Formula::All(inner) => pending.extend(inner.iter().rev()),
                _ => parts.push((part, Mentions::of(part))),
            }
        }
        let (mut open, mut order) = (vars.to_vec(), Vec::new());
        // Next comes the variable that is most tied to what is bound, so that large parts are tested least often.
        let ties = |var: Var, open: &[Var]| -> usize {
            let tie = |own: &Mentions| {
                let unbound = open.iter().filter(|other| own.vars.contains(other)).count();
                (own.size + 4 * (own.vars.len() - unbound)) * if unbound == 1 { 8 } else { 1 }
            };
            parts.iter().filter(|part| part.1.vars.contains(&var) && can_limit(part.0)).map(|part| tie(&part.1)).sum()
        };
        while let Some(best) = (0..open.len()).rev().max_by_key(|&index| ties(open[index], &open)) {
            order.push(open.remove(best));
        }
        // The oracle is asked last of all, when nothing else has ruled the binding out.
        let stage =
            |own: &Mentions| order.iter().rposition(|var| own.asks || own.vars.contains(var)).map_or(0, |at| at + 1);
        parts.sort_by_key(|part| (stage(&part.1), part.1.asks, part.1.size));
        let limits = |var: &Var| {
            (0..parts.len()).filter(|&index| parts[index].1.vars.contains(var) && can_limit(parts[index].0)).collect()
        };
        Self {
            stages: (0..order.len() + 2).map(|bound| parts.partition_point(|part| stage(&part.1) < bound)).collect(),
            limits: order.iter().map(limits).collect(),
            is_lone: order
                .iter()
                .map(|var| parts.iter().filter(|part| part.1.vars.contains(var)).count() == 1)
                .collect(),
            asks: parts.iter().any(|part| part.1.asks),
            parts: parts.iter().map(|part| Clause::new(part.0)).collect(),
            vars: order,
        }
    }
}

fn can_limit(formula: &Formula) -> bool {
    !matches!(formula, Formula::Not(_) | Formula::Compare(..) | Formula::Bind(..))
}

/// What occurs in some formulas and expressions.
#[derive(Clone, Debug, Default)]
pub struct Mentions {
    pub vars: BTreeSet<Var>,
    pub predicates: BTreeSet<PredicateId>,
    pub functions: BTreeSet<FunctionId>,
    pub numbers: BTreeSet<crate::Value>,
    pub asks: bool,
    size: usize,
}

impl Mentions {
    pub fn of(formula: &Formula) -> Self {
        let mut mentions = Self::default();
        mentions.formula(formula);
        mentions
    }

    pub fn formula(&mut self, formula: &Formula) {
        self.size += 1;
        match formula {
            Formula::All(parts) | Formula::Any(parts) => parts.iter().for_each(|part| self.formula(part)),
            Formula::Not(inner) | Formula::Exists(_, inner) => self.formula(inner),
            Formula::Atom(predicate, terms) => {
                self.predicates.insert(*predicate);
                self.terms(terms);
            }
            Formula::Equal(a, b) => self.terms(&[*a, *b]),
            Formula::Is(term, _) => self.terms(&[*term]),
            Formula::Compare(a, _, b) => [a, b].into_iter().for_each(|side| self.expr(side)),
            Formula::Bind(var, expr) => {
                self.vars.insert(*var);
                self.expr(expr);
            }
        }
    }

    pub fn expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Number(_) => {}
            Expr::Var(var) => _ = self.vars.insert(*var),
            Expr::Fluent(function, terms) => {
                self.functions.insert(*function);
                self.terms(terms);
            }
            Expr::Arithmetic(pair, _) => pair.iter().for_each(|side| self.expr(side)),
            Expr::Count(_, formula) => self.formula(formula),
            Expr::Procedure(_, terms) => {
                self.asks = true;
                self.terms(terms);
            }
        }
    }

    pub fn terms(&mut self, terms: &[Term]) {
        for term in terms {
            match *term {
                Term::Var(var) => _ = self.vars.insert(var),
                Term::Value(value) => self.numbers.extend(value.number().map(|_| value)),
            }
        }
    }
}
