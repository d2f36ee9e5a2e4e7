//! Turns conditions, numbers and effects into operations, and chooses the order of each join.

use base::Id;
use smallvec::SmallVec;

use super::terms::{Renaming, free, free_in, parts, variable};
use crate::htn::code::{Column, Does, Edit, Op, Vars};
use crate::htn::facts::{Index, Relation};
use crate::htn::inference::Inference;
use crate::{Action, Change, Domain, Expr, Formula, FunctionId, Operator, PredicateId, Term, TypeId, Value, Var};

/// A place in the code, which may not have been reached yet.
#[derive(Clone, Copy, PartialEq)]
pub struct Label(u32);

#[derive(Clone, Default)]
pub struct Slot {
    pub is_bound: bool,
    /// What it is to be checked for when it is bound.
    pub types: SmallVec<[TypeId; 2]>,
    /// Another value of it makes no difference to what follows.
    pub is_witness: bool,
}

/// Where a join goes for its next way, and for its next that differs in more than witnesses.
#[derive(Clone, Copy)]
pub struct Retry {
    pub any: Label,
    pub telling: Label,
}

impl From<Label> for Retry {
    fn from(label: Label) -> Self {
        Self { any: label, telling: label }
    }
}

pub struct Writer<'a> {
    pub domain: &'a Domain,
    pub inference: &'a Inference,
    pub slots: Vec<Slot>,
    pub ops: Vec<Op>,
    pub indexes: Vec<Index>,
    /// The variables, in the order in which they came to be bound.
    pub bound: Vec<Var>,
    labels: Vec<u32>,
}

impl<'a> Writer<'a> {
    /// Where a step has failed.
    pub const FAILED: Label = Label(0);

    pub fn new(domain: &'a Domain, inference: &'a Inference) -> Self {
        let ops = vec![Op { does: Does::Stop(false), otherwise: 0 }];
        Self { domain, inference, slots: Vec::new(), ops, indexes: Vec::new(), bound: Vec::new(), labels: vec![0] }
    }

    pub fn slot(&mut self, of: Option<TypeId>) -> Var {
        self.slots.push(Slot { types: of.into_iter().collect(), ..Slot::default() });
        self.slots.len() - 1
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(self.ops.len() as u32);
        Label(self.labels.len() as u32 - 1)
    }

    /// Moves it to here.
    pub fn place(&mut self, label: Label) {
        self.labels[label.0 as usize] = self.ops.len() as u32;
    }

    pub fn address(&self, label: Label) -> u32 {
        self.labels[label.0 as usize]
    }

    pub fn attempt(&mut self, does: Does, otherwise: Label) {
        self.ops.push(Op { does, otherwise: otherwise.0 });
    }

    pub fn emit(&mut self, does: Does) {
        self.attempt(does, Self::FAILED);
    }

    pub fn finish(&mut self) -> Vec<Op> {
        self.ops.iter_mut().for_each(|op| op.otherwise = self.labels[op.otherwise as usize]);
        std::mem::take(&mut self.ops)
    }

    pub fn is_bound(&self, var: Var) -> bool {
        self.slots[var].is_bound
    }

    pub fn is_known(&self, term: &Term) -> bool {
        variable(term).is_none_or(|var| self.is_bound(var))
    }

    pub fn set_bound(&mut self, var: Var) {
        self.slots[var].is_bound = true;
        self.bound.push(var);
    }

    /// Binds `wanted` and the variables of the parts, in each way that makes them all hold.
    pub fn join(&mut self, parts: &[&Formula], wanted: &[Var], mut retry: Retry) -> Retry {
        let mut left: Vec<(&Formula, Vars)> = parts.iter().map(|&part| (part, free(part))).collect();
        left.sort_by_key(|(part, _)| dearness(part));
        loop {
            left.retain(|(part, vars)| {
                let is_ready = vars.iter().all(|&var| self.is_bound(var));
                if is_ready {
                    self.test(part, true, retry.any);
                }
                !is_ready
            });
            let open = left.iter().flat_map(|own| &own.1).chain(wanted).copied().filter(|&var| !self.is_bound(var));
            let open: Vars = open.collect();
            let sources = left.iter().enumerate().filter_map(|(place, own)| Some((place, self.yield_of(own.0)?)));
            let source = sources.min_by(|a, b| a.1.total_cmp(&b.1));
            let kinds = open.iter().filter_map(|&var| Some((var, self.narrowest(var)?)));
            let size = |of| self.inference.census.size(of);
            let kind = kinds.min_by(|a, b| size(a.1).total_cmp(&size(b.1)));
            let (before, mut known) = (self.bound.len(), None);
            match (source, kind) {
                (Some((place, _)), _) => self.generate(left.remove(place).0, &mut retry.any),
                (_, Some((var, of))) => {
                    let cursor = self.slot(None);
                    self.emit(Does::Set(cursor, Term::Value(Value(0))));
                    let again = self.label();
                    self.attempt(Does::Member { cursor, var, of }, retry.any);
                    self.set_bound(var);
                    (retry.any, known) = (again, Some(of));
                }
                _ if open.is_empty() => return retry,
                _ => {
                    self.attempt(Does::Fail, retry.any);
                    open.into_iter().for_each(|var| self.set_bound(var));
                }
            }
            let newly_bound = self.bound[before..].to_vec();
            for var in newly_bound {
                for of in self.slots[var].types.clone() {
                    if !known.is_some_and(|known| self.inference.census.covers(of, known)) {
                        self.attempt(Does::Is(Term::Var(var), of, true), retry.any);
                    }
                }
                retry.telling = if self.slots[var].is_witness { retry.telling } else { retry.any };
            }
        }
    }

    pub fn narrowest(&self, var: Var) -> Option<TypeId> {
        let size = |of| self.inference.census.size(of);
        self.slots[var].types.iter().copied().min_by(|&a, &b| size(a).total_cmp(&size(b)))
    }

    /// About how many ways it has of binding its variables, if it can bind them.
    pub fn yield_of(&self, part: &Formula) -> Option<f64> {
        match part {
            Formula::Equal(a, b) if self.is_known(a) || self.is_known(b) => Some(0.0),
            Formula::Bind(_, expr) if free_in(expr).iter().all(|&var| self.is_bound(var)) => Some(0.0),
            Formula::Atom(predicate, terms) => {
                let known = terms.iter().map(|term| self.is_known(term));
                Some(self.inference.census.matches(*predicate, self.inference.is_rigid(part), known))
            }
            _ => None,
        }
    }

    fn generate(&mut self, part: &Formula, retry: &mut Label) {
        match part {
            Formula::Equal(a, b) => {
                let (own, other) = if self.is_known(a) { (b, a) } else { (a, b) };
                if let Term::Var(var) = *own {
                    self.emit(Does::Set(var, *other));
                    self.set_bound(var);
                }
            }
            Formula::Bind(var, expr) => {
                self.compute(expr);
                self.attempt(Does::Bind(*var), *retry);
                self.set_bound(*var);
            }
            Formula::Atom(predicate, terms) => {
                let unknown = (0..terms.len()).filter(|&column| !self.is_known(&terms[column]));
                let (index, cursor) = (Index::new(relation(*predicate), unknown), self.slot(None));
                let key = terms.iter().enumerate().filter(|own| index.has(own.0)).map(|own| *own.1).collect();
                self.indexes.push(index);
                self.emit(Does::Seek { cursor, index, key });
                let column = |term: &Term| match *term {
                    Term::Var(var) if !self.is_bound(var) => {
                        self.set_bound(var);
                        Column::Binds(var)
                    }
                    known => Column::Is(known),
                };
                let (columns, again) = (terms.iter().map(column).collect(), self.label());
                self.attempt(Does::Match { cursor, index, columns }, std::mem::replace(retry, again));
            }
            _ => {}
        }
    }

    /// A join over variables that are unbound again after `inside`, which is told where the next way is.
    fn quantify(&mut self, vars: &[Var], formula: &Formula, none: Label, inside: impl FnOnce(&mut Self, Label)) {
        let before = self.bound.len();
        let retry = self.join(&parts(formula), vars, none.into());
        inside(self, retry.any);
        self.bound.drain(before..).for_each(|var| self.slots[var].is_bound = false);
    }

    fn each(&mut self, vars: &[Var], formula: &Formula, inside: impl FnOnce(&mut Self)) {
        let done = self.label();
        self.quantify(vars, formula, done, |writer, next| {
            inside(writer);
            if next != done {
                writer.attempt(Does::Fail, next);
            }
        });
        self.place(done);
    }

    /// Goes on if the formula, whose variables are bound, is as wanted.
    fn test(&mut self, formula: &Formula, wanted: bool, otherwise: Label) {
        match formula {
            Formula::Not(inner) => self.test(inner, !wanted, otherwise),
            Formula::All(parts) | Formula::Any(parts) if matches!(formula, Formula::All(_)) == wanted => {
                parts.iter().for_each(|part| self.test(part, wanted, otherwise));
            }
            Formula::Exists(vars, inner) if wanted => self.quantify(vars, inner, otherwise, |_, _| ()),
            Formula::Bind(var, expr) if wanted => {
                let own = self.slot(None);
                self.compute(expr);
                self.attempt(Does::Bind(own), otherwise);
                self.attempt(Does::Equal(Term::Var(own), Term::Var(*var), true), otherwise);
            }
            Formula::All(_) | Formula::Any(_) | Formula::Exists(..) | Formula::Bind(..) => {
                let done = self.label();
                self.test(formula, !wanted, done);
                self.attempt(Does::Fail, otherwise);
                self.place(done);
            }
            Formula::Atom(predicate, terms) => {
                self.attempt(Does::Holds(relation(*predicate), terms[..].into(), wanted), otherwise);
            }
            Formula::Equal(a, b) => self.attempt(Does::Equal(*a, *b, wanted), otherwise),
            Formula::Is(term, of) => self.attempt(Does::Is(*term, *of, wanted), otherwise),
            Formula::Compare(a, comparison, b) => {
                self.compute(a);
                self.compute(b);
                self.attempt(Does::Compare(*comparison, wanted), otherwise);
            }
        }
    }

    pub fn compute(&mut self, expr: &Expr) {
        match expr {
            Expr::Number(number) => self.emit(Does::Number(*number)),
            Expr::Var(var) => self.emit(Does::Variable(*var)),
            Expr::Fluent(function, terms) => self.emit(Does::Fluent(self.fluent(*function), terms[..].into())),
            Expr::Procedure(procedure, terms) => self.emit(Does::Ask(*procedure, terms[..].into())),
            Expr::Arithmetic(pair, operator) => {
                pair.iter().for_each(|own| self.compute(own));
                self.emit(Does::Arithmetic(*operator));
            }
            Expr::Count(vars, formula) => {
                self.emit(Does::Number(0.0));
                self.each(vars, formula, |writer| {
                    writer.emit(Does::Number(1.0));
                    writer.emit(Does::Arithmetic(Operator::Add));
                });
            }
        }
    }

    fn fluent(&self, function: FunctionId) -> Relation {
        (self.domain.predicates.len() + function.index()) as Relation
    }

    pub fn effects(&mut self, action: &Action, renaming: Renaming, otherwise: Label) {
        let (deletions, rest): (Vec<_>, Vec<_>) =
            action.effects.iter().partition(|effect| matches!(effect.change, Change::Delete(..)));
        for effect in deletions.into_iter().chain(rest) {
            let (edit, relation, terms) = match &effect.change {
                Change::Add(predicate, terms) => (Edit::Add, relation(*predicate), terms),
                Change::Delete(predicate, terms) => (Edit::Delete, relation(*predicate), terms),
                Change::Assign(function, terms, _) => (Edit::Assign, self.fluent(*function), terms),
                Change::Increase(function, terms, _) => (Edit::Increase, self.fluent(*function), terms),
            };
            let (each, mut condition) = (renaming.vars(&effect.each), renaming.formula(&effect.condition));
            if let (Change::Delete(predicate, _), false) = (&effect.change, each.is_empty()) {
                // Only what holds needs deleting, and that is seldom much.
                let atom = Formula::Atom(*predicate, renaming.terms(terms));
                if !parts(&condition).contains(&&atom) {
                    condition = Formula::all([atom, condition]);
                }
            }
            self.each(&each, &condition, |writer| {
                effect.change.amount().into_iter().for_each(|amount| writer.compute(&renaming.expr(amount)));
                writer.emit(Does::Intend(edit, relation, renaming.terms(terms).into()));
            });
        }
        if !action.effects.is_empty() {
            self.attempt(Does::Commit, otherwise);
        }
    }
}

pub fn relation(predicate: PredicateId) -> Relation {
    predicate.index() as Relation
}

/// Of the tests that can be made, the cheap ones come first.
fn dearness(formula: &Formula) -> u8 {
    match formula {
        Formula::Not(inner) => dearness(inner),
        Formula::Equal(..) | Formula::Is(..) => 0,
        Formula::Atom(..) => 1,
        _ if formula.has(&mut |expr| matches!(expr, Expr::Procedure(..))) => 3,
        _ => 2,
    }
}
